// What is said of a trace: how its replay compares, what it lacks, and how its tool records that.
// Each sentence is a new JSON string.
#ifndef WW_EXPLORE_REPORT_QUEUES_TRACE_H
#define WW_EXPLORE_REPORT_QUEUES_TRACE_H

#include "explore/queues/point.h"

#define WW_NOTE(notes, ...) json_array_append_new(notes, json_sprintf(__VA_ARGS__))

// Whether there is a trace, and its replay is more than 2% off its span.
bool ww_replay_misses(const ww_queue_study *study);
json_t *ww_replay_text(const ww_queue_study *study);

bool ww_blames_unexplained_gaps(const ww_queue_point *point, const ww_queue_estimate *estimate);

// NULL unless the trace rules out the usual advice on the estimate's cause.
json_t *ww_trace_advice(const ww_queue_study *study, const ww_queue_point *point, int place);

void ww_note_trace(const ww_queue_study *study, const ww_queue_point *point, json_t *notes);

#endif
