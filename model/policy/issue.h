// A scheduler as the simulator runs it: which warp issues in one cycle.
#ifndef WW_MODEL_POLICY_ISSUE_H
#define WW_MODEL_POLICY_ISSUE_H

#include <stdbool.h>
#include <stdint.h>

// A bit for each of the SM's slots. Slot n belongs to scheduler n modulo their number.
typedef uint64_t ww_warp_set;

static inline ww_warp_set ww_only(int warp)
{
    return (ww_warp_set)1 << warp;
}

static inline int ww_first_of(ww_warp_set warps)
{
    return __builtin_ctzll(warps);
}

static inline int ww_size_of(ww_warp_set warps)
{
    return __builtin_popcountll(warps);
}

static inline int ww_next_in_turn(ww_warp_set warps, int last)
{
    const ww_warp_set later = warps & (~(ww_warp_set)1 << last);
    return ww_first_of(later ? later : warps);
}

// What one scheduler sees of its own warps.
typedef struct ww_issue_view {
    ww_warp_set ready; // never empty
    ww_warp_set soon;  // those too that wait for neither memory nor a barrier
    int last;          // that issued
    int most_urgent;   // of the ready: the first of the most urgent block, or of the oldest of such
    bool is_last_as_urgent;
    int group_slots; // the knob scheduler.group, times the schedulers
    int *memory;     // the scheduler's own; 0 at the start
} ww_issue_view;

typedef struct ww_issue_rule {
    int (*pick)(const ww_issue_view *view);
    // Of a block with that many warps at its barrier, the first since that cycle. Lower goes first;
    // NULL makes all equal.
    long (*urgency)(int waiting, long since_cycle);
    bool fetch_follows; // fetch serves the warp that will issue next, not each in turn
} ww_issue_rule;

static inline int ww_pick_greedily(const ww_issue_view *view)
{
    return (view->ready & ww_only(view->last)) && view->is_last_as_urgent ? view->last
                                                                          : view->most_urgent;
}

long ww_most_waiting_first(int waiting, long since_cycle);

#endif
