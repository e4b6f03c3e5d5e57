#include "tests/support/testing.h"

#include "model/base/numbers.h"
#include "tests/support/raw_page.h"

static const made_up_launch kinds[] = {
    {"void app::stencil<float, 3>(float*, int)", 256, 4000, 136, 900},
    {"failed", 256, 0, 32, 0},
    {"Copy", 128, 6000, 20, 200}};

static const char *one_launch(void)
{
    return write_raw_page("one.csv", kinds, 1, 1);
}

static const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    require(text, "%s is not text", key);
    return text;
}

// The report with its lines joined, after checking that it fits one screen.
static const char *screen_of(const ww_process_result *result)
{
    require(result->status == 0, "%s", result->errors);
    int lines = 0;
    for (char *line = result->output, *end = NULL; (end = strchr(line, '\n')); line = end + 1) {
        require(end - line <= 100, "too wide: %s", line);
        *end = ' ';
        lines++;
    }
    assert_in_range(lines, 3, 40);
    assert_null(strstr(result->output, "nan "));
    return result->output;
}

static void json_has_the_fixed_keys_for_every_launch(void **state)
{
    static const char *const keys[] = {
        "launch",       "kernel",        "gpu",          "block",     "regs",        "regs_used",
        "launchable",   "blocks_per_sm", "warps_per_sm", "occupancy", "time_us",     "time_low_us",
        "time_high_us", "measured_us",   "bottleneck",   "stalls",    "assumptions", "error"};
    json_t *all = warpwise_json("predict", write_raw_page("three.csv", kinds, 3, 3), "--json");
    assert_int_equal(json_array_size(all), 3);
    for (size_t i = 0; i < 3; i++) {
        const json_t *launch = json_array_get(all, i);
        for (size_t key = 0; key < WW_LENGTH(keys); key++) {
            require(json_object_get(launch, keys[key]), "launch %zu has no %s", i, keys[key]);
        }
        assert_int_equal(text_at(launch, "launch")[0], '0' + i);
        assert_string_equal(text_at(launch, "kernel"), kinds[i].kernel);
        assert_int_equal(json_is_null(json_object_get(launch, "time_us")), i == 1);
        assert_int_equal(json_is_string(json_object_get(launch, "error")), i == 1);
    }
    // 136 registers leave room for 3 warps on each of 4 schedulers: one block of 8.
    json_t *first = json_array_get(all, 0);
    assert_near(number_at(first, "warps_per_sm"), 8, 0);
    assert_near(number_at(first, "time_us"), 900, 1e-6);
    assert_true(json_is_true(json_object_get(first, "is_profiled_point")));
    double sum = 0;
    const char *name = NULL;
    json_t *share = NULL;
    json_object_foreach(json_object_get(first, "stalls"), name, share)
    {
        sum += json_number_value(share);
    }
    assert_near(sum, 1, 1e-9);
    json_decref(all);
}

static void regs_is_a_cap_and_block_keeps_the_threads(void **state)
{
    json_t *all = warpwise_json("predict", one_launch(), "--regs", "200", "--block", "32x4",
                                "--gpu", "H100", "--json");
    const json_t *launch = json_array_get(all, 0);
    assert_near(number_at(launch, "regs"), 200, 0);
    assert_near(number_at(launch, "regs_used"), 136, 0);
    assert_near(number_at(launch, "block"), 128, 0);
    assert_near(number_at(launch, "grid"), 8000, 0);
    assert_string_equal(text_at(launch, "gpu"), "h100");
    assert_within_share(number_at(launch, "speedup"), 900 / number_at(launch, "time_us"), 1e-9);
    json_decref(all);
}

static void what_cannot_launch_is_an_answer(void **state)
{
    json_t *all = warpwise_json("predict", one_launch(), "--block", "1024", "--json");
    const json_t *launch = json_array_get(all, 0);
    assert_true(json_is_false(json_object_get(launch, "launchable")));
    assert_near(number_at(launch, "blocks_per_sm"), 0, 0);
    assert_true(json_is_null(json_object_get(launch, "time_us")));
    assert_contains(json_string_value(json_array_get(json_object_get(launch, "advice"), 0)),
                    "launch");
    json_decref(all);
    const char *text = screen_of(run_warpwise("predict", one_launch(), "--block", "1024"));
    assert_contains(text, "cannot launch");
    assert_contains(text, "-maxrregcount=64");
}

static void the_report_opens_with_the_time_the_change_and_the_cause(void **state)
{
    const char *path = one_launch();
    const char *text = screen_of(run_warpwise("predict", path));
    assert_contains(text, "'app::stencil<float, 3>' takes 900.0 us");
    assert_contains(text, "the measurement again");
    assert_contains(text, "Missing metrics");
    assert_contains(screen_of(run_warpwise("predict", path, "--blind")),
                    "from the 900.0 us measured");
    text = screen_of(run_warpwise("predict", path, "--regs", "128"));
    assert_contains(
        text, "faster than the profile's 900.0 us, because of 16 resident warps in place of 8");
    // One block an SM either way, so that the cap adds spills and no warps.
    assert_contains(screen_of(run_warpwise("predict", path, "--regs", "24", "--smem", "100KiB")),
                    "spills that are");
    assert_contains(screen_of(run_warpwise("predict", path, "--regs", "255")), "does not bind");
    assert_contains(screen_of(run_warpwise("predict", path, "--set", "work=3")),
                    "because of 3 times the work");
    assert_contains(screen_of(run_warpwise("predict", path, "--clock", "1.002x")), "a tie with");
}

static void many_launches_become_a_table_by_total_time(void **state)
{
    const char *path = write_raw_page("many.csv", kinds, 3, 30);
    const ww_process_result *result = run_warpwise("predict", path, "--gpu", "h100");
    assert_contains(result->errors, "launch 1 (failed) cannot be predicted");
    assert_contains(result->errors, "5 more launches");
    const char *text = screen_of(result);
    assert_contains(text,
                    "20 launches of 2 kernels take 11.00 ms in all, as measured. With gpu=h100");
    assert_true(strstr(text, "stencil") < strstr(text, "Copy"));
    assert_contains(text, "10   9000 us   82%");
    json_t *answer = warpwise_json("explore", path, "--gpu", "h100", "--json");
    char gain[32];
    snprintf(gain, sizeof gain, "%.2fx",
             number_at(json_object_get(answer, "best_today"), "speedup"));
    json_decref(answer);
    assert_contains(run_warpwise("predict", path, "--gpu", "h100")->output, gain);
}

static void launches_are_selected_by_id_or_by_part_of_a_name(void **state)
{
    const char *path = write_raw_page("many.csv", kinds, 3, 30);
    json_t *found = warpwise_json("predict", path, "--kernel", "copy", "--json");
    assert_int_equal(json_array_size(found), 10);
    json_decref(found);
    found = warpwise_json("predict", path, "--launch", "12,2", "--json");
    assert_int_equal(json_array_size(found), 2);
    assert_string_equal(text_at(json_array_get(found, 1), "launch"), "12");
    json_decref(found);
    const ww_process_result *result = run_warpwise("predict", path, "--kernel", "gemm", "--json");
    assert_int_equal(result->status, 1);
    assert_string_equal(result->output, "");
    assert_contains(result->errors, "30 (ID 0 to 29)");
    assert_contains(result->errors, "Copy");
    assert_int_equal(run_warpwise("predict", path, "--launch", "1")->status, 1);
    assert_contains(run_warpwise("predict", path, "--launch", "0,99")->errors, "only 1 of");
}

static void bad_input_and_bad_usage_are_told_apart(void **state)
{
    const char *path = one_launch();
    const struct {
        const char *arguments[5];
        int status;
        const char *message;
    } cases[] = {{{"predict"}, 2, "give a profile"},
                 {{"predict", path, path}, 2, "one profile"},
                 {{"predict", path, "--decimal", "dot"}, 2, "'comma'"},
                 {{"predict", path, "--vary", "regs=32"}, 2, "--vary"},
                 {{"predict", scratch_path("none.csv")}, 1, "none.csv"},
                 {{"predict", write_scratch("empty.csv", "")}, 1, "empty"},
                 {{"predict", path, "--gpu", "h1000"}, 1, "h100"},
                 {{"predict", path, "--set", "blok=64"}, 1, "'block'"},
                 {{"predict", path, "--regs", "0"}, 1, "out of range"},
                 {{"predict", path, "--block", "nan"}, 1, "nan"}};
    for (size_t i = 0; i < WW_LENGTH(cases); i++) {
        const ww_process_result *result = run_warpwise_argv(cases[i].arguments);
        assert_contains(result->errors, cases[i].message);
        assert_int_equal(result->status, cases[i].status);
        assert_string_equal(result->output, "");
    }
}

static void the_real_scan_waits_at_barriers(void **state)
{
    const char *path = need_corpus("launches/scan-rtx3070/profile.csv");
    const char *text = screen_of(run_warpwise("predict", path));
    assert_contains(text, "336.7 us");
    assert_contains(text, "48 of 48 warps");
    json_t *all = warpwise_json("predict", path, "--json");
    json_t *stalls = json_object_get(json_array_get(all, 0), "stalls");
    const char *name = NULL;
    json_t *share = NULL;
    json_object_foreach(stalls, name, share)
    {
        assert_true(json_number_value(share) <= number_at(stalls, "barrier"));
    }
    json_decref(all);
    assert_contains(screen_of(run_warpwise("predict", path, "--gpu", "h100")),
                    "faster than the profile's 336.7 us");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_has_the_fixed_keys_for_every_launch),
        cmocka_unit_test(regs_is_a_cap_and_block_keeps_the_threads),
        cmocka_unit_test(what_cannot_launch_is_an_answer),
        cmocka_unit_test(the_report_opens_with_the_time_the_change_and_the_cause),
        cmocka_unit_test(many_launches_become_a_table_by_total_time),
        cmocka_unit_test(launches_are_selected_by_id_or_by_part_of_a_name),
        cmocka_unit_test(bad_input_and_bad_usage_are_told_apart),
        cmocka_unit_test(the_real_scan_waits_at_barriers)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
