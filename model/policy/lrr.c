// Loose round robin: ready warps take turns.
#include "model/policy/order.h"
#include "model/policy/policy.h"

static void solve(const ww_sm_problem *problem, const ww_policy_settings *settings,
                  ww_sm_state *state)
{
    const ww_order order = {.greed = 0};
    ww_solve_in_order(problem, &order, settings, state);
}

static int pick(const ww_issue_view *view)
{
    return ww_next_in_turn(view->ready, view->last);
}

const ww_scheduler_policy ww_lrr = {solve, {.pick = pick}};
