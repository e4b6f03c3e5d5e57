#include "plots/kinds/kinds.h"

#include <string.h>

#include "plots/sheet.h"
#include "plots/wishes.h"

const char *ww_first_varied(const ww_slice *slice, const char *const *preferred,
                            const char *const *taken)
{
    for (; !*preferred || **preferred; preferred++) {
        if (ww_slice_varies(slice, *preferred) && !ww_is_key(slice, taken, *preferred)) {
            return *preferred;
        }
    }
    const char *column = NULL;
    const json_t *unused = NULL;
    json_object_foreach(slice->varied, column, unused)
    {
        if (!ww_is_key(slice, taken, column)) {
            return column;
        }
    }
    return NULL;
}

const char *ww_choose_axis(const ww_slice *slice, const char *typed, const char *const *preferred,
                           const char *const *taken)
{
    const char *column =
        typed ? ww_slice_column(slice, typed, NULL) : ww_first_varied(slice, preferred, taken);
    if ((typed && !column) || ww_has_role(slice, column, "expression") ||
        ww_pair_part(slice, column, 0) ||
        (ww_slice_varies(slice, column) && !ww_is_key(slice, taken, column))) {
        return column;
    }
    const char *varied = ww_slice_other_knobs(slice, WW_COLUMNS(NULL));
    if (ww_slice_varies(slice, column)) {
        ww_error_set(slice->error, "%s is given twice; each axis and --by take their own knob",
                     typed);
    } else {
        ww_error_set(slice->error,
                     "%s; in sweep %lld, what varies is %s; add an axis to it with --vary",
                     typed ? ww_pooled(slice->pool, "%s does not vary", typed)
                           : "this figure needs one more knob that varies",
                     (long long)slice->sweep, *varied ? varied : "nothing");
    }
    return NULL;
}

const char *ww_choose_figure(ww_slice *slice, const char *typed, const char *fallback)
{
    const char *column = ww_slice_column(slice, typed, fallback);
    if (slice->request->sheet) {
        return column && ww_check_numbers(slice, column) ? column : NULL;
    }
    if (column && (json_is_string(json_object_get(slice->first, column)) ||
                   strcmp(column, WW_LAUNCHES) == 0)) {
        ww_error_set(slice->error, "%s is not a number; give a figure such as %s", typed, fallback);
        return NULL;
    }
    if (ww_is_listed(WW_COLUMNS("speedup"), column) &&
        json_object_get(slice->columns, WW_LAUNCHES) && ww_slice_varies(slice, "gpu")) {
        ww_slice_note(slice, "the baseline is on the profile's GPU");
    }
    return column;
}

size_t ww_name_length(const ww_chart *chart, double share)
{
    return (size_t)ww_clamp(share * chart->page.width / ww_text_width(&chart->page, "s"), 12, 60);
}

bool ww_choose_series(const ww_slice *slice, const ww_chart *chart, const char *const *preferred,
                      const char *taken, ww_levels *series)
{
    const char *by = slice->request->by;
    const char *column = by ? ww_slice_column(slice, by, NULL) : NULL;
    if (by && !column) {
        return false;
    }
    for (; !column && (!*preferred || **preferred); preferred++) {
        const bool is_free = !ww_is_listed(WW_COLUMNS(taken), *preferred);
        column = ww_slice_varies(slice, *preferred) && is_free ? *preferred : NULL;
    }
    if (ww_is_key(slice, WW_COLUMNS(column), taken)) {
        return ww_fail(slice->error, "%s is on an axis already; give --by another knob", by);
    }
    if (!ww_levels_of(slice, column, ww_name_length(chart, 0.5), series)) {
        return false;
    }
    const size_t most = chart->most_series;
    if (series->count > most && by) {
        return ww_fail(slice->error,
                       "%s has %zu values, and this figure keeps %zu apart; choose some with --fix "
                       "%s=A,B,...",
                       by, series->count, most,
                       ww_pair_part(slice, by, 0) ? ww_pair_part(slice, by, 0) : by);
    }
    return series->count <= most || ww_levels_of(slice, NULL, 0, series);
}

// A database from release 1.0.0 has none for the speedup.
ww_interval ww_interval_of(const ww_slice *slice, const char *figure)
{
    const ww_interval ends =
        strcmp(figure, "time_us") == 0   ? (ww_interval){"time_low_us", "time_high_us"}
        : strcmp(figure, "speedup") == 0 ? (ww_interval){"speedup_low", "speedup_high"}
                                         : (ww_interval){0};
    const bool is_shown = ends.low && !slice->request->hides_intervals &&
                          json_object_get(slice->columns, ends.low) &&
                          json_object_get(slice->columns, ends.high);
    return is_shown ? ends : (ww_interval){0};
}

void ww_add_interval(ww_chart *chart, ww_mark interval)
{
    if (!(interval.high > interval.low) || chart->page.format == WW_TEXT) {
        return;
    }
    if (json_array_size(chart->marks) == 0) {
        ww_chart_key(chart, (ww_key_entry){.text = "80% interval", .sample = WW_SAMPLE_WHISKER});
    }
    ww_scale_include(chart->is_lying ? &chart->x : &chart->y, interval.low);
    ww_scale_include(chart->is_lying ? &chart->x : &chart->y, interval.high);
    ww_chart_mark(chart, interval);
}

void ww_add_value(const ww_slice *slice, ww_chart *chart, ww_mark bar, double value)
{
    const ww_scale *scale = chart->is_lying ? &chart->x : &chart->y;
    if (ww_known(value) &&
        (slice->request->shows_values || ww_scale_clamp(scale, value) != value)) {
        const double most = ww_max(fabs(scale->low), fabs(scale->high));
        const int decimals =
            (int)ww_clamp(2 - floor(log10(scale->is_log ? value : ww_max(most / 2, fabs(value)))),
                          0, most < 1 ? 6 : 2);
        bar.text = ww_pooled(chart->pool, "%s%.*f", value < 0 ? "−" : "", decimals, fabs(value));
        ww_chart_mark(chart, bar);
    }
}

bool ww_finish_values(const ww_slice *slice, ww_chart *chart)
{
    ww_scale_pad(chart->is_lying ? &chart->x : &chart->y,
                 slice->request->shows_values ? (chart->is_lying ? 0.27 : 0.2) : 0.05);
    return ww_apply_range(slice, chart, WW_Y);
}

bool ww_range_of(const ww_slice *slice, const json_t *rows, const char *column, ww_scale *range)
{
    *range = (ww_scale){0};
    bool launches = false;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        ww_scale_include(range, ww_real_at(json_array_get(rows, i), column));
        launches |= ww_real_at(json_array_get(rows, i), "launchable") != 0;
    }
    return rows && (range->has_range ||
                    ww_fail(slice->error, "there is nothing to draw: %s",
                            launches ? ww_pooled(slice->pool, "no point has a %s", column)
                                     : "none of these points can launch"));
}

bool ww_wants_log(const ww_slice *slice, const ww_scale *range, double ratio)
{
    const ww_spacing asked = slice->request->spacing;
    if (asked == WW_SPACING_LOG && range->low <= 0) {
        json_array_append_new(slice->warnings,
                              json_string("a value is 0, so the scale stays linear"));
    }
    return range->low > 0 && asked != WW_SPACING_LINEAR &&
           (asked == WW_SPACING_LOG || range->high > ratio * range->low);
}

static bool is_evenly_spaced(const ww_levels *levels)
{
    const double step = ww_level_value(levels, 1) - ww_level_value(levels, 0);
    bool is_even = levels->is_numeric;
    for (size_t i = 2; is_even && i < levels->count; i++) {
        is_even =
            fabs(ww_level_value(levels, i) - ww_level_value(levels, i - 1) - step) < 1e-6 * step;
    }
    return is_even;
}

bool ww_set_knob_axis(const ww_slice *slice, const char *column, bool cells, ww_scale *scale,
                      ww_knob_axis *axis)
{
    ww_levels *levels = &axis->levels;
    if (!ww_levels_of(slice, column, 20, levels)) {
        return false;
    }
    const double first = ww_level_value(levels, 0);
    const double last = ww_level_value(levels, levels->count - 1);
    axis->quantity = levels->quantity;
    axis->scale = scale;
    *scale = (ww_scale){.label = axis->quantity.label};
    const double factor = axis->quantity.factor;
    // A few cells each get their own value as a name.
    if (!levels->is_numeric || levels->is_reordered ||
        (cells && (levels->count <= 8 || !is_evenly_spaced(levels)))) {
        scale->names = levels->names;
        scale->is_ordered = levels->is_numeric && !levels->is_reordered;
        ww_scale_include(scale, -0.5);
        ww_scale_include(scale, (double)levels->count - 0.5);
        return true;
    }
    const double middle = ww_level_value(levels, (levels->count - 1) / 2);
    const char *unit = ww_unit_of(slice, column);
    scale->is_log = first > 0 && last >= 8 * first && !is_evenly_spaced(levels) &&
                    middle < 0.75 * (first + last) / 2;
    scale->is_whole =
        factor == 1 && json_is_integer(json_object_get(json_array_get(levels->rows, 0), column));
    scale->is_binary = ww_is_listed(WW_COLUMNS("threads", "registers", "bytes"), unit) ||
                       (scale->is_log && fmod(log2(first), 1) == 0 && fmod(log2(last), 1) == 0);
    const double margin = cells ? (last - first) / (double)(levels->count - 1) / 2 : 0;
    ww_scale_include(scale, factor * (first - margin));
    ww_scale_include(scale, factor * (last + margin));
    return true;
}

double ww_position_on(const ww_knob_axis *axis, const json_t *row)
{
    if (!axis->scale->names) {
        return ww_shown(&axis->quantity, row);
    }
    const size_t level = ww_level_of(&axis->levels, row);
    const char *column = axis->levels.column;
    const json_t *value = json_object_get(json_array_get(axis->levels.rows, level), column);
    return json_equal(value, json_object_get(row, column)) ? (double)level : WW_UNKNOWN;
}

void ww_set_categories(ww_chart *chart, const json_t *names, bool is_upright)
{
    const double end = (double)json_array_size(names) - 0.5;
    *(is_upright ? &chart->x : &chart->y) =
        (ww_scale){.names = names, .low = is_upright ? -0.5 : end, .high = is_upright ? end : -0.5};
    chart->is_lying = !is_upright;
    ww_chart_set(chart, "is_upright", is_upright);
}

void ww_mark_baseline(const ww_slice *slice, ww_chart *chart, double x, double y, const char *what)
{
    ww_chart_table(chart, "baseline", "x, y");
    if (ww_known(x) && ww_known(y)) {
        const json_t *baseline = ww_slice_baseline(slice);
        const bool is_elsewhere = baseline && (ww_slice_varies(slice, "gpu") ||
                                               !json_equal(json_object_get(baseline, "gpu"),
                                                           json_object_get(slice->first, "gpu")));
        ww_chart_row(chart, x, y);
        ww_chart_key(chart,
                     (ww_key_entry){.text = ww_pooled(
                                        chart->pool, "baseline%s%s: %s", is_elsewhere ? " on " : "",
                                        is_elsewhere ? ww_text_at(baseline, "gpu") : "", what),
                                    .style = WW_STYLE_BASELINE});
    }
}
