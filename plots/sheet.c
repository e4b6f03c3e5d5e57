#include "plots/sheet.h"

#include <stdio.h>
#include <string.h>

#include "data/io/csv_row.h"

// A spreadsheet writes semicolons where the comma is the decimal mark.
static int delimiter_of(const char *header)
{
    return strchr(header, '\t') ? '\t' : strchr(header, ';') ? ';' : ',';
}

static bool create_table(ww_store *store, const ww_csv_row *header, json_t *names,
                         const ww_input *input, ww_error *error)
{
    bool ok = ww_sql_run(store, error, "CREATE TABLE " WW_SHEET " (\"#\" INTEGER PRIMARY KEY)");
    for (size_t i = 0; ok && i < header->filled; i++) {
        const char *name = ww_csv_cell(header, i);
        char unnamed[32];
        snprintf(unnamed, sizeof unnamed, "column %zu", i + 1);
        name = *name ? name : unnamed;
        // SQL ignores the case, and the figures then do not take it for a database's launches.
        name = strcmp(name, WW_LAUNCHES) == 0 ? "Profile" : name;
        json_array_append_new(names, ww_sql_text(name));
        ok = ww_sql_run(store, error, "ALTER TABLE " WW_SHEET " ADD \"%w\" NUMERIC", name) ||
             ww_fail_at(error, input->name, input->line,
                        "column %zu cannot be called '%.80s'; start with a line that gives each "
                        "column its own name",
                        i + 1, name);
    }
    return ok && ww_sql_add_column(store, WW_SHEET, "launchable", "DEFAULT 1", error);
}

static bool is_blank(const char *cell)
{
    return !*cell || strcmp(cell, "-") == 0 || strcasecmp(cell, "n/a") == 0 ||
           strcasecmp(cell, "nan") == 0;
}

static bool insert_row(ww_store *store, const ww_csv_row *cells, const json_t *names, int delimiter,
                       const ww_input *input, ww_error *error)
{
    if (cells->filled > json_array_size(names) || cells->in_quote) {
        return ww_fail_at(
            error, input->name, input->line,
            "%s; start with the line of names, and put a cell with a '%c' in quotes, on one line",
            cells->in_quote ? "a quote is not closed" : "more cells than columns", delimiter);
    }
    json_t *row = json_object();
    for (size_t i = 0; i < cells->filled; i++) {
        char *cell = cells->cells[i];
        char *comma = strchr(cell, ',');
        if (delimiter == ';' && comma && !cell[strspn(cell, "0123456789,+-eE")]) {
            *comma = '.';
        }
        json_object_set_new_nocheck(row, json_string_value(json_array_get(names, i)),
                                    ww_sql_text(is_blank(cell) ? NULL : cell));
    }
    const bool ok = ww_sql_insert(store, WW_SHEET, row, error);
    json_decref(row);
    return ok;
}

static bool read_rows(ww_store *store, ww_input *input, ww_csv_row *cells, ww_error *error)
{
    json_t *names = json_array();
    int delimiter = 0;
    char *line = NULL;
    size_t length = 0;
    int64_t rows = 0;
    ww_input_status status = WW_INPUT_READ;
    bool ok = true;
    while (ok && (status = ww_input_line(input, &line, &length, error)) == WW_INPUT_READ) {
        if (*line == '#' || strncmp(line, "sep=", 4) == 0 || !line[strspn(line, " \t,;\"")]) {
            continue;
        }
        const bool is_header = delimiter == 0;
        delimiter = is_header ? delimiter_of(line) : delimiter;
        ok = ww_csv_row_split(cells, delimiter, line, length, input, error) &&
             (is_header ? create_table(store, cells, names, input, error)
                        : insert_row(store, cells, names, delimiter, input, error));
        rows += !is_header;
    }
    json_decref(names);
    return ok && status == WW_INPUT_END &&
           (rows > 0 || ww_fail_at(error, input->name, 0,
                                   "it has no rows; give a line of names, then a line a row"));
}

ww_store *ww_open_sheet(const char *path, ww_error *error)
{
    ww_input input;
    ww_csv_row cells;
    if (!ww_input_open(&input, path, path, error)) {
        return NULL;
    }
    ww_store *store = NULL;
    if (ww_csv_row_init(&cells, error)) {
        store = ww_store_open_scratch(error);
        if (store && !read_rows(store, &input, &cells, error)) {
            ww_store_close(store);
            store = NULL;
        }
        ww_csv_row_free(&cells);
    }
    ww_input_close(&input);
    return store;
}

bool ww_check_numbers(const ww_slice *slice, const char *column)
{
    const json_t *cells =
        ww_slice_select(slice, "SELECT \"%w\" AS cell %s AND typeof(\"%w\") = 'text' LIMIT 1",
                        column, slice->from, column);
    return cells && (json_array_size(cells) == 0 ||
                     ww_fail(slice->error,
                             "%s is not a number in every row: one has '%.80s'; write numbers "
                             "without units or thousands separators",
                             column, ww_text_at(json_array_get(cells, 0), "cell")));
}

bool ww_stack_columns(ww_slice *slice, ww_plot_request *request)
{
    const char *typed = request->y;
    if (!typed || !strchr(typed, ',') || strchr(typed, '(') ||
        ww_slice_column(slice, typed, NULL)) {
        return true;
    }
    const json_t *names = ww_split_list(slice, typed);
    const char *all = "";
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *column =
            ww_slice_column(slice, json_string_value(json_array_get(names, i)), NULL);
        if (!column || !ww_check_numbers(slice, column)) {
            return false;
        }
        all = ww_pooled(slice->pool,
                        "%s%sSELECT \"#\" + %d / 1e3 AS \"#\", %Q AS series, \"%w\" AS value, * %s",
                        all, i ? " UNION ALL " : "", (int)i, column, column, slice->from);
    }
    slice->from = ww_pooled(slice->pool, "FROM (%s) WHERE 1", all);
    json_object_set_new(slice->columns, "series", json_object());
    json_object_set_new(slice->columns, "value", json_object());
    request->y = "value";
    request->by = request->by ? ww_pooled(slice->pool, "%s,series", request->by) : "series";
    return true;
}
