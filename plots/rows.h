// The state of a slice, and the reading of its rows.
#ifndef WW_PLOTS_ROWS_H
#define WW_PLOTS_ROWS_H

#include "plots/request.h"

// The column that tells launches apart. A user calls it `kernel` or `launch`.
#define WW_LAUNCHES "profile"

typedef struct ww_slice {
    ww_store *store;
    const ww_plot_request *request;
    ww_error *error;
    json_t *pool;
    const char *view;
    const char *cost;  // the column that is least at the best point
    const char *order; // the column that numbers the rows
    const char *from;  // "FROM ... WHERE ...", to which " AND ..." can be added
    int64_t sweep;
    json_t *columns; // of the view: name -> {unit, role}
    json_t *varied;  // the columns of what still varies, in the sweep's order
    json_t *first;   // one whole row
    json_t *warnings;
    json_t *drawn; // the rows behind the figure
    const char *note;
} ww_slice;

json_t *ww_slice_keep(const ww_slice *slice, json_t *value);
#define ww_slice_select(slice, ...)                                                                \
    ww_slice_keep(slice, ww_store_select((slice)->store, (slice)->error, __VA_ARGS__))

// Unknown where the value is NULL, text or absent.
double ww_real_at(const json_t *row, const char *column);

bool ww_slice_varies(const ww_slice *slice, const char *column);

#endif
