// A workload as the queue model sees it: tasks in the order of submission, and what each needs.
#ifndef WW_MODEL_QUEUES_GRAPH_H
#define WW_MODEL_QUEUES_GRAPH_H

#include <stddef.h>

#include "model/base/error.h"
#include "model/base/numbers.h"

enum { WW_MAX_TASKS = 20000000, WW_MAX_NEEDS = 200000000 };

typedef struct ww_task {
    double time_us;   // with all its warps resident
    double submit_us; // when the host hands it over
    double warps;     // its footprint; 0 for a copy, or where it is not known
    int stream;       // counted from 0 in the order of first use, or WW_UNSET
    int kernel;       // the caller's own label
    // What a trace shows beyond the mechanisms; see replay.h.
    double extra_packet_us; // may be negative
    double yielded_share;   // of its footprint, that it left to others which ran through it
    double contended_share; // of its warps x time_us, that others held while it was measured
} ww_task;

// Traced times lie on a binary grid of about a picosecond. Their sums are then exact, so tasks that
// start together in a trace do so in its replay, and get their room in the same order.
static inline double ww_on_trace_grid(double time_us)
{
    return rint(time_us * 0x1p20) * 0x1p-20;
}

// Zero is the empty graph. A task needs only tasks before it, so there is no cycle. A stream's
// order is among the needs.
typedef struct ww_graph {
    ww_task *tasks;
    int *first_need; // task i needs needs[first_need[i]] up to needs[first_need[i + 1]]
    int *needs;
    int task_count;
    int need_count;
    int stream_count;
    size_t task_room, first_need_room, need_room;
} ww_graph;

bool ww_graph_add_task(ww_graph *graph, const ww_task *task, ww_error *error);

// Makes the last task added wait for an earlier one. WW_UNSET and a repeat are ignored.
bool ww_graph_add_need(ww_graph *graph, int need, ww_error *error);

// Into an empty graph. `more_needs` has one more need for each task, or WW_UNSET; it may be NULL.
bool ww_graph_copy(const ww_graph *from, const int *more_needs, ww_graph *to, ww_error *error);

void ww_graph_free(ww_graph *graph);

// Makes room for `count` items in the array that `items` points to, by doubling.
bool ww_grow(void *items, size_t *room, size_t count, size_t item_bytes, ww_error *error);

#endif
