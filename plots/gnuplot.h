// Runs gnuplot on a chart.
#ifndef WW_PLOTS_GNUPLOT_H
#define WW_PLOTS_GNUPLOT_H

#include "plots/chart.h"

// With `kept_rows`, those and the script are left beside the figure, as NAME-data.csv and NAME.gp.
// All are replaced whole, or none is. Their paths are added to the array `paths`.
bool ww_draw_to_file(ww_chart *chart, const char *path, const json_t *kept_rows, json_t *paths,
                     ww_error *error);

// A WW_TEXT chart, as text that lasts as long as it does; NULL on failure.
const char *ww_draw_as_text(ww_chart *chart, ww_error *error);

#endif
