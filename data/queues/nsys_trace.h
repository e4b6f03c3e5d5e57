// Reads the database that `nsys export --type sqlite` writes. It leaves out empty tables.
#ifndef WW_DATA_QUEUES_NSYS_TRACE_H
#define WW_DATA_QUEUES_NSYS_TRACE_H

#include "data/queues/workload.h"

bool ww_read_nsys_trace(const char *path, long long device, ww_queue_workload *workload,
                        ww_error *error);

#endif
