#include "explore/advice/fixes.h"

#include <string.h>

#include "data/code/counted_code.h"
#include "data/code/opcodes.h"
#include "explore/advice/attribution.h"

// Waste below this share is ragged edges, and no fault.
static const double least_waste_share = 0.05;
static const double least_idle_lane_share = 0.1;
static const double least_streamed_share = 0.25;
enum { WIDEST_ACCESS_WORDS = 4, WORD_BYTES = 4 };
enum { SHUFFLES_TO_SUM_A_WARP = 5 };

void ww_draft_start(const ww_point *point, ww_draft *draft)
{
    *draft = (ww_draft){.launch = *point->launch, .point = *point};
    draft->point.launch = &draft->launch;
}

void ww_draft_evaluate(ww_draft *draft)
{
    ww_launch_evaluate(&draft->launch, &draft->point.scenario, &draft->point.prediction);
}

static double *counts_of(ww_draft *draft)
{
    return draft->launch.prepared.work.count;
}

static void scale_counts(double *count, ww_count first, ww_count last, double factor)
{
    for (ww_count kind = first; kind <= last; kind++) {
        count[kind] *= factor;
    }
}

// Keeps the total in step.
static void set_instructions(double *count, ww_count kind, double instructions)
{
    count[WW_INSTRUCTIONS] += instructions - count[kind];
    count[kind] = instructions;
}

// No level of the memory system is asked for more than the one above it passes on.
static void limit_reads(double *count, double sectors)
{
    const double unasked = ww_max(count[WW_GLOBAL_LOAD_MISS_SECTORS] - sectors, 0);
    const double kept = 1 - ww_min(ww_ratio(unasked, count[WW_L2_READ_SECTORS]), 1);
    const double missed = count[WW_L2_READ_MISS_SECTORS];
    count[WW_GLOBAL_LOAD_SECTORS] = sectors;
    count[WW_GLOBAL_LOAD_MISS_SECTORS] -= unasked;
    count[WW_L2_READ_SECTORS] *= kept;
    count[WW_L2_FABRIC_SECTORS] *= kept;
    count[WW_L2_READ_MISS_SECTORS] = ww_min(missed, count[WW_L2_READ_SECTORS]);
    count[WW_DRAM_READ_BYTES] *= 1 - ww_ratio(missed - count[WW_L2_READ_MISS_SECTORS], missed);
}

static void fill_l2_requests(double *count)
{
    count[WW_L2_REQUESTS] =
        ww_min(count[WW_L2_REQUESTS],
               (count[WW_L2_READ_SECTORS] + count[WW_L2_WRITE_SECTORS]) / WW_SECTORS_PER_LINE);
}

static bool is_global(const ww_instruction *instruction)
{
    return instruction->memory == WW_MEMORY_GLOBAL || instruction->memory == WW_MEMORY_GENERIC;
}

static double excess_sectors(const ww_instruction *instruction, const double *counter)
{
    return is_global(instruction) && instruction->access != WW_ACCESS_ATOMIC &&
                   instruction->access != WW_ACCESS_REDUCTION
               ? counter[WW_SECTORS] - counter[WW_IDEAL_SECTORS]
               : 0;
}

// Sectors that a packed access would not need. The profiler's figure is of loads and stores
// together; loads take the part that their width shows. Without it, a store may be 128 bits wide.
static void find_excess(const ww_draft *draft, double *of_loads, double *of_stores)
{
    const ww_prepared *prepared = &draft->launch.prepared;
    const double *count = prepared->work.count;
    const double words = count[WW_GLOBAL_LOAD_WORDS] + WIDEST_ACCESS_WORDS * count[WW_ASYNC_COPIES];
    const double loads = count[WW_GLOBAL_LOAD_SECTORS];
    const double stores = count[WW_GLOBAL_STORE_SECTORS];
    const bool knows_width = ww_known(prepared->profile.count[WW_GLOBAL_LOAD_WORDS]);
    const double widest = WIDEST_ACCESS_WORDS * WW_SECTORS_PER_LINE;
    *of_loads = ww_max(loads - (knows_width ? WW_SECTORS_PER_LINE : widest) * words, 0);
    *of_stores = ww_max(stores - widest * count[WW_GLOBAL_STORES], 0);
    if (ww_known(prepared->profile.count[WW_EXCESS_SECTORS])) {
        const double excess = count[WW_EXCESS_SECTORS];
        const double most_of_stores =
            ww_max(stores - WW_SECTORS_PER_LINE * count[WW_GLOBAL_STORE_REQUESTS], 0);
        *of_stores = ww_clamp(excess - *of_loads, 0, most_of_stores);
        *of_loads =
            ww_clamp(excess - *of_stores, 0, ww_max(loads - count[WW_GLOBAL_LOAD_REQUESTS], 0));
    }
}

// The places that are named come from each instruction's counters, so this does too where it can.
static double loads_share_of_excess(const ww_draft *draft, double estimate)
{
    const ww_counted_code *code = draft->launch.profile.code;
    double of_loads = 0;
    double all = 0;
    for (int at = 0; code && at < code->listing.count; at++) {
        const ww_instruction *instruction = &code->listing.instructions[at];
        const double excess =
            ww_max(ww_or(excess_sectors(instruction, code->counters.of[at]), 0), 0);
        of_loads += instruction->access == WW_ACCESS_STORE ? 0 : excess;
        all += excess;
    }
    return all > 0 ? of_loads / all : estimate;
}

static bool coalesce(ww_draft *draft)
{
    double *count = counts_of(draft);
    double of_loads = 0;
    double of_stores = 0;
    find_excess(draft, &of_loads, &of_stores);
    const double sectors = count[WW_GLOBAL_LOAD_SECTORS] + count[WW_GLOBAL_STORE_SECTORS];
    const double needed = sectors - of_loads - of_stores;
    const double requests = count[WW_GLOBAL_LOAD_REQUESTS] + count[WW_GLOBAL_STORE_REQUESTS];
    if (sectors - needed <= least_waste_share * sectors) {
        return false;
    }
    const double in_loads = loads_share_of_excess(draft, of_loads / (sectors - needed));
    ww_append_phrase(
        draft->why,
        "A warp's global access touches %.1f sectors where its bytes would fit in %.1f; "
        "%.0f%% of the waste is in %s.",
        sectors / requests, needed / requests, 100 * ww_max(in_loads, 1 - in_loads),
        in_loads > 0.5 ? "loads" : "stores");
    ww_append_phrase(draft->how,
                     "Let consecutive threads touch consecutive, aligned addresses: swap the "
                     "indices, split an array of structures, or transpose through shared memory.");
    limit_reads(count, count[WW_GLOBAL_LOAD_SECTORS] - of_loads);
    const double stores = count[WW_GLOBAL_STORE_SECTORS] - of_stores;
    count[WW_GLOBAL_STORE_SECTORS] = stores;
    const double writes = stores + count[WW_LOCAL_STORE_SECTORS];
    if (of_stores > 0) {
        count[WW_L2_WRITE_SECTORS] = ww_min(count[WW_L2_WRITE_SECTORS], writes);
        count[WW_DRAM_WRITE_BYTES] = ww_min(count[WW_DRAM_WRITE_BYTES], WW_SECTOR_BYTES * writes);
        // L2 reads a sector before it writes a part of it.
        count[WW_DRAM_READ_BYTES] =
            ww_min(count[WW_DRAM_READ_BYTES], WW_SECTOR_BYTES * count[WW_L2_READ_MISS_SECTORS]);
    }
    count[WW_GLOBAL_TAG_LOOKUPS] =
        ww_min(count[WW_GLOBAL_TAG_LOOKUPS], ww_max(requests, needed / WW_SECTORS_PER_LINE));
    count[WW_GLOBAL_LOAD_WAVEFRONTS] = count[WW_GLOBAL_LOAD_REQUESTS];
    count[WW_GLOBAL_STORE_WAVEFRONTS] = count[WW_GLOBAL_STORE_REQUESTS];
    count[WW_EXCESS_SECTORS] = 0;
    fill_l2_requests(count);
    return true;
}

// For a fix that does this on its way.
static void coalesce_quietly(ww_draft *draft)
{
    coalesce(draft);
    draft->why[0] = draft->how[0] = '\0';
}

static double excess_wavefronts(const ww_instruction *instruction, const double *counter)
{
    (void)instruction;
    return counter[WW_WAVEFRONTS] - counter[WW_IDEAL_WAVEFRONTS];
}

// The hardware's own count of conflicts includes clashes with L1's fills, which no padding removes.
static bool remove_bank_conflicts(ww_draft *draft)
{
    double *count = counts_of(draft);
    const bool is_by_address = ww_known(draft->launch.prepared.profile.count[WW_EXCESS_WAVEFRONTS]);
    const double accesses = count[WW_SHARED_LOADS] + count[WW_SHARED_STORES] +
                            count[WW_SHARED_ATOMICS] + count[WW_ASYNC_COPIES];
    const double wavefronts = count[WW_SHARED_WAVEFRONTS];
    const double excess =
        ww_min(count[is_by_address ? WW_EXCESS_WAVEFRONTS : WW_SHARED_BANK_CONFLICTS], wavefronts);
    if (accesses <= 0 || excess <= least_waste_share * accesses) {
        return false;
    }
    ww_append_phrase(draft->why,
                     "Bank conflicts add %.1f passes to a warp's shared access, and are %.0f%% of "
                     "all passes through shared memory.",
                     excess / accesses, 100 * excess / wavefronts);
    ww_append_phrase(draft->how,
                     "Pad each row of the shared array by one element, or swizzle its index, "
                     "so that a warp's threads fall in different banks.");
    scale_counts(count, WW_SHARED_WAVEFRONTS, WW_SHARED_ATOMIC_WAVEFRONTS, 1 - excess / wavefronts);
    count[WW_SHARED_BANK_CONFLICTS] = ww_max(count[WW_SHARED_BANK_CONFLICTS] - excess, 0);
    count[WW_EXCESS_WAVEFRONTS] = 0;
    return true;
}

static double narrow_accesses(const ww_instruction *instruction, const double *counter)
{
    const bool is_plain =
        instruction->access == WW_ACCESS_LOAD || instruction->access == WW_ACCESS_STORE;
    const double filled = (double)instruction->access_bytes / (WORD_BYTES * WIDEST_ACCESS_WORDS);
    return is_global(instruction) && is_plain ? counter[WW_EXECUTIONS] * (1 - filled) : 0;
}

// Only data that pass L1 once are taken to lie side by side: to widen loads that hit it is tiling.
// Stores are taken to be as wide as the loads. Each access that goes takes one address with it.
static bool vectorise(ww_draft *draft)
{
    double *count = counts_of(draft);
    const double words = ww_ratio(count[WW_GLOBAL_LOAD_WORDS], count[WW_GLOBAL_LOADS]);
    const double used_sectors = WW_SECTORS_PER_LINE * count[WW_GLOBAL_LOAD_WORDS];
    const double streamed = ww_min(ww_ratio(count[WW_GLOBAL_LOAD_MISS_SECTORS], used_sectors), 1);
    const double most_sectors = (1 + least_waste_share) * WIDEST_ACCESS_WORDS * WW_SECTORS_PER_LINE;
    const bool has_gaps =
        count[WW_GLOBAL_LOAD_SECTORS] > most_sectors * count[WW_GLOBAL_LOADS] ||
        count[WW_GLOBAL_STORE_SECTORS] > most_sectors * count[WW_GLOBAL_STORES] ||
        count[WW_L2_READ_MISS_SECTORS] > 2 * (1 - least_waste_share) * used_sectors;
    if (!ww_known(draft->launch.prepared.profile.count[WW_GLOBAL_LOAD_WORDS]) ||
        words > WIDEST_ACCESS_WORDS / 2.0 || streamed < least_streamed_share || has_gaps) {
        return false;
    }
    coalesce_quietly(draft);
    ww_append_phrase(
        draft->why,
        "A global load fills %.1f registers of the 4 that it could, and global accesses are %.0f%% "
        "of instructions.",
        words, 100 * (count[WW_GLOBAL_LOADS] + count[WW_GLOBAL_STORES]) / count[WW_INSTRUCTIONS]);
    ww_append_phrase(draft->how, "Give each thread 16 consecutive, aligned bytes, and move them as "
                                 "one float4, int4 or double2.");
    const double kept = 1 - streamed * (1 - words / WIDEST_ACCESS_WORDS);
    const double addresses = (1 - kept) * (count[WW_GLOBAL_LOADS] + count[WW_GLOBAL_STORES]);
    const double integer = count[WW_INTEGER] + count[WW_INTEGER_MULTIPLIES];
    const double integer_kept = 1 - ww_min(ww_ratio(addresses, integer), 1 - kept);
    count[WW_GLOBAL_LOAD_REQUESTS] -=
        (1 - kept) * ww_min(count[WW_GLOBAL_LOADS], count[WW_GLOBAL_LOAD_REQUESTS]);
    count[WW_GLOBAL_STORE_REQUESTS] *= kept;
    set_instructions(count, WW_GLOBAL_LOADS, kept * count[WW_GLOBAL_LOADS]);
    set_instructions(count, WW_GLOBAL_STORES, kept * count[WW_GLOBAL_STORES]);
    set_instructions(count, WW_INTEGER, integer_kept * count[WW_INTEGER]);
    set_instructions(count, WW_INTEGER_MULTIPLIES, integer_kept * count[WW_INTEGER_MULTIPLIES]);
    return true;
}

// Executions that full warps would not need. Every warp must still reach each barrier and its end,
// and a uniform instruction is one for the warp however many threads need it.
static double idle_executions(const ww_instruction *instruction, const double *counter)
{
    enum { LANES = 32 };
    const double threads = counter[instruction->control ? WW_THREADS : WW_THREADS_ON];
    return ww_opcode_is(instruction, "BAR EXIT") || instruction->opcode[0] == 'U' || threads == 0
               ? 0
               : counter[WW_EXECUTIONS] - threads / LANES;
}

// An access with any thread on takes a pass or a sector, so the other executions were of warps with
// none. Where those are most of the idle ones, the threads that work are side by side already.
static bool idles_whole_warps(const ww_counted_code *code)
{
    double empty = 0;
    double idle = 0;
    for (int at = 0; code && at < code->listing.count; at++) {
        const ww_instruction *instruction = &code->listing.instructions[at];
        const double *counter = code->counters.of[at];
        const double passes =
            counter[is_global(instruction) ? WW_IDEAL_SECTORS : WW_IDEAL_WAVEFRONTS];
        if (passes > 0) {
            empty += ww_max(counter[WW_EXECUTIONS] - passes, 0);
            idle += idle_executions(instruction, counter);
        }
    }
    return empty > 0 && empty > 0.9 * idle;
}

static bool converge(ww_draft *draft)
{
    ww_prepared *prepared = &draft->launch.prepared;
    double *count = prepared->work.count;
    const double useful = ww_useful_lane_share(prepared);
    if (useful > 1 - least_idle_lane_share) {
        return false;
    }
    ww_append_phrase(draft->why,
                     "Only %.0f%% of a warp's threads take part in the average instruction.",
                     100 * useful);
    ww_append_phrase(
        draft->how,
        idles_whole_warps(draft->launch.profile.code)
            ? "Whole warps step through instructions that are predicated off. Give each thread "
              "more of the work in a smaller block, or finish a reduction in one warp."
            : "Give the work to consecutive threads, so that a warp takes a branch whole or "
              "not at all, or sort the items by the path that they take.");
    double idle[WW_COUNT_KINDS] = {0};
    double all[WW_COUNT_KINDS] = {0};
    const ww_counted_code *code = draft->launch.profile.code;
    for (int at = 0; code && at < code->listing.count; at++) {
        const ww_instruction *instruction = &code->listing.instructions[at];
        const double *counter = code->counters.of[at];
        const size_t length = strlen(instruction->opcode);
        ww_count_opcode(instruction->opcode, length, idle_executions(instruction, counter), idle);
        ww_count_opcode(instruction->opcode, length, counter[WW_EXECUTIONS], all);
        idle[WW_INSTRUCTIONS] += idle_executions(instruction, counter);
        all[WW_INSTRUCTIONS] += counter[WW_EXECUTIONS];
    }
    // Memory traffic follows the threads, and stays.
    for (ww_count kind = WW_INSTRUCTIONS; kind <= WW_TEXTURES; kind++) {
        const bool is_listed = all[WW_INSTRUCTIONS] > 0 && ww_known(idle[WW_INSTRUCTIONS]);
        count[kind] *= is_listed             ? 1 - ww_ratio(idle[kind], all[kind])
                       : kind == WW_BARRIERS ? 1
                                             : useful;
    }
    prepared->work.divergence = 0;
    prepared->profile.unpredicated_threads = prepared->profile.active_threads;
    return true;
}

static double global_atomics(const ww_instruction *instruction, const double *counter)
{
    return is_global(instruction) && (instruction->access == WW_ACCESS_ATOMIC ||
                                      instruction->access == WW_ACCESS_REDUCTION)
               ? counter[WW_EXECUTIONS]
               : 0;
}

// A block combines its updates first, and then sends one for each sector that it touched.
static bool combine_atomics(ww_draft *draft)
{
    double *count = counts_of(draft);
    const double instructions = count[WW_GLOBAL_ATOMICS] + count[WW_GLOBAL_REDUCTIONS];
    const double sectors = count[WW_ATOMIC_SECTORS] + count[WW_REDUCTION_SECTORS];
    const double distinct = ww_max(count[WW_ATOMIC_MISS_SECTORS], 1);
    const double flushed = distinct * (double)draft->launch.profile.launch.grid_blocks;
    if (flushed > sectors / 2) {
        return false;
    }
    ww_append_phrase(draft->why,
                     "Global atomics make %.0f updates to about %.0f sector%s, and those on one "
                     "sector take turns.",
                     sectors, distinct, distinct < 1.5 ? "" : "s");
    ww_append_phrase(draft->how,
                     "Combine the updates in each warp with shuffles and in each block in shared "
                     "memory, and send one for each block.");
    const double kept = flushed / sectors;
    set_instructions(count, WW_GLOBAL_ATOMICS, kept * count[WW_GLOBAL_ATOMICS]);
    set_instructions(count, WW_GLOBAL_REDUCTIONS, kept * count[WW_GLOBAL_REDUCTIONS]);
    scale_counts(count, WW_ATOMIC_SECTORS, WW_REDUCTION_SECTORS, kept);
    count[WW_ATOMIC_WAVEFRONTS] *= kept;
    const double steps = SHUFFLES_TO_SUM_A_WARP * instructions;
    set_instructions(count, WW_SHUFFLES, count[WW_SHUFFLES] + steps);
    set_instructions(count, WW_FP32, count[WW_FP32] + steps);
    set_instructions(count, WW_SHARED_STORES, count[WW_SHARED_STORES] + instructions);
    count[WW_SHARED_WAVEFRONTS] += steps + instructions;
    return true;
}

static double double_precision(const ww_instruction *instruction, const double *counter)
{
    double count[WW_COUNT_KINDS] = {0};
    ww_count_opcode(instruction->opcode, strlen(instruction->opcode), counter[WW_EXECUTIONS],
                    count);
    return count[WW_FP64];
}

// A kernel that loads 64-bit values is taken to mean its doubles.
static bool use_single_precision(ww_draft *draft)
{
    double *count = counts_of(draft);
    const double words = ww_ratio(count[WW_GLOBAL_LOAD_WORDS], count[WW_GLOBAL_LOADS]);
    const bool knows_width = ww_known(draft->launch.prepared.profile.count[WW_GLOBAL_LOAD_WORDS]);
    if (count[WW_FP64] <= 0 || ((words > 1.5 || !knows_width) && count[WW_FP32] < count[WW_FP64])) {
        return false;
    }
    const ww_gpu *gpu = &draft->point.scenario.gpu;
    ww_append_phrase(draft->why,
                     "%.2g%% of instructions are FP64, which this GPU runs at 1/%.0f of its FP32 "
                     "rate, though the data look like single precision or less.",
                     100 * count[WW_FP64] / count[WW_INSTRUCTIONS],
                     gpu->fp32_lanes / gpu->fp64_lanes);
    ww_append_phrase(draft->how,
                     "If single precision is enough, write 0.5f for 0.5 and sqrtf for sqrt, and "
                     "make doubles floats. This changes the results' last digits.");
    count[WW_FP32] += count[WW_FP64];
    count[WW_FP64] = 0;
    return true;
}

static double local_accesses(const ww_instruction *instruction, const double *counter)
{
    return instruction->memory == WW_MEMORY_LOCAL ? counter[WW_EXECUTIONS] : 0;
}

static bool remove_local_memory(ww_draft *draft)
{
    ww_prepared *prepared = &draft->launch.prepared;
    double *count = prepared->work.count;
    const double accesses = count[WW_LOCAL_LOADS] + count[WW_LOCAL_STORES];
    if (accesses <= 0 || draft->point.prediction.needs.regs != prepared->profile.launch.regs) {
        return false;
    }
    ww_append_phrase(draft->why,
                     "%.2g%% of instructions load or store local memory: spills, or arrays with an "
                     "index that is not a constant.",
                     100 * accesses / count[WW_INSTRUCTIONS]);
    ww_append_phrase(
        draft->how,
        "Unroll the loops that index local arrays, and keep fewer values alive at once. "
        "The price assumes that this takes no more registers.");
    const double reads =
        1 - ww_min(ww_ratio(count[WW_LOCAL_LOAD_MISS_SECTORS], count[WW_L2_READ_SECTORS]), 1);
    const double writes =
        1 - ww_min(ww_ratio(count[WW_LOCAL_STORE_SECTORS], count[WW_L2_WRITE_SECTORS]), 1);
    scale_counts(count, WW_L2_READ_SECTORS, WW_L2_READ_MISS_SECTORS, reads);
    count[WW_L2_WRITE_SECTORS] *= writes;
    count[WW_L2_REQUESTS] *= ww_max(reads, writes);
    count[WW_DRAM_READ_BYTES] =
        ww_min(count[WW_DRAM_READ_BYTES], WW_SECTOR_BYTES * count[WW_L2_READ_SECTORS]);
    count[WW_DRAM_WRITE_BYTES] =
        ww_min(count[WW_DRAM_WRITE_BYTES], WW_SECTOR_BYTES * count[WW_L2_WRITE_SECTORS]);
    set_instructions(count, WW_LOCAL_LOADS, 0);
    set_instructions(count, WW_LOCAL_STORES, 0);
    scale_counts(count, WW_LOCAL_WAVEFRONTS, WW_LOCAL_STORE_SECTORS, 0);
    prepared->profile.ladder = NULL;
    prepared->profile.hints.regs_needed = prepared->profile.launch.regs;
    prepared->profile.count[WW_LOCAL_LOADS] = prepared->profile.count[WW_LOCAL_STORES] = 0;
    ww_register_model_of(&prepared->profile, &draft->launch.gpu, &prepared->registers);
    return true;
}

static double barriers(const ww_instruction *instruction, const double *counter)
{
    return ww_opcode_is(instruction, "BAR") ? counter[WW_EXECUTIONS] : 0;
}

static bool halve_barriers(ww_draft *draft)
{
    double *count = counts_of(draft);
    const ww_launch *launch = &draft->launch.profile.launch;
    const double each = count[WW_BARRIERS] / (double)launch->grid_blocks /
                        ww_divide_up(launch->block_threads, draft->launch.gpu.warp_size);
    if (each < 2 || draft->launch.prepared.work.guessed_barriers) {
        return false;
    }
    ww_append_phrase(draft->why,
                     "A warp passes %.0f barriers, and spends %.0f%% of its cycles at them.", each,
                     100 * draft->point.prediction.stalls[WW_STALL_BARRIER]);
    ww_append_phrase(draft->how,
                     "Alternate between two shared buffers, so that a step needs one barrier, or "
                     "finish a reduction with shuffles. The price is for half as many.");
    set_instructions(count, WW_BARRIERS, count[WW_BARRIERS] / 2);
    return true;
}

// The copies go, and the rest is scheduled as usual. A real compiler removes more.
static bool optimise(ww_draft *draft)
{
    ww_workload *work = &draft->launch.prepared.work;
    if (!work->is_debug_build) {
        return false;
    }
    ww_append_phrase(draft->why,
                     "This is a debug build: each instruction waits for the last, and %.0f%% of "
                     "them only copy a register.",
                     100 * work->count[WW_MOVES] / work->count[WW_INSTRUCTIONS]);
    ww_append_phrase(draft->how, "Compile without -G (use -lineinfo for source lines), and profile "
                                 "again: the other findings may then differ.");
    work->is_debug_build = false;
    set_instructions(work->count, WW_INTEGER,
                     ww_max(work->count[WW_INTEGER] - work->count[WW_MOVES], 0));
    work->count[WW_MOVES] = 0;
    return true;
}

static double global_loads(const ww_instruction *instruction, const double *counter)
{
    return is_global(instruction) && instruction->access == WW_ACCESS_LOAD ? counter[WW_SECTORS]
                                                                           : 0;
}

// Every byte is loaded once, and reused from a register for nothing.
static bool capture_reuse(ww_draft *draft)
{
    coalesce_quietly(draft);
    const ww_prepared *prepared = &draft->launch.prepared;
    double *count = counts_of(draft);
    const double loaded = WW_SECTORS_PER_LINE * count[WW_GLOBAL_LOAD_WORDS];
    const double distinct = ww_min(count[WW_DRAM_READ_BYTES],
                                   ww_or(prepared->profile.hints.working_set_bytes, INFINITY)) /
                            WW_SECTOR_BYTES;
    if (prepared->work.guessed_traffic || distinct <= 0 || loaded < 2 * distinct) {
        return false;
    }
    ww_append_phrase(draft->why, "Threads load %.0f times the bytes that come from DRAM.",
                     loaded / distinct);
    ww_append_phrase(draft->how,
                     "Let each thread compute several outputs from values that it holds in "
                     "registers. Staging through shared memory alone often gains nothing, since L1 "
                     "does as much.");
    const double kept = distinct / loaded;
    count[WW_GLOBAL_TAG_LOOKUPS] =
        ww_min(count[WW_GLOBAL_TAG_LOOKUPS],
               (distinct + count[WW_GLOBAL_STORE_SECTORS]) / WW_SECTORS_PER_LINE);
    set_instructions(count, WW_GLOBAL_LOADS, kept * count[WW_GLOBAL_LOADS]);
    count[WW_GLOBAL_LOAD_WORDS] *= kept;
    scale_counts(count, WW_GLOBAL_LOAD_REQUESTS, WW_GLOBAL_LOAD_WAVEFRONTS, kept);
    limit_reads(count, ww_min(count[WW_GLOBAL_LOAD_SECTORS], distinct));
    fill_l2_requests(count);
    // Addresses and loops are shared by all the outputs of a tile.
    set_instructions(count, WW_INTEGER,
                     count[WW_FP32] > 0 ? kept * count[WW_INTEGER] : count[WW_INTEGER]);
    set_instructions(count, WW_INTEGER_MULTIPLIES,
                     count[WW_FP32] > 0 ? kept * count[WW_INTEGER_MULTIPLIES]
                                        : count[WW_INTEGER_MULTIPLIES]);
    return true;
}

// The doubts are judgements: a padding changes nothing else, while a rewrite changes much.
const ww_fix ww_code_fixes[WW_CODE_FIXES] = {
    {"debug-build", "Build with optimisation", optimise, NULL, 0.5, false},
    {"coalesce", "Coalesce global accesses", coalesce, excess_sectors, 0.2, false},
    {"bank-conflicts", "Remove bank conflicts", remove_bank_conflicts, excess_wavefronts, 0.2,
     false},
    {"vectorise", "Use vector loads", vectorise, narrow_accesses, 0.4, false},
    {"divergence", "Keep warps converged", converge, idle_executions, 0.4, false},
    {"atomics", "Combine contended atomics", combine_atomics, global_atomics, 0.3, false},
    {"precision", "Replace FP64 by FP32", use_single_precision, double_precision, 0.2, false},
    {"local-memory", "Keep local data in registers", remove_local_memory, local_accesses, 0.4,
     false},
    {"barriers", "Use fewer barriers", halve_barriers, barriers, 0.4, false},
    {"tiling", "Capture reuse by tiling", capture_reuse, global_loads, 0, true}};
