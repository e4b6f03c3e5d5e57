#include "explore/space/legality.h"

#include <ctype.h>
#include <string.h>

#include "data/code/runnable.h"
#include "explore/space/reruns.h"

static const ww_legality legal = {WW_LEGAL, ""};
static const char adds_threads[] = "it adds threads, which need a bounds check";

static ww_legality rewrite(const char *why)
{
    return (ww_legality){WW_NEEDS_REWRITE, why};
}

static ww_legality impossible(const char *why)
{
    return (ww_legality){WW_IMPOSSIBLE, why};
}

static ww_legality worse(ww_legality a, ww_legality b)
{
    return b.kind > a.kind ? b : a;
}

static bool counts_any(const ww_profile *profile, ww_count first, ww_count last)
{
    for (ww_count kind = first; kind <= last; kind++) {
        if (profile->count[kind] > 0) {
            return true;
        }
    }
    return false;
}

static bool has_warpgroups(const ww_profile *profile)
{
    return profile->count[WW_TENSOR_ASYNC] > 0 || profile->limits.sets_registers ||
           profile->measured.stall_cycles[WW_REASON_GMMA] > 0;
}

static ww_legality legality_of_cap(const ww_prepared_launch *launch, const ww_scenario *scenario)
{
    const ww_profile *profile = &launch->profile;
    const int cap = scenario->config.regs_cap;
    if (cap == WW_UNSET || cap == profile->launch.regs) {
        return legal;
    }
    const bool is_lower = cap < profile->launch.regs;
    if (profile->limits.sets_registers) {
        return is_lower ? impossible("its warps trade registers with setmaxnreg, and would wait "
                                     "for ever on a smaller pool")
                        : legal;
    }
    const ww_spill_ladder *ladder = ww_ladder_for(launch, scenario);
    if (ladder && cap <= ladder->regs_refused) {
        return impossible("ptxas cannot build it with so few registers");
    }
    if (!is_lower || (ladder && cap >= ladder->rungs[0].regs_cap)) {
        return legal;
    }
    if (has_warpgroups(profile)) {
        return rewrite("warpgroup instructions cannot spill, so ptxas may refuse the cap");
    }
    return cap < WW_LOWEST_CAP && scenario->gpu.vendor == WW_VENDOR_NVIDIA
               ? rewrite("ptxas does not go below 24 registers")
               : legal;
}

// What binds a block's threads to each other.
static const char *why_threads_cooperate(const ww_profile *profile)
{
    if (has_warpgroups(profile)) {
        return "the kernel uses warpgroup instructions";
    }
    if (profile->launch.cluster_blocks > 1) {
        return "the kernel runs in clusters";
    }
    if (ww_has_shared_memory(&profile->launch) ||
        counts_any(profile, WW_SHARED_LOADS, WW_BULK_COPIES)) {
        return "the kernel uses shared memory";
    }
    if (profile->count[WW_BARRIERS] > 0 || profile->measured.stall_cycles[WW_REASON_BARRIER] > 0) {
        return "the kernel uses barriers";
    }
    if (profile->count[WW_TENSOR] > 0) {
        return "the kernel lays out tensor tiles by warp";
    }
    return profile->count[WW_SHUFFLES] > 0 ? "the kernel's threads exchange values" : NULL;
}

// The launch is not the user's to write. These are the marks that CUB, Thrust, CUTLASS, PyTorch,
// Kokkos, OpenMP, OpenACC, Julia and Triton leave in a kernel's name.
static bool is_launched_by_others(const char *kernel)
{
    static const char *const marks[] = {"cub::",    "thrust::",       "cutlass",          "at::",
                                        "Kokkos::", "nvkernel_",      "__omp_offloading", "julia_",
                                        "triton_",  "CuKernelContext"};
    for (size_t i = 0; kernel && i < WW_LENGTH(marks); i++) {
        const char *found = strstr(kernel, marks[i]);
        if (found && (found == kernel || !isalnum((unsigned char)found[-1]))) {
            return true;
        }
    }
    return false;
}

// Without the code, these are the signs of a kernel that gives blockIdx a meaning of its own.
static const char *why_block_looks_fixed(const ww_profile *profile, const ww_shape *own,
                                         const ww_shape *shape, int warp_size)
{
    if (is_launched_by_others(profile->kernel)) {
        return "a library or a compiler launches it";
    }
    if (profile->launch.block_threads % warp_size != 0) {
        return "its block is not whole warps, so it may be a size of the problem";
    }
    for (int axis = 0; axis < 3; axis++) {
        const bool is_used = own->block[axis] > 1 || own->grid[axis] > 1 || shape->block[axis] > 1;
        if (is_used && (own->block[axis] == 1 || own->grid[axis] == 1)) {
            return "its block and its grid do not span the same axes";
        }
    }
    return NULL;
}

static const char *why_code_needs_block(const ww_limits *limits, const ww_shape *own,
                                        const ww_shape *shape)
{
    for (int axis = 0; axis < 3; axis++) {
        if (shape->block[axis] != own->block[axis] && limits->depends_on_block[axis]) {
            return "the kernel does not index by blockIdx * blockDim + threadIdx alone";
        }
    }
    return NULL;
}

static ww_legality legality_without_proof(const ww_profile *profile, const ww_shape *own,
                                          const ww_shape *shape, int warp_size)
{
    const char *why = why_threads_cooperate(profile);
    if (why || profile->hints.fixed_block_shape == 1) {
        return rewrite(why ? why : "the profile says that the block's shape is fixed");
    }
    if (own->grid[0] == 0) {
        return rewrite("the profile lacks the grid's dimensions");
    }
    why = profile->limits.has_code ? why_code_needs_block(&profile->limits, own, shape)
                                   : why_block_looks_fixed(profile, own, shape, warp_size);
    if (why || shape->uneven_axis != WW_UNSET) {
        return rewrite(why ? why : adds_threads);
    }
    return legal;
}

static bool is_power_of_two(int threads)
{
    return (threads & (threads - 1)) == 0;
}

static bool is_proven(const ww_profile *profile, const ww_rerun *run)
{
    return run && run->is_proof && !run->difference[0] && !has_warpgroups(profile) &&
           profile->launch.cluster_blocks <= 1;
}

bool ww_is_shown_by_run(const ww_prepared_launch *launch, const ww_scenario *scenario)
{
    const ww_rerun *run = ww_rerun_of_shape(launch, scenario);
    return is_proven(&launch->profile, run) && run->is_followed;
}

static ww_legality legality_of_shape(const ww_prepared_launch *launch, const ww_scenario *scenario)
{
    const ww_config *config = &scenario->config;
    if (config->block_threads == WW_UNSET && config->block_width == WW_UNSET &&
        config->block_depth == WW_UNSET && config->grid_blocks == WW_UNSET) {
        return legal;
    }
    const ww_shape own = ww_shape_of(launch, NULL);
    const ww_shape shape = ww_shape_of(launch, config);
    if (ww_is_same_shape(&own, &shape) &&
        (config->grid_blocks == WW_UNSET ||
         config->grid_blocks == launch->profile.launch.grid_blocks)) {
        return legal;
    }
    if (shape.block[2] > WW_DEEPEST_BLOCK || shape.grid[1] > WW_TALLEST_GRID ||
        shape.grid[2] > WW_TALLEST_GRID) {
        return rewrite("CUDA allows 64 threads along z, and 65,535 blocks along y and z");
    }
    const ww_profile *profile = &launch->profile;
    const ww_spill_ladder *ladder = ww_ladder_for(launch, scenario);
    const bool is_compiled = ladder && ladder->block_threads != WW_UNSET;
    const int threads = shape.block[0] * shape.block[1] * shape.block[2];
    if (!is_compiled && profile->limits.requires_block &&
        (threads != profile->launch.block_threads || shape.block[0] != own.block[0])) {
        return impossible("the kernel requires its own block (.reqntid)");
    }
    const int most = is_compiled ? ladder->most_block_threads : profile->limits.block_threads;
    if (most > 0 && threads > most) {
        return impossible("the block is larger than the kernel's launch bounds");
    }
    const ww_rerun *run = ww_rerun_of_shape(launch, scenario);
    if (run && run->difference[0]) {
        return rewrite(run->difference);
    }
    if (is_proven(profile, run)) {
        return legal;
    }
    const double all_threads = (double)profile->launch.grid_blocks * profile->launch.block_threads;
    if (config->grid_blocks != WW_UNSET && (double)config->grid_blocks * threads != all_threads) {
        return rewrite(run ? "its data could not be followed through another number of threads"
                           : "another number of threads needs a grid-stride loop");
    }
    if (is_compiled && own.grid[0] > 0 && profile->launch.cluster_blocks <= 1) {
        if (run && why_threads_cooperate(profile) &&
            is_power_of_two(profile->launch.block_threads) && !is_power_of_two(threads)) {
            return rewrite("its data could not be followed, and threads that cooperate often need "
                           "a power of two");
        }
        return shape.uneven_axis == WW_UNSET ? legal : rewrite(adds_threads);
    }
    if (launch->prepared.work.is_debug_build && !profile->limits.has_code) {
        return rewrite("a debug build's counters do not show how the kernel uses its block");
    }
    return legality_without_proof(profile, &own, &shape, launch->gpu.warp_size);
}

ww_legality ww_legality_of(const ww_prepared_launch *launch, const ww_scenario *scenario)
{
    if (launch->profile.limits.refusal) {
        return impossible(launch->profile.limits.refusal);
    }
    const ww_config *config = &scenario->config;
    ww_legality found =
        worse(legality_of_shape(launch, scenario), legality_of_cap(launch, scenario));
    if (config->smem_bytes != WW_UNSET &&
        config->smem_bytes <
            launch->prepared.baseline.needs.smem_bytes + ww_smem_added_bytes(launch, scenario)) {
        found = worse(found, rewrite("the kernel must be made to use less shared memory"));
    }
    return found;
}

int ww_least_legal_cap(const ww_prepared_launch *launch, const ww_scenario *scenario)
{
    ww_scenario capped = *scenario;
    capped.config.regs_cap = 1;
    while (capped.config.regs_cap < launch->profile.launch.regs &&
           legality_of_cap(launch, &capped).kind != WW_LEGAL) {
        capped.config.regs_cap++;
    }
    return capped.config.regs_cap;
}
