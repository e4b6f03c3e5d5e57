// What a launch achieves, beside what its GPU could.
#ifndef WW_EXPLORE_ADVICE_RATES_H
#define WW_EXPLORE_ADVICE_RATES_H

#include "explore/space/point.h"

typedef struct ww_rates {
    double gflop_per_s; // as if every arithmetic instruction were a multiply-add
    double peak_gflop_per_s;
    const char *arithmetic; // the kind that does most of the work, and whose peak that is
    double dram_gb_per_s;
    double peak_dram_gb_per_s;
} ww_rates;

// The achieved rates are unknown where the point cannot launch.
ww_rates ww_rates_of(const ww_point *point);

#endif
