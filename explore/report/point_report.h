// One prediction, for people and as JSON. docs/predict.md describes both.
#ifndef WW_EXPLORE_REPORT_POINT_REPORT_H
#define WW_EXPLORE_REPORT_POINT_REPORT_H

#include <jansson.h>

#include "explore/advice/paste.h"

// "336.7 us (80% interval 290-391 us), 1.20x faster than the profile's 404.0 us, because of ...".
// `reference_name` is such as "the profile's". The point must be able to launch.
void ww_format_outcome(const ww_point *point, const ww_point *reference, const char *reference_name,
                       char text[WW_PHRASE_BYTES]);

// The whole report of a launch under a space's settings.
void ww_print_point_report(const ww_space *space, const ww_point *point);

// Arithmetic and DRAM traffic a second, beside the peaks.
void ww_print_rates(const ww_point *point);

enum { WW_GAPS_SHOWN = 3 };

// With the missing metrics that would help most.
void ww_print_assumptions(const ww_point *point);
// A debug build, or a model at odds with the profile. These come before all else, and the
// assumptions leave them out.
void ww_print_warnings(const ww_point *point);
bool ww_has_warning(const ww_point *point);
void ww_print_paste_lines(const ww_point *point);

// "speedup", "tie" and "reason" compare it with `reference`.
json_t *ww_point_json(const ww_point *point, const ww_point *reference);

// The same keys as far as they are known, and "error". Occupancy is known only as profiled.
json_t *ww_failed_launch_json(const ww_prepared_launch *launch, bool is_unchanged);

json_t *ww_knob_json(const ww_point *point, const ww_knob *knob);
json_t *ww_paste_lines_json(const ww_point *point);

#endif
