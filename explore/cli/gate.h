// --require, as an argp child, and the check that it asks for.
#ifndef WW_CLI_GATE_H
#define WW_CLI_GATE_H

#include <argp.h>
#include <jansson.h>

#include "explore/space/point.h"

// It starts all zero.
typedef struct ww_gate {
    int count;
    ww_constraint conditions[WW_MAX_CONSTRAINTS];
    size_t failures;
} ww_gate;

extern const struct argp ww_gate_argp;

// Says on standard error which conditions do not hold, and lists them under "unmet" in the object,
// if there is one. A launch with no point, or that cannot launch, meets none. Conditions on the
// speedup are passed over where the reference's time is 0.
void ww_gate_check(ww_gate *gate, const ww_prepared_launch *launch, const ww_point *point,
                   double reference_us, json_t *object);

void ww_gate_free(ww_gate *gate);

#endif
