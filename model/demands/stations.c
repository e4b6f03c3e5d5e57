#include "model/demands/stations.h"

// What a shared FP64 unit sustains with every warp waiting for it: sm__pipe_fp64_cycles_active in
// Nsight Compute's sample report sobelDouble, on an RTX A4500.
static const double shared_fp64_efficiency = 0.86;

// The texture unit works beside the load/store unit, on one quad of threads a cycle.
static const double texture_lanes = 4;

// The way from an SM to L2 is half as wide as the way back.
static const double port_write_cost = 2;

// The unit that indexes constants, reads special registers and counts arrivals at barriers also
// works beside it. From sm__inst_executed_pipe_adu on Ampere and Hopper.
static const double constant_load_cycles = 2;
static const double special_read_cycles = 1;
// Of the load/store unit's time for an access, what such a read takes: sm__inst_executed_pipe_lsu.
static const double special_read_accesses = 0.5;

// A half-precision lane works on a packed pair.
static const double halves_per_lane = 2;

// L2 adds floating-point numbers to one word in 3.2 cycles on an RTX 3080, and integers in 1.3.
static const double float_atomic_cost = 2.4;
// Neighbouring sectors that lie in one L2 slice: a histogram of 1 KB runs at the rate of two.
static const double sectors_per_slice_run = 16;

// Each station's equation gives the cycles that it needs for all of this, were it the only one.
typedef struct demand {
    const double *count;
    const ww_traffic *traffic;
    const ww_gpu *gpu;
    const ww_job *job;
} demand;

// A pipe that takes a warp every cycle leaves no slack to collect operands from one bank.
static double issue_cycles(const demand *on)
{
    const ww_gpu *gpu = on->gpu;
    const double replays =
        gpu->has_full_width_fp32 ? gpu->fitted.operand_conflicts * on->count[WW_FP32] : 0;
    return (on->count[WW_INSTRUCTIONS] + replays) / gpu->issue_per_cycle;
}

// Integer multiplies take the FP32 pipe, and only as many of its lanes as the integer pipe has. A
// 64-bit product takes two turns.
static double fp32_cycles(const demand *on)
{
    const ww_gpu *gpu = on->gpu;
    const double multiplies = on->count[WW_INTEGER_MULTIPLIES] +
                              ww_count_within(on->count, WW_WIDE_MULTIPLIES, WW_INTEGER_MULTIPLIES);
    const double fp16 = on->count[WW_FP16] /
                        (gpu->fp16_lanes > 0 ? gpu->fp16_lanes : gpu->fp32_lanes / halves_per_lane);
    return gpu->warp_size *
           ww_max(ww_max((on->count[WW_FP32] + multiplies) / gpu->fp32_lanes, fp16),
                  multiplies / ww_multiply_lanes(gpu));
}

static double integer_cycles(const demand *on)
{
    return on->gpu->warp_size * on->count[WW_INTEGER] / on->gpu->integer_lanes;
}

static double fp64_cycles(const demand *on)
{
    return on->gpu->warp_size * (on->count[WW_FP64] - ww_special_conversions(on->count, on->gpu)) /
           on->gpu->fp64_lanes / (on->gpu->has_shared_fp64_unit ? shared_fp64_efficiency : 1);
}

static double special_cycles(const demand *on)
{
    return on->gpu->warp_size *
           (on->count[WW_SPECIAL] + ww_special_conversions(on->count, on->gpu)) /
           on->gpu->special_lanes;
}

static double tensor_cycles(const demand *on)
{
    const double *count = on->count;
    const ww_gpu *gpu = on->gpu;
    if (gpu->tensor_macs_per_cycle <= 0) {
        return count[WW_TENSOR_MACS] / ww_max(halves_per_lane * gpu->fp16_lanes, gpu->fp32_lanes);
    }
    const double wide = ww_min(count[WW_TENSOR_WIDE_MACS], count[WW_TENSOR_MACS]);
    const double wide_rate = gpu->tensor_wide_macs_per_cycle > 0 ? gpu->tensor_wide_macs_per_cycle
                                                                 : gpu->tensor_macs_per_cycle;
    const double fp64 = ww_min(count[WW_TENSOR_FP64_MACS], count[WW_TENSOR_MACS] - wide);
    return (count[WW_TENSOR_MACS] - wide - fp64) / gpu->tensor_macs_per_cycle + wide / wide_rate +
           fp64 / ww_fp64_tensor_rate(gpu);
}

static double lsu_cycles(const demand *on)
{
    const double *count = on->count;
    const ww_gpu *gpu = on->gpu;
    const double special_reads = ww_count_within(count, WW_SPECIAL_READS, WW_CONSTANT_LOADS);
    const double instructions =
        count[WW_GLOBAL_LOADS] + count[WW_GLOBAL_STORES] + count[WW_GLOBAL_ATOMICS] +
        count[WW_GLOBAL_REDUCTIONS] + count[WW_LOCAL_LOADS] + count[WW_LOCAL_STORES] +
        count[WW_SHARED_LOADS] + count[WW_SHARED_STORES] + count[WW_SHARED_ATOMICS] +
        count[WW_SHUFFLES] + count[WW_ASYNC_COPIES] + count[WW_IDLE_ACCESSES] +
        special_read_accesses * special_reads;
    const double addressing = constant_load_cycles * (count[WW_CONSTANT_LOADS] - special_reads) +
                              special_read_cycles * special_reads +
                              gpu->barrier_per_warp_cycles * count[WW_BARRIERS];
    return ww_max(ww_max(instructions * gpu->warp_size / gpu->lsu_lanes, addressing),
                  count[WW_TEXTURES] * gpu->warp_size / texture_lanes);
}

// The data array takes one pass for each line that is looked up, and at least one for each
// register that a load fills.
static double l1_cycles(const demand *on)
{
    const double *count = on->count;
    const ww_gpu *gpu = on->gpu;
    const double with_replays = gpu->fitted.with_replays;
    const double global = ww_max(with_replays * count[WW_GLOBAL_TAG_LOOKUPS],
                                 count[WW_GLOBAL_LOAD_WORDS] + count[WW_GLOBAL_STORES]);
    const double conflict_free =
        ww_min(count[WW_SHARED_WAVEFRONTS], count[WW_SHARED_LOAD_WORDS] + count[WW_SHARED_STORES]);
    const double shared =
        conflict_free + with_replays * (count[WW_SHARED_WAVEFRONTS] - conflict_free);
    const double local =
        ww_max(on->traffic->local_sectors / WW_SECTORS_PER_LINE, count[WW_LOCAL_LOADS]) +
        count[WW_LOCAL_STORES];
    return (shared + global + local + count[WW_TEXTURE_WAVEFRONTS]) / gpu->l1_wavefronts_per_cycle;
}

// Sectors pass through the slices, whose input takes one packet at a time: a request, or a sector
// that is written.
static double l2_cycles(const demand *on)
{
    const ww_traffic *traffic = on->traffic;
    const ww_gpu *gpu = on->gpu;
    const double sectors = traffic->l2_reads + traffic->l2_writes;
    const double packets = ww_l2_requests_per_sector(on->count) * sectors + traffic->l2_writes;
    return ww_max(WW_SECTOR_BYTES * sectors, gpu->l2_packet_bytes * packets) /
           gpu->l2_bytes_per_cycle;
}

// Reads and writes travel in opposite directions.
double ww_port_cycles(const ww_job *job, const ww_traffic *traffic)
{
    const double sectors = ww_max(traffic->l2_reads, port_write_cost * traffic->l2_writes);
    return WW_SECTOR_BYTES * sectors /
           (job->gpu->sm_l2_bytes_per_cycle * job->work.count[WW_INSTRUCTIONS]);
}

// The bus idles when it turns between reading and writing, and when short requests, or the lines of
// local memory, each open a new row.
static double dram_cycles(const demand *on)
{
    const ww_traffic *traffic = on->traffic;
    const ww_gpu *gpu = on->gpu;
    const double sectors = traffic->dram_reads + traffic->dram_writes;
    const double write_share = ww_ratio(traffic->dram_writes, sectors);
    const double mix = 4 * write_share * (1 - write_share); // 1 for as many writes as reads
    const double turning = gpu->fitted.dram_turnaround * mix;
    const double per_sector = ww_l2_requests_per_sector(on->count);
    const double partial = (WW_SECTORS_PER_LINE * per_sector - 1) / (WW_SECTORS_PER_LINE - 1);
    const double local = ww_ratio(traffic->local_misses, traffic->l2_reads);
    const double scatter = ww_min(ww_max(partial, local), 1);
    const double bytes_per_cycle =
        ww_dram_bytes_per_us(gpu) / gpu->clock_mhz * gpu->dram_efficiency * (1 - turning);
    return sectors * WW_SECTOR_BYTES * (1 + gpu->fitted.dram_scatter * scatter) / bytes_per_cycle;
}

// Atomics in one slice take turns, so a few counters bound the rate whatever all of L2 could do.
static double atomics_cycles(const demand *on)
{
    const double *count = on->count;
    const ww_gpu *gpu = on->gpu;
    const double sectors = count[WW_ATOMIC_SECTORS] + count[WW_REDUCTION_SECTORS];
    const double slices =
        ww_max(on->job->prepared->work.count[WW_ATOMIC_MISS_SECTORS] / sectors_per_slice_run, 1);
    const double float_share = ww_min(
        ww_ratio(count[WW_FLOAT_ATOMICS], count[WW_GLOBAL_ATOMICS] + count[WW_GLOBAL_REDUCTIONS]),
        1);
    const double turn_cycles =
        gpu->atomic_same_address_cycles * (1 + (float_atomic_cost - 1) * float_share);
    return gpu->fitted.with_atomics * sectors /
           ww_min(gpu->atomic_sectors_per_cycle, slices / turn_cycles);
}

static double (*const cycles_at[WW_STATION_COUNT])(const demand *) = {
#define WW_STATION(id, key, title, owner) key##_cycles,
#include "model/machine/stations.def"
#undef WW_STATION
};

void ww_station_cycles(const ww_job *job, const ww_traffic *traffic, double busy_sms,
                       double cycles[WW_STATION_COUNT])
{
    const demand on = {job->work.count, traffic, job->gpu, job};
    const double per_instruction = 1 / on.count[WW_INSTRUCTIONS];
#pragma GCC unroll WW_STATION_COUNT
    for (int i = 0; i < WW_STATION_COUNT; i++) {
        const double sharers = ww_station_is_shared((ww_station)i) ? busy_sms : 1;
        cycles[i] = cycles_at[i](&on) * sharers * per_instruction * job->tuning.station_scale[i];
    }
}
