// Simulated annealing, for spaces too large to walk, then descent along each axis from its result.
#include <gsl/gsl_siman.h>

#include "explore/search/methods.h"

// Energy is the logarithm of time, so a temperature is the relative loss that is readily accepted.
static const gsl_siman_params_t schedule = {
    .iters_fixed_T = 50, .k = 1, .t_initial = 0.5, .mu_t = 1.08, .t_min = 0.002};

enum { RESTARTS = 3, NEIGHBOURS = 4, LONGEST_SCAN = 256, CASES_ANNEALED = 8 };

// What cannot launch is a plateau far above any real time, which a walk leaves when it can.
static const double RULED_OUT = 100;

typedef struct annealer {
    ww_search *search;
    size_t case_index; // the one whose time is minimised; case_count for the worst of all
    bool today_only;
    bool has_failed;
    ww_error *error;
} annealer;

// GSL's callbacks have no context, so each state carries it.
typedef struct walker {
    annealer *owner;
    size_t places[WW_MAX_AXES];
} walker;

static double energy(void *state)
{
    const walker *at = state;
    annealer *owner = at->owner;
    ww_search *search = owner->search;
    size_t visited = 0;
    owner->has_failed =
        owner->has_failed || !ww_search_visit(search, ww_search_configuration(search, at->places),
                                              &visited, NULL, owner->error);
    const ww_candidate *candidate = &search->candidates[visited];
    if (owner->has_failed || !candidate->is_allowed) {
        return RULED_OUT;
    }
    const double cost = owner->case_index < search->case_count
                            ? ww_search_times_us(search, visited)[owner->case_index]
                            : ww_search_loss(search, visited);
    const bool is_off_limits = owner->today_only && candidate->group != WW_GROUP_TODAY;
    return ww_min(log(cost), RULED_OUT) + (is_off_limits ? RULED_OUT / 2 : 0);
}

// Half the moves go to a neighbouring value and half anywhere, since occupancy has cliffs.
static void take_step(const gsl_rng *random, void *state, double step_size)
{
    (void)step_size;
    walker *at = state;
    const ww_search *search = at->owner->search;
    const size_t axis = gsl_rng_uniform_int(random, (size_t)ww_search_axis_count(search));
    const size_t count = search->problem.space->axes[axis].count;
    const size_t near = 1 + gsl_rng_uniform_int(random, NEIGHBOURS);
    const size_t forward = gsl_rng_uniform_int(random, 2) ? near : count - near % count;
    const size_t move =
        gsl_rng_uniform_int(random, 2) ? forward : gsl_rng_uniform_int(random, count);
    at->places[axis] = (at->places[axis] + move) % count;
}

static double distance(void *a, void *b)
{
    return a != b;
}

static void descend(walker *at)
{
    const ww_search *search = at->owner->search;
    double lowest = energy(at);
    for (bool has_moved = true; has_moved;) {
        has_moved = false;
        for (int axis = 0; axis < ww_search_axis_count(search); axis++) {
            const size_t count = search->problem.space->axes[axis].count;
            walker tried = *at;
            const size_t first = at->places[axis] + count - LONGEST_SCAN / 2 % count;
            for (size_t i = 0; i < count && i < LONGEST_SCAN; i++) {
                tried.places[axis] = (first + i) % count;
                if (energy(&tried) < lowest) {
                    lowest = energy(&tried);
                    *at = tried;
                    has_moved = true;
                }
            }
        }
    }
}

// The place on an axis that is nearest to the baseline's value.
static size_t home_place(const ww_search *search, const ww_axis *axis)
{
    const ww_point *baseline = &search->baseline;
    const double own =
        ww_knob_in_force(axis->knob, baseline->launch, &baseline->scenario, &baseline->prediction);
    size_t home = 0;
    for (size_t place = 1; place < axis->count; place++) {
        if (fabs(ww_axis_number(axis, place, own) - own) <
            fabs(ww_axis_number(axis, home, own) - own)) {
            home = place;
        }
    }
    return home;
}

static void anneal_goal(annealer *goal, gsl_rng *random, int restarts)
{
    const ww_space *space = goal->search->problem.space;
    for (int run = 0; run < restarts; run++) {
        walker at = {.owner = goal};
        for (int i = 0; i < ww_search_axis_count(goal->search); i++) {
            at.places[i] = run == 0 ? home_place(goal->search, &space->axes[i])
                                    : gsl_rng_uniform_int(random, space->axes[i].count);
        }
        gsl_siman_solve(random, &at, energy, take_step, distance, NULL, NULL, NULL, NULL, sizeof at,
                        schedule);
        descend(&at);
    }
}

bool ww_search_anneal(ww_search *search, ww_error *error)
{
    if (ww_search_axis_count(search) == 0) {
        return ww_search_exhaustive(search, error);
    }
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    if (!random) {
        return ww_fail(error, "out of memory");
    }
    gsl_rng_set(random, search->problem.seed);
    annealer goal = {.search = search, .error = error};
    // A loss is relative to each case's own best, so those are looked for first.
    const size_t case_count = search->case_count;
    for (; case_count > 1 && goal.case_index < case_count && goal.case_index < CASES_ANNEALED;
         goal.case_index++) {
        anneal_goal(&goal, random, 1);
    }
    goal.case_index = case_count > 1 ? case_count : 0;
    anneal_goal(&goal, random, RESTARTS);
    for (size_t i = 1; i < search->count; i++) {
        goal.today_only |= search->candidates[i].group != WW_GROUP_TODAY;
    }
    if (goal.today_only) {
        anneal_goal(&goal, random, RESTARTS);
    }
    gsl_rng_free(random);
    return !goal.has_failed;
}
