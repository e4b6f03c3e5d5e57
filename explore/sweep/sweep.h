// Evaluates every point of a space, for every launch, into the store.
#ifndef WW_EXPLORE_SWEEP_SWEEP_H
#define WW_EXPLORE_SWEEP_SWEEP_H

#include "data/store/stretches.h"
#include "explore/space/space.h"

// More are refused: one run's points fill some 300 GB, and a sweep's must fit the store's ids.
#define WW_MAX_RUN_POINTS 1e9
#define WW_MAX_SWEEP_POINTS 5e10

// Points are numbered by launch, then by GPU, then by the other axes with the last the fastest.
typedef struct ww_sweep {
    const ww_space *space;
    const ww_launch_list *launches; // none with a problem
    const char *name;               // may be NULL
    const char *command;
    ww_shard shard;
    int threads;
    // Counts are of this shard. May be NULL.
    void (*progress)(int64_t done, int64_t total, void *context);
    void *progress_context;
} ww_sweep;

typedef struct ww_sweep_outcome {
    int64_t sweep;
    int64_t evaluated;  // by this run; the shard's other points were stored before
    int64_t rows;       // of those, the ones that the constraints allow
    int64_t impossible; // of those, the ones on a GPU that cannot exist
} ww_sweep_outcome;

typedef struct ww_sweep_estimate {
    double rows;
    double seconds;
    double bytes;
} ww_sweep_estimate;

// The others need a sweep that has passed this.
bool ww_sweep_check_size(const ww_sweep *sweep, ww_error *error);

int64_t ww_sweep_points(const ww_sweep *sweep);

// Stores the points of the shard that the file lacks. The outcome holds after a failure too.
bool ww_sweep_run(const ww_sweep *sweep, ww_store *store, ww_sweep_outcome *outcome,
                  ww_error *error);

// What the shard will take, from a sample of its points stored in memory.
bool ww_sweep_estimate_cost(const ww_sweep *sweep, ww_sweep_estimate *estimate, ww_error *error);

// A space as the store records it. `info` points into the rest, so it must not be copied.
typedef struct ww_space_record {
    ww_sweep_info info;
    ww_knob_use knobs[WW_MAX_AXES + WW_MAX_SETTINGS];
    char *constraints;
} ww_space_record;

// Leaves the kind, name and command to the caller.
void ww_space_record_init(ww_space_record *record, const ww_space *space);
void ww_space_record_free(ww_space_record *record);

// ww_record_launch, with the launch under the space's settings as the baseline.
bool ww_record_space_launch(ww_recorder *recorder, const ww_space *space,
                            const ww_prepared_launch *launch, ww_error *error);

#endif
