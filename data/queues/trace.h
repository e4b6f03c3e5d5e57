// What the trace readers gather. A correlation number ties a GPU event to the host's call, and
// grows with each call.
#ifndef WW_DATA_QUEUES_TRACE_H
#define WW_DATA_QUEUES_TRACE_H

#include "data/queues/workload.h"

// In the order that they take at one correlation number.
typedef enum ww_trace_kind {
    WW_TRACE_CALL,
    WW_TRACE_RECORD,
    WW_TRACE_WAIT,
    WW_TRACE_TASK
} ww_trace_kind;

typedef enum ww_call_purpose {
    WW_CALL_OTHER,
    WW_CALL_WAIT,        // of a stream, for an event
    WW_CALL_SYNCHRONISE, // of the host
    WW_CALL_GRAPH
} ww_call_purpose;

#define WW_LONGEST_TRACE_US 1e12

typedef struct ww_trace_event {
    ww_trace_kind kind;
    int item; // a task's kernel; a call's purpose; the number of a record and its wait, or WW_UNSET
    bool is_in_graph, has_call;
    long long correlation, device, stream;
    double start_us, end_us;
    double submit_us; // when a task's call returned
} ww_trace_event;

// All zero but for `workload` at first.
typedef struct ww_trace {
    ww_queue_workload *workload;
    ww_trace_event *events;
    size_t count, room;
    json_t *kernel_numbers;
    int wait_pairs;
} ww_trace;

// `kernel` has the name and shape, and is not kept. A correlation of 0 is none.
bool ww_trace_add_task(ww_trace *trace, ww_trace_event event, const ww_task_kernel *kernel,
                       ww_error *error);
bool ww_trace_add_call(ww_trace *trace, ww_trace_event event, const char *name, ww_error *error);

// The stream of `wait` goes on only when what the stream of `record` held at that call is done.
// A record with no correlation is one that the trace lacks.
bool ww_trace_add_wait(ww_trace *trace, ww_trace_event wait, ww_trace_event record,
                       ww_error *error);

void ww_trace_free(ww_trace *trace);

// A count from a file, or WW_UNSET.
int ww_trace_count(double value);

#endif
