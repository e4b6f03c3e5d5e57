#include "explore/space/rerunning.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/code/counted_code.h"
#include "data/code/provenance.h"
#include "data/profiles/profile_copy.h"

// Each run takes about a tenth of a second, and keeps some ten kilobytes.
enum { MOST_RUNS = 4096, MOST_GPUS = 64 };

// A run's own ladder has its one build, so that the model knows its spills from its arrays.
typedef struct kept_launch {
    ww_prepared_launch launch;
    ww_spill_ladder ladder;
    ww_spill_rung rung;
} kept_launch;

struct ww_owned_reruns {
    ww_reruns reruns;
    ww_gpu gpus[MOST_GPUS];
    ww_owned_reruns *next;
};

typedef struct runner {
    const ww_rerun_plan *plan;
    const ww_prepared_launch *launch;
    ww_reruns *all;
    ww_run own;        // of the launch itself
    double time_scale; // the launch's time over that run's
    size_t shape_count;
    ww_config shapes[MOST_RUNS];
} runner;

const char *ww_usual_blocks(const ww_launch *launch)
{
    if (launch->block_shape[2] > 1 || launch->grid_shape[2] > 1) {
        return "32x4x1,32x8x1,16x16x1,64x4x1,32x2x2,32x4x2,16x4x4,32x2x4,32x8x2,32x4x4,16x8x4,"
               "8x8x8";
    }
    return launch->block_shape[1] > 1 || launch->grid_shape[1] > 1
               ? "32x2,16x8,32x4,128x1,8x32,16x16,32x8,64x4,256x1,32x16,128x4,32x32"
               : "32,64,128,256,512,1024";
}

static bool sets_shape(const ww_axis *axis)
{
    return strncmp(axis->knob->name, "block", strlen("block")) == 0 ||
           strcmp(axis->knob->name, "grid") == 0;
}

static void add_shape(runner *state, const ww_config *config)
{
    const ww_shape shape = ww_shape_of(state->launch, config);
    for (size_t i = 0; i < state->shape_count; i++) {
        const ww_shape listed = ww_shape_of(state->launch, &state->shapes[i]);
        if (ww_is_same_shape(&shape, &listed)) {
            return;
        }
    }
    if (shape.grid[0] > 0) {
        state->shapes[state->shape_count++] = *config;
    }
}

static void add_usual_grids(runner *state)
{
    ww_scenario scenario;
    ww_prediction prediction;
    int64_t grids[WW_USUAL_GRIDS];
    ww_space_baseline(state->plan->space, state->launch, &scenario);
    ww_launch_evaluate(state->launch, &scenario, &prediction);
    const int count = ww_usual_grids(&prediction, grids);
    for (int i = 0; i < count; i++) {
        scenario.config.grid_blocks = grids[i];
        add_shape(state, &scenario.config);
    }
}

static bool fail_for_size(ww_error *error)
{
    return ww_fail(error,
                   "with --args the code is run for each build and shape, and there are more than "
                   "%d; give larger steps, or sweep the profile that 'warpwise import' writes",
                   MOST_RUNS);
}

static bool list_shapes(runner *state, ww_error *error)
{
    ww_space shapes = *state->plan->space;
    shapes.axis_count = 0;
    for (int i = 0; i < state->plan->space->axis_count; i++) {
        shapes.axes[shapes.axis_count] = state->plan->space->axes[i];
        shapes.axis_count += sets_shape(&state->plan->space->axes[i]);
    }
    if (ww_space_size(&shapes) + 2 > MOST_RUNS) {
        return fail_for_size(error);
    }
    const bool adds_blocks = state->plan->tries_blocks && shapes.axis_count == 0;
    if (adds_blocks && !ww_axis_parse(ww_knob_find("block", error),
                                      ww_usual_blocks(&state->launch->profile.launch),
                                      &shapes.axes[shapes.axis_count++], error)) {
        return false;
    }
    ww_scenario scenario;
    ww_config_init(&scenario.config);
    add_shape(state, &scenario.config);
    ww_space_baseline(&shapes, state->launch, &scenario);
    add_shape(state, &scenario.config);
    for (uint64_t point = 0; point < ww_space_size(&shapes); point++) {
        ww_space_point(&shapes, state->launch, point, &scenario);
        add_shape(state, &scenario.config);
    }
    if (adds_blocks) {
        ww_axis_free(&shapes.axes[0]);
        add_usual_grids(state);
    }
    return true;
}

static size_t list_gpus(const runner *state, ww_gpu gpus[MOST_GPUS])
{
    size_t count = 1;
    gpus[0] = state->launch->gpu;
    const ww_axis *axis = ww_space_axis(state->plan->space, "gpu");
    for (size_t i = 0; state->plan->runs_other_gpus && axis && i < axis->count; i++) {
        if (count < MOST_GPUS && strcmp(axis->gpus[i].name, gpus[0].name) != 0) {
            gpus[count] = axis->gpus[i];
            ww_space_set_constants(state->plan->space, &gpus[count++]);
        }
    }
    return count;
}

static const ww_spill_ladder *ladder_of(const ww_prepared_launch *launch, const ww_rerun *run)
{
    ww_config config;
    ww_config_init(&config);
    config.block_threads = run->shape.block[0] * run->shape.block[1] * run->shape.block[2];
    config.block_width = run->shape.block[0];
    return ww_ladder_of(launch, run->gpu, &config);
}

// What the profiler counted stands, and a run gives only the change from it.
static void scale_to_launch(const runner *state, ww_profile *profile)
{
    const ww_profile *base = &state->launch->prepared.profile;
    for (int kind = 0; kind < WW_COUNT_KINDS; kind++) {
        const double own = state->own.profile.count[kind];
        const double scaled = own > 0 ? profile->count[kind] * base->count[kind] / own
                                      : profile->count[kind] + base->count[kind];
        profile->count[kind] = ww_or(scaled, profile->count[kind]);
    }
    profile->launch.carveout_bytes = state->launch->prepared.forced_carveout_bytes;
    profile->hints.doubt = base->hints.doubt;
}

static void give_rung(const ww_spill_ladder *ladder, const ww_spill_rung *rung, double instructions,
                      kept_launch *kept)
{
    const double scale = ww_ratio(instructions, kept->launch.profile.count[WW_INSTRUCTIONS]);
    kept->rung = *rung;
    kept->rung.smem_added_bytes = 0;
    kept->rung.load_share *= scale;
    kept->rung.store_share *= scale;
    kept->rung.other_share *= scale;
    kept->ladder = (ww_spill_ladder){.architecture = ladder->architecture,
                                     .block_threads = WW_UNSET,
                                     .block_width = WW_UNSET,
                                     .regs_as_written = rung->regs_used,
                                     .regs_needed = ladder->regs_needed,
                                     .rung_count = 1,
                                     .rungs = &kept->rung};
    kept->launch.profile.ladder = &kept->ladder;
}

static bool prepare(const runner *state, const ww_rerun *run, int rung, kept_launch *kept)
{
    const ww_prepared *base = &state->launch->prepared;
    ww_prepared_launch *launch = &kept->launch;
    ww_counted_code_release(launch->profile.code);
    launch->profile.code = NULL;
    launch->gpu = *run->gpu;
    if (!state->plan->runs_other_gpus) {
        scale_to_launch(state, &launch->profile);
    }
    const ww_spill_ladder *ladder = ladder_of(state->launch, run);
    if (ladder) {
        give_rung(ladder, &ladder->rungs[rung], base->profile.count[WW_INSTRUCTIONS], kept);
    }
    ww_error ignored;
    const bool ok = ww_prepare_like(&launch->profile, run->gpu, base, &launch->prepared, &ignored);
    launch->prepared.tuning.residual *= state->time_scale;
    return ok;
}

// A profile has evidence that a run lacks, which must not pass for the effect of a shape or a cap.
static double time_scale_of(const ww_prepared_launch *launch, const ww_prepared_launch *rerun)
{
    ww_config as_run;
    ww_prediction prediction;
    ww_config_init(&as_run);
    ww_evaluate(&rerun->prepared, &rerun->gpu, &as_run, &prediction);
    return ww_or(launch->prepared.baseline.time_us / prediction.time_us, 1);
}

// Gives the place of its rung, or WW_UNSET where there is no code.
static int find_program(const ww_rerun_plan *plan, const ww_prepared_launch *launch,
                        const ww_rerun *run, ww_runnable *program)
{
    const ww_spill_ladder *ladder = ladder_of(launch, run);
    if (!ladder) {
        *program = *plan->program;
        return 0;
    }
    int rung = 0;
    while (rung + 1 < ladder->rung_count && ladder->rungs[rung].regs_cap != run->regs_cap) {
        rung++;
    }
    return ww_source_runnable_of_rung(plan->source, ladder, rung, program) ? rung : WW_UNSET;
}

static ww_call call_of(const ww_rerun_plan *plan, const ww_prepared_launch *launch,
                       const ww_rerun *run, const ww_runnable *program)
{
    ww_call call = *plan->call;
    for (int axis = 0; axis < 3; axis++) {
        call.grid[axis] = run->shape.grid[axis];
        call.block[axis] = run->shape.block[axis];
    }
    const ww_launch *own = &launch->profile.launch;
    if (program->needs.regs > 0) {
        call.smem_bytes = program->needs.smem_static_bytes + ww_max_int(own->smem_dynamic_bytes, 0);
    }
    call.smem_bytes += run->smem_added_bytes;
    return call;
}

bool ww_rerun_code(const ww_rerun_plan *plan, const ww_prepared_launch *launch, const ww_rerun *run,
                   ww_runnable *program, ww_call *call)
{
    if (find_program(plan, launch, run, program) == WW_UNSET) {
        return false;
    }
    *call = call_of(plan, launch, run, program);
    return true;
}

typedef ww_provenance comparison(const ww_run_request *, const ww_run_request *, double);

// A macro's block is another build, so each side has its own code.
static ww_provenance provenance_of(const runner *state, const ww_rerun *run, comparison *compare)
{
    const ww_rerun *runs[2] = {state->all->list, run};
    ww_arguments arguments[2] = {0};
    ww_run_request requests[2];
    bool ok = true;
    for (int i = 0; ok && i < 2; i++) {
        ww_runnable program;
        ww_call call;
        ok = ww_rerun_code(state->plan, state->launch, runs[i], &program, &call) &&
             ww_request_of_call(&program, &call, run->gpu, &requests[i], &arguments[i],
                                &(ww_error){0});
    }
    const ww_provenance found =
        ok ? compare(&requests[0], &requests[1], state->own.profile.count[WW_INSTRUCTIONS])
           : WW_NOT_FOLLOWED;
    ww_arguments_free(&arguments[0]);
    ww_arguments_free(&arguments[1]);
    return found;
}

static bool keeps_inputs(const runner *state, ww_rerun *run, comparison *compare, ww_error *why)
{
    const ww_provenance found =
        run->is_proof ? provenance_of(state, run, compare) : WW_NOT_FOLLOWED;
    run->is_proof = run->is_followed = found == WW_SAME_INPUTS;
    return found != WW_OTHER_INPUTS ||
           ww_fail(why, "its results are not seen to come from the same inputs");
}

// Where the code knows a thread only by its place in the whole grid, and the threads are the same,
// so is the work, whatever two samples of blocks show.
static bool does_same_work(const runner *state, ww_rerun *run, const ww_call *call,
                           const ww_run *evidence, ww_error *why)
{
    const ww_call *own = state->plan->call;
    bool sees_block = ladder_of(state->launch, run) != ladder_of(state->launch, state->all->list);
    bool has_other_threads = false;
    for (int axis = 0; axis < 3; axis++) {
        sees_block |= call->block[axis] != own->block[axis] &&
                      state->launch->profile.limits.depends_on_block[axis];
        has_other_threads |=
            call->block[axis] * call->grid[axis] != own->block[axis] * own->grid[axis];
    }
    // A comparison of blocks sees the threads that round the grid up.
    const long long added = call->block[0] * call->grid[0] - own->block[0] * own->grid[0];
    const bool has_other_grid = added < 0 || added >= (sees_block ? call->block[0] : 1);
    return (!(sees_block || has_other_threads) || ww_runs_agree(&state->own, evidence, why)) &&
           (!sees_block || keeps_inputs(state, run, ww_compare_blocks, why)) &&
           (!has_other_grid || keeps_inputs(state, run, ww_compare_grids, why));
}

// Dynamic shared memory is most often so much for each thread.
static bool grow_shared_memory(const runner *state, ww_rerun *run, const ww_run *evidence)
{
    const ww_launch *own = &state->launch->profile.launch;
    const int threads = run->shape.block[0] * run->shape.block[1] * run->shape.block[2];
    const double added = ceil((double)ww_max_int(own->smem_dynamic_bytes, 0) *
                              (threads - own->block_threads) / own->block_threads);
    if (!evidence->overruns_shared || state->own.overruns_shared || added <= 0 ||
        added > run->gpu->smem_per_sm_bytes) {
        return false;
    }
    run->smem_added_bytes = (int)added;
    return true;
}

// The first run sets `own` and `time_scale`, and the others only read it.
static void execute(runner *state, ww_rerun *run, bool is_checked)
{
    ww_runnable program;
    const int rung = find_program(state->plan, state->launch, run, &program);
    kept_launch *kept = rung == WW_UNSET ? NULL : calloc(1, sizeof *kept);
    if (!kept) {
        snprintf(run->difference, sizeof run->difference, "its code could not be run");
        return;
    }
    const bool is_own = run == state->all->list;
    ww_call call = call_of(state->plan, state->launch, run, &program);
    call.checks_shared = is_checked;
    ww_run evidence;
    ww_error why;
    bool is_run =
        ww_profile_of_runnable(&program, &call, run->gpu, &kept->launch.profile, &evidence, &why);
    if (is_run && is_checked && !is_own && grow_shared_memory(state, run, &evidence)) {
        ww_run_free(&evidence);
        ww_launch_free(&kept->launch);
        call.smem_bytes += run->smem_added_bytes;
        is_run = ww_profile_of_runnable(&program, &call, run->gpu, &kept->launch.profile, &evidence,
                                        &why);
    }
    run->is_proof = !(evidence.guessed_share > 0 || kept->launch.profile.hints.doubt > 0);
    is_run =
        is_run && (is_own || !is_checked || does_same_work(state, run, &call, &evidence, &why));
    if (!is_run) {
        snprintf(run->difference, sizeof run->difference, "run in that shape, %.200s", why.message);
    }
    if (is_own) {
        state->own = evidence;
    } else {
        ww_run_free(&evidence);
    }
    if (is_run && prepare(state, run, rung, kept)) {
        if (!is_own) {
            run->launch = &kept->launch;
            return;
        }
        state->time_scale = time_scale_of(state->launch, &kept->launch);
    }
    ww_launch_free(&kept->launch);
    free(kept);
}

static void execute_from(runner *state, size_t first, bool is_checked)
{
#pragma omp parallel for schedule(dynamic) if (state->all->count > first + 1)
    for (size_t i = first; i < state->all->count; i++) {
        execute(state, &state->all->list[i], is_checked);
    }
}

static bool add_run(runner *state, const ww_gpu *gpu, size_t shape, int regs_cap, ww_error *error)
{
    if (state->all->count == MOST_RUNS) {
        return fail_for_size(error);
    }
    const int smem_added_bytes = state->all->list[shape].smem_added_bytes;
    state->all->list[state->all->count++] =
        (ww_rerun){.gpu = gpu,
                   .smem_added_bytes = smem_added_bytes,
                   .regs_cap = regs_cap,
                   .shape = ww_shape_of(state->launch, &state->shapes[shape])};
    return true;
}

// Every other build and GPU, in each shape that does the launch's work.
static bool add_builds(runner *state, const ww_gpu *gpus, size_t gpu_count, ww_error *error)
{
    const ww_space *space = state->plan->space;
    const bool has_caps = ww_space_axis(space, "regs") || ww_space_setting(space, "regs");
    bool ok = true;
    for (size_t shape = 0; shape < state->shape_count; shape++) {
        for (size_t i = 0; i < gpu_count && !state->all->list[shape].difference[0]; i++) {
            const ww_spill_ladder *ladder =
                ww_ladder_of(state->launch, &gpus[i], &state->shapes[shape]);
            for (int rung = 0; ok && ladder && rung < ladder->rung_count; rung++) {
                const int cap = ladder->rungs[rung].regs_cap;
                const bool is_wanted = cap == ww_own_cap(state->launch, ladder) ? i > 0 : has_caps;
                ok = !is_wanted || add_run(state, &gpus[i], shape, cap, error);
            }
        }
    }
    return ok;
}

static bool execute_all(runner *state, ww_owned_reruns *owned, ww_error *error)
{
    const size_t gpu_count = list_gpus(state, owned->gpus);
    bool ok = list_shapes(state, error);
    for (size_t shape = 0; ok && shape < state->shape_count; shape++) {
        const ww_spill_ladder *ladder =
            ww_ladder_of(state->launch, owned->gpus, &state->shapes[shape]);
        ok = add_run(state, owned->gpus, shape, ww_own_cap(state->launch, ladder), error);
    }
    // Other shapes are checked against the launch's own run, and a measurement is scaled by it.
    const bool has_shapes = state->shape_count > 1;
    if (ok && has_shapes) {
        execute(state, state->all->list, true);
        execute_from(state, 1, true);
    }
    ok = ok && add_builds(state, owned->gpus, gpu_count, error);
    if (ok && !has_shapes && state->all->count > 1 && !state->plan->runs_other_gpus) {
        execute(state, state->all->list, false);
    }
    if (ok) {
        execute_from(state, state->shape_count, false);
    }
    return ok;
}

bool ww_rerun_space(const ww_rerun_plan *plan, ww_prepared_launch *launch, ww_owned_reruns **chain,
                    ww_error *error)
{
    ww_owned_reruns *owned = calloc(1, sizeof *owned);
    runner *state = calloc(1, sizeof *state);
    if (owned) {
        owned->next = *chain;
        *chain = owned;
        owned->reruns.list = calloc(MOST_RUNS, sizeof *owned->reruns.list);
    }
    bool ok = (owned && state && owned->reruns.list) || ww_fail(error, "out of memory");
    if (ok) {
        state->plan = plan;
        state->time_scale = 1;
        state->launch = launch;
        state->all = &owned->reruns;
        ok = execute_all(state, owned, error);
        launch->reruns = ok && state->all->count > 1 ? state->all : NULL;
        ww_run_free(&state->own);
    }
    free(state);
    return ok;
}

void ww_reruns_free(ww_owned_reruns *chain)
{
    for (ww_owned_reruns *owned = NULL; (owned = chain);) {
        chain = owned->next;
        for (size_t i = 0; i < owned->reruns.count; i++) {
            if (owned->reruns.list[i].launch) {
                ww_launch_free(owned->reruns.list[i].launch);
                free(owned->reruns.list[i].launch);
            }
        }
        free(owned->reruns.list);
        free(owned);
    }
}
