// The values that one knob takes.
#ifndef WW_EXPLORE_SPACE_AXIS_H
#define WW_EXPLORE_SPACE_AXIS_H

#include "model/question/knobs.h"

enum { WW_MAX_AXIS_VALUES = 1000000 };

typedef struct ww_axis_value {
    double number;    // the value; a factor where relative; for `gpu`, an index into gpus
    int width;        // the x extent of a block given as a shape, or WW_UNSET
    bool is_relative; // to the baseline, as in 0.5x
    int depth;        // the shape's z extent
} ww_axis_value;

typedef struct ww_axis {
    const ww_knob *knob;
    char *text; // VALUES, as typed
    size_t count;
    ww_axis_value *values;
    ww_gpu *gpus; // for the knob `gpu`, else NULL
} ww_axis;

// VALUES is a list with commas. An item is a value (64, 48K, 32x8, gto, h100), a factor (0.5x),
// first:last[:step], or first:last:x2 to multiply at each step. The knob need not be in ww_knobs.
bool ww_axis_parse(const ww_knob *knob, const char *values, ww_axis *axis, ww_error *error);
void ww_axis_free(ww_axis *axis);

// The value at a place. A factor is applied to `baseline`, rounded, and kept in the knob's range.
double ww_axis_number(const ww_axis *axis, size_t place, double baseline);

#endif
