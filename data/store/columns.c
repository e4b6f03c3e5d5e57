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

// What tables have gained since release 1.0.0, by their names in suite.sql.
static const struct {
    const char *table, *alias, *column, *type;
} later_columns[] = {{"series", "s", "gpcs", "TEXT"},
                     {"sweep_knobs", "k", "factors", "TEXT"},
                     {"sweep_knobs", "k", "stride", "INTEGER"},
                     {"points", "p", "speedup_low", "REAL"},
                     {"points", "p", "speedup_high", "REAL"}};

static bool add_later_columns(ww_store *store, ww_error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < WW_LENGTH(later_columns); i++) {
        ok = ww_sql_add_column(store, later_columns[i].table, later_columns[i].column,
                               later_columns[i].type, error);
    }
    return ok;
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
    return add_later_columns(store, error);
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

// A varied knob's value where the launches share it, and else its factor, such as "0.5x".
static const char shared_knobs[] =
    "SELECT ifnull(group_concat(printf('iif(min(%s) = max(%s), min(%s), (SELECT json_extract("
    "k.factors, ''$['' || (m.design / k.stride %% json_array_length(k.factors)) || '']'') || ''x'' "
    "FROM sweep_knobs k WHERE k.sweep = m.sweep AND knob = %Q)) AS \"%w\", ', "
    "    value, value, value, name, name), ''), '') "
    "FROM (SELECT name, printf('m.\"%w\"', name) AS value FROM columns "
    "      WHERE role != 'figure' AND name IN (SELECT name FROM pragma_table_info('points')))";

// `kind` is "TEMP" or "". A column that the file lacks reads as NULL.
static bool create_suite_view(ww_store *store, const char *kind, ww_error *error)
{
    char *text = sqlite3_mprintf("replace(%Q, '{shared}', (%s))",
                                 ww_embedded_text("data/store/suite.sql"), shared_knobs);
    for (size_t i = 0; i < WW_LENGTH(later_columns); i++) {
        if (sqlite3_table_column_metadata(store->db, "main", later_columns[i].table,
                                          later_columns[i].column, NULL, NULL, NULL, NULL,
                                          NULL) != SQLITE_OK) {
            text = sqlite3_mprintf("replace(%z, '%s.%s', 'NULL')", text, later_columns[i].alias,
                                   later_columns[i].column);
        }
    }
    json_t *script = ww_store_select(store, error, "SELECT %z AS sql", text);
    const bool ok = script && ww_sql_run(store, error, "CREATE %s VIEW suite AS %s", kind,
                                         ww_text_at(json_array_get(script, 0), "sql"));
    json_decref(script);
    return ok;
}

bool ww_lend_newer_views(ww_store *store, ww_error *error)
{
    int64_t has_suite = 0;
    return ww_sql_integer(store, &has_suite, error,
                          "SELECT count(*) FROM sqlite_master WHERE name LIKE 'suite'") &&
           (has_suite || create_suite_view(store, "TEMP", error));
}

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
    // A table or view of the user's own may have had the name first.
    int64_t is_taken = 0;
    return ok &&
           ww_sql_integer(store, &is_taken, error,
                          "SELECT count(*) FROM sqlite_master WHERE name LIKE 'suite' AND "
                          "sql NOT LIKE '%%AS common_speedup%%'") &&
           (is_taken || (ww_sql_run(store, error, "DROP VIEW IF EXISTS suite") &&
                         create_suite_view(store, "", error)));
}
