// Every file that the program writes goes through here: it is replaced whole, or left as it was.
#ifndef WW_DATA_IO_OUTPUT_H
#define WW_DATA_IO_OUTPUT_H

#include <stdio.h>

#include "model/base/error.h"

typedef struct ww_file {
    const char *path;
    const void *data;
    size_t size;
} ww_file;

// None is replaced until all are on the disk. Links are followed and permissions kept; a device or
// a pipe is written in place.
bool ww_write_files(const ww_file *files, size_t count, ww_error *error);

bool ww_write_file(const char *path, const void *data, size_t size, ww_error *error);

// Text gathered in memory. It must not move between the two calls.
typedef struct ww_output {
    FILE *stream;
    char *text;
    size_t size;
} ww_output;

// Gives the stream to print to, whose writes need no check.
FILE *ww_output_start(ww_output *output);

// Writes it if `keep`, to standard output where `path` is NULL. True only when written, so
// `ok = ww_output_end(&output, path, ok, error)`.
bool ww_output_end(ww_output *output, const char *path, bool keep, ww_error *error);

// "PATH: cause; remedy" for an errno value. Always false.
bool ww_fail_to_write(const char *path, int cause, ww_error *error);

// A new private folder under TMPDIR, which the caller removes.
enum { WW_TEMPORARY_FOLDER_BYTES = 2048 };
bool ww_make_temporary_folder(char folder[WW_TEMPORARY_FOLDER_BYTES], ww_error *error);

#endif
