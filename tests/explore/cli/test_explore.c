#include "tests/support/testing.h"

#include <unistd.h>

#include "model/base/numbers.h"
#include "tests/support/database.h"
#include "tests/support/raw_page.h"

static const made_up_launch kinds[] = {{"copy", 128, 6000, 20, 200},
                                       {"stencil", 256, 4000, 136, 900}};

static const char *stencil(void)
{
    return write_raw_page("stencil.csv", &kinds[1], 1, 1);
}

static json_t *ranked(const json_t *answer, size_t place)
{
    json_t *entry = json_array_get(json_object_get(answer, "ranked"), place);
    require(entry, "nothing is ranked at %zu", place);
    return entry;
}

static size_t size_at(const json_t *answer, const char *key)
{
    return json_array_size(json_object_get(answer, key));
}

static bool is_true_at(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}

static void the_default_is_register_cap_by_block_and_agrees_with_predict(void **state)
{
    json_t *answer = warpwise_json("explore", stencil(), "--json");
    assert_near(number_at(answer, "space"), 232 * 32, 0);
    assert_near(number_at(answer, "evaluated"), 232 * 32, 0);
    assert_near(number_at(json_object_get(answer, "baseline"), "time_us"), 900, 1e-6);
    assert_int_equal(size_at(answer, "ranked"), 7 + 7); // legal, and in need of a rewrite
    const json_t *best = ranked(answer, 0);
    assert_true(number_at(best, "speedup") > 1);
    char regs[16];
    char block[16];
    snprintf(regs, sizeof regs, "%.0f", number_at(best, "regs"));
    snprintf(block, sizeof block, "%.0f", number_at(best, "block"));
    json_t *alone = warpwise_json("predict", stencil(), "--regs", regs, "--block", block, "--json");
    assert_near(number_at(json_array_get(alone, 0), "time_us"), number_at(best, "time_us"), 0);
    json_decref(alone);
    json_decref(answer);
    const char *text = run_warpwise("explore", stencil())->output;
    assert_contains(text, "__launch_bounds__(");
    assert_contains(text, "valid only if");
    assert_contains(text, "The fastest for the registers used");
}

static void a_knob_that_is_set_is_held_and_constraints_hold(void **state)
{
    json_t *answer =
        warpwise_json("explore", stencil(), "--block", "128", "--where", "regs_used<=64", "--json");
    assert_near(number_at(answer, "space"), 232, 0);
    for (size_t i = 0; i < size_at(answer, "ranked"); i++) {
        assert_near(number_at(ranked(answer, i), "block"), 128, 0);
        assert_true(number_at(ranked(answer, i), "regs_used") <= 64);
    }
    assert_true(size_at(answer, "ranked") > 1);
    json_decref(answer);
    assert_contains(run_warpwise("explore", stencil(), "--where", "block<0")->output,
                    "nothing that was searched meets");
}

static void a_gain_inside_the_error_is_a_tie_and_is_not_advised(void **state)
{
    const char *text = run_warpwise("explore", stencil(), "--vary", "work=0.999")->output;
    assert_contains(text, "a tie with the baseline");
    assert_null(strstr(text, "To paste"));
}

static void other_hardware_is_kept_apart(void **state)
{
    json_t *answer = warpwise_json("explore", stencil(), "--vary", "gpu.sm_count=1x,2x", "--vary",
                                   "regs=128,136", "--json");
    assert_int_equal(size_at(answer, "ranked"), 4);
    for (size_t i = 0; i < 4; i++) {
        const json_t *entry = ranked(answer, i);
        assert_int_equal(is_true_at(entry, "needs_other_hardware"),
                         number_at(json_object_get(entry, "knobs"), "gpu.sm_count") == 216);
    }
    assert_false(is_true_at(json_object_get(answer, "best_today"), "needs_other_hardware"));
    assert_int_equal(size_at(answer, "shortlist"), 2);
    json_decref(answer);
    const char *text =
        run_warpwise("explore", stencil(), "--vary", "clock=1x,2x", "--vary", "regs=128,136")
            ->output;
    assert_contains(text, "What a programmer can do today");
    assert_contains(text, "What needs other hardware");
    assert_contains(run_warpwise("explore", stencil(), "--vary", "gpu=t4,h100")->output,
                    "every point");
}

static void of_several_launches_it_takes_the_longest_or_serves_all(void **state)
{
    const char *path = write_raw_page("two.csv", kinds, 2, 2);
    const ww_process_result *result = run_warpwise("explore", path);
    assert_contains(result->errors, "the longest, ID 1");
    assert_contains(result->output, "'stencil'");
    json_t *answer = warpwise_json("explore", path, "--across", "launches", "--across",
                                   "gpu=t4,l40,h100", "--json");
    const json_t *cases = json_object_get(ranked(answer, 0), "cases");
    assert_int_equal(json_array_size(cases), 6);
    double worst = 0;
    for (size_t gpu = 0; gpu < 3; gpu++) {
        double total_us = 0;
        double best_total_us = 0;
        for (size_t k = gpu; k < 6; k += 3) {
            const json_t *one = json_array_get(cases, k);
            total_us += number_at(one, "time_us");
            best_total_us += number_at(one, "time_us") / (1 + number_at(one, "loss"));
        }
        worst = fmax(worst, total_us / best_total_us - 1);
    }
    assert_near(number_at(ranked(answer, 0), "loss"), worst, 1e-9);
    assert_true(worst <= number_at(json_object_get(answer, "baseline"), "loss"));
    json_decref(answer);
}

// `echo` stands in for a benchmark: it says that a kernel takes as many milliseconds as registers.
static void measurements_rank_again_and_are_stored(void **state)
{
    const char *db = scratch_path("timed.db");
    json_t *answer = warpwise_json("explore", stencil(), "--vary", "regs=24,128", "--measure",
                                   "echo '{regs} ms'", "--db", db, "--json");
    const double regs[] = {24, 128, 136};
    for (size_t i = 0; i < WW_LENGTH(regs); i++) {
        assert_near(number_at(ranked(answer, i), "regs"), regs[i], 0);
        assert_near(number_at(ranked(answer, i), "timed_us"), 1000 * regs[i], 1e-6);
    }
    json_decref(answer);
    assert_near(sql_number(db, "SELECT count(*) FROM validation WHERE measured_us = 1000 * regs"),
                3, 0);
    db = scratch_path("pruned.db");
    answer = warpwise_json("explore", stencil(), "--search", "pruned", "--db", db, "--json");
    assert_near(sql_number(db, "SELECT count(*) FROM results"), number_at(answer, "evaluated"), 0);
    json_decref(answer);
}

static void the_timing_command_gets_no_shell_and_its_failures_are_named(void **state)
{
    char command[512];
    const char *marker = scratch_path("made-by-a-shell");
    snprintf(command, sizeof command, "echo {regs} > %s", marker);
    const char *const cases[][2] = {{command, "must be a time alone"},
                                    {"false {regs}", "ended with status 1"},
                                    {"./no-such-benchmark {regs}", "no-such-benchmark"},
                                    {"echo {reg}", "'regs'"},
                                    {"echo 5", "has no {regs}"}};
    for (size_t i = 0; i < WW_LENGTH(cases); i++) {
        const ww_process_result *result =
            run_warpwise("explore", stencil(), "--vary", "regs=64,128", "--measure", cases[i][0]);
        assert_contains(result->errors, cases[i][1]);
        assert_int_equal(result->status, 1);
    }
    assert_int_not_equal(access(marker, F_OK), 0);
}

static void the_shortlist_becomes_a_kernel_tuner_space(void **state)
{
    const char *path = scratch_path("tuner.json");
    for (int run = 0; run < 2; run++) {
        assert_int_equal(run_warpwise("explore", stencil(), "--vary", "block=128", "--vary",
                                      "regs=128", "--kernel-tuner", path)
                             ->status,
                         0);
    }
    json_t *space = json_load_file(path, 0, NULL);
    json_t *expected = json_loads(
        "{\"block_size_x\": [128, 256], \"block_size_y\": [1], \"max_registers\": [128, 136]}", 0,
        NULL);
    assert_true(json_equal(json_object_get(space, "tune_params"), expected));
    assert_string_equal(
        json_string_value(json_array_get(json_object_get(space, "restrictions"), 0)),
        "(block_size_x == 128 and block_size_y == 1 and max_registers == 128) or "
        "(block_size_x == 256 and block_size_y == 1 and max_registers == 136)");
    json_decref(expected);
    json_decref(space);
    const char *profile = stencil();
    assert_int_equal(run_warpwise("explore", profile, "--kernel-tuner", profile)->status, 1);
    assert_int_equal(run_warpwise("predict", profile)->status, 0);
}

static void on_the_example_the_joint_best_beats_each_knob_and_the_fullest_sm(void **state)
{
    const char *path = "data/examples/big-block.ini";
    json_t *answer = warpwise_json("explore", path, "--json");
    const double best_us = number_at(ranked(answer, 0), "time_us");
    const double best_warps = number_at(ranked(answer, 0), "warps_per_sm");
    json_t *regs_alone = warpwise_json("explore", path, "--block", "1x", "--json");
    json_t *block_alone = warpwise_json("explore", path, "--regs", "1x", "--json");
    json_t *fullest = warpwise_json("explore", path, "--where", "occupancy==1", "--json");
    assert_true(number_at(ranked(regs_alone, 0), "time_us") > 1.1 * best_us);
    assert_true(number_at(ranked(block_alone, 0), "time_us") > 1.1 * best_us);
    assert_true(number_at(ranked(fullest, 0), "warps_per_sm") > best_warps);
    assert_true(number_at(ranked(fullest, 0), "speedup") < 1);
    assert_near(number_at(json_object_get(json_object_get(answer, "alone"), "regs"), "time_us"),
                number_at(ranked(regs_alone, 0), "time_us"), 1e-6 * best_us);
    json_decref(answer);
    json_decref(regs_alone);
    json_decref(block_alone);
    json_decref(fullest);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_is_register_cap_by_block_and_agrees_with_predict),
        cmocka_unit_test(a_knob_that_is_set_is_held_and_constraints_hold),
        cmocka_unit_test(a_gain_inside_the_error_is_a_tie_and_is_not_advised),
        cmocka_unit_test(on_the_example_the_joint_best_beats_each_knob_and_the_fullest_sm),
        cmocka_unit_test(other_hardware_is_kept_apart),
        cmocka_unit_test(of_several_launches_it_takes_the_longest_or_serves_all),
        cmocka_unit_test(measurements_rank_again_and_are_stored),
        cmocka_unit_test(the_timing_command_gets_no_shell_and_its_failures_are_named),
        cmocka_unit_test(the_shortlist_becomes_a_kernel_tuner_space)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
