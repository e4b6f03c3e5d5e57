// The GPU's attributes and clocks. No value here depends on how long the launch took.
#include <stdlib.h>
#include <string.h>

#include "data/profiles/ncu/derive.h"

// "8.6"; a spreadsheet writes "8,6", and "9" for 9.0.
static void read_capability(const char *text, ww_device *device)
{
    char *end;
    long major = strtol(text, &end, 10);
    long minor = *end == '.' || *end == ',' ? end[1] - '0' : 0;
    bool ends = !*end || (minor >= 0 && minor <= 9 && end[1] && !end[2 + strspn(end + 2, "0")]);
    if (ends && major > 0 && major < 100 && minor >= 0) {
        device->cc_major = (int)major;
        device->cc_minor = (int)minor;
    }
}

// Older details pages name no GPU, but their occupancy figures give an SM's limits, and no two
// architectures of that time share them.
static void infer_capability(const double *metric, ww_device *device)
{
    static const struct {
        int warps;
        int blocks;
        bool reserves_smem;
        bool has_clusters;
        int major;
        int minor;
    } limits[] = {{64, 32, false, false, 7, 0}, {32, 16, false, false, 7, 5},
                  {64, 32, true, false, 8, 0},  {48, 16, true, false, 8, 6},
                  {48, 24, true, false, 8, 9},  {64, 32, true, true, 9, 0}};
    int warps = ww_whole(metric[M_THEORETICAL_WARPS] / metric[M_THEORETICAL_OCCUPANCY]);
    for (size_t i = 0; i < WW_LENGTH(limits); i++) {
        if (limits[i].warps == warps && limits[i].blocks == ww_whole(metric[M_LIMIT_SLOTS]) &&
            ww_known(metric[M_REGS]) && limits[i].reserves_smem == (metric[M_SMEM_DRIVER] > 0) &&
            limits[i].has_clusters == ww_known(metric[M_CLUSTER_BLOCKS])) {
            device->cc_major = limits[i].major;
            device->cc_minor = limits[i].minor;
        }
    }
}

// A wave is as many blocks as all SMs hold. With two decimals, few waves leave the count in doubt.
static double sms_from_waves(const double *metric)
{
    double blocks_per_sm = metric[M_THEORETICAL_WARPS] / ceil(metric[M_BLOCK_THREADS] / 32);
    double count = metric[M_GRID_BLOCKS] / blocks_per_sm / metric[M_WAVES];
    return count * 0.005 / metric[M_WAVES] < 0.5 ? count : WW_UNKNOWN;
}

// Older details pages do not give it, but do give totals beside averages.
static int sm_count(const double *metric)
{
    double schedulers =
        metric[M_INSTRUCTIONS] / ww_known_positive(metric[M_SCHEDULER_INSTRUCTIONS]);
    double count = ww_or(ww_known_positive(metric[M_SM_COUNT]), schedulers / WW_SCHEDULERS_PER_SM);
    count = ww_or(count, metric[M_ALL_SM_CYCLES] / ww_known_positive(metric[M_ELAPSED_CYCLES]));
    count = ww_or(count, sms_from_waves(metric));
    return count >= 0.5 ? ww_whole(count) : WW_UNSET;
}

// A rate over its share of the peak is the peak. A bus is a whole number of 32-bit channels, which
// removes the rounding, provided that the share has enough digits.
static double inferred_bytes_per_cycle(const double *metric)
{
    const double channel_bytes = 8;
    double bytes =
        metric[M_DRAM_RATE] / metric[M_DRAM_LOAD] / ww_known_positive(metric[M_DRAM_CLOCK]);
    return metric[M_DRAM_LOAD] >= 0.02 ? channel_bytes * round(bytes / channel_bytes) : WW_UNKNOWN;
}

static double dram_gb_per_s(const double *metric)
{
    double bytes_per_cycle = 2 * metric[M_BUS_BITS] / 8; // on both clock edges
    // "1.28 Kbyte/cycle" has lost digits that the bus width keeps.
    bytes_per_cycle = ww_or(ww_known_positive(bytes_per_cycle), metric[M_DRAM_BYTES_PER_CYCLE]);
    bytes_per_cycle = ww_or(bytes_per_cycle, inferred_bytes_per_cycle(metric));
    double hertz = ww_or(ww_known_positive(metric[M_DRAM_CLOCK]), 1e3 * metric[M_RATED_DRAM_KHZ]);
    return ww_known_positive(bytes_per_cycle * hertz / 1e9);
}

static int positive_whole(double value)
{
    return value >= 1 ? ww_whole(value) : WW_UNSET;
}

void ww_derive_device(const ww_record *record, const double *metric, ww_device *device)
{
    const char *name = ww_record_text(record, M_DEVICE_NAME);
    name = *name ? name : ww_record_text(record, M_DEVICE_HEADING);
    memcpy(device->name, name, strnlen(name, sizeof device->name - 1));
    if (metric[M_CC_MAJOR] >= 1 && metric[M_CC_MAJOR] < 100 && metric[M_CC_MINOR] < 10) {
        device->cc_major = ww_whole(metric[M_CC_MAJOR]);
        device->cc_minor = ww_whole(metric[M_CC_MINOR]);
    } else {
        read_capability(ww_record_text(record, M_CC), device);
    }
    if (device->cc_major == WW_UNSET && !*name) {
        infer_capability(metric, device);
    }
    device->sm_count = sm_count(metric);
    device->max_warps_per_sm = positive_whole(metric[M_MAX_WARPS]);
    device->max_blocks_per_sm = positive_whole(metric[M_MAX_BLOCKS]);
    device->regs_per_sm = positive_whole(metric[M_REGS_PER_SM]);
    device->smem_per_sm_bytes = positive_whole(metric[M_SMEM_PER_SM]);
    device->smem_per_block_max_bytes = positive_whole(metric[M_SMEM_BLOCK_MAX]);
    device->smem_reserved_bytes =
        ww_whole(ww_or(metric[M_SMEM_RESERVED], 128 * round(metric[M_SMEM_DRIVER] / 128)));
    device->l2_slices = positive_whole(metric[M_L2_SLICES]);
    device->dram_bus_bits = positive_whole(metric[M_BUS_BITS]);
    device->l2_bytes = ww_known_positive(metric[M_L2_SIZE]);
    device->clock_mhz = ww_known_positive(metric[M_SM_CLOCK] / 1e6);
    device->rated_clock_mhz = ww_known_positive(metric[M_RATED_SM_KHZ] / 1e3);
    device->dram_gb_per_s = dram_gb_per_s(metric);
    device->fp32_lanes = ww_known_positive(metric[M_FP32_PEAK] / device->sm_count);
    device->fp64_lanes = ww_known_positive(metric[M_FP64_PEAK] / device->sm_count);
    device->is_partition =
        metric[M_GREEN_CONTEXT] > 0 || metric[M_VIRTUAL_GPU] > 0 || strstr(device->name, "MIG");
}
