// The rows of one sweep that a figure shows. Each thing that varies in them must be put on an axis,
// fixed or reduced, and the last two are written into the figure's note.
#ifndef WW_PLOTS_SLICE_H
#define WW_PLOTS_SLICE_H

#include "plots/rows.h"

// Chooses the sweep and applies the request's --kernel, --launch and --fix. All that the slice
// gives lasts as long as the pool. Each function that fails sets `error`.
bool ww_slice_open(ww_slice *slice, const char *view);

// Adds a clause to the note.
void ww_slice_note(ww_slice *slice, const char *clause);

// Fixes a varied knob at the value nearest the baseline's, and gives a row that holds the value.
// On another GPU than the baseline's, it is 1x, or else the middle value.
const json_t *ww_slice_reference(const ww_slice *slice, const char *knob);
bool ww_slice_hold(ww_slice *slice, const char *knob);

// Lists of columns end in WW_END, and skip a NULL.
#define WW_END ""
#define WW_COLUMNS(...) ((const char *const[]){__VA_ARGS__, WW_END})
bool ww_is_listed(const char *const *list, const char *column);

// Fails, with the remedy, where the launch or the GPU varies and is not among the keys.
bool ww_slice_check_subjects(const ww_slice *slice, const char *const *keys);

// Whether the column is among the keys, alone or in a pair.
bool ww_is_key(const ww_slice *slice, const char *const *keys, const char *column);

// What varies and is not among the keys, as "register cap and block size"; "" for none.
const char *ww_slice_others(const ww_slice *slice, const char *const *keys);
// The same as they are typed: "regs and block".
const char *ww_slice_other_knobs(const ww_slice *slice, const char *const *keys);

// Keeps each launch's fastest point over these knobs, wherever all else is the same. Takes NULL.
bool ww_slice_tune(ww_slice *slice, const char *knobs);

// Like slice->from, but where launches vary it has a row for each design point, with the figures'
// geometric means. The first figure is the one that a launch must have.
const char *ww_slice_means(ww_slice *slice, const char *const *figures);

// Names in the note the launches that lack the figure at a place of the keys, and gives the number
// of launches that a mean must have.
size_t ww_note_missing(ww_slice *slice, const char *const *keys, const char *figure);

// Keeps the launches that have a time at every point.
bool ww_slice_keep_common(ww_slice *slice);

// A row for each combination of the keys, in their order, with all else reduced.
json_t *ww_slice_rows(ww_slice *slice, const char *const *keys, const char *const *figures);

// The baseline's row where the slice is of one launch, else NULL.
const json_t *ww_slice_baseline(const ww_slice *slice);

// The same, or over many launches a row with the geometric means of their baselines' figures.
const json_t *ww_slice_mean_baseline(const ww_slice *slice, const char *const *figures);

#endif
