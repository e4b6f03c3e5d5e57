// What is written inside the plotted area.
#include <stdlib.h>
#include <string.h>

#include "model/base/numbers.h"
#include "plots/frame.h"

char ww_shade_character(double shade)
{
    static const char by_lightness[] = "#%$=+~:.";
    if (!ww_known(shade)) {
        return '/';
    }
    return by_lightness[(int)ww_clamp(8 * shade, 0, 7)];
}

static double page_x(const ww_frame *frame, double x)
{
    return frame->plot.left +
           (frame->plot.right - frame->plot.left) * ww_scale_share(&frame->chart->x, x);
}

static double page_y(const ww_frame *frame, double y)
{
    return frame->plot.bottom -
           (frame->plot.bottom - frame->plot.top) * ww_scale_share(&frame->chart->y, y);
}

// gnuplot cannot fill in a terminal. A character shows the box that covers its middle, and failing
// that one that is too short to.
static void draw_boxes_as_characters(const ww_frame *frame)
{
    const int left = (int)frame->plot.left + 1;
    const int top = (int)frame->plot.top + 1;
    const int columns = (int)frame->plot.right - left;
    const int rows = (int)frame->plot.bottom - top;
    char *cells = calloc((size_t)rows + 1, (size_t)columns + 1);
    for (size_t i = 0; cells && i < json_array_size(frame->chart->boxes); i++) {
        const ww_box box = ww_chart_box_at(frame->chart, i);
        const double xs[] = {page_x(frame, box.left) - left, page_x(frame, box.right) - left};
        const double ys[] = {page_y(frame, box.top) - top, page_y(frame, box.bottom) - top};
        const long last_row = lround(ww_min(ww_max(ys[0], ys[1]), rows));
        const long last_column = lround(ww_min(ww_max(xs[0], xs[1]), columns));
        const long column = lround(ww_clamp(ww_min(xs[0], xs[1]), 0, columns - 1));
        for (long row = lround(ww_max(ww_min(ys[0], ys[1]), 0)); row < last_row; row++) {
            char *line = cells + row * (columns + 1);
            for (long at = column; at < last_column || (at == column && !line[at]); at++) {
                line[at] = ww_shade_character(box.shade);
            }
        }
    }
    for (int at = 0; cells && at < rows * (columns + 1); at++) {
        if (cells[at]) {
            const int row = at / (columns + 1);
            sqlite3_str_appendf(frame->commands, "set label %s at %s back\n",
                                ww_gnuplot_string(frame->chart->pool, cells + at),
                                ww_frame_place(frame, left + at % (columns + 1), top + row));
            at += (int)strlen(cells + at);
        }
    }
    free(cells);
}

static bool is_free(const ww_frame *frame, ww_area area, const ww_area *taken, int count)
{
    const ww_area *plot = &frame->plot;
    bool is_clear = area.left > plot->left + frame->gap / 2 &&
                    area.right < plot->right - frame->gap / 2 && area.top > plot->top &&
                    area.bottom < plot->bottom;
    for (int i = 0; is_clear && i < count; i++) {
        is_clear = area.left >= taken[i].right || area.right <= taken[i].left ||
                   area.top >= taken[i].bottom || area.bottom <= taken[i].top;
    }
    return is_clear;
}

// A callout that has no free place is left out.
static void draw_callouts(const ww_frame *frame)
{
    static const struct {
        int right;
        int down;
    } sides[] = {{-1, 1}, {-1, 0}, {0, 1}, {1, 0}, {1, 1}, {0, -1}, {1, -1}, {-1, -1}};
    static const char *const alignments[] = {"right", "center", "left"};
    const ww_chart *chart = frame->chart;
    const double radius = 0.2 * frame->line;
    ww_area taken[2 * WW_MOST_CALLOUTS];
    int count = 0;
    for (; count < chart->callout_count; count++) {
        const double x = page_x(frame, chart->callouts[count].x);
        const double y = page_y(frame, chart->callouts[count].y);
        taken[count] = (ww_area){x - radius, x + radius, y - radius, y + radius};
    }
    for (int i = 0; i < chart->callout_count; i++) {
        const ww_callout *callout = &chart->callouts[i];
        const bool is_inside = ww_scale_clamp(&chart->x, callout->x) == callout->x &&
                               ww_scale_clamp(&chart->y, callout->y) == callout->y;
        const char *text = is_inside ? callout->text : NULL;
        for (size_t side = 0; text && side < WW_LENGTH(sides); side++) {
            const double width = ww_text_width(frame->page, text);
            const int right = sides[side].right;
            const double x = taken[i].left + radius +
                             right * ww_max(1, (sides[side].down ? 0.5 : 0.9) * frame->gap);
            const double y =
                taken[i].top + radius +
                (chart->is_high_better ? -1 : 1) * sides[side].down * 0.8 * frame->line;
            const double left = x + (right - 1) * width / 2;
            const ww_area area = {left, left + width, y - frame->line / 2, y + frame->line / 2};
            if (is_free(frame, area, taken, count)) {
                taken[count++] = area;
                ww_frame_text(frame, text, x, y, alignments[right + 1]);
                break;
            }
        }
    }
}

static void draw_guides(const ww_frame *frame)
{
    const ww_chart *chart = frame->chart;
    const ww_area *plot = &frame->plot;
    const bool is_text = frame->page->format == WW_TEXT;
    // In front, a guide would strike out the values that are written.
    const size_t marks = json_array_size(chart->marks);
    const char *layer = marks > 0 && ww_chart_mark_at(chart, marks - 1).text ? "back" : "front";
    const char *line = "set arrow from %s to %s nohead linestyle %d %s\n";
    const double x = page_x(frame, chart->x.guide);
    const double y = page_y(frame, chart->y.guide);
    const bool has_x = chart->x.guide_style && x >= plot->left && x <= plot->right;
    const bool has_y = chart->y.guide_style && y >= plot->top && y <= plot->bottom;
    for (int row = (int)plot->top + 1; is_text && has_x && row < (int)plot->bottom; row++) {
        sqlite3_str_appendf(frame->commands, "set label '|' at %s back\n",
                            ww_frame_place(frame, x, row));
    }
    if (!is_text && has_x) {
        sqlite3_str_appendf(frame->commands, line, ww_frame_place(frame, x, plot->top),
                            ww_frame_place(frame, x, plot->bottom), chart->x.guide_style, layer);
    }
    if (!is_text && has_y) {
        sqlite3_str_appendf(frame->commands, line, ww_frame_place(frame, plot->left, y),
                            ww_frame_place(frame, plot->right, y), chart->y.guide_style, layer);
    }
}

static void draw_stroke(const ww_frame *frame, double x, double y, double to_x, double to_y)
{
    sqlite3_str_appendf(frame->commands, "set arrow from %s to %s nohead front linestyle %d\n",
                        ww_frame_place(frame, x, y), ww_frame_place(frame, to_x, to_y),
                        WW_STYLE_CLIFF);
}

void ww_frame_whisker(const ww_frame *frame, ww_area area, bool is_upright)
{
    const double x = (area.left + area.right) / 2;
    const double y = (area.top + area.bottom) / 2;
    if (is_upright) {
        draw_stroke(frame, x, area.top, x, area.bottom);
        draw_stroke(frame, area.left, area.top, area.right, area.top);
        draw_stroke(frame, area.left, area.bottom, area.right, area.bottom);
    } else {
        draw_stroke(frame, area.left, y, area.right, y);
        draw_stroke(frame, area.left, area.top, area.left, area.bottom);
        draw_stroke(frame, area.right, area.top, area.right, area.bottom);
    }
}

// Text is no taller than its bar is wide, and stands on end where it is too long. At the frame it
// moves over the bar, on white.
static void draw_value(const ww_frame *frame, const ww_mark *mark, double place, double end,
                       double room)
{
    const ww_page *page = frame->page;
    const ww_area *plot = &frame->plot;
    const bool is_lying = frame->chart->is_lying;
    const double size =
        page->format == WW_TEXT ? 1 : ww_clamp(1.1 * room / page->font_pt, 0.6, 0.85);
    const double width = size * ww_text_width(page, mark->text);
    const bool is_turned = !is_lying && width > room;
    const double height = 0.7 * size * frame->line;
    const double along = (is_lying || is_turned ? width : height) / 2 + 0.5 * frame->gap;
    const double across = (is_lying || is_turned ? height : width) / 2;
    const double outward = (mark->high < mark->low) == is_lying ? -1 : 1;
    const double middle = ww_clamp(end + outward * (along + (page->format == WW_TEXT)),
                                   (is_lying ? plot->left : plot->top) + along + 1,
                                   (is_lying ? plot->right : plot->bottom) - along - 1);
    const double x = is_lying ? middle : place;
    const double y = is_lying ? place : middle;
    if (page->format == WW_TEXT) {
        ww_frame_text(frame, mark->text, x - width / 2, y, "left");
        return;
    }
    const double dx = is_lying ? along - 0.3 * frame->gap : across;
    const double dy = is_lying ? across : along - 0.3 * frame->gap;
    sqlite3_str_appendf(frame->commands,
                        "set object rectangle from %s to %s front fillcolor rgb 'white' fillstyle "
                        "solid 1 noborder\n",
                        ww_frame_place(frame, x - dx, y + dy),
                        ww_frame_place(frame, x + dx, y - dy));
    const double points = size * page->font_pt * (page->format == WW_SVG ? 2 : 1);
    sqlite3_str_appendf(frame->commands, "set label %s%s at %s front center font ',%.1f'%s\n",
                        page->format == WW_LATEX
                            ? ww_pooled(frame->chart->pool,
                                        "'\\fontsize{%.1f}{%.1f}\\selectfont ' . ", points, points)
                            : "",
                        ww_gnuplot_text(frame->chart->pool, page, mark->text),
                        ww_frame_place(frame, x, y), points, is_turned ? " rotate by 90" : "");
}

static void draw_marks(const ww_frame *frame)
{
    const ww_chart *chart = frame->chart;
    const ww_scale *values = chart->is_lying ? &chart->x : &chart->y;
    const ww_scale *places = chart->is_lying ? &chart->y : &chart->x;
    double (*const at_value)(const ww_frame *, double) = chart->is_lying ? page_x : page_y;
    double (*const at_place)(const ww_frame *, double) = chart->is_lying ? page_y : page_x;
    for (size_t i = 0; i < json_array_size(chart->marks); i++) {
        const ww_mark mark = ww_chart_mark_at(chart, i);
        const double place = at_place(frame, mark.place);
        const double room = fabs(at_place(frame, mark.place + mark.width) - place);
        const double low = at_value(frame, ww_scale_clamp(values, mark.low));
        const double high = at_value(frame, ww_scale_clamp(values, mark.high));
        const double cap = mark.width > 0 ? ww_min(room / 4, frame->gap / 2) : frame->gap / 3;
        if (ww_scale_clamp(places, mark.place) != mark.place) {
            continue;
        }
        if (mark.text) {
            draw_value(frame, &mark, place, high, room);
        } else if (low != high && frame->page->format != WW_TEXT) {
            ww_frame_whisker(frame,
                             chart->is_lying ? (ww_area){low, high, place - cap, place + cap}
                                             : (ww_area){place - cap, place + cap, high, low},
                             !chart->is_lying);
        }
    }
}

void ww_frame_overlay(const ww_frame *frame)
{
    if (frame->page->format == WW_TEXT) {
        draw_boxes_as_characters(frame);
    }
    draw_guides(frame);
    draw_marks(frame);
    draw_callouts(frame);
}
