// Times that a tuner measured on a GPU, and how the model's ranking holds against them.
#ifndef WW_EXPLORE_TUNE_MEASURED_H
#define WW_EXPLORE_TUNE_MEASURED_H

#include "explore/tune/tuning.h"

typedef struct ww_timings {
    size_t count; // as many as the problem's points, in their order
    double *times_us;
    size_t failed;    // rows with no time, which are left out
    char device[256]; // as the file names it, or ""
} ww_timings;

// Lists its points in the problem. It is a cache of Kernel Tuner's, KTT's output, T4 results, or a
// CSV with a column for each macro and one named time_us, time_ms or time (in ms).
bool ww_read_timings(const char *path, ww_problem *problem, ww_timings *measured, ww_error *error);
void ww_timings_free(ww_timings *measured);

double ww_measured_us(const ww_timings *measured, const ww_tuned *tuning,
                      const ww_tuned_point *tuned);

enum { WW_SHORTLISTS = 3 };
extern const int ww_shortlist_lengths[WW_SHORTLISTS];

// What too few points cannot tell is unknown.
typedef struct ww_tuning_score {
    double median_error_percent;
    double mean_error_percent;
    double median_ratio; // predicted over measured, which another clock would move
    double rank_correlation;
    double optimum_us; // of every point measured, tried or not
    // How far above it the best of our first few is, and that of as many drawn at random.
    double loss_percent[WW_SHORTLISTS];
    double random_loss_percent[WW_SHORTLISTS];
} ww_tuning_score;

bool ww_score_tuning(const ww_timings *measured, const ww_tuned *tuning, ww_tuning_score *score,
                     ww_error *error);

#endif
