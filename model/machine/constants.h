// The model's fitted constants. Their values are in data/fitted/model.ini.
#ifndef WW_MODEL_MACHINE_CONSTANTS_H
#define WW_MODEL_MACHINE_CONSTANTS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct ww_constants {
#define WW_CONSTANT(name, unit, low, high, help) double name;
#include "model/machine/constants.def"
#undef WW_CONSTANT
} ww_constants;

enum { WW_FIRST_RETIRED = offsetof(ww_constants, accumulator_regs) / sizeof(double) };

static inline bool ww_sets_retired_constant(const ww_constants *constants)
{
    return constants->accumulator_regs + constants->l2_request_sectors + constants->line_sharing +
               constants->l2_write_cost + constants->cold_start_cycles >
           0;
}

#endif
