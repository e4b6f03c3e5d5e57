// The 80% interval around a prediction.
#ifndef WW_MODEL_INTERVAL_H
#define WW_MODEL_INTERVAL_H

#include "model/question/job.h"

// Fills the interval and the footing. All else in the prediction must be filled.
void ww_set_interval(const ww_job *job, double ragged_share, ww_prediction *prediction);

// Raises the low end to the time at the GPU's peak rates, where the counts are the profile's own.
void ww_bound_interval(const ww_job *job, double peak_us, ww_prediction *prediction);

// Widens the interval to hold the time that another plausible need for registers gives.
void ww_span_time(double other_us, ww_prediction *prediction);

// Half the width of a speed-up's 80% interval, in its logarithm: the interval runs from
// speedup / exp(spread) to speedup * exp(spread). The two are predictions for one kernel, whose
// counts may have been edited in between. The error that they share cancels, so a prediction
// against itself gives 0. Unknown where either cannot launch.
double ww_paired_spread(const ww_prediction *before, const ww_prediction *after);

typedef struct ww_speedup_range {
    double low;
    double high;
} ww_speedup_range;

ww_speedup_range ww_speedup_interval(const ww_prediction *before, const ww_prediction *after);

// Whether the difference between two predictions for one launch is inside the model's error.
bool ww_is_tie(const ww_prediction *a, const ww_prediction *b);

#endif
