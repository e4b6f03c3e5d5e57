// A condition on a point, such as block*regs<=32768 or "occupancy>=0.5 and scheduler!=lrr".
#ifndef WW_EXPLORE_SPACE_CONSTRAINT_H
#define WW_EXPLORE_SPACE_CONSTRAINT_H

#include "data/io/expression.h"
#include "explore/space/launch.h"
#include "model/question/knobs.h"

typedef struct ww_constraint {
    const char *text; // as typed
    ww_expression expression;
    bool needs_prediction; // it names a figure, or a knob that others move
    bool names_regs;       // it may rule out the top of an occupancy step
    bool names_speedup;
} ww_constraint;

// An expression of knobs and figures.
bool ww_constraint_parse(const char *text, ww_constraint *constraint, ww_error *error);
void ww_constraint_free(ww_constraint *constraint);

typedef struct ww_constraint_subject {
    const ww_prepared_launch *launch;
    const ww_scenario *scenario;
    const ww_prediction *prediction; // may be NULL unless needs_prediction
    double reference_us;             // for the speedup
} ww_constraint_subject;

// A comparison with an unknown figure is false.
bool ww_constraint_holds(const ww_constraint *constraint, const ww_constraint_subject *subject);

// What its names stand for, as in "spill_bytes is 96, block is 256".
void ww_constraint_describe(const ww_constraint *constraint, const ww_constraint_subject *subject,
                            char *text, size_t bytes);

// The same names, for a wider vocabulary. The context of the first is a constraint, whose flags it
// sets, and that of the second a subject.
bool ww_constraint_resolve(const char *name, int compared_slot, ww_meaning *meaning, void *context,
                           ww_error *error);
double ww_constraint_read(int slot, const void *context);

#endif
