// Reads a workload in whichever format the file has.
#ifndef WW_DATA_QUEUES_WORKLOAD_READER_H
#define WW_DATA_QUEUES_WORKLOAD_READER_H

#include "data/queues/workload.h"

// `device` chooses among a trace's GPUs; WW_UNSET takes the one with the most events. The workload
// starts all zero, and is to be freed after a failure too.
bool ww_read_queue_workload(const char *path, long long device, ww_queue_workload *workload,
                            ww_error *error);

#endif
