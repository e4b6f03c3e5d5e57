#include "plots/kinds/findings.h"

#include "plots/gnuplot.h"
#include "plots/kinds/kinds.h"

static const double half_height = 0.3;
static const double shades[] = {[WW_FINDING_FIX] = 0.55, [WW_FINDING_BOUND] = 1};
// From this speedup on, small gains would vanish on a linear scale.
static const double least_for_logarithms = 4;

bool ww_draw_findings(const ww_finding_bar *bars, int count, const char *title, const ww_page *page,
                      const char *path, ww_error *error)
{
    ww_chart chart;
    ww_chart_init(&chart, page);
    chart.x = (ww_scale){.label = "Speedup, with its 80% interval",
                         .low = 1,
                         .high = 1.1,
                         .has_range = true,
                         .guide = 1,
                         .guide_style = WW_STYLE_CLIFF};
    json_t *names = json_array();
    ww_chart_table(&chart, "intervals", "y, low, high");
    for (int y = 0; y < count; y++) {
        const ww_finding_bar *bar = &bars[y];
        const bool is_bound = bar->kind == WW_FINDING_BOUND;
        json_array_append_new(names, json_sprintf("%s, %s%.2fx", bar->title,
                                                  is_bound ? "at most " : "", bar->speedup));
        ww_chart_box(
            &chart, (ww_box){1, bar->speedup, y - half_height, y + half_height, shades[bar->kind]});
        ww_scale_include(&chart.x, bar->speedup);
        if (!is_bound) {
            ww_chart_row(&chart, y, bar->speedup_low, bar->speedup_high);
            ww_scale_include(&chart.x, bar->speedup_low);
            ww_scale_include(&chart.x, bar->speedup_high);
        }
    }
    chart.x.is_log = chart.x.high >= least_for_logarithms;
    ww_scale_pad(&chart.x, 0.03);
    ww_set_categories(&chart, names, false);
    chart.lines_a_row = 1.5;
    chart.title = title;
    chart.template_name = "findings";
    json_t *paths = json_array();
    const bool ok = ww_draw_to_file(&chart, path, NULL, paths, error);
    json_decref(paths);
    json_decref(names);
    ww_chart_free(&chart);
    return ok;
}
