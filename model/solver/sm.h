// The steady state of one SM: its rate, and where its resident warps spend their cycles.
#ifndef WW_MODEL_SOLVER_SM_H
#define WW_MODEL_SOLVER_SM_H

#include "model/question/prediction.h"
#include "model/solver/barriers.h"

// Cycles are for one average warp instruction unless they say otherwise.
typedef struct ww_sm_problem {
    ww_network network; // alone_cycles is dependency_cycles plus memory_cycles
    ww_block_cycle cycle;
    double dependency_cycles; // the issue slot, and waits for arithmetic and shared memory
    double memory_cycles;     // waits for global and local memory, less those in the pause
    double memory_rounds;     // how many such waits there are, those in the pause included
    double issue_share;       // of the scheduler's queue that is for the issue slot, not a pipe
    double warpgroup_share;   // of the scheduler's service that is asynchronous matrix work
    double barrier_share;     // of phases that end at a barrier and not at the block's end
    // The parts of cycle.pause_cycles, for one phase.
    double barrier_pause_cycles;
    double refill_pause_cycles;
    double stage_throttle_cycles; // segments that wait for another station than the busiest:
    double stage_memory_cycles;   // on the SM, and beyond it
    double memory_pause_cycles;   // loads that all the block's warps wait for together
    double pooled_l2_cycles;      // the share of L2 itself; the network has only the port
                                  // For the report: cycles of the whole SM.
    double station_cycles[WW_STATION_COUNT];
} ww_sm_problem;

typedef struct ww_sm_state {
    double rate;                   // warp instructions a cycle
    double stalls[WW_STALL_COUNT]; // shares of resident-warp cycles
    ww_policy_report policy;
} ww_sm_state;

// The most warps that the problem's curve must cover.
int ww_sm_warps(const ww_sm_problem *problem);

// Fills the rate and the stall shares that a flow implies.
void ww_account_for_flow(const ww_sm_problem *problem, const ww_curve *curve,
                         const ww_block_flow *flow, ww_sm_state *state);

// With the SM shared fairly between running warps: what real hardware is fitted to.
void ww_solve_sm(const ww_sm_problem *problem, ww_sm_state *state);

#endif
