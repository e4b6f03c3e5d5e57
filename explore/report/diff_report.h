// Why a kernel's time changed, for people and as JSON. docs/advise.md describes both.
#ifndef WW_EXPLORE_REPORT_DIFF_REPORT_H
#define WW_EXPLORE_REPORT_DIFF_REPORT_H

#include <jansson.h>

#include "explore/advice/pairing.h"
#include "explore/space/point.h"

// The two sides of a pair, each under its own settings. A side that is absent or cannot be
// predicted has no launch.
typedef struct ww_change {
    ww_pair pair;
    ww_point before;
    ww_point after;
} ww_change;

void ww_change_of(const ww_pair *pair, const ww_space *before, const ww_space *after,
                  ww_change *change);

// It sorts the pairs.
void ww_print_diff(ww_pair *pairs, size_t count, const ww_space *before, const ww_space *after);

json_t *ww_change_json(const ww_change *change);

#endif
