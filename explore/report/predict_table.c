#include "explore/report/predict_table.h"

#include <stdio.h>
#include <string.h>

#include "explore/report/point_report.h"
#include "explore/report/text.h"
#include "explore/search/ranking.h"

enum { KERNELS_SHOWN = 20 };

// What tuning the register cap and the block would gain on the kernel's longest launch.
static bool format_best_gain(const ww_space *settings, const ww_prepared_launch *launch,
                             char text[WW_PHRASE_BYTES], ww_error *error)
{
    ww_space space = *settings;
    ww_search search = {0};
    static ww_ranking ranking;
    const ww_search_problem problem = {
        .space = &space, .launches = launch, .launch_count = 1, .method = WW_SEARCH_PRUNED};
    const bool ok = ww_space_vary_defaults(&space, launch, NULL, error) &&
                    ww_search_run(&problem, &search, error) && ww_rank(&search, 1, &ranking, error);
    text[0] = '\0';
    if (ok && ranking.count > 0 &&
        search.candidates[ranking.candidates[0]].group == WW_GROUP_TODAY) {
        ww_point best;
        ww_search_point(&search, search.candidates[ranking.candidates[0]].configuration, 0, &best);
        const ww_prediction *found = &best.prediction;
        if (ranking.candidates[0] != 0 && !ww_points_tie(&best, &search.baseline)) {
            ww_append_phrase(text, "%5s %4d %5d",
                             ww_speedup_text(ww_speedup(&best, &search.baseline)).text,
                             found->needs.regs, found->needs.threads);
        }
    }
    ww_search_free(&search);
    while (space.axis_count > 0) {
        ww_axis_free(&space.axes[--space.axis_count]);
    }
    return ok;
}

static void print_headline(const ww_space *space, const ww_kernel_totals *totals)
{
    const ww_kernel_total *all = &totals->all;
    const bool is_measured = totals->longest.launches[0].prepared.baseline.anchored;
    char what_if[WW_PHRASE_BYTES] = "";
    for (int i = 0; i < space->setting_count; i++) {
        ww_append_phrase(what_if, " %s%s=%s", i ? "" : "With ", space->settings[i].knob->name,
                         space->settings[i].text);
    }
    if (space->setting_count > 0) {
        const double speedup = all->profiled_us / all->what_if_us;
        ww_append_phrase(what_if, " they would take %s (80%% interval %s)",
                         ww_time_text(all->what_if_us).text,
                         ww_interval_text(all->what_if_low_us, all->what_if_high_us).text);
        if (fabs(speedup - 1) >= 0.005) {
            ww_append_phrase(what_if, ", %s %s", ww_speedup_text(ww_max(speedup, 1 / speedup)).text,
                             speedup > 1 ? "faster" : "slower");
        }
        ww_append_phrase(what_if, ".");
    }
    if (all->unlaunchable_count > 0) {
        ww_append_phrase(what_if,
                         " %zu of them then cannot launch (*), and are counted as profiled.",
                         all->unlaunchable_count);
    }
    ww_print_wrapped("", "%.0f launches of %zu kernel%s take %s in all, %s.%s", all->calls,
                     totals->longest.count, totals->longest.count == 1 ? "" : "s",
                     ww_time_text(all->profiled_us).text,
                     is_measured ? "as measured" : "predicted from their counts alone", what_if);
}

void ww_print_reservations(const ww_kernel_totals *totals)
{
    char doubted[WW_PHRASE_BYTES] = "";
    for (size_t i = 0; i < totals->longest.count && i < KERNELS_SHOWN; i++) {
        ww_point point;
        ww_profiled_point(&totals->longest.launches[totals->kernels[i].longest], &point);
        if (ww_has_warning(&point)) {
            ww_append_phrase(doubted, "%s%s", doubted[0] ? "," : "", point.launch->profile.id);
        }
    }
    if (doubted[0]) {
        ww_print_wrapped("Warning: ", "some of these are in doubt; --each --launch %s says why.",
                         doubted);
    }
    if (totals->is_weighted) {
        ww_print_wrapped("",
                         "Each kernel's mean launch stands for its calls in the trace. These "
                         "kernels are %.0f%% of the trace's "
                         "kernel time; the rest has no profile, and is left out.",
                         100 * totals->traced_share);
    }
}

bool ww_print_kernel_table(const ww_space *space, const ww_kernel_totals *totals, ww_error *error)
{
    const bool has_what_if = space->setting_count > 0;
    const int name_columns = has_what_if ? 29 : 40;
    print_headline(space, totals);
    ww_print_reservations(totals);
    int id_columns = 4;
    for (size_t i = 0; i < totals->longest.count; i++) {
        id_columns = ww_max_int(id_columns, (int)strlen(totals->longest.launches[i].profile.id));
    }
    printf("\n%-*s %5s %9s %5s%s %*s %-15s %s\n", name_columns, "kernel", "count", "time", "share",
           has_what_if ? "    what-if" : "", id_columns, "ID", "bottleneck", " gain regs block");
    double rest_us = totals->all.profiled_us;
    for (size_t i = 0; i < totals->longest.count && i < KERNELS_SHOWN; i++) {
        const ww_kernel_total *kernel = &totals->kernels[i];
        ww_point point;
        ww_baseline_point(space, &totals->longest.launches[kernel->longest], &point);
        char gain[WW_PHRASE_BYTES];
        if (!format_best_gain(space, point.launch, gain, error)) {
            return false;
        }
        printf("%-*s %5.0f %9s %4.0f%%", name_columns,
               ww_kernel_text(point.launch->profile.kernel, (size_t)name_columns).text,
               kernel->calls, ww_time_text(kernel->profiled_us).text,
               100 * ww_ratio(kernel->profiled_us, totals->all.profiled_us));
        if (has_what_if) {
            printf(" %c%9s", kernel->unlaunchable_count ? '*' : ' ',
                   ww_time_text(kernel->what_if_us).text);
        }
        printf(" %*s %-15s %s\n", id_columns, point.launch->profile.id,
               ww_bottleneck_label(point.prediction.bottleneck)->key, gain[0] ? gain : " none");
        rest_us -= kernel->profiled_us;
    }
    if (totals->longest.count > KERNELS_SHOWN) {
        printf("and %zu more kernels, which take %s\n", totals->longest.count - KERNELS_SHOWN,
               ww_time_text(rest_us).text);
    }
    putchar('\n');
    ww_print_wrapped("", "From ID on, a row is about the kernel's longest launch. The gain is the "
                         "best available, with the register cap and block shown; 'none' is no gain "
                         "beyond the model's error. Another block size is valid only if the "
                         "kernel's code allows it. For a whole report, add --launch ID.");
    return true;
}
