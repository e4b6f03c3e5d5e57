// The store on predictions made up by hand, so that every expected value is known.
#include <stdio.h>
#include <unistd.h>

#include "data/store/stretches.h"
#include "tests/support/database.h"

static char kernel[] = "k<float, \"a\">('b'); DROP TABLE points; -- `c` %s \xff";
static const ww_knob_use knobs[] = {{"regs", true, "32,64"}, {"gpu", true, "one,two"}};
static const ww_sweep_info info = {
    .kind = "explore", .command = "warpwise explore", .knobs = knobs, .knob_count = 2};
static ww_error error;

#define must(call) require(call, "%s", error.message)

static ww_store *open_for_writing(const char *path)
{
    ww_store *store = ww_store_open(path, &(ww_store_options){.writes = true}, &error);
    must(store);
    return store;
}

static ww_prediction prediction_of(double time_us)
{
    return (ww_prediction){
        .launchable = ww_known(time_us),
        .time_us = time_us,
        .measured_us = 90,
        .needs = {.threads = 256, .regs = 40, .smem_bytes = 1024},
        .regs_cap = 40,
        .grid_blocks = 77,
        .occupancy = {.limiters = 1U << WW_LIMIT_WARPS | 1U << WW_LIMIT_REGISTERS},
        .bottleneck = (ww_bottleneck)WW_STATION_DRAM,
        .stalls = {[WW_STALL_BARRIER] = 0.25},
        .load = {[WW_STATION_L2] = 0.5},
        .flops = 8e6,
        .dram_bytes = 2e6};
}

static ww_scenario scenario_of(const char *gpu, int sm_count, int regs)
{
    ww_scenario scenario = {.gpu = {.sm_count = sm_count, .clock_mhz = 1000, .fp32_lanes = 64}};
    snprintf(scenario.gpu.name, sizeof scenario.gpu.name, "%s", gpu);
    ww_config_init(&scenario.config);
    scenario.config.regs_cap = regs;
    return scenario;
}

// Five points on two GPUs, in no order; the last is measured.
static ww_recorded record_study(const char *path, double last_time_us)
{
    ww_store *store = open_for_writing(path);
    ww_prepared prepared = {.baseline = prediction_of(100)};
    ww_profile_init(&prepared.profile);
    prepared.profile.kernel = kernel;
    const ww_gpu own = scenario_of("one", 10, WW_UNSET).gpu;
    ww_recorder *recorder = ww_recorder_start(store, &info, &error);
    must(recorder);
    must(ww_record_launch(recorder,
                          &(ww_stored_launch){.file = "p.csv", .prepared = &prepared, .gpu = &own},
                          &error));
    const ww_scenario scenarios[] = {scenario_of("one", 10, 32), scenario_of("two", 20, 32),
                                     scenario_of("one", 10, 64), scenario_of("two", 20, 255),
                                     scenario_of("one", 10, WW_UNSET)};
    const double times_us[] = {200, 25, 50, WW_UNKNOWN, last_time_us};
    for (size_t i = 0; i < WW_LENGTH(scenarios); i++) {
        const ww_prediction prediction = prediction_of(times_us[i]);
        must(ww_record_point(recorder, &scenarios[i], &prediction, &error));
    }
    must(ww_record_measurement(recorder, &(ww_measurement){80, "latency", "m.csv"}, &error));
    ww_recorded recorded;
    must(ww_recorder_finish(recorder, &recorded, &error));
    ww_store_close(store);
    return recorded;
}

static void views_give_each_knob_and_figure_its_column(void **state)
{
    const char *path = scratch_path("views.db");
    record_study(path, 100);
    assert_string_equal(sql_text(path, "SELECT gpu, \"gpu.sm_count\", regs, time_us, speedup, "
                                       "launchable FROM results ORDER BY point"),
                        "one|10|32|200.0|0.5|1\ntwo|20|32|25.0|4.0|1\none|10|64|50.0|2.0|1\n"
                        "two|20|255|||0\none|10|40|100.0|1.0|1");
    assert_string_equal(sql_text(path,
                                 "SELECT DISTINCT block, smem, grid, clock, bottleneck, limiters, "
                                 "stall_barrier, load_l2, measured_us FROM results"),
                        "256|1024|77|1000.0|dram|warps,registers|0.25|0.5|90.0");
    assert_string_equal(sql_text(path, "SELECT DISTINCT kernel FROM results"), kernel);
    assert_string_equal(sql_text(path, "SELECT gpu, regs, time_us FROM best ORDER BY gpu"),
                        "one|64|50.0\ntwo|32|25.0");
    assert_string_equal(sql_text(path, "SELECT regs, time_us FROM baselines"), "40|100.0");
    assert_string_equal(sql_text(path, "SELECT knob, typed FROM axes"), "regs|32,64\ngpu|one,two");
    assert_string_equal(
        sql_text(path, "SELECT family, measured_us, predicted_us, error FROM validation"),
        "latency|80.0|100.0|0.25");
    // 2 x 64 lanes x 10 SMs at 1 GHz, and 8e6 operations in 200 us.
    assert_string_equal(sql_text(path, "SELECT flops_per_byte, gflops, peak_fp32_gflops "
                                       "FROM roofline WHERE point = 0"),
                        "4.0|40.0|1280.0");
    for (size_t i = 0; i < ww_knob_count; i++) {
        sql_text(path, "SELECT results.\"%w\" FROM results", ww_knobs[i].name);
    }
}

static void the_same_again_adds_nothing_and_another_overwrites_nothing(void **state)
{
    const char *path = scratch_path("again.db");
    assert_true(record_study(path, 100).is_new);
    const unsigned long before = file_checksum(path);
    const ww_recorded again = record_study(path, 100);
    assert_true(!again.is_new && again.sweep == 1);
    assert_int_equal(file_checksum(path), before);
    assert_int_equal(record_study(path, 101).sweep, 2);
    assert_string_equal(sql_text(path, "SELECT sweep, time_us FROM results WHERE point = 4"),
                        "1|100.0\n2|101.0");
    const char *counts = "SELECT count(*) FROM points UNION ALL SELECT count(*) FROM measurements";
    assert_string_equal(sql_text(path, "DELETE FROM sweeps WHERE sweep = 2; %s", counts), "7\n1");
    assert_true(record_study(path, 101).is_new);
    assert_string_equal(sql_text(path, counts), "14\n2");
}

static void knobs_of_other_builds_need_no_migration(void **state)
{
    const char *path = scratch_path("builds.db");
    record_study(path, 100);
    // As if written by a build that lacked `work` and `waves`, and had a knob of its own.
    sql_text(path,
             sql_text(path,
                      "SELECT 'DROP VIEW ' || name || ';' FROM sqlite_schema WHERE type = 'view'"));
    sql_text(path, "ALTER TABLE series DROP COLUMN work; ALTER TABLE points DROP COLUMN waves;"
                   "DELETE FROM columns WHERE name IN ('work', 'waves');"
                   "ALTER TABLE series ADD COLUMN novel; UPDATE series SET novel = 7;"
                   "INSERT INTO columns VALUES ('novel', 'knob', 'INTEGER', '', '')");
    record_study(path, 101);
    assert_string_equal(sql_text(path, "SELECT DISTINCT sweep, novel, work, waves FROM results"),
                        "1|7||\n2||1.0|0.0");
}

static void a_measurement_joins_only_points_that_ask_the_same(void **state)
{
    const char *path = scratch_path("join.db");
    record_study(path, 100);
    ww_store *store = open_for_writing(path);
    ww_config config = scenario_of("", 0, 64).config;
    const ww_measured_point point = {kernel, "one", &config, {40, NULL, "joined"}};
    int joined = 0;
    for (int repeat = 0; repeat < 2; repeat++) {
        must(ww_store_join_measurements(store, &point, 1, &joined, &error));
        assert_int_equal(joined, 1);
    }
    config.block_threads = 128;
    must(ww_store_join_measurements(store, &point, 1, &joined, &error));
    assert_int_equal(joined, 0);
    ww_config_init(&config);
    must(ww_store_join_measurements(store, &point, 1, &joined, &error));
    ww_store_close(store);
    assert_string_equal(
        sql_text(path, "SELECT regs, error FROM validation WHERE source = 'joined' ORDER BY regs"),
        "40|1.5\n64|0.25");
}

static void a_module_records_its_own_columns(void **state)
{
    const char *path = scratch_path("own.db");
    ww_store *store = open_for_writing(path);
    const ww_sweep_info own = {.kind = "queues", .command = "warpwise queues"};
    ww_recorder *recorder = ww_recorder_start(store, &own, &error);
    must(recorder);
    must(ww_record_row(recorder, "queue_results",
                       json_pack("{sssf}", "policy", "it's", "makespan_us", 2.5), &error));
    must(ww_record_row(recorder, "queue_results", json_pack("{sssi}", "policy", "b", "order", 3),
                       &error));
    must(ww_recorder_finish(recorder, NULL, &error));
    ww_store_close(store);
    assert_string_equal(sql_text(path, "SELECT * FROM queue_results"), "1|it's|2.5|\n1|b||3");
    assert_string_equal(sql_text(path, "DELETE FROM sweeps; SELECT * FROM queue_results"), "");
}

static void assert_refused_untouched(const char *path, const char *message)
{
    const unsigned long before = file_checksum(path);
    for (int writes = 0; writes < 2; writes++) {
        assert_null(ww_store_open(path, &(ww_store_options){.writes = writes}, &error));
        assert_contains(error.message, path);
        assert_contains(error.message, message);
    }
    assert_int_equal(file_checksum(path), before);
}

static void files_that_are_not_ours_are_left_untouched(void **state)
{
    assert_refused_untouched(write_scratch("notes.txt", "x"), "not a warpwise database");
    const char *foreign = scratch_path("foreign.db");
    sql_text(foreign, "PRAGMA journal_mode = WAL; CREATE TABLE results (x)");
    assert_refused_untouched(foreign, "not a warpwise database");
    const char *newer = scratch_path("newer.db");
    record_study(newer, 100);
    sql_text(newer, "PRAGMA user_version = 2");
    assert_refused_untouched(newer, "version 2");
    const char *cut = scratch_path("cut.db");
    record_study(cut, 100);
    assert_int_equal(truncate(cut, 20000), 0);
    assert_refused_untouched(cut, "cut off");
    assert_null(ww_store_open(scratch_path("absent.db"), NULL, &error));
    assert_int_not_equal(access(scratch_path("absent.db"), F_OK), 0);
}

static void a_second_writer_gets_a_clear_message_and_a_reader_goes_on(void **state)
{
    const char *path = scratch_path("held.db");
    record_study(path, 100);
    ww_store *first = open_for_writing(path);
    ww_recorder *recorder = ww_recorder_start(first, &info, &error);
    must(recorder);
    assert_null(
        ww_store_open(path, &(ww_store_options){.writes = true, .wait_seconds = 0.05}, &error));
    assert_contains(error.message, "another program has held the database");
    ww_store *reader = ww_store_open(path, NULL, &error);
    must(reader);
    json_t *rows = ww_store_select(reader, &error, "SELECT count(*) AS n FROM sweeps");
    assert_near(number_at(json_array_get(rows, 0), "n"), 1, 0);
    json_decref(rows);
    ww_recorder_abandon(recorder);
    assert_null(ww_store_select(reader, &error, "DELETE FROM points"));
    ww_store_close(reader);
    ww_store_close(first);
}

static void shards_tile_any_number_of_points(void **state)
{
    for (int64_t points = 0; points < 40; points++) {
        for (int count = 1; count < 12; count++) {
            int64_t next = 0;
            for (int number = 1; number <= count; number++) {
                const ww_stretch part = ww_shard_stretch((ww_shard){number, count}, points);
                assert_int_equal(part.first, next);
                assert_in_range(part.end - part.first, points / count, points / count + 1);
                next = part.end;
            }
            assert_int_equal(next, points);
        }
    }
}

// The oracle is a flag for each point.
static void gaps_are_exactly_what_is_not_stored(void **state)
{
    enum { POINTS = 60 };
    ww_store *store = open_for_writing(scratch_path("gaps.db"));
    bool is_stored[POINTS + 1] = {0};
    unsigned seed = 1;
    for (int round = 0; round < 80; round++) {
        ww_stretch within = {.first = rand_r(&seed) % POINTS};
        within.end = ww_min_int((int)within.first + rand_r(&seed) % 6, POINTS);
        ww_stretch expected = within;
        while (expected.first < within.end && is_stored[expected.first]) {
            expected.first++;
        }
        for (expected.end = expected.first;
             expected.end < within.end && !is_stored[expected.end];) {
            is_stored[expected.end++] = true;
        }
        ww_stretch gap;
        must(ww_first_gap(store, 1, within, &gap, &error));
        assert_memory_equal(&gap, &expected, sizeof gap);
        must(gap.first == gap.end || ww_mark_stored(store, 1, gap, &error));
    }
    ww_store_close(store);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(views_give_each_knob_and_figure_its_column),
        cmocka_unit_test(the_same_again_adds_nothing_and_another_overwrites_nothing),
        cmocka_unit_test(knobs_of_other_builds_need_no_migration),
        cmocka_unit_test(a_measurement_joins_only_points_that_ask_the_same),
        cmocka_unit_test(a_module_records_its_own_columns),
        cmocka_unit_test(files_that_are_not_ours_are_left_untouched),
        cmocka_unit_test(a_second_writer_gets_a_clear_message_and_a_reader_goes_on),
        cmocka_unit_test(shards_tile_any_number_of_points),
        cmocka_unit_test(gaps_are_exactly_what_is_not_stored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
