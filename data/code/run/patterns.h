// A warp's lanes, and what the addresses of one request cost as the profiler counts it.
#ifndef WW_DATA_CODE_RUN_PATTERNS_H
#define WW_DATA_CODE_RUN_PATTERNS_H

#include <stdint.h>

// Loops over lanes are compiled twice, and the processor's best is chosen when the program starts.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) &&                            \
    !defined(__SANITIZE_THREAD__)
#define WW_VECTORISED __attribute__((target_clones("arch=x86-64-v3", "default"), flatten))
#else
#define WW_VECTORISED
#endif
#define WW_EACH_LANE _Pragma("omp simd") for (int lane = 0; lane < WW_LANES; lane++)
#define WW_EACH_OF(mask)                                                                           \
    for (uint32_t rest_ = (mask), lane = 0; rest_ && (lane = ww_first_lane(rest_), true);          \
         rest_ &= rest_ - 1)

#define WW_ALL_LANES UINT32_MAX

static inline uint32_t ww_first_lane(uint32_t lanes)
{
    return (uint32_t)__builtin_ctz(lanes);
}

static inline int ww_lane_count(uint32_t lanes)
{
    return __builtin_popcount(lanes);
}

typedef enum ww_pattern_kind {
    WW_PATTERN_GLOBAL,
    WW_PATTERN_LOCAL, // offsets into each thread's frame
    WW_PATTERN_SHARED_LOAD,
    WW_PATTERN_SHARED_STORE,
    WW_PATTERN_SHARED_ATOMIC, // threads on one word take turns
    WW_PATTERN_MATRIX         // each eight threads name the rows of one matrix
} ww_pattern_kind;

typedef struct ww_pattern {
    uint64_t key;
    uint64_t lowest; // of the addresses
    uint64_t highest;
    int lines;
    int passes; // sectors, or wavefronts of shared memory
    int ideal_passes;
} ww_pattern;

// Most requests repeat an earlier one some whole lines away. It starts as zeros.
typedef struct ww_pattern_cache {
    ww_pattern seen[2048];
} ww_pattern_cache;

// There are 32 addresses, and at least one thread is on. `bytes` is a power of two up to 32.
ww_pattern ww_pattern_of(ww_pattern_cache *cache, ww_pattern_kind kind, const uint64_t *addresses,
                         uint32_t on, int bytes);

#endif
