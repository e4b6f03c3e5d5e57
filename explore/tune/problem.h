// A kernel to be tuned from its source, as people write it down. Only the form of each line is
// checked as it is added, so lines may come in any order.
#ifndef WW_EXPLORE_TUNE_PROBLEM_H
#define WW_EXPLORE_TUNE_PROBLEM_H

#include <jansson.h>

#include "data/code/build/source_types.h"
#include "data/code/runnable.h"

#define WW_MACRO_PREFIX "macro."

// It starts all zero.
typedef struct ww_problem {
    ww_source_options source; // borrowed: one CUDA file, flags, entry and cache folder
    ww_call call;             // borrowed: the arguments and trips

    json_t *axes;       // by name: a macro's values as an array of text, a knob's as typed
    json_t *settings;   // by name, as typed
    json_t *conditions; // an array of text
    json_t *points;     // an array of objects of text; or NULL for every combination
    json_t *file;       // from a problem file: source, entry, args, flags; and constants by name
    bool drops_unused;  // macros that nothing names are no parameters, as in a table of results
} ww_problem;

// "macro.TILE=1:8", "macro.TYPE=float,double", or any knob's axis, such as "regs=32,64".
bool ww_problem_vary(ww_problem *problem, const char *assignment, ww_error *error);

// One more value for a macro, whatever its text. `name` has no prefix.
bool ww_problem_add_value(ww_problem *problem, const char *name, const char *value,
                          ww_error *error);

// "gpu=a100" or any knob's setting; for a macro that varies, its value in the baseline. The launch
// is grid, block, and smem or dynamic_smem: expressions of what varies, with a comma or an x
// between dimensions, as in "grid=4096/(BX*TILE),4096/BY". Fractions are rounded up.
bool ww_problem_set(ww_problem *problem, const char *assignment, ww_error *error);

// A condition on macros (with or without their prefix), knobs and figures.
bool ww_problem_where(ww_problem *problem, const char *condition, ww_error *error);

// Limits the space to the points so listed, and adds their values to the axes. `point` has a
// number or text for each macro, by name with no prefix.
bool ww_problem_list(ww_problem *problem, json_t *point, ww_error *error);

void ww_problem_free(ww_problem *problem);

// The name after the prefix, or NULL where it is no macro's.
const char *ww_macro_name(const char *name);

bool ww_check_macro_name(const char *name, ww_error *error);

// A JSON number, truth value or text as a macro's text; NULL for anything else.
json_t *ww_macro_text(const json_t *value);

// Reads a JSON file in any form that data/io/input.h does. NULL on failure.
json_t *ww_read_json(const char *path, ww_error *error);

#endif
