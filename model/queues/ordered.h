// The policies that leave nothing to chance, as longest-path recurrences over the graph.
#ifndef WW_MODEL_QUEUES_ORDERED_H
#define WW_MODEL_QUEUES_ORDERED_H

#include "model/queues/outcome.h"
#include "model/queues/plan.h"

// Every task has a queue to itself, always mapped.
void ww_time_unqueued(ww_queue_plan *plan, const ww_queue_settings *settings,
                      ww_queue_timing *timing);

// Puts each task behind the last in its stream's hardware queue, which adds to its `terms_left`.
void ww_line_up_streams(ww_queue_plan *plan, int connections);

void ww_time_shared(ww_queue_plan *plan, const ww_queue_settings *settings,
                    ww_queue_timing *timing);

// qp-imm where `swaps_when_empty`, else qp-tout.
void ww_time_by_priority(ww_queue_plan *plan, const ww_queue_settings *settings,
                         bool swaps_when_empty, ww_queue_timing *timing);

#endif
