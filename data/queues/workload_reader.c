#include "data/queues/workload_reader.h"

#include <string.h>
#include <sys/stat.h>

#include "data/io/input.h"
#include "data/queues/graph_file.h"
#include "data/queues/nsys_trace.h"
#include "data/queues/pytorch_trace.h"
#include "data/queues/rocprof_trace.h"

// A JSON array of events starts with a bracket, and so does an INI file.
static bool is_json(const char *text)
{
    text += strspn(text, " \t\r\n");
    text += *text == '[' ? 1 + strspn(text + 1, " \t\r\n") : 0;
    return *text == '{' || *text == ']';
}

bool ww_read_queue_workload(const char *path, long long device, ww_queue_workload *workload,
                            ww_error *error)
{
    struct stat status;
    if (strcmp(path, "-") == 0 || (stat(path, &status) == 0 && !S_ISREG(status.st_mode))) {
        return ww_fail_at(error, path, 0, "this is a folder or a pipe; give a file");
    }
    ww_input input;
    if (!ww_input_open(&input, path, path, error)) {
        return false;
    }
    const char *head = input.buffer + input.start;
    bool has_json = is_json(head) || strcasestr(basename(path), ".json"),
         is_rocprof = strstr(head, "\"" WW_ROCPROF_KEY "\"") != NULL;
    bool is_database = strcmp(head, "SQLite format 3") == 0, is_compressed = !gzdirect(input.file);
    ww_input_close(&input);
    if (has_json) {
        return (is_rocprof ? ww_read_rocprof_trace : ww_read_pytorch_trace)(path, device, workload,
                                                                            error);
    }
    if (is_database) {
        return is_compressed
                   ? ww_fail_at(error, path, 0, "a database is not read gzipped; run gunzip on it")
                   : ww_read_nsys_trace(path, device, workload, error);
    }
    const char *extension = strrchr(path, '.');
    if (extension && (strcmp(extension, ".nsys-rep") == 0 || strcmp(extension, ".qdrep") == 0)) {
        return ww_fail_at(error, path, 0,
                          "a report cannot be read as it is; run 'nsys export --type sqlite' on it "
                          "and give the database");
    }
    return ww_read_graph_file(path, workload, error);
}
