#include "model/policy/order.h"

#include "model/base/numbers.h"

double ww_core_gap_cycles(const ww_network *network)
{
    return ww_max(network->service_cycles[WW_SERVER_SCHEDULER] / network->schedulers,
                  network->service_cycles[WW_SERVER_L1]);
}

double ww_memory_gap_cycles(const ww_network *network)
{
    return ww_max(network->service_cycles[WW_SERVER_L2], network->service_cycles[WW_SERVER_DRAM]);
}

double ww_unhindered_phase_cycles(const ww_sm_problem *problem)
{
    const ww_block_cycle *cycle = &problem->cycle;
    return ww_last_arrival(cycle->warps_per_block, cycle->skew) * cycle->phase_instructions *
               problem->network.alone_cycles +
           cycle->pause_cycles;
}

static double resident_warps(const ww_sm_problem *problem)
{
    return problem->cycle.blocks * problem->cycle.warps_per_block;
}

double ww_rate_bound(const ww_sm_problem *problem)
{
    const ww_network *network = &problem->network;
    return ww_min(1 / ww_max(ww_core_gap_cycles(network), ww_memory_gap_cycles(network)),
                  resident_warps(problem) * problem->cycle.phase_instructions /
                      ww_unhindered_phase_cycles(problem));
}

// The fixed cost of a barrier or a refill is not divergence; by Little's law it holds this share.
double ww_phase_divergence(const ww_sm_problem *problem, const ww_sm_state *state)
{
    const double fixed = (problem->barrier_pause_cycles + problem->refill_pause_cycles) *
                         state->rate / problem->cycle.phase_instructions / resident_warps(problem);
    const double waiting = state->stalls[WW_STALL_BARRIER] + state->stalls[WW_STALL_BLOCK_EXIT];
    return problem->cycle.warps_per_block > 1 && waiting > fixed ? (waiting - fixed) / (1 - fixed)
                                                                 : 0;
}

// 1 where the core is far busier than memory, 0 where memory is: only the core's queue is ordered.
static double core_share(const ww_network *network)
{
    const double ratio = ww_memory_gap_cycles(network) / ww_core_gap_cycles(network);
    return 1 / (1 + ratio * ratio);
}

// Fetch is one more stage of the scheduler's pipeline. The nearer it is to being the slowest, the
// emptier the buffers, and the more the warps issue in fetch's order and not the scheduler's.
// Gives the share of the scheduler's order that is left.
static double pass_through_fetch(ww_sm_problem *problem, const ww_order *order,
                                 const ww_policy_settings *settings)
{
    double *service = &problem->network.service_cycles[WW_SERVER_SCHEDULER];
    const double tightness = problem->issue_share / settings->fetch_width;
    *service *= ww_max(tightness, 1);
    const double slower = ww_max(*service - problem->dependency_cycles, 0);
    problem->dependency_cycles += slower;
    problem->network.alone_cycles += slower;
    const double undone = settings->fitted.fetch_dilution * (2 * tightness - 1);
    return order->fetch_follows ? 1 : 1 - ww_clamp(undone, 0, 1);
}

// Warps that take turns stay level, so a block's warps reach each load together and cannot hide
// each other's wait: it moves from the warp to the block's pause, until skew has pulled them apart.
static void bunch_loads(ww_sm_problem *problem, double strength, const ww_policy_constants *fitted)
{
    ww_network *network = &problem->network;
    ww_block_cycle *cycle = &problem->cycle;
    const double rounds = problem->memory_rounds * cycle->phase_instructions;
    const double level = 1 / (1 + fitted->bunch_decay * cycle->skew * cycle->skew * rounds);
    const double latency = ww_max(problem->memory_cycles - ww_memory_gap_cycles(network), 0);
    const double together = strength * fitted->bunching * level * core_share(network) *
                            (1 - 1.0 / cycle->warps_per_block) * latency;
    // The warps' spread in cycles stays as it was.
    cycle->skew =
        ww_min(cycle->skew * network->alone_cycles / (network->alone_cycles - together), 1);
    problem->memory_cycles -= together;
    network->alone_cycles -= together;
    problem->memory_pause_cycles += together * cycle->phase_instructions;
    cycle->pause_cycles += together * cycle->phase_instructions;
    network->regularity[WW_SERVER_SCHEDULER] -= strength * fitted->turn_irregularity;
}

// Where one block can fill the core, a greedy order starts its last warps late, and they then run
// with too few others to keep it busy: the scheduler makes skew of its own.
static void starve_last_warps(ww_sm_problem *problem, double strength,
                              const ww_policy_constants *fitted)
{
    ww_block_cycle *cycle = &problem->cycle;
    const ww_network *network = &problem->network;
    const double fill =
        cycle->warps_per_block * ww_core_gap_cycles(network) / network->alone_cycles;
    const double crowded = fill * fill * fill * fill;
    const double tail_per_skew = ww_last_arrival(cycle->warps_per_block, 1) - 1;
    const double tail = strength * fitted->starvation * crowded / (1 + crowded) *
                        exp(-fitted->starvation_decay * cycle->skew * tail_per_skew);
    cycle->skew = ww_min(cycle->skew + ww_ratio(tail, tail_per_skew), 1);
}

// With blocks perfectly staggered the number of running warps never varies. It is the n at which
// the warps that the blocks' cycle keeps running are n again; their excess falls as n grows.
static double staggered_rate(const ww_sm_problem *problem, const ww_curve *curve)
{
    const ww_block_cycle *cycle = &problem->cycle;
    const double last = ww_last_arrival(cycle->warps_per_block, cycle->skew);
    const double pause = cycle->pause_cycles / cycle->phase_instructions;
    const int most = ww_sm_warps(problem);
    double spare = resident_warps(problem);
    for (int n = 1; n <= most; n++) {
        const double spare_next = resident_warps(problem) - n * last - curve->rate[n] * pause;
        if (spare_next <= 0) {
            return curve->rate[n - 1] +
                   (curve->rate[n] - curve->rate[n - 1]) * spare / (spare - spare_next);
        }
        spare = spare_next;
    }
    return curve->rate[most];
}

// Fair sharing loses throughput because blocks sometimes thin out all at once. Serving blocks in
// an order spreads those moments out, but also sends each block's requests to memory in a burst,
// which costs where memory is about as busy as the core.
static double stagger_won(const ww_sm_problem *problem, const ww_order *order,
                          const ww_policy_constants *fitted)
{
    const double core = core_share(&problem->network);
    const double clash = 4 * core * (1 - core);
    const double by_age = fitted->age_stagger * sqrt(core);
    const double by_barrier =
        problem->barrier_share * order->barrier_stagger * (core - fitted->barrier_clash * clash);
    return ww_min((by_age + by_barrier) * (1 - 1 / ww_max(problem->cycle.blocks, 1)), 1);
}

// A greedy order lets some warps finish their phase while others have yet to start it, so part of
// the queue waits at the barrier instead.
static void account(const ww_sm_problem *problem, const ww_curve *curve, double greed,
                    const ww_policy_constants *fitted, ww_block_flow flow, ww_sm_state *state)
{
    const ww_block_cycle *cycle = &problem->cycle;
    const double unqueued = flow.rate * problem->network.alone_cycles;
    flow.paused_warps = flow.rate * cycle->pause_cycles / cycle->phase_instructions;
    const double running = ww_min(flow.running_warps, resident_warps(problem) - flow.paused_warps);
    const double early = greed * fitted->early_arrival * core_share(&problem->network) *
                         (1 - 1.0 / cycle->warps_per_block) / sqrt(ww_max(cycle->blocks, 1));
    flow.running_warps = cycle->warps_per_block == 1
                             ? resident_warps(problem) - flow.paused_warps
                             : unqueued + ww_max(running - unqueued, 0) * (1 - early);
    ww_account_for_flow(problem, curve, &flow, state);
    state->policy.phase_divergence = ww_phase_divergence(problem, state);
}

void ww_solve_in_order(const ww_sm_problem *problem, const ww_order *order,
                       const ww_policy_settings *settings, ww_sm_state *state)
{
    const ww_policy_constants *fitted = &settings->fitted;
    ww_sm_problem ordered = *problem;
    const double order_left = pass_through_fetch(&ordered, order, settings);
    const double greed = order->greed * order_left;
    bunch_loads(&ordered, 1 - greed, fitted);
    starve_last_warps(&ordered, greed, fitted);

    ww_curve curve;
    ww_solve_network(&ordered.network, ww_sm_warps(&ordered), &curve);
    ww_block_flow flow = ww_solve_blocks(&ordered.cycle, &curve);
    const double lost = ww_max(staggered_rate(&ordered, &curve) - flow.rate, 0);
    flow.rate += greed * stagger_won(&ordered, order, fitted) * lost;
    flow.rate = ww_min(flow.rate, ww_rate_bound(problem));
    account(&ordered, &curve, greed, fitted, flow, state);
}
