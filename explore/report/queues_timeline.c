#include "explore/report/queues_timeline.h"

#include <libiberty/libiberty.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>

#include "explore/queues/point_graph.h"
#include "explore/report/text.h"
#include "model/queues/estimate.h"
#include "model/queues/generate.h"
#include "plots/timeline.h"

enum { MOST_LANES = 10, NAME_BYTES = 64 };

typedef struct panel {
    const char *name;
    const ww_graph *graph;
    ww_task_span *spans;
    const ww_queue_settings *settings;
    ww_queue_policy policy;
} panel;

static double end_of(const panel *p)
{
    double end_us = 0;
    for (int i = 0; i < p->graph->task_count; i++) {
        end_us = ww_max(end_us, p->spans[i].end_us);
    }
    return end_us;
}

// The GPU is idle from `from_us` until this task starts, so all that it needs has ended. It waits
// for its submission, then for its queue, and last for its packet.
static void blame_idle_time(const panel *p, int i, double from_us, ww_timeline *timeline, int lane)
{
    const ww_task *task = &p->graph->tasks[i];
    double start_us = p->spans[i].start_us;
    double submit_us = ww_clamp(task->submit_us, from_us, start_us);
    double head_us = ww_max(start_us - ww_packet_us(p->settings, task), submit_us);
    bool is_mapped = ww_is_oversubscribed(p->settings, p->policy, p->graph->stream_count);
    ww_timeline_add(timeline, lane, WW_IDLE_FOR_HOST, from_us, submit_us);
    ww_timeline_add(timeline, lane, is_mapped ? WW_IDLE_UNMAPPED : WW_IDLE_BEHIND_OTHERS, submit_us,
                    head_us);
    ww_timeline_add(timeline, lane,
                    ww_is_unexplained(task) ? WW_IDLE_UNEXPLAINED : WW_IDLE_FOR_PACKET, head_us,
                    start_us);
}

static void add_idle_lane(const panel *p, ww_timeline *timeline)
{
    char name[NAME_BYTES];
    snprintf(name, sizeof name, "%s: GPU idle", p->name);
    int lane = ww_timeline_lane(timeline, name);
    ww_heap starts = {XNEWVEC(ww_timed, (size_t)p->graph->task_count), 0};
    for (int i = 0; i < p->graph->task_count; i++) {
        ww_heap_push(&starts, (ww_timed){p->spans[i].start_us, i});
    }
    for (double busy_until_us = 0; starts.count > 0;) {
        int i = (int)ww_heap_pop(&starts).value;
        if (p->spans[i].start_us > busy_until_us) {
            blame_idle_time(p, i, busy_until_us, timeline, lane);
        }
        busy_until_us = ww_max(busy_until_us, p->spans[i].end_us);
    }
    free(starts.items);
}

// Streams are counted from 1 in the order of first use, and the last lane has all that are left.
static void add_panel(const panel *p, ww_timeline *timeline)
{
    add_idle_lane(p, timeline);
    int streams = p->graph->stream_count, lanes = (int)ww_clamp(streams, 1, MOST_LANES), last = 0;
    for (int lane = 1; lane <= lanes; lane++) {
        char name[NAME_BYTES] = "tasks";
        if (lane == lanes && streams > lanes) {
            snprintf(name, sizeof name, "streams %d-%d", lane, streams);
        } else if (streams > 0) {
            snprintf(name, sizeof name, "stream %d", lane);
        }
        last = ww_timeline_lane(timeline, name);
    }
    for (int i = 0; i < p->graph->task_count; i++) {
        const ww_task *task = &p->graph->tasks[i];
        int lane = last + 1 - lanes + (int)ww_clamp(task->stream, 0, lanes - 1);
        double running_us = p->spans[i].end_us - task->time_us;
        ww_timeline_add(timeline, lane, WW_RUNNING, running_us, p->spans[i].end_us);
        if (running_us > p->spans[i].start_us * (1 + WW_ROUNDING)) {
            ww_timeline_add(timeline, lane, WW_WAITING_FOR_ROOM, p->spans[i].start_us, running_us);
        }
    }
}

static panel traced_panel(const ww_queue_study *study)
{
    const ww_graph *graph = &study->workload.graph;
    panel p = {"Trace", graph, XNEWVEC(ww_task_span, (size_t)graph->task_count), &study->traced,
               WW_QUEUES_SHARED};
    for (int i = 0; i < graph->task_count; i++) {
        double start_us = study->workload.traced[i].start_us;
        p.spans[i] = (ww_task_span){start_us, start_us + graph->tasks[i].time_us};
    }
    return p;
}

static char *note_on(const ww_queue_study *study, const panel *asked)
{
    sqlite3_str *note = sqlite3_str_new(NULL);
    if (study->workload.is_trace) {
        sqlite3_str_appendf(note, "Trace: %s. ", ww_time_text(study->workload.trace.span_us).text);
    }
    sqlite3_str_appendf(note, "Model: %s under %s%s", ww_time_text(end_of(asked)).text,
                        ww_queue_policy_names[asked->policy],
                        ww_queue_policy_rotates(asked->policy) ? " (one placement)" : "");
    for (int k = WW_QUEUE_GRAPH + 1; k < WW_QUEUE_KNOB_COUNT; k++) {
        if (ww_known(study->given[k])) {
            sqlite3_str_appendf(note, ", %s=%g", ww_queue_knobs[k].name, study->given[k]);
        }
    }
    for (int i = 0; i < study->space.setting_count; i++) {
        const ww_axis *setting = &study->space.settings[i];
        sqlite3_str_appendf(note, ", %s=%s", setting->knob->name, setting->text);
    }
    sqlite3_str_appendall(note, ".");
    return sqlite3_str_finish(note);
}

static bool draw(const ww_queue_study *study, const ww_queue_point *point, const panel *asked,
                 const char *path, ww_error *error)
{
    const bool is_trace = study->workload.is_trace;
    const double span_us = study->workload.trace.span_us;
    ww_timeline *timeline = ww_timeline_new(ww_max(end_of(asked), span_us));
    if (is_trace) {
        panel traced = traced_panel(study);
        add_panel(&traced, timeline);
        free(traced.spans);
        ww_timeline_lane(timeline, "");
    }
    add_panel(asked, timeline);
    char *note = note_on(study, asked);
    const char *title = study->path ? lbasename(study->path)
                                    : ww_graph_shape_names[(int)point->value[WW_QUEUE_GRAPH]];
    bool ok = ww_draw_timeline(timeline, title, note, path, error);
    sqlite3_free(note);
    ww_timeline_free(timeline);
    return ok;
}

bool ww_write_queue_timeline(const ww_queue_study *study, const ww_queue_point *point,
                             const char *path, ww_error *error)
{
    if (point->cannot_launch) {
        return ww_fail_at(error, path, 0, "not written, since a kernel cannot launch");
    }
    if (ww_known(point->request.rate_per_s)) {
        return ww_fail_at(error, path, 0, "open arrivals have no timeline; leave out --rate");
    }
    ww_queue_point copy = *point;
    ww_graph graph = {0};
    panel asked = {"Model", &graph, XNEWVEC(ww_task_span, (size_t)point->tasks), &point->settings,
                   point->policies[0]};
    bool ok = ww_queue_point_graph(study, &copy, &graph, error) &&
              ww_schedule_queues(&graph, asked.settings, asked.policy, asked.spans, error) &&
              draw(study, point, &asked, path, error);
    free(asked.spans);
    ww_graph_free(&graph);
    return ok;
}
