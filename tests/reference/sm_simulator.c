#include "tests/reference/sm_simulator.h"

#include <gsl/gsl_randist.h>
#include <stdlib.h>

#include "model/simulator/state.h"

// A program is straight runs of instructions, the last of each doing one of these.
typedef enum step_kind { STEP_LOAD, STEP_PHASE, STEP_BARRIER, STEP_EXIT } step_kind;

typedef struct sim_step {
    double position;
    step_kind kind;
} sim_step;

typedef struct seeded_warp {
    int step;
    int run_left;     // instructions up to the step
    double run_carry; // what rounding the runs has left over
    double pace;
    double dependence; // an instruction is waited for each time that this passes 1
} seeded_warp;

typedef struct seeded_run {
    const sim_kernel *kernel;
    sim_step *steps;
    seeded_warp warps[WW_SIM_MAX_WARPS];
} seeded_run;

ww_sim_machine sim_default_machine(void)
{
    const ww_policy_settings settings = ww_policy_defaults();
    return (ww_sim_machine){.schedulers = 2,
                            .fetch_ports = 1,
                            .memory_latency_cycles = 300,
                            .barrier_cycles = 20,
                            .refill_cycles = 50,
                            .warp_slots = 48,
                            .block_slots = 8,
                            .regs = 1024,
                            .smem_bytes = 49152,
                            .scheduler = WW_SCHEDULER_GTO,
                            .group_warps = settings.group_warps,
                            .zorua = {.knobs = settings.zorua,
                                      .swap_cache_bytes = 16384,
                                      .swap_hit_cycles = 30,
                                      .swap_service_cycles = 8}};
}

sim_kernel sim_default_kernel(void)
{
    return (sim_kernel){.blocks = 60,
                        .warps_per_block = 8,
                        .instructions = 400,
                        .alu_latency_cycles = 8,
                        .phase_count = 1,
                        .phases = {{.time_share = 1, .regs = 16}},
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
        calloc((size_t)kernel->loads + (size_t)kernel->barriers + WW_MAX_PHASES, sizeof *steps);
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
        done += kernel->phases[i].time_share;
        steps[count++] = (sim_step){length * done, STEP_PHASE};
    }
    steps[count++] = (sim_step){length, STEP_EXIT};
    qsort(steps, count, sizeof *steps, by_position);
    return steps;
}

static void draw_pace(const ww_sim *sm, seeded_warp *warp)
{
    const seeded_run *run = sm->kernel->context;
    warp->pace = 1 - run->kernel->skew + run->kernel->skew * gsl_ran_exponential(sm->random, 1);
}

static void begin_run(const seeded_run *run, seeded_warp *warp)
{
    double from = warp->step > 0 ? run->steps[warp->step - 1].position : 0;
    warp->run_carry += (run->steps[warp->step].position - from) * warp->pace;
    warp->run_left = warp->run_carry < 1 ? 1 : (int)(warp->run_carry + 0.5);
    warp->run_carry -= warp->run_left;
}

static void start(ww_sim *sm, int slot)
{
    seeded_run *run = sm->kernel->context;
    run->warps[slot] = (seeded_warp){0};
    draw_pace(sm, &run->warps[slot]);
    begin_run(run, &run->warps[slot]);
}

static void take_step(ww_sim *sm, int slot, long wait_cycles)
{
    seeded_run *run = sm->kernel->context;
    seeded_warp *warp = &run->warps[slot];
    switch (run->steps[warp->step++].kind) {
    case STEP_LOAD:
        sm->on_swap &= ~ww_only(slot);
        ww_sim_sleep(
            sm, slot,
            1 + wait_cycles +
                ww_sim_queue_for_memory(sm, slot, sm->machine->memory_service_cycles, warp->pace));
        break;
    case STEP_PHASE:
        ww_sim_end_phase(sm, slot, wait_cycles);
        break;
    case STEP_BARRIER:
        draw_pace(sm, warp);
        ww_sim_reach_barrier(sm, slot, 0);
        break;
    case STEP_EXIT:
        ww_sim_exit(sm, slot);
        return;
    }
    begin_run(run, warp);
}

static void issue(ww_sim *sm, int slot, long swap_cycles)
{
    seeded_run *run = sm->kernel->context;
    seeded_warp *warp = &run->warps[slot];
    long wait_cycles = swap_cycles;
    warp->dependence += run->kernel->dependent_share;
    if (warp->dependence >= 1) {
        warp->dependence -= 1;
        wait_cycles += run->kernel->alu_latency_cycles - 1 + ww_sim_table_cycles(sm);
    }
    if (--warp->run_left == 0) {
        take_step(sm, slot, wait_cycles);
    } else if (wait_cycles > 0) {
        ww_sim_sleep(sm, slot, 1 + wait_cycles);
    }
}

ww_sim_result sim_run(const ww_sim_machine *machine, const sim_kernel *kernel, unsigned long seed)
{
    static const ww_sim_program program = {start, issue, NULL};
    seeded_run run = {.kernel = kernel,
                      .steps = lay_out_program(kernel, machine->allocation == WW_ALLOCATION_ZORUA)};
    ww_sim_kernel stated = {.blocks = kernel->blocks,
                            .warps_per_block = kernel->warps_per_block,
                            .has_barriers = kernel->barriers > 0,
                            .phase_count = kernel->phase_count,
                            .register_accesses = kernel->register_accesses,
                            .shared_accesses = kernel->shared_accesses,
                            .program = &program,
                            .context = &run};
    for (int i = 0; i < kernel->phase_count; i++) {
        stated.phases[i] = kernel->phases[i];
    }
    const ww_sim_result result = ww_sim_run(machine, &stated, seed);
    free(run.steps);
    return result;
}
