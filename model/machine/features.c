#include "model/machine/features.h"

#include <limits.h>
#include <stddef.h>

// The PTX manual's ranges of compute capability, as in sm_90. FP16 matrix work and cp.async are
// left out: libraries fall back to ordinary instructions for them.
static const struct {
    int first;
    int last;
    const char *words;
} ranges[WW_FEATURE_COUNT] = {
    [WW_FEATURE_WGMMA] = {90, 90, "warpgroup MMA (wgmma), which only sm_90 has"},
    [WW_FEATURE_TCGEN05] = {100, 119,
                            "tensor-memory MMA (tcgen05), which only sm_100 to sm_110 have"},
    [WW_FEATURE_FP4_MMA] = {120, INT_MAX, "FP4, FP6 or block-scaled mma.sync, which needs sm_120"},
    [WW_FEATURE_BULK_COPIES] = {90, INT_MAX, "bulk copies (TMA), which need sm_90 or later"},
    [WW_FEATURE_FP8_MMA] = {89, INT_MAX, "FP8 matrix instructions, which need sm_89 or later"},
    [WW_FEATURE_BF16_MMA] = {80, INT_MAX,
                             "BF16 or TF32 matrix instructions, which need sm_80 or later"},
    [WW_FEATURE_FP64_MMA] = {80, INT_MAX, "FP64 matrix instructions, which need sm_80 or later"},
    [WW_FEATURE_INTEGER_MMA] = {72, INT_MAX,
                                "integer matrix instructions, which need sm_72 or later"}};

// Code for AMD is ported in any case, so nothing is lacking there.
unsigned ww_features_of_gpu(const ww_gpu *gpu)
{
    const int capability = 10 * gpu->cc_major + gpu->cc_minor;
    unsigned features = 0;
    for (ww_feature feature = 0; feature < WW_FEATURE_COUNT; feature++) {
        const bool has = capability >= ranges[feature].first && capability <= ranges[feature].last;
        features |= (unsigned)(has || gpu->vendor == WW_VENDOR_AMD) << feature;
    }
    return features;
}

const char *ww_lacked_feature(const ww_gpu *gpu, unsigned features)
{
    const unsigned lacked = features ? features & ~ww_features_of_gpu(gpu) : 0;
    return lacked ? ranges[__builtin_ctz(lacked)].words : NULL;
}
