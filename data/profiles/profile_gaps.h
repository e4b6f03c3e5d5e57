// What a profile lacks, and how to collect it.
#ifndef WW_DATA_PROFILES_PROFILE_GAPS_H
#define WW_DATA_PROFILES_PROFILE_GAPS_H

#include <stddef.h>

#include "model/kernel/profile.h"
#include "model/machine/gpu.h"

typedef struct ww_gap {
    const char *gives;   // "barriers and the instruction mix"
    const char *collect; // ncu's options, such as "--section InstructionStats"
} ww_gap;

// The missing metrics that would help most, best first. Gives how many, up to `room`.
size_t ww_profile_gaps(const ww_profile *profile, ww_gap *gaps, size_t room);

// ncu's --metrics list for all that the model uses, as a new string. NULL without memory.
// It has those that the GPU's chip knows, or with a NULL GPU those of every chip.
char *ww_metrics_to_collect(const ww_gpu *gpu);

#endif
