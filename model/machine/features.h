// Instructions that only some architectures have, and that no compiler replaces.
#ifndef WW_MODEL_MACHINE_FEATURES_H
#define WW_MODEL_MACHINE_FEATURES_H

#include "model/machine/gpu.h"

// A set of features has a bit for each.
typedef enum ww_feature {
    WW_FEATURE_WGMMA,
    WW_FEATURE_TCGEN05,
    WW_FEATURE_FP4_MMA,
    WW_FEATURE_BULK_COPIES,
    WW_FEATURE_FP8_MMA,
    WW_FEATURE_BF16_MMA,
    WW_FEATURE_FP64_MMA,
    WW_FEATURE_INTEGER_MMA,
    WW_FEATURE_COUNT
} ww_feature;

unsigned ww_features_of_gpu(const ww_gpu *gpu);

// The first of the set that the GPU lacks, as in "warpgroup MMA (wgmma), which only sm_90 has", or
// NULL.
const char *ww_lacked_feature(const ww_gpu *gpu, unsigned features);

#endif
