// The points that no other beats in both of two figures.
#include "plots/kinds/kinds.h"

// What sets a point of the front apart, such as "128, 256".
static const char *settings_of(const ww_slice *slice, const json_t *row)
{
    const char *text = "";
    const char *knob = NULL;
    const json_t *unused = NULL;
    json_object_foreach(slice->varied, knob, unused)
    {
        if (json_object_get(row, knob)) {
            text = ww_pooled(slice->pool, "%s%s%s", text, *text ? ", " : "",
                             ww_value_in_words(slice, knob, row));
        }
    }
    return text;
}

// Of each x, the row with the best y; and of those, each that beats all with less x.
static json_t *select_front(const ww_slice *slice, const char *from, const char *x,
                            const ww_quantity *y)
{
    const ww_interval ends = ww_interval_of(slice, y->column);
    const char *knobs = ends.low ? ww_pooled(slice->pool, "%s, %s, ", ends.low, ends.high) : "";
    const char *knob = NULL;
    const json_t *unused = NULL;
    json_object_foreach(slice->varied, knob, unused)
    {
        if (!ww_is_listed(WW_COLUMNS(WW_LAUNCHES), knob)) {
            knobs = ww_pooled(slice->pool, "%s\"%w\", ", knobs, knob);
        }
    }
    const json_t *rows = ww_slice_select(
        slice,
        "SELECT %s\"%w\", %s(\"%w\") AS \"%w\" %s AND launchable AND \"%w\" NOT NULL "
        "AND \"%w\" NOT NULL GROUP BY \"%w\" ORDER BY \"%w\"",
        knobs, x, y->is_more_better ? "max" : "min", y->column, y->column, from, x, y->column, x,
        x);
    json_t *front = rows ? ww_slice_keep(slice, json_array()) : NULL;
    double least = INFINITY;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        const double cost = (y->is_more_better ? -1 : 1) * ww_real_at(row, y->column);
        // Rounding in a mean must not put a dearer point of equal merit on the front.
        if (cost + 1e-9 * fabs(cost) < least) {
            json_array_append(front, row);
            least = cost;
        }
    }
    return front;
}

// Letters count from the best point. A long front has them at even steps, from end to end.
static void add_front(ww_slice *slice, ww_chart *chart, const ww_quantity *x, const ww_quantity *y)
{
    enum { MOST_LETTERS = 10 };
    const size_t count = json_array_size(slice->drawn);
    const char *listed = "";
    char letter = 'A';
    const ww_interval ends = ww_interval_of(slice, y->column);
    ww_chart_key(
        chart,
        (ww_key_entry){.text = "Pareto front", .sample = WW_SAMPLE_LINE_AND_POINT, .style = 1});
    chart->is_high_better = y->is_more_better;
    ww_chart_table(chart, "front", "x, y");
    for (size_t i = 0; i < count; i++) {
        const json_t *row = json_array_get(slice->drawn, i);
        ww_chart_row(chart, ww_shown(x, row), ww_shown(y, row));
        row = json_array_get(slice->drawn, count - 1 - i);
        if (i == ((size_t)(letter - 'A') * (count - 1)) / (MOST_LETTERS - 1) ||
            count <= MOST_LETTERS) {
            ww_add_interval(chart, (ww_mark){.place = ww_shown(x, row),
                                             .low = y->factor * ww_real_at(row, ends.low),
                                             .high = y->factor * ww_real_at(row, ends.high)});
            listed = ww_pooled(chart->pool, "%s %c (%s)", listed, letter, settings_of(slice, row));
            ww_chart_callout(chart, ww_pooled(chart->pool, "%c", letter++), ww_shown(x, row),
                             ww_shown(y, row));
        }
    }
    const char *knobs = ww_slice_others(slice, WW_COLUMNS(WW_LAUNCHES));
    if (*knobs) {
        ww_slice_note(slice, ww_pooled(chart->pool, "all points over %s:%s", knobs, listed));
    }
}

bool ww_make_pareto(ww_slice *slice, ww_chart *chart)
{
    // Over many launches, the usual cost is the first number that was swept.
    const bool is_suite = ww_slice_varies(slice, WW_LAUNCHES);
    const char *swept =
        ww_first_varied(slice, WW_COLUMNS(NULL),
                        WW_COLUMNS(WW_LAUNCHES, "gpu", "scheduler", "allocation", "execution"));
    const char *usual = ww_slice_varies(slice, "regs") ? "regs_used"
                        : is_suite && swept            ? swept
                                                       : "warps_per_sm";
    const char *x = ww_choose_figure(slice, slice->request->x, usual);
    const char *y =
        x ? ww_choose_figure(slice, slice->request->y, is_suite ? "speedup" : "time_us") : NULL;
    if (!y) {
        return false;
    }
    const ww_interval ends = ww_interval_of(slice, y);
    const char *from = ww_slice_means(slice, WW_COLUMNS(y, x, ends.low, ends.high));
    // Points that agree to three digits cover each other.
    const json_t *cloud = ww_slice_select(
        slice,
        "SELECT DISTINCT printf('%%.2e', \"%w\") + 0 AS x, printf('%%.2e', \"%w\") + 0 AS y %s "
        "AND launchable AND \"%w\" NOT NULL AND \"%w\" NOT NULL",
        x, y, from, x, y);
    ww_scale xs;
    ww_scale ys;
    if (!ww_range_of(slice, cloud, "x", &xs) || !ww_range_of(slice, cloud, "y", &ys)) {
        return false;
    }
    const ww_quantity across = ww_quantity_of(slice, x, xs.high);
    const ww_quantity up = ww_quantity_of(slice, y, ys.high);
    chart->x =
        (ww_scale){.label = across.label,
                   .is_log = xs.low > 0 && xs.high > 30 * xs.low,
                   .is_binary = ww_is_listed(WW_COLUMNS("registers", "threads", "bytes", "warps"),
                                             ww_unit_of(slice, x))};
    chart->y = (ww_scale){.label = up.label, .is_log = ww_wants_log(slice, &ys, 4)};
    ww_chart_table(chart, "cloud", "x, y");
    for (size_t i = 0; i < json_array_size(cloud); i++) {
        const double at[] = {across.factor * ww_real_at(json_array_get(cloud, i), "x"),
                             up.factor * ww_real_at(json_array_get(cloud, i), "y")};
        ww_chart_row(chart, at[0], at[1]);
        ww_scale_include(&chart->x, at[0]);
        ww_scale_include(&chart->y, at[1]);
    }
    slice->drawn = select_front(slice, from, x, &up);
    add_front(slice, chart, &across, &up);
    ww_chart_key(chart, (ww_key_entry){.text = "other points", .style = WW_STYLE_CLOUD});
    if (ww_has_role(slice, y, "expression")) {
        ww_slice_note(slice, up.is_more_better ? "higher is better" : "lower is better");
    }
    const json_t *baseline = ww_slice_mean_baseline(slice, WW_COLUMNS(x, y));
    ww_mark_baseline(slice, chart, ww_shown(&across, baseline), ww_shown(&up, baseline),
                     ww_amount_text(slice, y, ww_real_at(baseline, y)));
    ww_scale_include(&chart->x, ww_shown(&across, baseline));
    ww_scale_include(&chart->y, ww_shown(&up, baseline));
    ww_scale_pad(&chart->x, 0.1);
    ww_scale_pad(&chart->y, 0.13);
    chart->template_name = "pareto";
    return slice->drawn != NULL;
}
