// Segments in the model: against sums worked out by hand, and against the SM simulator.
#include <stdio.h>

#include "tests/reference/sm_simulator.h"
#include "tests/support/kernels.h"
#include "tests/support/testing.h"

static double time_of(const ww_profile *profile, const ww_gpu *gpu)
{
    return prepared_on(profile, gpu, WW_BLIND).baseline.time_us;
}

static void add_segment(ww_profile *profile, double instructions, double loads, double in_flight)
{
    ww_segment *segment = &profile->segments.of[profile->segments.count++];
    *segment = (ww_segment){.repeats = 1,
                            .chain = {.share[WW_LINK_ISSUE] = 1, .loads_in_flight = in_flight}};
    for (int part = 0; part < WW_PART_COUNT; part++) {
        segment->share[part] = part == WW_PART_LOADS || part == WW_PART_READS ? loads : instructions;
    }
}

// Every load reads whole lines from DRAM.
static void add_loads(ww_profile *profile, double loads, double words)
{
    profile->count[WW_GLOBAL_LOADS] = loads;
    profile->count[WW_GLOBAL_LOAD_WORDS] = loads * words;
    profile->count[WW_DRAM_READ_BYTES] = loads * words * WW_LINE_BYTES;
    profile->count[WW_DRAM_WRITE_BYTES] = 0;
}

// Arithmetic, a barrier, then a stream. Shared memory sets how many blocks are resident.
static ww_profile two_stages(const ww_gpu *gpu, int resident, double fp32, double loads)
{
    enum { WAVES = 4, THREADS = 512 };
    const int64_t grid = (int64_t)gpu->sm_count * resident * WAVES;
    const double warps = (double)grid * THREADS / 32;
    ww_profile profile = bare_kernel(THREADS, grid, 32, 0);
    profile.launch.smem_dynamic_bytes = gpu->smem_per_sm_bytes / resident * 3 / 4;
    const double all = fp32 + loads + warps;
    profile.count[WW_INSTRUCTIONS] = all;
    profile.count[WW_FP32] = fp32;
    profile.count[WW_BARRIERS] = warps;
    add_loads(&profile, loads, 4);
    add_segment(&profile, (fp32 + warps) / all, 0, 1);
    add_segment(&profile, loads / all, 1, 8);
    profile.segments.of[0].share[WW_PART_FP32] = 1;
    profile.segments.of[1].share[WW_PART_FP32] = 0;
    return profile;
}

// The work that takes that long by itself.
static void size_stages(const ww_gpu *gpu, double compute_us, double memory_us, double *fp32,
                        double *loads)
{
    const ww_profile computing = two_stages(gpu, 1, 1e9, 1);
    const ww_profile streaming = two_stages(gpu, 1, 1, 1e7);
    *fp32 = 1e9 * compute_us / time_of(&computing, gpu);
    *loads = 1e7 * memory_us / time_of(&streaming, gpu);
}

static void stages_add_up_for_one_block_and_overlap_for_several(void **state)
{
    const ww_gpu gpu = gpu_named("a100");
    double fp32 = 0;
    double loads = 0;
    size_stages(&gpu, 918, 2018, &fp32, &loads);
    ww_profile alone = two_stages(&gpu, 1, fp32, loads);
    const ww_profile several = two_stages(&gpu, 4, fp32, loads);
    printf("%g %g\n", time_of(&alone, &gpu), time_of(&several, &gpu));
    assert_within_share(time_of(&alone, &gpu), 918 + 2018, 0.05);
    assert_within_share(time_of(&several, &gpu), 2018, 0.05);
    // With no barrier, warps drift apart within the block.
    alone.count[WW_BARRIERS] = 0;
    assert_within_share(time_of(&alone, &gpu), 2018, 0.05);
}

static void an_edit_to_the_totals_carries_through(void **state)
{
    const ww_gpu gpu = gpu_named("a100");
    double fp32 = 0;
    double loads = 0;
    size_stages(&gpu, 918, 2018, &fp32, &loads);
    ww_profile profile = two_stages(&gpu, 1, fp32, loads);
    profile.count[WW_DRAM_READ_BYTES] *= 2;
    assert_within_share(time_of(&profile, &gpu), 918 + 2 * 2018, 0.05);
}

static void segments_of_one_mix_cost_nothing(void **state)
{
    const ww_gpu gpu = gpu_named("a100");
    ww_profile profile = two_stages(&gpu, 1, 1e9, 1e5);
    profile.segments.count = 0;
    add_segment(&profile, 1, 1, 4);
    const double whole_us = time_of(&profile, &gpu);
    profile.segments.count = 0;
    add_segment(&profile, 0.5, 0.5, 4);
    add_segment(&profile, 0.5, 0.5, 4);
    assert_within_share(time_of(&profile, &gpu), whole_us, 1e-3);
}

// One warp on each SM, whose time is its waits for DRAM.
static ww_profile lone_reader(const ww_gpu *gpu, double in_flight)
{
    ww_profile profile = bare_kernel(32, gpu->sm_count, 80, 2e4);
    add_loads(&profile, 1e4 * gpu->sm_count, 1);
    add_segment(&profile, 1, 1, in_flight);
    profile.segments.of[0].chain.live_regs = 80;
    return profile;
}

static void a_lone_warp_waits_once_for_each_batch(void **state)
{
    const ww_gpu gpu = gpu_named("rtx3090");
    const double trip_us = gpu.l2_latency_cycles / gpu.clock_mhz + gpu.dram_extra_latency_ns / 1e3;
    const ww_profile chase = lone_reader(&gpu, 1);
    const ww_profile batched = lone_reader(&gpu, 4);
    assert_within_share(time_of(&chase, &gpu), 1e4 * trip_us, 0.05);
    assert_within_share(time_of(&batched, &gpu), 1e4 * trip_us / 4, 0.15);
}

// Half way from 80 live registers to 16, five of nine loads are left in flight.
static void a_register_cap_takes_loads_out_of_flight(void **state)
{
    ww_gpu gpu = gpu_named("rtx3090");
    const ww_spill_rung rungs[] = {{.regs_cap = 48, .regs_used = 48},
                                   {.regs_cap = 80, .regs_used = 80}};
    const ww_spill_ladder no_spills = {.architecture = 86,
                                       .block_threads = WW_UNSET,
                                       .block_width = WW_UNSET,
                                       .regs_as_written = 80,
                                       .regs_needed = 80,
                                       .rung_count = 2,
                                       .rungs = rungs};
    ww_profile profile = lone_reader(&gpu, 9);
    profile.ladder = &no_spills;
    const ww_prepared prepared = prepared_on(&profile, &gpu, WW_BLIND);
    ww_config config;
    ww_config_init(&config);
    config.regs_cap = 48;
    ww_prediction capped;
    ww_evaluate(&prepared, &gpu, &config, &capped);
    const ww_profile five = lone_reader(&gpu, 5);
    assert_within_share(capped.time_us, time_of(&five, &gpu), 1e-3);
    assert_true(capped.time_us > 1.5 * prepared.baseline.time_us);
}

// The simulated kernel loads in its first half and not in its second. The model is given the same
// memory service and latency, and its slowdown against evenly spread loads is compared.
static double modelled_slowdown(int resident, const sim_machine *machine, const sim_kernel *kernel)
{
    ww_gpu gpu = gpu_named("a100");
    gpu.sm_count = 1;
    gpu.max_blocks_per_sm = resident;
    gpu.l2_partitions = 1;
    gpu.l2_latency_cycles = machine->memory_latency_cycles;
    gpu.dram_extra_latency_ns = 0;
    gpu.sm_l2_bytes_per_cycle = WW_LINE_BYTES / machine->memory_service_cycles;
    ww_profile profile =
        bare_kernel(32 * kernel->warps_per_block, kernel->blocks, 16, kernel->instructions);
    const double warps = kernel->blocks * kernel->warps_per_block;
    profile.count[WW_BARRIERS] = warps;
    add_loads(&profile, warps * kernel->loads, 1);
    add_segment(&profile, 0.5, 0.5, 1);
    add_segment(&profile, 0.5, 0.5, 1);
    const double even_us = time_of(&profile, &gpu);
    profile.segments.count = 0;
    add_segment(&profile, 0.5, 1, 1);
    add_segment(&profile, 0.5, 0, 1);
    printf("model even %g staged %g; ", even_us * gpu.clock_mhz / kernel->blocks, time_of(&profile, &gpu) * gpu.clock_mhz / kernel->blocks); return time_of(&profile, &gpu) / even_us;
}

static void the_simulator_agrees_on_what_stages_cost(void **state)
{
    static const int residents[] = {1, 2, 4};
    static const double memory_over_issue[] = {0.5, 1, 2};
    for (size_t i = 0; i < WW_LENGTH(residents) * WW_LENGTH(memory_over_issue); i++) {
        sim_machine machine = sim_default_machine();
        sim_kernel kernel = sim_default_kernel();
        kernel.blocks = 48;
        kernel.warps_per_block = 16;
        kernel.instructions = 2000;
        kernel.loads = 40;
        kernel.barriers = 1;
        kernel.skew = 0.05; kernel.dependent_share = 1.0 / 6;
        machine.schedulers = 4; machine.alu_latency_cycles = 4;
        machine.fetch_ports = 0;
        machine.warp_slots = SIM_MAX_WARPS;
        machine.block_slots = residents[i % WW_LENGTH(residents)];
        machine.memory_latency_cycles = 100;
        machine.memory_service_cycles = memory_over_issue[i / WW_LENGTH(residents)] *
                                        kernel.instructions / machine.schedulers / kernel.loads;
        const double even = sim_run(&machine, &kernel, i).instructions_per_cycle;
        kernel.loadless_share = 0.5;
        const double slowdown = even / sim_run(&machine, &kernel, i).instructions_per_cycle;
        const double modelled = modelled_slowdown(machine.block_slots, &machine, &kernel);
        printf("gto %g ", 32000 / even * slowdown); machine.scheduler = SIM_LRR; printf("lrr %g ", 32000 / sim_run(&machine, &kernel, i).instructions_per_cycle);
        printf("%d %g: %g %g\n", machine.block_slots, machine.memory_service_cycles, slowdown, modelled);
        assert_within_share(modelled, slowdown, 0.5);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stages_add_up_for_one_block_and_overlap_for_several),
        cmocka_unit_test(an_edit_to_the_totals_carries_through),
        cmocka_unit_test(segments_of_one_mix_cost_nothing),
        cmocka_unit_test(a_lone_warp_waits_once_for_each_batch),
        cmocka_unit_test(a_register_cap_takes_loads_out_of_flight),
        cmocka_unit_test(the_simulator_agrees_on_what_stages_cost)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
