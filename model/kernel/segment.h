// A kernel's stretches between barriers. All is kept as shares of the launch's counts, so that a
// change to those carries through.
#ifndef WW_MODEL_KERNEL_SEGMENT_H
#define WW_MODEL_KERNEL_SEGMENT_H

#include "model/base/numbers.h"

enum { WW_MAX_SEGMENTS = 6 };

// The kinds of work of which a segment has a share: X(ID, key).
#define WW_PARTS(X)                                                                                \
    X(INSTRUCTIONS, instructions)                                                                  \
    X(FP32, fp32)                                                                                  \
    X(INTEGER, integer)                                                                            \
    X(FP64, fp64)                                                                                  \
    X(SPECIAL, special)                                                                            \
    X(TENSOR, tensor)                                                                              \
    X(BRANCHES, branches)                                                                          \
    X(SHUFFLES, shuffles)                                                                          \
    X(SHARED_LOADS, shared_loads)                                                                  \
    X(SHARED_STORES, shared_stores)                                                                \
    X(WAVEFRONTS, shared_wavefronts)                                                               \
    X(LOADS, global_loads)                                                                         \
    X(READS, read_sectors)                                                                         \
    X(WRITES, written_sectors)                                                                     \
    X(LOCAL, local)                                                                                \
    X(ATOMICS, atomics)

// What a warp's chain of dependent instructions is made of, global loads aside.
#define WW_LINKS(X)                                                                                \
    X(ISSUE, issue)                                                                                \
    X(ALU, alu)                                                                                    \
    X(FP64, fp64)                                                                                  \
    X(SPECIAL, special)                                                                            \
    X(TENSOR, tensor)                                                                              \
    X(SHUFFLE, shuffles)                                                                           \
    X(SHARED, shared)

#define WW_PART(id, key) WW_PART_##id,
typedef enum ww_part { WW_PARTS(WW_PART) WW_PART_COUNT } ww_part;
#undef WW_PART
#define WW_LINK(id, key) WW_LINK_##id,
typedef enum ww_link { WW_LINKS(WW_LINK) WW_LINK_COUNT } ww_link;
#undef WW_LINK

typedef struct ww_chain {
    // Of the instructions of each link's kind, the share on the longest chain. For issue slots and
    // plain arithmetic, of all instructions. All 0 where unknown.
    double share[WW_LINK_COUNT];
    double loads_in_flight; // global loads for each wait; 0 where unknown
    double covered_cycles;  // of each such wait, by the warp's own work
    double live_regs;       // at most; 0 where unknown
} ww_chain;

typedef struct ww_segment {
    double repeats; // in a warp's life
    double share[WW_PART_COUNT];
    ww_chain chain;
} ww_segment;

typedef struct ww_segments {
    int count; // 0 for a profile of counters alone, which is one segment with no known chain
    ww_segment of[WW_MAX_SEGMENTS];
} ww_segments;

static inline bool ww_has_chain(const ww_chain *chain)
{
    return chain->share[WW_LINK_ISSUE] + chain->share[WW_LINK_ALU] > 0;
}

#endif
