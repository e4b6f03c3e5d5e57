// How often an application calls each kernel, from a trace of it.
#ifndef WW_EXPLORE_SEARCH_CALL_COUNTS_H
#define WW_EXPLORE_SEARCH_CALL_COUNTS_H

#include <jansson.h>

#include "model/base/error.h"

// It starts all zero, and is freed after a failure too.
typedef struct ww_call_counts {
    json_t *by_key; // [calls, microseconds], under each of a kernel's keys
    double time_us; // of all the trace's kernels
} ww_call_counts;

typedef struct ww_calls {
    double count;
    double time_us;
} ww_calls;

// Any trace that `warpwise queues` reads.
bool ww_call_counts_read(const char *path, ww_call_counts *counts, ww_error *error);
void ww_call_counts_free(ww_call_counts *counts);

// Profilers spell names differently. One with no template arguments stands for every instance.
ww_calls ww_calls_of(const ww_call_counts *counts, const char *kernel);

#endif
