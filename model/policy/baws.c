// Barrier-aware: most waiting first, with fetch serving the warp that will issue next.
#include "model/policy/order.h"
#include "model/policy/policy.h"

static void solve(const ww_sm_problem *problem, const ww_policy_settings *settings,
                  ww_sm_state *state)
{
    const ww_order order = {.greed = 1,
                            .barrier_stagger = settings->fitted.most_waiting_stagger,
                            .fetch_follows = true};
    ww_solve_in_order(problem, &order, settings, state);
}

const ww_scheduler_policy ww_baws = {
    solve, {.pick = ww_pick_greedily, .urgency = ww_most_waiting_first, .fetch_follows = true}};
