#include "data/store/sql.h"

#include <errno.h>
#include <libiberty/libiberty.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "data/io/output.h"

// SQLite tries again to read what it could not create, so its own errno is that of a missing file.
// A database needs a new file beside it in any case, for its journal.
static int why_unwritable(const char *path, int fallback)
{
    char *probe = concat(path, "-XXXXXX", NULL);
    const int descriptor = access(path, W_OK) != 0 && errno != ENOENT ? -1 : mkstemp(probe);
    const int cause = descriptor < 0 ? errno : fallback ? fallback : EACCES;
    if (descriptor >= 0) {
        close(descriptor);
        unlink(probe);
    }
    free(probe);
    return cause;
}

bool ww_store_fail(ww_store *store, ww_error *error)
{
    int cause = 0;
    sqlite3_file_control(store->db, "main", SQLITE_FCNTL_LAST_ERRNO, &cause);
    cause = cause ? cause : sqlite3_system_errno(store->db);
    const int code = sqlite3_errcode(store->db);
    switch (code) {
    case SQLITE_BUSY:
        return ww_fail_at(error, store->path, 0,
                          "another program has held the database for %g s; let it finish, then "
                          "run the same command again",
                          store->options.wait_seconds);
    case SQLITE_FULL:
    case SQLITE_IOERR:
        return ww_fail_at(error, store->path, 0,
                          "%s; what was stored is whole, so make room and run the same command "
                          "again",
                          code == SQLITE_FULL ? strerror(ENOSPC)
                          : cause             ? strerror(cause)
                                              : sqlite3_errmsg(store->db));
    case SQLITE_CANTOPEN:
    case SQLITE_READONLY:
        if (store->options.writes) {
            return ww_fail_to_write(store->path, why_unwritable(store->path, cause), error);
        }
        return ww_fail_at(error, store->path, 0, "cannot open the database: %s",
                          cause ? strerror(cause) : sqlite3_errmsg(store->db));
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
        return ww_fail_at(error, store->path, 0,
                          "the database is damaged or cut off; copy it again, or run its sweeps "
                          "into a new file");
    default:
        return ww_fail_at(error, store->path, 0, "%s", sqlite3_errmsg(store->db));
    }
}

static sqlite3_stmt *prepare(ww_store *store, ww_error *error, const char *format, va_list values)
{
    char *sql = sqlite3_vmprintf(format, values);
    sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v2(store->db, sql, -1, &statement, NULL) != SQLITE_OK) {
        ww_store_fail(store, error);
    } else if (!statement) {
        ww_error_set(error, "the SQL holds no statement");
    }
    sqlite3_free(sql);
    return statement;
}

sqlite3_stmt *ww_store_prepare(ww_store *store, ww_error *error, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    sqlite3_stmt *statement = prepare(store, error, format, values);
    va_end(values);
    return statement;
}

json_t *ww_sql_text(const char *text)
{
    return text ? json_string_nocheck(text) : json_null();
}

json_t *ww_sql_real(double value)
{
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *ww_store_value_json(sqlite3_stmt *statement, int column)
{
    switch (sqlite3_column_type(statement, column)) {
    case SQLITE_INTEGER:
        return json_integer(sqlite3_column_int64(statement, column));
    case SQLITE_FLOAT:
        return ww_sql_real(sqlite3_column_double(statement, column));
    default:
        return ww_sql_text((const char *)sqlite3_column_text(statement, column));
    }
}

json_t *ww_store_row_json(sqlite3_stmt *statement)
{
    json_t *row = json_object();
    for (int i = 0; i < sqlite3_column_count(statement); i++) {
        json_object_set_new_nocheck(row, sqlite3_column_name(statement, i),
                                    ww_store_value_json(statement, i));
    }
    return row;
}

json_t *ww_store_select(ww_store *store, ww_error *error, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    sqlite3_stmt *statement = prepare(store, error, format, values);
    va_end(values);
    if (!statement) {
        return NULL;
    }
    json_t *rows = json_array();
    int status = SQLITE_OK;
    while ((status = sqlite3_step(statement)) == SQLITE_ROW) {
        json_array_append_new(rows, ww_store_row_json(statement));
    }
    if (status != SQLITE_DONE) {
        ww_store_fail(store, error);
        json_decref(rows);
        rows = NULL;
    }
    sqlite3_finalize(statement);
    return rows;
}

const char *ww_text_at(const json_t *row, const char *column)
{
    const char *text = json_string_value(json_object_get(row, column));
    return text ? text : "";
}

int64_t ww_integer_at(const json_t *row, const char *column)
{
    return json_integer_value(json_object_get(row, column));
}

bool ww_sql_run(ww_store *store, ww_error *error, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *sql = sqlite3_vmprintf(format, values);
    va_end(values);
    if (!sql) {
        return ww_fail(error, "out of memory");
    }
    const int status = sqlite3_exec(store->db, sql, NULL, NULL, NULL);
    sqlite3_free(sql);
    return status == SQLITE_OK || ww_store_fail(store, error);
}

bool ww_sql_integer(ww_store *store, int64_t *value, ww_error *error, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    sqlite3_stmt *statement = prepare(store, error, format, values);
    va_end(values);
    if (!statement) {
        return false;
    }
    const int status = sqlite3_step(statement);
    if (status == SQLITE_ROW && sqlite3_column_type(statement, 0) != SQLITE_NULL) {
        *value = sqlite3_column_int64(statement, 0);
    }
    const bool ok = status == SQLITE_ROW || status == SQLITE_DONE || ww_store_fail(store, error);
    sqlite3_finalize(statement);
    return ok;
}

static void bind_json(sqlite3_stmt *statement, int place, const json_t *value)
{
    if (json_is_string(value)) {
        sqlite3_bind_text(statement, place, json_string_value(value), -1, SQLITE_STATIC);
    } else if (json_is_real(value)) {
        sqlite3_bind_double(statement, place, json_real_value(value));
    } else if (json_is_integer(value)) {
        sqlite3_bind_int64(statement, place, json_integer_value(value));
    } else if (json_is_boolean(value)) {
        sqlite3_bind_int(statement, place, json_is_true(value));
    }
}

// Preparing a wide insert costs far more than running it, so the last few are kept.
static sqlite3_stmt *kept_insert(ww_store *store, const char *sql, ww_error *error)
{
    sqlite3_stmt **kept = store->inserts;
    size_t place = 0;
    while (place + 1 < WW_LENGTH(store->inserts) && kept[place] &&
           strcmp(sqlite3_sql(kept[place]), sql) != 0) {
        place++;
    }
    sqlite3_stmt *statement = kept[place];
    if (!statement || strcmp(sqlite3_sql(statement), sql) != 0) {
        sqlite3_finalize(statement);
        statement = ww_store_prepare(store, error, "%s", sql);
    }
    memmove((void *)(kept + 1), (void *)kept, place * sizeof(sqlite3_stmt *));
    return kept[0] = statement;
}

bool ww_sql_insert(ww_store *store, const char *table, json_t *row, ww_error *error)
{
    sqlite3_str *sql = sqlite3_str_new(store->db);
    sqlite3_str_appendf(sql, "INSERT INTO \"%w\" (", table);
    const char *key = NULL;
    json_t *value = NULL;
    int count = 0;
    json_object_foreach(row, key, value)
    {
        sqlite3_str_appendf(sql, "%s\"%w\"", count++ ? "," : "", key);
    }
    for (int i = 0; i < count; i++) {
        sqlite3_str_appendall(sql, i ? ",?" : ") VALUES (?");
    }
    sqlite3_str_appendall(sql, ")");
    char *text = sqlite3_str_finish(sql);
    sqlite3_stmt *statement = kept_insert(store, text ? text : "", error);
    sqlite3_free(text);
    if (!statement) {
        return false;
    }
    count = 0;
    json_object_foreach(row, key, value)
    {
        bind_json(statement, ++count, value);
    }
    const bool ok = sqlite3_step(statement) == SQLITE_DONE || ww_store_fail(store, error);
    sqlite3_reset(statement);
    sqlite3_clear_bindings(statement);
    return ok;
}

bool ww_sql_add_column(ww_store *store, const char *table, const char *column, const char *type,
                       ww_error *error)
{
    return sqlite3_table_column_metadata(store->db, "main", table, column, NULL, NULL, NULL, NULL,
                                         NULL) == SQLITE_OK ||
           ww_sql_run(store, error, "ALTER TABLE \"%w\" ADD COLUMN \"%w\" %s", table, column, type);
}

bool ww_sql_begin(ww_store *store, ww_error *error)
{
    return ww_sql_run(store, error, "BEGIN IMMEDIATE");
}

bool ww_sql_end(ww_store *store, bool keep, ww_error *error)
{
    if (keep && ww_sql_run(store, error, "COMMIT")) {
        return true;
    }
    // This fails, and no matter, where a full disk has rolled back already.
    sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
    return false;
}
