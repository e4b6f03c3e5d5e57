#include "explore/report/diff_report.h"

#include <stdio.h>
#include <stdlib.h>

#include "explore/advice/cause.h"
#include "explore/report/json.h"
#include "explore/report/point_report.h"
#include "explore/report/text.h"

enum { FEW_PAIRS = 3, ROWS_SHOWN = 20, KERNEL_COLUMNS = 48, ROW_KERNEL_COLUMNS = 30 };

static void side_of(const ww_prepared_launch *launch, const ww_space *space, ww_point *point)
{
    *point = (ww_point){.prediction.time_us = WW_UNKNOWN};
    if (launch && !launch->profile.problem) {
        ww_baseline_point(space, launch, point);
    }
}

void ww_change_of(const ww_pair *pair, const ww_space *before, const ww_space *after,
                  ww_change *change)
{
    change->pair = *pair;
    side_of(pair->before, before, &change->before);
    side_of(pair->after, after, &change->after);
}

static bool has_both_times(const ww_change *change)
{
    return change->before.prediction.launchable && change->after.prediction.launchable;
}

// The logarithmic mean of the two times turns effects, which multiply, into times that add up.
static double effect_us(const ww_change *change, double effect)
{
    const double before = change->before.prediction.time_us;
    const double after = change->after.prediction.time_us;
    return effect * (before == after ? before : (after - before) / log(after / before));
}

static const char *name_of(const ww_pair *pair)
{
    return (pair->after ? pair->after : pair->before)->profile.kernel;
}

static const char *basis_of(const ww_point *point)
{
    return point->prediction.is_profiled_point ? "measured" : "predicted";
}

static const char *why_no_time(const ww_change *change)
{
    const ww_pair *pair = &change->pair;
    return !pair->before                          ? "is new"
           : !pair->after                         ? "is gone"
           : !change->before.launch               ? "cannot be predicted before"
           : !change->after.launch                ? "cannot be predicted after"
           : !change->after.prediction.launchable ? "cannot launch after"
                                                  : "could not launch before";
}

static void append_times(char text[WW_PHRASE_BYTES], double before_us, double after_us)
{
    const double speedup = before_us / after_us;
    ww_append_phrase(text, "from %s to %s", ww_time_text(before_us).text,
                     ww_time_text(after_us).text);
    if (fabs(log(speedup)) >= WW_NOTICEABLE_EFFECT) {
        ww_append_phrase(text, ", %s %s", ww_speedup_text(ww_max(speedup, 1 / speedup)).text,
                         speedup > 1 ? "faster" : "slower");
    }
}

static void print_effect(const ww_change *change, const char *key, double effect, const char *what)
{
    char lead[WW_PHRASE_BYTES] = "";
    char time[WW_PHRASE_BYTES] = "";
    ww_append_phrase(time, "%c%s", effect > 0 ? '+' : '-',
                     ww_time_text(fabs(effect_us(change, effect))).text);
    ww_append_phrase(lead, "  %-16s %10s %6s %-6s  ", key, time,
                     ww_speedup_text(exp(fabs(effect))).text, effect > 0 ? "slower" : "faster");
    ww_print_wrapped(lead, "%s", what);
}

static void print_causes(const ww_change *change)
{
    const ww_attribution split = ww_attribute(&change->before, &change->after);
    ww_cause order[WW_CAUSE_COUNT];
    ww_order_causes(&split, order);
    putchar('\n');
    double rest = split.unexplained;
    for (const ww_cause *cause = order; cause < order + WW_CAUSE_COUNT; cause++) {
        char what[WW_PHRASE_BYTES] = "";
        if (fabs(split.effect[*cause]) >= WW_NOTICEABLE_EFFECT) {
            ww_describe_cause(*cause, &change->before, &change->after, &split, what);
            print_effect(change, ww_cause_keys[*cause], split.effect[*cause], what);
        } else {
            rest += split.effect[*cause];
        }
    }
    if (fabs(rest) >= WW_NOTICEABLE_EFFECT) {
        print_effect(change, "unexplained", rest,
                     fabs(rest) > fabs(split.effect[order[0]])
                         ? "more than any cause: noise, or what the model lacks"
                         : "noise, or what the model lacks");
    } else if (fabs(split.effect[order[0]]) < WW_NOTICEABLE_EFFECT) {
        puts("  Nothing that costs time has changed.");
    }
}

static void print_change(const ww_change *change)
{
    const ww_short_text name = ww_kernel_text(name_of(&change->pair), KERNEL_COLUMNS);
    if (!has_both_times(change)) {
        ww_print_wrapped("", "'%s' %s.", name.text, why_no_time(change));
        return;
    }
    const ww_point *before = &change->before;
    const ww_point *after = &change->after;
    char text[WW_PHRASE_BYTES] = "";
    if (change->pair.match > WW_MATCH_INSTANCE) {
        ww_append_phrase(text, "(taken for '%s') ",
                         ww_kernel_text(before->launch->profile.kernel, KERNEL_COLUMNS).text);
    }
    ww_append_phrase(text, "goes ");
    append_times(text, before->prediction.time_us, after->prediction.time_us);
    const bool is_alike =
        before->prediction.is_profiled_point == after->prediction.is_profiled_point;
    const bool has_same_limit = before->prediction.bottleneck == after->prediction.bottleneck;
    ww_print_wrapped("", "'%s' %s (%s %s%s). It was limited by %s, and %s%s.", name.text, text,
                     is_alike ? "both" : basis_of(before), is_alike ? "" : "and then ",
                     basis_of(after), ww_bottleneck_label(before->prediction.bottleneck)->title,
                     has_same_limit ? "still is" : "is now by ",
                     has_same_limit ? ""
                                    : ww_bottleneck_label(after->prediction.bottleneck)->title);
    print_causes(change);
    if (ww_has_warning(before) || ww_has_warning(after)) {
        putchar('\n');
        ww_print_wrapped(
            "", "The split is in doubt: 'warpwise predict' has a warning for the launch %s.",
            ww_has_warning(before) ? "before" : "after");
    }
}

static void print_row(const ww_change *change)
{
    char lead[WW_PHRASE_BYTES] = "";
    char cause[WW_PHRASE_BYTES] = "";
    if (has_both_times(change)) {
        const ww_attribution split = ww_attribute(&change->before, &change->after);
        ww_cause order[WW_CAUSE_COUNT];
        ww_order_causes(&split, order);
        if (fabs(split.effect[order[0]]) >= ww_max(fabs(split.unexplained), WW_NOTICEABLE_EFFECT)) {
            ww_describe_cause(order[0], &change->before, &change->after, &split, cause);
        } else {
            ww_append_phrase(cause,
                             fabs(split.unexplained) < WW_NOTICEABLE_EFFECT ? "-" : "unexplained");
        }
    } else {
        ww_append_phrase(cause, "%s", why_no_time(change));
    }
    const ww_pair *pair = &change->pair;
    ww_append_phrase(lead, "%-*s %4s %4s %9s %9s %7s  ", ROW_KERNEL_COLUMNS,
                     ww_kernel_text(name_of(pair), ROW_KERNEL_COLUMNS).text,
                     pair->before ? pair->before->profile.id : "-",
                     pair->after ? pair->after->profile.id : "-",
                     ww_time_text(change->before.prediction.time_us).text,
                     ww_time_text(change->after.prediction.time_us).text,
                     ww_speedup_text(ww_speedup(&change->after, &change->before)).text);
    ww_print_wrapped(lead, "%s", cause);
}

static double own_time_us(const ww_prepared_launch *launch)
{
    return launch && !launch->profile.problem ? ww_or(launch->prepared.baseline.time_us, 0) : 0;
}

static int by_descending_change(const void *a, const void *b)
{
    const ww_pair *pairs[] = {a, b};
    double change_us[2];
    for (int i = 0; i < 2; i++) {
        change_us[i] = fabs(own_time_us(pairs[i]->after) - own_time_us(pairs[i]->before));
    }
    return (change_us[0] < change_us[1]) - (change_us[0] > change_us[1]);
}

void ww_print_diff(ww_pair *pairs, size_t count, const ww_space *before, const ww_space *after)
{
    ww_change change;
    double total_us[2] = {0};
    size_t compared = 0;
    for (size_t i = 0; i < count; i++) {
        ww_change_of(&pairs[i], before, after, &change);
        if (count <= FEW_PAIRS) {
            ww_print_rule(i > 0);
            print_change(&change);
        } else if (has_both_times(&change)) {
            compared++;
            total_us[0] += change.before.prediction.time_us;
            total_us[1] += change.after.prediction.time_us;
        }
    }
    if (count <= FEW_PAIRS) {
        return;
    }
    char times[WW_PHRASE_BYTES] = "";
    append_times(times, total_us[0], total_us[1]);
    ww_print_wrapped("", "The %zu launches that can be compared go %s.", compared, times);
    printf("\n%-*s %9s %9s %9s %7s  %s\n", ROW_KERNEL_COLUMNS, "kernel", "IDs", "before", "after",
           "speedup", "largest cause");
    qsort(pairs, count, sizeof *pairs, by_descending_change);
    for (size_t i = 0; i < count && i < ROWS_SHOWN; i++) {
        ww_change_of(&pairs[i], before, after, &change);
        print_row(&change);
    }
    if (count > ROWS_SHOWN) {
        printf("and %zu more, which change less\n", count - ROWS_SHOWN);
    }
    puts("\nFor all the causes of one pair, add --before launch=ID --after launch=ID.");
}

static json_t *side_json(const ww_prepared_launch *launch, const ww_point *point)
{
    return point->launch ? ww_point_json(point, point)
           : launch      ? ww_failed_launch_json(launch, false)
                         : json_null();
}

static json_t *effect_json(const ww_change *change, const char *key, double effect)
{
    return json_pack("{s:s,s:o,s:o}", "cause", key, "speedup", ww_json_number(exp(-effect)),
                     "time_us", ww_json_number(effect_us(change, effect)));
}

json_t *ww_change_json(const ww_change *change)
{
    json_t *causes = json_array();
    json_t *unexplained = json_null();
    if (has_both_times(change)) {
        const ww_attribution split = ww_attribute(&change->before, &change->after);
        ww_cause order[WW_CAUSE_COUNT];
        ww_order_causes(&split, order);
        for (const ww_cause *cause = order;
             cause < order + WW_CAUSE_COUNT && split.effect[*cause] != 0; cause++) {
            char what[WW_PHRASE_BYTES] = "";
            ww_describe_cause(*cause, &change->before, &change->after, &split, what);
            json_t *entry = effect_json(change, ww_cause_keys[*cause], split.effect[*cause]);
            json_object_set_new(entry, "what", ww_json_text(what));
            json_array_append_new(causes, entry);
        }
        unexplained = effect_json(change, "unexplained", split.unexplained);
    }
    return json_pack(
        "{s:o,s:s,s:o,s:o,s:o,s:o,s:o}", "kernel", ww_json_text(name_of(&change->pair)), "match",
        ww_match_keys[change->pair.match], "speedup",
        ww_json_number(ww_speedup(&change->after, &change->before)), "causes", causes,
        "unexplained", unexplained, "before", side_json(change->pair.before, &change->before),
        "after", side_json(change->pair.after, &change->after));
}
