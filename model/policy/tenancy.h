// What a kernel asks of an SM's resources and what the SM has: all that an allocation policy sees.
#ifndef WW_MODEL_POLICY_TENANCY_H
#define WW_MODEL_POLICY_TENANCY_H

#include "model/question/admission.h"
#include "model/question/job.h"
#include "model/solver/sm.h"

// Swap space is global memory: L1 holds some of it and L2 the rest. Costs are for one access.
typedef struct ww_swap_space {
    double cached_bytes;
    double hit_cycles;
    double miss_cycles;
    double l1_service_cycles;
    double port_service_cycles;
    double pooled_service_cycles; // in L2 itself, which all SMs share
} ww_swap_space;

typedef struct ww_tenancy {
    int warps_per_block;
    int phase_count;
    ww_phase phases[WW_MAX_PHASES]; // their shares sum to 1
    double shared_accesses;         // for each instruction
    double instructions;            // that this SM runs in the launch

    int warp_size;
    int warp_slots;
    int block_slots;
    double regs; // for each lane of a warp
    double smem_bytes;
    // What fits when each holds its largest need for good.
    int static_warps;  // by warp slots and registers
    int static_blocks; // by block slots and shared memory
    int least_blocks;  // where the blocks timed are the warps of a persistent block
    int most_blocks;   // under any policy: the kernel may throttle itself
    double alu_latency_cycles;
    double most_waited_share; // of instructions, those that the next one can be waiting for
    ww_swap_space swap;
} ww_tenancy;

// The job must be able to launch.
ww_tenancy ww_tenancy_of(const ww_job *job);

// Of a block's life, the share for which its average warp has not yet exited.
double ww_holding_share(const ww_sm_problem *problem);

// Those warps in blocks. What is left over starts one more block, which gets no further than its
// first barrier.
double ww_working_blocks(double warps, const ww_sm_problem *problem,
                         const ww_policy_constants *fitted);

// Warps that exit early make room for more blocks, as far as the limit on blocks allows.
ww_admission ww_admission_of(const ww_tenancy *tenancy, double warps, double working_blocks,
                             double block_limit, const ww_sm_problem *problem);

// Restates blocks that overlap in that way as fewer blocks with less to wait for at their end.
void ww_reuse_exited_warps(const ww_admission *admission, ww_sm_problem *problem);

#endif
