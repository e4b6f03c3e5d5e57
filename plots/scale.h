// An axis: its range, and ticks whose labels fit.
#ifndef WW_PLOTS_SCALE_H
#define WW_PLOTS_SCALE_H

#include "plots/page.h"

typedef struct ww_scale {
    const char *label; // with its unit
    double low;
    double high;
    bool has_range;
    bool is_log;
    bool is_whole;  // no tick between whole numbers
    bool is_binary; // ticks at multiples of a power of two, as suits threads and registers
    // Categories, at 0, 1, ..., or NULL. An ordered list may show only every second name, or fewer.
    const json_t *names;
    bool is_ordered;
    // A line across the figure at one value, unless its style is 0.
    double guide;
    int guide_style;
} ww_scale;

enum { WW_MOST_TICKS = 12 };

typedef struct ww_ticks {
    double at[WW_MOST_TICKS];
    int count;
    double widest; // label
} ww_ticks;

// Widens the range to hold a value, if it is known and can be shown.
void ww_scale_include(ww_scale *scale, double value);

// Adds that share of the range at each end, except at a zero.
void ww_scale_pad(ww_scale *scale, double share);

// From 0 at the low end to 1 at the high end, and back.
double ww_scale_share(const ww_scale *scale, double value);
double ww_scale_value(const ww_scale *scale, double share);

// The nearest value in the range.
double ww_scale_clamp(const ww_scale *scale, double value);

// The densest round values whose labels stay apart on an axis of that length.
ww_ticks ww_scale_ticks(const ww_scale *scale, const ww_page *page, double length, bool is_across);

// Such as 0.25, 65536 or 2.5M.
const char *ww_tick_text(json_t *pool, double value);

#endif
