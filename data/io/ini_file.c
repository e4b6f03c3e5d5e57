#include "data/io/ini_file.h"

#include <ctype.h>
#include <errno.h>
#include <ini.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "model/base/numbers.h"

// A demangled kernel name can run to many kilobytes. inih cuts a section's name at 49 bytes.
enum { LINE_BYTES = 1 << 20, SECTION_BYTES = 49, KEY_BYTES = 256 };

typedef struct ini_reading {
    FILE *stream;
    char *line_text; // inih's buffer, which holds the value given to the handler
    long line;
    bool failed;
    ww_ini_visitor *visit;
    void *context;
    ww_error *error;
} ini_reading;

static void configure_inih(void)
{
    ini_allow_multiline = false;       // an indented key is a key
    ini_allow_inline_comments = false; // its rule knows nothing of quotes
    ini_stop_on_first_error = true;
    ini_use_stack = false;
    ini_allow_realloc = false;
    ini_initial_alloc = LINE_BYTES;
    ini_max_line = LINE_BYTES;
}

static char *refuse_line(ini_reading *reading, const char *cause)
{
    ww_error_set(reading->error, "%s", cause);
    reading->failed = true;
    return NULL;
}

// Like fgets, but it counts lines, takes any line end, and never hands on part of a line.
static char *next_line(char *text, int room, void *state)
{
    ini_reading *reading = state;
    int length = 0;
    int byte;
    reading->line++;
    reading->line_text = text;
    while ((byte = getc_unlocked(reading->stream)) != EOF && byte != '\n' && byte != '\r') {
        if (byte == '\0') {
            return refuse_line(reading, "this is UTF-16 or not text; save the file as UTF-8");
        }
        if (length + 2 >= room) {
            return refuse_line(reading, "the line is longer than 1 MiB; is this an INI file?");
        }
        if (byte == 0xA0 && length > 0 && text[length - 1] == '\xC2') {
            text[length - 1] = ' '; // a no-break space, pasted from a web page
        } else {
            text[length++] = (char)byte;
        }
    }
    if (ferror(reading->stream)) {
        reading->line = 0;
        return refuse_line(reading, strerror(errno));
    }
    if (byte == '\r') {
        const int following = getc_unlocked(reading->stream);
        if (following != '\n') {
            ungetc(following, reading->stream);
        }
    }
    text[length] = '\0';
    return byte == EOF && length == 0 ? NULL : text;
}

static char *trimmed(char *text)
{
    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1])) {
        text[--length] = '\0';
    }
    return text + strspn(text, " \t");
}

static char *lowered(char *to, const char *from)
{
    size_t i = 0;
    do {
        to[i] = (char)tolower((unsigned char)from[i]);
    } while (from[i++] != '\0');
    return trimmed(to);
}

static bool is_comment_or_end(const char *text)
{
    return text[0] == '\0' || text[0] == ';' || text[0] == '#';
}

// Quotes count only where they enclose the whole value, so `"a", "b"` is left as it is.
static char *bare_value(char *value)
{
    static const char *const quotes[][2] = {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}};
    for (size_t i = 0; i < WW_LENGTH(quotes); i++) {
        const size_t width = strlen(quotes[i][0]);
        char *close =
            strncmp(value, quotes[i][0], width) == 0 ? strstr(value + width, quotes[i][1]) : NULL;
        if (close && is_comment_or_end(close + width + strspn(close + width, " \t"))) {
            *close = '\0';
            return value + width;
        }
    }
    char *end = value;
    while (*end && !(is_comment_or_end(end) && (end == value || isblank((unsigned char)end[-1])))) {
        end++;
    }
    *end = '\0';
    return trimmed(value);
}

static int take_entry(void *state, const char *section, const char *key, const char *value)
{
    ini_reading *reading = state;
    if (strlen(section) >= SECTION_BYTES || strlen(key) >= KEY_BYTES) {
        refuse_line(reading, "a section's name may have 48 bytes and a key 255; shorten it");
        return 0;
    }
    char section_text[SECTION_BYTES];
    char key_text[KEY_BYTES];
    const ww_ini_entry entry = {.section = lowered(section_text, section),
                                .key = lowered(key_text, key),
                                .value =
                                    bare_value(reading->line_text + (value - reading->line_text)),
                                .line = reading->line};
    reading->failed = !reading->visit(&entry, reading->context, reading->error);
    return !reading->failed;
}

static bool read_stream(FILE *stream, const char *name, ww_ini_visitor *visit, void *context,
                        ww_error *error)
{
    if (!stream) {
        return ww_fail_at(error, name, 0, "%s", strerror(errno));
    }
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, configure_inih);
    ini_reading reading = {.stream = stream, .visit = visit, .context = context, .error = error};
    const int status = ini_parse_stream(next_line, &reading, take_entry, &reading);
    fclose(stream);
    if (reading.failed) {
        ww_error_locate(error, name, reading.line);
        return false;
    }
    if (status < 0) {
        return ww_fail_at(error, name, 0, "out of memory");
    }
    return status == 0 ||
           ww_fail_at(error, name, reading.line,
                      "this line is not 'key = value' or '[section]'; start a comment with #");
}

bool ww_read_ini_file(const char *path, ww_ini_visitor *visit, void *context, ww_error *error)
{
    return read_stream(fopen(path, "r"), path, visit, context, error);
}

bool ww_read_ini_text(const char *text, const char *name, ww_ini_visitor *visit, void *context,
                      ww_error *error)
{
    return text[0] == '\0' ||
           read_stream(fmemopen((void *)text, strlen(text), "r"), name, visit, context, error);
}
