// One SM as a closed queueing network whose customers are its running warps.
#ifndef WW_MODEL_SOLVER_NETWORK_H
#define WW_MODEL_SOLVER_NETWORK_H

#include "model/machine/gpu.h"

// Stations that lie in series in one pipeline form one queue, served at the pace of the slowest.
typedef enum ww_server {
    WW_SERVER_SCHEDULER, // issue and the arithmetic pipes: one for each scheduler, with its own
                         // warps
    WW_SERVER_L1,        // the load/store unit, L1 and shared memory
    WW_SERVER_L2,        // this SM's port to L2
    WW_SERVER_DRAM,      // this SM's share
    WW_SERVER_COUNT
} ww_server;

// Cycles are for one average warp instruction.
typedef struct ww_network {
    int schedulers;
    double alone_cycles; // for a warp that never queues; at least each service time
    double service_cycles[WW_SERVER_COUNT];
    double regularity[WW_SERVER_COUNT]; // 0 for exponential service, 0.5 for constant
} ww_network;

// Indexed by the number of running warps.
typedef struct ww_curve {
    double rate[WW_MAX_WARPS_PER_SM + 1]; // X(n): warp instructions a cycle
    double wait_cycles[WW_MAX_WARPS_PER_SM + 1][WW_SERVER_COUNT];
} ww_curve;

// Mean-value analysis for 0 to `warps` customers.
void ww_solve_network(const ww_network *network, int warps, ww_curve *curve);

#endif
