#include "data/code/segmenting.h"

#include <stdlib.h>
#include <string.h>

#include "data/code/chains.h"
#include "model/kernel/segments.h"

// Stands for loads that are never waited for.
static const double most_loads_in_flight = 1000;

// The share of each kind of work that would have to move for the two to have the same mix.
static double unlikeness(const ww_stretch *a, const ww_stretch *b, const ww_stretch *whole)
{
    const double own = ww_ratio(a->work[WW_PART_INSTRUCTIONS],
                                a->work[WW_PART_INSTRUCTIONS] + b->work[WW_PART_INSTRUCTIONS]);
    double moved = 0;
    for (int part = 0; part < WW_PART_COUNT; part++) {
        const double excess = fabs(a->work[part] - own * (a->work[part] + b->work[part]));
        // A kind that is rare matters less than its shares say.
        moved += ww_ratio(excess, sqrt(whole->work[part]));
    }
    return moved;
}

// Stretches of the same mix take as long together as apart, so little is lost by joining them.
static void join_likest(ww_stretch *kept, int count, const ww_stretch *whole)
{
    int first = 0;
    int second = 1;
    double least = INFINITY;
    for (int a = 0; a < count; a++) {
        for (int b = a + 1; b < count; b++) {
            const double loss = unlikeness(&kept[a], &kept[b], whole);
            if (loss < least) {
                least = loss;
                first = a;
                second = b;
            }
        }
    }
    ww_stretch_add(&kept[first], &kept[second], 1);
    memmove(kept + second, kept + second + 1, (size_t)(count - second - 1) * sizeof *kept);
}

static ww_segment segment_of(const ww_stretch *own, const ww_stretch *whole, double warps)
{
    ww_segment segment = {.repeats = ww_ratio(own->runs, warps)};
    const double instructions = own->work[WW_PART_INSTRUCTIONS];
    for (int part = 0; part < WW_PART_COUNT; part++) {
        // Work that a what-if adds, of a kind that the code has none of, follows the instructions.
        segment.share[part] = whole->work[part] > 0
                                  ? own->work[part] / whole->work[part]
                                  : instructions / whole->work[WW_PART_INSTRUCTIONS];
    }
    ww_chain *chain = &segment.chain;
    for (int link = 0; link < WW_LINK_COUNT; link++) {
        const double of_kind = own->work[ww_part_of_link((ww_link)link)];
        chain->share[link] = of_kind > 0 ? ww_clamp(own->links[link] / of_kind, 0, 1) : 1;
    }
    const double loads = own->work[WW_PART_LOADS];
    const double waits = ww_max(own->load_waits, loads / most_loads_in_flight);
    chain->loads_in_flight = loads > 0 ? loads / waits : 1;
    chain->covered_cycles = own->load_waits > 0 ? ww_max(own->covered_cycles / waits, 0) : 0;
    chain->live_regs = ww_max(own->live_regs, 0);
    return segment;
}

static void make_segments(const ww_stretches *stretches, ww_segments *segments)
{
    ww_stretch whole = {0};
    for (int i = 0; i < stretches->count; i++) {
        ww_stretch_add(&whole, &stretches->of[i], 1);
    }
    const double placed = whole.work[WW_PART_INSTRUCTIONS];
    ww_stretch_add(&whole, &stretches->loose, 1);
    ww_stretch kept[WW_MAX_SEGMENTS + 1];
    int count = 0;
    for (int i = 0; i < stretches->count; i++) {
        const double instructions = stretches->of[i].work[WW_PART_INSTRUCTIONS];
        if (instructions > 0) {
            kept[count] = stretches->of[i];
            ww_stretch_add(&kept[count++], &stretches->loose, instructions / placed);
        }
        if (count > WW_MAX_SEGMENTS) {
            join_likest(kept, count--, &whole);
        }
    }
    for (; segments->count < count; segments->count++) {
        segments->of[segments->count] =
            segment_of(&kept[segments->count], &whole, stretches->of[stretches->count - 1].runs);
    }
}

bool ww_segments_of(const ww_listing *listing, const ww_counters *counters, ww_segments *segments,
                    ww_error *error)
{
    *segments = (ww_segments){0};
    if (!(ww_counters_sum(counters, WW_EXECUTIONS) > 0)) {
        return true;
    }
    ww_stretches stretches;
    const bool ok = ww_follow_chains(listing, counters, &stretches, error);
    if (ok) {
        make_segments(&stretches, segments);
    }
    free(stretches.of);
    return ok;
}
