#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/io/values.h"
#include "explore/api/calls.h"
#include "explore/report/json.h"
#include "explore/space/code_options.h"
#include "explore/tune/t1.h"
#include "explore/tune/tuning.h"

typedef struct request {
    ww_problem problem;
    ww_source_arguments source;
    ww_tuning_options options;
    const char *problem_path;
} request;

static bool take_count(const char *name, const char *text, double *count, ww_error *error)
{
    const ww_knob knob = {.name = name, .type = WW_KNOB_INT, .unit = "", .low = 1, .high = 1e9};
    return ww_parse_knob_value(&knob, text, count, error);
}

static bool take_option(request *asked, const char *option, ww_error *error)
{
    const ww_option split = ww_split_option(option);
    const char *name = split.name;
    double count = 0;
    if (strcmp(name, "budget") == 0 || strcmp(name, "seed") == 0) {
        if (!take_count(name, split.value, &count, error)) {
            return false;
        }
        *(name[0] == 'b' ? &asked->options.budget : &asked->options.seed) = (size_t)count;
        return true;
    }
    if (strcmp(name, "problem") == 0) {
        asked->problem_path = split.value;
        return true;
    }
    return ww_is_source_option(name)
               ? ww_source_take_option(&asked->source, name, split.value, error)
           : strcmp(name, "vary") == 0 ? ww_problem_vary(&asked->problem, split.value, error)
           : strcmp(name, "where") == 0
               ? ww_problem_where(&asked->problem, split.value, error)
               : ww_problem_set(&asked->problem, strcmp(name, "set") == 0 ? split.value : option,
                                error);
}

static bool list_points(ww_problem *problem, const char *text, ww_error *error)
{
    json_t *points = json_loads(text, 0, NULL);
    bool ok = json_array_size(points) > 0 ||
              ww_fail(error, "the points are no JSON array of one or more objects");
    for (size_t i = 0; ok && i < json_array_size(points); i++) {
        json_t *point = json_array_get(points, i);
        ok = json_is_object(point) ? ww_problem_list(problem, point, error)
                                   : ww_fail(error, "point %zu is no object", i);
    }
    json_decref(points);
    return ok;
}

static bool read_request(request *asked, const char *const *options, const char *points,
                         ww_error *error)
{
    for (; options && *options; options++) {
        if (!take_option(asked, *options, error)) {
            return false;
        }
    }
    asked->problem.source = asked->source.code.options;
    asked->problem.call = asked->source.code.call;
    size_t budget = 0;
    const bool ok =
        (!points || list_points(&asked->problem, points, error)) &&
        (!asked->problem_path || ww_read_t1(asked->problem_path, &asked->problem, &budget, error));
    asked->options.budget = asked->options.budget ? asked->options.budget : budget;
    return ok;
}

static char *ranking_text(const ww_tuned *tuning)
{
    json_t *ranked = json_array();
    for (const ww_tuned_point *tuned = tuning->points; tuned < tuning->points + tuning->point_count;
         tuned++) {
        ww_point point;
        ww_error reason;
        const bool has_time =
            ww_known(tuned->time_us) && ww_tuned_prediction(tuning, tuned, &point);
        ww_tuned_reason(tuning, tuned, &reason);
        json_array_append_new(
            ranked, json_pack("{s:o,s:o,s:o,s:o,s:o}", "configuration",
                              ww_tuned_values(tuning, tuned, false), "time_us",
                              ww_json_number(tuned->time_us), "time_low_us",
                              ww_json_number(has_time ? point.prediction.time_low_us : WW_UNKNOWN),
                              "time_high_us",
                              ww_json_number(has_time ? point.prediction.time_high_us : WW_UNKNOWN),
                              "failure", ww_json_text(has_time ? NULL : reason.message)));
    }
    char *text = json_dumps(ranked, 0);
    json_decref(ranked);
    return text;
}

char *warpwise_tune(const char *const *options, const char *points, warpwise_progress *progress,
                    void *context, warpwise_error *error)
{
    ww_call_frame frame;
    ww_enter(&frame);
    request asked = {.options = {.seed = 1, .progress = progress, .progress_context = context}};
    ww_tuned *tuning = calloc(1, sizeof *tuning);
    const bool ok = tuning && read_request(&asked, options, points, &frame.error) &&
                    ww_tune(&asked.problem, &asked.options, tuning, &frame.error);
    char *text = ok ? ranking_text(tuning) : NULL;
    if (tuning) {
        ww_tuned_free(tuning);
    }
    free(tuning);
    ww_problem_free(&asked.problem);
    ww_source_arguments_free(&asked.source);
    ww_leave(&frame, text, error);
    return text;
}
