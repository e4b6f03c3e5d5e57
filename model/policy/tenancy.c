#include "model/policy/tenancy.h"

#include "model/policy/order.h"

// Shares of the allocation. On average 68% of the registers and 45% of the shared memory are live,
// as Zorua's authors measured over windows of 5,000 cycles; the shape is assumed.
static const struct {
    double time, regs, smem;
} default_phases[] = {{0.3, 0.467, 0.083}, {0.4, 1, 1}, {0.3, 0.467, 0.083}};

// Assumed: swapped state keeps this much of L1 against the kernel's own data.
static const double swap_cache_share = 0.5;

// A cap lowers the phases above it, and shared memory follows the block's size.
static void set_phases(const ww_job *job, ww_tenancy *tenancy)
{
    const ww_hints *hints = &job->prepared->profile.hints;
    const ww_block_needs *needs = &job->needs;
    const double smem_profiled = job->prepared->baseline.needs.smem_bytes;
    const bool is_stated = hints->phase_count > 0;
    tenancy->phase_count = is_stated ? hints->phase_count : (int)WW_LENGTH(default_phases);
    double total = 0;
    for (int i = 0; i < tenancy->phase_count; i++) {
        const ww_phase *stated = &hints->phases[i];
        const double regs = is_stated ? stated->regs + job->rewrite.added_regs
                                      : default_phases[i].regs * needs->regs;
        const double smem_share = !is_stated          ? default_phases[i].smem
                                  : smem_profiled > 0 ? stated->smem_bytes / smem_profiled
                                                      : 1;
        tenancy->phases[i] =
            (ww_phase){.time_share = is_stated ? stated->time_share : default_phases[i].time,
                       .regs = (int)ww_clamp(round(regs), 1, needs->regs),
                       .smem_bytes = (int)(ww_clamp(smem_share, 0, 1) * needs->smem_bytes) +
                                     job->gpu->smem_reserved_bytes};
        total += tenancy->phases[i].time_share;
    }
    for (int i = 0; i < tenancy->phase_count; i++) {
        double *share = &tenancy->phases[i].time_share;
        *share = total > 0 ? *share / total : 1.0 / tenancy->phase_count;
    }
}

static int static_warps(const ww_job *job)
{
    ww_block_needs one_warp = job->needs;
    one_warp.threads = job->gpu->warp_size;
    const ww_occupancy alone = ww_occupancy_of(job->gpu, &one_warp);
    const int *allowed = alone.blocks_allowed;
    return ww_min_int(allowed[WW_LIMIT_WARPS],
                      ww_min_int(allowed[WW_LIMIT_REGISTERS], allowed[WW_LIMIT_SGPRS]));
}

// An execution policy throttles by lowering the occupancy below all of its limits.
static int most_blocks(const ww_occupancy *occupancy)
{
    for (int limit = 0; limit < WW_LIMIT_COUNT; limit++) {
        if (occupancy->blocks_allowed[limit] <= occupancy->blocks_per_sm) {
            return WW_MAX_WARPS_PER_SM / occupancy->warps_per_block;
        }
    }
    return occupancy->blocks_per_sm;
}

ww_tenancy ww_tenancy_of(const ww_job *job)
{
    const ww_gpu *gpu = job->gpu;
    const double *count = job->work.count;
    const int *allowed = job->occupancy.blocks_allowed;
    const int block_slots = ww_min_int(allowed[WW_LIMIT_BLOCKS], allowed[WW_LIMIT_BARRIERS]);
    const double line_bytes = (double)WW_WORD_BYTES * gpu->warp_size;
    ww_tenancy tenancy = {
        .warps_per_block = job->occupancy.warps_per_block,
        .shared_accesses =
            (count[WW_SHARED_LOADS] + count[WW_SHARED_STORES] + count[WW_SHARED_ATOMICS]) /
            count[WW_INSTRUCTIONS],
        .instructions = count[WW_INSTRUCTIONS] / gpu->sm_count,
        .warp_size = gpu->warp_size,
        .warp_slots = gpu->max_warps_per_sm,
        .block_slots = block_slots,
        .regs = (double)gpu->regs_per_sm / gpu->warp_size,
        .smem_bytes = job->needs.carveout_bytes == WW_UNSET ? gpu->smem_per_sm_bytes
                                                            : job->occupancy.carveout_bytes,
        .static_warps = static_warps(job),
        .static_blocks = ww_min_int(block_slots, allowed[WW_LIMIT_SHARED_MEMORY]),
        .least_blocks = job->rewrite.joined_warps,
        .most_blocks = most_blocks(&job->occupancy),
        .alu_latency_cycles = gpu->alu_latency_cycles,
        .most_waited_share = ww_or(1 / job->prepared->profile.hints.instruction_parallelism,
                                   gpu->fitted.dependent_share),
        .swap = {.cached_bytes = swap_cache_share * job->occupancy.l1_bytes,
                 .hit_cycles = gpu->l1_latency_cycles,
                 .miss_cycles = gpu->l2_latency_cycles,
                 .l1_service_cycles = line_bytes / WW_LINE_BYTES / gpu->l1_wavefronts_per_cycle,
                 .port_service_cycles = line_bytes / gpu->sm_l2_bytes_per_cycle,
                 .pooled_service_cycles = line_bytes * gpu->sm_count / gpu->l2_bytes_per_cycle}};
    set_phases(job, &tenancy);
    return tenancy;
}

// How long the average warp waits for its block's last, in a phase with no queues.
static double early_cycles(const ww_sm_problem *problem)
{
    const ww_block_cycle *cycle = &problem->cycle;
    return (ww_last_arrival(cycle->warps_per_block, cycle->skew) - 1) * cycle->phase_instructions *
           problem->network.alone_cycles;
}

double ww_holding_share(const ww_sm_problem *problem)
{
    return 1 - (1 - problem->barrier_share) * early_cycles(problem) /
                   ww_unhindered_phase_cycles(problem);
}

double ww_working_blocks(double warps, const ww_sm_problem *problem,
                         const ww_policy_constants *fitted)
{
    const double blocks = warps / problem->cycle.warps_per_block;
    const double whole = floor(blocks + WW_SLACK);
    const double first_phase = 1 - problem->barrier_share;
    const double credit =
        first_phase * (fitted->partial_credit + (1 - fitted->partial_credit) * first_phase);
    return whole + ww_max(blocks - whole, 0) * credit;
}

ww_admission ww_admission_of(const ww_tenancy *tenancy, double warps, double working_blocks,
                             double block_limit, const ww_sm_problem *problem)
{
    const int per_block = problem->cycle.warps_per_block;
    const double limit = ww_min(block_limit, tenancy->most_blocks);
    const double holding_share = ww_holding_share(problem);
    return (ww_admission){.blocks = ww_min(working_blocks / holding_share, limit),
                          .holding_share = holding_share,
                          .working_blocks = ww_min(working_blocks, limit),
                          .warps = ww_min(warps, limit * per_block)};
}

// Each block's cycle shortens as much as their number falls, so blocks that never queue would
// still finish at the same rate.
void ww_reuse_exited_warps(const ww_admission *admission, ww_sm_problem *problem)
{
    ww_block_cycle *cycle = &problem->cycle;
    if (cycle->blocks <= admission->working_blocks) {
        return;
    }
    const double early = early_cycles(problem);
    const double saved =
        (1 - admission->working_blocks / cycle->blocks) * ww_unhindered_phase_cycles(problem);
    const double left = ww_max(1 - ww_ratio(saved, early), 0);
    cycle->blocks = admission->working_blocks;
    cycle->skew *= left;
}
