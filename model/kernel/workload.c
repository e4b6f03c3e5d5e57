#include "model/kernel/workload.h"

#include <string.h>

#include "model/kernel/reconcile.h"
#include "model/kernel/recovery.h"
#include "model/kernel/segments.h"

// The mix of an ordinary kernel, for a profile that counts nothing but instructions.
static const double usual_branch_share = 0.06;
static const double usual_fp32_share = 0.3;
static const double usual_multiply_share = 0.35; // of integer work
static const double usual_load_share = 0.1;      // at most, where loads are inferred from bytes
static const double most_shared_share = 0.3;     // where they are inferred from passes
static const double usual_store_share = 0.2;     // of accesses to shared memory
static const double shared_stores_per_barrier = 8;
static const double most_barrier_share = 0.08;
static const double most_tensor_share = 0.25;
static const double most_compare_share = 0.5;           // of FP32 work
static const double macs_per_tensor_instruction = 2048; // the shape 16x8x16
static const double words_per_async_copy = 4;           // the widest, which tuned code uses
// A hit rate near 100% is too coarse to divide by.
static const double least_miss_share = 0.02;
// Of a warp's life, the wait for its block's last warp: the range seen in full profiles.
static const double least_exit_share = 0.02;
static const double most_exit_share = 0.1;
// L1's tag stage looks up this many lines in one pass.
static const double lines_per_tag_pass = 4;
// Optimised code stays well below each of these, and code built with -G is well above.
static const double debug_move_share = 0.3;
static const double debug_generic_share = 0.5; // of loads and stores
static const double debug_wait_cycles = 12;
// An empty kernel is a move and an exit, however it was built.
static const double fewest_debug_instructions = 10;

// An unoptimised build copies each value through a register, reaches all memory generically, and
// stalls each instruction for longer than any pipe needs.
static bool is_debug_build(const ww_profile *profile, double warps)
{
    const double *count = profile->count;
    if (count[WW_INSTRUCTIONS] < fewest_debug_instructions * warps) {
        return false;
    }
    const double generic = count[WW_GENERIC_LOADS] + ww_or(count[WW_GENERIC_STORES], 0);
    const double accesses =
        count[WW_GLOBAL_LOADS] + (ww_known(count[WW_GENERIC_STORES]) ? count[WW_GLOBAL_STORES] : 0);
    const bool copies_all = count[WW_MOVES] > debug_move_share * count[WW_INSTRUCTIONS] &&
                            generic > debug_generic_share * accesses;
    return copies_all || (!(count[WW_MOVES] > 0) &&
                          profile->measured.stall_cycles[WW_REASON_WAIT] > debug_wait_cycles);
}

static double instructions_of_classes(const double *count, double threads)
{
    double total = 0;
    for (int kind = WW_THREAD_FP32; kind <= WW_THREAD_MISC; kind++) {
        total += ww_or(count[kind], 0) / threads;
    }
    return total;
}

// Thread-level classes put compares and special functions with FP32, and multiplies with integers;
// the pipes differ. No class counts logic on predicates, which is no more than the compares that
// feed it, nor what a predicate switches off. That takes its issue slot, and a pipe that is
// unknown.
static void mix_from_classes(double *count, double threads, const ww_constants *fitted)
{
    const double conversions = count[WW_THREAD_CONVERSION] / threads;
    ww_fill(&count[WW_FP16], count[WW_THREAD_FP16] / threads);
    ww_fill(&count[WW_FP64], count[WW_THREAD_FP64] / threads);
    ww_fill(&count[WW_BRANCHES], count[WW_THREAD_CONTROL] / threads);
    ww_fill(&count[WW_SPECIAL], conversions);
    const double classed_fp32 = count[WW_THREAD_FP32] / threads;
    const double fp32 = classed_fp32 - ww_clamp(ww_or(count[WW_SPECIAL] - conversions, 0), 0,
                                                ww_or(classed_fp32, 0));
    const double integer = count[WW_THREAD_INTEGER] / threads;
    const double most_compares = most_compare_share * ww_or(fp32, 0);
    const double logic = ww_clamp(count[WW_INSTRUCTIONS] - instructions_of_classes(count, threads),
                                  0, most_compares);
    const double misc = ww_or(count[WW_THREAD_MISC], 0) / threads + logic;
    const double compares =
        ww_min(fitted->compare_share * (ww_or(count[WW_BRANCHES], 0) + misc), most_compares);
    ww_fill(&count[WW_FP32], fp32 - compares);
    ww_fill(&count[WW_INTEGER_MULTIPLIES], usual_multiply_share * integer);
    ww_fill(&count[WW_INTEGER], (1 - usual_multiply_share) * integer + misc + compares);
}

static void complete_global_accesses(const ww_profile *profile, double *count)
{
    const double most = usual_load_share * count[WW_INSTRUCTIONS];
    const double l1_miss_share = ww_max(1 - ww_or(profile->l1_hit_share, 0), least_miss_share);
    const double l2_miss_share = 1 - ww_or(profile->l2_hit_share, 0);
    ww_fill(&count[WW_ASYNC_COPIES], 0);
    ww_fill(&count[WW_GLOBAL_LOADS], count[WW_GLOBAL_LOAD_REQUESTS] - count[WW_ASYNC_COPIES]);
    ww_fill(&count[WW_GLOBAL_STORES], count[WW_GLOBAL_STORE_REQUESTS]);
    ww_fill(&count[WW_LOCAL_LOADS], ww_or(ww_profile_count(profile, WW_LOCAL_LOADS), 0));
    ww_fill(&count[WW_LOCAL_STORES], ww_or(ww_profile_count(profile, WW_LOCAL_STORES), 0));
    ww_fill(&count[WW_LOCAL_LOAD_SECTORS], WW_SECTORS_PER_LINE * count[WW_LOCAL_LOADS]);
    ww_fill(&count[WW_LOCAL_STORE_SECTORS], WW_SECTORS_PER_LINE * count[WW_LOCAL_STORES]);
    ww_reconcile_accesses(count);
    // L2 reads beyond what coalesced global loads could ask for are local memory's.
    const double beyond =
        count[WW_L2_READ_SECTORS] -
        ww_or(count[WW_GLOBAL_LOAD_SECTORS], WW_SECTORS_PER_LINE * count[WW_GLOBAL_LOADS]);
    ww_fill(&count[WW_LOCAL_LOAD_MISS_SECTORS],
            ww_clamp(ww_or(beyond, 0), 0, count[WW_LOCAL_LOAD_SECTORS]));

    // Upwards from the lowest level that is counted, or else downwards from the instructions.
    ww_fill(&count[WW_L2_READ_SECTORS],
            count[WW_GLOBAL_LOAD_MISS_SECTORS] + count[WW_LOCAL_LOAD_MISS_SECTORS]);
    ww_fill(&count[WW_L2_READ_SECTORS],
            count[WW_DRAM_READ_BYTES] / WW_SECTOR_BYTES / ww_max(l2_miss_share, least_miss_share));
    ww_fill(&count[WW_L2_WRITE_SECTORS], count[WW_GLOBAL_STORE_SECTORS]);
    ww_fill(&count[WW_L2_WRITE_SECTORS], count[WW_DRAM_WRITE_BYTES] / WW_SECTOR_BYTES);
    const double global_reads = count[WW_L2_READ_SECTORS] - count[WW_LOCAL_LOAD_MISS_SECTORS];
    const double global_writes = count[WW_L2_WRITE_SECTORS] - count[WW_LOCAL_STORE_SECTORS];
    ww_fill(&count[WW_GLOBAL_LOAD_SECTORS], global_reads / l1_miss_share);
    ww_fill(&count[WW_GLOBAL_STORE_SECTORS],
            ww_known(global_writes) ? ww_max(global_writes, 0) : WW_UNKNOWN);
    const double lines = ww_or(count[WW_GLOBAL_LOAD_SECTORS], 0) / WW_SECTORS_PER_LINE;
    ww_fill(&count[WW_GLOBAL_LOADS], ww_min(lines, most));
    ww_fill(&count[WW_GLOBAL_STORES],
            ww_min(ww_or(count[WW_GLOBAL_STORE_SECTORS], 0) / WW_SECTORS_PER_LINE, most));
    ww_fill(&count[WW_GLOBAL_LOAD_WORDS], count[WW_GLOBAL_LOADS]);
    ww_fill(&count[WW_GLOBAL_LOAD_REQUESTS], count[WW_GLOBAL_LOADS] + count[WW_ASYNC_COPIES]);
    ww_fill(&count[WW_GLOBAL_STORE_REQUESTS], count[WW_GLOBAL_STORES]);
    ww_fill(&count[WW_GLOBAL_LOAD_SECTORS],
            WW_SECTORS_PER_LINE *
                (count[WW_GLOBAL_LOAD_WORDS] + words_per_async_copy * count[WW_ASYNC_COPIES]));
    ww_fill(&count[WW_L2_READ_SECTORS], l1_miss_share * count[WW_GLOBAL_LOAD_SECTORS]);
    ww_fill(&count[WW_L2_WRITE_SECTORS], WW_SECTORS_PER_LINE * count[WW_GLOBAL_STORES]);
    ww_fill(&count[WW_GLOBAL_STORE_SECTORS], count[WW_L2_WRITE_SECTORS]);
    ww_fill(&count[WW_GLOBAL_LOAD_MISS_SECTORS],
            ww_min(count[WW_L2_READ_SECTORS], count[WW_GLOBAL_LOAD_SECTORS]));
    ww_fill(&count[WW_DRAM_READ_BYTES], count[WW_L2_READ_MISS_SECTORS] * WW_SECTOR_BYTES);
    ww_fill(&count[WW_DRAM_READ_BYTES],
            l2_miss_share * count[WW_L2_READ_SECTORS] * WW_SECTOR_BYTES);
    ww_fill(&count[WW_DRAM_WRITE_BYTES],
            l2_miss_share * count[WW_L2_WRITE_SECTORS] * WW_SECTOR_BYTES);
}

// Where no counter says how scattered the accesses are, the block's shape does: a warp of a
// narrow block spans several rows of a row-major array.
static double rows_of_a_warp(const ww_profile *profile, int warp_size)
{
    const int *shape = profile->launch.block_shape;
    const bool is_counted = ww_known(profile->count[WW_GLOBAL_LOAD_SECTORS]);
    return !is_counted && shape[0] > 0 && shape[1] > 1
               ? ww_clamp((double)warp_size / shape[0], 1, shape[1])
               : 1;
}

static void complete_l1(double *count, double rows)
{
    const double requests = count[WW_GLOBAL_LOAD_REQUESTS] + count[WW_GLOBAL_STORE_REQUESTS];
    const double sectors = count[WW_GLOBAL_LOAD_SECTORS] + count[WW_GLOBAL_STORE_SECTORS];
    // Passes of the tag stage beyond the first mean scattered lines.
    const double passes = count[WW_GLOBAL_LOAD_WAVEFRONTS] + count[WW_GLOBAL_STORE_WAVEFRONTS];
    const double scattered =
        ww_min(requests + (lines_per_tag_pass - 1) * (ww_or(passes, requests) - requests), sectors);
    ww_fill(&count[WW_GLOBAL_TAG_LOOKUPS],
            ww_max(ww_max(rows * count[WW_GLOBAL_LOAD_REQUESTS] + count[WW_GLOBAL_STORE_REQUESTS],
                          scattered),
                   sectors / WW_SECTORS_PER_LINE));

    ww_fill(&count[WW_SHARED_WAVEFRONTS],
            count[WW_SHARED_LOAD_WAVEFRONTS] + ww_or(count[WW_SHARED_STORE_WAVEFRONTS], 0));
    const double lsu_left = count[WW_PIPE_LSU] - requests - count[WW_IDLE_ACCESSES] -
                            count[WW_LOCAL_LOADS] - count[WW_LOCAL_STORES];
    const double passes_left = ww_or(count[WW_SHARED_WAVEFRONTS], 0);
    // An access whose threads are all predicated off takes the unit but no pass.
    const double shared = ww_known(lsu_left) && passes_left > 0
                              ? ww_max(lsu_left, 0)
                              : ww_min(most_shared_share * count[WW_INSTRUCTIONS], passes_left);
    const double store_share =
        ww_or(count[WW_SHARED_STORE_WAVEFRONTS] / passes_left, usual_store_share);
    ww_fill(&count[WW_SHARED_STORES], shared * ww_min(store_share, 1));
    ww_fill(&count[WW_SHARED_LOADS], ww_max(shared - count[WW_SHARED_STORES], 0));
    ww_fill(&count[WW_SHARED_LOAD_WORDS], count[WW_SHARED_LOADS]);
    ww_fill(&count[WW_SHUFFLES],
            ww_max(ww_or(lsu_left, 0) - count[WW_SHARED_LOADS] - count[WW_SHARED_STORES], 0));
    ww_fill(&count[WW_SHARED_WAVEFRONTS],
            count[WW_SHARED_LOAD_WORDS] + count[WW_SHARED_STORES] + ww_or(count[WW_SHUFFLES], 0) +
                ww_or(count[WW_SHARED_ATOMICS], 0) + ww_or(count[WW_SHARED_BANK_CONFLICTS], 0));
}

static void complete_l2(double *count)
{
    ww_fill(&count[WW_ATOMIC_SECTORS], WW_SECTORS_PER_LINE * ww_or(count[WW_GLOBAL_ATOMICS], 0));
    ww_fill(&count[WW_REDUCTION_SECTORS],
            WW_SECTORS_PER_LINE * ww_or(count[WW_GLOBAL_REDUCTIONS], 0));
    ww_fill(&count[WW_ATOMIC_MISS_SECTORS], count[WW_ATOMIC_SECTORS] + count[WW_REDUCTION_SECTORS]);
    ww_fill(&count[WW_L2_READ_MISS_SECTORS], count[WW_DRAM_READ_BYTES] / WW_SECTOR_BYTES);
    ww_fill(&count[WW_L2_REQUESTS],
            (count[WW_L2_READ_SECTORS] + count[WW_L2_WRITE_SECTORS]) / WW_SECTORS_PER_LINE);
}

// Barriers order shared memory, so a kernel that stores there has some.
static double likely_barriers(const ww_profile *profile, const double *count, double warps)
{
    const double stalled = profile->measured.stall_cycles[WW_REASON_BARRIER];
    if (ww_known(stalled)
            ? stalled <= 0
            : !ww_has_shared_memory(&profile->launch) || profile->launch.named_barriers == 0) {
        return 0;
    }
    // Warps wait alike at each barrier and at the block's end, where it shows as lost occupancy.
    const ww_measured *measured = &profile->measured;
    double all_stalls = 0;
    for (int reason = 0; reason < WW_REASON_COUNT; reason++) {
        all_stalls += ww_or(measured->stall_cycles[reason], 0);
    }
    const double at_end =
        ww_clamp(ww_or(1 - measured->achieved_warps_per_sm / measured->theoretical_warps_per_sm, 0),
                 least_exit_share, most_exit_share);
    const double by_stalls = ww_min(warps * ww_or(stalled / all_stalls, 0) / at_end,
                                    most_barrier_share * count[WW_INSTRUCTIONS]);
    return ww_max(ww_max(warps, by_stalls), count[WW_SHARED_STORES] / shared_stores_per_barrier);
}

// What no count names is ordinary arithmetic.
static void complete_arithmetic(double *count)
{
    ww_fill(&count[WW_BRANCHES], usual_branch_share * count[WW_INSTRUCTIONS]);
    ww_fill(&count[WW_TENSOR_MACS], macs_per_tensor_instruction * ww_or(count[WW_TENSOR], 0));
    ww_fill(&count[WW_TENSOR], ww_min(count[WW_TENSOR_MACS] / macs_per_tensor_instruction,
                                      most_tensor_share * count[WW_INSTRUCTIONS]));
    ww_fill(&count[WW_FP32], count[WW_PIPE_FMA]);
    ww_fill(&count[WW_INTEGER], count[WW_PIPE_ALU]);
    static const ww_count named[] = {
        WW_FP32,         WW_FP16,          WW_FP64,          WW_INTEGER,     WW_INTEGER_MULTIPLIES,
        WW_SPECIAL,      WW_UNIFORM,       WW_TENSOR,        WW_BRANCHES,    WW_BARRIERS,
        WW_SHUFFLES,     WW_GLOBAL_LOADS,  WW_GLOBAL_STORES, WW_LOCAL_LOADS, WW_LOCAL_STORES,
        WW_SHARED_LOADS, WW_SHARED_STORES, WW_IDLE_ACCESSES};
    double rest = count[WW_INSTRUCTIONS];
    for (size_t i = 0; i < WW_LENGTH(named); i++) {
        rest -= ww_or(count[named[i]], 0);
    }
    rest = ww_max(rest, 0);
    const double integer = ww_known(count[WW_FP32]) ? rest : (1 - usual_fp32_share) * rest;
    ww_fill(&count[WW_FP32], usual_fp32_share * rest);
    ww_fill(&count[WW_INTEGER_MULTIPLIES],
            ww_known(count[WW_INTEGER]) ? 0 : usual_multiply_share * integer);
    ww_fill(&count[WW_INTEGER], (1 - usual_multiply_share) * integer);
}

// Without opcodes, atomics are taken to be on floating-point numbers as far as the kernel has
// computed any. In shared memory those are a loop: a load, an add, the swap and a branch.
static void complete_atomics(double *count)
{
    const double floats = ww_or(count[WW_FP32], 0) + ww_or(count[WW_FP64], 0);
    const double global =
        ww_or(count[WW_GLOBAL_ATOMICS], 0) + ww_or(count[WW_GLOBAL_REDUCTIONS], 0);
    const double shared = ww_or(count[WW_SHARED_ATOMICS], 0);
    const bool has_loop =
        floats >= shared && count[WW_SHARED_LOADS] >= shared && count[WW_BRANCHES] >= shared;
    ww_fill(&count[WW_FLOAT_ATOMICS], ww_min(floats, global));
    ww_fill(&count[WW_SPIN_ATOMICS], has_loop ? shared : 0);
}

bool ww_workload_of(const ww_profile *profile, const ww_gpu *gpu, ww_workload *work,
                    ww_error *error)
{
    double *count = work->count;
    memcpy(count, profile->count, sizeof work->count);
    const int warps_per_block = ww_divide_up(profile->launch.block_threads, gpu->warp_size);
    const double warps = (double)profile->launch.grid_blocks * warps_per_block;
    const double lanes = (double)profile->launch.block_threads / warps_per_block;
    const double active = profile->active_threads > 0 ? profile->active_threads : lanes;
    const double threads =
        profile->unpredicated_threads > 0 ? profile->unpredicated_threads : active;
    if (ww_known(count[WW_THREAD_INTEGER])) {
        ww_fill(&count[WW_INSTRUCTIONS], instructions_of_classes(count, threads));
    }
    work->guessed_instructions = !ww_known(count[WW_INSTRUCTIONS]);
    work->guessed_mix = !ww_known(count[WW_FP32]) && !ww_known(count[WW_THREAD_FP32]);
    work->guessed_traffic = !ww_known(count[WW_DRAM_READ_BYTES]);
    work->guessed_barriers = !ww_known(count[WW_BARRIERS]);
    work->divergence = ww_clamp(1 - active / lanes, 0, 1);
    work->is_debug_build = is_debug_build(profile, warps);
    work->chain = ww_whole_chain(&profile->segments);

    ww_recover_counts(profile, gpu, count);
    if (!(count[WW_INSTRUCTIONS] > 0)) {
        return ww_fail(error, "it has no count of instructions (smsp__inst_executed.sum) and no "
                              "duration; 'warpwise import --how' prints what to collect");
    }
    mix_from_classes(count, threads, &gpu->fitted);
    complete_global_accesses(profile, count);
    complete_l1(count, rows_of_a_warp(profile, gpu->warp_size));
    complete_l2(count);
    ww_fill(&count[WW_BARRIERS], likely_barriers(profile, count, warps));
    complete_atomics(count);
    complete_arithmetic(count);
    for (int kind = 0; kind < WW_COUNT_KINDS; kind++) {
        count[kind] = ww_max(ww_or(count[kind], 0), 0);
    }
    return true;
}

void ww_scale_workload(ww_workload *work, double factor)
{
#pragma omp simd
    for (int kind = 0; kind < WW_COUNT_KINDS; kind++) {
        work->count[kind] *= factor;
    }
}
