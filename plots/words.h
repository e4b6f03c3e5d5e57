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
ww_quantity ww_quantity_in(json_t *pool, const char *column, const char *unit, double typical);
double ww_shown(const ww_quantity *quantity, const json_t *row);

// "51.4 ms".
const char *ww_amount_text(const ww_slice *slice, const char *column, double stored);

// A row's value as it is stored, "65536"; as it is shown, "256 KiB"; and with its name, "Register
// file 256 KiB".
const char *ww_value_text(const ww_slice *slice, const char *column, const json_t *row);
const char *ww_value_in_words(const ww_slice *slice, const char *column, const json_t *row);
const char *ww_setting_text(const ww_slice *slice, const char *column, const json_t *row);

// "register file", but "SM count".
const char *ww_name_in_a_sentence(const ww_slice *slice, const char *column);
const char *ww_setting_in_a_sentence(const ww_slice *slice, const char *column, const json_t *row);

// What --label puts in place of a name, or NULL.
const char *ww_label_for(const ww_slice *slice, const char *name);

// "KERNEL on GPU", with as much of that as all the rows share.
const char *ww_subject_of(const ww_slice *slice);

#endif
