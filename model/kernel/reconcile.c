#include "model/kernel/reconcile.h"

#include "model/machine/gpu.h"

// The counts of one direction: loads, or stores.
typedef struct direction {
    ww_count global, generic, local, local_sectors, shared, shared_wavefronts;
} direction;

static const direction loads = {WW_GLOBAL_LOADS,       WW_GENERIC_LOADS, WW_LOCAL_LOADS,
                                WW_LOCAL_LOAD_SECTORS, WW_SHARED_LOADS,  WW_SHARED_LOAD_WAVEFRONTS};
static const direction stores = {WW_GLOBAL_STORES, WW_GENERIC_STORES,
                                 WW_LOCAL_STORES,  WW_LOCAL_STORE_SECTORS,
                                 WW_SHARED_STORES, WW_SHARED_STORE_WAVEFRONTS};

// The most accesses that generic pointers can have taken to shared memory. Without opcodes they
// show only as passes where no instruction names shared memory.
static double room_in_shared(const double *count, const direction *way)
{
    const double named = ww_or(count[way->shared], 0);
    const double passes = count[way->shared_wavefronts];
    if (ww_known(count[way->generic])) {
        return ww_or(passes - named, INFINITY);
    }
    return count[way->shared] == 0 ? ww_or(passes, 0) : 0;
}

// An access that made no request went elsewhere through a generic pointer, or was predicated off.
// Gives those that went to shared memory.
static double place_unrequested(double *count, const direction *way, double requests)
{
    const double missing = count[way->global] - ww_max(0, requests);
    if (!(missing > 0)) {
        return 0;
    }
    const double generic = ww_min(ww_or(count[way->generic], missing), missing);
    const double local =
        ww_clamp(count[way->local_sectors] / WW_SECTORS_PER_LINE - count[way->local], 0, generic);
    const double shared = ww_clamp(room_in_shared(count, way), 0, generic - local);
    count[way->global] -= missing;
    count[way->local] += local;
    count[way->shared] = shared > 0 ? ww_or(count[way->shared], 0) + shared : count[way->shared];
    count[WW_IDLE_ACCESSES] += missing - local - shared;
    return shared;
}

// Each access to shared memory that any thread takes part in needs a pass. Gives the share kept.
static double drop_passless(double *count, const direction *way)
{
    const double issued = count[way->shared];
    const double passes = count[way->shared_wavefronts];
    if (!(passes < issued)) {
        return 1;
    }
    count[WW_IDLE_ACCESSES] += issued - passes;
    count[way->shared] = passes;
    return passes / issued;
}

void ww_reconcile_accesses(double count[WW_COUNT_KINDS])
{
    ww_fill(&count[WW_IDLE_ACCESSES], 0);
    const double issued = count[WW_GLOBAL_LOADS];
    const double words_each = ww_or(ww_ratio(count[WW_GLOBAL_LOAD_WORDS], issued), 1);
    const double to_shared =
        place_unrequested(count, &loads, count[WW_GLOBAL_LOAD_REQUESTS] - count[WW_ASYNC_COPIES]);
    count[WW_GLOBAL_LOAD_WORDS] *= issued > 0 ? count[WW_GLOBAL_LOADS] / issued : 1;
    count[WW_SHARED_LOAD_WORDS] += words_each * to_shared;
    count[WW_SHARED_LOAD_WORDS] *= drop_passless(count, &loads);
    const double idle_before = count[WW_IDLE_ACCESSES];
    (void)place_unrequested(count, &stores, count[WW_GLOBAL_STORE_REQUESTS]);
    count[WW_GENERIC_STORES] -= count[WW_IDLE_ACCESSES] - idle_before;
    (void)drop_passless(count, &stores);
}
