// Counts become cycles of service at each shared station.
#ifndef WW_MODEL_DEMANDS_STATIONS_H
#define WW_MODEL_DEMANDS_STATIONS_H

#include "model/demands/caches.h"

// Graphics parts have one narrow FP64 unit for the SM, behind the load/store queue.
static inline bool ww_shares_fp64_unit(const ww_gpu *gpu)
{
    return gpu->fp64_lanes <= gpu->schedulers;
}

// Cycles that one SM spends at each station for one average warp instruction, while `busy_sms`
// share the memory system.
void ww_station_cycles(const ww_job *job, const ww_traffic *traffic, double busy_sms,
                       double cycles[WW_STATION_COUNT]);

// The same at the SM's own port to L2, which it shares with no other.
double ww_port_cycles(const ww_job *job, const ww_traffic *traffic);

#endif
