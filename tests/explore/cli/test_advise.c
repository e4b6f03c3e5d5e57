// Each fault has a twin that was written without it, from the algorithm. None is a measurement.
#include "tests/support/testing.h"

#include <stdio.h>

#include "explore/advice/advise.h"
#include "tests/support/kernels.h"
#include "tests/support/raw_page.h"

static const char *kernel(const char *file, const char *name, const char *per_warp,
                          const char *rest)
{
    char text[2048];
    snprintf(text, sizeof text,
             "[kernel]\nname = %s\n[device]\nname = rtx3090\n[launch]\nblock = 256\ngrid = 20000\n"
             "regs = 32\nsmem = 0\n[per_warp]\n%s\n%s\n",
             name, per_warp, rest);
    return write_scratch(file, text);
}

#define ROWS                                                                                       \
    "fp32 = 200\ninteger = 100\nglobal_loads = 200\nglobal_load_words = "                          \
    "200\nglobal_load_miss_sectors = 8\n"
#define CACHED "[counts]\ndram_read_bytes = 1MiB\ndram_write_bytes = 0\n"
#define TILE "fp32 = 50\ninteger = 50\nshared_loads = 100\n"

// A float from each of 32 rows is 32 sectors in 32 lines; 32 neighbours are 4 sectors in one.
static const char *strided(void)
{
    return kernel("strided.ini", "rows(float*)",
                  ROWS "global_load_sectors = 6400\nglobal_tag_lookups = 6400", CACHED);
}

static const char *packed(void)
{
    return kernel("packed.ini", "rows(float*)",
                  ROWS "global_load_sectors = 800\nglobal_tag_lookups = 200", CACHED);
}

static const char *conflicted(void)
{
    return kernel("conflicted.ini", "tile",
                  TILE "shared_wavefronts = 3200\nshared_bank_conflicts = 3100", CACHED);
}

static const char *padded(void)
{
    return kernel("padded.ini", "tile", TILE "shared_wavefronts = 100\nshared_bank_conflicts = 0",
                  CACHED);
}

static const char *doubles(void)
{
    return kernel("doubles.ini", "poly", "fp64 = 100\nfp32 = 400", CACHED);
}

static const char *floats(void)
{
    return kernel("floats.ini", "poly", "fp32 = 500", CACHED);
}

static const json_t *first(const json_t *object, const char *key)
{
    return json_array_get(json_object_get(object, key), 0);
}

static const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    require(text, "%s is not text", key);
    return text;
}

static double time_of(const char *path, const char *gpu)
{
    json_t *answer = warpwise_json("predict", path, "--gpu", gpu, "--json");
    const double time_us = number_at(json_array_get(answer, 0), "time_us");
    json_decref(answer);
    return time_us;
}

static const struct {
    const char *(*faulty)(void);
    const char *(*fixed)(void);
    const char *fix;
    const char *cause;
} twins[] = {{strided, packed, "coalesce", "coalescing"},
             {conflicted, padded, "bank-conflicts", "conflicts"},
             {doubles, floats, "precision", "precision"}};

static void a_fix_is_priced_as_its_twin_is_predicted(void **state)
{
    for (size_t i = 0; i < WW_LENGTH(twins); i++) {
        json_t *faulty = warpwise_json("advise", twins[i].faulty(), "--json");
        const json_t *top = first(json_array_get(faulty, 0), "findings");
        assert_string_equal(text_at(top, "fix"), twins[i].fix);
        assert_true(number_at(top, "speedup_low") > 2);
        assert_within_share(number_at(top, "time_us"), time_of(twins[i].fixed(), "rtx3090"), 0.05);
        json_decref(faulty);
        assert_null(strstr(run_warpwise("advise", twins[i].fixed(), "--json")->output,
                           i == 0 ? "\"coalesce\"" : twins[i].fix));
    }
}

static void predict_and_explore_name_the_best_finding(void **state)
{
    assert_contains(run_warpwise("predict", strided())->output, "coalesce global accesses");
    json_t *answer = warpwise_json("explore", strided(), "--json");
    assert_string_equal(text_at(json_object_get(answer, "best_finding"), "fix"), "coalesce");
    json_decref(answer);
    assert_null(strstr(run_warpwise("predict", floats())->output, "warpwise advise"));
}

// Three floats of a structure: a third of each sector is used at a time, and DRAM sends each once.
static void a_fix_behind_another_limit_gains_nothing(void **state)
{
    const char *path = kernel("structs.ini", "add",
                              "fp32 = 3\ninteger = 8\nglobal_loads = 3\nglobal_load_words = 3\n"
                              "global_load_sectors = 36\nglobal_load_miss_sectors = "
                              "12\ndram_read_bytes = 384\ndram_write_bytes = 0",
                              "[hints]\nmemory_parallelism = 3");
    const char *text = run_warpwise("advise", path)->output;
    const char *idle = strstr(text, "These gain nothing");
    require(idle, "%s", text);
    assert_contains(idle, "Coalesce global accesses: 1.0");
    assert_contains(idle, "12.0 sectors where its");
}

static void findings_name_the_instructions_at_fault(void **state)
{
    // 160,000 warps, each with 200 loads: the second is 28 sectors over in each of its 100.
    const char *page = write_scratch(
        "page.csv", "Kernel Name,rows(float*)\nAddress,Source,Instructions Executed,L2 Theoretical "
                    "Sectors Global,L2 Theoretical Sectors Global Ideal\n"
                    "0x100,\"LDG.E R0, [R2.64]\",16000000,64000000,64000000\n0x110,\"LDG.E R1, "
                    "[R4.64]\",16000000,512000000,64000000\n"
                    "0x120,\"FADD R0, R0, R1\",32000000,0,0\n0x130,\"IADD3 R2, R2, 0x4, "
                    "RZ\",15840000,0,0\n0x140,EXIT,160000,0,0\n");
    json_t *answer = warpwise_json("advise", strided(), "--code", page, "--json");
    const json_t *top = first(json_array_get(answer, 0), "findings");
    assert_int_equal(json_array_size(json_object_get(top, "where")), 1);
    assert_string_equal(text_at(first(top, "where"), "address"), "0x110");
    assert_near(number_at(first(top, "where"), "share"), 1, 1e-12);
    json_decref(answer);
}

static void rates_stand_beside_the_peaks(void **state)
{
    json_t *answer = warpwise_json("predict", floats(), "--clock", "1000", "--json");
    const json_t *point = json_array_get(answer, 0);
    assert_near(number_at(point, "peak_gflop_per_s"), 82 * 128 * 2, 1e-6);
    assert_within_share(number_at(point, "gflop_per_s"),
                        20000.0 * 256 * 500 * 2 / (1e3 * number_at(point, "time_us")), 1e-9);
    json_decref(answer);
}

static void the_findings_are_drawn(void **state)
{
    need_program("gnuplot");
    const char *path = scratch_path("findings.svg");
    assert_int_equal(run_warpwise("advise", strided(), "-o", path)->status, 0);
    static char text[1 << 16];
    FILE *file = fopen(path, "r");
    require(file && fread(text, 1, sizeof text - 1, file) > 0, "no figure");
    fclose(file);
    assert_contains(text, "Coalesce global accesses");
}

static void advice_is_ordered_and_pastes_only_what_is_legal(void **state)
{
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    for (int trial = 0; trial < 100; trial++) {
        static ww_prepared_launch launch;
        launch = (ww_prepared_launch){.profile = any_kernel(random),
                                      .gpu = gpu_named(trial % 2 ? "a100" : "t4")};
        launch.prepared = prepared_on(&launch.profile, &launch.gpu, WW_BLIND);
        ww_point point;
        ww_profiled_point(&launch, &point);
        static ww_advice advice;
        ww_advise(&point, &advice);
        for (const ww_finding *finding = advice.findings; finding < advice.findings + advice.count;
             finding++) {
            const ww_gain *gain = &finding->gain;
            require(gain->speedup_low <= gain->speedup && gain->speedup <= gain->speedup_high &&
                        isfinite(gain->speedup_high),
                    "trial %d: %s gives %g", trial, finding->fix->key, gain->speedup);
            assert_true(finding == advice.findings || finding->fix->is_bound ||
                        gain->speedup <= finding[-1].gain.speedup);
            assert_true(finding->why[0]);
            if (strcmp(finding->fix->key, "block") == 0 &&
                ww_has_shared_memory(&launch.profile.launch)) {
                assert_int_equal(finding->paste_count, 0);
            }
        }
        assert_true(advice.together.speedup >= advice.findings[0].gain.speedup * (1 - 1e-9) ||
                    advice.step_count == 0 || advice.findings[0].needs_rewrite);
    }
    gsl_rng_free(random);
}

static void diff_names_the_change_and_its_parts_add_up(void **state)
{
    for (size_t i = 0; i < 2 * WW_LENGTH(twins); i++) {
        const char *paths[] = {twins[i / 2].faulty(), twins[i / 2].fixed()};
        json_t *answer = warpwise_json("diff", paths[i % 2], paths[1 - i % 2], "--json");
        const json_t *pair = json_array_get(answer, 0);
        assert_string_equal(text_at(first(pair, "causes"), "cause"), twins[i / 2].cause);
        double sum_us = number_at(json_object_get(pair, "unexplained"), "time_us");
        assert_near(number_at(json_object_get(pair, "unexplained"), "speedup"), 1, 0.05);
        for (size_t k = 0; k < json_array_size(json_object_get(pair, "causes")); k++) {
            sum_us += number_at(json_array_get(json_object_get(pair, "causes"), k), "time_us");
        }
        assert_within_share(
            sum_us, time_of(paths[1 - i % 2], "rtx3090") - time_of(paths[i % 2], "rtx3090"), 1e-6);
        json_decref(answer);
    }
}

static void diff_tells_a_clock_from_noise(void **state)
{
    json_t *answer = warpwise_json("diff", floats(), floats(), "--after", "clock=0.5x", "--json");
    const json_t *cause = first(json_array_get(answer, 0), "causes");
    assert_string_equal(text_at(cause, "cause"), "clocks");
    assert_within_share(number_at(cause, "speedup"), 0.5, 0.02);
    json_decref(answer);
    answer = warpwise_json(
        "diff", kernel("a.ini", "k", "fp32 = 500", CACHED "[measured]\ntime_us = 200"),
        kernel("b.ini", "k", "fp32 = 500", CACHED "[measured]\ntime_us = 250"), "--json");
    assert_near(number_at(json_object_get(json_array_get(answer, 0), "unexplained"), "time_us"), 50,
                0.01);
    json_decref(answer);
}

static void diff_matches_kernels_by_name(void **state)
{
    const made_up_launch old[] = {{"void a::tile<(int)4>(float const*)", 256, 4000, 32, 900},
                                  {"sum<float>", 256, 4000, 32, 100},
                                  {"gone", 256, 4000, 32, 50},
                                  {"also_gone", 256, 4000, 32, 50}};
    const made_up_launch new[] = {{"fresh", 256, 4000, 32, 70},
                                  {"sum<double>", 256, 4000, 32, 200},
                                  {"void a::tile<8>(float*)", 256, 4000, 32, 300},
                                  {"void a::tile<4>(const float *)", 256, 4000, 32, 450}};
    const char *before = write_raw_page("old.csv", old, 4, 4);
    const char *after = write_raw_page("new.csv", new, 4, 4);
    json_t *answer = warpwise_json("diff", before, after, "--json");
    static const char *const matches[] = {"name", "function", "none", "none", "none", "none"};
    assert_int_equal(json_array_size(answer), WW_LENGTH(matches));
    for (size_t i = 0; i < WW_LENGTH(matches); i++) {
        assert_string_equal(text_at(json_array_get(answer, i), "match"), matches[i]);
    }
    assert_near(number_at(json_array_get(answer, 0), "speedup"), 2, 1e-6);
    json_decref(answer);
    const char *text = run_warpwise("diff", before, after)->output;
    assert_contains(text, "from 1000 us to 650.0 us");
    assert_contains(text, "is gone");
    const ww_process_result *gated =
        run_warpwise("diff", before, after, "--require", "speedup>=0.95");
    assert_int_equal(gated->status, 3);
    assert_contains(gated->errors, "(sum<double>)");
    assert_contains(gated->errors, "speedup is 0.5");
    assert_null(strstr(gated->errors, "fresh"));
    assert_int_equal(
        run_warpwise("diff", before, after, "--kernel", "tile", "--require", "speedup>=0.95")
            ->status,
        0);
    assert_int_equal(run_warpwise("diff", before)->status, 2);
}

static void a_gate_fails_with_status_three(void **state)
{
    const char *path = floats();
    assert_int_equal(
        run_warpwise("predict", path, "--require", "spill_bytes==0 and block==256")->status, 0);
    const ww_process_result *result =
        run_warpwise("predict", path, "--regs", "24", "--require", "spill_bytes==0", "--json");
    assert_int_equal(result->status, 3);
    assert_contains(result->output, "\"unmet\": [\n    \"spill_bytes==0\"");
    assert_contains(run_warpwise("predict", path, "--smem", "200K", "--require", "block>0")->errors,
                    "it cannot launch");
    assert_int_equal(run_warpwise("predict", path, "--require", "spills==0")->status, 1);
    assert_int_equal(run_warpwise("explore", path, "--where", "speedup>1")->status, 1);
}

static void several_gpus_give_each_one_s_answer(void **state)
{
    const char *path = floats();
    json_t *answer = warpwise_json("predict", path, "--gpu", "t4,h100", "--json");
    assert_int_equal(json_array_size(answer), 2);
    assert_near(number_at(json_array_get(answer, 0), "time_us"), time_of(path, "t4"), 1e-9);
    assert_near(number_at(json_array_get(answer, 1), "time_us"), time_of(path, "h100"), 1e-9);
    json_decref(answer);
    assert_contains(run_warpwise("predict", path, "--gpu", "t4,h100")->output,
                    "The fastest is h100");
    assert_contains(run_warpwise("predict", path, "--gpu", "t4,h100", "--smem", "100K")->output,
                    "cannot launch");
    assert_int_equal(run_warpwise("predict", path, "--gpu", "t4,h1000x")->status, 1);
}

// The trace has two calls of stencil9, of 200 us each, and 50 us of another kernel.
static void a_trace_gives_the_calls(void **state)
{
    const made_up_launch kinds[] = {{"stencil9(float*)", 256, 4000, 32, 300},
                                    {"unused", 256, 4000, 32, 900}};
    const char *text = run_warpwise("predict", write_raw_page("app.csv", kinds, 2, 6), "--calls",
                                    "data/examples/two-streams.json")
                           ->output;
    assert_contains(text, "2 launches of 2 kernels take 600.0 us");
    assert_contains(text, "89% of");
    assert_contains(
        run_warpwise("predict", floats(), "--calls", "data/examples/two-streams.json")->errors,
        "calls none");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fix_is_priced_as_its_twin_is_predicted),
        cmocka_unit_test(predict_and_explore_name_the_best_finding),
        cmocka_unit_test(a_fix_behind_another_limit_gains_nothing),
        cmocka_unit_test(findings_name_the_instructions_at_fault),
        cmocka_unit_test(rates_stand_beside_the_peaks),
        cmocka_unit_test(the_findings_are_drawn),
        cmocka_unit_test(advice_is_ordered_and_pastes_only_what_is_legal),
        cmocka_unit_test(diff_names_the_change_and_its_parts_add_up),
        cmocka_unit_test(diff_tells_a_clock_from_noise),
        cmocka_unit_test(diff_matches_kernels_by_name),
        cmocka_unit_test(a_gate_fails_with_status_three),
        cmocka_unit_test(several_gpus_give_each_one_s_answer),
        cmocka_unit_test(a_trace_gives_the_calls)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
