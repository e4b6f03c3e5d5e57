// The results database: one SQLite file. docs/internals/store.md describes its tables.
#ifndef WW_DATA_STORE_STORE_H
#define WW_DATA_STORE_STORE_H

#include "data/store/sql.h"
#include "model/predict.h"
#include "model/question/knobs.h"

enum { WW_STORE_VERSION = 1 };

// NULL, with the file untouched, where it is not ours or is of a newer version. NULL options read.
ww_store *ww_store_open(const char *path, const ww_store_options *options, ww_error *error);

// An empty database in memory.
ww_store *ww_store_open_scratch(ww_error *error);

// Drops whatever was not finished. Takes NULL.
void ww_store_close(ww_store *store);

// Writing: start, record, finish. It is one transaction, so it is stored whole or not at all.

// A knob that was varied or set. Only a varied one is stored for each point.
typedef struct ww_knob_use {
    const char *name; // of ww_knobs, or a module's own column
    bool varies;
    const char *values; // as typed: "24:255"; may be NULL
} ww_knob_use;

typedef struct ww_sweep_info {
    const char *kind; // the command that makes it: "sweep", "explore", "tune", "validate", "queues"
    const char *name; // may be NULL
    const char *command; // ww_command_line()
    const ww_knob_use *knobs;
    size_t knob_count;
    const char *constraints; // one a line; may be NULL
    bool has_extras;         // see ww_record_extras
} ww_sweep_info;

typedef struct ww_recorder ww_recorder;

// `info` and what it points to must last until the end.
ww_recorder *ww_recorder_start(ww_store *store, const ww_sweep_info *info, ww_error *error);

typedef struct ww_stored_launch {
    const char *file;
    const ww_prepared *prepared;
    const ww_gpu *gpu; // the one that it was profiled on
    // What speedups are measured against. Both NULL: the profiled point.
    const ww_scenario *baseline;
    const ww_prediction *baseline_prediction;
} ww_stored_launch;

// The points that follow belong to this launch.
bool ww_record_launch(ww_recorder *recorder, const ww_stored_launch *launch, ww_error *error);

// Any points in any order, on any GPUs. They appear in the view `results`.
bool ww_record_point(ww_recorder *recorder, const ww_scenario *scenario,
                     const ww_prediction *prediction, ww_error *error);

// What the launches and points that follow have beyond knobs and figures: a value for each of the
// sweep's knobs that is named macro.NAME, and why it has no time. The object is released.
#define WW_FAILURE_COLUMN "failure"
void ww_record_extras(ww_recorder *recorder, json_t *extras);

typedef struct ww_measurement {
    double time_us;
    const char *family; // may be NULL
    const char *source; // the file or command that gave it; may be NULL
} ww_measurement;

// A time measured for the point last recorded. It appears in the view `validation`.
bool ww_record_measurement(ww_recorder *recorder, const ww_measurement *measurement,
                           ww_error *error);

// A row of a module's own view, such as "queue_results". Each key of the flat object is a column,
// made when first seen, after `sweep`. The row is released, also on failure.
bool ww_record_row(ww_recorder *recorder, const char *view, json_t *row, ww_error *error);

typedef struct ww_recorded {
    int64_t sweep;
    bool is_new; // false: the file held the same already, and nothing was added
} ww_recorded;

// Both end the recorder. `recorded` may be NULL, and so may the recorder that is abandoned.
bool ww_recorder_finish(ww_recorder *recorder, ww_recorded *recorded, ww_error *error);
void ww_recorder_abandon(ww_recorder *recorder);

// Where a time was measured: unset knobs of `config` are as in the profile.
typedef struct ww_measured_point {
    const char *kernel; // the whole name
    const char *gpu;    // ww_gpu.name
    const ww_config *config;
    ww_measurement measurement;
} ww_measured_point;

// Puts measurements beside each point of a `sweep` or `explore` that asks the same question, and
// counts them. Joining them again adds nothing. Call it outside a recording.
bool ww_store_join_measurements(ww_store *store, const ww_measured_point *points, size_t count,
                                int *joined, ww_error *error);

#endif
