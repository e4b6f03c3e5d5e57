// A design space: fixed settings, axes to vary, and constraints. Its points are numbered.
#ifndef WW_EXPLORE_SPACE_SPACE_H
#define WW_EXPLORE_SPACE_SPACE_H

#include <stdint.h>

#include "explore/space/axis.h"
#include "explore/space/constraint.h"
#include "explore/space/launch.h"

enum { WW_MAX_SETTINGS = 128, WW_MAX_AXES = 16, WW_MAX_CONSTRAINTS = 16 };

// All zero is the space of one point: the profile as it is.
typedef struct ww_space {
    int setting_count;
    ww_axis settings[WW_MAX_SETTINGS]; // of one value each
    int axis_count;
    ww_axis axes[WW_MAX_AXES]; // in the order given; the last changes fastest
    int constraint_count;
    ww_constraint constraints[WW_MAX_CONSTRAINTS];
} ww_space;

// KNOB=VALUE. A later setting of a knob replaces an earlier one. A knob that is both set and
// varied has the setting as its baseline.
bool ww_space_set(ww_space *space, const char *assignment, ww_error *error);
bool ww_space_set_knob(ww_space *space, const char *knob, const char *value, ww_error *error);
void ww_space_unset(ww_space *space, const char *knob);

// KNOB=VALUES: see explore/space/axis.h.
bool ww_space_vary(ww_space *space, const char *assignment, ww_error *error);

// Such as block*regs<=32768: see explore/space/constraint.h.
bool ww_space_where(ww_space *space, const char *condition, ww_error *error);

void ww_space_free(ww_space *space);

// NULL where the knob is not varied, or not set.
const ww_axis *ww_space_axis(const ww_space *space, const char *knob);
const ww_axis *ww_space_setting(const ww_space *space, const char *knob);

// Before constraints; at most 10^15.
uint64_t ww_space_size(const ww_space *space);

// From a point's number to its place on each axis, and back.
void ww_space_places(const ww_space *space, uint64_t point, size_t places[WW_MAX_AXES]);
uint64_t ww_space_number(const ww_space *space, const size_t places[WW_MAX_AXES]);

// The rest allocate nothing, and may be called from several threads.

// The launch under the settings alone.
void ww_space_baseline(const ww_space *space, const ww_prepared_launch *launch,
                       ww_scenario *scenario);

// The GPU is chosen first, so clock and gpu.NAME apply to it, and their factors scale its figures.
void ww_space_point(const ww_space *space, const ww_prepared_launch *launch, uint64_t point,
                    ww_scenario *scenario);

// The same before min_blocks lowers the register cap: a sweep's rows are found by these values.
void ww_space_point_as_typed(const ww_space *space, const ww_prepared_launch *launch,
                             uint64_t point, ww_scenario *scenario);

// With a NULL prediction, the constraints that need one are left out.
bool ww_space_allows(const ww_space *space, const ww_prepared_launch *launch,
                     const ww_scenario *scenario, const ww_prediction *prediction);

// ww_space_point, then ww_evaluate. False where a constraint rules the point out.
bool ww_space_evaluate(const ww_space *space, const ww_prepared_launch *launch, uint64_t point,
                       ww_scenario *scenario, ww_prediction *prediction);

// Applies the model.NAME settings alone.
void ww_space_set_constants(const ww_space *space, ww_gpu *gpu);

#endif
