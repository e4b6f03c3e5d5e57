// What is worked out once for a graph, whatever the policy, and the room that the recurrences use.
#ifndef WW_MODEL_QUEUES_PLAN_H
#define WW_MODEL_QUEUES_PLAN_H

#include "model/queues/capacity.h"
#include "model/queues/graph.h"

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

#endif
