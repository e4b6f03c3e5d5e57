#include "data/queues/trace_graph.h"

#include <gsl/gsl_statistics_double.h>
#include <stdio.h>
#include <stdlib.h>

// A stream that only waits and records passes its needs on. This many are kept.
enum { MAX_PASSED_ON = 64 };

// Microseconds since 1970, as a double, are exact to a quarter of one.
static const double CLOCK_GRAIN_US = 0.5;

static int number_of(json_t *numbers, long long id, ww_error *error)
{
    char text[24];
    snprintf(text, sizeof text, "%lld", id);
    return ww_number_name(numbers, text, error);
}

static bool choose_device(ww_trace *trace, long long device, ww_error *error)
{
    ww_trace_facts *facts = &trace->workload->trace;
    json_t *counts = json_object();
    json_int_t all = 0, chosen = 0;
    for (size_t i = 0; i < trace->count; i++) {
        const ww_trace_event *e = &trace->events[i];
        if (e->kind != WW_TRACE_TASK) {
            continue;
        }
        char id[24];
        snprintf(id, sizeof id, "%lld", e->device);
        json_int_t count = json_integer_value(json_object_get(counts, id)) + 1;
        json_object_set_new(counts, id, json_integer(count));
        all++;
        if (count > chosen && (device == WW_UNSET || device == e->device)) {
            chosen = count;
            facts->device_id = e->device;
        }
    }
    facts->events_elsewhere += (int)(all - chosen);
    if (all == 0) {
        static const char *const remedies[WW_TRACE_TOOL_COUNT] = {
            [WW_TRACED_BY_PYTORCH] = "ProfilerActivity.CUDA",
            [WW_TRACED_BY_NSYS] = "nsys profile --trace=cuda",
            [WW_TRACED_BY_ROCPROF] = "rocprofv3 --kernel-trace --hip-trace --memory-copy-trace"};
        ww_error_set(error,
                     "the trace has no GPU events (kernels, copies or fills); record it with %s",
                     remedies[facts->tool]);
    } else if (chosen == 0) {
        ww_error_set(error, "the trace has no events on device %lld; it has some on device %s",
                     device, json_object_iter_key(json_object_iter(counts)));
    }
    json_decref(counts);
    return chosen > 0;
}

static int compare_starts(const void *left, const void *right)
{
    const ww_trace_event *a = left, *b = right;
    if (a->start_us != b->start_us) {
        return a->start_us < b->start_us ? -1 : 1;
    }
    return (a->correlation > b->correlation) - (a->correlation < b->correlation);
}

static int compare_calls(const void *left, const void *right)
{
    const ww_trace_event *a = left, *b = right;
    if (a->correlation != b->correlation) {
        return a->correlation < b->correlation ? -1 : 1;
    }
    if (a->kind != b->kind) {
        return a->kind < b->kind ? -1 : 1;
    }
    return compare_starts(a, b);
}

// Lists of tasks that share their tails. Node 0 is the empty list.
typedef struct node {
    int task, next;
} node;

typedef struct stream {
    int frontier;          // what its next task needs
    int number;            // in the graph, plus one; 0 until it has a task
    bool has_unknown_wait; // before its next task
    long long correlation; // the highest among its tasks so far
} stream;

typedef struct replay {
    ww_trace *trace;
    json_t *stream_numbers;
    stream *streams;
    node *nodes;
    size_t stream_count, stream_room, node_count, node_room;
    int *recorded;         // the frontier that each pair's record saw
    double *gaps_us;       // room for one a task
    bool has_unknown_wait; // of some stream, which is taken to be that of the next task
    double origin_us;      // the first task's start
    double first_submit_us, last_submit_us;
} replay;

static stream *stream_of(replay *r, const ww_trace_event *event, ww_error *error)
{
    int number = number_of(r->stream_numbers, event->stream, error);
    if (number == WW_UNSET ||
        !ww_grow(&r->streams, &r->stream_room, (size_t)number + 1, sizeof *r->streams, error)) {
        return NULL;
    }
    if ((size_t)number == r->stream_count) {
        r->streams[r->stream_count++] = (stream){0};
    }
    return &r->streams[number];
}

static bool prepend(replay *r, int task, int *list, ww_error *error)
{
    if (!ww_grow(&r->nodes, &r->node_room, r->node_count + 1, sizeof *r->nodes, error)) {
        return false;
    }
    r->nodes[r->node_count] = (node){task, *list};
    *list = (int)r->node_count++;
    return true;
}

static bool is_own_task(const replay *r, const ww_trace_event *event)
{
    return event->kind == WW_TRACE_TASK && event->device == r->trace->workload->trace.device_id;
}

static void join_calls(ww_trace *trace)
{
    qsort(trace->events, trace->count, sizeof *trace->events, compare_calls);
    const ww_trace_event *call = NULL;
    for (ww_trace_event *e = trace->events; e < trace->events + trace->count; e++) {
        call = e->kind == WW_TRACE_CALL && e->correlation > 0 ? e : call;
        if (e->kind == WW_TRACE_TASK) {
            e->has_call = call && call->correlation == e->correlation;
            e->is_in_graph |= e->has_call && call->item == WW_CALL_GRAPH;
            e->submit_us = e->has_call ? ww_min(call->end_us, e->start_us) : e->start_us;
        }
    }
}

// Into the order of the calls, as far as the starts bear it out: two threads can reach a stream out
// of their calls' order. A task with no number follows all that started before it.
static bool order_events(replay *r, ww_error *error)
{
    ww_trace *trace = r->trace;
    qsort(trace->events, trace->count, sizeof *trace->events, compare_starts);
    long long highest = 0;
    for (ww_trace_event *e = trace->events; e < trace->events + trace->count; e++) {
        if (!is_own_task(r, e)) {
            continue;
        }
        stream *s = stream_of(r, e, error);
        if (!s) {
            return false;
        }
        r->origin_us = ww_min(r->origin_us, e->start_us);
        e->correlation = e->correlation > 0 ? e->correlation : highest;
        e->correlation = e->correlation > s->correlation ? e->correlation : s->correlation;
        s->correlation = e->correlation;
        highest = e->correlation > highest ? e->correlation : highest;
    }
    qsort(trace->events, trace->count, sizeof *trace->events, compare_calls);
    return true;
}

static double end_of(const ww_queue_workload *workload, int task)
{
    return workload->traced[task].start_us + workload->graph.tasks[task].time_us;
}

// A task can start before the one ahead in its stream has ended, as under programmatic dependent
// launch. Then only the rest of it lengthens the stream. A wait that the times refute is dropped.
static bool add_needs(replay *r, stream *s, ww_error *error)
{
    ww_queue_workload *workload = r->trace->workload;
    ww_graph *graph = &workload->graph;
    int last = graph->task_count - 1;
    double start_us = workload->traced[last].start_us, free_us = start_us;
    bool ok = true;
    for (; ok && s->frontier; s->frontier = r->nodes[s->frontier].next) {
        int need = r->nodes[s->frontier].task;
        bool is_wait = graph->tasks[need].stream != graph->tasks[last].stream;
        if (!is_wait || end_of(workload, need) <= start_us + WW_LONGEST_LAUNCH_GAP_US) {
            workload->trace.event_waits += is_wait;
            free_us = ww_max(free_us, end_of(workload, need));
            ok = ww_graph_add_need(graph, need, error);
        }
    }
    workload->trace.overlapping_tasks += free_us - start_us > CLOCK_GRAIN_US;
    workload->traced[last].start_us = free_us;
    graph->tasks[last].time_us = ww_max(graph->tasks[last].time_us - (free_us - start_us), 0);
    return ok && prepend(r, last, &s->frontier, error);
}

static bool replay_task(replay *r, const ww_trace_event *event, stream *s, ww_error *error)
{
    ww_queue_workload *workload = r->trace->workload;
    ww_graph *graph = &workload->graph;
    workload->trace.tasks_without_call += !event->has_call;
    workload->trace.tasks_in_graphs += event->is_in_graph;
    double start_us = ww_on_trace_grid(event->start_us - r->origin_us);
    double end_us = ww_on_trace_grid(event->end_us - r->origin_us);
    workload->trace.span_us = ww_max(workload->trace.span_us, end_us);
    s->number = s->number ? s->number : graph->stream_count + 1;
    ww_task task = {.time_us = end_us - start_us,
                    .submit_us = ww_on_trace_grid(event->submit_us - r->origin_us),
                    .warps = WW_UNKNOWN,
                    .stream = s->number - 1,
                    .kernel = event->item};
    // The edges between a graph's nodes are not recorded.
    workload->traced[graph->task_count] = (ww_traced_task){
        start_us, s->has_unknown_wait || r->has_unknown_wait || event->is_in_graph};
    s->has_unknown_wait = false;
    r->first_submit_us = ww_min(r->first_submit_us, event->submit_us);
    r->last_submit_us = ww_max(r->last_submit_us, event->submit_us);
    return ww_graph_add_task(graph, &task, error) && add_needs(r, s, error);
}

static bool replay_event(replay *r, const ww_trace_event *event, ww_error *error)
{
    stream *s = stream_of(r, event, error);
    if (!s || event->kind == WW_TRACE_TASK) {
        return s && replay_task(r, event, s, error);
    }
    if (event->kind == WW_TRACE_RECORD) {
        r->recorded[event->item] = s->frontier;
        return true;
    }
    if (event->item == WW_UNSET) {
        s->has_unknown_wait = true;
        r->trace->workload->trace.unresolved_waits++;
        return true;
    }
    bool ok = true;
    for (int at = r->recorded[event->item], n = 0; ok && at && n < MAX_PASSED_ON; n++) {
        ok = prepend(r, r->nodes[at].task, &s->frontier, error);
        at = r->nodes[at].next;
    }
    return ok;
}

static bool replay_events(replay *r, ww_error *error)
{
    ww_trace_facts *facts = &r->trace->workload->trace;
    const ww_trace_event *end = r->trace->events + r->trace->count;
    bool ok = true;
    for (const ww_trace_event *e = r->trace->events; ok && e < end; e++) {
        if (e->kind != WW_TRACE_CALL) {
            ok = e->device != facts->device_id || replay_event(r, e, error);
            r->has_unknown_wait &= e->kind != WW_TRACE_TASK;
        } else if (e->item == WW_CALL_WAIT &&
                   (e + 1 == end || e[1].correlation != e->correlation)) {
            r->has_unknown_wait = true;
            facts->unresolved_waits++;
        }
    }
    return ok;
}

// A task's wait after the later of its submission and its needs, over the tasks for which that is
// the submission (`by_host`), or over the others. The lower quartile leaves out waits for room on
// the GPU and for work that the trace lacks.
static double usual_gap_us(const replay *r, bool by_host)
{
    const ww_queue_workload *workload = r->trace->workload;
    const ww_graph *graph = &workload->graph;
    size_t count = 0;
    for (int i = 0; i < graph->task_count; i++) {
        double free_us = -INFINITY, submit_us = graph->tasks[i].submit_us;
        double start_us = workload->traced[i].start_us;
        for (int k = graph->first_need[i]; k < graph->first_need[i + 1]; k++) {
            free_us = ww_max(free_us, end_of(workload, graph->needs[k]));
        }
        if ((submit_us > free_us) == by_host) {
            double other_us = i > 0 ? end_of(workload, i - 1) : free_us;
            free_us = !by_host && other_us <= start_us ? ww_max(free_us, other_us) : free_us;
            r->gaps_us[count] = ww_max(start_us - ww_max(free_us, submit_us), 0);
            count += r->gaps_us[count] <= WW_LONGEST_LAUNCH_GAP_US;
        }
    }
    return count > 0 ? gsl_stats_select(r->gaps_us, 1, count, count / 4) : 0;
}

// A task starts a launch latency after its call returns, if nothing holds it up. The last of that
// is the packet delay, which is the gap between tasks that were queued already.
static void settle_submissions(const replay *r)
{
    ww_queue_workload *workload = r->trace->workload;
    double latency_us = usual_gap_us(r, true);
    for (int i = 0; i < workload->graph.task_count; i++) {
        double *submit_us = &workload->graph.tasks[i].submit_us;
        *submit_us = ww_min(*submit_us + latency_us, workload->traced[i].start_us);
    }
    workload->trace.packet_us = usual_gap_us(r, false);
    for (int i = 0; i < workload->graph.task_count; i++) {
        double *submit_us = &workload->graph.tasks[i].submit_us;
        *submit_us = ww_max(*submit_us - workload->trace.packet_us, 0);
    }
}

static bool sum_up(const replay *r, ww_error *error)
{
    const ww_trace *trace = r->trace;
    ww_trace_facts *facts = &trace->workload->trace;
    for (const ww_trace_event *e = trace->events; e < trace->events + trace->count; e++) {
        if (e->kind == WW_TRACE_CALL && e->item == WW_CALL_SYNCHRONISE &&
            e->start_us >= r->first_submit_us && e->end_us <= r->last_submit_us) {
            facts->host_syncs++;
            facts->host_sync_us += e->end_us - e->start_us;
        }
    }
    settle_submissions(r);
    return facts->span_us <= WW_LONGEST_TRACE_US ||
           ww_fail(error,
                   "the GPU events span %.3g us, so some of their times are wrong; record "
                   "the trace again",
                   facts->span_us);
}

bool ww_trace_to_graph(ww_trace *trace, const char *path, long long device, ww_error *error)
{
    ww_queue_workload *workload = trace->workload;
    workload->is_trace = true;
    workload->traced = calloc(trace->count + 1, sizeof *workload->traced);
    replay r = {.trace = trace,
                .stream_numbers = json_object(),
                .recorded = calloc((size_t)trace->wait_pairs + 1, sizeof *r.recorded),
                .gaps_us = calloc(trace->count + 1, sizeof *r.gaps_us),
                .origin_us = INFINITY,
                .first_submit_us = INFINITY,
                .last_submit_us = -INFINITY};
    bool ok = ((workload->traced && r.recorded && r.gaps_us) || ww_fail(error, "out of memory")) &&
              choose_device(trace, device, error) && prepend(&r, WW_UNSET, &(int){0}, error);
    if (ok) {
        join_calls(trace);
    }
    ok = ok && order_events(&r, error) && replay_events(&r, error) && sum_up(&r, error);
    if (!ok) {
        ww_error_locate(error, path, 0);
    }
    json_decref(r.stream_numbers);
    free(r.streams);
    free(r.nodes);
    free(r.recorded);
    free(r.gaps_us);
    return ok;
}
