// A launch's time, from a simulation of its busiest SM. See docs/internals/policies.md.
#ifndef WW_MODEL_SIMULATOR_LAUNCH_H
#define WW_MODEL_SIMULATOR_LAUNCH_H

#include "model/base/error.h"
#include "model/question/job.h"
#include "model/simulator/trace.h"

// The blocks that the SM runs, by their places in launch order.
typedef struct ww_sm_share {
    long long first;
    long long stride;
    long long count;
    int resident; // at once
} ww_sm_share;

typedef struct ww_simulation {
    // Means over the runs.
    double time_us;
    double l1_load_hit_share; // of global loads' sectors; unknown with none
    double barrier_share;     // of resident-warp cycles
    double instructions_per_cycle;
    double shortest_us, longest_us;
    // What was simulated, in each.
    int runs;
    int blocks;
    long long sm_blocks; // of so many
    bool is_cut;         // only the start of each
    double instructions;
    double cycles;
} ww_simulation;

// The job has been admitted. Fails for a machine or policy that the simulator lacks.
bool ww_sm_share_of(const ww_job *job, ww_sm_share *share, ww_error *error);

// The traces are of the share's first blocks: all, or a multiple of the resident ones.
bool ww_simulate_launch(const ww_job *job, const ww_sm_share *share, const ww_traces *traces,
                        ww_simulation *simulation, ww_error *error);

#endif
