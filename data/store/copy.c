// Copies sweeps from one file to another, giving them the ids that are free there.
#include <string.h>

#include "data/store/columns.h"
#include "data/store/merge.h"
#include "data/store/sql.h"
#include "data/store/store.h"
#include "data/store/stretches.h"

// The columns that hold ids. Those of one sweep are consecutive, so each moves by a constant.
enum { SWEEP, PROFILE, SERIES, POINT, ID_KINDS };
static const char *const id_columns[ID_KINDS] = {"sweep", "profile", "series", "id"};
static const char *const id_tables[POINT] = {"sweeps", "profiles", "series"};

enum { MAX_COLUMNS = 2000 }; // SQLite's limit

typedef struct copying {
    ww_store *from;
    ww_store *into;
    int64_t sweep; // its id in `from`
    int64_t shift[ID_KINDS];
    int64_t rows_added;
} copying;

// Gives the table any column that it lacks.
static sqlite3_stmt *insert_for(ww_store *into, const char *table, sqlite3_stmt *select,
                                ww_error *error)
{
    const int count = sqlite3_column_count(select);
    for (int i = 0; i < count; i++) {
        if (!ww_sql_add_column(into, table, sqlite3_column_name(select, i),
                               sqlite3_column_decltype(select, i), error)) {
            return NULL;
        }
    }
    sqlite3_str *sql = sqlite3_str_new(NULL);
    for (int i = 0; i < count; i++) {
        sqlite3_str_appendf(sql, "%s\"%w\"", i ? "," : "", sqlite3_column_name(select, i));
    }
    for (int i = 0; i < count; i++) {
        sqlite3_str_appendall(sql, i ? ",?" : ") VALUES (?");
    }
    return ww_store_prepare(into, error, "INSERT OR IGNORE INTO %s (%z)", table,
                            sqlite3_str_finish(sql));
}

static bool step_all(copying *copy, sqlite3_stmt *select, sqlite3_stmt *insert, ww_error *error)
{
    const int count = ww_min_int(sqlite3_column_count(select), MAX_COLUMNS);
    int64_t shifts[MAX_COLUMNS] = {0};
    for (int i = 0; i < count; i++) {
        for (int kind = 0; kind < ID_KINDS; kind++) {
            if (strcmp(sqlite3_column_name(select, i), id_columns[kind]) == 0) {
                shifts[i] = copy->shift[kind];
            }
        }
    }
    int status = SQLITE_OK;
    while ((status = sqlite3_step(select)) == SQLITE_ROW) {
        for (int i = 0; i < count; i++) {
            if (shifts[i] != 0) {
                sqlite3_bind_int64(insert, i + 1, sqlite3_column_int64(select, i) + shifts[i]);
            } else {
                sqlite3_bind_value(insert, i + 1, sqlite3_column_value(select, i));
            }
        }
        if (sqlite3_step(insert) != SQLITE_DONE) {
            return ww_store_fail(copy->into, error);
        }
        sqlite3_reset(insert);
    }
    return status == SQLITE_DONE || ww_store_fail(copy->from, error);
}

// Finalizes `select`, which is NULL where it could not be prepared.
static bool copy_rows(copying *copy, const char *table, sqlite3_stmt *select, ww_error *error)
{
    sqlite3_stmt *insert = select ? insert_for(copy->into, table, select, error) : NULL;
    const bool ok = insert && step_all(copy, select, insert, error);
    sqlite3_finalize(insert);
    sqlite3_finalize(select);
    return ok;
}

static bool copy_of_sweep(copying *copy, const char *table, ww_error *error)
{
    return copy_rows(copy, table,
                     ww_store_prepare(copy->from, error, "SELECT * FROM %s WHERE sweep = %lld",
                                      table, copy->sweep),
                     error);
}

// Rows of `points` or `measurements`, in the series of the roles that `roles` tests for.
static bool copy_of_points(copying *copy, const char *table, const char *roles, ww_stretch stretch,
                           ww_error *error)
{
    return copy_rows(copy, table,
                     ww_store_prepare(copy->from, error,
                                      "SELECT t.* FROM series s CROSS JOIN %s t "
                                      "ON t.id >= (s.series << %d) + %lld "
                                      "AND t.id < (s.series << %d) + %lld "
                                      "WHERE s.sweep = %lld AND s.role %s",
                                      table, WW_POINT_BITS, stretch.first, WW_POINT_BITS,
                                      stretch.end, copy->sweep, roles),
                     error);
}

// `twin` is the same sweep in the other file, or 0.
static bool find_shifts(copying *copy, int64_t twin, ww_error *error)
{
    for (int kind = 0; kind < POINT; kind++) {
        const char *column = id_columns[kind];
        const char *table = id_tables[kind];
        int64_t there = 1;
        int64_t here = 0;
        if (!ww_sql_integer(copy->from, &here, error, "SELECT min(%s) FROM %s WHERE sweep = %lld",
                            column, table, copy->sweep) ||
            !ww_sql_integer(copy->into, &there, error,
                            "SELECT coalesce(min(%s) FILTER (WHERE sweep = %lld), max(%s) + 1) "
                            "FROM %s",
                            column, twin, column, table)) {
            return false;
        }
        copy->shift[kind] = there - here;
    }
    copy->shift[POINT] = copy->shift[SERIES] * ((int64_t)1 << WW_POINT_BITS);
    return true;
}

static bool copy_stretch(copying *copy, ww_stretch stretch, ww_error *error)
{
    const int64_t sweep = copy->sweep + copy->shift[SWEEP];
    for (;;) {
        ww_stretch gap;
        if (!ww_first_gap(copy->into, sweep, stretch, &gap, error)) {
            return false;
        }
        if (gap.first == gap.end) {
            return true;
        }
        const int64_t changes = sqlite3_total_changes64(copy->into->db);
        if (!copy_of_points(copy, "points", "= 'points'", gap, error)) {
            return false;
        }
        copy->rows_added += sqlite3_total_changes64(copy->into->db) - changes;
        if (!copy_of_points(copy, "measurements", "= 'points'", gap, error) ||
            !ww_mark_stored(copy->into, sweep, gap, error)) {
            return false;
        }
    }
}

static bool copy_sweep(copying *copy, const char *digest, ww_error *error)
{
    int64_t twin = 0;
    bool ok = ww_sql_integer(copy->into, &twin, error, "SELECT sweep FROM sweeps WHERE digest = %Q",
                             digest) &&
              find_shifts(copy, twin, error);
    if (ok && !twin) {
        ok = copy_of_sweep(copy, "sweeps", error) && copy_of_sweep(copy, "sweep_knobs", error) &&
             copy_of_sweep(copy, "profiles", error) && copy_of_sweep(copy, "series", error) &&
             copy_of_points(copy, "points", "<> 'points'", (ww_stretch){0, 1}, error);
    }
    json_t *stretches = ok && copy_of_sweep(copy, "shards", error)
                            ? ww_stored_stretches(copy->from, digest, error)
                            : NULL;
    ok = stretches != NULL;
    for (size_t i = 0; ok && i < json_array_size(stretches); i++) {
        ok = copy_stretch(copy, ww_stretch_at(stretches, i), error);
    }
    json_decref(stretches);
    return ok;
}

bool ww_copy_sweeps(ww_store *from, ww_store *into, int64_t *rows_added, ww_error *error)
{
    json_t *sweeps =
        ww_store_select(from, error, "SELECT sweep, digest FROM sweeps WHERE kind = 'sweep'");
    if (!sweeps || !ww_sql_begin(into, error)) {
        json_decref(sweeps);
        return false;
    }
    copying copy = {.from = from, .into = into};
    const int64_t changes = sqlite3_total_changes64(into->db);
    bool ok =
        copy_rows(&copy, "columns", ww_store_prepare(from, error, "SELECT * FROM columns"), error);
    for (size_t i = 0; ok && i < json_array_size(sweeps); i++) {
        const json_t *sweep = json_array_get(sweeps, i);
        copy.sweep = ww_integer_at(sweep, "sweep");
        ok = copy_sweep(&copy, ww_text_at(sweep, "digest"), error);
    }
    json_decref(sweeps);
    const bool has_changed = sqlite3_total_changes64(into->db) != changes;
    ok = ww_sql_end(into, ok && (!has_changed || ww_update_views(into, error)), error);
    *rows_added += ok ? copy.rows_added : 0;
    return ok;
}
