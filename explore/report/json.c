#include "explore/report/json.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void ww_print_json(json_t *document)
{
    json_dumpf(document, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(12));
    putchar('\n');
    json_decref(document);
}

json_t *ww_json_number(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *ww_json_text(const char *text)
{
    json_t *string = text ? json_string(text) : json_null();
    if (string) {
        return string;
    }
    char *ascii = text ? strdup(text) : NULL;
    for (char *c = ascii; c && *c; c++) {
        if ((unsigned char)*c > 127) {
            *c = '?';
        }
    }
    string = json_string(ascii);
    free(ascii);
    return string;
}

void ww_json_stream_add(ww_json_stream *stream, json_t *element)
{
    fputs(stream->count++ == 0 ? "[\n" : ",\n", stdout);
    json_dumpf(element, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(12));
    json_decref(element);
}

void ww_json_stream_end(const ww_json_stream *stream)
{
    fputs(stream->count > 0 ? "\n]\n" : "", stdout);
}

json_t *ww_paste_json(const ww_paste_line *lines, int count)
{
    json_t *array = json_array();
    for (int i = 0; i < count; i++) {
        json_array_append_new(array, json_pack("{s:s,s:s,s:s}", "place", lines[i].place, "code",
                                               lines[i].code, "note", lines[i].note));
    }
    return array;
}
