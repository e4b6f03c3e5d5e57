// `warpwise query`, as a user runs it.
#include <unistd.h>

#include "tests/support/database.h"

static const char *db;

static int make_database(void **state)
{
    db = scratch_path("query.db");
    const int status = run_warpwise("sweep", PROFILE, "--db", db, "--vary", "block=64,128,2048",
                                    "--vary", "gpu.sm_count=10,20")
                           ->status;
    sql_text(db, "UPDATE profiles SET kernel = 'k<a, \"b\">(`c`, ''d'')'");
    return status;
}

#define query(...) run_warpwise("query", "--db", db, __VA_ARGS__)

static void the_three_formats_keep_text_and_unknowns(void **state)
{
    const char *sql = "SELECT kernel, block, iif(launchable, 1.25, NULL) AS t FROM results "
                      "WHERE \"gpu.sm_count\" = 10 AND block > 64 AND 'a%' LIKE '%'; -- two rows";
    assert_string_equal(query(sql)->output, "kernel               block     t\n"
                                            "k<a, \"b\">(`c`, 'd')    128  1.25\n"
                                            "k<a, \"b\">(`c`, 'd')   2048     -\n");
    assert_string_equal(query(sql, "--csv")->output, "kernel,block,t\n"
                                                     "\"k<a, \"\"b\"\">(`c`, 'd')\",128,1.25\n"
                                                     "\"k<a, \"\"b\"\">(`c`, 'd')\",2048,\n");
    json_t *rows = warpwise_json("query", "--db", db, sql, "--json");
    const json_t *row = json_array_get(rows, 1);
    assert_string_equal(json_string_value(json_object_get(row, "kernel")), "k<a, \"b\">(`c`, 'd')");
    assert_true(json_is_null(json_object_get(row, "t")));
    json_decref(rows);
    assert_string_equal(query("SELECT 1 WHERE 0", "--json")->output, "[]\n");
    assert_string_equal(query("SELECT CAST(x'41ff' AS TEXT) AS a, 1e999 AS b", "--json")->output,
                        "[\n  {\"a\": \"A?\", \"b\": null}\n]\n");
}

static void a_table_shows_what_varies_and_csv_shows_all(void **state)
{
    const char *table = query("results")->output;
    assert_contains(table, "gpu.sm_count");
    assert_null(strstr(table, "gpu.l2_bytes"));
    assert_contains(query("results", "--csv")->output, "gpu.l2_bytes");
    json_t *rows =
        warpwise_json("query", "--db", db, "results", "--limit", "4", "--sweep", "1", "--json");
    assert_int_equal(json_array_size(rows), 4);
    json_decref(rows);
    assert_string_equal(query("results", "--sweep", "2", "--json")->output, "[]\n");
}

static void every_view_prints(void **state)
{
    static const char *const views[] = {"results",  "best",     "baselines",  "profiled", "axes",
                                        "progress", "roofline", "validation", "columns"};
    for (size_t i = 0; i < sizeof views / sizeof *views; i++) {
        assert_int_equal(query(views[i])->status, 0);
    }
    assert_string_equal(
        sql_text(db, "SELECT time_us = (SELECT min(time_us) FROM results) FROM best"), "1");
}

static void mistakes_get_a_remedy_and_change_nothing(void **state)
{
    static const char *const cases[][2] = {
        {"reslts", "the nearest is 'results'"},
        {"SELECT time FROM results", "no such column: time; the nearest is '"},
        {"SELECT \"tme_us\" FROM results", "the nearest is 'time_us'"},
        {"SELECT gpu.sm_count FROM results", "\"gpu.sm_count\", in double quotes"},
        {"SELEC 1", "syntax error"},
        {" ", "no statement"},
        {"SELECT 1 AS a, 2 AS a", "rename one"},
        {"SELECT 1; DELETE FROM points", "one SQL statement"},
        {"DELETE FROM points RETURNING id", "only reads"},
        {"DROP VIEW results", "only reads"},
        {"PRAGMA user_version = 2", "only reads"},
        {"PRAGMA journal_mode = WAL", "only reads"},
    };
    const unsigned long before = file_checksum(db);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const ww_process_result *result = query(cases[i][0], "--json");
        assert_int_equal(result->status, 1);
        assert_contains(result->errors, cases[i][1]);
        assert_string_equal(result->output, "");
    }
    assert_int_equal(file_checksum(db), before);
    assert_int_equal(run_warpwise("query", "results")->status, 2);
    assert_int_equal(run_warpwise("query", "--db", scratch_path("absent.db"))->status, 1);
    assert_int_not_equal(access(scratch_path("absent.db"), F_OK), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_three_formats_keep_text_and_unknowns),
        cmocka_unit_test(a_table_shows_what_varies_and_csv_shows_all),
        cmocka_unit_test(every_view_prints),
        cmocka_unit_test(mistakes_get_a_remedy_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, make_database, NULL);
}
