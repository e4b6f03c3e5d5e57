// A tornado: the change in time as each knob goes to its least and its greatest value, alone.
#include <stdlib.h>

#include "plots/kinds/kinds.h"

enum { MOST_KNOBS = 24 };

typedef struct swing {
    const char *knob;
    const char *condition; // holds it at its reference
    double reference;
    double ends[2];
    double change[2]; // in percent; unknown where it cannot launch
    double least[2];  // the ends of its interval
    double most[2];
} swing;

static double size_of(const swing *s)
{
    return ww_max(fabs(ww_or(s->change[0], 0)), fabs(ww_or(s->change[1], 0)));
}

static int by_size(const void *a, const void *b)
{
    return (size_of(a) < size_of(b)) - (size_of(a) > size_of(b));
}

// The rows in which at most one knob is off its reference, found in one pass.
static const json_t *select_star(ww_slice *slice, const swing *swings, size_t count)
{
    const char *columns = "";
    const char *held = "0";
    for (size_t i = 0; i < count; i++) {
        columns = ww_pooled(slice->pool, "%s\"%w\", ", columns, swings[i].knob);
        held = ww_pooled(slice->pool, "%s + (%s)", held, swings[i].condition);
    }
    const ww_interval ends = ww_interval_of(slice, "speedup");
    slice->from = ww_pooled(slice->pool, "%s AND %s >= %d", slice->from, held, (int)count - 1);
    return ww_slice_select(
        slice, "SELECT %s launchable, time_us, speedup%s %s", columns,
        ends.low ? ", speedup_low, speedup_high" : "",
        ww_slice_means(slice, WW_COLUMNS("time_us", "speedup", ends.low, ends.high)));
}

static void note_reference(ww_slice *slice, const swing *swings, size_t count,
                           const json_t *reference)
{
    const json_t *baseline = ww_slice_baseline(slice);
    ww_slice_note(slice, baseline ? ww_pooled(slice->pool, "one knob at a time, from %s",
                                              ww_amount_text(slice, "time_us",
                                                             ww_real_at(reference, "time_us")))
                                  : "one knob at a time");
    const bool is_same_gpu = !baseline || json_equal(json_object_get(baseline, "gpu"),
                                                     json_object_get(slice->first, "gpu"));
    for (size_t k = 0; k < count; k++) {
        const char *knob = swings[k].knob;
        const double own = ww_real_at(ww_slice_mean_baseline(slice, WW_COLUMNS(knob)), knob);
        if (!is_same_gpu || swings[k].reference != own) {
            ww_slice_note(slice, ww_setting_in_a_sentence(slice, knob, reference));
        }
    }
}

static bool measure(ww_slice *slice, swing *swings, size_t count)
{
    const json_t *star = select_star(slice, swings, count);
    const json_t *reference = NULL;
    for (size_t i = 0; i < json_array_size(star); i++) {
        const json_t *row = json_array_get(star, i);
        bool is_reference = true;
        for (size_t k = 0; k < count; k++) {
            swing *s = &swings[k];
            const double value = ww_real_at(row, s->knob);
            const int end = value > s->reference;
            is_reference &= value == s->reference;
            if (end ? value > s->ends[1] : value < s->ends[0]) {
                s->ends[end] = value;
                s->change[end] = ww_real_at(row, "time_us");
                s->least[end] = 100 * (1 / ww_real_at(row, "speedup_high") - 1);
                s->most[end] = 100 * (1 / ww_real_at(row, "speedup_low") - 1);
            }
        }
        reference = is_reference ? row : reference;
    }
    const double reference_us = ww_real_at(reference, "time_us");
    if (!ww_known(reference_us)) {
        return star && ww_fail(slice->error,
                               "the point with each knob at its baseline is missing or cannot "
                               "launch; sweep each knob as 0.5x,1x,2x");
    }
    // A stored interval is paired with the baseline, and holds from no other point.
    const bool is_baseline = fabs(ww_real_at(reference, "speedup") - 1) < 1e-9;
    for (size_t k = 0; k < 2 * count; k++) {
        swing *s = &swings[k / 2];
        s->change[k % 2] = 100 * (s->change[k % 2] / reference_us - 1);
        if (!is_baseline) {
            s->least[k % 2] = s->most[k % 2] = WW_UNKNOWN;
        }
    }
    note_reference(slice, swings, count, reference);
    return true;
}

static const char *factor_text(json_t *pool, const swing *s, int end)
{
    return s->reference > 0 ? ww_pooled(pool, "%.2g×", s->ends[end] / s->reference)
                            : ww_pooled(pool, "%.6g", s->ends[end]);
}

static double bar_height(const ww_chart *chart)
{
    return chart->page.format == WW_TEXT ? 1.0 / 3 : 0.38;
}

static void add_values(const ww_slice *slice, ww_chart *chart, const swing *swings, size_t count)
{
    for (size_t k = 0; k < count; k++) {
        const swing *s = &swings[k];
        for (int end = 0; end < 2; end++) {
            const double far = chart->page.format == WW_TEXT ? WW_UNKNOWN
                               : s->change[end] < 0          ? s->least[end]
                                                             : s->most[end];
            ww_add_value(slice, chart,
                         (ww_mark){.place = (double)k + (end - 0.5) * bar_height(chart),
                                   .high = ww_or(far, s->change[end]),
                                   .width = bar_height(chart)},
                         s->change[end]);
        }
    }
}

static void add_swings(ww_slice *slice, ww_chart *chart, const swing *swings, size_t count)
{
    static const double shades[] = {0.25, 1};
    json_t *pool = chart->pool;
    const char *factors[] = {factor_text(pool, swings, 0), factor_text(pool, swings, 1)};
    bool are_alike = true;
    for (size_t k = 0; k < 2 * count; k++) {
        are_alike &= ww_is_listed(WW_COLUMNS(factors[k % 2]),
                                  factor_text(pool, &swings[k / 2], (int)(k % 2)));
    }
    const double height = bar_height(chart);
    json_t *names = ww_slice_keep(slice, json_array());
    bool has_failures = false;
    slice->drawn = ww_slice_keep(slice, json_array());
    for (int end = 0; end < 2; end++) {
        ww_chart_key(chart,
                     (ww_key_entry){.text = are_alike ? ww_pooled(pool, "at %s", factors[end])
                                            : end     ? "at its greatest"
                                                      : "at its least",
                                    .sample = WW_SAMPLE_SHADE,
                                    .shade = shades[end]});
    }
    ww_chart_table(chart, "failed", "x, y");
    for (size_t k = 0; k < count; k++) {
        const swing *s = &swings[k];
        json_array_append_new(
            names, json_string(ww_pooled(pool, are_alike ? "%s" : "%s (%s, %s)",
                                         ww_quantity_of(slice, s->knob, 0).name,
                                         factor_text(pool, s, 0), factor_text(pool, s, 1))));
        for (int end = 0; end < 2; end++) {
            const double top = (double)k + (end - 1) * height;
            if (s->ends[end] == s->reference) {
                continue;
            }
            if (ww_known(s->change[end])) {
                ww_chart_box(chart, (ww_box){0, s->change[end], top, top + height, shades[end]});
                ww_scale_include(&chart->x, s->change[end]);
                ww_add_interval(
                    chart, (ww_mark){top + height / 2, s->least[end], s->most[end], NULL, height});
            } else {
                ww_chart_row(chart, 0, top + height / 2);
                has_failures = true;
            }
            json_array_append_new(slice->drawn,
                                  json_pack("{sssfsfso?}", "knob", s->knob, "reference",
                                            s->reference, "value", s->ends[end], "time_change",
                                            json_real(s->change[end] / 100)));
        }
    }
    if (has_failures) {
        ww_chart_key(chart, (ww_key_entry){.text = "cannot launch", .style = WW_STYLE_FAILED});
    }
    ww_set_categories(chart, names, false);
}

bool ww_make_sensitivity(ww_slice *slice, ww_chart *chart)
{
    if (!ww_slice_check_subjects(slice, WW_COLUMNS(WW_LAUNCHES))) {
        return false;
    }
    swing swings[MOST_KNOBS];
    size_t count = 0;
    const char *knob = NULL;
    const json_t *unused = NULL;
    json_t *knobs = ww_slice_keep(slice, json_copy(slice->varied));
    json_object_del(knobs, WW_LAUNCHES);
    json_object_foreach(knobs, knob, unused)
    {
        const json_t *row = ww_slice_reference(slice, knob);
        const double value = ww_real_at(row, knob);
        if (!row || ((!ww_known(value) || count == MOST_KNOBS) && !ww_slice_hold(slice, knob))) {
            return false;
        }
        if (ww_slice_varies(slice, knob)) {
            swings[count++] = (swing){knob,
                                      ww_pooled(slice->pool, "abs(\"%w\" - %!.17g) <= %g", knob,
                                                value, 1e-9 * fabs(value)),
                                      value,
                                      {value, value},
                                      {WW_UNKNOWN, WW_UNKNOWN},
                                      {0},
                                      {0}};
        }
    }
    if (count == 0) {
        return ww_fail(slice->error, "no number varies in this sweep; make one with such axes as "
                                     "--vary gpu.dram_gb_per_s=0.5x,1x,2x");
    }
    if (!measure(slice, swings, count)) {
        return false;
    }
    qsort(swings, count, sizeof *swings, by_size);
    chart->x = (ww_scale){.label = "Change in time (%)",
                          .low = -1,
                          .high = 1,
                          .has_range = true,
                          .guide_style = WW_STYLE_CLIFF};
    chart->is_lying = true;
    add_swings(slice, chart, swings, count);
    if (!ww_finish_values(slice, chart)) {
        return false;
    }
    add_values(slice, chart, swings, count);
    chart->lines_a_row = chart->page.format == WW_TEXT ? 3 : slice->request->shows_values ? 2 : 1.5;
    chart->template_name = "sensitivity";
    return true;
}
