// The measured launches that constants are fitted on, grouped by who measured them.
#ifndef WW_EXPLORE_ACCURACY_SAMPLES_H
#define WW_EXPLORE_ACCURACY_SAMPLES_H

#include "model/predict.h"

typedef struct ww_sample {
    ww_profile profile;
    ww_gpu gpu;
    char *label; // file and launch
    size_t source;
    double weight;
} ww_sample;

// A source is a folder of profiles.
typedef struct ww_samples {
    ww_sample *samples;
    size_t count;
    char **sources;
    size_t source_count;
} ww_samples;

// Every distinct launch under the paths that has a time and can be predicted blind. A file in a
// folder that is no profile is passed over with a warning. Free the samples after a failure too.
bool ww_load_samples(char *const *paths, void (*warn)(const char *, void *), ww_samples *samples,
                     ww_error *error);
void ww_samples_free(ww_samples *samples);

#endif
