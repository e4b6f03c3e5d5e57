// The question asked of a profile. What is unset keeps the profile's own value.
#ifndef WW_MODEL_QUESTION_CONFIG_H
#define WW_MODEL_QUESTION_CONFIG_H

#include <stdint.h>

#include "model/machine/gpu.h"
#include "model/question/policy_settings.h"

typedef struct ww_config {
    int block_threads;   // keeps the total number of threads
    int block_width;     // the x extent, where a shape such as 32x8 was given
    int block_depth;     // the z extent, where a shape such as 32x4x2 was given
    int64_t grid_blocks; // spreads the same total work
    double work;         // scales the problem; 1 is the profile's
    int regs_cap;
    int min_blocks; // 0, or what a design space lowers regs_cap to fit; the model reads only that
    int smem_bytes; // static plus dynamic, a block
    int carveout_bytes;
    int named_barriers;
    int cluster_blocks;
    ww_policy_settings policy;
} ww_config;

// All that the knobs can set.
typedef struct ww_scenario {
    ww_gpu gpu;
    ww_config config;
} ww_scenario;

void ww_config_init(ww_config *config);

#endif
