// Independent warps that work through tasks: their pace, and what the last of them cost.
#include <gsl/gsl_cdf.h>

#include "model/demands/demands.h"
#include "model/policy/order.h"
#include "model/solver/pooling.h"
#include "model/timing/execution.h"

// With nobody to wait for, a warp's pauses are part of its own delay, and the network is all.
typedef struct task_pace {
    ww_network network;
    double pooled_cycles; // L2's or DRAM's, for each instruction
    double task_us;       // at one instruction a cycle
    double rounds;        // in which every warp has a task
    int last_round_warps; // on the SMs with the most
} task_pace;

static task_pace pace_of(const ww_job *job, int warps)
{
    const double tasks = (double)job->grid_blocks;
    const double tasks_per_sm = ceil(tasks / job->gpu->sm_count);
    const ww_traffic traffic = ww_traffic_of(job, warps);
    ww_sm_problem problem;
    ww_sm_problem_of(job, &traffic, warps, ww_min(job->gpu->sm_count, tasks), &problem);
    const ww_pool pool = ww_take_pool(&problem);
    problem.network.alone_cycles += problem.cycle.pause_cycles / problem.cycle.phase_instructions;
    const double rounds = floor(tasks_per_sm / warps);
    return (task_pace){.network = problem.network,
                       .pooled_cycles = ww_max(pool.l2_cycles, pool.dram_cycles),
                       .task_us = job->work.count[WW_INSTRUCTIONS] / tasks / job->gpu->clock_mhz,
                       .rounds = rounds,
                       .last_round_warps = (int)ww_clamp(tasks_per_sm - rounds * warps, 0, warps)};
}

// The SM's time for each task that it ends, while that many warps run.
static double task_gap_us(const task_pace *pace, const ww_curve *curve, int running)
{
    return running > 0 ? pace->task_us * ww_max(1 / curve->rate[running], pace->pooled_cycles) : 0;
}

double ww_rough_time_us(const ww_job *job, int warps, double to_beat_us)
{
    const task_pace pace = pace_of(job, warps);
    const ww_network *network = &pace.network;
    const double least_cycles =
        ww_max(ww_max(ww_core_gap_cycles(network), ww_memory_gap_cycles(network)),
               ww_max(pace.pooled_cycles, network->alone_cycles / warps));
    if ((pace.rounds * warps + pace.last_round_warps) * pace.task_us * least_cycles >= to_beat_us) {
        return INFINITY;
    }
    ww_curve curve;
    ww_solve_network(network, warps, &curve);
    return pace.rounds * warps * task_gap_us(&pace, &curve, warps) +
           pace.last_round_warps * task_gap_us(&pace, &curve, pace.last_round_warps);
}

// The expected largest of that many standard normal values, by Blom's formula.
static double largest_normal(double values)
{
    const double offset = 0.375;
    return gsl_cdf_ugaussian_Qinv((1 - offset) / (values + 1 - 2 * offset));
}

// How far the last warp is behind the mean, in tasks. Deviations pile up over the tasks that a warp
// is bound to, as their root. One task's own is in the kernel as written too, whose time counts it
// between the warps of a block and no further.
static double last_warp_lag(const ww_job *job, double all_warps, double bound_tasks)
{
    const double piled_up =
        bound_tasks > 1 ? (sqrt(bound_tasks) - 1) * largest_normal(all_warps) : 0;
    return job->rewrite.task_skew * (piled_up + ww_last_arrival(job->rewrite.sibling_warps, 1) - 1);
}

// Warps end one by one over that lag, as at a barrier, and the rest speed up as far as they were
// queueing: a saturated SM loses time only once it is below its knee. A partly filled last round,
// which the waves already hold, is an independent cause of the same loss.
double ww_uneven_tail_us(const ww_job *job, int warps, double bound_tasks)
{
    const double all_warps = ww_min((double)warps * job->gpu->sm_count, (double)job->grid_blocks);
    const double lag = last_warp_lag(job, all_warps, bound_tasks);
    if (lag <= 0) {
        return 0;
    }
    const task_pace pace = pace_of(job, warps);
    ww_curve curve;
    ww_solve_network(&pace.network, warps, &curve);
    const double full_gap_us = task_gap_us(&pace, &curve, warps);
    double thinning_us = 0;
    for (int running = 1; running < warps; running++) {
        thinning_us += task_gap_us(&pace, &curve, running) - full_gap_us;
    }
    const double lagging_task_us =
        warps > 1 ? thinning_us / (ww_last_arrival(warps, 1) - 1) : full_gap_us;
    const double last_round_us =
        pace.last_round_warps *
        ww_max(task_gap_us(&pace, &curve, pace.last_round_warps) - full_gap_us, 0);
    return hypot(lag * lagging_task_us, last_round_us) - last_round_us;
}
