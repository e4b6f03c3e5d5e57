#include "model/solver/sm.h"

#include "model/base/numbers.h"

int ww_sm_warps(const ww_sm_problem *problem)
{
    return (int)ceil(problem->cycle.blocks) * problem->cycle.warps_per_block;
}

void ww_account_for_flow(const ww_sm_problem *problem, const ww_curve *curve,
                         const ww_block_flow *flow, ww_sm_state *state)
{
    const double resident = problem->cycle.blocks * problem->cycle.warps_per_block;
    // By Little's law, the running warps that are not in their own delays are in queues.
    const double queued =
        ww_max(flow->running_warps - flow->rate * problem->network.alone_cycles, 0);
    const double *wait = curve->wait_cycles[ww_sm_warps(problem)];
    double all_waits = 0;
    for (int server = 0; server < WW_SERVER_COUNT; server++) {
        all_waits += wait[server];
    }
    const double per_wait = ww_ratio(queued, all_waits);
    const double per_pause = ww_ratio(flow->paused_warps, problem->cycle.pause_cycles);
    const double early = ww_max(resident - flow->running_warps - flow->paused_warps, 0);
    const double at_scheduler = per_wait * wait[WW_SERVER_SCHEDULER];

    double *warps = state->stalls;
    warps[WW_STALL_ISSUE] = flow->rate + problem->issue_share * at_scheduler;
    warps[WW_STALL_DEPENDENCY] = flow->rate * (problem->dependency_cycles - 1);
    warps[WW_STALL_MEMORY] =
        flow->rate * problem->memory_cycles +
        per_wait * (wait[WW_SERVER_L2] + wait[WW_SERVER_DRAM]) +
        per_pause * (problem->memory_pause_cycles + problem->stage_memory_cycles);
    warps[WW_STALL_THROTTLE] = (1 - problem->issue_share) * at_scheduler +
                               per_wait * wait[WW_SERVER_L1] +
                               per_pause * problem->stage_throttle_cycles;
    warps[WW_STALL_BARRIER] =
        early * problem->barrier_share + per_pause * problem->barrier_pause_cycles;
    warps[WW_STALL_BLOCK_EXIT] =
        early * (1 - problem->barrier_share) + per_pause * problem->refill_pause_cycles;
    // A warpgroup waits for its matrix work together, which the profiler counts as a barrier.
    const double served = ww_min(flow->rate * problem->warpgroup_share *
                                     problem->network.service_cycles[WW_SERVER_SCHEDULER],
                                 warps[WW_STALL_DEPENDENCY]);
    const double in_line = problem->warpgroup_share * (1 - problem->issue_share) * at_scheduler;
    warps[WW_STALL_DEPENDENCY] -= served;
    warps[WW_STALL_THROTTLE] -= in_line;
    warps[WW_STALL_BARRIER] += served + in_line;
    // A lone warp waits for nobody: its barrier is an instruction's latency like any other.
    if (problem->cycle.warps_per_block == 1) {
        warps[WW_STALL_DEPENDENCY] += warps[WW_STALL_BARRIER];
        warps[WW_STALL_BARRIER] = 0;
    }
    double total = 0;
    for (int stall = 0; stall < WW_STALL_COUNT; stall++) {
        total += warps[stall];
    }
    for (int stall = 0; stall < WW_STALL_COUNT; stall++) {
        warps[stall] /= total;
    }
    state->rate = flow->rate;
}

void ww_solve_sm(const ww_sm_problem *problem, ww_sm_state *state)
{
    ww_curve curve;
    ww_solve_network(&problem->network, ww_sm_warps(problem), &curve);
    const ww_block_flow flow = ww_solve_blocks(&problem->cycle, &curve);
    ww_account_for_flow(problem, &curve, &flow, state);
}
