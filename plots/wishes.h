// What a user asks of any figure's axes and words: --x-range, --label and --order.
#ifndef WW_PLOTS_WISHES_H
#define WW_PLOTS_WISHES_H

#include "plots/chart.h"
#include "plots/rows.h"

// Whether each is of the right form.
bool ww_check_wishes(const ww_plot_request *request, ww_error *error);

// Gives an axis the range that was asked for, if any. Doing so again changes nothing.
bool ww_apply_range(const ww_slice *slice, ww_chart *chart, ww_axis_name axis);

// Sets all ranges and the axes' labels, and warns of each label or order that named nothing.
bool ww_apply_wishes(const ww_slice *slice, ww_chart *chart);

#endif
