// A figure over two knobs, with the best point, the baseline, the cliffs and what cannot launch.
#include <stdlib.h>
#include <string.h>

#include "plots/kinds/kinds.h"
#include "plots/wishes.h"

typedef struct map {
    ww_slice *slice;
    ww_chart *chart;
    ww_knob_axis x;
    ww_knob_axis y;
    ww_quantity z;
    double width; // of a cell
    double height;
    const json_t **cells; // row by row; NULL where the sweep has no point
} map;

static const json_t *cell_at(const map *m, size_t column, size_t row)
{
    const bool is_inside = column < m->x.levels.count && row < m->y.levels.count;
    return is_inside ? m->cells[row * m->x.levels.count + column] : NULL;
}

static ww_box box_at(const map *m, size_t column, size_t row)
{
    const double left = m->chart->x.low + (double)column * m->width;
    const double bottom = m->chart->y.low + (double)row * m->height;
    const double value = ww_shown(&m->z, cell_at(m, column, row));
    const double share = ww_known(value) ? ww_scale_share(&m->chart->colour,
                                                          ww_scale_clamp(&m->chart->colour, value))
                                         : value;
    const double shade = m->chart->is_low_bright ? 1 - share : share;
    // No format has more than 256 levels of a colour.
    return (ww_box){left, left + m->width, bottom, bottom + m->height, round(255 * shade) / 255};
}

// Neighbours of one shade are one box.
static void add_cells(const map *m)
{
    bool has_failures = false;
    bool has_gaps = false;
    for (size_t row = 0; row < m->y.levels.count; row++) {
        for (size_t column = 0; column < m->x.levels.count; column++) {
            const bool launches = ww_integer_at(cell_at(m, column, row), "launchable");
            ww_box box = box_at(m, column, row);
            if (!cell_at(m, column, row) || (launches && !ww_known(box.shade))) {
                has_gaps = true;
                continue;
            }
            while (cell_at(m, column + 1, row) &&
                   ww_integer_at(cell_at(m, column + 1, row), "launchable") == launches &&
                   (!launches || box_at(m, column + 1, row).shade == box.shade)) {
                box.right = box_at(m, ++column, row).right;
            }
            has_failures |= !launches;
            box.shade = launches ? box.shade : WW_UNKNOWN;
            ww_chart_box(m->chart, box);
        }
    }
    if (has_failures) {
        ww_chart_key(m->chart, (ww_key_entry){.text = "cannot launch", .sample = WW_SAMPLE_HATCH});
    }
    if (has_gaps) {
        ww_slice_note(m->slice, "blank where the sweep has no value");
    }
}

static bool is_cliff(const json_t *a, const json_t *b)
{
    return ww_real_at(a, "blocks_per_sm") != ww_real_at(b, "blocks_per_sm");
}

static bool is_spill_edge(const json_t *a, const json_t *b)
{
    return (ww_real_at(a, "spill_bytes_per_thread") > 0) !=
           (ww_real_at(b, "spill_bytes_per_thread") > 0);
}

// The edges that part cells along one axis; those that follow each other are one line.
static size_t add_edges(const map *m, bool (*parts)(const json_t *, const json_t *), bool along_x)
{
    const size_t steps = (along_x ? m->x : m->y).levels.count;
    const size_t lanes = (along_x ? m->y : m->x).levels.count;
    size_t count = 0;
    for (size_t step = 1; step < steps; step++) {
        for (size_t lane = 0, run = 0; lane <= lanes; lane++) {
            const json_t *a = along_x ? cell_at(m, step - 1, lane) : cell_at(m, lane, step - 1);
            const json_t *b = along_x ? cell_at(m, step, lane) : cell_at(m, lane, step);
            if (ww_integer_at(a, "launchable") && ww_integer_at(b, "launchable") && parts(a, b)) {
                run++;
            } else if (run > 0) {
                const ww_box box =
                    along_x ? box_at(m, step, lane - run) : box_at(m, lane - run, step);
                ww_chart_row(m->chart, box.left, box.bottom, along_x ? 0 : (double)run * m->width,
                             along_x ? (double)run * m->height : 0);
                count++;
                run = 0;
            }
        }
    }
    return count;
}

// A cliff is a step in a resource. Along the block size, and where cells are few, nearly every edge
// would be one; and where other knobs are reduced, neighbours may differ in them.
static void add_outline(const map *m, const char *table, const char *const *knobs,
                        bool (*parts)(const json_t *, const json_t *), ww_key_entry entry)
{
    ww_chart_table(m->chart, table, "x, y, dx, dy");
    const char *const *keys = WW_COLUMNS(m->x.levels.column, m->y.levels.column);
    if (m->chart->page.format == WW_TEXT || *ww_slice_others(m->slice, keys)) {
        return;
    }
    size_t count = 0;
    for (int along_x = 0; along_x < 2; along_x++) {
        const ww_levels *levels = along_x ? &m->x.levels : &m->y.levels;
        count += ww_is_listed(knobs, levels->column) && levels->count > 8
                     ? add_edges(m, parts, along_x)
                     : 0;
    }
    if (count > 0) {
        ww_chart_key(m->chart, entry);
    }
}

static void add_marks(const map *m, const json_t *rows)
{
    ww_chart *chart = m->chart;
    const json_t *best = NULL;
    const char *cost = m->slice->cost;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        best = ww_real_at(row, cost) < ww_or(ww_real_at(best, cost), INFINITY) ? row : best;
    }
    ww_chart_table(chart, "best", "x, y");
    if (best) {
        ww_chart_row(chart, ww_position_on(&m->x, best), ww_position_on(&m->y, best));
        const char *names[2];
        for (int i = 0; i < 2; i++) {
            const ww_levels *levels = i ? &m->y.levels : &m->x.levels;
            names[i] = ww_level_title(m->slice, levels, ww_level_of(levels, best));
        }
        // A mean of unlike kernels' times tells nothing.
        const char *shown =
            ww_slice_varies(m->slice, WW_LAUNCHES) && json_object_get(best, "speedup") ? "speedup"
                                                                                       : cost;
        ww_chart_key(chart,
                     (ww_key_entry){
                         .text = ww_pooled(chart->pool, "best: %s (%s, %s)",
                                           ww_amount_text(m->slice, shown, ww_real_at(best, shown)),
                                           names[0], names[1]),
                         .style = WW_STYLE_BEST});
    }
    const json_t *baseline = ww_slice_baseline(m->slice);
    const double x = ww_position_on(&m->x, baseline);
    const double y = ww_position_on(&m->y, baseline);
    const char *time = ww_amount_text(m->slice, cost, ww_real_at(baseline, cost));
    const bool is_inside =
        x >= chart->x.low && x <= chart->x.high && y >= chart->y.low && y <= chart->y.high;
    ww_mark_baseline(m->slice, chart, is_inside ? x : WW_UNKNOWN, y, time);
    if (baseline && !is_inside) {
        ww_slice_note(m->slice, ww_pooled(chart->pool, "the baseline (%s on %s) has no cell", time,
                                          ww_text_at(baseline, "gpu")));
    }
}

bool ww_make_heatmap(ww_slice *slice, ww_chart *chart)
{
    const ww_plot_request *request = slice->request;
    const char *x = ww_choose_axis(slice, request->x, WW_COLUMNS("regs", "smem", "block"),
                                   WW_COLUMNS(request->y));
    const char *y =
        x ? ww_choose_axis(slice, request->y, WW_COLUMNS("block", "smem", "regs"), WW_COLUMNS(x))
          : NULL;
    const char *z = y ? ww_choose_figure(slice, request->z, "time_us") : NULL;
    const json_t *rows =
        z ? ww_slice_rows(slice, WW_COLUMNS(x, y),
                          WW_COLUMNS(z, "time_us", "blocks_per_sm", "spill_bytes_per_thread"))
          : NULL;
    map m = {.slice = slice, .chart = chart};
    ww_scale range;
    if (!ww_range_of(slice, rows, z, &range) ||
        !ww_set_knob_axis(slice, x, true, &chart->x, &m.x) ||
        !ww_set_knob_axis(slice, y, true, &chart->y, &m.y)) {
        return false;
    }
    m.cells = calloc(m.x.levels.count * m.y.levels.count, sizeof(const json_t *));
    if (!m.cells) {
        return ww_fail(slice->error, "out of memory");
    }
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        m.cells[ww_level_of(&m.y.levels, row) * m.x.levels.count + ww_level_of(&m.x.levels, row)] =
            row;
    }
    m.width = (chart->x.high - chart->x.low) / (double)m.x.levels.count;
    m.height = (chart->y.high - chart->y.low) / (double)m.y.levels.count;
    m.z = ww_quantity_of(slice, z, range.high);
    chart->colour = (ww_scale){.label = m.z.label,
                               .is_log = ww_wants_log(slice, &range, m.z.is_share ? INFINITY : 2)};
    ww_scale_include(&chart->colour, range.low * m.z.factor);
    ww_scale_include(&chart->colour, range.high * m.z.factor);
    ww_scale_pad(&chart->colour, 0);
    chart->is_low_bright = !m.z.is_more_better;
    chart->aspect = chart->page.width > 400 ? 0.45 : 0.8;
    chart->lines_a_row = chart->y.names && !chart->y.is_ordered && m.y.levels.count > 10 ? 1.1 : 0;
    chart->template_name = "heatmap";

    const bool is_in_range = ww_apply_range(slice, chart, WW_Z);
    add_marks(&m, rows);
    add_cells(&m);
    add_outline(&m, "cliffs", WW_COLUMNS("regs", "smem", "carveout"), is_cliff,
                (ww_key_entry){"occupancy cliff", WW_SAMPLE_LINE_ON_SHADE, WW_STYLE_CLIFF, 0.8});
    add_outline(&m, "spills", WW_COLUMNS("regs"), is_spill_edge,
                (ww_key_entry){"spills start", WW_SAMPLE_LINE_ON_SHADE, WW_STYLE_SPILL, 0.8});
    free((void *)m.cells);
    return is_in_range;
}
