// The 80% interval around a prediction.
#ifndef WW_MODEL_INTERVAL_H
#define WW_MODEL_INTERVAL_H

#include "model/question/job.h"

// Half the interval's width, in the logarithm of time. All else in the prediction must be filled.
double ww_interval_spread(const ww_job *job, const ww_prediction *prediction);

// Whether the difference between two predictions for one launch is inside the model's error.
bool ww_is_tie(const ww_prediction *a, const ww_prediction *b);

#endif
