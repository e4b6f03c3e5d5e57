#include "explore/accuracy/validation.h"

#include <errno.h>
#include <fts.h>
#include <libiberty/libiberty.h>
#include <stdlib.h>
#include <string.h>

#include "data/profiles/gpu_resolve.h"
#include "explore/accuracy/trials.h"

enum { UNREAD_NAMED = 3 };

// Profiles are gathered until the folder changes, and a folder is a family.
typedef struct walk_state {
    ww_validation *validation;
    const ww_gpu_record *gpu;
    char *folder;
    ww_trials profiles;
    size_t unread;
} walk_state;

static bool finish_family(walk_state *state, ww_error *error)
{
    const bool is_fine =
        !state->folder || ww_try_profiles(&state->profiles, lbasename(state->folder), state->gpu,
                                          state->validation, error);
    ww_trials_free(&state->profiles);
    free(state->folder);
    state->folder = NULL;
    return is_fine;
}

static bool take_file(const FTSENT *entry, walk_state *state, ww_error *error)
{
    char *whole_path = lrealpath(entry->fts_path);
    const char *slash = strrchr(whole_path, '/');
    char *folder = slash && slash > whole_path ? xstrndup(whole_path, (size_t)(slash - whole_path))
                                               : xstrdup("profiles");
    free(whole_path);
    const bool is_fine =
        !state->folder || strcmp(state->folder, folder) == 0 || finish_family(state, error);
    free(state->folder);
    state->folder = folder;
    if (!is_fine ||
        ww_read_trials(entry->fts_path, &state->validation->read, true, &state->profiles, error)) {
        return is_fine;
    }
    if (entry->fts_level == 0) {
        return false;
    }
    if (state->unread++ < UNREAD_NAMED) { // a folder may hold other files
        ww_pass_over(state->validation, error);
    }
    return true;
}

// A results folder, or a family or a kernel in one, which is nothing without that folder's GPU
// file, anchors and caveat. Other folders are left to the walk.
static bool take_folder(FTS *tree, FTSENT *entry, walk_state *state, ww_error *error)
{
    char *whole_path = lrealpath(entry->fts_path);
    char *root = xstrdup(whole_path);
    bool is_suite = ww_is_suite_folder(root);
    char *slash = NULL;
    for (int up = 0; !is_suite && up < 2 && (slash = strrchr(root, '/')); up++) {
        *slash = '\0';
        is_suite = ww_is_suite_folder(root);
    }
    bool is_fine = true;
    if (is_suite) {
        char *part = slash ? concat(whole_path + strlen(root) + 1, "/", NULL) : xstrdup("");
        (void)fts_set(tree, entry, FTS_SKIP);
        is_fine = finish_family(state, error) && ww_try_suite(slash ? root : entry->fts_path, part,
                                                              state->gpu, state->validation, error);
        free(part);
    }
    free(root);
    free(whole_path);
    return is_fine;
}

// Files come before folders, so that those of one folder are together.
static int in_order(const FTSENT **a, const FTSENT **b)
{
    const int folders = ((*a)->fts_info == FTS_D) - ((*b)->fts_info == FTS_D);
    return folders != 0 ? folders : strverscmp((*a)->fts_name, (*b)->fts_name);
}

static bool walk(char *const *paths, walk_state *state, ww_error *error)
{
    FTS *tree = fts_open(paths, FTS_LOGICAL | FTS_NOCHDIR, in_order);
    if (!tree) {
        return ww_fail(error, "cannot read '%s': %s", paths[0], strerror(errno));
    }
    bool is_fine = true;
    for (FTSENT *entry = NULL; is_fine && (entry = fts_read(tree));) {
        if (entry->fts_info == FTS_DP || entry->fts_info == FTS_DC) {
            continue;
        }
        if (entry->fts_level > 0 && entry->fts_name[0] == '.') {
            (void)fts_set(tree, entry, FTS_SKIP);
        } else if (entry->fts_info != FTS_D) {
            is_fine = take_file(entry, state, error);
        } else {
            is_fine = take_folder(tree, entry, state, error);
        }
    }
    (void)fts_close(tree);
    if (state->unread > UNREAD_NAMED) {
        ww_error reason;
        ww_error_set(&reason, "%zu more files are no readable profiles, and were passed over",
                     state->unread - UNREAD_NAMED);
        ww_pass_over(state->validation, &reason);
    }
    return is_fine && finish_family(state, error);
}

bool ww_validate(char *const *paths, ww_validation *validation, ww_error *error)
{
    ww_gpu_record gpu;
    walk_state state = {validation, validation->gpu_text ? &gpu : NULL, NULL, {0}, 0};
    const bool is_fine =
        (!validation->gpu_text || ww_gpu_resolve_record(validation->gpu_text, &gpu, error)) &&
        walk(paths, &state, error);
    ww_trials_free(&state.profiles);
    free(state.folder);
    return is_fine &&
           (ww_score_of(validation->outcomes, validation->count, NULL).blind.points > 0 ||
            ww_fail(
                error, "%s",
                validation->count > 0
                    ? "no launch there can be predicted blind; 'warpwise predict --blind FILE' "
                      "says why"
                    : "nothing there has a measured time; give profiles that do, or the suite's "
                      "results for a family other than calibration"));
}

void ww_validation_free(ww_validation *validation)
{
    for (size_t i = 0; i < validation->count; i++) {
        free(validation->outcomes[i].family);
        free(validation->outcomes[i].kernel);
        free(validation->outcomes[i].source);
    }
    for (size_t i = 0; i < validation->suite_count; i++) {
        free(validation->suites[i].folder);
        free(validation->suites[i].gpu);
        free(validation->suites[i].gpu_file);
    }
    free(validation->outcomes);
    free(validation->suites);
}

bool ww_join_outcomes(const ww_validation *validation, ww_store *store, int *joined,
                      ww_error *error)
{
    ww_measured_point *points = XNEWVEC(ww_measured_point, 2 * validation->count + 1);
    size_t count = 0;
    for (const ww_outcome *outcome = validation->outcomes;
         outcome < validation->outcomes + validation->count; outcome++) {
        const ww_measurement measurement = {outcome->measured_us, outcome->family, outcome->source};
        // The sweep may be on the profile's own GPU, or on the file that was calibrated for it.
        const char *gpus[] = {outcome->gpu,
                              strcmp(outcome->gpu, outcome->own_gpu) == 0 ? "" : outcome->own_gpu};
        for (size_t i = 0; i < WW_LENGTH(gpus); i++) {
            points[count] =
                (ww_measured_point){outcome->kernel, gpus[i], &outcome->what_if, measurement};
            count += *gpus[i] != '\0';
        }
    }
    const bool is_fine = ww_store_join_measurements(store, points, count, joined, error);
    free(points);
    return is_fine;
}
