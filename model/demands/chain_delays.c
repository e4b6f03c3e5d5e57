#include "model/demands/chain_delays.h"

// Some pipes take a warp every cycle and some every other, and the load/store unit takes one every
// third or fourth. The profiler's `selected` and `wait` stalls give these averages.
static const double issue_gap_cycles = 1.5;
static const double access_gap_cycles = 2; // more, after a load or store
// The lowest cap that ptxas takes.
static const double fewest_regs = 16;

// A matrix instruction that is off the chain still holds its warp until the pipe has taken it.
static double tensor_cycles(const ww_job *job)
{
    const double *count = job->work.count;
    const ww_gpu *gpu = job->gpu;
    const double chained = job->work.chain.share[WW_LINK_TENSOR];
    const double unchained =
        ww_max(1 - chained - ww_ratio(count[WW_TENSOR_ASYNC], count[WW_TENSOR]), 0);
    return chained * count[WW_TENSOR] * gpu->tensor_latency_cycles +
           unchained * gpu->schedulers *
               ww_ratio(count[WW_TENSOR_MACS], gpu->tensor_macs_per_cycle);
}

double ww_chain_cycles(const ww_job *job)
{
    const double *count = job->work.count;
    const double *share = job->work.chain.share;
    const ww_gpu *gpu = job->gpu;
    const double accesses = count[WW_GLOBAL_LOADS] + count[WW_GLOBAL_STORES] +
                            count[WW_SHARED_LOADS] + count[WW_SHARED_STORES] +
                            count[WW_LOCAL_LOADS] + count[WW_LOCAL_STORES] + count[WW_ASYNC_COPIES];
    const double cycles = count[WW_INSTRUCTIONS] * (share[WW_LINK_ISSUE] * issue_gap_cycles +
                                                    share[WW_LINK_ALU] * gpu->alu_latency_cycles) +
                          accesses * access_gap_cycles +
                          count[WW_BRANCHES] * gpu->fitted.branch_cycles +
                          count[WW_FP64] * share[WW_LINK_FP64] * gpu->fp64_latency_cycles +
                          count[WW_SPECIAL] * share[WW_LINK_SPECIAL] * gpu->special_latency_cycles +
                          (count[WW_SHUFFLES] + count[WW_CONSTANT_LOADS]) * share[WW_LINK_SHUFFLE] *
                              gpu->shuffle_latency_cycles +
                          (count[WW_SHARED_LOADS] + count[WW_SHARED_ATOMICS]) *
                              share[WW_LINK_SHARED] * gpu->shared_latency_cycles +
                          tensor_cycles(job);
    return ww_max(cycles, count[WW_INSTRUCTIONS]);
}

// Under a cap the compiler starts loads later, so that fewer results wait in registers at once. The
// share of its hoisting that is left falls from the segment's live registers to the lowest cap.
static double share_still_hoisted(const ww_job *job)
{
    const double built = job->prepared->profile.launch.regs;
    const double live = job->work.chain.live_regs;
    const double needed = live > 0 ? ww_min(live, built) : built;
    return job->needs.regs < needed
               ? ww_ratio(ww_max(job->needs.regs - fewest_regs, 0), needed - fewest_regs)
               : 1;
}

double ww_chain_loads_in_flight(const ww_job *job)
{
    const double built = job->work.chain.loads_in_flight;
    return built - ww_max(built - 1, 0) * (1 - share_still_hoisted(job));
}

// A block's warps start a batch together, and its last load returns behind all their others. The
// work that covers a wait hides most of a long one, and never quite all of a short one.
double ww_chain_exposed_cycles(const ww_job *job, const ww_traffic *traffic, double waits,
                               double cycles)
{
    const double others = ww_max(1 - 1 / ww_chain_loads_in_flight(job), 0);
    const double whole = cycles + others * job->occupancy.warps_per_block * traffic->global_misses *
                                      WW_SECTOR_BYTES / job->gpu->sm_l2_bytes_per_cycle;
    const double covered = waits * job->work.chain.covered_cycles * share_still_hoisted(job);
    return ww_ratio(whole * whole, whole + covered);
}
