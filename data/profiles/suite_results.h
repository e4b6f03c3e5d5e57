// Reads the folder that the microbenchmark suite writes. Format: docs/internals/microbench.md.
#ifndef WW_DATA_PROFILES_SUITE_RESULTS_H
#define WW_DATA_PROFILES_SUITE_RESULTS_H

#include <stddef.h>

#include "model/base/error.h"
#include "model/question/config.h"

enum { WW_SUITE_FORMAT = 1, WW_SUITE_NAME_BYTES = 64, WW_MAX_SUITE_TASKS = 4096 };

typedef enum ww_suite_status {
    WW_SUITE_FAILED,
    WW_SUITE_CANNOT_LAUNCH,
    WW_SUITE_TIMED
} ww_suite_status;

typedef struct ww_suite_task {
    int stream;
    int after[2]; // earlier tasks, or WW_UNSET
} ww_suite_task;

// The [microbench ...] sections of one file. Its other sections are an INI profile.
typedef struct ww_suite_point {
    char *path;
    char family[WW_SUITE_NAME_BYTES];
    char kernel[WW_SUITE_NAME_BYTES];
    char name[WW_SUITE_NAME_BYTES];
    ww_suite_status status;
    bool is_anchor;
    ww_config what_if;                      // from the kernel's anchor to here
    char unknown_knob[WW_SUITE_NAME_BYTES]; // one of a newer suite, without which what_if is not
                                            // whole

    // Each is unknown where the file lacks it. A timed point has the first two.
    double time_us;
    double clock_mhz;
    double regs;          // of the build that ran
    double blocks_per_sm; // by the CUDA runtime
    double last_arrival;  // of a block's warps at a barrier, over the mean arrival
    double operations;
    double busy_cycles; // of each operation, that the kernel spends on purpose
    double warps;
    double connections;
    double task_us;

    ww_suite_task *tasks;
    int task_count;
} ww_suite_point;

typedef struct ww_suite {
    char *run_path; // run.ini, which serves as a profile of the GPU
    char *gpu_path; // gpu.ini, where `calibrate` writes; it may not exist
    bool is_synthetic;
    double shrink;
    ww_suite_point *points; // by path, so a kernel's are together
    size_t count;
} ww_suite;

bool ww_is_suite_folder(const char *folder);

// The points of the calibration family, or of all the others. Free the suite after a failure too.
bool ww_read_suite(const char *folder, bool wants_calibration, ww_suite *suite, ww_error *error);
void ww_suite_free(ww_suite *suite);

// One file, from disk where `text` is NULL. Free the point after a failure too.
bool ww_read_suite_point(const char *path, const char *text, ww_suite_point *point,
                         ww_error *error);
void ww_suite_point_free(ww_suite_point *point);

// Why the times say nothing about a real GPU, or NULL.
const char *ww_suite_caveat(const ww_suite *suite);

#endif
