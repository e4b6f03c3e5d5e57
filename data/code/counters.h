// What each instruction of a listing did over a whole launch, from a report or from the executor.
#ifndef WW_DATA_CODE_COUNTERS_H
#define WW_DATA_CODE_COUNTERS_H

#include "data/code/listing.h"
#include "model/kernel/profile.h"

typedef enum ww_counter {
    WW_EXECUTIONS,       // by a warp, even with every thread predicated off
    WW_THREADS,          // active ones, summed over those
    WW_THREADS_ON,       // less those predicated off; of a branch, those that take it
    WW_DIVERGENCES,      // executions of a branch on which the threads part
    WW_REQUESTS,         // executions of a memory access with any thread on; the executor's alone
    WW_LINES,            // of global memory: lookups in L1's tags
    WW_SECTORS,          // of global memory
    WW_IDEAL_SECTORS,    // were the threads' bytes packed and aligned
    WW_LOCAL_SECTORS,    // of local memory
    WW_WAVEFRONTS,       // of shared memory
    WW_IDEAL_WAVEFRONTS, // with no bank conflict
    WW_STALL_SAMPLES,    // of warps that wait to issue this instruction; a report's alone
    WW_FIRST_STALL,      // those samples by reason: add a ww_reason
    WW_COUNTER_KINDS = WW_FIRST_STALL + WW_REASON_COUNT
} ww_counter;

// A counter is unknown (NaN) for all instructions or for none.
typedef struct ww_counters {
    int count; // the listing's
    double (*of)[WW_COUNTER_KINDS];
} ww_counters;

// Everything unknown.
bool ww_counters_init(ww_counters *counters, int count, ww_error *error);
void ww_counters_free(ww_counters *counters);

// Unknown where the counter is.
double ww_counters_sum(const ww_counters *counters, ww_counter kind);

// Adds what instructions `first` to `end` - 1 did to a profile's counts: those by opcode, and those
// of L1 and shared memory that need no cache. A count whose counter is unknown becomes unknown.
void ww_counters_add_up(const ww_listing *listing, const ww_counters *counters, int first, int end,
                        double count[WW_COUNT_KINDS]);

#endif
