#include "data/queues/trace.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_EVENTS = 3 * WW_MAX_TASKS };
static const double LATEST_US = 1e17;

int ww_trace_count(double value)
{
    return value >= 0 && value <= 1e9 ? (int)value : WW_UNSET;
}

static bool add(ww_trace *trace, ww_trace_kind kind, ww_trace_event event, ww_error *error)
{
    if (trace->count == MAX_EVENTS) {
        return ww_fail(error, "the trace has more than %d GPU events and calls; record fewer steps",
                       MAX_EVENTS);
    }
    if (!ww_grow(&trace->events, &trace->room, trace->count + 1, sizeof event, error)) {
        return false;
    }
    event.kind = kind;
    trace->events[trace->count++] = event;
    return true;
}

static bool has_times(const ww_trace_event *event)
{
    double length_us = event->end_us - event->start_us;
    return fabs(event->start_us) <= LATEST_US && length_us >= 0 && length_us <= WW_LONGEST_TRACE_US;
}

bool ww_trace_add_task(ww_trace *trace, ww_trace_event event, const ww_task_kernel *kernel,
                       ww_error *error)
{
    if (!has_times(&event)) {
        return ww_fail(error, "the GPU event '%.80s' has no valid start and duration",
                       kernel->name);
    }
    char *key;
    if (asprintf(&key, "%a %a %a %a %s", kernel->grid_blocks, kernel->block_threads, kernel->regs,
                 kernel->smem_bytes, kernel->name) < 0) {
        return ww_fail(error, "out of memory");
    }
    trace->kernel_numbers = trace->kernel_numbers ? trace->kernel_numbers : json_object();
    event.item = ww_number_name(trace->kernel_numbers, key, error);
    free(key);
    if (event.item == trace->workload->kernel_count) {
        ww_task_kernel *added = ww_queue_workload_add_kernel(trace->workload, kernel->name, error);
        if (!added) {
            return false;
        }
        added->is_copy = kernel->is_copy;
        added->grid_blocks = kernel->grid_blocks;
        added->block_threads = kernel->block_threads;
        added->regs = kernel->regs;
        added->smem_bytes = kernel->smem_bytes;
    }
    return event.item != WW_UNSET && add(trace, WW_TRACE_TASK, event, error);
}

bool ww_trace_add_call(ww_trace *trace, ww_trace_event event, const char *name, ww_error *error)
{
    trace->workload->trace.is_amd |= strncmp(name, "hip", 3) == 0;
    event.item = strstr(name, "StreamWaitEvent") ? WW_CALL_WAIT
                 : strstr(name, "Synchronize")   ? WW_CALL_SYNCHRONISE
                 : strstr(name, "GraphLaunch")   ? WW_CALL_GRAPH
                                                 : WW_CALL_OTHER;
    return !has_times(&event) || add(trace, WW_TRACE_CALL, event, error);
}

bool ww_trace_add_wait(ww_trace *trace, ww_trace_event wait, ww_trace_event record, ww_error *error)
{
    bool is_recorded = record.correlation > 0 && record.correlation < wait.correlation;
    wait.item = record.item = is_recorded ? trace->wait_pairs++ : WW_UNSET;
    wait.start_us = record.start_us = 0;
    return add(trace, WW_TRACE_WAIT, wait, error) &&
           (!is_recorded || add(trace, WW_TRACE_RECORD, record, error));
}

void ww_trace_free(ww_trace *trace)
{
    free(trace->events);
    json_decref(trace->kernel_numbers);
}
