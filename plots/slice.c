#include "plots/slice.h"

#include <stdlib.h>
#include <string.h>

#include "data/catalogue/gpu_catalogue.h"
#include "data/catalogue/gpu_names.h"
#include "data/io/values.h"
#include "plots/derived.h"
#include "plots/levels.h"
#include "plots/sheet.h"

void ww_slice_note(ww_slice *slice, const char *clause)
{
    slice->note = ww_pooled(slice->pool, "%s%s%s", slice->note, *slice->note ? "; " : "", clause);
}

static bool choose_sweep(ww_slice *slice, const char *rows)
{
    const bool is_validation = strcmp(slice->view, "validation") == 0;
    const bool is_queues = strcmp(slice->view, "queue_results") == 0;
    const json_t *sweeps = ww_slice_select(
        slice,
        "SELECT * FROM progress w WHERE EXISTS (SELECT 1 FROM %s AND sweep = w.sweep) "
        "ORDER BY sweep = %lld DESC, (kind = 'validate') = %d DESC, sweep DESC",
        rows, slice->request->sweep, is_validation);
    const json_t *chosen = json_array_get(sweeps, 0);
    if (!sweeps && json_object_size(slice->columns) > 0) {
        return false;
    }
    if (!chosen) {
        return ww_fail(slice->error, "the database has no rows for this figure; make them with %s",
                       is_validation ? "'warpwise validate --db'"
                       : is_queues   ? "'warpwise queues --db'"
                                     : "'warpwise sweep --db'");
    }
    slice->sweep = ww_integer_at(chosen, "sweep");
    if (slice->request->sweep && slice->request->sweep != slice->sweep) {
        return ww_fail(slice->error,
                       "sweep %lld has no rows for this figure, but sweep %lld has; 'warpwise "
                       "query' lists them all",
                       (long long)slice->request->sweep, (long long)slice->sweep);
    }
    if (!slice->request->sweep && json_array_size(sweeps) > 1) {
        json_array_append_new(slice->warnings,
                              json_sprintf("this is sweep %lld, the last of %zu that could be "
                                           "drawn; choose another with --sweep",
                                           (long long)slice->sweep, json_array_size(sweeps)));
    }
    if (ww_integer_at(chosen, "points_done") < ww_integer_at(chosen, "points")) {
        ww_slice_note(slice, ww_pooled(slice->pool, "unfinished: %,lld of %,lld points",
                                       ww_integer_at(chosen, "points_done"),
                                       ww_integer_at(chosen, "points")));
    }
    if (*ww_text_at(chosen, "kind") == 'e' && !is_validation) {
        ww_slice_note(slice, "the points that explore stored");
    }
    slice->from = ww_pooled(slice->pool, "FROM %s AND sweep = %lld", rows, slice->sweep);
    return true;
}

// Keeps the rows that meet the condition, or else says which values the column has.
static bool narrow(ww_slice *slice, const char *condition, const char *column, const char *typed)
{
    const char *from = ww_pooled(slice->pool, "%s AND (%s)", slice->from, condition);
    const json_t *rows = ww_slice_select(slice, "SELECT * %s LIMIT 1", from);
    if (json_array_size(rows) == 0) {
        return rows &&
               ww_fail(slice->error, "no point%s has %s; there are %s",
                       slice->sweep ? ww_pooled(slice->pool, " of sweep %lld", slice->sweep) : "",
                       typed, ww_some_values(slice, column));
    }
    slice->from = from;
    slice->first = json_array_get(rows, 0);
    return true;
}

static bool is_of_the_gpu(const char *column)
{
    return strncmp(column, "gpu.", strlen("gpu.")) == 0 || strcmp(column, "clock") == 0;
}

// What a GPU has before any what-if. Unknown for one that is not in the catalogue.
static double own_figure(const char *gpu, const char *column)
{
    ww_error unused;
    ww_gpu_record record;
    const ww_knob *knob = ww_knob_find(strcmp(column, "clock") ? column : "gpu.clock_mhz", &unused);
    return knob && ww_find_gpu_entry(gpu) && ww_catalogue_resolve(gpu, NULL, &record, &unused)
               ? ww_knob_get(knob, &record.figures)
               : WW_UNKNOWN;
}

// On another GPU than the baseline's, a figure of the GPU is at that GPU's own value.
static const char *at_baseline(const ww_slice *slice, const char *column)
{
    const char *key = is_of_the_gpu(column) ? "profile, gpu" : "profile";
    const char *condition =
        ww_pooled(slice->pool, "(%s, \"%w\") IN (SELECT %s, \"%w\" FROM baselines)", key, column,
                  key, column);
    const json_t *gpus =
        is_of_the_gpu(column)
            ? ww_slice_select(slice, "SELECT DISTINCT gpu FROM series WHERE sweep = %lld",
                              slice->sweep)
            : NULL;
    for (size_t i = 0; i < json_array_size(gpus); i++) {
        const char *gpu = ww_text_at(json_array_get(gpus, i), "gpu");
        const double own = own_figure(gpu, column);
        if (ww_known(own)) {
            condition = ww_pooled(slice->pool,
                                  "%s OR gpu = %Q AND abs(\"%w\" - %!.17g) <= %g AND (profile, "
                                  "gpu) NOT IN (SELECT profile, gpu FROM baselines)",
                                  condition, gpu, column, own, 1e-6 * own);
        }
    }
    return condition;
}

static const char *equality(const ww_slice *slice, const char *column, const char *typed)
{
    if (strcmp(typed, "baseline") == 0 && json_object_get(slice->columns, WW_LAUNCHES)) {
        return at_baseline(slice, column);
    }
    if (strcmp(typed, "none") == 0) {
        return ww_pooled(slice->pool, "ifnull(\"%w\", 'none') = 'none'", column);
    }
    char *end = NULL;
    double value = strtod(typed, &end);
    const char *factor = strcmp(end, "x") == 0 ? ww_factor_sql(slice, column) : NULL;
    if (factor) {
        return ww_pooled(slice->pool, "abs(%s - %!.17g) < 1e-9", factor, value);
    }
    long long shape[3];
    ww_error unused;
    if (strcmp(column, "block") == 0 && strchr(typed, 'x') &&
        ww_parse_shape(typed, shape, &unused)) {
        return ww_pooled(slice->pool, "block = %lld * %lld * %lld AND block_x = %lld", shape[0],
                         shape[1], shape[2], shape[0]);
    }
    if (!json_is_string(json_object_get(slice->first, column)) &&
        ww_parse_quantity(typed, ww_unit_of(slice, column), &value, &unused)) {
        return ww_pooled(slice->pool, "abs(\"%w\" - %!.17g) <= %g", column, value,
                         1e-6 * fabs(value));
    }
    return ww_pooled(slice->pool, "\"%w\" = %Q COLLATE NOCASE", column, typed);
}

// Factors, shapes and `baseline` stay as they were typed.
static void note_setting(ww_slice *slice, const char *column, const char *typed)
{
    const bool is_text = json_is_string(json_object_get(slice->first, column));
    const bool is_plain = !strstr(typed, "baseline") && (is_text || !strchr(typed, 'x'));
    const json_t *rows =
        is_plain && strchr(typed, ',')
            ? ww_slice_select(slice, "SELECT DISTINCT \"%w\" %s", column, slice->from)
            : NULL;
    const char *values = is_plain ? ww_value_in_words(slice, column, slice->first) : typed;
    for (size_t i = 1; i < json_array_size(rows); i++) {
        values = ww_pooled(slice->pool, "%s, %s", values,
                           ww_value_in_words(slice, column, json_array_get(rows, i)));
    }
    ww_slice_note(slice,
                  ww_pooled(slice->pool, "%s %s", ww_name_in_a_sentence(slice, column), values));
}

static bool fix(ww_slice *slice, const char *text)
{
    json_t *pool = slice->pool;
    const char *values = strchr(text, '=');
    if (!values) {
        return ww_fail(slice->error, "--fix takes KNOB=VALUE, and '%s' has no value", text);
    }
    const char *name = ww_pooled(pool, "%.*s", (int)strcspn(text, "= "), text);
    const char *column = ww_slice_column(slice, NULL, name);
    if (!column) {
        return false;
    }
    column = strcmp(column, WW_LAUNCHES) == 0 ? name : column;
    const char *any = "0";
    const json_t *items = ww_split_list(slice, values + 1);
    for (size_t i = 0; i < json_array_size(items); i++) {
        const char *value = json_string_value(json_array_get(items, i));
        const char *condition = equality(slice, column, value);
        ww_slice trial = *slice;
        if (!narrow(&trial, condition, column, ww_pooled(pool, "%s = %s", name, value))) {
            return false;
        }
        any = ww_pooled(pool, "%s OR %s", any, condition);
    }
    if (!narrow(slice, any, column, text)) {
        return false;
    }
    // The title or the key names these.
    if (!ww_is_listed(WW_COLUMNS("gpu", "launch", "file", "anchored"), column)) {
        values += 1 + strspn(values + 1, " ");
        note_setting(slice, column, values);
    }
    return true;
}

static bool apply_request(ww_slice *slice)
{
    const ww_plot_request *request = slice->request;
    json_t *pool = slice->pool;
    if ((request->kernel || request->launch) && !json_object_get(slice->columns, WW_LAUNCHES)) {
        return ww_fail(slice->error,
                       "--kernel and --launch apply to figures of launches; use --fix");
    }
    bool ok = narrow(slice, "1", "sweep", "rows");
    if (ok && request->kernel) {
        ok = narrow(
            slice,
            ww_pooled(pool, "profile IN (SELECT profile FROM profiles WHERE instr(kernel, %Q))",
                      request->kernel),
            WW_LAUNCHES, ww_pooled(pool, "a kernel with '%s' in its name", request->kernel));
    }
    if (ok && request->launch) {
        ok = fix(slice, ww_pooled(pool, "launch=%s", request->launch));
    }
    for (int i = 0; ok && i < request->fixes.count; i++) {
        ok = fix(slice, request->fixes.of[i]);
    }
    return ok;
}

// One pass finds which of the sweep's axes still vary, for one launch on one GPU: 1x is one value,
// whatever it comes to for each. Two shapes of one block size differ only in block_x, which is no
// axis.
static bool find_varied(ww_slice *slice)
{
    json_t *pool = slice->pool;
    const json_t *knobs = ww_slice_select(
        slice,
        "SELECT knob, varies, typed, (sweep, knob) IN (SELECT sweep, knob FROM axes) AS is_varied "
        "FROM sweep_knobs WHERE sweep = %lld UNION ALL SELECT 'policy', 1, NULL, 1",
        slice->sweep);
    const bool has_launches = json_object_get(slice->columns, WW_LAUNCHES) != NULL;
    const char *tests = has_launches ? "min(profile) OVER () < profile AS profile" : "0 AS profile";
    for (size_t i = 0; i < json_array_size(knobs); i++) {
        const json_t *use = json_array_get(knobs, i);
        const char *knob = ww_text_at(use, "knob");
        const bool is_gpu = has_launches && strcmp(knob, "gpu") == 0;
        if (!json_object_get(slice->columns, knob)) {
            continue;
        }
        if (ww_integer_at(use, "varies")) {
            tests = is_gpu ? ww_pooled(pool, "%s, min(gpu) OVER () < gpu AS gpu", tests)
                           : ww_pooled(pool, "%s, min(\"%w\") < max(\"%w\") AS \"%w\"", tests, knob,
                                       knob, knob);
        } else if (has_launches && !is_gpu && !ww_integer_at(use, "is_varied")) {
            note_setting(slice, knob, ww_text_at(use, "typed"));
        }
        if (has_launches && strcmp(knob, "block") == 0 && strchr(ww_text_at(use, "typed"), 'x')) {
            tests = ww_pooled(pool,
                              "%s, count(DISTINCT block << 20 | ifnull(block_x, 0)) > "
                              "count(DISTINCT block) AS block_x",
                              tests);
        }
    }
    const json_t *found =
        knobs ? ww_slice_select(slice, "SELECT DISTINCT %s %s %s", tests, slice->from,
                                has_launches ? "GROUP BY profile, gpu" : "")
              : NULL;
    const char *column = NULL;
    const json_t *unused = NULL;
    json_object_foreach(json_array_get(found, 0), column, unused)
    {
        for (size_t i = 0; i < json_array_size(found); i++) {
            if (ww_integer_at(json_array_get(found, i), column)) {
                json_object_set_nocheck(slice->varied, column, json_true());
            }
        }
    }
    return found != NULL;
}

static void note_trust(ww_slice *slice)
{
    const json_t *found = json_array_get(
        ww_slice_select(
            slice,
            "WITH shown AS (SELECT * FROM series WHERE sweep = %lld AND (%d OR profile = %lld)) "
            "SELECT (SELECT max(anchored) FROM profiled WHERE profile IN (SELECT profile FROM "
            "shown)) AS anchored, "
            "EXISTS (SELECT 1 FROM shown WHERE role = 'points' AND architecture LIKE 'gfx%%' AND "
            "(%d OR gpu = %Q)) AS amd",
            slice->sweep, ww_slice_varies(slice, WW_LAUNCHES),
            ww_integer_at(slice->first, WW_LAUNCHES), ww_slice_varies(slice, "gpu"),
            ww_text_at(slice->first, "gpu")),
        0);
    if (ww_real_at(found, "anchored") == 0) {
        ww_slice_note(slice, "blind");
    }
    if (ww_integer_at(found, "amd")) {
        ww_slice_note(slice, "AMD times are not validated");
    }
}

bool ww_slice_open(ww_slice *slice, const char *view)
{
    const bool is_queues = strcmp(view, "queue_results") == 0;
    slice->view = view;
    slice->note = slice->derived = "";
    slice->words_used = ww_slice_keep(slice, json_object());
    slice->order = is_queues ? "place" : "point";
    slice->columns = ww_slice_keep(slice, json_object());
    slice->varied = ww_slice_keep(slice, json_object());
    slice->warnings = ww_slice_keep(slice, json_array());
    const json_t *columns = ww_slice_select(
        slice, "SELECT name, unit, role FROM pragma_table_info(%Q) LEFT JOIN columns USING (name)",
        view);
    for (size_t i = 0; i < json_array_size(columns); i++) {
        json_t *column = json_array_get(columns, i);
        json_object_set_nocheck(slice->columns, ww_text_at(column, "name"), column);
    }
    if (strcmp(view, WW_SHEET) == 0) {
        slice->from = "FROM " WW_SHEET " WHERE 1";
        slice->order = "\"#\"";
        slice->cost = slice->order;
        return columns && apply_request(slice);
    }
    const char *rows =
        is_queues ? "(SELECT row_number() OVER () AS place, * FROM queue_results) WHERE 1"
        : strcmp(view, "validation") == 0 ? "validation WHERE error IS NOT NULL"
                                          : ww_pooled(slice->pool, "%s WHERE 1", view);
    if (!columns || !choose_sweep(slice, rows) || !apply_request(slice) || !find_varied(slice)) {
        return false;
    }
    if (!is_queues && strcmp(view, "validation") != 0) {
        note_trust(slice);
    }
    // Open arrivals have no makespan.
    slice->cost = !is_queues                                   ? "time_us"
                  : ww_known(ww_real_at(slice->first, "rate")) ? "mean_wait_us"
                                                               : "makespan_us";
    return true;
}

static const json_t *first_baseline(const ww_slice *slice)
{
    return json_array_get(ww_slice_select(slice, "SELECT *%s FROM baselines WHERE profile = %lld",
                                          slice->derived, ww_integer_at(slice->first, WW_LAUNCHES)),
                          0);
}

const json_t *ww_slice_baseline(const ww_slice *slice)
{
    return ww_slice_varies(slice, WW_LAUNCHES) ? NULL : first_baseline(slice);
}

const json_t *ww_slice_reference(const ww_slice *slice, const char *knob)
{
    const char *factor = ww_factor_sql(slice, knob);
    const json_t *at_1x = factor ? ww_slice_select(slice, "SELECT \"%w\" %s AND %s = 1 LIMIT 1",
                                                   knob, slice->from, factor)
                                 : NULL;
    if (json_array_size(at_1x) > 0) {
        return json_array_get(at_1x, 0);
    }
    const json_t *values =
        ww_slice_select(slice, "SELECT \"%w\" %s GROUP BY 1 ORDER BY 1", knob, slice->from);
    const json_t *baseline = first_baseline(slice);
    const bool is_factor = ww_has_role(slice, knob, "factor");
    const bool is_elsewhere =
        !is_factor && is_of_the_gpu(knob) &&
        !json_equal(json_object_get(baseline, "gpu"), json_object_get(slice->first, "gpu"));
    const json_t *nearest = json_array_get(values, json_array_size(values) / 2);
    const double wanted = is_factor      ? 1
                          : is_elsewhere ? own_figure(ww_text_at(slice->first, "gpu"), knob)
                                         : ww_real_at(baseline, knob);
    for (size_t i = 0; i < json_array_size(values); i++) {
        const json_t *row = json_array_get(values, i);
        if ((!is_elsewhere &&
             json_equal(json_object_get(row, knob), json_object_get(baseline, knob))) ||
            fabs(ww_real_at(row, knob) - wanted) < fabs(ww_real_at(nearest, knob) - wanted)) {
            nearest = row;
        }
    }
    return nearest;
}

bool ww_slice_hold(ww_slice *slice, const char *knob)
{
    const json_t *row = ww_slice_reference(slice, knob);
    if (!row) {
        return false;
    }
    const char *setting = ww_setting_in_a_sentence(slice, knob, row);
    const char *value = !json_is_number(json_object_get(row, knob))
                            ? ww_value_text(slice, knob, row)
                            : ww_pooled(slice->pool, "%.15g", ww_real_at(row, knob));
    ww_slice_note(slice, setting);
    const bool ok = narrow(slice, equality(slice, knob, value), knob, setting);
    json_object_del(slice->varied, knob);
    return ok;
}
