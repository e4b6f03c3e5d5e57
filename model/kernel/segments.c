#include "model/kernel/segments.h"

// Every other count follows the instructions.
static const ww_part part_of[WW_COUNT_KINDS] = {[WW_FP32] = WW_PART_FP32,
                                                [WW_FP16] = WW_PART_FP32,
                                                [WW_FP64] = WW_PART_FP64,
                                                [WW_INTEGER] = WW_PART_INTEGER,
                                                [WW_INTEGER_MULTIPLIES] = WW_PART_INTEGER,
                                                [WW_WIDE_MULTIPLIES] = WW_PART_INTEGER,
                                                [WW_FP64_CONVERSIONS] = WW_PART_FP64,
                                                [WW_SPECIAL] = WW_PART_SPECIAL,
                                                [WW_TENSOR] = WW_PART_TENSOR,
                                                [WW_TENSOR_MACS] = WW_PART_TENSOR,
                                                [WW_TENSOR_WIDE_MACS] = WW_PART_TENSOR,
                                                [WW_TENSOR_ASYNC] = WW_PART_TENSOR,
                                                [WW_TENSOR_FP64_MACS] = WW_PART_TENSOR,
                                                [WW_SPECIAL_READS] = WW_PART_SHUFFLES,
                                                [WW_SPIN_ATOMICS] = WW_PART_SHARED_LOADS,
                                                [WW_FLOAT_ATOMICS] = WW_PART_ATOMICS,
                                                [WW_BRANCHES] = WW_PART_BRANCHES,
                                                [WW_SHUFFLES] = WW_PART_SHUFFLES,
                                                [WW_CONSTANT_LOADS] = WW_PART_SHUFFLES,
                                                [WW_SHARED_LOADS] = WW_PART_SHARED_LOADS,
                                                [WW_SHARED_LOAD_WORDS] = WW_PART_SHARED_LOADS,
                                                [WW_SHARED_ATOMICS] = WW_PART_SHARED_LOADS,
                                                [WW_SHARED_STORES] = WW_PART_SHARED_STORES,
                                                [WW_SHARED_WAVEFRONTS] = WW_PART_WAVEFRONTS,
                                                [WW_GLOBAL_LOADS] = WW_PART_LOADS,
                                                [WW_GLOBAL_LOAD_WORDS] = WW_PART_LOADS,
                                                [WW_GLOBAL_LOAD_REQUESTS] = WW_PART_LOADS,
                                                [WW_TEXTURES] = WW_PART_LOADS,
                                                [WW_TEXTURE_WAVEFRONTS] = WW_PART_LOADS,
                                                [WW_GLOBAL_LOAD_SECTORS] = WW_PART_READS,
                                                [WW_GLOBAL_LOAD_MISS_SECTORS] = WW_PART_READS,
                                                [WW_L2_READ_SECTORS] = WW_PART_READS,
                                                [WW_L2_READ_MISS_SECTORS] = WW_PART_READS,
                                                [WW_DRAM_READ_BYTES] = WW_PART_READS,
                                                [WW_GLOBAL_STORES] = WW_PART_WRITES,
                                                [WW_GLOBAL_STORE_REQUESTS] = WW_PART_WRITES,
                                                [WW_GLOBAL_STORE_SECTORS] = WW_PART_WRITES,
                                                [WW_L2_WRITE_SECTORS] = WW_PART_WRITES,
                                                [WW_DRAM_WRITE_BYTES] = WW_PART_WRITES,
                                                [WW_LOCAL_LOADS] = WW_PART_LOCAL,
                                                [WW_LOCAL_STORES] = WW_PART_LOCAL,
                                                [WW_GLOBAL_ATOMICS] = WW_PART_ATOMICS,
                                                [WW_GLOBAL_REDUCTIONS] = WW_PART_ATOMICS,
                                                [WW_ATOMIC_SECTORS] = WW_PART_ATOMICS,
                                                [WW_REDUCTION_SECTORS] = WW_PART_ATOMICS};

ww_part ww_part_of(ww_count kind)
{
    return part_of[kind];
}

ww_part ww_part_of_link(ww_link link)
{
    static const ww_part parts[WW_LINK_COUNT] = {[WW_LINK_FP64] = WW_PART_FP64,
                                                 [WW_LINK_SPECIAL] = WW_PART_SPECIAL,
                                                 [WW_LINK_TENSOR] = WW_PART_TENSOR,
                                                 [WW_LINK_SHUFFLE] = WW_PART_SHUFFLES,
                                                 [WW_LINK_SHARED] = WW_PART_SHARED_LOADS};
    return parts[link];
}

ww_chain ww_whole_chain(const ww_segments *segments)
{
    ww_chain whole = {0};
    bool has_links = true;
    double waits = 0; // for each load; infinite where a segment's are unknown
    for (const ww_segment *at = segments->of; at < segments->of + segments->count; at++) {
        has_links &= ww_has_chain(&at->chain);
        for (int link = 0; link < WW_LINK_COUNT; link++) {
            whole.share[link] += at->share[ww_part_of_link((ww_link)link)] * at->chain.share[link];
        }
        const double loads = at->share[WW_PART_LOADS];
        const double own = loads > 0 ? loads / at->chain.loads_in_flight : 0;
        waits += own;
        whole.covered_cycles += own * at->chain.covered_cycles;
        whole.live_regs += own * at->chain.live_regs;
    }
    for (int link = 0; link < WW_LINK_COUNT && !has_links; link++) {
        whole.share[link] = 0;
    }
    whole.loads_in_flight = ww_ratio(1, waits);
    whole.covered_cycles = ww_or(whole.covered_cycles * whole.loads_in_flight, 0);
    whole.live_regs = ww_or(whole.live_regs * whole.loads_in_flight, 0);
    return whole;
}

// Lines and requests are counted for reads and writes together, and follow their sectors.
static double share_of_both(const ww_segment *segment, double reads, double writes)
{
    return ww_ratio(reads * segment->share[WW_PART_READS] + writes * segment->share[WW_PART_WRITES],
                    reads + writes);
}

void ww_segment_counts(const ww_segment *segment, const double *whole, double *part)
{
    for (int kind = 0; kind < WW_COUNT_KINDS; kind++) {
        part[kind] = whole[kind] * segment->share[part_of[kind]];
    }
    part[WW_GLOBAL_TAG_LOOKUPS] =
        whole[WW_GLOBAL_TAG_LOOKUPS] *
        share_of_both(segment, whole[WW_GLOBAL_LOAD_SECTORS], whole[WW_GLOBAL_STORE_SECTORS]);
    part[WW_L2_REQUESTS] = whole[WW_L2_REQUESTS] * share_of_both(segment, whole[WW_L2_READ_SECTORS],
                                                                 whole[WW_L2_WRITE_SECTORS]);
}
