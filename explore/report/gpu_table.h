// The report that compares GPUs: a row for each kernel, and a column for each GPU.
#ifndef WW_EXPLORE_REPORT_GPU_TABLE_H
#define WW_EXPLORE_REPORT_GPU_TABLE_H

#include "explore/search/kernel_totals.h"

// Each GPU has its space and its totals, which are of the same launches, sorted.
void ww_print_gpu_table(const ww_space *const *spaces, const ww_kernel_totals *totals,
                        size_t gpu_count);

#endif
