#include "model/kernel/reuse.h"

#include "model/base/numbers.h"

// The edge of a cache is soft. These are multiples of its capacity.
typedef struct edge {
    double first_loss; // at which reuse begins to be lost
    double whole_loss;
} edge;

// The warps of an SM do not take strict turns, so the time until one comes back varies widely.
static const edge l1_edge = {0.4, 2.5};
// Thousands of warps even that out, and only the sets fill unevenly.
static const edge l2_edge = {0.9, 1.4};
// Blocks that start together drift apart, by anything up to this share of their work.
static const double most_drift = 0.1;

static double lost_share(edge at, double distance_bytes, double capacity_bytes)
{
    const double multiple = distance_bytes / ww_max(capacity_bytes, WW_LEAST_CACHE_BYTES);
    const double past =
        ww_clamp((multiple - at.first_loss) / (at.whole_loss - at.first_loss), 0, 1);
    return past * past * (3 - 2 * past);
}

static bool is_within(const ww_reuse *reuse, const ww_reuse_class *each)
{
    return each < reuse->within + WW_MAX_REUSES_WITHIN && each->warps > 0;
}

static bool is_between(const ww_reuse *reuse, const ww_reuse_class *each)
{
    return each < reuse->between + WW_MAX_REUSES_BETWEEN && each->warps > 0;
}

static double accesses_of(const ww_reuse *reuse, ww_stream_kind kind)
{
    double sectors = reuse->cold[kind] + reuse->in_flight.sectors[kind];
    for (const ww_reuse_class *each = reuse->within; is_within(reuse, each); each++) {
        sectors += each->sectors[kind];
    }
    for (const ww_reuse_class *each = reuse->between; is_between(reuse, each); each++) {
        sectors += each->sectors[kind];
    }
    return sectors;
}

// The lines of that many warps on one SM: a power of their number within a block, and then in
// proportion to the blocks, but for what all have in common.
static double sm_footprint_bytes(const ww_reuse *reuse, const ww_residency *on, double warps)
{
    const double together = ww_clamp(warps, 1, on->shared_warps);
    double bytes = ww_max(reuse->block_bytes, reuse->warp_bytes);
    if (together < on->block_warps) {
        bytes = reuse->warp_bytes *
                pow(bytes / reuse->warp_bytes, log(together) / log(on->block_warps));
    }
    return bytes * (1 + (1 - reuse->common_share) * (warps / together - 1));
}

// How likely it is that two warps in the two halves of an aligned group run side by side.
static double together_share(double group_warps, double running_warps)
{
    return ww_clamp(2 * running_warps / group_warps - 1, 0, 1);
}

// When a warp loses its own lines, those that share them fetch them again only once between them.
static double with_refetches(double first_misses, double firsts, double lost)
{
    return first_misses + lost * (firsts > 0 ? first_misses / firsts : 1);
}

static void add_l1_misses(const ww_reuse *reuse, const ww_gpu *gpu, const ww_residency *on,
                          double sm_bytes, ww_misses *misses)
{
    // What all blocks load was last touched about a block ago, except by an SM's first block.
    const double blocks_run = ww_max(on->grid_warps / on->shared_warps / gpu->sm_count, 1);
    const double common_hits = reuse->common_share * (1 - 1 / blocks_run) *
                               (1 - lost_share(l1_edge, reuse->block_bytes, on->l1_bytes));
    double firsts = reuse->cold[WW_L1_LOADS];
    double first_misses = firsts * (1 - common_hits);
    // Loads that issue back to back find their line still on its way, when it cannot be evicted.
    const ww_reuse_class *burst = &reuse->in_flight;
    const double parted =
        on->takes_turns ? lost_share(l1_edge, burst->window * sm_bytes, on->l1_bytes) : 0;
    double lost = parted * burst->sectors[WW_L1_LOADS];
    double local = reuse->cold[WW_L1_LOCAL_LOADS] + parted * burst->sectors[WW_L1_LOCAL_LOADS];
    for (const ww_reuse_class *each = reuse->within; is_within(reuse, each); each++) {
        const double loads = each->sectors[WW_L1_LOADS];
        double missed = lost_share(l1_edge, each->window * sm_bytes, on->l1_bytes);
        if (each->warps <= 1) {
            lost += missed * loads;
            local += missed * each->sectors[WW_L1_LOCAL_LOADS];
            continue;
        }
        const double together = together_share(each->warps, on->sm_warps);
        if (together < 1) {
            const double apart_bytes = ww_max(sm_bytes, reuse->warp_bytes);
            missed =
                together * missed + (1 - together) * lost_share(l1_edge, apart_bytes, on->l1_bytes);
        }
        firsts += loads;
        first_misses += loads * (1 - together_share(each->warps, on->shared_warps) * (1 - missed));
    }
    misses->l1_share =
        ww_ratio(with_refetches(first_misses, firsts, lost), accesses_of(reuse, WW_L1_LOADS));
    misses->local_share = ww_ratio(local, accesses_of(reuse, WW_L1_LOCAL_LOADS));
}

// The sectors of that many warps in a row, in launch order.
static double launch_footprint_bytes(const ww_reuse *reuse, const ww_residency *on, double warps)
{
    const double cold = reuse->cold[WW_L2_FOOTPRINT];
    double sectors = cold * warps;
    for (const ww_reuse_class *each = reuse->between; is_between(reuse, each); each++) {
        sectors += each->sectors[WW_L2_FOOTPRINT] * ww_min(warps, each->warps);
    }
    return WW_SECTOR_BYTES * ww_min(sectors, cold * on->grid_warps);
}

// Blocks that start together stay in step. An SM favours its oldest block, so after the first wave
// only one block of each SM starts at a time.
static double warps_in_step(const ww_gpu *gpu, const ww_residency *on, double resident_warps)
{
    const double one_each = ww_min(on->shared_warps * gpu->sm_count, resident_warps);
    return one_each + (resident_warps - one_each) * resident_warps / on->grid_warps;
}

// A block's own reuse that L2 loses. What L1 keeps is not asked of L2.
static void add_lost(const ww_reuse_class *each, const ww_gpu *gpu, const ww_residency *on,
                     double sm_bytes, double resident_bytes, double lost[WW_STREAM_KINDS])
{
    const double missed = lost_share(l2_edge, each->window * resident_bytes, gpu->l2_bytes);
    const double asked = lost_share(l1_edge, each->window * sm_bytes, on->l1_bytes);
    const double reads = each->sectors[WW_L2_READS];
    const double cached = ww_min(each->sectors[WW_L1_LOADS], reads);
    lost[WW_L2_READS] += ww_min(missed, asked) * cached + missed * (reads - cached);
    lost[WW_L2_WRITES] += missed * each->sectors[WW_L2_WRITES];
}

static void add_l2_misses(const ww_reuse *reuse, const ww_gpu *gpu, const ww_residency *on,
                          double sm_bytes, ww_misses *misses)
{
    // Each partition keeps its own copy of what SMs share.
    const double shared_bytes = gpu->l2_bytes / ww_max_int(gpu->l2_partitions, 1);
    const double resident_warps = ww_min(on->sm_warps * gpu->sm_count, on->grid_warps);
    const double resident_bytes = launch_footprint_bytes(reuse, on, resident_warps);
    const double step = warps_in_step(gpu, on, resident_warps);
    const double drifted = 1 - shared_bytes / ww_max(most_drift * resident_bytes, shared_bytes);
    double firsts[WW_STREAM_KINDS];
    double sectors[WW_STREAM_KINDS];
    double lost[WW_STREAM_KINDS] = {0};
    for (int kind = WW_L2_READS; kind < WW_STREAM_KINDS; kind++) {
        sectors[kind] = firsts[kind] = reuse->cold[kind];
    }
    for (const ww_reuse_class *each = reuse->between; is_between(reuse, each); each++) {
        const double lag = each->warps;
        const double apart =
            lag < step ? lag / step * (on->grid_warps - step) / (on->grid_warps - lag) : 1;
        const double near =
            ww_max(lost_share(l2_edge, each->window * resident_bytes, shared_bytes), drifted);
        const double far_bytes = launch_footprint_bytes(reuse, on, ww_max(lag, step));
        const double missed =
            near + apart * ww_max(lost_share(l2_edge, far_bytes, shared_bytes) - near, 0);
        for (int kind = WW_L2_READS; kind < WW_STREAM_KINDS; kind++) {
            firsts[kind] += each->sectors[kind];
            sectors[kind] += missed * each->sectors[kind];
        }
    }
    for (const ww_reuse_class *each = reuse->within; is_within(reuse, each); each++) {
        add_lost(each, gpu, on, sm_bytes, resident_bytes, lost);
    }
    if (on->takes_turns) {
        add_lost(&reuse->in_flight, gpu, on, sm_bytes, resident_bytes, lost);
    }
    for (int kind = WW_L2_READS; kind <= WW_L2_WRITES; kind++) {
        sectors[kind] = with_refetches(sectors[kind], firsts[kind], lost[kind]);
    }

    // What was written last is still in L2 when the launch ends.
    const double dirty_share = ww_ratio(reuse->cold[WW_L2_WRITES], reuse->cold[WW_L2_FOOTPRINT]);
    const double left = ww_min(dirty_share, 1) * shared_bytes / WW_SECTOR_BYTES / on->grid_warps;
    // The next block takes over the same local memory, so only that of the resident warps counts.
    const double local_lost =
        lost_share(l2_edge, reuse->local_bytes * resident_warps, gpu->l2_bytes);
    const double local_misses = misses->local_share * accesses_of(reuse, WW_L1_LOCAL_LOADS);
    misses->dram_reads = sectors[WW_L2_READS] + local_lost * local_misses;
    misses->dram_writes =
        ww_max(sectors[WW_L2_WRITES] - left, 0) + local_lost * reuse->local_bytes / WW_SECTOR_BYTES;
}

ww_misses ww_misses_of(const ww_reuse *reuse, const ww_gpu *gpu, const ww_residency *residency)
{
    const double sm_bytes = sm_footprint_bytes(reuse, residency, residency->sm_warps);
    ww_misses misses = {0};
    add_l1_misses(reuse, gpu, residency, sm_bytes, &misses);
    add_l2_misses(reuse, gpu, residency, sm_bytes, &misses);
    return misses;
}
