// The model's fitted constants. Their values are in data/fitted/model.ini.
#ifndef WW_MODEL_MACHINE_CONSTANTS_H
#define WW_MODEL_MACHINE_CONSTANTS_H

typedef struct ww_constants {
#define WW_CONSTANT(name, unit, low, high, help) double name;
#include "model/machine/constants.def"
#undef WW_CONSTANT
} ww_constants;

#endif
