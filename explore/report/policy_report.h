// What the scheduler and allocation policies add to a report. docs/policies.md describes it.
#ifndef WW_EXPLORE_REPORT_POLICY_REPORT_H
#define WW_EXPLORE_REPORT_POLICY_REPORT_H

#include <jansson.h>

#include "explore/space/point.h"

// The point must be able to launch. With today's hardware, only a kernel with barriers gets any.
void ww_print_policy_report(const ww_point *point);

// null where the configuration cannot launch.
json_t *ww_policy_json(const ww_prediction *prediction);

#endif
