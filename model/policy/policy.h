// A policy is a const struct of functions. These two kinds act in this order, after an
// execution policy (model/timing/execution.h) has rewritten the kernel.
#ifndef WW_MODEL_POLICY_POLICY_H
#define WW_MODEL_POLICY_POLICY_H

#include "model/policy/issue.h"
#include "model/policy/tenancy.h"
#include "model/solver/sm.h"

// Decides what is resident. `block` has no functions: it is the occupancy calculation itself.
typedef struct ww_allocation_policy {
    const char *name;
    // `problem` is the SM's with whole blocks resident.
    ww_admission (*admit)(const ww_tenancy *tenancy, const ww_sm_problem *problem,
                          const ww_policy_settings *settings);
    // Changes the problem of one wave, which has at most the admitted blocks.
    void (*burden)(const ww_tenancy *tenancy, const ww_admission *admission,
                   const ww_policy_settings *settings, ww_sm_problem *problem,
                   ww_policy_report *report);
} ww_allocation_policy;

// Decides which warp issues, by equations and in the simulator. Each has a row in schedulers.def.
typedef struct ww_scheduler_policy {
    void (*solve)(const ww_sm_problem *problem, const ww_policy_settings *settings,
                  ww_sm_state *state);
    ww_issue_rule rule;
} ww_scheduler_policy;

#define WW_SCHEDULER(id, policy, name, favours_oldest) extern const ww_scheduler_policy policy;
#include "model/question/schedulers.def"
#undef WW_SCHEDULER
extern const ww_allocation_policy ww_by_warp, ww_zorua;

const ww_allocation_policy *ww_allocation_policy_of(const ww_policy_settings *settings);
const ww_scheduler_policy *ww_scheduler_policy_of(const ww_policy_settings *settings);

// Sets the job's resident blocks by its allocation policy.
void ww_admit_job(ww_job *job);

// Puts the job's allocation policy into one wave's problem, and starts that wave's report.
void ww_burden_wave(const ww_job *job, ww_sm_problem *problem, ww_policy_report *report);

#endif
