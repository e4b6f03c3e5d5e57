// A point as it is stored and printed.
#ifndef WW_EXPLORE_QUEUES_ROW_H
#define WW_EXPLORE_QUEUES_ROW_H

#include "explore/queues/point.h"

// A flat object for one of the point's policies: a row of queue_results.
json_t *ww_queue_row(const ww_queue_study *study, const ww_queue_point *point, int place);

#endif
