// Skips the trips of a long loop. Two windows of trips are watched. If the registers move in equal
// strides and the work repeats, the comparisons say how long it will go on. A third window then
// counts for all that are skipped, and a fourth, after the jump, checks the prediction.
#include <stdlib.h>

#include "data/code/run/watch.h"

enum {
    FIRST_WATCHED_TRIP = 3, // the first trips often differ, and most loops end by then
    HEAVY_TRIP_WORK = 150,
    LEAST_SKIPPED = 2
};

// Each is a multiple of common periods: of two or three buffers, and of words in a sector or line.
static const double windows[] = {2, 8, 8, 32, 24, 96, 192};

bool ww_is_repeating(const ww_visit *visit)
{
    return visit->watch && visit->watch->phase >= WW_WINDOW_WEIGHTED;
}

static void set_phase(ww_warp *warp, ww_watch *watch, ww_window_kind next)
{
    ww_watch **link = &warp->watches;
    while (*link && *link != watch) {
        link = &(*link)->next;
    }
    *link = *link ? watch->next : NULL;
    if (next != WW_WINDOW_RESTING && next != WW_WINDOW_WEIGHTED) {
        watch->next = warp->watches;
        warp->watches = watch;
    }
    warp->weight = watch->phase == WW_WINDOW_WEIGHTED ? watch->outer_weight : warp->weight;
    watch->phase = next;
}

// Counts that were weighted in error cannot be taken back, so the block is run again.
static void distrust(ww_machine *machine, int loop)
{
    if (!machine->warp->visits[loop].watch->is_rough) {
        machine->must_restart |= !machine->stream;
        machine->is_irregular[loop] = true;
    }
}

static void stop_watching(ww_machine *machine, int loop)
{
    const ww_visit *visit = &machine->warp->visits[loop];
    if (ww_is_repeating(visit)) {
        distrust(machine, loop);
    }
    if (visit->watch && visit->watch->phase != WW_WINDOW_RESTING) {
        set_phase(machine->warp, visit->watch, WW_WINDOW_RESTING);
    }
}

void ww_leave_loops(ww_machine *machine, int to)
{
    const ww_program *program = &machine->program;
    for (int loop = machine->step->loop;
         loop != WW_UNSET && (to == WW_UNSET || !ww_loop_holds(program, loop, to));
         loop = program->loops[loop].parent) {
        stop_watching(machine, loop);
    }
}

void ww_end_visits(ww_machine *machine)
{
    for (int loop = 0; loop < machine->program.loop_count; loop++) {
        stop_watching(machine, loop);
    }
}

void ww_visits_free(ww_visit *visits, int count)
{
    for (int i = 0; visits && i < count; i++) {
        free(visits[i].watch ? visits[i].watch->registers : NULL);
        free(visits[i].watch);
    }
    free(visits);
}

static ww_progress since(const ww_progress *now, const ww_progress *start)
{
    return (ww_progress){now->work - start->work,       now->threads - start->threads,
                         now->passes - start->passes,   now->alignments - start->alignments,
                         now->guesses - start->guesses, now->data_uses - start->data_uses};
}

// Guesses make any two windows differ. A long window averages over alignments, while a short one
// must hold their whole period.
static bool repeats(const ww_progress *one, const ww_progress *other, double window)
{
    const double tolerance = 0.01;
    return one->guesses + other->guesses > 0 ||
           (fabs(one->threads - other->threads) <= WW_SLACK * one->threads &&
            fabs(one->passes - other->passes) <= tolerance * one->passes &&
            (window >= WW_SECTOR_BYTES || one->alignments == other->alignments));
}

static double windows_to_skip(ww_machine *machine, int loop, bool is_steady,
                              const ww_progress *done)
{
    const ww_visit *visit = &machine->warp->visits[loop];
    ww_watch *watch = visit->watch;
    const bool is_alike = repeats(done, &watch->earlier, watch->window);
    const bool is_exact =
        is_steady && is_alike && done->data_uses == 0 && !machine->is_irregular[loop];
    watch->is_rough = false;
    double most = is_exact ? INFINITY : 0;
    for (int i = 0; most > 0 && i < machine->program.comparison_count; i++) {
        most = ww_min(most, ww_windows_to_flip(machine, watch, i));
    }
    if (most == 0 && machine->work > machine->rough_after) {
        // Little enough at a time that a trend is followed.
        watch->is_rough = true;
        most = ww_min(ww_windows_to_sample(machine, loop),
                      floor(visit->trips / watch->window / (is_alike ? 1 : 16)));
    }
    if (visit->has_guessed_exit) {
        const bool is_bounded = visit->has_known_exit || machine->request->unknown_trips > 0;
        const double left = ww_guessed_trips(machine, visit) - visit->trips;
        most = is_bounded ? ww_min(most, floor(left / watch->window)) : 0;
    }
    most = ww_min(most, ww_windows_to_overflow(watch));
    if (isinf(most) && done->guesses == 0) {
        ww_halt(machine, "the loop at %#llx never ends with these arguments",
                ww_offset_of(machine, machine->at));
    }
    return isinf(most) ? 0 : most - 2; // the weighted window and the check are run
}

static void start_window(ww_machine *machine, const ww_visit *visit, ww_window_kind next)
{
    ww_watch *watch = visit->watch;
    if (next != WW_WINDOW_WEIGHTED && next != WW_WINDOW_CHECKING) {
        ww_spread *spare = watch->before;
        watch->before = watch->now;
        watch->now = spare;
    }
    memset(watch->now, 0, (size_t)machine->program.comparison_count * sizeof *watch->now);
    machine->work += watch->count + (double)machine->program.comparison_count / WW_LANES;
    watch->start = machine->warp->progress;
    watch->due = visit->trips + watch->window;
    watch->marks[0] = watch->marks[1];
    watch->marks[1] = machine->stream ? ww_stream_mark(machine->stream, machine->warp->index) : 0;
    set_phase(machine->warp, watch, next);
}

static void start_weighting(ww_machine *machine, int loop)
{
    ww_warp *warp = machine->warp;
    ww_watch *watch = warp->visits[loop].watch;
    const uint64_t ahead = (uint64_t)watch->skipped + 2;
    for (int i = 0; i < machine->program.comparison_count; i++) {
        const ww_spread now = watch->now[i];
        ww_spread *then = &watch->before[i];
        *then = (ww_spread){
            (int64_t)((uint64_t)now.low + ahead * ((uint64_t)now.low - (uint64_t)then->low)),
            (int64_t)((uint64_t)now.high + ahead * ((uint64_t)now.high - (uint64_t)then->high)),
            now.is_seen && then->is_seen};
    }
    start_window(machine, &warp->visits[loop], WW_WINDOW_WEIGHTED);
    watch->outer_weight = warp->weight;
    warp->weight *= watch->skipped + 1;
    machine->has_skipped = true;
    if (watch->is_rough) {
        ww_remark_on(machine, machine->at, WW_REMARK_ROUGH, machine->at);
    }
}

static void jump(ww_machine *machine, ww_visit *visit, const ww_progress *done)
{
    ww_warp *warp = machine->warp;
    const ww_watch *watch = visit->watch;
    const uint32_t times = (uint32_t)(uint64_t)watch->skipped;
    for (const ww_followed *own = watch->registers; own < watch->registers + watch->count; own++) {
        const bool is_uniform = own->number >= WW_FIRST_UNIFORM && own->number < WW_FIRST_PREDICATE;
        WW_EACH_OF (is_uniform ? WW_ALL_LANES : watch->lanes) {
            warp->registers[own->number].of[lane] += times * own->strides[lane];
        }
    }
    if (machine->stream) {
        ww_stream_repeat(machine->stream, warp->index, watch->marks[0], watch->marks[1],
                         watch->skipped);
    }
    warp->progress.threads += watch->skipped * done->threads;
    warp->progress.passes += watch->skipped * done->passes;
    warp->progress.alignments += watch->skipped * done->alignments;
    warp->progress.data_uses += watch->is_rough; // so that no outer loop takes it for exact
    visit->trips += watch->skipped * watch->window;
}

// A quotient is only about linear, while a remainder that has wrapped is far off.
static bool is_near(int64_t gap, int64_t predicted)
{
    return fabs((double)gap - (double)predicted) <= fabs((double)predicted) / 4;
}

static bool is_as_predicted(const ww_machine *machine, const ww_watch *watch,
                            const ww_progress *done)
{
    bool agrees = done->guesses + watch->earlier.guesses > 0 ||
                  fabs(done->threads - watch->earlier.threads) <= WW_SLACK * done->threads;
    for (int i = 0; i < machine->program.comparison_count; i++) {
        const ww_spread *now = &watch->now[i];
        const ww_spread *predicted = &watch->before[i];
        agrees &= !now->is_seen || !predicted->is_seen || done->guesses > 0 ||
                  (is_near(now->low, predicted->low) && is_near(now->high, predicted->high));
    }
    return agrees;
}

// After each failure it waits longer, so that watching costs a small share of the run.
static void rest(ww_machine *machine, const ww_visit *visit, bool has_failed)
{
    ww_watch *watch = visit->watch;
    watch->attempts += has_failed;
    const bool is_hopeless =
        watch->attempts >= (int)WW_LENGTH(windows) && machine->work <= machine->rough_after;
    watch->due = visit->trips + (is_hopeless ? floor(visit->trips / 2) : 1);
    watch->start = machine->warp->progress;
    watch->window = watch->due - visit->trips;
    set_phase(machine->warp, watch, WW_WINDOW_RESTING);
}

static void end_window(ww_machine *machine, int loop)
{
    ww_warp *warp = machine->warp;
    ww_visit *visit = &warp->visits[loop];
    ww_watch *watch = visit->watch;
    const ww_loop *code = &machine->program.loops[loop];
    const ww_progress done = since(&warp->progress, &watch->start);
    if (watch->phase == WW_WINDOW_RESTING) {
        const bool is_light = done.work < HEAVY_TRIP_WORK * watch->window;
        const bool is_hurried = machine->work > machine->rough_after;
        const int choice =
            is_hurried ? ww_min_int(watch->attempts + is_light, 1) : watch->attempts + is_light;
        watch->window = windows[ww_min_int(choice, WW_LENGTH(windows) - 1)];
        if (ww_choose_registers(warp, code, watch)) {
            ww_follow_registers(warp, code, watch);
            start_window(machine, visit, WW_WINDOW_FIRST);
        }
    } else if (watch->phase == WW_WINDOW_FIRST) {
        ww_follow_registers(warp, code, watch);
        watch->earlier = done;
        start_window(machine, visit, WW_WINDOW_SECOND);
    } else if (watch->phase == WW_WINDOW_SECOND) {
        watch->skipped =
            windows_to_skip(machine, loop, ww_follow_registers(warp, code, watch), &done);
        if (watch->skipped >= LEAST_SKIPPED) {
            start_weighting(machine, loop);
        } else {
            rest(machine, visit, true);
        }
    } else if (watch->phase == WW_WINDOW_WEIGHTED) {
        jump(machine, visit, &done);
        if (watch->is_rough) {
            rest(machine, visit, false);
        } else {
            start_window(machine, visit, WW_WINDOW_CHECKING);
        }
    } else {
        if (!is_as_predicted(machine, watch, &done)) {
            distrust(machine, loop);
        }
        rest(machine, visit, false);
    }
}

void ww_reach_head(ww_machine *machine, const ww_group *group)
{
    const int loop = machine->step->heads;
    ww_visit *visit = &machine->warp->visits[loop];
    if (group->from == WW_UNSET || !ww_loop_holds(&machine->program, loop, group->from)) {
        stop_watching(machine, loop);
        *visit = (ww_visit){.watch = visit->watch};
    }
    visit->has_known_exit = visit->saw_known_exit;
    visit->saw_known_exit = false;
    if (++visit->trips < FIRST_WATCHED_TRIP || !machine->skips_loops) {
        return;
    }
    if (!visit->watch) {
        const size_t count = (size_t)machine->program.comparison_count;
        visit->watch =
            calloc(1, sizeof *visit->watch + count * (2 * sizeof(ww_spread) + sizeof(double)));
        if (!visit->watch) {
            return;
        }
        visit->watch->now = visit->watch->spreads;
        visit->watch->before = visit->watch->spreads + count;
        visit->watch->ends = (double *)(visit->watch->spreads + 2 * count);
    }
    ww_watch *watch = visit->watch;
    if (visit->trips == FIRST_WATCHED_TRIP || watch->lanes != group->lanes) {
        stop_watching(machine, loop);
        watch->attempts = 0;
        watch->lanes = group->lanes;
        rest(machine, visit, false);
    } else if (visit->trips >= watch->due) {
        end_window(machine, loop);
    }
}
