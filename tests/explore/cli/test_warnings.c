// What a report says when the model and the profile are at odds. The profiles are made up.
#include <stdio.h>

#include "tests/support/testing.h"

// 86,400 warps on an A100. Each runs 2,000 instructions, which take 284 us to issue and as long in
// the FP32 pipe, and reads 4,720 bytes, which take 200 us at DRAM's peak.
static const char *kernel_with(const char *more)
{
    char text[1024];
    (void)snprintf(text, sizeof text,
                   "[device]\nname = a100\n[launch]\nblock = 32x8\ngrid = 10800\nregs = 32\n"
                   "[per_warp]\nfp32 = 1000\ninteger = 900\nbranches = 63\nglobal_loads = 37\n"
                   "dram_read_bytes = 4720\ndram_write_bytes = 0\n%s",
                   more);
    return write_scratch("kernel.ini", text);
}

static const char *text_at(const json_t *launches, const char *key)
{
    return json_string_value(json_object_get(json_array_get(launches, 0), key));
}

static double load_in(const json_t *launches, const char *station)
{
    return number_at(json_object_get(json_array_get(launches, 0), "load"), station);
}

static const char *first_warning(const char *path)
{
    static char warning[400];
    json_t *launches = warpwise_json("predict", path, "--json");
    const json_t *warnings = json_object_get(json_array_get(launches, 0), "warnings");
    const char *first = json_string_value(json_array_get(warnings, 0));
    (void)snprintf(warning, sizeof warning, "%s", first ? first : "");
    json_decref(launches);
    return warning;
}

static void a_profile_that_the_model_explains_has_no_warning(void **state)
{
    assert_string_equal(first_warning(kernel_with(
                            "[measured]\ntime_us = 360\n[loads]\nissue = 0.79\ndram = 0.56\n")),
                        "");
}

static void a_bound_past_the_time_leads_every_report(void **state)
{
    const char *path = kernel_with("[measured]\ntime_us = 190\n");
    assert_contains(first_warning(path), "alone needs 1.49 times the measured time");
    static const char *const commands[] = {"predict", "advise", "explore"};
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        const char *opening = "Warning: The model disagrees";
        assert_memory_equal(run_warpwise(commands[i], path)->output, opening, strlen(opening));
    }
}

static void a_measured_load_corrects_the_counts(void **state)
{
    // By its counts the integer pipe is 64% busy.
    json_t *launches = warpwise_json(
        "predict", kernel_with("[measured]\ntime_us = 400\n[loads]\ninteger = 0.95\n"), "--json");
    assert_near(load_in(launches, "integer"), 0.95, 0.1);
    assert_string_equal(text_at(launches, "bottleneck"), "integer");
    json_decref(launches);
}

static void a_slow_launch_is_not_blamed_on_an_idle_unit(void **state)
{
    json_t *launches = warpwise_json(
        "predict", kernel_with("[measured]\ntime_us = 800\n[loads]\ndram = 0.25\n"), "--json");
    assert_near(load_in(launches, "dram"), 0.25, 0.1);
    json_decref(launches);
}

static void a_busy_unit_that_the_counts_miss_is_named(void **state)
{
    const char *path = kernel_with("[measured]\ntime_us = 400\n[loads]\nspecial = 0.9\n");
    assert_contains(first_warning(path), "to 0%, where the profile measured 90%");
    assert_contains(first_warning(path), "own limiter is the special-function pipe");
    json_t *launches = warpwise_json("predict", path, "--json", "--block", "128");
    assert_string_equal(text_at(launches, "bottleneck"), "special");
    assert_string_equal(text_at(launches, "profile_bottleneck"), "special");
    json_decref(launches);
}

static void stalls_and_residency_are_checked_too(void **state)
{
    const char *path = kernel_with("[measured]\ntime_us = 420\n[stalls]\nbarrier = 30\nwait = 4\n"
                                   "long_scoreboard = 5\nselected = 1\n");
    assert_contains(first_warning(path), "where the profile measured 75%");
    assert_contains(first_warning(path), "own limiter is barrier stalls");
    assert_contains(
        first_warning(kernel_with("[measured]\ntime_us = 360\ntheoretical_warps_per_sm = 32\n")),
        "it fits 64 warps on an SM, where the profile has 32");
}

static double width_at_half_clock(const char *more)
{
    json_t *launches = warpwise_json("predict", kernel_with(more), "--json", "--clock", "705");
    const json_t *launch = json_array_get(launches, 0);
    const double width = log(number_at(launch, "time_high_us") / number_at(launch, "time_low_us"));
    json_decref(launches);
    return width;
}

static void a_disagreement_widens_the_interval(void **state)
{
    const double agreed = width_at_half_clock("[measured]\ntime_us = 400\n");
    assert_true(width_at_half_clock("[measured]\ntime_us = 400\n[loads]\nspecial = 0.9\n") >
                1.5 * agreed);
}

static void a_debug_build_leads_the_report(void **state)
{
    const char *path = kernel_with("moves = 800\ngeneric_loads = 37\n");
    assert_contains(first_warning(path), "debug build");
    assert_memory_equal(run_warpwise("predict", path)->output, "Warning:", strlen("Warning:"));
}

static void another_shape_of_block_may_change_the_reuse(void **state)
{
    assert_contains(run_warpwise("predict", kernel_with(""), "--block", "32x8x4", "--json")->output,
                    "may change the reuse");
}

static void a_retired_constant_loads_and_changes_nothing(void **state)
{
    const char *path = kernel_with("");
    json_t *plain = warpwise_json("predict", path, "--json");
    json_t *set = warpwise_json("predict", path, "--json", "--set", "model.l2_request_sectors=4");
    assert_near(number_at(json_array_get(set, 0), "time_us"),
                number_at(json_array_get(plain, 0), "time_us"), 0);
    assert_contains(
        run_warpwise("predict", path, "--json", "--set", "model.l2_request_sectors=4")->output,
        "no longer uses");
    json_decref(plain);
    json_decref(set);
}

// 64 registers for each of 256 threads are a quarter of the register file.
static void too_few_counters_for_a_time_leave_an_occupancy(void **state)
{
    const char *path =
        write_scratch("few.csv", "ID,Kernel Name,launch__block_size,"
                                 "launch__grid_size,CC,launch__registers_per_thread\n"
                                 ",,,,,register/thread\n0,k,256,1000,8.0,64\n");
    assert_contains(run_warpwise("predict", path)->output, "32 of 64 warps");
    assert_contains(run_warpwise("predict", path, "--json")->output, "\"warps_per_sm\": 32");
    assert_contains(run_warpwise("predict", path)->errors, "lacks a duration");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_profile_that_the_model_explains_has_no_warning),
        cmocka_unit_test(a_bound_past_the_time_leads_every_report),
        cmocka_unit_test(a_measured_load_corrects_the_counts),
        cmocka_unit_test(a_slow_launch_is_not_blamed_on_an_idle_unit),
        cmocka_unit_test(a_busy_unit_that_the_counts_miss_is_named),
        cmocka_unit_test(stalls_and_residency_are_checked_too),
        cmocka_unit_test(a_disagreement_widens_the_interval),
        cmocka_unit_test(a_debug_build_leads_the_report),
        cmocka_unit_test(another_shape_of_block_may_change_the_reuse),
        cmocka_unit_test(a_retired_constant_loads_and_changes_nothing),
        cmocka_unit_test(too_few_counters_for_a_time_leave_an_occupancy)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
