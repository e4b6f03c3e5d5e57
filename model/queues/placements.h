// Simulates as many random placements as it takes to know their mean.
#ifndef WW_MODEL_QUEUES_PLACEMENTS_H
#define WW_MODEL_QUEUES_PLACEMENTS_H

#include "model/queues/outcome.h"
#include "model/queues/plan.h"

// For a time-sliced policy. There are no placements where even one would take too long.
bool ww_simulate_placements(ww_queue_plan *plan, const ww_queue_settings *settings,
                            ww_queue_policy policy, ww_queue_timing *timing, ww_error *error);

// The first of those. The makespan is unknown where it would take too long.
bool ww_simulate_one_placement(ww_queue_plan *plan, const ww_queue_settings *settings,
                               ww_queue_policy policy, ww_queue_timing *timing, ww_error *error);

#endif
