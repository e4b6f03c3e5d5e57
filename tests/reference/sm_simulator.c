// The pipeline: what a warp does with an issue slot, cycle by cycle.
#include <gsl/gsl_randist.h>
#include <math.h>
#include <stdlib.h>

#include "tests/reference/sm_state.h"

sim_machine sim_default_machine(void)
{
    return (sim_machine){.schedulers = 2,
                         .fetch_ports = 1,
                         .alu_latency_cycles = 8,
                         .memory_latency_cycles = 300,
                         .barrier_cycles = 20,
                         .refill_cycles = 50,
                         .warp_slots = 48,
                         .block_slots = 8,
                         .regs = 1024,
                         .smem_bytes = 49152,
                         .scheduler = WW_SCHEDULER_GTO,
                         .group_warps = 8,
                         .zorua = {.logical_warps = 64,
                                   .logical_blocks = 16,
                                   .regs_unit = 4,
                                   .smem_unit_bytes = 1024,
                                   .table_cycles = 2,
                                   .threshold = 0.1,
                                   .step = 0.04,
                                   .max_threshold = 1,
                                   .deadband_cycles = 16,
                                   .epoch_cycles = 2048,
                                   .swap_heat = 0.1,
                                   .swap_cache_bytes = 16384,
                                   .swap_hit_cycles = 30,
                                   .swap_service_cycles = 8}};
}

sim_kernel sim_default_kernel(void)
{
    return (sim_kernel){.blocks = 60,
                        .warps_per_block = 8,
                        .instructions = 400,
                        .phase_count = 1,
                        .phases = {{.share = 1, .regs = 16}},
                        .register_accesses = 3};
}

static int by_position(const void *a, const void *b)
{
    const sim_step *first = a;
    const sim_step *second = b;
    if (first->position != second->position) {
        return first->position < second->position ? -1 : 1;
    }
    return (int)first->kind - (int)second->kind;
}

// Each load opens the run of arithmetic that uses it.
static sim_step *lay_out_program(const sim_kernel *kernel, bool with_phases)
{
    sim_step *steps =
        calloc((size_t)kernel->loads + (size_t)kernel->barriers + SIM_MAX_PHASES, sizeof *steps);
    if (!steps) {
        abort();
    }
    double length = kernel->instructions;
    size_t count = 0;
    for (int i = 0; i < kernel->loads; i++) {
        steps[count++] =
            (sim_step){(1 - kernel->loadless_share) * length * i / kernel->loads + 0.5, STEP_LOAD};
    }
    for (int i = 1; i <= kernel->barriers; i++) {
        steps[count++] = (sim_step){length * i / (kernel->barriers + 1), STEP_BARRIER};
    }
    double done = 0;
    for (int i = 0; with_phases && i + 1 < kernel->phase_count; i++) {
        done += kernel->phases[i].share;
        steps[count++] = (sim_step){length * done, STEP_PHASE};
    }
    steps[count++] = (sim_step){length, STEP_EXIT};
    qsort(steps, count, sizeof *steps, by_position);
    return steps;
}

static void draw_pace(sim_state *sm, sim_warp *warp)
{
    warp->pace = 1 - sm->kernel->skew + sm->kernel->skew * gsl_ran_exponential(sm->random, 1);
}

static void begin_run(const sim_state *sm, sim_warp *warp)
{
    double from = warp->step > 0 ? sm->steps[warp->step - 1].position : 0;
    warp->run_carry += (sm->steps[warp->step].position - from) * warp->pace;
    warp->run_left = warp->run_carry < 1 ? 1 : (int)(warp->run_carry + 0.5);
    warp->run_carry -= warp->run_left;
}

void sim_sleep(sim_state *sm, int warp, long cycles)
{
    sm->warps[warp].wake_cycle = sm->now + cycles;
    sm->wheel[(sm->now + cycles) % WHEEL_CYCLES] |= ww_only(warp);
}

// A new warp goes to the scheduler that has the fewest.
int sim_start_warp(sim_state *sm, int block)
{
    ww_warp_set free_slots = 0;
    for (int i = 0; i < sm->machine->schedulers; i++) {
        ww_warp_set own = sm->of_scheduler[i] & ~sm->in_use;
        free_slots = ww_size_of(own) > ww_size_of(free_slots) ? own : free_slots;
    }
    int warp = ww_first_of(free_slots);
    sm->warps[warp] = (sim_warp){.block = block};
    draw_pace(sm, &sm->warps[warp]);
    begin_run(sm, &sm->warps[warp]);
    sm->in_use |= ww_only(warp);
    sm->filled &= sm->machine->fetch_ports ? ~ww_only(warp) : ~(ww_warp_set)0;
    sm->blocks[block].warps |= ww_only(warp);
    sm->blocks[block].unstarted--;
    return warp;
}

static long memory_cycles(sim_state *sm, int warp, double service_cycles, double pace)
{
    double start = fmax(sm->memory_free_cycle, (double)sm->now);
    sm->memory_free_cycle = start + service_cycles;
    sm->on_memory |= ww_only(warp);
    return lround(sm->memory_free_cycle + sm->machine->memory_latency_cycles * pace) - sm->now;
}

static long swap_cycles(sim_state *sm, int warp)
{
    if (sm->swap_chance == 0 || gsl_rng_uniform(sm->random) >= sm->swap_chance) {
        return 0;
    }
    sm->tally.swap_accesses++;
    sm->on_swap |= ww_only(warp);
    const sim_zorua *zorua = &sm->machine->zorua;
    bool misses = gsl_rng_uniform(sm->random) < sm->swap_miss_chance;
    return misses ? memory_cycles(sm, warp, zorua->swap_service_cycles, 1) : zorua->swap_hit_cycles;
}

static void end_stretch(sim_state *sm, sim_block *block, bool is_last_warp)
{
    double cycles = (double)(sm->now + 1 - block->stretch_start);
    block->stretch_cycles += cycles;
    if (is_last_warp) {
        sm->tally.divergence += 1 - block->stretch_cycles / (cycles * sm->kernel->warps_per_block);
        sm->tally.stretches++;
        block->stretch_cycles = 0;
        block->stretch_start = sm->now + 1 + sm->machine->barrier_cycles;
    }
}

static void arrive_at_barrier(sim_state *sm, int warp)
{
    sim_block *block = &sm->blocks[sm->warps[warp].block];
    block->first_waiting = block->waiting ? block->first_waiting : sm->now;
    block->waiting |= ww_only(warp);
    sm->at_barrier |= ww_only(warp);
    bool is_last = ww_size_of(block->waiting) == sm->kernel->warps_per_block;
    end_stretch(sm, block, is_last);
    if (is_last) {
        sm->tally.at_barrier += sm->machine->barrier_cycles * sm->kernel->warps_per_block;
        sm->at_barrier &= ~block->waiting;
        sim_resume(sm, block->waiting, sm->machine->barrier_cycles);
        block->waiting = 0;
    }
    sim_rank_blocks(sm);
}

// Who is resident, waiting or finished changes only at a step.
static void bring_tally_up_to_date(sim_state *sm)
{
    double cycles = (double)sm->now - sm->tally.cycles;
    sm->tally.cycles += cycles;
    sm->tally.resident += cycles * ww_size_of(sm->in_use);
    sm->tally.at_barrier += cycles * ww_size_of(sm->at_barrier);
    sm->tally.finished += cycles * ww_size_of(sm->finished);
}

static void take_step(sim_state *sm, int index, long wait_cycles)
{
    sim_warp *warp = &sm->warps[index];
    step_kind kind = sm->steps[warp->step++].kind;
    bring_tally_up_to_date(sm);
    sm->on_memory &= ~ww_only(index);
    sm->on_swap &= ~ww_only(index);
    switch (kind) {
    case STEP_LOAD:
        sim_sleep(sm, index,
                  1 + wait_cycles +
                      memory_cycles(sm, index, sm->machine->memory_service_cycles, warp->pace));
        break;
    case STEP_PHASE:
        warp->phase++;
        sim_resume(sm, ww_only(index), wait_cycles);
        break;
    case STEP_BARRIER:
        draw_pace(sm, warp);
        arrive_at_barrier(sm, index);
        break;
    case STEP_EXIT:
        end_stretch(sm, &sm->blocks[warp->block], sm->blocks[warp->block].unfinished == 1);
        sim_release_warp(sm, index);
        return;
    }
    begin_run(sm, warp);
    if (kind != STEP_LOAD && sm->machine->allocation == SIM_ZORUA) {
        sim_zorua_coordinate(sm);
    }
}

static void issue(sim_state *sm, int index)
{
    const sim_machine *machine = sm->machine;
    sim_warp *warp = &sm->warps[index];
    sm->tally.instructions++;
    if (machine->fetch_ports && --warp->buffered == 0) {
        sm->filled &= ~ww_only(index);
    }
    long wait_cycles = swap_cycles(sm, index);
    warp->dependence += sm->kernel->dependent_share;
    if (warp->dependence >= 1) {
        warp->dependence -= 1;
        wait_cycles += machine->alu_latency_cycles - 1;
        wait_cycles += machine->allocation == SIM_ZORUA ? machine->zorua.table_cycles : 0;
    }
    if (--warp->run_left == 0) {
        sm->ready &= ~ww_only(index);
        take_step(sm, index, wait_cycles);
    } else if (wait_cycles > 0) {
        sm->ready &= ~ww_only(index);
        sim_sleep(sm, index, 1 + wait_cycles);
    }
}

static void run_cycle(sim_state *sm)
{
    ww_warp_set *due = &sm->wheel[sm->now % WHEEL_CYCLES];
    ww_warp_set woken = 0;
    for (ww_warp_set left = *due; left; left &= left - 1) {
        woken |=
            sm->warps[ww_first_of(left)].wake_cycle == sm->now ? ww_only(ww_first_of(left)) : 0;
    }
    *due &= ~woken;
    sm->ready |= woken;
    sm->on_memory &= ~woken;
    sm->on_swap &= ~woken;

    bool issued = false;
    for (int i = 0; i < sm->machine->schedulers && (sm->ready & sm->filled); i++) {
        ww_warp_set candidates = sm->ready & sm->filled & sm->of_scheduler[i];
        if (candidates) {
            sm->last_issued[i] = sim_pick_warp(sm, i, candidates);
            issue(sm, sm->last_issued[i]);
            issued = true;
        }
    }
    if (sm->decoding | (sm->in_use & ~sm->finished & ~sm->filled)) {
        sim_fetch(sm);
    }
    if (sm->machine->allocation == SIM_ZORUA) {
        sim_zorua_count_cycle(sm, issued);
    }
    sm->now++;
}

static sim_result result_between(const sim_tally *start, const sim_tally *end, long cycles)
{
#define GROWTH(field) (end->field - start->field)
    return (sim_result){.cycles = (double)cycles,
                        .instructions_per_cycle = GROWTH(instructions) / GROWTH(cycles),
                        .resident_warps = GROWTH(resident) / GROWTH(cycles),
                        .barrier_share = GROWTH(at_barrier) / GROWTH(resident),
                        .exit_share = GROWTH(finished) / GROWTH(resident),
                        .phase_divergence = GROWTH(divergence) / GROWTH(stretches),
                        .threshold = GROWTH(threshold) / GROWTH(cycles),
                        .swap_accesses = GROWTH(swap_accesses) / GROWTH(instructions)};
#undef GROWTH
}

sim_result sim_run(const sim_machine *machine, const sim_kernel *kernel, unsigned long seed)
{
    sim_state sm = {
        .machine = machine,
        .kernel = kernel,
        .rule =
            &ww_scheduler_policy_of(&(ww_policy_settings){.scheduler = machine->scheduler})->rule,
        .random = gsl_rng_alloc(gsl_rng_taus2),
        .steps = lay_out_program(kernel, machine->allocation == SIM_ZORUA),
        .filled = ~(ww_warp_set)0,
        .threshold = machine->zorua.threshold};
    gsl_rng_set(sm.random, seed);
    for (int warp = 0; warp < SIM_MAX_WARPS; warp++) {
        sm.of_scheduler[warp % machine->schedulers] |= ww_only(warp);
    }
    sim_admit(&sm);

    while (sm.blocks_ended < kernel->blocks / 5) {
        run_cycle(&sm);
    }
    bring_tally_up_to_date(&sm);
    sim_tally start = sm.tally;
    while (sm.blocks_arrived < kernel->blocks) {
        run_cycle(&sm);
    }
    bring_tally_up_to_date(&sm);
    sim_tally end = sm.tally;
    while (sm.blocks_ended < kernel->blocks) {
        run_cycle(&sm);
    }
    bring_tally_up_to_date(&sm);
    if (end.stretches == start.stretches) {
        start = (sim_tally){0};
        end = sm.tally;
    }
    gsl_rng_free(sm.random);
    free(sm.steps);
    return result_between(&start, &end, sm.now);
}
