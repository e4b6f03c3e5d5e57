// Columns that a figure makes from the stored ones. Each wraps the slice's rows in one more SELECT.
#ifndef WW_PLOTS_DERIVED_H
#define WW_PLOTS_DERIVED_H

#include "plots/rows.h"

// Where `typed` is no column but an expression of some, adds a column of that name. Takes NULL.
bool ww_derive_expression(ww_slice *slice, const char *typed);

// Where `typed` is two columns with a comma between, adds a column of that name, with a value for
// each pair. Takes NULL.
bool ww_derive_pair(ww_slice *slice, const char *typed);

// SQL for a row's factor, where the knob was varied as in 0.5x,1x,2x; else NULL.
const char *ww_factor_sql(const ww_slice *slice, const char *knob);

// A knob whose factors give each launch its own values is shown as those factors. With
// `each_gpu_alone`, values that only follow a varied GPU stay, as a cost must.
bool ww_derive_factors(ww_slice *slice, bool each_gpu_alone);

#endif
