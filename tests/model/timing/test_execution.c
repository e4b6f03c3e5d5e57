// What each form of Warp-Consolidation does to a kernel, against hand derivations.
#include "model/demands/caches.h"
#include "model/question/assumptions.h"
#include "model/question/knobs.h"
#include "model/timing/execution.h"
#include "tests/support/kernels.h"
#include "tests/support/testing.h"

enum { GRID = 100000, WARPS = 8 * GRID };

// Blocks of eight warps, each with one dependent chain of 1,000 instructions.
static ww_profile independent_kernel(void)
{
    ww_profile profile = bare_kernel(256, GRID, 32, 1000);
    profile.count[WW_INTEGER] = 200.0 * WARPS;
    profile.count[WW_FP32] = 800.0 * WARPS;
    profile.hints.instruction_parallelism = 1;
    profile.hints.arrival_skew = 0;
    return profile;
}

// Each warp also stores 10 words, passes 10 barriers and loads 20 words: 1,040 instructions.
static ww_profile exchanging_kernel(void)
{
    ww_profile profile = independent_kernel();
    profile.launch.smem_static_bytes = 2048;
    profile.count[WW_BARRIERS] = profile.count[WW_SHARED_STORES] = 10.0 * WARPS;
    profile.count[WW_SHARED_LOADS] = profile.count[WW_SHARED_LOAD_WORDS] = 20.0 * WARPS;
    profile.count[WW_INSTRUCTIONS] += 40.0 * WARPS;
    profile.hints.uniform_share = 0;
    profile.hints.replicated_reg_share = 0.125;
    profile.hints.dynamic_index_share = 0;
    return profile;
}

static ww_config form(ww_execution execution)
{
    ww_config config;
    ww_config_init(&config);
    config.policy.execution = execution;
    return config;
}

static ww_prediction predict_on(const ww_gpu *gpu, const ww_profile *profile, ww_config config)
{
    const ww_prepared prepared = prepared_on(profile, gpu, WW_BLIND);
    ww_prediction prediction;
    ww_evaluate(&prepared, gpu, &config, &prediction);
    return prediction;
}

static ww_prediction on_v100(const ww_profile *profile, ww_execution execution)
{
    const ww_gpu gpu = gpu_named("v100");
    return predict_on(&gpu, profile, form(execution));
}

// With long waits and nothing else, the rate follows the warps: Kepler has 16 block slots for 64.
static void block_slots_slow_a_resized_kernel_and_delegation_refills_them(void **state)
{
    ww_gpu gpu = gpu_named("k80");
    gpu.alu_latency_cycles = 1000;
    const ww_profile profile = independent_kernel();
    const double block_us = predict_on(&gpu, &profile, form(WW_EXECUTION_BLOCK)).time_us;
    const ww_prediction resized = predict_on(&gpu, &profile, form(WW_EXECUTION_AGGREGATE));
    assert_int_equal(resized.grid_blocks, WARPS);
    assert_int_equal(resized.needs.threads, 32);
    assert_int_equal(resized.needs.regs, 32);
    assert_int_equal(resized.occupancy.warps_per_sm, 16);
    assert_within_share(resized.time_us, 4 * block_us, 0.02);

    const ww_prediction delegated = predict_on(&gpu, &profile, form(WW_EXECUTION_DELEGATE));
    assert_int_equal(delegated.needs.threads, 128);
    assert_int_equal(delegated.occupancy.warps_per_sm, 64);
    assert_int_equal(delegated.grid_blocks, 16 * gpu.sm_count);
    assert_near(delegated.policy.tasks_per_warp, WARPS / 64.0 / gpu.sm_count, 1e-9);
    assert_within_share(delegated.time_us, block_us, 0.02);
}

static void coarsening_drops_barriers_and_repeats_and_adds_registers(void **state)
{
    ww_profile profile = exchanging_kernel();
    ww_prediction coarse = on_v100(&profile, WW_EXECUTION_AGGREGATE);
    assert_int_equal(coarse.grid_blocks, GRID);
    assert_int_equal(coarse.needs.smem_bytes, 2048);
    assert_int_equal(coarse.needs.regs, 32 + 7 * 4);
    assert_int_equal(coarse.regs_cap, coarse.needs.regs);
    assert_within_share(coarse.instructions, 1030.0 * WARPS, 1e-12);

    profile.hints.uniform_share = 0.4; // more than the integer instructions
    coarse = on_v100(&profile, WW_EXECUTION_AGGREGATE);
    assert_within_share(coarse.instructions, 1030.0 * WARPS * (0.6 + 0.4 / 8), 1e-12);

    profile.hints.fixed_block_shape = 0;
    const ww_prediction resized = on_v100(&profile, WW_EXECUTION_AGGREGATE);
    assert_int_equal(resized.grid_blocks, WARPS);
    assert_int_equal(resized.needs.smem_bytes, 2048 / 8);
}

static void warps_that_meet_at_barriers_stay_together_without_shared_memory(void **state)
{
    ww_profile profile = independent_kernel();
    profile.count[WW_BARRIERS] = 2.0 * WARPS;
    assert_int_equal(on_v100(&profile, WW_EXECUTION_AGGREGATE).grid_blocks, GRID);
}

// All eight warps of a block load the same 400 sectors, so L1 serves seven in eight of them. Apart,
// each warp fetches its own; a persistent block of two warps fetches them once for both.
static void a_resize_loses_what_a_blocks_warps_shared_in_l1(void **state)
{
    ww_profile profile = independent_kernel();
    profile.count[WW_GLOBAL_LOADS] = 100.0 * WARPS;
    profile.count[WW_INSTRUCTIONS] += profile.count[WW_GLOBAL_LOADS];
    profile.count[WW_GLOBAL_LOAD_SECTORS] = 400.0 * WARPS;
    profile.count[WW_GLOBAL_LOAD_MISS_SECTORS] = profile.count[WW_L2_READ_SECTORS] = 50.0 * WARPS;
    profile.reuse = (ww_reuse){.warp_bytes = 12800,
                               .block_bytes = 12800,
                               .cold = {[WW_L1_LOADS] = 50},
                               .within = {{.warps = 2, .sectors = {[WW_L1_LOADS] = 200}},
                                          {.warps = 4, .sectors = {[WW_L1_LOADS] = 100}},
                                          {.warps = 8, .sectors = {[WW_L1_LOADS] = 50}}}};
    const ww_gpu gpu = gpu_named("v100");
    const ww_prepared prepared = prepared_on(&profile, &gpu, WW_BLIND);
    const ww_config config = form(WW_EXECUTION_BLOCK);
    ww_job job;
    ww_job_of(&prepared, &gpu, &config, &job);
    assert_within_share(ww_traffic_of(&job, 32).l2_reads, 50.0 * WARPS, 1e-9);
    ww_aggregate_warps(&job);
    assert_within_share(ww_traffic_of(&job, 32).l2_reads, 400.0 * WARPS, 1e-9);
    job.rewrite.joined_warps = 2;
    assert_within_share(ww_traffic_of(&job, 32).l2_reads, 200.0 * WARPS, 1e-9);
}

static void registers_past_the_cap_spill(void **state)
{
    const ww_gpu gpu = gpu_named("v100");
    ww_profile profile = exchanging_kernel();
    ww_config capped = form(WW_EXECUTION_AGGREGATE);
    const ww_prediction roomy = predict_on(&gpu, &profile, capped);
    capped.regs_cap = 32;
    const ww_prediction tight = predict_on(&gpu, &profile, capped);
    assert_near(roomy.spill_loads_per_warp, 0, 0);
    assert_int_equal(tight.needs.regs, 32);
    assert_true(tight.spill_loads_per_warp > 0 && tight.time_us > roomy.time_us);

    profile.launch.regs = 64;
    profile.hints.replicated_reg_share = 1; // 512 in all
    const ww_prediction huge = on_v100(&profile, WW_EXECUTION_AGGREGATE);
    assert_int_equal(huge.needs.regs, 255);
    assert_int_equal(huge.regs_cap, 255);
    assert_true(huge.spill_bytes_per_thread > 0);
    assert_true(huge.time_us > 1.05 * on_v100(&profile, WW_EXECUTION_BLOCK).time_us);
}

static void shuffles_move_shared_memory_to_registers_or_local_memory(void **state)
{
    ww_profile profile = exchanging_kernel();
    const ww_prediction in_registers = on_v100(&profile, WW_EXECUTION_SHUFFLE);
    assert_int_equal(in_registers.needs.smem_bytes, 0);
    assert_int_equal(in_registers.needs.regs, 60 + 2048 / 128);
    assert_within_share(in_registers.instructions, 1030.0 * WARPS, 1e-12);

    profile.hints.dynamic_index_share = 1;
    const ww_prediction in_local = on_v100(&profile, WW_EXECUTION_SHUFFLE);
    assert_int_equal(in_local.needs.regs, 60);
    assert_near(in_local.spill_bytes_per_thread, 2048.0 / 32, 0);
    assert_near(in_local.spill_loads_per_warp, 8 * 20, 1e-9);
    assert_within_share(in_local.instructions, 1050.0 * WARPS, 1e-12);
    assert_true(in_local.time_us > in_registers.time_us);

    profile.count[WW_SHARED_ATOMICS] = WARPS;
    assert_near(on_v100(&profile, WW_EXECUTION_SHUFFLE).time_us,
                on_v100(&profile, WW_EXECUTION_AGGREGATE).time_us, 0);
    assert_int_equal(on_v100(&profile, WW_EXECUTION_DELEGATE).needs.smem_bytes, 2048);
    profile.hints.replicated_reg_share = 0; // room for 48 warps, so two to a block
    assert_int_equal(on_v100(&profile, WW_EXECUTION_DELEGATE).needs.smem_bytes, 2 * 2048);
}

static void a_kernel_of_lone_warps_is_already_aggregated(void **state)
{
    ww_profile profile = independent_kernel();
    profile.launch.block_threads = 32;
    profile.hints.arrival_skew = 0.5;
    assert_within_share(on_v100(&profile, WW_EXECUTION_SHUFFLE).time_us,
                        on_v100(&profile, WW_EXECUTION_BLOCK).time_us, 1e-12);
}

// 5,120 warps that never queue have 100 tasks each. The last of that many normal values is 3.68
// deviations out, and a deviation is 0.3 sqrt(100) tasks, less the one that blocks had too.
static void static_striding_leaves_a_tail(void **state)
{
    ww_gpu gpu = gpu_named("v100");
    gpu.alu_latency_cycles = 1000;
    ww_profile profile = independent_kernel();
    profile.launch.block_threads = 32;
    profile.launch.grid_blocks = 512000;
    const double even_us = predict_on(&gpu, &profile, form(WW_EXECUTION_DELEGATE)).time_us;
    profile.hints.arrival_skew = 0.3;
    const ww_prediction uneven = predict_on(&gpu, &profile, form(WW_EXECUTION_DELEGATE));
    assert_within_share(uneven.time_us / even_us - 1, 3.68 * 0.3 * (10 - 1) / 100, 0.03);
    assert_near(uneven.policy.uneven_tail_share, 1 - even_us / uneven.time_us, 1e-6);
}

// Each lane walks its own row: 64 warps need 256 KiB of lines, twice what L1 has.
static void throttling_wins_where_the_cache_thrashes(void **state)
{
    ww_profile profile = independent_kernel();
    double *count = profile.count;
    count[WW_GLOBAL_LOADS] = count[WW_GLOBAL_LOAD_WORDS] = 100.0 * WARPS;
    count[WW_GLOBAL_TAG_LOOKUPS] = count[WW_GLOBAL_LOAD_SECTORS] = 32 * count[WW_GLOBAL_LOADS];
    count[WW_L2_REQUESTS] = count[WW_L2_READ_SECTORS] = 0.7 * count[WW_GLOBAL_LOAD_SECTORS];
    count[WW_DRAM_READ_BYTES] = 0;
    ww_gpu gpu = gpu_named("v100");
    gpu.l2_bytes_per_cycle /= 1.5; // so that L2 binds, and not L1's own look-ups
    ww_config config = form(WW_EXECUTION_THROTTLE);
    const ww_prediction best = predict_on(&gpu, &profile, config);
    assert_true(best.time_us <
                0.8 * predict_on(&gpu, &profile, form(WW_EXECUTION_DELEGATE)).time_us);
    assert_in_range(best.occupancy.warps_per_sm, 4, 32);
    assert_int_equal(best.grid_blocks * best.needs.threads / 32,
                     best.occupancy.warps_per_sm * gpu.sm_count);
    for (int warps = 1; warps <= 64; warps++) {
        config.policy.throttle_warps = warps;
        const ww_prediction held = predict_on(&gpu, &profile, config);
        assert_in_range(held.occupancy.warps_per_sm, warps - (warps > 32), warps);
        assert_true(held.time_us > 0.95 * best.time_us);
    }
}

static void throttling_never_loses_to_delegation_and_nearly_finds_the_best(void **state)
{
    static const char *const names[] = {"k80", "v100", "rtx3070", "h100"};
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    double loss = 0;
    const int kernels = 200;
    for (int i = 0; i < kernels; i++) {
        const ww_gpu gpu = gpu_named(names[i % WW_LENGTH(names)]);
        const ww_profile profile = any_kernel(random);
        ww_config config = form(WW_EXECUTION_THROTTLE);
        const double chosen_us = predict_on(&gpu, &profile, config).time_us;
        assert_true(chosen_us <= predict_on(&gpu, &profile, form(WW_EXECUTION_DELEGATE)).time_us);
        double best_us = chosen_us;
        for (int warps = 1; warps <= gpu.max_warps_per_sm; warps++) {
            config.policy.throttle_warps = warps;
            best_us = ww_min(best_us, predict_on(&gpu, &profile, config).time_us);
        }
        loss += (chosen_us / best_us - 1) / kernels;
    }
    gsl_rng_free(random);
    print_message("the chosen level is %.2f%% slower than the best, on average\n", 100 * loss);
    assert_true(loss < 0.02);
}

static void launch_knobs_may_be_at_the_ends_of_their_ranges(void **state)
{
    static const char *const names[] = {"gtx480", "k80", "t4", "h100", "mi300x"};
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    const ww_gpu origin = gpu_named("a100");
    int launched = 0;
    for (int i = 0; i < 2000; i++) {
        const ww_profile profile = any_kernel(random);
        const ww_prepared prepared = prepared_on(&profile, &origin, WW_BLIND);
        ww_scenario scenario = {gpu_named(names[i % WW_LENGTH(names)]), form(WW_EXECUTION_BLOCK)};
        for (const ww_knob *knob = ww_knobs; knob < ww_knobs + ww_knob_count; knob++) {
            const unsigned long choice = gsl_rng_uniform_int(random, 6);
            if (knob->group == WW_KNOBS_LAUNCH && choice < 2) {
                ww_knob_set(knob, &scenario, choice ? knob->high : knob->low);
            }
        }
        scenario.config.policy.execution = 1 + gsl_rng_uniform_int(random, WW_EXECUTION_COUNT - 1);
        scenario.config.policy.allocation = gsl_rng_uniform_int(random, WW_ALLOCATION_COUNT);
        ww_prediction answer;
        ww_evaluate(&prepared, &scenario.gpu, &scenario.config, &answer);
        launched += answer.launchable;
        require(!answer.launchable || (answer.time_us > 0 && isfinite(answer.time_high_us)),
                "case %d takes %g us", i, answer.time_us);
    }
    gsl_rng_free(random);
    assert_true(launched > 1000);
}

static void only_the_defaults_that_were_used_are_named(void **state)
{
    ww_profile profile = exchanging_kernel();
    profile.hints.replicated_reg_share = profile.hints.dynamic_index_share = WW_UNKNOWN;
    const ww_prediction coarse = on_v100(&profile, WW_EXECUTION_AGGREGATE);
    assert_int_equal(coarse.needs.regs, 32 + 34); // 7 x 15% of 32
    assert_true(ww_assumes(coarse.assumptions, WW_ASSUMES_DEFAULT_REPLICATION));
    assert_true(ww_assumes(coarse.assumptions, WW_ASSUMES_DEFAULT_SHAPE));
    assert_false(ww_assumes(coarse.assumptions, WW_ASSUMES_DEFAULT_UNIFORM_SHARE));
    assert_false(ww_assumes(coarse.assumptions, WW_ASSUMES_DEFAULT_INDICES));
    const ww_prediction shuffled = on_v100(&profile, WW_EXECUTION_SHUFFLE);
    assert_true(ww_assumes(shuffled.assumptions, WW_ASSUMES_DEFAULT_INDICES));
    assert_near(shuffled.spill_bytes_per_thread, 2048.0 / 32 / 4, 0);
    assert_false(ww_assumes(on_v100(&profile, WW_EXECUTION_BLOCK).assumptions, WW_ASSUMES_REWRITE));
}

static void reports_say_how_to_do_it_today(void **state)
{
    const char *scan = "data/examples/scan.ini";
    const char *report =
        run_warpwise("predict", scan, "--set", "execution=throttle", "--set", "execution.warps=8")
            ->output;
    assert_contains(report, "Coarsen: one warp does the work of a block's 16");
    assert_contains(report, "Launch <<<368, 32>>>"); // 8 warps on each of 46 SMs
    assert_contains(report, "No replicated_reg_share hint");

    report = run_warpwise("explore", scan, "--vary", "execution=block,aggregate,delegate")->output;
    assert_contains(report, "What a programmer can do today");
    assert_contains(report, "Launch <<<");
    assert_null(strstr(report, "other hardware"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(block_slots_slow_a_resized_kernel_and_delegation_refills_them),
        cmocka_unit_test(coarsening_drops_barriers_and_repeats_and_adds_registers),
        cmocka_unit_test(warps_that_meet_at_barriers_stay_together_without_shared_memory),
        cmocka_unit_test(a_resize_loses_what_a_blocks_warps_shared_in_l1),
        cmocka_unit_test(registers_past_the_cap_spill),
        cmocka_unit_test(shuffles_move_shared_memory_to_registers_or_local_memory),
        cmocka_unit_test(a_kernel_of_lone_warps_is_already_aggregated),
        cmocka_unit_test(static_striding_leaves_a_tail),
        cmocka_unit_test(throttling_wins_where_the_cache_thrashes),
        cmocka_unit_test(throttling_never_loses_to_delegation_and_nearly_finds_the_best),
        cmocka_unit_test(launch_knobs_may_be_at_the_ends_of_their_ranges),
        cmocka_unit_test(only_the_defaults_that_were_used_are_named),
        cmocka_unit_test(reports_say_how_to_do_it_today),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
