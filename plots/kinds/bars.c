// Bars in groups, and bars in parts: speedups, stalls and queue policies.
#include <string.h>

#include "plots/kinds/kinds.h"

// The share of a category's room that its bars take.
static const double bars_share = 0.8;

typedef struct bars {
    ww_slice *slice;
    ww_chart *chart;
    ww_levels groups;
    ww_levels series;
    bool is_upright;
    ww_scale *values;
    ww_knob_axis along; // where its scale is set, the bars stand at a knob's values and touch
} bars;

// Bars stand where each can be seen and each name has room; otherwise they lie, and the figure
// grows downward.
static void arrange(bars *b, const json_t *names, bool may_stand)
{
    ww_chart *chart = b->chart;
    const double line = ww_line_height(&chart->page);
    const double series = (double)b->series.count;
    const double room = (chart->page.width - 6 * line) / (double)json_array_size(names);
    const bool is_text = chart->page.format == WW_TEXT;
    double widest = 0;
    for (size_t i = 0; i < json_array_size(names); i++) {
        widest = ww_max(widest,
                        ww_text_width(&chart->page, json_string_value(json_array_get(names, i))));
    }
    const double lying = ww_max(1.35, (b->slice->request->shows_values ? 0.8 : 0.6) * series + 0.4);
    // Names that would be slanted read better beside lying bars, while those are few.
    const bool is_worth_it = widest < 0.9 * room || lying * (double)json_array_size(names) > 18;
    // Thin bars are better than a figure that no page holds.
    const bool is_too_tall =
        lying * (double)json_array_size(names) * line > 0.85 * WW_MOST_HEIGHT_PT;
    const double least_bar = b->slice->request->shows_values ? 0.6 : is_too_tall ? 0.2 : 0.42;
    b->is_upright = may_stand && !is_text && is_worth_it &&
                    room >= line * ww_max(is_too_tall ? 1.35 : 1.5, least_bar * series);
    b->values = b->is_upright ? &chart->y : &chart->x;
    ww_set_categories(chart, names, b->is_upright);
    chart->lines_a_row = b->is_upright ? 0 : is_text ? series + 1 : lying;
    if (b->groups.is_numeric) {
        (b->is_upright ? &chart->x : &chart->y)->label = b->groups.quantity.label;
    }
    chart->template_name = "bars";
}

static double bar_width(const bars *b)
{
    const double count = (double)b->series.count;
    if (b->along.scale) {
        return (b->along.scale->high - b->along.scale->low) / (double)b->groups.count;
    }
    return b->chart->page.format == WW_TEXT ? 1 / (count + 1) : bars_share / count;
}

static double middle_of(const bars *b, size_t group, size_t series)
{
    if (b->along.scale) {
        return b->along.scale->low + bar_width(b) * ((double)group + 0.5);
    }
    return (double)group + bar_width(b) * ((double)series + 0.5 - (double)b->series.count / 2);
}

static bool is_mean(const json_t *row)
{
    return json_is_true(json_object_get(row, "geomean"));
}

static double place_of(const bars *b, const json_t *row)
{
    return middle_of(b, is_mean(row) ? b->groups.count : ww_level_of(&b->groups, row),
                     ww_level_of(&b->series, row));
}

static void add_bar(const bars *b, double middle, double from, double to, double shade)
{
    const double low = middle - bar_width(b) / 2;
    const double high = middle + bar_width(b) / 2;
    ww_chart_box(b->chart, b->is_upright ? (ww_box){low, high, from, to, shade}
                                         : (ww_box){from, to, low, high, shade});
    ww_scale_include(b->values, from);
    ww_scale_include(b->values, to);
}

// A cross at the foot of each bar that is missing because it cannot launch.
static void mark_failures(const bars *b, const json_t *rows, double foot)
{
    bool has_any = false;
    ww_chart_table(b->chart, "failed", "x, y");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        if (!ww_integer_at(row, "launchable")) {
            const double at = place_of(b, row);
            const double base = ww_scale_share(b->values, ww_scale_clamp(b->values, foot));
            const double up = ww_scale_value(b->values, base + 0.025);
            ww_chart_row(b->chart, b->is_upright ? at : up, b->is_upright ? up : at);
            has_any = true;
        }
    }
    if (has_any) {
        ww_chart_key(b->chart, (ww_key_entry){.text = "cannot launch", .style = WW_STYLE_FAILED});
    }
}

// A series that lacks a launch has no mean, since it could not be
// compared with the others'. The ends of an interval are averaged too: errors are not taken to
// cancel.
static void add_geometric_means(const bars *b, json_t *rows, const char *const *figures)
{
    const size_t count = json_array_size(rows);
    const size_t launches = ww_note_missing(b->slice, WW_COLUMNS(b->series.column), *figures);
    for (size_t series = 0; series < b->series.count; series++) {
        json_t *mean = json_pack("{sbsI}", "geomean", true, "points", (json_int_t)launches);
        json_object_update(mean, json_array_get(b->series.rows, series));
        for (const char *const *figure = figures; *figure && **figure; figure++) {
            double logs = 0;
            size_t known = 0;
            for (size_t i = 0; i < count; i++) {
                const json_t *row = json_array_get(rows, i);
                if (ww_level_of(&b->series, row) == series && ww_known(ww_real_at(row, *figure))) {
                    logs += log(ww_real_at(row, *figure));
                    known++;
                }
            }
            const bool is_whole = known == launches;
            json_object_set_new_nocheck(
                mean, *figure, ww_sql_real(is_whole ? exp(logs / (double)known) : WW_UNKNOWN));
            if (figure == figures) {
                json_object_set_new(mean, "launchable", json_integer(is_whole));
            }
        }
        json_array_append_new(rows, mean);
    }
}

// Intervals widen the axis, and values are written once its range is settled.
static bool add_bars(const bars *b, const json_t *rows, const ww_quantity *value, ww_interval ends,
                     double foot)
{
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        if (ww_known(ww_shown(value, row))) {
            add_bar(b, place_of(b, row), foot, ww_shown(value, row),
                    ww_series_shade(ww_level_of(&b->series, row), b->series.count));
            ww_add_interval(b->chart, (ww_mark){.place = place_of(b, row),
                                                .low = value->factor * ww_real_at(row, ends.low),
                                                .high = value->factor * ww_real_at(row, ends.high),
                                                .width = bar_width(b)});
        }
    }
    const bool starts_at_foot = b->values->low == foot && foot != 1;
    if (!ww_finish_values(b->slice, b->chart)) {
        return false;
    }
    b->values->low = starts_at_foot && !b->slice->request->ranges[WW_Y] ? foot : b->values->low;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        const double shown = ww_shown(value, row);
        const char *far = b->chart->page.format == WW_TEXT ? NULL
                          : shown < foot                   ? ends.low
                                                           : ends.high;
        ww_add_value(b->slice, b->chart,
                     (ww_mark){.place = place_of(b, row),
                               .low = foot,
                               .high = ww_or(value->factor * ww_real_at(row, far), shown),
                               .width = bar_width(b)},
                     shown);
    }
    mark_failures(b, rows, foot);
    return true;
}

static bool make_groups(bars *b, const char *x, const char *y)
{
    ww_slice *slice = b->slice;
    ww_chart *chart = b->chart;
    const ww_interval ends = ww_interval_of(slice, y);
    const char *const *figures = WW_COLUMNS(y, ends.low, ends.high);
    json_t *rows = ww_slice_rows(slice, WW_COLUMNS(x, b->series.column), figures);
    ww_scale range;
    if (!ww_range_of(slice, rows, y, &range) ||
        !ww_levels_of(slice, x, ww_name_length(chart, 0.4), &b->groups)) {
        return false;
    }
    const bool is_speedup = strcmp(y, "speedup") == 0;
    const bool has_mean = strcmp(x, WW_LAUNCHES) == 0 && b->groups.count > 1;
    json_t *names = ww_slice_keep(slice, json_copy(b->groups.names));
    if (has_mean) {
        const char *label = ww_label_for(slice, "geomean");
        json_array_append_new(names, ww_sql_text(label ? label : "geomean"));
        add_geometric_means(b, rows, figures);
    }
    arrange(b, names, true);
    const ww_quantity value = ww_quantity_of(slice, y, range.high);
    *b->values = (ww_scale){
        .label = value.label,
        .is_log = ww_wants_log(slice, &range, slice->request->ranges[WW_Y] ? INFINITY : 30),
        .guide = 1,
        .guide_style = is_speedup ? WW_STYLE_GUIDE : 0};
    for (size_t i = 0; b->series.column && i < b->series.count; i++) {
        ww_chart_key(chart, (ww_key_entry){.text = ww_level_title(slice, &b->series, i),
                                           .sample = WW_SAMPLE_SHADE,
                                           .shade = ww_series_shade(i, b->series.count)});
    }
    ww_scale_include(b->values, is_speedup ? 1 : WW_UNKNOWN);
    ww_scale *categories = b->is_upright ? &chart->x : &chart->y;
    categories->guide = (double)b->groups.count - 0.5;
    categories->guide_style = has_mean ? WW_STYLE_CLIFF : 0;
    // On a logarithmic scale, which has no zero, a speedup starts from 1.
    return add_bars(b, rows, &value, ends,
                    !b->values->is_log ? 0
                    : is_speedup       ? 1
                                       : range.low * value.factor / 2);
}

bool ww_make_bars(ww_slice *slice, ww_chart *chart)
{
    bars b = {.slice = slice, .chart = chart};
    chart->most_series = WW_MOST_BAR_SERIES;
    const char *x = ww_slice_column(slice, slice->request->x, NULL);
    const char *y = x ? ww_choose_figure(slice, slice->request->y, NULL) : NULL;
    if (!y || !ww_choose_series(slice, chart, WW_COLUMNS(NULL), x, &b.series) ||
        !make_groups(&b, x, y)) {
        return false;
    }
    for (size_t i = 0; i < json_array_size(slice->drawn); i++) {
        const json_t *row = json_array_get(slice->drawn, i);
        if (ww_integer_at(row, "points") > 1) {
            return ww_fail(
                slice->error,
                "%lld rows give one bar of %s; tell them apart with --by, or choose with --fix",
                (long long)ww_integer_at(row, "points"),
                ww_level_name(&b.groups, ww_level_of(&b.groups, row)));
        }
    }
    return true;
}

bool ww_make_speedup(ww_slice *slice, ww_chart *chart)
{
    bars b = {.slice = slice, .chart = chart};
    chart->most_series = WW_MOST_BAR_SERIES;
    const char *x = slice->request->x ? ww_choose_axis(slice, slice->request->x, WW_COLUMNS(NULL),
                                                       WW_COLUMNS(NULL))
                                      : WW_LAUNCHES;
    const char *y = x ? ww_choose_figure(slice, slice->request->y, "speedup") : NULL;
    const char *first = ww_first_varied(slice, WW_COLUMNS(NULL), WW_COLUMNS(x, WW_LAUNCHES));
    const char *only =
        ww_first_varied(slice, WW_COLUMNS(NULL), WW_COLUMNS(x, WW_LAUNCHES, first)) ? NULL : first;
    const char *launches =
        first || slice->request->reduction == WW_REDUCE_GEOMEAN ? NULL : WW_LAUNCHES;
    return y &&
           ww_choose_series(
               slice, chart,
               WW_COLUMNS("gpu", "scheduler", "allocation", "execution", only, launches), x,
               &b.series) &&
           make_groups(&b, x, y);
}

typedef struct part {
    const char *column;
    const char *title;
} part;

// Each row is a bar of these parts, and `scale` multiplies them by a column where it is not NULL.
static void stack(bars *b, const json_t *rows, const part *parts, size_t count, const char *scale,
                  double factor)
{
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        double reached = 0;
        for (size_t p = 0; p < count; p++) {
            const double size =
                factor * ww_real_at(row, parts[p].column) * (scale ? ww_real_at(row, scale) : 1);
            if (size > 0) {
                add_bar(b, middle_of(b, ww_level_of(&b->groups, row), 0), reached, reached + size,
                        ww_series_shade(p, count));
                reached += size;
            }
        }
    }
    for (size_t p = 0; p < count; p++) {
        ww_chart_key(b->chart, (ww_key_entry){.text = parts[p].title,
                                              .sample = WW_SAMPLE_SHADE,
                                              .shade = ww_series_shade(p, count)});
    }
    ww_scale_pad(b->values, b->values->high < 100.01 && factor == 100 ? 0 : 0.04);
    mark_failures(b, rows, 0);
    b->chart->template_name = "stacks";
}

bool ww_make_stalls(ww_slice *slice, ww_chart *chart)
{
    const ww_plot_request *request = slice->request;
    bars b = {.slice = slice, .chart = chart, .series.count = 1};
    const char *x =
        request->x || json_object_size(slice->varied) > 0
            ? ww_choose_axis(slice, request->x, WW_COLUMNS(WW_LAUNCHES, "gpu"), WW_COLUMNS(NULL))
            : WW_LAUNCHES;
    if (x && request->y && strcmp(request->y, "time_us") != 0) {
        return ww_fail(slice->error, "stalls are shown as shares, or with -y time_us as time");
    }
    part parts[WW_STALL_COUNT];
    const char *columns[WW_STALL_COUNT + 2] = {[WW_STALL_COUNT] = "time_us", WW_END};
    for (int i = 0; i < WW_STALL_COUNT; i++) {
        columns[i] = ww_pooled(slice->pool, "stall_%s", ww_stall_labels[i].key);
        parts[i] =
            (part){columns[i], i == WW_STALL_BLOCK_EXIT ? "block exit" : ww_stall_labels[i].key};
    }
    if (request->reduction == WW_REDUCE_GEOMEAN) {
        return ww_fail(slice->error,
                       "geometric means of shares do not sum to 1; use --reduce median");
    }
    const json_t *rows = x ? ww_slice_rows(slice, WW_COLUMNS(x), columns) : NULL;
    ww_scale range;
    if (!ww_range_of(slice, rows, "time_us", &range) ||
        !ww_levels_of(slice, x, ww_name_length(chart, 0.4), &b.groups)) {
        return false;
    }
    if (b.groups.is_numeric && b.groups.count > 12) {
        if (!ww_set_knob_axis(slice, x, true, &chart->x, &b.along)) {
            return false;
        }
        b.is_upright = true;
        b.values = &chart->y;
    } else {
        arrange(&b, b.groups.names, b.groups.is_numeric);
    }
    const ww_quantity time = ww_quantity_of(slice, "time_us", range.high);
    *b.values = (ww_scale){.label = request->y ? time.label : "Resident-warp cycles (%)"};
    stack(&b, rows, parts, WW_STALL_COUNT, request->y, request->y ? time.factor : 100);
    return true;
}

bool ww_make_queue_bars(ww_slice *slice, ww_chart *chart)
{
    static const part causes[] = {
        {"critical_path_us", "critical path"},       {"host_submission_us", "host submission"},
        {"packet_delay_us", "packet delay"},         {"capacity_us", "capacity"},
        {"false_dependency_us", "false dependency"}, {"queue_mapping_us", "queue mapping"}};
    const ww_plot_request *request = slice->request;
    bars b = {.slice = slice, .chart = chart, .series.count = 1};
    const char *y = ww_choose_figure(slice, request->y, slice->cost);
    const char *knob =
        ww_first_varied(slice, WW_COLUMNS("queues"), WW_COLUMNS("policy", request->by));
    const char *x = request->x ? ww_slice_column(slice, request->x, NULL) : knob ? knob : "policy";
    if (!x || !y) {
        return false;
    }
    if (strcmp(x, "policy") != 0 || strcmp(y, "makespan_us") != 0 || request->by ||
        request->reduction == WW_REDUCE_GEOMEAN) {
        return ww_choose_series(slice, chart, WW_COLUMNS("policy"), x, &b.series) &&
               make_groups(&b, x, y);
    }
    const char *columns[WW_LENGTH(causes) + 2] = {[WW_LENGTH(causes)] = y, WW_END};
    for (size_t i = 0; i < WW_LENGTH(causes); i++) {
        columns[i] = causes[i].column;
    }
    const json_t *rows = ww_slice_rows(slice, WW_COLUMNS(x), columns);
    ww_scale range;
    if (!ww_range_of(slice, rows, y, &range) || !ww_levels_of(slice, x, 0, &b.groups)) {
        return false;
    }
    part parts[WW_LENGTH(causes)];
    size_t count = 0;
    for (size_t i = 0; i < WW_LENGTH(causes); i++) {
        ww_scale spent;
        parts[count] = causes[i];
        count += ww_range_of(slice, rows, causes[i].column, &spent) && spent.high > 0;
    }
    arrange(&b, b.groups.names, false);
    const ww_quantity time = ww_quantity_of(slice, y, range.high);
    *b.values = (ww_scale){.label = time.label};
    stack(&b, rows, parts, count, NULL, time.factor);
    return true;
}
