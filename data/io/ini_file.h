// Every INI file (profile, GPU, sweep, graph, constants) is read through here.
#ifndef WW_DATA_IO_INI_FILE_H
#define WW_DATA_IO_INI_FILE_H

#include "model/base/error.h"

// Section and key are in lower case. The value has no outer spaces, quotes or closing comment.
typedef struct ww_ini_entry {
    const char *section; // "" before the first
    const char *key;
    const char *value;
    long line;
    const char *typed_key; // in its own case
} ww_ini_entry;

// On false, reading stops and the file and line are put before the error's message.
typedef bool ww_ini_visitor(const ww_ini_entry *entry, void *context, ww_error *error);

bool ww_read_ini_file(const char *path, ww_ini_visitor *visit, void *context, ww_error *error);
bool ww_read_ini_text(const char *text, const char *name, ww_ini_visitor *visit, void *context,
                      ww_error *error);

#endif
