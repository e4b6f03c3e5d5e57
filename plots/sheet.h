// A user's own table as the rows of a figure.
#ifndef WW_PLOTS_SHEET_H
#define WW_PLOTS_SHEET_H

#include "plots/rows.h"

#define WW_SHEET "sheet"

// A database in memory with the CSV file as its table WW_SHEET; NULL on failure. The first line
// that is no # comment names the columns.
ww_store *ww_open_sheet(const char *path, ww_error *error);

// Fails where a cell holds text, which would be left out in silence.
bool ww_check_numbers(const ww_slice *slice, const char *column);

// Where -y lists several columns, makes each a series: changes the request's `y` and `by`.
bool ww_stack_columns(ww_slice *slice, ww_plot_request *request);

#endif
