// The PyTorch profiler's JSON. SQLite parses an Nsight Systems database, and its rows take the
// same path from there.
#include "data/queues/pytorch_trace.h"
#include "tests/fuzz/queue_target.h"

static bool read_trace(const char *path, ww_queue_workload *workload, ww_error *error)
{
    return ww_read_pytorch_trace(path, WW_UNSET, workload, error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return read_as_workload(data, size, read_trace);
}
