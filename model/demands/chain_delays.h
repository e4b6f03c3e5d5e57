// A warp's waits where its code is known: see model/kernel/segment.h.
#ifndef WW_MODEL_DEMANDS_CHAIN_DELAYS_H
#define WW_MODEL_DEMANDS_CHAIN_DELAYS_H

#include "model/demands/caches.h"

// What a person states comes first, and a debug build stalls whatever an instruction depends on.
bool ww_follows_chain(const ww_job *job);
bool ww_knows_loads_in_flight(const ww_job *job);

// Issue slots, and waits for arithmetic and shared memory, over the launch.
double ww_chain_cycles(const ww_job *job);

// Under the job's register cap.
double ww_chain_loads_in_flight(const ww_job *job);

// What warps see of waits for global loads, which would last `cycles` in all for one load each.
double ww_chain_exposed_cycles(const ww_job *job, const ww_traffic *traffic, double waits,
                               double cycles);

#endif
