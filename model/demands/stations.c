#include "model/demands/stations.h"

// What a shared FP64 unit sustains with every warp waiting for it: sm__pipe_fp64_cycles_active in
// Nsight Compute's sample report sobelDouble, on an RTX A4500.
static const double shared_fp64_efficiency = 0.86;

// The texture unit works beside the load/store unit, on one quad of threads a cycle.
static const double texture_lanes = 4;

static double tensor_cycles(const double *count, const ww_gpu *gpu)
{
    if (gpu->tensor_macs_per_cycle <= 0) {
        return count[WW_TENSOR_MACS] / ww_max(2 * gpu->fp16_lanes, gpu->fp32_lanes);
    }
    const double wide = ww_min(count[WW_TENSOR_WIDE_MACS], count[WW_TENSOR_MACS]);
    const double wide_rate = gpu->tensor_wide_macs_per_cycle > 0 ? gpu->tensor_wide_macs_per_cycle
                                                                 : gpu->tensor_macs_per_cycle;
    return (count[WW_TENSOR_MACS] - wide) / gpu->tensor_macs_per_cycle + wide / wide_rate;
}

static void arithmetic_cycles(const double *count, const ww_gpu *gpu, double *cycles)
{
    const double lanes = gpu->warp_size;
    // A pipe that takes a warp every cycle leaves no slack to collect operands from one bank.
    const bool is_full_width = gpu->fp32_lanes >= lanes * gpu->issue_per_cycle;
    const double replays = is_full_width ? gpu->fitted.operand_conflicts * count[WW_FP32] : 0;
    cycles[WW_STATION_ISSUE] = (count[WW_INSTRUCTIONS] + replays) / gpu->issue_per_cycle;
    // Integer multiplies take the FP32 pipe, and only as many of its lanes as the integer pipe has.
    const double multiplies = count[WW_INTEGER_MULTIPLIES];
    const double fp16 =
        count[WW_FP16] / (gpu->fp16_lanes > 0 ? gpu->fp16_lanes : gpu->fp32_lanes / 2);
    cycles[WW_STATION_FP32] =
        lanes * ww_max(ww_max((count[WW_FP32] + multiplies) / gpu->fp32_lanes, fp16),
                       multiplies / gpu->integer_lanes);
    cycles[WW_STATION_INTEGER] = lanes * count[WW_INTEGER] / gpu->integer_lanes;
    cycles[WW_STATION_FP64] = lanes * count[WW_FP64] / gpu->fp64_lanes /
                              (ww_shares_fp64_unit(gpu) ? shared_fp64_efficiency : 1);
    cycles[WW_STATION_SPECIAL] = lanes * count[WW_SPECIAL] / gpu->special_lanes;
    cycles[WW_STATION_TENSOR] = tensor_cycles(count, gpu);
}

static double lsu_cycles(const double *count, const ww_gpu *gpu)
{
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
static double l1_cycles(const double *count, const ww_traffic *traffic, const ww_gpu *gpu)
{
    const double with_replays = gpu->fitted.with_replays;
    const double global = ww_max(with_replays * count[WW_GLOBAL_TAG_LOOKUPS],
                                 count[WW_GLOBAL_LOAD_WORDS] + count[WW_GLOBAL_STORES]);
    const double conflict_free =
        ww_min(count[WW_SHARED_WAVEFRONTS], count[WW_SHARED_LOAD_WORDS] + count[WW_SHARED_STORES]);
    const double shared =
        conflict_free + with_replays * (count[WW_SHARED_WAVEFRONTS] - conflict_free);
    const double local =
        ww_max(traffic->local_sectors / WW_SECTORS_PER_LINE, count[WW_LOCAL_LOADS]) +
        count[WW_LOCAL_STORES];
    return (shared + global + local + count[WW_TEXTURE_WAVEFRONTS]) / gpu->l1_wavefronts_per_cycle;
}

// A request occupies a slice for a least time, however few sectors it has.
static double l2_cycles(const double *count, const ww_traffic *traffic, const ww_gpu *gpu,
                        double busy_sms)
{
    const double counted = count[WW_L2_READ_SECTORS] + count[WW_L2_WRITE_SECTORS];
    const double requests =
        count[WW_L2_REQUESTS] * ww_ratio(traffic->l2_reads + traffic->l2_writes, counted);
    const double writes =
        (gpu->l2_partitions > 1 ? gpu->fitted.l2_write_cost : 1) * traffic->l2_writes;
    const double sectors =
        ww_max(traffic->l2_reads + writes, gpu->fitted.l2_request_sectors * requests);
    return WW_SECTOR_BYTES * busy_sms * sectors / gpu->l2_bytes_per_cycle;
}

// Reads and writes travel in opposite directions, and the way out is half as wide.
double ww_port_cycles(const ww_job *job, const ww_traffic *traffic)
{
    const double sectors = ww_max(traffic->l2_reads, 2 * traffic->l2_writes);
    return WW_SECTOR_BYTES * sectors /
           (job->gpu->sm_l2_bytes_per_cycle * job->work.count[WW_INSTRUCTIONS]);
}

// The bus idles when it turns between reading and writing, and when short requests, or the lines of
// local memory, each open a new row.
static double dram_cycles(const double *count, const ww_traffic *traffic, const ww_gpu *gpu,
                          double busy_sms)
{
    const double sectors = traffic->dram_reads + traffic->dram_writes;
    const double write_share = ww_ratio(traffic->dram_writes, sectors);
    const double mix = 4 * write_share * (1 - write_share); // 1 for as many writes as reads
    const double turning = gpu->fitted.dram_turnaround * mix;
    const double per_sector =
        ww_ratio(count[WW_L2_REQUESTS], count[WW_L2_READ_SECTORS] + count[WW_L2_WRITE_SECTORS]);
    const double partial = (WW_SECTORS_PER_LINE * per_sector - 1) / (WW_SECTORS_PER_LINE - 1);
    const double local = ww_ratio(traffic->local_misses, traffic->l2_reads);
    const double scatter = ww_min(ww_max(partial, local), 1);
    const double bytes_per_cycle =
        gpu->dram_gb_per_s * 1e3 / gpu->clock_mhz * gpu->dram_efficiency * (1 - turning);
    return busy_sms * sectors * WW_SECTOR_BYTES * (1 + gpu->fitted.dram_scatter * scatter) /
           bytes_per_cycle;
}

// Atomics on one line take turns, so few distinct lines bound the rate whatever L2 could do.
static double atomic_cycles(const ww_job *job, double busy_sms)
{
    const double *count = job->work.count;
    const double sectors = count[WW_ATOMIC_SECTORS] + count[WW_REDUCTION_SECTORS];
    const double lines =
        ww_max(job->prepared->work.count[WW_ATOMIC_MISS_SECTORS] / WW_SECTORS_PER_LINE, 1);
    const double rate =
        ww_min(job->gpu->atomic_sectors_per_cycle, lines / job->gpu->atomic_same_address_cycles);
    return job->gpu->fitted.with_atomics * busy_sms * sectors / rate;
}

void ww_station_cycles(const ww_job *job, const ww_traffic *traffic, double busy_sms,
                       double cycles[WW_STATION_COUNT])
{
    const double *count = job->work.count;
    arithmetic_cycles(count, job->gpu, cycles);
    cycles[WW_STATION_LSU] = lsu_cycles(count, job->gpu);
    cycles[WW_STATION_L1] = l1_cycles(count, traffic, job->gpu);
    cycles[WW_STATION_L2] =
        job->tuning.traffic_scale * l2_cycles(count, traffic, job->gpu, busy_sms);
    cycles[WW_STATION_DRAM] =
        job->tuning.traffic_scale * dram_cycles(count, traffic, job->gpu, busy_sms);
    cycles[WW_STATION_ATOMICS] = atomic_cycles(job, busy_sms);
    const double per_instruction = 1 / count[WW_INSTRUCTIONS];
    for (int station = 0; station < WW_STATION_COUNT; station++) {
        cycles[station] *= per_instruction;
    }
}
