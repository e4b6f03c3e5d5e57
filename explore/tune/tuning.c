#include "explore/tune/tuning.h"

#include <gsl/gsl_randist.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "explore/advice/occupancy_advice.h"
#include "explore/tune/surrogate.h"

const char *const ww_compiler_names[WW_COMPILER_COUNT] = {"auto", "nvcc", "nvrtc"};

enum {
    OPENING_SHARE = 5, // a fifth of the budget is spent at random
    ROUNDS = 20,       // and the rest in rounds of a twentieth
    LEAST_ROUND = 2,
    SPARE_ROUNDS = 20,     // after the last build, among other launches of those that were made
    MOST_IN_VAIN = 64,     // where none of so many builds runs, the fault is not in the values
    ROUND_PER_THREAD = 16, // without a budget; a round's builds are all in memory at once
    LEAST_TO_RACE = 24,    // fewer builds would not repay a race of the compilers
    LAUNCH_FEATURES = 3,
    MOST_POINTS = 20000000
};

typedef struct search {
    ww_tuned *tuning;
    const ww_tuning_options *options;
    int threads;
    size_t total;         // builds to be made
    size_t done;          // of those, as progress tells it
    json_t *built;        // by key
    double *times;        // of each variant, as ww_surrogate_choose takes them
    size_t first_waiting; // the trials from here on are yet to be run
    bool is_spent;
    bool has_built; // something that ran
    bool shares_builds;
} search;

static uint64_t what_ifs_per_gpu(const ww_variants *variants)
{
    return ww_space_size(&variants->what_ifs) / variants->gpu_count;
}

// A launch is known before any build, and says much of its time: the
// threads of a block, how well they fill its warps, and the threads among which the work is shared.
static void describe(size_t variant, double *features, const void *context)
{
    const ww_variants *variants = context;
    const uint16_t *places = ww_variant_places(variants, variant);
    for (int i = 0; i < variants->dial_count; i++) {
        *features++ = variants->dials[i].positions[places[i]];
    }
    double block[3];
    double grid[3];
    ww_part_at(variants, WW_PART_BLOCK, places, block);
    ww_part_at(variants, WW_PART_GRID, places, grid);
    const double threads = fmax(block[0] * block[1] * block[2], 1);
    const double warp = variants->gpus[0].warp_size;
    features[0] = log(threads);
    features[1] = threads / (warp * ceil(threads / warp));
    features[2] = log(threads * fmax(grid[0] * grid[1] * grid[2], 1));
}

// Adds the keys of its builds to those that are new, and gives their count.
static size_t new_builds(const search *state, size_t variant, json_t *added)
{
    const ww_variants *variants = &state->tuning->variants;
    for (size_t gpu = 0; gpu < variants->gpu_count; gpu++) {
        const ww_digest key = ww_variant_build_key(variants, variant, &variants->gpus[gpu]);
        char name[40];
        snprintf(name, sizeof name, "%llx.%llx", (unsigned long long)(key >> 64),
                 (unsigned long long)key);
        if (!json_object_get(state->built, name)) {
            json_object_set_new(added, name, json_true());
        }
    }
    return json_object_size(added);
}

// Unless it would take the search over its budget.
static bool enlist(search *state, size_t variant, ww_error *error)
{
    ww_tuned *tuning = state->tuning;
    const ww_variants *variants = &tuning->variants;
    ww_trial probe = {.variant = variant};
    const bool is_hopeless = ww_trial_is_hopeless(variants, &probe);
    ww_trial_free(&probe);
    json_t *added = json_object();
    const size_t builds = is_hopeless ? 0 : new_builds(state, variant, added);
    const bool fits = tuning->builds + builds <= state->total;
    state->is_spent |= !fits;
    if (fits) {
        json_object_update(state->built, added);
        tuning->builds += builds;
        state->times[variant] = WW_UNKNOWN;
    }
    json_decref(added);
    for (size_t gpu = 0; fits && gpu < variants->gpu_count; gpu++) {
        ww_trial *trial = calloc(1, sizeof *trial);
        if (!trial) {
            return ww_fail(error, "out of memory");
        }
        *trial = (ww_trial){.variant = variant, .gpu = gpu};
        tuning->trials[tuning->trial_count++] = trial;
        ww_trial_is_hopeless(variants, trial);
    }
    return true;
}

bool ww_tuned_prediction(const ww_tuned *tuning, const ww_tuned_point *tuned, ww_point *point)
{
    point->launch = tuned->trial->launch;
    if (point->launch) {
        ww_space_evaluate(&tuning->variants.what_ifs, point->launch, tuned->what_if,
                          &point->scenario, &point->prediction);
    }
    return point->launch != NULL;
}

static const char *failed_condition(const ww_tuned *tuning, const ww_tuned_point *tuned,
                                    const ww_point *point)
{
    return ww_variant_failed_condition(
        &tuning->variants, tuned->trial->variant,
        &(ww_constraint_subject){point->launch, &point->scenario, &point->prediction, WW_UNKNOWN});
}

// Gives the time of its fastest point, or infinity.
static double add_points(ww_tuned *tuning, const ww_trial *trial)
{
    const uint64_t count = what_ifs_per_gpu(&tuning->variants);
    double least = INFINITY;
    for (uint64_t i = 0; i < count; i++) {
        ww_tuned_point *tuned = &tuning->points[tuning->point_count++];
        *tuned = (ww_tuned_point){trial, trial->gpu * count + i, WW_UNKNOWN, trial->verdict};
        ww_point point;
        if (!ww_tuned_prediction(tuning, tuned, &point)) {
            continue;
        }
        tuned->verdict = !point.prediction.launchable              ? WW_DOES_NOT_LAUNCH
                         : failed_condition(tuning, tuned, &point) ? WW_RULED_OUT
                                                                   : WW_PREDICTED;
        if (tuned->verdict == WW_PREDICTED) {
            tuned->time_us = point.prediction.time_us;
            tuning->predicted_count++;
            least = ww_min(least, tuned->time_us);
        }
    }
    return least;
}

static bool tell_progress(void *context)
{
    search *state = context;
    const ww_tuning_options *options = state->options;
    state->done += state->done < state->tuning->builds;
    return !options->progress ||
           options->progress(state->done, state->total, options->progress_context);
}

static bool run_waiting(search *state, ww_error *error)
{
    ww_tuned *tuning = state->tuning;
    const ww_variants *variants = &tuning->variants;
    ww_trial *const *waiting = tuning->trials + state->first_waiting;
    const size_t count = tuning->trial_count - state->first_waiting;
    const size_t points = tuning->point_count + count * what_ifs_per_gpu(variants);
    if (points > MOST_POINTS) {
        return ww_fail(error, "there are over %d points; vary fewer knobs beside the macros",
                       MOST_POINTS);
    }
    ww_tuned_point *grown = reallocarray(tuning->points, points + 1, sizeof *grown);
    tuning->points = grown ? grown : tuning->points;
    ww_trial **hopeful = calloc(count + 1, sizeof(ww_trial *));
    ww_trial_round round = {variants, false, state->threads, hopeful, 0, tell_progress, state};
    for (size_t i = 0; hopeful && i < count; i++) {
        hopeful[round.count] = waiting[i];
        round.count += waiting[i]->verdict == WW_PREDICTED;
    }
    if (tuning->compiler == WW_COMPILER_FASTER && round.count > 0) {
        const double start = omp_get_wtime();
        const bool is_nvrtc =
            state->total >= LEAST_TO_RACE && ww_nvrtc_is_faster(variants, hopeful, round.count);
        tuning->compiler = is_nvrtc ? WW_COMPILER_NVRTC : WW_COMPILER_NVCC;
        tuning->costs.compiling += omp_get_wtime() - start;
    }
    round.uses_nvrtc = tuning->compiler == WW_COMPILER_NVRTC;
    const bool ok = ((grown && hopeful) || ww_fail(error, "out of memory")) &&
                    ww_run_trials(&round, &tuning->costs, error);
    free(hopeful);
    // Over several GPUs, a variant's time is the geometric mean.
    for (size_t i = 0; ok && i < count; i++) {
        state->has_built |= waiting[i]->launch != NULL;
        double *time_us = &state->times[waiting[i]->variant];
        *time_us = ww_or(*time_us, 1) *
                   pow(add_points(tuning, waiting[i]), 1 / (double)variants->gpu_count);
    }
    state->first_waiting = tuning->trial_count;
    if (tuning->builds >= MOST_IN_VAIN && !state->has_built) {
        state->total = tuning->builds;
    }
    return ok;
}

// In rounds, until that many builds are made.
static bool try_in_order(search *state, const size_t *order, size_t builds, ww_error *error)
{
    const ww_tuned *tuning = state->tuning;
    const size_t round = ROUND_PER_THREAD * (size_t)state->threads;
    size_t before = tuning->builds;
    bool ok = true;
    for (size_t i = 0;
         ok && i < tuning->variants.count && tuning->builds < builds && !state->is_spent; i++) {
        ok = state->times[order[i]] != 0 || enlist(state, order[i], error);
        if (ok && tuning->builds >= before + round) {
            ok = run_waiting(state, error);
            before = tuning->builds;
        }
    }
    return ok && run_waiting(state, error);
}

// Once the budget is spent, only variants that share a build are left in the running.
static void drop_the_unbuilt(search *state)
{
    json_t *added = json_object();
    for (size_t i = 0; i < state->tuning->variants.count; i++) {
        if (state->times[i] == 0 && (!state->shares_builds || new_builds(state, i, added) > 0)) {
            state->times[i] = WW_UNKNOWN;
        }
        json_object_clear(added);
    }
    json_decref(added);
}

static bool try_the_promising(search *state, gsl_rng *random, size_t *chosen, ww_error *error)
{
    ww_tuned *tuning = state->tuning;
    const ww_variants *variants = &tuning->variants;
    ww_surrogate *surrogate = ww_surrogate_new(
        variants->count, variants->dial_count + LAUNCH_FEATURES, describe, variants, random);
    bool ok = surrogate || ww_fail(error, "out of memory");
    const size_t round = LEAST_ROUND + state->total / ROUNDS;
    size_t count = 1;
    for (int spare = SPARE_ROUNDS; ok && count > 0 && spare > 0; spare -= state->is_spent) {
        const double start = omp_get_wtime();
        ok = ww_surrogate_choose(surrogate, state->times, round, chosen, &count, error);
        tuning->costs.choosing += omp_get_wtime() - start;
        for (size_t i = 0; ok && i < count; i++) {
            ok = enlist(state, chosen[i], error);
        }
        if (state->is_spent && spare == SPARE_ROUNDS) {
            drop_the_unbuilt(state);
        }
        ok = ok && run_waiting(state, error);
    }
    ww_surrogate_free(surrogate);
    return ok;
}

static bool run_search(search *state, size_t *order, gsl_rng *random, ww_error *error)
{
    const ww_variants *variants = &state->tuning->variants;
    const ww_tuning_options *options = state->options;
    const size_t needed = ww_variants_builds(variants);
    const bool is_whole = options->budget == 0 || options->budget >= needed;
    state->shares_builds = needed < variants->count * variants->gpu_count;
    state->total = is_whole ? needed : options->budget;
    for (size_t i = 0; i < variants->count; i++) {
        order[i] = i;
    }
    // Even a whole space goes in no order, so that the race and the time left are of a fair sample.
    gsl_rng_set(random, options->seed);
    gsl_ran_shuffle(random, order, variants->count, sizeof *order);
    if (options->progress && !options->progress(0, state->total, options->progress_context)) {
        return ww_fail(error, "stopped");
    }
    if (is_whole || options->is_sample) {
        return (options->is_sample || enlist(state, variants->baseline, error)) &&
               try_in_order(state, order, SIZE_MAX, error);
    }
    return enlist(state, variants->baseline, error) &&
           (!state->is_spent ||
            ww_fail(error, "one point takes a build for each architecture; raise the budget")) &&
           try_in_order(state, order, LEAST_ROUND + state->total / OPENING_SHARE, error) &&
           try_the_promising(state, random, order, error);
}

static int by_time(const void *first, const void *second)
{
    const ww_tuned_point *a = first;
    const ww_tuned_point *b = second;
    const double keys[][2] = {{ww_or(a->time_us, INFINITY), ww_or(b->time_us, INFINITY)},
                              {(double)a->trial->variant, (double)b->trial->variant},
                              {(double)a->what_if, (double)b->what_if}};
    for (size_t i = 0; i < WW_LENGTH(keys); i++) {
        if (keys[i][0] != keys[i][1]) {
            return keys[i][0] < keys[i][1] ? -1 : 1;
        }
    }
    return 0;
}

static void rank(ww_tuned *tuning)
{
    ww_tuned_point first = {0};
    for (size_t i = tuning->point_count; i-- > 0;) {
        first = tuning->points[i].verdict == WW_PREDICTED ? tuning->points[i] : first;
    }
    qsort(tuning->points, tuning->point_count, sizeof *tuning->points, by_time);
    tuning->baseline =
        first.trial ? bsearch(&first, tuning->points, tuning->point_count, sizeof first, by_time)
                    : NULL;
}

bool ww_tune(const ww_problem *problem, const ww_tuning_options *options, ww_tuned *tuning,
             ww_error *error)
{
    *tuning = (ww_tuned){.compiler = options->compiler};
    const ww_variants *variants = &tuning->variants;
    if (!ww_variants_of(problem, &tuning->variants, error)) {
        return false;
    }
    search state = {.tuning = tuning,
                    .options = options,
                    .threads = options->threads > 0 ? options->threads : omp_get_max_threads(),
                    .built = json_object(),
                    .times = calloc(variants->count, sizeof(double))};
    size_t *order = calloc(variants->count, sizeof *order);
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    tuning->trials = calloc(variants->count * variants->gpu_count, sizeof(ww_trial *));
    const bool ok =
        ((state.times && order && random && tuning->trials) || ww_fail(error, "out of memory")) &&
        run_search(&state, order, random, error);
    if (ok) {
        rank(tuning);
    }
    gsl_rng_free(random);
    free(order);
    free(state.times);
    json_decref(state.built);
    return ok;
}

void ww_tuned_free(ww_tuned *tuning)
{
    for (size_t i = 0; i < tuning->trial_count; i++) {
        ww_trial_free(tuning->trials[i]);
        free(tuning->trials[i]);
    }
    free(tuning->trials);
    free(tuning->points);
    ww_variants_free(&tuning->variants);
    *tuning = (ww_tuned){0};
}

void ww_tuned_reason(const ww_tuned *tuning, const ww_tuned_point *tuned, ww_error *reason)
{
    ww_point point;
    reason->message[0] = '\0';
    if (!ww_tuned_prediction(tuning, tuned, &point)) {
        ww_error_set(reason, "%s", tuned->trial->reason ? tuned->trial->reason : "out of memory");
    } else if (tuned->verdict == WW_RULED_OUT) {
        ww_error_set(reason, "it fails '%s'", failed_condition(tuning, tuned, &point));
    } else if (tuned->verdict == WW_DOES_NOT_LAUNCH) {
        ww_occupancy_advice advice;
        ww_advise_on_occupancy(&point.scenario.gpu, &point.prediction.needs, &advice);
        ww_error_set(reason, "%s", advice.summary);
    }
}

static json_t *value_json(const char *text)
{
    json_t *number = json_loads(text, JSON_DECODE_ANY, NULL);
    if (json_is_number(number)) {
        return number;
    }
    json_decref(number);
    return json_string(text);
}

json_t *ww_tuned_values(const ww_tuned *tuning, const ww_tuned_point *tuned, bool has_prefix)
{
    const ww_variants *variants = &tuning->variants;
    json_t *values = json_object();
    for (int i = 0; i < variants->dial_count; i++) {
        const char *name = variants->dials[i].name;
        json_object_set_new(values, has_prefix || !ww_macro_name(name) ? name : ww_macro_name(name),
                            value_json(ww_variant_text(variants, tuned->trial->variant, i)));
    }
    size_t places[WW_MAX_AXES];
    ww_space_places(&variants->what_ifs, tuned->what_if, places);
    for (int i = 0; i < variants->what_ifs.axis_count; i++) {
        const ww_axis *axis = &variants->what_ifs.axes[i];
        const ww_axis_value *value = &axis->values[places[i]];
        char text[32];
        snprintf(text, sizeof text, "%.15g%s", value->number, value->is_relative ? "x" : "");
        json_object_set_new(values, axis->knob->name,
                            axis->gpus ? json_string_nocheck(axis->gpus[places[i]].name)
                            : axis->knob->choices
                                ? json_string(axis->knob->choices[(int)value->number])
                                : value_json(text));
    }
    return values;
}
