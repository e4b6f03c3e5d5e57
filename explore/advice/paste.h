// Turns a configuration into what a programmer types.
#ifndef WW_EXPLORE_ADVICE_PASTE_H
#define WW_EXPLORE_ADVICE_PASTE_H

#include "explore/space/point.h"

enum { WW_MAX_PASTE_LINES = 8 };

typedef struct ww_paste_line {
    const char *place; // "kernel", "compiler", "launch" or "host"
    char code[160];
    const char *note; // may be ""
} ww_paste_line;

// The lines that take the profiled launch to the point; gives their count. There are none for a
// point that is not known to be legal.
int ww_paste_lines(const ww_point *point, ww_paste_line lines[WW_MAX_PASTE_LINES]);

#endif
