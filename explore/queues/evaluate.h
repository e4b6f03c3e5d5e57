// Answers one point of a study.
#ifndef WW_EXPLORE_QUEUES_EVALUATE_H
#define WW_EXPLORE_QUEUES_EVALUATE_H

#include "explore/queues/point.h"

bool ww_evaluate_queue_point(const ww_queue_study *study, uint64_t number, ww_queue_point *point,
                             ww_error *error);

// The settings on that GPU where none is given. Its name is "" where there is none.
ww_queue_settings ww_usual_queue_settings(const ww_queue_study *study, const ww_gpu *gpu);

#endif
