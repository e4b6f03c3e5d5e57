// Problems, their files and their variants. Nothing is compiled.
#include "tests/support/testing.h"

#include "explore/tune/measured.h"
#include "explore/tune/python_list.h"
#include "explore/tune/t1.h"

static ww_error error;
static ww_problem problem;
static ww_variants variants;
static const char *path;

static int start(void **state)
{
    path = write_scratch(
        "k.cu",
        "// ROWS is only in a comment\n#define FIXED 1\n#ifndef TILE\n#define TILE 1\n#endif\n"
        "__global__ void k(TYPE *a) { a[TILE] = size_x; }\n");
    problem = (ww_problem){.source = {.paths = &path, .path_count = 1}};
    return 0;
}

static int finish(void **state)
{
    ww_variants_free(&variants);
    ww_problem_free(&problem);
    return 0;
}

// Lines start with v, s or w, to vary, set or say where.
static bool describe(const char *const *lines)
{
    bool ok = true;
    for (; ok && *lines; lines++) {
        ok = (**lines == 'v'   ? ww_problem_vary
              : **lines == 's' ? ww_problem_set
                               : ww_problem_where)(&problem, *lines + 2, &error);
    }
    return ok && ww_variants_of(&problem, &variants, &error);
}
#define DESCRIBE(...) describe((const char *const[]){__VA_ARGS__, NULL})

static void assert_launch(size_t variant, const char *expected)
{
    ww_call call;
    int dynamic_bytes = 0;
    require(ww_variant_call(&variants, variant, &call, &dynamic_bytes, &error), "%s",
            error.message);
    char text[128];
    snprintf(text, sizeof text, "%lldx%lldx%lld of %lldx%lldx%lld, %d+%d", call.grid[0],
             call.grid[1], call.grid[2], call.block[0], call.block[1], call.block[2],
             call.smem_bytes, dynamic_bytes);
    assert_string_equal(text, expected);
}

static void conditions_and_launches_name_what_varies(void **state)
{
    require(DESCRIBE("w block<=256 and macro.TILE!=2",
                     "w TYPE=='float' or TILE==1 and TYPE==double", "v macro.TILE=1:3",
                     "v macro.TYPE=float, double,int", "v macro.size_x=16:64:x2",
                     "v macro.ROWS=4,8", "s block=size_xxROWS", "s smem=4*block",
                     "s grid=1000/(size_x*TILE), max(1000/ROWS, 2)", "s macro.TILE=3"),
            "%s", error.message);
    // Three pairs of TILE and TYPE by five shapes. ROWS, which the code lacks, needs no builds.
    assert_int_equal(variants.count, 15);
    assert_int_equal(ww_variants_builds(&variants), 9);
    assert_int_equal(variants.baseline, 10);
    assert_launch(0, "63x250x1 of 16x4x1, 256+0");
    assert_launch(14, "6x250x1 of 64x4x1, 1024+0");
}

static void builds_are_shared_by_architecture_and_launch(void **state)
{
    require(DESCRIBE("v macro.TILE=1,2", "v block=32x4,256", "v regs=32,64",
                     "v gpu=a40,rtx3090,h100", "v scheduler=lrr,gto", "s grid=4K/block"),
            "%s", error.message);
    assert_int_equal(ww_variants_builds(&variants), 2 * 2 * 2);
    assert_launch(0, "32x1x1 of 32x4x1, 0+0");
}

static void mistakes_name_their_cause(void **state)
{
    static const char *const cases[][2] = {{"v macro.2x=1", "no macro's name"},
                                           {"v macro.A=1,,2", "a,b,c"},
                                           {"v macro.A=1 2", "a,b,c"},
                                           {"v macro.TILE=4", "twice"},
                                           {"v macro.FIXED=1,2", "#ifndef FIXED"},
                                           {"v regs=2x", "no factors"},
                                           {"s grid=64/TLE", "nearest that varies is 'TILE'"},
                                           {"s grid=1,2,3,4", "an operator"},
                                           {"s block=block", "'block' is not varied"},
                                           {"w TILE==1 or 2", "whole comparisons"},
                                           {"w TILE>2", "none of the 2"}};
    for (size_t i = 0; i < WW_LENGTH(cases); i++) {
        require(!DESCRIBE("v macro.TILE=1,2", "s grid=1", "s block=32", cases[i][0]),
                "%s was taken", cases[i][0]);
        assert_contains(error.message, cases[i][1]);
        finish(state);
        start(state);
    }
}

static void lists_are_pythons(void **state)
{
    static const char *const cases[][2] = {
        {"[1, 2] + list(range(32, 97, 32))", "[1.0,2.0,32.0,64.0,96.0]"},
        {"[2**i for i in range(4) if i != 2]", "[1.0,2.0,8.0]"},
        {"range(3, 0, -2)", "[3.0,1.0]"},
        {"['a, b', \"c\", True, 1+1,]", "[\"a, b\",\"c\",1.0,2.0]"},
        {"__import__('os')", NULL},
        {"range(0, 1, 0)", NULL}};
    for (size_t i = 0; i < WW_LENGTH(cases); i++) {
        json_t *values = json_array();
        assert_int_equal(ww_parse_python_list(cases[i][0], values, &error), cases[i][1] != NULL);
        char *text = json_dumps(values, JSON_COMPACT);
        assert_string_equal(cases[i][1] ? text : "", cases[i][1] ? cases[i][1] : "");
        free(text);
        json_decref(values);
    }
}

// JSON with ` for ".
static const char *write_json(const char *text)
{
    char *copy = strdup(text);
    for (char *at = copy; at && (at = strchr(at, '`'));) {
        *at = '"';
    }
    const char *written = write_scratch("file.json", copy);
    free(copy);
    return written;
}

static void kernel_tuners_problem_is_read(void **state)
{
    problem.source.path_count = 0;
    size_t budget = 0;
    const char *file = write_json(
        "{`Budget`: [{`Type`: `ConfigurationCount`, `BudgetValue`: 9}], `ConfigurationSpace`: {"
        " `TuningParameters`: [{`Name`: `size_x`, `Values`: `[32, 64]`, `Default`: 64},"
        "                      {`Name`: `TILE`, `Values`: `range(4)`, `Default`: 3}],"
        " `Conditions`: [{`Expression`: `TILE and 32 <= size_x * TILE <= 192`}]},"
        " `KernelSpecification`: {`Language`: `CUDA`, `KernelName`: `k`, `KernelFile`: `k.cu`,"
        " `LocalSize`: {`X`: `size_x`, `Y`: `2`}, `GlobalSize`: {`X`: `9`}, `SharedMemory`: 128,"
        " `ProblemSize`: [1000, 10], `GridDivX`: [`size_x`, `TILE`], `CompilerOptions`: [`-DA=1`],"
        " `Arguments`: [{`Type`: `float4`, `MemoryType`: `Vector`, `Size`: "
        "`ProblemSize[0]+max(TILE)`},"
        "               {`Type`: `float`, `MemoryType`: `Symbol`, `Size`: 4},"
        "               {`Type`: `uint32`, `MemoryType`: `Scalar`, `FillValue`: 7}]}}");
    require(ww_read_t1(file, &problem, &budget, &error) && DESCRIBE("s gpu=t4"), "%s",
            error.message);
    assert_int_equal(budget, 9);
    assert_int_equal(variants.count, 6);
    assert_string_equal(variants.call.arguments_text, "buf:16048,u32:7");
    assert_string_equal(variants.source.flags[0], "-DA=1");
    assert_launch(variants.baseline, "6x5x1 of 64x2x1, 0+128");
}

static void every_form_of_timings_is_the_same(void **state)
{
    static const char *const files[] = {
        "TILE,registers,time_ms\n1,32,2.5\n2,40,failed\n4,48,0.5\n",
        "\xef\xbb\xbfTimes\r\nTime (us);macro.TILE\r\n2500,0;1.0\r\n;2\r\n\r\n\"500\";4\r\n",
        // As Kernel Tuner leaves it when it is stopped.
        "{`tune_params_keys`: [`TILE`], `cache`: {`1`: {`TILE`: 1, `time`: 2.5, `gain`: NaN},\n"
        " `2`: {`TILE`: 2, `time`: `RuntimeFailedConfig`}, `4`: {`TILE`: 4, `time`: 0.5},\n",
        "{`results`: [{`configuration`: {`TILE`: 1}, `invalidity`: `correct`, `measurements`:"
        " [{`name`: `time`, `value`: 2.5, `unit`: ``}]}, {`configuration`: {`TILE`: 2},"
        " `invalidity`: `compile`}, {`configuration`: {`TILE`: 4}, `invalidity`: `correct`,"
        " `measurements`: [{`name`: `time`, `value`: 500, `unit`: `us`}]}]}",
        "{`Metadata`: {`TimeUnit`: `Microseconds`}, `Results`: [{`Status`: `Ok`, `Configuration`:"
        " [{`Name`: `TILE`, `Value`: 1}], `ComputationResults`: [{`Duration`: 2500}]},"
        " {`Status`: `ValidationFailed`, `ComputationResults`: [{`Duration`: 1}]}, {`Status`: `Ok`,"
        " `Configuration`: [{`Name`: `TILE`, `Value`: 4}], `ComputationResults`: [{`Duration`: "
        "500}]}]}"};
    for (size_t i = 0; i < WW_LENGTH(files); i++) {
        ww_timings timings;
        require(ww_read_timings(write_json(files[i]), &problem, &timings, &error) &&
                    DESCRIBE("s grid=8/TILE", "s block=32"),
                "file %zu: %s", i, error.message);
        assert_int_equal(timings.failed, 1);
        assert_int_equal(variants.dial_count, 1);
        assert_int_equal(variants.count, 2);
        assert_string_equal(ww_variant_text(&variants, 0, 0), "1");
        assert_string_equal(ww_variant_text(&variants, 1, 0), "4");
        assert_near(timings.times_us[0], 2500, 1e-9);
        assert_near(timings.times_us[1], 500, 1e-9);
        ww_timings_free(&timings);
        finish(state);
        start(state);
    }
}

// The fifth point was never tried, and is the best.
static void a_ranking_is_scored_against_the_whole_space(void **state)
{
    double times_us[] = {20, 10, 40, 80, 8};
    size_t rows[] = {0, 1, 2, 3, 4};
    const ww_trial trials[] = {{.variant = 0}, {.variant = 1}, {.variant = 2}, {.variant = 3}};
    ww_tuned_point points[] = {{&trials[0], 0, 10, WW_PREDICTED},
                               {&trials[1], 0, 11, WW_PREDICTED},
                               {&trials[2], 0, 40, WW_PREDICTED},
                               {&trials[3], 0, 96, WW_PREDICTED}};
    ww_tuned tuning = {.predicted_count = 4, .variants.count = 5};
    tuning.points = points;
    tuning.variants.rows = rows;
    ww_tuning_score score;
    assert_true(
        ww_score_tuning(&(ww_timings){.count = 5, .times_us = times_us}, &tuning, &score, &error));
    assert_near(score.mean_error_percent, (50 + 10 + 0 + 20) / 4.0, 1e-9);
    assert_near(score.median_error_percent, 15, 1e-9);
    assert_near(score.rank_correlation, 1 - 6 * 2 / (4 * 15.0), 1e-9);
    assert_near(score.loss_percent[0], 150, 1e-9);
    assert_near(score.loss_percent[1], 25, 1e-9);
    assert_near(score.random_loss_percent[0], 100 * (158 / 5.0 / 8 - 1), 1e-9);
    assert_near(score.random_loss_percent[1], 25 / 5.0, 1e-9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(conditions_and_launches_name_what_varies, start, finish),
        cmocka_unit_test_setup_teardown(builds_are_shared_by_architecture_and_launch, start,
                                        finish),
        cmocka_unit_test_setup_teardown(mistakes_name_their_cause, start, finish),
        cmocka_unit_test(lists_are_pythons),
        cmocka_unit_test_setup_teardown(kernel_tuners_problem_is_read, start, finish),
        cmocka_unit_test_setup_teardown(every_form_of_timings_is_the_same, start, finish),
        cmocka_unit_test(a_ranking_is_scored_against_the_whole_space)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
