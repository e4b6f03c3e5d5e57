#include "data/code/chains.h"

#include <stdlib.h>
#include <string.h>

#include "data/code/opcodes.h"
#include "model/kernel/segments.h"

enum { LOAD = WW_LINK_COUNT, CYCLES, TERMS, NO_RESULT = TERMS };

// These only decide which chain is longest. The model prices its links at the GPU's own latencies.
static const float usual_cycles[WW_LINK_COUNT] = {
    [WW_LINK_ISSUE] = 1,   [WW_LINK_ALU] = 4,      [WW_LINK_FP64] = 16,  [WW_LINK_SPECIAL] = 18,
    [WW_LINK_TENSOR] = 25, [WW_LINK_SHUFFLE] = 25, [WW_LINK_SHARED] = 28};
static const float far_load_cycles = 600;
// A path that fewer warps take is followed on the side, and leaves the others' waits as they were.
static const double main_path_share = 0.5;
// Past these, loops are followed once.
enum { MOST_DEPTH = 24, MOST_STEPS = 1 << 21 };

// A time, as the links of the chain that leads to it.
typedef struct moment {
    float of[TERMS];
} moment;

typedef struct warp {
    moment now;
    moment ready[WW_REGISTER_NUMBERS];
    int load_of[WW_REGISTER_NUMBERS]; // the load that wrote it last, plus one
} warp;

typedef struct step {
    double executions;
    double work[WW_PART_COUNT];
    int result;     // the link to those that use it, or LOAD, or NO_RESULT
    int first_used; // in `used`: the registers that it reads, then those that it writes
    int reads;
    int writes;
    int latch;   // of a loop's first instruction: the branch back; else WW_UNSET
    int stretch; // of a block's barrier: the one that it ends; else WW_UNSET
    bool is_loose;
} step;

typedef struct walk {
    const ww_listing *listing;
    step *steps;
    int16_t *used;
    warp *warps; // the one that is followed, then one saved for each depth
    ww_stretches *stretches;
    ww_stretch open; // since the last barrier
    bool loads_are_far;
    int steps_taken;
} walk;

void ww_stretch_add(ww_stretch *sum, const ww_stretch *added, double times)
{
    sum->runs += times * added->runs;
    for (int part = 0; part < WW_PART_COUNT; part++) {
        sum->work[part] += times * added->work[part];
    }
    for (int link = 0; link < WW_LINK_COUNT; link++) {
        sum->links[link] += times * added->links[link];
    }
    sum->load_waits += times * added->load_waits;
    sum->covered_cycles += times * added->covered_cycles;
    sum->live_regs = ww_max_int(sum->live_regs, added->live_regs);
}

// Atomics, asynchronous work and local memory have equations of their own in the model.
static int result_of(const double *count, const double *counter)
{
    static const struct {
        ww_count kind;
        int result;
    } results[] = {{WW_GLOBAL_LOADS, LOAD},           {WW_TEXTURES, LOAD},
                   {WW_SHARED_LOADS, WW_LINK_SHARED}, {WW_SHARED_ATOMICS, WW_LINK_SHARED},
                   {WW_FP64, WW_LINK_FP64},           {WW_SPECIAL, WW_LINK_SPECIAL},
                   {WW_TENSOR_ASYNC, NO_RESULT},      {WW_TENSOR, WW_LINK_TENSOR},
                   {WW_SHUFFLES, WW_LINK_SHUFFLE},    {WW_CONSTANT_LOADS, WW_LINK_SHUFFLE}};
    for (size_t i = 0; i < WW_LENGTH(results) && counter[WW_THREADS_ON] != 0; i++) {
        if (count[results[i].kind] > 0) {
            return results[i].result;
        }
    }
    return WW_LINK_ALU;
}

static void weigh_step(const ww_instruction *instruction, const double *counter, step *own)
{
    double count[WW_COUNT_KINDS] = {0};
    ww_count_opcode(instruction->opcode, strlen(instruction->opcode), 1, count);
    // A generic load that touched no sector of global memory went to memory on the SM.
    if (instruction->memory == WW_MEMORY_GENERIC && counter[WW_SECTORS] == 0) {
        count[counter[WW_WAVEFRONTS] > 0 ? WW_SHARED_LOADS : WW_LOCAL_LOADS] =
            count[WW_GLOBAL_LOADS];
        count[WW_GLOBAL_LOADS] = 0;
    }
    static const ww_count kinds[] = {WW_FP32,
                                     WW_FP16,
                                     WW_FP64,
                                     WW_INTEGER,
                                     WW_SPECIAL,
                                     WW_TENSOR,
                                     WW_BRANCHES,
                                     WW_INTEGER_MULTIPLIES,
                                     WW_SHUFFLES,
                                     WW_CONSTANT_LOADS,
                                     WW_SHARED_LOADS,
                                     WW_SHARED_ATOMICS,
                                     WW_GLOBAL_LOADS,
                                     WW_SHARED_STORES,
                                     WW_TEXTURES,
                                     WW_LOCAL_LOADS,
                                     WW_LOCAL_STORES,
                                     WW_GLOBAL_ATOMICS,
                                     WW_GLOBAL_REDUCTIONS};
    for (size_t i = 0; i < WW_LENGTH(kinds); i++) {
        own->work[ww_part_of(kinds[i])] += count[kinds[i]];
    }
    const double sectors = ww_or(counter[WW_SECTORS] / own->executions, 1);
    // A request looks up a line at least, which tells a report's from those predicated off.
    const double requests = ww_or(counter[WW_REQUESTS], counter[WW_LINES]) / own->executions;
    own->work[WW_PART_LOADS] *= requests < 1 && count[WW_GLOBAL_LOADS] > 0 ? requests : 1;
    own->work[WW_PART_INSTRUCTIONS] = 1;
    own->work[WW_PART_READS] =
        sectors * (count[WW_GLOBAL_LOADS] + count[WW_ASYNC_COPIES]) + count[WW_TEXTURES];
    own->work[WW_PART_WRITES] = sectors * count[WW_GLOBAL_STORES];
    own->work[WW_PART_WAVEFRONTS] =
        count[WW_SHUFFLES] +
        ww_or(counter[WW_WAVEFRONTS] / own->executions, instruction->memory == WW_MEMORY_SHARED);
    own->result = result_of(count, counter);
    own->is_loose = count[WW_ASYNC_COPIES] > 0;
}

bool ww_is_block_barrier(const ww_instruction *instruction)
{
    int numbers = 0;
    for (int i = 0; i < instruction->operand_count; i++) {
        numbers += instruction->operands[i].kind != WW_OPERAND_PREDICATE;
    }
    return ww_opcode_is(instruction, "BAR") && ww_has_modifier(instruction, "SYNC RED") &&
           numbers == 1;
}

// Gives the number of registers that the steps use, which are listed where there is room for them.
static size_t list_registers(const walk *on)
{
    size_t listed = 0;
    for (int at = 0; at < on->listing->count; at++) {
        step *own = &on->steps[at];
        int numbers[2 * WW_MAX_USED_REGISTERS];
        if (own->executions > 0) {
            own->first_used = (int)listed;
            own->reads = ww_registers_read(&on->listing->instructions[at], numbers);
            own->writes =
                ww_registers_written(&on->listing->instructions[at], numbers + own->reads);
            for (int i = 0; on->used && i < own->reads + own->writes; i++) {
                on->used[own->first_used + i] = (int16_t)numbers[i];
            }
            listed += (size_t)(own->reads + own->writes);
        }
    }
    return listed;
}

// Gives the index at which the functions that the kernel calls start.
static int lay_out_steps(const walk *on, const ww_counters *counters)
{
    int callees = on->listing->count;
    for (int at = 0; at < on->listing->count; at++) {
        const ww_instruction *instruction = &on->listing->instructions[at];
        const int target = instruction->target;
        step *own = &on->steps[at];
        *own = (step){
            .executions = counters->of[at][WW_EXECUTIONS], .latch = WW_UNSET, .stretch = WW_UNSET};
        // ptxas leaves a long loop by a conditional call over the branch back.
        if (instruction->control == WW_CONTROL_CALL && target > at + 2) {
            callees = ww_min_int(callees, target);
        }
        if (!(own->executions > 0)) {
            continue;
        }
        weigh_step(instruction, counters->of[at], own);
        own->stretch =
            at < callees && ww_is_block_barrier(instruction) ? on->stretches->count++ : WW_UNSET;
        if (instruction->control == WW_CONTROL_BRANCH && target != WW_UNSET && target <= at) {
            int *latch = &on->steps[target].latch;
            *latch =
                *latch == WW_UNSET || own->executions >= on->steps[*latch].executions ? at : *latch;
        }
    }
    return callees;
}

// How often warps come to an instruction, other than by its loop's branch back.
static double entries_of(const walk *on, int at)
{
    const step *own = &on->steps[at];
    if (own->latch == WW_UNSET) {
        return own->executions;
    }
    const double before = at > 0 ? own[-1].executions : 0;
    const double after =
        own->latch + 1 < on->listing->count ? on->steps[own->latch + 1].executions : 0;
    const double entries = before > 0 ? before : after;
    return entries > 0 ? ww_min(entries, own->executions) : own->executions;
}

// A rare path that lies out of line branches back too, and is no loop.
static bool starts_loop(const walk *on, int at, int end)
{
    const int latch = on->steps[at].latch;
    return latch != WW_UNSET && latch < end && on->steps[latch].executions > entries_of(on, at);
}

// The walk with far loads finds how often they are waited for. The other finds the rest of the
// chain, and what the two differ by, short of those waits, is the work that covers them.
static void advance(walk *on, const moment *to, double weight)
{
    moment *now = &on->warps->now;
    const double cycles = weight * (double)(to->of[CYCLES] - now->of[CYCLES]);
    const double waits = weight * (double)(to->of[LOAD] - now->of[LOAD]);
    if (on->loads_are_far) {
        on->open.load_waits += waits;
        on->open.covered_cycles += waits * (double)far_load_cycles - cycles;
    } else {
        on->open.covered_cycles += cycles;
        for (int link = 0; link < WW_LINK_COUNT; link++) {
            on->open.links[link] += weight * (double)(to->of[link] - now->of[link]);
        }
    }
    *now = *to;
}

static moment after(const walk *on, moment from, int link)
{
    if (link != NO_RESULT) {
        from.of[link]++;
        from.of[CYCLES] += link != LOAD        ? usual_cycles[link]
                           : on->loads_are_far ? far_load_cycles
                                               : 0;
    }
    return from;
}

// A load that is still on its way at a barrier is a prefetch.
static void end_stretch(walk *on, ww_stretch *stretch)
{
    const warp *own = on->warps;
    for (int number = 0; on->loads_are_far && number < WW_REGISTER_NUMBERS; number++) {
        if (own->load_of[number] && own->ready[number].of[CYCLES] > own->now.of[CYCLES]) {
            on->steps[own->load_of[number] - 1].is_loose = true;
        }
    }
    ww_stretch_add(stretch, &on->open, 1);
    on->open = (ww_stretch){0};
}

static void count_step(walk *on, int at, double weight)
{
    const step *own = &on->steps[at];
    for (int part = 0; part < WW_PART_COUNT; part++) {
        const bool is_traffic = part == WW_PART_READS || part == WW_PART_LOADS;
        ww_stretch *to = own->is_loose && is_traffic ? &on->stretches->loose : &on->open;
        to->work[part] += weight * own->work[part];
    }
    on->open.runs += own->stretch != WW_UNSET ? weight : 0;
    on->open.live_regs = ww_max_int(on->open.live_regs, on->listing->instructions[at].live_regs);
}

static void take_step(walk *on, int at, double weight)
{
    const step *own = &on->steps[at];
    const int16_t *used = on->used + own->first_used;
    warp *state = on->warps;
    const moment *start = &state->now;
    for (int i = 0; i < own->reads; i++) {
        start =
            state->ready[used[i]].of[CYCLES] > start->of[CYCLES] ? &state->ready[used[i]] : start;
    }
    const moment result = after(on, *start, own->result);
    const moment next = after(on, *start, WW_LINK_ISSUE);
    advance(on, &next, weight);
    for (int i = own->reads; i < own->reads + own->writes; i++) {
        // A write under a predicate leaves what the other threads still wait for.
        if (result.of[CYCLES] > state->ready[used[i]].of[CYCLES]) {
            state->ready[used[i]] = result;
            state->load_of[used[i]] = own->result == LOAD ? at + 1 : 0;
        }
    }
    if (!on->loads_are_far) {
        count_step(on, at, weight);
    }
    if (own->stretch != WW_UNSET) {
        end_stretch(on, &on->stretches->of[own->stretch]);
    }
    on->steps_taken++;
}

// Instructions `first` to `end` - 1, for a share of their executions.
typedef struct range {
    int first;
    int end;
    double share;
    double main_executions;
    int depth;
    bool is_loop_body;
} range;

static void follow(walk *on, range part);

// The first trip waits for what came before the loop, and later ones for the trip before. The last
// is taken apart where a barrier makes its end a part of what follows.
// NOLINTNEXTLINE(misc-no-recursion): to MOST_DEPTH.
static void follow_loop(walk *on, range body)
{
    const double share = body.share;
    const double once = entries_of(on, body.first) / body.main_executions;
    bool has_barrier = false;
    for (int at = body.first; at < body.end; at++) {
        has_barrier |= on->steps[at].stretch != WW_UNSET;
    }
    const double first = on->steps_taken < MOST_STEPS ? once : 0;
    const double last = has_barrier ? ww_min(first, 1 - first) : 0;
    const double trips[] = {first, 1 - first - last, last};
    for (size_t i = 0; i < WW_LENGTH(trips); i++) {
        body.share = share * trips[i];
        if (trips[i] > 0) {
            follow(on, body);
        }
    }
}

static const moment *last_load(const warp *state)
{
    const moment *last = &state->now;
    for (int number = 0; number < WW_REGISTER_NUMBERS; number++) {
        const moment *ready = &state->ready[number];
        last = state->load_of[number] && ready->of[CYCLES] > last->of[CYCLES] ? ready : last;
    }
    return last;
}

// Loads that only this path starts are waited for by its own warps.
// NOLINTNEXTLINE(misc-no-recursion): to MOST_DEPTH.
static void follow_aside(walk *on, range path)
{
    warp *saved = &on->warps[path.depth];
    *saved = *on->warps;
    follow(on, path);
    if (last_load(saved) == &saved->now) {
        advance(on, last_load(on->warps), path.share * path.main_executions);
    }
    *on->warps = *saved;
}

// NOLINTNEXTLINE(misc-no-recursion): to MOST_DEPTH.
static void follow(walk *on, range part)
{
    const double least = main_path_share * part.main_executions;
    for (int at = part.first; at < part.end;) {
        const double executions = on->steps[at].executions;
        const bool may_nest = part.depth < MOST_DEPTH && !(at == part.first && part.is_loop_body);
        const bool is_loop = may_nest && starts_loop(on, at, part.end);
        const double entries = is_loop ? entries_of(on, at) : executions;
        range inner = {at, at, part.share, entries, part.depth + 1, false};
        if (!(executions > 0)) {
            at++;
        } else if (may_nest && entries < least) {
            while (inner.end < part.end && (starts_loop(on, inner.end, part.end)
                                                ? entries_of(on, inner.end)
                                                : on->steps[inner.end].executions) < least) {
                inner.end = 1 + (starts_loop(on, inner.end, part.end) ? on->steps[inner.end].latch
                                                                      : inner.end);
            }
            follow_aside(on, inner);
            at = inner.end;
        } else if (is_loop) {
            inner = (range){at, on->steps[at].latch + 1, part.share, executions, inner.depth, true};
            follow_loop(on, inner);
            at = inner.end;
        } else {
            take_step(on, at++, part.share * executions);
        }
    }
}

static void follow_kernel(walk *on, int callees)
{
    ww_stretches *stretches = on->stretches;
    const double warps = entries_of(on, 0);
    *on->warps = (warp){0};
    on->steps_taken = 0;
    follow(on, (range){0, callees, 1, warps, 0, false});
    end_stretch(on, &stretches->of[stretches->count - 1]);
    stretches->of[stretches->count - 1].runs = warps;
    follow(on, (range){callees, on->listing->count, 1, 0, 0, false});
    end_stretch(on, &stretches->loose);
}

bool ww_follow_chains(const ww_listing *listing, const ww_counters *counters,
                      ww_stretches *stretches, ww_error *error)
{
    *stretches = (ww_stretches){0};
    walk on = {.listing = listing,
               .steps = malloc((size_t)listing->count * sizeof *on.steps),
               .warps = malloc((MOST_DEPTH + 1) * sizeof *on.warps),
               .stretches = stretches};
    bool ok = on.steps && on.warps;
    const int callees = ok ? lay_out_steps(&on, counters) : 0;
    ok = ok && (on.used = calloc(list_registers(&on) + 1, sizeof *on.used)) &&
         (stretches->of = calloc((size_t)++stretches->count, sizeof *stretches->of));
    if (ok) {
        list_registers(&on);
        on.loads_are_far = true;
        follow_kernel(&on, callees);
        on.loads_are_far = false;
        follow_kernel(&on, callees);
    }
    free(on.steps);
    free(on.warps);
    free(on.used);
    return ok || ww_fail(error, "out of memory");
}
