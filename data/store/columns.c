#include "data/store/columns.h"

#include <stdio.h>

#include "data/io/embedded.h"
#include "data/store/sql.h"

static bool add_column(ww_store *store, ww_column column, ww_error *error)
{
    const char *type = column.kind == WW_CELL_REAL    ? "REAL"
                       : column.kind == WW_CELL_WHOLE ? "INTEGER"
                                                      : "TEXT";
    const char *role = !column.knob ? "figure" : strchr(column.name, '.') ? "parameter" : "knob";
    return ww_sql_run(store, error, "INSERT OR IGNORE INTO columns VALUES (%Q, %Q, %Q, %Q, %Q)",
                      column.name, role, type, column.unit, column.help) &&
           ww_sql_add_column(store, column.knob ? "series" : "points", column.name, type, error);
}

bool ww_update_columns(ww_store *store, ww_error *error)
{
    for (size_t i = 0; i < ww_knob_count; i++) {
        if (ww_knobs[i].type != WW_KNOB_GPU &&
            !add_column(store, ww_knob_column(&ww_knobs[i]), error)) {
            return false;
        }
    }
    for (size_t i = 0; i < WW_FIGURE_COUNT; i++) {
        if (!add_column(store, ww_figure_column(i), error)) {
            return false;
        }
    }
    return true;
}

bool ww_add_varied_column(ww_store *store, const char *knob, ww_error *error)
{
    const char *type = NULL;
    if (sqlite3_table_column_metadata(store->db, "main", "series", knob, &type, NULL, NULL, NULL,
                                      NULL) != SQLITE_OK) {
        return ww_store_fail(store, error);
    }
    return ww_sql_add_column(store, "points", knob, type, error);
}

// SQLite's names ignore case. A macro's column keeps numbers and text as they come.
bool ww_add_extra_column(ww_store *store, const char *name, bool is_knob, ww_error *error)
{
    return ww_sql_run(store, error,
                      "INSERT INTO columns SELECT %Q, %Q, %Q, '', %Q WHERE NOT EXISTS "
                      "(SELECT 1 FROM columns WHERE name = %Q COLLATE NOCASE)",
                      name, is_knob ? "knob" : "figure", is_knob ? "NUMERIC" : "TEXT",
                      is_knob ? "a macro of the kernel's source" : "why it has no time", name) &&
           (!is_knob || ww_sql_add_column(store, "series", name, "NUMERIC", error)) &&
           ww_sql_add_column(store, "points", name, is_knob ? "NUMERIC" : "TEXT", error);
}

// A knob's value is the point's, else the series', else what the model used.
static const char select_lists[] =
    "WITH stored AS (SELECT name FROM pragma_table_info('points')) "
    "SELECT role, group_concat(iif(role = 'figure', 'p.' || quoted, 'coalesce(' "
    "    || iif(name IN stored, 'p.' || quoted || ', ', '') || 's.' || quoted || ', ' "
    "    || iif(name || '_used' IN stored, printf('p.\"%w_used\"', name), 'NULL') "
    "    || ') AS ' || quoted), ', ') AS list "
    "FROM (SELECT *, printf('\"%w\"', name) AS quoted FROM columns ORDER BY role, rowid) "
    "GROUP BY role ORDER BY role";

static const char result_columns[] =
    "s.sweep, iif(s.role = 'points', p.id - (s.series << 36), NULL) AS point, s.profile, f.file, "
    "f.launch, f.kernel, s.gpu, {knobs}, {figures}, f.baseline_us / p.time_us AS speedup, "
    "f.baseline_us, f.measured_us, {parameters}";

// "allocation=zorua work=2 ": a point's varied knobs, but for those that specify its resources.
static const char other_knobs[] = "SELECT ifnull(group_concat(printf('ifnull(%Q || p.\"%w\" || '' "
                                  "'', '''')', name || '=', name), "
                                  "    ' || '), quote('')) "
                                  "FROM columns WHERE role != 'figure' AND name IN (SELECT name "
                                  "FROM pragma_table_info('points')) "
                                  "AND name NOT IN ('block', 'block_x', 'grid', 'regs', 'smem')";

bool ww_update_views(ww_store *store, ww_error *error)
{
    json_t *script =
        ww_store_select(store, error,
                        "WITH lists AS (%s) SELECT replace(replace(replace(replace(replace(%Q || "
                        "%Q, '{result}', %Q), "
                        "'{knobs}', (SELECT list FROM lists WHERE role = 'knob')), "
                        "'{figures}', (SELECT list FROM lists WHERE role = 'figure')), "
                        "'{parameters}', (SELECT list FROM lists WHERE role = 'parameter')), "
                        "'{others}', (%s)) AS sql",
                        select_lists, ww_embedded_text("data/store/views.sql"),
                        ww_embedded_text("data/store/robustness.sql"), result_columns, other_knobs);
    const bool ok =
        script && ww_sql_run(store, error, "%s", ww_text_at(json_array_get(script, 0), "sql"));
    json_decref(script);
    return ok;
}
