#include <stdio.h>

#include "data/profiles/profile_gaps.h"
#include "data/profiles/profile_writer.h"
#include "tests/data/profiles/reading.h"

#define LAUNCH "[device]\nname = H100\n[launch]\nblock = 32x3\ngrid = 10\nregs = 40\n"
#define WHOLE LAUNCH "[counts]\ninstructions = 1e6\n"

static void a_short_profile_is_enough(void **state)
{
    const ww_profile *launch =
        only_launch("# mine\n" LAUNCH "Smem = 48K\n[per_warp]\nfp32 = 100\nglobal_loads = 2.5\n");
    assert_int_equal(launch->launch.block_threads, 96);
    assert_int_equal(launch->launch.smem_static_bytes, 49152);
    assert_near(launch->count[WW_FP32], 100 * 30, 0);
    assert_near(launch->count[WW_INSTRUCTIONS], 102.5 * 30, 0);
    assert_near(launch->count[WW_BARRIERS], 0, 0);
    assert_true(isnan(launch->count[WW_DRAM_READ_BYTES]));
    assert_true(isnan(launch->measured.time_us));
}

static void counts_for_each_warp_follow_the_gpus_warp(void **state)
{
    const ww_profile *launch = only_launch("[device]\nname = mi210\n[launch]\nblock = 128\ngrid = "
                                           "10\nregs = 40\n[per_warp]\ninstructions = 7\n");
    assert_near(launch->count[WW_INSTRUCTIONS], 7 * 20, 0);
    assert_true(isnan(launch->count[WW_FP32]));
}

static void hints_and_phases_are_read(void **state)
{
    const ww_hints *hints =
        &only_launch(WHOLE "[hints]\nfixed_block_shape = yes\nuniform_share = 20%\n"
                           "[phase 1]\ntime_share = 0.25\nregs = 16\n[phase 2]\ntime_share = 75%\n")
             ->hints;
    assert_near(hints->fixed_block_shape, 1, 0);
    assert_near(hints->uniform_share, 0.2, 1e-15);
    assert_int_equal(hints->phase_count, 2);
    assert_int_equal(hints->phases[0].regs, 16);
    assert_int_equal(hints->phases[1].regs, 40);
}

static void each_kernel_section_starts_a_launch(void **state)
{
    const ww_profile *launch =
        launches_of(read_text("[kernel]\nname = a\n" WHOLE "[kernel]\nname = b\n" WHOLE), 2);
    assert_string_equal(launch[1].kernel, "b");
    assert_string_equal(launch[1].id, "1");
    assert_string_equal(only_launch(WHOLE "[kernel]\nname = last\n")->kernel, "last");
}

static void mistakes_are_named_with_their_line(void **state)
{
    static const char *const cases[][2] = {
        {"[kernel]\nformat = 2\n", "profile:2: format: 2 is newer"},
        {LAUNCH "rgs = 3\n", "profile:7: [launch] has no key 'rgs'; the nearest is 'regs'"},
        {LAUNCH "[per-warp]\nfp32 = 1\n",
         "profile:8: a profile has no section [per-warp]; the nearest is [per_warp]"},
        {LAUNCH "time_us = 3\n", "move it under [measured]"},
        {"regs = 8\n" WHOLE, "profile:1: 'regs' is out of place"},
        {LAUNCH "regs = 41\n", "profile:7: 'regs' was already given on line 6"},
        {LAUNCH "smem = -1\n", "profile:7: smem: -1 is out of range"},
        {LAUNCH "smem = 1.024\n", "not a whole number"},
        {WHOLE "[averages]\nl2_hit_share = 56\n", "add a % sign"},
        {WHOLE "[phase 1]\ntime_share = 0.5\n", "add up to 0.5"},
        {LAUNCH "[per_warp]\ninstructions = 5\nfp32 = 6\n",
         "profile:8: the kinds of instruction add up to 6"},
        {LAUNCH, "lacks work"},
        {"[launch]\nblock = 32\n", "lacks a GPU"},
        {"[device]\nname = h1000x\n[launch]\nblock = 32\ngrid = 1\nregs = "
         "8\n[counts]\ninstructions = 9\n",
         "profile:2: "}};
    for (size_t i = 0; i < WW_LENGTH(cases); i++) {
        assert_contains(complaint(read_text(cases[i][0])), cases[i][1]);
    }
}

static void a_profile_that_names_itself_as_its_gpu_is_refused(void **state)
{
    char text[512];
    snprintf(
        text, sizeof text,
        "[device]\nname = %s\n[launch]\nblock = 32\ngrid = 1\nregs = 8\n[per_warp]\nfp32 = 1\n",
        scratch_path("profile"));
    assert_contains(complaint(read_text(text)), "leads back to itself");
}

static void what_is_written_is_read_back(void **state)
{
    ww_profile written = *launches_of(read_path("data/examples/stencil.ini"), 1);
    char name[] = "f<{lambda() #1}, \"a ; b\">";
    written.kernel = name;
    written.count_from_time[WW_DRAM_READ_BYTES] = true;
    written.measured.stall_cycles[WW_REASON_BARRIER] = 20.53;
    written.device.is_partition = true;
    FILE *file = fopen(scratch_path("again.ini"), "w");
    ww_write_profile(&written, file);
    fclose(file);
    const ww_profile *again = launches_of(read_path(scratch_path("again.ini")), 1);
    assert_string_equal(again->kernel, name);
    assert_true(again->device.is_partition);
    assert_int_equal(again->launch.block_shape[1], 8);
    assert_near(again->measured.stall_cycles[WW_REASON_BARRIER], 20.53, 0);
    assert_near(again->hints.phases[1].time_share, 0.3, 1e-15);
    for (int kind = 0; kind < WW_COUNT_KINDS; kind++) {
        assert_true(again->count[kind] == written.count[kind] ||
                    (isnan(again->count[kind]) && isnan(written.count[kind])));
        assert_int_equal(again->count_from_time[kind], written.count_from_time[kind]);
    }
}

static void gaps_are_named_best_first(void **state)
{
    ww_gap gaps[8];
    assert_int_equal(ww_profile_gaps(launches_of(read_path("data/examples/scan.ini"), 1), gaps, 8),
                     0);
    assert_int_equal(
        ww_profile_gaps(launches_of(read_path("data/examples/scan-details.txt"), 1), gaps, 2), 2);
    assert_contains(gaps[0].collect, "smsp__inst_executed.sum");
    assert_contains(gaps[1].gives, "barriers");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_short_profile_is_enough),
        cmocka_unit_test(counts_for_each_warp_follow_the_gpus_warp),
        cmocka_unit_test(hints_and_phases_are_read),
        cmocka_unit_test(each_kernel_section_starts_a_launch),
        cmocka_unit_test(mistakes_are_named_with_their_line),
        cmocka_unit_test(a_profile_that_names_itself_as_its_gpu_is_refused),
        cmocka_unit_test(what_is_written_is_read_back),
        cmocka_unit_test(gaps_are_named_best_first)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
