// Errors are returned with a message. Only the command line prints or exits.
#ifndef WW_MODEL_BASE_ERROR_H
#define WW_MODEL_BASE_ERROR_H

#include <stdbool.h>

enum { WW_ERROR_BYTES = 4096 };

// "FILE:LINE: cause; remedy", with no closing newline.
typedef struct ww_error {
    char message[WW_ERROR_BYTES];
} ww_error;

void ww_error_set(ww_error *error, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Puts "PATH:LINE: " (or "PATH: " when line is 0) before the message already set.
void ww_error_locate(ww_error *error, const char *path, long line);

// Both are false, so that a function can end with `return ww_fail(...)`.
#define ww_fail(error, ...) (ww_error_set((error), __VA_ARGS__), false)
#define ww_fail_at(error, path, line, ...)                                                         \
    (ww_error_set((error), __VA_ARGS__), ww_error_locate((error), (path), (line)), false)

#endif
