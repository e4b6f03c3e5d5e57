// The ranking of `explore` as tables.
#include <stdio.h>
#include <string.h>

#include "explore/advice/cause.h"
#include "explore/report/explore_report.h"
#include "explore/report/text.h"

// A row whose figures take more than this may have its reason on a line of its own.
enum { WIDEST_LEAD = 66, FEW_POINTS = 64 };

static size_t worst_case(const ww_search *search, size_t candidate)
{
    const double *times_us = ww_search_times_us(search, candidate);
    size_t worst = 0;
    for (size_t k = 1; k < search->case_count; k++) {
        const double *best_us = search->best_times_us;
        if (search->problem.launch_count > 1
                ? times_us[k] - best_us[k] > times_us[worst] - best_us[worst]
                : times_us[k] / best_us[k] > times_us[worst] / best_us[worst]) {
            worst = k;
        }
    }
    return worst;
}

static void format_case(const ww_answer *answer, size_t case_index, char text[WW_PHRASE_BYTES])
{
    const ww_search *search = &answer->search;
    ww_point point;
    ww_answer_point(answer, 0, case_index, &point);
    text[0] = '\0';
    if (search->problem.launch_count > 1) {
        ww_append_phrase(text, "launch %s", point.launch->profile.id);
    }
    for (int i = 0; i < search->baselines.axis_count; i++) {
        char value[WW_VALUE_BYTES];
        ww_format_knob(&point, search->baselines.axes[i].knob, value);
        ww_append_phrase(text, "%s%s=%s", text[0] ? " " : "", search->baselines.axes[i].knob->name,
                         value);
    }
}

typedef struct table {
    const ww_answer *answer;
    int axis_count;
    const ww_axis *axes;
    int columns[WW_MAX_AXES];
    const char *last_why; // of the last row that needs a rewrite
} table;

// In a long range of caps, one above the kernel's need is shown as the registers that it takes.
static void format_cell(const ww_point *point, const ww_axis *axis, char text[WW_VALUE_BYTES])
{
    ww_format_knob(point, axis->knob, text);
    if (strcmp(axis->knob->name, "regs") == 0 && axis->count > WW_FEW_CAPS) {
        snprintf(text, WW_VALUE_BYTES, "%d", point->prediction.needs.regs);
    }
}

static table measure_table(const ww_answer *answer)
{
    table layout = {answer,
                    ww_search_axis_count(&answer->search),
                    answer->search.problem.space->axes,
                    {0},
                    NULL};
    for (size_t row = 0; row <= answer->ranking.count; row++) {
        ww_point point;
        ww_answer_point(answer, row < answer->ranking.count ? answer->ranking.candidates[row] : 0,
                        0, &point);
        for (int i = 0; i < layout.axis_count; i++) {
            char cell[WW_VALUE_BYTES];
            format_cell(&point, &layout.axes[i], cell);
            const int widest =
                ww_max_int((int)strlen(cell), (int)strlen(layout.axes[i].knob->name));
            layout.columns[i] = ww_max_int(layout.columns[i], widest);
        }
    }
    return layout;
}

static void print_header(const table *layout, const char *title)
{
    printf("\n%s\n    ", title);
    for (int i = 0; i < layout->axis_count; i++) {
        printf(" %*s", layout->columns[i], layout->axes[i].knob->name);
    }
    if (layout->answer->search.case_count > 1) {
        puts("  worst loss     speedups  worst case");
    } else {
        printf(" warps %s%9s %15s speedup  why\n",
               layout->answer->timing_command ? "    timed " : "",
               layout->answer->timing_command ? "predicted" : "time", "80% interval");
    }
}

static void format_case_figures(const ww_answer *answer, size_t candidate,
                                char lead[WW_PHRASE_BYTES], char reason[WW_PHRASE_BYTES])
{
    const ww_search *search = &answer->search;
    double least = INFINITY;
    double most = 0;
    for (size_t k = 0; k < search->case_count; k++) {
        const double speedup =
            ww_search_times_us(search, 0)[k] / ww_search_times_us(search, candidate)[k];
        least = isfinite(speedup) ? ww_min(least, speedup) : least;
        most = isfinite(speedup) ? ww_max(most, speedup) : most;
    }
    char range[WW_PHRASE_BYTES] = "";
    ww_append_phrase(range, isfinite(least) ? "%.2f-%.2fx" : "-", least, most);
    ww_append_phrase(lead, " %10.1f%% %12s  ", 100 * (search->candidates[candidate].loss - 1),
                     range);
    format_case(answer, worst_case(search, candidate), reason);
}

static void format_figures(const table *layout, size_t candidate, const ww_point *point,
                           char lead[WW_PHRASE_BYTES], char reason[WW_PHRASE_BYTES])
{
    const ww_answer *answer = layout->answer;
    const ww_point *baseline = &answer->search.baseline;
    const ww_prediction *prediction = &point->prediction;
    ww_append_phrase(lead, " %5d ", prediction->occupancy.warps_per_sm);
    if (answer->timing_command) {
        ww_append_phrase(lead, "%9s ", ww_time_text(ww_answer_timed_us(answer, candidate)).text);
    }
    ww_append_phrase(lead, "%9s %15s %7s  ", ww_time_text(prediction->time_us).text,
                     prediction->is_profiled_point
                         ? "measured"
                         : ww_interval_text(prediction->time_low_us, prediction->time_high_us).text,
                     ww_speedup_text(ww_speedup(point, baseline)).text);
    if (candidate == 0 || ww_points_tie(point, baseline)) {
        ww_append_phrase(reason, "%s", candidate == 0 ? "the baseline" : "a tie with the baseline");
    } else if (!baseline->prediction.launchable) {
        ww_append_phrase(reason, "it can launch");
    } else {
        ww_format_cause(point, baseline, WW_BRIEF, reason);
    }
}

static void print_row(table *layout, size_t rank, size_t candidate)
{
    ww_point point;
    ww_answer_point(layout->answer, candidate, 0, &point);
    char lead[WW_PHRASE_BYTES] = "";
    char reason[WW_PHRASE_BYTES] = "";
    ww_append_phrase(lead, rank ? "%4zu" : "    ", rank);
    for (int i = 0; i < layout->axis_count; i++) {
        char cell[WW_VALUE_BYTES];
        format_cell(&point, &layout->axes[i], cell);
        ww_append_phrase(lead, " %*s", layout->columns[i], cell);
    }
    if (layout->answer->search.case_count > 1) {
        format_case_figures(layout->answer, candidate, lead, reason);
        ww_append_phrase(reason, "%s", candidate == 0 ? " (the baseline)" : "");
    } else {
        format_figures(layout, candidate, &point, lead, reason);
    }
    if (layout->answer->search.candidates[candidate].group == WW_GROUP_REWRITE) {
        const char *why = ww_answer_legality(layout->answer, candidate).why;
        snprintf(reason, sizeof reason, "%s", why == layout->last_why ? "likewise" : why);
        layout->last_why = why;
    }
    if (strlen(lead) > WIDEST_LEAD && strlen(lead) + strlen(reason) > WW_REPORT_COLUMNS) {
        printf("%.*s\n", (int)strlen(lead) - 2, lead);
        snprintf(lead, sizeof lead, "%8s", "");
    }
    ww_print_wrapped(lead, "%s", reason);
}

static void print_group(table *layout, ww_group group, const char *title)
{
    const ww_answer *answer = layout->answer;
    if (!ww_answer_best(answer, group)) {
        return;
    }
    print_header(layout, title);
    size_t rank = 0;
    bool has_baseline =
        group != answer->search.candidates[0].group || !isfinite(answer->search.candidates[0].loss);
    for (size_t i = 0; i < answer->ranking.count; i++) {
        const size_t candidate = answer->ranking.candidates[i];
        if (answer->search.candidates[candidate].group == group) {
            print_row(layout, ++rank, candidate);
            has_baseline = has_baseline || candidate == 0;
        }
    }
    if (!has_baseline) {
        print_row(layout, 0, 0);
    }
}

// In a large space, a rewrite is worth listing only for a gain over what can be had without one.
static bool shows_rewrites(const ww_answer *answer)
{
    const size_t *today = ww_answer_best(answer, WW_GROUP_TODAY);
    const size_t *rewrite = ww_answer_best(answer, WW_GROUP_REWRITE);
    if (!today || !rewrite || answer->search.configuration_count <= FEW_POINTS) {
        return true;
    }
    ww_point points[2];
    ww_answer_point(answer, *today, 0, &points[0]);
    ww_answer_point(answer, *rewrite, 0, &points[1]);
    return ww_speedup(&points[1], &points[0]) > 1 && !ww_points_tie(&points[0], &points[1]);
}

void ww_print_ranking(const ww_answer *answer, bool has_today)
{
    table layout = measure_table(answer);
    if (has_today) {
        print_group(&layout, WW_GROUP_TODAY, "What a programmer can do today");
    }
    print_group(&layout, WW_GROUP_HARDWARE, "What needs other hardware");
    if (!has_today && isfinite(answer->search.candidates[0].loss)) {
        print_row(&layout, 0, 0);
    }
    if (shows_rewrites(answer)) {
        print_group(&layout, WW_GROUP_REWRITE, "What may need a rewrite, and is not to be pasted");
    }
}
