// Values as people type them, on the command line and in hand-written files.
#ifndef WW_DATA_IO_VALUES_H
#define WW_DATA_IO_VALUES_H

#include "model/question/knobs.h"

// `unit` is a knob's or a count's. "48K" and "48KiB" are 49152 bytes; "1.5 GHz" is 1500 MHz;
// "2ms" is 2000 us. What is ambiguous ("1,024") is refused with the cause.
bool ww_parse_quantity(const char *text, const char *unit, double *value, ww_error *error);

// "256", "32x8" or "(32, 8, 1)". Extents that are not given are 1.
bool ww_parse_shape(const char *text, long long shape[3], ww_error *error);

// A quantity, a shape (as its product) or a choice's name, checked against the knob's range.
bool ww_parse_knob_value(const ww_knob *knob, const char *text, double *value, ww_error *error);

#endif
