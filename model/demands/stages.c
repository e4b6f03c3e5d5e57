#include "model/demands/stages.h"

#include "model/kernel/segments.h"
#include "model/solver/pooling.h"

// How far SMs drift apart in one pass through a segment: about one wait for DRAM.
static const double drift_cycles = 600;

// The cycles that a block takes for each instruction, with the SM to itself.
typedef struct lone_block {
    double on_sm;
    double computing; // the part of that which is no wait for global memory
    ww_pool pool;
} lone_block;

// What barriers themselves cost is the same for the segments as for the whole, and is left out.
static lone_block lone_block_of(ww_sm_problem problem)
{
    problem.cycle.blocks = 1;
    const ww_pool pool = ww_take_pool(&problem);
    const int warps = problem.cycle.warps_per_block;
    ww_curve curve;
    ww_solve_network(&problem.network, warps, &curve);
    const double together = problem.memory_pause_cycles / problem.cycle.phase_instructions;
    const double running = 1 / curve.rate[warps];
    return (lone_block){
        .on_sm = running + together / warps,
        .computing =
            running - (problem.memory_cycles + curve.wait_cycles[warps][WW_SERVER_L2]) / warps,
        .pool = pool};
}

static double block_instructions(const ww_sm_problem *problem)
{
    return problem->cycle.phase_instructions * problem->cycle.warps_per_block;
}

static double share_of_level(const ww_segment *segment, ww_part global, double local_share)
{
    const double local = ww_min(local_share, 1);
    return (1 - local) * segment->share[global] + local * segment->share[WW_PART_LOCAL];
}

static ww_traffic traffic_in(const ww_segment *segment, const ww_job *job, const ww_traffic *whole)
{
    const double reads =
        share_of_level(segment, WW_PART_READS, ww_ratio(whole->local_misses, whole->l2_reads));
    const double writes = share_of_level(
        segment, WW_PART_WRITES,
        ww_ratio(WW_SECTORS_PER_LINE * job->work.count[WW_LOCAL_STORES], whole->l2_writes));
    ww_traffic traffic = *whole;
    traffic.global_misses *= segment->share[WW_PART_READS];
    traffic.local_sectors *= segment->share[WW_PART_LOCAL];
    traffic.local_misses *= segment->share[WW_PART_LOCAL];
    traffic.added_spill_reads *= segment->share[WW_PART_LOCAL];
    traffic.l2_reads *= reads;
    traffic.dram_reads *= reads;
    traffic.l2_writes *= writes;
    traffic.dram_writes *= writes;
    return traffic;
}

// All SMs start together, and drift apart like a random walk. Until that has covered a segment's
// length they ask the memory system at the same time; later one's burst falls in another's lull.
static double share_in_step(double segment_cycles, double passes)
{
    const double squared = segment_cycles * segment_cycles;
    return ww_ratio(squared, squared + passes * drift_cycles * drift_cycles);
}

// The segments one after another.
typedef struct stages {
    double on_sm;
    double computing;
    double with_pool;
} stages;

static stages stages_of(const ww_job *job, const ww_traffic *traffic, double blocks,
                        double busy_sms)
{
    const ww_segments *segments = &job->prepared->profile.segments;
    const ww_segment *end = segments->of + segments->count;
    const double grid = (double)job->grid_blocks;
    const double warps = grid * job->occupancy.warps_per_block;
    const double waves = ww_max(grid / (job->resident_blocks * job->usable_sms), 1);
    double repeats = 0;
    for (const ww_segment *segment = segments->of; segment < end; segment++) {
        repeats += segment->repeats;
    }
    ww_job part = *job;
    stages sum = {0};
    for (const ww_segment *segment = segments->of; segment < end; segment++) {
        const double phases =
            (job->work.count[WW_BARRIERS] + warps) * ww_ratio(segment->repeats, repeats);
        ww_segment_counts(segment, job->work.count, part.work.count);
        part.work.count[WW_BARRIERS] = ww_max(phases - warps, 0);
        part.work.chain = segment->chain;
        const ww_traffic own_traffic = traffic_in(segment, job, traffic);
        ww_sm_problem own;
        ww_sm_problem_of(&part, &own_traffic, blocks, busy_sms, &own);
        const lone_block block = lone_block_of(own);
        double stalls[WW_STALL_COUNT] = {0};
        const double loaded =
            ww_load_pool(&block.pool, job->gpu->fitted.memory_queueing, block.on_sm, stalls);
        const double in_step =
            share_in_step(loaded * block_instructions(&own), waves * ww_max(phases / warps, 1));
        const double share = segment->share[WW_PART_INSTRUCTIONS];
        sum.on_sm += share * block.on_sm;
        sum.computing += share * block.computing;
        sum.with_pool += share * (block.on_sm + in_step * (loaded - block.on_sm));
    }
    return sum;
}

// A lone block takes the sum of its segments' times, where the kernel's totals would let them all
// overlap. The difference is time in which the block asks nothing of the SM's busiest station, so
// it joins the pause, and other resident blocks can fill it. The launch as a whole still meets the
// memory pool, so what that will add is taken off here.
void ww_keep_segments_apart(const ww_job *job, const ww_traffic *traffic, double busy_sms,
                            ww_sm_problem *problem)
{
    if (job->prepared->profile.segments.count < 2 || !(job->work.count[WW_BARRIERS] > 0)) {
        return;
    }
    const stages apart = stages_of(job, traffic, problem->cycle.blocks, busy_sms);
    const lone_block merged = lone_block_of(*problem);
    const double idle =
        ww_max(apart.on_sm, ww_idle_pool_cycles(&merged.pool, job->gpu->fitted.memory_queueing,
                                                apart.with_pool));
    const double added = ww_max(idle - merged.on_sm, 0) * block_instructions(problem);
    problem->stage_throttle_cycles =
        ww_clamp((apart.computing - merged.computing) * block_instructions(problem), 0, added);
    problem->stage_memory_cycles = added - problem->stage_throttle_cycles;
    problem->cycle.pause_cycles += added;
}
