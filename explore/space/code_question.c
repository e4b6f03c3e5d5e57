#include "explore/space/code_question.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/code/counted_code.h"
#include "data/io/values.h"
#include "data/profiles/gpu_resolve.h"
#include "data/profiles/profile_copy.h"

// A run that is further than this from the profile's instructions had other arguments.
static const double most_instruction_gap = 0.1;

bool ww_code_has_arguments(const ww_code_question *question)
{
    return question->call.arguments_text || question->call.arguments;
}

bool ww_code_open(ww_code_question *question, ww_error *error)
{
    if (!question->source && question->options.path_count > 0) {
        question->source = ww_source_open(&question->options, error);
        return question->source != NULL;
    }
    return true;
}

bool ww_code_default_gpu(const ww_code_question *question, ww_gpu *gpu, ww_error *error)
{
    static const struct {
        int architecture;
        const char *name;
    } cards[] = {{WW_UNSET, "a100"}, {70, "v100"}, {75, "t4"},    {80, "a100"},    {86, "a40"},
                 {89, "l40"},        {90, "h100"}, {100, "b200"}, {120, "rtx5090"}};
    if (ww_source_is_listing(question->source)) {
        return ww_fail(error, "a listing does not say which GPU it is for; give --gpu");
    }
    // PTX for a GPU older than nvdisasm reads is compiled for a newer one, as a driver would.
    const int own = ww_source_architecture(question->source);
    const int architecture = own < cards[1].architecture ? WW_UNSET : own;
    char name[24];
    snprintf(name, sizeof name, "sm_%d", architecture);
    for (size_t i = 0; i < WW_LENGTH(cards); i++) {
        if (cards[i].architecture == architecture) {
            snprintf(name, sizeof name, "%s", cards[i].name);
        }
    }
    return ww_gpu_resolve(name, gpu, error);
}

static bool choose_gpu(ww_code_question *question, ww_error *error)
{
    const ww_axis *set = ww_space_setting(question->space, "gpu");
    const ww_axis *named = set ? set : ww_space_axis(question->space, "gpu");
    if (named) {
        question->gpu = named->gpus[0];
        ww_space_unset(question->space, "gpu");
        return true;
    }
    return ww_code_default_gpu(question, &question->gpu, error);
}

static bool take_shape(ww_space *space, const char *knob, long long shape[3], ww_error *error)
{
    const ww_axis *setting = ww_space_setting(space, knob);
    if (setting && setting->values[0].is_relative) {
        return ww_fail(error, "with no profile, --%s is the launch's own, and cannot be %s", knob,
                       setting->text);
    }
    if (setting && !ww_parse_shape(setting->text, shape, error)) {
        shape[0] = (long long)setting->values[0].number; // as in 4K
        shape[1] = shape[2] = 1;
    }
    ww_space_unset(space, knob);
    return true;
}

// A factor stays a what-if.
static void take_amount(ww_space *space, const char *knob, int *amount)
{
    const ww_axis *setting = ww_space_setting(space, knob);
    if (setting && !setting->values[0].is_relative) {
        *amount = (int)setting->values[0].number;
        ww_space_unset(space, knob);
    }
}

// Exceeding a limit is an answer. One small block stands in for the run, and nothing is predicted
// from it.
static bool refuse_launch(ww_code_question *question, const ww_runnable *program,
                          ww_profile *profile, ww_error *error)
{
    const ww_call *call = &question->call;
    ww_call small = *call;
    small.grid[0] = ww_max_int(program->needs.cluster_blocks, 1);
    small.block[0] = program->limits.requires_block ? program->limits.block_threads : 1;
    small.grid[1] = small.grid[2] = small.block[1] = small.block[2] = 1;
    if (!ww_profile_of_runnable(program, &small, &question->gpu, profile, NULL, error)) {
        return false;
    }
    double threads = 1;
    double blocks = 1;
    for (int axis = 0; axis < 3; axis++) {
        threads *= (double)call->block[axis];
        blocks *= (double)call->grid[axis];
        profile->launch.block_shape[axis] = profile->launch.grid_shape[axis] = 0;
    }
    profile->launch.block_threads = (int)ww_min(threads, INT_MAX / 2.0);
    profile->launch.grid_blocks = (int64_t)ww_min(blocks, 0x1p62);
    profile->limits.refusal = question->refusal.message;
    free(profile->notes);
    profile->notes = NULL;
    return true;
}

static bool run_source(ww_code_question *question, ww_profile *profile, ww_error *error)
{
    ww_call *call = &question->call;
    take_amount(question->space, "smem", &call->smem_bytes);
    if (question->takes_own_cap || ww_source_is_listing(question->source)) {
        take_amount(question->space, "regs", &call->regs);
    }
    ww_runnable program;
    if (!take_shape(question->space, "grid", call->grid, error) ||
        !take_shape(question->space, "block", call->block, error) ||
        !ww_source_runnable(question->source, &question->gpu, call, &program, error)) {
        return false;
    }
    // A search, a sweep or an import needs a launch that runs, to start from.
    const bool is_one_point =
        question->space->axis_count == 0 && !question->defers_reruns && !question->takes_own_cap;
    return is_one_point && call->grid[0] > 0 && call->block[0] > 0 &&
                   !ww_launch_fits(&program, call, &question->gpu, &question->refusal)
               ? refuse_launch(question, &program, profile, error)
               : ww_profile_of_runnable(&program, call, &question->gpu, profile, NULL, error);
}

static bool assume_launch(ww_code_question *question, ww_profile *profile, ww_error *error)
{
    question->is_profile_assumed = true;
    ww_build_targets *lists =
        ww_build_targets_of(question->space, &question->options, &question->caps, NULL, error);
    ww_runnable program;
    bool ok = lists && ww_source_assume_profile(question->source, &question->gpu, &lists->targets,
                                                profile, error);
    free(lists);
    ww_call call = {.block = {profile->launch.block_shape[0], profile->launch.block_shape[1], 1}};
    ok = ok && ww_source_needs(question->source, &question->gpu, &call, &program, error);
    if (ok && question->options.warn) {
        ww_error pattern;
        ww_error warning;
        ww_describe_call(&program, &pattern);
        ww_error_set(&warning,
                     "with no profile and no --args, the launch is assumed: %d threads in blocks "
                     "of %d on %s, %d trips of each loop, no dynamic shared memory. Registers and "
                     "occupancy are real; times serve only to compare choices. %.3400s",
                     WW_ASSUMED_THREADS, profile->launch.block_threads, question->gpu.name,
                     WW_ASSUMED_TRIPS, pattern.message);
        question->options.warn(warning.message, question->options.warn_context);
    }
    return ok;
}

bool ww_code_derive(ww_code_question *question, ww_profile *profile, ww_error *error)
{
    ww_profile_init(profile);
    if (!ww_code_open(question, error) || (!question->is_derived && !choose_gpu(question, error))) {
        return false;
    }
    question->is_derived = true;
    const bool assumes = question->may_assume && !ww_code_has_arguments(question) &&
                         !ww_source_is_listing(question->source);
    return (assumes ? assume_launch : run_source)(question, profile, error);
}

static ww_call call_of(const ww_code_question *question, const ww_launch *launch)
{
    const ww_prepared_launch holder = {.profile.launch = *launch};
    const ww_shape shape = ww_shape_of(&holder, NULL);
    ww_call call = question->call;
    for (int axis = 0; axis < 3; axis++) {
        call.grid[axis] = shape.grid[axis];
        call.block[axis] = shape.block[axis];
    }
    call.regs = launch->regs;
    call.smem_bytes =
        ww_max_int(launch->smem_static_bytes, 0) + ww_max_int(launch->smem_dynamic_bytes, 0);
    return call;
}

static bool own_program(const ww_code_question *question, const ww_profile *profile,
                        ww_runnable *program, ww_error *error)
{
    const ww_spill_ladder *ladder = profile->ladder;
    int rung = 0;
    while (ladder && rung + 1 < ladder->rung_count &&
           ladder->rungs[rung].regs_cap < profile->launch.regs) {
        rung++;
    }
    if (ladder && ww_source_runnable_of_rung(question->source, ladder, rung, program)) {
        return true;
    }
    const ww_counted_code *code = profile->code;
    if (!code) {
        return ww_fail(error, "--args needs its machine code, which the profile lacks; give the "
                              "report itself, or --source with the source or cubin");
    }
    *program = ww_runnable_of_listing(profile->kernel ? profile->kernel : "", &code->listing,
                                      &code->counters);
    program->declaration = *code->signature ? code->signature : program->kernel;
    return true;
}

// What the profiler counted stands. The run gives the rest, and how memory is reused.
static bool merge_run(const ww_profile *run, ww_profile *profile, ww_error *error)
{
    const double ratio = run->count[WW_INSTRUCTIONS] / profile->count[WW_INSTRUCTIONS];
    if (fabs(ratio - 1) > most_instruction_gap && !(run->hints.doubt > 0)) {
        return ww_fail(error,
                       "with these arguments its code executes %.3g instructions, and the profile "
                       "has %.3g; check --args, or leave it out",
                       run->count[WW_INSTRUCTIONS], profile->count[WW_INSTRUCTIONS]);
    }
    for (int kind = 0; kind < WW_COUNT_KINDS && !(run->hints.doubt > 0); kind++) {
        profile->count[kind] = ww_or(profile->count[kind], run->count[kind]);
    }
    profile->reuse = run->reuse;
    bool ok = true;
    for (const char *note = run->notes; ok && note;) {
        const char *end = strstr(note, WW_NOTE_SEPARATOR);
        ok = ww_profile_note(profile, error, "%.*s", end ? (int)(end - note) : INT_MAX, note);
        note = end ? end + strlen(WW_NOTE_SEPARATOR) : NULL;
    }
    const bool is_counted =
        profile->code && ww_counters_sum(&profile->code->counters, WW_EXECUTIONS) > 0;
    return ok &&
           (is_counted || ww_profile_set_code(profile, &run->code->listing, &run->code->counters,
                                              run->code->signature, error));
}

static bool run_beside(const ww_code_question *question, const ww_gpu *gpu, ww_profile *profile,
                       ww_error *error)
{
    const ww_call call = call_of(question, &profile->launch);
    if (call.grid[0] <= 0) {
        return ww_fail(error, "--args needs the grid's dimensions, which the profile lacks");
    }
    ww_runnable program;
    ww_profile run;
    ww_profile_init(&run);
    const bool ok = own_program(question, profile, &program, error) &&
                    ww_profile_of_runnable(&program, &call, gpu, &run, NULL, error) &&
                    merge_run(&run, profile, error);
    ww_profile_free(&run);
    return ok;
}

static ww_attachment attach_listing(const ww_source *source, ww_profile *profile, ww_error *error)
{
    ww_runnable program;
    if (!ww_source_listing(source, profile->kernel, &program, error)) {
        return WW_NO_SUCH_KERNEL;
    }
    ww_counters none = {0};
    const bool ok =
        (program.measured || ww_counters_init(&none, program.listing->count, error)) &&
        ww_profile_set_code(profile, program.listing, program.measured ? program.measured : &none,
                            program.declaration, error);
    ww_counters_free(&none);
    return ok ? WW_ATTACHED : WW_BUILD_FAILED;
}

static ww_attachment attach(const ww_code_question *question, const ww_gpu *gpu,
                            ww_profile *profile, ww_error *error)
{
    if (ww_source_is_listing(question->source)) {
        return question->is_derived ? WW_ATTACHED
                                    : attach_listing(question->source, profile, error);
    }
    if (question->is_derived && (question->takes_own_cap || profile->limits.refusal)) {
        return WW_ATTACHED;
    }
    ww_build_targets *lists = ww_build_targets_of(question->space, &question->options,
                                                  &question->caps, &profile->launch, error);
    if (!lists) {
        return WW_BUILD_FAILED;
    }
    const ww_call call = call_of(question, &profile->launch);
    lists->targets.call = ww_code_has_arguments(question) ? &call : NULL;
    const ww_attachment attachment =
        ww_source_attach(question->source, gpu, &lists->targets, profile, error);
    free(lists);
    return attachment;
}

bool ww_code_amend(ww_code_question *question, const ww_gpu *gpu, ww_profile *profile,
                   ww_error *error)
{
    if (!ww_code_open(question, error)) {
        return false;
    }
    const ww_attachment attachment =
        question->source ? attach(question, gpu, profile, error) : WW_ATTACHED;
    const bool runs = ww_code_has_arguments(question) && !question->is_derived;
    if (attachment == WW_ATTACHED && (!runs || run_beside(question, gpu, profile, error))) {
        return true;
    }
    profile->problem = attachment == WW_BUILD_FAILED ? NULL : strdup(error->message);
    return profile->problem != NULL;
}

bool ww_code_rerun(ww_code_question *question, ww_prepared_launch *launch, ww_error *error)
{
    if (!ww_code_has_arguments(question) || launch->profile.problem ||
        launch->profile.limits.refusal) {
        return true;
    }
    ww_runnable program;
    const ww_call call = call_of(question, &launch->profile.launch);
    const ww_rerun_plan plan = {question->space, question->source,     &program,
                                &call,           question->is_derived, question->tries_blocks};
    return own_program(question, &launch->profile, &program, error) &&
           ww_rerun_space(&plan, launch, &question->reruns, error);
}

bool ww_code_of_run(const ww_code_question *question, const ww_prepared_launch *launch,
                    const ww_rerun *run, ww_runnable *program, ww_call *call, ww_error *error)
{
    const ww_call own_call = *call = call_of(question, &launch->profile.launch);
    if (!own_program(question, &launch->profile, program, error)) {
        return false;
    }
    const ww_runnable own = *program;
    const ww_rerun_plan plan = {question->space, question->source,     &own,
                                &own_call,       question->is_derived, false};
    return !run || ww_rerun_code(&plan, launch, run, program, call) ||
           ww_fail(error, "that build has no code to run");
}

void ww_code_question_free(ww_code_question *question)
{
    ww_reruns_free(question->reruns);
    ww_source_close(question->source);
    *question = (ww_code_question){0};
}
