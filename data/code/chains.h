// Follows one warp through a listing, in order and waiting for its operands, to find the longest
// chain of dependent latency in each stretch between barriers.
#ifndef WW_DATA_CODE_CHAINS_H
#define WW_DATA_CODE_CHAINS_H

#include "data/code/counters.h"

// All are totals over the launch.
typedef struct ww_stretch {
    double runs;
    double work[WW_PART_COUNT];
    double links[WW_LINK_COUNT];
    double load_waits;
    double covered_cycles; // of those waits
    int live_regs;
} ww_stretch;

// By the barrier that ends them, then the one that the kernel's end does.
typedef struct ww_stretches {
    int count;
    ww_stretch *of;
    ww_stretch loose; // what no barrier holds in place: prefetches, copies, called functions
} ww_stretches;

// Executions must be known. The caller frees `of`, after a failure too.
bool ww_follow_chains(const ww_listing *listing, const ww_counters *counters,
                      ww_stretches *stretches, ww_error *error);

// A barrier that names a number of threads holds only some of a block's warps.
bool ww_is_block_barrier(const ww_instruction *instruction);

void ww_stretch_add(ww_stretch *sum, const ww_stretch *added, double times);

#endif
