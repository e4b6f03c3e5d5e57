#include "explore/search/search.h"

#include <stdio.h>
#include <stdlib.h>

#include "explore/search/methods.h"

// Each is a fraction of a second of the model.
enum { EXHAUSTIVE_EVALUATIONS = 20000, PRUNED_EVALUATIONS = 100000 };

// About as many occupancy steps as a register axis has.
enum { TYPICAL_STEPS = 8 };

const char *const ww_search_method_names[WW_SEARCH_METHOD_COUNT] = {"auto", "exhaustive", "pruned",
                                                                    "anneal"};

bool ww_search_exhaustive(ww_search *search, ww_error *error)
{
    if (!ww_search_reserve(search, search->configuration_count + 1, error)) {
        return false;
    }
    uint64_t evaluated = 0;
#pragma omp parallel for schedule(dynamic, 64) reduction(+ : evaluated) if (search->configuration_count > 1000)
    for (uint64_t i = 0; i < search->configuration_count; i++) {
        evaluated += ww_search_fill(search, i + 1, i, NULL);
    }
    search->evaluated = evaluated;
    search->count = search->configuration_count + 1;
    for (size_t i = 1; i < search->count; i++) {
        ww_search_note_times(search, i);
    }
    return true;
}

static ww_search_method method_for_size(const ww_search *search)
{
    const double size = (double)search->configuration_count * (double)search->case_count;
    const int regs_axis = ww_search_regs_axis(search);
    const double caps =
        regs_axis == WW_UNSET ? 1 : (double)search->problem.space->axes[regs_axis].count;
    // Of a long axis only the steps' tops are built, and a cap between them is an estimate.
    const bool has_builds = search->problem.launches[0].profile.ladder;
    if (caps <= WW_FEW_CAPS ? size <= PRUNED_EVALUATIONS
                            : size <= EXHAUSTIVE_EVALUATIONS && !has_builds) {
        return WW_SEARCH_EXHAUSTIVE;
    }
    return size / caps * ww_min(caps, TYPICAL_STEPS) <= PRUNED_EVALUATIONS ? WW_SEARCH_PRUNED
                                                                           : WW_SEARCH_ANNEAL;
}

static bool start(const ww_search_problem *problem, ww_search *search, ww_error *error)
{
    *search = (ww_search){.problem = *problem, .baselines = *problem->space};
    search->baselines.axis_count = problem->across_axes;
    for (int i = 0; i < problem->across_axes; i++) {
        search->baselines.axes[i] = problem->space->axes[ww_search_axis_count(search) + i];
    }
    const uint64_t across = ww_space_size(&search->baselines);
    if ((double)across * (double)problem->launch_count > WW_MAX_CASES) {
        return ww_fail(error, "there are more than %d cases; select fewer launches or values",
                       WW_MAX_CASES);
    }
    search->case_count = across * problem->launch_count;
    search->configuration_count = ww_space_size(problem->space) / across;
    if (problem->method == WW_SEARCH_BY_SIZE) {
        search->problem.method = method_for_size(search);
    }
    search->best_times_us = calloc(search->case_count, sizeof *search->best_times_us);
    if (!search->best_times_us) {
        return ww_fail(error, "out of memory");
    }
    for (size_t k = 0; k < search->case_count; k++) {
        search->best_times_us[k] = INFINITY;
    }
    if (!ww_search_reserve(search, 256, error)) {
        return false;
    }
    ww_search_point(search, WW_BASELINE, 0, &search->baseline);
    ww_search_fill(search, search->count++, WW_BASELINE, NULL);
    ww_search_note_times(search, 0);
    return true;
}

bool ww_search_run(const ww_search_problem *problem, ww_search *search, ww_error *error)
{
    static bool (*const methods[WW_SEARCH_METHOD_COUNT])(ww_search *, ww_error *) = {
        [WW_SEARCH_EXHAUSTIVE] = ww_search_exhaustive,
        [WW_SEARCH_PRUNED] = ww_search_pruned,
        [WW_SEARCH_ANNEAL] = ww_search_anneal};
    if (!start(problem, search, error) || !methods[search->problem.method](search, error)) {
        return false;
    }
    for (size_t i = 0; i < search->count; i++) {
        search->candidates[i].loss = ww_search_loss(search, i);
    }
    return true;
}

void ww_search_free(ww_search *search)
{
    free(search->candidates);
    free(search->times_us);
    free(search->best_times_us);
    free(search->slots);
    *search = (ww_search){0};
}

// The profile's own value joins the range, so that either knob can be tuned alone.
static bool vary_unless_set(ww_space *space, const char *knob, int own, int step, int first,
                            int last, ww_error *error)
{
    char assignment[96];
    const int used = snprintf(assignment, sizeof assignment, "%s=%d:%d", knob, first, last);
    const bool is_listed = own >= first && own <= last && (own - first) % step == 0;
    char step_text[16] = "";
    char own_text[16] = "";
    if (step > 1) {
        snprintf(step_text, sizeof step_text, ":%d", step);
    }
    if (!is_listed && own > 0) {
        snprintf(own_text, sizeof own_text, ",%d", own);
    }
    snprintf(assignment + used, sizeof assignment - (size_t)used, "%s%s", step_text, own_text);
    return ww_space_setting(space, knob) || ww_space_axis(space, knob) ||
           ww_space_vary(space, assignment, error);
}

bool ww_space_vary_defaults(ww_space *space, const ww_prepared_launch *launch, const char *blocks,
                            ww_error *error)
{
    ww_scenario baseline;
    ww_space_baseline(space, launch, &baseline);
    const ww_gpu *gpu = &baseline.gpu;
    // A block larger than the whole launch would only add threads that have no work.
    const ww_launch *profiled = &launch->profile.launch;
    const double threads =
        (double)profiled->grid_blocks * profiled->block_threads * baseline.config.work;
    const int largest_block = (int)ww_min(gpu->max_threads_per_block, threads);
    return vary_unless_set(space, "regs", WW_UNSET, 1, WW_LOWEST_CAP,
                           ww_max_int(gpu->max_regs_per_thread, WW_LOWEST_CAP), error) &&
           (!blocks || ww_space_vary(space, blocks, error)) &&
           (launch->profile.hints.fixed_block_shape == 1 || largest_block < gpu->warp_size ||
            vary_unless_set(space, "block", profiled->block_threads, gpu->warp_size, gpu->warp_size,
                            largest_block, error));
}
