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
    const char *cost;    // the column that is least at the best point
    const char *order;   // the column that numbers the rows
    const char *from;    // "FROM ... WHERE ...", to which " AND ..." can be added
    const char *derived; // ", SQL AS NAME" for each expression
    int64_t sweep;
    json_t *columns; // of the view: name -> {unit, role}
    json_t *varied;  // the columns of what still varies, in the sweep's order
    json_t *first;   // one whole row
    json_t *warnings;
    json_t *words_used; // the labels, and each KNOB=VALUE of the orders, that named something
    json_t *drawn;      // the rows behind the figure
    const char *note;
} ww_slice;

json_t *ww_slice_keep(const ww_slice *slice, json_t *value);
#define ww_slice_select(slice, ...)                                                                \
    ww_slice_keep(slice, ww_store_select((slice)->store, (slice)->error, __VA_ARGS__))

// Unknown where the value is NULL, text or absent.
double ww_real_at(const json_t *row, const char *column);

bool ww_slice_varies(const ww_slice *slice, const char *column);

// The column for a name as typed, or for `fallback` if none was. NULL, with the nearest, if none.
const char *ww_slice_column(const ww_slice *slice, const char *typed, const char *fallback);

// knob, figure or parameter as stored; expression, pair or factor where it is derived. Takes NULL.
bool ww_has_role(const ww_slice *slice, const char *column, const char *role);

// The two columns of a pair, or NULL for another column.
const char *ww_pair_part(const ww_slice *slice, const char *column, size_t part);

// An array of the items between commas, without their outer spaces.
json_t *ww_split_list(const ww_slice *slice, const char *text);

#endif
