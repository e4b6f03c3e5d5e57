// Turns a trace's events into tasks, their needs and their measured starts.
#ifndef WW_DATA_QUEUES_TRACE_GRAPH_H
#define WW_DATA_QUEUES_TRACE_GRAPH_H

#include "data/queues/trace.h"

// Fills the workload's graph and the facts that come from events. `path` is for messages.
bool ww_trace_to_graph(ww_trace *trace, const char *path, long long device, ww_error *error);

#endif
