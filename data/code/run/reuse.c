#include "data/code/run/reuse.h"

#include <stdlib.h>
#include <string.h>

#include "model/machine/occupancy.h"

// No cache is so small as to lose what a warp reuses within this many bytes.
static const double least_window_bytes = 64;
enum { USUAL_REGS = 32 };

enum { LAG_BINS = 48 }; // one to an octave

// What no neighbour touches before the block does, in one buffer.
typedef struct region_use {
    int region;
    double period_blocks;
    double cold[WW_STREAM_KINDS];
    double atomic_sectors;
    // By how many blocks back one would have, if each block moves on by as much as it touches.
    double footprint[LAG_BINS];
    double lag_blocks[LAG_BINS]; // summed by that footprint
} region_use;

typedef struct draft {
    const ww_survey *survey;
    double blocks;
    double block_warps;
    double to_warp; // from the block's sums to those of the launch's average warp
    double atomic_sectors;
    bool fills_stores; // L2 reads a sector from DRAM when a store misses it and covers only a part
    region_use use;
    int class_count;
    ww_reuse_class classes[WW_TIME_BINS * WW_GROUP_SIZES];
} draft;

static double size_of(const ww_reuse_class *each)
{
    double sectors = 0;
    for (int kind = 0; kind < WW_STREAM_KINDS; kind++) {
        sectors += each->sectors[kind];
    }
    return sectors;
}

static void add_class(draft *d, double warps, double time, const double *sectors, double scale)
{
    const ww_block_reuse *block = &d->survey->block;
    const double least = least_window_bytes * block->warps / (block->warp_lines * WW_LINE_BYTES);
    ww_reuse_class *each = &d->classes[d->class_count];
    *each = (ww_reuse_class){warps, ww_max(ww_window_of(block, time), least), {0}};
    for (int kind = 0; kind < WW_STREAM_KINDS; kind++) {
        each->sectors[kind] = scale * sectors[kind];
    }
    d->class_count += size_of(each) > 0;
}

// Ward's criterion, on the logarithms of the two figures.
static double merge_cost(const ww_reuse_class *a, const ww_reuse_class *b)
{
    const double warps = log(a->warps / b->warps);
    const double window = log(a->window / b->window);
    return (warps * warps + window * window) / (1 / size_of(a) + 1 / size_of(b));
}

static int by_warps(const void *a, const void *b)
{
    const ww_reuse_class *left = a;
    const ww_reuse_class *right = b;
    return left->warps != right->warps
               ? (left->warps > right->warps) - (left->warps < right->warps)
               : (left->window > right->window) - (left->window < right->window);
}

// Merges neighbours that are alike, and then more until no more than `room` are left.
static void merge_classes(draft *d, bool keeps_warps, int room)
{
    ww_reuse_class *classes = d->classes;
    qsort(classes, (size_t)d->class_count, sizeof *classes, by_warps);
    for (;;) {
        int best = 0;
        double least = INFINITY;
        for (int i = 0; i + 1 < d->class_count; i++) {
            const bool may = !keeps_warps || classes[i].warps == classes[i + 1].warps;
            const double cost = may ? merge_cost(&classes[i], &classes[i + 1]) : INFINITY;
            best = cost < least ? i : best;
            least = ww_min(cost, least);
        }
        if (d->class_count <= room && least > 0) {
            break;
        }
        ww_reuse_class *kept = &classes[best];
        const ww_reuse_class *gone = kept + 1;
        const double pull = size_of(gone) / (size_of(kept) + size_of(gone));
        kept->warps *= pow(gone->warps / kept->warps, pull);
        kept->window *= pow(gone->window / kept->window, pull);
        for (int kind = 0; kind < WW_STREAM_KINDS; kind++) {
            kept->sectors[kind] += gone->sectors[kind];
        }
        d->class_count--;
        memmove(kept + 1, kept + 2, (size_t)(d->class_count - best - 1) * sizeof *classes);
    }
}

static void move_classes(draft *d, ww_reuse_class *list)
{
    memcpy(list, d->classes, (size_t)d->class_count * sizeof *list);
    d->class_count = 0;
}

static void classify_within(draft *d, ww_reuse *reuse)
{
    const ww_time_bin *burst = &d->survey->block.in_flight;
    add_class(d, 1, ww_ratio(burst->time, burst->weight), burst->sectors, d->to_warp);
    move_classes(d, &reuse->in_flight);
    for (int size = 0; size < WW_GROUP_SIZES; size++) {
        for (int i = 0; i < WW_TIME_BINS; i++) {
            const ww_time_bin *bin = &d->survey->block.times[size][i];
            if (bin->weight > 0) {
                add_class(d, ww_min(1 << size, d->block_warps), bin->time / bin->weight,
                          bin->sectors, d->to_warp);
            }
        }
    }
    merge_classes(d, true, WW_MAX_REUSES_WITHIN);
    move_classes(d, reuse->within);
}

// Gives each neighbour, nearest first, its share of a sector, and the rest to the cold ones.
static double share_out(draft *d, ww_time_bin *bins, const ww_block_sector *sector,
                        ww_stream_kind kind, double weight)
{
    const unsigned touching = kind == WW_L2_WRITES ? sector->writers : sector->neighbours;
    for (ww_neighbour neighbour = 0; neighbour < WW_NEIGHBOURS; neighbour++) {
        if (touching >> neighbour & 1) {
            const double part =
                weight * ww_neighbour_share(d->survey, neighbour, touching, d->use.region);
            bins[neighbour].sectors[kind] += part;
            bins[neighbour].weight += part;
            bins[neighbour].time += part * sector->lead;
            weight -= part;
        }
    }
    d->use.cold[kind] += weight;
    return weight;
}

// Gives the sectors that every block loads.
static double share_out_line(draft *d, ww_time_bin *bins, const ww_block_line *line)
{
    const unsigned everyone = d->survey->everyone;
    double common = 0;
    for (const ww_block_sector *sector = line->sectors;
         sector < line->sectors + WW_SECTORS_PER_LINE; sector++) {
        const ww_touch_kind kind = sector->first_kind;
        const bool is_read = kind != WW_TOUCH_STORE || (d->fills_stores && !sector->is_whole);
        const double weight = sector->weight;
        const double cold = share_out(d, bins, sector, WW_L2_FOOTPRINT, weight);
        share_out(d, bins, sector, WW_L2_READS, is_read ? weight : 0);
        share_out(d, bins, sector, WW_L2_WRITES, sector->write_weight);
        d->use.atomic_sectors += sector->has_atomic ? cold : 0;
        const bool is_common = everyone && (sector->neighbours & everyone) == everyone;
        common += is_common && kind == WW_TOUCH_LOAD ? weight : 0;
    }
    return common;
}

static double weight_of(const ww_block_line *line)
{
    double weight = 1;
    for (int i = 0; i < WW_SECTORS_PER_LINE; i++) {
        weight = ww_max(weight, line->sectors[i].weight);
    }
    return weight;
}

// No launch meets more new sectors than a buffer has. The rest were touched by blocks that were not
// compared. Without a period, they are those that lie nearest to the block's other sectors.
static void bound_by_buffer(draft *d, ww_reuse *reuse)
{
    const region_use *use = &d->use;
    const double found = use->cold[WW_L2_FOOTPRINT];
    const double bytes = ww_region_bytes(d->survey, use->region);
    const double room = ceil(bytes / WW_SECTOR_BYTES) / (d->blocks * d->block_warps * d->to_warp);
    double excess = ww_max(found - room, 0);
    const double new_share = 1 - ww_ratio(excess, found);
    for (int kind = WW_L2_READS; kind < WW_STREAM_KINDS; kind++) {
        reuse->cold[kind] += new_share * d->to_warp * use->cold[kind];
    }
    d->atomic_sectors += new_share * use->atomic_sectors;
    for (int i = 0; i < LAG_BINS && excess > 0; i++) {
        const double part = ww_min(use->footprint[i], excess);
        if (part > 0) {
            const double lag_blocks = ww_min(use->lag_blocks[i] / use->footprint[i], d->blocks / 2);
            add_class(d, ww_max(lag_blocks, 1) * d->block_warps, 0, use->cold,
                      part / found * d->to_warp);
            excess -= part;
        }
    }
    merge_classes(d, false, LAG_BINS);
}

static void note_run(region_use *use, double footprint, double lag_blocks)
{
    lag_blocks = use->period_blocks > 0 ? use->period_blocks : lag_blocks;
    const int bin = ww_min_int(ilogb(ww_max(lag_blocks, 1)), LAG_BINS - 1);
    use->footprint[bin] += footprint;
    use->lag_blocks[bin] += footprint * lag_blocks;
}

// Takes the lines of one buffer, a run of adjacent ones at a time. Gives those that follow.
static const ww_block_line *classify_region(draft *d, ww_time_bin *bins, const ww_block_line *line,
                                            ww_reuse *reuse)
{
    const ww_block_reuse *block = &d->survey->block;
    const ww_block_line *end = block->lines + block->line_count;
    region_use *use = &d->use;
    const int region = ww_region_of(line->line);
    *use = (region_use){.region = region, .period_blocks = d->survey->period_blocks[region]};
    double pitch = 0; // in sectors, from one run to the next
    double sectors = 0;
    double before = 0;
    const ww_block_line *start = line;
    for (bool goes_on = true; goes_on; line++) {
        const double cold = use->cold[WW_L2_FOOTPRINT];
        if (use->region != WW_LOCAL_REGION) {
            reuse->common_share += share_out_line(d, bins, line);
        }
        sectors += (use->cold[WW_L2_FOOTPRINT] - cold) / weight_of(line);
        goes_on = line + 1 < end && ww_region_of(line[1].line) == use->region;
        if (goes_on && line[1].line == line->line + 1) {
            continue;
        }
        // The last run is like the one before. A buffer's only run is shared with the last block.
        pitch = goes_on ? WW_SECTORS_PER_LINE * (double)(line[1].line - start->line) : pitch;
        note_run(use, use->cold[WW_L2_FOOTPRINT] - before, ww_ratio(pitch, sectors));
        before = use->cold[WW_L2_FOOTPRINT];
        sectors = 0;
        start = line + 1;
    }
    bound_by_buffer(d, reuse);
    return line;
}

static void classify_between(draft *d, ww_reuse *reuse)
{
    const ww_block_reuse *block = &d->survey->block;
    ww_time_bin bins[WW_NEIGHBOURS] = {0};
    for (const ww_block_line *line = block->lines; line < block->lines + block->line_count;) {
        line = classify_region(d, bins, line, reuse);
    }
    reuse->common_share = ww_min(ww_ratio(reuse->common_share, block->cold[WW_L1_LOADS]), 1);
    for (ww_neighbour neighbour = 0; neighbour < WW_NEIGHBOURS; neighbour++) {
        const ww_time_bin *bin = &bins[neighbour];
        add_class(d, ww_neighbour_lag_blocks(d->survey, neighbour) * d->block_warps,
                  ww_ratio(bin->time, bin->weight), bin->sectors, d->to_warp);
    }
    merge_classes(d, false, WW_MAX_REUSES_BETWEEN);
    move_classes(d, reuse->between);
}

static ww_residency residency_of(const draft *d, const ww_launch *launch, const ww_gpu *gpu)
{
    ww_block_needs needs =
        ww_block_needs_of(launch->block_threads, launch->regs > 0 ? launch->regs : USUAL_REGS);
    needs.smem_bytes =
        ww_max_int(launch->smem_static_bytes, 0) + ww_max_int(launch->smem_dynamic_bytes, 0);
    const ww_occupancy occupancy = ww_occupancy_of(gpu, &needs);
    const double blocks = ww_clamp(occupancy.blocks_per_sm, 1, ceil(d->blocks / gpu->sm_count));
    return (ww_residency){.block_warps = d->block_warps,
                          .shared_warps = d->block_warps,
                          .sm_warps = blocks * d->block_warps,
                          .grid_warps = d->blocks * d->block_warps,
                          .l1_bytes = occupancy.l1_bytes};
}

static void fill_counts(const draft *d, const ww_gpu *gpu, ww_profile *profile)
{
    const ww_block_reuse *block = &d->survey->block;
    const ww_residency residency = residency_of(d, &profile->launch, gpu);
    const ww_misses misses = ww_misses_of(&profile->reuse, gpu, &residency);
    const double warps = residency.grid_warps;
    double *count = profile->count;
    ww_fill(&count[WW_GLOBAL_LOAD_MISS_SECTORS],
            round(ww_or(count[WW_GLOBAL_LOAD_SECTORS], 0) * misses.l1_share));
    ww_fill(&count[WW_LOCAL_LOAD_MISS_SECTORS],
            round(ww_or(count[WW_LOCAL_LOAD_SECTORS], 0) * misses.local_share));
    const double loads = count[WW_GLOBAL_LOAD_MISS_SECTORS];
    const double stores = ww_or(count[WW_GLOBAL_STORE_SECTORS], 0) *
                          (1 - ww_ratio(block->merged_sectors, block->store_sectors));
    const double local_loads = count[WW_LOCAL_LOAD_MISS_SECTORS];
    const double local_stores = ww_or(count[WW_LOCAL_STORE_SECTORS], 0);
    ww_fill(&count[WW_L2_READ_SECTORS], loads + local_loads);
    ww_fill(&count[WW_L2_WRITE_SECTORS], stores + local_stores);
    ww_fill(&count[WW_L2_REQUESTS],
            loads * ww_ratio(block->fetches, block->cold[WW_L1_LOADS]) +
                stores *
                    ww_ratio(block->store_requests, block->store_sectors - block->merged_sectors) +
                (local_loads + local_stores) / WW_SECTORS_PER_LINE);
    ww_fill(&count[WW_ATOMIC_MISS_SECTORS], d->atomic_sectors * d->to_warp * warps);
    ww_fill(&count[WW_DRAM_READ_BYTES], round(misses.dram_reads * warps) * WW_SECTOR_BYTES);
    ww_fill(&count[WW_DRAM_WRITE_BYTES], round(misses.dram_writes * warps) * WW_SECTOR_BYTES);
}

static double mean_sectors_of(const ww_profile *profile)
{
    const double *count = profile->count;
    return (ww_or(count[WW_GLOBAL_LOAD_SECTORS], 0) + ww_or(count[WW_GLOBAL_STORE_SECTORS], 0) +
            ww_or(count[WW_ATOMIC_SECTORS], 0) + ww_or(count[WW_REDUCTION_SECTORS], 0)) /
           (double)profile->launch.grid_blocks;
}

static void describe(draft *d, const ww_gpu *gpu, ww_profile *profile)
{
    const ww_block_reuse *block = &d->survey->block;
    d->fills_stores = gpu->cc_major == 7 && gpu->cc_minor == 5; // Turing
    d->blocks = (double)profile->launch.grid_blocks;
    d->block_warps = ww_divide_up(profile->launch.block_threads, gpu->warp_size);
    d->to_warp =
        (block->global_sectors > 0 ? mean_sectors_of(profile) / block->global_sectors : 1) /
        d->block_warps;
    ww_reuse *reuse = &profile->reuse;
    *reuse = (ww_reuse){.warp_bytes = WW_LINE_BYTES * block->warp_lines / block->warps,
                        .block_bytes = WW_LINE_BYTES * block->block_lines,
                        .local_bytes = WW_LINE_BYTES * block->local_lines / d->block_warps};
    for (int kind = WW_L1_LOADS; kind <= WW_L1_LOCAL_LOADS; kind++) {
        reuse->cold[kind] = block->cold[kind] * d->to_warp;
    }
    classify_within(d, reuse);
    classify_between(d, reuse);
    fill_counts(d, gpu, profile);
}

bool ww_measure_reuse(const ww_reuse_request *request, const ww_gpu *gpu, ww_profile *profile,
                      ww_error *error)
{
    ww_survey *survey = ww_survey_of(request);
    draft *d = calloc(1, sizeof *d);
    const bool has_memory = survey && d;
    if (has_memory && survey->block.line_count > 0) {
        d->survey = survey;
        describe(d, gpu, profile);
    }
    free(d);
    ww_survey_free(survey);
    return has_memory || ww_fail(error, "out of memory");
}
