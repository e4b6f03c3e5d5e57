#include "explore/search/call_counts.h"

#include <stdlib.h>
#include <string.h>

#include "data/code/build/kernel_names.h"
#include "data/queues/workload_reader.h"

static ww_calls calls_under(const ww_call_counts *counts, const char *key)
{
    ww_calls calls = {0};
    json_unpack(json_object_get(counts->by_key, key), "[ff]", &calls.count, &calls.time_us);
    return calls;
}

static bool add_kernel(ww_call_counts *counts, const char *name, ww_calls added)
{
    char *last = NULL;
    bool ok = true;
    for (ww_likeness likeness = WW_SAME_FUNCTION; ok && likeness <= WW_SAME_PARAMETERS;
         likeness++) {
        char *key = ww_kernel_key(name, likeness);
        const ww_calls held = calls_under(counts, key);
        ok = key && ((last && strcmp(key, last) == 0) ||
                     json_object_set_new_nocheck(counts->by_key, key,
                                                 json_pack("[ff]", held.count + added.count,
                                                           held.time_us + added.time_us)) == 0);
        free(last);
        last = key;
    }
    free(last);
    counts->time_us += added.time_us;
    return ok;
}

static bool count_calls(const ww_queue_workload *trace, ww_call_counts *counts)
{
    ww_calls *calls = calloc((size_t)trace->kernel_count + 1, sizeof *calls);
    counts->by_key = json_object();
    bool ok = calls && counts->by_key;
    for (int i = 0; ok && i < trace->graph.task_count; i++) {
        const ww_task *task = &trace->graph.tasks[i];
        if (task->kernel >= 0) {
            calls[task->kernel].count++;
            calls[task->kernel].time_us += ww_or(task->time_us, 0);
        }
    }
    for (int i = 0; ok && i < trace->kernel_count; i++) {
        ok = trace->kernels[i].is_copy || add_kernel(counts, trace->kernels[i].name, calls[i]);
    }
    free(calls);
    return ok;
}

bool ww_call_counts_read(const char *path, ww_call_counts *counts, ww_error *error)
{
    ww_queue_workload trace = {0};
    const bool ok = ww_read_queue_workload(path, WW_UNSET, &trace, error) &&
                    (count_calls(&trace, counts) || ww_fail(error, "out of memory"));
    ww_queue_workload_free(&trace);
    return ok;
}

void ww_call_counts_free(ww_call_counts *counts)
{
    json_decref(counts->by_key);
    *counts = (ww_call_counts){0};
}

ww_calls ww_calls_of(const ww_call_counts *counts, const char *kernel)
{
    ww_calls calls = {0};
    for (ww_likeness likeness = WW_SAME_PARAMETERS;
         calls.count == 0 && likeness >= WW_SAME_ARGUMENTS; likeness--) {
        char *key = ww_kernel_key(kernel, likeness);
        calls = calls_under(counts, key);
        free(key);
    }
    return calls;
}
