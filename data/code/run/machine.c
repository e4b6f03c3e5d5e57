#include "data/code/run/machine.h"

#include <stdlib.h>

// In simple steps, of which a core runs some 40 million a second. The same on every machine, so
// that the answer is too.
static const double most_work = 1e8;
// Loops that do not repeat exactly are run in full for this long: in the whole launch, and then in
// each block.
static const double exact_work = 4e6;
static const double exact_block_work = 2e5;

static bool check_request(const ww_run_request *request, ww_error *error)
{
    const long long most_threads = (long long)WW_MOST_WARPS * WW_LANES;
    const long long most_blocks[3] = {INT32_MAX, UINT16_MAX, UINT16_MAX};
    long long threads = 1;
    for (int axis = 0; axis < 3; axis++) {
        const long long extent = request->block[axis];
        threads *= extent >= 1 && extent <= most_threads ? extent : 0;
        if (request->grid[axis] < 1 || request->grid[axis] > most_blocks[axis]) {
            return ww_fail(error, "a grid has from 1 to %lld blocks along %c, not %lld",
                           most_blocks[axis], 'x' + axis, request->grid[axis]);
        }
    }
    if (threads < 1 || threads > most_threads) {
        return ww_fail(error, "a block has from 1 to %lld threads, not %lldx%lldx%lld",
                       most_threads, request->block[0], request->block[1], request->block[2]);
    }
    return request->listing->count > 0 || ww_fail(error, "the kernel has no instructions to run");
}

size_t ww_tally_length(const ww_machine *machine)
{
    return sizeof(ww_tally) / sizeof(double) +
           (size_t)machine->program.step_count * WW_RUN_COUNTERS;
}

ww_tally *ww_tally_new(const ww_machine *machine)
{
    const size_t bytes = ww_tally_length(machine) * sizeof(double);
    return calloc(1, bytes);
}

bool ww_machine_start(ww_machine *machine, const ww_run_request *request, ww_run *run,
                      ww_error *error)
{
    machine->request = request;
    machine->run = run;
    machine->error = error;
    machine->most_work = most_work * (request->budget_share > 0 ? request->budget_share : 1);
    machine->skips_loops = !request->is_exhaustive;
    if (!check_request(request, error) || !ww_constants_of(request, &machine->constants, error) ||
        !ww_program_of(request->listing, &machine->constants, request->computes_all,
                       &machine->program, error)) {
        return false;
    }
    const size_t loops = (size_t)machine->program.loop_count + 1;
    machine->memories = calloc(2 * (size_t)machine->program.step_count, sizeof *machine->memories);
    machine->is_irregular = calloc(loops, sizeof *machine->is_irregular);
    machine->tally = ww_tally_new(machine);
    bool ok = machine->memories && machine->is_irregular && machine->tally;
    machine->block_threads = (int)(request->block[0] * request->block[1] * request->block[2]);
    machine->warp_count = ww_divide_up(machine->block_threads, WW_LANES);
    for (int i = 0; ok && i < machine->warp_count; i++) {
        ww_warp *warp = machine->warps[i] = calloc(1, sizeof *warp);
        ok = warp && (warp->visits = calloc(loops, sizeof *warp->visits));
    }
    return ok || ww_fail(error, "out of memory");
}

void ww_machine_free(ww_machine *machine)
{
    for (int i = 0; i < machine->warp_count && machine->warps[i]; i++) {
        ww_visits_free(machine->warps[i]->visits, machine->program.loop_count);
        free(machine->warps[i]);
    }
    free(machine->memories);
    free(machine->is_irregular);
    free(machine->tally);
    ww_program_free(&machine->program);
}

// Registers keep what the last block left, as on a GPU. Code that reads one before writing it does
// not care what is there, so that counts as known.
static void start_warp(ww_machine *machine, int index)
{
    ww_warp *warp = machine->warp = machine->warps[index];
    const int threads = ww_min_int(machine->block_threads - index * WW_LANES, WW_LANES);
    ww_end_visits(machine);
    warp->index = index;
    warp->alive = WW_ALL_LANES >> (WW_LANES - threads);
    warp->groups[0] = (ww_group){warp->alive, 0, WW_UNSET, 0};
    warp->group_count = 1;
    warp->weight = 1;
    warp->progress = (ww_progress){0};
    warp->frame_words = 0;
    memset(warp->depths, 0, sizeof warp->depths);
    for (int i = 0; i < WW_FIRST_UNIFORM; i++) {
        warp->registers[i].known = WW_ALL_LANES;
    }
    for (int i = 0; i < WW_PREDICATES; i++) {
        warp->predicates[i] = (ww_truth){.known = WW_ALL_LANES};
    }
}

static bool give_up(const ww_machine *machine)
{
    const int loop = machine->step->loop;
    if (loop == WW_UNSET || machine->request->is_exhaustive) {
        return ww_fail(
            machine->error,
            "the launch is too long to run in full: it was stopped after %.3g instructions",
            machine->instructions_run);
    }
    return ww_fail(
        machine->error,
        "the loop at %#llx had not ended after %.3g instructions, and does not repeat "
        "in a way that can be extrapolated; check the arguments, or give a smaller problem",
        ww_offset_of(machine, machine->program.loops[loop].head), machine->instructions_run);
}

// The warps take turns from barrier to barrier.
static bool try_block(ww_machine *machine)
{
    for (int i = 0; i < machine->warp_count; i++) {
        start_warp(machine, i);
    }
    machine->must_restart = false;
    memset(machine->tally, 0, ww_tally_length(machine) * sizeof(double));
    memset(machine->shared_states, WW_BYTE_UNWRITTEN, (size_t)machine->shared_end);
    machine->work += (double)ww_tally_length(machine) / WW_LANES;
    machine->shared_end = 0;
    machine->shared_origin = WW_UNSET;
    machine->poll = (ww_poll){0};
    for (bool is_running = true; is_running && !machine->must_restart;) {
        is_running = false;
        for (int i = 0; i < machine->warp_count; i++) {
            if (machine->warps[i]->group_count > 0) {
                ww_run_warp(machine, machine->warps[i]);
                is_running = true;
            }
            if (machine->has_failed || machine->work >= machine->most_work) {
                return !machine->has_failed && give_up(machine);
            }
        }
        machine->last_poll = machine->poll.threads > 0 ? machine->poll : machine->last_poll;
        machine->poll = (ww_poll){0};
    }
    return true;
}

// A try that extrapolated wrongly is taken back, with all that it found.
bool ww_run_block(ww_machine *machine, long long block)
{
    const long long *grid = machine->request->grid;
    machine->block[0] = block % grid[0];
    machine->block[1] = block / grid[0] % grid[1];
    machine->block[2] = block / grid[0] / grid[1];
    machine->rough_after = ww_max(machine->work + exact_block_work, exact_work);
    const size_t steps = (size_t)machine->program.step_count;
    const ww_run found = *machine->run;
    memcpy(machine->memories + steps, machine->memories, steps * sizeof *machine->memories);
    bool ok = try_block(machine);
    for (; ok && machine->must_restart; ok = try_block(machine)) {
        *machine->run = found;
        memcpy(machine->memories, machine->memories + steps, steps * sizeof *machine->memories);
    }
    if (machine->stream) {
        *machine->run = found;
    }
    return ok;
}
