// Decides which builds a profile needs, or makes a profile from a build.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/code/build/kernel_names.h"
#include "data/code/build/series.h"
#include "data/code/build/source.h"
#include "data/code/liveness.h"
#include "data/code/phases.h"
#include "model/machine/occupancy.h"

enum { WARP_THREADS = 32, MOST_REGS = 255, MOST_VARIANTS = 256 };

typedef struct build_plan {
    size_t count;
    ww_variant variants[MOST_VARIANTS]; // by architecture; the profiled block first in each
    const ww_gpu *gpus[MOST_VARIANTS];
    ww_series *series[MOST_VARIANTS];
} build_plan;

static bool add_variant(build_plan *plan, const ww_gpu *gpu, ww_block_shape block, ww_error *error)
{
    const ww_variant variant = {ww_architecture_of(gpu), block};
    for (size_t i = 0; i < plan->count; i++) {
        if (memcmp(&plan->variants[i], &variant, sizeof variant) == 0) {
            return true;
        }
    }
    if (plan->count == MOST_VARIANTS) {
        return ww_fail(error, "more than %d blocks and architectures to compile for; give fewer",
                       MOST_VARIANTS);
    }
    plan->gpus[plan->count] = gpu;
    plan->variants[plan->count++] = variant;
    return true;
}

static bool add_gpu(build_plan *plan, const ww_source_targets *targets, const ww_gpu *gpu,
                    ww_block_shape profiled, ww_error *error)
{
    if (gpu->vendor != WW_VENDOR_NVIDIA) {
        return plan->count > 0 ||
               ww_fail(error, "--source reads CUDA builds, and %s is not NVIDIA's", gpu->name);
    }
    bool ok = add_variant(plan, gpu, profiled, error);
    for (size_t i = 0; ok && profiled.threads != WW_UNSET && i < targets->block_count; i++) {
        ok = add_variant(plan, gpu, targets->blocks[i], error);
    }
    return ok;
}

static ww_block_shape block_for_macros(const ww_source_options *options, const ww_launch *launch)
{
    const int width = launch->block_shape[0] > 0 ? launch->block_shape[0] : launch->block_threads;
    return (ww_block_shape){options->macros[0] ? launch->block_threads : WW_UNSET,
                            options->macros[1] ? width : WW_UNSET};
}

static bool want_step_tops(ww_series *series, const ww_gpu *gpu, int below_regs, ww_error *error)
{
    bool ok = true;
    const int block_warps = ww_divide_up(ww_max_int(series->block.threads, 1), WARP_THREADS);
    for (int warps = ww_divide_up(block_warps, gpu->schedulers);
         ok && warps * gpu->schedulers <= gpu->max_warps_per_sm; warps++) {
        const int cap = ww_regs_for_warps(gpu, warps);
        ok = cap >= ww_min_int(below_regs, MOST_REGS) || cap < 1 ||
             ww_series_want(series, cap, false, error);
    }
    return ok;
}

// ptxas may take more registers when it is offered them, so the need is what it takes of the most.
static int ceiling_of(const ww_series *series, const ww_gpu *gpu)
{
    const int threads = series->limits.requires_block ? series->limits.block_threads : 1;
    const int warps = ww_divide_up(ww_max_int(threads, 1), WARP_THREADS);
    return ww_min_int(ww_regs_for_warps(gpu, ww_divide_up(warps, gpu->schedulers)), MOST_REGS);
}

static void drop_idle_ceiling(ww_series *series, int ceiling)
{
    const int unlimited = ww_max_int(ww_series_free_build(series)->build.regs, WW_LOWEST_CAP);
    for (size_t i = series->member_count; i-- > 0;) {
        const ww_member *member = series->members[i];
        // One that is disassembled has served an earlier launch.
        if (member->regs_cap == ceiling && member->build.regs <= unlimited &&
            !member->code.tallies) {
            series->idle_ceiling = ceiling;
            ww_series_remove(series, i);
        }
    }
}

static bool want_caps(const ww_source *source, ww_series *series, const ww_source_targets *targets,
                      int need, ww_error *error)
{
    const bool has_caps = targets->cap_count > 0 || targets->wants_step_tops;
    bool ok = (targets->call && !has_caps) || ww_series_want_free(source, series, error);
    bool looks_up = targets->wants_step_tops;
    for (size_t i = 0; ok && i < targets->cap_count; i++) {
        looks_up |= targets->caps[i] > need;
        ok = targets->caps[i] > need || (targets->caps[i] == need && !series->limits.has_any) ||
             ww_series_want(series, targets->caps[i], false, error);
    }
    ok =
        ok && (!looks_up || ww_series_want(series, ceiling_of(series, &series->gpu), false, error));
    ok = ok && (!targets->wants_step_tops || want_step_tops(series, &series->gpu, need, error));
    // GPUs of one architecture share a series, but a GPU file may give them other steps.
    for (size_t i = 0; ok && targets->wants_step_tops && i < targets->gpu_count; i++) {
        ok = ww_architecture_of(&targets->gpus[i]) != series->architecture ||
             want_step_tops(series, &targets->gpus[i], need, error);
    }
    return ok;
}

// The first round takes the profile's registers for the need, so that it can keep all cores busy.
// The second has the need itself.
static bool build_round(ww_source *source, const build_plan *plan, const ww_source_targets *targets,
                        int profiled_regs, bool knows_need, ww_error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < plan->count; i++) {
        ww_series *series = plan->series[i];
        if (series) {
            series->gpu = *plan->gpus[i];
            ok = want_caps(source, series, targets,
                           knows_need ? ww_series_most_regs(series) : profiled_regs, error);
        }
    }
    ww_series *own = plan->series[0];
    if (ok && knows_need && ww_series_nearest(own, profiled_regs)->build.regs != profiled_regs &&
        profiled_regs <= MOST_REGS) {
        ok = ww_series_want(own, profiled_regs, false, error);
    }
    ok = ok && ww_source_build_wanted(source, error);
    for (size_t i = 0; ok && i < plan->count; i++) {
        if (plan->series[i]) {
            drop_idle_ceiling(plan->series[i], ceiling_of(plan->series[i], plan->gpus[i]));
        }
    }
    return ok;
}

// Launch bounds that ask for blocks that cannot be resident cost registers for nothing.
static bool note_idle_bounds(const ww_series *series, ww_profile *profile, ww_error *error)
{
    const ww_launch *launch = &profile->launch;
    ww_block_needs needs = ww_block_needs_of(launch->block_threads, launch->regs);
    needs.smem_bytes =
        ww_max_int(launch->smem_static_bytes, 0) + ww_max_int(launch->smem_dynamic_bytes, 0);
    const int allowed =
        ww_occupancy_of(&series->gpu, &needs).blocks_allowed[WW_LIMIT_SHARED_MEMORY];
    return allowed == 0 || series->limits.least_blocks <= allowed ||
           ww_profile_note(profile, error,
                           "Its launch bounds ask for %d blocks an SM, where shared memory allows "
                           "%d; asking for %d leaves it more registers.",
                           series->limits.least_blocks, allowed, allowed);
}

static void warn_of_other_build(const ww_source *source, const ww_member *profiled, int regs)
{
    ww_series *series = profiled->series;
    const ww_member *expected = series->module ? series->members[0] : profiled;
    if (series->has_warned || expected->build.regs == regs) {
        return;
    }
    series->has_warned = true;
    if (series->module) {
        ww_source_warn(source,
                       "as written, %.200s takes %d registers and the profile has %d; a build with "
                       "%d stands for the profiled one. If other flags were profiled, give them "
                       "with --nvcc-flags",
                       series->kernel, expected->build.regs, regs, profiled->build.regs);
    } else {
        ww_source_warn(source,
                       "no build of %.200s has the profile's %d registers; the nearest has %d",
                       series->kernel, regs, profiled->build.regs);
    }
}

static bool can_be_weighed(const ww_profile *profile)
{
    return profile->count[WW_INSTRUCTIONS] > 0 && profile->launch.regs > 0 &&
           profile->launch.block_threads > 0 && profile->launch.grid_blocks > 0;
}

static bool add_phases(ww_code *code, ww_profile *profile, ww_error *error)
{
    if (profile->hints.phase_count > 0 || !code->tallies) {
        return true;
    }
    return ww_find_live_registers(&code->listing, &code->flow, error) &&
           (ww_phases_of(&code->listing, &code->flow, code->runs, &profile->launch,
                         &profile->hints) ||
            ww_fail(error, "out of memory"));
}

static bool attach_plan(ww_source *source, const build_plan *plan, const ww_source_targets *targets,
                        ww_profile *profile, ww_error *error)
{
    const int regs = profile->launch.regs;
    if (!build_round(source, plan, targets, regs, false, error) ||
        !build_round(source, plan, targets, regs, true, error)) {
        return false;
    }
    ww_member *profiled = ww_series_nearest(plan->series[0], regs);
    warn_of_other_build(source, profiled, regs);
    const bool wants_lines = targets->call && source->can_disassemble && profiled->build.code.data;
    if ((wants_lines && !ww_disassemble_with_lines(source, profiled, error)) ||
        !note_idle_bounds(profiled->series, profile, error) ||
        !ww_source_disassemble(source, error)) {
        return false;
    }
    profile->limits = ww_limits_of_series(profiled->series);
    if (profiled->build.cluster_blocks > 1) {
        profile->launch.cluster_blocks = profiled->build.cluster_blocks;
    }
    profile->ladder =
        ww_ladders_of(source, plan->series, plan->count, profiled, profile, targets->call);
    return (profile->ladder || ww_fail(error, "out of memory")) &&
           (!targets->wants_phases || add_phases(&profiled->code, profile, error));
}

ww_attachment ww_source_attach(ww_source *source, const ww_gpu *gpu,
                               const ww_source_targets *targets, ww_profile *profile,
                               ww_error *error)
{
    if (!can_be_weighed(profile)) {
        ww_error_set(error,
                     "launch %s lacks the instruction count, registers, block or grid that "
                     "builds are scaled to",
                     profile->id);
        return WW_NO_SUCH_KERNEL;
    }
    build_plan plan = {0};
    const ww_block_shape block = block_for_macros(&source->options, &profile->launch);
    bool ok = add_gpu(&plan, targets, gpu, block, error);
    for (size_t i = 0; ok && i < targets->gpu_count; i++) {
        ok = add_gpu(&plan, targets, &targets->gpus[i], block, error);
    }
    const ww_attachment found = ok ? ww_source_find_series(source, profile->kernel, plan.variants,
                                                           plan.count, plan.series, error)
                                   : WW_BUILD_FAILED;
    ww_series *own = plan.series[0];
    if (found != WW_ATTACHED || !own) {
        return found;
    }

    if (profile->kernel && !own->has_warned && !ww_is_same_function(profile->kernel, own->entry)) {
        ww_source_warn(source,
                       "--entry gives launch %s, of %.200s, the builds of %.200s; --kernel or "
                       "--launch selects launches",
                       profile->id, profile->kernel, own->kernel);
        own->has_warned = true;
    }
    return attach_plan(source, &plan, targets, profile, error) ? WW_ATTACHED : WW_BUILD_FAILED;
}

static ww_launch assumed_launch(const ww_member *member, ww_launch launch)
{
    const ww_series *series = member->series;
    const int bound = member->build.most_block_threads;
    const int threads = series->block.threads != WW_UNSET ? series->block.threads
                        : bound > 0                       ? bound
                                                          : WW_ASSUMED_BLOCK;
    launch.block_threads = threads;
    launch.block_shape[0] = series->block.width != WW_UNSET ? series->block.width : threads;
    launch.block_shape[1] = threads / launch.block_shape[0];
    launch.block_shape[2] = 1;
    launch.grid_blocks = ww_round_up(ww_divide_up(WW_ASSUMED_THREADS, threads),
                                     ww_max_int(member->build.cluster_blocks, 1));
    const int side = (int)sqrt(WW_ASSUMED_THREADS);
    for (int axis = 0; axis < 3 && launch.block_shape[1] > 1; axis++) {
        launch.grid_shape[axis] = axis < 2 ? ww_divide_up(side, launch.block_shape[axis]) : 1;
        launch.grid_blocks = (axis ? launch.grid_blocks : 1) * launch.grid_shape[axis];
    }
    launch.regs = member->build.regs;
    launch.smem_static_bytes = member->build.smem_bytes;
    launch.smem_dynamic_bytes = 0;
    launch.named_barriers = member->build.barriers;
    launch.stack_bytes = member->build.stack_bytes;
    return launch;
}

bool ww_source_assume_profile(ww_source *source, const ww_gpu *gpu,
                              const ww_source_targets *targets, ww_profile *profile,
                              ww_error *error)
{
    ww_profile_init(profile);
    const ww_block_shape any = {WW_UNSET, WW_UNSET};
    ww_member *member = ww_source_own_build(
        source, gpu, source->options.macros[0] ? targets->blocks[0] : any, 0, error);
    if (!member || !ww_member_has_code(source, member, error)) {
        return false;
    }
    const ww_series *series = member->series;
    // The caps are built here, so that one run of nvdisasm serves them all.
    const build_plan plan = {.count = 1, .gpus = {gpu}, .series = {member->series}};
    if (!build_round(source, &plan, targets, member->build.regs, false, error) ||
        !build_round(source, &plan, targets, member->build.regs, true, error) ||
        !ww_source_disassemble(source, error)) {
        return false;
    }
    snprintf(profile->id, sizeof profile->id, "assumed");
    snprintf(profile->device.name, sizeof profile->device.name, "%s", gpu->name);
    profile->launch = assumed_launch(member, profile->launch);
    ww_code_set_trips(&member->code, WW_ASSUMED_TRIPS);
    const ww_tally executed = ww_code_executed(&member->code);
    const double warps = (double)profile->launch.grid_blocks *
                         ww_divide_up(profile->launch.block_threads, WARP_THREADS);
    for (int kind = 0; kind < WW_OPCODE_KINDS; kind++) {
        profile->count[kind] = warps * executed.count[kind];
    }
    profile->kernel = strdup(series->kernel);
    return profile->kernel || ww_fail(error, "out of memory");
}
