#include "model/kernel/features.h"

unsigned ww_features_of_kernel(const ww_profile *profile, const ww_gpu *origin)
{
    const double *count = profile->count;
    // A profile that does not tell wgmma from tcgen05 ran the one that its GPU has.
    const double wgmma =
        ww_or(count[WW_TENSOR_WARPGROUP], origin->cc_major < 10 ? count[WW_TENSOR_ASYNC] : 0);
    const double used[WW_FEATURE_COUNT] = {[WW_FEATURE_WGMMA] = wgmma,
                                           [WW_FEATURE_TCGEN05] = count[WW_TENSOR_ASYNC] - wgmma,
                                           [WW_FEATURE_FP4_MMA] = count[WW_TENSOR_FP4] -
                                                                  ww_or(count[WW_TENSOR_ASYNC], 0),
                                           [WW_FEATURE_BULK_COPIES] = count[WW_BULK_COPIES],
                                           [WW_FEATURE_FP8_MMA] = count[WW_TENSOR_FP8],
                                           [WW_FEATURE_BF16_MMA] = count[WW_TENSOR_BF16],
                                           [WW_FEATURE_FP64_MMA] = count[WW_TENSOR_FP64_MACS],
                                           [WW_FEATURE_INTEGER_MMA] = count[WW_TENSOR_INTEGER]};
    unsigned features = 0;
    for (ww_feature feature = 0; feature < WW_FEATURE_COUNT; feature++) {
        features |= (unsigned)(used[feature] > 0) << feature;
    }
    // A launch that was timed did run, whatever its counters suggest.
    return profile->measured.time_us > 0 ? features & ww_features_of_gpu(origin) : features;
}
