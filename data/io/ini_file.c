#include "data/io/ini_file.h"

#include <ctype.h>
#include <ini.h>
#include <pthread.h>
#include <string.h>

#include "data/io/input.h"
#include "model/base/numbers.h"

// A demangled kernel name can run to many kilobytes. inih cuts a section's name at 49 bytes.
enum { LINE_BYTES = 1 << 20, SECTION_BYTES = 49, KEY_BYTES = 256 };

typedef struct ini_reading {
    ww_input *input;
    char *line_text; // inih's buffer, which holds the value given to the handler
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
    reading->failed =
        !ww_fail_at(reading->error, reading->input->name, reading->input->line, "%s", cause);
    return NULL;
}

// In place of fgets, which would hand on part of a line.
static char *next_line(char *text, int room, void *state)
{
    ini_reading *reading = state;
    char *line = NULL;
    size_t length = 0;
    const ww_input_status status = ww_input_line(reading->input, &line, &length, reading->error);
    reading->failed = status == WW_INPUT_FAILED;
    reading->line_text = text;
    if (status != WW_INPUT_READ) {
        return NULL;
    }
    return length + 2 < (size_t)room
               ? memcpy(text, line, length + 1)
               : refuse_line(reading, "the line is longer than 1 MiB; is this an INI file?");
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
                                .line = reading->input->line,
                                .typed_key = key};
    if (!reading->visit(&entry, reading->context, reading->error)) {
        refuse_line(reading, reading->error->message);
    }
    return !reading->failed;
}

static bool read_and_close(ww_input *input, ww_ini_visitor *visit, void *context, ww_error *error)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, configure_inih);
    ini_reading reading = {.input = input, .visit = visit, .context = context, .error = error};
    const int status = ini_parse_stream(next_line, &reading, take_entry, &reading);
    if (status != 0 && !reading.failed) {
        refuse_line(&reading,
                    status < 0
                        ? "out of memory"
                        : "this line is not 'key = value' or '[section]'; start a comment with #");
    }
    ww_input_close(input);
    return !reading.failed;
}

bool ww_read_ini_file(const char *path, ww_ini_visitor *visit, void *context, ww_error *error)
{
    ww_input input;
    return ww_input_open(&input, path, path, error) &&
           read_and_close(&input, visit, context, error);
}

bool ww_read_ini_text(const char *text, const char *name, ww_ini_visitor *visit, void *context,
                      ww_error *error)
{
    ww_input input;
    ww_input_open_text(&input, text, name);
    return read_and_close(&input, visit, context, error);
}
