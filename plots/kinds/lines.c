// A figure along one knob: lines with their intervals, occupancy steps, makespan against queues.
#include <string.h>

#include "plots/kinds/kinds.h"

// More points than this on a line are not marked, so that the marks stay apart.
enum { MOST_MARKS = 17 };

typedef struct curves {
    ww_slice *slice;
    ww_chart *chart;
    ww_knob_axis x;
    ww_quantity y;
    ww_levels series;
    const json_t *rows;
    ww_interval ends;
} curves;

static bool gather(curves *c, const char *x, const char *y, const char *const *more)
{
    ww_scale range;
    c->rows = ww_slice_rows(c->slice, WW_COLUMNS(c->series.column, x),
                            WW_COLUMNS(y, more[0], more[1], more[2]));
    if (!ww_range_of(c->slice, c->rows, y, &range) ||
        !ww_set_knob_axis(c->slice, x, false, &c->chart->x, &c->x)) {
        return false;
    }
    c->y = ww_quantity_of(c->slice, y, range.high);
    c->chart->y =
        (ww_scale){.label = c->y.label,
                   .is_log = ww_wants_log(c->slice, &range, c->y.is_share ? INFINITY : 12)};
    ww_scale_include(&c->chart->y, 0);
    return true;
}

static double interval_end(const curves *c, const json_t *row, const char *end)
{
    return end ? c->y.factor * ww_real_at(row, end) : WW_UNKNOWN;
}

// A blank line parts a series where a point has no value.
static void add_curves(const curves *c)
{
    ww_chart *chart = c->chart;
    const bool is_marked = c->x.levels.count <= MOST_MARKS;
    const bool is_joined = !chart->x.names;
    bool has_band = false;
    ww_chart_set(chart, "series", (double)c->series.count);
    ww_chart_set(chart, "is_marked", is_marked);
    ww_chart_set(chart, "is_joined", is_joined);
    ww_chart_table(chart, "curves", "series, x, y, low, high");
    for (size_t i = 0; i < json_array_size(c->rows); i++) {
        const json_t *row = json_array_get(c->rows, i);
        const double level = (double)ww_level_of(&c->series, row);
        const double beside = is_joined ? 0 : 0.6 * ((level + 0.5) / (double)c->series.count - 0.5);
        const double values[] = {ww_shown(&c->y, row), interval_end(c, row, c->ends.low),
                                 interval_end(c, row, c->ends.high)};
        if (!ww_known(values[0])) {
            sqlite3_str_appendall(chart->data, "\n");
            continue;
        }
        ww_chart_row(chart, level + 1, ww_position_on(&c->x, row) + beside, values[0], values[1],
                     values[2]);
        for (size_t v = 0; v < WW_LENGTH(values); v++) {
            ww_scale_include(&chart->y, values[v]);
        }
        has_band |= ww_known(values[1]);
    }
    for (size_t i = 0; c->series.column && i < c->series.count; i++) {
        ww_chart_key(chart, (ww_key_entry){.text = ww_level_title(c->slice, &c->series, i),
                                           .sample = !is_joined  ? WW_SAMPLE_POINT
                                                     : is_marked ? WW_SAMPLE_LINE_AND_POINT
                                                                 : WW_SAMPLE_LINE,
                                           .style = (int)i + 1});
    }
    if (has_band && is_joined && chart->page.format == WW_TEXT) {
        if (c->series.count == 1) {
            ww_chart_key(chart, (ww_key_entry){.text = "80% interval", .style = WW_STYLE_CLOUD});
        }
    } else if (has_band && is_joined) {
        ww_chart_key(chart,
                     (ww_key_entry){.text = "80% interval", .sample = WW_SAMPLE_BAND, .style = 1});
    } else if (has_band) {
        ww_slice_note(c->slice, "bars: 80% interval");
    }
}

// Says why a line ends early.
static void note_gaps(const curves *c)
{
    for (size_t i = 0; i < json_array_size(c->rows); i++) {
        const json_t *row = json_array_get(c->rows, i);
        if (!ww_known(ww_shown(&c->y, row))) {
            ww_slice_note(c->slice, ww_integer_at(row, "launchable")
                                        ? "gaps: no value"
                                        : "no point where it cannot launch");
            return;
        }
    }
}

static void add_baseline(const curves *c)
{
    const json_t *baseline = ww_slice_baseline(c->slice);
    const double x = ww_position_on(&c->x, baseline);
    const double y = ww_shown(&c->y, baseline);
    const double share = ww_scale_share(&c->chart->x, x);
    const bool is_near = share > -0.25 && share < 1.25;
    if (is_near && ww_known(y)) {
        ww_scale_include(&c->chart->x, x);
        ww_scale_include(&c->chart->y, y);
    }
    ww_mark_baseline(c->slice, c->chart, is_near ? x : WW_UNKNOWN, y,
                     ww_pooled(c->chart->pool, "%s at %s",
                               ww_amount_text(c->slice, c->y.column, y / c->y.factor),
                               ww_setting_in_a_sentence(c->slice, c->x.levels.column, baseline)));
}

static void pad(const curves *c, const char *template_name)
{
    ww_chart *chart = c->chart;
    note_gaps(c);
    if (!chart->x.names) {
        ww_scale_pad(&chart->x, 0.025);
    }
    ww_scale_pad(&chart->y, 0.05);
    chart->template_name = template_name;
}

bool ww_make_line(ww_slice *slice, ww_chart *chart)
{
    const ww_plot_request *request = slice->request;
    curves c = {.slice = slice, .chart = chart};
    const char *x = ww_choose_axis(slice, request->x, WW_COLUMNS("regs", "block", "smem", "clock"),
                                   WW_COLUMNS(WW_LAUNCHES, request->by));
    const char *y = x ? ww_choose_figure(slice, request->y, "time_us") : NULL;
    // A mean is over the launches, unless --by says otherwise.
    const char *launches = request->reduction == WW_REDUCE_GEOMEAN ? NULL : WW_LAUNCHES;
    const char *other = ww_first_varied(slice, WW_COLUMNS(NULL), WW_COLUMNS(x, WW_LAUNCHES));
    if (!y || !ww_choose_series(slice, chart, WW_COLUMNS(launches, "gpu", other), x, &c.series)) {
        return false;
    }
    c.ends = ww_interval_of(slice, y);
    if (!gather(&c, x, y, WW_COLUMNS(c.ends.low, c.ends.high, NULL))) {
        return false;
    }
    add_curves(&c);
    add_baseline(&c);
    pad(&c, "line");
    return true;
}

bool ww_make_occupancy(ww_slice *slice, ww_chart *chart)
{
    const ww_plot_request *request = slice->request;
    curves c = {.slice = slice, .chart = chart};
    const char *x = ww_choose_axis(slice, request->x, WW_COLUMNS("regs", "block", "smem"),
                                   WW_COLUMNS(WW_LAUNCHES, "gpu", request->by));
    const char *y = x ? ww_choose_figure(slice, request->y, "occupancy") : NULL;
    if (!y || !ww_choose_series(slice, chart, WW_COLUMNS("gpu"), x, &c.series)) {
        return false;
    }
    // A block's shape has no part in occupancy, and holding it would leave out sizes.
    const char *const *keys = WW_COLUMNS(x, c.series.column, "block_x");
    if (!request->reduction && !ww_slice_check_subjects(slice, keys)) {
        return false;
    }
    // The steps pass through the current point only where all else is as it is there.
    for (const char *knob = NULL; !request->reduction && !ww_slice_varies(slice, WW_LAUNCHES) &&
                                  (knob = ww_first_varied(slice, WW_COLUMNS(NULL), keys));) {
        if (!ww_slice_hold(slice, ww_pooled(slice->pool, "%s", knob))) {
            return false;
        }
    }
    if (!gather(&c, x, y, WW_COLUMNS(NULL, NULL, NULL))) {
        return false;
    }

    ww_scale_include(&chart->y, c.y.is_share ? 100 : 0);
    add_curves(&c);
    add_baseline(&c);
    pad(&c, chart->x.names ? "line" : "occupancy");
    return true;
}

bool ww_make_queue_lines(ww_slice *slice, ww_chart *chart)
{
    const ww_plot_request *request = slice->request;
    curves c = {.slice = slice, .chart = chart};
    const char *x = ww_choose_axis(slice, request->x, WW_COLUMNS("queues", "connections", "rate"),
                                   WW_COLUMNS("policy", request->by));
    const char *y = x ? ww_choose_figure(slice, request->y, slice->cost) : NULL;
    const char *bound = y && strcmp(y, "makespan_us") == 0 ? "critical_path_us" : NULL;
    if (!y || !ww_choose_series(slice, chart, WW_COLUMNS("policy"), x, &c.series) ||
        !gather(&c, x, y, WW_COLUMNS(bound, NULL, NULL))) {
        return false;
    }
    add_curves(&c);
    ww_chart_table(chart, "bound", "x, the critical path");
    for (size_t i = 0; bound && i < json_array_size(c.rows); i++) {
        const json_t *row = json_array_get(c.rows, i);
        if (ww_level_of(&c.series, row) == 0) {
            ww_chart_row(chart, ww_position_on(&c.x, row), c.y.factor * ww_real_at(row, bound));
            ww_scale_include(&chart->y, c.y.factor * ww_real_at(row, bound));
        }
    }
    if (bound) {
        ww_chart_key(chart, (ww_key_entry){.text = "critical path",
                                           .sample = WW_SAMPLE_LINE,
                                           .style = WW_STYLE_GUIDE});
    }
    pad(&c, "queue-lines");
    return true;
}
