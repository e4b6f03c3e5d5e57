// The cycle: who wakes, who issues, and where warps wait for each other.
#include "model/simulator/state.h"

static bool is_virtual(const ww_sim *sm)
{
    return sm->machine->allocation == WW_ALLOCATION_ZORUA;
}

void ww_sim_sleep(ww_sim *sm, int warp, long cycles)
{
    sm->ready &= ~ww_only(warp);
    sm->warps[warp].wake_cycle = sm->now + cycles;
    sm->wheel[(sm->now + cycles) % WW_WHEEL_CYCLES] |= ww_only(warp);
}

// A new warp goes to the scheduler that has the fewest.
int ww_sim_start_warp(ww_sim *sm, int block)
{
    ww_warp_set free_slots = 0;
    for (int i = 0; i < sm->machine->schedulers; i++) {
        const ww_warp_set own = sm->of_scheduler[i] & ~sm->in_use;
        free_slots = ww_size_of(own) > ww_size_of(free_slots) ? own : free_slots;
    }
    const int warp = ww_first_of(free_slots);
    sm->warps[warp] = (ww_sim_warp){.block = block};
    sm->kernel->program->start(sm, warp);
    sm->in_use |= ww_only(warp);
    ww_sim_flush(sm, warp);
    sm->blocks[block].warps |= ww_only(warp);
    sm->blocks[block].unstarted--;
    return warp;
}

long ww_sim_queue_for_memory(ww_sim *sm, int warp, double service_cycles, double pace)
{
    sm->memory_free_cycle = ww_max(sm->memory_free_cycle, (double)sm->now) + service_cycles;
    sm->on_memory |= ww_only(warp);
    return lround(sm->memory_free_cycle + sm->machine->memory_latency_cycles * pace) - sm->now;
}

static long swap_cycles(ww_sim *sm, int warp)
{
    if (sm->swap_chance == 0 || gsl_rng_uniform(sm->random) >= sm->swap_chance) {
        return 0;
    }
    sm->tally.swap_accesses++;
    sm->on_swap |= ww_only(warp);
    const ww_sim_zorua *zorua = &sm->machine->zorua;
    return gsl_rng_uniform(sm->random) < sm->swap_miss_chance
               ? ww_sim_queue_for_memory(sm, warp, zorua->swap_service_cycles, 1)
               : zorua->swap_hit_cycles;
}

// Who is resident, waiting or finished changes only where a warp stops.
static void bring_tally_up_to_date(ww_sim *sm)
{
    const double cycles = (double)sm->now - sm->tally.cycles;
    sm->tally.cycles += cycles;
    sm->tally.resident += cycles * ww_size_of(sm->in_use);
    sm->tally.at_barrier += cycles * ww_size_of(sm->at_barrier);
    sm->tally.finished += cycles * ww_size_of(sm->finished);
}

static void stop(ww_sim *sm, int warp)
{
    bring_tally_up_to_date(sm);
    sm->ready &= ~ww_only(warp);
    sm->on_memory &= ~ww_only(warp);
    sm->on_swap &= ~ww_only(warp);
}

// The last warp to reach a barrier or its exit ends the block's stretch, and frees those that wait.
static void end_stretch(ww_sim *sm, ww_sim_block *block, bool is_last)
{
    const double cycles = (double)(sm->now + 1 - block->stretch_start);
    const int barrier_cycles = sm->machine->barrier_cycles;
    block->stretch_cycles += cycles;
    if (!is_last) {
        return;
    }
    sm->tally.divergence += 1 - block->stretch_cycles / (cycles * sm->kernel->warps_per_block);
    sm->tally.stretches++;
    block->stretch_cycles = 0;
    block->stretch_start = sm->now + 1 + barrier_cycles;
    sm->tally.at_barrier += barrier_cycles * ww_size_of(block->waiting);
    sm->at_barrier &= ~block->waiting;
    for (; block->waiting; block->waiting &= block->waiting - 1) {
        const int warp = ww_first_of(block->waiting);
        const long own_cycles = sm->warps[warp].wake_cycle - sm->now;
        ww_sim_resume(sm, ww_only(warp), own_cycles > barrier_cycles ? own_cycles : barrier_cycles);
    }
}

void ww_sim_reach_barrier(ww_sim *sm, int warp, long wait_cycles)
{
    ww_sim_block *block = &sm->blocks[sm->warps[warp].block];
    stop(sm, warp);
    sm->warps[warp].wake_cycle = sm->now + wait_cycles;
    block->first_waiting = block->waiting ? block->first_waiting : sm->now;
    block->waiting |= ww_only(warp);
    sm->at_barrier |= ww_only(warp);
    end_stretch(sm, block, ww_size_of(block->waiting) == block->unfinished);
    ww_sim_rank_blocks(sm);
    if (is_virtual(sm)) {
        ww_sim_zorua_coordinate(sm);
    }
}

void ww_sim_end_phase(ww_sim *sm, int warp, long wait_cycles)
{
    stop(sm, warp);
    sm->warps[warp].phase++;
    ww_sim_resume(sm, ww_only(warp), wait_cycles);
    ww_sim_zorua_coordinate(sm);
}

void ww_sim_exit(ww_sim *sm, int warp)
{
    ww_sim_block *block = &sm->blocks[sm->warps[warp].block];
    stop(sm, warp);
    end_stretch(sm, block, ww_size_of(block->waiting) == block->unfinished - 1);
    ww_sim_release_warp(sm, warp);
}

static void wake(ww_sim *sm)
{
    ww_warp_set *due = &sm->wheel[sm->now % WW_WHEEL_CYCLES];
    ww_warp_set woken = 0;
    for (ww_warp_set left = *due; left; left &= left - 1) {
        woken |=
            sm->warps[ww_first_of(left)].wake_cycle == sm->now ? ww_only(ww_first_of(left)) : 0;
    }
    *due &= ~woken;
    sm->ready |= woken;
    sm->on_memory &= ~woken;
    sm->on_swap &= ~woken;
}

static bool issue(ww_sim *sm, int scheduler)
{
    const ww_sim_program *program = sm->kernel->program;
    ww_warp_set candidates = sm->ready & sm->filled & sm->of_scheduler[scheduler];
    candidates =
        candidates && program->able ? program->able(sm, scheduler, candidates) : candidates;
    if (!candidates) {
        return false;
    }
    const int warp = sm->last_issued[scheduler] = ww_sim_pick_warp(sm, scheduler, candidates);
    sm->tally.instructions++;
    if (--sm->warps[warp].buffered == 0) {
        ww_sim_flush(sm, warp);
    }
    program->issue(sm, warp, swap_cycles(sm, warp));
    return true;
}

// With nothing to issue or fetch, the cycles until that changes are all alike.
static long idle_cycles(const ww_sim *sm)
{
    // Zorua's controller tells the cycles before the memory queue empties from those after.
    const long emptied = (long)ceil(sm->memory_free_cycle - sm->machine->memory_service_cycles);
    long until = emptied > sm->now && emptied < sm->retry_cycle ? emptied : sm->retry_cycle;
    for (ww_warp_set left = sm->in_use & ~sm->ready; left; left &= left - 1) {
        const long cycle = sm->warps[ww_first_of(left)].wake_cycle;
        until = cycle > sm->now && cycle < until ? cycle : until;
    }
    return until - sm->now;
}

static void run_cycle(ww_sim *sm)
{
    const int schedulers = sm->machine->schedulers;
    wake(sm);
    sm->retry_cycle = sm->now + WW_WHEEL_CYCLES;
    bool issued = false;
    for (int i = 0, next = sm->first_scheduler; i < schedulers && (sm->ready & sm->filled); i++) {
        issued |= issue(sm, next);
        next = next + 1 < schedulers ? next + 1 : 0;
    }
    const bool fetches = sm->decoding | (sm->in_use & ~sm->finished & ~sm->filled);
    if (fetches) {
        ww_sim_fetch(sm);
    }
    long cycles = issued || fetches ? 1 : idle_cycles(sm);
    if (is_virtual(sm)) {
        // An epoch's last cycle is run alone, since a new threshold may let warps go.
        const double left = sm->machine->zorua.knobs.epoch_cycles - (double)sm->epoch_cycles;
        cycles = (long)ww_clamp(left - 1, 1, (double)cycles);
        ww_sim_zorua_count_cycles(sm, cycles, issued);
    }
    sm->now += cycles;
}

static ww_sim_tally run_until(ww_sim *sm, const int *blocks, int wanted)
{
    while (*blocks < wanted) {
        run_cycle(sm);
    }
    bring_tally_up_to_date(sm);
    return sm->tally;
}

static ww_sim_result result_between(const ww_sim_tally *start, const ww_sim_tally *end)
{
#define GROWTH(field) (end->field - start->field)
    return (ww_sim_result){.instructions_per_cycle = GROWTH(instructions) / GROWTH(cycles),
                           .resident_warps = GROWTH(resident) / GROWTH(cycles),
                           .barrier_share = GROWTH(at_barrier) / GROWTH(resident),
                           .exit_share = GROWTH(finished) / GROWTH(resident),
                           .phase_divergence = GROWTH(divergence) / GROWTH(stretches),
                           .threshold = GROWTH(threshold) / GROWTH(cycles),
                           .swap_accesses = GROWTH(swap_accesses) / GROWTH(instructions)};
#undef GROWTH
}

ww_sim_result ww_sim_run(const ww_sim_machine *machine, const ww_sim_kernel *kernel,
                         unsigned long seed)
{
    ww_sim sm = {
        .machine = machine,
        .kernel = kernel,
        .rule =
            &ww_scheduler_policy_of(&(ww_policy_settings){.scheduler = machine->scheduler})->rule,
        .random = gsl_rng_alloc(gsl_rng_taus2),
        .filled = ~(ww_warp_set)0,
        .threshold = machine->zorua.knobs.threshold};
    gsl_rng_set(sm.random, seed);
    for (int warp = 0; warp < WW_SIM_MAX_WARPS; warp++) {
        sm.of_scheduler[warp % machine->schedulers] |= ww_only(warp);
    }
    ww_sim_admit(&sm);
    const ww_sim_tally start = run_until(&sm, &sm.blocks_ended, kernel->blocks / 5);
    const ww_sim_tally end = run_until(&sm, &sm.blocks_arrived, kernel->blocks);
    const ww_sim_tally all = run_until(&sm, &sm.blocks_ended, kernel->blocks);
    gsl_rng_free(sm.random);
    ww_sim_result result = end.stretches > start.stretches
                               ? result_between(&start, &end)
                               : result_between(&(ww_sim_tally){0}, &all);
    result.cycles = all.cycles;
    result.instructions = all.instructions;
    return result;
}
