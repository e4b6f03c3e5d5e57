// A graph's makespan under a queue policy, and what it is made of.
#ifndef WW_MODEL_QUEUES_ESTIMATE_H
#define WW_MODEL_QUEUES_ESTIMATE_H

#include "model/queues/outcome.h"
#include "model/queues/plan.h"

// Fills an estimate for each of `count` policies. It fails only for lack of memory.
bool ww_estimate_queues(ww_queue_plan *plan, const ww_queue_settings *settings,
                        const ww_queue_policy *policies, int count, ww_queue_estimate *estimates,
                        ww_error *error);

// Each task's dispatch and end; under a policy that draws lots, in one placement.
bool ww_schedule_queues(const ww_graph *graph, const ww_queue_settings *settings,
                        ww_queue_policy policy, ww_task_span *spans, ww_error *error);

#endif
