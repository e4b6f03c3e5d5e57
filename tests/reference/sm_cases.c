#include "tests/reference/sm_cases.h"

#include <gsl/gsl_rng.h>

// Enough for the simulated rate to repeat within about 1% from one seed to another.
enum { LEAST_INSTRUCTIONS = 400000, LEAST_GENERATIONS = 12 };

static double between(gsl_rng *random, double low, double high)
{
    return low + (high - low) * gsl_rng_uniform(random);
}

static double log_between(gsl_rng *random, double low, double high)
{
    return exp(between(random, log(low), log(high)));
}

static int whole_between(gsl_rng *random, int low, int high)
{
    return low + (int)gsl_rng_uniform_int(random, (unsigned long)high - (unsigned long)low + 1);
}

static void size_grid(sim_kernel *kernel, int resident_blocks)
{
    kernel->blocks =
        ww_max_int(LEAST_GENERATIONS * resident_blocks,
                   LEAST_INSTRUCTIONS / kernel->instructions / kernel->warps_per_block);
}

static sm_case draw_pipeline(gsl_rng *random, unsigned long seed)
{
    static const int block_warps[] = {1, 2, 4, 4, 6, 8, 8, 12, 16, 16, 24, 32};
    sm_case sm = {seed, sim_default_machine(), sim_default_kernel()};
    ww_sim_machine *machine = &sm.machine;
    sim_kernel *kernel = &sm.kernel;
    const int warps = block_warps[gsl_rng_uniform_int(random, WW_LENGTH(block_warps))];
    kernel->warps_per_block = warps;
    kernel->instructions = (int)log_between(random, 200, 1000);
    const int barriers = ww_max_int((int)(kernel->instructions / log_between(random, 25, 250)), 1);
    kernel->barriers = gsl_rng_uniform(random) < 0.2 || warps == 1 ? 0 : barriers;
    const int loads = ww_max_int((int)(kernel->instructions / log_between(random, 15, 300)), 1);
    kernel->loads = gsl_rng_uniform(random) < 0.1 ? 0 : loads;
    kernel->skew = between(random, 0.05, 0.6);
    kernel->dependent_share = between(random, 0.2, 1);

    const int pairs = whole_between(random, 1, 2);
    machine->schedulers = 2 * pairs;
    machine->fetch_ports = pairs;
    kernel->alu_latency_cycles = whole_between(random, 4, 12);
    machine->memory_latency_cycles = (int)log_between(random, 100, 600);
    // Memory is from a tenth as busy as the issue to twice as busy.
    machine->memory_service_cycles =
        log_between(random, 0.1, 2) * kernel->instructions / machine->schedulers / loads;
    machine->barrier_cycles = 20 + 2 * warps;
    machine->refill_cycles = (int)log_between(random, 20, 300);
    return sm;
}

static gsl_rng *seeded(unsigned long seed)
{
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    gsl_rng_set(random, seed + 1);
    return random;
}

sm_case scheduler_case(unsigned long seed)
{
    gsl_rng *random = seeded(seed);
    sm_case sm = draw_pipeline(random, seed);
    const int warps = sm.kernel.warps_per_block;
    sm.machine.warp_slots = WW_SIM_MAX_WARPS;
    sm.machine.block_slots = whole_between(random, 1, ww_min_int(16, WW_SIM_MAX_WARPS / warps));
    // Most have fetch as wide as the issue; the rest twice as wide, or a single port.
    const double fetch = gsl_rng_uniform(random);
    sm.machine.fetch_ports = fetch < 0.2   ? sm.machine.schedulers
                             : fetch < 0.4 ? 1
                                           : sm.machine.fetch_ports;
    size_grid(&sm.kernel, sm.machine.block_slots);
    gsl_rng_free(random);
    return sm;
}

// One phase has the peak of both resources.
static void draw_phases(gsl_rng *random, int regs, int smem_bytes, sim_kernel *kernel)
{
    static const double smem_shares[] = {0, 0.25, 0.5, 1};
    kernel->phase_count = whole_between(random, 1, 4);
    const int peak = whole_between(random, 0, kernel->phase_count - 1);
    double total = 0;
    for (int i = 0; i < kernel->phase_count; i++) {
        const double regs_share = between(random, 0.35, 0.9);
        const double smem_share = smem_shares[gsl_rng_uniform_int(random, 4)];
        kernel->phases[i] =
            (ww_phase){between(random, 0.2, 1), i == peak ? regs : (int)(regs * regs_share),
                       i == peak ? smem_bytes : (int)(smem_bytes * smem_share)};
        total += kernel->phases[i].time_share;
    }
    for (int i = 0; i < kernel->phase_count; i++) {
        kernel->phases[i].time_share /= total;
    }
}

// On the SMs of Zorua's paper: Fermi for half the cases, and its Kepler and Maxwell.
sm_case allocation_case(unsigned long seed)
{
    gsl_rng *random = seeded(seed);
    sm_case sm = draw_pipeline(random, seed);
    const int warps = sm.kernel.warps_per_block;
    const int generation = whole_between(random, 0, 3);
    if (generation >= 2) {
        sm.machine.warp_slots = 64;
        sm.machine.block_slots = 16;
        sm.machine.regs = 2048;
        sm.machine.smem_bytes = generation == 2 ? 49152 : 65536;
    }
    const int regs = whole_between(random, 16, ww_min_int(63, sm.machine.regs / warps));
    const int smem_bytes = (int)log_between(random, 1024, 32768);
    const bool has_smem = gsl_rng_uniform(random) < 0.6;
    draw_phases(random, regs, has_smem ? smem_bytes : 0, &sm.kernel);
    sm.kernel.shared_accesses = has_smem ? 0.1 : 0;
    size_grid(&sm.kernel, ww_min_int(16, WW_SIM_MAX_WARPS / warps));
    gsl_rng_free(random);
    return sm;
}

simulated_core fitted_core(void)
{
    return (simulated_core){
#define FITTED(name, value, help) value,
#include "tests/reference/sm_fitted.def"
#undef FITTED
    };
}

ww_tenancy tenancy_of_case(const sm_case *sm)
{
    const ww_sim_machine *machine = &sm->machine;
    const sim_kernel *kernel = &sm->kernel;
    ww_tenancy tenancy = {.warps_per_block = kernel->warps_per_block,
                          .phase_count = kernel->phase_count,
                          .shared_accesses = kernel->shared_accesses,
                          .instructions = (double)kernel->instructions * kernel->warps_per_block *
                                          kernel->blocks,
                          .warp_size = 32,
                          .warp_slots = machine->warp_slots,
                          .block_slots = machine->block_slots,
                          .regs = machine->regs,
                          .smem_bytes = machine->smem_bytes,
                          .static_warps = machine->warp_slots,
                          .static_blocks = machine->block_slots,
                          .least_blocks = 1,
                          .most_blocks = WW_MAX_WARPS_PER_SM / kernel->warps_per_block,
                          .alu_latency_cycles = kernel->alu_latency_cycles,
                          .most_waited_share = 1,
                          .swap = {.cached_bytes = machine->zorua.swap_cache_bytes,
                                   .hit_cycles = machine->zorua.swap_hit_cycles,
                                   .miss_cycles = machine->memory_latency_cycles,
                                   .port_service_cycles = machine->zorua.swap_service_cycles}};
    for (int i = 0; i < kernel->phase_count; i++) {
        const ww_phase *phase = &kernel->phases[i];
        tenancy.phases[i] = *phase;
        tenancy.static_warps = ww_min_int(tenancy.static_warps, machine->regs / phase->regs);
        tenancy.static_blocks = ww_min_int(tenancy.static_blocks,
                                           machine->smem_bytes / ww_max_int(phase->smem_bytes, 1));
    }
    return tenancy;
}

// The counterpart of model/demands/demands.c for the simulated SM, with whole blocks resident.
ww_sm_problem problem_of_case(const sm_case *sm, const simulated_core *core)
{
    const ww_sim_machine *machine = &sm->machine;
    const sim_kernel *kernel = &sm->kernel;
    const ww_tenancy tenancy = tenancy_of_case(sm);
    const double phases = kernel->barriers + 1;
    const double instructions = kernel->instructions / phases;
    const double rounds = (double)kernel->loads / kernel->instructions;
    const double service = rounds * machine->memory_service_cycles;
    const double latency = rounds * machine->memory_latency_cycles;
    const double together = core->lockstep * latency / ww_max(rounds * instructions, 1);
    // Every second instruction empties the buffer, and decoding takes a cycle unless it is waited
    // for.
    const double dependency = 1 + kernel->dependent_share * (kernel->alu_latency_cycles - 1) +
                              (1 - kernel->dependent_share) / 2;
    const double at_barrier = kernel->barriers / phases;
    // A block's requests come in one burst, so it uses memory and the issue partly in turn.
    const double burst = core->burst * (kernel->warps_per_block - 1) *
                         ww_min(service, 1.0 / machine->schedulers) /
                         (1 + rounds * instructions * rounds * instructions);
    ww_sm_problem problem = {
        .network = {.schedulers = machine->schedulers,
                    .alone_cycles = dependency + latency - together + service,
                    .service_cycles = {[WW_SERVER_SCHEDULER] = 1, [WW_SERVER_L2] = service},
                    .regularity = {[WW_SERVER_SCHEDULER] = core->scheduler_regularity,
                                   [WW_SERVER_L2] = core->memory_regularity}},
        .cycle = {.blocks = ww_min_int(tenancy.static_blocks,
                                       tenancy.static_warps / kernel->warps_per_block),
                  .warps_per_block = kernel->warps_per_block,
                  .phase_instructions = instructions,
                  .skew = kernel->skew * (dependency + latency) /
                          (dependency + latency - together + service)},
        .dependency_cycles = dependency,
        .memory_cycles = latency - together + service,
        .memory_rounds = rounds,
        .issue_share = 1,
        .barrier_share = at_barrier,
        .barrier_pause_cycles = at_barrier * machine->barrier_cycles,
        .refill_pause_cycles = (1 - at_barrier) * machine->refill_cycles,
        .memory_pause_cycles = (together + burst) * instructions,
        .station_cycles = {
            [WW_STATION_ISSUE] = 1.0 / machine->schedulers, [WW_STATION_L2] = service}};
    problem.cycle.skew = ww_min(problem.cycle.skew, 1);
    problem.cycle.pause_cycles =
        problem.barrier_pause_cycles + problem.refill_pause_cycles + problem.memory_pause_cycles;
    return problem;
}

ww_sm_state model_case(const sm_case *sm, const simulated_core *core, ww_policy_settings settings)
{
    const ww_allocation_policy *allocation = ww_allocation_policy_of(&settings);
    ww_sm_problem problem = problem_of_case(sm, core);
    ww_sm_state state = {0};
    settings.fetch_width = 2.0 * sm->machine.fetch_ports / sm->machine.schedulers;
    if (allocation->admit) {
        const ww_tenancy tenancy = tenancy_of_case(sm);
        const ww_admission admission = allocation->admit(&tenancy, &problem, &settings);
        problem.cycle.blocks = admission.blocks;
        allocation->burden(&tenancy, &admission, &settings, &problem, &state.policy);
    }
    ww_scheduler_policy_of(&settings)->solve(&problem, &settings, &state);
    return state;
}

ww_sim_result simulate_case(const sm_case *sm, const ww_policy_settings *settings)
{
    ww_sim_machine machine = sm->machine;
    machine.scheduler = settings->scheduler;
    machine.group_warps = settings->group_warps;
    machine.allocation = settings->allocation;
    return sim_run(&machine, &sm->kernel, sm->seed + 1);
}
