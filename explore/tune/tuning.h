// Ranks the builds of a kernel for a GPU, by compiling each and running it on the CPU.
#ifndef WW_EXPLORE_TUNE_TUNING_H
#define WW_EXPLORE_TUNE_TUNING_H

#include "explore/space/point.h"
#include "explore/tune/trials.h"

typedef enum ww_compiler {
    WW_COMPILER_FASTER,
    WW_COMPILER_NVCC,
    WW_COMPILER_NVRTC,
    WW_COMPILER_COUNT
} ww_compiler;

extern const char *const ww_compiler_names[WW_COMPILER_COUNT];

// All zero builds everything, on every core.
typedef struct ww_tuning_options {
    size_t budget;      // the most builds, or 0
    bool is_sample;     // spend them at random, as a fair test of the model needs
    unsigned long seed; // the points tried follow from it, whatever the threads
    int threads;
    ww_compiler compiler;
    // Called by one thread at a time; false stops the search, which then fails. May be NULL.
    bool (*progress)(size_t done, size_t total, void *context);
    void *progress_context;
} ww_tuning_options;

// A trial under one choice of the knobs that need no build or run.
typedef struct ww_tuned_point {
    const ww_trial *trial;
    uint64_t what_if; // a point of variants.what_ifs
    double time_us;   // unknown unless the verdict is WW_PREDICTED
    ww_verdict verdict;
} ww_tuned_point;

typedef struct ww_tuned {
    ww_variants variants;
    ww_trial **trials; // in the order tried
    size_t trial_count;
    ww_tuned_point *points; // the fastest first, then those with no time
    size_t point_count;
    size_t predicted_count;
    const ww_tuned_point *baseline; // the first tried that has a time; NULL where none has
    size_t builds;
    ww_compiler compiler; // the one used
    ww_trial_costs costs;
} ww_tuned;

// A point that fails to compile or launch is part of the answer. The problem must outlive the
// tuning; free that after a failure too. Builds are cached, so a second call resumes the first.
bool ww_tune(const ww_problem *problem, const ww_tuning_options *options, ww_tuned *tuning,
             ww_error *error);
void ww_tuned_free(ww_tuned *tuning);

// The whole prediction. False where the trial has no launch.
bool ww_tuned_prediction(const ww_tuned *tuning, const ww_tuned_point *tuned, ww_point *point);

// Why it has no time, or "".
void ww_tuned_reason(const ww_tuned *tuning, const ww_tuned_point *tuned, ww_error *reason);

// An object with the value of all that varies. Macros have their prefix if asked.
json_t *ww_tuned_values(const ww_tuned *tuning, const ww_tuned_point *tuned, bool has_prefix);

#endif
