// Warp-Consolidation: the kernel is rewritten so that each warp does a task on its own.
#ifndef WW_MODEL_TIMING_EXECUTION_H
#define WW_MODEL_TIMING_EXECUTION_H

#include "model/timing/waves.h"

// Rewrites the kernel.
typedef struct ww_execution_policy {
    const char *name;
    // Changes the job, then calls ww_run_job, perhaps several times to choose the best.
    void (*run)(ww_job *job, ww_timing *timing);
} ww_execution_policy;

extern const ww_execution_policy ww_aggregate, ww_shuffle, ww_delegate, ww_throttle;

const ww_execution_policy *ww_execution_policy_of(const ww_policy_settings *settings);

// execution_rewrite.c. Each leaves one-warp blocks, a block to a task, and works out the occupancy.
void ww_aggregate_warps(ww_job *job);
void ww_shuffle_shared_memory(ww_job *job); // after ww_aggregate_warps

// execution_tail.c. Both are for one-warp blocks, with that many resident on each SM.

// What a launch of equal tasks takes, without its fixed costs: quick, to choose between levels.
// Gives INFINITY, sooner, where it cannot be below `to_beat_us`.
double ww_rough_time_us(const ww_job *job, int warps, double to_beat_us);

// What uneven tasks add to ww_time_job's waves, where each warp is bound to that many of them.
double ww_uneven_tail_us(const ww_job *job, int warps, double bound_tasks);

#endif
