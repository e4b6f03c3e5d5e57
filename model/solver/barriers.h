// What it costs that a block's warps wait for each other, at barriers and at the block's end.
#ifndef WW_MODEL_SOLVER_BARRIERS_H
#define WW_MODEL_SOLVER_BARRIERS_H

#include "model/solver/network.h"

// A block repeats: its warps each run one phase, wait for the last of them, and pause together.
// A warp's work in a phase is 1 - skew + skew * E times the mean, with E exponential.
typedef struct ww_block_cycle {
    double blocks; // resident; a fraction mixes the two whole numbers around it
    int warps_per_block;
    double phase_instructions; // of one warp, on average
    double skew;               // deviation over mean, 0 to 1
    double pause_cycles;
} ww_block_cycle;

// Averages over time.
typedef struct ww_block_flow {
    double rate; // warp instructions a cycle
    double running_warps;
    double paused_warps; // the other resident warps are waiting for their block's last
} ww_block_flow;

// The expected last arrival among that many warps, over the mean.
double ww_last_arrival(int warps, double skew);

// The curve must reach ceil(blocks) * warps_per_block, which is at most WW_MAX_WARPS_PER_SM.
ww_block_flow ww_solve_blocks(const ww_block_cycle *cycle, const ww_curve *curve);

#endif
