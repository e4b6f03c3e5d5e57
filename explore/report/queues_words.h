// What `warpwise queues` says about an answer, for the text report and for JSON.
#ifndef WW_EXPLORE_REPORT_QUEUES_WORDS_H
#define WW_EXPLORE_REPORT_QUEUES_WORDS_H

#include "explore/queues/point.h"

// Each gives a JSON string, or for the last an array of them, which the caller releases.
json_t *ww_queue_diagnosis(const ww_queue_point *point, int place);
json_t *ww_queue_advice(const ww_queue_study *study, const ww_queue_point *point, int place);
json_t *ww_queue_mechanism(const ww_queue_point *point);
json_t *ww_queue_outcomes_text(const ww_queue_estimate *estimate); // where it has two
json_t *ww_queue_assumptions(const ww_queue_study *study, const ww_queue_point *point);

#endif
