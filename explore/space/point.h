// One answered question, and how it differs from another.
#ifndef WW_EXPLORE_SPACE_POINT_H
#define WW_EXPLORE_SPACE_POINT_H

#include "explore/space/space.h"

typedef struct ww_point {
    const ww_prepared_launch *launch;
    ww_scenario scenario;
    ww_prediction prediction;
} ww_point;

// The launch as it was profiled, and under a space's settings. It must have no problem.
void ww_profiled_point(const ww_prepared_launch *launch, ww_point *point);
void ww_baseline_point(const ww_space *space, const ww_prepared_launch *launch, ww_point *point);

double ww_point_knob(const ww_point *point, const ww_knob *knob);

// A register cap counts only where it changes the registers used.
bool ww_knob_differs(const ww_knob *knob, const ww_point *point, const ww_point *baseline);

enum { WW_VALUE_BYTES = 96, WW_PHRASE_BYTES = 512 };

// As --set takes it: "64", "32x8", "gto", "h100".
void ww_format_knob(const ww_point *point, const ww_knob *knob, char text[WW_VALUE_BYTES]);

// "regs=64 block=128": those of the knobs that differ from the baseline. False if none does.
bool ww_format_changes(const ww_axis *knobs, int knob_count, const ww_point *point,
                       const ww_point *baseline, char text[WW_PHRASE_BYTES]);

// The baseline's time over the point's; unknown unless both can launch.
static inline double ww_speedup(const ww_point *point, const ww_point *baseline)
{
    return baseline->prediction.time_us / point->prediction.time_us;
}

// False unless both can launch.
bool ww_points_tie(const ww_point *a, const ww_point *b);

// Appends as much as fits.
void ww_append_phrase(char text[WW_PHRASE_BYTES], const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
