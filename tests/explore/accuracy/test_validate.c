// The times here are synthetic. Where a test needs a known error, it takes the model's own
// prediction and moves it by a stated factor.
#include <stdio.h>
#include <sys/stat.h>

#include "explore/accuracy/validation.h"
#include "tests/support/testing.h"

static ww_outcome outcome_of(char *family, size_t group, double measured_us, double blind_us,
                             double anchored_us)
{
    return (ww_outcome){.family = family,
                        .group = group,
                        .is_what_if = true,
                        .work = 1,
                        .measured_us = measured_us,
                        .blind_us = blind_us,
                        .anchored_us = anchored_us};
}

static void scores_match_a_hand_calculation(void **state)
{
    static char a[] = "a";
    static char b[] = "b";
    ww_outcome outcomes[] = {outcome_of(a, 1, 100, 110, 100), outcome_of(a, 1, 200, 160, 220),
                             outcome_of(a, 1, 50, 80, 65), outcome_of(a, 1, 120, NAN, 120),
                             outcome_of(b, 2, 10, 20, 10)};
    outcomes[0].is_anchor = true;
    outcomes[0].is_what_if = false;
    outcomes[3].work = 2; // 60 us for the same work, both measured and predicted
    const ww_score score = ww_score_of(outcomes, 5, "a");
    assert_int_equal(score.points, 4);
    assert_int_equal(score.blind.points, 3); // 10, 20 and 60%
    assert_near(score.blind.median, 20, 1e-9);
    assert_near(score.blind.mean, 30, 1e-9);
    assert_near(score.blind.worst, 60, 1e-9);
    assert_int_equal(score.anchored.points, 3); // 10, 30 and 0%: the anchor is not scored
    assert_near(score.anchored.mean, 40.0 / 3, 1e-9);
    assert_near(score.rank_correlation, 1 - 6.0 * 2 / (4 * 15), 1e-9); // one pair is swapped
    assert_near(score.pick_loss_percent, 20, 1e-9);                    // 60 us, and the best is 50

    assert_true(isnan(ww_score_of(outcomes, 5, "b").rank_correlation));
    assert_near(ww_score_of(outcomes, 5, NULL).blind.worst, 100, 1e-9);
}

static void a_model_that_sees_no_difference_gets_no_credit(void **state)
{
    static char a[] = "a";
    const ww_outcome outcomes[] = {outcome_of(a, 1, 10, 5, 5), outcome_of(a, 1, 20, 5, 5),
                                   outcome_of(a, 1, 30, 5, 5)};
    const ww_score score = ww_score_of(outcomes, 3, NULL);
    assert_near(score.rank_correlation, 0, 0);
    assert_near(score.pick_loss_percent, 100, 1e-9);
}

static const char *write_profile(const char *name, int block, int threads, double time_us)
{
    char text[400];
    snprintf(
        text, sizeof text,
        "[kernel]\nname = add\n[device]\nname = a100\n[launch]\nblock = %d\ngrid = %d\nregs = 32\n"
        "[per_warp]\nfp32 = 200\nglobal_loads = 8\n[measured]\ntime_us = %.12g\n",
        block, threads / block, time_us);
    return write_scratch(name, text);
}

static double predicted_us(const char *path, const char *option, const char *value)
{
    json_t *answer = warpwise_json("predict", path, "--json", option, value);
    const double time_us = number_at(json_array_get(answer, 0), "time_us");
    json_decref(answer);
    return time_us;
}

static const json_t *totals(const json_t *report)
{
    return json_object_get(report, "all");
}

static void the_blind_error_decides_the_exit_status(void **state)
{
    const double blind_us =
        predicted_us(write_profile("one.ini", 256, 1 << 22, 1), "--blind", NULL);
    const char *path = write_profile("one.ini", 256, 1 << 22, blind_us / 1.25);
    json_t *report = warpwise_json("validate", path, "--json", "--max-error", "26%");
    assert_near(number_at(totals(report), "blind_mean_percent"), 25, 1e-6);
    assert_true(json_is_null(json_object_get(totals(report), "anchored_mean_percent")));
    json_decref(report);

    const ww_process_result *result = run_warpwise("validate", path, "--max-error", "24");
    assert_int_equal(result->status, 1);
    assert_contains(result->output, "25.0%");
    assert_contains(result->errors, "above the limit of 24%");
}

// Three block sizes of one problem, a repeat of the middle one, and a larger problem.
static const char *write_study(void)
{
    mkdir(scratch_path("study"), 0777);
    const char *anchor = write_profile("study/2.ini", 256, 1 << 22, 150);
    write_profile("study/1.ini", 32, 1 << 22, predicted_us(anchor, "--block", "32") / 1.1);
    write_profile("study/3.ini", 1024, 1 << 22, predicted_us(anchor, "--block", "1024") / 0.7);
    write_profile("study/4.ini", 256, 1 << 22, 151);
    write_profile("study/5.ini", 128, 1 << 23, 300);
    write_scratch("study/notes.txt", "no profile\n");
    return scratch_path("study");
}

static void profiles_of_the_same_work_are_what_ifs_of_one_anchor(void **state)
{
    json_t *report = warpwise_json("validate", write_study(), "--json");
    const json_t *family = json_array_get(json_object_get(report, "families"), 0);
    assert_string_equal(json_string_value(json_object_get(family, "family")), "study");
    assert_near(number_at(family, "blind_points"), 5, 0);
    assert_near(number_at(family, "anchored_points"), 2, 0);
    assert_near(number_at(family, "anchored_mean_percent"), 20, 1e-6);
    assert_near(number_at(family, "anchored_worst_percent"), 30, 1e-6);
    const json_t *second = json_array_get(json_object_get(report, "points"), 1);
    assert_true(json_is_true(json_object_get(second, "anchor")));
    assert_true(json_is_null(json_object_get(second, "anchored_us")));
    json_decref(report);
}

static double selected(const char *database, const char *sql)
{
    ww_error error;
    ww_store *store = ww_store_open(database, NULL, &error);
    json_t *rows = store ? ww_store_select(store, &error, "SELECT (%s) AS value", sql) : NULL;
    require(rows, "%s", error.message);
    const double value = number_at(json_array_get(rows, 0), "value");
    json_decref(rows);
    ww_store_close(store);
    return value;
}

static void the_database_gets_points_and_scores_and_joins_a_sweep_once(void **state)
{
    const char *study = write_study();
    const char *database = scratch_path("study.db");
    json_decref(warpwise_json("sweep", scratch_path("study/2.ini"), "--db", database, "--vary",
                              "block=32,64,1024", "--json"));
    for (int repeat = 0; repeat < 2; repeat++) {
        json_decref(warpwise_json("validate", study, "--db", database, "--json"));
        assert_near(selected(database, "SELECT count(*) FROM validation WHERE sweep = 1"), 2, 0);
        assert_near(
            selected(database, "SELECT error FROM validation WHERE sweep = 1 AND block = 32"), 0.1,
            1e-6);
        assert_near(
            selected(database, "SELECT count(*) FROM validation WHERE sweep > 1 AND NOT anchored"),
            5, 0);
        assert_near(
            selected(database, "SELECT min(error) FROM validation WHERE sweep > 1 AND anchored"),
            -0.3, 1e-6);
        assert_near(
            selected(
                database,
                "SELECT sum(anchored_mean_percent) FROM validation_scores WHERE family = 'study'"),
            20, 1e-6);
    }
}

static void write_graph(const char *name, bool is_anchor, int connections, int second_stream,
                        double time_us)
{
    char text[400];
    snprintf(text, sizeof text,
             "[microbench]\nstatus = ok\nanchor = %s\ntime_us = %g\nclock_mhz = 1400\n"
             "[microbench dials]\nconnections = %d\ntask_us = 100\n"
             "[microbench tasks]\ntask = 0\ntask = 0 0\ntask = %d\ntask = %d 2\n",
             is_anchor ? "yes" : "no", time_us, connections, second_stream, second_stream);
    write_scratch(name, text);
}

static const char *start_suite(const char *folder, const char *family, const char *kernel)
{
    char name[200];
    mkdir(scratch_path(folder), 0777);
    snprintf(name, sizeof name, "%s/%s", folder, family);
    mkdir(scratch_path(name), 0777);
    snprintf(name, sizeof name, "%s/%s/%s", folder, family, kernel);
    mkdir(scratch_path(name), 0777);
    snprintf(name, sizeof name, "%s/run.ini", folder);
    write_scratch(name, "[microbench]\norigin = synthetic\nshrink = 1\n[device]\nname = a100\n");
    return scratch_path(folder);
}

static void queues_are_anchored_on_the_gap_between_kernels(void **state)
{
    const char *folder = start_suite("graphs", "queues", "chains");
    write_graph("graphs/queues/chains/1.ini", true, 8, 0, 4 * 105);
    write_graph("graphs/queues/chains/2.ini", false, 8, 1, 300);
    write_scratch("graphs/queues/chains/3.ini", "[microbench]\nstatus = failed\n");
    json_t *report = warpwise_json("validate", folder, "--json", "--db", scratch_path("graphs.db"));
    const json_t *apart = json_array_get(json_object_get(report, "points"), 1);
    assert_near(number_at(apart, "anchored_us"), 2 * 105, 1e-6);
    assert_near(number_at(json_array_get(json_object_get(report, "suites"), 0), "failed_points"), 1,
                0);
    assert_near(
        selected(scratch_path("graphs.db"), "SELECT error FROM queue_validation WHERE anchored"),
        -0.3, 1e-9);
    json_decref(report);
    const char *text = run_warpwise("validate", folder)->output;
    assert_contains(text, "catalogue");
    assert_contains(text, "synthetic");
}

#define SUITE_POINT(anchor, blocks, knobs, block, grid)                                            \
    "[microbench]\nstatus = ok\nanchor = " anchor "\ntime_us = 150\nclock_mhz = 1410\n"            \
    "[microbench build]\nregs = 32\nblocks_per_sm = " blocks "\n[microbench knobs]\n" knobs        \
    "\n[kernel]\nname = add\n[device]\nname = a100\n[launch]\nregs = 32\nblock = " block           \
    "\ngrid = " grid "\n[per_warp]\nfp32 = 200\nglobal_loads = 8\n[measured]\ntime_us = 150\n"

static void the_anchor_is_its_ncu_profile_where_there_is_one(void **state)
{
    const char *folder = start_suite("profiled", "applications", "add");
    write_scratch("profiled/applications/add/a.ini",
                  SUITE_POINT("yes", "8", "block = 256", "256", "16384"));
    write_scratch("profiled/applications/add/b.ini",
                  SUITE_POINT("no", "31", "block = 64", "64", "65536"));
    // The reader tells a file's form by its content, so an INI profile can stand in for the CSV.
    const char *profile = write_profile("profiled/applications/add/a.ncu.csv", 256, 1 << 22, 400);
    json_t *report = warpwise_json("validate", folder, "--json");
    const json_t *points = json_object_get(report, "points");
    assert_within_share(number_at(json_array_get(points, 1), "anchored_us"),
                        predicted_us(profile, "--block", "64"), 1e-9);
    assert_string_equal(json_string_value(json_object_get(json_array_get(points, 2), "family")),
                        "ncu");
    assert_near(number_at(report, "occupancies_wrong"), 1, 0); // 32 blocks of two warps fit
    json_decref(report);
}

static void an_ncu_anchor_keeps_what_the_suite_says_of_the_source(void **state)
{
    const char *folder = start_suite("hinted", "consolidation", "add");
    const char *anchor = write_scratch(
        "hinted/consolidation/add/a.ini",
        SUITE_POINT("yes", "8", "", "256", "16384") "[hints]\nfixed_block_shape = 1\n");
    write_scratch("hinted/consolidation/add/b.ini",
                  SUITE_POINT("no", "32", "execution = aggregate", "32", "16384"));
    const char *profile = write_profile("hinted/consolidation/add/a.ncu.csv", 256, 1 << 22, 150);
    json_t *report = warpwise_json("validate", folder, "--json");
    const double hinted_us = predicted_us(anchor, "--set", "execution=aggregate");
    assert_true(fabs(predicted_us(profile, "--set", "execution=aggregate") / hinted_us - 1) > 1e-3);
    assert_within_share(
        number_at(json_array_get(json_object_get(report, "points"), 1), "anchored_us"), hinted_us,
        1e-9);
    json_decref(report);
}

#define ARRIVING(last) "[hints]\narrival_skew = 0.6\n[microbench trace]\nlast_arrival = " last "\n"

static void arrivals_are_scored_where_warps_do_not_compete(void **state)
{
    const char *folder = start_suite("arrivals", "barriers", "add");
    // The model gives 0.4 + 0.6 (1 + 1/2) = 1.3 for two warps, and 1.65 for four.
    write_scratch("arrivals/barriers/add/a.ini",
                  SUITE_POINT("yes", "32", "", "64", "108") ARRIVING("1.25"));
    write_scratch("arrivals/barriers/add/b.ini",
                  SUITE_POINT("no", "16", "", "128", "108") ARRIVING("1.5"));
    write_scratch("arrivals/barriers/add/c.ini",
                  SUITE_POINT("no", "16", "", "128", "864") ARRIVING("3"));
    json_t *report = warpwise_json("validate", folder, "--json");
    const json_t *arrivals = json_object_get(report, "arrivals");
    assert_near(number_at(arrivals, "points"), 2, 0);
    assert_near(number_at(arrivals, "mean_percent"), (4 + 10) / 2.0, 1e-9);
    assert_near(number_at(arrivals, "worst_percent"), 10, 1e-9);
    json_decref(report);
    assert_contains(run_warpwise("validate", folder)->output, "7.0%");
}

static void a_family_or_a_kernel_is_scored_as_part_of_its_suite(void **state)
{
    start_suite("parts", "spills", "add");
    start_suite("parts", "spills", "add2");
    start_suite("parts", "barriers", "add");
    const char *point = SUITE_POINT("yes", "8", "", "256", "16384");
    write_scratch("parts/spills/add/a.ini", point);
    write_scratch("parts/spills/add2/a.ini", point);
    write_scratch("parts/barriers/add/a.ini", point);
    const char *const folders[] = {"parts/spills/add", "parts/spills/", "parts"};
    for (int i = 0; i < 3; i++) {
        json_t *report = warpwise_json("validate", scratch_path(folders[i]), "--json");
        assert_near(number_at(totals(report), "points"), i + 1, 0);
        const json_t *suite = json_array_get(json_object_get(report, "suites"), 0);
        assert_true(json_is_string(json_object_get(suite, "caveat")));
        json_decref(report);
    }
}

static void a_knob_of_a_newer_suite_costs_only_the_anchored_prediction(void **state)
{
    const char *folder = start_suite("newer", "applications", "add");
    write_scratch("newer/applications/add/a.ini", SUITE_POINT("yes", "8", "", "256", "16384"));
    write_scratch("newer/applications/add/b.ini",
                  SUITE_POINT("no", "32", "block = 64\nunroll = 2", "64", "65536"));
    assert_contains(run_warpwise("validate", folder)->errors, "b.ini: there is no knob 'unroll'");
    json_t *report = warpwise_json("validate", folder, "--json");
    assert_near(number_at(totals(report), "blind_points"), 2, 0);
    assert_near(number_at(totals(report), "anchored_points"), 0, 0);
    json_decref(report);
}

static void assert_refused(const ww_process_result *result, const char *part)
{
    assert_int_equal(result->status, 1);
    assert_contains(result->errors, part);
}

static void bad_input_is_refused(void **state)
{
    assert_int_equal(run_warpwise("validate")->status, 2);
    assert_refused(run_warpwise("validate", scratch_path("absent.csv")), "absent.csv");
    assert_refused(run_warpwise("validate", "data/examples", "--max-error", "-1"), "--max-error");
    assert_refused(run_warpwise("validate", "data/examples", "--gpu", "h1000"), "h100");
    const char *folder = start_suite("bad", "queues", "chains");
    assert_refused(run_warpwise("validate", folder, "--max-error", "10"),
                   "nothing there has a measured time");
    write_scratch("bad/queues/chains/1.ini", "[microbench tasks]\ntask = 0\ntask = 0 1\n");
    assert_refused(run_warpwise("validate", folder), "1.ini:3: a task is");
}

static void the_corpus_is_scored_folder_by_folder(void **state)
{
    json_t *report = warpwise_json("validate", need_corpus("latency-hiding"), "--json");
    // Three kernels on three GPUs, each with one anchor.
    assert_near(number_at(totals(report), "ranked_kernels"), 9, 0);
    assert_near(number_at(totals(report), "anchored_points"),
                number_at(totals(report), "points") - 9, 0);
    json_decref(report);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scores_match_a_hand_calculation),
        cmocka_unit_test(a_model_that_sees_no_difference_gets_no_credit),
        cmocka_unit_test(the_blind_error_decides_the_exit_status),
        cmocka_unit_test(profiles_of_the_same_work_are_what_ifs_of_one_anchor),
        cmocka_unit_test(the_database_gets_points_and_scores_and_joins_a_sweep_once),
        cmocka_unit_test(queues_are_anchored_on_the_gap_between_kernels),
        cmocka_unit_test(the_anchor_is_its_ncu_profile_where_there_is_one),
        cmocka_unit_test(an_ncu_anchor_keeps_what_the_suite_says_of_the_source),
        cmocka_unit_test(arrivals_are_scored_where_warps_do_not_compete),
        cmocka_unit_test(a_family_or_a_kernel_is_scored_as_part_of_its_suite),
        cmocka_unit_test(a_knob_of_a_newer_suite_costs_only_the_anchored_prediction),
        cmocka_unit_test(bad_input_is_refused),
        cmocka_unit_test(the_corpus_is_scored_folder_by_folder)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
