// One row for each place in a figure.
#include <string.h>

#include "plots/levels.h"
#include "plots/slice.h"

// More than any page can show apart.
enum { MOST_ROWS = 250000 };

const char *const ww_reduction_names[WW_REDUCTION_COUNT] = {"", "best", "worst", "median",
                                                            "geomean"};

bool ww_is_listed(const char *const *list, const char *column)
{
    for (; !*list || **list; list++) {
        if (*list && column && strcmp(*list, column) == 0) {
            return true;
        }
    }
    return false;
}

bool ww_is_key(const ww_slice *slice, const char *const *keys, const char *column)
{
    for (; !*keys || **keys; keys++) {
        if (ww_is_listed(
                WW_COLUMNS(*keys, ww_pair_part(slice, *keys, 0), ww_pair_part(slice, *keys, 1)),
                column)) {
            return true;
        }
    }
    return false;
}

// Each column once, unless it is in `except`. `format` has @ for its name.
static const char *joined(const ww_slice *slice, const char *const *list, const char *const *except,
                          const char *format)
{
    const char *text = "";
    for (; !*list || **list; list++) {
        if (*list && !ww_is_listed(list + 1, *list) && !ww_is_listed(except, *list)) {
            text = ww_pooled(slice->pool, "%s, ", text);
            for (const char *at = format; *at; at += *at == '@') {
                const int bytes = (int)strcspn(at, "@");
                text = ww_pooled(slice->pool, at[bytes] ? "%s%.*s\"%w\"" : "%s%.*s", text, bytes,
                                 at, *list);
                at += bytes;
            }
        }
    }
    return text;
}

static const char *others_of(const ww_slice *slice, const char *const *keys, bool in_words)
{
    const char *earlier = "";
    const char *last = "";
    const char *column = NULL;
    const json_t *unused = NULL;
    json_object_foreach(slice->varied, column, unused)
    {
        if (!ww_is_key(slice, keys, column)) {
            earlier = ww_pooled(slice->pool, "%s%s%s", earlier, *earlier ? ", " : "", last);
            last = strcmp(column, WW_LAUNCHES) == 0 ? "launches"
                   : in_words                       ? ww_name_in_a_sentence(slice, column)
                                                    : column;
        }
    }
    return ww_pooled(slice->pool, "%s%s%s", earlier, *earlier ? " and " : "", last);
}

const char *ww_slice_others(const ww_slice *slice, const char *const *keys)
{
    return others_of(slice, keys, true);
}

const char *ww_slice_other_knobs(const ww_slice *slice, const char *const *keys)
{
    return others_of(slice, keys, false);
}

bool ww_slice_check_subjects(const ww_slice *slice, const char *const *keys)
{
    if (ww_slice_varies(slice, WW_LAUNCHES) && !ww_is_key(slice, keys, WW_LAUNCHES)) {
        return ww_fail(slice->error,
                       "this figure would mix launches: %s; choose one with --kernel TEXT, "
                       "--launch ID or --fix file=PATH",
                       ww_some_values(slice, WW_LAUNCHES));
    }
    if (ww_slice_varies(slice, "gpu") && !ww_is_key(slice, keys, "gpu")) {
        return ww_fail(slice->error, "this figure would mix GPUs: %s; choose one with --gpu",
                       ww_some_values(slice, "gpu"));
    }
    return true;
}

// All that varies but for `except`, in a list that lasts as long as `list`.
enum { MOST_VARIED = 64 };
static const char *const *varied_but(const ww_slice *slice, const char *const *except,
                                     const char *list[MOST_VARIED + 1])
{
    size_t count = 0;
    const char *column = NULL;
    const json_t *unused = NULL;
    json_object_foreach(slice->varied, column, unused)
    {
        if (count < MOST_VARIED && !ww_is_listed(except, column)) {
            list[count++] = column;
        }
    }
    list[count] = WW_END;
    return list;
}

bool ww_slice_tune(ww_slice *slice, const char *knobs)
{
    if (!knobs) {
        return true;
    }
    const json_t *names = ww_split_list(slice, knobs);
    const char *tuned = "";
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *knob =
            ww_slice_column(slice, json_string_value(json_array_get(names, i)), NULL);
        if (!ww_slice_varies(slice, knob) || strcmp(knob, WW_LAUNCHES) == 0) {
            return knob && ww_fail(slice->error, "--tune takes knobs that vary; what varies is %s",
                                   ww_slice_other_knobs(slice, WW_COLUMNS(NULL)));
        }
        tuned = ww_pooled(slice->pool, "%s%s%s", tuned, i ? " and " : "",
                          ww_name_in_a_sentence(slice, knob));
        json_object_del(slice->varied, strcmp(knob, "block") == 0 ? "block_x" : "");
        json_object_del(slice->varied, knob);
    }
    const char *rest[MOST_VARIED + 1];
    const json_t *best = ww_slice_select(
        slice,
        "SELECT group_concat(%s) AS list FROM (SELECT %s, min(ifnull(%s, 1e308)) %s GROUP BY ''%s)",
        slice->order, slice->order, slice->cost, slice->from,
        joined(slice, varied_but(slice, WW_COLUMNS(NULL), rest), WW_COLUMNS(NULL), "@"));
    slice->from = ww_pooled(slice->pool, "%s AND +%s IN (%s)", slice->from, slice->order,
                            ww_text_at(json_array_get(best, 0), "list"));
    ww_slice_note(slice, ww_pooled(slice->pool, "each at its best %s", tuned));
    return best != NULL;
}

// The launches that meet a condition on their `profile`; "" for none.
static const char *launches_where(const ww_slice *slice, const char *condition)
{
    ww_slice some = *slice;
    some.from = ww_pooled(slice->pool, "%s AND %s", slice->from, condition);
    return ww_some_values(&some, WW_LAUNCHES);
}

// As in the view `suite`: a launch counts if it has a value anywhere in the sweep, so that the
// means of two figures can be compared too.
static const char *counts_in_means(const ww_slice *slice, const char *figure)
{
    return ww_pooled(slice->pool,
                     "profile IN (SELECT profile FROM profiles f WHERE sweep = %lld AND EXISTS "
                     "(SELECT 1 FROM results r WHERE r.profile = f.profile AND %s NOT NULL))",
                     slice->sweep, strstr(figure, "speedup") ? "speedup" : "time_us");
}

// Whether a launch has the figure at every place of the keys where any has.
static const char *is_everywhere(const ww_slice *slice, const char *const *keys, const char *figure)
{
    const char *places =
        ww_pooled(slice->pool, "count(DISTINCT iif(\"%w\" IS NULL, NULL, json_array(''%s)))",
                  figure, joined(slice, keys, WW_COLUMNS(NULL), "@"));
    return ww_pooled(slice->pool,
                     "profile IN (SELECT profile %s GROUP BY profile HAVING %s = (SELECT %s %s))",
                     slice->from, places, places, slice->from);
}

// By their ids, so that the condition is worked out once. False where none meets it.
static bool keep_launches(ww_slice *slice, const char *condition)
{
    const json_t *kept = ww_slice_select(
        slice, "SELECT group_concat(DISTINCT profile) AS list %s AND %s", slice->from, condition);
    const char *list = ww_text_at(json_array_get(kept, 0), "list");
    slice->from =
        *list ? ww_pooled(slice->pool, "%s AND profile IN (%s)", slice->from, list) : slice->from;
    return *list;
}

bool ww_slice_keep_common(ww_slice *slice)
{
    const char *list[MOST_VARIED + 1];
    const char *common =
        is_everywhere(slice, varied_but(slice, WW_COLUMNS(WW_LAUNCHES), list), "time_us");
    const char *dropped = launches_where(slice, ww_pooled(slice->pool, "NOT %s", common));
    if (*dropped) {
        ww_slice_note(slice, ww_pooled(slice->pool, "without %s", dropped));
    }
    return keep_launches(slice, common) ||
           ww_fail(slice->error, "no launch has a time at every point; choose fewer with --fix");
}

size_t ww_note_missing(ww_slice *slice, const char *const *keys, const char *figure)
{
    const char *counts = counts_in_means(slice, figure);
    const char *never = launches_where(slice, ww_pooled(slice->pool, "NOT %s", counts));
    const char *partly = launches_where(
        slice, ww_pooled(slice->pool, "%s AND NOT %s", counts, is_everywhere(slice, keys, figure)));
    if (*never) {
        ww_slice_note(slice,
                      ww_pooled(slice->pool, "in no mean, for lack of any value: %s", never));
    }
    if (*partly) {
        ww_slice_note(slice,
                      ww_pooled(slice->pool, "no mean where one of these is missing: %s", partly));
        json_array_append_new(
            slice->warnings,
            json_string("a mean is left out where a launch has no time; --common leaves out such "
                        "launches instead, and a sweep with --set min_blocks=1 fits them to the "
                        "register file"));
    }
    const json_t *count = ww_slice_select(slice, "SELECT count(DISTINCT profile) AS n %s AND %s",
                                          slice->from, counts);
    return (size_t)ww_integer_at(json_array_get(count, 0), "n");
}

static void drop_empty_launches(ww_slice *slice, const char *const *keys, const char *figure)
{
    ww_note_missing(slice, keys, figure);
    keep_launches(slice, counts_in_means(slice, figure));
}

// A mean over only those that launch would flatter the rest, and so would one that a constraint
// left fewer points.
static const char *means_query(const ww_slice *slice, const char *const *keys,
                               const char *const *figures)
{
    const char *listed = joined(slice, keys, WW_COLUMNS(NULL), "@");
    return ww_pooled(
        slice->pool,
        "SELECT min(launchable) AS launchable%s%s, count(*) AS points %s GROUP BY ''%s", listed,
        joined(slice, figures, keys,
               "CASE WHEN count(@) < max(count(*)) OVER () THEN NULL "
               "WHEN min(@) = max(@) OR min(@) = 0 THEN min(@) "
               "WHEN min(@) > 0 THEN exp(avg(ln(@))) END AS @"),
        slice->from, listed);
}

const char *ww_slice_means(ww_slice *slice, const char *const *figures)
{
    if (!ww_slice_varies(slice, WW_LAUNCHES)) {
        return slice->from;
    }
    const char *list[MOST_VARIED + 1];
    const char *const *keys = varied_but(slice, WW_COLUMNS(WW_LAUNCHES), list);
    ww_slice_note(slice, "geometric mean over launches");
    drop_empty_launches(slice, keys, *figures);
    return ww_pooled(slice->pool, "FROM (%s) WHERE 1", means_query(slice, keys, figures));
}

const json_t *ww_slice_mean_baseline(const ww_slice *slice, const char *const *figures)
{
    if (!ww_slice_varies(slice, WW_LAUNCHES)) {
        return ww_slice_baseline(slice);
    }
    ww_slice baselines = *slice;
    baselines.from = ww_pooled(
        slice->pool, "FROM (SELECT *%s FROM baselines WHERE profile IN (SELECT profile %s))",
        slice->derived, slice->from);
    json_t *row = json_array_get(
        ww_slice_select(slice, "%s", means_query(&baselines, WW_COLUMNS(NULL), figures)), 0);
    for (; row && (!*figures || **figures); figures++) {
        if (ww_has_role(slice, *figures, "factor")) {
            json_object_set_new(row, *figures, json_real(1));
        }
    }
    return row;
}

// SQLite takes a group's other columns from the row that has its min() or max().
static const char *reducing_query(const ww_slice *slice, ww_reduction reduction,
                                  const char *const *keys, const char *const *figures)
{
    json_t *pool = slice->pool;
    const char *groups = ww_pooled(pool, "''%s", joined(slice, keys, WW_COLUMNS(NULL), "@"));
    const char *shown = ww_pooled(pool, "%s%s", groups + 2, joined(slice, figures, keys, "@"));
    switch (reduction) {
    case WW_REDUCE_GEOMEAN:
        return means_query(slice, keys, figures);
    case WW_REDUCE_MEDIAN:
        return ww_pooled(pool,
                         "SELECT launchable%s, points FROM (SELECT launchable%s, "
                         "count(*) OVER g AS points, count(%s) OVER g AS timed, "
                         "row_number() OVER (g ORDER BY %s NULLS LAST, %s) AS rank %s "
                         "WINDOW g AS (PARTITION BY %s)) WHERE rank = max((timed + 1) / 2, 1)",
                         shown, shown, slice->cost, slice->cost, slice->order, slice->from, groups);
    default:
        return ww_pooled(pool,
                         "SELECT launchable%s, points FROM (SELECT launchable%s, "
                         "count(*) AS points, min(ifnull(%s%s, 1e308)) %s GROUP BY %s)",
                         shown, shown, reduction == WW_REDUCE_WORST ? "-" : "", slice->cost,
                         slice->from, groups);
    }
}

json_t *ww_slice_rows(ww_slice *slice, const char *const *keys, const char *const *figures)
{
    const ww_reduction asked = slice->request->reduction;
    if (asked == WW_REDUCE_UNSTATED && !ww_slice_check_subjects(slice, keys)) {
        ww_error_set(slice->error, "%s, or give --reduce geomean", slice->error->message);
        return NULL;
    }
    const char *others = ww_slice_others(slice, keys);
    const ww_reduction reduction = asked && *others ? asked : WW_REDUCE_BEST;
    if (*others) {
        ww_slice_note(slice,
                      ww_pooled(slice->pool, "%s over %s",
                                reduction == WW_REDUCE_GEOMEAN ? "geometric mean"
                                                               : ww_reduction_names[reduction],
                                others));
    }
    if (reduction == WW_REDUCE_GEOMEAN && ww_slice_varies(slice, WW_LAUNCHES) &&
        !ww_is_key(slice, keys, WW_LAUNCHES)) {
        drop_empty_launches(slice, keys, *figures);
    }
    if (*others && !asked) {
        json_array_append_new(slice->warnings,
                              json_sprintf("each value shown is the best over %s; give --fix "
                                           "KNOB=VALUE or --reduce for another choice",
                                           ww_slice_other_knobs(slice, keys)));
    }
    json_t *rows = ww_slice_select(slice, "SELECT * FROM (%s) ORDER BY ''%s LIMIT %d",
                                   reducing_query(slice, reduction, keys, figures),
                                   joined(slice, keys, WW_COLUMNS(NULL), "@"), MOST_ROWS + 1);
    if (json_array_size(rows) > MOST_ROWS) {
        ww_error_set(slice->error, "the figure would have over %d points; sweep in larger steps",
                     MOST_ROWS);
        return NULL;
    }
    slice->drawn = rows;
    return rows;
}
