#include "explore/api/profile.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "explore/report/advice_report.h"
#include "explore/report/point_report.h"
#include "explore/space/code_options.h"

struct warpwise_profile {
    char *path;
    ww_space space;
    ww_selection selection; // its text is the caller's, and serves only while opening
    ww_source_arguments source;
    ww_launch_list launches;
    char *warnings;
};

static void keep_warning(const char *message, void *context)
{
    warpwise_profile *profile = context;
    // Builds warn from several threads.
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    char *longer = NULL;
    if (asprintf(&longer, "%s%s\n", warpwise_warnings(profile), message) >= 0) {
        free(profile->warnings);
        profile->warnings = longer;
    }
    pthread_mutex_unlock(&lock);
}

static bool take_option(warpwise_profile *profile, const char *option, ww_error *error)
{
    const ww_option split = ww_split_option(option);
    const char *name = split.name;
    const char *value = split.value;
    if (ww_is_source_option(name)) {
        return ww_source_take_option(&profile->source, name, value, error);
    }
    return ww_is_selection_option(name)
               ? ww_selection_take_option(&profile->selection, name, value, error)
               : ww_space_take_option(&profile->space, option, error);
}

static bool load(warpwise_profile *profile, const char *path, const char *const *options,
                 ww_error *error)
{
    profile->path = path ? strdup(path) : NULL;
    profile->selection = (ww_selection){
        .space = &profile->space,
        .read = {.warn = keep_warning, .warn_context = profile, .wants_lines = true}};
    profile->source.selection = &profile->selection;
    profile->source.code = (ww_code_question){
        .space = &profile->space, .options = {.warn = keep_warning, .warn_context = profile}};
    for (; options && *options; options++) {
        if (!take_option(profile, *options, error)) {
            return false;
        }
    }
    if (!path && profile->source.paths.count == 0) {
        return ww_fail(error, "give a profile's path, or the option source=FILE");
    }
    return (!path || profile->path) &&
           ww_load_launches(profile->path, &profile->selection, &profile->launches, error);
}

warpwise_profile *warpwise_open(const char *path, const char *const *options, warpwise_error *error)
{
    ww_call_frame frame;
    ww_enter(&frame);
    warpwise_profile *profile = calloc(1, sizeof *profile);
    if (ww_leave(&frame, profile && load(profile, path, options, &frame.error), error)) {
        return profile;
    }
    warpwise_close(profile);
    return NULL;
}

void warpwise_close(warpwise_profile *profile)
{
    if (profile) {
        ww_launch_list_free(&profile->launches);
        ww_source_arguments_free(&profile->source);
        ww_space_free(&profile->space);
        free(profile->warnings);
        free(profile->path);
        free(profile);
    }
}

size_t warpwise_launch_count(const warpwise_profile *profile)
{
    return profile ? profile->launches.count : 0;
}

const char *warpwise_launch_id(const warpwise_profile *profile, size_t launch)
{
    return launch < warpwise_launch_count(profile) ? profile->launches.launches[launch].profile.id
                                                   : NULL;
}

const char *warpwise_launch_kernel(const warpwise_profile *profile, size_t launch)
{
    if (launch >= warpwise_launch_count(profile)) {
        return NULL;
    }
    const char *kernel = profile->launches.launches[launch].profile.kernel;
    return kernel ? kernel : "";
}

const char *warpwise_warnings(const warpwise_profile *profile)
{
    return profile && profile->warnings ? profile->warnings : "";
}

const ww_prepared_launch *ww_pose(const warpwise_profile *profile, size_t launch,
                                  const char *const *options, ww_space *space, ww_error *error)
{
    if (launch >= warpwise_launch_count(profile)) {
        ww_error_set(error, "there is no launch %zu; the profile has %zu, counted from 0", launch,
                     warpwise_launch_count(profile));
        return NULL;
    }
    const ww_prepared_launch *found = &profile->launches.launches[launch];
    bool ok = !found->profile.problem || ww_fail(error, "launch %s cannot be predicted: %s",
                                                 found->profile.id, found->profile.problem);
    for (int i = 0; ok && i < profile->space.setting_count; i++) {
        const ww_axis *setting = &profile->space.settings[i];
        ok = ww_space_set_knob(space, setting->knob->name, setting->text, error);
    }
    for (; ok && options && *options; options++) {
        ok = ww_space_take_option(space, *options, error);
    }
    return ok ? found : NULL;
}

static json_t *prediction_json(const ww_point *point)
{
    ww_point profiled;
    ww_profiled_point(point->launch, &profiled);
    return ww_point_json(point, &profiled);
}

static json_t *advice_json(const ww_point *point)
{
    ww_advice advice;
    if (point->prediction.launchable) {
        ww_advise(point, &advice);
    }
    return ww_advice_json(point, point->prediction.launchable ? &advice : NULL);
}

static char *answer(json_t *(*to_json)(const ww_point *), const warpwise_profile *profile,
                    size_t launch, const char *const *knobs, warpwise_error *error)
{
    ww_call_frame frame;
    ww_enter(&frame);
    ww_space space = {0};
    const ww_prepared_launch *found = ww_pose(profile, launch, knobs, &space, &frame.error);
    char *text = NULL;
    if (found && space.axis_count + space.constraint_count > 0) {
        ww_error_set(&frame.error, "one answer takes knobs alone; vary and where are for a batch");
    } else if (found) {
        ww_point point;
        ww_baseline_point(&space, found, &point);
        json_t *object = to_json(&point);
        text = json_dumps(object, 0);
        json_decref(object);
    }
    ww_space_free(&space);
    ww_leave(&frame, text, error);
    return text;
}

char *warpwise_predict(const warpwise_profile *profile, size_t launch, const char *const *knobs,
                       warpwise_error *error)
{
    return answer(prediction_json, profile, launch, knobs, error);
}

char *warpwise_advise(const warpwise_profile *profile, size_t launch, const char *const *knobs,
                      warpwise_error *error)
{
    return answer(advice_json, profile, launch, knobs, error);
}
