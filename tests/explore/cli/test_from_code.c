// --source with --args, as a user meets it.
#include <stdio.h>
#include <string.h>

#include "data/code/build/source.h"
#include "data/code/counted_code.h"
#include "data/profiles/gpu_resolve.h"
#include "data/profiles/profile_copy.h"
#include "tests/support/testing.h"

#define CALLS "tests/data/code/files/calls.cuh"
#define LAUNCH "--gpu", "a100", "--grid", "4096", "--block", "256"

enum { THREADS = 4096 * 256, WARPS = THREADS / 32, SECTOR_FLOATS = 8 };

static void need_toolkit(void)
{
    need_program("nvcc");
    need_program("nvdisasm");
}

static int use_scratch_cache(void **state)
{
    return setenv("XDG_CACHE_HOME", scratch_path("cache"), 1);
}

// out[i] = in[i], in ten instructions.
static const char *copy_listing(void)
{
    return write_scratch("copy.csv", "\"Kernel Name\",\"copy(const float *, float *)\"\n"
                                     "Address,Source\n"
                                     "0x0,\"S2R R0, SR_CTAID.X\"\n"
                                     "0x10,\"S2R R3, SR_TID.X\"\n"
                                     "0x20,\"MOV R5, 0x4\"\n"
                                     "0x30,\"ULDC.64 UR4, c[0x0][0x118]\"\n"
                                     "0x40,\"IMAD R0, R0, c[0x0][0x0], R3\"\n"
                                     "0x50,\"IMAD.WIDE R2, R0, R5, c[0x0][0x160]\"\n"
                                     "0x60,\"LDG.E R3, [R2.64]\"\n"
                                     "0x70,\"IMAD.WIDE R4, R0, R5, c[0x0][0x168]\"\n"
                                     "0x80,\"STG.E [R4.64], R3\"\n"
                                     "0x90,EXIT\n");
}

// It releases the answer.
static double first_number(json_t *answer, const char *section, const char *key)
{
    const json_t *first = json_array_get(answer, 0);
    const double number = number_at(section ? json_object_get(first, section) : first, key);
    json_decref(answer);
    return number;
}

static const json_t *ranked_block(const json_t *answer, int threads)
{
    const json_t *ranked = json_object_get(answer, "ranked");
    for (size_t i = 0; i < json_array_size(ranked); i++) {
        if (number_at(json_array_get(ranked, i), "block") == threads) {
            return json_array_get(ranked, i);
        }
    }
    require(false, "no block of %d is ranked", threads);
}

static size_t pasted(const json_t *answer, int threads)
{
    return json_array_size(json_object_get(ranked_block(answer, threads), "paste"));
}

static void a_listing_needs_no_tool_and_its_import_predicts_the_same(void **state)
{
#define COPY "--source", copy_listing(), LAUNCH, "--regs", "16", "--args", "buf:4MiB,buf:4MiB"
    assert_near(first_number(warpwise_json("import", COPY, "--json"), "counts", "instructions"),
                10 * WARPS, 0);
    assert_near(first_number(warpwise_json("predict", COPY, "--json"), NULL, "regs_used"), 16, 0);
    const char *saved = scratch_path("copy.ini");
    assert_int_equal(run_warpwise("import", COPY, "-o", saved)->status, 0);
    const double time_us = first_number(warpwise_json("predict", COPY, "--json"), NULL, "time_us");
    assert_within_share(first_number(warpwise_json("predict", saved, "--json"), NULL, "time_us"),
                        time_us, 1e-4);
    const char *db = scratch_path("copy.db");
    assert_int_equal(run_warpwise("sweep", COPY, "--vary", "block=128,256", "--db", db)->status, 0);
    assert_within_share(first_number(warpwise_json("query", "--db", db, "--json",
                                                   "SELECT time_us FROM results WHERE block = 256"),
                                     NULL, "time_us"),
                        time_us, 1e-4);
    assert_contains(run_warpwise("import", COPY, "-o", scratch_path("copy.csv"))->errors,
                    "would overwrite the source");
}

static void a_measured_time_anchors_the_run(void **state)
{
    const char *profile =
        write_scratch("copy-timed.ini", "[kernel]\nname = copy\n[device]\nname = a100\n[launch]\n"
                                        "block = 256\ngrid = 4096\nregs = 16\n[per_warp]\n"
                                        "instructions = 10\nglobal_loads = 1\nglobal_stores = 1\n"
                                        "[measured]\ntime_us = 40\n");
#define TIMED profile, "--source", copy_listing(), "--args", "buf:4MiB,buf:4MiB", "--json"
    assert_near(first_number(warpwise_json("predict", TIMED), NULL, "time_us"), 40, 1e-6);
    // Unanchored, these 8 MiB take under 10 us.
    assert_within_share(
        first_number(warpwise_json("predict", TIMED, "--block", "512"), NULL, "time_us"), 40, 0.25);
    assert_contains(run_warpwise("predict", profile, "--set", "gpu.fp64_lanes=2x")->output,
                    "takes the profile");
    assert_contains(run_warpwise("predict", profile, "--args", "buf:4,buf:4")->errors,
                    "needs its machine code");
}

static void the_library_gives_counts_and_lines_in_one_call(void **state)
{
    need_toolkit();
    const char *path = CALLS;
    const ww_source_options options = {.paths = &path, .path_count = 1, .entry = "scale"};
    const char *const arguments[] = {"buf:32MiB,buf:4MiB,0.5,1", "buf:32MiB,buf:4MiB,0.5,8"};
    const double sectors[] = {(double)THREADS / SECTOR_FLOATS, THREADS};
    ww_error error;
    ww_gpu gpu;
    require(ww_gpu_resolve("a100", &gpu, &error), "%s", error.message);
    for (size_t i = 0; i < WW_LENGTH(arguments); i++) {
        const ww_call call = {arguments[i], .grid = {4096, 1, 1}, .block = {256, 1, 1}};
        ww_profile profile;
        require(ww_profile_of_source(&options, &call, &gpu, &profile, &error), "%s", error.message);
        assert_within_share(profile.count[WW_GLOBAL_LOAD_SECTORS], sectors[i], 1e-9);
        int store_line = 0;
        const ww_listing *listing = &profile.code->listing;
        for (int at = 0; at < listing->count; at++) {
            const ww_instruction *instruction = &listing->instructions[at];
            store_line = ww_opcode_is(instruction, "STG") ? instruction->line : store_line;
        }
        assert_int_equal(store_line, 8);
        ww_profile_free(&profile);
    }
}

static void missing_arguments_get_the_signature(void **state)
{
    need_toolkit();
    const ww_process_result *result = run_warpwise("predict", "--source", CALLS, "--entry=scale");
    assert_int_equal(result->status, 1);
    assert_contains(result->errors,
                    "scale(const float *in, float *out, float factor, unsigned stride)");
    assert_contains(result->errors, "--args buf:BYTES,buf:BYTES,f32:X,u32:N");
    result = run_warpwise("predict", "--source", CALLS, "--entry=scale", LAUNCH, "--args=buf:4");
    assert_contains(result->errors, "takes 4 arguments");
}

static void a_template_is_instantiated_and_keeps_its_block(void **state)
{
    need_toolkit();
    json_t *answer = warpwise_json("explore", "--source", CALLS, "--entry", "reverse<256>", LAUNCH,
                                   "--args", "buf:4MiB", "--vary", "block=128,256,512", "--json");
    assert_near(number_at(ranked_block(answer, 256), "smem"), 256 * 4, 0);
    for (int threads = 128; threads <= 512; threads *= 4) {
        assert_int_equal(pasted(answer, threads), 0);
        assert_true(json_is_true(json_object_get(ranked_block(answer, threads), "needs_rewrite")));
    }
    json_decref(answer);
}

static void a_run_shows_which_blocks_shared_memory_allows(void **state)
{
    need_toolkit();
    json_t *answer = warpwise_json("explore", "--source", CALLS, "--entry", "staged", LAUNCH,
                                   "--args", "buf:4MiB", "--vary", "block=128,512,1024", "--json");
    assert_int_equal(pasted(answer, 128), 1);
    assert_int_equal(pasted(answer, 512), 1);
    assert_int_equal(pasted(answer, 1024), 0);
    json_decref(answer);
}

static void a_block_that_loses_terms_of_a_sum_is_not_pasted(void **state)
{
    need_toolkit();
#define SUM "--grid", "96", "--block", "32", "--args", "buf:12KiB,buf:4", "--vary", "block=96,128"
    json_t *answer =
        warpwise_json("explore", "--source", CALLS, "--entry", "sum_of_warp", SUM, "--json");
    assert_int_equal(pasted(answer, 128), 0);
    json_decref(answer);
    answer = warpwise_json("explore", "--source", CALLS, "--entry", "sum_of_tree", SUM, "--json");
    assert_int_equal(pasted(answer, 128), 1);
    assert_int_equal(pasted(answer, 96), 0); // halving 3 leaves one out
    json_decref(answer);
}

static void a_block_that_changes_a_vote_or_an_index_is_not_pasted(void **state)
{
    need_toolkit();
#define OTHERS "--grid", "96", "--block", "32", "--vary", "block=48,128", "--json", "--args"
    json_t *answer =
        warpwise_json("explore", "--source", CALLS, "--entry", "owners", OTHERS, "buf:12KiB");
    assert_int_equal(pasted(answer, 128), 0);
    json_decref(answer);
    answer = warpwise_json("explore", "--source", CALLS, "--entry", "signs", OTHERS,
                           "buf:12KiB,buf:384");
    assert_int_equal(pasted(answer, 128), 1);
    assert_int_equal(pasted(answer, 48), 0);
    json_decref(answer);
}

static void occupancy_answers_a_block_over_the_bounds(void **state)
{
    need_toolkit();
    const char *source =
        write_scratch("bound.cu", "__global__ void __launch_bounds__(128) k() {}\n");
    json_t *answer = warpwise_json("occupancy", "--source", source, "--block", "256", "--json");
    assert_true(json_is_false(json_object_get(answer, "launchable")));
    assert_near(number_at(json_object_get(answer, "largest_block"), "block"), 128, 0);
    assert_int_equal(json_array_size(json_object_get(answer, "fits")), 0);
    json_decref(answer);
}

static void a_diff_of_sources_takes_their_options(void **state)
{
    need_toolkit();
    assert_near(first_number(warpwise_json("diff", CALLS, CALLS, "--entry", "staged", LAUNCH,
                                           "--args", "buf:4MiB", "--json"),
                             NULL, "speedup"),
                1, 1e-9);
}

static void advice_proves_a_block_and_prices_fixes_in_another(void **state)
{
    need_toolkit();
    assert_contains(run_warpwise("advise", "--source", CALLS, "--entry", "staged", "--grid",
                                 "32768", "--block", "32", "--args", "buf:4MiB")
                        ->output,
                    "wrote the same places from the same inputs");
    // A cap of 32 is another build, with its own run, and it spills.
    assert_contains(run_warpwise("advise", "--source", CALLS, "--entry", "hold", "--grid", "16",
                                 "--block", "256", "--args", "buf:1MiB,100", "--regs", "32")
                        ->output,
                    ". Keep local data in registers: ");
}

static void a_launch_over_a_limit_is_an_answer(void **state)
{
    static const char *const launches[][3] = {{"4", "2048", "at most 1024 threads"},
                                              {"4", "1x1x128", "64 threads along z"},
                                              {"1x70000", "32", "65,535 blocks"}};
    for (size_t i = 0; i < WW_LENGTH(launches); i++) {
#define OVER                                                                                       \
    "--source", copy_listing(), "--gpu", "a100", "--grid", launches[i][0], "--block",              \
        launches[i][1], "--args", "buf:4MiB,buf:4MiB"
        assert_contains(run_warpwise("predict", OVER)->output, launches[i][2]);
        json_t *answer = warpwise_json("predict", OVER, "--json");
        assert_true(json_is_false(json_object_get(json_array_get(answer, 0), "launchable")));
        assert_near(first_number(answer, NULL, "blocks_per_sm"), 0, 0);
        assert_int_equal(run_warpwise("import", OVER)->status, 1);
    }
}

static double spill_loads_at(const char *arguments)
{
    return first_number(warpwise_json("predict", "--source", CALLS, "--entry", "hold", "--grid",
                                      "16", "--block", "256", "--args", arguments, "--regs", "32",
                                      "--json"),
                        NULL, "spill_loads_per_warp");
}

static void spills_are_counted_trip_by_trip(void **state)
{
    need_toolkit();
    const double loads[] = {spill_loads_at("buf:1MiB,1"), spill_loads_at("buf:1MiB,2"),
                            spill_loads_at("buf:1MiB,1001")};
    const double each_trip = loads[1] - loads[0];
    // Of 48 values, at least 16 do not fit, and the widest load brings back four.
    assert_true(each_trip >= 4);
    assert_near(each_trip, round(each_trip), 1e-6);
    assert_within_share(loads[2], loads[0] + 1000 * each_trip, 1e-6);
}

static void an_estimated_cap_below_the_live_registers_is_doubted(void **state)
{
    need_toolkit();
    const char *saved = scratch_path("hold.ini");
    assert_int_equal(run_warpwise("import", "--source", CALLS, "--entry", "hold", "--grid", "16",
                                  "--block", "256", "--args", "buf:1MiB,100", "-o", saved)
                         ->status,
                     0);
    assert_contains(run_warpwise("predict", saved, "--regs", "40")->output, "registers live");
    assert_null(strstr(run_warpwise("predict", saved, "--regs", "128")->output, "registers live"));
}

static void a_fatbin_gives_its_own_target_and_needs(void **state)
{
    need_toolkit();
    need_program("cuobjdump");
    const char *fatbin = scratch_path("calls.fatbin");
    const char *const argv[] = {"nvcc", "-x", "cu",   "-fatbin", "-arch=sm_90",
                                CALLS,  "-o", fatbin, NULL};
    ww_process_result result;
    ww_error error;
    require(ww_run_process(&(ww_process){.argv = argv}, &result, &error), "%s", error.message);
    ww_process_result_free(&result);
    json_t *answer = warpwise_json("predict", "--source", fatbin, "--entry", "staged", "--grid",
                                   "64", "--block", "256", "--args", "buf:1MiB", "--json");
    assert_string_equal(json_string_value(json_object_get(json_array_get(answer, 0), "gpu")),
                        "h100");
    assert_near(first_number(answer, NULL, "smem"), 512 * 4, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_listing_needs_no_tool_and_its_import_predicts_the_same),
        cmocka_unit_test(a_measured_time_anchors_the_run),
        cmocka_unit_test(the_library_gives_counts_and_lines_in_one_call),
        cmocka_unit_test(missing_arguments_get_the_signature),
        cmocka_unit_test(a_template_is_instantiated_and_keeps_its_block),
        cmocka_unit_test(a_run_shows_which_blocks_shared_memory_allows),
        cmocka_unit_test(a_block_that_loses_terms_of_a_sum_is_not_pasted),
        cmocka_unit_test(a_block_that_changes_a_vote_or_an_index_is_not_pasted),
        cmocka_unit_test(occupancy_answers_a_block_over_the_bounds),
        cmocka_unit_test(a_diff_of_sources_takes_their_options),
        cmocka_unit_test(advice_proves_a_block_and_prices_fixes_in_another),
        cmocka_unit_test(a_launch_over_a_limit_is_an_answer),
        cmocka_unit_test(spills_are_counted_trip_by_trip),
        cmocka_unit_test(an_estimated_cap_below_the_live_registers_is_doubted),
        cmocka_unit_test(a_fatbin_gives_its_own_target_and_needs),
    };
    return cmocka_run_group_tests(tests, use_scratch_cache, NULL);
}
