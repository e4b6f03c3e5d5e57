// The queue family, under the model of streams that share hardware queues.
#include "data/store/sql.h"
#include "explore/accuracy/trials.h"
#include "model/queues/estimate.h"

static int previous_on_stream(const ww_suite_point *point, int task)
{
    int previous = task - 1;
    while (previous >= 0 && point->tasks[previous].stream != point->tasks[task].stream) {
        previous--;
    }
    return previous < 0 ? WW_UNSET : previous;
}

static bool predict_makespan(const ww_suite_point *point, double packet_us, double *makespan_us,
                             ww_error *error)
{
    ww_graph graph = {0};
    bool is_fine = true;
    for (int i = 0; is_fine && i < point->task_count; i++) {
        const ww_suite_task *task = &point->tasks[i];
        is_fine =
            ww_graph_add_task(
                &graph, &(ww_task){.time_us = point->task_us, .warps = 1, .stream = task->stream},
                error) &&
            ww_graph_add_need(&graph, previous_on_stream(point, i), error) &&
            ww_graph_add_need(&graph, task->after[0], error) &&
            ww_graph_add_need(&graph, task->after[1], error);
    }
    const int connections = (int)point->connections;
    const ww_queue_settings settings = {.queues = graph.stream_count,
                                        .slots = connections,
                                        .packet_us = packet_us,
                                        .connections = connections};
    const ww_queue_policy policy = WW_QUEUES_SHARED;
    ww_queue_plan plan = {0};
    ww_queue_estimate estimate = {0};
    is_fine = is_fine && ww_queue_plan_init(&plan, &graph, error) &&
              ww_estimate_queues(&plan, &settings, &policy, 1, &estimate, error);
    *makespan_us = estimate.makespan_us;
    ww_queue_plan_free(&plan);
    ww_graph_free(&graph);
    return is_fine;
}

// The anchor is one stream, so its time is a straight line in the packet delay.
static bool fit_packet_delay(const ww_suite_point *anchor, double *packet_us, ww_error *error)
{
    double without_us = 0;
    double with_one_us = 0;
    const bool is_fine = predict_makespan(anchor, 0, &without_us, error) &&
                         predict_makespan(anchor, 1, &with_one_us, error);
    *packet_us = ww_max(ww_ratio(anchor->time_us - without_us, with_one_us - without_us), 0);
    return is_fine;
}

static bool is_timed_graph(const ww_suite_point *point)
{
    return point->status == WW_SUITE_TIMED && point->task_count > 0;
}

static bool record(ww_recorder *recorder, const ww_suite_point *point, bool is_anchored,
                   double predicted_us, ww_error *error)
{
    return !recorder ||
           ww_record_row(recorder, "queue_validation",
                         json_pack("{so so sb sf sf sf}", "kernel", ww_sql_text(point->kernel),
                                   "point_name", ww_sql_text(point->name), "anchored",
                                   (int)is_anchored, "measured_us", point->time_us, "predicted_us",
                                   predicted_us, "error", predicted_us / point->time_us - 1),
                         error);
}

bool ww_try_graphs(const ww_suite_point *points, size_t count, const ww_gpu *gpu,
                   ww_validation *validation, ww_error *error)
{
    bool is_fine = true;
    const ww_suite_point *anchor = NULL;
    double packet_us = 0;
    for (const ww_suite_point *point = points; is_fine && point < points + count; point++) {
        if (point->is_anchor && is_timed_graph(point)) {
            anchor = point;
            is_fine = fit_packet_delay(anchor, &packet_us, error);
        }
    }
    validation->group_count++;
    for (const ww_suite_point *point = points; is_fine && point < points + count; point++) {
        if (!is_timed_graph(point)) {
            continue;
        }
        ww_outcome *outcome =
            ww_add_outcome(validation, point->family, point->kernel, point->path, point->time_us);
        outcome->is_anchor = point == anchor;
        outcome->is_what_if = anchor && point != anchor;
        outcome->work = point->task_count;
        is_fine = predict_makespan(point, gpu->launch_overhead_us, &outcome->blind_us, error) &&
                  (!anchor || predict_makespan(point, packet_us, &outcome->anchored_us, error)) &&
                  record(validation->recorder, point, false, outcome->blind_us, error) &&
                  (!outcome->is_what_if ||
                   record(validation->recorder, point, true, outcome->anchored_us, error));
    }
    return is_fine;
}
