// The answer of `explore`, for people and as JSON. docs/explore.md describes both.
#ifndef WW_EXPLORE_REPORT_EXPLORE_REPORT_H
#define WW_EXPLORE_REPORT_EXPLORE_REPORT_H

#include "explore/search/answer.h"

void ww_print_answer(const ww_answer *answer);
json_t *ww_answer_json(const ww_answer *answer);

// Part of the first. Without today's table, the baseline closes that of other hardware.
void ww_print_ranking(const ww_answer *answer, bool has_today);

#endif
