#include "plots/latex_table.h"

#include <string.h>

#include "plots/words.h"

// Many pages' worth; more is a mistake.
enum { MOST_CELLS = 100000, MOST_DECIMALS = 6 };

static const ww_page latex = {.format = WW_LATEX};

typedef struct column {
    const char *name;
    const char *unit;
    double factor;
    int decimals;
    bool has_numbers;
} column;

// One number of decimals lines the points up: three digits of the greatest value, and two of the
// least.
static int decimals_for(const json_t *values, double factor)
{
    double least = INFINITY;
    double most = 0;
    bool is_whole = true;
    for (size_t i = 0; i < json_array_size(values); i++) {
        const double size = fabs(factor * json_number_value(json_array_get(values, i)));
        least = size > 0 ? ww_min(least, size) : least;
        most = ww_max(most, size);
        is_whole &= size == round(size);
    }
    const double for_most = 2 - floor(log10(most));
    return is_whole ? 0
                    : (int)ww_clamp(ww_max(1 - floor(log10(least)), for_most), 0, MOST_DECIMALS);
}

// A column of the views is called as in a figure. A name of the user's own stays as it is.
static column describe(json_t *pool, ww_store *store, const char *name, const json_t *values)
{
    double most = 0;
    column about = {.name = name, .unit = "", .factor = 1};
    for (size_t i = 0; i < json_array_size(values); i++) {
        about.has_numbers |= json_is_number(json_array_get(values, i));
        most = ww_max(most, json_number_value(json_array_get(values, i)));
    }
    ww_error unused;
    json_t *known =
        ww_store_select(store, &unused,
                        "SELECT unit FROM (SELECT name FROM pragma_table_info('results') UNION "
                        "SELECT name FROM pragma_table_info('suite')) "
                        "LEFT JOIN columns USING (name) WHERE name = %Q",
                        name);
    json_array_append_new(pool, known);
    if (json_array_size(known) > 0 && strcmp(name, WW_LAUNCHES) != 0) {
        const ww_quantity q =
            ww_quantity_in(pool, name, ww_text_at(json_array_get(known, 0), "unit"), most);
        about.name = strcmp(name, "speedup") == 0 ? "Speedup" : q.name;
        about.unit = about.has_numbers ? q.unit : "";
        about.factor = q.factor;
    }
    about.decimals =
        ww_max_int(decimals_for(values, about.factor), strcmp(about.unit, "×") == 0 ? 2 : 0);
    return about;
}

static const char *cell_text(json_t *pool, const column *about, const json_t *value)
{
    if (!json_is_number(value)) {
        return json_is_string(value) ? ww_shown_text(pool, &latex, json_string_value(value))
               : about->has_numbers  ? "--"
                                     : "";
    }
    const double shown = about->factor * json_number_value(value);
    if (shown != 0 && fabs(shown) < pow(10, -MOST_DECIMALS)) {
        return ww_pooled(pool, "%s%.1e", shown < 0 ? "$-$" : "", fabs(shown));
    }
    return json_is_integer(value) && about->factor == 1 && about->decimals == 0 && shown >= 0
               ? ww_pooled(pool, "%lld", json_integer_value(value))
               : ww_pooled(pool, "%s%.*f", shown < 0 ? "$-$" : "", about->decimals, fabs(shown));
}

static void extend(json_t *pool, json_t *lines, size_t line, const char *cell)
{
    const char *before = json_string_value(json_array_get(lines, line));
    if (before) {
        json_array_set_new(lines, line, ww_sql_text(ww_pooled(pool, "%s & %s", before, cell)));
    } else {
        json_array_append_new(lines, ww_sql_text(cell));
    }
}

// An array of each column's values, since two columns may share a name.
static json_t *read_columns(ww_store *store, sqlite3_stmt *rows, json_t *pool, ww_error *error)
{
    const int count = sqlite3_column_count(rows);
    json_t *columns = json_array();
    json_array_append_new(pool, columns);
    for (int i = 0; i < count; i++) {
        json_array_append_new(columns, json_array());
    }
    int status = SQLITE_OK;
    for (int cells = count; (status = sqlite3_step(rows)) == SQLITE_ROW; cells += count) {
        if (cells > MOST_CELLS) {
            ww_error_set(
                error, "the table has over %d cells; keep fewer rows with --limit, WHERE or LIMIT",
                MOST_CELLS);
            return NULL;
        }
        for (int i = 0; i < count; i++) {
            json_array_append_new(json_array_get(columns, (size_t)i), ww_store_value_json(rows, i));
        }
    }
    return status == SQLITE_DONE || ww_store_fail(store, error) ? columns : NULL;
}

json_t *ww_latex_table(ww_store *store, sqlite3_stmt *rows, ww_error *error)
{
    enum { NAMES, UNITS, HEAD_LINES };
    json_t *pool = json_array();
    json_t *lines = json_array();
    const json_t *columns = read_columns(store, rows, pool, error);
    sqlite3_str *text = sqlite3_str_new(NULL);
    sqlite3_str_appendall(text, "\\begin{tabular}{");
    bool has_units = false;
    for (size_t i = 0; i < json_array_size(columns); i++) {
        const json_t *values = json_array_get(columns, i);
        const column about = describe(pool, store, sqlite3_column_name(rows, (int)i), values);
        sqlite3_str_appendchar(text, 1, about.has_numbers ? 'r' : 'l');
        has_units |= *about.unit != '\0';
        extend(pool, lines, NAMES, ww_shown_text(pool, &latex, about.name));
        extend(pool, lines, UNITS,
               *about.unit ? ww_pooled(pool, "(%s)", ww_shown_text(pool, &latex, about.unit)) : "");
        for (size_t row = 0; row < json_array_size(values); row++) {
            extend(pool, lines, HEAD_LINES + row,
                   cell_text(pool, &about, json_array_get(values, row)));
        }
    }
    sqlite3_str_appendall(text, "}\n\\toprule\n");
    for (size_t line = 0; line < json_array_size(lines); line++) {
        if (line != UNITS || has_units) {
            sqlite3_str_appendf(text, "%s \\\\\n", json_string_value(json_array_get(lines, line)));
        }
        sqlite3_str_appendall(text, line == UNITS ? "\\midrule\n" : "");
    }
    const char *whole =
        ww_pooled(pool, "%z\\bottomrule\n\\end{tabular}\n", sqlite3_str_finish(text));
    json_t *table = columns ? ww_sql_text(whole) : NULL;
    json_decref(lines);
    json_decref(pool);
    return table;
}
