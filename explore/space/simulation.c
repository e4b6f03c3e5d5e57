#include "explore/space/simulation.h"

#include "data/code/traces.h"
#include "model/policy/policy.h"

// The equations scale a run to other work, shapes and caps; a trace is only of what was run.
static bool check_was_run(const ww_job *job, ww_error *error)
{
    const ww_launch *run = &job->prepared->profile.launch;
    if (ww_or(job->config->work, 1) != 1) {
        return ww_fail(error, "'work' has no trace; give the larger problem in --grid and --args");
    }
    if (job->needs.threads != run->block_threads || job->grid_blocks != run->grid_blocks) {
        return ww_fail(error, "the code does other work in that shape, so it has no trace there");
    }
    return job->needs.regs >= run->regs ||
           ww_fail(error, "there is no build with %d registers; give the source or PTX as --source",
                   job->needs.regs);
}

bool ww_simulate_point(const ww_code_question *question, const ww_point *point,
                       ww_simulation *simulation, ww_error *error)
{
    bool has_cap = false;
    const ww_rerun *run = ww_rerun_for(point->launch, &point->scenario, &has_cap);
    const ww_prepared_launch *launch = run ? run->launch : point->launch;
    const ww_config config =
        run ? ww_rerun_config(&point->scenario, has_cap) : point->scenario.config;
    ww_job job;
    ww_job_of(&launch->prepared, &point->scenario.gpu, &config, &job);
    ww_admit_job(&job);

    ww_sm_share share;
    ww_runnable program;
    ww_call call;
    ww_run_request request;
    ww_arguments arguments = {0};
    ww_traces traces = {0};
    const bool ok =
        check_was_run(&job, error) && ww_sm_share_of(&job, &share, error) &&
        ww_code_of_run(question, point->launch, run, &program, &call, error) &&
        ww_request_of_call(&program, &call, &launch->gpu, &request, &arguments, error) &&
        ww_record_traces(&request, &share, &traces, error) &&
        ww_simulate_launch(&job, &share, &traces, simulation, error);
    ww_traces_free(&traces);
    ww_arguments_free(&arguments);
    return ok;
}
