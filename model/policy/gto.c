// Greedy then oldest: a warp issues until it stalls, and then the oldest ready one does.
#include "model/policy/order.h"
#include "model/policy/policy.h"

static void solve(const ww_sm_problem *problem, const ww_policy_settings *settings,
                  ww_sm_state *state)
{
    const ww_order order = {.greed = 1};
    ww_solve_in_order(problem, &order, settings, state);
}

const ww_scheduler_policy ww_gto = {solve, {.pick = ww_pick_greedily}};
