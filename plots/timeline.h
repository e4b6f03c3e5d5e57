// Lanes of stretches over time. They are gathered into columns, so a trace of any length makes a
// figure of the same size.
#ifndef WW_PLOTS_TIMELINE_H
#define WW_PLOTS_TIMELINE_H

#include "model/base/error.h"

// What a stretch is. In a lane of tasks the first hides the second.
typedef enum ww_activity {
    WW_RUNNING,
    WW_WAITING_FOR_ROOM,
    WW_IDLE_FOR_HOST,
    WW_IDLE_FOR_PACKET,
    WW_IDLE_BEHIND_OTHERS,
    WW_IDLE_UNMAPPED,
    WW_IDLE_UNEXPLAINED,
    WW_ACTIVITY_COUNT
} ww_activity;

typedef struct ww_timeline ww_timeline;

// From 0 to `end_us`.
ww_timeline *ww_timeline_new(double end_us);
void ww_timeline_free(ww_timeline *timeline);

// Adds a lane below the others and gives its number. The name is copied.
int ww_timeline_lane(ww_timeline *timeline, const char *name);

void ww_timeline_add(ww_timeline *timeline, int lane, ww_activity activity, double from_us,
                     double to_us);

// The path's ending chooses the format.
bool ww_draw_timeline(const ww_timeline *timeline, const char *title, const char *note,
                      const char *path, ww_error *error);

#endif
