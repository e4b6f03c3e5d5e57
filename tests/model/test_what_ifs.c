// Each expected value is derived by hand from the GPU's published rates.
#include "model/question/assumptions.h"
#include "model/question/knobs.h"
#include "tests/support/kernels.h"
#include "tests/support/testing.h"

static ww_prediction blind(const ww_profile *profile, const ww_gpu *gpu)
{
    return prepared_on(profile, gpu, WW_BLIND).baseline;
}

static ww_prediction with(const ww_profile *profile, const ww_gpu *gpu, const char *knob_name,
                          double value)
{
    ww_error error;
    const ww_prepared prepared = prepared_on(profile, gpu, WW_ANCHORED);
    ww_scenario scenario = {.gpu = *gpu};
    ww_config_init(&scenario.config);
    ww_knob_set(ww_knob_find(knob_name, &error), &scenario, value);
    ww_prediction prediction;
    ww_evaluate(&prepared, &scenario.gpu, &scenario.config, &prediction);
    return prediction;
}

static ww_profile multiply_adds(int block_threads, int64_t grid_blocks, ww_count pipe)
{
    ww_profile profile = bare_kernel(block_threads, grid_blocks, 32, 1e5);
    profile.count[pipe] = profile.count[WW_INSTRUCTIONS];
    return profile;
}

static ww_profile stream(int block_threads, int64_t grid_blocks)
{
    ww_profile profile = bare_kernel(block_threads, grid_blocks, 32, 400);
    profile.count[WW_GLOBAL_LOAD_WORDS] = profile.count[WW_GLOBAL_LOADS] =
        profile.count[WW_INSTRUCTIONS] / 4;
    profile.count[WW_DRAM_READ_BYTES] = 128 * profile.count[WW_GLOBAL_LOADS];
    return profile;
}

static void a_saturated_pipe_sets_the_time(void **state)
{
    const ww_gpu gpu = gpu_named("a100");
    const ww_profile profile = multiply_adds(256, 8640, WW_FP64);
    const ww_prediction prediction = blind(&profile, &gpu);
    // 32 FP64 lanes on each of 108 SMs at 1410 MHz.
    assert_within_share(prediction.time_us, 1e5 * 256 * 8640 / (32.0 * 108 * 1410), 0.03);
    assert_int_equal(prediction.bottleneck, WW_STATION_FP64);
    assert_within_share(with(&profile, &gpu, "clock", 705).time_us, 2 * prediction.time_us, 0.001);
    assert_within_share(with(&profile, &gpu, "work", 3).time_us, 3 * prediction.time_us, 0.001);
}

static void a_stream_follows_dram_and_not_the_clock(void **state)
{
    const ww_gpu gpu = gpu_named("v100");
    const ww_profile profile = stream(256, 64000);
    const ww_prediction prediction = blind(&profile, &gpu);
    assert_within_share(prediction.time_us,
                        profile.count[WW_DRAM_READ_BYTES] / (898e3 * gpu.dram_efficiency), 0.03);
    assert_int_equal(prediction.bottleneck, WW_STATION_DRAM);
    assert_within_share(with(&profile, &gpu, "clock", 1.2 * gpu.clock_mhz).time_us,
                        prediction.time_us, 0.02);
}

static void one_block_too_many_adds_a_wave(void **state)
{
    const ww_gpu gpu = gpu_named("a100");
    ww_profile full = multiply_adds(1024, 108, WW_FP32);
    ww_profile over = multiply_adds(1024, 109, WW_FP32);
    full.launch.regs = over.launch.regs = 64;
    assert_within_share(blind(&over, &gpu).time_us, 2 * blind(&full, &gpu).time_us, 0.01);
    assert_within_share(blind(&over, &gpu).tail_us, blind(&full, &gpu).time_us, 0.01);
}

static void a_lone_block_ends_with_its_most_crowded_scheduler(void **state)
{
    const ww_gpu gpu = gpu_named("a100");
    const ww_profile seventeen = multiply_adds(17 * 32, 108, WW_FP64);
    const ww_profile twenty = multiply_adds(20 * 32, 108, WW_FP64);
    assert_within_share(blind(&seventeen, &gpu).time_us, blind(&twenty, &gpu).time_us, 0.07);
}

static void half_filled_warps_take_twice_as_long(void **state)
{
    const ww_gpu gpu = gpu_named("a100");
    const ww_profile profile = multiply_adds(32, 345600, WW_FP64);
    assert_within_share(with(&profile, &gpu, "block", 16).time_us,
                        2 * blind(&profile, &gpu).time_us, 0.001);
}

static void a_block_larger_than_the_launch_gains_nothing(void **state)
{
    const ww_gpu gpu = gpu_named("a100");
    const ww_profile profile = multiply_adds(1, 1, WW_FP32);
    assert_true(with(&profile, &gpu, "block", 1024).time_us >= blind(&profile, &gpu).time_us);
}

static void a_larger_grid_fills_the_gpu(void **state)
{
    const ww_gpu gpu = gpu_named("a100");
    const ww_profile profile = multiply_adds(1024, 12, WW_FP64);
    assert_int_equal(blind(&profile, &gpu).bottleneck, WW_BOTTLENECK_SMALL_GRID);
    assert_within_share(with(&profile, &gpu, "grid", 108).time_us,
                        blind(&profile, &gpu).time_us / 9, 0.02);
}

static void scattered_lines_each_take_a_pass_through_l1(void **state)
{
    const ww_gpu gpu = gpu_named("a100");
    ww_profile profile = stream(256, 8640);
    profile.count[WW_GLOBAL_TAG_LOOKUPS] = profile.count[WW_GLOBAL_LOAD_SECTORS] =
        32 * profile.count[WW_GLOBAL_LOADS];
    profile.count[WW_L2_READ_SECTORS] = profile.count[WW_DRAM_READ_BYTES] = 0;
    assert_within_share(blind(&profile, &gpu).time_us,
                        profile.count[WW_GLOBAL_TAG_LOOKUPS] / (108 * 1410), 0.03);
}

// A thread to a row: each load takes 4 bytes of 32 sectors, and with L1 thrashing all reach DRAM.
static void lines_that_fit_in_l1_relieve_dram(void **state)
{
    const ww_gpu gpu = gpu_named("t4");
    ww_profile profile = stream(256, 8000);
    profile.count[WW_GLOBAL_TAG_LOOKUPS] = profile.count[WW_GLOBAL_LOAD_SECTORS] =
        32 * profile.count[WW_GLOBAL_LOADS];
    profile.count[WW_L2_READ_SECTORS] = 20 * profile.count[WW_GLOBAL_LOADS];
    profile.count[WW_DRAM_READ_BYTES] = 32 * profile.count[WW_L2_READ_SECTORS];
    const ww_prediction roomy = with(&profile, &gpu, "gpu.l1_bytes", 4e6);
    assert_within_share(roomy.dram_bytes, 128 * profile.count[WW_GLOBAL_LOADS], 0.01);
}

static void atomics_on_one_line_take_turns(void **state)
{
    const ww_gpu gpu = gpu_named("a100");
    ww_profile profile = bare_kernel(256, 8640, 16, 20);
    profile.count[WW_GLOBAL_REDUCTIONS] = 8 * 8640;
    profile.count[WW_REDUCTION_SECTORS] = 256 * 8640;
    profile.count[WW_ATOMIC_MISS_SECTORS] = 1;
    assert_int_equal(blind(&profile, &gpu).bottleneck, WW_STATION_ATOMICS);
    assert_within_share(blind(&profile, &gpu).time_us,
                        256 * 8640 * gpu.atomic_same_address_cycles / 1410, 0.01);
}

static void a_forced_carveout_holds_until_it_is_lifted(void **state)
{
    const ww_gpu gpu = gpu_named("rtx3090");
    ww_profile profile = stream(256, 8200);
    profile.launch.smem_static_bytes = 5000;
    profile.launch.carveout_bytes = 8192;
    assert_int_equal(with(&profile, &gpu, "block", 128).occupancy.blocks_per_sm, 1);
    assert_true(ww_assumes(blind(&profile, &gpu).assumptions, WW_ASSUMES_FORCED_CARVEOUT));
    assert_int_equal(with(&profile, &gpu, "carveout", 65536).occupancy.blocks_per_sm, 6);
    profile.launch.carveout_bytes = 65536; // the driver's own choice is made again
    assert_int_equal(with(&profile, &gpu, "block", 128).occupancy.blocks_per_sm, 12);
}

// The made-up measurement comes from a kernel with a known trait, which anchoring must find.
static void anchoring_recovers_memory_parallelism(void **state)
{
    const ww_gpu gpu = gpu_named("a100");
    ww_profile truth = stream(64, 21600);
    truth.launch.smem_static_bytes = 80000;
    ww_profile seen = truth;
    truth.hints.memory_parallelism = 1.5;
    seen.measured.time_us = blind(&truth, &gpu).time_us;
    assert_true(blind(&seen, &gpu).time_us < 0.6 * seen.measured.time_us);
    assert_within_share(with(&seen, &gpu, "smem", 0).time_us, with(&truth, &gpu, "smem", 0).time_us,
                        0.06);
}

static double width_of(ww_prediction prediction)
{
    return prediction.time_high_us / prediction.time_low_us;
}

static void intervals_widen_with_what_is_not_known(void **state)
{
    ww_gpu gpu = gpu_named("a100");
    ww_profile profile = stream(256, 8640);
    profile.launch.smem_static_bytes = 40000;
    const double blind_width = width_of(blind(&profile, &gpu));
    profile.measured.time_us = blind(&profile, &gpu).time_us;
    assert_true(width_of(with(&profile, &gpu, "block", 288)) < blind_width);
    assert_true(width_of(with(&profile, &gpu, "block", 288)) <
                width_of(with(&profile, &gpu, "block", 32)));
    profile.count[WW_FP32] = WW_UNKNOWN;
    const double guessed_width = width_of(blind(&profile, &gpu));
    assert_true(guessed_width > blind_width);
    gpu.latency_basis = WW_BASIS_ESTIMATED;
    assert_true(width_of(blind(&profile, &gpu)) > guessed_width);
}

static void spills_moved_to_another_architecture_are_in_doubt(void **state)
{
    const ww_gpu origin = gpu_named("v100");
    const ww_gpu target = gpu_named("a100");
    ww_profile profile = stream(256, 8640);
    ww_config config;
    ww_config_init(&config);
    for (int does_spill = 0; does_spill <= 1; does_spill++) {
        profile.hints.regs_needed = does_spill ? 64 : 32;
        profile.count[WW_LOCAL_LOADS] = profile.count[WW_LOCAL_STORES] =
            does_spill * profile.count[WW_INSTRUCTIONS] / 10;
        const ww_prepared prepared = prepared_on(&profile, &origin, WW_BLIND);
        ww_prediction moved;
        ww_evaluate(&prepared, &target, &config, &moved);
        assert_int_equal(ww_assumes(moved.assumptions, WW_ASSUMES_SAME_SPILLS), does_spill);
        assert_false(ww_assumes(prepared.baseline.assumptions, WW_ASSUMES_SAME_SPILLS));
    }
}

static void a_duration_alone_is_anchored_but_cannot_be_blind(void **state)
{
    const ww_gpu gpu = gpu_named("a100");
    ww_profile profile;
    ww_profile_init(&profile);
    profile.launch = stream(256, 8640).launch;
    profile.measured.time_us = 500;
    assert_within_share(prepared_on(&profile, &gpu, WW_ANCHORED).baseline.time_us, 500, 1e-9);
    ww_prepared prepared;
    ww_error error;
    assert_false(ww_prepare(&profile, &gpu, WW_BLIND, &prepared, &error));
    assert_contains(error.message, "cannot be blind");
    assert_int_equal(prepared.baseline.occupancy.warps_per_sm, 64);
}

static ww_prediction evaluated(const ww_profile *profile, const ww_gpu *gpu,
                               const ww_config *config)
{
    const ww_prepared prepared = prepared_on(profile, gpu, WW_ANCHORED);
    ww_prediction prediction;
    ww_evaluate(&prepared, gpu, config, &prediction);
    return prediction;
}

// The same question with the need stated is the oracle.
static void the_interval_spans_the_needs_of_a_kernel_that_barely_spills(void **state)
{
    const ww_gpu gpu = gpu_named("a100");
    ww_profile profile = bare_kernel(256, 108, 255, 4e6);
    profile.count[WW_BRANCHES] = 0.1 * profile.count[WW_INSTRUCTIONS];
    profile.count[WW_LOCAL_LOADS] = profile.count[WW_LOCAL_STORES] =
        0.002 * profile.count[WW_INSTRUCTIONS];
    profile.measured.time_us = 20000;
    ww_config config;
    ww_config_init(&config);
    config.regs_cap = 64;
    config.block_threads = 1024;
    config.grid_blocks = 108;
    const ww_prediction guessed = evaluated(&profile, &gpu, &config);
    for (profile.hints.regs_needed = 285; profile.hints.regs_needed < 500;
         profile.hints.regs_needed += 50) {
        const double time_us = evaluated(&profile, &gpu, &config).time_us;
        require(guessed.time_low_us < time_us && time_us < guessed.time_high_us,
                "a need of %d gives %g us, outside %g to %g", profile.hints.regs_needed, time_us,
                guessed.time_low_us, guessed.time_high_us);
    }
}

static void a_speedup_shares_the_error_of_its_baseline(void **state)
{
    const ww_gpu gpu = gpu_named("a100");
    const ww_profile profile = stream(256, 100000);
    const ww_prediction before = blind(&profile, &gpu);
    const ww_prediction near = with(&profile, &gpu, "gpu.dram_gb_per_s", 1.1 * gpu.dram_gb_per_s);
    const ww_prediction far = with(&profile, &gpu, "gpu.dram_gb_per_s", 1.5 * gpu.dram_gb_per_s);
    assert_near(ww_paired_spread(&far, &far), 0, 0);
    assert_near(ww_paired_spread(&before, &far), ww_paired_spread(&far, &before), 1e-12);
    assert_true(ww_paired_spread(&before, &near) < ww_paired_spread(&before, &far));
    assert_true(ww_paired_spread(&before, &near) < log(near.time_high_us / near.time_us) / 2);
    assert_true(ww_speedup_interval(&before, &near).low > 1);
    const ww_prediction starved = with(&profile, &gpu, "gpu.dram_gb_per_s", 100);
    assert_true(starved.time_low_us > 0.96 * profile.count[WW_DRAM_READ_BYTES] / 100e3);
    const ww_prediction too_large = with(&profile, &gpu, "smem", 1e6);
    assert_false(ww_known(ww_speedup_interval(&before, &too_large).low));
}

// Nine blocks for each SM run as 8 and 1, or as 5 and 4. Only blocks in step make the first slower.
static void a_loss_to_the_last_wave_alone_is_a_tie(void **state)
{
    const ww_gpu gpu = gpu_named("a100");
    ww_profile profile = stream(256, 9LL * gpu.sm_count);
    profile.count[WW_FP64] = 50 * profile.count[WW_INSTRUCTIONS];
    profile.count[WW_INSTRUCTIONS] *= 51;
    const ww_prediction full = blind(&profile, &gpu);
    const ww_prediction fewer = with(&profile, &gpu, "gpu.max_blocks_per_sm", 5);
    assert_true(fewer.time_us < full.time_us);
    assert_true(ww_speedup_interval(&full, &fewer).low < 1 && ww_is_tie(&full, &fewer));
}

static void a_tile_of_another_size_may_reread_less(void **state)
{
    const ww_gpu gpu = gpu_named("a100");
    ww_profile profile = stream(128, 100000);
    profile.measured.time_us = blind(&profile, &gpu).time_us;
    const ww_prediction in_a_row = with(&profile, &gpu, "block", 1024);
    memcpy(profile.launch.block_shape, (int[]){32, 4, 1}, sizeof profile.launch.block_shape);
    const ww_prediction tiled = with(&profile, &gpu, "block", 1024);
    // Eight times the volume is half the surface for each cell.
    assert_true(tiled.time_low_us < 0.6 * tiled.time_us);
    assert_true(in_a_row.time_low_us > 0.8 * in_a_row.time_us);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_saturated_pipe_sets_the_time),
        cmocka_unit_test(a_stream_follows_dram_and_not_the_clock),
        cmocka_unit_test(one_block_too_many_adds_a_wave),
        cmocka_unit_test(a_lone_block_ends_with_its_most_crowded_scheduler),
        cmocka_unit_test(half_filled_warps_take_twice_as_long),
        cmocka_unit_test(a_block_larger_than_the_launch_gains_nothing),
        cmocka_unit_test(a_larger_grid_fills_the_gpu),
        cmocka_unit_test(scattered_lines_each_take_a_pass_through_l1),
        cmocka_unit_test(lines_that_fit_in_l1_relieve_dram),
        cmocka_unit_test(atomics_on_one_line_take_turns),
        cmocka_unit_test(a_forced_carveout_holds_until_it_is_lifted),
        cmocka_unit_test(anchoring_recovers_memory_parallelism),
        cmocka_unit_test(intervals_widen_with_what_is_not_known),
        cmocka_unit_test(spills_moved_to_another_architecture_are_in_doubt),
        cmocka_unit_test(a_duration_alone_is_anchored_but_cannot_be_blind),
        cmocka_unit_test(the_interval_spans_the_needs_of_a_kernel_that_barely_spills),
        cmocka_unit_test(a_speedup_shares_the_error_of_its_baseline),
        cmocka_unit_test(a_loss_to_the_last_wave_alone_is_a_tie),
        cmocka_unit_test(a_tile_of_another_size_may_reread_less),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
