#include "model/base/error.h"

#include <stdarg.h>
#include <stdio.h>

void ww_error_set(ww_error *error, const char *format, ...)
{
    // Through a copy, so that the old message may be one of the arguments.
    ww_error next;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(next.message, sizeof next.message, format, arguments);
    va_end(arguments);
    *error = next;
}

void ww_error_locate(ww_error *error, const char *path, long line)
{
    if (line > 0) {
        ww_error_set(error, "%s:%ld: %s", path, line, error->message);
    } else {
        ww_error_set(error, "%s: %s", path, error->message);
    }
}
