#include "data/queues/graph_file.h"
#include "tests/fuzz/queue_target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    return read_as_workload(data, size, ww_read_graph_file);
}
