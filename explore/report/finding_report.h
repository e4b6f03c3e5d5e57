// One finding, for people and as JSON.
#ifndef WW_EXPLORE_REPORT_FINDING_REPORT_H
#define WW_EXPLORE_REPORT_FINDING_REPORT_H

#include <jansson.h>

#include "explore/advice/advise.h"
#include "explore/report/text.h"

// "1.42x (1.31-1.54x)".
ww_short_text ww_gain_text(const ww_gain *gain);

// The title, to stand within a sentence.
ww_short_text ww_deed_text(const ww_fix *fix);

bool ww_is_worth_doing(const ww_finding *finding);
void ww_print_finding(int number, const ww_finding *finding);
void ww_print_idle_finding(const ww_finding *finding);

json_t *ww_gain_json(const ww_gain *gain);
json_t *ww_finding_json(const ww_finding *finding);

// A paragraph on the change to the code that gains most, if it beats that speedup; and the same
// finding as JSON, or null.
void ww_print_best_finding(const ww_point *point, double speedup_to_beat);
json_t *ww_best_finding_json(const ww_point *point, double speedup_to_beat);

#endif
