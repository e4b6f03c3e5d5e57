// The report of a file with many launches: a row for each kernel.
#ifndef WW_EXPLORE_REPORT_PREDICT_TABLE_H
#define WW_EXPLORE_REPORT_PREDICT_TABLE_H

#include "explore/search/kernel_totals.h"

// The totals must be sorted, and hold a launch.
bool ww_print_kernel_table(const ww_space *space, const ww_kernel_totals *totals, ww_error *error);

// Which kernels carry a warning, and how much of a trace the totals cover, if one weighs them.
void ww_print_reservations(const ww_kernel_totals *totals);

#endif
