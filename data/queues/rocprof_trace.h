// The JSON that `rocprofv3 --output-format json` writes.
#ifndef WW_DATA_QUEUES_ROCPROF_TRACE_H
#define WW_DATA_QUEUES_ROCPROF_TRACE_H

#include "data/queues/workload.h"

#define WW_ROCPROF_KEY "rocprofiler-sdk-tool"

bool ww_read_rocprof_trace(const char *path, long long device, ww_queue_workload *workload,
                           ww_error *error);

#endif
