#include "model/demands/demands.h"

#include <string.h>

#include "model/demands/delays.h"
#include "model/demands/stations.h"

// A phase this long has half the skew that a very short one gets from its start and end.
static const double short_phase_instructions = 100;

// Stations in one pipeline work at the same time, but an uneven instruction stream keeps the
// slowest from being always fed. That moves the pace from the maximum towards the 4-norm.
static double pipeline_cycles(const double *cycles, ww_station first, ww_station last,
                              double interference)
{
    double slowest = 0;
    double sum = 0;
    for (int station = (int)first; station <= (int)last; station++) {
        const double squared = cycles[station] * cycles[station];
        slowest = ww_max(slowest, cycles[station]);
        sum += squared * squared;
    }
    return slowest + interference * (sqrt(sqrt(sum)) - slowest);
}

// Warps are bound to schedulers, and a block ends with its most crowded one. With several blocks
// the crowding moves as they are replaced, and evens out: it is shared with half of the others.
static double crowding(const ww_gpu *gpu, double blocks, int warps_per_block)
{
    const int schedulers = gpu->schedulers;
    const double warps = ceil(blocks) * warps_per_block;
    const double excess =
        warps > schedulers ? schedulers * ceil(warps / schedulers) / warps - 1 : 0;
    const double sharers = 1 + (ceil(blocks) - 1) / 2;
    return 1 + gpu->fitted.with_crowding * excess / sharers;
}

static void set_service(const ww_job *job, const ww_traffic *traffic, double blocks,
                        ww_sm_problem *problem)
{
    const ww_gpu *gpu = job->gpu;
    double cycles[WW_STATION_COUNT];
    memcpy(cycles, problem->station_cycles, sizeof cycles);
    if (gpu->has_shared_fp64_unit) {
        cycles[WW_STATION_LSU] = ww_max(cycles[WW_STATION_LSU], cycles[WW_STATION_FP64]);
        cycles[WW_STATION_FP64] = 0;
    }
    const double scheduler =
        pipeline_cycles(cycles, WW_STATION_ISSUE, WW_STATION_TENSOR, gpu->fitted.pipe_interference);
    problem->pooled_l2_cycles = ww_max(cycles[WW_STATION_L2], cycles[WW_STATION_ATOMICS]);
    problem->warpgroup_share =
        ww_min(ww_ratio(job->work.count[WW_TENSOR_ASYNC], job->work.count[WW_TENSOR]), 1) *
        cycles[WW_STATION_TENSOR] / scheduler;
    problem->issue_share = cycles[WW_STATION_ISSUE] / scheduler;
    problem->network = (ww_network){
        .schedulers = gpu->schedulers,
        .service_cycles = {
            gpu->schedulers * scheduler * crowding(gpu, blocks, job->occupancy.warps_per_block),
            pipeline_cycles(cycles, WW_STATION_LSU, WW_STATION_L1, gpu->fitted.l1_interference),
            ww_port_cycles(job, traffic), cycles[WW_STATION_DRAM]}};
}

// Independent causes of uneven arrival add as variances.
static double arrival_skew(const ww_job *job, const ww_delays *delays, double phase_instructions,
                           double contention)
{
    const double *count = job->work.count;
    const ww_constants *fitted = &job->gpu->fitted;
    const double shortness = 1 / (1 + phase_instructions / short_phase_instructions);
    const double short_phase = fitted->short_phase_skew * fitted->short_phase_skew * shortness;
    const double memory = fitted->memory_skew * delays->memory_cycles /
                          (delays->memory_cycles + delays->dependency_cycles);
    // Fewer loads than barriers means that some warps have nothing to do in a phase.
    const double loads =
        count[WW_GLOBAL_LOADS] + count[WW_SHARED_LOADS] + count[WW_ASYNC_COPIES] + count[WW_TENSOR];
    const double barriers = count[WW_BARRIERS];
    const double idle = fitted->idle_warp_skew * shortness *
                        ww_ratio(barriers * barriers, barriers * barriers + loads * loads);
    const double divergent = fitted->divergence_skew * ww_unevenness(&job->work);
    // Schedulers favour one warp while others wait, which spreads the arrivals of equal work.
    const double favoured = fitted->contention_skew * contention;
    const double variance = short_phase + favoured * favoured + idle * idle +
                            divergent * divergent +
                            memory * memory / ww_max(delays->global_rounds * phase_instructions, 1);
    const double skew = ww_or(job->prepared->profile.hints.arrival_skew, sqrt(variance));
    return ww_min(skew * job->tuning.skew_scale, 1);
}

// A barrier or a block's start sends all its warps to their first loads at once, so that they
// cannot hide each other's wait: that wait belongs to the block's pause. So do all loads that
// stage a tile in shared memory, since the barrier keeps the work on the tile apart from them.
static double lockstep_share(const ww_constants *fitted, const ww_delays *delays,
                             double phase_instructions, double at_barrier)
{
    const double lockstep =
        at_barrier * fitted->barrier_lockstep + (1 - at_barrier) * fitted->start_lockstep;
    const double first_round = lockstep / ww_max(delays->global_rounds * phase_instructions, 1);
    return ww_max(first_round, fitted->barrier_lockstep * delays->staged_share);
}

// Of a warp's time, the part that it would queue on the SM if all resident warps came at once.
static double contention_share(const ww_network *network, const ww_delays *delays, double warps)
{
    const double *service = network->service_cycles;
    const double queued =
        warps * ww_max(service[WW_SERVER_SCHEDULER] / network->schedulers, service[WW_SERVER_L1]);
    return queued / (queued + delays->dependency_cycles + delays->memory_cycles);
}

// A shared-memory atomic on floats is a loop that loads, adds and swaps until it wins. In a block
// with fewer global loads than warps only some warps have anything to add, and the others wait for
// all their turns. The average warp's own turns are among its delays already.
static double spin_wait_cycles(const ww_job *job)
{
    const double *count = job->work.count;
    const ww_gpu *gpu = job->gpu;
    const double warps = job->occupancy.warps_per_block;
    const double spinning =
        ww_clamp(count[WW_GLOBAL_LOAD_REQUESTS] / (double)job->grid_blocks, 1, warps);
    const double turn_cycles =
        2 * (gpu->shared_latency_cycles + gpu->alu_latency_cycles) + gpu->fitted.branch_cycles;
    return gpu->fitted.with_atomics * ww_count_within(count, WW_SPIN_ATOMICS, WW_SHARED_ATOMICS) *
           turn_cycles * (warps / spinning - 1);
}

// A phase ends at a barrier or at the block's end, and the block then pauses.
static void set_cycle(const ww_job *job, const ww_delays *delays, double blocks,
                      ww_sm_problem *problem)
{
    const ww_gpu *gpu = job->gpu;
    const double *count = job->work.count;
    const int warps = job->occupancy.warps_per_block;
    const double phases = count[WW_BARRIERS] + (double)job->grid_blocks * warps;
    const double phase_instructions = count[WW_INSTRUCTIONS] / phases;
    const double at_barrier = count[WW_BARRIERS] / phases;
    const double together_cycles =
        lockstep_share(&gpu->fitted, delays, phase_instructions, at_barrier) *
        delays->global_cycles;
    problem->barrier_share = at_barrier;
    problem->memory_cycles = delays->memory_cycles - together_cycles;
    problem->memory_pause_cycles = together_cycles * phase_instructions;
    problem->barrier_pause_cycles =
        at_barrier * (gpu->barrier_base_cycles + gpu->barrier_per_warp_cycles * warps) +
        spin_wait_cycles(job) / phases;
    problem->stage_throttle_cycles = problem->stage_memory_cycles = 0;
    problem->refill_pause_cycles =
        (1 - at_barrier) * gpu->fitted.refill_exposure * gpu->block_refill_cycles;
    problem->cycle = (ww_block_cycle){
        .blocks = blocks,
        .warps_per_block = warps,
        .phase_instructions = phase_instructions,
        .skew = arrival_skew(job, delays, phase_instructions,
                             contention_share(&problem->network, delays, blocks * warps)),
        .pause_cycles = problem->memory_pause_cycles + problem->barrier_pause_cycles +
                        problem->refill_pause_cycles};
}

void ww_sm_problem_of(const ww_job *job, const ww_traffic *traffic, double blocks, double busy_sms,
                      ww_sm_problem *problem)
{
    const ww_delays delays = ww_delays_of(job, traffic);
    ww_station_cycles(job, traffic, busy_sms, problem->station_cycles);
    set_service(job, traffic, blocks, problem);
    set_cycle(job, &delays, blocks, problem);
    problem->memory_rounds = delays.memory_rounds;

    // Even a lone warp waits for its own service.
    const double *service = problem->network.service_cycles;
    const double on_sm = ww_max(service[WW_SERVER_SCHEDULER], service[WW_SERVER_L1]);
    problem->dependency_cycles = ww_max(delays.dependency_cycles, on_sm);
    problem->memory_cycles += ww_max(service[WW_SERVER_L2], service[WW_SERVER_DRAM]);
    problem->network.alone_cycles = problem->dependency_cycles + problem->memory_cycles;
}
