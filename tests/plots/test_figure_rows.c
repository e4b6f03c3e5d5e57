// What a figure shows. The times are written into the databases, so each answer is known by hand.
#include "tests/plots/last_figure.h"

static const char *grid;    // one launch: the time is regs + block, and 1024 x 128 cannot launch
static const char *kernels; // two launches: the speedup is regs / 32 for one, and 4 times that

static int make_databases(void **state)
{
    grid = scratch_path("grid.db");
    must_run("sweep", PROFILE, "--db", grid, "--vary", "regs=32,64,128", "--vary",
             "block=64,256,1024");
    sql_text(grid, "UPDATE points SET time_us = regs + block WHERE launchable AND id >> 36 IN "
                   "(SELECT series FROM series WHERE role = 'points')");
    kernels = scratch_path("kernels.db");
    must_run("sweep", PROFILE, "data/examples/gemm.ini", "--gpu", "a100", "--db", kernels, "--vary",
             "regs=32:160:32");
    sql_text(kernels, "UPDATE profiles SET baseline_us = iif(profile = 1, 1, 4);"
                      "UPDATE points SET time_us = 32.0 / regs");
    return 0;
}

static void each_reduction_is_done_and_stated_on_the_figure(void **state)
{
    static const struct {
        const char *how;
        const char *note;
        double at_32;  // of 96, 288 and 1056
        double at_128; // of 192, 384 and one that cannot launch; 0 for none
    } cases[] = {{"best", "best over block", 96, 192},
                 {"worst", "worst over block", 1056, 384},
                 {"median", "median over block", 288, 192},
                 {"geomean", "geometric mean over block", 307.9213, 0}};
    for (size_t i = 0; i < WW_LENGTH(cases); i++) {
        plot("line", "--db", grid, "-x", "regs", "--by", "kernel", "--reduce", cases[i].how);
        assert_contains(said("text"), cases[i].note);
        assert_near(number_at(row(0), "time_us"), cases[i].at_32, 0.05);
        assert_near(json_number_value(json_object_get(row(2), "time_us")), cases[i].at_128, 1e-9);
    }
}

static void a_reduction_that_was_not_asked_for_is_a_warning_too(void **state)
{
    plot("line", "--db", grid, "-x", "regs", "--by", "kernel", "--bare");
    assert_contains(said("note"), "best over block");
    assert_null(strstr(said("text"), "best over"));
    assert_int_equal(json_array_size(json_object_get(figure, "warnings")), 1);
}

static void a_fixed_knob_is_stated(void **state)
{
    plot("line", "--db", grid, "--fix", "block=baseline");
    assert_near(number_at(row(0), "time_us"), 32 + 256, 0);
    plot("line", "--db", grid, "--fix", "block = 1024");
    assert_contains(said("text"), "block size 1024");
    assert_near(number_at(row(0), "time_us"), 32 + 1024, 0);
    assert_near(number_at(row(2), "launchable"), 0, 0);
}

static void occupancy_holds_the_other_knobs_at_the_baseline(void **state)
{
    plot("occupancy", "--db", grid);
    assert_contains(said("note"), "block size 256");
    // 65,536 registers hold 32 of an SM's 48 warps at 64 each, and 16 at 128.
    assert_near(number_at(row(1), "occupancy"), 32.0 / 48, 1e-9);
    assert_near(number_at(row(2), "occupancy"), 16.0 / 48, 1e-9);
}

static void shapes_of_one_size_are_not_mixed_in_silence(void **state)
{
    const char *db = scratch_path("shapes.db");
    must_run("sweep", PROFILE, "--db", db, "--vary", "block=32x2,64x1,128,256");
    plot("occupancy", "--db", db);
    assert_contains(said("note"), "best over block width");
    assert_int_equal(json_array_size(json_object_get(figure, "rows")), 3);
    plot("line", "--db", db, "--fix", "block_x=none");
    assert_near(number_at(row(0), "block"), 128, 0);
}

static void the_heat_map_marks_the_best_cell(void **state)
{
    plot("heatmap", "--db", grid);
    assert_contains(said("text"), "best: 96 us (Register cap 32, Block size 64)");
    // The top row of cells ends in the one that cannot launch, and the bottom row has the best.
    assert_contains(said("text"), "////|\n");
    assert_contains(said("text"), "..B..");
}

static void the_mean_of_speedups_is_geometric(void **state)
{
    plot("speedup", "--db", kernels);
    assert_true(json_is_true(json_object_get(row(12), "geomean")));
    assert_near(number_at(row(12), "regs"), 96, 0);
    assert_near(number_at(row(12), "speedup"), sqrt(3 * 12), 1e-9);
}

static void boxes_have_the_quartiles(void **state)
{
    plot("range", "--db", kernels);
    const char *const keys[] = {"min", "q1", "median", "q3", "max"};
    for (size_t i = 0; i < WW_LENGTH(keys); i++) {
        assert_near(number_at(row(0), keys[i]), (double)i + 1, 1e-9);
        assert_near(number_at(row(1), keys[i]), 4 * ((double)i + 1), 1e-9);
    }
}

static void the_front_holds_the_points_that_none_beats(void **state)
{
    const char *db = scratch_path("front.db");
    must_run("sweep", PROFILE, "--db", db, "--vary", "regs=24:248:8", "--vary", "block=64:512:64");
    plot("pareto", "--db", db);
    const size_t count = json_array_size(json_object_get(figure, "rows"));
    assert_near(
        sql_number(
            db,
            "WITH r AS MATERIALIZED (SELECT regs_used x, time_us y FROM results WHERE launchable) "
            "SELECT count(DISTINCT x) FROM r a WHERE NOT EXISTS (SELECT 1 FROM r b WHERE "
            "b.x <= a.x AND b.y <= a.y AND (b.x < a.x OR b.y < a.y))"),
        (double)count, 0);
    assert_within_share(number_at(row(count - 1), "time_us"),
                        sql_number(db, "SELECT time_us FROM best"), 1e-9);
}

static void sensitivity_moves_one_knob_at_a_time(void **state)
{
    const char *db = scratch_path("hardware.db");
    must_run("sweep", PROFILE, "--db", db, "--vary", "gpu.sm_count=0.5x,1x,2x", "--vary",
             "clock=0.5x,1x,2x");
    sql_text(db, "UPDATE points SET time_us = 1e9 / clock / clock / \"gpu.sm_count\" WHERE clock");
    plot("sensitivity", "--db", db);
    const double changes[] = {3, -0.75, 1, -0.5};
    for (size_t i = 0; i < WW_LENGTH(changes); i++) {
        assert_string_equal(json_string_value(json_object_get(row(i), "knob")),
                            i < 2 ? "clock" : "gpu.sm_count");
        assert_near(number_at(row(i), "time_change"), changes[i], 1e-9);
    }
}

static void validation_states_its_errors(void **state)
{
    const char *db = scratch_path("validation.db");
    must_run("validate", PROFILE, "data/examples/gemm.ini", "data/examples/scan.ini", "--db", db);
    sql_text(db, "UPDATE points SET time_us = (SELECT measured_us * iif(rowid = 1, 1.7, 0.9) "
                 "FROM measurements m WHERE m.id = points.id) WHERE NOT anchored");
    plot("validation", "--db", db);
    assert_contains(said("text"), "blind (3): 10.0%, 30.0%");
}

static void launches_of_one_kernel_get_names_of_their_own(void **state)
{
    const char *db = scratch_path("application.db");
    must_run("sweep", "data/examples/application.ini", "--db", db, "--vary", "clock=1400");
    plot("stalls", "--db", db);
    assert_contains(said("text"), "julia__5_11155 #0");
    assert_contains(said("text"), "julia__5_11155 #3");
    assert_contains(said("text"), "julia_frb_5885 |");
}

static void mistakes_are_named_and_spare_the_old_figure(void **state)
{
    const struct {
        const char *db;
        const char *arguments[3];
        int status;
        const char *message;
    } cases[] = {{grid, {"heatmpa"}, 2, "the nearest is 'heatmap'"},
                 {grid, {"pareto", "--by=block"}, 2, "pareto takes no --by"},
                 {grid, {"line", "--size=3"}, 2, "with their unit"},
                 {grid, {"line", "-of.jpg"}, 2, ".pdf, .svg"},
                 {grid, {"line", "-xreg"}, 1, "the nearest is 'regs'"},
                 {grid, {"line", "-xclock"}, 1, "what varies is regs and block"},
                 {grid, {"line", "-ybottleneck"}, 1, "is not a number"},
                 {grid, {"line", "--fix=block=64,100"}, 1, "there are 64, 256, 1024"},
                 {grid,
                  {"stalls", "--fix=block=1024", "--fix=regs=128"},
                  1,
                  "none of these points can launch"},
                 {grid, {"line", "--sweep=2"}, 1, "but sweep 1 has"},
                 {grid, {"line", "--size=2x1in"}, 1, "no room"},
                 {grid, {"line", "-omissing/f.pdf"}, 1, "missing/f.pdf: cannot write it"},
                 {grid, {"validation"}, 1, "warpwise validate --db"},
                 {grid, {"queue-lines"}, 1, "warpwise queues --db"},
                 {kernels, {"stalls", "-xregs"}, 1, "would mix launches"},
                 {kernels, {"heatmap", "--kernel=gemm"}, 1, "one more knob"},
                 {PROFILE, {"line"}, 1, "not a warpwise database"}};
    const char *old = write_scratch("old.pdf", "the old figure");
    for (size_t i = 0; i < WW_LENGTH(cases); i++) {
        const ww_process_result *ran =
            run_warpwise("plot", "--db", cases[i].db, "-o", old, cases[i].arguments[0],
                         cases[i].arguments[1], cases[i].arguments[2]);
        assert_contains(ran->errors, cases[i].message);
        assert_int_equal(ran->status, cases[i].status);
    }
    assert_string_equal(run_tool("cat", old), "the old figure");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_reduction_is_done_and_stated_on_the_figure),
        cmocka_unit_test(a_reduction_that_was_not_asked_for_is_a_warning_too),
        cmocka_unit_test(a_fixed_knob_is_stated),
        cmocka_unit_test(occupancy_holds_the_other_knobs_at_the_baseline),
        cmocka_unit_test(shapes_of_one_size_are_not_mixed_in_silence),
        cmocka_unit_test(the_heat_map_marks_the_best_cell),
        cmocka_unit_test(the_mean_of_speedups_is_geometric),
        cmocka_unit_test(boxes_have_the_quartiles),
        cmocka_unit_test(the_front_holds_the_points_that_none_beats),
        cmocka_unit_test(sensitivity_moves_one_knob_at_a_time),
        cmocka_unit_test(validation_states_its_errors),
        cmocka_unit_test(launches_of_one_kernel_get_names_of_their_own),
        cmocka_unit_test(mistakes_are_named_and_spare_the_old_figure)};
    return cmocka_run_group_tests(tests, make_databases, release_figure);
}
