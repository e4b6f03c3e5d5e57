// A whole launch: full waves of blocks, the tail at its own occupancy, and the fixed overhead.
#ifndef WW_MODEL_TIMING_WAVES_H
#define WW_MODEL_TIMING_WAVES_H

#include "model/question/job.h"

typedef struct ww_timing {
    double time_us;
    double tail_us;
    double ragged_us; // what the launch's end takes beyond its share of the blocks
    double overhead_us;
    double avoidable_us; // by a perfect warp scheduler
    double waves;
    double busy_us[WW_STATION_COUNT]; // each station's service, spread over all SMs
    double stalls[WW_STALL_COUNT];
    double l1_load_hit_share;
    double l2_traffic_bytes;
    double dram_bytes;
    ww_policy_report policy;
} ww_timing;

// Under the job's allocation and scheduler policies. The job must have resident blocks.
void ww_time_job(const ww_job *job, ww_timing *timing);

// Admits the job and times it. The timing is left alone where no block is resident.
void ww_run_job(ww_job *job, ww_timing *timing);

#endif
