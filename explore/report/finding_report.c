#include "explore/report/finding_report.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "explore/report/json.h"

ww_short_text ww_gain_text(const ww_gain *gain)
{
    ww_short_text made;
    const int decimals = gain->speedup < 10 ? 2 : 0;
    snprintf(made.text, sizeof made.text, "%.*fx (%.*f-%.*fx)", decimals, gain->speedup, decimals,
             gain->speedup_low, decimals, gain->speedup_high);
    return made;
}

ww_short_text ww_deed_text(const ww_fix *fix)
{
    ww_short_text made;
    snprintf(made.text, sizeof made.text, "%c%s", tolower(fix->title[0]), fix->title + 1);
    return made;
}

bool ww_is_worth_doing(const ww_finding *finding)
{
    return finding->gain.speedup >= WW_WORTHWHILE_SPEEDUP;
}

static void append_line(const ww_place *place, char text[WW_PHRASE_BYTES])
{
    if (place->instruction->file) {
        ww_append_phrase(text, "%s:%d", basename(place->instruction->file),
                         place->instruction->line);
    } else {
        ww_append_phrase(text, "+0x%llx", (unsigned long long)place->offset);
    }
}

void ww_print_finding(int number, const ww_finding *finding)
{
    printf("\n%d. %s: %s%s\n", number, finding->fix->title, ww_gain_text(&finding->gain).text,
           finding->needs_rewrite ? ", after a rewrite" : "");
    ww_print_wrapped("   Why:   ", "%s", finding->why);
    for (int i = 0; i < finding->place_count; i++) {
        char line[WW_PHRASE_BYTES] = "";
        append_line(&finding->places[i], line);
        printf("   %-6s %3.0f%% at %s  %.56s\n", i ? "" : "Where:", 100 * finding->places[i].share,
               line, finding->places[i].instruction->text);
    }
    ww_print_wrapped("   How:   ", "%s", finding->how);
    for (int i = 0; i < finding->paste_count; i++) {
        printf("   %-6s %-10s%s\n", i ? "" : "Paste:", finding->paste[i].place,
               finding->paste[i].code);
    }
    ww_print_wrapped("   Then:  ", "%s, limited by %s.", ww_time_text(finding->gain.time_us).text,
                     ww_bottleneck_label(finding->gain.bottleneck)->title);
}

void ww_print_idle_finding(const ww_finding *finding)
{
    char where[WW_PHRASE_BYTES] = "";
    if (finding->place_count > 0) {
        ww_append_phrase(where, " Mostly at ");
        append_line(&finding->places[0], where);
        ww_append_phrase(where, ".");
    }
    ww_print_wrapped("  - ", "%s: %.2fx. %s%s", finding->fix->title, finding->gain.speedup,
                     finding->why, where);
}

void ww_print_best_finding(const ww_point *point, double speedup_to_beat)
{
    ww_finding finding;
    if (ww_best_code_finding(point, speedup_to_beat, &finding)) {
        char where[WW_PHRASE_BYTES] = "";
        if (finding.place_count > 0) {
            ww_append_phrase(where, " at ");
            append_line(&finding.places[0], where);
        }
        ww_print_wrapped("", "A change to the code gains %s: %s%s, for %s. See 'warpwise advise'.",
                         speedup_to_beat > 1 ? "more" : "most", ww_deed_text(finding.fix).text,
                         where, ww_gain_text(&finding.gain).text);
    }
}

json_t *ww_gain_json(const ww_gain *gain)
{
    return json_pack("{s:o,s:o,s:o,s:o,s:s}", "speedup", ww_json_number(gain->speedup),
                     "speedup_low", ww_json_number(gain->speedup_low), "speedup_high",
                     ww_json_number(gain->speedup_high), "time_us", ww_json_number(gain->time_us),
                     "next_bottleneck", ww_bottleneck_label(gain->bottleneck)->key);
}

static json_t *place_json(const ww_place *place)
{
    const ww_instruction *instruction = place->instruction;
    return json_pack("{s:o,s:I,s:o,s:o,s:o,s:f}", "address",
                     json_sprintf("0x%llx", (unsigned long long)instruction->address), "offset",
                     (json_int_t)place->offset, "file", ww_json_text(instruction->file), "line",
                     instruction->file ? json_integer(instruction->line) : json_null(),
                     "instruction", ww_json_text(instruction->text), "share", place->share);
}

json_t *ww_finding_json(const ww_finding *finding)
{
    json_t *places = json_array();
    for (int i = 0; i < finding->place_count; i++) {
        json_array_append_new(places, place_json(&finding->places[i]));
    }
    json_t *object = json_pack("{s:s,s:s}", "fix", finding->fix->key, "title", finding->fix->title);
    json_object_update_new(object, ww_gain_json(&finding->gain));
    json_object_update_new(
        object, json_pack("{s:b,s:b,s:o,s:o,s:o,s:o}", "gains_nothing", !ww_is_worth_doing(finding),
                          "needs_rewrite", finding->needs_rewrite, "where", places, "why",
                          ww_json_text(finding->why), "how", ww_json_text(finding->how), "paste",
                          ww_paste_json(finding->paste, finding->paste_count)));
    return object;
}

json_t *ww_best_finding_json(const ww_point *point, double speedup_to_beat)
{
    ww_finding finding;
    return ww_best_code_finding(point, speedup_to_beat, &finding) ? ww_finding_json(&finding)
                                                                  : json_null();
}
