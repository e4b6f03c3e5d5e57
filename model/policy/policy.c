#include "model/policy/policy.h"

#include "model/demands/demands.h"
#include "model/policy/order.h"

static void share_fairly(const ww_sm_problem *problem, const ww_policy_settings *settings,
                         ww_sm_state *state)
{
    (void)settings;
    ww_solve_sm(problem, state);
    state->policy.phase_divergence = ww_phase_divergence(problem, state);
}

static const ww_allocation_policy whole_blocks = {"block", NULL, NULL};
// NVIDIA does not say how its schedulers choose; the simulator takes them to be greedy.
const ww_scheduler_policy ww_native = {share_fairly, {.pick = ww_pick_greedily}};

const ww_allocation_policy *ww_allocation_policy_of(const ww_policy_settings *settings)
{
    static const ww_allocation_policy *const policies[WW_ALLOCATION_COUNT] = {
        &whole_blocks, &ww_by_warp, &ww_zorua};
    return policies[settings->allocation];
}

const ww_scheduler_policy *ww_scheduler_policy_of(const ww_policy_settings *settings)
{
    static const ww_scheduler_policy *const policies[WW_SCHEDULER_COUNT] = {
#define WW_SCHEDULER(id, policy, name, favours_oldest) &(policy),
#include "model/question/schedulers.def"
#undef WW_SCHEDULER
    };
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

void ww_admit_job(ww_job *job)
{
    const ww_allocation_policy *allocation = ww_allocation_policy_of(&job->config->policy);
    const double blocks = job->occupancy.blocks_per_sm;
    job->resident_blocks = blocks;
    if (blocks <= 0 || !allocation->admit) {
        return;
    }
    const ww_traffic traffic = ww_traffic_of(job, job->occupancy.warps_per_sm);
    ww_sm_problem problem;
    ww_sm_problem_of(job, &traffic, blocks, job->gpu->sm_count, &problem);
    const ww_tenancy tenancy = ww_tenancy_of(job);
    job->admission = allocation->admit(&tenancy, &problem, &job->config->policy);
    job->resident_blocks = job->admission.blocks;
    show_in_occupancy(job);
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
