// Gives each task its time and footprint: its own, else its kernel's, else a profile's, else a
// knob's.
#ifndef WW_EXPLORE_QUEUES_POINT_GRAPH_H
#define WW_EXPLORE_QUEUES_POINT_GRAPH_H

#include "explore/queues/point.h"

// Makes the point's own graph, with every time and footprint filled in. `graph` starts empty and
// is the caller's to free.
bool ww_queue_point_graph(const ww_queue_study *study, ww_queue_point *point, ww_graph *graph,
                          ww_error *error);

// Gives the tasks of the study's trace their footprints on that GPU, with no what-if.
bool ww_set_traced_footprints(const ww_queue_study *study, const ww_gpu *gpu, ww_graph *graph,
                              ww_error *error);

#endif
