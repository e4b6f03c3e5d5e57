// An open database: statements, transactions and rows.
#ifndef WW_DATA_STORE_SQL_H
#define WW_DATA_STORE_SQL_H

#include <jansson.h>
#include <sqlite3.h>
#include <stdint.h>
#include <time.h>

#include "model/base/error.h"
#include "model/base/numbers.h"

typedef struct ww_store ww_store;

typedef struct ww_store_options {
    bool writes;         // creates the file if need be; otherwise nothing can change it
    double wait_seconds; // for a lock whose holder writes nothing; 0 is the default, 30
    void (*warn)(const char *message, void *context); // told once of a wait; may be NULL
    void *warn_context;
} ww_store_options;

// A row of `points` has the id series << WW_POINT_BITS | point, so a series is a range of ids and
// needs no index. views.sql holds the same number.
enum { WW_POINT_BITS = 36 };

struct ww_store {
    sqlite3 *db;
    char *path;
    ww_store_options options;
    sqlite3_stmt *inserts[4]; // the last that ww_sql_insert prepared, latest first
    bool has_warned;
    double idle_seconds;          // waited since the lock's holder last wrote
    struct timespec last_written; // the file's modification time, as last seen while waiting
};

// Formats are sqlite3_mprintf's: %Q for a user's text, "%w" for a column's name.

// An array with an object a row, which the caller releases; NULL on failure.
json_t *ww_store_select(ww_store *store, ww_error *error, const char *format, ...);

// A value of such a row: "" or 0 where it is NULL or absent.
const char *ww_text_at(const json_t *row, const char *column);
int64_t ww_integer_at(const json_t *row, const char *column);

// One statement to step through, for more rows than belong in memory. The caller finalizes it.
sqlite3_stmt *ww_store_prepare(ww_store *store, ww_error *error, const char *format, ...);
json_t *ww_store_row_json(sqlite3_stmt *statement);
json_t *ww_store_value_json(sqlite3_stmt *statement, int column);

// Puts the last SQLite failure into words, with its remedy. Always false.
bool ww_store_fail(ww_store *store, ww_error *error);

// ww_sql_run takes several statements.
bool ww_sql_run(ww_store *store, ww_error *error, const char *format, ...);

// The first value of the first row; `value` is left alone where there is none, or it is NULL.
bool ww_sql_integer(ww_store *store, int64_t *value, ww_error *error, const char *format, ...);

// Inserts a flat object, key by column.
bool ww_sql_insert(ww_store *store, const char *table, json_t *row, ww_error *error);

// Adds the column unless the table has it.
bool ww_sql_add_column(ww_store *store, const char *table, const char *column, const char *type,
                       ww_error *error);

// Waits for the write lock.
bool ww_sql_begin(ww_store *store, ww_error *error);

// Commits if `keep`, else rolls back. True only when committed, so `ok = ww_sql_end(store, ok, e)`.
bool ww_sql_end(ww_store *store, bool keep, ww_error *error);

// Text is stored as it came, UTF-8 or not. NULL gives null, as does a number that is not finite.
json_t *ww_sql_text(const char *text);
json_t *ww_sql_real(double value);

#endif
