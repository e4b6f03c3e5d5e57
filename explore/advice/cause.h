// Puts the causes of a change in time into words.
#ifndef WW_EXPLORE_ADVICE_CAUSE_H
#define WW_EXPLORE_ADVICE_CAUSE_H

#include "explore/advice/attribution.h"

// Smaller effects, and smaller changes of time, are not worth a reader's attention.
#define WW_NOTICEABLE_EFFECT 0.005

extern const char *const ww_cause_keys[WW_CAUSE_COUNT];

// Appends what changed, as in "16 resident warps in place of 8".
void ww_describe_cause(ww_cause cause, const ww_point *before, const ww_point *after,
                       const ww_attribution *attribution, char text[WW_PHRASE_BYTES]);

// Why the time differs, as in "32 resident warps in place of 16, despite more spills". Both points
// must be able to launch. The brief form has the largest cause alone.
typedef enum ww_detail { WW_BRIEF, WW_IN_FULL } ww_detail;
void ww_format_cause(const ww_point *point, const ww_point *baseline, ww_detail detail,
                     char text[WW_PHRASE_BYTES]);

#endif
