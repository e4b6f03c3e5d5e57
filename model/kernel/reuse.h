// How a kernel reuses memory, and the misses that follow for any caches and residency. The method
// is in docs/internals/caches.md.
#ifndef WW_MODEL_KERNEL_REUSE_H
#define WW_MODEL_KERNEL_REUSE_H

#include "model/machine/gpu.h"

// Even a GPU whose L1 is all shared memory has buffers for a few lines.
enum { WW_LEAST_CACHE_BYTES = 4096 };

// One sector's access may count in several of these.
typedef enum ww_stream_kind {
    WW_L1_LOADS,       // of global memory
    WW_L1_LOCAL_LOADS, // of local memory
    WW_L2_READS,       // loads and atomics of global memory
    WW_L2_WRITES,      // stores and atomics, classed by the write before them
    WW_L2_FOOTPRINT,   // a block's first touch of a sector, of either kind
    WW_STREAM_KINDS
} ww_stream_kind;

// Accesses that come about as long after the last touch of their sector.
typedef struct ww_reuse_class {
    // 1: the warp made that touch itself. Below a block's warps: another in its aligned group of
    // that many did, and likewise at a block's. See ww_reuse for a touch by another block.
    double warps;
    double window; // what a warp touches in between, as a share of all that it touches
    double sectors[WW_STREAM_KINDS]; // for each warp of the launch
} ww_reuse_class;

enum { WW_MAX_REUSES_WITHIN = 14, WW_MAX_REUSES_BETWEEN = 8 };

// All zero for a profile of counters alone. A list ends at its first class with no warps.
typedef struct ww_reuse {
    double warp_bytes;   // of the lines that one warp touches
    double block_bytes;  // likewise of a block's
    double common_share; // of the loads that are new to a block, those that every block makes
    double local_bytes;  // of the local memory that one warp touches
    // Sectors for each warp that are new to its block (in L1) or to the launch (in L2).
    double cold[WW_STREAM_KINDS];
    // Loads of a sector that the warp has asked for and not yet waited for.
    ww_reuse_class in_flight;
    ww_reuse_class within[WW_MAX_REUSES_WITHIN];
    // Their `warps` count back in launch order, to the block that made the last touch.
    ww_reuse_class between[WW_MAX_REUSES_BETWEEN];
} ww_reuse;

static inline bool ww_has_reuse(const ww_reuse *reuse)
{
    return reuse->warp_bytes > 0;
}

// What competes for the caches. All are counts of warps as the kernel was written.
typedef struct ww_residency {
    double block_warps;  // of the launch that the reuse was found in
    double shared_warps; // of those, how many are still in one block
    double sm_warps;     // that interleave on one SM
    double grid_warps;
    double l1_bytes;
    bool takes_turns; // warps do at every instruction, even between loads that need no wait
} ww_residency;

typedef struct ww_misses {
    double l1_share;    // of the sectors that global loads ask for
    double local_share; // likewise of local loads
    double dram_reads;  // sectors for each warp
    double dram_writes;
} ww_misses;

// None of them grows with the size of a cache.
ww_misses ww_misses_of(const ww_reuse *reuse, const ww_gpu *gpu, const ww_residency *residency);

#endif
