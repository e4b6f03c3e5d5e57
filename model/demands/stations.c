#include "model/demands/stations.h"

// What a shared FP64 unit sustains with every warp waiting for it: sm__pipe_fp64_cycles_active in
// Nsight Compute's sample report sobelDouble, on an RTX A4500.
static const double shared_fp64_efficiency = 0.86;

// The texture unit works beside the load/store unit, on one quad of threads a cycle.
static const double texture_lanes = 4;

// The way from an SM to L2 is half as wide as the way back.
static const double port_write_cost = 2;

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
    const bool is_full_width = gpu->fp32_lanes >= gpu->warp_size * gpu->issue_per_cycle;
    const double replays = is_full_width ? gpu->fitted.operand_conflicts * on->count[WW_FP32] : 0;
    return (on->count[WW_INSTRUCTIONS] + replays) / gpu->issue_per_cycle;
}

// Integer multiplies take the FP32 pipe, and only as many of its lanes as the integer pipe has.
static double fp32_cycles(const demand *on)
{
    const ww_gpu *gpu = on->gpu;
    const double multiplies = on->count[WW_INTEGER_MULTIPLIES];
    const double fp16 =
        on->count[WW_FP16] / (gpu->fp16_lanes > 0 ? gpu->fp16_lanes : gpu->fp32_lanes / 2);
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
    return on->gpu->warp_size * on->count[WW_FP64] / on->gpu->fp64_lanes /
           (ww_shares_fp64_unit(on->gpu) ? shared_fp64_efficiency : 1);
}

static double special_cycles(const demand *on)
{
    return on->gpu->warp_size * on->count[WW_SPECIAL] / on->gpu->special_lanes;
}

static double tensor_cycles(const demand *on)
{
    const double *count = on->count;
    const ww_gpu *gpu = on->gpu;
    if (gpu->tensor_macs_per_cycle <= 0) {
        return count[WW_TENSOR_MACS] / ww_max(2 * gpu->fp16_lanes, gpu->fp32_lanes);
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
    const double instructions =
        count[WW_GLOBAL_LOADS] + count[WW_GLOBAL_STORES] + count[WW_GLOBAL_ATOMICS] +
        count[WW_GLOBAL_REDUCTIONS] + count[WW_LOCAL_LOADS] + count[WW_LOCAL_STORES] +
        count[WW_SHARED_LOADS] + count[WW_SHARED_STORES] + count[WW_SHARED_ATOMICS] +
        count[WW_SHUFFLES] + count[WW_ASYNC_COPIES] + count[WW_CONSTANT_LOADS];
    const double cycles = instructions * gpu->warp_size / gpu->lsu_lanes +
                          count[WW_BARRIERS] * gpu->barrier_per_warp_cycles;
    return ww_max(cycles, count[WW_TEXTURES] * gpu->warp_size / texture_lanes);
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

// A request occupies a slice for a least time, however few sectors it has.
static double l2_cycles(const demand *on)
{
    const ww_traffic *traffic = on->traffic;
    const ww_gpu *gpu = on->gpu;
    const double requests =
        ww_l2_requests_per_sector(on->count) * (traffic->l2_reads + traffic->l2_writes);
    const double writes =
        (gpu->l2_partitions > 1 ? gpu->fitted.l2_write_cost : 1) * traffic->l2_writes;
    const double sectors =
        ww_max(traffic->l2_reads + writes, gpu->fitted.l2_request_sectors * requests);
    return WW_SECTOR_BYTES * sectors / gpu->l2_bytes_per_cycle;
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
        gpu->dram_gb_per_s * 1e3 / gpu->clock_mhz * gpu->dram_efficiency * (1 - turning);
    return sectors * WW_SECTOR_BYTES * (1 + gpu->fitted.dram_scatter * scatter) / bytes_per_cycle;
}

// Atomics on one line take turns, so few distinct lines bound the rate whatever L2 could do.
static double atomics_cycles(const demand *on)
{
    const double *count = on->count;
    const ww_job *job = on->job;
    const double sectors = count[WW_ATOMIC_SECTORS] + count[WW_REDUCTION_SECTORS];
    const double lines =
        ww_max(job->prepared->work.count[WW_ATOMIC_MISS_SECTORS] / WW_SECTORS_PER_LINE, 1);
    const double rate =
        ww_min(job->gpu->atomic_sectors_per_cycle, lines / job->gpu->atomic_same_address_cycles);
    return job->gpu->fitted.with_atomics * sectors / rate;
}

typedef enum owner { OWNER_SM, OWNER_GPU } owner;

static const struct {
    double (*cycles)(const demand *);
    owner owner;
} stations[WW_STATION_COUNT] = {
#define WW_STATION(id, key, title, owner) {key##_cycles, OWNER_##owner},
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
        const double sharers = stations[i].owner == OWNER_GPU ? busy_sms : 1;
        cycles[i] = stations[i].cycles(&on) * sharers * per_instruction;
    }
    cycles[WW_STATION_L2] *= job->tuning.traffic_scale;
    cycles[WW_STATION_DRAM] *= job->tuning.traffic_scale;
}
