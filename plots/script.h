// Turns a chart into a gnuplot script.
#ifndef WW_PLOTS_SCRIPT_H
#define WW_PLOTS_SCRIPT_H

#include "plots/chart.h"

typedef struct ww_script {
    const char *terminal;
    const char *drawing;
} ww_script;

// False where the labels cannot fit the page. The script lasts as long as the chart.
bool ww_chart_script(ww_chart *chart, ww_script *script, ww_error *error);

// The whole text, which writes `output` (NULL: standard output).
const char *ww_script_text(json_t *pool, const ww_script *script, const char *output);

#endif
