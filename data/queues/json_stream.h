// Traces run to gigabytes, most of which does not matter. So their JSON is cut into one value at a
// time, and jansson parses only those that are wanted.
#ifndef WW_DATA_QUEUES_JSON_STREAM_H
#define WW_DATA_QUEUES_JSON_STREAM_H

#include <jansson.h>

#include "data/io/input.h"

typedef struct ww_json_stream {
    ww_input input;
    bool has_failed; // to read the file; the error then names it
    long line;
    char *text; // of the last value cut out
    size_t length, room;
    ww_error *error;
} ww_json_stream;

bool ww_json_stream_open(ww_json_stream *stream, const char *path, ww_error *error);

// Puts the file and line before the error unless `ok`, and gives `ok`.
bool ww_json_stream_close(ww_json_stream *stream, bool ok);

// The next byte that is not a space, or EOF.
int ww_json_peek(ww_json_stream *stream);

// Takes one value from the stream, by a function below. `key` is "" in an array.
typedef bool ww_json_visitor(ww_json_stream *stream, const char *key, void *context);

// Visits the items of an array or the members of an object, whichever `opening` starts.
bool ww_json_each(ww_json_stream *stream, char opening, ww_json_visitor *visit, void *context);

bool ww_json_skip(ww_json_stream *stream);
bool ww_json_cut(ww_json_stream *stream);

// The value last cut out, with all numbers as reals; NULL on failure.
json_t *ww_json_parse(ww_json_stream *stream);

// Unknown unless it is a finite number, or the text of one.
double ww_trace_real(const json_t *value);

// "", unknown or `fallback` where the object has no such member.
const char *ww_member_text(const json_t *object, const char *key);
double ww_member_real(const json_t *object, const char *key);
long long ww_member_id(const json_t *object, const char *key, long long fallback);

#endif
