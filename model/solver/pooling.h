// L2 and DRAM serve all SMs together, so one SM's burst does not queue behind its own share.
#ifndef WW_MODEL_SOLVER_POOLING_H
#define WW_MODEL_SOLVER_POOLING_H

#include "model/solver/sm.h"

// Cycles for each instruction of one SM, when all busy SMs run alike.
typedef struct ww_pool {
    double l2_cycles; // atomics included
    double dram_cycles;
    double memory_cycles; // what the SM would spend on an idle pool's latency, were nothing else in
                          // the way
} ww_pool;

// Moves the DRAM service out of the SM's own network.
ww_pool ww_take_pool(ww_sm_problem *problem);

// The cycles that work of `idle_cycles` takes once its own traffic loads the pool, which is given
// for the same work. `queueing` is the wait at half load, over the idle latency. Moves the stall
// shares to match.
double ww_load_pool(const ww_pool *pool, double queueing, double idle_cycles,
                    double stalls[WW_STALL_COUNT]);

// The other way round, for the busier of L2 and DRAM. It is 0 where the pool alone takes longer.
double ww_idle_pool_cycles(const ww_pool *pool, double queueing, double loaded_cycles);

#endif
