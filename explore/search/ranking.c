#include "explore/search/ranking.h"

#include <stdlib.h>

#include "explore/search/methods.h"
#include "explore/space/legality.h"

// Times that differ by less than this are the same time but for rounding.
static const double SAME_TIME = 1e-9;

// A point joins the front only where its registers buy this much.
static const double WORTHWHILE_GAIN = 1e-3;

static int compare(double a, double b)
{
    return (a > b) - (a < b);
}

// Of equals, the one that changes least comes first, and then the lowest cap that does as well.
static int by_merit(const void *a, const void *b, void *candidates)
{
    const ww_candidate *left = (const ww_candidate *)candidates + *(const size_t *)a;
    const ww_candidate *right = (const ww_candidate *)candidates + *(const size_t *)b;
    const int orders[] = {
        compare(left->group == WW_GROUP_REWRITE, right->group == WW_GROUP_REWRITE),
        compare(round(log(left->loss) / SAME_TIME), round(log(right->loss) / SAME_TIME)),
        compare(left->group, right->group),
        compare(left->change_count, right->change_count),
        compare(right->configuration == WW_BASELINE, left->configuration == WW_BASELINE),
        compare(left->regs_cap, right->regs_cap),
        compare((double)left->configuration, (double)right->configuration)};
    size_t first = 0;
    while (first + 1 < WW_LENGTH(orders) && orders[first] == 0) {
        first++;
    }
    return orders[first];
}

static int by_registers(const void *a, const void *b, void *candidates)
{
    const ww_candidate *all = candidates;
    const int order = compare(all[*(const size_t *)a].regs_used, all[*(const size_t *)b].regs_used);
    return order ? order : by_merit(a, b, candidates);
}

// The candidates that can launch, sorted. NULL for want of memory.
static size_t *sorted(const ww_search *search, int (*order)(const void *, const void *, void *),
                      size_t *count)
{
    size_t *places = calloc(search->count, sizeof *places);
    *count = 0;
    for (size_t i = 0; places && i < search->count; i++) {
        if (isfinite(search->candidates[i].loss)) {
            places[(*count)++] = i;
        }
    }
    if (places) {
        qsort_r(places, *count, sizeof *places, order, search->candidates);
    }
    return places;
}

// Whether two candidates differ in nothing but a cap that leaves the occupancy as it is.
static bool is_same_choice(const ww_search *search, const ww_candidate *a, const ww_candidate *b)
{
    if (a->warps_per_sm != b->warps_per_sm || a->group != b->group) {
        return false;
    }
    const int baseline_regs = search->candidates[0].regs_used;
    const bool a_changes_more = a->change_count > (a->regs_used != baseline_regs);
    const bool b_changes_more = b->change_count > (b->regs_used != baseline_regs);
    if (a->configuration == WW_BASELINE || b->configuration == WW_BASELINE) {
        return !a_changes_more && !b_changes_more;
    }
    size_t places[2][WW_MAX_AXES];
    ww_search_places(search, a->configuration, places[0]);
    ww_search_places(search, b->configuration, places[1]);
    const int regs_axis = ww_search_regs_axis(search);
    for (int i = 0; i < ww_search_axis_count(search); i++) {
        if (i != regs_axis && places[0][i] != places[1][i]) {
            return false;
        }
    }
    return true;
}

// A knob with no effect, such as a policy's constant under another policy, makes no new choice.
static bool adds_idle_change(const ww_candidate *listed, const ww_candidate *next)
{
    return listed->loss == next->loss && listed->change_count < next->change_count &&
           listed->warps_per_sm == next->warps_per_sm;
}

static bool repeats_baseline(const ww_search *search, const ww_candidate *candidate)
{
    return candidate->change_count == 0 && candidate->regs_cap == search->candidates[0].regs_cap &&
           isfinite(search->candidates[0].loss);
}

void ww_ranking_add(ww_ranking *list, size_t candidate)
{
    for (size_t i = 0; i < list->count; i++) {
        if (list->candidates[i] == candidate) {
            return;
        }
    }
    list->candidates[list->count++] = candidate;
}

bool ww_rank(const ww_search *search, size_t top, ww_ranking *ranking, ww_error *error)
{
    size_t count = 0;
    size_t *places = sorted(search, by_merit, &count);
    if (!places) {
        return ww_fail(error, "out of memory");
    }
    ranking->count = 0;
    size_t listed[WW_GROUP_COUNT] = {0};
    const bool lists_all = search->configuration_count <= top;
    for (size_t i = 0; i < count; i++) {
        const ww_candidate *next = &search->candidates[places[i]];
        bool is_new =
            (lists_all || listed[next->group] < top) && listed[next->group] < WW_MAX_RANKED;
        if (lists_all) {
            is_new = is_new && (places[i] == 0 || !repeats_baseline(search, next));
        }
        for (size_t j = 0; is_new && !lists_all && j < ranking->count; j++) {
            const ww_candidate *earlier = &search->candidates[ranking->candidates[j]];
            is_new = !is_same_choice(search, earlier, next) && !adds_idle_change(earlier, next);
        }
        if (is_new) {
            listed[next->group]++;
            ranking->candidates[ranking->count++] = places[i];
        }
    }
    free(places);
    return true;
}

// As far as registers go, whatever the block.
static int warps_that_fit(const ww_search *search, const ww_candidate *candidate)
{
    const ww_gpu *gpu = &search->baseline.scenario.gpu;
    const ww_block_needs warp = ww_block_needs_of(gpu->warp_size, candidate->regs_used);
    return ww_min_int(ww_occupancy_of(gpu, &warp).blocks_allowed[WW_LIMIT_REGISTERS],
                      gpu->max_warps_per_sm);
}

bool ww_pareto_front(const ww_search *search, ww_ranking *front, ww_error *error)
{
    size_t count = 0;
    size_t *places = sorted(search, by_registers, &count);
    if (!places) {
        return ww_fail(error, "out of memory");
    }
    front->count = 0;
    const ww_candidate *last = NULL;
    for (size_t i = 0; i < count && front->count < WW_LENGTH(front->candidates); i++) {
        const ww_candidate *next = &search->candidates[places[i]];
        if (next->group != WW_GROUP_TODAY || (last && next->loss >= last->loss)) {
            continue;
        }
        if (last && warps_that_fit(search, next) == warps_that_fit(search, last)) {
            front->count--;
        } else if (last && next->loss > last->loss * (1 - WORTHWHILE_GAIN)) {
            continue;
        }
        front->candidates[front->count++] = places[i];
        last = next;
    }
    free(places);
    return true;
}

void ww_best_of_axis(const ww_search *search, int axis, ww_point *best)
{
    ww_space line = *search->problem.space;
    line.axes[0] = line.axes[axis];
    line.axis_count = 1;
    *best = search->baseline;
    // A longer axis is sampled, so that this stays a footnote to the search.
    const size_t stride = line.axes[0].count / 1024 + 1;
    for (size_t place = 0; place < line.axes[0].count; place += stride) {
        ww_point point = {.launch = best->launch};
        if (ww_space_evaluate(&line, point.launch, place, &point.scenario, &point.prediction) &&
            !ww_lacks_build(&line, &point) &&
            ww_legality_of(point.launch, &point.scenario).kind == WW_LEGAL &&
            point.prediction.time_us <
                ww_or(best->prediction.time_us, INFINITY) * (1 - SAME_TIME)) {
            *best = point;
        }
    }
}
