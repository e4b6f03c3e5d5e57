#include "data/queues/workload_reader.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

#include "data/queues/graph_file.h"
#include "data/queues/nsys_trace.h"
#include "data/queues/pytorch_trace.h"

// A JSON array of events starts with a bracket, and so does an INI file.
static bool is_json(const char *text)
{
    text += strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    text += strspn(text, " \t\r\n");
    text += *text == '[' ? 1 + strspn(text + 1, " \t\r\n") : 0;
    return *text == '{' || *text == ']';
}

bool ww_read_queue_workload(const char *path, long long device, ww_queue_workload *workload,
                            ww_error *error)
{
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return ww_fail_at(error, path, 0, "this is a folder or a pipe; give a file");
    }
    gzFile file = gzopen(path, "rb");
    if (!file) {
        return ww_fail_at(error, path, 0, "%s", strerror(errno));
    }
    char head[256] = "";
    gzread(file, head, sizeof head - 1);
    bool is_compressed = !gzdirect(file);
    gzclose(file);
    if (is_json(head)) {
        return ww_read_pytorch_trace(path, device, workload, error);
    }
    if (is_compressed) {
        return ww_fail_at(error, path, 0, "only a JSON trace is read gzipped; run gunzip on it");
    }
    if (strcmp(head, "SQLite format 3") == 0) {
        return ww_read_nsys_trace(path, device, workload, error);
    }
    const char *extension = strrchr(path, '.');
    if (extension && (strcmp(extension, ".nsys-rep") == 0 || strcmp(extension, ".qdrep") == 0)) {
        return ww_fail_at(error, path, 0,
                          "a report cannot be read as it is; run 'nsys export --type sqlite' on it "
                          "and give the database");
    }
    return ww_read_graph_file(path, workload, error);
}
