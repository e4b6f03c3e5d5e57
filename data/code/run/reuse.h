// Finds how a launch reuses memory, from the address streams of a few of its blocks. The method is
// in docs/internals/caches.md.
#ifndef WW_DATA_CODE_RUN_REUSE_H
#define WW_DATA_CODE_RUN_REUSE_H

#include "data/code/run/reuse_neighbours.h"
#include "model/kernel/profile.h"

// Sets the profile's reuse, and those of its counts of misses and of traffic at L2 and DRAM that
// are unknown. Its launch and its counts of sectors must be there. It fails only for want of
// memory: where no block can be run, the profile stays as it is.
bool ww_measure_reuse(const ww_reuse_request *request, const ww_gpu *gpu, ww_profile *profile,
                      ww_error *error);

#endif
