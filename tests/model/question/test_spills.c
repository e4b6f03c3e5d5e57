// Spills against the cap: the estimate's invariants and its error on real ladders, and ladders.
#include "data/profiles/gpu_resolve.h"
#include "tests/support/kernels.h"
#include "tests/support/spill_ladders.h"
#include "tests/support/testing.h"

static ww_gpu gpu;

static int find_gpu(void **state)
{
    ww_error error;
    return !ww_gpu_resolve("a100", &gpu, &error);
}

static ww_profile profile_with(int regs, double local_loads, double local_stores)
{
    ww_profile profile;
    ww_profile_init(&profile);
    profile.launch.regs = regs;
    profile.count[WW_INSTRUCTIONS] = 1000;
    profile.count[WW_LOCAL_LOADS] = local_loads;
    profile.count[WW_LOCAL_STORES] = local_stores;
    return profile;
}

static ww_register_model model_of(const ww_profile *profile)
{
    ww_register_model model;
    ww_register_model_of(profile, &gpu, &model);
    return model;
}

static void a_higher_cap_never_spills_more(void **state)
{
    const double loads[] = {WW_UNKNOWN, 0, 0.001, 50, 5000};
    const int stacks[] = {WW_UNSET, 0, 8, 400, 100000};
    for (int regs = 1; regs <= 255; regs++) {
        for (size_t i = 0; i < WW_LENGTH(loads) * WW_LENGTH(stacks); i++) {
            ww_profile profile = profile_with(regs, loads[i % 5], loads[i % 5] / 2);
            profile.launch.stack_bytes = stacks[i / 5];
            const ww_register_model model = model_of(&profile);
            assert_true(model.profiled.loads + model.profiled.stores < 1000);
            ww_spills last = ww_spills_at(&model, 16);
            for (int cap = 17; cap <= 256; cap++) {
                const ww_spills spills = ww_spills_at(&model, cap);
                assert_true(spills.loads >= 0 && spills.loads <= last.loads &&
                            spills.stores <= last.stores && isfinite(last.loads + last.stores) &&
                            spills.bytes_per_thread <= last.bytes_per_thread);
                assert_int_equal(spills.regs_used, ww_min_int(cap, model.regs_needed));
                last = spills;
            }
        }
    }
}

static void a_kernel_that_spills_needs_more(void **state)
{
    const ww_profile profile = profile_with(64, 100, 40);
    const ww_register_model model = model_of(&profile);
    assert_true(model.regs_needed > 64);
    const ww_spills held = ww_spills_at(&model, 64);
    assert_near(held.loads, 100, 1e-9);
    assert_near(held.stores, 40, 1e-9);
    assert_false(held.is_estimate);
    assert_true(ww_spills_at(&model, 72).is_estimate);
    assert_near(ww_spills_at(&model, model.regs_needed).loads, 0, 0);
}

static void spills_counted_only_in_sectors_are_found(void **state)
{
    ww_profile profile = bare_kernel(256, 1080, 255, 1000);
    profile.count[WW_LOCAL_LOADS] = profile.count[WW_LOCAL_STORES] = WW_UNKNOWN;
    profile.count[WW_LOCAL_LOAD_SECTORS] = 400000; // a warp's 4-byte access takes four
    profile.count[WW_LOCAL_STORE_SECTORS] = 160000;
    assert_near(ww_profile_count(&profile, WW_LOCAL_STORES), 40000, 0);
    const ww_spills held = prepared_on(&profile, &gpu, WW_BLIND).registers.profiled;
    assert_within_share(held.loads, 100000, 1e-9);
    assert_within_share(held.stores, 40000, 1e-9);
}

static void local_arrays_are_not_spills(void **state)
{
    // No limit lies at 58; and no spill takes 32 sectors.
    ww_profile profiles[] = {profile_with(58, 100, 40), profile_with(64, 100, 40),
                             profile_with(64, 100, 40)};
    profiles[1].count[WW_LOCAL_LOAD_SECTORS] = 3200;
    profiles[2].hints.regs_needed = 64;
    for (size_t i = 0; i < WW_LENGTH(profiles); i++) {
        const ww_register_model model = model_of(&profiles[i]);
        assert_int_equal(model.regs_needed, profiles[i].launch.regs);
        assert_near(model.profiled.loads, 0, 0);
    }
    profiles[0].hints.regs_needed = 90;
    assert_int_equal(model_of(&profiles[0]).regs_needed, 90);
    assert_near(model_of(&profiles[0]).profiled.loads, 100, 1e-9);
}

static void spare_registers_are_given_up_at_no_cost(void **state)
{
    ww_profile generous = profile_with(64, 0, 0);
    generous.hints.regs_needed = 40;
    const ww_profile exact = profile_with(40, 0, 0);
    const ww_register_model model = model_of(&generous);
    const ww_register_model of_exact = model_of(&exact);
    for (int cap = 16; cap <= 64; cap += 8) {
        const ww_spills spills = ww_spills_at(&model, cap);
        assert_int_equal(spills.regs_used, cap);
        assert_near(spills.loads, ww_spills_at(&of_exact, cap).loads, 0);
        assert_near(spills.other_instructions, ww_spills_at(&of_exact, cap).other_instructions, 0);
    }
}

static void the_estimate_is_as_good_as_the_manual_says(void **state)
{
    static real_ladders all;
    static spill_pair pairs[MOST_PAIRS];
    assert_true(read_real_ladders("data/examples/kernels/ladders.json", &all));
    size_t count = 0;
    for (size_t i = 0; i < all.count; i++) {
        count +=
            pairs_of_lowering(&gpu, &all.ladders[i], &ww_fitted_spill_constants, pairs + count);
    }
    assert_true(count > 400);
    assert_true(errors_of(pairs, count).instructions < 0.12);
}

static void the_plausible_needs_hold_most_real_ones(void **state)
{
    static real_ladders all;
    assert_true(read_real_ladders("data/examples/kernels/ladders.json", &all));
    int guessed = 0;
    int held = 0;
    for (const real_ladder *ladder = all.ladders; ladder < all.ladders + all.count; ladder++) {
        for (int i = 0; i < ladder->rung_count; i++) {
            const ww_register_model model =
                model_of_rung(&gpu, ladder, &ladder->rungs[i], &ww_fitted_spill_constants, false);
            const double *ends = model.plausible_live_regs;
            guessed += ends[0] > 0;
            held += ww_regs_needed_with(ends[0]) <= ladder->regs_needed &&
                    ladder->regs_needed <= ww_regs_needed_with(ends[1]);
        }
    }
    require(guessed > 200 && held >= 0.8 * guessed, "%d of %d", held, guessed);
}

static void a_ladder_is_read_and_interpolated(void **state)
{
    const ww_spill_rung own[] = {{40, 40, 0.3, 0.1, 0.02, 96, false, 0},
                                 {56, 56, 0.1, 0.05, 0, 32, false, 0},
                                 {70, 70, 0, 0, 0, 0, false, 0}};
    const ww_spill_rung other[] = {{72, 72, 0.2, 0, 0, 8, false, 4096},
                                   {80, 80, 0, 0, 0, 0, false, 4096}};
    const ww_spill_ladder wide = {.architecture = 80,
                                  .block_threads = 512,
                                  .block_width = WW_UNSET,
                                  .smem_added_bytes = 4096,
                                  .regs_as_written = 80,
                                  .regs_needed = 80,
                                  .rung_count = 2,
                                  .rungs = other};
    const ww_spill_ladder ladder = {.architecture = 80,
                                    .block_threads = 256,
                                    .block_width = WW_UNSET,
                                    .regs_as_written = 70,
                                    .regs_needed = 70,
                                    .rung_count = 3,
                                    .rungs = own,
                                    .next = &wide};
    ww_profile profile = profile_with(70, 0, 0);
    profile.ladder = &ladder;
    const ww_register_model model = model_of(&profile);
    assert_near(ww_spills_at(&model, 56).loads, 100, 1e-9);
    assert_false(ww_spills_at(&model, 56).is_estimate);
    assert_near(ww_spills_at(&model, 44).loads, 250, 1e-9);
    assert_true(ww_spills_at(&model, 44).is_estimate);
    assert_true(ww_spills_at(&model, 32).loads > 300);
    assert_int_equal(ww_spills_at(&model, 255).regs_used, 70);

    ww_config config;
    ww_config_init(&config);
    config.block_threads = 512;
    assert_int_equal(ww_spills_for(&model, &gpu, &config).regs_used, 80);
    assert_int_equal(ww_spills_for(&model, &gpu, &config).smem_added_bytes, 4096);
    config.regs_cap = 72;
    assert_near(ww_spills_for(&model, &gpu, &config).loads, 200, 1e-9);
    config.block_threads = 128;
    assert_true(ww_spills_for(&model, &gpu, &config).is_estimate);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_higher_cap_never_spills_more),
        cmocka_unit_test(a_kernel_that_spills_needs_more),
        cmocka_unit_test(spills_counted_only_in_sectors_are_found),
        cmocka_unit_test(local_arrays_are_not_spills),
        cmocka_unit_test(spare_registers_are_given_up_at_no_cost),
        cmocka_unit_test(the_estimate_is_as_good_as_the_manual_says),
        cmocka_unit_test(the_plausible_needs_hold_most_real_ones),
        cmocka_unit_test(a_ladder_is_read_and_interpolated),
    };
    return cmocka_run_group_tests(tests, find_gpu, NULL);
}
