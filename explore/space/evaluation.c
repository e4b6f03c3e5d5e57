// A launch's prediction under a scenario, as far as its code allows it.
#include "explore/space/legality.h"
#include "explore/space/reruns.h"

static void forget_time(ww_prediction *prediction)
{
    prediction->launchable = prediction->is_profiled_point = false;
    prediction->bottleneck = WW_BOTTLENECK_CANNOT_LAUNCH;
    prediction->occupancy.blocks_per_sm = prediction->occupancy.warps_per_sm = 0;
    prediction->occupancy.occupancy = 0;
    prediction->time_us = prediction->time_low_us = prediction->time_high_us = WW_UNKNOWN;
    prediction->bound_us = prediction->tail_us = prediction->overhead_us = WW_UNKNOWN;
    prediction->l1_load_hit_share = prediction->l2_traffic_bytes = WW_UNKNOWN;
    prediction->waves = prediction->dram_bytes = WW_UNKNOWN;
    for (int stall = 0; stall < WW_STALL_COUNT; stall++) {
        prediction->stalls[stall] = WW_UNKNOWN;
    }
    for (int station = 0; station < WW_STATION_COUNT; station++) {
        prediction->load[station] = WW_UNKNOWN;
    }
}

static void evaluate_run(const ww_rerun *run, const ww_scenario *scenario, bool has_cap,
                         ww_prediction *prediction)
{
    const ww_config config = ww_rerun_config(scenario, has_cap);
    ww_evaluate(&run->launch->prepared, &scenario->gpu, &config, prediction);
    prediction->regs_cap = has_cap ? scenario->config.regs_cap : prediction->regs_cap;
    prediction->is_profiled_point = false;
}

void ww_launch_evaluate(const ww_prepared_launch *launch, const ww_scenario *scenario,
                        ww_prediction *prediction)
{
    bool has_cap = false;
    const ww_rerun *run = ww_rerun_for(launch, scenario, &has_cap);
    if (run) {
        evaluate_run(run, scenario, has_cap, prediction);
    } else {
        ww_evaluate(&launch->prepared, &scenario->gpu, &scenario->config, prediction);
    }
    const ww_profile *profile = &launch->profile;
    const bool has_limits = profile->ladder || profile->limits.refusal ||
                            profile->limits.block_threads > 0 || profile->limits.sets_registers;
    if (has_limits && ww_legality_of(launch, scenario).kind == WW_IMPOSSIBLE) {
        forget_time(prediction);
    }
}
