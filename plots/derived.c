#include "plots/derived.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "data/io/expression.h"

enum { MOST_OPERANDS = 32 };

// The new column comes first, so it hides one of the same name.
static bool add_column(ww_slice *slice, const char *name, const char *sql, json_t *about)
{
    json_object_set_new_nocheck(slice->columns, name, about);
    slice->from =
        ww_pooled(slice->pool, "FROM (SELECT %s AS \"%w\", * %s) WHERE 1", sql, name, slice->from);
    slice->first = json_array_get(ww_slice_select(slice, "SELECT * %s LIMIT 1", slice->from), 0);
    return slice->first != NULL;
}

// An expression knows only numbers, so it compares two names by a hash that a double holds exactly.
static double number_for(const char *text, size_t bytes)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < bytes; i++) {
        hash = hash * 131 + (uint64_t)tolower((unsigned char)text[i]);
    }
    return (double)(hash % (UINT64_C(1) << 52));
}

typedef struct operands {
    const ww_slice *slice;
    int count;
    const char *columns[MOST_OPERANDS];
    bool is_compared[MOST_OPERANDS];
} operands;

static bool holds_text(const ww_slice *slice, const char *column)
{
    return json_is_string(json_object_get(slice->first, column));
}

static bool resolve(const char *name, int compared_slot, ww_meaning *meaning, void *context,
                    ww_error *error)
{
    operands *known = context;
    const ww_slice *slice = known->slice;
    const bool is_quoted = *name == '"' || *name == '\'';
    name = is_quoted ? ww_pooled(slice->pool, "%.*s", (int)strlen(name) - 2, name + 1) : name;
    if (compared_slot != WW_UNSET && holds_text(slice, known->columns[compared_slot])) {
        const char *column = known->columns[compared_slot];
        known->is_compared[compared_slot] = true;
        *meaning = (ww_meaning){WW_UNSET, number_for(name, strlen(name))};
        return json_array_size(ww_slice_select(slice,
                                               "SELECT 1 %s AND \"%w\" = %Q COLLATE NOCASE LIMIT 1",
                                               slice->from, column, name)) > 0 ||
               ww_fail(error, "no point has %s = %s", column, name);
    }
    ww_slice asking = *slice;
    asking.error = error;
    const char *column = ww_slice_column(&asking, name, NULL);
    if (!column || known->count == MOST_OPERANDS) {
        return column && ww_fail(error, "it has more than %d names", MOST_OPERANDS);
    }
    known->columns[known->count] = column;
    *meaning = (ww_meaning){.slot = known->count++};
    return true;
}

static double read_argument(int slot, const void *arguments)
{
    sqlite3_value *value = ((sqlite3_value *const *)arguments)[slot];
    switch (sqlite3_value_type(value)) {
    case SQLITE_NULL:
        return WW_UNKNOWN;
    case SQLITE_TEXT: {
        const char *text = (const char *)sqlite3_value_text(value);
        return number_for(text, strlen(text));
    }
    default:
        return sqlite3_value_double(value);
    }
}

static void evaluate(sqlite3_context *context, int count, sqlite3_value **arguments)
{
    const double value =
        ww_expression_value(sqlite3_user_data(context), read_argument, (const void *)arguments);
    if (count > 0 && isfinite(value)) {
        sqlite3_result_double(context, value);
    }
}

static void release(void *expression)
{
    ww_expression_free(expression);
    free(expression);
}

// The call in SQL, for the same point at `speed` times its own.
static const char *call_of(const operands *known, const char *function, int speed)
{
    json_t *pool = known->slice->pool;
    const char *list = "";
    for (int i = 0; i < known->count; i++) {
        const char *column = known->columns[i];
        const char *change = speed == 1                          ? ""
                             : strncmp(column, "time_", 5) == 0  ? ww_pooled(pool, " / %d", speed)
                             : strstr(column, "speedup") != NULL ? ww_pooled(pool, " * %d", speed)
                                                                 : "";
        list = ww_pooled(pool, "%s%s\"%w\"%s", list, i ? ", " : "", column, change);
    }
    return ww_pooled(pool, "%s(%s)", function, list);
}

static bool check_operands(const operands *known, const char *typed)
{
    for (int i = 0; i < known->count; i++) {
        if (holds_text(known->slice, known->columns[i]) && !known->is_compared[i]) {
            return ww_fail(known->slice->error,
                           "in '%s', %s is not a number; compare it, as in %s==%s", typed,
                           known->columns[i], known->columns[i],
                           ww_text_at(known->slice->first, known->columns[i]));
        }
    }
    return known->count > 0 || ww_fail(known->slice->error, "'%s' names no knob or figure", typed);
}

bool ww_derive_expression(ww_slice *slice, const char *typed)
{
    if (!typed || !strpbrk(typed, "+-*/%(<>=") || ww_slice_column(slice, typed, NULL)) {
        return true;
    }
    operands known = {.slice = slice};
    const ww_vocabulary vocabulary = {resolve, &known, "a knob, a figure", true};
    ww_expression *expression = calloc(1, sizeof *expression);
    if (!expression || !ww_expression_parse(typed, &vocabulary, expression, slice->error)) {
        free(expression);
        return expression ? false : ww_fail(slice->error, "out of memory");
    }
    const char *function =
        ww_pooled(slice->pool, "expression_%d", (int)json_object_size(slice->columns));
    sqlite3_create_function_v2(slice->store->db, function, -1, SQLITE_UTF8 | SQLITE_DETERMINISTIC,
                               expression, evaluate, NULL, NULL, release);
    const char *call = call_of(&known, function, 1);
    // More is better where it would rise if the kernel ran faster.
    const json_t *probe =
        check_operands(&known, typed)
            ? ww_slice_select(slice, "SELECT %s > %s AS rises %s AND %s NOT NULL LIMIT 1",
                              call_of(&known, function, 2), call, slice->from, call)
            : NULL;
    slice->derived = ww_pooled(slice->pool, "%s, %s AS \"%w\"", slice->derived, call, typed);
    return probe &&
           add_column(slice, typed, call,
                      json_pack("{sssI}", "role", "expression", "is_more_better",
                                (json_int_t)ww_integer_at(json_array_get(probe, 0), "rises")));
}

bool ww_derive_pair(ww_slice *slice, const char *typed)
{
    if (!typed || !strchr(typed, ',') || ww_slice_column(slice, typed, NULL)) {
        return true;
    }
    const json_t *names = ww_split_list(slice, typed);
    if (json_array_size(names) != 2) {
        return ww_fail(slice->error, "give one knob or two; '%s' has %zu", typed,
                       json_array_size(names));
    }
    const char *parts[2];
    for (size_t i = 0; i < 2; i++) {
        parts[i] = ww_slice_column(slice, json_string_value(json_array_get(names, i)), NULL);
        if (!parts[i]) {
            return false;
        }
    }
    return add_column(
        slice, typed,
        ww_pooled(slice->pool, "quote(\"%w\") || ',' || quote(\"%w\")", parts[0], parts[1]),
        json_pack("{sss[oo]}", "role", "pair", "parts", ww_sql_text(parts[0]),
                  ww_sql_text(parts[1])));
}

const char *ww_factor_sql(const ww_slice *slice, const char *knob)
{
    // A file from release 1.0.0 has no such columns.
    const json_t *use = json_array_get(
        ww_slice_select(slice,
                        "SELECT * FROM sweep_knobs WHERE sweep = %lld AND knob = %Q AND varies",
                        slice->sweep, knob),
        0);
    const char *factors = ww_text_at(use, "factors");
    return *factors ? ww_pooled(slice->pool,
                                "1.0 * json_extract(%Q, '$[' || (point / %lld %% "
                                "json_array_length(%Q)) || ']')",
                                factors, ww_integer_at(use, "stride"), factors)
                    : NULL;
}

bool ww_derive_factors(ww_slice *slice, bool each_gpu_alone)
{
    const char *gpu = each_gpu_alone && ww_slice_varies(slice, "gpu") ? "gpu, " : "";
    const char *knob = NULL;
    const json_t *unused = NULL;
    json_object_foreach(slice->varied, knob, unused)
    {
        const char *factor =
            ww_slice_varies(slice, WW_LAUNCHES) ? ww_factor_sql(slice, knob) : NULL;
        const json_t *differing =
            factor ? ww_slice_select(slice,
                                     "SELECT 1 %s GROUP BY %s%s HAVING min(\"%w\") < max(\"%w\")",
                                     slice->from, gpu, factor, knob, knob)
                   : NULL;
        if (json_array_size(differing) > 0 &&
            !add_column(slice, knob, factor, json_pack("{ssss}", "role", "factor", "unit", "×"))) {
            return false;
        }
    }
    return true;
}
