// What is worked out once for a graph, whatever the policy, and the room that the recurrences use.
#ifndef WW_MODEL_QUEUES_PLAN_H
#define WW_MODEL_QUEUES_PLAN_H

#include "model/queues/capacity.h"
#include "model/queues/graph.h"
#include "model/queues/outcome.h"

typedef struct ww_task_span {
    double start_us, end_us;
} ww_task_span;

typedef struct ww_queue_plan {
    const ww_graph *graph;
    int levels;              // tasks on the longest chain
    double critical_path_us; // the longest chain of task times
    double submitted_us;     // the makespan if only the host held tasks back
    double *earliest_us;     // each task's start in that case
    int *by_earliest;        // tasks in that order, which is the order within a time-sliced queue
    int *depth;              // tasks before each on its longest chain
    int *rank;               // tasks after it: the upward rank with equal costs
    int *first_user, *users; // the needs, turned round
    bool is_trickled;        // some task is submitted after the start
    ww_task_span *spans;     // NULL, or the caller's room for each task's dispatch and end

    // Scratch, for each task. Every recurrence counts `terms_left` down to 0 again.
    double *ready_us, *free_us;
    int *terms_left, *queue, *behind, *next_on_stream;
    int *first; // of each queue
    ww_heap due;
    ww_capacity capacity;
} ww_queue_plan;

// The graph has a task at least, and must outlive the plan.
bool ww_queue_plan_init(ww_queue_plan *plan, const ww_graph *graph, ww_error *error);
void ww_queue_plan_free(ww_queue_plan *plan);

// A queue's time on the task once it is ready.
static inline double ww_packet_us(const ww_queue_settings *settings, const ww_task *task)
{
    return ww_max(settings->packet_us + task->extra_packet_us, 0);
}

// With more ranks than queues, neighbouring ranks share one. Queue 0 has the top priority.
static inline int ww_priority_queue(const ww_queue_plan *plan, int task, int queues)
{
    return (int)((long long)(plan->levels - 1 - plan->rank[task]) *
                 ww_min_int(queues, plan->levels) / plan->levels);
}

// Puts the task on the GPU, adds it to `timing` and gives its end. Times must not go back.
double ww_queue_plan_dispatch(ww_queue_plan *plan, int task, double dispatch_us,
                              ww_queue_timing *timing);

#endif
