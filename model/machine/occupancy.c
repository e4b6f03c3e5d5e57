#include "model/machine/occupancy.h"

#include <limits.h>

#include "model/base/numbers.h"

const ww_label ww_limit_labels[WW_LIMIT_COUNT] = {
    [WW_LIMIT_WARPS] = {"warps", "warp slots"},
    [WW_LIMIT_BLOCKS] = {"blocks", "block slots"},
    [WW_LIMIT_REGISTERS] = {"registers", "registers"},
    [WW_LIMIT_SHARED_MEMORY] = {"shared_memory", "shared memory"},
    [WW_LIMIT_BARRIERS] = {"barriers", "named barriers"},
    [WW_LIMIT_SGPRS] = {"sgprs", "scalar registers"},
    [WW_LIMIT_CLUSTER] = {"cluster", "cluster size"},
    [WW_LIMIT_FEATURES] = {"instruction_set", "instruction set"},
};

// Requests are cut to these, which are past any GPU, so that no product overflows.
enum { MOST_THREADS = 1 << 24, MOST_REGS = 1 << 16, MOST_SMEM_BYTES = 1 << 30 };

// AMD's accumulation registers start at a multiple of 4 after the vector registers. A wavefront
// can name 102 scalar registers, and the compiler counts 6 special ones with them.
enum { AGPR_ALIGNMENT = 4, MAX_SGPRS = 108 };

static int within(int value, int most)
{
    return ww_min_int(ww_max_int(value, 0), most);
}

ww_block_needs ww_block_needs_of(int threads, int regs)
{
    return (ww_block_needs){.threads = threads,
                            .regs = regs,
                            .named_barriers = 1,
                            .agprs = WW_UNSET,
                            .sgprs = WW_UNSET,
                            .carveout_bytes = WW_UNSET,
                            .cluster_blocks = WW_UNSET};
}

int ww_allocated_regs_per_warp(const ww_gpu *gpu, const ww_block_needs *needs)
{
    int regs = within(needs->regs, MOST_REGS);
    if (gpu->vendor == WW_VENDOR_AMD && needs->agprs > 0) {
        // gfx908 keeps them in a file of their own, of the same size; later chips have one file.
        const int agprs = within(needs->agprs, MOST_REGS);
        const bool is_one_file =
            gpu->regs_per_sm / gpu->schedulers / gpu->warp_size > gpu->max_regs_per_thread;
        regs = is_one_file ? ww_round_up(regs, AGPR_ALIGNMENT) + agprs : ww_max_int(regs, agprs);
    }
    return ww_round_up(regs * gpu->warp_size, gpu->reg_granule);
}

int ww_allocated_smem_bytes(const ww_gpu *gpu, const ww_block_needs *needs)
{
    return ww_round_up(within(needs->smem_bytes, MOST_SMEM_BYTES) + gpu->smem_reserved_bytes,
                       gpu->smem_granule_bytes);
}

// From Volta on, NVIDIA's calculator checks the allocation, so it lets 256 pass a limit of 255.
static bool thread_has_too_many_regs(const ww_gpu *gpu, const ww_block_needs *needs)
{
    if (gpu->vendor == WW_VENDOR_AMD) {
        return ww_max_int(needs->regs, needs->agprs) > gpu->max_regs_per_thread;
    }
    return needs->regs > ww_round_up(gpu->max_regs_per_thread, gpu->cc_major >= 7 ? 8 : 1);
}

// Each scheduler has its own part of the register file, and a warp lives in one part: what is left
// over in the parts cannot be pooled.
static int blocks_by_registers(const ww_gpu *gpu, const ww_block_needs *needs, int warps)
{
    const int regs_per_warp = ww_allocated_regs_per_warp(gpu, needs);
    if (regs_per_warp == 0) {
        return INT_MAX;
    }
    // GP100 has two parts, but refuses what would not launch on the four of other Pascal chips.
    const int checked_parts = gpu->cc_major == 6 ? 4 : gpu->schedulers;
    if (thread_has_too_many_regs(gpu, needs) ||
        (long long)regs_per_warp * ww_round_up(warps, checked_parts) > gpu->regs_per_block) {
        return 0;
    }
    return gpu->regs_per_sm / gpu->schedulers / regs_per_warp * gpu->schedulers / warps;
}

static int blocks_by_sgprs(const ww_gpu *gpu, const ww_block_needs *needs, int warps)
{
    if (gpu->vendor != WW_VENDOR_AMD || needs->sgprs <= 0) {
        return INT_MAX;
    }
    return needs->sgprs > MAX_SGPRS
               ? 0
               : gpu->sgprs_per_scheduler / needs->sgprs * gpu->schedulers / warps;
}

// On AMD a workgroup takes one barrier, unless it is a single wavefront.
static int blocks_by_barriers(const ww_gpu *gpu, const ww_block_needs *needs, int warps)
{
    const int barriers = gpu->vendor == WW_VENDOR_AMD ? warps > 1 : needs->named_barriers;
    return gpu->named_barriers_per_sm > 0 && barriers > 0 ? gpu->named_barriers_per_sm / barriers
                                                          : INT_MAX;
}

// The smallest size that the SM can be set to which holds that many bytes, or else its largest.
static int carveout_holding(const ww_gpu *gpu, int bytes)
{
    for (int i = 0; i < gpu->carveout_count; i++) {
        if (gpu->carveout_bytes[i] >= bytes) {
            return ww_min_int(gpu->carveout_bytes[i], gpu->smem_per_sm_bytes);
        }
    }
    return gpu->smem_per_sm_bytes;
}

// A preference that cannot hold one block is raised: just enough from Volta on, and before that to
// the largest size.
static int smem_on_offer(const ww_gpu *gpu, const ww_block_needs *needs, int block_bytes)
{
    if (needs->carveout_bytes < 0) {
        return gpu->smem_per_sm_bytes;
    }
    const int preferred = carveout_holding(gpu, needs->carveout_bytes);
    if (preferred >= block_bytes) {
        return preferred;
    }
    return gpu->cc_major >= 7 ? carveout_holding(gpu, block_bytes) : gpu->smem_per_sm_bytes;
}

static int blocks_by_smem(const ww_gpu *gpu, int block_bytes, int offered_bytes)
{
    if (block_bytes > gpu->smem_per_block_max_bytes + gpu->smem_reserved_bytes) {
        return 0;
    }
    return block_bytes > 0 ? offered_bytes / block_bytes : INT_MAX;
}

static int gpc_sms(const ww_gpu *gpu, int gpc)
{
    return gpu->gpc_count > 0 ? gpu->gpc_sms[gpc % gpu->gpc_count] : gpu->sm_count;
}

// A cluster lies in one GPC, with each of its blocks on an SM of its own.
double ww_wave_blocks(const ww_gpu *gpu, int cluster_blocks, double blocks_per_sm)
{
    if (cluster_blocks <= 1) {
        return blocks_per_sm * gpu->sm_count;
    }
    double clusters = 0;
    for (int gpc = 0, left = gpu->sm_count; left > 0; gpc++) {
        const int sms = ww_min_int(gpc_sms(gpu, gpc), left);
        clusters += sms >= cluster_blocks ? floor(sms * blocks_per_sm / cluster_blocks) : 0;
        left -= sms;
    }
    return clusters * cluster_blocks;
}

int ww_largest_cluster(const ww_gpu *gpu)
{
    // The first GPC is the largest.
    return ww_min_int(gpu->max_cluster_blocks, ww_min_int(gpc_sms(gpu, 0), gpu->sm_count));
}

ww_occupancy ww_occupancy_of(const ww_gpu *gpu, const ww_block_needs *needs)
{
    const int warps =
        ww_max_int(ww_divide_up(within(needs->threads, MOST_THREADS), gpu->warp_size), 1);
    const bool threads_fit = needs->threads > 0 && needs->threads <= gpu->max_threads_per_block;
    const int block_bytes = ww_allocated_smem_bytes(gpu, needs);
    const int offered_bytes = smem_on_offer(gpu, needs, block_bytes);
    ww_occupancy result = {
        .blocks_per_sm = INT_MAX,
        .warps_per_block = warps,
        .blocks_allowed = {
            [WW_LIMIT_WARPS] = threads_fit ? gpu->max_warps_per_sm / warps : 0,
            [WW_LIMIT_BLOCKS] = gpu->max_blocks_per_sm,
            [WW_LIMIT_REGISTERS] = blocks_by_registers(gpu, needs, warps),
            [WW_LIMIT_SHARED_MEMORY] = blocks_by_smem(gpu, block_bytes, offered_bytes),
            [WW_LIMIT_BARRIERS] = blocks_by_barriers(gpu, needs, warps),
            [WW_LIMIT_SGPRS] = blocks_by_sgprs(gpu, needs, warps),
            [WW_LIMIT_CLUSTER] =
                needs->cluster_blocks > 1 && needs->cluster_blocks > ww_largest_cluster(gpu)
                    ? 0
                    : INT_MAX,
            [WW_LIMIT_FEATURES] = ww_lacked_feature(gpu, needs->features) ? 0 : INT_MAX}};
    for (int limit = 0; limit < WW_LIMIT_COUNT; limit++) {
        result.blocks_per_sm = ww_min_int(result.blocks_per_sm, result.blocks_allowed[limit]);
    }
    for (int limit = 0; limit < WW_LIMIT_COUNT; limit++) {
        result.limiters |= (unsigned)(result.blocks_allowed[limit] == result.blocks_per_sm)
                           << limit;
    }
    result.warps_per_sm = result.blocks_per_sm * warps;
    result.occupancy = (double)result.warps_per_sm / gpu->max_warps_per_sm;

    const bool driver_chooses = needs->carveout_bytes < 0 && gpu->cc_major >= 7;
    result.carveout_bytes =
        driver_chooses ? carveout_holding(gpu, result.blocks_per_sm * block_bytes) : offered_bytes;
    result.l1_bytes =
        gpu->l1_is_unified ? ww_max_int(gpu->l1_bytes - result.carveout_bytes, 0) : gpu->l1_bytes;
    return result;
}

int ww_compiler_waves_per_simd(const ww_gpu *gpu, const ww_block_needs *needs)
{
    ww_block_needs without_registers = *needs;
    without_registers.regs = 0;
    without_registers.agprs = without_registers.sgprs = WW_UNSET;
    ww_gpu without_granule = *gpu;
    without_granule.smem_granule_bytes = 1;
    const int by_workgroups = ww_occupancy_of(&without_granule, &without_registers).warps_per_sm;
    const int by_registers =
        ww_min_int(blocks_by_registers(gpu, needs, 1), blocks_by_sgprs(gpu, needs, 1));
    return ww_divide_up(ww_min_int(by_workgroups, by_registers), gpu->schedulers);
}
