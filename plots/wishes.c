#include "plots/wishes.h"

#include <stdlib.h>
#include <string.h>

#include "plots/words.h"

static const char *const axis_names[WW_AXIS_COUNT] = {"x", "y", "z"};

// An end that is left out stays as it is.
static bool parse_range(const char *text, double *low, double *high)
{
    double *const ends[] = {low, high};
    for (size_t i = 0; i < 2; i++) {
        char *end = NULL;
        const double value = strtod(text, &end);
        *ends[i] = end == text ? *ends[i] : value;
        if (*end != (i ? '\0' : ':') || !isfinite(value)) {
            return false;
        }
        text = end + 1;
    }
    return true;
}

static bool check_assignments(const ww_texts *texts, const char *usage, ww_error *error)
{
    for (int i = 0; i < texts->count; i++) {
        if (!strchr(texts->of[i], '=')) {
            return ww_fail(error, "%s, and '%s' has no '='", usage, texts->of[i]);
        }
    }
    return true;
}

bool ww_check_wishes(const ww_plot_request *request, ww_error *error)
{
    for (int axis = 0; axis < WW_AXIS_COUNT; axis++) {
        double low = -INFINITY;
        double high = INFINITY;
        const char *text = request->ranges[axis];
        if (text && !(parse_range(text, &low, &high) && low < high)) {
            return ww_fail(
                error,
                "--%s-range takes LOW:HIGH in the axis's own unit, as in 0.5:2 or :2, not '%s'",
                axis_names[axis], text);
        }
    }
    return check_assignments(&request->labels, "--label takes OLD=NEW", error) &&
           check_assignments(&request->orders, "--order takes KNOB=VALUE,VALUE", error);
}

static ww_scale *scale_of(ww_chart *chart, ww_axis_name axis)
{
    return axis == WW_Z                        ? &chart->colour
           : (axis == WW_X) != chart->is_lying ? &chart->x
                                               : &chart->y;
}

bool ww_apply_range(const ww_slice *slice, ww_chart *chart, ww_axis_name axis)
{
    const char *text = slice->request->ranges[axis];
    const char *name = axis_names[axis];
    ww_scale *scale = scale_of(chart, axis);
    if (!text) {
        return true;
    }
    if (scale->names || !scale->has_range) {
        return ww_fail(slice->error, "this figure has no numbers along %s; %s", name,
                       axis == WW_X && !scale_of(chart, WW_Y)->names
                           ? "its values are y, also where they lie, so give --y-range"
                           : "choose what it shows with --fix");
    }
    const ww_scale whole = *scale;
    parse_range(text, &scale->low, &scale->high);
    if (scale->is_log && scale->low <= 0) {
        return ww_fail(slice->error, "%s is logarithmic; start --%s-range above 0%s", name, name,
                       axis == WW_X ? "" : ", or give --linear");
    }
    return ww_max(scale->low, whole.low) < ww_min(scale->high, whole.high) ||
           ww_fail(slice->error, "--%s-range %s would show nothing: %s runs from %.3g to %.3g",
                   name, text, whole.label, whole.low, whole.high);
}

static void warn_if_unused(const ww_slice *slice, const char *option, const char *key)
{
    if (!json_object_get(slice->words_used, key)) {
        json_array_append_new(
            slice->warnings,
            ww_sql_text(
                ww_pooled(slice->pool, "%s '%s' names nothing in this figure", option, key)));
    }
}

bool ww_apply_wishes(const ww_slice *slice, ww_chart *chart)
{
    const ww_plot_request *request = slice->request;
    for (int axis = 0; axis < WW_AXIS_COUNT; axis++) {
        if (!ww_apply_range(slice, chart, (ww_axis_name)axis)) {
            return false;
        }
        ww_scale *scale = scale_of(chart, (ww_axis_name)axis);
        const char *label =
            axis != WW_Z || scale->label ? ww_label_for(slice, axis_names[axis]) : NULL;
        scale->label = !label ? scale->label : *label || axis == WW_Z ? label : NULL;
    }
    for (int i = 0; i < request->labels.count; i++) {
        warn_if_unused(slice, "--label", request->labels.of[i]);
    }
    for (int i = 0; i < request->orders.count; i++) {
        const char *order = request->orders.of[i];
        const char *column = ww_slice_column(
            slice, ww_pooled(slice->pool, "%.*s", (int)strcspn(order, "= "), order), NULL);
        if (!column) {
            return false;
        }
        const json_t *items = ww_split_list(slice, strchr(order, '=') + 1);
        for (size_t item = 0; item < json_array_size(items); item++) {
            warn_if_unused(slice, "--order",
                           ww_pooled(slice->pool, "%s=%s", column,
                                     json_string_value(json_array_get(items, item))));
        }
    }
    return true;
}
