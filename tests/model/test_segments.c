// Segments in the model: against sums worked out by hand, and against the SM simulator.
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
        segment->share[part] =
            part == WW_PART_LOADS || part == WW_PART_READS ? loads : instructions;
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
    assert_within_share(time_of(&alone, &gpu), 918 + 2018, 0.05);
    assert_within_share(time_of(&several, &gpu), 2018, 0.05);
    assert_int_equal(prepared_on(&alone, &gpu, WW_BLIND).baseline.bottleneck, WW_STATION_DRAM);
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

// An SM with the simulated one's memory, as its port to L2, and blocks that load in one half.
static double modelled_block_cycles(const ww_sim_machine *machine, const sim_kernel *kernel)
{
    ww_gpu gpu = gpu_named("a100");
    gpu.sm_count = 1;
    gpu.max_blocks_per_sm = machine->block_slots;
    gpu.l2_partitions = 1;
    gpu.l2_latency_cycles = machine->memory_latency_cycles;
    gpu.dram_extra_latency_ns = 0;
    gpu.sm_l2_bytes_per_cycle = WW_LINE_BYTES / machine->memory_service_cycles;
    ww_profile profile =
        bare_kernel(32 * kernel->warps_per_block, kernel->blocks, 16, kernel->instructions);
    const double warps = kernel->blocks * kernel->warps_per_block;
    profile.hints.arrival_skew = kernel->skew;
    profile.count[WW_BARRIERS] = warps;
    add_loads(&profile, warps * kernel->loads, 1);
    add_segment(&profile, 0.5, 1, 1);
    add_segment(&profile, 0.5, 0, 1);
    return time_of(&profile, &gpu) * gpu.clock_mhz / kernel->blocks;
}

// Several blocks are compared where uneven warps let them drift apart. Blocks that are exactly
// alike stay in step in the simulator, which the model does not follow.
static void the_simulator_agrees_on_what_stages_cost(void **state)
{
    static const struct {
        int resident;
        int warps;
        double skew;
    } shapes[] = {{1, 16, 0.05}, {1, 32, 0.05}, {2, 8, 0.4}, {4, 8, 0.4}, {8, 4, 0.4}};
    static const double memory_over_issue[] = {0.5, 1, 2};
    ww_sim_machine machine = sim_default_machine();
    machine.schedulers = 4;
    machine.fetch_ports = 0;
    machine.memory_latency_cycles = 100;
    machine.warp_slots = WW_SIM_MAX_WARPS;
    sim_kernel kernel = sim_default_kernel();
    kernel.instructions = 1000;
    kernel.alu_latency_cycles = 4;
    kernel.loads = 20;
    kernel.barriers = 1;
    kernel.loadless_share = 0.5;
    kernel.dependent_share = 1.0 / 6; // the model's issue gap of a cycle and a half
    for (size_t i = 0; i < WW_LENGTH(shapes) * WW_LENGTH(memory_over_issue); i++) {
        const size_t shape = i % WW_LENGTH(shapes);
        machine.block_slots = shapes[shape].resident;
        machine.memory_service_cycles = memory_over_issue[i / WW_LENGTH(shapes)] *
                                        kernel.instructions / machine.schedulers / kernel.loads;
        kernel.blocks = 16 * machine.block_slots;
        kernel.warps_per_block = shapes[shape].warps;
        kernel.skew = shapes[shape].skew;
        const double simulated = sim_run(&machine, &kernel, i).cycles / kernel.blocks;
        assert_within_share(modelled_block_cycles(&machine, &kernel), simulated, 0.15);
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
