// A column for each knob and figure, added when a file lacks it, and the views over them.
#ifndef WW_DATA_STORE_COLUMNS_H
#define WW_DATA_STORE_COLUMNS_H

#include "data/store/figures.h"
#include "data/store/sql.h"

// Adds this build's knobs and figures, keeping any that another build added.
bool ww_update_columns(ww_store *store, ww_error *error);

// Gives `points` a column for a knob that is about to vary.
bool ww_add_varied_column(ww_store *store, const char *knob, ww_error *error);

// A macro's, which is a knob, or the reason for a failure, which is a figure.
bool ww_add_extra_column(ww_store *store, const char *name, bool is_knob, ww_error *error);

// Call it after the last column is added, and before the transaction ends.
bool ww_update_views(ww_store *store, ww_error *error);

// For a reader of an older file: the views that it lacks, in memory.
bool ww_lend_newer_views(ww_store *store, ww_error *error);

#endif
