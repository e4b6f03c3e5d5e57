// A ranking of builds, and its score against measured times. docs/tuning.md describes them.
#ifndef WW_EXPLORE_REPORT_TUNING_REPORT_H
#define WW_EXPLORE_REPORT_TUNING_REPORT_H

#include "explore/tune/measured.h"

// How many points there are, how many were tried, and why some have no time.
void ww_print_tuning_totals(const ww_tuned *tuning);
json_t *ww_tuning_totals_json(const ww_tuned *tuning);

// The tuning must have a baseline for all of these.
void ww_print_tuning(const ww_tuned *tuning, size_t top);
json_t *ww_tuning_json(const ww_tuned *tuning, size_t top);

void ww_print_tuning_score(const ww_tuned *tuning, const ww_timings *measured,
                           const ww_tuning_score *score, bool is_searched, size_t worst);
json_t *ww_tuning_score_json(const ww_tuned *tuning, const ww_timings *measured,
                             const ww_tuning_score *score);

// "-DTILE=4 -DPAD=1 regs=64": what has several values.
void ww_format_tuned(const ww_tuned *tuning, const ww_tuned_point *tuned,
                     char text[WW_PHRASE_BYTES]);

#endif
