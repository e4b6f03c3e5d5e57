// A prediction as a row of numbers, and what each means.
#ifndef WW_DATA_STORE_FIGURES_H
#define WW_DATA_STORE_FIGURES_H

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

enum {
    WW_FIGURE_COUNT = WW_STALL_COUNT + WW_STATION_COUNT
#define FIGURE(...) +1 // NOLINT(bugprone-macro-parentheses)
#include "data/store/figures.def"
#undef FIGURE
};

ww_column ww_figure_column(size_t figure);
ww_column ww_knob_column(const ww_knob *knob);

// Writes WW_FIGURE_COUNT numbers, in the columns' order.
void ww_figures_of(const ww_prediction *baseline, const ww_prediction *prediction, double *cells);

enum { WW_CELL_TEXT_BYTES = 128 };

// False for a column of numbers, and for a number that stands for nothing.
bool ww_cell_text(const ww_column *column, int number, char text[WW_CELL_TEXT_BYTES]);

#endif
