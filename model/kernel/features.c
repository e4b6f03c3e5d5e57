#include "model/kernel/features.h"

#include <limits.h>

// A profile that does not tell wgmma from tcgen05 ran the one that its GPU has.
static double warpgroup_instructions(const double *count, const ww_gpu *origin)
{
    return ww_or(count[WW_TENSOR_WARPGROUP], origin->cc_major < 10 ? count[WW_TENSOR_ASYNC] : 0);
}

// The ranges are the PTX manual's. FP16 matrix work and cp.async are left out: libraries fall back
// to ordinary instructions for them. So is AMD, for which the code is ported in any case.
const char *ww_lacked_feature(const ww_profile *profile, const ww_gpu *origin, const ww_gpu *gpu)
{
    const double *count = profile->count;
    if (!(count[WW_TENSOR] > 0 || count[WW_TENSOR_ASYNC] > 0 || count[WW_BULK_COPIES] > 0)) {
        return NULL;
    }
    const double warpgroup = warpgroup_instructions(count, origin);
    const struct {
        double used;
        int first; // compute capability, as in sm_90
        int last;
        const char *words;
    } features[] = {
        {warpgroup, 90, 90, "warpgroup MMA (wgmma), which only sm_90 has"},
        {count[WW_TENSOR_ASYNC] - warpgroup, 100, 119,
         "tensor-memory MMA (tcgen05), which only sm_100 to sm_110 have"},
        {count[WW_TENSOR_FP4] - ww_or(count[WW_TENSOR_ASYNC], 0), 120, INT_MAX,
         "FP4, FP6 or block-scaled mma.sync, which needs sm_120"},
        {count[WW_BULK_COPIES], 90, INT_MAX, "bulk copies (TMA), which need sm_90 or later"},
        {count[WW_TENSOR_FP8], 89, INT_MAX, "FP8 matrix instructions, which need sm_89 or later"},
        {count[WW_TENSOR_BF16], 80, INT_MAX,
         "BF16 or TF32 matrix instructions, which need sm_80 or later"},
        {count[WW_TENSOR_FP64_MACS], 80, INT_MAX,
         "FP64 matrix instructions, which need sm_80 or later"},
        {count[WW_TENSOR_INTEGER], 72, INT_MAX,
         "integer matrix instructions, which need sm_72 or later"}};
    const int capability = 10 * gpu->cc_major + gpu->cc_minor;
    for (size_t i = 0; i < WW_LENGTH(features) && gpu->vendor == WW_VENDOR_NVIDIA; i++) {
        if (features[i].used > 0 &&
            (capability < features[i].first || capability > features[i].last)) {
            return features[i].words;
        }
    }
    return NULL;
}
