// nvdisasm cannot read a pipe. It opens its input once to tell its kind, builds its tables, and
// opens it again to read it. A write lease taken in between holds it in the second open() until the
// code is there. A version that does otherwise fails on the placeholder, and an ordinary run
// follows.
#include "data/code/build/head_start.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "data/code/build/toolchain.h"
#include "data/code/listing.h"

enum { FIRST_LOOK_MS = 1000, LEASE_TRIES = 10, LEASE_PAUSE_US = 200 };

static void *hold_after_first_look(void *state)
{
    const ww_head_start *run = state;
    const bool has_looked =
        poll(&(struct pollfd){.fd = run->events, .events = POLLIN}, 1, FIRST_LOOK_MS) == 1;
    // The event comes just before the file counts as closed.
    for (int i = 0;
         has_looked && i < LEASE_TRIES && fcntl(run->descriptor, F_SETLEASE, F_WRLCK) != 0; i++) {
        usleep(LEASE_PAUSE_US);
    }
    close(run->events);
    return NULL;
}

static void *disassemble(void *state)
{
    ww_head_start *run = state;
    ww_error ignored; // an ordinary run follows a failure, and reports it
    ww_run_disassembler(run->architecture, run->code_path, &run->result, &ignored);
    return NULL;
}

// The holder of a lease is signalled when the file is opened, and SIGURG is ignored by default.
static bool prepare_placeholder(int descriptor)
{
    return ftruncate(descriptor, WW_INSTRUCTION_BYTES) == 0 && // zeros, which are no instruction
           fcntl(descriptor, F_SETLEASE, F_WRLCK) == 0 &&
           fcntl(descriptor, F_SETLEASE, F_UNLCK) == 0 && fcntl(descriptor, F_SETSIG, SIGURG) == 0;
}

void ww_head_start_begin(ww_head_start *run, int architecture, const char *code_path)
{
    if (atomic_exchange(&run->was_tried, true)) {
        return;
    }
    run->architecture = architecture;
    snprintf(run->code_path, sizeof run->code_path, "%s", code_path);
    run->descriptor = open(code_path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    if (run->descriptor < 0) {
        return;
    }
    run->events = inotify_init1(IN_CLOEXEC);
    const bool is_watched = run->events >= 0 && prepare_placeholder(run->descriptor) &&
                            inotify_add_watch(run->events, code_path, IN_CLOSE_NOWRITE) >= 0 &&
                            pthread_create(&run->holder, NULL, hold_after_first_look, run) == 0;
    if (is_watched && pthread_create(&run->thread, NULL, disassemble, run) == 0) {
        run->waiting_architecture = architecture;
        return;
    }
    if (is_watched) {
        pthread_join(run->holder, NULL);
    } else if (run->events >= 0) {
        close(run->events);
    }
    close(run->descriptor);
    unlink(code_path);
}

bool ww_head_start_use(ww_head_start *run, int architecture, const ww_bytes *code,
                       ww_process_result *result)
{
    if (architecture == 0 ||
        !atomic_compare_exchange_strong(&run->waiting_architecture, &architecture, 0)) {
        return false;
    }
    pthread_join(run->holder, NULL);
    const bool is_written = write(run->descriptor, code->data, code->size) == (ssize_t)code->size;
    close(run->descriptor);
    pthread_join(run->thread, NULL);
    unlink(run->code_path);

    // The kernel breaks a lease after 45 s, and nvdisasm then reads too soon.
    char last_address[32];
    snprintf(last_address, sizeof last_address, "/*%04zx*/", code->size - WW_INSTRUCTION_BYTES);
    if (!is_written || !run->result.output || !strstr(run->result.output, last_address)) {
        ww_process_result_free(&run->result);
        return false;
    }
    *result = run->result;
    return true;
}

void ww_head_start_end(ww_head_start *run)
{
    char nothing[] = "";
    ww_process_result unused;
    ww_head_start_use(run, run->waiting_architecture, &(ww_bytes){nothing, 0}, &unused);
}
