// The commands occupancy, gpus and knobs.
#include "tests/support/testing.h"

#include <stdio.h>

#include "model/base/numbers.h"
#include "model/question/knobs.h"

#define OCCUPANCY(gpu, block, regs) "occupancy", "--gpu", gpu, "--block", block, "--regs", regs

// Cases that people get wrong; the block counts are those of the CUDA 13.0 calculator.
static void tricky_cases_get_the_right_count_and_advice(void **state)
{
    static const struct {
        const char *gpu, *block, *regs, *smem, *barriers;
        int blocks;
        const char *said[2];
    } cases[] = {
        {"sm_80", "224", "92", "0", "1", 2, {"Plain division gives 3", "split 4 ways"}},
        {"sm_80",
         "128",
         "41",
         "0",
         "1",
         10,
         {"41 to 48 registers all give the same", "49 would give 9"}},
        {"sm_89",
         "512",
         "162",
         "0",
         "1",
         0,
         {"largest block that launches is 384", "-maxrregcount=128"}},
        {"sm_90",
         "256",
         "85",
         "0",
         "1",
         2,
         {"3 blocks (37.5%) need at most 80 registers", "by registers"}},
        {"sm_90", "128", "69", "0", "1", 7, {"__launch_bounds__(128, 8)", "-maxrregcount=64"}},
        {"sm_120",
         "256",
         "32",
         "0",
         "13",
         1,
         {"by named barriers", "2 blocks (33.3%) need at most 12"}},
        {"sm_86",
         "128",
         "32",
         "108K",
         "1",
         0,
         {"9216 bytes over the limit", "fits a100 (sm_80), orin"}},
        {"sm_80",
         "1024",
         "40",
         "0",
         "1",
         1,
         {"256 threads a block would give 75% in place of 50%", "most 32"}},
        {"mi210", "256", "129", "0", "1", 3, {"__launch_bounds__(256, 4)", "3 wavefronts a SIMD"}},
        {"a100",
         "64x32",
         "300",
         "0",
         "1",
         0,
         {"over the limit of 255", "1024 threads a block and 64 reg"}}};
    for (size_t i = 0; i < WW_LENGTH(cases); i++) {
#define CASE                                                                                       \
    OCCUPANCY(cases[i].gpu, cases[i].block, cases[i].regs), "--smem", cases[i].smem, "--barriers", \
        cases[i].barriers
        const ww_process_result *result = run_warpwise(CASE);
        assert_int_equal(result->status, 0);
        assert_contains(result->output, cases[i].said[0]);
        assert_contains(result->output, cases[i].said[1]);
        json_t *report = warpwise_json(CASE, "--json");
#undef CASE
        assert_near(number_at(report, "blocks_per_sm"), cases[i].blocks, 0);
        assert_int_equal(json_is_true(json_object_get(report, "launchable")), cases[i].blocks > 0);
        json_decref(report);
    }
}

static void two_limits_that_bind_are_cut_together(void **state)
{
    // 128 registers allow 2 blocks, and so do 40 KiB in 100.
    json_t *report = warpwise_json(OCCUPANCY("a40", "256", "128"), "--smem", "40K", "--json");
    assert_int_equal(json_array_size(json_object_get(report, "limiters")), 2);
    assert_near(number_at(report, "occupancy"), 1.0 / 3, 1e-9);
    assert_near(number_at(json_object_get(report, "limits"), "warps"), 6, 0);
    const json_t *better = json_object_get(report, "next_better");
    assert_near(number_at(better, "regs"), 80, 0);
    assert_near(number_at(better, "smem"), 34048 - 1024, 0);
    assert_near(number_at(better, "blocks_per_sm"), 3, 0);
    json_decref(report);
}

static void a_forced_carveout_says_how_to_lift_it(void **state)
{
    const char *text =
        run_warpwise(OCCUPANCY("a5000", "256", "64"), "--smem", "5K", "--carveout", "8K")->output;
    assert_contains(text, "32768 would give 4 blocks");
    assert_contains(text, "PreferredSharedMemoryCarveout, 32)");
}

static void the_manual_shows_the_real_report(void **state)
{
    static char manual[16384];
    FILE *file = fopen("docs/occupancy.md", "r");
    require(file, "cannot read the manual");
    manual[fread(manual, 1, sizeof manual - 1, file)] = '\0';
    fclose(file);
    const char *report = run_warpwise(OCCUPANCY("a100", "224", "92"))->output;
    assert_contains(report, "limited by registers");
    assert_contains(manual, report);
}

static void a_figure_of_the_gpu_can_be_changed(void **state)
{
    json_t *report =
        warpwise_json(OCCUPANCY("a100", "256", "128"), "--set", "gpu.regs_per_sm=128K", "--json");
    assert_near(number_at(report, "blocks_per_sm"), 4, 0);
    json_decref(report);
}

static void bad_usage_and_bad_values_have_their_own_status(void **state)
{
    assert_int_equal(run_warpwise("occupancy", "--gpu", "a100")->status, 2);
    assert_int_equal(run_warpwise("gpus", "a100", "h100")->status, 2);
    assert_int_equal(run_warpwise(OCCUPANCY("a100", "0", "32"))->status, 1);
    assert_int_equal(run_warpwise(OCCUPANCY("a100", "32", "32"), "--barriers", "17")->status, 1);
    const ww_process_result *result = run_warpwise(OCCUPANCY("h1000", "32", "32"));
    assert_int_equal(result->status, 1);
    assert_contains(result->errors, "the nearest is 'h100'");
    assert_string_equal(result->output, "");
}

static void gpus_lists_the_catalogue_and_each_figure(void **state)
{
    assert_contains(run_warpwise("gpus")->output, "rtx4090");
    json_t *a100 = warpwise_json("gpus", "A100", "--json");
    const json_t *latency = json_object_get(json_object_get(a100, "figures"), "l1_latency_cycles");
    assert_near(number_at(latency, "value"), 33, 0);
    assert_string_equal(json_string_value(json_object_get(latency, "basis")), "measured");
    assert_contains(json_string_value(json_object_get(latency, "source")), "gpu-benches");
    json_decref(a100);
}

static void knobs_lists_the_whole_table(void **state)
{
    json_t *knobs = warpwise_json("knobs", "--json");
    assert_int_equal(json_array_size(knobs), ww_knob_count);
    json_decref(knobs);
    assert_contains(run_warpwise("knobs", "sm_count", "--gpu", "a100")->output, "default 108");
    assert_contains(run_warpwise("knobs", "carvout")->errors, "'carveout'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tricky_cases_get_the_right_count_and_advice),
        cmocka_unit_test(two_limits_that_bind_are_cut_together),
        cmocka_unit_test(a_forced_carveout_says_how_to_lift_it),
        cmocka_unit_test(the_manual_shows_the_real_report),
        cmocka_unit_test(a_figure_of_the_gpu_can_be_changed),
        cmocka_unit_test(bad_usage_and_bad_values_have_their_own_status),
        cmocka_unit_test(gpus_lists_the_catalogue_and_each_figure),
        cmocka_unit_test(knobs_lists_the_whole_table),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
