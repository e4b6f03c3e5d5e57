// The table of configurations that a search has evaluated.
#include <stdlib.h>

#include "explore/search/candidates.h"
#include "explore/space/legality.h"
#include "explore/space/reruns.h"

static uint64_t points_across(const ww_search *search)
{
    return search->case_count / search->problem.launch_count;
}

int ww_search_regs_axis(const ww_search *search)
{
    const ww_space *space = search->problem.space;
    const ww_axis *regs = ww_space_axis(space, "regs");
    return regs && regs - space->axes < ww_search_axis_count(search) ? (int)(regs - space->axes)
                                                                     : WW_UNSET;
}

void ww_search_places(const ww_search *search, uint64_t configuration, size_t places[WW_MAX_AXES])
{
    ww_space_places(search->problem.space, configuration * points_across(search), places);
}

uint64_t ww_search_configuration(const ww_search *search, const size_t places[WW_MAX_AXES])
{
    return ww_space_number(search->problem.space, places) / points_across(search);
}

static void place_point(const ww_search *search, uint64_t configuration, size_t case_index,
                        ww_point *point)
{
    const uint64_t across = points_across(search);
    point->launch = &search->problem.launches[case_index / across];
    if (configuration == WW_BASELINE) {
        ww_space_point(&search->baselines, point->launch, case_index % across, &point->scenario);
    } else {
        ww_space_point(search->problem.space, point->launch,
                       configuration * across + case_index % across, &point->scenario);
    }
}

static bool predict_point(const ww_search *search, ww_point *point)
{
    ww_launch_evaluate(point->launch, &point->scenario, &point->prediction);
    return ww_space_allows(search->problem.space, point->launch, &point->scenario,
                           &point->prediction);
}

bool ww_search_point(const ww_search *search, uint64_t configuration, size_t case_index,
                     ww_point *point)
{
    place_point(search, configuration, case_index, point);
    return predict_point(search, point);
}

static void describe(const ww_search *search, const ww_point *point, ww_candidate *candidate)
{
    candidate->regs_cap = point->prediction.regs_cap;
    candidate->regs_used = point->prediction.needs.regs;
    candidate->warps_per_sm = point->prediction.occupancy.warps_per_sm;
    for (int i = 0; i < ww_search_axis_count(search); i++) {
        const ww_knob *knob = search->problem.space->axes[i].knob;
        if (ww_knob_differs(knob, point, &search->baseline)) {
            candidate->change_count++;
            candidate->group =
                knob->group != WW_KNOBS_LAUNCH ? WW_GROUP_HARDWARE : candidate->group;
        }
    }
}

bool ww_lacks_build(const ww_space *space, const ww_point *point)
{
    const ww_spill_ladder *ladder = ww_ladder_for(point->launch, &point->scenario);
    const ww_axis *axis = ladder ? ww_space_axis(space, "regs") : NULL;
    if (!axis || axis->count <= WW_FEW_CAPS) {
        return false;
    }
    const int cap = point->scenario.config.regs_cap;
    const int built = ww_cap_built(ladder, cap);
    if (built == WW_UNSET || built == cap) {
        return built == WW_UNSET;
    }
    // A build whose own cap is not on the axis is ranked under the lowest that it answers for.
    for (size_t i = 0; i < axis->count; i++) {
        const int other = (int)ww_axis_number(axis, i, point->launch->profile.launch.regs);
        if (other == built || (other < cap && ww_cap_built(ladder, other) == built)) {
            return true;
        }
    }
    return false;
}

size_t ww_search_fill(const ww_search *search, size_t candidate, uint64_t configuration,
                      ww_point *first_case)
{
    ww_candidate *filled = &search->candidates[candidate];
    double *times_us = &search->times_us[candidate * search->case_count];
    *filled = (ww_candidate){.configuration = configuration, .loss = INFINITY, .is_allowed = true};
    size_t evaluated = 0;
    for (size_t k = 0; k < search->case_count; k++) {
        times_us[k] = INFINITY;
        ww_point own;
        ww_point *point = k == 0 && first_case ? first_case : &own;
        place_point(search, configuration, k, point);
        point->prediction.launchable = false;
        filled->is_allowed =
            filled->is_allowed &&
            (configuration == WW_BASELINE || !ww_lacks_build(search->problem.space, point)) &&
            ww_space_allows(search->problem.space, point->launch, &point->scenario, NULL);
        if (!filled->is_allowed) {
            continue;
        }
        filled->is_allowed = predict_point(search, point);
        evaluated++;
        times_us[k] = ww_or(point->prediction.time_us, INFINITY);
        if (k == 0) {
            describe(search, point, filled);
        }
        if (filled->group == WW_GROUP_TODAY &&
            ww_legality_of(point->launch, &point->scenario).kind != WW_LEGAL) {
            filled->group = WW_GROUP_REWRITE;
        }
    }
    return evaluated;
}

static size_t slot_of(const ww_search *search, uint64_t configuration)
{
    const size_t slot_count = 2 * search->capacity;
    size_t slot = (size_t)((configuration * 0x9e3779b97f4a7c15U) >> 32U) % slot_count;
    while (search->slots[slot] &&
           search->candidates[search->slots[slot]].configuration != configuration) {
        slot = (slot + 1) % slot_count;
    }
    return slot;
}

bool ww_search_reserve(ww_search *search, uint64_t candidate_count, ww_error *error)
{
    if (candidate_count <= search->capacity) {
        return true;
    }
    if ((double)candidate_count * (double)search->case_count > WW_MAX_EVALUATIONS) {
        return ww_fail(error,
                       "the %s search would take more than %d evaluations; give larger steps or "
                       "fewer cases, use --search anneal, or run 'warpwise sweep'",
                       ww_search_method_names[search->problem.method], WW_MAX_EVALUATIONS);
    }
    const size_t capacity =
        candidate_count > 2 * search->capacity ? candidate_count : 2 * search->capacity;
    ww_candidate *candidates = reallocarray(search->candidates, capacity, sizeof *candidates);
    search->candidates = candidates ? candidates : search->candidates;
    double *times_us =
        reallocarray(search->times_us, capacity * search->case_count, sizeof *times_us);
    search->times_us = times_us ? times_us : search->times_us;
    free(search->slots);
    search->slots = calloc(2 * capacity, sizeof *search->slots);
    if (!candidates || !times_us || !search->slots) {
        return ww_fail(error, "out of memory");
    }
    search->capacity = capacity;
    for (uint32_t i = 1; i < search->count; i++) {
        search->slots[slot_of(search, search->candidates[i].configuration)] = i;
    }
    return true;
}

bool ww_search_visit(ww_search *search, uint64_t configuration, size_t *candidate,
                     ww_point *first_case, ww_error *error)
{
    if (!ww_search_reserve(search, search->count + 1, error)) {
        return false;
    }
    uint32_t *slot = &search->slots[slot_of(search, configuration)];
    if (!*slot) {
        *slot = (uint32_t)search->count++;
        search->evaluated += ww_search_fill(search, *slot, configuration, first_case);
        ww_search_note_times(search, *slot);
    } else if (first_case) {
        ww_search_point(search, configuration, 0, first_case);
    }
    *candidate = *slot;
    return true;
}

void ww_search_note_times(ww_search *search, size_t candidate)
{
    const double *times_us = ww_search_times_us(search, candidate);
    for (size_t k = 0; search->candidates[candidate].is_allowed && k < search->case_count; k++) {
        // What needs a rewrite sets the mark only where the baseline cannot.
        const bool has_mark = search->candidates[0].is_allowed &&
                              search->candidates[0].group == WW_GROUP_TODAY &&
                              isfinite(ww_search_times_us(search, 0)[k]);
        if (search->candidates[candidate].group != WW_GROUP_REWRITE || !has_mark) {
            search->best_times_us[k] = ww_min(search->best_times_us[k], times_us[k]);
        }
    }
}

double ww_search_loss(const ww_search *search, size_t candidate)
{
    const double *times_us = ww_search_times_us(search, candidate);
    double loss = search->candidates[candidate].is_allowed ? 0 : INFINITY;
    const size_t across = points_across(search);
    for (size_t first = 0; first < across; first++) {
        // One run pays for all its launches, so they count by their time.
        double total_us = 0;
        double best_total_us = 0;
        for (size_t k = first; k < search->case_count; k += across) {
            total_us += times_us[k];
            best_total_us += search->best_times_us[k];
        }
        loss = isfinite(total_us) ? ww_max(loss, total_us / best_total_us) : INFINITY;
    }
    return loss;
}
