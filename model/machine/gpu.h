// A GPU as the model sees it. Each figure is also a knob: see model/question/knobs_gpu.def.
#ifndef WW_MODEL_MACHINE_GPU_H
#define WW_MODEL_MACHINE_GPU_H

#include <stdbool.h>

#include "model/machine/constants.h"

enum { WW_WORD_BYTES = 4, WW_SECTOR_BYTES = 32, WW_LINE_BYTES = 128, WW_SECTORS_PER_LINE = 4 };

// Tensor work is counted in FP16 multiply-adds. One in FP64 takes this many on the A100 and H100.
enum { WW_FP64_TENSOR_COST = 16 };

typedef enum ww_vendor { WW_VENDOR_NVIDIA, WW_VENDOR_AMD } ww_vendor;

typedef enum ww_basis { WW_BASIS_MEASURED, WW_BASIS_PUBLISHED, WW_BASIS_ESTIMATED } ww_basis;

enum { WW_MAX_CARVEOUTS = 12, WW_MAX_GPCS = 16, WW_MAX_WARPS_PER_SM = 256 };

typedef struct ww_gpu {
    char name[64];         // "a100"
    char display_name[96]; // "NVIDIA A100-SXM4-80GB"
    char architecture[16]; // "sm_80", "gfx90a"
    ww_vendor vendor;
    int cc_major;
    int cc_minor;
    ww_basis latency_basis; // how this card's memory latencies are known
    bool is_generic;        // stands for an architecture, or was built on one
    bool is_stock;          // a card as the catalogue has it, with no file or profile over it
    bool is_partition;
    bool l1_is_unified; // the carve-out comes out of l1_bytes
    int hardware_queues;
    // How the chip is built: see ww_note_layout. A what-if on a rate leaves them as they are.
    bool has_full_width_fp32;
    bool has_shared_fp64_unit;
    int built_sm_count;

    // What bounds occupancy.
    int sm_count;
    int warp_size;
    int schedulers;
    int max_warps_per_sm;
    int max_blocks_per_sm;
    int max_threads_per_block;
    int regs_per_sm;
    int regs_per_block;
    int max_regs_per_thread;
    int reg_granule; // registers are given to a warp in multiples of this
    int smem_per_sm_bytes;
    int smem_per_block_max_bytes;
    int smem_reserved_bytes;
    int smem_granule_bytes;
    int named_barriers_per_sm; // 0 where they never bind
    int max_cluster_blocks;    // 1 without thread-block clusters
    int sgprs_per_scheduler;   // AMD only
    int carveout_count;
    int carveout_bytes[WW_MAX_CARVEOUTS]; // ascending
    int gpc_count;                        // 0 where not known
    int gpc_sms[WW_MAX_GPCS]; // the SMs fill these in order, and again if there are more

    // Rates of one SM. A lane serves one thread a cycle.
    double clock_mhz;
    double issue_per_cycle; // warp instructions
    double fp32_lanes;
    double fp16_lanes; // packed pairs
    double fp64_lanes;
    double integer_lanes;
    double multiply_lanes; // 0: as integer_lanes
    double special_lanes;
    double lsu_lanes;
    double tensor_macs_per_cycle;      // dense FP16, accumulating in FP16; 0 without tensor cores
    double tensor_wide_macs_per_cycle; // the same, accumulating in FP32
    double tensor_fp64_macs_per_cycle; // 0: the FP16 rate over WW_FP64_TENSOR_COST
    double l1_wavefronts_per_cycle;    // of 128 bytes, L1 and shared memory
    double sm_l2_bytes_per_cycle;      // what one SM can draw from L2

    // The memory system.
    int l1_bytes; // with shared memory, where the two are one array
    int l2_partitions;
    double l2_bytes;
    double l2_bytes_per_cycle; // sustained by the whole GPU, a cycle of the SM clock
    double l2_packet_bytes;    // of that bandwidth, what one packet into L2 takes
    double l2_floor_clock_mhz; // below this SM clock, L2 keeps its own speed
    double dram_gb_per_s;      // peak at the pins
    double dram_efficiency;    // share of that peak which a stream of reads sustains

    // Latencies of one dependent instruction on an idle GPU.
    double alu_latency_cycles;
    double fp64_latency_cycles;
    double special_latency_cycles;
    double tensor_latency_cycles;
    double shuffle_latency_cycles;
    double shared_latency_cycles;
    double l1_latency_cycles;
    double l2_latency_cycles;
    double dram_extra_latency_ns; // a miss in L2 over a hit; it does not follow the SM clock

    // Fixed costs.
    double barrier_base_cycles;
    double barrier_per_warp_cycles;
    double atomic_same_address_cycles; // between two integer atomics on one word in L2
    double atomic_sectors_per_cycle;   // on different addresses, the whole GPU
    double block_refill_cycles;        // from a block's exit until its successor issues
    double block_dispatch_cycles;      // between two blocks started, the whole GPU
    double launch_overhead_us;         // an empty kernel's duration, as the profiler gives it

    ww_constants fitted;
} ww_gpu;

// L2 has a clock of its own, so its figures a cycle change with the SMs' clock.
void ww_set_clock(ww_gpu *gpu, double clock_mhz);

static inline double ww_multiply_lanes(const ww_gpu *gpu)
{
    return gpu->multiply_lanes > 0 ? gpu->multiply_lanes : gpu->integer_lanes;
}

// The rate at which FP64 tensor work is done, in the FP16 multiply-adds that count it.
static inline double ww_fp64_tensor_rate(const ww_gpu *gpu)
{
    return gpu->tensor_fp64_macs_per_cycle > 0
               ? WW_FP64_TENSOR_COST * gpu->tensor_fp64_macs_per_cycle
               : gpu->tensor_macs_per_cycle;
}

static inline bool ww_gpu_is_impossible(const ww_gpu *gpu)
{
    return gpu->l1_is_unified && gpu->smem_per_sm_bytes > gpu->l1_bytes;
}

#define WW_IMPOSSIBLE_GPU_WORDS                                                                    \
    "This GPU cannot exist: it has more shared memory than its L1 holds. Raise gpu.l1_bytes too."
static inline double ww_dram_bytes_per_us(const ww_gpu *gpu)
{
    return gpu->dram_gb_per_s * 1e3;
}

// An FP32 pipe takes a warp every cycle or every other, and a measured rate is near one of the two.
// Graphics parts have one narrow FP64 unit for the SM, behind the load/store queue.
static inline void ww_note_layout(ww_gpu *gpu)
{
    const double between_half_and_full = 0.75;
    gpu->has_full_width_fp32 =
        gpu->fp32_lanes > between_half_and_full * gpu->warp_size * gpu->issue_per_cycle;
    gpu->has_shared_fp64_unit = gpu->fp64_lanes <= gpu->schedulers;
    gpu->built_sm_count = gpu->sm_count;
}

#endif
