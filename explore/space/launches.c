#include "explore/space/launches.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/code/block_use.h"
#include "data/code/counted_code.h"
#include "data/profiles/gpu_resolve.h"
#include "explore/space/code_question.h"

enum { NAMES_LISTED = 6, NAME_BYTES = 72 };

typedef struct reading {
    const char *path;
    const ww_selection *selection;
    ww_launch_visitor *visit;
    void *context;
    size_t selected;
    // What the file holds, to say so when nothing is selected.
    size_t seen;
    char first_id[sizeof((ww_profile *)0)->id];
    char last_id[sizeof((ww_profile *)0)->id];
    char names[NAMES_LISTED][NAME_BYTES];
    int name_count;
    bool has_more_names;
} reading;

typedef enum option { LAUNCH, KERNEL, CODE, BLIND, DECIMAL, OPTIONS } option;

static option option_named(const char *name)
{
    static const char *const names[OPTIONS] = {"launch", "kernel", "code", "blind", "decimal"};
    option key = 0;
    while (key < OPTIONS && strcmp(names[key], name) != 0) {
        key++;
    }
    return key;
}

bool ww_is_selection_option(const char *name)
{
    return option_named(name) < OPTIONS;
}

bool ww_selection_take_option(ww_selection *selection, const char *name, const char *text,
                              ww_error *error)
{
    const option key = option_named(name);
    if (key <= CODE) {
        *(key == LAUNCH   ? &selection->launch
          : key == KERNEL ? &selection->kernel
                          : &selection->read.source_page) = text;
        return true;
    }
    if (key == BLIND) {
        selection->mode = WW_BLIND;
        return !text || !*text || ww_fail(error, "blind takes no value");
    }
    const bool is_point = strcasecmp(text, "point") == 0;
    selection->read.decimal_mark = is_point ? WW_DECIMAL_POINT : WW_DECIMAL_COMMA;
    return is_point || strcasecmp(text, "comma") == 0 ||
           ww_fail(error, "--decimal takes 'point' or 'comma', not '%s'", text);
}

static bool lists_id(const char *ids, const char *id)
{
    for (const char *item = ids + strspn(ids, ", "); *item; item += strspn(item, ", ")) {
        const size_t length = strcspn(item, ", ");
        if (length == strlen(id) && strncasecmp(item, id, length) == 0) {
            return true;
        }
        item += length;
    }
    return strcmp(ids, id) == 0;
}

static bool is_selected(const ww_selection *selection, const ww_profile *profile)
{
    return (!selection->launch || lists_id(selection->launch, profile->id)) &&
           (!selection->kernel ||
            (profile->kernel && strcasestr(profile->kernel, selection->kernel)));
}

static bool wants_code(const ww_profile *profile, void *state)
{
    return is_selected(((const reading *)state)->selection, profile);
}

static void note_unselected(reading *state, const ww_profile *profile)
{
    memcpy(state->seen++ ? state->last_id : state->first_id, profile->id, sizeof profile->id);
    const char *kernel = profile->kernel ? profile->kernel : "";
    char name[NAME_BYTES];
    snprintf(name, sizeof name, "%s", kernel);
    for (int i = 0; i < state->name_count; i++) {
        if (strcmp(state->names[i], name) == 0) {
            return;
        }
    }
    state->has_more_names = state->name_count == NAMES_LISTED;
    if (!state->has_more_names) {
        memcpy(state->names[state->name_count++], name, sizeof name);
    }
}

static bool fail_with_contents(const reading *state, ww_error *error)
{
    const ww_selection *selection = state->selection;
    if (state->seen == 0) {
        return ww_fail_at(error, state->path, 0, "it holds no kernel launch");
    }
    char names[NAMES_LISTED * (NAME_BYTES + 4)] = "";
    for (int i = 0; i < state->name_count; i++) {
        const size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "\n  %.71s", state->names[i]);
    }
    return ww_fail_at(
        error, state->path, 0, "no launch has %s%s%s%s%s%s; it holds %zu (ID %s%s%s), of:%s%s",
        selection->launch ? "the ID " : "", selection->launch ? selection->launch : "",
        selection->launch && selection->kernel ? " and " : "", selection->kernel ? "'" : "",
        selection->kernel ? selection->kernel : "",
        selection->kernel ? "' in its kernel's name" : "", state->seen, state->first_id,
        state->seen > 1 ? " to " : "", state->last_id, names,
        state->has_more_names ? "\n  ..." : "");
}

static bool give_up_on(ww_prepared_launch *launch, const ww_error *reason, ww_error *error)
{
    launch->profile.problem = strdup(reason->message);
    return launch->profile.problem || ww_fail(error, "out of memory");
}

bool ww_launch_prepare(const ww_profile *profile, const ww_selection *selection,
                       ww_prepared_launch *launch, ww_error *error)
{
    *launch = (ww_prepared_launch){.path = ""};
    if (!ww_profile_copy(profile, &launch->profile, error)) {
        return false;
    }
    ww_error reason;
    ww_code_question *code = selection->code;
    if (code && code->is_derived) {
        launch->gpu = code->gpu;
    } else if (!ww_gpu_of_device(&profile->device, &launch->gpu, &reason)) {
        launch->gpu = (ww_gpu){0};
        return profile->problem || give_up_on(launch, &reason, error);
    }
    if (profile->problem) {
        // It fails again, but may first find the occupancy.
        (void)ww_prepare(&launch->profile, &launch->gpu, selection->mode, &launch->prepared,
                         &reason);
        return true;
    }
    if (selection->space) {
        ww_space_set_constants(selection->space, &launch->gpu);
    }
    bool ok = !code || ww_code_amend(code, &launch->gpu, &launch->profile, error);
    if (ok && launch->profile.code && !launch->profile.limits.has_code) {
        ww_find_block_use(&launch->profile.code->listing, ww_architecture_of(&launch->gpu),
                          &launch->profile.limits);
    }
    ok = ok &&
         (launch->profile.problem ||
          ww_prepare(&launch->profile, &launch->gpu, selection->mode, &launch->prepared, &reason) ||
          give_up_on(launch, &reason, error)) &&
         (!code || code->defers_reruns || ww_code_rerun(code, launch, error));
    if (!ok) {
        ww_launch_free(launch);
    }
    return ok;
}

static bool visit_profile(const ww_profile *profile, void *context, ww_error *error)
{
    reading *state = context;
    if (!is_selected(state->selection, profile)) {
        note_unselected(state, profile);
        return true;
    }
    state->selected++;
    ww_prepared_launch launch;
    if (!ww_launch_prepare(profile, state->selection, &launch, error)) {
        return false;
    }
    launch.path = state->path;
    const bool ok = state->visit(&launch, state->context, error);
    ww_launch_free(&launch);
    return ok;
}

static bool warn_of_absent_ids(const reading *state)
{
    const ww_selection *selection = state->selection;
    size_t listed = 1;
    for (const char *c = selection->launch; c && *c; c++) {
        listed += *c == ',';
    }
    if (state->selected < listed && !selection->kernel && selection->read.warn) {
        ww_error warning;
        ww_error_set(&warning, "%s holds only %zu of the launches %s", state->path, state->selected,
                     selection->launch);
        selection->read.warn(warning.message, selection->read.warn_context);
    }
    return true;
}

static bool visit_derived(const ww_selection *selection, ww_launch_visitor *visit, void *context,
                          ww_error *error)
{
    ww_code_question *code = selection->code;
    if (!code || code->options.path_count == 0) {
        return ww_fail(error, "give a profile, or the kernel's code with --source");
    }
    if (selection->kernel && !code->options.entry) {
        code->options.entry = selection->kernel;
    }
    const ww_selection all = {.mode = selection->mode, .space = selection->space, .code = code};
    reading state = {
        .path = code->options.paths[0], .selection = &all, .visit = visit, .context = context};
    ww_profile profile;
    const bool ok = ww_code_derive(code, &profile, error) && visit_profile(&profile, &state, error);
    ww_profile_free(&profile);
    return ok;
}

bool ww_visit_launches(const char *path, const ww_selection *selection, ww_launch_visitor *visit,
                       void *context, ww_error *error)
{
    if (!path) {
        return visit_derived(selection, visit, context, error);
    }
    reading state = {.path = path, .selection = selection, .visit = visit, .context = context};
    const ww_axis *gpu = selection->space ? ww_space_setting(selection->space, "gpu") : NULL;
    ww_read_options read = selection->read;
    read.default_gpu = gpu ? gpu->text : read.default_gpu;
    read.wants_code = wants_code;
    read.wants_one_launch = selection->launch && !strchr(selection->launch, ',');
    return ww_read_profiles(path, &read, visit_profile, &state, error) &&
           (state.selected > 0 ? warn_of_absent_ids(&state)
                               : selection->may_select_none || fail_with_contents(&state, error));
}

static bool keep_launch(const ww_prepared_launch *launch, void *list, ww_error *error)
{
    return ww_launch_list_append(list, launch, error);
}

bool ww_load_launches(const char *path, const ww_selection *selection, ww_launch_list *list,
                      ww_error *error)
{
    return ww_visit_launches(path, selection, keep_launch, list, error);
}
