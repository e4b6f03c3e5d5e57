// A launch's findings, for people and as JSON. docs/advise.md describes both.
#ifndef WW_EXPLORE_REPORT_ADVICE_REPORT_H
#define WW_EXPLORE_REPORT_ADVICE_REPORT_H

#include <jansson.h>

#include "explore/advice/advise.h"
#include "plots/page.h"

void ww_print_advice(const ww_point *point, const ww_advice *advice);

// The keys of ww_point_json, and the findings. Without advice, those are null.
json_t *ww_advice_json(const ww_point *point, const ww_advice *advice);

bool ww_draw_advice(const ww_point *point, const ww_advice *advice, const ww_page *page,
                    const char *path, ww_error *error);

#endif
