#include "plots/plot.h"

#include <string.h>

#include "data/store/sql.h"
#include "model/base/nearest.h"
#include "plots/derived.h"
#include "plots/gnuplot.h"
#include "plots/kinds/kinds.h"
#include "plots/sheet.h"
#include "plots/wishes.h"

typedef struct kind {
    const char *name;
    const char *view;
    const char *options; // those of -x, -y, -z, --by, --reduce, --tune, --common and --values that
                         // it takes, by initial
    ww_figure_maker *make;
} kind;

static const kind kinds[] = {{"heatmap", "results", "xyzrtc", ww_make_heatmap},
                             {"line", "results", "xybrtc", ww_make_line},
                             {"occupancy", "results", "xybrtc", ww_make_occupancy},
                             {"stalls", "results", "xyrtc", ww_make_stalls},
                             {"speedup", "results", "xybrtcv", ww_make_speedup},
                             {"range", "results", "xybtc", ww_make_range},
                             {"pareto", "results", "xytc", ww_make_pareto},
                             {"roofline", "roofline", "brtc", ww_make_roofline},
                             {"sensitivity", "results", "tcv", ww_make_sensitivity},
                             {"validation", "validation", "b", ww_make_validation},
                             {"queue-bars", "queue_results", "xybr", ww_make_queue_bars},
                             {"queue-lines", "queue_results", "xybr", ww_make_queue_lines},
                             {"bars", WW_SHEET, "xybv", ww_make_bars},
                             {"scatter", WW_SHEET, "xyb", ww_make_scatter}};

static const kind *find_kind(const char *name, ww_error *error)
{
    if (strcasecmp(name, "timeline") == 0) {
        ww_error_set(error, "a timeline is drawn by 'warpwise queues TRACE --timeline FIGURE'");
        return NULL;
    }
    ww_nearest nearest = ww_nearest_to(name);
    for (size_t i = 0; i < WW_LENGTH(kinds); i++) {
        if (strcasecmp(name, kinds[i].name) == 0) {
            return &kinds[i];
        }
        ww_nearest_offer(&nearest, kinds[i].name);
    }
    ww_error_set(error, "no figure is called '%s'; the nearest is '%s'", name, nearest.name);
    return NULL;
}

bool ww_check_plot_request(const ww_plot_request *request, ww_error *error)
{
    const kind *chosen = find_kind(request->kind, error);
    const struct {
        const char *name;
        bool is_given;
    } options[] = {{"-x", request->x != NULL},
                   {"-y", request->y != NULL},
                   {"-z", request->z != NULL},
                   {"--by", request->by != NULL},
                   {"--reduce", request->reduction != WW_REDUCE_UNSTATED},
                   {"--common", request->keeps_common},
                   {"--tune", request->tuned != NULL},
                   {"--values", request->shows_values}};
    for (size_t i = 0; chosen && i < WW_LENGTH(options); i++) {
        const char *name = options[i].name;
        if (options[i].is_given && !strchr(chosen->options, name[strspn(name, "-")])) {
            return ww_fail(error, "%s takes no %s", chosen->name, name);
        }
    }
    if (chosen && (strcmp(chosen->view, WW_SHEET) == 0) != (request->sheet != NULL)) {
        return ww_fail(error,
                       request->sheet
                           ? "%s draws from --db; --csv is for bars and scatter"
                           : "%s draws a table: give --csv FILE. From --db, speedup draws bars",
                       chosen->name);
    }
    if (chosen && request->sheet && !(request->x && request->y)) {
        return ww_fail(error, "name the table's columns with -x and -y");
    }
    return chosen && ww_check_wishes(request, error);
}

// A launch's number means nothing outside the file, so rows get its kernel and its ID too.
static bool name_launches(const ww_slice *slice)
{
    ww_levels launches = {0};
    for (size_t i = 0; i < json_array_size(slice->drawn); i++) {
        json_t *row = json_array_get(slice->drawn, i);
        if (json_object_get(row, WW_LAUNCHES)) {
            if (!launches.column && !ww_levels_of(slice, WW_LAUNCHES, 20, &launches)) {
                return false;
            }
            json_object_update(row, json_array_get(launches.rows, ww_level_of(&launches, row)));
        }
    }
    return true;
}

// Rows get a pair's two columns in its place.
static bool part_pairs(const ww_slice *slice, const char *pair)
{
    ww_levels pairs;
    if (!ww_pair_part(slice, pair, 0) || !ww_levels_of(slice, pair, 20, &pairs)) {
        return !ww_pair_part(slice, pair, 0);
    }
    for (size_t i = 0; i < json_array_size(slice->drawn); i++) {
        json_t *row = json_array_get(slice->drawn, i);
        json_object_update(row, json_array_get(pairs.rows, ww_level_of(&pairs, row)));
        json_object_del(row, pair);
    }
    return true;
}

// Expressions come before factors, since they read the knobs' own values.
static bool prepare(ww_slice *slice, ww_plot_request *asked, const kind *chosen)
{
    if (!ww_slice_open(slice, chosen->view) || (asked->sheet && !ww_stack_columns(slice, asked))) {
        return false;
    }
    // Where y is a figure, a knob given for it can only mean a series for each value.
    if (strchr(chosen->options, 'b') && !asked->by && ww_slice_varies(slice, asked->y)) {
        asked->by = asked->y;
        asked->y = NULL;
    }
    return ww_derive_expression(slice, asked->x) && ww_derive_expression(slice, asked->y) &&
           ww_derive_expression(slice, asked->z) &&
           ww_derive_factors(slice, chosen->make == ww_make_pareto) &&
           ww_slice_tune(slice, asked->tuned) &&
           (!asked->keeps_common || ww_slice_keep_common(slice)) &&
           ww_derive_pair(slice, asked->x) && ww_derive_pair(slice, asked->by);
}

static json_t *draw(ww_slice *slice, ww_chart *chart, const char *kind_name, const char *title)
{
    const ww_plot_request *request = slice->request;
    chart->title = request->is_bare ? NULL : title;
    chart->note = request->is_bare ? NULL : slice->note;
    json_t *files = ww_slice_keep(slice, json_array());
    const char *text = request->output ? NULL : ww_draw_as_text(chart, slice->error);
    if (request->output
            ? !ww_draw_to_file(chart, request->output, request->keeps_script ? slice->drawn : NULL,
                               files, slice->error)
            : !text) {
        return NULL;
    }
    return json_pack("{sssIsososOsOso?sO}", "kind", kind_name, "sweep", (json_int_t)slice->sweep,
                     "title", json_string_nocheck(title), "note", json_string_nocheck(slice->note),
                     "warnings", slice->warnings, "files", files, "text", json_string_nocheck(text),
                     "rows", slice->drawn);
}

json_t *ww_plot(ww_store *store, const ww_plot_request *request, ww_error *error)
{
    const kind *chosen = find_kind(request->kind, error);
    ww_chart chart;
    ww_chart_init(&chart, &request->page);
    ww_plot_request asked = *request;
    ww_slice slice = {.store = store, .request = &asked, .error = error, .pool = chart.pool};
    // One transaction, so that a sweep that is still running cannot add rows between two queries.
    const bool is_made = chosen && ww_sql_run(store, error, "BEGIN") &&
                         prepare(&slice, &asked, chosen) && chosen->make(&slice, &chart) &&
                         part_pairs(&slice, asked.x) && part_pairs(&slice, asked.by) &&
                         name_launches(&slice) && ww_apply_wishes(&slice, &chart);
    const char *title = !is_made || request->title ? request->title : ww_subject_of(&slice);
    ww_sql_end(store, false, NULL);
    json_t *figure = is_made ? draw(&slice, &chart, chosen->name, title) : NULL;
    ww_chart_free(&chart);
    return figure;
}
