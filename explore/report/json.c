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
