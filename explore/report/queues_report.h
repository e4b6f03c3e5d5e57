// The text report of `warpwise queues`.
#ifndef WW_EXPLORE_REPORT_QUEUES_REPORT_H
#define WW_EXPLORE_REPORT_QUEUES_REPORT_H

#include "explore/queues/point.h"

void ww_print_queue_report(const ww_queue_study *study, const ww_queue_point *point);

// A line for each policy, under a head where it is the study's first point.
void ww_print_queue_lines(const ww_queue_study *study, const ww_queue_point *point);

#endif
