// What a figure is drawn on, and how text is measured and quoted there.
#ifndef WW_PLOTS_PAGE_H
#define WW_PLOTS_PAGE_H

#include <jansson.h>

#include "model/base/error.h"

typedef enum ww_format { WW_TEXT, WW_PDF, WW_SVG, WW_PNG, WW_LATEX } ww_format;

// Lengths are in points, or for WW_TEXT in columns and rows.
typedef struct ww_page {
    ww_format format;
    double width;
    double height; // 0: what the figure needs
    double font_pt;
    int dots_per_inch; // of a PNG
} ww_page;

// The tallest figure that a page of a paper holds.
enum { WW_MOST_HEIGHT_PT = 650 };

#define WW_USUAL_PAGE ((ww_page){.font_pt = 7, .dots_per_inch = 300}) // still without a size

// By the path's ending. NULL is WW_TEXT.
bool ww_format_of(const char *path, ww_format *format, ww_error *error);

// "column", "page", or WIDTH[xHEIGHT] with in, cm, mm or pt; for WW_TEXT, COLUMNS[xROWS].
bool ww_parse_page_size(const char *text, ww_page *page, ww_error *error);

double ww_most_height(const ww_page *page);
double ww_line_height(const ww_page *page);
double ww_text_width(const ww_page *page, const char *text);

// sqlite3_mprintf's formats. The text lasts as long as the pool, which is a JSON array.
const char *ww_pooled(json_t *pool, const char *format, ...);

// A gnuplot string that holds exactly these bytes and runs nothing.
const char *ww_gnuplot_string(json_t *pool, const char *bytes);

// What shows this text, on one line, in the page's format; and that as a gnuplot string.
const char *ww_shown_text(json_t *pool, const ww_page *page, const char *text);
const char *ww_gnuplot_text(json_t *pool, const ww_page *page, const char *text);

#endif
