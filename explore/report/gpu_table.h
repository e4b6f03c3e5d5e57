// The report that compares GPUs: a row for each kernel, and a column for each GPU.
#ifndef WW_EXPLORE_REPORT_GPU_TABLE_H
#define WW_EXPLORE_REPORT_GPU_TABLE_H

#include "explore/search/kernel_totals.h"

typedef struct ww_gpu_column {
    const char *name; // as typed
    const ww_space *space;
    const ww_kernel_totals *totals; // sorted, and of the same launches for each GPU
} ww_gpu_column;

void ww_print_gpu_table(const ww_gpu_column *gpus, size_t gpu_count);

#endif
