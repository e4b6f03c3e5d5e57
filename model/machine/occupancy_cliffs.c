#include "model/machine/occupancy_cliffs.h"

#include "model/base/numbers.h"

const ww_label ww_need_labels[WW_NEED_COUNT] = {
    [WW_NEED_REGS] = {"regs", "registers"},
    [WW_NEED_AGPRS] = {"agprs", "accumulation registers"},
    [WW_NEED_SGPRS] = {"sgprs", "scalar registers"},
    [WW_NEED_SMEM] = {"smem", "bytes of shared memory"},
    [WW_NEED_BARRIERS] = {"barriers", "named barriers"},
};

enum { USUAL_BLOCK_THREADS = 256, MOST_BARRIERS = 16, LEAST_REGS_CAP = 16 };

static const ww_cliff no_cliff = {.amount = WW_UNSET};

static int *amount_in(ww_block_needs *needs, ww_block_resource resource)
{
    int *const places[WW_NEED_COUNT] = {[WW_NEED_REGS] = &needs->regs,
                                        [WW_NEED_AGPRS] = &needs->agprs,
                                        [WW_NEED_SGPRS] = &needs->sgprs,
                                        [WW_NEED_SMEM] = &needs->smem_bytes,
                                        [WW_NEED_BARRIERS] = &needs->named_barriers};
    return places[resource];
}

int ww_need_of(const ww_gpu *gpu, const ww_block_needs *needs, ww_block_resource resource)
{
    const bool is_amd = gpu->vendor == WW_VENDOR_AMD;
    if (((resource == WW_NEED_AGPRS || resource == WW_NEED_SGPRS) && !is_amd) ||
        (resource == WW_NEED_BARRIERS && (is_amd || gpu->named_barriers_per_sm == 0))) {
        return WW_UNSET;
    }
    ww_block_needs copy = *needs;
    return ww_max_int(*amount_in(&copy, resource), WW_UNSET);
}

static int most_of(const ww_gpu *gpu, ww_block_resource resource)
{
    if (resource == WW_NEED_SMEM) {
        return gpu->smem_per_block_max_bytes;
    }
    return resource == WW_NEED_BARRIERS ? MOST_BARRIERS : gpu->max_regs_per_thread;
}

// No compiler goes below 16 registers on request, so no advice does.
static int least_of(ww_block_resource resource, int present)
{
    return ww_min_int(resource == WW_NEED_REGS ? LEAST_REGS_CAP : 0, present);
}

static ww_cliff cliff_at(const ww_gpu *gpu, ww_block_needs needs, ww_block_resource resource,
                         int amount)
{
    *amount_in(&needs, resource) = amount;
    const ww_occupancy occupancy = ww_occupancy_of(gpu, &needs);
    return (ww_cliff){amount, occupancy.blocks_per_sm, occupancy.occupancy};
}

// The largest amount from low to high that gives that many blocks, or low - 1. Asking for more
// never gives more blocks, save where it makes the driver raise a carve-out that was set too low.
static int largest_giving(const ww_gpu *gpu, const ww_block_needs *needs,
                          ww_block_resource resource, int blocks, int low, int high)
{
    while (low <= high) {
        const int middle = low + (high - low) / 2;
        if (cliff_at(gpu, *needs, resource, middle).blocks_per_sm >= blocks) {
            low = middle + 1;
        } else {
            high = middle - 1;
        }
    }
    return low - 1;
}

ww_cliffs ww_cliffs_of(const ww_gpu *gpu, const ww_block_needs *needs, ww_block_resource resource)
{
    const int present = ww_need_of(gpu, needs, resource);
    const int blocks = ww_occupancy_of(gpu, needs).blocks_per_sm;
    const int least = least_of(resource, present);
    const int most = most_of(gpu, resource);
    const int better =
        largest_giving(gpu, needs, resource, blocks + 1, least, ww_min_int(present - 1, most));
    ww_cliffs cliffs = {.same_from = better + 1,
                        .same_to = present,
                        .better =
                            better < least ? no_cliff : cliff_at(gpu, *needs, resource, better),
                        .worse = no_cliff};
    if (present < most) {
        cliffs.same_to = largest_giving(gpu, needs, resource, blocks, present + 1, most);
    }
    if (cliffs.same_to < most) {
        cliffs.worse = cliff_at(gpu, *needs, resource, cliffs.same_to + 1);
    }
    return cliffs;
}

bool ww_cut_needs_for(const ww_gpu *gpu, int blocks_per_sm, ww_block_needs *needs)
{
    // One change is easier to make than two.
    for (ww_block_resource resource = 0; resource < WW_NEED_COUNT; resource++) {
        const int asked = ww_need_of(gpu, needs, resource);
        const int least = least_of(resource, asked);
        const int amount = largest_giving(gpu, needs, resource, blocks_per_sm, least,
                                          ww_min_int(asked, most_of(gpu, resource)));
        if (asked != WW_UNSET && amount >= least) {
            *amount_in(needs, resource) = amount;
            return true;
        }
    }
    // Otherwise start from the least of everything, and give back as much of each as still fits.
    ww_block_needs cut = *needs;
    for (ww_block_resource resource = 0; resource < WW_NEED_COUNT; resource++) {
        const int asked = ww_need_of(gpu, needs, resource);
        if (asked != WW_UNSET) {
            *amount_in(&cut, resource) = least_of(resource, asked);
        }
    }
    if (ww_occupancy_of(gpu, &cut).blocks_per_sm < blocks_per_sm) {
        return false;
    }
    for (ww_block_resource resource = 0; resource < WW_NEED_COUNT; resource++) {
        const int asked = ww_need_of(gpu, needs, resource);
        if (asked != WW_UNSET) {
            *amount_in(&cut, resource) =
                largest_giving(gpu, &cut, resource, blocks_per_sm, least_of(resource, asked) + 1,
                               ww_min_int(asked, most_of(gpu, resource)));
        }
    }
    *needs = cut;
    return true;
}

bool ww_cut_needs_to_launch(const ww_gpu *gpu, ww_block_needs *needs)
{
    const int most_threads =
        ww_min_int(gpu->max_threads_per_block, gpu->max_warps_per_sm * gpu->warp_size);
    needs->threads = ww_min_int(needs->threads, most_threads);
    needs->cluster_blocks = ww_min_int(needs->cluster_blocks, ww_largest_cluster(gpu));
    return ww_cut_needs_for(gpu, 1, needs);
}

static ww_cliff block_of(const ww_gpu *gpu, ww_block_needs needs, int threads)
{
    needs.threads = threads;
    const ww_occupancy occupancy = ww_occupancy_of(gpu, &needs);
    return (ww_cliff){threads, occupancy.blocks_per_sm, occupancy.occupancy};
}

ww_cliff ww_largest_block(const ww_gpu *gpu, const ww_block_needs *needs)
{
    const int most_threads = ww_min_int(needs->threads, gpu->max_threads_per_block);
    for (int warps = most_threads / gpu->warp_size; warps > 0; warps--) {
        const ww_cliff block = block_of(gpu, *needs, warps * gpu->warp_size);
        if (block.blocks_per_sm > 0) {
            return block;
        }
    }
    return no_cliff;
}

static double distance_from_usual(int threads)
{
    return fabs(log((double)threads / USUAL_BLOCK_THREADS));
}

ww_cliff ww_fullest_block(const ww_gpu *gpu, const ww_block_needs *needs)
{
    ww_cliff fullest = no_cliff;
    for (int threads = gpu->warp_size; threads <= gpu->max_threads_per_block;
         threads += gpu->warp_size) {
        const ww_cliff block = block_of(gpu, *needs, threads);
        if (block.occupancy > fullest.occupancy ||
            (block.blocks_per_sm > 0 && block.occupancy == fullest.occupancy &&
             distance_from_usual(threads) < distance_from_usual(fullest.amount))) {
            fullest = block;
        }
    }
    return fullest;
}
