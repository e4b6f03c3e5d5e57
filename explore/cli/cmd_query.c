#include <argp.h>
#include <stdlib.h>
#include <string.h>

#include "data/store/sql.h"
#include "data/store/store.h"
#include "explore/cli/command.h"
#include "explore/report/query_output.h"
#include "explore/report/text.h"
#include "model/base/nearest.h"
#include "plots/latex_table.h"

enum { DB = 0x100, CSV, JSON, LATEX, SWEEP, LIMIT };
enum { SHOWN_NAME_LENGTH = 40 };

typedef struct request {
    const char *db;
    const char *what;
    int (*print)(sqlite3_stmt *rows); // NULL for LaTeX
    long long sweep;                  // 0: all
    long long limit;                  // 0: none
} request;

static const struct argp_option options[] = {
    {"db", DB, "FILE", 0, "The database; it is only read", 0},
    {"csv", CSV, NULL, 0, "Print CSV, with every column", 0},
    {"json", JSON, NULL, 0, "Print a JSON array, an object a row, with every column", 0},
    {"latex", LATEX, NULL, 0, "Print a tabular for LaTeX's booktabs", 0},
    {"sweep", SWEEP, "N", 0, "Of a view, only the rows of this sweep", 0},
    {"limit", LIMIT, "N", 0, "Of a view, only the first N rows", 0},
    {0}};

static bool is_sql(const char *what)
{
    return strpbrk(what, " \t\n(*;") != NULL;
}

static long long parse_count(const char *text, const struct argp_state *state)
{
    char *end = NULL;
    const long long count = strtoll(text, &end, 10);
    if (*end || count < 1) {
        argp_error(state, "'%s' is not a whole number above 0", text);
    }
    return count;
}

// NOLINTNEXTLINE(readability-non-const-parameter): argp fixes the type.
static error_t parse_option(int key, char *text, struct argp_state *state)
{
    request *asked = state->input;
    switch (key) {
    case DB:
        asked->db = text;
        return 0;
    case CSV:
    case JSON:
        asked->print = key == CSV ? ww_print_rows_as_csv : ww_print_rows_as_json;
        return 0;
    case LATEX:
        asked->print = NULL;
        return 0;
    case SWEEP:
        asked->sweep = parse_count(text, state);
        return 0;
    case LIMIT:
        asked->limit = parse_count(text, state);
        return 0;
    case ARGP_KEY_ARG:
        if (state->arg_num > 0) {
            argp_error(state, asked->db ? "give one view, or one SQL statement in quotes"
                                        : "name the database with --db FILE, then give one view, "
                                          "or one SQL statement in quotes");
        }
        asked->what = text;
        return 0;
    case ARGP_KEY_END:
        if (!asked->db) {
            argp_error(state, "name the database with --db FILE");
        }
        if (is_sql(asked->what) && (asked->sweep || asked->limit)) {
            argp_error(state, "--sweep and --limit are for a view; in SQL, use WHERE and LIMIT");
        }
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp command_argp = {
    .options = options,
    .parser = parse_option,
    .args_doc = "--db FILE [VIEW | SQL]",
    .doc = "Print a view, or the answer to one SQL statement, as a table, CSV, JSON or LaTeX. The "
           "views "
           "are results, best, suite, baselines, profiled, validation, roofline, axes, "
           "performance_range, "
           "cliffs, porting_loss, queue_results and "
           "progress, which lists the sweeps and is the default; 'columns' describes each column. "
           "A view's table shows the knobs that vary and the main figures.\v"
           "Example:\n"
           "  warpwise query --db study.db best\n"
           "  warpwise query --db study.db --csv \\\n"
           "      'SELECT regs, min(time_us) FROM results GROUP BY regs'"};

// Both queries give one column, `name`.
static bool fail_with_nearest(ww_store *store, const char *typed, const char *names_query,
                              ww_error *error)
{
    ww_error unused;
    json_t *names = ww_store_select(store, &unused, "%s", names_query);
    ww_nearest nearest = ww_nearest_to(typed);
    for (size_t i = 0; i < json_array_size(names); i++) {
        ww_nearest_offer(&nearest, ww_text_at(json_array_get(names, i), "name"));
    }
    const bool needs_quotes = strchr(nearest.name, '.') != NULL;
    ww_error_set(error, "%s; the nearest is %s%s%s", error->message, needs_quotes ? "\"" : "'",
                 nearest.name, needs_quotes ? "\", in double quotes" : "'");
    json_decref(names);
    return false;
}

static bool explain_refusal(ww_store *store, ww_error *error)
{
    static const char no_table[] = "no such table: ";
    static const char no_column[] = "no such column: ";
    const ww_error refusal = *error;
    const char *table = strstr(refusal.message, no_table);
    const char *column = strstr(refusal.message, no_column);
    if (table) {
        return fail_with_nearest(store, table + strlen(no_table),
                                 "SELECT name FROM sqlite_master WHERE type <> 'index'", error);
    }
    return column && fail_with_nearest(store, column + strlen(no_column),
                                       "SELECT DISTINCT c.name FROM sqlite_master t, "
                                       "pragma_table_info(t.name) c WHERE t.type = 'view'",
                                       error);
}

// A table has room for what varies and for the main figures. Views without knobs show all.
static const char select_shown_columns[] =
    "SELECT group_concat(iif(name = 'kernel', 'short_name(kernel) AS kernel', "
    "    printf('\"%%w\"', name)), ', ') AS list "
    "FROM pragma_table_info(%Q) "
    "WHERE NOT EXISTS (SELECT 1 FROM pragma_table_info(%Q) WHERE name = 'gpu.sm_count') "
    "OR name IN ('block', 'regs', 'occupancy', 'bottleneck') "
    "OR (name IN ('time_us', 'time_low_us', 'time_high_us') AND %Q NOT LIKE 'validation') "
    "OR name IN (SELECT knob FROM axes WHERE %lld IN (0, sweep)) "
    "OR (name NOT IN (SELECT name FROM columns) "
    "    AND name NOT IN ('point', 'profile', 'file', 'source', 'baseline_us') "
    "    AND (name <> 'measured_us' OR %Q LIKE 'validation'))";

// A paper's table needs no keys, and has little room.
static const char select_suite_columns[] =
    "SELECT group_concat(printf('\"%%w\"', name), ', ') AS list FROM pragma_table_info('suite') "
    "WHERE iif(name IN ('sweep', 'design', 'common_speedup', 'launches'), NOT %d, "
    "    name NOT IN (SELECT 'gpu' UNION SELECT name FROM columns WHERE role <> 'figure')) "
    "OR name IN (SELECT knob FROM axes WHERE %lld IN (0, sweep))";

static void short_name(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    const char *kernel = count ? (const char *)sqlite3_value_text(arguments[0]) : NULL;
    if (kernel) {
        const ww_short_text name = ww_kernel_text(kernel, SHOWN_NAME_LENGTH);
        sqlite3_result_text(context, name.text, -1, SQLITE_TRANSIENT);
    }
}

static sqlite3_stmt *prepare_view(ww_store *store, const request *asked, ww_error *error)
{
    const char *view = asked->what;
    const bool is_table = asked->print == ww_print_rows_as_table || !asked->print;
    json_t *shown =
        !is_table ? NULL
        : strcasecmp(view, "suite") == 0
            ? ww_store_select(store, error, select_suite_columns, !asked->print, asked->sweep)
            : ww_store_select(store, error, select_shown_columns, view, view, view, asked->sweep,
                              view);
    const char *list = ww_text_at(json_array_get(shown, 0), "list");
    sqlite3_stmt *rows = ww_store_prepare(
        store, error, "SELECT %s FROM \"%w\" WHERE %s = %lld LIMIT %lld", list[0] ? list : "*",
        view, asked->sweep ? "sweep" : "0", asked->sweep, asked->limit ? asked->limit : -1);
    json_decref(shown);
    return rows;
}

static bool check_statement(sqlite3_stmt *rows, const request *asked, ww_error *error)
{
    const int count = sqlite3_column_count(rows);
    if (!sqlite3_stmt_readonly(rows) || count == 0) {
        return ww_fail(error, "query only reads; give a SELECT, or change the file with sqlite3");
    }
    // What follows the statement may be spaces and comments, which prepare to nothing.
    const char *rest = is_sql(asked->what) ? asked->what + strlen(sqlite3_sql(rows)) : "";
    sqlite3_stmt *second = NULL;
    const bool is_alone =
        sqlite3_prepare_v2(sqlite3_db_handle(rows), rest, -1, &second, NULL) == SQLITE_OK &&
        !second;
    sqlite3_finalize(second);
    if (!is_alone) {
        return ww_fail(error, "give one SQL statement at a time");
    }
    for (int i = 0; asked->print == ww_print_rows_as_json && i < count; i++) {
        for (int j = 0; j < i; j++) {
            if (strcmp(sqlite3_column_name(rows, i), sqlite3_column_name(rows, j)) == 0) {
                return ww_fail(error, "two columns are named '%s'; for JSON, rename one with AS",
                               sqlite3_column_name(rows, i));
            }
        }
    }
    return true;
}

static bool print_latex(ww_store *store, sqlite3_stmt *rows, ww_error *error)
{
    json_t *table = ww_latex_table(store, rows, error);
    const bool ok = table != NULL;
    fputs(ok ? json_string_value(table) : "", stdout);
    json_decref(table);
    return ok;
}

static bool answer(ww_store *store, const request *asked, ww_error *error)
{
    sqlite3_create_function(store->db, "short_name", 1, SQLITE_UTF8, NULL, short_name, NULL, NULL);
    sqlite3_stmt *rows = is_sql(asked->what) ? ww_store_prepare(store, error, "%s", asked->what)
                                             : prepare_view(store, asked, error);
    if (!rows) {
        return explain_refusal(store, error);
    }
    const bool ok = check_statement(rows, asked, error) &&
                    (asked->print ? asked->print(rows) == SQLITE_DONE || ww_store_fail(store, error)
                                  : print_latex(store, rows, error));
    sqlite3_finalize(rows);
    return ok;
}

static ww_exit run(int argc, char **argv)
{
    request asked = {.what = "progress", .print = ww_print_rows_as_table};
    argp_parse(&command_argp, argc, argv, 0, NULL, &asked);
    ww_error error;
    ww_store *store =
        ww_store_open(asked.db, &(ww_store_options){.warn = ww_print_warning}, &error);
    const bool ok = store && answer(store, &asked, &error);
    ww_store_close(store);
    return ok ? WW_EXIT_OK : ww_report_failure(&error);
}

const ww_command ww_command_query = {
    "query", "Print a database's view, or SQL, as a table, CSV, JSON or LaTeX", 70, run};
