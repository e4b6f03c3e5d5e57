#include "model/timing/waves.h"

#include "model/demands/stages.h"
#include "model/policy/order.h"
#include "model/policy/policy.h"
#include "model/solver/pooling.h"

typedef struct wave {
    double blocks; // on each busy SM
    double busy_sms;
    double repeats;
} wave;

// The waves that the busiest SM runs, summed as if L2 and DRAM were idle.
typedef struct sm_run {
    double cycles;
    double least_cycles; // under a perfect warp scheduler
    double block_cycles; // the resident blocks' sum, by which stalls are weighed
    double longest_wave_cycles;
    double longest_least_cycles;
    ww_pool pool;
} sm_run;

// Gives the cycles of one such wave.
static double add_wave(const ww_job *job, const ww_traffic *traffic, const wave *part, sm_run *run,
                       ww_timing *timing)
{
    const ww_gpu *gpu = job->gpu;
    const ww_policy_settings *settings = &job->config->policy;
    ww_sm_problem problem;
    ww_sm_state state = {0};
    ww_sm_problem_of(job, traffic, part->blocks, part->busy_sms, &problem);
    ww_keep_segments_apart(job, traffic, part->busy_sms, &problem);
    ww_burden_wave(job, &problem, &state.policy);
    const ww_pool pool = ww_take_pool(&problem);
    ww_scheduler_policy_of(settings)->solve(&problem, settings, &state);
    if (run->cycles == 0) {
        timing->policy = state.policy;
    }

    const double instructions =
        part->repeats * part->blocks * job->work.count[WW_INSTRUCTIONS] / (double)job->grid_blocks;
    const double cycles = instructions / state.rate;
    run->cycles += cycles;
    const double least_cycles = instructions / ww_rate_bound(&problem);
    run->least_cycles += least_cycles;
    run->longest_wave_cycles = ww_max(run->longest_wave_cycles, cycles / part->repeats);
    run->longest_least_cycles = ww_max(run->longest_least_cycles, least_cycles / part->repeats);
    run->block_cycles += cycles * part->blocks;
    run->pool.l2_cycles += instructions * pool.l2_cycles;
    run->pool.dram_cycles += instructions * pool.dram_cycles;
    run->pool.memory_cycles += instructions * pool.memory_cycles;
    for (int stall = 0; stall < WW_STALL_COUNT; stall++) {
        timing->stalls[stall] += state.stalls[stall] * cycles * part->blocks;
    }
    // The memory system's cycles are already those of all busy SMs together.
    const double pooled_us = instructions / gpu->clock_mhz;
    const double spread_us = pooled_us * part->busy_sms / gpu->sm_count;
    for (int station = 0; station < WW_STATION_COUNT; station++) {
        timing->busy_us[station] +=
            problem.station_cycles[station] *
            (ww_station_is_shared((ww_station)station) ? pooled_us : spread_us);
    }
    return cycles / part->repeats;
}

// The tail of `left` blocks lasts as long as the SMs that got the most. Where those are full it is
// one more whole wave, on fewer SMs, and needs no solve of its own. Gives its cycles.
static double add_waves(const ww_job *job, const ww_traffic *traffic, double full_waves,
                        double left, sm_run *run, ww_timing *timing)
{
    const double grid = (double)job->grid_blocks;
    const double resident = job->resident_blocks;
    const double blocks =
        left > WW_SLACK * grid ? ww_min(ceil(left / job->usable_sms - WW_SLACK), resident) : 0;
    if (blocks == resident) {
        const wave all = {resident, grid / ((full_waves + 1) * resident), full_waves + 1};
        return add_wave(job, traffic, &all, run, timing);
    }
    if (full_waves > 0) {
        (void)add_wave(job, traffic, &(wave){resident, job->usable_sms, full_waves}, run, timing);
    }
    return blocks > 0 ? add_wave(job, traffic, &(wave){blocks, left / blocks, 1}, run, timing) : 0;
}

// Blocks drift apart, so the memory system serves the launch as a whole and not wave by wave. Its
// demand is then the same for any number of SMs, and no SM that is added can slow the launch.
static double shared_cycles(const ww_job *job, const sm_run *run, double *stalls)
{
    for (int stall = 0; stall < WW_STALL_COUNT; stall++) {
        stalls[stall] /= run->block_cycles;
    }
    const double running =
        ww_load_pool(&run->pool, job->gpu->fitted.memory_queueing, run->cycles, stalls);
    // The work distributor starts blocks one at a time, for the whole GPU.
    const double cycles =
        ww_max(running, (double)job->grid_blocks * job->gpu->block_dispatch_cycles);
    const double running_share = running / cycles;
    for (int stall = 0; stall < WW_STALL_COUNT; stall++) {
        stalls[stall] *= running_share;
    }
    stalls[WW_STALL_BLOCK_EXIT] += 1 - running_share;
    return cycles;
}

void ww_time_job(const ww_job *job, ww_timing *timing)
{
    const ww_gpu *gpu = job->gpu;
    const double grid = (double)job->grid_blocks;
    const double slots = job->resident_blocks * job->usable_sms;
    const ww_traffic traffic = ww_traffic_of(job, ww_job_resident_warps(job));
    const double loads = job->work.count[WW_GLOBAL_LOAD_SECTORS];
    *timing = (ww_timing){
        .waves = grid / slots,
        .l1_load_hit_share = loads > 0 ? ww_max(1 - traffic.global_misses / loads, 0) : WW_UNKNOWN,
        .l2_traffic_bytes = (traffic.l2_reads + traffic.l2_writes) * WW_SECTOR_BYTES,
        .dram_bytes = (traffic.dram_reads + traffic.dram_writes) * WW_SECTOR_BYTES};
    const double full_waves = floor(timing->waves + WW_SLACK);
    const double left = grid - full_waves * slots;
    sm_run run = {0};
    const double tail_cycles = add_waves(job, &traffic, full_waves, left, &run, timing);
    const double cycles = shared_cycles(job, &run, timing->stalls);
    const double least_cycles = ww_max(ww_max(run.least_cycles, grid * gpu->block_dispatch_cycles),
                                       ww_max(run.pool.l2_cycles, run.pool.dram_cycles));
    // Where threads diverge, blocks differ in length too, and the GPU waits for the last.
    const double late_share = gpu->fitted.block_skew * ww_unevenness(&job->work) * (1 - 1 / grid);
    const double late_cycles = late_share * run.longest_wave_cycles;
    const double last_wave_cycles = full_waves > 0 ? ww_max(tail_cycles, cycles * left / grid) : 0;
    timing->tail_us = (last_wave_cycles + late_cycles) / gpu->clock_mhz;
    timing->ragged_us = (last_wave_cycles * (1 - left / slots) + late_cycles) / gpu->clock_mhz;
    timing->avoidable_us =
        ww_max(cycles + late_cycles - least_cycles - late_share * run.longest_least_cycles, 0) /
        gpu->clock_mhz;
    timing->overhead_us = job->tuning.overhead_scale * gpu->launch_overhead_us;
    timing->time_us = (cycles + late_cycles) / gpu->clock_mhz + timing->overhead_us;
}

void ww_run_job(ww_job *job, ww_timing *timing)
{
    ww_admit_job(job);
    if (job->resident_blocks > 0) {
        ww_time_job(job, timing);
    }
}
