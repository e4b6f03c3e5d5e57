#include "model/question/config.h"

#include "model/base/numbers.h"

const char *const ww_scheduler_names[WW_SCHEDULER_COUNT + 1] = {
#define WW_SCHEDULER(id, policy, name, favours_oldest) name,
#include "model/question/schedulers.def"
#undef WW_SCHEDULER
};

// Zorua's paper gives the tables' limits, units and latency. The controller's constants and the
// heat of swapped state are assumed: see docs/internals/policies.md.
ww_policy_settings ww_policy_defaults(void)
{
    return (ww_policy_settings){.unroll_warps = 4,
                                .group_warps = 8,
                                .fetch_width = 1,
                                .zorua = {.threshold = 0.1,
                                          .step = 0.04,
                                          .max_threshold = 1,
                                          .deadband_cycles = 16,
                                          .epoch_cycles = 2048,
                                          .table_cycles = 2,
                                          .swap_heat = 0.1,
                                          .logical_warps = 64,
                                          .logical_blocks = 16,
                                          .regs_unit = 4,
                                          .smem_unit_bytes = 1024},
                                .fitted = {
#define FITTED(name, value, help) value,
#include "model/question/policy_fitted.def"
#undef FITTED
                                }};
}

void ww_config_init(ww_config *config)
{
    *config = (ww_config){.block_threads = WW_UNSET,
                          .block_width = WW_UNSET,
                          .block_depth = WW_UNSET,
                          .grid_blocks = WW_UNSET,
                          .work = 1,
                          .regs_cap = WW_UNSET,
                          .smem_bytes = WW_UNSET,
                          .carveout_bytes = WW_UNSET,
                          .named_barriers = WW_UNSET,
                          .cluster_blocks = WW_UNSET,
                          .policy = ww_policy_defaults()};
}
