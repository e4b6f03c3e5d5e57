// Which warp issues, and which is fetched for.
#include "tests/reference/sm_state.h"

// Lower is more urgent.
static long urgency(const sim_state *sm, int slot)
{
    const sim_block *block = &sm->blocks[slot];
    return sm->rule->urgency ? sm->rule->urgency(ww_size_of(block->waiting), block->first_waiting)
                             : 0;
}

static bool goes_before(const sim_state *sm, int a, int b)
{
    long lead = urgency(sm, a);
    long other = urgency(sm, b);
    return lead != other ? lead < other : sm->blocks[a].arrival < sm->blocks[b].arrival;
}

// One block moves at a time, so an insertion sort is a single pass.
void sim_rank_blocks(sim_state *sm)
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

static int most_urgent(const sim_state *sm, ww_warp_set candidates)
{
    const int *slot = sm->ranked;
    while (!(sm->blocks[*slot].warps & candidates)) {
        slot++;
    }
    return ww_first_of(sm->blocks[*slot].warps & candidates);
}

int sim_pick_warp(sim_state *sm, int scheduler, ww_warp_set candidates)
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
static int critical_warp(const sim_state *sm, ww_warp_set empty)
{
    ww_warp_set due = empty & (sm->ready | sm->wheel[(sm->now + 1) % WHEEL_CYCLES] |
                               sm->wheel[(sm->now + 2) % WHEEL_CYCLES]);
    return most_urgent(sm, due ? due : empty);
}

// What is fetched in one cycle is decoded in the next, and can issue in the one after.
void sim_fetch(sim_state *sm)
{
    sm->filled |= sm->decoding;
    sm->decoding = 0;
    ww_warp_set empty = sm->in_use & ~sm->finished & ~sm->filled;
    for (int port = 0; port < sm->machine->fetch_ports && empty; port++) {
        int warp = sm->rule->fetch_follows ? critical_warp(sm, empty)
                                           : ww_next_in_turn(empty, sm->last_fetched);
        sm->last_fetched = warp;
        sm->warps[warp].buffered = 2;
        sm->decoding |= ww_only(warp);
        empty &= ~ww_only(warp);
    }
}
