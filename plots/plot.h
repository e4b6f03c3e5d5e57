// A figure from a results database. docs/figures.md describes each kind.
#ifndef WW_PLOTS_PLOT_H
#define WW_PLOTS_PLOT_H

#include "plots/request.h"

// Whether there is such a kind, and it takes the options that are given.
bool ww_check_plot_request(const ww_plot_request *request, ww_error *error);

// {"kind", "sweep", "title", "note", "warnings", "files", "text", "rows"}, which the caller
// releases; NULL on failure. "text" is the figure where there is no output file.
json_t *ww_plot(ww_store *store, const ww_plot_request *request, ww_error *error);

#endif
