// A suite's name stands for its profiles.
#include "tests/support/testing.h"

#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "data/profiles/suites.h"

static const char *text_at(const json_t *array, size_t index, const char *key)
{
    const char *text = json_string_value(json_object_get(json_array_get(array, index), key));
    require(text, "item %zu has no text at '%s'", index, key);
    return text;
}

static void every_line_of_a_list_is_a_derived_profile(void **state)
{
    ww_suite suite;
    int profiles = 0;
    for (int i = 0; ww_suite_at(i, &suite); i++) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "data/suites/%s.suite", suite.name);
        int lines = 0;
        for (const char *c = ww_embedded_text(path); *c; c++) {
            lines += *c == '\n';
        }
        assert_int_equal(suite.count, lines - 1);
        for (int k = 0; k < suite.count; k++, profiles++) {
            assert_contains(suite.profiles[k].text, "DERIVED");
            assert_contains(suite.profiles[k].text, "Input:");
        }
    }
    assert_true(profiles >= 25);
}

static void each_listed_kernel_is_predicted_as_its_file_is(void **state)
{
    ww_suite suite;
    for (int i = 0; ww_suite_at(i, &suite); i++) {
        json_t *listed = warpwise_json("suites", suite.name, "--json");
        json_t *answers = warpwise_json("predict", suite.name, "--json");
        assert_int_equal(json_array_size(answers), suite.count);
        for (size_t k = 0; k < json_array_size(listed); k++) {
            assert_string_equal(text_at(answers, k, "launch"), text_at(listed, k, "launch"));
            assert_true(number_at(json_array_get(answers, k), "time_us") > 0);
        }
        const size_t last = json_array_size(listed) - 1;
        json_t *alone = warpwise_json("predict", text_at(listed, last, "file"), "--json");
        assert_near(number_at(json_array_get(answers, last), "time_us"),
                    number_at(json_array_get(alone, 0), "time_us"), 0);
        json_decref(alone);
        json_decref(answers);
        json_decref(listed);
    }
}

static void a_sweep_file_takes_a_suite(void **state)
{
    const char *file = write_scratch(
        "study.sweep", "[sweep]\nprofile = baws\nprofile = suite:Zorua\n[vary]\nwork = 1,2\n");
    const char *database = scratch_path("study.db");
    assert_int_equal(run_warpwise("sweep", "--file", file, "--db", database)->status, 0);
    json_t *rows =
        warpwise_json("query", "--db", database, "SELECT count(*) AS n FROM results", "--json");
    assert_near(number_at(json_array_get(rows, 0), "n"), (5 + 8) * 2, 0);
    json_decref(rows);
}

static void a_file_comes_before_a_suite_and_a_folder_does_not(void **state)
{
    char root[PATH_MAX];
    assert_non_null(getcwd(root, sizeof root));
    write_scratch("zorua", "");
    assert_int_equal(mkdir(scratch_path("rodinia"), 0700), 0);
    assert_int_equal(chdir(scratch_path(".")), 0);
    const bool means[] = {ww_means_suite("zorua"), ww_means_suite("suite:zorua"),
                          ww_means_suite("rodinia"), ww_means_suite("rodinia.csv")};
    assert_int_equal(chdir(root), 0);
    assert_true(!means[0] && means[1] && means[2] && !means[3]);
}

static void an_unknown_suite_points_to_the_list(void **state)
{
    const ww_process_result *result = run_warpwise("predict", "suite:rodina");
    assert_int_equal(result->status, 1);
    assert_contains(result->errors, "no suite 'rodina'; 'warpwise suites' lists them");
}

static void the_consolidation_experiment_runs_on_its_suite(void **state)
{
    need_program("python3");
    const char *const argv[] = {
        "python3", "-B", "tests/papers/execution.py", getenv("WARPWISE"), scratch_path(""), NULL};
    ww_process_result result;
    ww_error error;
    require(ww_run_process(&(ww_process){.argv = argv}, &result, &error), "%s", error.message);
    require(result.status == 0, "%s", result.errors);
    assert_contains(result.output, "29 of the paper's 32 kernels");
    assert_contains(result.output, "| gev | 6.30 / ");
    ww_process_result_free(&result);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_line_of_a_list_is_a_derived_profile),
        cmocka_unit_test(each_listed_kernel_is_predicted_as_its_file_is),
        cmocka_unit_test(a_sweep_file_takes_a_suite),
        cmocka_unit_test(the_consolidation_experiment_runs_on_its_suite),
        cmocka_unit_test(a_file_comes_before_a_suite_and_a_folder_does_not),
        cmocka_unit_test(an_unknown_suite_points_to_the_list)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
