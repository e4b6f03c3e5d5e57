// Counts become cycles of service at each shared station.
#ifndef WW_MODEL_DEMANDS_STATIONS_H
#define WW_MODEL_DEMANDS_STATIONS_H

#include "model/demands/caches.h"

// Cycles that one SM spends at each station for one average warp instruction, while `busy_sms`
// share the memory system.
void ww_station_cycles(const ww_job *job, const ww_traffic *traffic, double busy_sms,
                       double cycles[WW_STATION_COUNT]);

// The same at the SM's own port to L2, which it shares with no other.
double ww_port_cycles(const ww_job *job, const ww_traffic *traffic);

#endif
