#include "data/code/run/run.h"

bool ww_run_kernel(const ww_run_request *request, ww_run *run, ww_error *error)
{
    (void)request;
    *run = (ww_run){0};
    return ww_fail(error, "this build has no executor yet");
}

void ww_run_free(ww_run *run)
{
    ww_counters_free(&run->counters);
}

bool ww_runs_agree(const ww_run *original, const ww_run *other, ww_error *why)
{
    (void)original;
    (void)other;
    return ww_fail(why, "this build has no executor yet");
}
