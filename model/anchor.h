// Fits the few things that counts cannot tell to a profile's measured time and stall reasons.
#ifndef WW_MODEL_ANCHOR_H
#define WW_MODEL_ANCHOR_H

#include "model/question/job.h"

// The job is the profiled point, and must have resident blocks.
ww_tuning ww_anchor(ww_job *job, ww_first_guess *guess);

#endif
