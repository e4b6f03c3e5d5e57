// A figure before it is drawn: tables of numbers for its template, and the frame around them.
// No text goes into a table, and all text reaches gnuplot through ww_gnuplot_text.
#ifndef WW_PLOTS_CHART_H
#define WW_PLOTS_CHART_H

#include <sqlite3.h>

#include "plots/scale.h"

// The line styles of templates/style.gp. A series has the style of its number, counted from 1.
typedef enum ww_style {
    WW_MOST_SERIES = 8,
    WW_STYLE_BEST = 11,
    WW_STYLE_BASELINE,
    WW_STYLE_GUIDE,
    WW_STYLE_CLIFF,
    WW_STYLE_SPILL,
    WW_STYLE_CLOUD,
    WW_STYLE_FAILED,
    WW_STYLE_CEILING,
    WW_STYLE_DOTTED
} ww_style;

typedef enum ww_sample {
    WW_SAMPLE_POINT,
    WW_SAMPLE_LINE,
    WW_SAMPLE_LINE_AND_POINT,
    WW_SAMPLE_LINE_ON_SHADE,
    WW_SAMPLE_SHADE,
    WW_SAMPLE_HATCH,
    WW_SAMPLE_BAND,
    WW_SAMPLE_WHISKER
} ww_sample;

typedef struct ww_key_entry {
    const char *text;
    ww_sample sample;
    int style;
    double shade; // from 0, the darkest, to 1
} ww_key_entry;

// Text beside a point, put where it covers no other. Earlier ones have the first choice.
typedef struct ww_callout {
    const char *text; // NULL: only a point to keep clear
    double x;
    double y;

} ww_callout;

// What a bar or a point carries along its axis of values: an interval, or its value in writing.
typedef struct ww_mark {
    double place; // on the other axis
    double low;
    double high;
    const char *text; // beyond `high`, seen from `low`; NULL for an interval
    double width;     // of the bar, on the other axis
} ww_mark;

enum { WW_MOST_BAR_SERIES = 12, WW_MOST_KEY_ENTRIES = 16, WW_MOST_CALLOUTS = 256 };

typedef struct ww_chart {
    ww_page page;
    const char *template_name; // "heatmap" for plots/templates/heatmap.gp
    const char *title;         // these two may be NULL
    const char *note;
    ww_scale x;
    ww_scale y;
    ww_scale colour;    // drawn as a bar where it has a label
    bool is_low_bright; // of that bar
    double aspect;      // the plotted area's height over its width; 0 for the usual
    double lines_a_row; // the height of each category of y; 0 to keep the aspect
    bool is_lying;      // the values run along x, though a user calls them y
    size_t most_series;
    ww_key_entry key[WW_MOST_KEY_ENTRIES];
    int key_count;
    ww_callout callouts[WW_MOST_CALLOUTS];
    int callout_count;
    bool is_high_better; // callouts then try above their points first

    json_t *pool;
    json_t *boxes;
    json_t *marks;
    sqlite3_str *data;
    bool is_in_table;
} ww_chart;

void ww_chart_init(ww_chart *chart, const ww_page *page);
void ww_chart_free(ww_chart *chart);

// A variable for the template.
void ww_chart_set(ww_chart *chart, const char *name, double value);

// Starts the table $NAME, whose columns are listed with commas between.
void ww_chart_table(ww_chart *chart, const char *name, const char *columns);
void ww_chart_end_table(ww_chart *chart);
void ww_chart_numbers(ww_chart *chart, const double *numbers, size_t count);
#define ww_chart_row(chart, ...)                                                                   \
    ww_chart_numbers(chart, (const double[]){__VA_ARGS__},                                         \
                     sizeof((const double[]){__VA_ARGS__}) / sizeof(double))

// A row of the table $boxes, which a terminal shows as characters. An unknown shade is hatched.
typedef struct ww_box {
    double left;
    double right;
    double bottom;
    double top;
    double shade;
} ww_box;

void ww_chart_box(ww_chart *chart, ww_box box);
ww_box ww_chart_box_at(const ww_chart *chart, size_t index);

void ww_chart_mark(ww_chart *chart, ww_mark mark);
ww_mark ww_chart_mark_at(const ww_chart *chart, size_t index);

// The shade of one of several series: evenly spaced in lightness, so that grey print keeps them.
double ww_series_shade(size_t series, size_t count);

void ww_chart_key(ww_chart *chart, ww_key_entry entry);
void ww_chart_callout(ww_chart *chart, const char *text, double x, double y);

#endif
