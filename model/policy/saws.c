// Synchronisation-aware: the block whose first warp reached its barrier earliest goes first.
#include <limits.h>

#include "model/policy/order.h"
#include "model/policy/policy.h"

static void solve(const ww_sm_problem *problem, const ww_policy_settings *settings,
                  ww_sm_state *state)
{
    const ww_order order = {.greed = 1, .barrier_stagger = settings->fitted.first_arrival_stagger};
    ww_solve_in_order(problem, &order, settings, state);
}

static long urgency(int waiting, long since_cycle)
{
    return waiting > 0 ? since_cycle : LONG_MAX;
}

const ww_scheduler_policy ww_saws = {solve, {.pick = ww_pick_greedily, .urgency = urgency}};
