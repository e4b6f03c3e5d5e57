#include "plots/timeline.h"

#include <libiberty/libiberty.h>
#include <stdlib.h>
#include <string.h>

#include "model/base/numbers.h"
#include "plots/gnuplot.h"

enum { COLUMNS = 1200, STEPS = 10 }; // a lane's height is parted in so many steps
static const double LANE_HEIGHT = 0.8;

static const struct {
    const char *name;
    double shade; // unknown for hatching
} activities[WW_ACTIVITY_COUNT] = {[WW_RUNNING] = {"running", 0.24},
                                   [WW_WAITING_FOR_ROOM] = {"waiting for room", NAN},
                                   [WW_IDLE_FOR_HOST] = {"idle: host submission", 1},
                                   [WW_IDLE_FOR_PACKET] = {"idle: packet delay", 0.72},
                                   [WW_IDLE_BEHIND_OTHERS] = {"idle: false dependency", 0},
                                   [WW_IDLE_UNMAPPED] = {"idle: queue mapping", 0.86},
                                   [WW_IDLE_UNEXPLAINED] = {"idle: unexplained", 0.5}};

typedef struct column {
    double shares[WW_ACTIVITY_COUNT]; // of its width
} column;

struct ww_timeline {
    double end_us;
    json_t *names;
    column *columns; // lane after lane
};

ww_timeline *ww_timeline_new(double end_us)
{
    ww_timeline *timeline = XNEW(ww_timeline);
    *timeline = (ww_timeline){.end_us = end_us > 0 ? end_us : 1, .names = json_array()};
    return timeline;
}

void ww_timeline_free(ww_timeline *timeline)
{
    json_decref(timeline->names);
    free(timeline->columns);
    free(timeline);
}

int ww_timeline_lane(ww_timeline *timeline, const char *name)
{
    size_t lane = json_array_size(timeline->names);
    json_array_append_new(timeline->names, json_string_nocheck(name));
    timeline->columns = XRESIZEVEC(column, timeline->columns, (lane + 1) * COLUMNS);
    memset(timeline->columns + lane * COLUMNS, 0, COLUMNS * sizeof(column));
    return (int)lane;
}

void ww_timeline_add(ww_timeline *timeline, int lane, ww_activity activity, double from_us,
                     double to_us)
{
    double from = ww_clamp(from_us / timeline->end_us, 0, 1) * COLUMNS;
    double to = ww_clamp(to_us / timeline->end_us, 0, 1) * COLUMNS;
    for (int at = (int)from; from < to && at < to; at++) {
        timeline->columns[lane * COLUMNS + at].shares[activity] +=
            ww_min(to, at + 1) - ww_max(from, at);
    }
}

// Where each activity's part of the lane's height ends. A task fills its column however short it
// is, so that it is seen; idle time is stacked by its shares, so that its area is true.
static void stack(const column *c, long tops[WW_ACTIVITY_COUNT])
{
    double share = 0;
    for (int i = 0; i < WW_ACTIVITY_COUNT; i++) {
        share += i <= WW_WAITING_FOR_ROOM ? c->shares[i] > 0 : c->shares[i];
        tops[i] = lround(ww_min(share, 1) * STEPS);
    }
}

static void draw_lane(const ww_timeline *timeline, int lane, ww_chart *chart, bool *is_used)
{
    const column *columns = timeline->columns + (size_t)lane * COLUMNS;
    const double width = chart->x.high / COLUMNS, base = lane + LANE_HEIGHT / 2;
    for (int first = 0, end = 1; first < COLUMNS; first = end++) {
        long tops[WW_ACTIVITY_COUNT], next[WW_ACTIVITY_COUNT];
        stack(&columns[first], tops);
        for (; end < COLUMNS; end++) {
            stack(&columns[end], next);
            if (memcmp(tops, next, sizeof tops) != 0) {
                break;
            }
        }
        for (long i = 0, bottom = 0; i < WW_ACTIVITY_COUNT; bottom = tops[i++]) {
            if (tops[i] > bottom) {
                is_used[i] = true;
                ww_chart_box(chart, (ww_box){first * width, end * width,
                                             base - LANE_HEIGHT * (double)bottom / STEPS,
                                             base - LANE_HEIGHT * (double)tops[i] / STEPS,
                                             activities[i].shade});
            }
        }
    }
}

static ww_scale time_scale(double end_us)
{
    const int unit = (end_us >= 1e4) + (end_us >= 1e7);
    static const char *const labels[] = {"time (us)", "time (ms)", "time (s)"};
    return (ww_scale){.label = labels[unit], .high = end_us / pow(1e3, unit), .has_range = true};
}

bool ww_draw_timeline(const ww_timeline *timeline, const char *title, const char *note,
                      const char *path, ww_error *error)
{
    ww_page page = WW_USUAL_PAGE;
    if (!ww_format_of(path, &page.format, error) || !ww_parse_page_size("page", &page, error)) {
        return false;
    }
    ww_chart chart;
    ww_chart_init(&chart, &page);
    const int lanes = (int)json_array_size(timeline->names);
    chart.template_name = "timeline";
    chart.title = title;
    chart.note = note;
    chart.lines_a_row = page.format == WW_TEXT ? 1 : 1.4;
    chart.x = time_scale(timeline->end_us);
    const double margin = page.format == WW_TEXT ? 1 : 0.5; // a terminal's border takes a row
    chart.y = (ww_scale){.names = timeline->names, .low = lanes - 1 + margin, .high = -margin};
    bool is_used[WW_ACTIVITY_COUNT] = {false};
    for (int lane = 0; lane < lanes; lane++) {
        draw_lane(timeline, lane, &chart, is_used);
    }
    for (int i = 0; i < WW_ACTIVITY_COUNT; i++) {
        const double shade = activities[i].shade;
        if (is_used[i]) {
            ww_chart_key(&chart, (ww_key_entry){activities[i].name,
                                                ww_known(shade) ? WW_SAMPLE_SHADE : WW_SAMPLE_HATCH,
                                                0, shade});
        }
    }
    json_t *paths = json_array();
    const bool ok = ww_draw_to_file(&chart, path, NULL, paths, error);
    json_decref(paths);
    ww_chart_free(&chart);
    return ok;
}
