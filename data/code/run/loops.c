// Skips the trips of a long loop. Two windows of trips are watched. If the registers move in equal
// strides and the work repeats, the comparisons say how long it will go on. A third window then
// counts for all that are skipped, and a fourth, after the jump, checks the prediction.
#include <stdlib.h>

#include "data/code/run/machine.h"

typedef enum phase { RESTING, FIRST, SECOND, WEIGHTED, CHECKING } phase;

// Of one comparison's left side less its right, over a window's executions and lanes.
typedef struct spread {
    int64_t low;
    int64_t high;
    bool is_seen;
} spread;

typedef struct followed {
    int number;
    bool is_needed;
    uint32_t known;
    uint32_t values[WW_LANES];
    uint32_t strides[WW_LANES];
} followed;

struct ww_watch {
    phase phase;
    bool is_rough;
    int attempts;
    double window;  // trips
    double due;     // the trip at which the phase ends
    double skipped; // windows
    double outer_weight;
    uint32_t lanes;
    ww_progress start;   // of the window
    ww_progress earlier; // what the window before did
    size_t marks[2];
    ww_truth predicates[WW_PREDICATES];
    int frame_words;
    int count;
    int capacity;
    followed *registers;
    ww_watch *next; // that is observing
    spread *now;
    spread *before; // or what is predicted
    double *ends;   // the trip at which each comparison was last expected to flip
    spread spreads[];
};

enum {
    FIRST_WATCHED_TRIP = 3, // the first trips often differ, and most loops end by then
    HEAVY_TRIP_WORK = 150,
    LEAST_SKIPPED = 2
};

// Each is a multiple of common periods: of two or three buffers, and of words in a sector or line.
static const double windows[] = {2, 8, 8, 32, 24, 96, 192};

WW_VECTORISED static void watch_gaps(ww_machine *machine, int number, const ww_lanes left,
                                     const ww_lanes right)
{
    const uint64_t lanes = machine->on & machine->known;
    const uint32_t any = ww_first_lane((uint32_t)lanes);
    const uint64_t first = left[any] - right[any];
    int64_t low = INT64_MAX;
    int64_t high = INT64_MIN;
#pragma omp simd reduction(min : low) reduction(max : high)
    for (uint64_t lane = 0; lane < WW_LANES; lane++) {
        const uint64_t mask = 0 - (lanes >> lane & 1);
        const int64_t gap = (int64_t)(((left[lane] - right[lane]) & mask) | (first & ~mask));
        low = gap < low ? gap : low;
        high = gap > high ? gap : high;
    }
    for (ww_watch *watch = machine->warp->watches; watch; watch = watch->next) {
        spread *seen = &watch->now[number];
        *seen = (spread){seen->is_seen && seen->low < low ? seen->low : low,
                         seen->is_seen && seen->high > high ? seen->high : high, true};
    }
}

static bool is_watched(const ww_machine *machine)
{
    return machine->warp->watches && machine->step->comparison != WW_UNSET &&
           machine->on & machine->known;
}

// As its gap from -1/2, doubled, which is never 0.
void ww_watch_sign(ww_machine *machine, int place, const ww_lanes words)
{
    static const ww_lanes zero;
    if (is_watched(machine)) {
        ww_lanes gaps;
        WW_EACH_LANE {
            gaps[lane] = 2 * (uint64_t)(int32_t)words[lane] + 1;
        }
        watch_gaps(machine, machine->step->comparison + place, gaps, zero);
    }
}

// An unsigned word also changes the outcome by wrapping round, so each side's sign is watched too.
void ww_watch_comparison(ww_machine *machine, const ww_lanes left, const ww_lanes right)
{
    const ww_step *step = machine->step;
    if (!is_watched(machine)) {
        return;
    }
    watch_gaps(machine, step->comparison, left, right);
    for (int side = 0; side < 2 && ww_can_wrap(step); side++) {
        if (step->inputs[side].number != WW_UNSET) {
            ww_watch_sign(machine, 1 + side, side == 0 ? left : right);
        }
    }
}

bool ww_is_repeating(const ww_visit *visit)
{
    return visit->watch && visit->watch->phase >= WEIGHTED;
}

static void set_phase(ww_warp *warp, ww_watch *watch, phase next)
{
    ww_watch **link = &warp->watches;
    while (*link && *link != watch) {
        link = &(*link)->next;
    }
    *link = *link ? watch->next : NULL;
    if (next != RESTING && next != WEIGHTED) {
        watch->next = warp->watches;
        warp->watches = watch;
    }
    warp->weight = watch->phase == WEIGHTED ? watch->outer_weight : warp->weight;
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
    if (visit->watch && visit->watch->phase != RESTING) {
        set_phase(machine->warp, visit->watch, RESTING);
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

// The registers that are live at the head, and the frame.
static bool choose_registers(const ww_warp *warp, const ww_loop *loop, ww_watch *watch)
{
    const int end = WW_FIRST_PREDICATE + warp->frame_words;
    watch->frame_words = warp->frame_words;
    watch->count = 0;
    for (int number = 0; number < end; number++) {
        const bool is_frame = number >= WW_FIRST_PREDICATE;
        if (!is_frame && !ww_set_has(&loop->live[WW_NEED_WEAK], number)) {
            continue;
        }
        if (watch->count == watch->capacity) {
            const int capacity = 2 * watch->capacity + 16;
            followed *more = realloc(watch->registers, (size_t)capacity * sizeof *more);
            if (!more) {
                return false;
            }
            watch->registers = more;
            watch->capacity = capacity;
        }
        watch->registers[watch->count++] = (followed){
            number, .is_needed = is_frame || ww_set_has(&loop->live[WW_NEED_FULL], number)};
    }
    return true;
}

// Takes the registers' values and strides. Gives whether all that are needed moved as they did in
// the window before. One that did not is left where it is by a jump.
static bool follow(const ww_warp *warp, const ww_loop *loop, ww_watch *watch)
{
    bool is_steady = watch->frame_words == warp->frame_words;
    for (followed *own = watch->registers; own < watch->registers + watch->count; own++) {
        const ww_register *now = &warp->registers[own->number];
        uint32_t changes = 0;
        for (int lane = 0; lane < WW_LANES; lane++) {
            const uint32_t stride = now->of[lane] - own->values[lane];
            changes |= (uint32_t)(stride != own->strides[lane]) << lane;
            own->strides[lane] = stride;
            own->values[lane] = now->of[lane];
        }
        changes &= watch->lanes;
        is_steady &= !own->is_needed ||
                     !((changes & now->known) | ((now->known ^ own->known) & watch->lanes));
        own->known = now->known;
        if (changes && watch->phase == SECOND) {
            memset(own->strides, 0, sizeof own->strides);
        }
    }
    for (int i = 0; i < WW_PREDICATES; i++) {
        const ww_truth now = warp->predicates[i];
        is_steady &= !ww_set_has(&loop->live[WW_NEED_FULL], WW_FIRST_PREDICATE + i) ||
                     !((now.bits ^ watch->predicates[i].bits) & now.known & watch->lanes);
        watch->predicates[i] = now;
    }
    return is_steady;
}

// Windows until a word would carry or change its sign, which a stride knows nothing of.
static double windows_to_overflow(const ww_watch *watch)
{
    double least = INFINITY;
    for (const followed *own = watch->registers; own < watch->registers + watch->count; own++) {
        WW_EACH_OF (own->is_needed ? watch->lanes & own->known : 0) {
            const double stride = (int32_t)own->strides[lane];
            const double place = own->values[lane] & INT32_MAX;
            if (stride != 0) {
                least = ww_min(least, (stride > 0 ? INT32_MAX - place : -place) / stride);
            }
        }
    }
    return floor(least);
}

// Windows until a comparison could come out otherwise: INFINITY for never, 0 if it cannot be told.
static double windows_to_flip(const ww_machine *machine, const ww_watch *watch, int number)
{
    const spread *before = &watch->before[number];
    const spread *now = &watch->now[number];
    const double low_stride = (double)(int64_t)((uint64_t)now->low - (uint64_t)before->low);
    const double high_stride = (double)(int64_t)((uint64_t)now->high - (uint64_t)before->high);
    if (!now->is_seen || !before->is_seen || (low_stride == 0 && high_stride == 0)) {
        return INFINITY;
    }
    return machine->program.compares_reals[number] || (now->low <= 0 && now->high >= 0) ? 0
           : now->low > 0 && low_stride < 0   ? floor(((double)now->low - 1) / -low_stride)
           : now->high < 0 && high_stride > 0 ? floor((-(double)now->high - 1) / high_stride)
                                              : INFINITY;
}

// A loop that does not repeat can still be sampled up to the end of its count. A comparison is
// taken for a count once it has pointed to the same trip twice. Where the loop may end otherwise,
// skipping adds trips that it would not make, so that is the last resort.
static double windows_to_sample(const ww_machine *machine, int loop)
{
    const double last_resort_share = 0.3;
    const ww_visit *visit = &machine->warp->visits[loop];
    ww_watch *watch = visit->watch;
    bool may_end_early = machine->program.loops[loop].exits > 1;
    double least = INFINITY;
    for (int i = 0; i < machine->program.comparison_count; i++) {
        const double ahead = windows_to_flip(machine, watch, i);
        const double end = visit->trips + ahead * watch->window;
        if (ahead > 0 && fabs(end - watch->ends[i]) <= watch->window) {
            least = ww_min(least, ahead);
        }
        watch->ends[i] = end;
        may_end_early |= ahead == 0 && machine->program.compares_reals[i];
    }
    const bool is_too_soon =
        may_end_early && machine->work < last_resort_share * machine->most_work;
    return isinf(least) || is_too_soon ? 0 : least;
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
        most = ww_min(most, windows_to_flip(machine, watch, i));
    }
    if (most == 0 && machine->work > machine->rough_after) {
        // Little enough at a time that a trend is followed.
        watch->is_rough = true;
        most = ww_min(windows_to_sample(machine, loop),
                      floor(visit->trips / watch->window / (is_alike ? 1 : 16)));
    }
    if (visit->has_guessed_exit) {
        const bool is_bounded = visit->has_known_exit || machine->request->unknown_trips > 0;
        const double left = ww_guessed_trips(machine, visit) - visit->trips;
        most = is_bounded ? ww_min(most, floor(left / watch->window)) : 0;
    }
    most = ww_min(most, windows_to_overflow(watch));
    if (isinf(most) && done->guesses == 0) {
        ww_halt(machine, "the loop at %#llx never ends with these arguments",
                ww_offset_of(machine, machine->at));
    }
    return isinf(most) ? 0 : most - 2; // the weighted window and the check are run
}

static void start_window(ww_machine *machine, const ww_visit *visit, phase next)
{
    ww_watch *watch = visit->watch;
    if (next != WEIGHTED && next != CHECKING) {
        spread *spare = watch->before;
        watch->before = watch->now;
        watch->now = spare;
    }
    memset(watch->now, 0, (size_t)machine->program.comparison_count * sizeof *watch->now);
    machine->work += watch->count + machine->program.comparison_count / WW_LANES;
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
        const spread now = watch->now[i];
        spread *then = &watch->before[i];
        *then = (spread){
            (int64_t)((uint64_t)now.low + ahead * ((uint64_t)now.low - (uint64_t)then->low)),
            (int64_t)((uint64_t)now.high + ahead * ((uint64_t)now.high - (uint64_t)then->high)),
            now.is_seen && then->is_seen};
    }
    start_window(machine, &warp->visits[loop], WEIGHTED);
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
    for (const followed *own = watch->registers; own < watch->registers + watch->count; own++) {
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
        const spread *now = &watch->now[i];
        const spread *predicted = &watch->before[i];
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
    set_phase(machine->warp, watch, RESTING);
}

static void end_window(ww_machine *machine, int loop)
{
    ww_warp *warp = machine->warp;
    ww_visit *visit = &warp->visits[loop];
    ww_watch *watch = visit->watch;
    const ww_loop *code = &machine->program.loops[loop];
    const ww_progress done = since(&warp->progress, &watch->start);
    if (watch->phase == RESTING) {
        const bool is_light = done.work < HEAVY_TRIP_WORK * watch->window;
        const bool is_hurried = machine->work > machine->rough_after;
        const int choice =
            is_hurried ? ww_min_int(watch->attempts + is_light, 1) : watch->attempts + is_light;
        watch->window = windows[ww_min_int(choice, WW_LENGTH(windows) - 1)];
        if (choose_registers(warp, code, watch)) {
            follow(warp, code, watch);
            start_window(machine, visit, FIRST);
        }
    } else if (watch->phase == FIRST) {
        follow(warp, code, watch);
        watch->earlier = done;
        start_window(machine, visit, SECOND);
    } else if (watch->phase == SECOND) {
        watch->skipped = windows_to_skip(machine, loop, follow(warp, code, watch), &done);
        if (watch->skipped >= LEAST_SKIPPED) {
            start_weighting(machine, loop);
        } else {
            rest(machine, visit, true);
        }
    } else if (watch->phase == WEIGHTED) {
        jump(machine, visit, &done);
        if (watch->is_rough) {
            rest(machine, visit, false);
        } else {
            start_window(machine, visit, CHECKING);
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
            calloc(1, sizeof *visit->watch + count * (2 * sizeof(spread) + sizeof(double)));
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
