// One launch under one what-if: the work, the blocks that share it, and what fits on an SM.
#ifndef WW_MODEL_QUESTION_JOB_H
#define WW_MODEL_QUESTION_JOB_H

#include "model/question/admission.h"
#include "model/question/prepared.h"
#include "model/question/rewrite.h"

// Grids are cut to this, which an int64_t holds.
#define WW_MOST_GRID_BLOCKS 1e18

typedef struct ww_job {
    const ww_prepared *prepared;
    const ww_gpu *gpu;
    const ww_config *config;
    ww_tuning tuning;
    ww_workload work;  // with the instructions that the register cap adds or removes
    double work_scale; // of the instruction counts, against the profile's
    ww_spills spills;  // over this launch
    ww_block_needs needs;
    int64_t grid_blocks;
    ww_occupancy occupancy;
    double resident_blocks; // what the SM runs at once; 0 where the job cannot launch
    double usable_sms;      // fewer than the GPU has, where clusters leave some empty
    ww_admission admission; // set by an allocation policy other than `block`
    ww_rewrite rewrite;     // set by an execution policy other than `block`
} ww_job;

// Applies the launch knobs, and no policy.
void ww_job_of(const ww_prepared *prepared, const ww_gpu *gpu, const ww_config *config,
               ww_job *job);

// Replaces the job's spills and register count, and the instructions that go with them.
void ww_job_set_spills(ww_job *job, const ww_spills *spills);

// Works out the occupancy again, after a change to `needs`.
void ww_job_place(ww_job *job);

// Warps on the busiest SM, which a small grid keeps below the occupancy.
double ww_job_resident_warps(const ww_job *job);

#endif
