#include "explore/advice/advise.h"

#include <stdlib.h>
#include <string.h>

#include "data/code/counted_code.h"
#include "explore/advice/attribution.h"
#include "explore/space/reruns.h"

// Places with less of a fault are not named.
static const double least_place_share = 0.03;

// Any change to the code moves the time by about this much through what the counts do not show,
// such as the compiler's schedule.
static const double rewrite_spread = 0.05;

// A fix that removes nearly all the time leaves a new kernel, whose time is known this well however
// large the gain.
static const double widest_spread = 0.5;

static const ww_fix *fix_at(int place)
{
    return place < WW_CODE_FIXES ? &ww_code_fixes[place] : &ww_launch_fixes[place - WW_CODE_FIXES];
}

static bool changes_code(const ww_fix *fix)
{
    int place = 0;
    while (fix_at(place) != fix) {
        place++;
    }
    return place < WW_CODE_FIXES;
}

static double blind_time_us(const ww_point *point)
{
    ww_draft blind;
    ww_draft_start(point, &blind);
    blind.launch.prepared.tuning = ww_no_tuning();
    ww_draft_evaluate(&blind);
    return blind.point.prediction.time_us;
}

// What anchoring had to add or take away may itself come of the fault. So it holds only as far as
// the kernel's time outlives the fix.
static void loosen_anchor(const ww_point *faulty, ww_draft *draft)
{
    const double kept = ww_min(blind_time_us(&draft->point) / blind_time_us(faulty), 1);
    const ww_tuning none = ww_no_tuning();
    ww_tuning *tuning = &draft->launch.prepared.tuning;
    *tuning = ww_tuning_between(&none, tuning, kept);
}

// A change to the code edits the counts of the run that answers for the point. The other runs are
// of the code as it was.
static void leave_reruns(ww_draft *draft)
{
    bool has_cap = false;
    const ww_rerun *run = ww_rerun_for(&draft->launch, &draft->point.scenario, &has_cap);
    if (run) {
        const ww_profile own = draft->launch.profile;
        draft->launch = *run->launch;
        draft->launch.profile.code = own.code;
        draft->launch.profile.limits = own.limits;
        draft->point.scenario.config = ww_rerun_config(&draft->point.scenario, has_cap);
    }
    draft->launch.reruns = NULL;
}

static bool try_fix(const ww_fix *fix, const ww_point *point, ww_draft *draft)
{
    ww_draft_start(point, draft);
    if (changes_code(fix)) {
        leave_reruns(draft);
    }
    if (!fix->apply(draft)) {
        return false;
    }
    if (point->prediction.anchored && !draft->is_setting) {
        loosen_anchor(point, draft);
    }
    ww_draft_evaluate(draft);
    return draft->point.prediction.launchable;
}

static ww_gain gain_of(const ww_point *after, const ww_point *before, double doubt)
{
    const double speedup = ww_speedup(after, before);
    const double of_rewrite = doubt > 0 ? hypot(doubt * log(speedup), rewrite_spread) : 0;
    const double spread =
        ww_min(hypot(ww_paired_spread(&before->prediction, &after->prediction), of_rewrite),
               widest_spread);
    const double dram_us = after->prediction.time_us * after->prediction.load[WW_STATION_DRAM];
    const double most = ww_max(before->prediction.time_high_us / dram_us, speedup);
    return (ww_gain){speedup, speedup / exp(spread), ww_min(speedup * exp(spread), most),
                     after->prediction.time_us, after->prediction.bottleneck};
}

static bool is_same_place(const ww_instruction *a, const ww_instruction *b)
{
    return a == b || (a->file && b->file && a->line == b->line && strcmp(a->file, b->file) == 0);
}

static int by_descending_share(const void *a, const void *b)
{
    const ww_place *left = a;
    const ww_place *right = b;
    return left->share != right->share
               ? (left->share < right->share) - (left->share > right->share)
               : (left->offset > right->offset) - (left->offset < right->offset);
}

static int by_line_then_share(const void *a, const void *b)
{
    const ww_instruction *left = ((const ww_place *)a)->instruction;
    const ww_instruction *right = ((const ww_place *)b)->instruction;
    const int files = strcmp(left->file ? left->file : "", right->file ? right->file : "");
    return files                       ? files
           : left->line != right->line ? left->line - right->line
                                       : by_descending_share(a, b);
}

static void find_places(const ww_counted_code *code, ww_finding *finding)
{
    const ww_listing *listing = &code->listing;
    ww_place *places = malloc((size_t)listing->count * sizeof *places);
    size_t count = 0;
    double total = 0;
    for (int at = 0; places && at < listing->count; at++) {
        const ww_instruction *instruction = &listing->instructions[at];
        const double blame = finding->fix->blame(instruction, code->counters.of[at]);
        if (blame > 0) {
            places[count++] = (ww_place){
                instruction, instruction->address - listing->instructions[0].address, blame};
            total += blame;
        }
    }
    if (count > 0) {
        qsort(places, count, sizeof *places, by_line_then_share);
        size_t last = 0;
        for (size_t i = 1; i < count; i++) {
            if (is_same_place(places[last].instruction, places[i].instruction)) {
                places[last].share += places[i].share;
            } else {
                places[++last] = places[i];
            }
        }
        qsort(places, last + 1, sizeof *places, by_descending_share);
        for (size_t i = 0; i <= last && i < WW_MAX_PLACES; i++) {
            places[i].share /= total;
            if (i == 0 || places[i].share >= least_place_share) {
                finding->places[finding->place_count++] = places[i];
            }
        }
    }
    free(places);
}

static bool price(const ww_fix *fix, const ww_point *point, ww_finding *finding)
{
    ww_draft draft;
    if (!try_fix(fix, point, &draft)) {
        return false;
    }
    *finding = (ww_finding){.fix = fix,
                            .gain = gain_of(&draft.point, point, fix->doubt),
                            .needs_rewrite = draft.needs_rewrite};
    memcpy(finding->why, draft.why, sizeof draft.why);
    memcpy(finding->how, draft.how, sizeof draft.how);
    if (draft.is_setting && !draft.needs_rewrite) {
        finding->paste_count = ww_paste_lines(&draft.point, finding->paste);
    }
    const ww_counted_code *code = point->launch->profile.code;
    if (code && fix->blame) {
        find_places(code, finding);
    }
    return true;
}

static int by_descending_gain(const void *a, const void *b)
{
    const ww_finding *left = a;
    const ww_finding *right = b;
    if (left->fix->is_bound != right->fix->is_bound) {
        return left->fix->is_bound ? 1 : -1;
    }
    return left->gain.speedup == right->gain.speedup  ? strcmp(left->fix->key, right->fix->key)
           : left->gain.speedup < right->gain.speedup ? 1
                                                      : -1;
}

static bool is_step(const ww_advice *advice, const ww_fix *fix)
{
    for (int i = 0; i < advice->step_count; i++) {
        if (advice->steps[i] == fix) {
            return true;
        }
    }
    return false;
}

static void combine(const ww_point *point, ww_advice *advice)
{
    ww_draft so_far;
    ww_draft_start(point, &so_far);
    double squared_doubt = 0;
    while (advice->step_count < WW_MAX_STEPS) {
        const ww_fix *best = NULL;
        double most = WW_WORTHWHILE_SPEEDUP;
        ww_draft next;
        for (int place = 0; place < WW_MAX_FINDINGS; place++) {
            const ww_fix *fix = fix_at(place);
            if (!fix->is_bound && !is_step(advice, fix) && try_fix(fix, &so_far.point, &next) &&
                !next.needs_rewrite && ww_speedup(&next.point, &so_far.point) >= most) {
                most = ww_speedup(&next.point, &so_far.point);
                best = fix;
            }
        }
        if (!best) {
            break;
        }
        try_fix(best, &so_far.point, &next);
        ww_draft_start(&next.point, &so_far);
        advice->steps[advice->step_count++] = best;
        squared_doubt += pow(best->doubt * log(most), 2);
    }
    const double whole = log(ww_speedup(&so_far.point, point));
    advice->together = gain_of(&so_far.point, point, ww_ratio(sqrt(squared_doubt), whole));
}

void ww_advise(const ww_point *point, ww_advice *advice)
{
    advice->count = advice->step_count = 0;
    for (int place = 0; place < WW_MAX_FINDINGS; place++) {
        advice->count += price(fix_at(place), point, &advice->findings[advice->count]);
    }
    qsort(advice->findings, (size_t)advice->count, sizeof *advice->findings, by_descending_gain);
    combine(point, advice);
}

bool ww_best_code_finding(const ww_point *point, double speedup_to_beat, ww_finding *finding)
{
    double most = ww_max(ww_or(speedup_to_beat, 1), WW_WORTHWHILE_SPEEDUP);
    const ww_fix *best = NULL;
    for (const ww_fix *fix = ww_code_fixes; fix < ww_code_fixes + WW_CODE_FIXES; fix++) {
        ww_draft draft;
        if (point->prediction.launchable && !fix->is_bound && try_fix(fix, point, &draft) &&
            ww_speedup(&draft.point, point) > most) {
            most = ww_speedup(&draft.point, point);
            best = fix;
        }
    }
    return best && price(best, point, finding);
}
