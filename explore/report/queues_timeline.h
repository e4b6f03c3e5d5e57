// The timeline figure: a trace above, the point's first policy below, and why the GPU is idle.
#ifndef WW_EXPLORE_REPORT_QUEUES_TIMELINE_H
#define WW_EXPLORE_REPORT_QUEUES_TIMELINE_H

#include "explore/queues/point.h"

bool ww_write_queue_timeline(const ww_queue_study *study, const ww_queue_point *point,
                             const char *path, ww_error *error);

#endif
