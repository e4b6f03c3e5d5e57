// Occupancy with its advice, as text and as JSON.
#ifndef WW_EXPLORE_REPORT_OCCUPANCY_REPORT_H
#define WW_EXPLORE_REPORT_OCCUPANCY_REPORT_H

#include <jansson.h>
#include <stdio.h>

#include "explore/advice/occupancy_advice.h"

// The summary, each limit on one line, and the essential advice: about five lines, to stand inside
// another report. The first is not indented. No cap under `least_cap` is advised.
void ww_print_occupancy_brief(FILE *out, const ww_gpu *gpu, const ww_block_needs *needs,
                              int least_cap);

// The summary, a table of the limits, and all the advice.
void ww_print_occupancy(FILE *out, const ww_gpu *gpu, const ww_block_needs *needs);

// The keys of the limits that bind.
json_t *ww_limiters_json(const ww_occupancy *occupancy);

// The object that `warpwise occupancy --json` prints.
json_t *ww_occupancy_json(const ww_gpu *gpu, const ww_block_needs *needs);

#endif
