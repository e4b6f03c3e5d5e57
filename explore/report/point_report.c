#include "explore/report/point_report.h"

#include <stdio.h>

#include "data/profiles/profile_gaps.h"
#include "explore/advice/cause.h"
#include "explore/advice/rates.h"
#include "explore/report/finding_report.h"
#include "explore/report/occupancy_report.h"
#include "explore/report/policy_report.h"
#include "explore/report/text.h"
#include "explore/space/legality.h"

enum { BAR_COLUMNS = 12, KERNEL_COLUMNS = 48, LOADS_SHOWN = WW_STALL_COUNT };

void ww_format_outcome(const ww_point *point, const ww_point *reference, const char *reference_name,
                       char text[WW_PHRASE_BYTES])
{
    const ww_prediction *prediction = &point->prediction;
    text[0] = '\0';
    ww_append_phrase(text, "%s (80%% interval %s)", ww_time_text(prediction->time_us).text,
                     ww_interval_text(prediction->time_low_us, prediction->time_high_us).text);
    if (!reference->prediction.launchable) {
        return;
    }
    const double speedup = ww_speedup(point, reference);
    const ww_short_text before = ww_time_text(reference->prediction.time_us);
    char cause[WW_PHRASE_BYTES];
    ww_format_cause(point, reference, WW_IN_FULL, cause);
    if (fabs(speedup - 1) < 5e-4) {
        ww_append_phrase(text, ", the same as %s %s", reference_name, before.text);
    } else if (ww_points_tie(point, reference)) {
        const bool has_cause = fabs(speedup - 1) >= 0.01;
        ww_append_phrase(text, ", a tie with %s %s: %+.1f%%%s%s%s is inside the model's error",
                         reference_name, before.text, 100 * (1 / speedup - 1),
                         has_cause ? ", from " : "", has_cause ? cause : "", has_cause ? "," : "");
    } else {
        ww_append_phrase(text, ", %s %s than %s %s, because of %s",
                         ww_speedup_text(ww_max(speedup, 1 / speedup)).text,
                         speedup > 1 ? "faster" : "slower", reference_name, before.text, cause);
    }
}

static void print_headline(const ww_space *space, const ww_point *point)
{
    const ww_prediction *prediction = &point->prediction;
    const ww_short_text kernel = ww_kernel_text(point->launch->profile.kernel, KERNEL_COLUMNS);
    const char *limit = ww_bottleneck_label(prediction->bottleneck)->title;
    ww_point profiled;
    ww_profiled_point(point->launch, &profiled);
    char asked[WW_PHRASE_BYTES] = "";
    for (int i = 0; i < space->setting_count; i++) {
        char value[WW_VALUE_BYTES];
        ww_format_knob(point, space->settings[i].knob, value);
        ww_append_phrase(asked, "%s%s=%s%s", i ? "" : "With ", space->settings[i].knob->name, value,
                         i + 1 < space->setting_count ? " " : ", ");
    }
    const double clock_mhz = round(point->scenario.gpu.clock_mhz);
    if (prediction->launchable && clock_mhz != round(profiled.scenario.gpu.clock_mhz) &&
        !ww_space_setting(space, "clock") && !ww_space_setting(space, "gpu.clock_mhz")) {
        ww_append_phrase(asked, "at %.0f MHz in place of the profile's %.0f, ", clock_mhz,
                         profiled.scenario.gpu.clock_mhz);
    }
    if (!prediction->launchable) {
        const ww_legality legality = ww_legality_of(point->launch, &point->scenario);
        const bool has_cause = legality.kind == WW_IMPOSSIBLE;
        ww_print_wrapped("", "%s'%s' cannot launch%s%s.", asked, kernel.text, has_cause ? ": " : "",
                         has_cause ? legality.why : "");
    } else if (prediction->is_profiled_point && space->setting_count > 0) {
        ww_print_wrapped("",
                         "%s'%s' takes the profile's %s, and is limited by %s. That changes "
                         "nothing that its time depends on, so this is the measurement again.",
                         asked, kernel.text, ww_time_text(prediction->time_us).text, limit);
    } else if (prediction->is_profiled_point) {
        ww_print_wrapped("",
                         "'%s' takes %s and is limited by %s. Nothing differs from the profile, so "
                         "this time is the measurement again and not a prediction.",
                         kernel.text, ww_time_text(prediction->time_us).text, limit);
    } else if (space->setting_count > 0) {
        char outcome[WW_PHRASE_BYTES];
        ww_format_outcome(
            point, &profiled,
            prediction->anchored ? "the profile's" : "the unchanged kernel's predicted", outcome);
        ww_print_wrapped("", "%s'%s' would take %s. It is then limited by %s.", asked, kernel.text,
                         outcome, limit);
    } else {
        char check[WW_PHRASE_BYTES] = "";
        if (ww_known(prediction->measured_us)) {
            ww_append_phrase(check, " That is %+.1f%% from the %s measured.",
                             100 * (prediction->time_us / prediction->measured_us - 1),
                             ww_time_text(prediction->measured_us).text);
        }
        ww_print_wrapped(
            "", "From its %s alone, '%s' would take %s (80%% interval %s), limited by %s.%s",
            point->launch->profile.code && !ww_known(prediction->measured_us) ? "code" : "counts",
            kernel.text, ww_time_text(prediction->time_us).text,
            ww_interval_text(prediction->time_low_us, prediction->time_high_us).text, limit, check);
    }
}

static void print_configuration(const ww_point *point)
{
    const ww_prediction *prediction = &point->prediction;
    const ww_gpu *gpu = &point->scenario.gpu;
    char waves[WW_PHRASE_BYTES] = "";
    if (prediction->launchable) {
        ww_append_phrase(waves, ", %.*f waves", prediction->waves < 100 ? 2 : 0, prediction->waves);
    }
    ww_print_wrapped("", "Launch %s on %s (%d SMs at %.0f MHz): %lld blocks%s.",
                     point->launch->profile.id, gpu->display_name, gpu->sm_count, gpu->clock_mhz,
                     (long long)prediction->grid_blocks, waves);
    if (prediction->regs_cap > prediction->needs.regs) {
        printf("The cap of %d registers does not bind: the kernel takes %d.\n",
               prediction->regs_cap, prediction->needs.regs);
    } else if (prediction->launchable && prediction->spill_bytes_per_thread > 0 &&
               point->scenario.config.policy.execution == WW_EXECUTION_BLOCK) {
        const ww_register_model *registers = &point->launch->prepared.registers;
        const double *plausible = registers->plausible_live_regs;
        char need[WW_PHRASE_BYTES] = "";
        if (plausible[0] > 0) {
            ww_append_phrase(need, "perhaps %d registers (%d to %d)", registers->regs_needed,
                             ww_regs_needed_with(plausible[0]), ww_regs_needed_with(plausible[1]));
        } else {
            ww_append_phrase(need, "%d registers", registers->regs_needed);
        }
        ww_print_wrapped("",
                         "The kernel needs %s and has %d, so it spills %.0f bytes a "
                         "thread: %.0f loads and %.0f stores a warp.",
                         need, prediction->needs.regs, prediction->spill_bytes_per_thread,
                         prediction->spill_loads_per_warp, prediction->spill_stores_per_warp);
    }
}

static void append_rate(char text[WW_PHRASE_BYTES], double giga, double peak_giga, const char *unit)
{
    const double scale = peak_giga >= 1e4 ? 1e3 : 1;
    const double achieved = giga / scale;
    ww_append_phrase(text, "%.*f of %.0f %s%s (%.0f%%)",
                     achieved < 1                                          ? 2
                     : achieved<100, achieved, peak_giga / scale, scale> 1 ? "T"
                                                                           : "G",
                     unit, 100 * giga / peak_giga);
}

void ww_print_rates(const ww_point *point)
{
    const ww_rates rates = ww_rates_of(point);
    char text[WW_PHRASE_BYTES] = "";
    if (rates.gflop_per_s > 0 && rates.peak_gflop_per_s > 0) {
        append_rate(text, rates.gflop_per_s, rates.peak_gflop_per_s, "FLOP/s");
        ww_append_phrase(text, " in %s", rates.arithmetic);
    }
    if (!ww_assumes(point->prediction.assumptions, WW_ASSUMES_TRAFFIC)) {
        ww_append_phrase(text, "%s", *text ? ", and " : "");
        append_rate(text, rates.dram_gb_per_s, rates.peak_dram_gb_per_s, "B/s");
        ww_append_phrase(text, " in DRAM");
    }
    if (*text) {
        ww_print_wrapped("", "It reaches %s.", text);
    }
}

static int print_share(const char *title, double share)
{
    const int length = (int)lround(BAR_COLUMNS * ww_clamp(share, 0, 1));
    return printf("  %-31s%3.0f%%%s%.*s", title, 100 * share, length ? " " : "", length,
                  "############");
}

static void print_cycles_and_loads(const ww_prediction *prediction)
{
    const int second_column = WW_REPORT_COLUMNS / 2;
    printf("\n%-*s%s\n", second_column, "Where resident warps' cycles go",
           "Load on the busiest stations");
    bool is_shown[WW_STATION_COUNT] = {false};
    for (int row = 0; row < LOADS_SHOWN; row++) {
        const int used = print_share(ww_stall_labels[row].title, prediction->stalls[row]);
        int busiest = WW_UNSET;
        for (int station = 0; station < WW_STATION_COUNT; station++) {
            if (!is_shown[station] && prediction->load[station] >= 0.005 &&
                (busiest == WW_UNSET || prediction->load[station] > prediction->load[busiest])) {
                busiest = station;
            }
        }
        if (busiest != WW_UNSET) {
            is_shown[busiest] = true;
            printf("%*s", second_column - used, "");
            print_share(ww_station_labels[busiest].title, prediction->load[busiest]);
        }
        putchar('\n');
    }
    char others[WW_PHRASE_BYTES] = "";
    for (int station = 0; station < WW_STATION_COUNT; station++) {
        if (!is_shown[station]) {
            ww_append_phrase(others, "%s%s %.0f%%", others[0] ? ", " : "",
                             ww_station_labels[station].key,
                             100 * ww_or(prediction->load[station], 0));
        }
    }
    ww_print_wrapped("  Other stations: ", "%s", others);
}

void ww_print_warnings(const ww_point *point)
{
    char sentence[WW_SENTENCE_BYTES];
    for (int cursor = 0;
         ww_next_assumption(&point->launch->prepared, &point->prediction, &cursor, sentence) &&
         cursor <= WW_WARNING_COUNT;) {
        ww_print_wrapped("Warning: ", "%s", sentence);
        putchar('\n');
    }
}

bool ww_has_warning(const ww_point *point)
{
    char sentence[WW_SENTENCE_BYTES];
    int cursor = 0;
    return ww_next_assumption(&point->launch->prepared, &point->prediction, &cursor, sentence) &&
           cursor <= WW_WARNING_COUNT;
}

void ww_print_assumptions(const ww_point *point)
{
    char sentence[WW_SENTENCE_BYTES];
    bool is_first = true;
    for (int cursor = WW_WARNING_COUNT;
         ww_next_assumption(&point->launch->prepared, &point->prediction, &cursor, sentence);) {
        fputs(is_first ? "\nAssumed\n" : "", stdout);
        is_first = false;
        ww_print_wrapped("  - ", "%s", sentence);
    }
    // A profile with no time was written by hand, and there is nothing to collect from.
    const ww_profile *profile = &point->launch->profile;
    ww_gap gaps[WW_GAPS_SHOWN];
    const size_t gap_count =
        ww_known(profile->measured.time_us) ? ww_profile_gaps(profile, gaps, WW_GAPS_SHOWN) : 0;
    fputs(gap_count ? "\nMissing metrics that would help ('warpwise import --how' collects all)\n"
                    : "",
          stdout);
    for (size_t i = 0; i < gap_count; i++) {
        ww_print_wrapped("  - ", "%s: %s", gaps[i].gives, gaps[i].collect);
    }
}

void ww_print_paste_lines(const ww_point *point)
{
    ww_paste_line lines[WW_MAX_PASTE_LINES];
    const int count = ww_paste_lines(point, lines);
    fputs(count ? "\nTo paste\n" : "", stdout);
    for (int i = 0; i < count; i++) {
        printf("  %-10s%-*s%s\n", lines[i].place, lines[i].note[0] ? 36 : 0, lines[i].code,
               lines[i].note);
    }
}

// The formula for spills takes part of a kernel's registers to be cheap to give up.
static void warn_of_live_registers(const ww_point *point)
{
    const ww_profile *profile = &point->launch->profile;
    const int regs = point->prediction.needs.regs;
    double live_regs = 0;
    for (int i = 0; i < profile->segments.count; i++) {
        live_regs = ww_max(live_regs, profile->segments.of[i].chain.live_regs);
    }
    if (!profile->ladder && regs < ww_min(live_regs, profile->launch.regs)) {
        ww_print_wrapped(
            "",
            "Its code keeps %.0f registers live, so this cap may spill far more than "
            "is estimated, and cost more than the interval allows. --source builds it.",
            live_regs);
    }
}

void ww_print_point_report(const ww_space *space, const ww_point *point)
{
    ww_print_warnings(point);
    print_headline(space, point);
    const ww_legality legality = ww_legality_of(point->launch, &point->scenario);
    if (legality.kind == WW_IMPOSSIBLE) {
        return;
    }
    if (legality.kind == WW_NEEDS_REWRITE && point->prediction.launchable) {
        ww_print_wrapped("", "That may need a rewrite: %s.", legality.why);
    }
    if (point->prediction.launchable) {
        warn_of_live_registers(point);
        ww_print_best_finding(point,
                              point->launch->prepared.baseline.time_us / point->prediction.time_us);
    }
    putchar('\n');
    print_configuration(point);
    ww_print_occupancy_brief(stdout, &point->scenario.gpu, &point->prediction.needs,
                             ww_least_legal_cap(point->launch, &point->scenario));
    if (point->prediction.launchable) {
        ww_print_rates(point);
        print_cycles_and_loads(&point->prediction);
        ww_print_policy_report(point);
    }
    ww_print_assumptions(point);
}
