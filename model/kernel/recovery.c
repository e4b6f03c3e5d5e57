#include "model/kernel/recovery.h"

// With no percentage at all, a station is taken to be this busy: neither idle nor binding.
static const double unknown_load = 0.3;
// The profiler prints whole hundredths of a per cent, so 0 means less than this.
static const double least_load = 1e-4;
// Two loads this close are one unit's; this far apart, from separate passes, they may still be.
static const double same_load_gap = 0.005;
static const double near_load_share = 0.1;
// Where the load/store unit is the busiest, issue is taken to be half way between idle and it.
static const double issue_share_under_lsu = 0.5;
// L2 also serves writes and fills, and L1 global accesses, so one kind has only a part of the load.
static const double l2_read_share = 0.7;
static const double l1_shared_share = 0.8;
static const double least_l2_miss_share = 0.01;

// It is the one unit that both the SM's and the memory system's figure cover.
static bool lsu_is_busiest(const ww_measured *measured)
{
    return fabs(measured->sm_load - measured->memory_load) < same_load_gap;
}

// The profiler's "Compute (SM) Throughput" is the busiest unit of the SM, unnamed. Unless that is
// the load/store unit, it goes to the widest pipe that the kernel's instructions could keep that
// busy.
static void recover_busiest_unit(const ww_measured *measured, const ww_gpu *gpu, double sm_cycles,
                                 double *count)
{
    const double lane_cycles = measured->sm_load * sm_cycles / gpu->warp_size;
    const double issue_load = count[WW_INSTRUCTIONS] / (sm_cycles * gpu->issue_per_cycle);
    if (!(measured->sm_load > (1 + near_load_share) * issue_load)) {
        return;
    }
    for (int station = WW_STATION_FP32; station <= WW_STATION_LSU; station++) {
        if (measured->load[station] > (1 - near_load_share) * measured->sm_load) {
            return;
        }
    }
    const struct {
        ww_count kind;
        double lanes;
    } pipes[] = {{WW_PIPE_LSU, gpu->lsu_lanes},
                 {WW_FP32, gpu->fp32_lanes},
                 {WW_INTEGER, gpu->integer_lanes},
                 {WW_SPECIAL, gpu->special_lanes},
                 {WW_FP64, gpu->fp64_lanes}};

    for (size_t i = lsu_is_busiest(measured) ? 0 : 1; i < WW_LENGTH(pipes); i++) {
        if (lane_cycles * pipes[i].lanes <= (1 - near_load_share) * count[WW_INSTRUCTIONS]) {
            ww_fill(&count[pipes[i].kind], lane_cycles * pipes[i].lanes);
            return;
        }
    }
}

static void recover_instructions(const ww_measured *measured, const ww_gpu *gpu, double sm_cycles,
                                 double *count)
{
    const double *load = measured->load;
    const double lane_cycles = sm_cycles / gpu->warp_size;
    const double issue_share = lsu_is_busiest(measured) ? issue_share_under_lsu : 1;
    const double issue_load =
        ww_or(load[WW_STATION_ISSUE], ww_or(issue_share * measured->sm_load, unknown_load));
    ww_fill(&count[WW_INSTRUCTIONS],
            ww_max(issue_load, least_load) * sm_cycles * gpu->issue_per_cycle);
    if (ww_known(count[WW_INTEGER]) || ww_known(count[WW_THREAD_INTEGER])) {
        return;
    }
    ww_fill(&count[WW_PIPE_FMA], load[WW_STATION_FP32] * lane_cycles * gpu->fp32_lanes);
    ww_fill(&count[WW_PIPE_ALU], load[WW_STATION_INTEGER] * lane_cycles * gpu->integer_lanes);
    ww_fill(&count[WW_PIPE_LSU], load[WW_STATION_LSU] * lane_cycles * gpu->lsu_lanes);
    ww_fill(&count[WW_FP64], load[WW_STATION_FP64] * lane_cycles * gpu->fp64_lanes);
    ww_fill(&count[WW_SPECIAL], load[WW_STATION_SPECIAL] * lane_cycles * gpu->special_lanes);
    ww_fill(&count[WW_TENSOR_MACS],
            load[WW_STATION_TENSOR] * sm_cycles * gpu->tensor_macs_per_cycle);
    recover_busiest_unit(measured, gpu, sm_cycles, count);
}

static void recover_traffic(const ww_profile *profile, const ww_gpu *gpu, double sm_cycles,
                            double *count)
{
    const ww_measured *measured = &profile->measured;
    const double *load = measured->load;
    if (!ww_known(count[WW_DRAM_READ_BYTES])) {
        const bool has_other = ww_known(count[WW_L2_READ_SECTORS]) ||
                               ww_known(count[WW_GLOBAL_LOADS]) ||
                               ww_known(count[WW_GLOBAL_LOAD_REQUESTS]);
        const double dram_load =
            ww_or(load[WW_STATION_DRAM],
                  has_other ? WW_UNKNOWN : ww_or(measured->memory_load, unknown_load));
        const double bytes = dram_load * ww_dram_bytes_per_us(gpu) * measured->time_us;
        ww_fill(&count[WW_DRAM_WRITE_BYTES], ww_usual_write_share * bytes);
        count[WW_DRAM_READ_BYTES] = bytes - ww_min(count[WW_DRAM_WRITE_BYTES], bytes);
    }
    if (!ww_known(count[WW_L2_READ_SECTORS]) && !ww_known(count[WW_GLOBAL_LOAD_MISS_SECTORS])) {
        const double most = ww_or(load[WW_STATION_L2], 1) * gpu->l2_bytes_per_cycle * sm_cycles /
                            gpu->sm_count / WW_SECTOR_BYTES;
        const double misses = count[WW_DRAM_READ_BYTES] / WW_SECTOR_BYTES;
        const double reads =
            misses / ww_max(1 - ww_or(profile->l2_hit_share, 1), least_l2_miss_share);
        if (ww_known(misses) &&
            (ww_known(profile->l2_hit_share) || ww_known(load[WW_STATION_L2]))) {
            count[WW_L2_READ_SECTORS] = ww_max(ww_min(reads, l2_read_share * most), misses);
        }
    }
    // Passes through L1 that no count explains are taken to be shared memory's, if there is any.
    const bool has_shared = ww_has_shared_memory(&profile->launch);
    if (!ww_known(count[WW_SHARED_WAVEFRONTS]) && !ww_known(count[WW_SHARED_LOAD_WAVEFRONTS]) &&
        !ww_known(count[WW_GLOBAL_LOAD_SECTORS])) {
        const double l1_load =
            ww_min(load[WW_STATION_L1], ww_or(measured->memory_load, load[WW_STATION_L1]));
        if (ww_known(load[WW_STATION_L1])) {
            ww_fill(&count[has_shared ? WW_SHARED_WAVEFRONTS : WW_GLOBAL_TAG_LOOKUPS],
                    (has_shared ? l1_shared_share : 1) * l1_load * sm_cycles *
                        ww_max(gpu->l1_wavefronts_per_cycle, 1));
        }
    }
}

void ww_recover_counts(const ww_profile *profile, const ww_gpu *gpu, double count[WW_COUNT_KINDS])
{
    if (profile->measured.time_us > 0) {
        const double sm_cycles = profile->measured.time_us * gpu->clock_mhz * gpu->sm_count;
        recover_instructions(&profile->measured, gpu, sm_cycles, count);
        recover_traffic(profile, gpu, sm_cycles, count);
    }
}
