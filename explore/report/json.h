// Values and documents of the JSON reports.
#ifndef WW_EXPLORE_REPORT_JSON_H
#define WW_EXPLORE_REPORT_JSON_H

#include <jansson.h>

// Prints the document on standard output and releases it.
void ww_print_json(json_t *document);

// null for what is unknown or not finite.
json_t *ww_json_number(double value);

// null for NULL. Bytes that are not UTF-8 become '?'.
json_t *ww_json_text(const char *text);

#endif
