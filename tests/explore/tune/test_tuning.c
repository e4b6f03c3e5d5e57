// Real builds, through the command line. The tests share one cache. Times in files are made up.
#include "tests/support/database.h"

#include <glob.h>

#include "data/code/build/nvrtc.h"
#include "explore/tune/t1.h"
#include "explore/tune/tuning.h"

#define KERNEL "data/examples/tuning/transpose.cu"
#define PROBLEM "data/examples/tuning/transpose.json"
#define CACHE "--cache", scratch_path("cache")
#define LAUNCH                                                                                     \
    CACHE, "--source", KERNEL, "--args", "buf:4M,buf:4M,1024", "--block", "TILE,ROWS", "--grid",   \
        "1024/TILE,1024/TILE"

static const char *quick_compiler(void)
{
    need_program("nvcc");
    need_program("nvdisasm");
    ww_digest version;
    ww_error error;
    return ww_nvrtc_version(&version, &error) ? "--compiler=nvrtc" : "--compiler=nvcc";
}

static size_t files_like(const char *pattern)
{
    glob_t found = {0};
    glob(scratch_path(pattern), 0, NULL, &found);
    const size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

static const json_t *ranked(const json_t *answer, size_t rank)
{
    return json_array_get(json_object_get(answer, "ranked"), rank);
}

// A tile of 128 x 128 floats is over the 48 KB that a build may have.
static void points_reach_the_report_the_database_and_t4(void **state)
{
    const char *compiler = quick_compiler();
    const char *db = scratch_path("a.db");
    json_t *answer = warpwise_json(
        "explore", LAUNCH, compiler, "-DUNROLL=0", "--vary", "macro.TILE=32,128", "--vary",
        "macro.ROWS=8,64", "--vary", "macro.PAD=0,1", "--where", "TILE==32 or PAD==1", "--vary",
        "gpu=a40,rtx3090", "--db", db, "--t4", scratch_path("t4.json"), "--json");
    assert_near(number_at(answer, "space"), 12, 0);
    assert_near(number_at(answer, "builds"), 3, 0);
    assert_int_equal(files_like("cache/*/*.ptx"), 3);
    assert_near(number_at(ranked(answer, 0), "macro.PAD"), 1, 0);
    assert_near(number_at(ranked(answer, 0), "smem"), 32 * 33 * 4, 0);
    assert_string_equal(sql_text(db, "SELECT gpu, \"macro.PAD\", block, grid FROM best ORDER BY 1"),
                        "a40|1|256|1024\nrtx3090|1|256|1024");
    assert_string_equal(
        sql_text(db, "SELECT \"macro.TILE\", \"macro.ROWS\", failure LIKE '%%too much shared%%', "
                     "failure LIKE '%%1024 threads%%' FROM results WHERE gpu = 'a40' "
                     "AND NOT launchable AND time_us IS NULL"),
        "32|64|0|1\n32|64|0|1\n128|8|1|0\n128|64|0|1");
    json_t *t4 = json_load_file(scratch_path("t4.json"), 0, NULL);
    const json_t *results = json_object_get(t4, "results");
    assert_int_equal(json_array_size(results), 12);
    assert_within_share(
        number_at(json_array_get(json_object_get(json_array_get(results, 0), "measurements"), 0),
                  "value"),
        number_at(ranked(answer, 0), "time_us") / 1000, 1e-6);
    assert_string_equal(
        json_string_value(json_object_get(json_array_get(results, 8), "invalidity")), "compile");
    assert_contains(run_warpwise("validate", scratch_path("t4.json"), LAUNCH)->errors,
                    "predictions");
    json_decref(t4);
    json_decref(answer);
}

static void a_sweep_file_varies_macros(void **state)
{
    const char *study =
        write_scratch("study.ini", "[sweep]\nwhere = ROWS < TILE\ndefine = UNROLL=0\n"
                                   "[set]\ngpu = a40\n[vary]\nmacro.TILE = 32\n"
                                   "macro.ROWS = 8,32\nmacro.PAD = 0:1\n");
    const char *db = scratch_path("b.db");
    for (int run = 0; run < 2; run++) {
        json_decref(warpwise_json("sweep", "--file", study, LAUNCH, quick_compiler(), "--db", db,
                                  "--json"));
    }
    assert_string_equal(sql_text(db, "SELECT \"macro.PAD\", speedup > 1 FROM results"), "0|0\n1|1");
}

static void measured_times_are_scored_and_never_replaced(void **state)
{
    const char *table = write_scratch("times.csv", "TILE,ROWS,PAD,time_us\n32,8,0,20\n32,8,1,25\n");
    json_t *score = warpwise_json("validate", table, LAUNCH, quick_compiler(), "-DUNROLL=0",
                                  "--gpu", "a40", "--db", scratch_path("c.db"), "--json");
    assert_near(number_at(score, "pick_loss_percent"), 25, 1e-9);
    assert_near(
        sql_number(scratch_path("c.db"), "SELECT measured_us FROM validation WHERE \"macro.PAD\""),
        25, 0);
    json_decref(score);
    const unsigned long before = file_checksum(table);
    assert_int_equal(run_warpwise("explore", "--problem", PROBLEM, "--t4", table)->status, 1);
    assert_int_equal(file_checksum(table), before);
}

// Rolled, the loop pays for its counter and its branch.
static void nvcc_takes_a_macro_in_pragma_unroll(void **state)
{
    quick_compiler();
    json_t *answer = warpwise_json("explore", LAUNCH, "--compiler=nvcc", "-DTILE=32", "-DROWS=8",
                                   "-DPAD=1", "--vary", "macro.UNROLL=0,1", "--json");
    const json_t *dropped = json_object_get(answer, "baseline");
    const json_t *rolled = ranked(answer, number_at(ranked(answer, 0), "macro.UNROLL") == 0);
    assert_true(number_at(rolled, "instructions") > 1.1 * number_at(dropped, "instructions"));
    json_decref(answer);
}

static bool stop_after_two(size_t done, size_t total, void *context)
{
    return done < 2;
}

static void a_budget_bounds_the_builds_and_a_second_run_resumes(void **state)
{
    const bool is_quick = strstr(quick_compiler(), "nvrtc");
    ww_problem problem = {.source.cache_folder = scratch_path("budget")};
    ww_tuning_options options = {.budget = 6,
                                 .threads = 1,
                                 .compiler = is_quick ? WW_COMPILER_NVRTC : WW_COMPILER_NVCC,
                                 .progress = stop_after_two};
    static ww_tuned tunings[2];
    ww_error error;
    assert_true(ww_read_t1(PROBLEM, &problem, &options.budget, &error));
    assert_false(ww_tune(&problem, &options, tunings, &error));
    assert_int_equal(files_like("budget/*/*.ptx"), 2);
    ww_tuned_free(tunings);
    options.progress = NULL;
    for (int run = 0; run < 2; run++, options.threads++) {
        require(ww_tune(&problem, &options, &tunings[run], &error), "%s", error.message);
        assert_int_equal(files_like("budget/*/*.ptx"), 6);
    }
    assert_int_equal(tunings[0].point_count, tunings[1].point_count);
    for (size_t i = 0; i < tunings[0].point_count; i++) {
        assert_int_equal(tunings[0].points[i].trial->variant, tunings[1].points[i].trial->variant);
    }
    ww_tuned_free(&tunings[0]);
    ww_tuned_free(&tunings[1]);
    ww_problem_free(&problem);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_reach_the_report_the_database_and_t4),
        cmocka_unit_test(a_sweep_file_varies_macros),
        cmocka_unit_test(measured_times_are_scored_and_never_replaced),
        cmocka_unit_test(nvcc_takes_a_macro_in_pragma_unroll),
        cmocka_unit_test(a_budget_bounds_the_builds_and_a_second_run_resumes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
