// Runs another program, never through a shell.
#ifndef WW_DATA_IO_PROCESS_H
#define WW_DATA_IO_PROCESS_H

#include <stddef.h>

#include "model/base/error.h"

typedef struct ww_process {
    const char *const *argv; // ends in NULL; argv[0] is looked up on PATH
    const char *input;       // its standard input, or NULL for none
    const char *folder;      // where it runs, or NULL for here
    const char *output_path; // a file for its standard output, or NULL to capture it
    bool has_second_output;  // descriptor 3 is captured too
} ww_process;

typedef struct ww_process_result {
    int status; // the exit status, or 128 plus the signal
    char *output;
    size_t output_bytes;
    char *errors;
    char *second_output;
    size_t second_output_bytes;
} ww_process_result;

// False only when it could not be started, or its output found no room. Safe to call from several
// threads.
bool ww_run_process(const ww_process *process, ww_process_result *result, ww_error *error);
void ww_process_result_free(ww_process_result *result);

bool ww_program_exists(const char *name);

#endif
