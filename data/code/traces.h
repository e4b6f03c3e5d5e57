// Records, for the simulator, what the warps of one SM's blocks execute.
#ifndef WW_DATA_CODE_TRACES_H
#define WW_DATA_CODE_TRACES_H

#include "data/code/run/run.h"
#include "model/simulator/launch.h"

// Takes whole rounds of resident blocks while WW_TRACE_BUDGET lasts. Where it does not hold one
// round, it takes the start of each block. Fails for code that the simulator cannot run. Free the
// traces after a failure too.
bool ww_record_traces(const ww_run_request *request, const ww_sm_share *share, ww_traces *traces,
                      ww_error *error);
void ww_traces_free(ww_traces *traces);

#endif
