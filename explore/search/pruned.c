// While occupancy stays the same, more registers only remove spills. So of each occupancy step only
// the top cap can be best, and below a cap whose spills alone lose, no cap can.
#include <stdlib.h>

#include "explore/search/methods.h"

// Where a policy decides what is resident, its steps are at the allocation's granules.
enum { REGISTER_GRANULE = 8 };

static const double NEXT_TO_NOTHING = 1e-3;

typedef struct cap_place {
    double cap;
    size_t place;
} cap_place;

typedef struct pruner {
    ww_search *search;
    int regs_axis;
    size_t cap_count;
    cap_place *caps; // descending
    bool *is_top;    // of an occupancy step, in some case
    // In each group, or today where that is better.
    double best_us[WW_GROUP_COUNT];
    uint64_t best[WW_GROUP_COUNT];
} pruner;

static int by_descending_cap(const void *a, const void *b)
{
    const cap_place *left = a;
    const cap_place *right = b;
    return left->cap != right->cap ? (left->cap < right->cap) - (left->cap > right->cap)
                                   : (left->place > right->place) - (left->place < right->place);
}

static uint64_t with_cap(const pruner *state, uint64_t configuration, size_t rank)
{
    size_t places[WW_MAX_AXES];
    ww_search_places(state->search, configuration, places);
    places[state->regs_axis] = state->caps[rank].place;
    return ww_search_configuration(state->search, places);
}

// Occupancy is integer arithmetic, so the steps are found without the model.
static void mark_step_tops(pruner *state, const ww_point *top)
{
    const ww_policy_settings *policy = &top->scenario.config.policy;
    const bool has_policy =
        policy->allocation != WW_ALLOCATION_BLOCK || policy->execution != WW_EXECUTION_BLOCK;
    const ww_axis *axis = &state->search->problem.space->axes[state->regs_axis];
    const ww_axis *setting = ww_space_setting(state->search->problem.space, "regs");
    const double profiled = top->launch->prepared.baseline.regs_cap;
    const double baseline = setting ? ww_axis_number(setting, 0, profiled) : profiled;
    ww_block_needs needs = top->prediction.needs;
    const int top_regs = needs.regs;
    int last_step = WW_UNSET;
    for (size_t rank = 0; rank < state->cap_count; rank++) {
        const int cap = (int)ww_axis_number(axis, state->caps[rank].place, baseline);
        needs.regs = ww_min_int(cap, top_regs);
        const int step = has_policy ? ww_divide_up(needs.regs, REGISTER_GRANULE)
                                    : ww_occupancy_of(&top->scenario.gpu, &needs).blocks_per_sm;
        // Where the caps are built, few exist, and one under a step's top may be the faster.
        state->is_top[rank] |= (step != last_step && step > 0) || top->launch->profile.ladder;
        last_step = step;
    }
}

static void find_step_tops(pruner *state, uint64_t column)
{
    ww_search *search = state->search;
    for (size_t rank = 0; rank < state->cap_count; rank++) {
        state->is_top[rank] = false;
    }
    for (size_t k = 0; k < search->case_count; k++) {
        ww_point top;
        ww_search_point(search, with_cap(state, column, 0), k, &top);
        mark_step_tops(state, &top);
    }
    // The top cap is visited in any case, so this call is counted there.
    state->is_top[0] = true;
}

static void note_best(pruner *state, size_t visited)
{
    const ww_candidate *candidate = &state->search->candidates[visited];
    const double time_us = ww_search_times_us(state->search, visited)[0];
    for (ww_group group = 0; candidate->is_allowed && group < WW_GROUP_COUNT; group++) {
        // The baseline is in no column, so it gives way to its equal that is.
        const bool wins = state->best[group] == WW_BASELINE ? time_us <= state->best_us[group]
                                                            : time_us < state->best_us[group];
        if ((candidate->group == group || candidate->group == WW_GROUP_TODAY) && wins) {
            state->best_us[group] = time_us;
            state->best[group] = candidate->configuration;
        }
    }
}

// A column is the configurations that differ in the cap alone.
static bool walk_column(pruner *state, uint64_t column, bool use_bound, ww_error *error)
{
    ww_search *search = state->search;
    find_step_tops(state, column);
    bool step_lacks_point = false;
    for (size_t rank = 0; rank < state->cap_count; rank++) {
        if (!state->is_top[rank] && !step_lacks_point) {
            continue;
        }
        size_t visited = 0;
        ww_point point;
        if (!ww_search_visit(search, with_cap(state, column, rank), &visited, &point, error)) {
            return false;
        }
        note_best(state, visited);
        const ww_candidate *candidate = &search->candidates[visited];
        // A constraint may rule out a step's top and allow a cap below it.
        step_lacks_point = !candidate->is_allowed;
        if (use_bound && candidate->is_allowed && point.prediction.launchable &&
            ww_min(point.prediction.bound_us, point.prediction.time_us) >
                state->best_us[candidate->group] &&
            point.prediction.spill_loads_per_warp > 0) {
            break;
        }
    }
    return true;
}

// Neither a compiler nor the model is strictly monotone, so the caps just under the winner's are
// tried: a few, and more for as long as they cost next to nothing.
static bool try_caps_under_winner(pruner *state, ww_error *error)
{
    ww_search *search = state->search;
    const uint64_t winner = state->best[0];
    size_t visited = 0;
    bool ok = ww_search_visit(search, winner, &visited, NULL, error);
    const int regs_used = search->candidates[visited].regs_used;
    const double limit_us = state->best_us[0] * (1 + NEXT_TO_NOTHING);
    int tried = 0;
    for (size_t rank = 0;
         ok && rank < state->cap_count &&
         (tried < WW_CAPS_UNDER_WINNER || ww_search_times_us(search, visited)[0] <= limit_us);
         rank++) {
        if (state->caps[rank].cap < regs_used) {
            tried++;
            ok = ww_search_visit(search, with_cap(state, winner, rank), &visited, NULL, error);
        }
    }
    return ok;
}

static bool walk_columns(pruner *state, ww_error *error)
{
    ww_search *search = state->search;
    const ww_space *space = search->problem.space;
    if ((double)search->configuration_count / (double)state->cap_count > WW_MAX_EVALUATIONS) {
        return ww_search_reserve(search, search->configuration_count, error);
    }
    uint64_t stride = 1;
    for (int i = state->regs_axis + 1; i < ww_search_axis_count(search); i++) {
        stride *= space->axes[i].count;
    }
    note_best(state, 0);
    for (uint64_t i = 0; i < search->configuration_count / state->cap_count; i++) {
        const uint64_t column = i / stride * stride * state->cap_count + i % stride;
        // A worst case is relative to bests that are not known yet, so it has no bound.
        if (!walk_column(state, column, search->case_count == 1, error)) {
            return false;
        }
    }
    // The winner's lower steps belong to the front of time against registers.
    return state->best[0] == WW_BASELINE || (walk_column(state, state->best[0], false, error) &&
                                             try_caps_under_winner(state, error));
}

bool ww_search_pruned(ww_search *search, ww_error *error)
{
    pruner state = {.search = search,
                    .regs_axis = ww_search_regs_axis(search),
                    .best_us = {INFINITY, INFINITY, INFINITY},
                    .best = {WW_BASELINE, WW_BASELINE, WW_BASELINE}};
    if (state.regs_axis == WW_UNSET) {
        return ww_search_exhaustive(search, error);
    }
    const ww_axis *axis = &search->problem.space->axes[state.regs_axis];
    state.cap_count = axis->count;
    state.caps = calloc(axis->count, sizeof *state.caps);
    state.is_top = calloc(axis->count, sizeof *state.is_top);
    bool ok = (state.caps && state.is_top) || ww_fail(error, "out of memory");
    if (ok) {
        for (size_t i = 0; i < axis->count; i++) {
            state.caps[i] =
                (cap_place){ww_axis_number(axis, i, search->baseline.prediction.regs_cap), i};
        }
        qsort(state.caps, axis->count, sizeof *state.caps, by_descending_cap);
        ok = walk_columns(&state, error);
    }
    free(state.caps);
    free(state.is_top);
    return ok;
}
