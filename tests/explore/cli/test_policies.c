// The scheduler and allocation knobs, as a user meets them.
#include <stdio.h>

#include "tests/support/database.h"

#define SCAN "data/examples/scan.ini"

static double time_with(const char *profile, const char *setting)
{
    json_t *answer = warpwise_json("predict", profile, "--set", setting, "--json");
    const double time_us = number_at(json_array_get(answer, 0), "time_us");
    json_decref(answer);
    return time_us;
}

static void sweep_blocks(const char *profile, const char *db)
{
    json_decref(warpwise_json("sweep", profile, "--db", db, "--vary", "gpu=gtx480,k40", "--vary",
                              "block=256:1024:64", "--vary", "allocation=block,zorua", "--json"));
}

static void check_scan(const char *profile, const char *db)
{
    const double baws_us = time_with(profile, "scheduler=baws");
    assert_true(baws_us < time_with(profile, "scheduler=lrr"));
    assert_true(baws_us <= time_with(profile, "scheduler=gto"));
    sweep_blocks(profile, db);
    const char *const range =
        "SELECT range FROM performance_range WHERE gpu = 'gtx480' AND allocation = %Q";
    const double by_block = sql_number(db, range, "block");
    const double by_zorua = sql_number(db, range, "zorua");
    assert_true(by_zorua > 0 && by_zorua < by_block);
}

static void baws_speeds_up_a_scan_and_zorua_narrows_its_range(void **state)
{
    check_scan(SCAN, scratch_path("shipped.db"));
}

static void the_same_holds_for_the_profilers_own_export(void **state)
{
    check_scan(need_corpus("launches/scan-rtx3070/profile.csv"), scratch_path("export.db"));
}

static void the_report_gives_each_figure_and_the_default_phases(void **state)
{
    const char *text =
        run_warpwise("predict", SCAN, "--set", "scheduler=baws", "--set", "allocation=zorua")
            ->output;
    assert_contains(text, "Scheduler: baws");
    assert_contains(text, "warp-phase divergence");
    assert_contains(text, "Allocation: zorua");
    assert_contains(text, "The threshold settles");
    assert_contains(text, "needs other hardware");
    assert_contains(text, "has no phases");
    text =
        run_warpwise("predict", "data/examples/stencil.ini", "--set", "allocation=zorua")->output;
    assert_null(strstr(text, "has no phases"));
}

static void json_and_the_database_hold_the_same_figures(void **state)
{
    const char *db = scratch_path("figures.db");
    const char *profile = "data/examples/particles.ini";
    json_decref(warpwise_json("sweep", profile, "--db", db, "--vary", "allocation=zorua", "--vary",
                              "block=128,2048", "--json"));
    json_t *answer =
        warpwise_json("predict", profile, "--set", "allocation=zorua", "--block", "128", "--json");
    json_t *figures = json_object_get(json_array_get(answer, 0), "policy");
    assert_true(number_at(figures, "swapped_bytes") > 0);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(figures, key, value)
    {
        assert_within_share(sql_number(db, "SELECT %s FROM results WHERE block = 128", key),
                            json_number_value(value), 1e-6);
        assert_string_equal(sql_text(db, "SELECT %s IS NULL FROM results WHERE block = 2048", key),
                            "1");
    }
    json_decref(answer);
}

// Replaces the predicted times by ones from which the views can be worked out by hand.
static const char *database_of_known_times(void)
{
    const char *db = scratch_path("known.db");
    remove(db);
    json_decref(warpwise_json("sweep", SCAN, "--db", db, "--vary", "gpu=a100,t4", "--vary",
                              "work=1,2", "--vary", "block=128,256,512", "--json"));
    const char *const times[] = {"100", "104", "150", "200", "200", "200",
                                 "300", "390", "200", "400", "400", "NULL"};
    for (int point = 0; point < 12; point++) {
        sql_text(db,
                 "UPDATE points SET time_us = %s WHERE id %% (1 << 36) = %d AND id >> 36 IN "
                 "(SELECT series FROM series WHERE role = 'points')",
                 times[point], point);
    }
    return db;
}

static void the_views_follow_the_papers_definitions(void **state)
{
    const char *db = database_of_known_times();
    assert_string_equal(
        sql_text(
            db,
            "SELECT gpu, settings, points, round(range, 3) FROM performance_range ORDER BY 1, 2"),
        "a100|work=1.0|3|0.5\na100|work=2.0|3|0.0\nt4|work=1.0|3|0.95\nt4|work=2.0|2|0.0");
    assert_string_equal(
        sql_text(db,
                 "SELECT gpu, knob, block, next_value, round(jump, 3) FROM cliffs ORDER BY 1, 3"),
        "a100|block|256|512|0.442\nt4|block|128|256|0.3\nt4|block|256|512|0.95");
    assert_string_equal(
        sql_text(db, "SELECT tuned_on, settings, points, cannot_launch, round(loss, 3) FROM "
                     "porting_loss ORDER BY 1, 2"),
        "a100|work=1.0|2|0|0.95\na100|work=2.0|3|1|0.0\nt4|work=1.0|1|0|0.5\nt4|work=2.0|2|0|0.0");
}

static void the_papers_experiments_run_and_point_the_published_way(void **state)
{
    need_program("python3");
    const char *folder = scratch_path("");
    const char *const argv[] = {"python3",          "-B",   "tests/papers/policies.py",
                                getenv("WARPWISE"), folder, NULL};
    ww_process_result result;
    ww_error error;
    require(ww_run_process(&(ww_process){.argv = argv}, &result, &error), "%s", error.message);
    require(result.status == 0, "%s", result.errors);
    assert_contains(result.output, "| published mean |  | +17% | +9% | +7% |");
    assert_contains(result.output, "| zorua | 48.2 / ");
    ww_process_result_free(&result);
    const char *const range = "SELECT avg(range) FROM performance_range WHERE allocation = %Q";
    const char *db = scratch_path("zorua.db");
    const double by_block = sql_number(db, range, "block");
    assert_true(sql_number(db, range, "zorua") < by_block);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(baws_speeds_up_a_scan_and_zorua_narrows_its_range),
        cmocka_unit_test(the_same_holds_for_the_profilers_own_export),
        cmocka_unit_test(the_report_gives_each_figure_and_the_default_phases),
        cmocka_unit_test(json_and_the_database_hold_the_same_figures),
        cmocka_unit_test(the_views_follow_the_papers_definitions),
        cmocka_unit_test(the_papers_experiments_run_and_point_the_published_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
