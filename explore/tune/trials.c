#include "explore/tune/trials.h"

#include <omp.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "data/code/build/series.h"
#include "data/code/build/source.h"
#include "data/code/counted_code.h"
#include "data/profiles/profile_copy.h"

// Disassembling this much takes about as long as starting nvdisasm.
enum { BATCH_CODE_BYTES = 512 * 1024, BATCH_BUILDS = 64, RACES = 3 };

// Where nvcc takes longer than this, what NVRTC could save is not worth finding out.
static const double longest_race_seconds = 3;

// One build, which the trials with its key share.
typedef struct build {
    const ww_trial *first;
    ww_digest key;
    json_t *defines;
    const char **flags;
    ww_source *source;
    ww_member *member; // NULL where it failed
    char *reason;
} build;

static bool open_build(const ww_variants *variants, bool uses_nvrtc, build *own, ww_error *error)
{
    ww_source_options options = variants->source;
    own->defines = json_array();
    own->flags = calloc(options.flag_count + WW_MAX_DIALS + 1, sizeof *own->flags);
    if (!own->flags) {
        return ww_fail(error, "out of memory");
    }
    memcpy(own->flags, options.flags, options.flag_count * sizeof *own->flags);
    for (int i = 0; i < variants->dial_count; i++) {
        if (variants->dials[i].is_compiled) {
            json_t *flag = json_sprintf("-D%s=%s", ww_macro_name(variants->dials[i].name),
                                        ww_variant_text(variants, own->first->variant, i));
            if (json_array_append_new(own->defines, flag) != 0) {
                return ww_fail(error, "out of memory");
            }
            own->flags[options.flag_count++] = json_string_value(flag);
        }
    }
    options.flags = own->flags;
    options.uses_nvrtc = uses_nvrtc;
    options.warn = NULL;
    own->source = ww_source_open(&options, error);
    return own->source &&
           (own->source->form == WW_FORM_CUDA || json_array_size(own->defines) == 0 ||
            ww_fail_at(error, variants->path, 0, "macros are varied in CUDA source, a .cu file")) &&
           (!ww_source_is_listing(own->source) ||
            ww_fail_at(error, variants->path, 0,
                       "tuning takes source, PTX or a binary, not a listing")) &&
           (own->source->can_disassemble ||
            ww_toolchain_need(&own->source->tools, WW_NVDISASM, error));
}

static void close_build(build *own)
{
    ww_source_close(own->source);
    json_decref(own->defines);
    free(own->flags);
    free(own->reason);
}

static bool make_build(const ww_trial_round *round, build *own, ww_error *error)
{
    const ww_variants *variants = round->variants;
    ww_call call;
    int dynamic_bytes = 0;
    if (!open_build(variants, round->uses_nvrtc, own, error) ||
        !ww_variant_call(variants, own->first->variant, &call, &dynamic_bytes, error)) {
        return false;
    }
    own->member = ww_source_own_build(own->source, &variants->gpus[own->first->gpu],
                                      (ww_block_shape){WW_UNSET, WW_UNSET}, call.regs, error);
    if (own->member) {
        return ww_member_has_code(own->source, own->member, error);
    }
    // Whatever else went wrong would go wrong for every variant.
    const bool is_refused = strstr(error->message, "failed with status") ||
                            strstr(error->message, "NVRTC failed") ||
                            strstr(error->message, "ptxas cannot build");
    own->reason = is_refused ? strdup(error->message) : NULL;
    return own->reason != NULL;
}

// Of a run of builds for one architecture. Gives how many it took.
static size_t batch_length(const build *builds, size_t count)
{
    size_t length = 0;
    size_t bytes = 0;
    for (int architecture = 0; length < count && length < BATCH_BUILDS && bytes < BATCH_CODE_BYTES;
         length++) {
        const ww_member *member = builds[length].member;
        if (member && architecture && member->build.architecture != architecture) {
            break;
        }
        architecture = member ? member->build.architecture : architecture;
        bytes += member ? member->build.code.size : 0;
    }
    return length;
}

static bool disassemble(const build *builds, size_t length, ww_error *error)
{
    const ww_build *made[BATCH_BUILDS];
    ww_member *members[BATCH_BUILDS];
    ww_bytes texts[BATCH_BUILDS] = {0};
    const ww_toolchain *tools = NULL;
    size_t count = 0;
    for (const build *own = builds; own < builds + length; own++) {
        if (own->member) {
            tools = &own->source->tools;
            members[count] = own->member;
            made[count++] = &own->member->build;
        }
    }
    bool ok = count == 0 || ww_disassemble(tools, made, count, texts, error);
    for (size_t i = 0; i < count; i++) {
        ok = ok && ww_code_of(texts[i].data, made[i], &members[i]->code, error);
        free(texts[i].data);
    }
    return ok;
}

static bool give_verdict(ww_trial *trial, ww_verdict verdict, const char *reason)
{
    trial->verdict = verdict;
    trial->reason = strdup(reason);
    return true;
}

bool ww_trial_is_hopeless(const ww_variants *variants, ww_trial *trial)
{
    ww_call call;
    int dynamic_bytes = 0;
    ww_error reason;
    return !ww_variant_call(variants, trial->variant, &call, &dynamic_bytes, &reason) &&
           give_verdict(trial, WW_DOES_NOT_LAUNCH, reason.message);
}

// The launch keeps no code: thousands of listings would not fit in memory.
static bool prepare(const ww_variants *variants, const ww_runnable *program, const ww_call *call,
                    ww_trial *trial, ww_error *error)
{
    ww_prepared_launch *launch = trial->launch;
    launch->path = variants->path;
    launch->gpu = variants->gpus[trial->gpu];
    ww_space_set_constants(&variants->what_ifs, &launch->gpu);
    if (!ww_profile_of_runnable(program, call, &launch->gpu, &launch->profile, NULL, error)) {
        return false;
    }
    ww_counted_code_release(launch->profile.code);
    launch->profile.code = NULL;
    return ww_prepare(&launch->profile, &launch->gpu, WW_BLIND, &launch->prepared, error);
}

static bool run_trial(const ww_variants *variants, const build *own, ww_trial *trial,
                      ww_error *error)
{
    if (!own->member) {
        return give_verdict(trial, WW_DOES_NOT_COMPILE, own->reason);
    }
    ww_call call;
    int dynamic_bytes = 0;
    if (!ww_variant_call(variants, trial->variant, &call, &dynamic_bytes, error)) {
        return false;
    }
    const ww_runnable program = ww_runnable_of_member(own->member);
    if (dynamic_bytes > 0 && call.smem_bytes == 0) {
        call.smem_bytes =
            (int)ww_min((double)dynamic_bytes + program.needs.smem_static_bytes, INT_MAX);
    }
    if (!(trial->launch = calloc(1, sizeof *trial->launch))) {
        return ww_fail(error, "out of memory");
    }
    if (prepare(variants, &program, &call, trial, error)) {
        return true;
    }
    ww_trial_free(trial);
    // Wrong arguments are wrong for every variant, and the message then gives their pattern.
    return !strstr(error->message, "Complete this") &&
           give_verdict(trial, WW_DOES_NOT_LAUNCH, error->message);
}

typedef struct work {
    const ww_trial_round *round;
    build *builds;
    size_t build_count;
    size_t *build_of; // for each trial
    size_t *batch_starts;
} work;

typedef bool step(const work *state, size_t item, ww_error *error);

static bool build_step(const work *state, size_t item, ww_error *error)
{
    bool ok = make_build(state->round, &state->builds[item], error);
#pragma omp critical(ww_trial_progress)
    ok = ok && (state->round->built(state->round->context) ||
                ww_fail(error, "stopped; the builds so far are kept for the next run"));
    return ok;
}

static bool disassembly_step(const work *state, size_t item, ww_error *error)
{
    const size_t *starts = state->batch_starts;
    return disassemble(state->builds + starts[item], starts[item + 1] - starts[item], error);
}

static bool run_step(const work *state, size_t item, ww_error *error)
{
    return run_trial(state->round->variants, &state->builds[state->build_of[item]],
                     state->round->trials[item], error);
}

static bool in_parallel(const work *state, step *take, size_t count, double *seconds,
                        ww_error *error)
{
    _Atomic bool ok = true;
    double spent = 0;
#pragma omp parallel for schedule(dynamic) num_threads(state->round->threads) reduction(+ : spent)
    for (size_t item = 0; item < count; item++) {
        const double start = omp_get_wtime();
        ww_error own;
        if (ok && !take(state, item, &own) && atomic_exchange(&ok, false)) {
            *error = own;
        }
        spent += omp_get_wtime() - start;
    }
    *seconds += spent;
    return ok;
}

bool ww_run_trials(const ww_trial_round *round, ww_trial_costs *costs, ww_error *error)
{
    work state = {round, calloc(round->count + 1, sizeof(build)), 0,
                  calloc(round->count + 1, sizeof(size_t)),
                  calloc(round->count + 1, sizeof(size_t))};
    bool ok =
        (state.builds && state.build_of && state.batch_starts) || ww_fail(error, "out of memory");
    for (size_t i = 0; ok && i < round->count; i++) {
        const ww_trial *trial = round->trials[i];
        const ww_digest key = ww_variant_build_key(round->variants, trial->variant,
                                                   &round->variants->gpus[trial->gpu]);
        size_t *place = &state.build_of[i];
        while (*place < state.build_count && state.builds[*place].key != key) {
            ++*place;
        }
        if (*place == state.build_count) {
            state.builds[state.build_count++] = (build){.first = trial, .key = key};
        }
    }
    ok = ok && in_parallel(&state, build_step, state.build_count, &costs->compiling, error);
    size_t batches = 0;
    for (size_t at = 0; ok && at < state.build_count; state.batch_starts[++batches] = at) {
        at += batch_length(state.builds + at, state.build_count - at);
    }
    ok = ok && in_parallel(&state, disassembly_step, batches, &costs->disassembling, error) &&
         in_parallel(&state, run_step, round->count, &costs->running, error);
    for (size_t i = 0; i < state.build_count; i++) {
        close_build(&state.builds[i]);
    }
    free(state.builds);
    free(state.build_of);
    free(state.batch_starts);
    return ok;
}

// This thread's and the children's, since other programs may share the machine.
static double processor_seconds(void)
{
    static const int whose[] = {RUSAGE_THREAD, RUSAGE_CHILDREN};
    double seconds = 0;
    for (size_t i = 0; i < WW_LENGTH(whose); i++) {
        struct rusage used = {0};
        getrusage(whose[i], &used);
        seconds += (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
                   1e-6 * (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec);
    }
    return seconds;
}

// Infinite where it fails.
static double seconds_to_compile(const ww_variants *variants, const ww_trial *trial,
                                 bool uses_nvrtc)
{
    build own = {.first = trial};
    const ww_variant target = {ww_architecture_of(&variants->gpus[trial->gpu]),
                               {WW_UNSET, WW_UNSET}};
    ww_series *series = NULL;
    ww_error ignored;
    const double start = processor_seconds();
    const bool ok =
        open_build(variants, uses_nvrtc, &own, &ignored) &&
        ww_source_find_series(own.source, NULL, &target, 1, &series, &ignored) == WW_ATTACHED;
    close_build(&own);
    return ok ? processor_seconds() - start : INFINITY;
}

// nvcc spends half a second on the host's headers, and NVRTC longer on large kernels. So NVRTC must
// win every race: one loss shows that the space has such kernels.
static bool wins_races(const ww_variants *variants, ww_trial *const *trials, size_t count)
{
    int wins = 0;
    for (size_t i = 0; i < count && wins < RACES; i++) {
        const double by_nvcc = seconds_to_compile(variants, trials[i], false);
        const bool is_long = isfinite(by_nvcc) && by_nvcc > longest_race_seconds;
        const double by_nvrtc = is_long ? INFINITY : seconds_to_compile(variants, trials[i], true);
        if (by_nvcc < by_nvrtc) {
            return false;
        }
        wins += by_nvrtc < by_nvcc;
    }
    return wins > 0;
}

bool ww_nvrtc_is_faster(const ww_variants *variants, ww_trial *const *trials, size_t count)
{
    build own = {.first = count ? trials[0] : NULL};
    ww_error ignored;
    ww_bytes source = {0};
    ww_bytes verdict = {0};
    bool is_faster = count > 0 && open_build(variants, true, &own, &ignored) &&
                     own.source->form == WW_FORM_CUDA &&
                     ww_bytes_read(variants->path, &source, &ignored);
    if (is_faster) {
        const ww_toolchain *tools = &own.source->tools;
        ww_digest key = ww_digest_add(tools->versions[WW_NVCC], source.data, source.size);
        for (size_t i = 0; i < variants->source.flag_count; i++) {
            key = ww_digest_add_text(key, variants->source.flags[i]);
        }
        const ww_path path =
            ww_cache_path(tools, ww_digest_add_text(key, variants->source.entry), "faster");
        is_faster = ww_bytes_read(path.text, &verdict, &ignored)
                        ? verdict.size == strlen("nvrtc")
                        : wins_races(variants, trials, count);
        const char *name = is_faster ? "nvrtc" : "nvcc";
        ww_bytes_write(path.text, name, strlen(name), &ignored);
    }
    free(source.data);
    free(verdict.data);
    close_build(&own);
    return is_faster;
}

void ww_trial_free(ww_trial *trial)
{
    if (trial->launch) {
        ww_launch_free(trial->launch);
    }
    free(trial->launch);
    free(trial->reason);
    trial->launch = NULL;
    trial->reason = NULL;
}
