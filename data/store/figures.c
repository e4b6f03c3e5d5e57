#include "data/store/figures.h"

#include <stdio.h>
#include <string.h>

#include "model/interval.h"

static const ww_column listed_figures[] = {
#define FIGURE(name, kind, value, unit, help) {name, WW_CELL_##kind, unit, help, NULL},
#include "data/store/figures.def"
#undef FIGURE
};

void ww_figures_of(const ww_prediction *baseline, const ww_prediction *p, double *cells)
{
    const ww_speedup_range speedup = ww_speedup_interval(baseline, p);
#define FIGURE(name, kind, value, unit, help) *cells++ = (double)(value);
#include "data/store/figures.def"
#undef FIGURE
    memcpy(cells, p->stalls, sizeof p->stalls);
    memcpy(cells + WW_STALL_COUNT, p->load, sizeof p->load);
}

ww_column ww_figure_column(size_t figure)
{
    if (figure < WW_LENGTH(listed_figures)) {
        return listed_figures[figure];
    }
    figure -= WW_LENGTH(listed_figures);
    const bool is_stall = figure < WW_STALL_COUNT;
    const ww_label *label =
        is_stall ? &ww_stall_labels[figure] : &ww_station_labels[figure - WW_STALL_COUNT];
    ww_column column = {.kind = WW_CELL_REAL, .unit = "", .help = label->title};
    snprintf(column.name, sizeof column.name, "%s_%s", is_stall ? "stall" : "load", label->key);
    return column;
}

ww_column ww_knob_column(const ww_knob *knob)
{
    ww_column column = {.kind = knob->type == WW_KNOB_REAL     ? WW_CELL_REAL
                                : knob->type == WW_KNOB_CHOICE ? WW_CELL_CHOICE
                                                               : WW_CELL_WHOLE,
                        .unit = knob->unit,
                        .help = knob->help,
                        .knob = knob};
    snprintf(column.name, sizeof column.name, "%s", knob->name);
    return column;
}

bool ww_cell_text(const ww_column *column, int number, char text[WW_CELL_TEXT_BYTES])
{
    text[0] = '\0';
    for (int i = 0; column->kind == WW_CELL_CHOICE && column->knob->choices[i]; i++) {
        if (i == number) {
            snprintf(text, WW_CELL_TEXT_BYTES, "%s", column->knob->choices[i]);
        }
    }
    if (column->kind == WW_CELL_BOTTLENECK && number < WW_BOTTLENECK_COUNT) {
        snprintf(text, WW_CELL_TEXT_BYTES, "%s", ww_bottleneck_label((ww_bottleneck)number)->key);
    }
    for (int limit = 0; column->kind == WW_CELL_LIMITERS && limit < WW_LIMIT_COUNT; limit++) {
        const size_t used = strlen(text);
        if (number >> limit & 1) {
            snprintf(text + used, WW_CELL_TEXT_BYTES - used, "%s%s", used ? "," : "",
                     ww_limit_labels[limit].key);
        }
    }
    return text[0];
}
