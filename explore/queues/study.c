#include "explore/queues/study.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/io/values.h"
#include "data/profiles/gpu_resolve.h"
#include "data/queues/workload_reader.h"
#include "model/base/nearest.h"
#include "model/queues/generate.h"

enum { NAME_BYTES = 96 };
static const double MAX_POINTS = 1e6;

const ww_knob ww_queue_knobs[] = {
    {"graph", WW_KNOBS_HARDWARE, WW_KNOB_CHOICE, 0, "", 0, WW_GRAPH_SHAPE_COUNT - 1,
     "a generated graph", ww_graph_shape_names},
#define KNOB(id, name, type, unit, low, high, argument, help)                                      \
    {name, WW_KNOBS_HARDWARE, WW_KNOB_##type, 0, unit, low, high, help, NULL},
#include "explore/queues/knobs.def"
#undef KNOB
};

void ww_queue_study_init(ww_queue_study *study)
{
    *study = (ww_queue_study){.device = WW_UNSET, .default_launch = WW_UNSET};
    for (int k = 0; k < WW_QUEUE_KNOB_COUNT; k++) {
        study->given[k] = WW_UNKNOWN;
    }
    ww_profile_init(&study->machine.profile);
}

void ww_queue_study_free(ww_queue_study *study)
{
    for (int k = 0; k < WW_QUEUE_KNOB_COUNT; k++) {
        ww_axis_free(&study->axes[k]);
    }
    ww_space_free(&study->space);
    ww_queue_workload_free(&study->workload);
    ww_launch_list_free(&study->launches);
    free(study->launch_of_kernel);
}

// NULL, with the nearest name of either table, where there is none.
static const ww_knob *find_knob(const char *typed, int *own, ww_error *error)
{
    char name[NAME_BYTES];
    snprintf(name, sizeof name, "%s", typed);
    for (char *dash = name; (dash = strchr(dash, '-'));) {
        *dash = '_';
    }
    ww_nearest nearest = ww_nearest_to(name);
    for (size_t k = 0; k < WW_QUEUE_KNOB_COUNT + ww_knob_count; k++) {
        *own = k < WW_QUEUE_KNOB_COUNT ? (int)k : WW_UNSET;
        const ww_knob *knob =
            *own == WW_UNSET ? &ww_knobs[k - WW_QUEUE_KNOB_COUNT] : &ww_queue_knobs[k];
        if (strcasecmp(knob->name, name) == 0) {
            return knob;
        }
        ww_nearest_offer(&nearest, knob->name);
    }
    ww_error_set(error,
                 "unknown knob '%s'; the nearest is '%s', and 'warpwise queues --help' and "
                 "'warpwise knobs' list all",
                 typed, nearest.name);
    return NULL;
}

static bool set_knob(ww_queue_study *study, const char *name, const char *value, bool replaces,
                     ww_error *error)
{
    int own;
    double number;
    const ww_knob *knob = find_knob(name, &own, error);
    if (!knob || own == WW_UNSET) {
        return knob && ((!replaces && ww_space_setting(&study->space, knob->name)) ||
                        ww_space_set_knob(&study->space, knob->name, value, error));
    }
    if (!ww_parse_knob_value(knob, value, &number, error)) {
        return false;
    }
    study->given[own] = replaces ? number : ww_or(study->given[own], number);
    return true;
}

bool ww_queue_study_set(ww_queue_study *study, const char *name, const char *value, ww_error *error)
{
    return set_knob(study, name, value, true, error);
}

static double count_points(const ww_queue_study *study)
{
    double points = (double)ww_space_size(&study->space);
    for (int k = 0; k < WW_QUEUE_KNOB_COUNT; k++) {
        points *= ww_max((double)study->axes[k].count, 1);
    }
    return points;
}

uint64_t ww_queue_study_size(const ww_queue_study *study)
{
    return (uint64_t)count_points(study);
}

bool ww_queue_study_vary(ww_queue_study *study, const char *name, const char *values,
                         ww_error *error)
{
    int own;
    const ww_knob *knob = find_knob(name, &own, error);
    bool ok = knob != NULL;
    if (ok && own == WW_UNSET) {
        char *assignment;
        if (asprintf(&assignment, "%s=%s", knob->name, values) < 0) {
            return ww_fail(error, "out of memory");
        }
        ok = ww_space_vary(&study->space, assignment, error);
        free(assignment);
    } else if (ok) {
        ok = study->axes[own].count > 0
                 ? ww_fail(error, "%s is varied twice; give all its values in one list", knob->name)
                 : ww_axis_parse(knob, values, &study->axes[own], error);
    }
    return ok &&
           (count_points(study) <= MAX_POINTS ||
            ww_fail(error, "the sweep has more than %.0f points; give larger steps", MAX_POINTS));
}

bool ww_queue_study_choose_policies(ww_queue_study *study, const char *names, ww_error *error)
{
    static const ww_knob policy = {.name = "policy",
                                   .type = WW_KNOB_CHOICE,
                                   .unit = "",
                                   .high = WW_QUEUE_POLICY_COUNT - 1,
                                   .choices = ww_queue_policy_names};
    if (strcasecmp(names, "all") == 0) {
        study->policies = (1U << WW_QUEUE_POLICY_COUNT) - 1;
        return true;
    }
    ww_axis axis;
    if (!ww_axis_parse(&policy, names, &axis, error)) {
        return false;
    }
    for (size_t i = 0; i < axis.count; i++) {
        study->policies |= 1U << (int)ww_axis_number(&axis, i, 0);
    }
    ww_axis_free(&axis);
    return true;
}

bool ww_queue_study_choose_method(ww_queue_study *study, const char *name, ww_error *error)
{
    static const ww_knob method = {.name = "method",
                                   .type = WW_KNOB_CHOICE,
                                   .unit = "",
                                   .high = WW_QUEUE_METHOD_COUNT - 1,
                                   .choices = ww_queue_method_names};
    double number = WW_METHOD_AUTO;
    bool ok = ww_parse_knob_value(&method, name, &number, error);
    study->method = (ww_queue_method)number;
    return ok;
}

bool ww_queue_study_has(const ww_queue_study *study, ww_queue_knob knob)
{
    return ww_known(study->given[knob]) || study->axes[knob].count > 0;
}

static bool read_workload(ww_queue_study *study, ww_error *error)
{
    ww_queue_workload *workload = &study->workload;
    if (!ww_read_queue_workload(study->path, study->device, workload, error)) {
        return false;
    }
    const char *name;
    json_t *pair;
    json_object_foreach(workload->settings, name, pair)
    {
        if (!set_knob(study, name, json_string_value(json_array_get(pair, 0)), false, error)) {
            ww_error_locate(error, study->path, (long)json_integer_value(json_array_get(pair, 1)));
            return false;
        }
    }
    bool has_tasks = workload->graph.task_count > 0,
         generates = ww_queue_study_has(study, WW_QUEUE_GRAPH);
    if (has_tasks && generates) {
        return ww_fail_at(error, study->path, 0, "it has tasks of its own; leave 'graph' unset");
    }
    return has_tasks || generates || ww_queue_study_has(study, WW_QUEUE_RATE) ||
           ww_fail_at(error, study->path, 0,
                      "it has no tasks; add [task NAME] sections, each with a key such as time_us");
}

// Loads the selected launches, and gives the first that can be predicted.
static int load_launches(ww_queue_study *study, const char *path, const ww_selection *selection,
                         ww_error *error)
{
    ww_launch_list *list = &study->launches;
    size_t first = list->count;
    if (!ww_load_launches(path, selection, list, error)) {
        return WW_UNSET;
    }
    for (size_t i = first; i < list->count; i++) {
        if (!list->launches[i].profile.problem) {
            return (int)i;
        }
    }
    ww_error_set(error, "%s: %s", path, list->launches[first].profile.problem);
    return WW_UNSET;
}

// A path in a graph file is relative to that file.
static bool load_own_profile(ww_queue_study *study, int number, ww_error *error)
{
    ww_task_kernel *kernel = &study->workload.kernels[number];
    const char *slash = strrchr(study->path, '/');
    int folder_bytes = slash && kernel->profile[0] != '/' ? (int)(slash - study->path) + 1 : 0;
    char *path;
    if (asprintf(&path, "%.*s%s", folder_bytes, study->path, kernel->profile) < 0) {
        return ww_fail(error, "out of memory");
    }
    free(kernel->profile);
    kernel->profile = path;
    ww_selection selection = study->selection;
    selection.launch = kernel->launch;
    selection.kernel = NULL;
    study->launch_of_kernel[number] = load_launches(study, path, &selection, error);
    return study->launch_of_kernel[number] != WW_UNSET;
}

// Tools differ on the return type, and on how they spell a function's parameters.
static bool is_same_function(const char *a, const char *b)
{
    a += strncmp(a, "void ", 5) == 0 ? 5 : 0;
    b += strncmp(b, "void ", 5) == 0 ? 5 : 0;
    for (;; a++, b++) {
        a += strspn(a, " ");
        b += strspn(b, " ");
        bool a_ends = !*a || (*a == '(' && !strpbrk(a + 1, "("));
        bool b_ends = !*b || (*b == '(' && !strpbrk(b + 1, "("));
        if ((a_ends && b_ends) || *a != *b) {
            return a_ends && b_ends;
        }
    }
}

static bool match_profile(ww_queue_study *study, ww_error *error)
{
    const ww_queue_workload *workload = &study->workload;
    int first = load_launches(study, study->profile, &study->selection, error), matched = 0;
    for (int k = 0; first != WW_UNSET && k < workload->kernel_count; k++) {
        for (int i = (int)study->launches.count - 1; i >= first; i--) {
            const ww_profile *profile = &study->launches.launches[i].profile;
            if (!profile->problem && is_same_function(profile->kernel, workload->kernels[k].name)) {
                study->launch_of_kernel[k] = i;
                matched++;
            }
        }
    }
    study->default_launch = workload->is_trace ? WW_UNSET : first;
    return first != WW_UNSET &&
           (!workload->is_trace || matched > 0 ||
            ww_fail(error,
                    "no kernel in %s has the name of one in %s, such as '%.200s'; profile "
                    "the same program",
                    study->path, study->profile, study->launches.launches[first].profile.kernel));
}

static bool check_axis(const ww_queue_study *study, const ww_axis *axis, ww_error *error)
{
    const ww_space *space = &study->space;
    bool has_gpu =
        study->machine.gpu.name[0] || ww_space_setting(space, "gpu") || ww_space_axis(space, "gpu");
    if (axis->knob->group == WW_KNOBS_GPU) {
        return has_gpu || ww_fail(error, "%s needs a GPU; add --gpu", axis->knob->name);
    }
    return study->launches.count > 0 ||
           ww_fail(error, "%s changes a kernel, and the tasks have none; add --profile FILE",
                   axis->knob->name);
}

static void find_own_gpu(ww_queue_study *study)
{
    ww_gpu *gpu = &study->machine.gpu;
    const ww_device *recorded = &study->workload.trace.device;
    if (recorded->name[0]) {
        ww_device device = study->machine.profile.device; // all unknown
        memcpy(device.name, recorded->name, sizeof device.name);
        device.sm_count = recorded->sm_count;
        if (!study->workload.trace.is_amd) {
            device.cc_major = recorded->cc_major;
            device.cc_minor = recorded->cc_minor;
        }
        // The name is the trace's text, and never a path to follow.
        if (strchr(device.name, '/') || !ww_gpu_of_device(&device, gpu, &(ww_error){""})) {
            gpu->name[0] = '\0';
        }
    }
    for (size_t i = 0; i < study->launches.count && !gpu->name[0]; i++) {
        *gpu = study->launches.launches[i].gpu;
    }
}

bool ww_queue_study_open(ww_queue_study *study, ww_error *error)
{
    study->selection.space = &study->space;
    if (study->path && !read_workload(study, error)) {
        return false;
    }
    int kernels = study->workload.kernel_count;
    study->launch_of_kernel = calloc((size_t)kernels + 1, sizeof *study->launch_of_kernel);
    if (!study->launch_of_kernel) {
        return ww_fail(error, "out of memory");
    }
    for (int k = 0; k < kernels; k++) {
        study->launch_of_kernel[k] = WW_UNSET;
    }
    bool ok = !study->profile || match_profile(study, error);
    for (int k = 0; ok && study->path && k < kernels; k++) {
        ok = !study->workload.kernels[k].profile || load_own_profile(study, k, error);
    }
    find_own_gpu(study);
    for (int i = 0; ok && i < study->space.setting_count; i++) {
        ok = check_axis(study, &study->space.settings[i], error);
    }
    for (int i = 0; ok && i < study->space.axis_count; i++) {
        ok = check_axis(study, &study->space.axes[i], error);
    }
    return ok;
}
