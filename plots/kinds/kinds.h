// A kind of figure fills a chart from a slice, and plots/templates/ has how it is drawn.
#ifndef WW_PLOTS_KINDS_H
#define WW_PLOTS_KINDS_H

#include "plots/chart.h"
#include "plots/levels.h"
#include "plots/slice.h"

typedef bool ww_figure_maker(ww_slice *slice, ww_chart *chart);

ww_figure_maker ww_make_heatmap, ww_make_line, ww_make_occupancy, ww_make_stalls, ww_make_speedup,
    ww_make_range, ww_make_pareto, ww_make_roofline, ww_make_sensitivity, ww_make_validation,
    ww_make_queue_bars, ww_make_queue_lines, ww_make_bars, ww_make_scatter;

// What the kinds share. Those that give a column give NULL, with the error set, on failure.

// The first of `preferred` that varies, else of all that varies, leaving out `taken`. May be NULL.
const char *ww_first_varied(const ww_slice *slice, const char *const *preferred,
                            const char *const *taken);

// The typed knob, else the first that varies. It must vary.
const char *ww_choose_axis(const ww_slice *slice, const char *typed, const char *const *preferred,
                           const char *const *taken);

// A column of numbers.
const char *ww_choose_figure(ww_slice *slice, const char *typed, const char *fallback);

// The series of --by. Without it, of the first of `preferred` that varies and is not `taken`.
bool ww_choose_series(const ww_slice *slice, const ww_chart *chart, const char *const *preferred,
                      const char *taken, ww_levels *series);

// The columns with the ends of a figure's 80% interval; both NULL where it has none to show.
typedef struct ww_interval {
    const char *low;
    const char *high;
} ww_interval;

ww_interval ww_interval_of(const ww_slice *slice, const char *figure);

// A whisker, with its entry in the key, and room for it. An interval of no width has none.
void ww_add_interval(ww_chart *chart, ww_mark interval);

// With --values, or where the axis cuts the bar off, writes its value beyond its end.
void ww_add_value(const ww_slice *slice, ww_chart *chart, ww_mark bar, double value);

// Pads the axis of values, by more where they are written, and applies --y-range.
bool ww_finish_values(const ww_slice *slice, ww_chart *chart);

// The characters of a kernel's name that take up that share of the page's width.
size_t ww_name_length(const ww_chart *chart, double share);

// The least and greatest stored value. False, with the error set, if no row has one.
bool ww_range_of(const ww_slice *slice, const json_t *rows, const char *column, ww_scale *range);

// --log or --linear, else a logarithmic scale for a range of more than that ratio.
bool ww_wants_log(const ww_slice *slice, const ww_scale *range, double ratio);

// A knob along an axis: at its values where they are numbers, else at 0, 1, ...
typedef struct ww_knob_axis {
    ww_levels levels;
    ww_quantity quantity;
    const ww_scale *scale;
} ww_knob_axis;

// For `cells`, few or unevenly spaced numbers are names too, and the range has room for whole
// cells.
bool ww_set_knob_axis(const ww_slice *slice, const char *column, bool cells, ww_scale *scale,
                      ww_knob_axis *axis);

// Unknown for a row, such as the baseline's, that has no place on the axis.
double ww_position_on(const ww_knob_axis *axis, const json_t *row);

// Categories down the y axis, the first on top, or else along x.
void ww_set_categories(ww_chart *chart, const json_t *names, bool is_upright);

// The table $baseline with its entry in the key; no row where x or y is unknown.
void ww_mark_baseline(const ww_slice *slice, ww_chart *chart, double x, double y, const char *what);

#endif
