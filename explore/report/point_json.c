#include <limits.h>
#include <string.h>

#include "data/profiles/profile_gaps.h"
#include "explore/advice/cause.h"
#include "explore/advice/rates.h"
#include "explore/report/json.h"
#include "explore/report/occupancy_report.h"
#include "explore/report/point_report.h"
#include "explore/report/policy_report.h"
#include "explore/space/legality.h"

static json_t *whole_number(int64_t value)
{
    return value == WW_UNSET ? json_null() : json_integer(value);
}

static json_t *labelled_numbers(const ww_label *labels, const double *values, int count, bool known)
{
    json_t *object = known ? json_object() : json_null();
    for (int i = 0; known && i < count; i++) {
        json_object_set_new(object, labels[i].key, ww_json_number(values[i]));
    }
    return object;
}

json_t *ww_knob_json(const ww_point *point, const ww_knob *knob)
{
    const double value = ww_point_knob(point, knob);
    if (knob->type == WW_KNOB_GPU) {
        return ww_json_text(point->scenario.gpu.name);
    }
    if (!ww_known(value) || knob->type == WW_KNOB_REAL) {
        return ww_json_number(value);
    }
    return knob->choices ? json_string(knob->choices[(int)value]) : json_integer((json_int_t)value);
}

json_t *ww_paste_lines_json(const ww_point *point)
{
    ww_paste_line lines[WW_MAX_PASTE_LINES];
    return ww_paste_json(lines, ww_paste_lines(point, lines));
}

static json_t *assumptions_json(const ww_point *point, int most)
{
    json_t *array = json_array();
    char sentence[WW_SENTENCE_BYTES];
    for (int cursor = 0;
         ww_next_assumption(&point->launch->prepared, &point->prediction, &cursor, sentence) &&
         cursor <= most;) {
        json_array_append_new(array, ww_json_text(sentence));
    }
    return array;
}

static json_t *gaps_json(const ww_profile *profile)
{
    json_t *array = json_array();
    ww_gap gaps[WW_GAPS_SHOWN];
    const size_t count = ww_profile_gaps(profile, gaps, WW_GAPS_SHOWN);
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(
            array, json_pack("{s:s,s:s}", "gives", gaps[i].gives, "collect", gaps[i].collect));
    }
    return array;
}

// Why it cannot launch, and then what can.
static json_t *advice_json(const ww_point *point)
{
    json_t *sentences = json_array();
    const ww_legality legality = ww_legality_of(point->launch, &point->scenario);
    if (legality.kind != WW_LEGAL) {
        json_array_append_new(
            sentences,
            json_sprintf("It %s: %s.",
                         legality.kind == WW_IMPOSSIBLE ? "cannot launch" : "may need a rewrite",
                         legality.why));
    }
    if (!point->prediction.launchable && legality.kind != WW_IMPOSSIBLE) {
        ww_occupancy_advice advice;
        ww_advise_on_occupancy(&point->scenario.gpu, &point->prediction.needs, &advice);
        json_array_append_new(sentences, ww_json_text(advice.summary));
        for (int i = 0; i < advice.line_count; i++) {
            json_array_append_new(sentences, ww_json_text(advice.lines[i].text));
        }
    }
    return sentences;
}

static void set_numbers(json_t *object, const ww_point *point)
{
    const ww_prediction *prediction = &point->prediction;
    const ww_rates rates = ww_rates_of(point);
    const struct {
        const char *key;
        double value;
    } figures[] = {{"waves", prediction->waves},
                   {"bound_us", prediction->bound_us},
                   {"tail_us", prediction->tail_us},
                   {"overhead_us", prediction->overhead_us},
                   {"residual", prediction->residual},
                   {"instructions", prediction->instructions},
                   {"flops", prediction->flops},
                   {"l1_load_hit_share", prediction->l1_load_hit_share},
                   {"l2_traffic_bytes", prediction->l2_traffic_bytes},
                   {"dram_bytes", prediction->dram_bytes},
                   {"gflop_per_s", rates.gflop_per_s},
                   {"peak_gflop_per_s", rates.peak_gflop_per_s},
                   {"dram_gb_per_s", rates.dram_gb_per_s},
                   {"peak_dram_gb_per_s", rates.peak_dram_gb_per_s},
                   {"spill_loads_per_warp", prediction->spill_loads_per_warp},
                   {"spill_stores_per_warp", prediction->spill_stores_per_warp},
                   {"spill_bytes_per_thread", prediction->spill_bytes_per_thread}};
    for (size_t i = 0; i < WW_LENGTH(figures); i++) {
        json_object_set_new(object, figures[i].key,
                            prediction->launchable ? ww_json_number(figures[i].value)
                                                   : json_null());
    }
}

// Every knob that a programmer sets or that chooses a policy, under its own name.
static void set_knobs(json_t *object, const ww_point *point)
{
    for (size_t i = 0; i < ww_knob_count; i++) {
        const ww_knob *knob = &ww_knobs[i];
        const bool is_listed = knob->group == WW_KNOBS_LAUNCH || knob->group == WW_KNOBS_HARDWARE;
        if (is_listed && !strchr(knob->name, '.') && !json_object_get(object, knob->name)) {
            json_object_set_new(object, knob->name, ww_knob_json(point, knob));
        }
    }
    json_object_set_new(object, "clock", ww_json_number(point->scenario.gpu.clock_mhz));
}

static void set_comparison(json_t *object, const ww_point *point, const ww_point *reference)
{
    const bool is_comparable = point->prediction.launchable && reference->prediction.launchable;
    char cause[WW_PHRASE_BYTES] = "";
    if (is_comparable && point->prediction.time_us != reference->prediction.time_us) {
        ww_format_cause(point, reference, WW_IN_FULL, cause);
    }
    json_object_set_new(object, "speedup", ww_json_number(ww_speedup(point, reference)));
    const ww_speedup_range range = ww_speedup_interval(&reference->prediction, &point->prediction);
    json_object_set_new(object, "speedup_low", ww_json_number(range.low));
    json_object_set_new(object, "speedup_high", ww_json_number(range.high));
    json_object_set_new(
        object, "tie", is_comparable ? json_boolean(ww_points_tie(point, reference)) : json_null());
    json_object_set_new(object, "reason", ww_json_text(cause[0] ? cause : NULL));
}

json_t *ww_point_json(const ww_point *point, const ww_point *reference)
{
    const ww_prediction *prediction = &point->prediction;
    const ww_profile *profile = &point->launch->profile;
    const bool runs = prediction->launchable;
    const ww_bottleneck measured = point->launch->prepared.limiters.measured;
    json_t *object = json_object();
    const struct {
        const char *key;
        json_t *value;
    } members[] = {
        {"launch", ww_json_text(profile->id)},
        {"kernel", ww_json_text(profile->kernel)},
        {"gpu", ww_json_text(point->scenario.gpu.name)},
        {"block", json_integer(prediction->needs.threads)},
        {"regs", json_integer(prediction->regs_cap)},
        {"regs_used", json_integer(prediction->needs.regs)},
        {"launchable", json_boolean(runs)},
        {"blocks_per_sm", json_integer(prediction->occupancy.blocks_per_sm)},
        {"warps_per_sm", json_integer(prediction->occupancy.warps_per_sm)},
        {"occupancy", ww_json_number(prediction->occupancy.occupancy)},
        {"time_us", ww_json_number(prediction->time_us)},
        {"time_low_us", ww_json_number(prediction->time_low_us)},
        {"time_high_us", ww_json_number(prediction->time_high_us)},
        {"measured_us", ww_json_number(prediction->measured_us)},
        {"bottleneck", json_string(ww_bottleneck_label(prediction->bottleneck)->key)},
        {"profile_bottleneck", measured == WW_BOTTLENECK_COUNT
                                   ? json_null()
                                   : json_string(ww_bottleneck_label(measured)->key)},
        {"stalls", labelled_numbers(ww_stall_labels, prediction->stalls, WW_STALL_COUNT, runs)},
        {"warnings", assumptions_json(point, WW_WARNING_COUNT)},
        {"assumptions", assumptions_json(point, INT_MAX)},
        {"missing_metrics", gaps_json(profile)},
        {"error", json_null()},
        {"advice", advice_json(point)},
        {"anchored", json_boolean(prediction->anchored)},
        {"is_profiled_point", json_boolean(prediction->is_profiled_point)},
        {"gpu_name", ww_json_text(point->scenario.gpu.display_name)},
        {"architecture", ww_json_text(point->scenario.gpu.architecture)},
        {"policy", ww_policy_json(prediction)},
        {"limiters", ww_limiters_json(&prediction->occupancy)},
        {"load", labelled_numbers(ww_station_labels, prediction->load, WW_STATION_COUNT, runs)}};
    for (size_t i = 0; i < WW_LENGTH(members); i++) {
        json_object_set_new(object, members[i].key, members[i].value);
    }
    set_comparison(object, point, reference);
    set_knobs(object, point);
    set_numbers(object, point);
    return object;
}

json_t *ww_failed_launch_json(const ww_prepared_launch *launch, bool is_unchanged)
{
    const ww_profile *profile = &launch->profile;
    json_t *object = json_pack("{s:o,s:o,s:o,s:o,s:o}", "launch", ww_json_text(profile->id),
                               "kernel", ww_json_text(profile->kernel), "gpu",
                               ww_json_text(launch->gpu.name[0] ? launch->gpu.name : NULL), "block",
                               whole_number(profile->launch.block_threads), "regs",
                               whole_number(profile->launch.regs));
    static const char *const unknown[] = {
        "regs_used", "launchable",  "blocks_per_sm", "warps_per_sm", "occupancy",
        "time_us",   "time_low_us", "time_high_us",  "bottleneck",   "stalls"};
    for (size_t i = 0; i < WW_LENGTH(unknown); i++) {
        json_object_set_new(object, unknown[i], json_null());
    }
    const ww_prediction *known = &launch->prepared.baseline;
    if (is_unchanged && known->needs.threads > 0) {
        json_object_update_new(object,
                               json_pack("{s:i,s:b,s:i,s:i,s:o}", "regs_used", known->needs.regs,
                                         "launchable", known->occupancy.blocks_per_sm > 0,
                                         "blocks_per_sm", known->occupancy.blocks_per_sm,
                                         "warps_per_sm", known->occupancy.warps_per_sm, "occupancy",
                                         ww_json_number(known->occupancy.occupancy)));
    }
    json_object_set_new(object, "measured_us", ww_json_number(profile->measured.time_us));
    json_object_set_new(object, "assumptions", json_array());
    json_object_set_new(object, "error", ww_json_text(profile->problem));
    return object;
}
