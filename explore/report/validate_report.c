#include "explore/report/validate_report.h"

#include <gsl/gsl_sort.h>
#include <libiberty/libiberty.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "explore/report/json.h"
#include "explore/report/text.h"

static void add_errors(json_t *row, const char *mode, const ww_errors *errors)
{
    const struct {
        const char *ending;
        json_t *value;
    } cells[] = {{"_points", json_integer((json_int_t)errors->points)},
                 {"_median_percent", ww_json_number(errors->median)},
                 {"_mean_percent", ww_json_number(errors->mean)},
                 {"_worst_percent", ww_json_number(errors->worst)}};
    for (size_t i = 0; i < WW_LENGTH(cells); i++) {
        char *key = concat(mode, cells[i].ending, NULL);
        json_object_set_new(row, key, cells[i].value);
        free(key);
    }
}

static json_t *score_json(const ww_outcome *outcomes, size_t count, const char *family)
{
    const ww_score score = ww_score_of(outcomes, count, family);
    json_t *row =
        json_pack("{so sI}", "family", ww_json_text(family), "points", (json_int_t)score.points);
    add_errors(row, "blind", &score.blind);
    add_errors(row, "anchored", &score.anchored);
    json_object_update_new(
        row, json_pack("{sI so so so}", "ranked_kernels", (json_int_t)score.ranked_groups,
                       "rank_correlation", ww_json_number(score.rank_correlation),
                       "pick_loss_percent", ww_json_number(score.pick_loss_percent),
                       "worst_pick_loss_percent", ww_json_number(score.worst_pick_loss_percent)));
    return row;
}

json_t *ww_scores_json(const ww_validation *validation)
{
    json_t *scores = json_array();
    json_t *ends = json_object(); // of each family that is yet to be scored
    const ww_outcome *outcomes = validation->outcomes;
    for (size_t i = 0; i < validation->count; i++) {
        json_object_set_new_nocheck(ends, outcomes[i].family, json_integer((json_int_t)i + 1));
    }
    for (size_t i = 0; i < validation->count; i++) {
        const size_t end = (size_t)ww_integer_at(ends, outcomes[i].family);
        if (json_object_del(ends, outcomes[i].family) == 0) {
            json_array_append_new(scores, score_json(outcomes + i, end - i, outcomes[i].family));
        }
    }
    json_decref(ends);
    json_array_append_new(scores, score_json(outcomes, validation->count, NULL));
    return scores;
}

static ww_errors arrival_errors(const ww_validation *validation)
{
    const size_t points = validation->arrivals;
    return points == 0 ? (ww_errors){0, WW_UNKNOWN, WW_UNKNOWN, WW_UNKNOWN}
                       : (ww_errors){points, WW_UNKNOWN,
                                     validation->arrival_error_sum_percent / (double)points,
                                     validation->worst_arrival_error_percent};
}

json_t *ww_validation_json(const ww_validation *validation, json_t *scores, json_t *joined)
{
    json_t *suites = json_array();
    for (size_t i = 0; i < validation->suite_count; i++) {
        const ww_suite_summary *suite = &validation->suites[i];
        json_array_append_new(
            suites, json_pack("{so so so so sI}", "folder", ww_json_text(suite->folder), "gpu",
                              ww_json_text(suite->gpu), "gpu_file", ww_json_text(suite->gpu_file),
                              "caveat", ww_json_text(suite->caveat), "failed_points",
                              (json_int_t)suite->failed_points));
    }
    json_t *points = json_array();
    for (size_t i = 0; i < validation->count; i++) {
        const ww_outcome *outcome = &validation->outcomes[i];
        json_array_append_new(
            points,
            json_pack("{so so so sI sb so so so}", "family", ww_json_text(outcome->family),
                      "kernel", ww_json_text(outcome->kernel), "source",
                      ww_json_text(outcome->source), "group", (json_int_t)outcome->group, "anchor",
                      (int)outcome->is_anchor, "measured_us", ww_json_number(outcome->measured_us),
                      "blind_us", ww_json_number(outcome->blind_us), "anchored_us",
                      ww_json_number(outcome->is_what_if ? outcome->anchored_us : WW_UNKNOWN)));
    }
    json_t *families = json_copy(scores);
    const size_t last = json_array_size(scores) - 1;
    json_array_remove(families, last);
    const ww_errors arrivals = arrival_errors(validation);
    return json_pack(
        "{sO so so sI sI s{sI so so} so so}", "all", json_array_get(scores, last), "families",
        families, "suites", suites, "occupancies_checked", (json_int_t)validation->occupancies,
        "occupancies_wrong", (json_int_t)validation->wrong_occupancies, "arrivals", "points",
        (json_int_t)arrivals.points, "mean_percent", ww_json_number(arrivals.mean), "worst_percent",
        ww_json_number(arrivals.worst), "joined", joined, "points", points);
}

static void print_suite(const ww_suite_summary *suite)
{
    if (suite->gpu_file) {
        ww_print_wrapped("", "%s: predicted with the GPU file %s (%s).", suite->folder,
                         suite->gpu_file, suite->gpu);
    } else {
        ww_print_wrapped("",
                         "%s: predicted with the catalogue's figures for the %s, as it has no "
                         "gpu.ini; 'warpwise calibrate' writes one.",
                         suite->folder, suite->gpu);
    }
    if (suite->caveat) {
        ww_print_wrapped("  ", "These are %s.", suite->caveat);
    }
    if (suite->failed_points > 0) {
        printf("  Points that failed, and are left out: %zu.\n", suite->failed_points);
    }
}

static void print_row(const json_t *row)
{
    static const struct {
        const char *key;
        int width;
        int decimals;
    } columns[] = {{"blind_points", 7, 0},          {"blind_median_percent", 7, 1},
                   {"blind_mean_percent", 7, 1},    {"blind_worst_percent", 7, 0},
                   {"anchored_points", 9, 0},       {"anchored_median_percent", 7, 1},
                   {"anchored_mean_percent", 7, 1}, {"anchored_worst_percent", 7, 0},
                   {"rank_correlation", 9, 2},      {"pick_loss_percent", 8, 1}};
    const char *family = json_string_value(json_object_get(row, "family"));
    printf("%-24.24s", family ? family : "all");
    for (size_t i = 0; i < WW_LENGTH(columns); i++) {
        const json_t *cell = json_object_get(row, columns[i].key);
        if (json_is_number(cell)) {
            printf(" %*.*f", columns[i].width - 1, columns[i].decimals, json_number_value(cell));
        } else {
            printf("%*s", columns[i].width, "-");
        }
    }
    putchar('\n');
}

static void print_worst(const ww_validation *validation, double most)
{
    double *keys = XNEWVEC(double, validation->count);
    size_t *order = XNEWVEC(size_t, validation->count);
    for (size_t i = 0; i < validation->count; i++) {
        const ww_outcome *outcome = &validation->outcomes[i];
        keys[i] = ww_or(-fabs(outcome->blind_us / outcome->measured_us - 1), 1);
    }
    gsl_sort_index(order, keys, 1, validation->count);
    printf("\n%8s %10s %10s  %s\n", "error", "blind", "measured", "point");
    for (size_t i = 0; i < validation->count && (double)i < most && keys[order[i]] <= 0; i++) {
        const ww_outcome *outcome = &validation->outcomes[order[i]];
        printf("%+7.0f%% %10s %10s  %s\n", 100 * (outcome->blind_us / outcome->measured_us - 1),
               ww_time_text(outcome->blind_us).text, ww_time_text(outcome->measured_us).text,
               outcome->source);
    }
    free(keys);
    free(order);
}

void ww_print_validation(const ww_validation *validation, const json_t *scores, double worst_count)
{
    const ww_score all = ww_score_of(validation->outcomes, validation->count, NULL);
    printf("The mean blind error is %.1f%% over %zu point%s.\n", all.blind.mean, all.blind.points,
           all.blind.points == 1 ? "" : "s");
    for (size_t i = 0; i < validation->suite_count; i++) {
        print_suite(&validation->suites[i]);
    }
    printf("\n%-24s%28s%30s%9s%8s\n", "", "------ blind error, % -----",
           "---- anchored error, % ----", "rank", "pick");
    printf("%-24s%s\n", "family",
           " points median   mean  worst   points median   mean  worst    corr. loss, %");
    const size_t families = json_array_size(scores) - 1;
    for (size_t i = 0; i < families + (families > 1); i++) {
        print_row(json_array_get(scores, i));
    }
    putchar('\n');
    if (all.anchored.points > 0) {
        ww_print_wrapped(
            "", "Anchored: from one point of each kernel, which --json marks, to the rest. "
                "Pick loss: how much slower the point that the model then picks is than "
                "the best, as a mean over kernels.");
    } else {
        printf("Nothing is anchored: no two launches of a kernel do the same work in different "
               "ways.\n");
    }
    if (all.blind.points < all.points) {
        printf("Measured, but with no blind prediction: %zu. 'warpwise predict --blind FILE' says "
               "why.\n",
               all.points - all.blind.points);
    }
    if (validation->occupancies > 0) {
        printf("Occupancy equals the CUDA runtime's at %zu of %zu points.\n",
               validation->occupancies - validation->wrong_occupancies, validation->occupancies);
    }
    const ww_errors arrivals = arrival_errors(validation);
    if (arrivals.points > 0) {
        ww_print_wrapped("",
                         "The last arrival at a barrier, over the mean one: the model's is off by "
                         "%.1f%% on average and %.0f%% at worst, at %zu lightly loaded point%s.",
                         arrivals.mean, arrivals.worst, arrivals.points,
                         arrivals.points == 1 ? "" : "s");
    }
    if (worst_count >= 1) {
        print_worst(validation, worst_count);
    }
}
