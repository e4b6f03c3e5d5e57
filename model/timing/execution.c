// The four forms of Warp-Consolidation. Each includes the one before.
#include "model/timing/execution.h"

#include <limits.h>

// Throttling levels, as shares of the warps that fit.
static const double throttle_levels[] = {0.75, 0.5, 0.375, 0.25, 0.1875, 0.125, 0.0625, 0.03125};
// A level must gain this much to be chosen, so that the advice is not to chase a rounding.
static const double least_throttle_gain = 0.01;

static int tasks_per_sm(const ww_job *job)
{
    return (int)ww_min(ceil((double)job->grid_blocks / job->gpu->sm_count), WW_MAX_WARPS_PER_SM);
}

static int running_warps(const ww_job *job)
{
    return ww_min_int(ww_max_int((int)job->resident_blocks, 1), tasks_per_sm(job));
}

static void report_block(const ww_job *job, ww_policy_report *report)
{
    report->rewritten_threads = job->needs.threads;
    report->rewritten_smem_bytes = job->needs.smem_bytes;
}

// Times one-warp blocks, a block to a task.
static void run_tasks(ww_job *job, double bound_tasks, ww_timing *timing)
{
    ww_run_job(job, timing);
    if (job->resident_blocks <= 0) {
        return;
    }
    const double uneven_us = ww_uneven_tail_us(job, running_warps(job), bound_tasks);
    timing->time_us += uneven_us;
    timing->tail_us += uneven_us;
    ww_policy_report *report = &timing->policy;
    report_block(job, report);
    report->folded_warps = job->rewrite.folded_warps;
    report->added_regs = job->rewrite.added_regs;
    report->shuffled_bytes = job->rewrite.shuffled_bytes;
    report->tasks_per_warp = bound_tasks;
    report->uneven_tail_share = uneven_us / timing->time_us;
}

static void run_aggregate(ww_job *job, ww_timing *timing)
{
    ww_aggregate_warps(job);
    run_tasks(job, 1, timing);
}

static void run_shuffle(ww_job *job, ww_timing *timing)
{
    ww_aggregate_warps(job);
    ww_shuffle_shared_memory(job);
    run_tasks(job, 1, timing);
}

typedef struct persistent_launch {
    ww_block_needs needs;
    ww_occupancy occupancy;
    int warps; // on an SM: the occupancy's, or fewer when throttled
} persistent_launch;

// The smallest blocks that get past the limit on block slots, with at most that many warps an SM.
static persistent_launch persistent_launch_of(const ww_job *job, int most_warps)
{
    const ww_gpu *gpu = job->gpu;
    const int largest = ww_divide_up(gpu->max_warps_per_sm, gpu->max_blocks_per_sm);
    const int wanted = ww_min_int(most_warps, tasks_per_sm(job));
    persistent_launch best = {job->needs, job->occupancy,
                              ww_min_int(job->occupancy.warps_per_sm, most_warps)};
    for (int size = 2; size <= largest && best.warps > 0 && best.warps < wanted; size++) {
        ww_block_needs needs = job->needs;
        needs.threads = size * gpu->warp_size;
        needs.smem_bytes *= size;
        const ww_occupancy occupancy = ww_occupancy_of(gpu, &needs);
        const int warps = size * ww_min_int(occupancy.blocks_per_sm, most_warps / size);
        if (warps > best.warps) {
            best = (persistent_launch){needs, occupancy, warps};
        }
    }
    return best;
}

// No warp of a persistent block waits for another, so each is timed as a block of its own.
static void split_into_warps(ww_job *job, const persistent_launch *launch)
{
    ww_occupancy *occupancy = &job->occupancy;
    *occupancy = launch->occupancy;
    for (int limit = 0; limit < WW_LIMIT_COUNT; limit++) {
        int *allowed = &occupancy->blocks_allowed[limit];
        *allowed = (int)ww_min((double)*allowed * occupancy->warps_per_block, INT_MAX);
    }
    job->rewrite.joined_warps = occupancy->warps_per_block;
    occupancy->warps_per_block = 1;
    occupancy->blocks_per_sm = occupancy->warps_per_sm = launch->warps;
    job->resident_blocks = launch->warps;
}

// Back to the launch that the programmer writes. An allocation policy may have changed the warps.
static void join_into_blocks(ww_job *job, const persistent_launch *launch)
{
    const int size = launch->occupancy.warps_per_block;
    const int warps = job->occupancy.warps_per_sm;
    job->needs = launch->needs;
    job->occupancy = launch->occupancy;
    job->occupancy.limiters = warps < launch->occupancy.warps_per_sm ? 0 : job->occupancy.limiters;
    job->occupancy.warps_per_sm = warps;
    job->occupancy.blocks_per_sm = ww_divide_up(warps, size);
    job->occupancy.occupancy = ww_min((double)warps / job->gpu->max_warps_per_sm, 1);
    job->resident_blocks = job->occupancy.blocks_per_sm;
    job->grid_blocks = (int64_t)ww_min(job->resident_blocks * job->gpu->sm_count,
                                       ceil((double)job->grid_blocks / size));
}

static double tasks_per_warp(const ww_job *job, int warps)
{
    return ww_max((double)job->grid_blocks / warps / job->gpu->sm_count, 1);
}

// A block starts once for all its tasks. Where tasks differ with the data, nothing evens them out.
static ww_gpu as_persistent_warps_see_it(const ww_job *job, const persistent_launch *launch)
{
    const double tasks = tasks_per_warp(job, launch->warps);
    ww_gpu gpu = *job->gpu;
    gpu.block_refill_cycles /= tasks;
    gpu.block_dispatch_cycles /= tasks * launch->occupancy.warps_per_block;
    gpu.fitted.block_skew *= sqrt(tasks);
    return gpu;
}

static void run_persistent(ww_job *job, const persistent_launch *launch, ww_timing *timing)
{
    const ww_gpu *real = job->gpu;
    const ww_gpu gpu = as_persistent_warps_see_it(job, launch);
    job->gpu = &gpu;
    split_into_warps(job, launch);
    run_tasks(job, tasks_per_warp(job, launch->warps), timing);
    job->gpu = real;
    timing->policy.tasks_per_warp = tasks_per_warp(job, job->occupancy.warps_per_sm);
    join_into_blocks(job, launch);
    report_block(job, &timing->policy);
}

// Adds the loop over tasks: an add, a compare and a branch. False where the job cannot launch.
static bool delegate_tasks(ww_job *job)
{
    ww_aggregate_warps(job);
    ww_shuffle_shared_memory(job);
    const double tasks = (double)job->grid_blocks;
    job->work.count[WW_INTEGER] += 2 * tasks;
    job->work.count[WW_BRANCHES] += tasks;
    job->work.count[WW_INSTRUCTIONS] += 3 * tasks;
    return job->resident_blocks > 0;
}

static void run_delegate(ww_job *job, ww_timing *timing)
{
    if (delegate_tasks(job)) {
        const persistent_launch full = persistent_launch_of(job, WW_MAX_WARPS_PER_SM);
        run_persistent(job, &full, timing);
    }
}

// Fewer warps hide less latency, but each keeps more of the caches. Levels keep the schedulers
// even. They are compared under fair sharing and whole blocks, whatever the other policies are.
static int most_promising_warps(const ww_job *job, const persistent_launch *full)
{
    const ww_gpu gpu = as_persistent_warps_see_it(job, full);
    ww_job trial = *job;
    trial.gpu = &gpu;
    split_into_warps(&trial, full);
    const int most = running_warps(&trial);
    int best = full->warps;
    int tried = most;
    double best_us = (1 - least_throttle_gain) * ww_rough_time_us(&trial, most, INFINITY);
    for (size_t level = 0; level < WW_LENGTH(throttle_levels); level++) {
        int warps = (int)ceil(throttle_levels[level] * most);
        warps -= warps > gpu.schedulers ? warps % gpu.schedulers : 0;
        const double time_us = warps < tried ? ww_rough_time_us(&trial, warps, best_us) : INFINITY;
        tried = warps;
        if (time_us < best_us) {
            best = warps;
            best_us = time_us;
        }
    }
    return best;
}

static void run_throttle(ww_job *job, ww_timing *timing)
{
    const int held_warps = job->config->policy.throttle_warps;
    if (!delegate_tasks(job)) {
        return;
    }
    const persistent_launch full =
        persistent_launch_of(job, held_warps > 0 ? held_warps : WW_MAX_WARPS_PER_SM);
    const int warps = held_warps > 0 ? full.warps : most_promising_warps(job, &full);
    if (warps == full.warps) {
        run_persistent(job, &full, timing);
        return;
    }
    const persistent_launch fewer = persistent_launch_of(job, warps);
    ww_job throttled = *job;
    ww_timing throttled_timing;
    run_persistent(job, &full, timing);
    run_persistent(&throttled, &fewer, &throttled_timing);
    if (throttled_timing.time_us < timing->time_us) {
        *job = throttled;
        *timing = throttled_timing;
    }
}

const ww_execution_policy ww_aggregate = {"aggregate", run_aggregate};
const ww_execution_policy ww_shuffle = {"shuffle", run_shuffle};
const ww_execution_policy ww_delegate = {"delegate", run_delegate};
const ww_execution_policy ww_throttle = {"throttle", run_throttle};

static const ww_execution_policy as_written = {"block", ww_run_job};

const ww_execution_policy *ww_execution_policy_of(const ww_policy_settings *settings)
{
    static const ww_execution_policy *const policies[WW_EXECUTION_COUNT] = {
        &as_written, &ww_aggregate, &ww_shuffle, &ww_delegate, &ww_throttle};
    return policies[settings->execution];
}
