// Turns a job into the problem that one SM faces.
#ifndef WW_MODEL_DEMANDS_DEMANDS_H
#define WW_MODEL_DEMANDS_DEMANDS_H

#include "model/demands/caches.h"
#include "model/solver/sm.h"

// With `blocks` resident on each of `busy_sms` SMs, which share the memory system.
void ww_sm_problem_of(const ww_job *job, const ww_traffic *traffic, double blocks, double busy_sms,
                      ww_sm_problem *problem);

#endif
