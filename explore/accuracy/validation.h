// Holds predictions against measured times: of the microbenchmark suite, or of any profiles.
#ifndef WW_EXPLORE_ACCURACY_VALIDATION_H
#define WW_EXPLORE_ACCURACY_VALIDATION_H

#include "explore/accuracy/outcomes.h"

// Each path is a suite's folder or a part of one, a profile, or a folder that holds either at any
// depth.
bool ww_validate(char *const *paths, ww_validation *validation, ww_error *error);
void ww_validation_free(ww_validation *validation);

// Puts each measurement beside the points of the store's sweeps that ask the same question.
bool ww_join_outcomes(const ww_validation *validation, ww_store *store, int *joined,
                      ww_error *error);

// In percent of the measured time. Unknown where there are no points.
typedef struct ww_errors {
    size_t points;
    double median;
    double mean;
    double worst;
} ww_errors;

typedef struct ww_score {
    size_t points;
    ww_errors blind;
    ww_errors anchored;
    // Of the anchored times for equal work: means over the groups of three points or more.
    size_t ranked_groups;
    double rank_correlation;
    double pick_loss_percent; // of the point that the model picks, over the best
    double worst_pick_loss_percent;
} ww_score;

// Of one family, or of all for NULL.
ww_score ww_score_of(const ww_outcome *outcomes, size_t count, const char *family);

#endif
