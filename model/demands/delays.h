// The latency that a warp sees with no other warp in its way.
#ifndef WW_MODEL_DEMANDS_DELAYS_H
#define WW_MODEL_DEMANDS_DELAYS_H

#include "model/demands/caches.h"

// For one average warp instruction.
typedef struct ww_delays {
    double dependency_cycles; // the issue slot, and waits for arithmetic and shared memory
    double memory_cycles;     // waits for global and local memory
    double memory_rounds;     // how many of those waits there are
    double global_cycles;     // the same two without local memory, which no two warps share
    double global_rounds;
    double staged_share; // of global loads, which fill a tile of shared memory behind a barrier
} ww_delays;

ww_delays ww_delays_of(const ww_job *job, const ww_traffic *traffic);

#endif
