// Guesses the times of variants that are not built from those that are, and says which to try next:
// a Gaussian process, and the greatest expected improvement. See docs/internals/tuning.md.
#ifndef WW_EXPLORE_TUNE_SURROGATE_H
#define WW_EXPLORE_TUNE_SURROGATE_H

#include <gsl/gsl_rng.h>

#include "model/base/error.h"

typedef struct ww_surrogate ww_surrogate;

// Writes a candidate's features, on any scale.
typedef void ww_describer(size_t candidate, double *features, const void *context);

// NULL for want of memory. It borrows the generator and the context.
ww_surrogate *ww_surrogate_new(size_t candidates, int features, ww_describer *describe,
                               const void *context, gsl_rng *random);
void ww_surrogate_free(ww_surrogate *surrogate);

// `times` has an entry for each candidate: 0 where it is not tried, infinity where it failed, and
// unknown where it is out of the running. Writes up to `wanted` that are not tried, and their
// count.
bool ww_surrogate_choose(ww_surrogate *surrogate, const double *times, size_t wanted,
                         size_t *chosen, size_t *count, ww_error *error);

#endif
