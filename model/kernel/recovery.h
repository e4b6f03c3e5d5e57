// Counts that follow from a measured time and the profiler's percentages of peak.
#ifndef WW_MODEL_KERNEL_RECOVERY_H
#define WW_MODEL_KERNEL_RECOVERY_H

#include "model/kernel/profile.h"
#include "model/machine/gpu.h"

// Fills only counts that are unknown, and nothing without a measured time.
void ww_recover_counts(const ww_profile *profile, const ww_gpu *gpu, double count[WW_COUNT_KINDS]);

#endif
