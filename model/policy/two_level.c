// Two-level round robin (Narasiman et al., MICRO 2011): warps take turns within a group, and the
// next group gets the lead when all of this one wait for memory or a barrier.
#include "model/base/numbers.h"
#include "model/policy/order.h"
#include "model/policy/policy.h"

// One group is `lrr`. Of k groups a warp stays level with its own alone, and the other k - 1 are
// served before or after it, as under a greedy order.
static void solve(const ww_sm_problem *problem, const ww_policy_settings *settings,
                  ww_sm_state *state)
{
    const double warps = problem->cycle.blocks * problem->cycle.warps_per_block;
    const double group = (double)settings->group_warps * problem->network.schedulers;
    const ww_order order = {.greed = 1 - ww_min(group / warps, 1)};
    ww_solve_in_order(problem, &order, settings, state);
}

static ww_warp_set group_of(const ww_issue_view *view, int warp)
{
    const ww_warp_set all = ~(ww_warp_set)0;
    const ww_warp_set first = view->group_slots < 64 ? ~(all << view->group_slots) : all;
    return first << (warp - warp % view->group_slots);
}

// The memory is the warp that issued last in the leading group.
static int pick(const ww_issue_view *view)
{
    int *leader = view->memory;
    if (!(view->soon & group_of(view, *leader))) {
        *leader = ww_next_in_turn(view->soon, *leader);
    }
    const ww_warp_set leading = view->ready & group_of(view, *leader);
    if (leading) {
        return *leader = ww_next_in_turn(leading, *leader);
    }
    const int next = ww_next_in_turn(view->ready, *leader);
    return ww_next_in_turn(view->ready & group_of(view, next), view->last);
}

const ww_scheduler_policy ww_two_level = {solve, {.pick = pick}};
