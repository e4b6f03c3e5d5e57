#include "explore/report/tuning_report.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "explore/report/json.h"
#include "explore/report/point_report.h"
#include "explore/report/text.h"

enum { VERDICTS = WW_RULED_OUT + 1, MOST_COLUMNS = WW_MAX_DIALS + WW_MAX_AXES };

static const struct {
    const char *key;
    const char *words;
} verdicts[VERDICTS] = {{"predicted", ""},
                        {"does_not_compile", "Not compiled"},
                        {"does_not_launch", "Cannot launch"},
                        {"ruled_out", "Ruled out"}};

static ww_short_text text_of(const json_t *value)
{
    ww_short_text text;
    if (json_is_string(value)) {
        snprintf(text.text, sizeof text.text, "%s", json_string_value(value));
    } else {
        snprintf(text.text, sizeof text.text, "%.15g", json_number_value(value));
    }
    return text;
}

// Without the macros that have one value.
static json_t *varied_values(const ww_tuned *tuning, const ww_tuned_point *tuned)
{
    const ww_variants *variants = &tuning->variants;
    json_t *values = ww_tuned_values(tuning, tuned, true);
    for (int i = 0; variants->count > 1 && i < variants->dial_count; i++) {
        if (variants->dials[i].count == 1) {
            json_object_del(values, variants->dials[i].name);
        }
    }
    return values;
}

void ww_format_tuned(const ww_tuned *tuning, const ww_tuned_point *tuned,
                     char text[WW_PHRASE_BYTES])
{
    json_t *values = varied_values(tuning, tuned);
    text[0] = '\0';
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach(values, name, value)
    {
        const char *macro = ww_macro_name(name);
        ww_append_phrase(text, "%s%s%s=%s", *text ? " " : "", macro ? "-D" : "",
                         macro ? macro : name, text_of(value).text);
    }
    json_decref(values);
}

static size_t count_of(const ww_tuned *tuning, ww_verdict verdict, const ww_tuned_point **first)
{
    size_t count = 0;
    for (size_t i = tuning->point_count; i-- > 0;) {
        count += tuning->points[i].verdict == verdict;
        *first = tuning->points[i].verdict == verdict ? &tuning->points[i] : *first;
    }
    return count;
}

static double points_in(const ww_tuned *tuning)
{
    return (double)tuning->variants.count * (double)ww_space_size(&tuning->variants.what_ifs);
}

// Of a compiler's many lines, the first that tells of an error.
static const char *gist_of(char *reason)
{
    char *line = strcasestr(reason, "error");
    while (line && line > reason && line[-1] != '\n') {
        line--;
    }
    line = line ? line : reason;
    line[strcspn(line, "\n")] = '\0';
    return line;
}

void ww_print_tuning_totals(const ww_tuned *tuning)
{
    ww_print_wrapped("", "Tried %zu of %.0f point%s, in %zu build%s with %s.", tuning->point_count,
                     points_in(tuning), points_in(tuning) == 1 ? "" : "s", tuning->builds,
                     tuning->builds == 1 ? "" : "s",
                     tuning->compiler == WW_COMPILER_NVRTC ? "NVRTC" : "nvcc");
    for (ww_verdict verdict = WW_DOES_NOT_COMPILE; (int)verdict < VERDICTS; verdict++) {
        const ww_tuned_point *first = NULL;
        const size_t count = count_of(tuning, verdict, &first);
        if (count > 0) {
            char point[WW_PHRASE_BYTES];
            ww_error reason;
            ww_format_tuned(tuning, first, point);
            ww_tuned_reason(tuning, first, &reason);
            ww_print_wrapped("  ", "%s: %zu, such as %s: %s", verdicts[verdict].words, count, point,
                             gist_of(reason.message));
        }
    }
}

json_t *ww_tuning_totals_json(const ww_tuned *tuning)
{
    const ww_trial_costs *costs = &tuning->costs;
    json_t *totals =
        json_pack("{sIsIsIsss{sfsfsfsf}}", "space", (json_int_t)points_in(tuning), "evaluated",
                  (json_int_t)tuning->point_count, "builds", (json_int_t)tuning->builds, "compiler",
                  ww_compiler_names[tuning->compiler], "thread_seconds", "compiling",
                  costs->compiling, "disassembling", costs->disassembling, "running",
                  costs->running, "choosing", costs->choosing);
    json_t *failed = json_array();
    for (size_t i = tuning->predicted_count; i < tuning->point_count; i++) {
        const ww_tuned_point *tuned = &tuning->points[i];
        ww_error reason;
        ww_tuned_reason(tuning, tuned, &reason);
        json_t *entry = ww_tuned_values(tuning, tuned, true);
        json_object_set_new(entry, "verdict", json_string(verdicts[tuned->verdict].key));
        json_object_set_new(entry, "failure", ww_json_text(reason.message));
        json_array_append_new(failed, entry);
    }
    json_object_set_new(totals, "failed", failed);
    return totals;
}

// The cells of what varies, or with no point their heads.
static void print_cells(const ww_tuned *tuning, const ww_tuned_point *tuned, const int *widths)
{
    json_t *values = varied_values(tuning, tuned ? tuned : tuning->baseline);
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach(values, name, value)
    {
        const char *head = ww_macro_name(name) ? ww_macro_name(name) : name;
        printf(" %*s", *widths++, tuned ? text_of(value).text : head);
    }
    json_decref(values);
}

static void widen(const ww_tuned *tuning, const ww_tuned_point *tuned, int *widths)
{
    json_t *values = varied_values(tuning, tuned);
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach(values, name, value)
    {
        const int head = (int)strlen(ww_macro_name(name) ? ww_macro_name(name) : name);
        *widths = ww_max_int(*widths, ww_max_int(head, (int)strlen(text_of(value).text)));
        widths++;
    }
    json_decref(values);
}

static void print_row(const ww_tuned *tuning, const ww_tuned_point *tuned, const int *widths)
{
    ww_point point;
    ww_tuned_prediction(tuning, tuned, &point);
    const ww_prediction *figures = &point.prediction;
    printf("%4td", tuned - tuning->points + 1);
    print_cells(tuning, tuned, widths);
    printf(" %9s %8s %9d %8d  %s%s%s\n", ww_time_text(tuned->time_us).text,
           ww_speedup_text(tuning->baseline->time_us / tuned->time_us).text, figures->needs.regs,
           figures->occupancy.warps_per_sm, ww_bottleneck_label(figures->bottleneck)->title,
           tuned == tuning->baseline ? " (baseline)" : "",
           ww_assumes(figures->assumptions, WW_ASSUMES_OUT_OF_BOUNDS) ? " (out of bounds)" : "");
}

static void print_ranking(const ww_tuned *tuning, size_t top)
{
    int widths[MOST_COLUMNS] = {0};
    widen(tuning, tuning->baseline, widths);
    for (size_t i = 0; i < top; i++) {
        widen(tuning, &tuning->points[i], widths);
    }
    printf("\nRank");
    print_cells(tuning, NULL, widths);
    printf(" %9s %8s %9s %8s  %s\n", "Time", "Speed-up", "Registers", "Warps/SM", "Bound by");
    for (size_t i = 0; i < top; i++) {
        print_row(tuning, &tuning->points[i], widths);
    }
    if (tuning->baseline >= tuning->points + top) {
        print_row(tuning, tuning->baseline, widths);
    }
    puts("");
}

void ww_print_tuning(const ww_tuned *tuning, size_t top)
{
    ww_point best;
    ww_point baseline;
    ww_tuned_prediction(tuning, tuning->points, &best);
    ww_tuned_prediction(tuning, tuning->baseline, &baseline);
    char flags[WW_PHRASE_BYTES];
    char outcome[WW_PHRASE_BYTES];
    ww_format_tuned(tuning, tuning->points, flags);
    ww_format_outcome(&best, &baseline, "the baseline's", outcome);
    ww_print_warnings(&best);
    ww_print_wrapped("", "%s on %s is fastest with %s: %s",
                     ww_kernel_text(best.launch->profile.kernel, WW_REPORT_COLUMNS / 2).text,
                     best.scenario.gpu.display_name, *flags ? flags : "its one point", outcome);
    print_ranking(tuning, top < tuning->predicted_count ? top : tuning->predicted_count);
    ww_print_tuning_totals(tuning);
    ww_print_wrapped("", "These times come from the code alone, and no result was computed: check "
                         "the first few on a GPU, for their time and their output.");
    if (best.launch->profile.hints.doubt > 0) {
        ww_print_assumptions(&best);
    }
}

static json_t *point_json(const ww_tuned *tuning, const ww_tuned_point *tuned,
                          const ww_point *baseline)
{
    ww_point point;
    ww_tuned_prediction(tuning, tuned, &point);
    json_t *object = ww_point_json(&point, baseline);
    json_t *values = ww_tuned_values(tuning, tuned, true);
    if (json_object_get(values, "regs")) {
        json_object_set(object, "regs", json_object_get(values, "regs"));
    }
    json_object_update_missing_new(object, values);
    json_object_set_new(object, "configuration", ww_tuned_values(tuning, tuned, false));
    return object;
}

json_t *ww_tuning_json(const ww_tuned *tuning, size_t top)
{
    ww_point baseline;
    ww_tuned_prediction(tuning, tuning->baseline, &baseline);
    json_t *ranked = json_array();
    for (size_t i = 0; i < top && i < tuning->predicted_count; i++) {
        json_array_append_new(ranked, point_json(tuning, &tuning->points[i], &baseline));
    }
    json_t *document = json_pack("{soso}", "baseline",
                                 point_json(tuning, tuning->baseline, &baseline), "ranked", ranked);
    json_object_update_new(document, ww_tuning_totals_json(tuning));
    return document;
}

static double error_of(const ww_tuned *tuning, const ww_timings *measured, size_t rank)
{
    return tuning->points[rank].time_us / ww_measured_us(measured, tuning, &tuning->points[rank]) -
           1;
}

static void print_worst(const ww_tuned *tuning, const ww_timings *measured, size_t worst)
{
    bool *is_shown = calloc(tuning->predicted_count, sizeof *is_shown);
    for (size_t shown = 0; is_shown && shown < worst && shown < tuning->predicted_count; shown++) {
        size_t rank = 0;
        for (size_t i = 0; i < tuning->predicted_count; i++) {
            const bool is_worse =
                fabs(error_of(tuning, measured, i)) > fabs(error_of(tuning, measured, rank));
            rank = !is_shown[i] && (is_shown[rank] || is_worse) ? i : rank;
        }
        is_shown[rank] = true;
        char point[WW_PHRASE_BYTES];
        ww_format_tuned(tuning, &tuning->points[rank], point);
        printf("%s  %+5.0f%%, %s measured: %s\n", shown ? "" : "\nThe largest errors:\n",
               100 * error_of(tuning, measured, rank),
               ww_time_text(ww_measured_us(measured, tuning, &tuning->points[rank])).text, point);
    }
    free(is_shown);
}

void ww_print_tuning_score(const ww_tuned *tuning, const ww_timings *measured,
                           const ww_tuning_score *score, bool is_searched, size_t worst)
{
    char pick[WW_PHRASE_BYTES];
    ww_format_tuned(tuning, tuning->points, pick);
    ww_print_wrapped(
        "", "Trusting the model's pick on %s loses %.1f%% against the best measured, %s. It is %s.",
        tuning->variants.gpus[0].display_name, score->loss_percent[0],
        ww_time_text(score->optimum_us).text, pick);
    printf("\n  Error             median %.1f%%, mean %.1f%%; predicted is %.2f of measured\n",
           score->median_error_percent, score->mean_error_percent, score->median_ratio);
    if (ww_known(score->rank_correlation)) {
        printf("  Rank correlation  %.2f%s\n", score->rank_correlation,
               is_searched
                   ? ", among the fast points that a search picks; --sample is the fair test"
                   : "");
    }
    for (int i = 1; i < WW_SHORTLISTS; i++) {
        printf("  Best of the top %-2d  loses %.1f%%; of as many at random, %.1f%%\n",
               ww_shortlist_lengths[i], score->loss_percent[i], score->random_loss_percent[i]);
    }
    puts("");
    ww_print_tuning_totals(tuning);
    if (measured->failed > 0) {
        printf("Left out, having no measured time: %zu.\n", measured->failed);
    }
    print_worst(tuning, measured, worst);
}

json_t *ww_tuning_score_json(const ww_tuned *tuning, const ww_timings *measured,
                             const ww_tuning_score *score)
{
    json_t *losses = json_array();
    for (int i = 0; i < WW_SHORTLISTS; i++) {
        json_array_append_new(
            losses, json_pack("{sisoso}", "top", ww_shortlist_lengths[i], "loss_percent",
                              ww_json_number(score->loss_percent[i]), "random_loss_percent",
                              ww_json_number(score->random_loss_percent[i])));
    }
    json_t *points = json_array();
    for (const ww_tuned_point *tuned = tuning->points;
         tuned < tuning->points + tuning->predicted_count; tuned++) {
        json_t *entry = ww_tuned_values(tuning, tuned, true);
        json_object_set_new(entry, "predicted_us", json_real(tuned->time_us));
        json_object_set_new(entry, "measured_us",
                            json_real(ww_measured_us(measured, tuning, tuned)));
        json_array_append_new(points, entry);
    }
    json_t *document = json_pack(
        "{sososososososososIso}", "gpu", ww_json_text(tuning->variants.gpus[0].name),
        "median_error_percent", ww_json_number(score->median_error_percent), "mean_error_percent",
        ww_json_number(score->mean_error_percent), "median_ratio",
        ww_json_number(score->median_ratio), "rank_correlation",
        ww_json_number(score->rank_correlation), "optimum_us", ww_json_number(score->optimum_us),
        "pick_loss_percent", ww_json_number(score->loss_percent[0]), "shortlists", losses,
        "unmeasured", (json_int_t)measured->failed, "points", points);
    json_object_update_new(document, ww_tuning_totals_json(tuning));
    return document;
}
