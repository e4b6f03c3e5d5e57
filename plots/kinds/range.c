// Box plots: how far performance ranges over the points of a sweep.
#include <gsl/gsl_statistics_double.h>
#include <stdlib.h>

#include "plots/kinds/kinds.h"

static const char *const quartile_keys[] = {"min", "q1", "median", "q3", "max"};

// A row for one box, from the values of the statement, which come in order.
static json_t *summarise(const ww_slice *slice, const json_t *group, sqlite3_stmt *values)
{
    const size_t count = (size_t)ww_integer_at(group, "points");
    double *sorted = calloc(count + 1, sizeof *sorted);
    size_t read = 0;
    while (sorted && read < count && sqlite3_step(values) == SQLITE_ROW) {
        sorted[read++] = sqlite3_column_double(values, 0);
    }
    json_t *row = sorted && read == count ? json_deep_copy(group) : NULL;
    for (size_t i = 0; row && count > 0 && i < WW_LENGTH(quartile_keys); i++) {
        json_object_set_new(
            row, quartile_keys[i],
            json_real(gsl_stats_quantile_from_sorted_data(sorted, 1, count, (double)i / 4)));
    }
    free(sorted);
    if (!row) {
        ww_store_fail(slice->store, slice->error);
    }
    return row;
}

static json_t *quartiles_of(const ww_slice *slice, const char *x, const char *by, const char *y)
{
    const char *keys = ww_pooled(slice->pool, by ? "\"%w\", \"%w\"" : "\"%w\"", x, by);
    const json_t *groups = ww_slice_select(
        slice,
        "SELECT %s, count(iif(launchable, \"%w\", NULL)) AS points, max(launchable) AS launchable, "
        "sum(NOT launchable) AS cannot_launch %s GROUP BY %s ORDER BY %s",
        keys, y, slice->from, keys, keys);
    sqlite3_stmt *values =
        groups
            ? ww_store_prepare(slice->store, slice->error,
                               "SELECT \"%w\" %s AND launchable AND \"%w\" NOT NULL ORDER BY %s, 1",
                               y, slice->from, y, keys)
            : NULL;
    json_t *rows = values ? ww_slice_keep(slice, json_array()) : NULL;
    for (size_t i = 0; rows && i < json_array_size(groups); i++) {
        if (json_array_append_new(rows, summarise(slice, json_array_get(groups, i), values)) != 0) {
            rows = NULL;
        }
    }
    sqlite3_finalize(values);
    return rows;
}

static void add_boxes(ww_slice *slice, ww_chart *chart, const ww_levels *groups,
                      const ww_levels *series, double factor)
{
    const double count = (double)series->count;
    const double step = chart->page.format == WW_TEXT ? 1 / (count + 1) : 0.8 / count;
    const double half = step * (chart->page.format == WW_TEXT ? 0.5 : 0.38);
    int64_t failures = 0;
    ww_chart_set(chart, "half", half);
    ww_chart_table(chart, "quartiles", "place, min, q1, median, q3, max, shade");
    for (size_t i = 0; i < json_array_size(slice->drawn); i++) {
        const json_t *row = json_array_get(slice->drawn, i);
        const size_t level = ww_level_of(series, row);
        const double place =
            (double)ww_level_of(groups, row) + step * ((double)level + 0.5 - count / 2);
        const double shade = ww_series_shade(level, series->count);
        double q[WW_LENGTH(quartile_keys)];
        for (size_t k = 0; k < WW_LENGTH(q); k++) {
            q[k] = factor * ww_real_at(row, quartile_keys[k]);
            ww_scale_include(&chart->x, q[k]);
        }
        if (ww_known(q[0])) {
            ww_chart_row(chart, place, q[0], q[1], q[2], q[3], q[4], shade);
            ww_chart_box(chart, (ww_box){q[1], q[3], place - half, place + half, shade});
        }
        failures += ww_integer_at(row, "cannot_launch");
    }
    for (size_t i = 0; series->column && i < series->count; i++) {
        ww_chart_key(chart, (ww_key_entry){.text = ww_level_title(slice, series, i),
                                           .sample = WW_SAMPLE_SHADE,
                                           .shade = ww_series_shade(i, series->count)});
    }
    if (failures > 0) {
        ww_slice_note(slice, ww_pooled(chart->pool, "without %,lld that cannot launch", failures));
    }
}

bool ww_make_range(ww_slice *slice, ww_chart *chart)
{
    const ww_plot_request *request = slice->request;
    const char *x = request->x
                        ? ww_choose_axis(slice, request->x, WW_COLUMNS(NULL), WW_COLUMNS(NULL))
                        : WW_LAUNCHES;
    const char *y = x ? ww_choose_figure(slice, request->y, "speedup") : NULL;
    ww_levels groups;
    ww_levels series;
    if (!y ||
        !ww_choose_series(slice, chart, WW_COLUMNS("gpu", "allocation", "scheduler", "execution"),
                          x, &series) ||
        !ww_levels_of(slice, x, ww_name_length(chart, 0.4), &groups)) {
        return false;
    }
    const char *others = ww_slice_others(slice, WW_COLUMNS(x, series.column));
    if (!*others) {
        return ww_fail(slice->error,
                       "each box would hold one point; sweep a knob such as regs too");
    }
    slice->drawn = quartiles_of(slice, x, series.column, y);
    ww_scale range;
    ww_scale highs;
    if (!ww_range_of(slice, slice->drawn, "min", &range) ||
        !ww_range_of(slice, slice->drawn, "max", &highs)) {
        return false;
    }
    ww_scale_include(&range, highs.high);
    ww_slice_note(slice, ww_pooled(chart->pool, "quartiles and extremes over %s", others));
    const ww_quantity value = ww_quantity_of(slice, y, range.high);
    const bool is_speedup = ww_is_listed(WW_COLUMNS("speedup"), y);
    chart->x = (ww_scale){.label = value.label, .is_log = ww_wants_log(slice, &range, 5)};
    ww_scale_include(&chart->x, is_speedup ? 1 : WW_UNKNOWN);
    ww_set_categories(chart, groups.names, false);
    chart->y.label = groups.is_numeric ? groups.quantity.label : NULL;
    chart->lines_a_row =
        chart->page.format == WW_TEXT ? (double)series.count + 1 : 0.9 * (double)series.count + 0.7;
    chart->x.guide = 1;
    chart->x.guide_style = is_speedup ? WW_STYLE_GUIDE : 0;
    add_boxes(slice, chart, &groups, &series, value.factor);
    ww_scale_pad(&chart->x, 0.04);
    chart->template_name = "range";
    return true;
}
