#include "explore/report/advice_report.h"

#include <stdio.h>

#include "explore/report/finding_report.h"
#include "explore/report/point_report.h"
#include "explore/report/text.h"
#include "plots/kinds/findings.h"

enum { KERNEL_COLUMNS = 48 };

typedef enum section { READY, REWRITE, IDLE, BOUND } section;

static section section_of(const ww_finding *finding)
{
    return finding->fix->is_bound        ? BOUND
           : !ww_is_worth_doing(finding) ? IDLE
           : finding->needs_rewrite      ? REWRITE
                                         : READY;
}

// The first of a section, or the one that follows `last`; NULL at its end.
static const ww_finding *next_in(section wanted, const ww_advice *advice, const ww_finding *last)
{
    for (const ww_finding *next = last ? last + 1 : advice->findings;
         next < advice->findings + advice->count; next++) {
        if (section_of(next) == wanted) {
            return next;
        }
    }
    return NULL;
}

static void print_headline(const ww_point *point, const ww_advice *advice)
{
    const ww_prediction *prediction = &point->prediction;
    const ww_finding *best = next_in(READY, advice, NULL);
    const ww_finding *rewrite = next_in(REWRITE, advice, NULL);
    char verdict[WW_PHRASE_BYTES] = "";
    if (best) {
        ww_append_phrase(verdict, "The best fix is to %s, for %s.", ww_deed_text(best->fix).text,
                         ww_gain_text(&best->gain).text);
    }
    if (rewrite && rewrite == advice->findings) {
        ww_append_phrase(verdict, "%sA kernel rewritten to %s might gain %s.", best ? " " : "",
                         ww_deed_text(rewrite->fix).text, ww_gain_text(&rewrite->gain).text);
    } else if (!best) {
        ww_append_phrase(verdict, "No fix that was priced gains %.0f%%.",
                         100 * (WW_WORTHWHILE_SPEEDUP - 1));
    }
    ww_print_wrapped("", "'%s' (launch %s) %s %s on %s, limited by %s. %s",
                     ww_kernel_text(point->launch->profile.kernel, KERNEL_COLUMNS).text,
                     point->launch->profile.id,
                     prediction->is_profiled_point ? "takes" : "would take",
                     ww_time_text(prediction->time_us).text, point->scenario.gpu.display_name,
                     ww_bottleneck_label(prediction->bottleneck)->title, verdict);
    ww_print_rates(point);
}

static void print_together(const ww_advice *advice)
{
    char steps[WW_PHRASE_BYTES] = "";
    for (int i = 0; i < advice->step_count; i++) {
        ww_append_phrase(steps, "%s%s", i ? ", then " : "", ww_deed_text(advice->steps[i]).text);
    }
    putchar('\n');
    ww_print_wrapped("Together: ", "%s, for %s. That leaves %s, limited by %s.", steps,
                     ww_gain_text(&advice->together).text,
                     ww_time_text(advice->together.time_us).text,
                     ww_bottleneck_label(advice->together.bottleneck)->title);
}

void ww_print_advice(const ww_point *point, const ww_advice *advice)
{
    ww_print_warnings(point);
    print_headline(point, advice);
    int number = 0;
    for (const ww_finding *finding = NULL; (finding = next_in(READY, advice, finding));) {
        ww_print_finding(++number, finding);
    }
    if (advice->step_count > 1) {
        print_together(advice);
    }
    for (const ww_finding *finding = NULL; (finding = next_in(REWRITE, advice, finding));) {
        ww_print_finding(++number, finding);
    }
    fputs(next_in(IDLE, advice, NULL) ? "\nThese gain nothing alone\n" : "", stdout);
    for (const ww_finding *finding = NULL; (finding = next_in(IDLE, advice, finding));) {
        ww_print_idle_finding(finding);
    }
    for (const ww_finding *finding = NULL; (finding = next_in(BOUND, advice, finding));) {
        if (ww_is_worth_doing(finding)) {
            putchar('\n');
            ww_print_wrapped("Upper bound: ", "%s, for at most %.1fx. %s %s",
                             ww_deed_text(finding->fix).text, finding->gain.speedup, finding->why,
                             finding->how);
        }
    }
    if (!point->launch->profile.code && number > 0) {
        putchar('\n');
        ww_print_wrapped(
            "",
            "This profile holds no code, so no finding has a place. A report taken with --set full "
            "of a build with -lineinfo gives source lines, as does --source with --args.");
    }
    ww_print_assumptions(point);
}

json_t *ww_advice_json(const ww_point *point, const ww_advice *advice)
{
    json_t *object = ww_point_json(point, point);
    json_t *findings = advice ? json_array() : json_null();
    json_t *bounds = advice ? json_array() : json_null();
    json_t *together = json_null();
    for (int i = 0; advice && i < advice->count; i++) {
        const ww_finding *finding = &advice->findings[i];
        json_array_append_new(finding->fix->is_bound ? bounds : findings, ww_finding_json(finding));
    }
    if (advice && advice->step_count > 0) {
        json_t *steps = json_array();
        for (int i = 0; i < advice->step_count; i++) {
            json_array_append_new(steps, json_string(advice->steps[i]->key));
        }
        together = ww_gain_json(&advice->together);
        json_object_set_new(together, "fixes", steps);
    }
    json_object_update_new(object, json_pack("{s:o,s:o,s:o}", "findings", findings, "bounds",
                                             bounds, "together", together));
    return object;
}

static ww_finding_bar bar_of(const char *title, const ww_gain *gain, ww_finding_kind kind)
{
    return (ww_finding_bar){title, gain->speedup, gain->speedup_low, gain->speedup_high, kind};
}

bool ww_draw_advice(const ww_point *point, const ww_advice *advice, const ww_page *page,
                    const char *path, ww_error *error)
{
    ww_finding_bar bars[WW_MAX_FINDINGS + 1];
    int count = 0;
    if (advice->step_count > 1) {
        bars[count++] = bar_of("The best few together", &advice->together, WW_FINDING_FIX);
    }
    for (const ww_finding *finding = advice->findings; finding < advice->findings + advice->count;
         finding++) {
        bars[count++] = bar_of(finding->fix->title, &finding->gain,
                               finding->fix->is_bound ? WW_FINDING_BOUND : WW_FINDING_FIX);
    }
    char title[WW_PHRASE_BYTES] = "";
    ww_append_phrase(
        title, "%s on %s, %s", ww_kernel_text(point->launch->profile.kernel, KERNEL_COLUMNS).text,
        point->scenario.gpu.display_name, ww_time_text(point->prediction.time_us).text);
    return ww_draw_findings(bars, count, title, page, path, error);
}
