#include "model/timing/waves.h"

#include "model/demands/demands.h"
#include "model/policy/order.h"
#include "model/policy/policy.h"
#include "model/solver/pooling.h"

typedef struct wave {
    double blocks; // on each busy SM
    double busy_sms;
    double repeats;
} wave;

// Adds the wave's part to the timing, and gives the time of one such wave.
static double add_wave(const ww_job *job, const wave *part, bool is_main, ww_timing *timing)
{
    const ww_gpu *gpu = job->gpu;
    const ww_policy_settings *settings = &job->config->policy;
    const ww_traffic traffic = ww_traffic_of(job, part->blocks * job->occupancy.warps_per_block);
    ww_sm_problem problem;
    ww_sm_state state = {0};
    ww_sm_problem_of(job, &traffic, part->blocks, part->busy_sms, &problem);
    ww_burden_wave(job, &problem, &state.policy);
    const ww_pool pool = ww_take_pool(&problem);
    ww_scheduler_policy_of(settings)->solve(&problem, settings, &state);
    ww_load_pool(&pool, gpu->fitted.memory_queueing, &state);

    const double grid_share =
        part->repeats * part->blocks * part->busy_sms / (double)job->grid_blocks;
    const double instructions =
        job->work.count[WW_INSTRUCTIONS] * part->blocks / (double)job->grid_blocks;
    // The work distributor starts blocks one at a time, for the whole GPU.
    const double dispatch_cycles = part->blocks * part->busy_sms * gpu->block_dispatch_cycles;
    const double running_cycles = instructions / state.rate;
    const double cycles = ww_max(running_cycles, dispatch_cycles);
    const double to_us = part->repeats / gpu->clock_mhz;
    for (int stall = 0; stall < WW_STALL_COUNT; stall++) {
        timing->stalls[stall] += state.stalls[stall] * running_cycles * to_us * part->blocks;
    }
    timing->stalls[WW_STALL_BLOCK_EXIT] += (cycles - running_cycles) * to_us * part->blocks;
    for (int station = 0; station < WW_STATION_COUNT; station++) {
        // The memory system's cycles are already those of all busy SMs together.
        const double spread = station >= WW_STATION_L2 ? 1 : part->busy_sms / gpu->sm_count;
        timing->busy_us[station] += problem.station_cycles[station] * instructions * to_us * spread;
    }
    timing->dram_bytes += grid_share * (traffic.dram_reads + traffic.dram_writes) * WW_SECTOR_BYTES;
    timing->time_us += cycles * to_us;
    const double least_cycles = instructions * ww_max(1 / ww_rate_bound(&problem),
                                                      ww_max(pool.l2_cycles, pool.dram_cycles));
    timing->avoidable_us += ww_max(cycles - ww_max(least_cycles, dispatch_cycles), 0) * to_us;
    if (is_main) {
        timing->policy = state.policy;
    }
    return cycles / gpu->clock_mhz;
}

void ww_time_job(const ww_job *job, ww_timing *timing)
{
    const ww_gpu *gpu = job->gpu;
    const double slots = job->resident_blocks * gpu->sm_count;
    *timing = (ww_timing){.waves = (double)job->grid_blocks / slots};
    const wave full = {job->resident_blocks, gpu->sm_count, floor(timing->waves)};
    const double left = (double)job->grid_blocks - full.repeats * slots;
    double block_us = 0;
    if (full.repeats > 0) {
        block_us = add_wave(job, &full, true, timing);
    }
    if (left > WW_SLACK * (double)job->grid_blocks) {
        // The tail lasts as long as the SMs that got the most blocks.
        const double blocks = ww_min(ceil(left / gpu->sm_count), job->resident_blocks);
        const wave tail = {blocks, left / blocks, 1};
        const double tail_us = add_wave(job, &tail, full.repeats == 0, timing);
        timing->tail_us = full.repeats > 0 ? tail_us : 0;
        block_us = ww_max(block_us, tail_us);
    }
    // Where threads diverge, blocks differ in length too, and the GPU waits for the last.
    const double several = 1 - 1 / (double)job->grid_blocks;
    const double late_us = gpu->fitted.block_skew * job->work.divergence * several * block_us;
    timing->tail_us += late_us;
    timing->overhead_us =
        job->tuning.overhead_scale *
        (gpu->launch_overhead_us + gpu->fitted.cold_start_cycles / gpu->clock_mhz);
    timing->time_us += late_us + timing->overhead_us;

    double total = 0;
    for (int stall = 0; stall < WW_STALL_COUNT; stall++) {
        total += timing->stalls[stall];
    }
    for (int stall = 0; stall < WW_STALL_COUNT; stall++) {
        timing->stalls[stall] /= total;
    }
}

void ww_run_job(ww_job *job, ww_timing *timing)
{
    ww_admit_job(job);
    if (job->resident_blocks > 0) {
        ww_time_job(job, timing);
    }
}
