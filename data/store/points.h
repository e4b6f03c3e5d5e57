// Rows of `points`: made on any thread as plain numbers, inserted on one.
#ifndef WW_DATA_STORE_POINTS_H
#define WW_DATA_STORE_POINTS_H

#include "data/store/store.h"

typedef struct ww_point_writer ww_point_writer;

// Adds the columns that the varied knobs need, so the first call belongs in a transaction.
ww_point_writer *ww_point_writer_new(ww_store *store, const ww_sweep_info *info, ww_error *error);
void ww_point_writer_free(ww_point_writer *writer);

size_t ww_point_cell_count(const ww_point_writer *writer);
bool ww_point_varies(const ww_point_writer *writer, const ww_knob *knob);

// The knob's value, or the profile's own where it is unset. Unknown where the model chooses.
double ww_stored_knob_value(const ww_knob *knob, const ww_prepared *prepared,
                            const ww_scenario *scenario);

// The varied knobs, then the figures. Safe to call from several threads.
void ww_point_cells(const ww_point_writer *writer, const ww_prepared *prepared,
                    const ww_prediction *baseline, const ww_scenario *scenario,
                    const ww_prediction *prediction, double *cells);

bool ww_insert_point(ww_point_writer *writer, int64_t series, int64_t point, const double *cells,
                     ww_error *error);

#endif
