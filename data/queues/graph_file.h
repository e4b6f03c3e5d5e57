// Reads a user's own graph: INI sections [task NAME], [kernel NAME] and [settings].
#ifndef WW_DATA_QUEUES_GRAPH_FILE_H
#define WW_DATA_QUEUES_GRAPH_FILE_H

#include "data/queues/workload.h"

bool ww_read_graph_file(const char *path, ww_queue_workload *workload, ww_error *error);

#endif
