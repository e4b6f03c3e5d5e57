// A progress bar with the time left, on standard error where that is a terminal.
#ifndef WW_CLI_PROGRESS_BAR_H
#define WW_CLI_PROGRESS_BAR_H

#include <stdbool.h>
#include <stdint.h>

// Starts all zero.
typedef struct ww_progress_bar {
    bool is_shown;
    int64_t first_done; // a resumed run's rate counts only its own work
    double start_seconds;
    const char *noun; // what is counted; NULL for points
} ww_progress_bar;

// The context is the bar.
void ww_progress_bar_draw(int64_t done, int64_t total, void *context);
void ww_progress_bar_erase(ww_progress_bar *bar);

enum { WW_DURATION_BYTES = 32 };

// "4.2 s", "12 min" or "3.5 h".
const char *ww_duration_text(double seconds, char text[WW_DURATION_BYTES]);

#endif
