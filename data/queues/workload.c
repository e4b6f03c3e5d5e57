#include "data/queues/workload.h"

#include <stdlib.h>
#include <string.h>

ww_task_kernel *ww_queue_workload_add_kernel(ww_queue_workload *workload, const char *name,
                                             ww_error *error)
{
    char *copy = strdup(name);
    if (!copy || !ww_grow(&workload->kernels, &workload->kernel_room,
                          (size_t)workload->kernel_count + 1, sizeof *workload->kernels, error)) {
        free(copy);
        ww_error_set(error, "out of memory");
        return NULL;
    }
    ww_task_kernel *kernel = &workload->kernels[workload->kernel_count++];
    *kernel = (ww_task_kernel){.name = copy,
                               .time_us = WW_UNKNOWN,
                               .warps = WW_UNKNOWN,
                               .grid_blocks = WW_UNKNOWN,
                               .block_threads = WW_UNKNOWN,
                               .regs = WW_UNKNOWN,
                               .smem_bytes = WW_UNKNOWN};
    return kernel;
}

int ww_number_name(json_t *numbers, const char *name, ww_error *error)
{
    const json_t *known = json_object_get(numbers, name);
    if (known) {
        return (int)json_integer_value(known);
    }
    int number = (int)json_object_size(numbers);
    if (json_object_set_new_nocheck(numbers, name, json_integer(number)) != 0) {
        ww_error_set(error, "out of memory");
        return WW_UNSET;
    }
    return number;
}

void ww_queue_workload_free(ww_queue_workload *workload)
{
    for (int i = 0; i < workload->kernel_count; i++) {
        free(workload->kernels[i].name);
        free(workload->kernels[i].profile);
        free(workload->kernels[i].launch);
    }
    free(workload->kernels);
    free(workload->traced);
    json_decref(workload->settings);
    ww_graph_free(&workload->graph);
    *workload = (ww_queue_workload){0};
}
