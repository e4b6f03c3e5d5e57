// A time-sliced policy, event by event: queues, slots, the swap timer and the dispatcher.
#ifndef WW_MODEL_QUEUES_SIMULATION_H
#define WW_MODEL_QUEUES_SIMULATION_H

#include <gsl/gsl_rng.h>

#include "model/queues/outcome.h"
#include "model/queues/plan.h"

// One placement of the tasks in queues. The makespan is unknown where the steps run out first.
bool ww_simulate_placement(ww_queue_plan *plan, const ww_queue_settings *settings,
                           ww_queue_policy policy, gsl_rng *random, double *steps_left,
                           ww_queue_timing *timing, ww_error *error);

#endif
