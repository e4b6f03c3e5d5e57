// Means over many kernels, in the view and in figures. The times are written into the database, so
// each answer is known by hand.
#include "tests/plots/last_figure.h"

// Three launches on 50, 100 or 200 SMs, at 0.5 or 1 times their own registers. The speedup is
// SMs / 100 times 1, 2 or 4, whose geometric mean is 2; and half of that with half the registers.
// Its interval reaches a factor of 1.25 either way. The last launch fails on 50 SMs.
static const char *db;

static int make_database(void **state)
{
    db = scratch_path("suite.db");
    must_run("sweep", PROFILE, "data/examples/gemm.ini", "data/examples/scan.ini", "--gpu", "a100",
             "--db", db, "--vary", "gpu.sm_count=50,100,200", "--vary", "regs=0.5x,1x");
    sql_text(
        db, "UPDATE profiles SET baseline_us = 1 << (profile - 1), kernel = "
            "  CASE profile WHEN 1 THEN 'void ns::one<float, 3>(int)' WHEN 2 THEN 'two' ELSE "
            "'four(int)' END;"
            "UPDATE points SET launchable = 1, time_us = 100.0 / \"gpu.sm_count\" * (2 - id %% 2) "
            "  WHERE id >> 36 IN (SELECT series FROM series WHERE role = 'points');"
            "UPDATE points SET launchable = 0, time_us = NULL WHERE \"gpu.sm_count\" = 50 AND "
            "  id >> 36 IN (SELECT series FROM series WHERE profile = 3);"
            "UPDATE points SET (speedup_low, speedup_high) = (SELECT baseline_us / time_us / 1.25, "
            "  baseline_us / time_us * 1.25 FROM series JOIN profiles USING (profile) WHERE series "
            "= id >> 36)");
    return 0;
}

static void the_view_has_no_mean_that_lacks_a_launch(void **state)
{
    assert_string_equal(
        sql_text(
            db, "SELECT \"gpu.sm_count\", regs, round(speedup, 6), round(speedup_low, 6), "
                "round(speedup_high, 6), worst_speedup, round(common_speedup * common_speedup, 6), "
                "launches, missing FROM suite WHERE regs = '1x'"),
        "50|1x||||0.5|0.5|2|four\n100|1x|2.0|1.6|2.5|1.0|2.0|3|\n200|1x|4.0|3.2|5.0|2.0|8.0|3|");
}

static void a_launch_that_a_constraint_leaves_out_is_missing_too(void **state)
{
    const char *path = scratch_path("where.db");
    must_run("sweep", PROFILE, "data/examples/scan.ini", "--gpu", "a100", "--db", path, "--vary",
             "regs=0.25x,1x", "--where", "regs<100");
    assert_string_equal(
        sql_text(path, "SELECT speedup NOT NULL, launches, missing NOT NULL FROM suite"),
        "1|2|0\n0|1|1");
}

static void a_launch_without_any_speedup_is_in_no_mean(void **state)
{
    const char *path = scratch_path("idle.db");
    sql_text(db, "VACUUM INTO %Q", path);
    sql_text(path, "UPDATE profiles SET baseline_us = NULL WHERE profile = 3");
    assert_string_equal(
        sql_text(path, "SELECT round(speedup * speedup, 6), missing FROM suite WHERE design = 1"),
        "0.5|four");
    plot("speedup", "--db", path, "--fix", "regs=1x");
    assert_near(number_at(row(9), "speedup"), sqrt(0.5), 1e-9);
    assert_contains(said("note"), "in no mean, for lack of any value: four");
    plot("line", "--db", path, "-y", "speedup", "--fix", "regs=1x", "--reduce", "geomean");
    assert_near(number_at(row(0), "speedup"), sqrt(0.5), 1e-9);
}

static void a_missing_bar_takes_only_its_own_series_mean(void **state)
{
    plot("speedup", "--db", db, "--fix", "regs=1x", "--values");
    assert_true(json_is_null(json_object_get(row(9), "speedup")));
    assert_near(number_at(row(10), "speedup"), 2, 1e-9);
    assert_near(number_at(row(11), "speedup"), 4, 1e-9);
    assert_near(number_at(row(11), "speedup_low"), 3.2, 1e-9);
    assert_contains(said("note"), "missing: four");
    assert_contains(said("text"), "SM count 200");
    assert_contains(said("text"), " one |");
    assert_contains(said("text"), "8.00");
}

static void two_figures_have_the_same_launches_in_their_means(void **state)
{
    plot("speedup", "--db", db, "--fix", "regs=1x", "--fix", "gpu.sm_count=50");
    assert_true(json_is_null(json_object_get(row(3), "speedup")));
    plot("speedup", "--db", db, "--fix", "regs=1x", "--common");
    assert_contains(said("note"), "without four");
    assert_near(number_at(row(6), "speedup"), sqrt(0.5), 1e-9);
    assert_near(number_at(row(8), "speedup"), sqrt(8), 1e-9);
}

static void a_factor_of_each_gpu_is_a_reference_but_no_cost(void **state)
{
    const char *path = scratch_path("gpus.db");
    must_run("sweep", "baws", "--db", path, "--vary", "gpu=v100,h100", "--vary",
             "gpu.sm_count=0.25x,0.5x,1x");
    plot("sensitivity", "--db", path, "--gpu", "h100");
    assert_near(number_at(row(0), "reference"), 132, 0);
    plot("pareto", "--db", path, "-x", "gpu.sm_count");
    assert_near(number_at(row(0), "gpu.sm_count"), 20, 0);
}

static void two_knobs_make_series_and_factors_name_them(void **state)
{
    plot("speedup", "--db", db, "--by", "gpu.sm_count,regs", "--order", "gpu.sm_count=200",
         "--label", "regs=Cap");
    assert_contains(said("text"), "SM count 200, Cap 0.5x");
    assert_near(number_at(row(18), "gpu.sm_count"), 200, 0);
    assert_near(number_at(row(18), "regs"), 0.5, 0);
    assert_near(number_at(row(18), "speedup"), 2, 1e-9);
}

static void the_front_is_of_means_against_an_expression(void **state)
{
    plot("pareto", "--db", db, "-x", "2 * gpu.sm_count + 10*(gpu==a100)", "--tune", "regs",
         "--label", "x=Area");
    assert_int_equal(json_array_size(json_object_get(figure, "rows")), 2);
    assert_near(number_at(row(0), "2 * gpu.sm_count + 10*(gpu==a100)"), 210, 0);
    assert_near(number_at(row(0), "speedup"), 2, 1e-9);
    assert_near(number_at(row(1), "speedup_high"), 5, 1e-9);
    assert_contains(said("note"), "missing: four");
    assert_contains(said("text"), "Area");
}

static void an_expression_is_better_the_way_that_speed_moves_it(void **state)
{
    plot("pareto", "--db", db, "-x", "gpu.sm_count", "-y", "1/time_us");
    assert_contains(said("note"), "higher is better");
    assert_near(number_at(row(1), "1/time_us"), 2, 1e-9);
    plot("pareto", "--db", db, "-x", "gpu.sm_count", "-y", "1/speedup");
    assert_near(number_at(row(1), "1/speedup"), 0.25, 1e-9);
}

static void sensitivity_is_of_the_mean(void **state)
{
    plot("sensitivity", "--db", db);
    assert_string_equal(json_string_value(json_object_get(row(0), "knob")), "regs");
    assert_near(number_at(row(0), "time_change"), 1, 1e-9);
    assert_true(json_is_null(json_object_get(row(1), "time_change")));
    assert_near(number_at(row(2), "time_change"), -0.5, 1e-9);
}

static void labels_order_and_ranges_are_kept(void **state)
{
    plot("speedup", "--db", db, "--fix", "regs=1x", "--fix", "gpu.sm_count=200", "--order",
         "kernel=four,two", "--label", "two=Second", "--label", "y=Gain", "--label", "tow=X",
         "--y-range", "0:5");
    const char *text = said("text");
    assert_true(strstr(text, "four |") < strstr(text, "Second |"));
    assert_true(strstr(text, "Second |") < strstr(text, "one |"));
    assert_contains(text, "Gain");
    assert_contains(text, "8.00"); // cut off, so written
    assert_null(strstr(text, "2.00"));
    assert_contains(json_string_value(json_array_get(json_object_get(figure, "warnings"), 0)),
                    "'tow=X' names nothing");
}

static void a_register_file_is_named_in_bytes_and_a_cap_follows_it(void **state)
{
    const char *path = scratch_path("file.db");
    must_run("sweep", PROFILE, "--db", path, "--block", "256", "--set", "min_blocks=2", "--vary",
             "gpu.regs_per_sm=16K,64K,128K");
    // Two blocks of 256 threads get 32, 128 and 256 registers each, and the kernel needs 200.
    assert_string_equal(sql_text(path, "SELECT regs, regs_used, blocks_per_sm FROM results"),
                        "200|32|2\n200|128|2\n200|200|2");
    plot("speedup", "--db", path);
    assert_contains(said("text"), "Register file 256 KiB");
}

static void gpus_that_differ_only_in_their_gpcs_are_two_sweeps(void **state)
{
    const char *path = scratch_path("gpcs.db");
    const char *const files[] = {"[gpu]\nbase = h100\ngpcs = 66, 66\n",
                                 "[gpu]\nbase = h100\ngpcs = 44, 44, 44\n"};
    for (size_t i = 0; i < WW_LENGTH(files); i++) {
        must_run("sweep", PROFILE, "--db", path, "--gpu", write_scratch("card.ini", files[i]),
                 "--vary", "cluster=1,8");
    }
    assert_string_equal(sql_text(path, "SELECT sweep, gpcs FROM series WHERE role = 'points'"),
                        "1|66,66\n2|44,44,44");
}

static void a_table_of_ones_own_is_drawn_as_it_was_saved(void **state)
{
    const char *plain = "# ours\nprofile,published,modelled\nb,1.5,2\n\"a, too\",3,n/a\n";
    const char *from_spreadsheet =
        "\ufeffprofile;published;modelled;\r\nb;1,5;2;\r\n;;\r\na, too;3;;\r\n";
    const char *const forms[] = {plain, from_spreadsheet};
    for (size_t i = 0; i < WW_LENGTH(forms); i++) {
        const char *path = write_scratch("own.csv", forms[i]);
        plot("bars", "--csv", path, "-x", "profile", "-y", "published,modelled", "--values");
        assert_true(strstr(said("text"), "b |") < strstr(said("text"), "a, too |"));
        assert_near(number_at(row(3), "value"), 1.5, 0);
        plot("scatter", "--csv", path, "-x", "published", "-y", "modelled");
        assert_int_equal(json_array_size(json_object_get(figure, "rows")), 1);
    }
}

static void a_latex_table_has_the_figures_words_and_keeps_text_as_text(void **state)
{
    const char *sql = "SELECT \"gpu.sm_count\", speedup, -1.5 AS \"a_b\", missing FROM suite WHERE "
                      "regs = '1x' LIMIT 2";
    assert_string_equal(
        run_warpwise("query", "--db", db, "--latex", sql)->output,
        "\\begin{tabular}{rrrl}\n\\toprule\nSM count & Speedup & a\\_b & Missing \\\\\n"
        " & ($\\times$) &  &  \\\\\n\\midrule\n50 & -- & $-$1.50 & four \\\\\n"
        "100 & 2.00 & $-$1.50 &  \\\\\n\\bottomrule\n\\end{tabular}\n");
    need_program("pdflatex");
    need_program("pdftotext");
    write_scratch(
        "table.tex",
        run_warpwise("query", "--db", db, "--latex",
                     "VALUES ('[3] a&b 5% #1'), ('*\\input{x} $'), ('caf\xc3\xa9 \xe4\xb8\xad')")
            ->output);
    write_scratch("paper.tex",
                  "\\documentclass{article}\\let\\toprule\\hline\\let\\midrule\\hline"
                  "\\let\\bottomrule\\hline\\begin{document}\\input{table}\\end{document}\n");
    run_tool("pdflatex", "-halt-on-error", "-no-shell-escape", "paper.tex");
    assert_contains(run_tool("pdftotext", "-raw", "paper.pdf", "-"),
                    "[3] a&b 5% #1\n*\\input{x} $\ncaf");
}

static void a_small_number_is_never_set_as_zero(void **state)
{
    assert_contains(
        run_warpwise("query", "--db", db, "--latex", "VALUES (120), (0.0044), (0)")->output,
        "120.0000 \\\\\n0.0044 \\\\\n0.0000");
    assert_contains(run_warpwise("query", "--db", db, "--latex", "VALUES (1), (3e-9)")->output,
                    "3.0e-09");
    assert_contains(run_warpwise("query", "--db", db, "--latex", "VALUES ('≥β')")->output,
                    "$\\geq$$\\beta$");
}

// The profile's A100 has 108 SMs, and an H100 132.
static void another_gpu_is_held_at_its_own_figures(void **state)
{
    const char *path = scratch_path("own.db");
    must_run("sweep", "data/examples/stream.ini", "--db", path, "--vary", "gpu=h100,h200", "--vary",
             "gpu.sm_count=50,108,132", "--vary", "work=1,2");
    const char *drawn = scratch_path("own.txt");
    const ww_process_result *held =
        run_warpwise("plot", "sensitivity", "--db", path, "--gpu", "h100", "-o", drawn);
    assert_contains(held->output, "SM count 132");
    plot("line", "--db", path, "-x", "work", "--by", "gpu", "--fix", "gpu.sm_count=baseline");
    assert_int_equal(json_array_size(json_object_get(figure, "rows")), 2 * 2);
}

static void mistakes_are_named(void **state)
{
    const char *sheet = write_scratch("twice.csv", "name,x,note\na,1,7\na,2,\"1,500\"\n");
    const struct {
        const char *arguments[5];
        int status;
        const char *message;
    } cases[] = {{{"pareto", "--db", db, "-xgpu.sm_cuont*2"}, 1, "the nearest is 'gpu.sm_count'"},
                 {{"pareto", "--db", db, "-xscheduler*2"}, 1, "scheduler is not a number"},
                 {{"pareto", "--db", db, "-xregs*(gpu==h10)"}, 1, "no point has gpu = h10"},
                 {{"pareto", "--db", db, "--tune=clock"}, 1, "--tune takes knobs that vary"},
                 {{"speedup", "--db", db, "--y-range=2:1"}, 2, "takes LOW:HIGH"},
                 {{"speedup", "--db", db, "--y-range=50:"}, 1, "would show nothing"},
                 {{"speedup", "--db", db, "--x-range=0:1"}, 1, "give --y-range"},
                 {{"speedup", "--db", db, "--label=two"}, 2, "takes OLD=NEW"},
                 {{"speedup", "--db", db, "--by=regs,gpu,clock"}, 1, "one knob or two"},
                 {{"bars", "--db", db}, 2, "give --csv FILE"},
                 {{"bars", "--csv", sheet, "-xname", "-yx"}, 1, "2 rows give one bar of a"},
                 {{"bars", "--csv", sheet, "-xx", "-yx,note"}, 1, "one has '1,500'"}};
    for (size_t i = 0; i < WW_LENGTH(cases); i++) {
        const char *const *given = cases[i].arguments;
        const ww_process_result *ran =
            run_warpwise("plot", given[0], given[1], given[2], given[3], given[4]);
        assert_contains(ran->errors, cases[i].message);
        assert_int_equal(ran->status, cases[i].status);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_view_has_no_mean_that_lacks_a_launch),
        cmocka_unit_test(a_launch_that_a_constraint_leaves_out_is_missing_too),
        cmocka_unit_test(a_launch_without_any_speedup_is_in_no_mean),
        cmocka_unit_test(a_missing_bar_takes_only_its_own_series_mean),
        cmocka_unit_test(two_figures_have_the_same_launches_in_their_means),
        cmocka_unit_test(a_factor_of_each_gpu_is_a_reference_but_no_cost),
        cmocka_unit_test(two_knobs_make_series_and_factors_name_them),
        cmocka_unit_test(the_front_is_of_means_against_an_expression),
        cmocka_unit_test(an_expression_is_better_the_way_that_speed_moves_it),
        cmocka_unit_test(sensitivity_is_of_the_mean),
        cmocka_unit_test(labels_order_and_ranges_are_kept),
        cmocka_unit_test(a_register_file_is_named_in_bytes_and_a_cap_follows_it),
        cmocka_unit_test(gpus_that_differ_only_in_their_gpcs_are_two_sweeps),
        cmocka_unit_test(a_table_of_ones_own_is_drawn_as_it_was_saved),
        cmocka_unit_test(a_latex_table_has_the_figures_words_and_keeps_text_as_text),
        cmocka_unit_test(a_small_number_is_never_set_as_zero),
        cmocka_unit_test(another_gpu_is_held_at_its_own_figures),
        cmocka_unit_test(mistakes_are_named)};
    return cmocka_run_group_tests(tests, make_database, release_figure);
}
