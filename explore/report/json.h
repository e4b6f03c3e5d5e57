// Values and documents of the JSON reports.
#ifndef WW_EXPLORE_REPORT_JSON_H
#define WW_EXPLORE_REPORT_JSON_H

#include <jansson.h>

#include "explore/advice/paste.h"

// Prints the document on standard output and releases it.
void ww_print_json(json_t *document);

// An array that is printed as it grows, so that its size costs no memory. It starts all zero.
typedef struct ww_json_stream {
    size_t count;
} ww_json_stream;

// Releases the element. A stream with none prints nothing.
void ww_json_stream_add(ww_json_stream *stream, json_t *element);
void ww_json_stream_end(const ww_json_stream *stream);

// null for what is unknown or not finite.
json_t *ww_json_number(double value);

// null for NULL. Bytes that are not UTF-8 become '?'.
json_t *ww_json_text(const char *text);

json_t *ww_paste_json(const ww_paste_line *lines, int count);

#endif
