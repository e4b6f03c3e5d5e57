#include <stdlib.h>
#include <string.h>

#include "data/store/figures.h"
#include "explore/api/profile.h"
#include "explore/space/point.h"
#include "model/base/nearest.h"

typedef struct batch_column {
    ww_column about;
    size_t
        figure; // where it is no knob: a place among the figures, or just past them for the speedup
} batch_column;

struct warpwise_batch {
    ww_space space;
    ww_point baseline;
    size_t column_count;
    batch_column columns[];
};

static size_t length_of(const char *const *list)
{
    size_t length = 0;
    while (list && list[length]) {
        length++;
    }
    return length;
}

static bool find_column(const char *name, batch_column *column, ww_error *error)
{
    ww_nearest nearest = ww_nearest_to(name);
    ww_column figures[WW_FIGURE_COUNT + 1] = {[WW_FIGURE_COUNT] = {.name = "speedup"}};
    for (size_t figure = 0; figure < WW_LENGTH(figures); figure++) {
        figures[figure] = figure < WW_FIGURE_COUNT ? ww_figure_column(figure) : figures[figure];
        if (strcmp(figures[figure].name, name) == 0) {
            *column = (batch_column){figures[figure], figure};
            return true;
        }
        ww_nearest_offer(&nearest, figures[figure].name);
    }
    const ww_knob *knob = ww_knob_find(name, error);
    if (knob) {
        column->about = ww_knob_column(knob);
    }
    return knob || ww_fail(error, "'%s' is no knob or figure; the nearest figure is '%s'", name,
                           nearest.name);
}

warpwise_batch *warpwise_batch_open(const warpwise_profile *profile, size_t launch,
                                    const char *const *options, const char *const *columns,
                                    warpwise_error *error)
{
    ww_call_frame frame;
    ww_enter(&frame);
    const size_t count = length_of(columns);
    warpwise_batch *batch = calloc(1, sizeof *batch + count * sizeof *batch->columns);
    const ww_prepared_launch *found =
        batch ? ww_pose(profile, launch, options, &batch->space, &frame.error) : NULL;
    bool ok = found;
    for (; ok && batch->column_count < count; batch->column_count++) {
        ok = find_column(columns[batch->column_count], &batch->columns[batch->column_count],
                         &frame.error);
    }
    if (ok) {
        ww_baseline_point(&batch->space, found, &batch->baseline);
    } else {
        warpwise_batch_close(batch);
        batch = NULL;
    }
    ww_leave(&frame, ok, error);
    return batch;
}

void warpwise_batch_close(warpwise_batch *batch)
{
    if (batch) {
        ww_space_free(&batch->space);
        free(batch);
    }
}

uint64_t warpwise_batch_size(const warpwise_batch *batch)
{
    return batch ? ww_space_size(&batch->space) : 0;
}

// A GPU's number is its place among those varied.
static double gpu_number(const ww_space *space, uint64_t number)
{
    const ww_axis *gpus = ww_space_axis(space, "gpu");
    size_t places[WW_MAX_AXES];
    ww_space_places(space, number, places);
    return gpus ? (double)places[gpus - space->axes] : 0;
}

// False, with the row as it was, where a condition rules the point out.
static bool fill_row(const warpwise_batch *batch, const ww_space *space, uint64_t number,
                     double *row)
{
    ww_point point;
    point.launch = batch->baseline.launch;
    if (!ww_space_evaluate(space, point.launch, number, &point.scenario, &point.prediction)) {
        return false;
    }
    double figures[WW_FIGURE_COUNT + 1];
    ww_figures_of(&batch->baseline.prediction, &point.prediction, figures);
    figures[WW_FIGURE_COUNT] = ww_speedup(&point, &batch->baseline);
    for (size_t i = 0; i < batch->column_count; i++) {
        const ww_column *about = &batch->columns[i].about;
        const double value = !about->knob ? figures[batch->columns[i].figure]
                             : about->knob->type == WW_KNOB_GPU
                                 ? gpu_number(space, number)
                                 : ww_point_knob(&point, about->knob);
        row[i] = about->kind != WW_CELL_REAL && value < 0 ? WW_UNKNOWN : value;
    }
    return true;
}

size_t warpwise_batch_sweep(const warpwise_batch *batch, uint64_t first, size_t count, double *rows)
{
    const uint64_t size = warpwise_batch_size(batch);
    size_t written = 0;
    for (uint64_t number = first; number < size && number - first < count; number++) {
        written += fill_row(batch, &batch->space, number, rows + written * batch->column_count);
    }
    return written;
}

// Each knob becomes an axis of one value, which is then set for each point.
static bool evaluate_points(const warpwise_batch *batch, const char *const *knobs,
                            const double *points, size_t count, double *rows, ww_error *error)
{
    if (!batch || batch->space.axis_count > 0 || length_of(knobs) > WW_MAX_AXES) {
        return ww_fail(error, "points need a batch that varies nothing, and have at most %d knobs",
                       WW_MAX_AXES);
    }
    ww_space space = batch->space;
    ww_axis_value values[WW_MAX_AXES];
    for (; knobs && *knobs; knobs++, space.axis_count++) {
        const ww_knob *knob = ww_knob_find(*knobs, error);
        if (!knob || knob->type == WW_KNOB_GPU) {
            return knob && ww_fail(error, "gpu has no number; open a batch for each GPU");
        }
        space.axes[space.axis_count] =
            (ww_axis){.knob = knob, .count = 1, .values = &values[space.axis_count]};
    }
    for (double *row = rows; row < rows + count * batch->column_count; row += batch->column_count) {
        for (int axis = 0; axis < space.axis_count; axis++) {
            values[axis] = (ww_axis_value){.number = *points++, .width = WW_UNSET};
            if (!ww_knob_check(space.axes[axis].knob, values[axis].number, error)) {
                return false;
            }
        }
        for (size_t i = 0; i < batch->column_count; i++) {
            row[i] = WW_UNKNOWN;
        }
        fill_row(batch, &space, 0, row);
    }
    return true;
}

bool warpwise_batch_points(const warpwise_batch *batch, const char *const *knobs,
                           const double *points, size_t count, double *rows, warpwise_error *error)
{
    ww_call_frame frame;
    ww_enter(&frame);
    return ww_leave(&frame, evaluate_points(batch, knobs, points, count, rows, &frame.error),
                    error);
}

char *warpwise_batch_label(const warpwise_batch *batch, size_t column, double value)
{
    if (!batch || column >= batch->column_count || !(value >= 0 && value < INT32_MAX)) {
        return NULL;
    }
    const ww_column *about = &batch->columns[column].about;
    const ww_axis *gpus = ww_space_axis(&batch->space, "gpu");
    if (about->knob && about->knob->type == WW_KNOB_GPU) {
        const ww_gpu *gpu = gpus ? gpus->gpus : &batch->baseline.scenario.gpu;
        return value < (gpus ? (double)gpus->count : 1) ? strdup(gpu[(size_t)value].name) : NULL;
    }
    char text[WW_CELL_TEXT_BYTES];
    return ww_cell_text(about, (int)value, text) ? strdup(text) : NULL;
}
