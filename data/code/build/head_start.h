// A run of nvdisasm that starts before its input exists. It spends longer building its tables than
// ptxas takes for a small kernel, and can do that on a core that nvcc leaves idle.
#ifndef WW_DATA_CODE_BUILD_HEAD_START_H
#define WW_DATA_CODE_BUILD_HEAD_START_H

#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>

#include "data/code/build/bytes.h"
#include "data/io/process.h"

// It starts all zero and serves one run. The functions may be called from several threads.
typedef struct ww_head_start {
    atomic_bool was_tried;
    atomic_int waiting_architecture; // 0 unless a run waits
    int architecture;
    int descriptor;   // of the code's file
    int events;       // inotify's, for that file
    pthread_t holder; // takes the lease
    pthread_t thread; // runs nvdisasm
    char code_path[PATH_MAX];
    ww_process_result result;
} ww_head_start;

// `code_path` is a new file. Where its file system has no leases, nothing starts.
void ww_head_start_begin(ww_head_start *run, int architecture, const char *code_path);

// Gives the code to the run that waits for this architecture. False, with nothing to free, where
// none does or it did not disassemble all the code.
bool ww_head_start_use(ww_head_start *run, int architecture, const ww_bytes *code,
                       ww_process_result *result);

// Ends a run that still waits.
void ww_head_start_end(ww_head_start *run);

#endif
