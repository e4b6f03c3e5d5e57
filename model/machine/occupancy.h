// How many blocks fit on one SM: exact integer arithmetic.
#ifndef WW_MODEL_MACHINE_OCCUPANCY_H
#define WW_MODEL_MACHINE_OCCUPANCY_H

#include "model/machine/features.h"
#include "model/machine/station.h"

// What one block asks for. Fields that may be WW_UNSET say so.
typedef struct ww_block_needs {
    int threads;
    int regs;       // a thread; VGPRs on AMD
    int smem_bytes; // static plus dynamic, without the driver's reserve
    int named_barriers;
    int agprs;          // or WW_UNSET
    int sgprs;          // or WW_UNSET
    int carveout_bytes; // WW_UNSET: the smallest size that keeps the occupancy
    int cluster_blocks; // or WW_UNSET
    unsigned features;  // a bit for each ww_feature
} ww_block_needs;

typedef enum ww_limit {
    WW_LIMIT_WARPS,
    WW_LIMIT_BLOCKS,
    WW_LIMIT_REGISTERS,
    WW_LIMIT_SHARED_MEMORY,
    WW_LIMIT_BARRIERS,
    WW_LIMIT_SGPRS,
    WW_LIMIT_CLUSTER,
    WW_LIMIT_FEATURES,
    WW_LIMIT_COUNT
} ww_limit;

extern const ww_label ww_limit_labels[WW_LIMIT_COUNT];

typedef struct ww_occupancy {
    int blocks_per_sm; // 0: cannot launch
    int warps_per_block;
    int warps_per_sm;
    double occupancy;
    int blocks_allowed[WW_LIMIT_COUNT]; // by each limit alone; INT_MAX where it does not apply
    unsigned limiters;                  // a bit for each ww_limit that binds
    int carveout_bytes;                 // the size used
    int l1_bytes;                       // what that leaves as cache
} ww_occupancy;

ww_occupancy ww_occupancy_of(const ww_gpu *gpu, const ww_block_needs *needs);

// The blocks that the whole GPU holds at once. `cluster_blocks` may be WW_UNSET. More SMs never
// hold fewer.
double ww_wave_blocks(const ww_gpu *gpu, int cluster_blocks, double blocks_per_sm);

int ww_largest_cluster(const ww_gpu *gpu);

// Needs with no shared memory, one barrier and all that is optional unset.
ww_block_needs ww_block_needs_of(int threads, int regs);

// What the hardware sets aside, after rounding to its granules.
int ww_allocated_regs_per_warp(const ww_gpu *gpu, const ww_block_needs *needs);
int ww_allocated_smem_bytes(const ww_gpu *gpu, const ww_block_needs *needs);

// The figure that LLVM prints as "Occupancy" for an AMD kernel. It does not round what the
// registers allow down to whole workgroups, so it can be above what is resident.
int ww_compiler_waves_per_simd(const ww_gpu *gpu, const ww_block_needs *needs);

#endif
