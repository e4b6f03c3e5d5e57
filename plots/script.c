#include "plots/script.h"

#include "data/io/embedded.h"
#include "model/base/numbers.h"
#include "plots/frame.h"

// Each terminal has its own idea of a point; these factors make them all agree.
static const char *terminal_of(const ww_chart *chart, double height)
{
    const ww_page *page = &chart->page;
    const double dots = page->dots_per_inch / 72.0;
    switch (page->format) {
    case WW_PDF:
        return ww_pooled(
            chart->pool,
            "pdfcairo size %.4fin,%.4fin font 'DejaVu Sans,%g' fontscale 0.75 dashlength 2\n"
            "pt = 2.0; dot = 0.17",
            page->width / 72, height / 72, page->font_pt);
    case WW_LATEX:
        return ww_pooled(chart->pool,
                         "cairolatex pdf input colortext dashlength 2 size %.4fin,%.4fin "
                         "header '\\fontsize{%g}{%g}\\selectfont'\npt = 4.0; dot = 0.2",
                         page->width / 72, height / 72, page->font_pt, ww_line_height(page));
    case WW_PNG:
        return ww_pooled(
            chart->pool,
            "pngcairo size %.0f,%.0f font 'DejaVu Sans,%g' fontscale %.4f dashlength 2\n"
            "pt = %.4f; dot = %.4f",
            page->width * dots, height * dots, page->font_pt, 0.75 * dots, dots, 0.17 * dots);
    case WW_SVG:
        return ww_pooled(chart->pool,
                         "svg size %.0f,%.0f font 'DejaVu Sans,%g' background 'white'\n"
                         "pt = 2.0; dot = 0.2",
                         2 * page->width, 2 * height, 2 * page->font_pt);
    default:
        return ww_pooled(chart->pool, "dumb size %.0f,%.0f nofeed\npt = 1.0; dot = 1.0",
                         page->width, height);
    }
}

bool ww_chart_script(ww_chart *chart, ww_script *script, ww_error *error)
{
    json_t *pool = chart->pool;
    double height = 0;
    const char *frame = ww_frame_commands(chart, &height, error);
    if (!frame) {
        return false;
    }
    const bool is_text = chart->page.format == WW_TEXT;
    ww_chart_table(chart, "boxes", "left, right, bottom, top, shade (-1: hatched)");
    for (size_t i = 0; !is_text && i < json_array_size(chart->boxes); i++) {
        const ww_box box = ww_chart_box_at(chart, i);
        // gnuplot would drop a box whose corner is out of range.
        const ww_box seen = {ww_scale_clamp(&chart->x, box.left),
                             ww_scale_clamp(&chart->x, box.right),
                             ww_scale_clamp(&chart->y, box.bottom),
                             ww_scale_clamp(&chart->y, box.top), ww_or(box.shade, -1)};
        ww_chart_row(chart, seen.left, seen.right, seen.bottom, seen.top, seen.shade);
    }
    ww_chart_end_table(chart);
    if (sqlite3_str_errcode(chart->data) != SQLITE_OK) {
        return ww_fail(error, "out of memory");
    }
    script->terminal = terminal_of(chart, height);
    script->drawing = ww_pooled(
        pool, "is_text = %d\n\n%s\n# The frame.\n%s\n# The data.\n%s\n%s", is_text,
        ww_embedded_text("plots/templates/style.gp"), frame, sqlite3_str_value(chart->data),
        ww_embedded_text(ww_pooled(pool, "plots/templates/%s.gp", chart->template_name)));
    return true;
}

const char *ww_script_text(json_t *pool, const ww_script *script, const char *output)
{
    // A name that starts with '|' would be a command.
    const char *target = output ? ww_gnuplot_string(pool, ww_pooled(pool, "./%s", output)) : "";
    return ww_pooled(
        pool,
        "# Made by warpwise " WW_VERSION ". It holds its data: give it to gnuplot 5.4 or later.\n"
        "set encoding utf8\nset terminal %s\nset termoption noenhanced\nset output %s\n"
        "%sunset output\n",
        script->terminal, target, script->drawing);
}
