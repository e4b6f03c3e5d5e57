// Instructions that only some architectures have, and that no compiler replaces.
#ifndef WW_MODEL_KERNEL_FEATURES_H
#define WW_MODEL_KERNEL_FEATURES_H

#include "model/kernel/profile.h"
#include "model/machine/gpu.h"

// What the kernel uses and the GPU lacks, as in "warpgroup MMA (wgmma), which only sm_90 has", or
// NULL. `origin` is the GPU that the profile was taken on.
const char *ww_lacked_feature(const ww_profile *profile, const ww_gpu *origin, const ww_gpu *gpu);

#endif
