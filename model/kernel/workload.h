// A profile's counts with every gap filled: all that the rest of the model reads of a kernel.
#ifndef WW_MODEL_KERNEL_WORKLOAD_H
#define WW_MODEL_KERNEL_WORKLOAD_H

#include "model/base/error.h"
#include "model/kernel/profile.h"
#include "model/machine/gpu.h"

typedef struct ww_workload {
    double count[WW_COUNT_KINDS]; // over the whole launch; the coarser counts are not kept up
    double divergence;            // the share of a block's threads that sit out an instruction
    ww_chain chain;
    bool is_debug_build;
    // What had to be assumed.
    bool guessed_instructions;
    bool guessed_mix;
    bool guessed_traffic;
    bool guessed_barriers;
} ww_workload;

// `gpu` is the one that the profile was taken on. Fails where there is nothing to go on.
bool ww_workload_of(const ww_profile *profile, const ww_gpu *gpu, ww_workload *work,
                    ww_error *error);

void ww_scale_workload(ww_workload *work, double factor);

// A count that is a part of another. A what-if may have cut the whole and left the part.
static inline double ww_count_within(const double *count, ww_count part, ww_count whole)
{
    return ww_min(count[part], count[whole]);
}

// Doubles are converted in the shared FP64 unit where there is one, and else as special functions.
static inline double ww_special_conversions(const double *count, const ww_gpu *gpu)
{
    return gpu->has_shared_fp64_unit ? 0 : ww_count_within(count, WW_FP64_CONVERSIONS, WW_FP64);
}

// The variance of a lane's being busy. Where nearly all lanes idle, they do so alike in all warps.
static inline double ww_unevenness(const ww_workload *work)
{
    return work->divergence * (1 - work->divergence);
}

static inline double ww_l2_requests_per_sector(const double *count)
{
    return ww_ratio(count[WW_L2_REQUESTS], count[WW_L2_READ_SECTORS] + count[WW_L2_WRITE_SECTORS]);
}

static inline double ww_lines_per_request(const double *count)
{
    return ww_ratio(count[WW_GLOBAL_TAG_LOOKUPS],
                    count[WW_GLOBAL_LOAD_REQUESTS] + count[WW_GLOBAL_STORE_REQUESTS]);
}

#endif
