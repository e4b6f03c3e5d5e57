#include "explore/tune/results.h"

#include <argz.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "data/io/output.h"

// The launch was the variant's own and no what-if, but the store knows it only as knobs.
static void set_own_launch(const ww_tuned *tuning, const ww_trial *trial, ww_point *point)
{
    ww_call call = {0};
    int dynamic_bytes = 0;
    ww_error ignored;
    ww_config *config = &point->scenario.config;
    ww_variant_call(&tuning->variants, trial->variant, &call, &dynamic_bytes, &ignored);
    config->block_threads = (int)ww_min(
        (double)call.block[0] * (double)call.block[1] * (double)call.block[2], INT32_MAX);
    config->block_width = (int)call.block[0];
    config->block_depth = (int)call.block[2];
    // Where there is no build, 0 keeps the baseline's figure from standing in.
    const ww_block_needs *needs = &point->prediction.needs;
    config->regs_cap = call.regs > 0 ? call.regs : ww_max_int(needs->regs, 0);
    config->smem_bytes = ww_max_int(needs->smem_bytes, 0);
    config->named_barriers = ww_max_int(needs->named_barriers, 0);
}

static void stored_point(const ww_tuned *tuning, const ww_tuned_point *tuned, ww_point *point)
{
    if (!ww_tuned_prediction(tuning, tuned, point)) {
        ww_space_point(&tuning->variants.what_ifs, tuning->baseline->trial->launch, tuned->what_if,
                       &point->scenario);
        // All ones is NaN in a real and WW_UNSET in a whole number.
        memset(&point->prediction, UINT8_MAX, sizeof point->prediction);
        point->prediction.launchable = point->prediction.anchored = false;
        point->prediction.is_profiled_point = false;
        point->prediction.occupancy = (ww_occupancy){.carveout_bytes = WW_UNSET};
        point->prediction.bottleneck = WW_BOTTLENECK_CANNOT_LAUNCH;
    }
    set_own_launch(tuning, tuned->trial, point);
}

static json_t *extras_of(const ww_tuned *tuning, const ww_tuned_point *tuned)
{
    json_t *extras = ww_tuned_values(tuning, tuned, true);
    const char *name = NULL;
    void *next = NULL;
    const json_t *value = NULL;
    json_object_foreach_safe(extras, next, name, value)
    {
        if (!ww_macro_name(name)) {
            json_object_del(extras, name);
        }
    }
    ww_error reason;
    ww_tuned_reason(tuning, tuned, &reason);
    json_object_set_new(extras, WW_FAILURE_COLUMN,
                        ww_sql_text(*reason.message ? reason.message : NULL));
    return extras;
}

static int by_place(const void *first, const void *second)
{
    const ww_tuned_point *a = first;
    const ww_tuned_point *b = second;
    const uint64_t keys[2] = {
        a->trial->variant == b->trial->variant ? a->what_if : a->trial->variant,
        a->trial->variant == b->trial->variant ? b->what_if : b->trial->variant};
    return (keys[0] > keys[1]) - (keys[0] < keys[1]);
}

// In the order of the space, which figures follow where values are text.
static bool record_points(const ww_tuned *tuning, const ww_timings *measured, const char *path,
                          ww_recorder *recorder, ww_error *error)
{
    ww_tuned_point *points = calloc(tuning->point_count, sizeof *points);
    if (!points) {
        return ww_fail(error, "out of memory");
    }
    memcpy(points, tuning->points, tuning->point_count * sizeof *points);
    qsort(points, tuning->point_count, sizeof *points, by_place);
    ww_point point;
    stored_point(tuning, tuning->baseline, &point);
    ww_record_extras(recorder, extras_of(tuning, tuning->baseline));
    bool ok = ww_record_launch(recorder,
                               &(ww_stored_launch){point.launch->path, &point.launch->prepared,
                                                   &point.launch->gpu, &point.scenario,
                                                   &point.prediction},
                               error);
    for (const ww_tuned_point *tuned = points; ok && tuned < points + tuning->point_count;
         tuned++) {
        if (tuned->verdict == WW_RULED_OUT) {
            continue;
        }
        stored_point(tuning, tuned, &point);
        ww_record_extras(recorder, extras_of(tuning, tuned));
        ok = ww_record_point(recorder, &point.scenario, &point.prediction, error) &&
             (!measured ||
              ww_record_measurement(
                  recorder,
                  &(ww_measurement){ww_measured_us(measured, tuning, tuned), "tuning", path},
                  error));
    }
    free(points);
    return ok;
}

// NULL for an empty array. Free it.
static char *joined(const json_t *texts, char between)
{
    char *text = NULL;
    size_t bytes = 0;
    for (size_t i = 0; i < json_array_size(texts); i++) {
        argz_add(&text, &bytes, json_string_value(json_array_get(texts, i)));
    }
    argz_stringify(text, bytes, between);
    return text;
}

bool ww_record_tuning(const ww_tuned *tuning, const ww_timings *measured, const char *measured_path,
                      ww_store *store, ww_sweep_info info, ww_recorded *recorded, ww_error *error)
{
    const ww_variants *variants = &tuning->variants;
    const ww_space *space = &variants->what_ifs;
    ww_knob_use knobs[WW_MAX_DIALS + WW_MAX_AXES + WW_MAX_SETTINGS];
    char *values[WW_MAX_DIALS];
    for (int i = 0; i < variants->dial_count; i++) {
        values[i] = joined(variants->dials[i].texts, ',');
        knobs[i] = (ww_knob_use){variants->dials[i].name, true, values[i]};
    }
    info.knob_count = (size_t)variants->dial_count;
    for (int i = 0; i < space->axis_count + space->setting_count; i++) {
        const bool varies = i < space->axis_count;
        const ww_axis *axis = varies ? &space->axes[i] : &space->settings[i - space->axis_count];
        knobs[info.knob_count++] = (ww_knob_use){axis->knob->name, varies, axis->text};
    }
    char *conditions = joined(variants->problem->conditions, '\n');
    info.knobs = knobs;
    info.constraints = conditions;
    info.has_extras = true;
    ww_recorder *recorder = ww_recorder_start(store, &info, error);
    bool ok = recorder && record_points(tuning, measured, measured_path, recorder, error);
    if (ok) {
        ok = ww_recorder_finish(recorder, recorded, error);
    } else {
        ww_recorder_abandon(recorder);
    }
    for (int i = 0; i < variants->dial_count; i++) {
        free(values[i]);
    }
    free(conditions);
    return ok;
}

bool ww_check_t4_path(const char *path, ww_error *error)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0) {
        return true;
    }
    json_t *old = ww_read_json(path, error);
    const bool is_ours = json_object_get(json_object_get(old, "metadata"), "predicted_by");
    json_decref(old);
    return is_ours ||
           ww_fail_at(error, path, 0,
                      "it exists and holds no predictions of warpwise's; give --t4 another name");
}

static json_t *t4_result(const ww_tuned *tuning, const ww_tuned_point *tuned)
{
    static const char *const invalidities[] = {[WW_PREDICTED] = "correct",
                                               [WW_DOES_NOT_COMPILE] = "compile",
                                               [WW_DOES_NOT_LAUNCH] = "runtime",
                                               [WW_RULED_OUT] = "constraints"};
    const bool has_time = tuned->verdict == WW_PREDICTED;
    json_t *time = has_time ? json_pack("[{sssfss}]", "name", "time", "value", tuned->time_us / 1e3,
                                        "unit", "ms")
                            : json_array();
    return json_pack("{sos{}sssis[s]so}", "configuration", ww_tuned_values(tuning, tuned, false),
                     "times", "invalidity", invalidities[tuned->verdict], "correctness",
                     (int)has_time, "objectives", "time", "measurements", time);
}

bool ww_write_t4(const ww_tuned *tuning, const char *path, ww_error *error)
{
    json_t *results = json_array();
    for (size_t i = 0; i < tuning->point_count; i++) {
        json_array_append_new(results, t4_result(tuning, &tuning->points[i]));
    }
    json_t *document =
        json_pack("{sss{ssss}so}", "schema_version", "1.0.0", "metadata", "predicted_by",
                  "warpwise " WW_VERSION, "timeunit", "milliseconds", "results", results);
    ww_output output;
    json_dumpf(document, ww_output_start(&output), JSON_INDENT(1) | JSON_REAL_PRECISION(10));
    json_decref(document);
    return ww_output_end(&output, path, true, error);
}
