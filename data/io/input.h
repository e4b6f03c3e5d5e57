// Every text file is read through here: UTF-8 or UTF-16, plain or gzipped, with any line ends, from
// a file or standard input.
#ifndef WW_DATA_IO_INPUT_H
#define WW_DATA_IO_INPUT_H

#include <iconv.h>
#include <stdint.h>
#include <zlib.h>

#include "model/base/error.h"

#define WW_MAX_PROFILE_BYTES (INT64_C(16) << 30) // on disk, and again once decompressed
enum {
    WW_MAX_LINE_BYTES = 64 << 20,
    WW_MAX_COMPRESSION = 500 // real profiles shrink up to about 100 times
};

typedef struct ww_input {
    const char *name; // for messages
    long line;        // the number of the line last read
    bool line_ended;  // false where the file stops in the middle of that line
    int64_t bytes_read;
    gzFile file;
    bool is_utf16;
    iconv_t from_utf16;
    char spare[4]; // the bytes of a UTF-16 character that a read split
    size_t spare_bytes;
    char *buffer; // unread bytes lie from `start` to `end`, then a zero
    size_t start;
    size_t end;
    size_t capacity;
    bool exhausted;
} ww_input;

typedef enum ww_input_status { WW_INPUT_READ, WW_INPUT_END, WW_INPUT_FAILED } ww_input_status;

// "-" is standard input. Once open, the buffer holds the first bytes.
bool ww_input_open(ww_input *input, const char *path, const char *name, ww_error *error);
// The same for text in memory, which is copied.
void ww_input_open_text(ww_input *input, const char *text, const char *name);
void ww_input_close(ww_input *input);

// The line has no line end, may be changed, and lasts until the next call.
ww_input_status ww_input_line(ww_input *input, char **line, size_t *length, ww_error *error);

// For a parser that takes bytes and not lines: those from `start` to `end` are UTF-8, with no
// byte-order mark. It moves `start` past what it has used, and calls this for more, until
// `exhausted`. The unread bytes stay, but may move.
bool ww_input_fill(ww_input *input, ww_error *error);

// Fills the buffer with all the rest.
bool ww_input_hold_all(ww_input *input, ww_error *error);

#endif
