// Which of the features that only some architectures have a kernel uses.
#ifndef WW_MODEL_KERNEL_FEATURES_H
#define WW_MODEL_KERNEL_FEATURES_H

#include "model/kernel/profile.h"
#include "model/machine/features.h"

// `origin` is the GPU that the profile was taken on.
unsigned ww_features_of_kernel(const ww_profile *profile, const ww_gpu *origin);

#endif
