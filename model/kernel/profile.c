#include "model/kernel/profile.h"

#include "model/machine/gpu.h"

const ww_count_info ww_counts[WW_COUNT_KINDS] = {
#define WW_COUNT(id, key, unit, help) {key, unit, help},
#include "model/kernel/counts.def"
#undef WW_COUNT
};

static void fill_unknown(double *values, int length)
{
    for (int i = 0; i < length; i++) {
        values[i] = WW_UNKNOWN;
    }
}

static ww_measured nothing_measured(void)
{
    ww_measured measured = {.time_us = WW_UNKNOWN,
                            .sm_load = WW_UNKNOWN,
                            .memory_load = WW_UNKNOWN,
                            .achieved_warps_per_sm = WW_UNKNOWN,
                            .theoretical_warps_per_sm = WW_UNKNOWN,
                            .sm_active_share = WW_UNKNOWN};
    fill_unknown(measured.stall_cycles, WW_REASON_COUNT);
    fill_unknown(measured.load, WW_STATION_COUNT);
    return measured;
}

double ww_profile_count(const ww_profile *profile, ww_count kind)
{
    const double *count = profile->count;
    if (kind != WW_LOCAL_LOADS && kind != WW_LOCAL_STORES) {
        return count[kind];
    }
    const ww_count sectors =
        kind == WW_LOCAL_LOADS ? WW_LOCAL_LOAD_SECTORS : WW_LOCAL_STORE_SECTORS;
    return ww_or(count[kind], count[sectors] / WW_SECTORS_PER_LINE);
}

void ww_profile_init(ww_profile *profile)
{
    *profile = (ww_profile){.device = {.cc_major = WW_UNSET,
                                       .cc_minor = WW_UNSET,
                                       .sm_count = WW_UNSET,
                                       .max_warps_per_sm = WW_UNSET,
                                       .max_blocks_per_sm = WW_UNSET,
                                       .regs_per_sm = WW_UNSET,
                                       .smem_per_sm_bytes = WW_UNSET,
                                       .smem_per_block_max_bytes = WW_UNSET,
                                       .smem_reserved_bytes = WW_UNSET,
                                       .l2_slices = WW_UNSET,
                                       .dram_bus_bits = WW_UNSET,
                                       .l2_bytes = WW_UNKNOWN,
                                       .clock_mhz = WW_UNKNOWN,
                                       .rated_clock_mhz = WW_UNKNOWN,
                                       .dram_gb_per_s = WW_UNKNOWN,
                                       .fp32_lanes = WW_UNKNOWN,
                                       .fp64_lanes = WW_UNKNOWN},
                            .launch = {.block_threads = WW_UNSET,
                                       .block_shape = {WW_UNSET, WW_UNSET, WW_UNSET},
                                       .grid_blocks = WW_UNSET,
                                       .regs = WW_UNSET,
                                       .agprs = WW_UNSET,
                                       .sgprs = WW_UNSET,
                                       .smem_static_bytes = WW_UNSET,
                                       .smem_dynamic_bytes = WW_UNSET,
                                       .carveout_bytes = WW_UNSET,
                                       .named_barriers = WW_UNSET,
                                       .cluster_blocks = WW_UNSET,
                                       .stack_bytes = WW_UNSET},
                            .active_threads = WW_UNKNOWN,
                            .unpredicated_threads = WW_UNKNOWN,
                            .l1_hit_share = WW_UNKNOWN,
                            .l2_hit_share = WW_UNKNOWN,
                            .measured = nothing_measured(),
                            .hints = {.instruction_parallelism = WW_UNKNOWN,
                                      .memory_parallelism = WW_UNKNOWN,
                                      .arrival_skew = WW_UNKNOWN,
                                      .working_set_bytes = WW_UNKNOWN,
                                      .regs_needed = WW_UNSET,
                                      .doubt = WW_UNKNOWN,
                                      .out_of_bounds = WW_UNKNOWN,
                                      .uniform_share = WW_UNKNOWN,
                                      .replicated_reg_share = WW_UNKNOWN,
                                      .dynamic_index_share = WW_UNKNOWN,
                                      .fixed_block_shape = WW_UNKNOWN}};
    fill_unknown(profile->count, WW_COUNT_KINDS);
}

void ww_profile_blind(ww_profile *profile)
{
    profile->measured = nothing_measured();
    for (int kind = 0; kind < WW_COUNT_KINDS; kind++) {
        if (profile->count_from_time[kind]) {
            profile->count[kind] = WW_UNKNOWN;
            profile->count_from_time[kind] = false;
        }
    }
}
