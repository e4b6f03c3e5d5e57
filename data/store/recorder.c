// Records a sweep in one transaction, and keeps a digest of it to know it when it comes again.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/store/columns.h"
#include "data/store/digest.h"
#include "data/store/inputs.h"
#include "data/store/points.h"
#include "data/store/sql.h"
#include "data/store/store.h"
#include "data/store/stretches.h"

struct ww_recorder {
    ww_store *store;
    const ww_sweep_info *info;
    ww_point_writer *writer;
    uint64_t digest;
    int64_t sweep;
    int64_t points_stored;
    int64_t points_planned;
    int64_t profile;
    ww_prepared prepared;
    ww_prediction baseline;
    json_t *series_ids; // of the current launch, by the digest of their fixed knobs
    json_t *extras;
    int64_t last_point_id;
    sqlite3_stmt *series_insert;
    bool *is_fixed; // for each of ww_knobs: whether a series holds it
    double *cells;
};

// Only `content` counts in the digest: ids, paths and commands differ between equal sweeps.
// Releases both.
static bool insert(ww_recorder *recorder, const char *table, json_t *content, json_t *setting,
                   ww_error *error)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(content, key, value)
    {
        ww_digest_text(&recorder->digest, key);
        ww_digest_text(&recorder->digest, json_string_value(value));
        ww_digest_number(&recorder->digest, json_number_value(value) + json_is_true(value));
    }
    const bool ok = json_object_update(setting, content) == 0
                        ? ww_sql_insert(recorder->store, table, setting, error)
                        : ww_fail(error, "out of memory");
    json_decref(content);
    json_decref(setting);
    return ok;
}

static json_t *of_sweep(const ww_recorder *recorder)
{
    return json_pack("{sI}", "sweep", (json_int_t)recorder->sweep);
}

static bool insert_sweep(ww_recorder *recorder, ww_error *error)
{
    const ww_sweep_info *info = recorder->info;
    ww_digest_words(&recorder->digest, info->constraints);
    bool ok = insert(
        recorder, "sweeps", json_pack("{ssss}", "kind", info->kind, "model_version", WW_VERSION),
        json_pack("{sososo}", "name", ww_sql_text(info->name), "constraints",
                  ww_sql_text(info->constraints), "command", ww_sql_text(info->command)),
        error);
    recorder->sweep = sqlite3_last_insert_rowid(recorder->store->db);
    for (size_t i = 0; ok && i < info->knob_count; i++) {
        const ww_knob_use *use = &info->knobs[i];
        json_t *setting = of_sweep(recorder);
        json_t *content = json_pack("{sisssb}", "position", (int)i + 1, "knob", use->name, "varies",
                                    (int)use->varies);
        json_object_set_new(setting, "typed", ww_sql_text(use->values));
        // GPUs are known by their figures, not by the paths of their files.
        ww_digest_words(&recorder->digest, strcmp(use->name, "gpu") == 0 ? NULL : use->values);
        ok = insert(recorder, "sweep_knobs", content, setting, error);
    }
    return ok;
}

static void free_recorder(ww_recorder *recorder)
{
    ww_point_writer_free(recorder->writer);
    sqlite3_finalize(recorder->series_insert);
    json_decref(recorder->series_ids);
    json_decref(recorder->extras);
    free(recorder->is_fixed);
    free(recorder->cells);
    free(recorder);
}

// A series has a column for every knob, which is too wide a row to build as an object.
static bool prepare_series(ww_recorder *recorder, ww_error *error)
{
    sqlite3_str *names = sqlite3_str_new(NULL);
    sqlite3_str *marks = sqlite3_str_new(NULL);
    for (size_t i = 0; i < ww_knob_count; i++) {
        recorder->is_fixed[i] =
            ww_knobs[i].type != WW_KNOB_GPU && !ww_point_varies(recorder->writer, &ww_knobs[i]);
        if (recorder->is_fixed[i]) {
            sqlite3_str_appendf(names, ", \"%w\"", ww_knobs[i].name);
            sqlite3_str_appendall(marks, ", ?");
        }
    }
    recorder->series_insert = ww_store_prepare(
        recorder->store, error,
        "INSERT INTO series (role, gpu, gpu_title, architecture, carveouts, gpcs, sweep, "
        "profile%z) VALUES (?, ?, ?, ?, ?, ?, ?, ?%z)",
        sqlite3_str_finish(names), sqlite3_str_finish(marks));
    return recorder->series_insert != NULL;
}

static bool add_extra_columns(ww_store *store, const ww_sweep_info *info, ww_error *error)
{
    bool ok = ww_add_extra_column(store, WW_FAILURE_COLUMN, false, error);
    for (const ww_knob_use *use = info->knobs; ok && use < info->knobs + info->knob_count; use++) {
        ww_error not_a_knob;
        ok = ww_knob_find(use->name, &not_a_knob) ||
             ww_add_extra_column(store, use->name, true, error);
    }
    return ok;
}

ww_recorder *ww_recorder_start(ww_store *store, const ww_sweep_info *info, ww_error *error)
{
    ww_recorder *recorder = calloc(1, sizeof *recorder);
    if (!recorder) {
        ww_error_set(error, "out of memory");
        return NULL;
    }
    *recorder = (ww_recorder){.store = store,
                              .info = info,
                              .digest = WW_EMPTY_DIGEST,
                              .series_ids = json_object(),
                              .is_fixed = calloc(ww_knob_count, sizeof(bool)),
                              .cells = calloc(ww_knob_count + WW_FIGURE_COUNT, sizeof(double))};
    if (!((recorder->is_fixed && recorder->cells) || ww_fail(error, "out of memory")) ||
        !ww_sql_begin(store, error) || !ww_update_columns(store, error) ||
        (info->has_extras && !add_extra_columns(store, info, error)) ||
        !(recorder->writer = ww_point_writer_new(store, info, error)) ||
        !ww_update_views(store, error) || !insert_sweep(recorder, error) ||
        !prepare_series(recorder, error)) {
        ww_recorder_abandon(recorder);
        return NULL;
    }
    return recorder;
}

static bool insert_series(ww_recorder *recorder, const ww_scenario *scenario, const char *role,
                          int64_t *series, ww_error *error)
{
    const ww_gpu *gpu = &scenario->gpu;
    json_t *carveouts = ww_list_text(gpu->carveout_bytes, gpu->carveout_count);
    json_t *gpcs = ww_list_text(gpu->gpc_sms, gpu->gpc_count);
    const char *texts[] = {role,
                           gpu->name,
                           gpu->display_name,
                           gpu->architecture,
                           json_string_value(carveouts),
                           json_string_value(gpcs)};
    ww_digest_layout(&recorder->digest, gpu);
    sqlite3_stmt *insert = recorder->series_insert;
    int place = 0;
    for (size_t i = 0; i < WW_LENGTH(texts); i++) {
        ww_digest_text(&recorder->digest, texts[i]);
        sqlite3_bind_text(insert, ++place, texts[i], -1, SQLITE_STATIC);
    }
    sqlite3_bind_int64(insert, ++place, recorder->sweep);
    sqlite3_bind_int64(insert, ++place, recorder->profile);
    for (const ww_knob *knob = ww_knobs; knob < ww_knobs + ww_knob_count; knob++) {
        if (!recorder->is_fixed[knob - ww_knobs]) {
            continue;
        }
        const double value = ww_stored_knob_value(knob, &recorder->prepared, scenario);
        ww_digest_number(&recorder->digest, value);
        if (!isfinite(value) || (knob->type != WW_KNOB_REAL && value < 0)) {
            sqlite3_bind_null(insert, ++place);
        } else if (knob->choices) {
            sqlite3_bind_text(insert, ++place, knob->choices[(int)value], -1, SQLITE_STATIC);
        } else {
            sqlite3_bind_double(insert, ++place, value);
        }
    }
    const bool ok = sqlite3_step(insert) == SQLITE_DONE || ww_store_fail(recorder->store, error);
    sqlite3_reset(insert);
    json_decref(carveouts);
    json_decref(gpcs);
    *series = sqlite3_last_insert_rowid(recorder->store->db);
    return ok;
}

void ww_record_extras(ww_recorder *recorder, json_t *extras)
{
    json_decref(recorder->extras);
    recorder->extras = extras;
}

static bool store_extras(ww_recorder *recorder, ww_error *error)
{
    sqlite3_str *sql = sqlite3_str_new(NULL);
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach(recorder->extras, name, value)
    {
        ww_digest_number(&recorder->digest, json_number_value(value));
        sqlite3_str_appendf(sql, "%s\"%w\" = ", sqlite3_str_length(sql) ? ", " : "", name);
        if (json_is_number(value)) {
            sqlite3_str_appendf(sql, "%!.15g", json_number_value(value));
        } else {
            sqlite3_str_appendf(sql, "%Q", json_string_value(value));
        }
    }
    return ww_sql_run(recorder->store, error, "UPDATE points SET %z WHERE id = %lld",
                      sqlite3_str_finish(sql), recorder->last_point_id);
}

static bool insert_point(ww_recorder *recorder, int64_t series, int64_t point,
                         const ww_scenario *scenario, const ww_prediction *prediction,
                         ww_error *error)
{
    ww_point_cells(recorder->writer, &recorder->prepared, &recorder->baseline, scenario, prediction,
                   recorder->cells);
    for (size_t i = 0; i < ww_point_cell_count(recorder->writer) - WW_FIGURE_COUNT; i++) {
        ww_digest_number(&recorder->digest, recorder->cells[i]);
    }
    // Rounded, since two machines' maths libraries may differ in the last bit.
    ww_digest_number(&recorder->digest, (float)ww_min(ww_or(prediction->time_us, 0), 1e30));
    ww_digest_number(&recorder->digest, prediction->anchored);
    recorder->last_point_id = series << WW_POINT_BITS | point;
    return ww_insert_point(recorder->writer, series, point, recorder->cells, error) &&
           (!recorder->extras || store_extras(recorder, error));
}

static bool insert_lone_point(ww_recorder *recorder, const char *role, const ww_scenario *scenario,
                              const ww_prediction *prediction, ww_error *error)
{
    int64_t series = 0;
    return insert_series(recorder, scenario, role, &series, error) &&
           insert_point(recorder, series, 0, scenario, prediction, error);
}

bool ww_record_launch(ww_recorder *recorder, const ww_stored_launch *launch, ww_error *error)
{
    const ww_profile *profile = &launch->prepared->profile;
    const ww_prediction *profiled = &launch->prepared->baseline;
    const ww_prediction *baseline = launch->baseline ? launch->baseline_prediction : profiled;
    recorder->prepared = *launch->prepared;
    recorder->baseline = *baseline;
    json_object_clear(recorder->series_ids);
    json_t *setting = of_sweep(recorder);
    json_object_set_new(setting, "file", ww_sql_text(launch->file));
    json_object_set_new(setting, "baseline_us", ww_sql_real(baseline->time_us));
    if (!insert(recorder, "profiles",
                json_pack("{sososososo}", "ini", ww_profile_text(profile), "launch",
                          ww_sql_text(profile->id), "kernel", ww_sql_text(profile->kernel),
                          "measured_us", ww_sql_real(profiled->measured_us), "builds",
                          ww_builds_text(profile->ladder)),
                setting, error)) {
        return false;
    }
    recorder->profile = sqlite3_last_insert_rowid(recorder->store->db);
    ww_scenario as_profiled = {.gpu = *launch->gpu};
    ww_config_init(&as_profiled.config);
    return insert_lone_point(recorder, "baseline",
                             launch->baseline ? launch->baseline : &as_profiled, baseline, error) &&
           insert_lone_point(recorder, "profiled", &as_profiled, profiled, error);
}

bool ww_plan_series(ww_recorder *recorder, const ww_scenario *scenario, int64_t points,
                    ww_error *error)
{
    // A varied knob is not stored with the series, yet `0.5x` depends on its value here.
    for (size_t i = 0; i < ww_knob_count; i++) {
        ww_digest_number(&recorder->digest, ww_knob_get(&ww_knobs[i], scenario));
    }
    ww_digest_number(&recorder->digest, (double)points);
    recorder->points_planned += points;
    int64_t series = 0;
    return insert_series(recorder, scenario, "points", &series, error);
}

bool ww_record_point(ww_recorder *recorder, const ww_scenario *scenario,
                     const ww_prediction *prediction, ww_error *error)
{
    uint64_t fixed = WW_EMPTY_DIGEST;
    ww_digest_layout(&fixed, &scenario->gpu);
    for (size_t i = 0; i < ww_knob_count; i++) {
        if (recorder->is_fixed[i]) {
            ww_digest_number(&fixed,
                             ww_stored_knob_value(&ww_knobs[i], &recorder->prepared, scenario));
        }
    }
    char key[sizeof fixed * 2 + 1];
    snprintf(key, sizeof key, "%016llx", (unsigned long long)fixed);
    ww_digest_text(&recorder->digest, key);
    int64_t series = ww_integer_at(recorder->series_ids, key);
    if (series == 0) {
        if (!insert_series(recorder, scenario, "points", &series, error)) {
            return false;
        }
        json_object_set_new(recorder->series_ids, key, json_integer(series));
    }
    return insert_point(recorder, series, recorder->points_stored++, scenario, prediction, error);
}

bool ww_record_measurement(ww_recorder *recorder, const ww_measurement *measurement,
                           ww_error *error)
{
    return insert(recorder, "measurements",
                  json_pack("{soso}", "measured_us", ww_sql_real(measurement->time_us), "family",
                            ww_sql_text(measurement->family)),
                  json_pack("{sIso}", "id", (json_int_t)recorder->last_point_id, "source",
                            ww_sql_text(measurement->source)),
                  error);
}

// The view shows all of its table, so that it follows each new column.
static bool make_room_for(ww_store *store, const char *view, const char *table, json_t *row,
                          ww_error *error)
{
    bool ok = sqlite3_table_column_metadata(store->db, "main", table, "sweep", NULL, NULL, NULL,
                                            NULL, NULL) == SQLITE_OK ||
              ww_sql_run(store, error,
                         "CREATE TABLE \"%w\" (sweep INTEGER REFERENCES sweeps);"
                         "CREATE VIEW \"%w\" AS SELECT * FROM \"%w\";"
                         "CREATE TRIGGER \"%w_delete\" BEFORE DELETE ON sweeps BEGIN "
                         "DELETE FROM \"%w\" WHERE sweep = old.sweep; END",
                         table, view, table, view, table);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(row, key, value)
    {
        ok = ok && ww_sql_add_column(store, table, key, "", error);
    }
    return ok;
}

bool ww_record_row(ww_recorder *recorder, const char *view, json_t *row, ww_error *error)
{
    char table[WW_COLUMN_NAME_BYTES];
    snprintf(table, sizeof table, "%s_rows", view);
    if (!make_room_for(recorder->store, view, table, row, error)) {
        json_decref(row);
        return false;
    }
    recorder->points_stored++;
    return insert(recorder, table, row, of_sweep(recorder), error);
}

bool ww_recorder_finish(ww_recorder *recorder, ww_recorded *recorded, ww_error *error)
{
    ww_store *store = recorder->store;
    int64_t twin = 0;
    bool ok = ww_sql_integer(store, &twin, error,
                             "SELECT sweep FROM sweeps WHERE digest = '%016llx'", recorder->digest);
    if (recorded) {
        *recorded = (ww_recorded){twin ? twin : recorder->sweep, twin == 0};
    }
    if (twin) {
        ww_recorder_abandon(recorder);
        return true;
    }
    ok = ok &&
         ww_sql_run(store, error,
                    "UPDATE sweeps SET digest = '%016llx', points = %lld WHERE sweep = %lld",
                    recorder->digest, recorder->points_stored + recorder->points_planned,
                    recorder->sweep) &&
         (recorder->points_stored == 0 ||
          ww_mark_stored(store, recorder->sweep, (ww_stretch){0, recorder->points_stored}, error));
    free_recorder(recorder);
    return ww_sql_end(store, ok, error);
}

void ww_recorder_abandon(ww_recorder *recorder)
{
    if (recorder) {
        ww_store *store = recorder->store;
        free_recorder(recorder);
        ww_sql_end(store, false, NULL);
    }
}
