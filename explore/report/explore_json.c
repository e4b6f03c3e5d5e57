#include "explore/report/explore_report.h"
#include "explore/report/finding_report.h"
#include "explore/report/json.h"
#include "explore/report/point_report.h"

static json_t *knobs_json(const ww_axis *axes, int count, const ww_point *point)
{
    json_t *object = json_object();
    for (int i = 0; i < count; i++) {
        json_object_set_new(object, axes[i].knob->name, ww_knob_json(point, axes[i].knob));
        if (axes[i].knob->offset == offsetof(ww_scenario, config.block_threads) &&
            point->scenario.config.block_width != WW_UNSET) {
            json_object_set_new(object, "block_x",
                                json_integer(point->scenario.config.block_width));
        }
    }
    return object;
}

static json_t *cases_json(const ww_answer *answer, size_t candidate)
{
    const ww_search *search = &answer->search;
    json_t *cases = json_array();
    for (size_t k = 0; k < search->case_count; k++) {
        ww_point point;
        ww_point baseline;
        ww_answer_point(answer, candidate, k, &point);
        ww_answer_point(answer, 0, k, &baseline);
        const double time_us = point.prediction.time_us;
        json_array_append_new(
            cases,
            json_pack("{s:o,s:o,s:o,s:o,s:o,s:o}", "launch", ww_json_text(point.launch->profile.id),
                      "gpu", ww_json_text(point.scenario.gpu.name), "knobs",
                      knobs_json(search->baselines.axes, search->baselines.axis_count, &point),
                      "time_us", ww_json_number(time_us), "speedup",
                      ww_json_number(ww_speedup(&point, &baseline)), "loss",
                      ww_json_number(time_us / search->best_times_us[k] - 1)));
    }
    return cases;
}

static json_t *configuration_json(const ww_search *search, const ww_point *point)
{
    return knobs_json(search->problem.space->axes, ww_search_axis_count(search), point);
}

static json_t *entry_json(const ww_answer *answer, size_t candidate)
{
    const ww_search *search = &answer->search;
    const ww_candidate *found = &search->candidates[candidate];
    ww_point point;
    ww_answer_point(answer, candidate, 0, &point);
    json_t *entry = ww_point_json(&point, &search->baseline);
    json_object_update_new(
        entry, json_pack("{s:o,s:b,s:b,s:o,s:o,s:o}", "knobs", configuration_json(search, &point),
                         "is_baseline", candidate == 0, "needs_other_hardware",
                         found->group == WW_GROUP_HARDWARE, "loss", ww_json_number(found->loss - 1),
                         "timed_us", ww_json_number(ww_answer_timed_us(answer, candidate)), "paste",
                         ww_paste_lines_json(&point)));
    const ww_legality legality = ww_answer_legality(answer, candidate);
    json_object_set_new(entry, "needs_rewrite", json_boolean(legality.kind != WW_LEGAL));
    json_object_set_new(entry, "rewrite_reason",
                        legality.kind == WW_LEGAL ? json_null() : ww_json_text(legality.why));
    if (legality.kind != WW_LEGAL) {
        json_object_set_new(entry, "paste", json_array());
    }
    if (search->case_count > 1) {
        json_object_set_new(entry, "cases", cases_json(answer, candidate));
    }
    return entry;
}

static json_t *summary_json(const ww_search *search, const ww_point *point)
{
    const ww_prediction *prediction = &point->prediction;
    return json_pack("{s:o,s:i,s:i,s:o,s:o}", "knobs", configuration_json(search, point),
                     "regs_used", prediction->needs.regs, "warps_per_sm",
                     prediction->occupancy.warps_per_sm, "time_us",
                     ww_json_number(prediction->time_us), "speedup",
                     ww_json_number(ww_speedup(point, &search->baseline)));
}

static json_t *summaries_json(const ww_answer *answer, const ww_ranking *list)
{
    json_t *array = json_array();
    for (size_t i = 0; i < list->count; i++) {
        ww_point point;
        ww_answer_point(answer, list->candidates[i], 0, &point);
        json_array_append_new(array, summary_json(&answer->search, &point));
    }
    return array;
}

json_t *ww_answer_json(const ww_answer *answer)
{
    const ww_search *search = &answer->search;
    json_t *ranked = json_array();
    for (size_t i = 0; i < answer->ranking.count; i++) {
        json_array_append_new(ranked, entry_json(answer, answer->ranking.candidates[i]));
    }
    json_t *axes = json_object();
    json_t *alone = json_object();
    for (int i = 0; i < search->problem.space->axis_count; i++) {
        const ww_axis *axis = &search->problem.space->axes[i];
        json_object_set_new(axes, axis->knob->name, ww_json_text(axis->text));
        if (search->case_count == 1) {
            ww_point best;
            ww_best_of_axis(search, i, &best);
            json_object_set_new(alone, axis->knob->name, summary_json(search, &best));
        }
    }
    const size_t *today = ww_answer_best(answer, WW_GROUP_TODAY);
    return json_pack(
        "{s:o,s:o,s:I,s:I,s:s,s:o,s:o,s:o,s:o,s:o,s:o}", "baseline", entry_json(answer, 0),
        "ranked", ranked, "evaluated", (json_int_t)search->evaluated, "space",
        (json_int_t)ww_space_size(search->problem.space), "search",
        ww_search_method_names[search->problem.method], "axes", axes, "best_today",
        today ? entry_json(answer, *today) : json_null(), "alone", alone, "pareto",
        summaries_json(answer, &answer->front), "shortlist",
        summaries_json(answer, &answer->shortlist), "best_finding",
        search->case_count == 1 ? ww_best_finding_json(&search->baseline, ww_answer_speedup(answer))
                                : json_null());
}
