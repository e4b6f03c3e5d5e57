// Reads the PyTorch profiler's JSON.
#ifndef WW_DATA_QUEUES_PYTORCH_TRACE_H
#define WW_DATA_QUEUES_PYTORCH_TRACE_H

#include "data/queues/workload.h"

bool ww_read_pytorch_trace(const char *path, long long device, ww_queue_workload *workload,
                           ww_error *error);

#endif
