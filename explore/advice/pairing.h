// Finds which launch of one file is which of another.
#ifndef WW_EXPLORE_ADVICE_PAIRING_H
#define WW_EXPLORE_ADVICE_PAIRING_H

#include "explore/space/launch.h"

typedef enum ww_match {
    WW_MATCH_NAME,
    WW_MATCH_INSTANCE, // the parameters differ
    WW_MATCH_FUNCTION, // the template arguments too
    WW_MATCH_LEFT_OVER,
    WW_MATCH_NONE
} ww_match;

extern const char *const ww_match_keys[WW_MATCH_NONE + 1];

// One of the two is NULL where there is no match.
typedef struct ww_pair {
    const ww_prepared_launch *before;
    const ww_prepared_launch *after;
    ww_match match;
} ww_pair;

// A kernel's launches are paired in their order. The pairs follow `before`, and then come the
// launches that only `after` has. The caller frees them; NULL for want of memory.
ww_pair *ww_pair_launches(const ww_launch_list *before, const ww_launch_list *after, size_t *count);

#endif
