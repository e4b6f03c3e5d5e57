// Fits the model's constants to measured launches, and judges them on sources left out.
#ifndef WW_EXPLORE_ACCURACY_FIT_H
#define WW_EXPLORE_ACCURACY_FIT_H

#include "explore/accuracy/samples.h"

// ww_constants is all doubles, in the order of constants.def.
enum { WW_CONSTANT_COUNT = sizeof(ww_constants) / sizeof(double) };

typedef struct ww_constant_info {
    const char *name;
    double low;
    double high;
    size_t offset;
} ww_constant_info;

extern const ww_constant_info ww_constant_table[WW_CONSTANT_COUNT];

static inline double *ww_constant_at(ww_constants *constants, int index)
{
    return (double *)((char *)constants + ww_constant_table[index].offset);
}

typedef struct ww_fit_request {
    ww_constants prior;
    bool is_held[WW_CONSTANT_COUNT]; // at its prior
} ww_fit_request;

// Fills fits[source_count] with the fit on all samples. With folds, fits[source] is the fit
// without that source.
void ww_fit_constants(const ww_samples *samples, const ww_fit_request *request, bool has_folds,
                      ww_constants *fits);

// The blind prediction of a sample.
ww_prediction ww_predict_sample(const ww_sample *sample, const ww_constants *constants);

// Scales the two blind spreads so that the intervals hold 80% of a source's samples on average,
// each predicted with the constants of its source.
void ww_fit_spreads(const ww_samples *samples, const ww_constants *by_source,
                    ww_constants *constants);

#endif
