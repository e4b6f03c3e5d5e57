// Replays a study's trace as it was recorded, whatever the study goes on to ask.
#ifndef WW_EXPLORE_QUEUES_ANCHOR_TRACE_H
#define WW_EXPLORE_QUEUES_ANCHOR_TRACE_H

#include "explore/queues/study.h"

// Call it once, when the study is open. It fits the workload's graph to the trace and fills the
// study's `traced` and `replay`. A study of anything else is left as it is.
bool ww_anchor_trace(ww_queue_study *study, ww_error *error);

#endif
