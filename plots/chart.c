#include "plots/chart.h"

#include <string.h>

#include "model/base/numbers.h"

void ww_chart_init(ww_chart *chart, const ww_page *page)
{
    *chart = (ww_chart){.page = *page,
                        .most_series = WW_MOST_SERIES,
                        .pool = json_array(),
                        .boxes = json_array(),
                        .marks = json_array(),
                        .data = sqlite3_str_new(NULL)};
}

void ww_chart_free(ww_chart *chart)
{
    json_decref(chart->pool);
    json_decref(chart->boxes);
    json_decref(chart->marks);
    sqlite3_free(sqlite3_str_finish(chart->data));
}

void ww_chart_end_table(ww_chart *chart)
{
    sqlite3_str_appendall(chart->data, chart->is_in_table ? "END\n" : "");
    chart->is_in_table = false;
}

void ww_chart_set(ww_chart *chart, const char *name, double value)
{
    ww_chart_end_table(chart);
    sqlite3_str_appendf(chart->data, "%s = %.9g\n", name, value);
}

void ww_chart_table(ww_chart *chart, const char *name, const char *columns)
{
    ww_chart_end_table(chart);
    sqlite3_str_appendf(chart->data, "\n# %s\n$%s << END\n", columns, name);
    chart->is_in_table = true;
}

void ww_chart_numbers(ww_chart *chart, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        sqlite3_str_appendf(chart->data, isfinite(numbers[i]) ? "%.9g" : "NaN", numbers[i]);
        sqlite3_str_appendchar(chart->data, 1, i + 1 < count ? ' ' : '\n');
    }
}

void ww_chart_box(ww_chart *chart, ww_box box)
{
    json_array_append_new(chart->boxes, json_stringn_nocheck((const char *)&box, sizeof box));
}

ww_box ww_chart_box_at(const ww_chart *chart, size_t index)
{
    ww_box box;
    memcpy(&box, json_string_value(json_array_get(chart->boxes, index)), sizeof box);
    return box;
}

void ww_chart_mark(ww_chart *chart, ww_mark mark)
{
    json_array_append_new(chart->marks, json_stringn_nocheck((const char *)&mark, sizeof mark));
}

ww_mark ww_chart_mark_at(const ww_chart *chart, size_t index)
{
    ww_mark mark;
    memcpy(&mark, json_string_value(json_array_get(chart->marks, index)), sizeof mark);
    return mark;
}

double ww_series_shade(size_t series, size_t count)
{
    const double darkest = count > 3 ? 0 : 0.25;
    return count > 1 ? darkest + (1 - darkest) * (double)series / (double)(count - 1) : 0.55;
}

void ww_chart_key(ww_chart *chart, ww_key_entry entry)
{
    if (chart->key_count < WW_MOST_KEY_ENTRIES) {
        chart->key[chart->key_count++] = entry;
    }
}

void ww_chart_callout(ww_chart *chart, const char *text, double x, double y)
{
    if (chart->callout_count < WW_MOST_CALLOUTS) {
        chart->callouts[chart->callout_count++] = (ww_callout){text, x, y};
    }
}
