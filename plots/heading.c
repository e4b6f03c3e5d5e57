// The title, the note and the key, above the plotted area.
#include <string.h>

#include "model/base/numbers.h"
#include "plots/frame.h"

// The bytes of the longest start that fits: whole words if it can be, else whole characters. What
// is in brackets stays with the word before it.
static int fitting_bytes(const ww_frame *frame, const char *text, double room)
{
    int words = 0;
    int characters = 0;
    double width = 0;
    bool is_bracketed = false;
    for (int i = 0; width <= room || characters == 0; i++) {
        if (!text[i]) {
            return i;
        }
        is_bracketed = text[i] == '(' || (is_bracketed && text[i] != ')');
        words = text[i] == ' ' && !is_bracketed && text[i + 1] != '(' ? i : words;
        characters = ((unsigned char)text[i] & 0xc0U) != 0x80 ? i : characters;
        width += ww_text_width(frame->page, (const char[]){text[i], '\0'});
    }
    return words ? words : characters;
}

// Gives the y below its last line.
static double draw_paragraph(const ww_frame *frame, const char *text, double x, double y,
                             const char *options)
{
    while (text && *text) {
        const int bytes = fitting_bytes(frame, text, frame->page->width - x - frame->gap);
        ww_frame_text(frame, ww_pooled(frame->chart->pool, "%.*s", bytes, text), x,
                      y + frame->line / 2, options);
        text += bytes;
        text += strspn(text, " ");
        y += frame->line;
    }
    return y;
}

static void draw_swatch(const ww_frame *frame, const char *fill, ww_area area)
{
    sqlite3_str_appendf(frame->commands,
                        "set object rectangle from %s to %s front noclip linewidth 0.4 * pt %s\n",
                        ww_frame_place(frame, area.left, area.bottom),
                        ww_frame_place(frame, area.right, area.top), fill);
}

static void draw_sample(const ww_frame *frame, const ww_key_entry *entry, ww_area area)
{
    json_t *pool = frame->chart->pool;
    const double y = (area.top + area.bottom) / 2;
    const ww_sample sample = entry->sample;
    if (frame->page->format == WW_TEXT) {
        const bool is_box = sample == WW_SAMPLE_SHADE || sample == WW_SAMPLE_HATCH;
        const char shade = ww_shade_character(sample == WW_SAMPLE_HATCH ? NAN : entry->shade);
        sqlite3_str_appendf(frame->commands, "set label %s at %s\n",
                            is_box ? ww_gnuplot_string(pool, ww_pooled(pool, "%.2c", shade))
                                   : ww_pooled(pool, "' ' . mark(%d)", entry->style),
                            ww_frame_place(frame, area.left, y));
        return;
    }
    if (sample == WW_SAMPLE_SHADE || sample == WW_SAMPLE_LINE_ON_SHADE) {
        draw_swatch(frame,
                    ww_pooled(pool, "fillcolor rgb fill(%.3f) fillstyle solid 1 border rgb 'black'",
                              entry->shade),
                    area);
    } else if (sample == WW_SAMPLE_HATCH) {
        draw_swatch(frame, "fillcolor rgb hatching fillstyle pattern 4 border rgb 'black'", area);
    } else if (sample == WW_SAMPLE_BAND) {
        draw_swatch(frame,
                    ww_pooled(pool,
                              "fillcolor rgb colour(%d) fillstyle transparent solid band noborder",
                              entry->style),
                    area);
    }
    if (sample == WW_SAMPLE_LINE || sample == WW_SAMPLE_LINE_AND_POINT ||
        sample == WW_SAMPLE_LINE_ON_SHADE) {
        sqlite3_str_appendf(frame->commands, "set arrow from %s to %s nohead front linestyle %d\n",
                            ww_frame_place(frame, area.left, y),
                            ww_frame_place(frame, area.right, y), entry->style);
    }
    if (sample == WW_SAMPLE_WHISKER) {
        ww_frame_whisker(frame, area, false);
    }
    if (sample == WW_SAMPLE_POINT || sample == WW_SAMPLE_LINE_AND_POINT) {
        sqlite3_str_appendf(frame->commands, "set label '' at %s front point linestyle %d\n",
                            ww_frame_place(frame, (area.left + area.right) / 2, y), entry->style);
    }
}

static double sample_width(const ww_frame *frame, ww_sample sample)
{
    const bool is_line = sample == WW_SAMPLE_LINE || sample == WW_SAMPLE_LINE_AND_POINT;
    return (is_line && frame->page->format != WW_TEXT ? 4 : 2) * frame->gap;
}

// The entries flow like words.
static double draw_key(const ww_frame *frame, double start, double y)
{
    const ww_chart *chart = frame->chart;
    const bool is_text = frame->page->format == WW_TEXT;
    const double leading = is_text ? 0 : 0.1 * frame->line;
    double x = start;
    double below = y;
    for (int i = 0; i < chart->key_count; i++) {
        const ww_key_entry *entry = &chart->key[i];

        const double sample = sample_width(frame, entry->sample);
        const double indent = sample + (is_text ? 1 : 0.7 * frame->gap);
        const double width = indent + ww_text_width(frame->page, entry->text);
        if (x == start || x + width > frame->page->width - frame->gap) {
            x = start;
            y = below + leading;
        }
        draw_sample(frame, entry,
                    (ww_area){x, x + sample, y + 0.18 * frame->line, y + 0.82 * frame->line});
        below = draw_paragraph(frame, entry->text, x + indent, y, "left");
        x += width + 2 * frame->gap;
    }
    return below;
}

// A terminal's colour bar: each character with the value in the middle of its range.
static const char *shades_in_words(const ww_chart *chart)
{
    enum { STEPS = 8 };
    const char *words = ww_pooled(chart->pool, "%s:", chart->colour.label);
    for (int i = 0; i < STEPS; i++) {
        const double share = (i + 0.5) / STEPS;
        words = ww_pooled(chart->pool, "%s  %c %.3g", words,
                          ww_shade_character(chart->is_low_bright ? 1 - share : share),
                          ww_scale_value(&chart->colour, share));
    }
    return words;
}

double ww_frame_heading(const ww_frame *frame)
{
    const ww_chart *chart = frame->chart;
    const bool is_text = frame->page->format == WW_TEXT;
    const double x = is_text ? 0 : 1;
    double y = draw_paragraph(frame, chart->title, x, x, "left");
    y = draw_paragraph(frame, chart->note, x, y, "left textcolor rgb quiet");
    if (is_text && chart->colour.label) {
        y = draw_paragraph(frame, shades_in_words(chart), x, y, "left");
    }
    return draw_key(frame, x, y);
}
