// Which warp issues, and which is fetched for.
#include "model/simulator/state.h"

// Lower is more urgent.
static long urgency(const ww_sim *sm, int slot)
{
    const ww_sim_block *block = &sm->blocks[slot];
    return sm->rule->urgency ? sm->rule->urgency(ww_size_of(block->waiting), block->first_waiting)
                             : 0;
}

static bool goes_before(const ww_sim *sm, int a, int b)
{
    long lead = urgency(sm, a);
    long other = urgency(sm, b);
    return lead != other ? lead < other : sm->blocks[a].arrival < sm->blocks[b].arrival;
}

// One block moves at a time, so an insertion sort is a single pass.
void ww_sim_rank_blocks(ww_sim *sm)
{
    for (int i = 1; i < sm->block_count; i++) {
        int moved = sm->ranked[i];
        int place = i;
        for (; place > 0 && goes_before(sm, moved, sm->ranked[place - 1]); place--) {
            sm->ranked[place] = sm->ranked[place - 1];
        }
        sm->ranked[place] = moved;
    }
}

static int most_urgent(const ww_sim *sm, ww_warp_set candidates)
{
    const int *slot = sm->ranked;
    while (!(sm->blocks[*slot].warps & candidates)) {
        slot++;
    }
    return ww_first_of(sm->blocks[*slot].warps & candidates);
}

int ww_sim_pick_warp(ww_sim *sm, int scheduler, ww_warp_set candidates)
{
    const int last = sm->last_issued[scheduler];
    const int best = most_urgent(sm, candidates);
    const ww_warp_set waiting = sm->finished | sm->at_barrier | sm->on_memory;
    const ww_issue_view view = {.ready = candidates,
                                .soon = candidates |
                                        (sm->of_scheduler[scheduler] & sm->in_use & ~waiting),
                                .last = last,
                                .most_urgent = best,
                                .is_last_as_urgent = urgency(sm, sm->warps[last].block) ==
                                                     urgency(sm, sm->warps[best].block),
                                .group_slots = sm->machine->group_warps * sm->machine->schedulers,
                                .memory = &sm->remembered[scheduler]};
    return sm->rule->pick(&view);
}

// Critical-fetch-first serves the warps that could issue once decoded, in the order that they
// would.
static int critical_warp(const ww_sim *sm, ww_warp_set empty)
{
    ww_warp_set due = empty & (sm->ready | sm->wheel[(sm->now + 1) % WW_WHEEL_CYCLES] |
                               sm->wheel[(sm->now + 2) % WW_WHEEL_CYCLES]);
    return most_urgent(sm, due ? due : empty);
}

void ww_sim_flush(ww_sim *sm, int warp)
{
    sm->filled &= sm->machine->fetch_ports > 0 ? ~ww_only(warp) : ~(ww_warp_set)0;
}

// What is fetched in one cycle is decoded in the next, and can issue in the one after.
void ww_sim_fetch(ww_sim *sm)
{
    sm->filled |= sm->decoding;
    sm->decoding = 0;
    ww_warp_set empty = sm->in_use & ~sm->finished & ~sm->filled;
    sm->fetch_credit += sm->machine->fetch_ports;
    const int ports = (int)sm->fetch_credit;
    sm->fetch_credit -= ports;
    for (int port = 0; port < ports && empty; port++) {
        int warp = sm->rule->fetch_follows ? critical_warp(sm, empty)
                                           : ww_next_in_turn(empty, sm->last_fetched);
        sm->last_fetched = warp;
        sm->warps[warp].buffered = WW_SIM_BUFFERED;
        sm->decoding |= ww_only(warp);
        empty &= ~ww_only(warp);
    }
}
