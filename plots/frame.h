// Lays out all that is around and over the data. gnuplot only guesses the width of text, so every
// label is measured and placed here.
#ifndef WW_PLOTS_FRAME_H
#define WW_PLOTS_FRAME_H

#include "plots/chart.h"

// In the page's units, with y counted down from the top.
typedef struct ww_area {
    double left;
    double right;
    double top;
    double bottom;
} ww_area;

typedef struct ww_frame {
    const ww_chart *chart;
    const ww_page *page;
    sqlite3_str *commands;
    double line;   // the height of a line of text
    double gap;    // between things side by side
    double height; // of the page
    ww_area plot;
} ww_frame;

// gnuplot commands, and the page's height. NULL where the labels cannot fit.
const char *ww_frame_commands(const ww_chart *chart, double *height, ww_error *error);

// A place on the page, as gnuplot's coordinates.
const char *ww_frame_place(const ww_frame *frame, double x, double y);

// `options` are those of gnuplot's `set label`. y is the middle of the line.
void ww_frame_text(const ww_frame *frame, const char *text, double x, double y,
                   const char *options);

// Draws the title, the note and the key, and gives their height.
double ww_frame_heading(const ww_frame *frame);

// A line through the area, with a cap at each end.
void ww_frame_whisker(const ww_frame *frame, ww_area area, bool is_upright);

// Draws the guides, the marks, the callouts and, in a terminal, the boxes.
void ww_frame_overlay(const ww_frame *frame);

// What stands for a shade in a terminal.
char ww_shade_character(double shade);

#endif
