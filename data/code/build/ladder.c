// Turns builds into the shares of executed instructions that the model reads.
#include <stdlib.h>
#include <string.h>

#include "data/code/build/series.h"
#include "data/code/counted_code.h"

enum { WARP_THREADS = 32, MOST_REGS = 255 };

// Beyond this share of unexplained instructions, the source is hardly the one that was profiled.
static const double most_unexplained = 0.3;

static bool is_weighed(const ww_member *member)
{
    return member->code.tallies != NULL;
}

static double warps_of(const ww_profile *profile)
{
    return (double)profile->launch.grid_blocks *
           ww_divide_up(profile->launch.block_threads, WARP_THREADS);
}

static ww_tally counts_per_warp(const ww_profile *profile)
{
    const double warps = warps_of(profile);
    ww_tally tally = {.count = {[WW_SPILL_LOADS] = WW_UNKNOWN, [WW_SPILL_STORES] = WW_UNKNOWN}};
    for (int kind = 0; kind < WW_OPCODE_KINDS; kind++) {
        tally.count[kind] = profile->count_from_time[kind] && kind != WW_INSTRUCTIONS
                                ? WW_UNKNOWN
                                : ww_profile_count(profile, (ww_count)kind) / warps;
    }
    return tally;
}

// The log leaves out the spills of functions that the kernel calls.
static bool spills(const ww_member *member)
{
    return member->build.spill_count > 0 || member->build.spill_store_bytes > 0 ||
           (is_weighed(member) && ww_code_executed(&member->code).count[WW_SPILL_STORES] > 0);
}

// The stack less its arrays, which a build that does not spill shows alone. Failing one, each slot
// is stored to at least once.
double ww_slot_bytes_of(const ww_member *member)
{
    const ww_member *free_build = ww_series_free_build(member->series);
    const ww_build *build = &member->build;
    if (!spills(member)) {
        return 0;
    }
    const bool has_arrays = !is_weighed(member) || member->code.has_arrays;
    if (has_arrays && spills(free_build) && build->spill_store_bytes > 0) {
        return ww_min_int(build->stack_bytes, build->spill_store_bytes);
    }
    const int array_bytes = spills(free_build) ? 0 : free_build->build.stack_bytes;
    return ww_max_int(build->stack_bytes - array_bytes, (int)sizeof(uint32_t));
}

static double instructions_apart_from_spills(const ww_member *member)
{
    const ww_tally executed = ww_code_executed(&member->code);
    return executed.count[WW_INSTRUCTIONS] - executed.count[WW_SPILL_LOADS] -
           executed.count[WW_SPILL_STORES];
}

// `origin` is the build that other instructions are counted against.
static ww_spill_rung rung_of(const ww_member *member, const ww_member *origin)
{
    const int regs = member->build.regs;
    const double instructions = member->series->instructions_per_warp;
    int regs_needed = 0;
    ww_spill_rung rung = ww_rung_of_slots(regs, ww_slot_bytes_of(member), &regs_needed);
    rung.regs_cap = member->regs_cap == WW_UNSET || member->is_profiled
                        ? ww_max_int(regs, WW_LOWEST_CAP)
                        : member->regs_cap;
    if (is_weighed(member) && is_weighed(origin)) {
        const ww_tally executed = ww_code_executed(&member->code);
        rung.load_share = executed.count[WW_SPILL_LOADS] / instructions;
        rung.store_share = executed.count[WW_SPILL_STORES] / instructions;
        rung.other_share =
            (instructions_apart_from_spills(member) - instructions_apart_from_spills(origin)) /
            instructions;
        rung.is_estimate = false;
    }
    return rung;
}

// A log does not say how often a spill runs, but the profile of a build that spills does.
static void scale_to_profile(ww_series *series, ww_spill_rung profiled, const ww_tally *counts)
{
    const double instructions = counts->count[WW_INSTRUCTIONS];
    const double loads = counts->count[WW_LOCAL_LOADS] / instructions;
    const double stores = counts->count[WW_LOCAL_STORES] / instructions;
    for (size_t i = 0; i < series->member_count && profiled.load_share > 0; i++) {
        ww_spill_rung *rung = &series->members[i]->rung;
        if (rung->is_estimate) {
            rung->load_share *= ww_or(loads / profiled.load_share, 1);
            rung->store_share *= ww_or(stores / profiled.store_share, 1);
        }
    }
}

static bool has_cap(const ww_owned_ladder *owned, int regs_cap)
{
    for (int i = 0; i < owned->ladder.rung_count; i++) {
        if (owned->rungs[i].regs_cap == regs_cap) {
            return true;
        }
    }
    return false;
}

static void add_rung(ww_owned_ladder *owned, ww_spill_rung rung, const ww_member *member)
{
    if (has_cap(owned, rung.regs_cap)) {
        return;
    }
    int at = owned->ladder.rung_count++;
    for (; at > 0 && owned->rungs[at - 1].regs_cap > rung.regs_cap; at--) {
        owned->rungs[at] = owned->rungs[at - 1];
        owned->members[at] = owned->members[at - 1];
    }
    owned->members[at] = member;
    owned->rungs[at] = rung;
}

static ww_spill_ladder *ladder_of(ww_source *source, const ww_series *series,
                                  const ww_member *profiled)
{
    ww_owned_ladder *owned =
        calloc(1, sizeof *owned + (series->member_count + 1) * sizeof *owned->rungs);
    if (!owned) {
        return NULL;
    }
    owned->next = source->ladders;
    source->ladders = owned;
    const ww_member *free_build = ww_series_free_build(series);
    const ww_member *as_written =
        series->module ? series->members[0] : ww_series_nearest(series, profiled->build.regs);
    owned->ladder = (ww_spill_ladder){
        .architecture = series->architecture,
        .block_threads = series->block.threads,
        .block_width = series->block.width,
        .smem_added_bytes = as_written->build.smem_bytes - profiled->build.smem_bytes,
        .regs_as_written = as_written->build.regs,
        .regs_needed = ww_series_most_regs(series),
        .regs_refused = series->regs_refused,
        .most_block_threads = as_written->build.most_block_threads,
        .is_of_ptx = source->form == WW_FORM_PTX,
        .macros = {source->options.macros[0], source->options.macros[1]},
        .rungs = owned->rungs};
    // Of builds at one cap, the first added stays.
    if (profiled->series == series) {
        add_rung(owned, profiled->rung, profiled);
    }
    for (size_t i = 0; i < series->member_count; i++) {
        if (i == 0 || series->members[i] != free_build) {
            add_rung(owned, series->members[i]->rung, series->members[i]);
        }
    }
    add_rung(owned, free_build->rung, free_build);
    for (int i = 0; i < owned->ladder.rung_count; i++) {
        owned->rungs[i].smem_added_bytes =
            owned->members[i]->build.smem_bytes - profiled->build.smem_bytes;
    }
    // Where even the highest of ready builds spills, the need lies above it.
    if (!series->module && spills(free_build) && free_build->build.regs < MOST_REGS) {
        int need = 0;
        ww_rung_of_slots(free_build->build.regs, free_build->rung.bytes_per_thread, &need);
        owned->ladder.regs_needed = need;
        add_rung(owned, (ww_spill_rung){.regs_cap = need, .regs_used = need, .is_estimate = true},
                 NULL);
    }
    return &owned->ladder;
}

static void weigh_profiled(const ww_source *source, ww_member *profiled, const ww_tally *counts)
{
    const double unexplained = ww_code_fit_trips(&profiled->code, counts);
    if (unexplained > most_unexplained && !profiled->series->has_warned) {
        ww_source_warn(source,
                       "no trip counts make %.200s run the profile's mix of instructions (%.0f%% "
                       "is left over); check that this source and these flags were profiled",
                       profiled->series->kernel, 100 * unexplained);
        profiled->series->has_warned = true;
    }
}

// `first` is the series of the same architecture at the profiled block, and is weighed already.
static void weigh_series(ww_series *series, const ww_series *first, const ww_member *profiled)
{
    ww_member *lead = ww_series_free_build(series);
    const ww_member *origin = ww_series_free_build(first);
    if (is_weighed(lead) && is_weighed(profiled)) {
        ww_code_weigh_like(&lead->code, series == first ? &profiled->code : &origin->code,
                           series == first ? WW_SAME_SOURCE : WW_SAME_PROBLEM);
    }
    const ww_member *like = profiled->series == series ? profiled : lead;
    for (size_t i = 0; i < series->member_count; i++) {
        ww_member *member = series->members[i];
        member->is_profiled = member == profiled;
        if (member != lead && is_weighed(member) && is_weighed(like)) {
            ww_code_weigh_like(&member->code, &like->code, WW_SAME_SOURCE);
        }
        member->rung = rung_of(member, origin);
    }
}

typedef struct trial {
    ww_member *member;
    ww_call call;
    double warps; // of the profiled launch
} trial;

static bool weigh_by_running(ww_source *source, void *item, ww_error *error)
{
    (void)source;
    const trial *asked = item;
    const ww_runnable program = ww_runnable_of_member(asked->member);
    ww_run run;
    const bool ok = ww_run_call(&program, &asked->call, &asked->member->series->gpu, &run, error);
    if (ok) {
        ww_code_weigh_by(&asked->member->code, &run.counters, asked->warps);
    }
    ww_run_free(&run);
    return ok;
}

static bool is_same_code(const ww_listing *a, const ww_listing *b)
{
    bool is_same = a->count == b->count;
    for (int at = 0; is_same && at < a->count; at++) {
        is_same = strcmp(a->instructions[at].text, b->instructions[at].text) == 0;
    }
    return is_same;
}

// False where a build cannot be run, or has another block than the call.
static bool run_series(ww_source *source, ww_series *series, const ww_member *profiled,
                       const ww_profile *profile, const ww_call *call)
{
    if (!call || memcmp(&series->block, &profiled->series->block, sizeof series->block) != 0) {
        return false;
    }
    trial trials[WW_MAX_MEMBERS];
    void *items[WW_MAX_MEMBERS];
    size_t count = 0;
    for (size_t i = 0; i < series->member_count; i++) {
        ww_member *member = series->members[i];
        const ww_counted_code *own = member == profiled ? profile->code : NULL;
        if (!is_weighed(member)) {
            return false;
        }
        if (own && is_same_code(&own->listing, &member->code.listing) &&
            ww_counters_sum(&own->counters, WW_EXECUTIONS) > 0) {
            ww_code_weigh_by(&member->code, &own->counters, warps_of(profile));
        } else {
            trials[count] = (trial){member, *call, warps_of(profile)};
            items[count] = &trials[count];
            count++;
        }
    }
    ww_error ignored;
    if (!ww_run_tasks(source, weigh_by_running, items, count, &ignored)) {
        return false;
    }
    for (size_t i = 0; i < series->member_count; i++) {
        ww_member *member = series->members[i];
        member->is_profiled = member == profiled;
        member->rung = rung_of(member, ww_series_free_build(series));
    }
    return true;
}

const ww_spill_ladder *ww_ladders_of(ww_source *source, ww_series *const *series, size_t count,
                                     ww_member *profiled, const ww_profile *profile,
                                     const ww_call *call)
{
    const ww_tally counts = counts_per_warp(profile);
    const ww_spill_ladder *chain = NULL;
    const ww_spill_ladder **end = &chain;
    const ww_series *first = profiled->series;
    ww_spill_rung as_profiled = {0};
    for (size_t i = 0; i < count; i++) {
        if (!series[i]) {
            continue;
        }
        first = series[i]->architecture == first->architecture ? first : series[i];
        series[i]->instructions_per_warp = counts.count[WW_INSTRUCTIONS];
        if (!run_series(source, series[i], profiled, profile, call)) {
            if (i == 0 && is_weighed(profiled)) {
                weigh_profiled(source, profiled, &counts);
            }
            weigh_series(series[i], first, profiled);
        }
        as_profiled = i == 0 ? profiled->rung : as_profiled;
        scale_to_profile(series[i], as_profiled, &counts);
        ww_spill_ladder *ladder = ladder_of(source, series[i], profiled);
        if (!ladder) {
            return NULL;
        }
        *end = ladder;
        end = &ladder->next;
    }
    return chain;
}
