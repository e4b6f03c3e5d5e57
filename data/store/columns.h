// A column for each knob and figure, added when a file lacks it, and the views over them.
#ifndef WW_DATA_STORE_COLUMNS_H
#define WW_DATA_STORE_COLUMNS_H

#include "data/store/sql.h"
#include "model/question/knobs.h"
#include "model/question/prediction.h"

// How a number becomes a stored value. The last three are stored as text.
typedef enum ww_cell_kind {
    WW_CELL_REAL,
    WW_CELL_WHOLE, // negative is unset
    WW_CELL_CHOICE,
    WW_CELL_BOTTLENECK,
    WW_CELL_LIMITERS
} ww_cell_kind;

enum { WW_COLUMN_NAME_BYTES = 64 };

typedef struct ww_column {
    char name[WW_COLUMN_NAME_BYTES];
    ww_cell_kind kind;
    const char *unit;
    const char *help;
    const ww_knob *knob; // NULL for a figure
} ww_column;

extern const size_t ww_figure_count;

ww_column ww_figure_column(size_t figure);
ww_column ww_knob_column(const ww_knob *knob);

// Writes ww_figure_count numbers, in the columns' order.
void ww_figures_of(const ww_prediction *baseline, const ww_prediction *prediction, double *cells);

// Adds this build's knobs and figures, keeping any that another build added.
bool ww_update_columns(ww_store *store, ww_error *error);

// Gives `points` a column for a knob that is about to vary.
bool ww_add_varied_column(ww_store *store, const char *knob, ww_error *error);

// Call it after the last column is added, and before the transaction ends.
bool ww_update_views(ww_store *store, ww_error *error);

#endif
