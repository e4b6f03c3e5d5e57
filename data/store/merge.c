// Checks that a set of files makes up whole sweeps, before any is copied.
#include "data/store/merge.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "data/io/files.h"
#include "data/store/sql.h"
#include "data/store/stretches.h"

enum { PROBLEMS_NAMED = 12 };

// What the files hold is gathered in a scratch database, with `stretches` as their union.
typedef struct survey {
    const ww_merge *merge;
    ww_store *scratch;
    json_t *sweeps; // of the first file; a sweep's place here is its id in the scratch database
    const char *first_path;
    sqlite3_str *problems;
    int problem_count;
} survey;

// The keys after `points` are what two sweeps are compared by.
static const char select_sweeps[] =
    "SELECT digest, points, model_version AS \"warpwise version\", "
    "(SELECT coalesce(group_concat(knob || '=' || typed, ' '), 'none') FROM sweep_knobs k "
    " WHERE k.sweep = w.sweep) AS knobs, "
    "coalesce(constraints, 'none') AS constraints, "
    "(SELECT iif(max(anchored), 'anchored', 'blind') FROM profiled p WHERE p.sweep = w.sweep) "
    " AS mode, "
    "(SELECT group_concat(DISTINCT file) FROM profiles f WHERE f.sweep = w.sweep) AS profiles "
    "FROM sweeps w WHERE kind = 'sweep' ORDER BY digest";

static void add_problem(survey *state, const char *format, ...)
{
    if (state->problem_count++ < PROBLEMS_NAMED) {
        va_list values;
        va_start(values, format);
        sqlite3_str_appendall(state->problems, "\n  ");
        sqlite3_str_vappendf(state->problems, format, values);
        va_end(values);
    }
}

static void name_difference(survey *state, const char *path, json_t *sweep, const json_t *first)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(sweep, key, value)
    {
        if (json_is_string(value) && strcmp(key, "digest") != 0 &&
            !json_equal(value, json_object_get(first, key))) {
            add_problem(state, "mismatched: %s has %s %.200s, but %s has %.200s", path, key,
                        json_string_value(value), state->first_path, ww_text_at(first, key));
            return;
        }
    }
    add_problem(state,
                "mismatched: %s and %s differ in a profile's contents, a GPU's figures or the "
                "model's build",
                path, state->first_path);
}

static bool holds_the_same_sweeps(survey *state, const char *path, json_t *sweeps)
{
    if (json_array_size(sweeps) != json_array_size(state->sweeps)) {
        add_problem(state, "mismatched: %s holds %d sweeps, but %s holds %d", path,
                    (int)json_array_size(sweeps), state->first_path,
                    (int)json_array_size(state->sweeps));
        return false;
    }
    for (size_t i = 0; i < json_array_size(sweeps); i++) {
        json_t *sweep = json_array_get(sweeps, i);
        const json_t *first = json_array_get(state->sweeps, i);
        if (strcmp(ww_text_at(sweep, "digest"), ww_text_at(first, "digest")) != 0) {
            name_difference(state, path, sweep, first);
            return false;
        }
    }
    return true;
}

static bool note_stretches(survey *state, ww_store *store, int64_t sweep, ww_error *error)
{
    const char *digest = ww_text_at(json_array_get(state->sweeps, (size_t)sweep), "digest");
    json_t *stretches = ww_stored_stretches(store, digest, error);
    bool ok = stretches != NULL;
    for (size_t i = 0; ok && i < json_array_size(stretches);) {
        ww_stretch gap;
        ok = ww_first_gap(state->scratch, sweep, ww_stretch_at(stretches, i), &gap, error) &&
             (gap.first == gap.end || ww_mark_stored(state->scratch, sweep, gap, error));
        i += gap.first == gap.end;
    }
    json_decref(stretches);
    return ok;
}

// A file that was sharded in two ways counts by the coarser.
static bool note_shards(survey *state, ww_store *store, int64_t sweep, size_t file, ww_error *error)
{
    json_t *shards = ww_store_select(
        store, error,
        "WITH own AS (SELECT shard, shard_count FROM shards JOIN sweeps USING (sweep) "
        "WHERE digest = %Q) SELECT *, %lld AS sweep, %d AS file, %Q AS path FROM own "
        "WHERE shard_count = (SELECT min(shard_count) FROM own)",
        ww_text_at(json_array_get(state->sweeps, (size_t)sweep), "digest"), sweep, (int)file,
        store->path);
    bool ok = shards != NULL;
    for (size_t i = 0; ok && i < json_array_size(shards); i++) {
        ok = ww_sql_insert(state->scratch, "seen", json_array_get(shards, i), error);
    }
    json_decref(shards);
    return ok;
}

static bool survey_sweeps(survey *state, ww_store *store, size_t file, ww_error *error)
{
    const char *path = state->merge->paths[file];
    int64_t others = 0;
    json_t *sweeps = ww_store_select(store, error, "%s", select_sweeps);
    bool ok = sweeps && ww_sql_integer(store, &others, error,
                                       "SELECT count(*) FROM sweeps WHERE kind <> 'sweep'");
    if (others > 0) {
        ww_error notice;
        ww_error_set(&notice, "%s: only what 'warpwise sweep' stored is merged", path);
        state->merge->warn(notice.message, state->merge->warn_context);
    }
    if (ok && json_array_size(sweeps) == 0) {
        add_problem(state, "empty: %s holds no sweep; run its shard again", path);
    } else if (ok && !state->sweeps) {
        state->sweeps = json_incref(sweeps);
        state->first_path = path;
    }
    if (ok && json_array_size(sweeps) > 0 && holds_the_same_sweeps(state, path, sweeps)) {
        for (int64_t sweep = 0; ok && sweep < (int64_t)json_array_size(sweeps); sweep++) {
            ok = note_shards(state, store, sweep, file, error) &&
                 note_stretches(state, store, sweep, error);
        }
    }
    json_decref(sweeps);
    return ok;
}

// A pattern such as *.db may take in the file that is merged into.
static bool survey_files(survey *state, ww_error *error)
{
    const ww_merge *merge = state->merge;
    bool ok = ww_sql_run(state->scratch, error,
                         "CREATE TABLE seen (sweep, shard, shard_count, file, path);"
                         "CREATE INDEX seen_shards ON seen (sweep, shard)");
    for (size_t i = 0; ok && i < merge->path_count; i++) {
        if (!ww_is_same_file(merge->paths[i], merge->into)) {
            ww_store *store = ww_store_open(merge->paths[i], NULL, error);
            ok = store && survey_sweeps(state, store, i, error);
            ww_store_close(store);
        }
    }
    struct stat status;
    if (ok && stat(merge->into, &status) == 0 && status.st_size > 0) {
        ww_store *store = ww_store_open(merge->into, &(ww_store_options){.writes = true}, error);
        ok = store != NULL;
        for (int64_t sweep = 0; ok && sweep < (int64_t)json_array_size(state->sweeps); sweep++) {
            ok = note_stretches(state, store, sweep, error);
        }
        ww_store_close(store);
    }
    return ok && (state->sweeps || state->problem_count > 0 ||
                  ww_fail(error, "%s is merged into itself; name the shards too", merge->into));
}

static bool name_conflicts(survey *state, ww_error *error)
{
    json_t *conflicts = ww_store_select(
        state->scratch, error,
        "SELECT printf('mismatched: %%s is shard %%d/%%d, but %%s is one of %%d', b.path, b.shard, "
        "    b.shard_count, a.path, a.shard_count) AS problem "
        "FROM (SELECT *, min(file) FROM seen GROUP BY sweep) a JOIN seen b USING (sweep) "
        "WHERE a.shard_count <> b.shard_count "
        "UNION SELECT printf('repeated: shard %%d/%%d is in %%s', shard, shard_count, "
        "    group_concat(path, ' and in ')) "
        "FROM seen GROUP BY sweep, shard_count, shard HAVING count(*) > 1");
    for (size_t i = 0; i < json_array_size(conflicts); i++) {
        add_problem(state, "%s", ww_text_at(json_array_get(conflicts, i), "problem"));
    }
    const bool ok = conflicts != NULL;
    json_decref(conflicts);
    return ok;
}

static bool name_if_lacking(survey *state, int64_t sweep, ww_shard shard, ww_error *error)
{
    const json_t *described = json_array_get(state->sweeps, (size_t)sweep);
    const ww_stretch whole = ww_shard_stretch(shard, ww_integer_at(described, "points"));
    int64_t stored = 0;
    int64_t file = -1;
    if (!ww_count_stored(state->scratch, sweep, whole, &stored, error) ||
        !ww_sql_integer(state->scratch, &file, error,
                        "SELECT file FROM seen WHERE sweep = %lld AND shard = %d AND "
                        "shard_count = %d",
                        sweep, shard.number, shard.count)) {
        return false;
    }
    if (stored < whole.end - whole.first && file < 0) {
        add_problem(state, "missing: shard %d/%d", shard.number, shard.count);
    } else if (stored < whole.end - whole.first) {
        add_problem(state,
                    "unfinished: shard %d/%d in %s has %lld of its %lld points; its command "
                    "resumes it",
                    shard.number, shard.count, state->merge->paths[file], stored,
                    whole.end - whole.first);
    }
    return true;
}

static bool name_gaps(survey *state, ww_error *error)
{
    bool ok = true;
    for (int64_t sweep = 0; ok && sweep < (int64_t)json_array_size(state->sweeps); sweep++) {
        int64_t count = 1;
        ok = ww_sql_integer(state->scratch, &count, error,
                            "SELECT shard_count FROM seen WHERE sweep = %lld ORDER BY file", sweep);
        for (int number = 1; ok && number <= count; number++) {
            ok = name_if_lacking(state, sweep, (ww_shard){number, (int)count}, error);
        }
    }
    return ok;
}

static bool judge(survey *state, bool *is_whole, ww_error *error)
{
    if (!survey_files(state, error) || !name_conflicts(state, error)) {
        return false;
    }
    const bool has_conflicts = state->problem_count > 0;
    if (!name_gaps(state, error)) {
        return false;
    }
    *is_whole = state->problem_count == 0;
    if (*is_whole) {
        return true;
    }
    if (state->problem_count > PROBLEMS_NAMED) {
        sqlite3_str_appendf(state->problems, "\n  and %d more",
                            state->problem_count - PROBLEMS_NAMED);
    }
    const char *problems = sqlite3_str_value(state->problems);
    if (has_conflicts || !state->merge->allows_partial) {
        return ww_fail(error, "nothing was merged; %s:%s",
                       has_conflicts ? "give each shard of one sweep once"
                                     : "add these shards, or give --partial to do without them",
                       problems);
    }
    ww_error_set(error, "the sweep is not whole:%s", problems);
    state->merge->warn(error->message, state->merge->warn_context);
    return true;
}

// In the shards' order, in which each only appends.
static bool copy_files(survey *state, int64_t *rows_added, ww_error *error)
{
    const ww_merge *merge = state->merge;
    json_t *files = ww_store_select(state->scratch, error,
                                    "SELECT path FROM seen GROUP BY file ORDER BY min(shard)");
    const ww_store_options writing = {
        .writes = true, .warn = merge->warn, .warn_context = merge->warn_context};
    ww_store *into = files ? ww_store_open(merge->into, &writing, error) : NULL;
    bool ok = into != NULL;
    for (size_t i = 0; ok && i < json_array_size(files); i++) {
        ww_store *from = ww_store_open(ww_text_at(json_array_get(files, i), "path"), NULL, error);
        ok = from && ww_copy_sweeps(from, into, rows_added, error);
        ww_store_close(from);
    }
    ww_store_close(into);
    json_decref(files);
    return ok;
}

bool ww_merge_shards(const ww_merge *merge, ww_merge_outcome *outcome, ww_error *error)
{
    *outcome = (ww_merge_outcome){0};
    survey state = {
        .merge = merge, .scratch = ww_store_open_scratch(error), .problems = sqlite3_str_new(NULL)};
    const bool ok = state.scratch && judge(&state, &outcome->is_whole, error) &&
                    copy_files(&state, &outcome->rows_added, error);
    outcome->sweeps = (int64_t)json_array_size(state.sweeps);
    sqlite3_free(sqlite3_str_finish(state.problems));
    json_decref(state.sweeps);
    ww_store_close(state.scratch);
    return ok;
}
