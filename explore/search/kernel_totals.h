// Sums a file's launches by kernel, keeping one launch of each, so that any file fits in memory.
#ifndef WW_EXPLORE_SEARCH_KERNEL_TOTALS_H
#define WW_EXPLORE_SEARCH_KERNEL_TOTALS_H

#include <jansson.h>

#include "explore/search/call_counts.h"
#include "explore/space/point.h"

typedef struct ww_kernel_total {
    size_t longest; // the place of its longest launch in the totals' list
    size_t launch_count;
    size_t unlaunchable_count; // under the settings; these keep their time in what_if_us
    double calls;              // that the times stand for
    double profiled_us;
    double what_if_us;
    double what_if_low_us;
    double what_if_high_us;
} ww_kernel_total;

// Starts all zero.
typedef struct ww_kernel_totals {
    ww_launch_list longest;
    ww_kernel_total *kernels; // as many
    ww_kernel_total all;
    json_t *places; // by name
    bool is_weighted;
    double traced_share; // of the trace's kernel time, that of these kernels
} ww_kernel_totals;

bool ww_kernel_totals_add(ww_kernel_totals *totals, const ww_point *point, ww_error *error);

// Makes each kernel's mean launch stand for its calls. Nothing may be added afterwards.
void ww_kernel_totals_weigh(ww_kernel_totals *totals, const ww_call_counts *counts);

// Longest first. Nothing may be added afterwards.
void ww_kernel_totals_sort(ww_kernel_totals *totals);
void ww_kernel_totals_free(ww_kernel_totals *totals);

#endif
