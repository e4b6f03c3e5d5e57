// Names what limits a launch: by the model, and by the profile's own loads and stalls.
#ifndef WW_MODEL_QUESTION_LIMITER_H
#define WW_MODEL_QUESTION_LIMITER_H

#include "model/question/job.h"

// The prediction needs its times, loads and stalls.
ww_bottleneck ww_bottleneck_of(const ww_job *job, const ww_prediction *prediction);

// For the profiled point, of which `anchored` is the model's own account.
ww_limiters ww_limiters_of(const ww_job *job, const ww_prediction *anchored);

#endif
