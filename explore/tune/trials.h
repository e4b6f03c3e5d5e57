// Builds variants and runs them on the CPU, several at a time.
#ifndef WW_EXPLORE_TUNE_TRIALS_H
#define WW_EXPLORE_TUNE_TRIALS_H

#include "explore/tune/variants.h"

typedef enum ww_verdict {
    WW_PREDICTED,
    WW_DOES_NOT_COMPILE,
    WW_DOES_NOT_LAUNCH,
    WW_RULED_OUT // by a condition on its figures
} ww_verdict;

// One variant on one GPU.
typedef struct ww_trial {
    size_t variant;
    size_t gpu;
    ww_verdict verdict;
    char *reason;               // or NULL
    ww_prepared_launch *launch; // NULL where there is a reason
} ww_trial;

// Seconds, summed over threads.
typedef struct ww_trial_costs {
    double compiling;
    double disassembling;
    double running;
    double choosing;
} ww_trial_costs;

typedef struct ww_trial_round {
    const ww_variants *variants;
    bool uses_nvrtc;
    int threads;
    ww_trial *const *trials;
    size_t count;
    bool (*built)(void *context); // after each build, one thread at a time; false stops
    void *context;
} ww_trial_round;

// Fails only for what is no fault of one variant, such as a missing tool.
bool ww_run_trials(const ww_trial_round *round, ww_trial_costs *costs, ww_error *error);

// Gives it a verdict where its launch alone rules it out, so that it needs no build.
bool ww_trial_is_hopeless(const ww_variants *variants, ww_trial *trial);

// Compiles the first few of these both ways, once for a source: the cache keeps the answer.
bool ww_nvrtc_is_faster(const ww_variants *variants, ww_trial *const *trials, size_t count);

void ww_trial_free(ww_trial *trial);

#endif
