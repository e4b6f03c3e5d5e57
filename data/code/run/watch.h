// What is observed of a loop's trips: the strides of its registers and the gaps of its comparisons,
// and how far ahead those can be trusted.
#ifndef WW_DATA_CODE_RUN_WATCH_H
#define WW_DATA_CODE_RUN_WATCH_H

#include "data/code/run/machine.h"

typedef enum ww_window_kind {
    WW_WINDOW_RESTING,
    WW_WINDOW_FIRST,
    WW_WINDOW_SECOND,
    WW_WINDOW_WEIGHTED,
    WW_WINDOW_CHECKING
} ww_window_kind;

// Of one comparison's left side less its right, over a window's executions and lanes.
typedef struct ww_spread {
    int64_t low;
    int64_t high;
    bool is_seen;
} ww_spread;

typedef struct ww_followed {
    int number;
    bool is_needed;
    uint32_t known;
    uint32_t values[WW_LANES];
    uint32_t strides[WW_LANES];
} ww_followed;

struct ww_watch {
    ww_window_kind phase;
    bool is_rough;
    int attempts;
    double window;  // trips
    double due;     // the trip at which the phase ends
    double skipped; // windows
    double outer_weight;
    uint32_t lanes;
    ww_progress start;   // of the window
    ww_progress earlier; // what the window before did
    size_t marks[2];
    ww_truth predicates[WW_PREDICATES];
    int frame_words;
    int count;
    int capacity;
    ww_followed *registers;
    ww_watch *next; // that is observing
    ww_spread *now;
    ww_spread *before; // or what is predicted
    double *ends;      // the trip at which each comparison was last expected to flip
    ww_spread spreads[];
};

bool ww_choose_registers(const ww_warp *warp, const ww_loop *loop, ww_watch *watch);
bool ww_follow_registers(const ww_warp *warp, const ww_loop *loop, ww_watch *watch);
double ww_windows_to_overflow(const ww_watch *watch);
double ww_windows_to_flip(const ww_machine *machine, const ww_watch *watch, int number);
double ww_windows_to_sample(const ww_machine *machine, int loop);

#endif
