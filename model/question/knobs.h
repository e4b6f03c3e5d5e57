// One table of knobs drives --set, --vary, GPU files, help and the store.
#ifndef WW_MODEL_QUESTION_KNOBS_H
#define WW_MODEL_QUESTION_KNOBS_H

#include <stddef.h>

#include "model/base/error.h"
#include "model/question/config.h"

typedef enum ww_knob_type {
    WW_KNOB_INT,
    WW_KNOB_INT64,
    WW_KNOB_REAL,
    WW_KNOB_BOOL,
    WW_KNOB_CHOICE, // an enum; the value is an index into choices
    WW_KNOB_GPU     // a whole GPU, by name: it has no number, and data/ resolves it
} ww_knob_type;

typedef enum ww_knob_group {
    WW_KNOBS_LAUNCH,   // what a programmer can change today
    WW_KNOBS_HARDWARE, // policies that need other hardware
    WW_KNOBS_GPU,      // gpu, clock and gpu.NAME
    WW_KNOBS_MODEL     // model.NAME: the fitted constants
} ww_knob_group;

typedef struct ww_knob {
    const char *name;
    ww_knob_group group;
    ww_knob_type type;
    size_t offset; // in ww_scenario
    const char *unit;
    double low;
    double high;
    const char *help;
    const char *const *choices; // ends in NULL
} ww_knob;

extern const ww_knob ww_knobs[];
extern const size_t ww_knob_count;

// Ignores case. For an unknown name, gives NULL and an error with the nearest name.
const ww_knob *ww_knob_find(const char *name, ww_error *error);

// Whether the value is in range, and whole where it must be.
bool ww_knob_check(const ww_knob *knob, double value, ww_error *error);

// The value must have passed ww_knob_check.
void ww_knob_set(const ww_knob *knob, ww_scenario *scenario, double value);

// Unknown where the knob is unset.
double ww_knob_get(const ww_knob *knob, const ww_scenario *scenario);

#endif
