// The round-robin policies, whose tasks sit in random queues: expected values over that placement.
// Every task counts as queued from the start, though none runs before its submission.
#ifndef WW_MODEL_QUEUES_ROTATION_H
#define WW_MODEL_QUEUES_ROTATION_H

#include "model/queues/outcome.h"
#include "model/queues/plan.h"

bool ww_time_rotation(ww_queue_plan *plan, const ww_queue_settings *settings,
                      ww_queue_policy policy, ww_queue_timing *timing, ww_error *error);

#endif
