// What a figure calls columns and their values.
#ifndef WW_PLOTS_WORDS_H
#define WW_PLOTS_WORDS_H

#include "plots/rows.h"

// The unit that the column is stored in; "" for none.
const char *ww_unit_of(const ww_slice *slice, const char *column);

// A column as it is shown: a time in the unit that suits it, a share in percent.
typedef struct ww_quantity {
    const char *column;
    const char *name;
    const char *label; // the name and the unit
    const char *unit;
    double factor; // shown over stored
    bool is_share;
    bool is_more_better;
} ww_quantity;

// `typical` is a stored value.
ww_quantity ww_quantity_of(const ww_slice *slice, const char *column, double typical);
double ww_shown(const ww_quantity *quantity, const json_t *row);

// "51.4 ms".
const char *ww_amount_text(const ww_slice *slice, const char *column, double stored);

// "128" or "gto", and "regs = 128".
const char *ww_value_text(const ww_slice *slice, const char *column, const json_t *row);
const char *ww_setting_text(const ww_slice *slice, const char *column, const json_t *row);

// The values that a column takes: numbers in order, and names as they were swept.
typedef struct ww_levels {
    const char *column; // NULL: there is one level, without a name
    size_t count;
    bool is_numeric;
    json_t *rows;
    json_t *names;
    json_t *places;
} ww_levels;

// A launch's name is cut to about `characters`, and told from others of the same kernel.
bool ww_levels_of(const ww_slice *slice, const char *column, size_t characters, ww_levels *levels);
size_t ww_level_of(const ww_levels *levels, const json_t *row);
double ww_level_value(const ww_levels *levels, size_t level);
const char *ww_level_name(const ww_levels *levels, size_t level);

// For a key, where a number needs its knob: "block 128".
const char *ww_level_title(const ww_slice *slice, const ww_levels *levels, size_t level);

// The first few of a column's values, for a message.
const char *ww_some_values(const ww_slice *slice, const char *column);

// "KERNEL on GPU", with as much of that as all the rows share.
const char *ww_subject_of(const ww_slice *slice);

#endif
