#include "data/io/process.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SECOND_OUTPUT = 3, STREAMS = 4, SIGNAL_STATUS_BASE = 128 };

static char *read_whole(int descriptor, size_t *bytes)
{
    const off_t size = lseek(descriptor, 0, SEEK_END);
    char *text = size < 0 ? NULL : malloc((size_t)size + 1);
    if (!text) {
        return NULL;
    }
    size_t done = 0;
    ssize_t got = 0;
    while ((got = pread(descriptor, text + done, (size_t)size - done, (off_t)done)) > 0) {
        done += (size_t)got;
    }
    text[done] = '\0';
    if (bytes) {
        *bytes = done;
    }
    return text;
}

// Streams are files in memory and not pipes, so neither side can block the other.
static bool open_streams(const ww_process *process, int streams[STREAMS])
{
    streams[STDIN_FILENO] = memfd_create("input", MFD_CLOEXEC);
    streams[STDOUT_FILENO] =
        process->output_path
            ? open(process->output_path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666)
            : memfd_create("output", MFD_CLOEXEC);
    streams[STDERR_FILENO] = memfd_create("errors", MFD_CLOEXEC);
    streams[SECOND_OUTPUT] = memfd_create("second output", MFD_CLOEXEC);
    return streams[0] >= 0 && streams[1] >= 0 && streams[2] >= 0 && streams[3] >= 0 &&
           (!process->input || (dprintf(streams[STDIN_FILENO], "%s", process->input) >= 0 &&
                                lseek(streams[STDIN_FILENO], 0, SEEK_SET) == 0));
}

// Many programs ignore a failed write. Where one more byte fits, neither a full disk nor a limit
// on file size has cut their output.
static bool had_room(int descriptor)
{
    struct stat status;
    return fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode) ||
           (pwrite(descriptor, "", 1, status.st_size) == 1 &&
            ftruncate(descriptor, status.st_size) == 0);
}

// Gives 0 or an errno value.
static int spawn_and_wait(const ww_process *process, const int streams[STREAMS], int *status)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream < SECOND_OUTPUT + process->has_second_output; stream++) {
        posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
    }
    if (process->folder) {
        posix_spawn_file_actions_addchdir_np(&actions, process->folder);
    }
    pid_t child = 0;
    const int failure = posix_spawnp(&child, process->argv[0], &actions, NULL,
                                     (char *const *)process->argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure) {
        return failure;
    }
    int ending = 0;
    while (waitpid(child, &ending, 0) < 0) {
        if (errno != EINTR) {
            return errno;
        }
    }
    *status = WIFEXITED(ending) ? WEXITSTATUS(ending) : SIGNAL_STATUS_BASE + WTERMSIG(ending);
    return 0;
}

bool ww_run_process(const ww_process *process, ww_process_result *result, ww_error *error)
{
    *result = (ww_process_result){0};
    int streams[STREAMS];
    int failure =
        open_streams(process, streams) ? spawn_and_wait(process, streams, &result->status) : errno;
    if (!failure && !(had_room(streams[STDOUT_FILENO]) && had_room(streams[SECOND_OUTPUT]))) {
        failure = errno;
    }
    if (!failure) {
        result->second_output = read_whole(streams[SECOND_OUTPUT], &result->second_output_bytes);
        result->output = process->output_path
                             ? strdup("")
                             : read_whole(streams[STDOUT_FILENO], &result->output_bytes);
        result->errors = read_whole(streams[STDERR_FILENO], NULL);
        failure = result->output && result->errors && result->second_output ? 0 : ENOMEM;
    }
    for (int stream = 0; stream < STREAMS; stream++) {
        if (streams[stream] >= 0) {
            close(streams[stream]);
        }
    }
    if (failure) {
        ww_process_result_free(result);
        const bool lacks_room = failure == ENOSPC || failure == EDQUOT || failure == EFBIG;
        return ww_fail(
            error,
            lacks_room
                ? "no room for %s's temporary files: %s; make room in TMPDIR, or raise ulimit -f"
                : "cannot run %s: %s",
            process->argv[0], strerror(failure));
    }
    return true;
}

void ww_process_result_free(ww_process_result *result)
{
    free(result->output);
    free(result->errors);
    free(result->second_output);
    *result = (ww_process_result){0};
}

bool ww_program_exists(const char *name)
{
    if (strchr(name, '/')) {
        return access(name, X_OK) == 0;
    }
    for (const char *folder = getenv("PATH"); folder && *folder;) {
        const size_t length = strcspn(folder, ":");
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%.*s/%s", (int)length, folder, name);
        if (access(path, X_OK) == 0) {
            return true;
        }
        folder += length + (folder[length] == ':');
    }
    return false;
}
