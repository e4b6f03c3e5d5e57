// Shards, `warpwise merge` and the Slurm script.
#include <stdio.h>
#include <unistd.h>

#include "tests/support/database.h"

// 2 launches x 2 GPUs x 55 points, so that shards end inside a series.
#define STUDY                                                                                      \
    PROFILE, PROFILE, "--vary", "regs=32:72:4", "--vary", "gpu=t4,h100", "--vary",                 \
        "block=128:640:128", "--where", "regs*block<40000"

static const char all_rows[] = "SELECT * FROM results";
static const char *whole;
static const char *shards[3];

static int make_shards(void **state)
{
    whole = scratch_path("whole.db");
    int status = run_warpwise("sweep", STUDY, "--db", whole)->status;
    static const char *const names[][2] = {{"1/3", "s1.db"}, {"2/3", "s2.db"}, {"3/3", "s3.db"}};
    for (int i = 0; i < 3; i++) {
        shards[i] = scratch_path(names[i][1]);
        status |= run_warpwise("sweep", STUDY, "--db", shards[i], "--shard", names[i][0])->status;
    }
    return status;
}

static void merged_in_any_order_they_are_the_whole(void **state)
{
    const char *db = scratch_path("merged.db");
    const unsigned long shard = file_checksum(shards[0]);
    assert_int_equal(run_warpwise("merge", "--db", db, shards[2], shards[0], shards[1])->status, 0);
    static const char *const views[] = {all_rows, "SELECT * FROM best", "SELECT * FROM baselines",
                                        "SELECT * FROM profiles", "SELECT * FROM stretches"};
    for (size_t i = 0; i < sizeof views / sizeof *views; i++) {
        assert_int_equal(rows_checksum(db, views[i]), rows_checksum(whole, views[i]));
    }
    assert_int_equal(file_checksum(shards[0]), shard);
    const unsigned long merged = file_checksum(db);
    assert_contains(run_warpwise("merge", "--db", db, db, shards[0], shards[1], shards[2])->output,
                    "Added 0 rows");
    assert_contains(run_warpwise("sweep", STUDY, "--db", db, "--shard", "2/3")->output,
                    "Nothing was added");
    assert_int_equal(file_checksum(db), merged);
}

static void a_merge_keeps_the_sweeps_that_were_there(void **state)
{
    const char *db = scratch_path("busy.db");
    run_warpwise("sweep", PROFILE, "--db", db, "--vary", "clock=900,1000");
    assert_int_equal(run_warpwise("merge", "--db", db, shards[0], shards[1], shards[2])->status, 0);
    assert_string_equal(sql_text(db, "SELECT clock FROM results WHERE sweep = 1"), "900.0\n1000.0");
    const char *last = "SELECT point, gpu, regs, block, clock, time_us, speedup FROM results "
                       "WHERE sweep = (SELECT max(sweep) FROM sweeps)";
    assert_int_equal(rows_checksum(db, last), rows_checksum(whole, last));
}

static void a_partial_merge_can_be_finished_either_way(void **state)
{
    const char *paths[] = {scratch_path("by-merge.db"), scratch_path("by-sweep.db")};
    for (int i = 0; i < 2; i++) {
        const ww_process_result *result =
            run_warpwise("merge", "--db", paths[i], "--partial", shards[0], shards[2]);
        assert_int_equal(result->status, 0);
        assert_contains(result->errors, "missing: shard 2/3");
    }
    assert_contains(run_warpwise("merge", "--db", paths[0], shards[1])->output, "is whole");
    assert_contains(run_warpwise("sweep", STUDY, "--db", paths[1])->output, "Resumed after 147");
    for (int i = 0; i < 2; i++) {
        assert_int_equal(rows_checksum(paths[i], all_rows), rows_checksum(whole, all_rows));
    }
}

static void assert_refused(const char *second, const char *message)
{
    const char *db = scratch_path("never.db");
    const ww_process_result *result =
        run_warpwise("merge", "--db", db, shards[0], second, shards[2]);
    assert_int_equal(result->status, 1);
    assert_contains(result->errors, message);
    assert_int_not_equal(access(db, F_OK), 0);
}

static void faulty_shards_are_named_and_nothing_is_written(void **state)
{
    assert_refused(shards[0], "repeated: shard 1/3 is in ");
    assert_refused(shards[0], "missing: shard 2/3");
    const char *other = scratch_path("other.db");
    run_warpwise("sweep", STUDY, "--db", other, "--shard", "2/3", "--clock", "900");
    assert_refused(other,
                   "other.db has knobs regs=32:72:4 gpu=t4,h100 block=128:640:128 clock=900");
    const char *blind = scratch_path("blind.db");
    run_warpwise("sweep", STUDY, "--db", blind, "--shard", "2/3", "--blind");
    assert_refused(blind, "blind.db has mode blind, but ");
    const char *half = scratch_path("half.db");
    run_warpwise("sweep", STUDY, "--db", half, "--shard", "2/2");
    assert_refused(half, "half.db is shard 2/2, but ");
    const char *stopped = scratch_path("stopped.db");
    run_warpwise("sweep", STUDY, "--db", stopped, "--shard", "2/3");
    sql_text(stopped, "UPDATE stretches SET end_point = first_point + 10");
    assert_refused(stopped, "stopped.db has 10 of its 73 points");
    assert_refused(write_scratch("text.db", "text"), "text.db: not a warpwise database");
    assert_refused(scratch_path("absent.db"), "absent.db: No such file");
}

static void more_shards_than_points_still_merge(void **state)
{
    const char *paths[] = {scratch_path("t1.db"), scratch_path("t2.db")};
    assert_int_equal(run_warpwise("sweep", PROFILE, "--db", paths[0], "--shard", "1/2")->status, 0);
    assert_int_equal(run_warpwise("sweep", PROFILE, "--db", paths[1], "--shard", "2/2")->status, 0);
    assert_contains(run_warpwise("merge", "--db", scratch_path("t.db"), paths[0], paths[1])->output,
                    "Added 1 row");
}

static void a_slurm_job_array_gives_the_whole(void **state)
{
    need_program("sbatch");
    need_program("/usr/sbin/munged");
    need_program("/usr/sbin/slurmctld");
    need_program("/usr/sbin/slurmd");
    setenv("WARPWISE", "build/warpwise", 0);
    const char *db = scratch_path("100% it's a study.db");
    const char *const argv[] = {"tests/support/with-slurm",
                                scratch_path("slurm"),
                                "explore/sweep/warpwise-slurm",
                                "3",
                                db,
                                STUDY,
                                NULL};
    ww_process_result result;
    ww_error error;
    require(ww_run_process(&(ww_process){.argv = argv}, &result, &error), "%s", error.message);
    require(result.status == 0, "%s", result.errors);
    ww_process_result_free(&result);
    assert_true(file_bytes(scratch_path("100% it's a study.db.shards/merge.log")) > 0);
    assert_string_equal(sql_text(db, "SELECT shard, shard_count FROM shards"), "1|3\n2|3\n3|3");
    assert_int_equal(rows_checksum(db, all_rows), rows_checksum(whole, all_rows));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(merged_in_any_order_they_are_the_whole),
        cmocka_unit_test(a_merge_keeps_the_sweeps_that_were_there),
        cmocka_unit_test(a_partial_merge_can_be_finished_either_way),
        cmocka_unit_test(faulty_shards_are_named_and_nothing_is_written),
        cmocka_unit_test(more_shards_than_points_still_merge),
        cmocka_unit_test(a_slurm_job_array_gives_the_whole),
    };
    return cmocka_run_group_tests(tests, make_shards, NULL);
}
