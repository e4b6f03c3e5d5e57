// Fits a traced graph to the times that were measured, so that shared queues give the trace back
// and a what-if starts from it.
#ifndef WW_MODEL_QUEUES_REPLAY_H
#define WW_MODEL_QUEUES_REPLAY_H

#include "model/queues/graph.h"
#include "model/queues/settings.h"

// Launch latency and packet processing take a few microseconds, and some tens under a profiler. A
// longer gap before a task has another cause.
#define WW_LONGEST_LAUNCH_GAP_US 30.0

typedef struct ww_traced_task {
    double start_us;
    bool follows_wait; // for other streams' work, which the trace does not name
} ww_traced_task;

typedef struct ww_replay {
    double makespan_us;
    int inferred_waits;
    int unexplained_gaps;
    double unexplained_gaps_us;
    int contended_tasks;  // measured while others held part of their footprint
    int overtaking_tasks; // that started while the task ahead in their queue should have held them
} ww_replay;

static inline bool ww_is_unexplained(const ww_task *task)
{
    return task->extra_packet_us > WW_LONGEST_LAUNCH_GAP_US;
}

// By how much, in all, tasks started sooner than these shared queues allow. Unknown for want of
// memory.
double ww_overtaking_us(const ww_graph *graph, const ww_traced_task *traced,
                        const ww_queue_settings *settings);

// Adds the waits that the times show, and sets each task's submission, extra_packet_us,
// yielded_share and contended_share. Every task has a stream and a footprint.
bool ww_fit_to_trace(ww_graph *graph, const ww_traced_task *traced,
                     const ww_queue_settings *settings, ww_replay *replay, ww_error *error);

// Takes the unexplained gaps out of the graph, and gives what they added to its makespan under
// shared queues.
bool ww_weigh_unexplained(ww_graph *graph, const ww_queue_settings *settings, double *cost_us,
                          ww_error *error);

#endif
