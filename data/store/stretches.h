// A sweep that is stored in many transactions: what it is first, then stretches of its points.
#ifndef WW_DATA_STORE_STRETCHES_H
#define WW_DATA_STORE_STRETCHES_H

#include "data/store/store.h"

typedef struct ww_stretch {
    int64_t first;
    int64_t end; // one past the last
} ww_stretch;

typedef struct ww_shard {
    int number; // from 1
    int count;
} ww_shard;

// Shards are consecutive stretches whose sizes differ by one at most.
ww_stretch ww_shard_stretch(ww_shard shard, int64_t points);

// While recording: a series of the current launch, whose `points` points come later. A sweep's
// series have consecutive ids.
bool ww_plan_series(ww_recorder *recorder, const ww_scenario *scenario, int64_t points,
                    ww_error *error);

// The ids of a sweep's series, in the order planned.
bool ww_planned_series(ww_store *store, int64_t sweep, int64_t *ids, size_t count, ww_error *error);

// For an axis such as 0.5x,1x: a point has the factor at point / stride % count. Releases them.
bool ww_note_factors(ww_store *store, int64_t sweep, const char *knob, json_t *factors,
                     int64_t stride, ww_error *error);

bool ww_note_shard(ww_store *store, int64_t sweep, ww_shard shard, const char *command,
                   ww_error *error);

// The first stretch inside `within` that is not stored; first equals end where there is none.
bool ww_first_gap(ww_store *store, int64_t sweep, ww_stretch within, ww_stretch *gap,
                  ww_error *error);
bool ww_count_stored(ww_store *store, int64_t sweep, ww_stretch within, int64_t *points,
                     ww_error *error);

// All that a file holds of the sweep with this digest, as rows for ww_stretch_at.
json_t *ww_stored_stretches(ww_store *store, const char *digest, ww_error *error);
ww_stretch ww_stretch_at(const json_t *stretches, size_t place);

// In the transaction that inserted the rows. The stretch must lie in a gap.
bool ww_mark_stored(ww_store *store, int64_t sweep, ww_stretch stretch, ww_error *error);

#endif
