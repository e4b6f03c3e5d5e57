// Fits the few things that counts cannot tell to a profile's measured time, loads and stalls.
#ifndef WW_MODEL_ANCHOR_H
#define WW_MODEL_ANCHOR_H

#include "model/question/job.h"

// The job is the profiled point, and must have resident blocks. `guess` gets what its counts alone
// give.
ww_tuning ww_anchor(ww_job *job, ww_first_guess *guess);

#endif
