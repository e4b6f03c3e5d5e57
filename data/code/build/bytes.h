// Whole files in memory, and digests of them.
#ifndef WW_DATA_CODE_BUILD_BYTES_H
#define WW_DATA_CODE_BUILD_BYTES_H

#include <stddef.h>

#include "model/base/error.h"

// A NUL follows the data, so that text can be searched.
typedef struct ww_bytes {
    char *data;
    size_t size;
} ww_bytes;

bool ww_bytes_read(const char *path, ww_bytes *bytes, ww_error *error);

// Another process sees the whole file or none of it.
bool ww_bytes_write(const char *path, const void *data, size_t size, ww_error *error);

// 128-bit FNV-1a. It tells contents apart; it does not resist forgery.
__extension__ typedef unsigned __int128 ww_digest;

ww_digest ww_digest_start(void);
ww_digest ww_digest_add(ww_digest digest, const void *data, size_t size);
ww_digest ww_digest_add_text(ww_digest digest, const char *text); // NULL counts as ""

#endif
