// Predicted against measured time, where blind and anchored predictions are never one series; and
// the same for two columns of a user's table.
#include <gsl/gsl_statistics_double.h>
#include <stdlib.h>

#include "plots/kinds/kinds.h"

static bool add_series(ww_slice *slice, ww_chart *chart, const ww_levels *series, double factor)
{
    const json_t *rows = slice->drawn;
    double *errors = calloc(json_array_size(rows), sizeof *errors);
    ww_chart_table(chart, "points", "series, measured, predicted");
    for (size_t level = 0; errors && level < series->count; level++) {
        size_t count = 0;
        for (size_t i = 0; i < json_array_size(rows); i++) {
            const json_t *row = json_array_get(rows, i);
            if (ww_level_of(series, row) == level) {
                const double measured = factor * ww_real_at(row, "measured_us");
                const double predicted = factor * ww_real_at(row, "predicted_us");
                ww_chart_row(chart, (double)level + 1, measured, predicted);
                ww_scale_include(&chart->x, measured);
                ww_scale_include(&chart->x, predicted);
                errors[count++] = 100 * fabs(ww_real_at(row, "error"));
            }
        }
        const char *name = !ww_is_listed(WW_COLUMNS("anchored"), series->column)
                               ? ww_level_title(slice, series, level)
                           : ww_level_value(series, level) > 0 ? "anchored"
                                                               : "blind";
        const double mean = gsl_stats_mean(errors, 1, count);
        ww_chart_key(
            chart,
            (ww_key_entry){.text = ww_pooled(chart->pool, "%s (%,d): %.1f%%, %.1f%%", name,
                                             (int)count, gsl_stats_median(errors, 1, count), mean),
                           .style = (int)level + 1});
    }
    const bool ok = errors || ww_fail(slice->error, "out of memory");
    free(errors);
    return ok;
}

// Both axes get x's range.
static void add_diagonal(ww_chart *chart, const char *x_label, const char *y_label)
{
    ww_chart_key(chart, (ww_key_entry){
                            .text = "equal", .sample = WW_SAMPLE_LINE, .style = WW_STYLE_CEILING});
    if (chart->page.format != WW_TEXT) {
        ww_chart_key(chart, (ww_key_entry){
                                .text = "±25%", .sample = WW_SAMPLE_LINE, .style = WW_STYLE_GUIDE});
    }
    ww_scale_pad(&chart->x, 0.05);
    chart->y = chart->x;
    chart->x.label = x_label;
    chart->y.label = y_label;
    chart->aspect = chart->page.width > 400 ? 0.6 : 1;
    chart->template_name = "validation";
}

bool ww_make_scatter(ww_slice *slice, ww_chart *chart)
{
    const char *x = ww_choose_figure(slice, slice->request->x, NULL);
    const char *y = x ? ww_choose_figure(slice, slice->request->y, NULL) : NULL;
    ww_levels series;
    if (!y || !ww_choose_series(slice, chart, WW_COLUMNS(NULL), NULL, &series)) {
        return false;
    }
    slice->drawn = ww_slice_select(
        slice, "SELECT \"%w\", \"%w\", \"%w\" %s AND \"%w\" NOT NULL AND \"%w\" NOT NULL",
        series.column ? series.column : x, x, y, slice->from, x, y);
    ww_scale range;
    ww_scale ys;
    if (!ww_range_of(slice, slice->drawn, x, &range) || !ww_range_of(slice, slice->drawn, y, &ys)) {
        return false;
    }
    ww_scale_include(&range, ys.low);
    ww_scale_include(&range, ys.high);
    const ww_quantity across = ww_quantity_of(slice, x, range.high);
    const ww_quantity up = ww_quantity_of(slice, y, range.high);
    chart->x = (ww_scale){.is_log = ww_wants_log(slice, &range, 10)};
    ww_chart_set(chart, "count", (double)json_array_size(slice->drawn));
    ww_chart_set(chart, "series", (double)series.count);
    ww_chart_table(chart, "points", "series, x, y");
    for (size_t i = 0; i < json_array_size(slice->drawn); i++) {
        const json_t *row = json_array_get(slice->drawn, i);
        ww_chart_row(chart, (double)ww_level_of(&series, row) + 1, ww_shown(&across, row),
                     ww_shown(&up, row));
        ww_scale_include(&chart->x, ww_shown(&across, row));
        ww_scale_include(&chart->x, ww_shown(&up, row));
    }
    for (size_t i = 0; series.column && i < series.count; i++) {
        ww_chart_key(
            chart, (ww_key_entry){.text = ww_level_title(slice, &series, i), .style = (int)i + 1});
    }
    add_diagonal(chart, across.label, up.label);
    return true;
}

bool ww_make_validation(ww_slice *slice, ww_chart *chart)
{
    ww_levels modes;
    ww_levels series;
    if (!ww_levels_of(slice, "anchored", 0, &modes) ||
        !ww_choose_series(slice, chart, WW_COLUMNS(NULL), NULL, &series)) {
        return false;
    }
    if (!series.column || ww_is_listed(WW_COLUMNS("anchored"), series.column)) {
        series = modes;
    } else if (modes.count > 1) {
        return ww_fail(slice->error, "--by would mix blind and anchored predictions; add --fix "
                                     "anchored=0 or --fix anchored=1");
    } else {
        ww_slice_note(slice, ww_level_value(&modes, 0) > 0 ? "anchored on another point" : "blind");
    }
    ww_slice_note(slice, "key: (points), median and mean absolute error");
    slice->drawn = ww_slice_select(
        slice, "SELECT kernel, gpu, family, anchored, \"%w\", measured_us, predicted_us, error %s",
        series.column, slice->from);
    ww_scale range;
    if (!ww_range_of(slice, slice->drawn, "measured_us", &range)) {
        return false;
    }
    const ww_quantity time =
        ww_quantity_of(slice, "measured_us", 10 * sqrt(range.low * range.high));
    chart->x = (ww_scale){.is_log = ww_wants_log(slice, &range, 1)};
    ww_chart_set(chart, "count", (double)json_array_size(slice->drawn));
    ww_chart_set(chart, "series", (double)series.count);
    if (!add_series(slice, chart, &series, time.factor)) {
        return false;
    }
    add_diagonal(chart, ww_pooled(chart->pool, "Measured time (%s)", time.unit),
                 ww_pooled(chart->pool, "Predicted time (%s)", time.unit));
    return true;
}
