#include "data/io/output.h"

#include <errno.h>
#include <fcntl.h>
#include <libiberty/libiberty.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 }; // Linux's own limit

typedef struct draft {
    char *target; // the path, past any links
    char *path;   // beside the target; NULL where that is written in place
} draft;

bool ww_fail_to_write(const char *path, int cause, ww_error *error)
{
    const char *remedy = "name another file";
    if (cause == ENOSPC || cause == EDQUOT) {
        remedy = "nothing was replaced, so make room and run the same command again";
    } else if (cause == EFBIG) {
        remedy = "nothing was replaced, so raise the limit (ulimit -f) and run the command again";
    } else if (cause == EACCES || cause == EPERM || cause == EROFS) {
        remedy = "both the file and its folder must be writable";
    }
    return ww_fail_at(error, path, 0, "cannot write it: %s; %s",
                      cause == ENOENT ? "its folder does not exist" : strerror(cause),
                      cause == ENOENT ? "make the folder first" : remedy);
}

static int folder_bytes(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

// /dev/stdout leads to /proc, where a link stands for an open file and not for its name.
static bool is_descriptor(const char *path)
{
    return strncmp(path, "/proc/", 6) == 0 || strncmp(path, "/dev/fd/", 8) == 0;
}

// Unlike realpath, this follows a link to a file that is yet to be made.
static char *past_links(const char *path)
{
    char *target = xstrdup(path);
    char link[PATH_MAX];
    ssize_t bytes = 0;
    for (int i = 0; i < MOST_LINKS && !is_descriptor(target) &&
                    (bytes = readlink(target, link, sizeof link)) > 0;
         i++) {
        char *next = xasprintf("%.*s%.*s", link[0] == '/' ? 0 : folder_bytes(target), target,
                               (int)bytes, link);
        free(target);
        target = next;
    }
    return target;
}

// Closes the descriptor, and gives 0 or an errno value. A network file system may tell of a full
// disk only at the end.
static int fill_and_close(int descriptor, const ww_file *file, bool syncs)
{
    int cause = descriptor < 0 ? errno : 0;
    for (size_t done = 0; !cause && done < file->size;) {
        const ssize_t bytes = write(descriptor, (const char *)file->data + done, file->size - done);
        cause = bytes < 0 && errno != EINTR ? errno : 0;
        done += bytes > 0 ? (size_t)bytes : 0;
    }
    if (!cause && syncs && fsync(descriptor) != 0) {
        cause = errno;
    }
    return descriptor >= 0 && close(descriptor) != 0 && !cause ? errno : cause;
}

static int write_draft(const ww_file *file, draft *made)
{
    made->target = past_links(file->path);
    struct stat old;
    const bool exists = stat(made->target, &old) == 0;
    if (exists ? access(made->target, W_OK) != 0 : errno != ENOENT) {
        return errno;
    }
    if (exists && (!S_ISREG(old.st_mode) || is_descriptor(made->target))) {
        return fill_and_close(open(made->target, O_WRONLY | O_APPEND | O_CLOEXEC), file, false);
    }
    // Not mkstemp, whose file would not take the permissions that the umask and the folder give.
    unsigned long long tag = 0;
    if (getrandom(&tag, sizeof tag, 0) < 0) {
        return errno;
    }
    made->path = xasprintf("%.*s.warpwise-%llx", folder_bytes(made->target), made->target, tag);
    const int descriptor = open(made->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor >= 0 && exists) {
        fchmod(descriptor, old.st_mode & ACCESSPERMS);
    }
    return fill_and_close(descriptor, file, exists);
}

bool ww_write_files(const ww_file *files, size_t count, ww_error *error)
{
    draft *drafts = XCNEWVEC(draft, count);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        const int cause = write_draft(&files[i], &drafts[i]);
        ok = !cause || ww_fail_to_write(files[i].path, cause, error);
    }
    for (size_t i = 0; i < count; i++) {
        if (drafts[i].path) {
            ok = ok && (rename(drafts[i].path, drafts[i].target) == 0 ||
                        ww_fail_to_write(files[i].path, errno, error));
            if (!ok) {
                unlink(drafts[i].path);
            }
        }
        free(drafts[i].path);
        free(drafts[i].target);
    }
    free(drafts);
    return ok;
}

bool ww_write_file(const char *path, const void *data, size_t size, ww_error *error)
{
    return ww_write_files(&(ww_file){path, data, size}, 1, error);
}

FILE *ww_output_start(ww_output *output)
{
    *output = (ww_output){0};
    output->stream = open_memstream(&output->text, &output->size);
    if (!output->stream) {
        xmalloc_failed(BUFSIZ);
    }
    return output->stream;
}

bool ww_output_end(ww_output *output, const char *path, bool keep, ww_error *error)
{
    const bool is_whole = !ferror(output->stream);
    if ((fclose(output->stream) != 0 || !is_whole) && keep) {
        keep = ww_fail(error, "out of memory");
    }
    if (keep && path) {
        keep = ww_write_file(path, output->text, output->size, error);
    } else if (keep) {
        fwrite(output->text, 1, output->size, stdout); // main checks the stream
    }
    free(output->text);
    return keep;
}

bool ww_make_temporary_folder(char folder[WW_TEMPORARY_FOLDER_BYTES], ww_error *error)
{
    const char *parent = getenv("TMPDIR");
    parent = parent && *parent ? parent : "/tmp";
    snprintf(folder, WW_TEMPORARY_FOLDER_BYTES, "%s/warpwise-XXXXXX", parent);
    return mkdtemp(folder) ||
           ww_fail_at(error, parent, 0, "%s; set TMPDIR to a folder that can be written",
                      strerror(errno));
}
