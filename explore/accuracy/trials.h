// What the parts of validation share: measured launches, gathered into groups and predicted.
#ifndef WW_EXPLORE_ACCURACY_TRIALS_H
#define WW_EXPLORE_ACCURACY_TRIALS_H

#include "data/catalogue/gpu_file.h"
#include "data/profiles/suite_results.h"
#include "explore/accuracy/outcomes.h"

typedef struct ww_trial {
    ww_profile profile; // owned
    char *path;         // owned
    double measured_us;
    ww_config blind;   // from its own profile to what ran
    ww_config what_if; // from its anchor to what ran
    bool has_what_if;  // false where no knob leads there
} ww_trial;

typedef struct ww_trials {
    ww_trial *trials;
    size_t count;
} ww_trials;

// Appends the file's launches that have a measured time, or all of them. Their configurations are
// left unset. Free the list after a failure too.
bool ww_read_trials(const char *path, const ww_read_options *options, bool needs_time,
                    ww_trials *list, ww_error *error);
void ww_trials_free(ww_trials *list);

// The given GPU at the profile's clock; for NULL, the profile's own.
bool ww_gpu_of_trial(const ww_gpu_record *given, const ww_profile *profile, ww_gpu *gpu,
                     ww_error *error);

typedef struct ww_group {
    const char *family;
    const ww_gpu_record *gpu; // may be NULL
    const ww_trial *trials;
    size_t count;
    const ww_trial *anchor;         // one of them, or NULL
    const ww_trial *anchor_profile; // a fuller profile of that same launch, or NULL
} ww_group;

// Predicts each trial blind and from the anchor, and adds and records the outcomes.
bool ww_try_group(const ww_group *group, ww_validation *validation, ww_error *error);

// An outcome of the current group, with nothing predicted yet.
ww_outcome *ww_add_outcome(ww_validation *validation, const char *family, const char *kernel,
                           const char *source, double measured_us);

// Finds which launches are what-ifs of one another, and tries them.
bool ww_try_profiles(const ww_trials *list, const char *family, const ww_gpu_record *gpu,
                     ww_validation *validation, ww_error *error);

// `part` is "" for all of the suite, or "FAMILY/", or "FAMILY/KERNEL/".
bool ww_try_suite(const char *folder, const char *part, const ww_gpu_record *gpu,
                  ww_validation *validation, ww_error *error);

// The points of one kernel of the queue family.
bool ww_try_graphs(const ww_suite_point *points, size_t count, const ww_gpu *gpu,
                   ww_validation *validation, ww_error *error);

static inline void ww_pass_over(const ww_validation *validation, const ww_error *reason)
{
    if (validation->read.warn) {
        validation->read.warn(reason->message, validation->read.warn_context);
    }
}

#endif
