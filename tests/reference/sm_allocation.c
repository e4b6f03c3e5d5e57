// When blocks and warps get onto the SM, and what they give back.
#include "tests/reference/sm_state.h"

sim_phase sim_largest_needs(const sim_kernel *kernel, int first_phase)
{
    sim_phase most = {0};
    for (int i = first_phase; i < kernel->phase_count; i++) {
        const sim_phase *phase = &kernel->phases[i];
        most.regs = phase->regs > most.regs ? phase->regs : most.regs;
        most.smem_bytes = phase->smem_bytes > most.smem_bytes ? phase->smem_bytes : most.smem_bytes;
    }
    return most;
}

static int add_block(sim_state *sm)
{
    int slot = 0;
    while (sm->blocks[slot].unfinished > 0) {
        slot++;
    }
    int warps = sm->kernel->warps_per_block;
    sm->blocks[slot] = (sim_block){.unstarted = warps,
                                   .unfinished = warps,
                                   .arrival = sm->blocks_arrived++,
                                   .stretch_start = sm->now + sm->machine->refill_cycles};
    sm->ranked[sm->block_count++] = slot;
    return slot;
}

static int block_still_starting(const sim_state *sm)
{
    for (int i = 0; i < sm->block_count; i++) {
        if (sm->blocks[sm->ranked[i]].unstarted > 0) {
            return sm->ranked[i];
        }
    }
    return -1;
}

static bool room_for(const sim_state *sm, int warps, int regs)
{
    return ww_size_of(sm->in_use) + warps <= sm->machine->warp_slots &&
           sm->regs_held + warps * regs <= sm->machine->regs;
}

// By block, all of a block's warps must fit at once; by warp, they start one at a time.
static void admit_statically(sim_state *sm)
{
    const sim_machine *machine = sm->machine;
    sim_phase needs = sim_largest_needs(sm->kernel, 0);
    int at_once = machine->allocation == SIM_BY_BLOCK ? sm->kernel->warps_per_block : 1;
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
            int warp = sim_start_warp(sm, block);
            sm->warps[warp].regs_held = needs.regs;
            sm->regs_held += needs.regs;
            sim_sleep(sm, warp, 1 + machine->refill_cycles);
        }
    }
}

// Under Zorua a warp needs only a logical slot to arrive; it then queues for the rest.
static void admit_virtually(sim_state *sm)
{
    const sim_zorua *zorua = &sm->machine->zorua;
    while (ww_size_of(sm->in_use) < zorua->logical_warps) {
        int block = block_still_starting(sm);
        if (block < 0) {
            if (sm->blocks_arrived == sm->kernel->blocks ||
                sm->block_count == zorua->logical_blocks) {
                break;
            }
            block = add_block(sm);
        }
        sim_resume(sm, ww_only(sim_start_warp(sm, block)), sm->machine->refill_cycles);
    }
    sim_zorua_coordinate(sm);
}

void sim_admit(sim_state *sm)
{
    if (sm->machine->allocation == SIM_ZORUA) {
        admit_virtually(sm);
    } else {
        admit_statically(sm);
    }
    sim_rank_blocks(sm);
}

// Lets warps go on after a delay; under Zorua, once they have also cleared the queues.
void sim_resume(sim_state *sm, ww_warp_set warps, long delay_cycles)
{
    for (ww_warp_set left = warps; left; left &= left - 1) {
        if (sm->machine->allocation == SIM_ZORUA) {
            sm->warps[ww_first_of(left)].wake_cycle = sm->now + 1 + delay_cycles;
            sm->queued[QUEUE_SLOT] |= ww_only(ww_first_of(left));
        } else {
            sim_sleep(sm, ww_first_of(left), 1 + delay_cycles);
        }
    }
}

static void free_warps(sim_state *sm, sim_block *block, ww_warp_set warps)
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

void sim_release_warp(sim_state *sm, int warp)
{
    int slot = sm->warps[warp].block;
    sim_block *block = &sm->blocks[slot];
    sm->finished |= ww_only(warp);
    block->unfinished--;
    if (sm->machine->allocation != SIM_BY_BLOCK || block->unfinished == 0) {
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
    sim_admit(sm);
}
