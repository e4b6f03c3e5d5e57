// Which figure is wanted, and of which rows.
#ifndef WW_PLOTS_REQUEST_H
#define WW_PLOTS_REQUEST_H

#include "data/store/store.h"
#include "plots/page.h"

// What becomes of the knobs that vary, are on no axis and are not fixed.
typedef enum ww_reduction {
    WW_REDUCE_UNSTATED, // the kind's own way; launches and GPUs are refused
    WW_REDUCE_BEST,
    WW_REDUCE_WORST,
    WW_REDUCE_MEDIAN,
    WW_REDUCE_GEOMEAN,
    WW_REDUCTION_COUNT
} ww_reduction;

extern const char *const ww_reduction_names[WW_REDUCTION_COUNT];

typedef enum ww_spacing { WW_SPACING_AUTO, WW_SPACING_LINEAR, WW_SPACING_LOG } ww_spacing;

enum { WW_MOST_REPEATS = 64 };

// Of an option that may be given again.
typedef struct ww_texts {
    const char *of[WW_MOST_REPEATS];
    int count;
} ww_texts;

typedef enum ww_axis_name { WW_X, WW_Y, WW_Z, WW_AXIS_COUNT } ww_axis_name;

// Any text but the kind may be NULL.
typedef struct ww_plot_request {
    const char *kind;
    const char *sheet; // the CSV file that the rows come from
    int64_t sweep;     // 0: the last that has rows for this kind
    const char *x;
    const char *y;
    const char *z;
    const char *by;
    const char *kernel;
    const char *launch;
    ww_texts fixes;    // KNOB=VALUE[,VALUE...]
    const char *tuned; // KNOB[,KNOB...]: each launch takes its own best values of these
    bool keeps_common; // only the launches that have a time at every point
    ww_reduction reduction;

    ww_page page;
    ww_spacing spacing; // of the figure's values, as against its knobs
    const char *title;
    ww_texts labels;                   // OLD=NEW, for a column, a value, or x, y or z
    ww_texts orders;                   // KNOB=VALUE[,VALUE...]: these come first
    const char *ranges[WW_AXIS_COUNT]; // [LOW]:[HIGH], in the units shown
    bool shows_values;
    bool hides_intervals;
    bool is_bare; // no title and no note
    const char *output;
    bool keeps_script;
    // A kernel's name in at most that many characters, in the pool.
    const char *(*shorten)(json_t *pool, const char *kernel, size_t characters);
} ww_plot_request;

#endif
