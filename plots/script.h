// Turns a chart into a gnuplot script.
#ifndef WW_PLOTS_SCRIPT_H
#define WW_PLOTS_SCRIPT_H

#include "plots/chart.h"

// The whole script, which lasts as long as the chart and writes `output` (NULL: standard output).
// NULL where the labels cannot fit the page.
const char *ww_chart_script(ww_chart *chart, const char *output, ww_error *error);

#endif
