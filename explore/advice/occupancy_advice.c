#include "explore/advice/occupancy_advice.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "data/profiles/gpu_resolve.h"
#include "model/base/numbers.h"

enum { SMEM_WITHOUT_OPT_IN_BYTES = 48 * 1024, PORTABLE_CLUSTER_BLOCKS = 8 };

typedef struct adviser {
    const ww_gpu *gpu;
    const ww_block_needs *needs;
    ww_occupancy_advice *advice;
} adviser;

__attribute__((format(printf, 2, 3))) static void append(char text[WW_ADVICE_BYTES],
                                                         const char *format, ...)
{
    const size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text + used, WW_ADVICE_BYTES - used, format, arguments);
    va_end(arguments);
}

static char *new_line(const adviser *at, bool is_essential)
{
    ww_advice_line *line = &at->advice->lines[at->advice->line_count++];
    line->is_essential = is_essential;
    return line->text;
}

static const char *plural(int count)
{
    return count == 1 ? "" : "s";
}

static void append_blocks(char *text, int blocks, double occupancy)
{
    append(text, "%d block%s (%.3g%%)", blocks, plural(blocks), 100 * occupancy);
}

static bool binds(const adviser *at, ww_limit limit)
{
    return (at->advice->occupancy.limiters >> limit) & 1U;
}

// The amounts in which the cut differs from what was asked.
static void append_cut(const adviser *at, char *text)
{
    const ww_block_needs *cut = &at->advice->cut;
    const char *joint = "";
    if (cut->threads != at->needs->threads) {
        append(text, "%d thread%s a block", cut->threads, plural(cut->threads));
        joint = " and ";
    }
    for (ww_block_resource resource = 0; resource < WW_NEED_COUNT; resource++) {
        const int amount = ww_need_of(at->gpu, cut, resource);
        if (amount != ww_need_of(at->gpu, at->needs, resource)) {
            append(text, "%s%d %s", joint, amount, ww_need_labels[resource].title);
            joint = " and ";
        }
    }
    if (cut->cluster_blocks != at->needs->cluster_blocks) {
        append(text, cut->cluster_blocks > 1 ? "%sclusters of %d" : "%sno clusters (%d block each)",
               joint, cut->cluster_blocks);
    }
}

static void write_bounds(const adviser *at, const ww_block_needs *needs)
{
    ww_occupancy_advice *advice = at->advice;
    const ww_occupancy occupancy = ww_occupancy_of(at->gpu, needs);
    // HIP's second argument counts wavefronts on a SIMD, where CUDA's counts blocks on an SM.
    const bool is_amd = at->gpu->vendor == WW_VENDOR_AMD;
    (void)snprintf(advice->launch_bounds, sizeof advice->launch_bounds, "__launch_bounds__(%d, %d)",
                   needs->threads,
                   is_amd ? ww_divide_up(occupancy.warps_per_sm, at->gpu->schedulers)
                          : occupancy.blocks_per_sm);
    if (!is_amd && needs->regs >= 0) {
        (void)snprintf(advice->compiler_flag, sizeof advice->compiler_flag, "-maxrregcount=%d",
                       ww_min_int(ww_cliffs_of(at->gpu, needs, WW_NEED_REGS).same_to,
                                  at->gpu->max_regs_per_thread));
    }
}

static bool cut_lowers_registers(const adviser *at)
{
    const ww_block_needs *cut = &at->advice->cut;
    return at->advice->has_cut && (cut->regs < at->needs->regs || cut->agprs < at->needs->agprs ||
                                   cut->sgprs < at->needs->sgprs);
}

static void append_paste(const adviser *at, char *text)
{
    append(text, "%s", at->advice->launch_bounds);
    if (at->advice->compiler_flag[0] != '\0') {
        append(text, " or %s", at->advice->compiler_flag);
    }
}

static void say_why_registers_refuse(const adviser *at, char *text)
{
    const ww_gpu *gpu = at->gpu;
    const int most =
        ww_max_int(at->needs->regs, gpu->vendor == WW_VENDOR_AMD ? at->needs->agprs : 0);
    if (most > gpu->max_regs_per_thread) {
        append(text, "%d registers a thread is over the limit of %d", most,
               gpu->max_regs_per_thread);
        return;
    }
    const int warps = at->advice->occupancy.warps_per_block;
    const long long per_warp = ww_allocated_regs_per_warp(gpu, at->needs);
    const int most_regs = ww_min_int(gpu->regs_per_block, gpu->regs_per_sm);
    append(text, "the block's %d %s %lld registers each, %lld in all, ", warps,
           warps == 1 ? "warp takes" : "warps take", per_warp, per_warp * warps);
    append(text,
           per_warp * warps > most_regs ? "and a block may have %d"
                                        : "which is under %d but does not fit, since each "
                                          "scheduler has its own part of the file",
           most_regs);
}

static void say_why_refused(const adviser *at, ww_limit limit, char *text)
{
    const ww_gpu *gpu = at->gpu;
    const ww_block_needs *needs = at->needs;
    const int most_smem_bytes =
        ww_min_int(gpu->smem_per_block_max_bytes,
                   ww_max_int(gpu->smem_per_sm_bytes - gpu->smem_reserved_bytes, 0));
    if (limit == WW_LIMIT_WARPS) {
        append(text, "%d threads a block is over the limit of %d", needs->threads,
               ww_min_int(gpu->max_threads_per_block, gpu->max_warps_per_sm * gpu->warp_size));
    } else if (limit == WW_LIMIT_REGISTERS) {
        say_why_registers_refuse(at, text);
    } else if (limit == WW_LIMIT_SHARED_MEMORY && needs->smem_bytes > most_smem_bytes) {
        append(text, "%d bytes of shared memory is %lld bytes over the limit of %d a block",
               needs->smem_bytes, (long long)needs->smem_bytes - most_smem_bytes, most_smem_bytes);
    } else if (limit == WW_LIMIT_CLUSTER && gpu->max_cluster_blocks == 1) {
        append(text, "this GPU has no thread-block clusters");
    } else if (limit == WW_LIMIT_CLUSTER) {
        append(text, "a cluster of %d blocks is over the limit of %d", needs->cluster_blocks,
               ww_largest_cluster(gpu));
    } else if (limit == WW_LIMIT_FEATURES) {
        append(text, "the code uses %s", ww_lacked_feature(gpu, needs->features));
    } else {
        append(text, "one block is past the limit on %s", ww_limit_labels[limit].title);
    }
}

static void add_if_fitting(const adviser *at, const char *name)
{
    ww_occupancy_advice *advice = at->advice;
    ww_gpu other;
    ww_error unused;
    if (advice->fitting_count < WW_MAX_FITTING_GPUS && ww_gpu_resolve(name, &other, &unused) &&
        other.vendor == at->gpu->vendor && ww_occupancy_of(&other, at->needs).blocks_per_sm > 0) {
        (void)snprintf(advice->fitting_gpus[advice->fitting_count++],
                       sizeof advice->fitting_gpus[0], "%.15s", name);
    }
}

// One card stands for each family in use, since a list of every card would bury the answer.
static void say_where_it_fits(const adviser *at)
{
    static const char *const families[][2] = {
        {"sm_70", "v100"},   {"sm_75", "t4"},      {"sm_80", "a100"},     {"sm_86", "rtx3090"},
        {"sm_87", "orin"},   {"sm_89", "rtx4090"}, {"sm_90", "h100"},     {"sm_100", "b200"},
        {"sm_103", "b300"},  {"sm_110", "thor"},   {"sm_120", "rtx5090"}, {"gfx908", "mi100"},
        {"gfx90a", "mi210"}, {"gfx942", "mi300x"}, {"gfx950", "mi355x"}};
    if (at->needs->threads > at->gpu->max_threads_per_block) {
        return; // all GPUs have one limit, and a lower one is the kernel's own
    }
    ww_occupancy_advice *advice = at->advice;
    char *text = NULL;
    for (size_t i = 0; i < WW_LENGTH(families); i++) {
        const int before = advice->fitting_count;
        add_if_fitting(at, families[i][0]);
        if (advice->fitting_count > before) {
            text = text ? text : new_line(at, true);
            append(text, "%s%s (%s)", before ? ", " : "As it is, it fits ", families[i][1],
                   families[i][0]);
        }
    }
    if (text) {
        append(text, ".");
    }
}

static void advise_refused(const adviser *at)
{
    ww_occupancy_advice *advice = at->advice;
    const char *joint = ": ";
    append(advice->summary, "This cannot launch on %s", at->gpu->name);
    for (ww_limit limit = 0; limit < WW_LIMIT_COUNT; limit++) {
        if (binds(at, limit)) {
            append(advice->summary, "%s", joint);
            say_why_refused(at, limit, advice->summary);
            joint = "; ";
        }
    }
    append(advice->summary, ".");

    advice->has_cut = ww_cut_needs_to_launch(at->gpu, &advice->cut);
    const ww_cliff largest = ww_largest_block(at->gpu, at->needs);
    if (largest.amount != WW_UNSET) {
        append(new_line(at, true), "The largest block that launches is %d threads.",
               largest.amount);
    }
    if (advice->has_cut && (largest.amount != advice->cut.threads || cut_lowers_registers(at))) {
        char *text = new_line(at, true);
        append(text,
               largest.amount != WW_UNSET ? "Or go down to " : "The nearest that launches has ");
        append_cut(at, text);
        if (cut_lowers_registers(at)) {
            write_bounds(at, &advice->cut);
            append(text, ": ");
            append_paste(at, text);
        }
        append(text, ".");
    }
    say_where_it_fits(at);
}

static void summarise(const adviser *at)
{
    const ww_occupancy *occupancy = &at->advice->occupancy;
    char *text = at->advice->summary;
    append(text, "Occupancy is %.3g%%: %d block%s of %d threads, %d of %d warps an SM",
           100 * occupancy->occupancy, occupancy->blocks_per_sm, plural(occupancy->blocks_per_sm),
           at->needs->threads, occupancy->warps_per_sm, at->gpu->max_warps_per_sm);
    const char *joint = ", limited by ";
    for (ww_limit limit = 0; limit < WW_LIMIT_COUNT; limit++) {
        if (binds(at, limit)) {
            append(text, "%s%s", joint, ww_limit_labels[limit].title);
            joint = " and ";
        }
    }
    append(text, ".");
}

static void say_how_to_gain_a_block(const adviser *at)
{
    ww_occupancy_advice *advice = at->advice;
    advice->has_cut = ww_cut_needs_for(at->gpu, advice->occupancy.blocks_per_sm + 1, &advice->cut);
    const bool pastes_cut = cut_lowers_registers(at);
    write_bounds(at, pastes_cut ? &advice->cut : at->needs);
    if (advice->has_cut) {
        const ww_occupancy gained = ww_occupancy_of(at->gpu, &advice->cut);
        char *text = new_line(at, true);
        append_blocks(text, gained.blocks_per_sm, gained.occupancy);
        append(text, " need at most ");
        append_cut(at, text);
        if (pastes_cut) {
            append(text, ": ");
            append_paste(at, text);
        }
        append(text, ".");
    }
    if (!pastes_cut) {
        char *text = new_line(at, false);
        append(text, "To hold this occupancy as the code grows: ");
        append_paste(at, text);
        append(text, ".");
    }
}

static void say_where_cliffs_are(const adviser *at, ww_block_resource resource)
{
    const ww_cliffs cliffs = ww_cliffs_of(at->gpu, at->needs, resource);
    if (cliffs.same_from == cliffs.same_to && cliffs.worse.amount == WW_UNSET) {
        return;
    }
    char *text = new_line(at, resource == WW_NEED_REGS);
    const char *title = ww_need_labels[resource].title;
    if (cliffs.same_from == cliffs.same_to) {
        append(text, "%d %s is at the edge", cliffs.same_to, title);
    } else if (cliffs.better.amount == WW_UNSET) {
        append(text, "Up to %d %s all give the same", cliffs.same_to, title);
    } else {
        append(text, "%d to %d %s all give the same", cliffs.same_from, cliffs.same_to, title);
    }
    if (cliffs.worse.amount != WW_UNSET && cliffs.worse.blocks_per_sm == 0) {
        append(text, "; %d cannot launch", cliffs.worse.amount);
    } else if (cliffs.worse.amount != WW_UNSET) {
        append(text, "; %d would give ", cliffs.worse.amount);
        append_blocks(text, cliffs.worse.blocks_per_sm, cliffs.worse.occupancy);
    }
    append(text, ".");
}

// People divide the register file by the block's registers, and wonder at the answer.
static void say_why_division_misleads(const adviser *at)
{
    const ww_gpu *gpu = at->gpu;
    const ww_occupancy *occupancy = &at->advice->occupancy;
    const int regs = at->needs->regs + ww_max_int(ww_need_of(gpu, at->needs, WW_NEED_AGPRS), 0);
    if (!binds(at, WW_LIMIT_REGISTERS) || regs <= 0) {
        return;
    }
    const int plain = gpu->regs_per_sm / regs / at->needs->threads;
    const int per_warp = ww_allocated_regs_per_warp(gpu, at->needs);
    if (plain > occupancy->blocks_per_sm) {
        append(new_line(at, false),
               "Plain division gives %d blocks, but a warp takes %d registers (%d a thread) and "
               "the register file is split %d ways, each part holding %d whole warps.",
               plain, per_warp, per_warp / gpu->warp_size, gpu->schedulers,
               gpu->regs_per_sm / gpu->schedulers / per_warp);
    }
}

static void say_how_clusters_fit(const adviser *at)
{
    const int size = at->needs->cluster_blocks;
    const int blocks_per_sm = at->advice->occupancy.blocks_per_sm;
    const double blocks = ww_wave_blocks(at->gpu, size, blocks_per_sm);
    char *text = new_line(at, true);
    append(text,
           "A cluster lies in one GPC, so %.0f clusters of %d run at once, in %.0f of the %.0f "
           "block slots. Cards differ: cudaOccupancyMaxActiveClusters gives yours.",
           blocks / size, size, blocks, ww_wave_blocks(at->gpu, 1, blocks_per_sm));
    if (size > PORTABLE_CLUSTER_BLOCKS) {
        append(text, " Past %d, set cudaFuncAttributeNonPortableClusterSizeAllowed.",
               PORTABLE_CLUSTER_BLOCKS);
    }
}

static void say_what_else_matters(const adviser *at)
{
    const ww_gpu *gpu = at->gpu;
    const ww_block_needs *needs = at->needs;
    const ww_occupancy *occupancy = &at->advice->occupancy;
    ww_block_needs unforced = *needs;
    unforced.carveout_bytes = WW_UNSET;
    const ww_occupancy lifted = ww_occupancy_of(gpu, &unforced);
    if (lifted.blocks_per_sm > occupancy->blocks_per_sm) {
        char *text = new_line(at, true);
        append(text, "The carve-out of %d bytes binds; %d would give ", occupancy->carveout_bytes,
               lifted.carveout_bytes);
        append_blocks(text, lifted.blocks_per_sm, lifted.occupancy);
        append(text,
               ": cudaFuncSetAttribute(kernel, "
               "cudaFuncAttributePreferredSharedMemoryCarveout, %d).",
               lifted.carveout_bytes * 100 / ww_max_int(gpu->smem_per_sm_bytes, 1));
    }
    const ww_cliff fullest = ww_fullest_block(gpu, needs);
    if (fullest.occupancy > occupancy->occupancy) {
        append(new_line(at, false),
               "%d threads a block would give %.3g%% in place of %.3g%%, if the code allows it%s.",
               fullest.amount, 100 * fullest.occupancy, 100 * occupancy->occupancy,
               needs->smem_bytes > 0 ? " with the same shared memory" : "");
    }
    if (needs->threads % gpu->warp_size != 0) {
        append(new_line(at, false), "The block's last warp runs %d of its %d threads.",
               needs->threads % gpu->warp_size, gpu->warp_size);
    }
    if (gpu->vendor == WW_VENDOR_NVIDIA && needs->smem_bytes > SMEM_WITHOUT_OPT_IN_BYTES) {
        append(new_line(at, false),
               "Shared memory past 48 KiB must be dynamic, after cudaFuncSetAttribute(kernel, "
               "cudaFuncAttributeMaxDynamicSharedMemorySize, bytes).");
    }
    if (needs->regs > gpu->max_regs_per_thread) {
        append(new_line(at, false), "No compiler gives a thread more than %d registers.",
               gpu->max_regs_per_thread);
    }
    if (ww_gpu_is_impossible(gpu)) {
        append(new_line(at, false), WW_IMPOSSIBLE_GPU_WORDS);
    }
    if (needs->cluster_blocks > 1) {
        say_how_clusters_fit(at);
    }
}

void ww_advise_on_occupancy(const ww_gpu *gpu, const ww_block_needs *needs,
                            ww_occupancy_advice *advice)
{
    *advice = (ww_occupancy_advice){.occupancy = ww_occupancy_of(gpu, needs), .cut = *needs};
    const adviser at = {gpu, needs, advice};
    if (advice->occupancy.blocks_per_sm == 0) {
        advise_refused(&at);
        return;
    }
    summarise(&at);
    say_how_to_gain_a_block(&at);
    for (ww_block_resource resource = 0; resource < WW_NEED_COUNT; resource++) {
        if (ww_need_of(gpu, needs, resource) > (resource == WW_NEED_BARRIERS)) {
            say_where_cliffs_are(&at, resource);
        }
    }
    say_why_division_misleads(&at);
    say_what_else_matters(&at);
}
