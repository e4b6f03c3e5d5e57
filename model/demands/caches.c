#include "model/demands/caches.h"

// The share of a footprint that does not fit. Eviction is not perfect LRU, so the edge is soft.
static double overflow_share(double footprint_bytes, double capacity_bytes)
{
    const double squared = footprint_bytes * footprint_bytes;
    return ww_ratio(squared, squared + capacity_bytes * capacity_bytes);
}

// Misses follow a power of the pressure on a cache, but only those that more room could save. How
// many those are is unknown; the reuse that the cache already finds is the evidence.
static double misses_under_pressure(double misses, double accesses, double pressure,
                                    double exponent)
{
    if (pressure == 1 || misses >= accesses) {
        return misses;
    }
    const double hit_share = 1 - misses / accesses;
    const double growth = 1 + hit_share * hit_share * (pow(pressure, exponent) - 1);
    return ww_min(misses * growth, accesses);
}

// A strided load uses a part of each sector and finds the rest on later trips, as long as the
// lines of all resident warps stay in L1.
static double strided_refetches(const double *count, double warps, double l1_bytes)
{
    const double used = WW_SECTORS_PER_LINE * count[WW_GLOBAL_LOAD_WORDS];
    const double unused = count[WW_GLOBAL_LOAD_SECTORS] - used;
    if (unused <= 0 || count[WW_ASYNC_COPIES] > 0) {
        return 0;
    }
    const double lines = ww_ratio(count[WW_GLOBAL_TAG_LOOKUPS],
                                  count[WW_GLOBAL_LOAD_REQUESTS] + count[WW_GLOBAL_STORE_REQUESTS]);
    const double overflow = overflow_share(warps * lines * WW_LINE_BYTES, l1_bytes);
    return unused * overflow * overflow;
}

static double spill_footprint_bytes(const ww_spills *spills, double warps, int warp_size)
{
    return warps * warp_size * spills->bytes_per_thread;
}

static double global_misses(const ww_job *job, double warps, double l1_bytes,
                            double l1_bytes_before)
{
    const double *count = job->work.count;
    const double warps_before = job->prepared->origin.resident_warps;
    const double before = count[WW_GLOBAL_LOAD_MISS_SECTORS];
    const double pressure = warps / warps_before * l1_bytes_before / l1_bytes;
    const double misses = misses_under_pressure(before, count[WW_GLOBAL_LOAD_SECTORS], pressure,
                                                job->gpu->fitted.l1_pressure_exponent);
    // Refetches are scaled to the misses that the profile has room for.
    const double least = ww_min(misses, WW_SECTORS_PER_LINE * count[WW_GLOBAL_LOAD_WORDS]);
    const double refetched_before = strided_refetches(count, warps_before, l1_bytes_before);
    const double seen = refetched_before > before ? before / refetched_before : 1;
    const double change = seen * (strided_refetches(count, warps, l1_bytes) - refetched_before);
    return ww_clamp(misses + change, least, ww_max(count[WW_GLOBAL_LOAD_SECTORS], before));
}

// Spills are served by the level where the resident warps' slots fit. The profile's counts hold
// its own spills, so only the difference is added.
static void add_spills(const ww_job *job, double warps, ww_traffic *traffic)
{
    const ww_gpu *gpu = job->gpu;
    const ww_origin *origin = &job->prepared->origin;
    const ww_spills *before = &job->prepared->registers.profiled;
    const double hot = gpu->fitted.hot_spill_share;
    const double bytes = hot * spill_footprint_bytes(&job->spills, warps, gpu->warp_size);
    const double bytes_before =
        hot * spill_footprint_bytes(before, origin->resident_warps, origin->warp_size);
    const double loads = WW_SECTORS_PER_LINE * job->spills.loads;
    const double stores = WW_SECTORS_PER_LINE * job->spills.stores;
    const double loads_before = WW_SECTORS_PER_LINE * before->loads * job->work_scale;
    const double stores_before = WW_SECTORS_PER_LINE * before->stores * job->work_scale;
    const double past_l1 = overflow_share(bytes, job->occupancy.l1_bytes);
    const double past_l1_before = overflow_share(bytes_before, origin->l1_bytes);
    const double past_l2 = overflow_share(bytes * origin->sm_count, gpu->l2_bytes);
    const double past_l2_before = overflow_share(bytes_before * origin->sm_count, origin->l2_bytes);

    const double misses =
        ww_max(loads * past_l1 - loads_before * past_l1_before, -traffic->local_misses);
    traffic->local_sectors = ww_max(traffic->local_sectors + loads - loads_before, 0);
    traffic->local_misses = ww_min(traffic->local_misses + misses, traffic->local_sectors);
    traffic->l2_reads = ww_max(traffic->l2_reads + misses, 0);
    traffic->l2_writes = ww_max(traffic->l2_writes + stores - stores_before, 0);
    traffic->added_spill_reads =
        ww_max(loads * past_l1 * past_l2 - loads_before * past_l1_before * past_l2_before,
               -traffic->dram_reads);
    traffic->dram_reads += traffic->added_spill_reads;
    traffic->dram_writes =
        ww_max(traffic->dram_writes + stores * past_l2 - stores_before * past_l2_before, 0);
}

// Blocks that are added, on more SMs or on fuller ones, are the next in launch order, and share the
// lines that their neighbours find in L2. So the pressure on L2 follows its size alone.
static double dram_reads(const ww_job *job)
{
    const double *count = job->work.count;
    const ww_origin *origin = &job->prepared->origin;
    const double before = count[WW_DRAM_READ_BYTES] / WW_SECTOR_BYTES;
    const double pressure = origin->l2_bytes / job->gpu->l2_bytes;
    // Each byte is read once whatever the cache. Unless the working set is stated, take it to be
    // what L2 held already, or as much as is written.
    const double stated =
        job->prepared->profile.hints.working_set_bytes * ww_or(job->config->work, 1);
    const double distinct = ww_or(stated, ww_max(origin->l2_bytes, count[WW_DRAM_WRITE_BYTES]));
    const double least = ww_min(before, distinct / WW_SECTOR_BYTES);
    if (stated <= job->gpu->l2_bytes && stated > origin->l2_bytes) {
        return least;
    }
    // A smaller L2 loses what only just fitted, though the profile shows no such miss yet.
    const double rereads = ww_max(count[WW_L2_READ_SECTORS] - before, 0);
    const double lost = ww_max(overflow_share(least * WW_SECTOR_BYTES, job->gpu->l2_bytes) -
                                   overflow_share(least * WW_SECTOR_BYTES, origin->l2_bytes),
                               0);
    return least + ww_min(rereads, least) * lost +
           misses_under_pressure(before - least, count[WW_L2_READ_SECTORS] - least, pressure,
                                 job->gpu->fitted.l2_pressure_exponent);
}

static void respond_by_rules(const ww_job *job, double warps, ww_traffic *traffic)
{
    traffic->global_misses =
        global_misses(job, warps, ww_max(job->occupancy.l1_bytes, WW_LEAST_CACHE_BYTES),
                      ww_max(job->prepared->origin.l1_bytes, WW_LEAST_CACHE_BYTES));
    traffic->dram_reads = dram_reads(job);
}

static const bool is_greedy[WW_SCHEDULER_COUNT] = {
#define WW_SCHEDULER(id, policy, name, favours_oldest) favours_oldest,
#include "model/question/schedulers.def"
#undef WW_SCHEDULER
};

// A greedy scheduler turns to a younger warp only while all older ones wait. So no more interleave
// than keep the SM busy through a trip to L2, and one more on each scheduler.
static double interleaved_warps(const ww_job *job, double warps)
{
    if (!is_greedy[job->config->policy.scheduler]) {
        return warps;
    }
    const double *count = job->work.count;
    const ww_gpu *gpu = job->gpu;
    const double busy_cycles = ww_max(count[WW_INSTRUCTIONS] / gpu->issue_per_cycle,
                                      count[WW_GLOBAL_TAG_LOOKUPS] / gpu->l1_wavefronts_per_cycle);
    const double waits = count[WW_GLOBAL_LOAD_REQUESTS] + count[WW_LOCAL_LOADS];
    // The warps of a block that has barriers cannot leave one another behind.
    const double least = count[WW_BARRIERS] > 0 ? job->occupancy.warps_per_block : 1;
    return ww_min(ww_max(gpu->schedulers + gpu->l2_latency_cycles * waits / busy_cycles, least),
                  warps);
}

static double profiled_block_warps(const ww_prepared *prepared)
{
    return ww_divide_up(prepared->profile.launch.block_threads, prepared->origin.warp_size);
}

static double written_warps(const ww_job *job)
{
    return ww_or(job->config->work, 1) * (double)job->prepared->profile.launch.grid_blocks *
           profiled_block_warps(job->prepared);
}

// Of a profiled block's warps, those that still share an SM. A block that was cut into single
// warps has them dealt out to the SMs in turn.
static double warps_kept_together(const ww_job *job)
{
    const double block_warps = profiled_block_warps(job->prepared);
    const int asked = job->config->block_threads;
    const double written =
        asked == WW_UNSET ? block_warps : ww_divide_up(asked, job->prepared->origin.warp_size);
    const double dealt = ww_max(job->rewrite.joined_warps, written / job->gpu->sm_count);
    return ww_min(job->rewrite.sibling_warps > 1 ? ww_min(dealt, written) : written, block_warps);
}

ww_misses ww_job_misses(const ww_job *job, double resident_warps)
{
    const ww_prepared *prepared = job->prepared;
    if (!ww_has_reuse(&prepared->profile.reuse)) {
        return (ww_misses){0};
    }
    const double lanes = prepared->origin.warp_size;
    const ww_scheduler scheduler = job->config->policy.scheduler;
    const ww_residency residency = {
        .block_warps = profiled_block_warps(prepared),
        .shared_warps = warps_kept_together(job),
        .sm_warps = interleaved_warps(job, resident_warps) * job->rewrite.footprint *
                    job->gpu->warp_size / lanes,
        .grid_warps = written_warps(job),
        .l1_bytes = job->occupancy.l1_bytes,
        .takes_turns = scheduler != WW_SCHEDULER_NATIVE && !is_greedy[scheduler]};
    if (job->gpu->sm_count == job->gpu->built_sm_count) {
        return ww_misses_of(&prepared->profile.reuse, job->gpu, &residency);
    }
    // SMs that a what-if adds could be left idle, so they are not let crowd L2.
    ww_gpu built = *job->gpu;
    built.sm_count = built.built_sm_count;
    return ww_misses_of(&prepared->profile.reuse, &built, &residency);
}

// The count gives the level and the reuse the response: misses fall in proportion, and so do hits.
static double respond(double counted, double found_before, double found, double accesses)
{
    if (found <= found_before) {
        return found < found_before ? counted * found / found_before : counted;
    }
    const double hits = ww_max(accesses - counted, 0);
    return counted + hits * ww_min(ww_ratio(found - found_before, accesses - found_before), 1);
}

static void respond_by_reuse(const ww_job *job, double warps, bool has_spills, ww_traffic *traffic)
{
    const double *count = job->work.count;
    const ww_misses *before = &job->prepared->origin.misses;
    const ww_misses now = ww_job_misses(job, warps);
    const double all = written_warps(job);
    const double loads = count[WW_GLOBAL_LOAD_SECTORS];
    const double locals = traffic->local_sectors;
    const double atomics = count[WW_ATOMIC_SECTORS] + count[WW_REDUCTION_SECTORS];
    traffic->global_misses = respond(count[WW_GLOBAL_LOAD_MISS_SECTORS], loads * before->l1_share,
                                     loads * now.l1_share, loads);
    if (!has_spills) {
        traffic->local_misses = respond(traffic->local_misses, locals * before->local_share,
                                        locals * now.local_share, locals);
    }
    traffic->dram_reads =
        respond(count[WW_DRAM_READ_BYTES] / WW_SECTOR_BYTES, all * before->dram_reads,
                all * now.dram_reads, loads + locals + atomics);
    traffic->dram_writes = respond(traffic->dram_writes, all * before->dram_writes,
                                   all * now.dram_writes, traffic->l2_writes + atomics);
}

ww_traffic ww_traffic_of(const ww_job *job, double resident_warps)
{
    const double *count = job->work.count;
    const bool has_spills =
        job->spills.bytes_per_thread > 0 || job->prepared->registers.profiled.bytes_per_thread > 0;
    ww_traffic traffic = {
        .local_sectors = count[WW_LOCAL_LOAD_SECTORS],
        .local_misses = count[WW_LOCAL_LOAD_MISS_SECTORS],
        .l2_writes = count[WW_L2_WRITE_SECTORS],
        .dram_writes = count[WW_DRAM_WRITE_BYTES] / WW_SECTOR_BYTES,
    };
    if (ww_has_reuse(&job->prepared->profile.reuse)) {
        respond_by_reuse(job, resident_warps, has_spills, &traffic);
    } else {
        respond_by_rules(job, resident_warps * job->rewrite.footprint, &traffic);
    }
    traffic.l2_reads = ww_max(count[WW_L2_READ_SECTORS] + traffic.global_misses -
                                  count[WW_GLOBAL_LOAD_MISS_SECTORS] +
                                  (traffic.local_misses - count[WW_LOCAL_LOAD_MISS_SECTORS]),
                              0);
    // What L1 stops asking of L2, DRAM does not serve either.
    const double unasked =
        ww_max(count[WW_DRAM_READ_BYTES] / WW_SECTOR_BYTES - count[WW_L2_READ_SECTORS], 0);
    traffic.dram_reads = ww_min(traffic.dram_reads, traffic.l2_reads + unasked);
    if (has_spills) {
        add_spills(job, resident_warps, &traffic);
    }
    return traffic;
}
