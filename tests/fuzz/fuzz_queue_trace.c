// The two kinds of JSON trace. SQLite parses an Nsight Systems database, and its rows take the same
// path from there.
#include "data/queues/pytorch_trace.h"
#include "data/queues/rocprof_trace.h"
#include "tests/fuzz/queue_target.h"

static bool read_pytorch(const char *path, ww_queue_workload *workload, ww_error *error)
{
    return ww_read_pytorch_trace(path, WW_UNSET, workload, error);
}

static bool read_rocprof(const char *path, ww_queue_workload *workload, ww_error *error)
{
    return ww_read_rocprof_trace(path, WW_UNSET, workload, error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    bool is_rocprof = memmem(data, size, WW_ROCPROF_KEY, strlen(WW_ROCPROF_KEY)) != NULL;
    return read_as_workload(data, size, is_rocprof ? read_rocprof : read_pytorch);
}
