// Answers one point of a study.
#ifndef WW_EXPLORE_QUEUES_EVALUATE_H
#define WW_EXPLORE_QUEUES_EVALUATE_H

#include "explore/queues/point.h"

bool ww_evaluate_queue_point(const ww_queue_study *study, uint64_t number, ww_queue_point *point,
                             ww_error *error);

#endif
