#include "data/queues/json_stream.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "model/queues/graph.h"

enum { KEY_BYTES = 64 };

bool ww_json_stream_open(ww_json_stream *stream, const char *path, ww_error *error)
{
    *stream = (ww_json_stream){.line = 1, .error = error};
    return ww_input_open(&stream->input, path, path, error);
}

bool ww_json_stream_close(ww_json_stream *stream, bool ok)
{
    if (!ok && !stream->has_failed) {
        ww_error_locate(stream->error, stream->input.name, stream->line);
    }
    ww_input_close(&stream->input);
    free(stream->text);
    return ok;
}

static bool refill(ww_json_stream *stream)
{
    ww_input *input = &stream->input;
    while (input->start == input->end && !input->exhausted && !stream->has_failed) {
        stream->has_failed = !ww_input_fill(input, stream->error);
    }
    return input->start < input->end && !stream->has_failed;
}

static inline int next_byte(ww_json_stream *stream)
{
    const ww_input *input = &stream->input;
    return input->start < input->end || refill(stream) ? (unsigned char)input->buffer[input->start]
                                                       : EOF;
}

static inline void advance(ww_json_stream *stream)
{
    stream->line += stream->input.buffer[stream->input.start++] == '\n';
}

int ww_json_peek(ww_json_stream *stream)
{
    while (isspace(next_byte(stream))) {
        advance(stream);
    }
    return next_byte(stream);
}

static bool take(ww_json_stream *stream, int byte)
{
    bool found = ww_json_peek(stream) == byte;
    if (found) {
        advance(stream);
    }
    return found;
}

static bool refuse(ww_json_stream *stream, const char *expected)
{
    if (next_byte(stream) != EOF) {
        return ww_fail(stream->error, "this is not a trace's JSON: %s was expected", expected);
    }
    return !stream->has_failed &&
           ww_fail(stream->error, "the trace is cut off or damaged; copy or export it again");
}

static bool make_room(ww_json_stream *stream)
{
    return stream->length < WW_MAX_LINE_BYTES
               ? ww_grow(&stream->text, &stream->room, stream->length + 2, 1, stream->error)
               : ww_fail(stream->error, "one value is over %d MiB; is this a trace?",
                         WW_MAX_LINE_BYTES >> 20);
}

// Finds the value's end by its quotes and brackets alone.
static bool pass_value(ww_json_stream *stream, bool keeps)
{
    bool in_string = false, is_escaped = false;
    long long depth = 0;
    int byte = ww_json_peek(stream);
    for (stream->length = 0; byte != EOF; advance(stream), byte = next_byte(stream)) {
        if (in_string) {
            in_string = is_escaped || byte != '"';
            is_escaped = !is_escaped && byte == '\\';
        } else if (depth == 0 && (byte == ',' || byte == ':' || byte == ']' || byte == '}')) {
            break;
        } else {
            in_string = byte == '"';
            depth += (byte == '{' || byte == '[') - (byte == '}' || byte == ']');
        }
        if (keeps) {
            if (stream->length + 2 > stream->room && !make_room(stream)) {
                return false;
            }
            stream->text[stream->length] = (char)byte;
        }
        stream->length++;
    }
    return (byte != EOF && stream->length > 0) || refuse(stream, "a value");
}

bool ww_json_skip(ww_json_stream *stream)
{
    return pass_value(stream, false);
}

bool ww_json_cut(ww_json_stream *stream)
{
    if (!pass_value(stream, true)) {
        return false;
    }
    stream->text[stream->length] = '\0';
    return true;
}

// A comma before the closing bracket is taken, as trace viewers do.
bool ww_json_each(ww_json_stream *stream, char opening, ww_json_visitor *visit, void *context)
{
    bool is_object = opening == '{';
    bool ok = take(stream, opening) || refuse(stream, is_object ? "an object" : "an array");
    while (ok && !take(stream, is_object ? '}' : ']')) {
        char key[KEY_BYTES] = "";
        if (is_object) {
            ok = ww_json_cut(stream) && (take(stream, ':') || refuse(stream, "':'"));
            const char *name = ok ? stream->text + 1 : "";
            snprintf(key, sizeof key, "%.*s", (int)strcspn(name, "\""), name);
        }
        ok = ok && visit(stream, key, context);
        take(stream, ',');
    }
    return ok;
}

// Profilers print numbers and names as C does. What is not finite becomes "", which reads as
// unknown, and a byte that JSON forbids in a string becomes '?'.
static void repair(char *text, bool is_utf8)
{
    bool in_string = false;
    for (char *at = text; *at; at++) {
        if (in_string) {
            in_string = *at != '"';
            if (*at == '\\' && at[1]) {
                at++;
            } else if ((unsigned char)*at < ' ' || (!is_utf8 && !isascii(*at))) {
                *at = '?';
            }
        } else if (*at == '"') {
            in_string = true;
        } else if (!isspace((unsigned char)*at)) {
            char *end;
            if (!isfinite(strtod(at, &end))) {
                memset(at, ' ', (size_t)(end - at));
                at[0] = at[1] = '"';
            }
            at = end > at ? end - 1 : at;
        }
    }
}

json_t *ww_json_parse(ww_json_stream *stream)
{
    enum { REPAIRS = 2 }; // the second for a bad byte that lay behind the first fault
    for (int repairs = 0;; repairs++) {
        json_error_t problem;
        json_t *value =
            json_loadb(stream->text, stream->length,
                       JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &problem);
        if (value) {
            return value;
        }
        if (repairs == REPAIRS) {
            ww_error_set(stream->error, "the value that ends here is not JSON: %s", problem.text);
            return NULL;
        }
        repair(stream->text, json_error_code(&problem) != json_error_invalid_utf8);
    }
}

const char *ww_member_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

// ROCm gives some numbers as text, such as "0x5a3c" for a stream.
double ww_trace_real(const json_t *value)
{
    if (!json_is_string(value)) {
        return json_is_number(value) ? json_number_value(value) : WW_UNKNOWN;
    }
    char *end;
    const char *text = json_string_value(value);
    double number = strtod(text, &end);
    return end > text && !*end && isfinite(number) ? number : WW_UNKNOWN;
}

double ww_member_real(const json_t *object, const char *key)
{
    return ww_trace_real(json_object_get(object, key));
}

long long ww_member_id(const json_t *object, const char *key, long long fallback)
{
    double value = ww_member_real(object, key);
    return fabs(value) < 1e18 ? (long long)value : fallback;
}
