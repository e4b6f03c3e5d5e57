// A saved source page beside a profile, and segments in the INI form. All figures are made up.
#include <stdio.h>

#include "tests/data/profiles/reading.h"

#define LAUNCH(name, instructions)                                                                 \
    "[kernel]\nname = " name "\n[device]\nname = a100\n[launch]\nblock = 256\ngrid = 1000\n"       \
    "regs = 32\n[counts]\ninstructions = " instructions                                            \
    "\nglobal_loads = 16000\nbarriers = 8000\n"

#define HEAD(name)                                                                                 \
    "\"Kernel Name\",\"" name "\"\n\"Address\",\"Source\",\"Instructions Executed\"\n"
#define TWO_LOADS(runs)                                                                            \
    "0x00,\"LDG.E R0, [R8.64]\"," runs "\n0x10,\"LDG.E R2, [R8.64+0x80]\"," runs                   \
    "\n0x20,\"STS [R0], R2\"," runs "\n0x30,BAR.SYNC 0x0," runs "\n0x40,EXIT," runs "\n"
#define CHASE(runs)                                                                                \
    "0x00,\"LDG.E.64 R8, [R8.64]\"," runs "\n0x10,\"LDG.E R2, [R8.64]\"," runs                     \
    "\n0x20,\"STS [R0], R2\"," runs "\n0x30,BAR.SYNC 0x0," runs "\n0x40,EXIT," runs "\n"

static double loads_in_flight(const json_t *launches, size_t index)
{
    return number_at(json_object_get(json_array_get(launches, index), "segment 1"),
                     "loads_in_flight");
}

static void a_launch_finds_its_code_by_name_and_count(void **state)
{
    const char *profile = write_scratch("run.ini", LAUNCH("fill", "40000") LAUNCH("walk", "40000")
                                                       LAUNCH("walk", "400000"));
    const char *page =
        write_scratch("page.csv", HEAD("walk(int *)") TWO_LOADS("80000") HEAD("walk(int *)")
                                      CHASE("8000") HEAD("ns::fill<4>(int *)") TWO_LOADS("8000"));
    json_t *launches = warpwise_json("import", profile, "--code", page, "--json");
    assert_near(loads_in_flight(launches, 0), 2, 1e-9);
    assert_near(loads_in_flight(launches, 1), 1, 1e-9);
    assert_near(loads_in_flight(launches, 2), 2, 1e-9);
    json_decref(launches);
}

static void a_page_beside_a_csv_is_read_unless_declined(void **state)
{
    const char *profile = write_scratch("beside.csv", LAUNCH("fill", "40000"));
    write_scratch("beside.source.csv", HEAD("fill()") TWO_LOADS("8000"));
    assert_contains(run_warpwise("import", profile)->output, "[segment 2]");
    assert_null(strstr(run_warpwise("import", profile, "--code", "none")->output, "[segment"));
    write_scratch("beside.source.csv", "ID,Name\n");
    const ww_process_result *result = run_warpwise("import", profile);
    assert_int_equal(result->status, 0);
    assert_contains(result->errors, "the source page beside it is not used");
}

static void a_named_page_that_does_not_fit_is_reported(void **state)
{
    const char *profile = write_scratch("run.ini", LAUNCH("fill", "40000"));
    const char *other = write_scratch("other.csv", HEAD("fill()") TWO_LOADS("80000"));
    const ww_process_result *result = run_warpwise("import", profile, "--code", other);
    assert_contains(result->errors, "holds no code of launch 0's name and instruction count");
    assert_null(strstr(result->output, "[segment"));
    assert_int_equal(run_warpwise("import", profile, "--code", scratch_path("absent"))->status, 1);
}

static void imported_segments_give_the_same_time(void **state)
{
    const char *profile = write_scratch("run.ini", LAUNCH("walk", "40000"));
    const char *page = write_scratch("page.csv", HEAD("walk()") CHASE("8000"));
    const char *saved = scratch_path("saved.ini");
    assert_int_equal(run_warpwise("import", profile, "--code", page, "-o", saved)->status, 0);
    json_t *answers[] = {warpwise_json("predict", profile, "--code", page, "--json"),
                         warpwise_json("predict", saved, "--json"),
                         warpwise_json("predict", profile, "--json")};
    double times[WW_LENGTH(answers)];
    for (size_t i = 0; i < WW_LENGTH(answers); i++) {
        times[i] = number_at(json_array_get(answers[i], 0), "time_us");
        json_decref(answers[i]);
    }
    assert_within_share(times[1], times[0], 1e-9);
    assert_true(times[2] < times[0]);
}

static void shares_that_are_left_out_follow_the_instructions(void **state)
{
    const ww_segments *segments =
        &only_launch(
             LAUNCH("k", "40000") "[segment 1]\nshare_instructions = 0.2\nshare_fp32 = 0.6\n"
                                  "[segment 2]\nshare_instructions = 0.2\n"
                                  "[segment 4]\nshare_instructions = 0.6\n")
             ->segments;
    assert_int_equal(segments->count, 3);
    assert_near(segments->of[1].share[WW_PART_FP32], 0.1, 1e-12);
    assert_near(segments->of[2].share[WW_PART_FP32], 0.3, 1e-12);
    assert_near(segments->of[2].share[WW_PART_READS], 0.6, 1e-12);
    assert_false(ww_has_chain(&segments->of[0].chain));
    assert_int_equal(only_launch(LAUNCH("k", "40000"))->segments.count, 0);
}

static void segments_that_do_not_add_up_are_refused(void **state)
{
    static const char *const cases[][2] = {
        {LAUNCH("k", "40000") "[segment 1]\nshare_instructions = 0.5\n",
         ":14: share_instructions adds up to 0.5"},
        {LAUNCH("k", "40000") "[segment 2]\nrepeats = 3\n",
         "[segment 2] needs a share_instructions"},
        {LAUNCH("k", "40000") "[segment 7]\nrepeats = 3\n", "no section [segment 7]"}};
    for (size_t i = 0; i < WW_LENGTH(cases); i++) {
        assert_contains(complaint(read_text(cases[i][0])), cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_launch_finds_its_code_by_name_and_count),
        cmocka_unit_test(a_page_beside_a_csv_is_read_unless_declined),
        cmocka_unit_test(a_named_page_that_does_not_fit_is_reported),
        cmocka_unit_test(imported_segments_give_the_same_time),
        cmocka_unit_test(shares_that_are_left_out_follow_the_instructions),
        cmocka_unit_test(segments_that_do_not_add_up_are_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
