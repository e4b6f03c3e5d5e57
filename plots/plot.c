#include "plots/plot.h"

#include <string.h>

#include "data/store/sql.h"
#include "model/base/nearest.h"
#include "plots/gnuplot.h"
#include "plots/kinds/kinds.h"

typedef struct kind {
    const char *name;
    const char *view;
    const char *options; // those of -x, -y, -z, --by and --reduce that it takes, by initial
    ww_figure_maker *make;
} kind;

static const kind kinds[] = {{"heatmap", "results", "xyzr", ww_make_heatmap},
                             {"line", "results", "xybr", ww_make_line},
                             {"occupancy", "results", "xybr", ww_make_occupancy},
                             {"stalls", "results", "xyr", ww_make_stalls},
                             {"speedup", "results", "xybr", ww_make_speedup},
                             {"range", "results", "xyb", ww_make_range},
                             {"pareto", "results", "xy", ww_make_pareto},
                             {"roofline", "roofline", "br", ww_make_roofline},
                             {"sensitivity", "results", "", ww_make_sensitivity},
                             {"validation", "validation", "b", ww_make_validation},
                             {"queue-bars", "queue_results", "xybr", ww_make_queue_bars},
                             {"queue-lines", "queue_results", "xybr", ww_make_queue_lines}};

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
                   {"--reduce", request->reduction != WW_REDUCE_UNSTATED}};
    for (size_t i = 0; chosen && i < WW_LENGTH(options); i++) {
        const char *name = options[i].name;
        if (options[i].is_given && !strchr(chosen->options, name[strspn(name, "-")])) {
            return ww_fail(error, "%s takes no %s", chosen->name, name);
        }
    }
    return chosen != NULL;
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
    const bool is_open =
        chosen && ww_sql_run(store, error, "BEGIN") && ww_slice_open(&slice, chosen->view);
    // Where y is a figure, a knob given for it can only mean a series for each value.
    if (is_open && strchr(chosen->options, 'b') && !asked.by && ww_slice_varies(&slice, asked.y)) {
        asked.by = asked.y;
        asked.y = NULL;
    }
    const bool is_made = is_open && chosen->make(&slice, &chart) && name_launches(&slice);
    const char *title = !is_made || request->title ? request->title : ww_subject_of(&slice);
    ww_sql_end(store, false, NULL);
    json_t *figure = is_made ? draw(&slice, &chart, chosen->name, title) : NULL;
    ww_chart_free(&chart);
    return figure;
}
