// Everything that contains time: the duration, stall reasons and each unit's share of its peak.
#include "data/profiles/ncu/derive.h"

static const struct {
    ww_metric metric;
    ww_reason reason;
} stalls[] = {
#define WW_METRIC(...)
#define WW_COUNTED(...)
#define WW_STALLED(id, reason, ...) {M_STALL_##id, WW_REASON_##reason},
#include "data/profiles/ncu/metrics.def"
#undef WW_METRIC
#undef WW_COUNTED
#undef WW_STALLED
};

static void derive_stalls(const double *metric, double *cycles)
{
    for (size_t i = 0; i < WW_LENGTH(stalls); i++) {
        if (ww_known(metric[stalls[i].metric])) {
            cycles[stalls[i].reason] =
                ww_or(cycles[stalls[i].reason], 0) + metric[stalls[i].metric];
        }
    }
}

// Separate passes can put a share a little over 1.
static double share(double value)
{
    return value > 1 ? 1 : value;
}

// A station that stands for several units is as busy as the busiest. Another's load alone says
// nothing of the first's.
static void raise_to(double *load, double other)
{
    *load = other > *load ? other : *load;
}

static void derive_loads(const double *metric, ww_measured *measured)
{
    double *load = measured->load;
    double active = ww_or(measured->sm_active_share, 1);
    double issue =
        ww_or(metric[M_ISSUE_BUSY], metric[M_IPC_ACTIVE] / WW_SCHEDULERS_PER_SM) * active;
    load[WW_STATION_ISSUE] =
        ww_or(metric[M_ISSUE_LOAD], ww_or(issue, metric[M_IPC_ELAPSED] / WW_SCHEDULERS_PER_SM));
    load[WW_STATION_FP32] = ww_or(metric[M_FMA_LOAD], metric[M_FMA_BUSY] * active);
    load[WW_STATION_INTEGER] = ww_or(metric[M_ALU_LOAD], metric[M_ALU_BUSY] * active);
    load[WW_STATION_FP64] = ww_or(metric[M_FP64_LOAD], metric[M_FP64_BUSY] * active);
    load[WW_STATION_SPECIAL] = ww_or(metric[M_XU_LOAD], metric[M_XU_BUSY] * active);
    load[WW_STATION_TENSOR] = ww_or(metric[M_TENSOR_LOAD], metric[M_TENSOR_BUSY] * active);
    load[WW_STATION_LSU] =
        ww_or(metric[M_LSU_LOAD], ww_or(metric[M_LSU_BUSY] * active, metric[M_MEMORY_PIPES_LOAD]));
    // L1's throughput is that of its busiest part, often the request port. "Mem Busy" covers only
    // the arrays of all caches, so the lower of the two is nearer to L1's data array.
    double l1 = ww_or(metric[M_L1_LOAD], metric[M_L1_BUSY] * active);
    l1 = metric[M_MEMORY_ARRAYS_LOAD] < l1 ? metric[M_MEMORY_ARRAYS_LOAD] : l1;
    load[WW_STATION_L1] = ww_or(metric[M_L1_DATA_LOAD], l1);
    load[WW_STATION_L2] = metric[M_L2_LOAD];
    load[WW_STATION_DRAM] = metric[M_DRAM_LOAD];
    load[WW_STATION_ATOMICS] = metric[M_ATOMICS_LOAD];
    raise_to(&load[WW_STATION_FP32], metric[M_MULTIPLY_LOAD]);
    raise_to(&load[WW_STATION_FP32], metric[M_FP16_LOAD]);
    raise_to(&load[WW_STATION_LSU], metric[M_ADDRESSING_LOAD]);
    raise_to(&load[WW_STATION_LSU], metric[M_TEXTURE_LOAD]);
    raise_to(&load[WW_STATION_L1], metric[M_L1_RETURN_LOAD]);
    for (int station = 0; station < WW_STATION_COUNT; station++) {
        load[station] = share(load[station]);
    }
    measured->sm_load = share(metric[M_SM_LOAD]);
    measured->memory_load = share(metric[M_MEMORY_LOAD]);
}

void ww_derive_measured(const double *metric, ww_profile *profile)
{
    ww_measured *measured = &profile->measured;
    double seconds =
        ww_or(metric[M_DURATION], metric[M_ELAPSED_CYCLES] / ww_known_positive(metric[M_SM_CLOCK]));
    measured->time_us = ww_known_positive(seconds * 1e6);
    measured->sm_active_share = share(metric[M_ACTIVE_CYCLES] / ww_elapsed_cycles(metric));
    measured->theoretical_warps_per_sm = metric[M_THEORETICAL_WARPS];
    measured->achieved_warps_per_sm =
        ww_or(metric[M_ACHIEVED_WARPS], metric[M_ACHIEVED_OCCUPANCY] * metric[M_MAX_WARPS]);
    derive_stalls(metric, measured->stall_cycles);
    derive_loads(metric, measured);
}
