#include "explore/cli/progress_bar.h"

#include <omp.h>
#include <stdio.h>
#include <unistd.h>

const char *ww_duration_text(double seconds, char text[WW_DURATION_BYTES])
{
    if (seconds < 120) {
        snprintf(text, WW_DURATION_BYTES, "%.*f s", seconds < 1 ? 2 : seconds < 10, seconds);
    } else if (seconds < 7200) {
        snprintf(text, WW_DURATION_BYTES, "%.0f min", seconds / 60);
    } else {
        snprintf(text, WW_DURATION_BYTES, "%.1f h", seconds / 3600);
    }
    return text;
}

void ww_progress_bar_draw(int64_t done, int64_t total, void *context)
{
    static const char full[] = "##############################";
    enum { WIDTH = sizeof full - 1 };
    ww_progress_bar *bar = context;
    if (!isatty(STDERR_FILENO)) {
        return;
    }
    if (!bar->is_shown) {
        *bar = (ww_progress_bar){true, done, omp_get_wtime(), bar->noun};
    }
    const double share = (double)done / (double)total;
    fprintf(stderr, "\r[%-*.*s] %3d%% of %lld %s", WIDTH, (int)(share * WIDTH), full,
            (int)(share * 100), (long long)total, bar->noun ? bar->noun : "points");
    if (done > bar->first_done) {
        const double rate =
            (double)(done - bar->first_done) / (omp_get_wtime() - bar->start_seconds);
        char text[WW_DURATION_BYTES];
        fprintf(stderr, ", %s left", ww_duration_text((double)(total - done) / rate, text));
    }
    fputs("\033[K", stderr);
}

void ww_progress_bar_erase(ww_progress_bar *bar)
{
    if (bar->is_shown) {
        fputs("\r\033[K", stderr);
    }
    bar->is_shown = false;
}
