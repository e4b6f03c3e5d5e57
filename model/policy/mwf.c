// Most waiting first: the block with the most warps at its barrier goes first, greedily.
#include "model/policy/order.h"
#include "model/policy/policy.h"

static void solve(const ww_sm_problem *problem, const ww_policy_settings *settings,
                  ww_sm_state *state)
{
    const ww_order order = {.greed = 1, .barrier_stagger = settings->fitted.most_waiting_stagger};
    ww_solve_in_order(problem, &order, settings, state);
}

long ww_most_waiting_first(int waiting, long since_cycle)
{
    (void)since_cycle;
    return -waiting;
}

const ww_scheduler_policy ww_mwf = {solve,
                                    {.pick = ww_pick_greedily, .urgency = ww_most_waiting_first}};
