// A warp's waits where its code is known: see model/kernel/segment.h.
#ifndef WW_MODEL_DEMANDS_CHAIN_DELAYS_H
#define WW_MODEL_DEMANDS_CHAIN_DELAYS_H

#include "model/demands/caches.h"

// What a person states comes first, and a debug build stalls whatever an instruction depends on.
static inline bool ww_follows_chain(const ww_job *job)
{
    return ww_has_chain(&job->work.chain) && !job->work.is_debug_build &&
           !ww_known(job->prepared->profile.hints.instruction_parallelism);
}

static inline bool ww_knows_loads_in_flight(const ww_job *job)
{
    return job->work.chain.loads_in_flight > 0 && !job->work.is_debug_build &&
           !ww_known(job->prepared->profile.hints.memory_parallelism);
}

// Issue slots, and waits for arithmetic and shared memory, over the launch.
double ww_chain_cycles(const ww_job *job);

// Under the job's register cap.
double ww_chain_loads_in_flight(const ww_job *job);

// What warps see of waits for global loads, which would last `cycles` in all for one load each.
double ww_chain_exposed_cycles(const ww_job *job, const ww_traffic *traffic, double waits,
                               double cycles);

#endif
