#include "plots/frame.h"

#include "model/base/numbers.h"

static bool is_text(const ww_frame *frame)
{
    return frame->page->format == WW_TEXT;
}

const char *ww_frame_place(const ww_frame *frame, double x, double y)
{
    if (is_text(frame)) {
        return ww_pooled(frame->chart->pool, "character %.0f, character %.0f", floor(x),
                         frame->height - 1 - floor(y));
    }
    return ww_pooled(frame->chart->pool, "screen %.4f, screen %.4f", x / frame->page->width,
                     1 - y / frame->height);
}

void ww_frame_text(const ww_frame *frame, const char *text, double x, double y, const char *options)
{
    sqlite3_str_appendf(frame->commands, "set label %s at %s front %s\n",
                        ww_gnuplot_text(frame->chart->pool, frame->page, text),
                        ww_frame_place(frame, x, y), options);
}

static double widest_name(const ww_frame *frame, const ww_scale *scale)
{
    double widest = 0;
    for (size_t i = 0; i < json_array_size(scale->names); i++) {
        widest = ww_max(
            widest, ww_text_width(frame->page, json_string_value(json_array_get(scale->names, i))));
    }
    return widest;
}

static double widest_label(const ww_frame *frame, const ww_scale *scale, double length)
{
    return scale->names ? widest_name(frame, scale)
                        : ww_scale_ticks(scale, frame->page, length, false).widest;
}

static double room_for_a_name(const ww_scale *scale, double length)
{
    return length / fabs(scale->high - scale->low);
}

// Names too wide for their places along x are slanted, by 45 degrees.
static bool has_slanted_names(const ww_frame *frame)
{
    const ww_scale *x = &frame->chart->x;
    return x->names && !x->is_ordered && !is_text(frame) &&
           widest_name(frame, x) + frame->gap >
               room_for_a_name(x, frame->plot.right - frame->plot.left);
}

static void make_room_for_slant(ww_frame *frame)
{
    const ww_scale *x = &frame->chart->x;
    for (size_t i = 0; i < json_array_size(x->names); i++) {
        const char *name = json_string_value(json_array_get(x->names, i));
        const double reach = M_SQRT1_2 * ww_text_width(frame->page, name) + frame->gap;
        const double share = ww_scale_share(x, (double)i);
        frame->plot.left =
            ww_max(frame->plot.left, (reach - share * frame->plot.right) / (1 - share));
    }
}

static void set_range(const ww_frame *frame, const char *axis, const ww_scale *scale)
{
    sqlite3_str_appendf(frame->commands, "set %srange [%.9g:%.9g]\n", axis, scale->low,
                        scale->high);
    if (scale->is_log) {
        sqlite3_str_appendf(frame->commands, "set logscale %s\n", axis);
    }
}

static void draw_names(const ww_frame *frame, const ww_scale *scale, bool is_across)
{
    const ww_area *plot = &frame->plot;
    const double length = is_across ? plot->right - plot->left : plot->bottom - plot->top;
    const bool is_slanted = is_across && has_slanted_names(frame);
    const double need = is_slanted  ? 1.3 * frame->line
                        : is_across ? widest_name(frame, scale) + frame->gap
                                    : 0.95 * frame->line;
    const size_t stride = (size_t)ceil(need / room_for_a_name(scale, length));
    sqlite3_str_appendf(frame->commands, "unset %ctics\n", is_across ? 'x' : 'y');
    for (size_t i = 0; i < json_array_size(scale->names); i += stride) {
        const char *name = json_string_value(json_array_get(scale->names, i));
        const double along = length * ww_scale_share(scale, (double)i);
        if (is_across) {
            ww_frame_text(frame, name, plot->left + along,
                          plot->bottom + (is_slanted ? 0.5 : 0.85) * frame->line,
                          is_slanted ? "right rotate by 45" : "center");
        } else {
            ww_frame_text(frame, name, plot->left - frame->gap, plot->bottom - along, "right");
        }
    }
}

static void draw_axis(const ww_frame *frame, const ww_scale *scale, bool is_across)
{
    const ww_area *plot = &frame->plot;
    const char *axis = is_across ? "x" : "y";
    set_range(frame, axis, scale);
    if (scale->names) {
        draw_names(frame, scale, is_across);
        return;
    }
    const double length = is_across ? plot->right - plot->left : plot->bottom - plot->top;
    const ww_ticks ticks = ww_scale_ticks(scale, frame->page, length, is_across);
    sqlite3_str_appendf(frame->commands, "set %stics (", axis);
    for (int i = 0; i < ticks.count; i++) {
        sqlite3_str_appendf(frame->commands, "%s'' %.9g", i ? ", " : "", ticks.at[i]);
    }
    sqlite3_str_appendall(frame->commands, ")\n");
    for (int i = 0; i < ticks.count; i++) {
        const char *text = ww_tick_text(frame->chart->pool, ticks.at[i]);
        const double along = length * ww_scale_share(scale, ticks.at[i]);
        if (is_across) {
            const double last = frame->page->width - ww_text_width(frame->page, text) / 2 - 1;
            ww_frame_text(frame, text, ww_min(plot->left + along, last),
                          plot->bottom + 0.85 * frame->line, "center");
        } else {
            ww_frame_text(frame, text, plot->left - frame->gap, plot->bottom - along, "right");
        }
    }
}

static void draw_colour_bar(const ww_frame *frame)
{
    const ww_chart *chart = frame->chart;
    const ww_area *plot = &frame->plot;
    const double height = plot->bottom - plot->top;
    const double left = plot->right + 1.5 * frame->gap;
    const double right = left + 2 * frame->gap;
    // Each shade is painted up to the top, over the last, so that no seam shows between them.
    sqlite3_str_appendf(
        frame->commands,
        "do for [i = 0:63] {\n    set object rectangle from screen %.4f, screen %.4f + %.6f * i to "
        "%s noclip "
        "fillcolor rgb fill(%s(i + 0.5) / 64) fillstyle solid 1 noborder\n}\n"
        "set object rectangle from %s to %s front noclip linewidth 0.5 * pt fillstyle empty border "
        "rgb 'black'\n",
        left / frame->page->width, 1 - plot->bottom / frame->height, height / frame->height / 64,
        ww_frame_place(frame, right, plot->top), chart->is_low_bright ? "1 - " : "",
        ww_frame_place(frame, left, plot->bottom), ww_frame_place(frame, right, plot->top));
    const ww_ticks ticks = ww_scale_ticks(&chart->colour, frame->page, height, false);
    for (int i = 0; i < ticks.count; i++) {
        const double y = plot->bottom - height * ww_scale_share(&chart->colour, ticks.at[i]);
        sqlite3_str_appendf(frame->commands, "set arrow from %s to %s nohead linewidth 0.5 * pt\n",
                            ww_frame_place(frame, right, y),
                            ww_frame_place(frame, right + frame->gap / 2, y));
        ww_frame_text(frame, ww_tick_text(chart->pool, ticks.at[i]), right + frame->gap, y, "left");
    }
}

// An axis's label is centred on it, unless it would then leave the page.
static double centred(double middle, double width, double end)
{
    return ww_max(ww_min(middle, end - width / 2 - 1), width / 2);
}

static void draw_upright_label(const ww_frame *frame, const char *label, double x)
{
    const double middle = (frame->plot.top + frame->plot.bottom) / 2;
    ww_frame_text(frame, label, x,
                  centred(middle, ww_text_width(frame->page, label), frame->height),
                  "center rotate by 90");
}

static void draw(const ww_frame *frame)
{
    const ww_chart *chart = frame->chart;
    const ww_area *plot = &frame->plot;
    const double width = frame->page->width;
    if (is_text(frame)) {
        sqlite3_str_appendf(frame->commands,
                            "set margins at screen %.5f, at screen %.5f, at screen %.5f, "
                            "at screen %.5f\n",
                            plot->left / (width - 1), plot->right / (width - 1),
                            (frame->height - floor(plot->bottom) - 0.9) / (frame->height - 1),
                            (frame->height - floor(plot->top) - 0.9) / (frame->height - 1));
    } else {
        sqlite3_str_appendf(frame->commands,
                            "set margins at screen %.4f, at screen %.4f, at screen %.4f, "
                            "at screen %.4f\n",
                            plot->left / width, plot->right / width,
                            1 - plot->bottom / frame->height, 1 - plot->top / frame->height);
    }
    ww_frame_heading(frame);
    draw_axis(frame, &chart->x, true);
    draw_axis(frame, &chart->y, false);
    if (chart->x.label) {
        ww_frame_text(frame, chart->x.label,
                      centred((plot->left + plot->right) / 2,
                              ww_text_width(frame->page, chart->x.label), width),
                      frame->height - 0.6 * frame->line, "center");
    }
    if (chart->y.label && is_text(frame)) {
        ww_frame_text(frame, chart->y.label, 0, plot->top - 1, "left");
    } else if (chart->y.label) {
        draw_upright_label(frame, chart->y.label,
                           plot->left - frame->gap - 0.75 * frame->line -
                               widest_label(frame, &chart->y, plot->bottom - plot->top));
    }
    if (chart->colour.label && !is_text(frame)) {
        draw_colour_bar(frame);
        draw_upright_label(frame, chart->colour.label, width - 0.65 * frame->line);
    }
    ww_frame_overlay(frame);
}

// The side margins depend on the ticks, and so on the height of the plotted area.
static void set_sides(ww_frame *frame, double plot_height)
{
    const ww_chart *chart = frame->chart;
    const double label = is_text(frame) ? 0 : 1.3 * frame->line;
    frame->plot.left = widest_label(frame, &chart->y, plot_height) + frame->gap +
                       (chart->y.label ? label : frame->gap / 2);
    frame->plot.right = frame->page->width - 2 * frame->gap;
    if (chart->colour.label && !is_text(frame)) {
        frame->plot.right -=
            2.5 * frame->gap + widest_label(frame, &chart->colour, plot_height) + label;
    }
    if (is_text(frame)) {
        frame->plot.left = ceil(frame->plot.left) + 0.5;
        frame->plot.right += 0.5;
    } else if (has_slanted_names(frame)) {
        make_room_for_slant(frame);
    }
}

static double foot_height(const ww_frame *frame)
{
    const ww_scale *x = &frame->chart->x;
    if (is_text(frame)) {
        return x->label ? 2.5 : 1.5;
    }
    return (has_slanted_names(frame) ? M_SQRT1_2 * widest_name(frame, x) + frame->line
                                     : 1.5 * frame->line) +
           (x->label ? 1.15 * frame->line : 0);
}

static double natural_height(const ww_frame *frame)
{
    const ww_chart *chart = frame->chart;
    const double rows = fabs(chart->y.high - chart->y.low);
    if (chart->lines_a_row > 0) {
        return rows * chart->lines_a_row * frame->line;
    }
    if (is_text(frame)) {
        return 20;
    }
    const double width = frame->plot.right - frame->plot.left;
    const double label = chart->y.label ? ww_text_width(frame->page, chart->y.label) : 0;
    return ww_max(chart->aspect > 0 ? chart->aspect * width : 85 + 0.16 * width, 0.9 * label);
}

static bool lay_out(ww_frame *frame, ww_error *error)
{
    const ww_chart *chart = frame->chart;
    const ww_page *page = frame->page;
    // A first drawing, thrown away, measures the heading.
    const double heading = ww_frame_heading(frame);
    sqlite3_str_reset(frame->commands);
    frame->plot.top =
        heading + (is_text(frame) ? 0.5 + (chart->y.label != NULL) : 0.6 * frame->line);
    double height = 12 * frame->line;
    for (int pass = 0; pass < 3; pass++) {
        set_sides(frame, height);
        const double around = frame->plot.top + foot_height(frame);
        frame->height = page->height > 0 ? page->height : ceil(around + natural_height(frame));
        height = frame->height - around;
    }
    set_sides(frame, height);
    frame->plot.bottom = frame->plot.top + height;

    const size_t rows = chart->y.is_ordered ? 0 : json_array_size(chart->y.names);
    const double least = ww_max((double)rows, chart->lines_a_row > 0 ? 1 : 4) * frame->line * 0.95;
    if (frame->plot.right - frame->plot.left < 12 * frame->gap) {
        return ww_fail(
            error,
            "the labels leave no room for the data; give a wider --size or a smaller --font-size");
    }
    const bool is_too_tall =
        page->height == 0 && !is_text(frame) && frame->height > WW_MOST_HEIGHT_PT;
    if (!is_too_tall && height >= least) {
        return true;
    }
    const double around = frame->height - height;
    const double most = ww_most_height(page);
    const double wanted = ww_max(around + least, ww_min(around + natural_height(frame), most));
    const char *cause = is_too_tall ? "the figure would be taller than a page"
                                    : "the labels leave no room for the data";
    if (wanted > most) {
        return ww_fail(error,
                       "%s, and no --size holds its %zu rows; choose fewer with --kernel or --fix",
                       cause, rows);
    }
    return ww_fail(error, "%s; %s, or give --size %.0fx%.0f%s", cause,
                   rows > 0 ? "choose fewer rows with --kernel or --fix, leave out any --values"
                            : "give --bare or a smaller --font-size",
                   page->width, ww_min(ceil(wanted) + 1, most), is_text(frame) ? "" : "pt");
}

const char *ww_frame_commands(const ww_chart *chart, double *height, ww_error *error)
{
    ww_frame frame = {.chart = chart,
                      .page = &chart->page,
                      .commands = sqlite3_str_new(NULL),
                      .line = ww_line_height(&chart->page),
                      .gap = chart->page.format == WW_TEXT ? 1 : 0.55 * chart->page.font_pt,
                      .height = 1};
    const bool fits = lay_out(&frame, error);
    if (fits) {
        draw(&frame);
    }
    *height = frame.height;
    const char *commands = ww_pooled(chart->pool, "%z", sqlite3_str_finish(frame.commands));
    return fits ? commands : NULL;
}
