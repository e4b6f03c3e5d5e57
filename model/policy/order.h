// What the order of issue does to one SM. Every scheduler but `native` is a ww_order.
#ifndef WW_MODEL_POLICY_ORDER_H
#define WW_MODEL_POLICY_ORDER_H

#include "model/solver/sm.h"

typedef struct ww_order {
    double greed;           // 1: a warp keeps the scheduler until it stalls; 0: they take turns
    double barrier_stagger; // what ranking blocks by their barriers adds to ranking them by age
    bool fetch_follows;     // fetch serves the warp that will issue next, not each in turn
} ww_order;

void ww_solve_in_order(const ww_sm_problem *problem, const ww_order *order,
                       const ww_policy_settings *settings, ww_sm_state *state);

// Cycles for each instruction of the whole SM at its busiest server, in the core or beyond it.
double ww_core_gap_cycles(const ww_network *network);
double ww_memory_gap_cycles(const ww_network *network);

// A phase's length, pause included, if nothing ever queued.
double ww_unhindered_phase_cycles(const ww_sm_problem *problem);

// The rate that no order can beat: the busiest server's, or that of blocks which never queue.
double ww_rate_bound(const ww_sm_problem *problem);

// sum(T_max - T_i) / (w T_max) over the times T_i that a block's w warps take between barriers.
double ww_phase_divergence(const ww_sm_problem *problem, const ww_sm_state *state);

#endif
