// The values that a column takes, in the order and under the names that a figure gives them.
#ifndef WW_PLOTS_LEVELS_H
#define WW_PLOTS_LEVELS_H

#include "plots/words.h"

// Numbers are in order, and names as they were swept, unless --order says otherwise.
typedef struct ww_levels {
    const char *column; // NULL: there is one level, without a name
    size_t count;
    bool is_numeric;
    bool is_reordered;
    ww_quantity quantity; // that numbers are named in
    json_t *rows;
    json_t *names;
    json_t *places;
} ww_levels;

// A launch's name is cut to about `characters`, and told from others of the same kernel.
bool ww_levels_of(const ww_slice *slice, const char *column, size_t characters, ww_levels *levels);
size_t ww_level_of(const ww_levels *levels, const json_t *row);
double ww_level_value(const ww_levels *levels, size_t level);
const char *ww_level_name(const ww_levels *levels, size_t level);

// For a key, where a number needs its knob: "Block size 128".
const char *ww_level_title(const ww_slice *slice, const ww_levels *levels, size_t level);

// The first few of a column's values as they would be typed, for a message.
const char *ww_some_values(const ww_slice *slice, const char *column);

#endif
