// Zorua's coordinator: three queues, and the controller that sets how far they oversubscribe.
#include <math.h>

#include "model/simulator/state.h"

enum { BYTES_PER_WARP_REGISTER = 128 };

static int in_units(int amount, int unit)
{
    return (amount + unit - 1) / unit * unit;
}

static int regs_wanted(const ww_sim *sm, int warp)
{
    return in_units(sm->kernel->phases[sm->warps[warp].phase].regs,
                    sm->machine->zorua.knobs.regs_unit);
}

static int smem_wanted(const ww_sim *sm, int warp)
{
    return in_units(sm->kernel->phases[sm->warps[warp].phase].smem_bytes,
                    sm->machine->zorua.knobs.smem_unit_bytes);
}

// A block keeps the most that any of its warps past the scratchpad queue needs.
static void trim_smem(ww_sim *sm, ww_sim_block *block)
{
    int most = 0;
    for (ww_warp_set left = block->warps; left && most < block->smem_held; left &= left - 1) {
        int wanted = smem_wanted(sm, ww_first_of(left));
        most = wanted > most ? wanted : most;
    }
    if (most < block->smem_held) {
        sm->smem_held -= block->smem_held - most;
        block->smem_held = most;
    }
}

static bool may_grow(const ww_sim *sm, int held, int growth, int physical)
{
    return growth <= 0 || held + growth <= physical * (1 + sm->threshold);
}

static int held_by(const ww_sim *sm, const ww_sim_block *block, ww_zorua_queue queue)
{
    int regs = 0;
    for (ww_warp_set left = block->warps; left; left &= left - 1) {
        regs += sm->warps[ww_first_of(left)].regs_held;
    }
    return queue == WW_FOR_SMEM ? block->smem_held : regs;
}

// The most that a block may need at once to finish. With no barriers, one warp at a time will do.
static int claim_of(const ww_sim *sm, const ww_sim_block *block, ww_zorua_queue queue, int held)
{
    int phase = block->unstarted > 0 ? 0 : sm->kernel->phase_count - 1;
    for (ww_warp_set left = block->warps; left; left &= left - 1) {
        phase =
            sm->warps[ww_first_of(left)].phase < phase ? sm->warps[ww_first_of(left)].phase : phase;
    }
    ww_phase peak = ww_sim_largest_needs(sm->kernel, phase);
    if (queue == WW_FOR_SMEM) {
        return in_units(peak.smem_bytes, sm->machine->zorua.knobs.smem_unit_bytes);
    }
    int regs = in_units(peak.regs, sm->machine->zorua.knobs.regs_unit);
    int first = in_units(sm->kernel->phases[phase].regs, sm->machine->zorua.knobs.regs_unit);
    return sm->kernel->has_barriers ? block->unfinished * regs : held + regs - first;
}

// Warps that wait while they hold resources could deadlock. So a request must leave the blocks
// able to finish, oldest first, within the threshold: the banker's algorithm.
static bool is_safe(const ww_sim *sm, const ww_sim_block *asker, ww_zorua_queue queue, int growth)
{
    const ww_sim_machine *machine = sm->machine;
    double spare = queue == WW_FOR_SMEM ? machine->smem_bytes * (1 + sm->threshold) - sm->smem_held
                                        : machine->regs * (1 + sm->threshold) - sm->regs_held;
    spare -= growth;
    for (int age = 0; growth > 0 && spare >= 0 && &sm->blocks[sm->by_age[age]] != asker; age++) {
        const ww_sim_block *older = &sm->blocks[sm->by_age[age]];
        int held = held_by(sm, older, queue);
        if (claim_of(sm, older, queue, held) - held > spare) {
            return false;
        }
        spare += held;
    }
    return growth <= 0 || spare >= 0;
}

// Takes what the queue hands out, if the threshold allows it or the warp is forced through.
static bool clear_queue(ww_sim *sm, ww_zorua_queue queue, int warp, bool forced)
{
    const ww_sim_machine *machine = sm->machine;
    ww_sim_warp *state = &sm->warps[warp];
    ww_sim_block *block = &sm->blocks[state->block];
    int growth = 0;
    if (queue == WW_FOR_SLOT) {
        growth = !(sm->slot_holders & ww_only(warp));
        if (!forced && !may_grow(sm, ww_size_of(sm->slot_holders), growth, machine->warp_slots)) {
            return false;
        }
        sm->slot_holders |= ww_only(warp);
    } else if (queue == WW_FOR_SMEM) {
        growth = smem_wanted(sm, warp) - block->smem_held;
        if (!forced && !is_safe(sm, block, queue, growth)) {
            return false;
        }
        block->smem_held += growth > 0 ? growth : 0;
        sm->smem_held += growth > 0 ? growth : 0;
    } else {
        growth = regs_wanted(sm, warp) - state->regs_held;
        if (!forced && !is_safe(sm, block, queue, growth)) {
            return false;
        }
        state->regs_held += growth;
        sm->regs_held += growth;
        sm->regs_holders |= ww_only(warp);
    }
    sm->queued[queue] &= ~ww_only(warp);
    if (queue + 1 < WW_ZORUA_QUEUES) {
        sm->queued[queue + 1] |= ww_only(warp);
    } else {
        ww_sim_sleep(sm, warp, state->wake_cycle > sm->now ? state->wake_cycle - sm->now : 1);
    }
    return true;
}

static void order_by_age(ww_sim *sm)
{
    for (int i = 0; i < sm->block_count; i++) {
        int place = 0;
        for (int other = 0; other < sm->block_count; other++) {
            place += sm->blocks[sm->ranked[other]].arrival < sm->blocks[sm->ranked[i]].arrival;
        }
        sm->by_age[place] = sm->ranked[i];
    }
}

// Part of a block only holds registers at its first barrier. So such a block starts when all of it
// fits, or while the registers would last even with every warp at its peak.
static bool may_start(const ww_sim *sm, const ww_sim_block *block, int warp)
{
    if (!sm->kernel->has_barriers) {
        return true;
    }
    int peak =
        in_units(ww_sim_largest_needs(sm->kernel, 0).regs, sm->machine->zorua.knobs.regs_unit);
    int to_start = ww_size_of(block->warps & ~sm->regs_holders);
    return (ww_size_of(sm->regs_holders) + 1) * peak <= sm->machine->regs ||
           (block->unstarted == 0 &&
            is_safe(sm, block, WW_FOR_REGS, to_start * regs_wanted(sm, warp)));
}

// Older blocks go first, and no warp starts while an older one waits. The oldest block is always
// let through, since the threshold may have fallen below what is held.
static void scan_queues(ww_sim *sm)
{
    order_by_age(sm);
    bool older_waits = false;
    for (int age = 0; age < sm->block_count; age++) {
        const ww_sim_block *block = &sm->blocks[sm->by_age[age]];
        ww_warp_set queued =
            sm->queued[WW_FOR_SLOT] | sm->queued[WW_FOR_SMEM] | sm->queued[WW_FOR_REGS];
        bool any_waits = false;
        for (ww_warp_set left = block->warps & queued; left; left &= left - 1) {
            int warp = ww_first_of(left);
            bool is_new = !(sm->regs_holders & ww_only(warp));
            if (is_new && age > 0 && (older_waits || any_waits || !may_start(sm, block, warp))) {
                any_waits = true;
                continue;
            }
            for (ww_zorua_queue queue = WW_FOR_SLOT; queue < WW_ZORUA_QUEUES; queue++) {
                if ((sm->queued[queue] & ww_only(warp)) &&
                    !clear_queue(sm, queue, warp, age == 0)) {
                    any_waits = true;
                }
            }
        }
        older_waits |= any_waits;
    }
}

// The least used words are the ones swapped, whoever owns them.
static void place_swapped_state(ww_sim *sm)
{
    const ww_sim_machine *machine = sm->machine;
    double regs = fmax(0, sm->regs_held - machine->regs);
    double smem = fmax(0, sm->smem_held - machine->smem_bytes);
    double bytes = regs * BYTES_PER_WARP_REGISTER + smem;
    sm->swap_chance = machine->zorua.knobs.swap_heat *
                      (sm->kernel->register_accesses * regs / fmax(1, sm->regs_held) +
                       sm->kernel->shared_accesses * smem / fmax(1, sm->smem_held));
    sm->swap_miss_chance = 1 - machine->zorua.swap_cache_bytes / fmax(1, bytes);
}

void ww_sim_zorua_coordinate(ww_sim *sm)
{
    sm->slot_holders &= ~sm->at_barrier;
    for (int i = 0; i < sm->block_count; i++) {
        trim_smem(sm, &sm->blocks[sm->ranked[i]]);
    }
    if (sm->queued[WW_FOR_SLOT] | sm->queued[WW_FOR_SMEM] | sm->queued[WW_FOR_REGS]) {
        scan_queues(sm);
    }
    place_swapped_state(sm);
}

// The pipeline is stalled while a swapped operand is on its way, or requests queue for memory.
void ww_sim_zorua_count_cycles(ww_sim *sm, long cycles, bool issued)
{
    const ww_sim_zorua *zorua = &sm->machine->zorua;
    if (!issued) {
        ww_warp_set schedulable = sm->slot_holders & ~sm->queued[WW_FOR_SLOT] &
                                  ~sm->queued[WW_FOR_SMEM] & ~sm->queued[WW_FOR_REGS];
        bool pipeline_stalled =
            sm->on_swap ||
            sm->memory_free_cycle > (double)sm->now + sm->machine->memory_service_cycles;
        sm->idle_cycles += pipeline_stalled ? 0 : cycles;
        sm->memory_cycles +=
            pipeline_stalled || (schedulable && !(schedulable & ~sm->on_memory)) ? cycles : 0;
    }
    sm->tally.threshold += sm->threshold * (double)cycles;
    sm->epoch_cycles += cycles;
    if ((double)sm->epoch_cycles >= zorua->knobs.epoch_cycles) {
        const double lead = (double)(sm->idle_cycles - sm->memory_cycles);
        int direction =
            (lead > zorua->knobs.deadband_cycles) - (lead < -zorua->knobs.deadband_cycles);
        sm->threshold = fmin(fmax(sm->threshold + direction * zorua->knobs.step, 0),
                             zorua->knobs.max_threshold);
        sm->epoch_cycles = sm->idle_cycles = sm->memory_cycles = 0;
        ww_sim_zorua_coordinate(sm);
    }
}
