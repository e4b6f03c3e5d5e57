#include "explore/report/explore_report.h"
#include "explore/report/finding_report.h"

#include <stdio.h>

#include "explore/report/execution_report.h"
#include "explore/report/point_report.h"
#include "explore/report/text.h"

enum { KERNEL_COLUMNS = 48, FRONT_SHOWN = 8 };

static bool format_changes(const ww_search *search, const ww_point *point,
                           char text[WW_PHRASE_BYTES])
{
    return ww_format_changes(search->problem.space->axes, ww_search_axis_count(search), point,
                             &search->baseline, text);
}

static void format_worst_case_verdict(const ww_answer *answer, size_t best,
                                      char text[WW_PHRASE_BYTES])
{
    const ww_search *search = &answer->search;
    const size_t launches = search->problem.launch_count;
    const double loss = 100 * (search->candidates[best].loss - 1);
    if (search->case_count > launches) {
        ww_append_phrase(text, "in the worst of %zu cases ", search->case_count / launches);
    }
    if (launches > 1) {
        ww_append_phrase(
            text, "the %zu launches take %.1f%% longer in all than with each at its own best",
            launches, loss);
    } else {
        ww_append_phrase(text, "it is %.1f%% slower than that case's own best", loss);
    }
    if (best > 0 && isfinite(search->candidates[0].loss)) {
        ww_append_phrase(text, ", against %.1f%% for the baseline",
                         100 * (search->candidates[0].loss - 1));
    }
}

static void print_verdict(const ww_answer *answer, size_t best, const char *subject)
{
    const ww_search *search = &answer->search;
    ww_point point;
    ww_answer_point(answer, best, 0, &point);
    char changes[WW_PHRASE_BYTES];
    const bool differs = format_changes(search, &point, changes);
    const double timed_us = ww_answer_timed_us(answer, best);
    const bool is_tie = differs && !ww_known(timed_us) && search->case_count == 1 &&
                        search->candidates[0].is_allowed &&
                        ww_points_tie(&point, &search->baseline);
    const char *choice = is_tie ? "a tie with the baseline" : differs ? changes : "the baseline";
    char outcome[WW_PHRASE_BYTES] = "";
    if (ww_known(timed_us)) {
        ww_append_phrase(outcome, "timed at %s", ww_time_text(timed_us).text);
        if (differs && ww_known(ww_answer_timed_us(answer, 0))) {
            ww_append_phrase(outcome, ", against %s for the baseline",
                             ww_time_text(ww_answer_timed_us(answer, 0)).text);
        }
    } else if (search->case_count > 1) {
        format_worst_case_verdict(answer, best, outcome);
    } else if (is_tie) {
        ww_append_phrase(outcome,
                         "%s would take %s in place of %s, which is inside the model's error",
                         changes, ww_time_text(point.prediction.time_us).text,
                         ww_time_text(search->baseline.prediction.time_us).text);
    } else if (differs) {
        ww_format_outcome(&point, &search->baseline, "the baseline's", outcome);
    } else {
        ww_append_phrase(outcome, "nothing that was searched beats its %s",
                         ww_time_text(point.prediction.time_us).text);
    }
    ww_print_wrapped("", "%s %s: %s. It is limited by %s.", subject, choice, outcome,
                     ww_bottleneck_label(point.prediction.bottleneck)->title);
}

// As where other GPUs are listed and the profile's own is not.
static bool all_needs_hardware(const ww_answer *answer)
{
    bool has_other = false;
    for (size_t i = 1; i < answer->search.count; i++) {
        has_other = has_other || (answer->search.candidates[i].is_allowed &&
                                  answer->search.candidates[i].group != WW_GROUP_HARDWARE);
    }
    return !has_other && ww_answer_best(answer, WW_GROUP_HARDWARE);
}

static bool has_usable_point(const ww_search *search)
{
    for (size_t i = 1; i < search->count; i++) {
        if (isfinite(search->candidates[i].loss)) {
            return true;
        }
    }
    return false;
}

static void print_opening(const ww_answer *answer)
{
    const ww_search *search = &answer->search;
    const ww_point *baseline = &search->baseline;
    const size_t *today = ww_answer_best(answer, WW_GROUP_TODAY);
    const size_t *hardware = ww_answer_best(answer, WW_GROUP_HARDWARE);
    char subject[WW_PHRASE_BYTES] = "";
    ww_append_phrase(subject, "For '%s'",
                     ww_kernel_text(baseline->launch->profile.kernel, KERNEL_COLUMNS).text);
    if (!ww_space_axis(&search->baselines, "gpu")) {
        ww_append_phrase(subject, " on %s", baseline->scenario.gpu.display_name);
    }
    if (all_needs_hardware(answer)) {
        ww_print_wrapped("", "%s, every point searched needs other hardware.", subject);
    } else if (today && has_usable_point(search)) {
        ww_append_phrase(subject, ", the best%s is", hardware ? " that can be had today" : "");
        print_verdict(answer, *today, subject);
        const size_t *advised = ww_answer_advised(answer);
        if (advised && advised != today) {
            print_verdict(answer, *advised, "A surer gain is");
        }
    } else if (ww_answer_best(answer, WW_GROUP_REWRITE)) {
        ww_print_wrapped("", "%s, every point that can launch may need a rewrite.", subject);
    } else {
        ww_print_wrapped("", "%s, nothing that was searched %s%s.", subject,
                         search->problem.space->constraint_count
                             ? "meets the constraints and can launch"
                             : "can launch",
                         hardware ? " on this hardware" : "");
    }
    if (hardware) {
        print_verdict(answer, *hardware, "With other hardware, the best is");
    }
    if (!baseline->prediction.launchable) {
        puts("The baseline cannot launch; 'warpwise predict' with the same options says why.");
    } else if (!search->candidates[0].is_allowed) {
        puts("The baseline breaks a constraint, so it is not ranked, and may be faster than what "
             "is.");
    }
}

static void print_each_knob_alone(const ww_search *search)
{
    char text[WW_PHRASE_BYTES] = "";
    for (int i = 0; i < ww_search_axis_count(search); i++) {
        ww_point best;
        ww_best_of_axis(search, i, &best);
        char changes[WW_PHRASE_BYTES];
        if (format_changes(search, &best, changes) &&
            ww_speedup(&best, &search->baseline) >= 1.005) {
            ww_append_phrase(text, "%s%s gives %s", i ? "; " : "", changes,
                             ww_speedup_text(ww_speedup(&best, &search->baseline)).text);
        } else {
            ww_append_phrase(text, "%s%s gains nothing", i ? "; " : "",
                             search->problem.space->axes[i].knob->name);
        }
    }
    ww_print_wrapped("One knob alone: ", "%s.", text);
}

static void print_front(const ww_answer *answer)
{
    const size_t count = answer->front.count;
    const size_t shown = count < FRONT_SHOWN ? count : FRONT_SHOWN;
    const char *const titles[] = {"registers", "block", "warps", "time"};
    puts("\nThe fastest for the registers used");
    for (size_t row = 0; row < WW_LENGTH(titles); row++) {
        printf("  %-9s", titles[row]);
        for (size_t i = 0; i < shown; i++) {
            ww_point point;
            ww_answer_point(answer, answer->front.candidates[count - shown + i], 0, &point);
            const ww_prediction *found = &point.prediction;
            const int counts[] = {found->needs.regs, found->needs.threads,
                                  found->occupancy.warps_per_sm};
            if (row < WW_LENGTH(counts)) {
                printf(" %9d", counts[row]);
            } else {
                printf(" %9s", ww_time_text(found->time_us).text);
            }
        }
        putchar('\n');
    }
}

static void print_shortlist(const ww_answer *answer)
{
    size_t ranked = 0;
    for (size_t i = 0; i < answer->ranking.count; i++) {
        ranked += answer->search.candidates[answer->ranking.candidates[i]].group == WW_GROUP_TODAY;
    }
    char others[WW_PHRASE_BYTES] = "";
    for (size_t i = ranked; i < answer->shortlist.count; i++) {
        ww_point point;
        char changes[WW_PHRASE_BYTES];
        ww_answer_point(answer, answer->shortlist.candidates[i], 0, &point);
        ww_append_phrase(others, "%s%s", i + 1 < answer->shortlist.count ? ", " : " and ",
                         format_changes(&answer->search, &point, changes) ? changes
                                                                          : "the baseline");
    }
    ww_print_wrapped("Worth measuring: ", "the %zu ranked%s; see --measure and --kernel-tuner.",
                     ranked, others);
}

static void print_method(const ww_answer *answer, const ww_point *best)
{
    const ww_search *search = &answer->search;
    const ww_space *space = search->problem.space;
    char axes[WW_PHRASE_BYTES] = "";
    for (int i = 0; i < space->axis_count; i++) {
        ww_append_phrase(axes, "%s%s=%s", i ? " by " : " of ", space->axes[i].knob->name,
                         space->axes[i].text);
    }
    for (int i = 0; i < space->constraint_count; i++) {
        ww_append_phrase(axes, " %s %s", i ? "and" : "where", space->constraints[i].text);
    }
    putchar('\n');
    ww_print_wrapped(
        "", "The %s search evaluated %llu of the %llu points%s, for launch %s%s.",
        ww_search_method_names[search->problem.method], (unsigned long long)search->evaluated,
        (unsigned long long)ww_space_size(space) * search->problem.launch_count, axes,
        best->launch->profile.id, search->problem.launch_count > 1 ? " and the others" : "");
}

void ww_print_answer(const ww_answer *answer)
{
    const ww_search *search = &answer->search;
    ww_print_warnings(&search->baseline);
    print_opening(answer);
    if (search->case_count == 1) {
        ww_print_best_finding(&search->baseline, ww_answer_speedup(answer));
    }
    const bool has_today = !all_needs_hardware(answer);
    ww_print_ranking(answer, has_today);
    const bool tunes_alone = search->case_count == 1 && ww_search_axis_count(search) > 1 &&
                             search->baseline.prediction.launchable;
    const bool advises_timing = !answer->timing_command && answer->shortlist.count > 1;
    fputs(tunes_alone || advises_timing ? "\n" : "", stdout);
    if (tunes_alone) {
        print_each_knob_alone(search);
    }
    if (advises_timing) {
        print_shortlist(answer);
    }
    if (search->case_count == 1 && answer->front.count > 1) {
        print_front(answer);
    }
    const size_t *advised = ww_answer_advised(answer);
    const size_t *shown =
        advised ? advised : ww_answer_best(answer, has_today ? WW_GROUP_TODAY : WW_GROUP_HARDWARE);
    ww_point best;
    ww_answer_point(answer, shown ? *shown : 0, 0, &best);
    if (advised) {
        ww_print_paste_lines(&best);
        if (search->problem.launch_count > 1) {
            printf("  These lines are for launch %s; each of the others keeps its own total of "
                   "threads.\n",
                   best.launch->profile.id);
        }
        ww_print_execution_report(&best);
    }
    ww_print_assumptions(&best);
    print_method(answer, &best);
}
