// Turns the suite's calibration kernels into a GPU's figures, each with its uncertainty.
#ifndef WW_EXPLORE_ACCURACY_CALIBRATION_H
#define WW_EXPLORE_ACCURACY_CALIBRATION_H

#include "data/catalogue/gpu_file.h"
#include "data/profiles/suite_results.h"

enum { WW_MAX_ESTIMATES = 40 };

typedef struct ww_estimate {
    const char *name; // the figure's key, or the kernel's name where the model has no such figure
    ww_gpu_figure figure; // WW_GPU_FIGURE_COUNT where it has none
    const char *unit;
    const char *kernel;
    size_t points;
    double value;       // unknown where it could not be fitted
    double uncertainty; // half of the 95% interval, from the scatter of the points about the fit
    double catalogue;   // the figure before calibration, or unknown
    const char *unused_because; // NULL where it goes into the GPU file
} ww_estimate;

typedef struct ww_calibration {
    ww_gpu_record card; // the recorded attributes over the catalogue, before any estimate
    const char *caveat; // see ww_suite_caveat
    ww_estimate estimates[WW_MAX_ESTIMATES];
    size_t count;
} ww_calibration;

// Fails where not one figure can be fitted.
bool ww_calibrate(const ww_suite *suite, ww_calibration *calibration, ww_error *error);

// The file starts from a catalogue entry, and needs nothing from the results folder.
bool ww_write_calibrated_gpu(const ww_calibration *calibration, const char *path, ww_error *error);

#endif
