// A task graph as a file gives it: a graph file, or a trace from the PyTorch profiler, Nsight
// Systems or rocprofv3. docs/queues.md describes each.
#ifndef WW_DATA_QUEUES_WORKLOAD_H
#define WW_DATA_QUEUES_WORKLOAD_H

#include <jansson.h>

#include "model/kernel/profile.h"
#include "model/queues/replay.h"

// What tasks have in common. Figures that the file lacks are unknown, text NULL.
typedef struct ww_task_kernel {
    char *name;
    double time_us;
    double warps;
    char *profile; // a path, as the graph file has it
    char *launch;  // an ID in that profile
    // From a trace. Not all launches of one name have one shape, so a name can recur.
    bool is_copy; // or a fill or a whole graph: it takes no warps
    double grid_blocks, block_threads, regs, smem_bytes;
} ww_task_kernel;

typedef enum ww_trace_tool {
    WW_TRACED_BY_PYTORCH,
    WW_TRACED_BY_NSYS,
    WW_TRACED_BY_ROCPROF,
    WW_TRACE_TOOL_COUNT
} ww_trace_tool;

typedef struct ww_trace_facts {
    ww_trace_tool tool;
    ww_device device; // its name is "" where the trace has none
    bool is_amd;
    long long device_id;
    int events_elsewhere;  // on other devices or of other processes
    int processes_unread;  // whose events are not counted there
    double span_us;        // from the first task's start, which is time 0, to the last end
    double packet_us;      // the usual gap between tasks that were queued already
    int event_waits;       // those that order two tasks
    int unresolved_waits;  // calls whose stream or event the trace does not give
    int graph_rows;        // tasks that are each a whole CUDA graph
    int tasks_in_graphs;   // those, and a graph's nodes
    int overlapping_tasks; // that started before a need had ended, and count from then
    int tasks_without_call;
    int host_syncs;
    double host_sync_us;
} ww_trace_facts;

typedef struct ww_queue_workload {
    ww_graph graph; // a task's time and warps are unknown where its kernel is to give them
    ww_task_kernel *kernels;
    int kernel_count;
    size_t kernel_room;
    json_t *settings; // a graph file's [settings]: {"name": ["value", line]}; may be NULL
    bool is_trace;
    ww_trace_facts trace;
    ww_traced_task *traced; // for each task of a trace
} ww_queue_workload;

void ww_queue_workload_free(ww_queue_workload *workload);

// NULL for want of memory.
ww_task_kernel *ww_queue_workload_add_kernel(ww_queue_workload *workload, const char *name,
                                             ww_error *error);

// The number of a name in a JSON object that is used as a table; a new name gets the next.
// WW_UNSET for want of memory.
int ww_number_name(json_t *numbers, const char *name, ww_error *error);

#endif
