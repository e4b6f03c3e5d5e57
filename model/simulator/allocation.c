// When blocks and warps get onto the SM, and what they give back.
#include "model/simulator/state.h"

ww_phase ww_sim_largest_needs(const ww_sim_kernel *kernel, int first_phase)
{
    ww_phase most = {0};
    for (int i = first_phase; i < kernel->phase_count; i++) {
        const ww_phase *phase = &kernel->phases[i];
        most.regs = phase->regs > most.regs ? phase->regs : most.regs;
        most.smem_bytes = phase->smem_bytes > most.smem_bytes ? phase->smem_bytes : most.smem_bytes;
    }
    return most;
}

static int add_block(ww_sim *sm)
{
    int slot = 0;
    while (sm->blocks[slot].unfinished > 0) {
        slot++;
    }
    int warps = sm->kernel->warps_per_block;
    sm->blocks[slot] = (ww_sim_block){.unstarted = warps,
                                      .unfinished = warps,
                                      .arrival = sm->blocks_arrived++,
                                      .stretch_start = sm->now + sm->machine->refill_cycles};
    sm->ranked[sm->block_count++] = slot;
    return slot;
}

static int block_still_starting(const ww_sim *sm)
{
    for (int i = 0; i < sm->block_count; i++) {
        if (sm->blocks[sm->ranked[i]].unstarted > 0) {
            return sm->ranked[i];
        }
    }
    return -1;
}

static bool room_for(const ww_sim *sm, int warps, int regs)
{
    return ww_size_of(sm->in_use) + warps <= sm->machine->warp_slots &&
           sm->regs_held + warps * regs <= sm->machine->regs;
}

// By block, all of a block's warps must fit at once; by warp, they start one at a time.
static void admit_statically(ww_sim *sm)
{
    const ww_sim_machine *machine = sm->machine;
    ww_phase needs = ww_sim_largest_needs(sm->kernel, 0);
    int at_once = machine->allocation == WW_ALLOCATION_BLOCK ? sm->kernel->warps_per_block : 1;
    while (room_for(sm, at_once, needs.regs)) {
        int block = block_still_starting(sm);
        if (block < 0) {
            if (sm->blocks_arrived == sm->kernel->blocks ||
                sm->block_count == machine->block_slots ||
                sm->smem_held + needs.smem_bytes > machine->smem_bytes) {
                return;
            }
            block = add_block(sm);
            sm->blocks[block].smem_held = needs.smem_bytes;
            sm->smem_held += needs.smem_bytes;
        }
        for (int i = 0; i < at_once; i++) {
            int warp = ww_sim_start_warp(sm, block);
            sm->warps[warp].regs_held = needs.regs;
            sm->regs_held += needs.regs;
            ww_sim_sleep(sm, warp, 1 + machine->refill_cycles);
        }
    }
}

// Under Zorua a warp needs only a logical slot to arrive; it then queues for the rest.
static void admit_virtually(ww_sim *sm)
{
    const ww_sim_zorua *zorua = &sm->machine->zorua;
    while (ww_size_of(sm->in_use) < zorua->knobs.logical_warps) {
        int block = block_still_starting(sm);
        if (block < 0) {
            if (sm->blocks_arrived == sm->kernel->blocks ||
                sm->block_count == zorua->knobs.logical_blocks) {
                break;
            }
            block = add_block(sm);
        }
        ww_sim_resume(sm, ww_only(ww_sim_start_warp(sm, block)), sm->machine->refill_cycles);
    }
    ww_sim_zorua_coordinate(sm);
}

void ww_sim_admit(ww_sim *sm)
{
    if (sm->machine->allocation == WW_ALLOCATION_ZORUA) {
        admit_virtually(sm);
    } else {
        admit_statically(sm);
    }
    ww_sim_rank_blocks(sm);
}

// Lets warps go on after a delay; under Zorua, once they have also cleared the queues.
void ww_sim_resume(ww_sim *sm, ww_warp_set warps, long delay_cycles)
{
    for (ww_warp_set left = warps; left; left &= left - 1) {
        if (sm->machine->allocation == WW_ALLOCATION_ZORUA) {
            sm->warps[ww_first_of(left)].wake_cycle = sm->now + 1 + delay_cycles;
            sm->queued[WW_FOR_SLOT] |= ww_only(ww_first_of(left));
        } else {
            ww_sim_sleep(sm, ww_first_of(left), 1 + delay_cycles);
        }
    }
}

static void free_warps(ww_sim *sm, ww_sim_block *block, ww_warp_set warps)
{
    for (ww_warp_set left = warps; left; left &= left - 1) {
        sm->regs_held -= sm->warps[ww_first_of(left)].regs_held;
    }
    block->warps &= ~warps;
    sm->in_use &= ~warps;
    sm->finished &= ~warps;
    sm->slot_holders &= ~warps;
    sm->regs_holders &= ~warps;
}

void ww_sim_release_warp(ww_sim *sm, int warp)
{
    int slot = sm->warps[warp].block;
    ww_sim_block *block = &sm->blocks[slot];
    sm->finished |= ww_only(warp);
    block->unfinished--;
    if (sm->machine->allocation != WW_ALLOCATION_BLOCK || block->unfinished == 0) {
        free_warps(sm, block, block->warps & sm->finished);
    }
    if (block->unfinished == 0) {
        sm->smem_held -= block->smem_held;
        sm->blocks_ended++;
        int kept = 0;
        for (int i = 0; i < sm->block_count; i++) {
            if (sm->ranked[i] != slot) {
                sm->ranked[kept++] = sm->ranked[i];
            }
        }
        sm->block_count = kept;
    }
    ww_sim_admit(sm);
}
