// --source as a user meets it, with the real compiler.
#include <stdio.h>

#include "data/code/build/source.h"
#include "data/profiles/gpu_resolve.h"
#include "data/profiles/profile_reader.h"
#include "tests/support/testing.h"

#define KNOWN "tests/data/code/files/known.cu"
#define KERNELS "data/examples/kernels/"

enum { HELD = 48, OUTER_TRIPS = 1000, OTHER_TRIPS = 50 };

static void need_toolkit(void)
{
    need_program("nvcc");
    need_program("nvdisasm");
}

static int use_scratch_cache(void **state)
{
    return setenv("XDG_CACHE_HOME", scratch_path("cache"), 1);
}

// Gives what the tool printed on standard error, in a scratch file.
static const char *run_tool(const char *log_name, const char *const *argv)
{
    ww_process_result result;
    ww_error error;
    require(ww_run_process(&(ww_process){.argv = argv}, &result, &error), "%s", error.message);
    require(result.status == 0, "%s", result.errors);
    const char *path = write_scratch(log_name, result.errors);
    ww_process_result_free(&result);
    return path;
}
#define TOOL(log_name, ...) run_tool(log_name, (const char *const[]){__VA_ARGS__, NULL})

// The counts follow from known.cu and those trips, but for the integer ones, which are a guess.
static const char *known_profile(int regs)
{
    char text[512];
    snprintf(text, sizeof text,
             "[kernel]\nname = known\n[device]\nname = a40\n[launch]\nblock = 128\ngrid = 4096\n"
             "regs = %d\n[per_warp]\nfp32 = %d\nbarriers = %d\nglobal_loads = %d\n"
             "global_stores = %d\nspecial = %d\ninstructions = %d\nlocal_stores = %d\n",
             regs, HELD * OUTER_TRIPS, OUTER_TRIPS, HELD + OTHER_TRIPS, HELD + 1, 2 * OTHER_TRIPS,
             (HELD + 4) * OUTER_TRIPS + 1000, OTHER_TRIPS);
    return write_scratch("known.ini", text);
}

static const json_t *builds_in(const json_t *answer)
{
    return json_object_get(json_object_get(answer, "source"), "builds");
}

static const json_t *build_with(const json_t *answer, const char *key, int value)
{
    for (size_t i = 0; i < json_array_size(builds_in(answer)); i++) {
        const json_t *build = json_array_get(builds_in(answer), i);
        if (json_integer_value(json_object_get(build, key)) == value) {
            return build;
        }
    }
    require(false, "no build has %s %d", key, value);
}

static int known_regs(void)
{
    json_t *answer = warpwise_json("explore", "--source", KNOWN, "--gpu", "a40", "--json");
    const int regs = (int)number_at(json_array_get(builds_in(answer), 0), "regs_used");
    assert_true(
        json_is_true(json_object_get(json_object_get(answer, "source"), "profile_assumed")));
    json_decref(answer);
    return regs;
}

static void caps_are_obeyed_and_spills_weighted(void **state)
{
    need_toolkit();
    json_t *answer = warpwise_json("explore", known_profile(known_regs()), "--source", KNOWN,
                                   "--vary", "regs=32,40", "--json");
    for (int cap = 32; cap <= 40; cap += 8) {
        const json_t *build = build_with(answer, "regs", cap);
        assert_true(number_at(build, "regs_used") <= cap);
        assert_near(number_at(build, "array_bytes"), 64 * 4, 0);
        // Each value that does not fit is stored at least once a trip, by at least half a store.
        // And no spill runs more often than that loop.
        const double stores = number_at(build, "spill_stores_per_warp");
        assert_true(stores >= (HELD - cap) * OUTER_TRIPS / 2.0);
        assert_true(stores <= number_at(build, "static_spill_store_bytes") / 4 * OUTER_TRIPS);
    }
    const json_t *as_written = json_array_get(builds_in(answer), 0);
    assert_near(number_at(as_written, "spill_stores_per_warp"), 0, 0);
    assert_near(number_at(as_written, "array_bytes"), 64 * 4, 0);
    json_decref(answer);
}

static void predict_and_sweep_take_the_same_builds(void **state)
{
    need_toolkit();
    const char *profile = known_profile(known_regs());
    json_t *explored = warpwise_json("explore", profile, "--source", KNOWN, "--json");
    json_t *predicted = warpwise_json("predict", profile, "--source", KNOWN, "--regs=40", "--json");
    const json_t *point = json_array_get(predicted, 0);
    assert_within_share(number_at(point, "spill_loads_per_warp"),
                        number_at(build_with(explored, "regs", 40), "spill_loads_per_warp"), 1e-6);
    const char *db = scratch_path("sweep.db");
    assert_int_equal(
        run_warpwise("sweep", profile, "--source", KNOWN, "--vary", "regs=40", "--db", db)->status,
        0);
    json_t *rows = warpwise_json("query", "--db", db, "--json", "SELECT time_us FROM results");
    assert_within_share(number_at(json_array_get(rows, 0), "time_us"), number_at(point, "time_us"),
                        1e-5);
    json_decref(rows);
    json_decref(predicted);
    json_decref(explored);
}

static void cubins_and_logs_stand_in_for_source(void **state)
{
    need_toolkit();
    const char *ptx = scratch_path("known.ptx");
    const char *cubins[] = {scratch_path("32.cubin"), scratch_path("255.cubin")};
    TOOL("nvcc.log", "nvcc", "-ptx", "-arch=sm_86", KNOWN, "-o", ptx);
    const char *logs[] = {TOOL("32.log", "ptxas", "-v", "-arch=sm_86",
                               "--override-directive-values", "-maxrregcount=32", ptx, "-o",
                               cubins[0]),
                          TOOL("255.log", "ptxas", "-v", "-arch=sm_86", ptx, "-o", cubins[1])};
    const char *profile = known_profile(known_regs());
    json_t *answers[] = {
        warpwise_json("explore", profile, "--source", ptx, "--vary", "regs=32", "--json"),
        warpwise_json("explore", profile, "--source", cubins[0], "--source", cubins[1], "--json"),
        warpwise_json("explore", profile, "--source", logs[0], "--source", logs[1], "--json")};
    const json_t *built = build_with(answers[0], "regs_used", 32);
    const json_t *coded = build_with(answers[1], "regs_used", 32);
    const json_t *logged = build_with(answers[2], "regs_used", 32);
    const char *const keys[] = {"stack_bytes", "array_bytes", "smem", "barriers"};
    for (size_t i = 0; i < WW_LENGTH(keys); i++) {
        assert_near(number_at(coded, keys[i]), number_at(logged, keys[i]), 0);
    }
    assert_within_share(number_at(coded, "spill_loads_per_warp"),
                        number_at(built, "spill_loads_per_warp"), 0.15);
    assert_true(json_is_false(json_object_get(coded, "estimated")));
    assert_true(json_is_true(json_object_get(logged, "estimated")));
    assert_true(number_at(logged, "spill_loads_per_warp") > 0);
    for (size_t i = 0; i < WW_LENGTH(answers); i++) {
        json_decref(answers[i]);
    }
}

static double compiled_for(const char *source, const char *include)
{
    json_t *answer =
        warpwise_json("explore", "--source", source, "-I", include, "--vary", "regs=255", "--json");
    const double compiled = number_at(json_object_get(answer, "source"), "compiled");
    json_decref(answer);
    return compiled;
}

static void the_cache_follows_included_headers(void **state)
{
    need_toolkit();
    const char *source = write_scratch(
        "it's a kernel.cu", "#include <my value.h>\n__global__ void k(int *a) { *a = VALUE; }\n");
    write_scratch("my value.h", "#define VALUE 1\n");
    assert_near(compiled_for(source, scratch_path("")), 1, 0);
    assert_near(compiled_for(source, scratch_path("")), 0, 0);
    write_scratch("my value.h", "#define VALUE 2\n");
    assert_near(compiled_for(source, scratch_path("")), 1, 0);
}

static void a_macro_is_an_axis(void **state)
{
    need_toolkit();
    const char *source = KERNELS "nbody.cu";
    json_t *answer = warpwise_json("explore", "--source", source, "--macro", "BLOCK=64,512",
                                   "--vary", "regs=255", "--json");
    const json_t *ranked = json_object_get(answer, "ranked");
    assert_true(json_array_size(ranked) >= 2);
    for (size_t i = 0; i < json_array_size(ranked); i++) {
        // The tile has a float4 for each thread.
        const json_t *point = json_array_get(ranked, i);
        assert_near(number_at(point, "smem"), 16 * number_at(point, "block"), 0);
    }
    json_decref(answer);
    answer = warpwise_json("explore", "--source", source, "--macro", "BLOCK=64,512", "--vary",
                           "work=1", "--json");
    ranked = json_object_get(answer, "ranked");
    for (size_t i = 0; i < json_array_size(ranked); i++) {
        // With no cap asked for, a block's lines are its macro and its launch.
        const json_t *point = json_array_get(ranked, i);
        assert_int_equal(json_array_size(json_object_get(point, "paste")),
                         json_is_true(json_object_get(point, "is_baseline")) ? 0 : 2);
    }
    json_decref(answer);
}

static void failures_say_why(void **state)
{
    need_toolkit();
    const char *cases[][2] = {
        {write_scratch("broken.cu", "__global__ void k() { undeclared(); }\n"), "\"undeclared\""},
        {write_scratch("$(name).cu", "\n"), "would let a shell expand"},
        {write_scratch("empty.ptx", "// nothing\n"), "holds no kernel"},
        {write_scratch("two.ptx", ".entry a() {}\n.entry b() {}\n"), "--entry:\n  a\n  b"},
        {write_scratch("short.cubin", "\177ELF"), "not a cubin"},
        {write_scratch("notes.txt", "hello\n"), "not CUDA source"},
        {scratch_path("absent.cu"), "No such file"}};
    for (size_t i = 0; i < WW_LENGTH(cases); i++) {
        const ww_process_result *result = run_warpwise("explore", "--source", cases[i][0]);
        assert_int_equal(result->status, 1);
        assert_contains(result->errors, cases[i][1]);
    }
}

static void without_nvcc_it_says_so(void **state)
{
    const char *own_path = getenv("PATH");
    char *path = strdup(own_path ? own_path : "");
    require(path, "out of memory");
    setenv("PATH", scratch_path(""), 1);
    const ww_process_result *result = run_warpwise("explore", "--source", KNOWN);
    setenv("PATH", path, 1);
    free(path);
    assert_int_equal(result->status, 1);
    assert_contains(result->errors, "nvcc is not on the PATH");
}

static void live_ranges_give_phases(void **state)
{
    need_toolkit();
    const char *path = KNOWN;
    ww_error error;
    ww_source *source =
        ww_source_open(&(ww_source_options){.paths = &path, .path_count = 1}, &error);
    ww_gpu gpu;
    ww_profile profile = {0};
    const ww_source_targets targets = {.wants_phases = true};
    require(source && ww_gpu_resolve("a40", &gpu, &error) &&
                ww_source_assume_profile(source, &gpu, &targets, &profile, &error) &&
                ww_source_attach(source, &gpu, &targets, &profile, &error) == WW_ATTACHED,
            "%s", error.message);
    double shares = 0;
    double holding_all = 0;
    for (int i = 0; i < profile.hints.phase_count; i++) {
        shares += profile.hints.phases[i].time_share;
        holding_all += profile.hints.phases[i].regs > HELD ? profile.hints.phases[i].time_share : 0;
    }
    assert_near(shares, 1, 1e-9);
    assert_true(holding_all > 0.6 && holding_all < 0.95);
    assert_true(profile.hints.phases[profile.hints.phase_count - 1].regs < HELD / 2);
    ww_profile_free(&profile);
    ww_source_close(source);
}

static double best_time_us(const char *name, const char *axis)
{
    char profile[64];
    char source[64];
    snprintf(profile, sizeof profile, KERNELS "%s.ini", name);
    snprintf(source, sizeof source, KERNELS "%s.cu", name);
    json_t *answer = warpwise_json("explore", profile, "--source", source, "--json", axis);
    const double time_us =
        number_at(json_array_get(json_object_get(answer, "ranked"), 0), "time_us");
    json_decref(answer);
    return time_us;
}

static void the_joint_best_beats_either_knob_alone(void **state)
{
    need_toolkit();
    const double joint_us = best_time_us("epidemic", "--top=1");
    assert_true(best_time_us("epidemic", "--vary=regs=24:255") > 1.1 * joint_us);
    assert_true(best_time_us("epidemic", "--vary=block=32:1024:32") > 1.1 * joint_us);
}

static void the_highest_occupancy_is_slower(void **state)
{
    need_toolkit();
    assert_true(best_time_us("attention", "--where=occupancy==1") >
                1.5 * best_time_us("attention", "--top=1"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(caps_are_obeyed_and_spills_weighted),
        cmocka_unit_test(predict_and_sweep_take_the_same_builds),
        cmocka_unit_test(cubins_and_logs_stand_in_for_source),
        cmocka_unit_test(the_cache_follows_included_headers),
        cmocka_unit_test(a_macro_is_an_axis),
        cmocka_unit_test(failures_say_why),
        cmocka_unit_test(without_nvcc_it_says_so),
        cmocka_unit_test(live_ranges_give_phases),
        cmocka_unit_test(the_joint_best_beats_either_knob_alone),
        cmocka_unit_test(the_highest_occupancy_is_slower),
    };
    return cmocka_run_group_tests(tests, use_scratch_cache, NULL);
}
