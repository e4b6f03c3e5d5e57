// Listings written by hand, so that no tool is needed, with counts derived by hand.
#include "data/code/run/patterns.h"
#include "tests/data/code/run/running.h"

static ww_listing listing;

// R0 is the thread, R2 its place in the grid, and R4 the address of its word of argument 1.
#define START                                                                                      \
    "MOV R1, c[0x0][0x28]; S2R R0, SR_TID.X; S2R R2, SR_CTAID.X; IMAD R2, R2, c[0x0][0x0], R0;"    \
    "IMAD.WIDE R4, R2, 0x4, c[0x0][0x160];"
enum { FIRST = 5 };

// Instructions are parted by semicolons, and so are labels.
static ww_run_request launch(const char *code, const char *grid, const char *block,
                             const char *arguments)
{
    char text[8192] = "";
    int address = 0;
    for (size_t used = 0, length = 0; *code; code += length + (code[length] == ';')) {
        length = strcspn(code, ";");
        const bool is_label = code[length - 1] == ':';
        used += is_label ? 0 : (size_t)sprintf(text + used, "/*%04x*/", 16 * address++);
        used += (size_t)sprintf(text + used, "%.*s\n", (int)length, code);
    }
    ww_error error;
    ww_listing_free(&listing);
    require(ww_listing_parse(text, &listing, &error), "%s", error.message);
    return request_of(&listing, grid, block, arguments);
}

static void refused(ww_run_request request, const char *cause)
{
    static ww_run run;
    ww_error error;
    assert_false(ww_run_kernel(&request, &run, &error));
    assert_contains(error.message, cause);
    ww_run_free(&run);
}

static double counter(const ww_run *run, int after_start, ww_counter kind)
{
    return run->counters.of[FIRST + after_start][kind];
}

// Thread t is at offset + stride * (t / together % period).
static void requests_cost_what_the_profiler_counts(void **state)
{
    static const struct {
        ww_pattern_kind kind;
        int bytes, offset, stride, together, period, passes, ideal;
    } cases[] = {{WW_PATTERN_GLOBAL, 4, 0, 4, 1, 32, 4, 4},
                 {WW_PATTERN_GLOBAL, 4, 4, 4, 1, 32, 5, 4},
                 {WW_PATTERN_GLOBAL, 4, 0, 4096, 1, 32, 32, 4},
                 {WW_PATTERN_GLOBAL, 8, 0, 24, 1, 32, 24, 8},
                 {WW_PATTERN_GLOBAL, 4, 0, 0, 1, 32, 1, 1},
                 {WW_PATTERN_LOCAL, 16, 0, 0, 1, 32, 16, 0},
                 {WW_PATTERN_LOCAL, 4, 0, 4, 1, 2, 8, 0},
                 {WW_PATTERN_SHARED_LOAD, 4, 0, 128, 1, 32, 32, 1},
                 {WW_PATTERN_SHARED_LOAD, 4, 0, 132, 1, 32, 1, 1},
                 {WW_PATTERN_SHARED_LOAD, 1, 0, 1, 1, 32, 1, 1},
                 {WW_PATTERN_SHARED_LOAD, 8, 0, 8, 1, 32, 2, 2},
                 {WW_PATTERN_SHARED_LOAD, 8, 0, 8, 2, 32, 1, 1},
                 {WW_PATTERN_SHARED_LOAD, 16, 0, 0, 1, 32, 2, 2},
                 {WW_PATTERN_SHARED_LOAD, 16, 0, 16, 1, 2, 2, 2},
                 {WW_PATTERN_SHARED_LOAD, 16, 0, 16, 1, 8, 4, 4},
                 {WW_PATTERN_SHARED_LOAD, 16, 0, 32, 1, 8, 8, 4},
                 {WW_PATTERN_SHARED_STORE, 8, 0, 32, 1, 32, 8, 2},
                 {WW_PATTERN_SHARED_ATOMIC, 4, 0, 4, 8, 32, 8, 1},
                 {WW_PATTERN_MATRIX, 16, 0, 128, 1, 32, 32, 4},
                 {WW_PATTERN_MATRIX, 16, 0, 144, 1, 32, 4, 4}};
    static ww_pattern_cache cache;
    for (size_t i = 0; i < 2 * WW_LENGTH(cases); i++) {
        const size_t row = i % WW_LENGTH(cases); // the second time, from the cache
        uint64_t addresses[WW_LANES];
        for (int t = 0; t < WW_LANES; t++) {
            addresses[t] = 128 * i + (uint64_t)(cases[row].offset +
                                                cases[row].stride *
                                                    (t / cases[row].together % cases[row].period));
        }
        const ww_pattern got =
            ww_pattern_of(&cache, cases[row].kind, addresses, UINT32_MAX, cases[row].bytes);
        require(got.passes == cases[row].passes && got.ideal_passes == cases[row].ideal &&
                    got.lowest == addresses[0],
                "case %zu gives %d and %d", row, got.passes, got.ideal_passes);
    }
}

#define GUARDED_STORE                                                                              \
    START "ISETP.GE.AND P0, PT, R2, c[0x0][0x168], PT; @P0 EXIT; STG.E [R4.64], R0; EXIT"

static void the_last_block_counts_by_its_weight(void **state)
{
    const ww_run *run = run_of(launch(GUARDED_STORE, "3907", "256", "buf:4000004,i32:1000001"));
    assert_near(counter(run, 0, WW_EXECUTIONS), 3907 * 8, 1e-6);
    assert_near(counter(run, 2, WW_EXECUTIONS), 31251, 1e-6);
    assert_near(counter(run, 2, WW_THREADS), 1000001, 1e-6);
    assert_near(run->profile.count[WW_GLOBAL_STORE_SECTORS], 125001, 1e-6);
    assert_int_equal(run->buffers[0].written.end, 4000004);
    assert_true(run->blocks_run < 400 && run->note_count == 1);
}

static void blocks_that_differ_are_sampled_until_their_mean_is_steady(void **state)
{
    const ww_run *run = run_of(launch(GUARDED_STORE, "1000000", "32", "buf:1G,i32:9876543"));
    assert_within_share(counter(run, 2, WW_THREADS), 9876543, 0.002);
    ww_run_request largest = launch(GUARDED_STORE, "2147483647x65535", "1", "buf:4,i32:0");
    largest.grid[2] = 65535;
    run = run_of(largest);
    assert_within_share(counter(run, 0, WW_EXECUTIONS), 2147483647.0 * 65535 * 65535, 1e-9);
}

// Thread t makes t % 4 + 1 trips. Each that leaves passes the join alone.
static void threads_part_and_join(void **state)
{
    const ww_run *run =
        run_of(launch(START "LOP3.LUT R6, R0, 0x3, RZ, 0xc0, !PT; BSSY B0, `(.done); .top:;"
                            "ISETP.GT.AND P0, PT, R6, RZ, PT; IADD3 R6, R6, -0x1, RZ; @P0 BRA "
                            "`(.top); BSYNC B0; .done:;"
                            "BAR.SYNC 0x2; EXIT",
                      "1", "40", "buf:160"));
    assert_near(counter(run, 2, WW_EXECUTIONS), 2 * 4, 0);
    assert_near(counter(run, 2, WW_THREADS), 10 * (1 + 2 + 3 + 4), 0);
    assert_near(counter(run, 4, WW_DIVERGENCES), 2 * 3, 0);
    assert_near(counter(run, 5, WW_EXECUTIONS), 2 * 4, 0);
    assert_near(counter(run, 6, WW_EXECUTIONS), 2, 0);
    assert_int_equal(run->profile.launch.named_barriers, 3);
}

// The outer counter lives on the stack, as under a register cap.
static void nested_loops_of_a_million_trips_are_extrapolated(void **state)
{
    const ww_run *run = run_of(launch(
        START
        "IADD3 R1, R1, -0x8, RZ; STL [R1], RZ; .outer:; MOV R7, RZ; .inner:;"
        "FFMA R9, R9, R9, R9; IADD3 R7, R7, 0x1, RZ; ISETP.LT.AND P0, PT, R7, c[0x0][0x168], PT;"
        "@P0 BRA `(.inner); LDL R6, [R1]; IADD3 R6, R6, 0x1, RZ; STL [R1], R6;"
        "ISETP.NE.AND P0, PT, R6, c[0x0][0x168], PT; @P0 BRA `(.outer); EXIT",
        "1", "32", "buf:128,i32:1000003"));
    assert_near(run->profile.count[WW_FP32], 1000003.0 * 1000003, 0);
    assert_near(run->profile.count[WW_LOCAL_LOAD_SECTORS], 4 * 1000003, 0);
    assert_int_equal(run->profile.launch.stack_bytes, 8);
    assert_true(run->instructions_run < 1e5);
}

// It ends when the count less its bound, as an unsigned word, wraps round to 0.
static void a_loop_that_ends_by_wrapping_is_not_overshot(void **state)
{
    const ww_run *run =
        run_of(launch(START "MOV R6, RZ; .top:; IMAD.WIDE R8, R6, 0x4, R4; LDG.E R9, [R8.64];"
                            "IADD3 R6, R6, 0x1, RZ; IADD3 R7, R6, -c[0x0][0x168], RZ; "
                            "ISETP.NE.U32.AND P0, PT, R7, RZ, PT;"
                            "@P0 BRA `(.top); EXIT",
                      "1", "1", "buf:400000,i32:100000"));
    assert_near(run->profile.count[WW_GLOBAL_LOADS], 100000, 0);
    assert_true(run->instructions_run < 1000 && !run->buffers[0].is_overrun);
}

// 512 bytes in a row, to the start of a row of shared memory, a sector on and half a sector on.
static void a_copy_to_a_misaligned_place_costs_more(void **state)
{
    static const int cases[][3] = {{0, 16, 4}, {32, 16, 8}, {16, 32, 16}};
    for (size_t i = 0; i < WW_LENGTH(cases); i++) {
        const ww_run *run = run_of(
            launch(START "IMAD.WIDE R4, R0, 0x10, c[0x0][0x160]; IMAD R6, R0, 0x10, c[0x0][0x168];"
                         "LDGSTS.E.BYPASS.128 [R6], [R4.64]; EXIT",
                   "1", "32", formatted("buf:512,i32:%d", cases[i][0])));
        assert_near(counter(run, 2, WW_SECTORS), cases[i][1], 0);
        assert_near(counter(run, 2, WW_WAVEFRONTS), cases[i][2], 0);
    }
}

static void a_triangle_too_large_to_run_is_sampled_and_says_so(void **state)
{
    const ww_run *run = run_of(launch(START "MOV R6, 0x1; .outer:; MOV R7, RZ; .inner:;"
                                            "FFMA R9, R9, R9, R9; IADD3 R7, R7, 0x1, RZ; "
                                            "ISETP.LT.AND P0, PT, R7, R6, PT; @P0 BRA `(.inner);"
                                            "IADD3 R6, R6, 0x1, RZ; ISETP.LE.AND P0, PT, R6, "
                                            "c[0x0][0x168], PT; @P0 BRA `(.outer); EXIT",
                                      "1", "32", "buf:128,i32:1000000"));
    assert_within_share(run->profile.count[WW_FP32], 1e6 * (1e6 + 1) / 2, 0.04);
    assert_contains(notes_of(run), "too many to run");
}

static void what_cannot_end_is_stopped(void **state)
{
    refused(launch(START ".top:; STG.E [R4.64], R0; BRA `(.top)", "1", "32", "buf:128"),
            "the loop at 0x50 never ends");
    refused(launch(START ".top:; BRA `(.top)", "1", "32", "buf:128"), "never ends");
    refused(launch(START ".top:; CALL.REL.NOINC `(.top); EXIT", "1", "32", "buf:128"),
            "nested more than");
    ww_run_request chaos =
        launch(START ".top:; IMAD R0, R0, 0x15, 0x2; LOP3.LUT R0, R0, 0x1, RZ, 0xfc, !PT;"
                     "ISETP.NE.AND P0, PT, R0, RZ, PT; @P0 BRA `(.top); EXIT",
               "1", "32", "buf:128");
    chaos.budget_share = 0.001;
    refused(chaos, "the loop at 0x50 had not ended");
}

static void a_wrong_launch_is_refused_or_noted(void **state)
{
    refused(launch(GUARDED_STORE, "1", "32", "buf:128"), "an argument is missing");
    refused(launch(GUARDED_STORE, "1", "64x32", "buf:128,i32:1"), "from 1 to 1024 threads");
    refused(launch(GUARDED_STORE, "1x70000", "32", "buf:128,i32:1"), "65535 blocks along y");
    assert_contains(notes_of(run_of(launch(GUARDED_STORE, "4", "32", "buf:100,i32:128"))),
                    "at 0x70 reaches byte 512 of argument 1, which has 100");
    assert_contains(
        notes_of(run_of(launch(START "STS [R0.X16+0x2000], R0; EXIT", "1", "32", "buf:128"))),
        "reaches byte 8692 of shared memory");
}

static void what_is_hidden_is_named(void **state)
{
    static const char *const cases[][2] = {
        {START "FROB.X R6, R0; EXIT", "does not know FROB.X"},
        {START "FROB R4, R0; STG.E [R4.64], R0; EXIT", "depends on the result of FROB at 0x50"},
        {START "CALL.ABS.NOINC 0x0; EXIT", "is not in the listing"},
        {START "TEX.LL R6, R8, R0, R2, 0x0, 0x58, 2D; EXIT", "textures"},
        {START "MOV R6, 0x2000; SYNCS.ARRIVE.TRANS64 RZ, [UR4], R6; UTMALDG.2D [UR8], [UR4]; "
               "UTMALDG.2D [UR8], [UR6]; EXIT",
         "it is taken as 4096 bytes"},
        {START ".top:; LDG.E.STRONG.GPU R6, [R4.64]; ISETP.NE.AND P0, PT, R6, RZ, PT; @P0 BRA "
               "`(.top); EXIT",
         "waits for another thread"}};
    for (size_t i = 0; i < WW_LENGTH(cases); i++) {
        assert_contains(notes_of(run_of(launch(cases[i][0], "1", "1", "buf:128"))), cases[i][1]);
    }
}

// A row that all the warp's threads choose by one unknown number is still read in order.
static void unknown_addresses_are_as_scattered_as_what_they_come_from(void **state)
{
#define GATHER(place)                                                                              \
    START "LDG.E R6, " place "; IMAD R6, R6, 0x400, R0; IMAD.WIDE R6, R6, 0x4, c[0x0][0x160];"     \
          "LDG.E R8, [R6.64]; EXIT"
    assert_near(counter(run_of(launch(GATHER("[R4.64]"), "1", "32", "buf:128")), 3, WW_SECTORS), 32,
                0);
    const ww_run *run = run_of(launch(GATHER("[RZ]"), "1", "32", "buf:128"));
    assert_near(counter(run, 3, WW_SECTORS), 4, 0);
    assert_near(run->guessed_share, 0.5, 0);
    assert_false(run->buffers[0].is_overrun);
}

// The profile is of 100 warps: 70 skipped the store whole, and 10 with half of their threads.
static void a_profile_decides_branches_on_data(void **state)
{
    ww_run_request request =
        launch(START "LDG.E R6, [R4.64]; ISETP.GT.AND P0, PT, R6, RZ, PT; @P0 BRA `(.end);"
                     "STG.E [R4.64], R0; .end:; EXIT",
               "200", "1024", "buf:1M");
    ww_counters measured;
    ww_error error;
    assert_true(ww_counters_init(&measured, listing.count, &error));
    memcpy(measured.of[FIRST + 2], (double[]){100, 3200, 70 * 32 + 10 * 16, 10},
           4 * sizeof(double));
    measured.of[FIRST + 3][WW_EXECUTIONS] = 30;
    request.measured = &measured;
    const ww_run *run = run_of(request);
    assert_within_share(counter(run, 3, WW_EXECUTIONS), 0.3 * 6400, 0.01);
    assert_within_share(counter(run, 3, WW_THREADS), 0.25 * 6400 * 32, 0.01);
    assert_contains(notes_of(run), "the profile's figures");
    ww_counters_free(&measured);
}

// `cause` is NULL where blocks of that size do the work of 64 blocks of 64 threads.
static void compare_shapes(const char *code, const char *grid, const char *block, const char *cause)
{
    ww_run_request request = launch(code, "64", "64", "buf:16384,i32:4096");
    request.checks_shared = true;
    const ww_run *original = run_of(request);
    request = launch(code, grid, block, "buf:16384,i32:4096");
    request.checks_shared = true;
    ww_error why = {""};
    require(ww_runs_agree(original, run_of(request), &why) == !cause, "%s: '%s'", code,
            why.message);
    assert_contains(why.message, cause ? cause : "");
}

static void another_shape_must_do_the_same_work(void **state)
{
#define FIXED(rest)                                                                                \
    "S2R R0, SR_TID.X; S2R R2, SR_CTAID.X; IMAD R2, R2, 0x40, R0; IMAD.WIDE R4, R2, 0x4, "         \
    "c[0x0][0x160];" rest
    compare_shapes(GUARDED_STORE, "43", "96", NULL);
    compare_shapes(GUARDED_STORE, "64", "32", "writes 8192 bytes of argument 1");
    compare_shapes(START "STG.E [R4.64], R0; EXIT", "43", "96", "reaches outside");
    compare_shapes(FIXED("STG.E [R4.64], R0; EXIT"), "32", "128", "other places");
    compare_shapes(START "ISETP.GT.AND P0, PT, R0, 0x3f, PT; @!P0 LDG.E R6, [R4.64]; EXIT", "32",
                   "128", "reads 8192 bytes");
    compare_shapes(FIXED("LDG.E R6, [R4.64]; EXIT"), "32", "128", "reads other places");
    compare_shapes(START "STS [R0.X4], R0; BAR.SYNC 0x0; LDS R6, [0xfc]; EXIT", "128", "32",
                   "no thread has written");
    compare_shapes(START "STS [R0.X4+0x1f00], R0; EXIT", "32", "128", "past the end of its shared");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(requests_cost_what_the_profiler_counts),
        cmocka_unit_test(the_last_block_counts_by_its_weight),
        cmocka_unit_test(blocks_that_differ_are_sampled_until_their_mean_is_steady),
        cmocka_unit_test(threads_part_and_join),
        cmocka_unit_test(nested_loops_of_a_million_trips_are_extrapolated),
        cmocka_unit_test(a_triangle_too_large_to_run_is_sampled_and_says_so),
        cmocka_unit_test(a_loop_that_ends_by_wrapping_is_not_overshot),
        cmocka_unit_test(a_copy_to_a_misaligned_place_costs_more),
        cmocka_unit_test(what_cannot_end_is_stopped),
        cmocka_unit_test(a_wrong_launch_is_refused_or_noted),
        cmocka_unit_test(what_is_hidden_is_named),
        cmocka_unit_test(unknown_addresses_are_as_scattered_as_what_they_come_from),
        cmocka_unit_test(a_profile_decides_branches_on_data),
        cmocka_unit_test(another_shape_must_do_the_same_work)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
