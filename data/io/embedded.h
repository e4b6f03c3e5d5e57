// Data files compiled into the program; the Makefile's EMBEDDED lists them.
#ifndef WW_DATA_IO_EMBEDDED_H
#define WW_DATA_IO_EMBEDDED_H

#include <stddef.h>
#include <string.h>

typedef struct ww_embedded_file {
    const char *path; // "data/gpus/a100.ini"
    const char *text;
} ww_embedded_file;

// Sorted by path; ends in an entry whose path is NULL.
extern const ww_embedded_file ww_embedded_files[];

static inline const char *ww_embedded_text(const char *path)
{
    for (const ww_embedded_file *file = ww_embedded_files; file->path; file++) {
        if (strcmp(file->path, path) == 0) {
            return file->text;
        }
    }
    return NULL;
}

#endif
