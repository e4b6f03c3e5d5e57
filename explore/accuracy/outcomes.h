// What a validation is asked, and what it finds.
#ifndef WW_EXPLORE_ACCURACY_OUTCOMES_H
#define WW_EXPLORE_ACCURACY_OUTCOMES_H

#include "data/profiles/profile_reader.h"
#include "data/store/store.h"

// One measured point. A prediction that there is none of is unknown.
typedef struct ww_outcome {
    char *family;
    char *kernel;
    char *source; // its file, and its ID where the file is a profile
    size_t group; // the points of one group are what-ifs of one anchor, and stand together
    bool is_anchor;
    bool is_what_if; // false for the anchor and for repeats of it
    double work;     // in a unit that the group shares
    double measured_us;
    double blind_us;
    double anchored_us;
    ww_config what_if; // these three find it among a sweep's points
    char gpu[sizeof((ww_gpu *)0)->name];
    char own_gpu[sizeof((ww_gpu *)0)->name];
} ww_outcome;

typedef struct ww_suite_summary {
    char *folder;
    char *gpu;          // its display name
    char *gpu_file;     // NULL for the catalogue's figures
    const char *caveat; // see ww_suite_caveat
    size_t failed_points;
} ww_suite_summary;

// Starts all zero but for the request. Free it after a failure too.
typedef struct ww_validation {
    // The request.
    const char *gpu_text;  // the GPU that all ran on; NULL: a suite's gpu.ini, or else their own
    ww_read_options read;  // its `warn` hears of what is passed over
    ww_recorder *recorder; // may be NULL

    ww_outcome *outcomes;
    size_t count;
    size_t group_count;
    ww_suite_summary *suites;
    size_t suite_count;
    size_t occupancies; // that the CUDA runtime stated
    size_t wrong_occupancies;
    size_t arrivals; // points whose last arrival at a barrier was held against the model's
    double arrival_error_sum_percent;
    double worst_arrival_error_percent;
} ww_validation;

#endif
