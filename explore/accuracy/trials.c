#include "explore/accuracy/trials.h"

#include <libiberty/libiberty.h>
#include <stdlib.h>
#include <string.h>

#include "data/catalogue/gpu_device.h"
#include "data/profiles/gpu_resolve.h"

typedef struct reading {
    const char *path;
    bool needs_time;
    ww_trials *list;
} reading;

static bool is_trial(const ww_profile *profile, void *state)
{
    return !((const reading *)state)->needs_time || profile->measured.time_us > 0;
}

static bool keep_trial(const ww_profile *profile, void *context, ww_error *error)
{
    const reading *state = context;
    ww_trials *list = state->list;
    if (!is_trial(profile, context)) {
        return true;
    }
    if ((list->count & (list->count - 1)) == 0) {
        list->trials = XRESIZEVEC(ww_trial, list->trials, 2 * list->count + 1);
    }
    ww_trial *trial = &list->trials[list->count];
    *trial = (ww_trial){.measured_us = profile->measured.time_us, .has_what_if = true};
    ww_config_init(&trial->blind);
    ww_config_init(&trial->what_if);
    if (!ww_profile_copy(profile, &trial->profile, error)) {
        return false;
    }
    trial->path = xstrdup(state->path);
    list->count++;
    return true;
}

bool ww_read_trials(const char *path, const ww_read_options *options, bool needs_time,
                    ww_trials *list, ww_error *error)
{
    ww_read_options read = options ? *options : (ww_read_options){0};
    read.wants_code = is_trial;
    return ww_read_profiles(path, &read, keep_trial, &(reading){path, needs_time, list}, error);
}

void ww_trials_free(ww_trials *list)
{
    for (size_t i = 0; i < list->count; i++) {
        ww_profile_free(&list->trials[i].profile);
        free(list->trials[i].path);
    }
    free(list->trials);
    *list = (ww_trials){0};
}

bool ww_gpu_of_trial(const ww_gpu_record *given, const ww_profile *profile, ww_gpu *gpu,
                     ww_error *error)
{
    if (!given) {
        return ww_gpu_of_device(&profile->device, gpu, error);
    }
    ww_profile only_clock;
    ww_profile_init(&only_clock);
    only_clock.device.clock_mhz = profile->device.clock_mhz;
    ww_gpu_record record = *given;
    const bool is_fine = ww_apply_device(&only_clock.device, &record, error);
    *gpu = record.figures.gpu;
    return is_fine;
}

ww_outcome *ww_add_outcome(ww_validation *validation, const char *family, const char *kernel,
                           const char *source, double measured_us)
{
    if ((validation->count & (validation->count - 1)) == 0) {
        validation->outcomes =
            XRESIZEVEC(ww_outcome, validation->outcomes, 2 * validation->count + 1);
    }
    ww_outcome *outcome = &validation->outcomes[validation->count++];
    *outcome = (ww_outcome){.family = xstrdup(family),
                            .kernel = xstrdup(kernel ? kernel : ""),
                            .source = xstrdup(source),
                            .group = validation->group_count,
                            .work = 1,
                            .measured_us = measured_us,
                            .blind_us = WW_UNKNOWN,
                            .anchored_us = WW_UNKNOWN};
    return outcome;
}

typedef struct ready_trial {
    ww_gpu gpu;
    ww_prepared prepared;
} ready_trial;

// False where the launch cannot be predicted, which the report counts.
static bool prepare(const ww_group *group, const ww_trial *trial, ww_mode mode, ready_trial *ready)
{
    ww_error reason;
    return !trial->profile.problem &&
           ww_gpu_of_trial(group->gpu, &trial->profile, &ready->gpu, &reason) &&
           ww_prepare(&trial->profile, &ready->gpu, mode, &ready->prepared, &reason);
}

static bool record_launch(ww_recorder *recorder, const ww_trial *trial, const ready_trial *ready,
                          ww_error *error)
{
    const ww_stored_launch launch = {trial->path, &ready->prepared, &ready->gpu, NULL, NULL};
    return !recorder || ww_record_launch(recorder, &launch, error);
}

static bool record_point(ww_recorder *recorder, const ww_scenario *scenario,
                         const ww_prediction *prediction, const ww_outcome *outcome,
                         ww_error *error)
{
    const ww_measurement measurement = {outcome->measured_us, outcome->family, outcome->source};
    return !recorder || (ww_record_point(recorder, scenario, prediction, error) &&
                         ww_record_measurement(recorder, &measurement, error));
}

static bool try_blind(const ww_group *group, const ww_trial *trial, ww_recorder *recorder,
                      ww_outcome *outcome, ww_error *error)
{
    ready_trial ready;
    if (!prepare(group, trial, WW_BLIND, &ready)) {
        return true;
    }
    const ww_scenario scenario = {ready.gpu, trial->blind};
    ww_prediction prediction;
    ww_evaluate(&ready.prepared, &scenario.gpu, &scenario.config, &prediction);
    outcome->blind_us = prediction.time_us;
    return record_launch(recorder, trial, &ready, error) &&
           record_point(recorder, &scenario, &prediction, outcome, error);
}

static bool is_same_question(const ww_config *a, const ww_config *b)
{
    const ww_scenario first = {.config = *a};
    const ww_scenario second = {.config = *b};
    for (const ww_knob *knob = ww_knobs; knob < ww_knobs + ww_knob_count; knob++) {
        if (ww_or(ww_knob_get(knob, &first), -1) != ww_or(ww_knob_get(knob, &second), -1)) {
            return false;
        }
    }
    return true;
}

static bool try_anchored(const ww_group *group, ww_recorder *recorder, ww_outcome *outcomes,
                         ww_error *error)
{
    const ww_trial *profiled = group->anchor_profile ? group->anchor_profile : group->anchor;
    ready_trial anchor;
    if (!group->anchor || group->count < 2 || !prepare(group, profiled, WW_ANCHORED, &anchor)) {
        return true;
    }
    bool is_fine = record_launch(recorder, profiled, &anchor, error);
    for (size_t i = 0; is_fine && i < group->count; i++) {
        const ww_trial *trial = &group->trials[i];
        ww_scenario scenario = {.config = trial->what_if};
        ww_error reason;
        if (!trial->has_what_if ||
            !ww_gpu_of_trial(group->gpu, &trial->profile, &scenario.gpu, &reason)) {
            continue;
        }
        ww_prediction prediction;
        ww_evaluate(&anchor.prepared, &scenario.gpu, &scenario.config, &prediction);
        outcomes[i].anchored_us = prediction.time_us;
        outcomes[i].is_what_if = !is_same_question(&group->anchor->what_if, &trial->what_if);
        is_fine = !outcomes[i].is_what_if ||
                  record_point(recorder, &scenario, &prediction, &outcomes[i], error);
    }
    return is_fine;
}

static void name_gpu(const ww_gpu_record *given, const ww_profile *profile, char *name)
{
    ww_gpu gpu;
    ww_error reason;
    if (ww_gpu_of_trial(given, profile, &gpu, &reason)) {
        memcpy(name, gpu.name, sizeof gpu.name);
    }
}

bool ww_try_group(const ww_group *group, ww_validation *validation, ww_error *error)
{
    const size_t first = validation->count;
    bool is_fine = true;
    validation->group_count++;
    for (const ww_trial *trial = group->trials; is_fine && trial < group->trials + group->count;
         trial++) {
        const char *id = trial->profile.id;
        char *source = concat(trial->path, *id ? " launch " : "", id, NULL);
        ww_outcome *outcome = ww_add_outcome(validation, group->family, trial->profile.kernel,
                                             source, trial->measured_us);
        free(source);
        outcome->is_anchor = trial == group->anchor;
        outcome->work = ww_or(trial->what_if.work, 1);
        outcome->what_if = trial->what_if;
        outcome->what_if.carveout_bytes = WW_UNSET; // the driver chose it, so no sweep asks for it
        if (trial->has_what_if && group->anchor) {
            name_gpu(group->gpu, &trial->profile, outcome->gpu);
            name_gpu(NULL, &trial->profile, outcome->own_gpu);
        }
        is_fine = try_blind(group, trial, validation->recorder, outcome, error);
    }
    return is_fine &&
           try_anchored(group, validation->recorder, validation->outcomes + first, error);
}
