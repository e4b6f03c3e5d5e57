#include "data/io/input.h"

#include <errno.h>
#include <fcntl.h>
#include <libiberty/libiberty.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHUNK_BYTES = 1 << 16, ROOM_BYTES = 2 * CHUNK_BYTES }; // UTF-16 may grow as UTF-8

static bool make_room(ww_input *input, ww_error *error)
{
    if (input->start > 0) {
        memmove(input->buffer, input->buffer + input->start, input->end - input->start);
        input->end -= input->start;
        input->start = 0;
    }
    if (input->end + ROOM_BYTES < input->capacity) {
        return true;
    }
    size_t capacity = input->end + input->end / 2 + ROOM_BYTES + 1;
    char *buffer = realloc(input->buffer, capacity);
    if (!buffer) {
        return ww_fail(error, "out of memory");
    }
    input->buffer = buffer;
    input->capacity = capacity;
    return true;
}

// Windows PowerShell writes `ncu ... > file` as UTF-16.
static bool append_utf16(ww_input *input, size_t bytes, ww_error *error)
{
    char source[CHUNK_BYTES + sizeof input->spare];
    memcpy(source, input->spare, input->spare_bytes);
    memcpy(source + input->spare_bytes, input->buffer + input->end, bytes);
    char *from = source;
    char *to = input->buffer + input->end;
    size_t left = input->spare_bytes + bytes;
    size_t room = ROOM_BYTES;
    iconv(input->from_utf16, &from, &left, &to, &room);
    if (left >= sizeof input->spare) {
        return ww_fail_at(error, input->name, 0, "damaged UTF-16 text; save it again as UTF-8");
    }
    memcpy(input->spare, from, left);
    input->spare_bytes = left;
    input->end += ROOM_BYTES - room;
    return true;
}

static bool is_within_limits(ww_input *input, ww_error *error)
{
    if (input->bytes_read > WW_MAX_PROFILE_BYTES) {
        return ww_fail_at(error, input->name, 0,
                          "more than the limit of %d GiB; record fewer launches (ncu "
                          "--launch-count) or split the file",
                          (int)(WW_MAX_PROFILE_BYTES >> 30));
    }
    z_off_t packed = input->bytes_read > WW_MAX_LINE_BYTES / 4 ? gzoffset(input->file) : -1;
    if (packed > 0 && input->bytes_read / packed > WW_MAX_COMPRESSION) {
        return ww_fail_at(error, input->name, 0,
                          "it decompresses to more than %d times its size, which no profile or "
                          "trace does; if it is one, decompress it first",
                          WW_MAX_COMPRESSION);
    }
    return true;
}

bool ww_input_fill(ww_input *input, ww_error *error)
{
    if (!make_room(input, error)) {
        return false;
    }
    char *fresh = input->buffer + input->end;
    int bytes = gzread(input->file, fresh, CHUNK_BYTES);
    int code;
    gzerror(input->file, &code);
    if (bytes < 0 || code != Z_OK) {
        return ww_fail_at(error, input->name, 0, "%s",
                          code == Z_ERRNO ? strerror(errno)
                                          : "the gzip data is cut off or damaged; copy it again");
    }
    if (input->bytes_read == 0 && bytes >= 2 &&
        (memcmp(fresh, "\xff\xfe", 2) == 0 || memcmp(fresh, "\xfe\xff", 2) == 0)) {
        input->from_utf16 = iconv_open("UTF-8", "UTF-16");
        input->is_utf16 = (intptr_t)input->from_utf16 != -1;
    }
    input->bytes_read += bytes;
    input->exhausted = bytes == 0;
    if (!input->is_utf16) {
        input->end += (size_t)bytes;
    } else if (!append_utf16(input, (size_t)bytes, error)) {
        return false;
    }
    input->buffer[input->end] = '\0';
    return is_within_limits(input, error);
}

static size_t mark_bytes(const char *text)
{
    return strncmp(text, "\ufeff", 3) == 0 ? 3 : 0;
}

bool ww_input_open(ww_input *input, const char *path, const char *name, ww_error *error)
{
    *input = (ww_input){.name = name};
    int descriptor = strcmp(path, "-") == 0 ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    if (descriptor < 0 || fstat(descriptor, &status) != 0) {
        return ww_fail_at(error, name, 0, "%s; check the %s", strerror(errno),
                          errno == EACCES ? "file's permissions" : "path");
    }
    input->file = gzdopen(descriptor, "rb");
    if (!input->file) {
        close(descriptor);
        return ww_fail(error, "out of memory");
    }
    bool opened;
    if (S_ISDIR(status.st_mode)) {
        opened = ww_fail_at(error, name, 0, "this is a folder; name a file in it");
    } else if (status.st_size > WW_MAX_PROFILE_BYTES) {
        input->bytes_read = status.st_size;
        opened = is_within_limits(input, error);
    } else {
        opened = ww_input_fill(input, error);
        input->start = opened ? mark_bytes(input->buffer) : 0;
    }
    if (!opened) {
        ww_input_close(input);
    }
    return opened;
}

void ww_input_open_text(ww_input *input, const char *text, const char *name)
{
    *input =
        (ww_input){.name = name, .buffer = xstrdup(text), .end = strlen(text), .exhausted = true};
}

void ww_input_close(ww_input *input)
{
    if (input->is_utf16) {
        iconv_close(input->from_utf16);
    }
    gzclose(input->file);
    free(input->buffer);
    *input = (ww_input){.name = input->name};
}

// Reads on until the buffer holds a whole line, with the byte after a carriage return.
static bool find_line_end(ww_input *input, size_t *length, ww_error *error)
{
    for (*length = 0;;) {
        const char *line = input->buffer + input->start;
        size_t held = input->end - input->start;
        *length += strcspn(line + *length, "\r\n");
        if (*length < held && line[*length] == '\0') {
            return ww_fail_at(error, input->name, input->line + 1,
                              "binary data, not text; give the right file, or save it as UTF-8");
        }
        if (*length > WW_MAX_LINE_BYTES) {
            return ww_fail_at(error, input->name, input->line + 1,
                              "the line is longer than the limit of %d MiB; if it is ncu's, export "
                              "again without --print-metric-instances",
                              WW_MAX_LINE_BYTES >> 20);
        }
        if (input->exhausted || *length + (line[*length] == '\r') < held) {
            return true;
        }
        if (!ww_input_fill(input, error)) {
            return false;
        }
    }
}

// Text copied from a web page has them. Gives the new length.
static size_t replace_no_break_spaces(char *line, size_t length)
{
    char *to = memchr(line, '\xc2', length);
    if (!to) {
        return length;
    }
    for (const char *from = to; *from; to++) {
        *to = *from++;
        if (*to == '\xc2' && *from == '\xa0') {
            *to = ' ';
            from++;
        }
    }
    *to = '\0';
    return (size_t)(to - line);
}

ww_input_status ww_input_line(ww_input *input, char **line, size_t *length, ww_error *error)
{
    if (!find_line_end(input, length, error)) {
        return WW_INPUT_FAILED;
    }
    if (input->start == input->end) {
        return WW_INPUT_END;
    }
    char *text = input->buffer + input->start;
    char *stop = text + *length;
    input->line++;
    input->line_ended = *stop != '\0';
    input->start += *length + input->line_ended + (stop[0] == '\r' && stop[1] == '\n');
    *stop = '\0';
    // On any line, since files are joined with cat.
    *line = text + mark_bytes(text);
    *length = replace_no_break_spaces(*line, (size_t)(stop - *line));
    return WW_INPUT_READ;
}

bool ww_input_hold_all(ww_input *input, ww_error *error)
{
    while (!input->exhausted) {
        if (!ww_input_fill(input, error)) {
            return false;
        }
    }
    return true;
}
