#include "model/demands/delays.h"

#include "model/demands/chain_delays.h"

static const double ns_per_us = 1e3;

// A tiled loop has two barriers, one after it loads a tile and one after it has used it.
static const double barriers_per_tile = 2;

// About the length of a simple kernel's code: a warp that runs no more has hardly looped.
static const double straight_instructions = 300;
// A branch that falls through fetches nothing anew, and stalls for this share of one that is taken.
static const double untaken_branch_share = 0.5;

static double profiled_warps(const ww_prepared *prepared)
{
    const ww_launch *launch = &prepared->profile.launch;
    return (double)launch->grid_blocks *
           ww_divide_up(launch->block_threads, prepared->origin.warp_size);
}

// Each instruction takes its issue slot, and some wait for the one before.
static double fixed_latency_cycles(const ww_job *job)
{
    const ww_gpu *gpu = job->gpu;
    const double stated = job->prepared->profile.hints.instruction_parallelism;
    return job->work.count[WW_INSTRUCTIONS] *
           (ww_known(stated) ? ww_max(gpu->alu_latency_cycles / stated, 1)
                             : 1 + gpu->fitted.dependent_share * (gpu->alu_latency_cycles - 1));
}

// The branches that are the trips of a loop. A warp that runs few instructions has made few trips,
// and most of its branches are in the set-up of its indices.
static double loop_trips(const ww_job *job, const double *count)
{
    const ww_prepared *prepared = job->prepared;
    const double shortness =
        straight_instructions * profiled_warps(prepared) / prepared->work.count[WW_INSTRUCTIONS];
    return count[WW_BRANCHES] / (1 + shortness * shortness);
}

static double arithmetic_cycles(const ww_job *job)
{
    const double *count = job->work.count;
    const ww_gpu *gpu = job->gpu;
    const ww_constants *fitted = &gpu->fitted;
    const double variable =
        count[WW_FP64] * gpu->fp64_latency_cycles +
        count[WW_SPECIAL] * gpu->special_latency_cycles +
        (count[WW_SHUFFLES] + count[WW_CONSTANT_LOADS]) * gpu->shuffle_latency_cycles;
    if (job->work.is_debug_build) {
        return count[WW_INSTRUCTIONS] * fitted->debug_cycles + variable;
    }
    const double trips = loop_trips(job, count);
    const double branches = trips + untaken_branch_share * (count[WW_BRANCHES] - trips);
    return fixed_latency_cycles(job) + branches * fitted->branch_cycles +
           variable / fitted->pipe_parallelism +
           count[WW_TENSOR] * gpu->tensor_latency_cycles / fitted->tensor_parallelism;
}

// The compiler issues together the loads of one straight run of code, as far as registers can hold
// their results and no barrier comes between, nor a generic store, which may alias any of them.
static double loads_in_flight(const ww_job *job, double loads, double words, double staged)
{
    const double *count = job->prepared->work.count;
    const ww_launch *launch = &job->prepared->profile.launch;
    const ww_constants *fitted = &job->gpu->fitted;
    if (job->work.is_debug_build || loads <= 0) {
        return 1;
    }
    const double warps = profiled_warps(job->prepared);
    const double between_branches =
        ((1 - staged) * fitted->load_batching + staged * fitted->staged_batching) * loads /
        ww_max(loop_trips(job, count), warps);
    const double in_a_run = sqrt(1 + between_branches * between_branches);
    const double in_registers =
        fitted->load_register_share * launch->regs * loads / ww_max(words, loads);
    const double in_a_phase =
        loads / ww_max(count[WW_BARRIERS] / barriers_per_tile + count[WW_GENERIC_STORES], warps);
    return ww_max(ww_min(ww_min(in_a_run, in_registers), in_a_phase), 1);
}

static double staged_share(const ww_job *job)
{
    const double *count = job->work.count;
    const double warps = (double)job->grid_blocks * job->occupancy.warps_per_block;
    return ww_min(ww_ratio(count[WW_SHARED_STORES], count[WW_GLOBAL_LOADS]), 1) *
           ww_min(count[WW_BARRIERS] / warps, 1);
}

// A warp goes on with its own work under a load, as far as it has any between two rounds.
static double exposed_cycles(const ww_job *job, double latency_cycles, double work_cycles)
{
    const double overlap = job->work.is_debug_build ? 0 : job->gpu->fitted.latency_overlap;
    return ww_ratio(latency_cycles * latency_cycles, latency_cycles + overlap * work_cycles);
}

// The chance that any of several tries misses, in a form that needs no power.
static double any_misses(double miss_share, double tries)
{
    const double share = ww_min(miss_share, 1);
    return tries * share / (1 + (tries - 1) * share);
}

// Shares of the profile's reads of L2. What L1 newly passes on, or keeps, does not change how many
// reads wait for DRAM.
typedef struct l2_fate {
    double far_share;
    double miss_share;
    double sharers; // reads that wait for one line from DRAM
} l2_fate;

// A round of loads is as slow as the deepest level that any of its lines reaches.
static double round_cycles(const ww_gpu *gpu, double l1_miss_share, double dram_share, l2_fate l2,
                           double tries)
{
    return gpu->l1_latency_cycles +
           any_misses(l1_miss_share, tries) *
               ww_max(gpu->l2_latency_cycles - gpu->l1_latency_cycles, 0) +
           any_misses(ww_min(l1_miss_share, 1) * l2.far_share, tries) * gpu->l2_latency_cycles +
           any_misses(ww_min(dram_share, l1_miss_share), tries * l2.sharers) *
               gpu->dram_extra_latency_ns * gpu->clock_mhz / ns_per_us;
}

// Lines that are asked for together lie near each other, and partly share their fate.
static double tries_of_a_round(const ww_job *job, double lines)
{
    return 1 + job->gpu->fitted.miss_independence * ww_max(lines - 1, 0);
}

static double shared_cycles(const ww_job *job, double work_cycles)
{
    const double *count = job->work.count;
    const double *profiled = job->prepared->work.count;
    const double batch =
        loads_in_flight(job, profiled[WW_SHARED_LOADS], profiled[WW_SHARED_LOAD_WORDS], 0);
    const double rounds = count[WW_SHARED_LOADS] / batch + count[WW_SHARED_ATOMICS];
    return exposed_cycles(job, rounds * job->gpu->shared_latency_cycles, work_cycles);
}

static l2_fate l2_fate_of(const ww_job *job, const ww_traffic *traffic, double staged)
{
    const double *count = job->work.count;
    const double beyond_misses =
        count[WW_DRAM_READ_BYTES] / WW_SECTOR_BYTES - count[WW_L2_READ_MISS_SECTORS];
    // DRAM's own counters also see the display, and lines that are filled before a partial write.
    const double misses =
        traffic->dram_reads - traffic->added_spill_reads - ww_max(beyond_misses, 0);
    // Where L2 is in two partitions, a miss in the near one that does not reach DRAM crosses over.
    const double crossing = job->gpu->l2_partitions > 1 ? -beyond_misses : 0;
    return (l2_fate){ww_clamp(ww_ratio(crossing, count[WW_L2_READ_SECTORS]), 0, 1),
                     ww_clamp(ww_ratio(misses, count[WW_L2_READ_SECTORS]), 0, 1),
                     1 + job->gpu->fitted.tile_sharing * staged};
}

// How often a warp stops for one kind of access, and for how long in all.
typedef struct waits {
    double rounds;
    double cycles;
} waits;

static waits global_waits(const ww_job *job, const ww_traffic *traffic, l2_fate l2, double staged)
{
    const double *count = job->work.count;
    const double *profiled = job->prepared->work.count;
    const double batch =
        ww_knows_loads_in_flight(job)
            ? ww_chain_loads_in_flight(job)
            : ww_or(job->prepared->profile.hints.memory_parallelism,
                    loads_in_flight(job, profiled[WW_GLOBAL_LOADS] + profiled[WW_TEXTURES],
                                    profiled[WW_GLOBAL_LOAD_WORDS], staged));
    const double lines = ww_lines_per_request(count);
    // The lines of one wide, coalesced load miss together.
    const double scatter =
        ww_max(lines / ww_max(ww_ratio(count[WW_GLOBAL_LOAD_WORDS], count[WW_GLOBAL_LOADS]), 1), 1);
    // Of lines, not sectors: a broadcast that hits asks for one sector, a row that misses for four.
    const double per_miss =
        ww_ratio(ww_l2_requests_per_sector(count), lines * count[WW_GLOBAL_LOAD_REQUESTS]);
    const double miss_share = ww_min(traffic->global_misses * per_miss, 1);
    const double dram_share =
        l2.miss_share * ww_min(count[WW_GLOBAL_LOAD_MISS_SECTORS] * per_miss, 1);
    const double rounds = (count[WW_GLOBAL_LOADS] + count[WW_TEXTURES]) / batch;
    return (waits){rounds, rounds * round_cycles(job->gpu, miss_share, dram_share, l2,
                                                 tries_of_a_round(job, batch * scatter))};
}

static waits local_waits(const ww_job *job, const ww_traffic *traffic, l2_fate l2)
{
    const double loads = job->work.count[WW_LOCAL_LOADS];
    const double rounds = job->gpu->fitted.with_local_latency * loads /
                          loads_in_flight(job, loads / job->work_scale, 0, 0);
    const double miss_share = ww_ratio(traffic->local_misses, traffic->local_sectors);
    const double dram_reads =
        l2.miss_share * job->work.count[WW_LOCAL_LOAD_MISS_SECTORS] + traffic->added_spill_reads;
    const double dram_share = ww_ratio(ww_max(dram_reads, 0), traffic->local_sectors);
    return (waits){rounds, rounds * round_cycles(job->gpu, miss_share, dram_share, l2, 1)};
}

// Atomics, fences and asynchronous copies always go to L2 and back.
static waits far_waits(const ww_job *job, l2_fate l2)
{
    const double *count = job->work.count;
    const bool has_copies = count[WW_ASYNC_COPIES] + count[WW_BULK_COPIES] > 0;
    const double rounds =
        count[WW_GLOBAL_ATOMICS] + count[WW_FENCES] +
        (has_copies ? job->gpu->fitted.async_exposure * count[WW_ASYNC_WAITS] : 0);
    return (waits){rounds, rounds * round_cycles(job->gpu, 1, l2.miss_share, l2, 1)};
}

ww_delays ww_delays_of(const ww_job *job, const ww_traffic *traffic)
{
    const double staged = staged_share(job);
    const l2_fate l2 = l2_fate_of(job, traffic, staged);
    const waits global = global_waits(job, traffic, l2, staged);
    const waits local = local_waits(job, traffic, l2);
    const waits far = far_waits(job, l2);
    const double work_cycles = arithmetic_cycles(job);
    const bool has_code = ww_knows_loads_in_flight(job);
    const double exposed = has_code
                               ? ww_chain_exposed_cycles(job, traffic, global.rounds, global.cycles)
                               : exposed_cycles(job, global.cycles, work_cycles);
    const double with_local = has_code
                                  ? exposed + exposed_cycles(job, local.cycles, work_cycles)
                                  : exposed_cycles(job, global.cycles + local.cycles, work_cycles);
    const double per_instruction = 1 / job->work.count[WW_INSTRUCTIONS];
    const double dependency =
        (ww_follows_chain(job) ? ww_chain_cycles(job)
                               : work_cycles + shared_cycles(job, work_cycles)) *
        per_instruction;
    const double scale = per_instruction * job->tuning.memory_scale;
    return (ww_delays){.dependency_cycles = 1 + (dependency - 1) * job->tuning.dependency_scale,
                       .memory_cycles = (with_local + far.cycles) * scale,
                       .memory_rounds =
                           (global.rounds + local.rounds + far.rounds) * per_instruction,
                       .global_cycles = (exposed + far.cycles) * scale,
                       .global_rounds = (global.rounds + far.rounds) * per_instruction,
                       .staged_share = staged};
}
