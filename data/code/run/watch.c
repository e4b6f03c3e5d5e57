#include "data/code/run/watch.h"

#include <stdlib.h>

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
        ww_spread *seen = &watch->now[number];
        *seen = (ww_spread){seen->is_seen && seen->low < low ? seen->low : low,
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

// The registers that are live at the head, and the frame.
bool ww_choose_registers(const ww_warp *warp, const ww_loop *loop, ww_watch *watch)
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
            ww_followed *more = realloc(watch->registers, (size_t)capacity * sizeof *more);
            if (!more) {
                return false;
            }
            watch->registers = more;
            watch->capacity = capacity;
        }
        watch->registers[watch->count++] = (ww_followed){
            number, .is_needed = is_frame || ww_set_has(&loop->live[WW_NEED_FULL], number)};
    }
    return true;
}

// Takes the registers' values and strides. Gives whether all that are needed moved as they did in
// the window before. One that did not is left where it is by a jump.
bool ww_follow_registers(const ww_warp *warp, const ww_loop *loop, ww_watch *watch)
{
    bool is_steady = watch->frame_words == warp->frame_words;
    for (ww_followed *own = watch->registers; own < watch->registers + watch->count; own++) {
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
        if (changes && watch->phase == WW_WINDOW_SECOND) {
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
double ww_windows_to_overflow(const ww_watch *watch)
{
    double least = INFINITY;
    for (const ww_followed *own = watch->registers; own < watch->registers + watch->count; own++) {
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
double ww_windows_to_flip(const ww_machine *machine, const ww_watch *watch, int number)
{
    const ww_spread *before = &watch->before[number];
    const ww_spread *now = &watch->now[number];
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
double ww_windows_to_sample(const ww_machine *machine, int loop)
{
    const double last_resort_share = 0.3;
    const ww_visit *visit = &machine->warp->visits[loop];
    ww_watch *watch = visit->watch;
    bool may_end_early = machine->program.loops[loop].exits > 1;
    double least = INFINITY;
    for (int i = 0; i < machine->program.comparison_count; i++) {
        const double ahead = ww_windows_to_flip(machine, watch, i);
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
