#include "data/store/points.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/store/columns.h"
#include "data/store/sql.h"

enum { LIMITER_SETS = 1 << WW_LIMIT_COUNT };

struct ww_point_writer {
    ww_store *store;
    sqlite3_stmt *insert;
    char limiters[LIMITER_SETS][WW_CELL_TEXT_BYTES];
    size_t varied_count;
    size_t column_count;
    ww_column columns[];
};

static bool is_varied(const ww_sweep_info *info, const ww_knob *knob)
{
    // A block given as a shape brings its extents along, and two knobs may name one figure.
    const bool follows_block = knob->offset == offsetof(ww_scenario, config.block_width) ||
                               knob->offset == offsetof(ww_scenario, config.block_depth);
    for (size_t i = 0; i < info->knob_count; i++) {
        ww_error not_a_knob;
        const ww_knob *used = ww_knob_find(info->knobs[i].name, &not_a_knob);
        if (used && info->knobs[i].varies && used->type != WW_KNOB_GPU &&
            (used->offset == knob->offset || (follows_block && !strcmp(used->name, "block")))) {
            return knob->type != WW_KNOB_GPU;
        }
    }
    return false;
}

static void name_limiter_sets(ww_point_writer *writer)
{
    for (unsigned set = 0; set < LIMITER_SETS; set++) {
        ww_cell_text(&(ww_column){.kind = WW_CELL_LIMITERS}, (int)set, writer->limiters[set]);
    }
}

static bool prepare_insert(ww_point_writer *writer, ww_error *error)
{
    for (size_t i = 0; i < writer->varied_count; i++) {
        if (!ww_add_varied_column(writer->store, writer->columns[i].name, error)) {
            return false;
        }
    }
    sqlite3_str *sql = sqlite3_str_new(NULL);
    for (size_t i = 0; i < writer->column_count; i++) {
        sqlite3_str_appendf(sql, ", \"%w\"", writer->columns[i].name);
    }
    sqlite3_str_appendall(sql, ") VALUES (?");
    for (size_t i = 0; i < writer->column_count; i++) {
        sqlite3_str_appendall(sql, ", ?");
    }
    writer->insert = ww_store_prepare(writer->store, error, "INSERT INTO points (id%z)",
                                      sqlite3_str_finish(sql));
    return writer->insert != NULL;
}

ww_point_writer *ww_point_writer_new(ww_store *store, const ww_sweep_info *info, ww_error *error)
{
    ww_point_writer *writer =
        calloc(1, sizeof *writer + (ww_knob_count + WW_FIGURE_COUNT) * sizeof(ww_column));
    if (!writer) {
        ww_error_set(error, "out of memory");
        return NULL;
    }
    writer->store = store;
    name_limiter_sets(writer);
    for (size_t i = 0; i < ww_knob_count; i++) {
        if (is_varied(info, &ww_knobs[i])) {
            writer->columns[writer->column_count++] = ww_knob_column(&ww_knobs[i]);
        }
    }
    writer->varied_count = writer->column_count;
    for (size_t i = 0; i < WW_FIGURE_COUNT; i++) {
        writer->columns[writer->column_count++] = ww_figure_column(i);
    }
    if (!prepare_insert(writer, error)) {
        ww_point_writer_free(writer);
        return NULL;
    }
    return writer;
}

void ww_point_writer_free(ww_point_writer *writer)
{
    if (writer) {
        sqlite3_finalize(writer->insert);
        free(writer);
    }
}

size_t ww_point_cell_count(const ww_point_writer *writer)
{
    return writer->column_count;
}

bool ww_point_varies(const ww_point_writer *writer, const ww_knob *knob)
{
    for (size_t i = 0; i < writer->varied_count; i++) {
        if (writer->columns[i].knob == knob) {
            return true;
        }
    }
    return false;
}

double ww_stored_knob_value(const ww_knob *knob, const ww_prepared *prepared,
                            const ww_scenario *scenario)
{
    const double value = ww_knob_get(knob, scenario);
    if (ww_known(value)) {
        return value;
    }
    switch (knob->offset) {
    case offsetof(ww_scenario, config.block_threads):
        return prepared->baseline.needs.threads;
    case offsetof(ww_scenario, config.regs_cap):
        return prepared->baseline.regs_cap;
    case offsetof(ww_scenario, config.smem_bytes):
        return prepared->baseline.needs.smem_bytes;
    case offsetof(ww_scenario, config.named_barriers):
        return ww_max_int(prepared->baseline.needs.named_barriers, 0);
    default:
        return WW_UNKNOWN;
    }
}

void ww_point_cells(const ww_point_writer *writer, const ww_prepared *prepared,
                    const ww_prediction *baseline, const ww_scenario *scenario,
                    const ww_prediction *prediction, double *cells)
{
    for (size_t i = 0; i < writer->varied_count; i++) {
        cells[i] = ww_stored_knob_value(writer->columns[i].knob, prepared, scenario);
    }
    ww_figures_of(baseline, prediction, cells + writer->varied_count);
}

static const char *cell_text(const ww_point_writer *writer, const ww_column *column, int index)
{
    return column->kind == WW_CELL_CHOICE     ? column->knob->choices[index]
           : column->kind == WW_CELL_LIMITERS ? writer->limiters[index % LIMITER_SETS]
                                              : ww_bottleneck_label((ww_bottleneck)index)->key;
}

bool ww_insert_point(ww_point_writer *writer, int64_t series, int64_t point, const double *cells,
                     ww_error *error)
{
    sqlite3_stmt *insert = writer->insert;
    sqlite3_bind_int64(insert, 1, series << WW_POINT_BITS | point);
    for (size_t i = 0; i < writer->column_count; i++) {
        const ww_column *column = &writer->columns[i];
        const int place = (int)i + 2;
        const double value = cells[i];
        if (!isfinite(value) || (column->kind != WW_CELL_REAL && value < 0)) {
            sqlite3_bind_null(insert, place);
        } else if (column->kind == WW_CELL_REAL) {
            sqlite3_bind_double(insert, place, value);
        } else if (column->kind == WW_CELL_WHOLE) {
            sqlite3_bind_int64(insert, place, (int64_t)value);
        } else {
            sqlite3_bind_text(insert, place, cell_text(writer, column, (int)value), -1,
                              SQLITE_STATIC);
        }
    }
    const bool ok = sqlite3_step(insert) == SQLITE_DONE || ww_store_fail(writer->store, error);
    sqlite3_reset(insert);
    return ok;
}
