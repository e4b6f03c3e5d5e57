// Runs a kernel's machine code on the CPU, and gives the profile that a profiler would.
// The method is in docs/internals/executor.md. Any number of threads may run at once.
#ifndef WW_DATA_CODE_RUN_RUN_H
#define WW_DATA_CODE_RUN_RUN_H

#include "data/code/run/run_types.h"

// Free the result after a failure too.
bool ww_run_kernel(const ww_run_request *request, ww_run *run, ww_error *error);
void ww_run_free(ww_run *run);

// Whether a run at another launch shape does the work of the original: it writes the same places,
// reads as much or less only by sharing, and breaks no bound that the original keeps. If not, `why`
// says what differs. Agreement is evidence and no proof, since values are not compared.
bool ww_runs_agree(const ww_run *original, const ww_run *other, ww_error *why);

// Every instruction of one block, by its place in launch order. Each warp's come in their order,
// and the warps take turns at barriers and loops' heads.
bool ww_trace_block(const ww_run_request *request, long long block, ww_trace_visitor *visit,
                    void *context, ww_error *error);

#endif
