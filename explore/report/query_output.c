#include "explore/report/query_output.h"

#include <stdio.h>
#include <string.h>

#include "data/io/csv_row.h"
#include "data/store/store.h"
#include "explore/report/json.h"

enum {
    MAX_COLUMNS = 2000,    // SQLite's limit
    MEASURED_CELLS = 50000 // a table's widths come from this many of its first cells
};

// A closed pipe ends the rows; main reports it.
static int next_row(sqlite3_stmt *rows)
{
    return ferror(stdout) ? SQLITE_DONE : sqlite3_step(rows);
}

static bool is_number(sqlite3_stmt *rows, int column)
{
    const int type = sqlite3_column_type(rows, column);
    return type == SQLITE_INTEGER || type == SQLITE_FLOAT;
}

typedef struct table {
    int count;
    int widths[MAX_COLUMNS];
    bool is_text[MAX_COLUMNS];
} table;

// Five significant digits, or the whole number where an exponent would save no room.
static json_t *cell_of(sqlite3_stmt *rows, int column, table *layout)
{
    const int type = sqlite3_column_type(rows, column);
    if (type == SQLITE_FLOAT) {
        const double value = sqlite3_column_double(rows, column);
        return fabs(value) >= 1e4 && fabs(value) < 1e11 ? json_sprintf("%.0f", value)
                                                        : json_sprintf("%.5g", value);
    }
    layout->is_text[column] |= type == SQLITE_TEXT;
    const char *text = (const char *)sqlite3_column_text(rows, column);
    return json_string_nocheck(text ? text : "-");
}

static void add_cell(json_t *line, json_t *cell, table *layout)
{
    int *width = &layout->widths[json_array_size(line)];
    *width = ww_max_int(*width, (int)json_string_length(cell));
    json_array_append_new(line, cell);
}

static void print_lines(json_t *lines, const table *layout)
{
    for (size_t line = 0; line < json_array_size(lines); line++) {
        for (int i = 0; i < layout->count; i++) {
            const int left_width = i + 1 == layout->count ? 0 : -layout->widths[i];
            printf("%s%*s", i ? "  " : "", layout->is_text[i] ? left_width : layout->widths[i],
                   json_string_value(json_array_get(json_array_get(lines, line), (size_t)i)));
        }
        putchar('\n');
    }
    json_array_clear(lines);
}

int ww_print_rows_as_table(sqlite3_stmt *rows)
{
    table layout = {.count = ww_min_int(sqlite3_column_count(rows), MAX_COLUMNS)};
    json_t *heads = json_array();
    for (int i = 0; i < layout.count; i++) {
        add_cell(heads, json_string_nocheck(sqlite3_column_name(rows, i)), &layout);
    }
    json_t *lines = json_pack("[o]", heads);
    int status = SQLITE_OK;
    while ((status = next_row(rows)) == SQLITE_ROW) {
        json_t *line = json_array();
        for (int i = 0; i < layout.count; i++) {
            add_cell(line, cell_of(rows, i, &layout), &layout);
        }
        json_array_append_new(lines, line);
        if (json_array_size(lines) * (size_t)layout.count >= MEASURED_CELLS) {
            print_lines(lines, &layout);
        }
    }
    if (status == SQLITE_DONE) {
        print_lines(lines, &layout);
    }
    json_decref(lines);
    return status;
}

static void print_csv_field(int column, const char *text, bool is_bare)
{
    if (column > 0) {
        putchar(',');
    }
    if (text && is_bare) {
        fputs(text, stdout);
    } else if (text) {
        ww_csv_write_text(stdout, text);
    }
}

int ww_print_rows_as_csv(sqlite3_stmt *rows)
{
    const int count = sqlite3_column_count(rows);
    int status = next_row(rows);
    for (int i = 0; i < count && (status == SQLITE_ROW || status == SQLITE_DONE); i++) {
        print_csv_field(i, sqlite3_column_name(rows, i), false);
        fputs(i + 1 == count ? "\n" : "", stdout);
    }
    for (; status == SQLITE_ROW; status = next_row(rows)) {
        for (int i = 0; i < count; i++) {
            const bool is_bare = is_number(rows, i);
            print_csv_field(i, (const char *)sqlite3_column_text(rows, i), is_bare);
        }
        putchar('\n');
    }
    return status;
}

int ww_print_rows_as_json(sqlite3_stmt *rows)
{
    const char *before = "[\n  ";
    int status = SQLITE_OK;
    while ((status = next_row(rows)) == SQLITE_ROW) {
        json_t *row = ww_store_row_json(rows);
        const char *key = NULL;
        json_t *value = NULL;
        json_object_foreach(row, key, value)
        {
            if (json_is_string(value)) {
                json_object_set_new(row, key, ww_json_text(json_string_value(value)));
            }
        }
        fputs(before, stdout);
        json_dumpf(row, stdout, JSON_REAL_PRECISION(15));
        json_decref(row);
        before = ",\n  ";
    }
    if (status == SQLITE_DONE) {
        puts(before[0] == '[' ? "[]" : "\n]");
    }
    return status;
}
