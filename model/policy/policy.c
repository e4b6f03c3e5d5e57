#include "model/policy/policy.h"

#include "model/demands/demands.h"
#include "model/policy/order.h"

// Zorua's paper gives the tables' limits, units and latency. The controller's constants and the
// heat of swapped state are assumed: see docs/policies.md.
ww_policy_settings ww_policy_defaults(void)
{
    return (ww_policy_settings){.unroll_warps = 4,
                                .fetch_width = 1,
                                .zorua = {.threshold = 0.1,
                                          .step = 0.04,
                                          .max_threshold = 1,
                                          .deadband_cycles = 16,
                                          .epoch_cycles = 2048,
                                          .table_cycles = 2,
                                          .swap_heat = 0.1,
                                          .logical_warps = 64,
                                          .logical_blocks = 16,
                                          .regs_unit = 4,
                                          .smem_unit_bytes = 1024},
                                .fitted = {
#define FITTED(name, value, help) value,
#include "model/question/policy_fitted.def"
#undef FITTED
                                }};
}

static void share_fairly(const ww_sm_problem *problem, const ww_policy_settings *settings,
                         ww_sm_state *state)
{
    (void)settings;
    ww_solve_sm(problem, state);
    state->policy.phase_divergence = ww_phase_divergence(problem, state);
}

static const ww_execution_policy as_written = {"block", ww_run_job};
static const ww_allocation_policy whole_blocks = {"block", NULL, NULL};
static const ww_scheduler_policy native = {"native", share_fairly};

const ww_execution_policy *ww_execution_policy_of(const ww_policy_settings *settings)
{
    static const ww_execution_policy *const policies[WW_EXECUTION_COUNT] = {
        &as_written, &ww_aggregate, &ww_shuffle, &ww_delegate, &ww_throttle};
    return policies[settings->execution];
}

const ww_allocation_policy *ww_allocation_policy_of(const ww_policy_settings *settings)
{
    static const ww_allocation_policy *const policies[WW_ALLOCATION_COUNT] = {
        &whole_blocks, &ww_by_warp, &ww_zorua};
    return policies[settings->allocation];
}

const ww_scheduler_policy *ww_scheduler_policy_of(const ww_policy_settings *settings)
{
    static const ww_scheduler_policy *const policies[WW_SCHEDULER_COUNT] = {
        &native, &ww_lrr, &ww_gto, &ww_saws, &ww_mwf, &ww_baws};
    return policies[settings->scheduler];
}

// More blocks may need a larger carve-out, which comes out of L1.
static void show_in_occupancy(ww_job *job)
{
    ww_occupancy *occupancy = &job->occupancy;
    occupancy->warps_per_sm = (int)lround(job->admission.warps);
    occupancy->blocks_per_sm = ww_divide_up(occupancy->warps_per_sm, occupancy->warps_per_block);
    occupancy->occupancy = ww_min((double)occupancy->warps_per_sm / job->gpu->max_warps_per_sm, 1);
    ww_block_needs needs = job->needs;
    if (needs.carveout_bytes == WW_UNSET) {
        needs.carveout_bytes =
            ww_max_int((int)ceil(job->resident_blocks) * ww_allocated_smem_bytes(job->gpu, &needs),
                       occupancy->carveout_bytes);
        const ww_occupancy carved = ww_occupancy_of(job->gpu, &needs);
        occupancy->carveout_bytes = carved.carveout_bytes;
        occupancy->l1_bytes = carved.l1_bytes;
    }
}

static void admit(ww_job *job, const ww_allocation_policy *allocation)
{
    const double blocks = job->occupancy.blocks_per_sm;
    const ww_traffic traffic = ww_traffic_of(job, job->occupancy.warps_per_sm);
    ww_sm_problem problem;
    ww_sm_problem_of(job, &traffic, blocks, job->gpu->sm_count, &problem);
    const ww_tenancy tenancy = ww_tenancy_of(job);
    job->admission = allocation->admit(&tenancy, &problem, &job->config->policy);
    job->resident_blocks = job->admission.blocks;
    show_in_occupancy(job);
}

void ww_run_job(ww_job *job, ww_timing *timing)
{
    const ww_allocation_policy *allocation = ww_allocation_policy_of(&job->config->policy);
    job->resident_blocks = job->occupancy.blocks_per_sm;
    if (job->resident_blocks <= 0) {
        return;
    }
    if (allocation->admit) {
        admit(job, allocation);
    }
    ww_time_job(job, timing);
}

void ww_burden_wave(const ww_job *job, ww_sm_problem *problem, ww_policy_report *report)
{
    const ww_policy_settings *settings = &job->config->policy;
    const ww_allocation_policy *allocation = ww_allocation_policy_of(settings);
    *report = (ww_policy_report){.register_hit_share = 1, .smem_hit_share = 1};
    if (allocation->burden) {
        const ww_tenancy tenancy = ww_tenancy_of(job);
        allocation->burden(&tenancy, &job->admission, settings, problem, report);
    }
    report->working_warps = problem->cycle.blocks * problem->cycle.warps_per_block;
}
