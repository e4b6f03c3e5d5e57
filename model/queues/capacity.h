// The GPU's room for concurrent tasks: the workload recurrence of a first-come, many-server queue,
// with a server for each resident warp.
#ifndef WW_MODEL_QUEUES_CAPACITY_H
#define WW_MODEL_QUEUES_CAPACITY_H

#include "model/queues/graph.h"
#include "model/queues/heap.h"

typedef struct ww_capacity {
    ww_heap shares; // so many warps, free from that time; room for two more than the tasks
    bool is_limited;
} ww_capacity;

// 0 warps is no limit.
void ww_capacity_reset(ww_capacity *capacity, double warps);

// When the task ends if it is dispatched then and takes what the tasks before it leave.
double ww_capacity_finish_us(ww_capacity *capacity, const ww_task *task, double dispatch_us);

// The converse, for a task that is known to end then: it takes what comes free before that. Gives
// its contended_share, which is negative where it took longer than the wait for room explains.
double ww_capacity_hold(ww_capacity *capacity, const ww_task *task, double dispatch_us,
                        double finish_us);

#endif
