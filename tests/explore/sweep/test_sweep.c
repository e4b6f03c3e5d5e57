// `warpwise sweep`, as a user runs it.
#include <pty.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/support/database.h"

#define SMALL(db)                                                                                  \
    "sweep", PROFILE, "--db", db, "--vary", "regs=32,64,128", "--vary", "block=64:1024:64"
// Five transactions. Most of its blocks are too large to launch, which is quick to find.
#define LARGE(db)                                                                                  \
    "sweep", PROFILE, "--db", db, "--vary", "regs=24:98", "--vary", "block=32:64000:32"
enum { LARGE_POINTS = 75 * 2000 };

static const char all_rows[] = "SELECT * FROM results";
static const char all_points[] = "SELECT * FROM points";

static const char *large_sweep(void)
{
    static const char *path;
    if (!path) {
        path = scratch_path("large.db");
        assert_int_equal(run_warpwise(LARGE(path))->status, 0);
        assert_int_equal(sql_number(path, "SELECT count(*) FROM results"), LARGE_POINTS);
    }
    return path;
}

static void a_real_profile_gives_all_7424_rows(void **state)
{
    const char *profile =
        need_corpus("launches/dust-regcap-a5000/NVIDIA-RTX-A5000-256-256-65536.csv");
    const char *db = scratch_path("dust.db");
    assert_int_equal(run_warpwise("sweep", profile, "--db", db, "--vary", "regs=24:255", "--vary",
                                  "block=32:1024:32")
                         ->status,
                     0);
    assert_string_equal(sql_text(db, "SELECT count(*), count(DISTINCT regs || 'x' || block), "
                                     "max(regs_used) FROM results"),
                        "7424|7424|200");
    // Each of four schedulers has 16,384 registers, given to a warp in steps of 8 a thread.
    assert_string_equal(sql_text(db,
                                 "SELECT DISTINCT launchable, time_us > 0, "
                                 "(block / 32 + 3) / 4 * ((min(regs, 200) + 7) / 8 * 256) <= 16384 "
                                 "FROM results ORDER BY 1"),
                        "0||0\n1|1|1");
}

static void rows_are_what_predict_says(void **state)
{
    const char *db = scratch_path("same.db");
    assert_int_equal(run_warpwise("sweep", PROFILE, PROFILE, "--db", db, "--vary", "regs=24,96",
                                  "--vary", "gpu=t4,h100,a100", "--vary", "block=128,256", "--set",
                                  "gpu.dram_gb_per_s=0.5x")
                         ->status,
                     0);
    json_t *rows = warpwise_json("query", "--db", db, "results", "--json");
    assert_int_equal(json_array_size(rows), 24);
    assert_int_equal(sql_number(db, "SELECT count(DISTINCT profile || gpu || regs || block) "
                                    "FROM results"),
                     24);
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        char regs[16];
        char block[16];
        snprintf(regs, sizeof regs, "%g", number_at(row, "regs"));
        snprintf(block, sizeof block, "%g", number_at(row, "block"));
        json_t *answers = warpwise_json("predict", PROFILE, "--regs", regs, "--block", block,
                                        "--gpu", json_string_value(json_object_get(row, "gpu")),
                                        "--set", "gpu.dram_gb_per_s=0.5x", "--json");
        const json_t *answer = json_array_get(answers, 0);
        static const char *const keys[] = {"time_us", "time_high_us", "occupancy", "regs_used"};
        for (size_t key = 0; key < sizeof keys / sizeof *keys; key++) {
            assert_within_share(number_at(row, keys[key]), number_at(answer, keys[key]), 1e-9);
        }
        assert_near(number_at(row, "stall_memory"),
                    number_at(json_object_get(answer, "stalls"), "memory"), 1e-9);
        json_decref(answers);
    }
    json_decref(rows);
}

static void the_thread_count_changes_no_row(void **state)
{
    const char *one = scratch_path("one.db");
    const char *five = scratch_path("five.db");
    run_warpwise(SMALL(one), "--vary", "clock=1000:1390:10", "--threads", "1");
    run_warpwise(SMALL(five), "--vary", "clock=1000:1390:10", "--threads", "5");
    assert_int_equal(rows_checksum(one, all_rows), rows_checksum(five, all_rows));
}

static void again_adds_nothing_and_another_sweep_overwrites_nothing(void **state)
{
    const char *db = scratch_path("again.db");
    run_warpwise(SMALL(db));
    const unsigned long file = file_checksum(db);
    const unsigned long rows = rows_checksum(db, "SELECT regs, block, clock, time_us FROM results");
    assert_contains(run_warpwise(SMALL(db), "--name", "renamed")->output, "Nothing was added");
    assert_int_equal(file_checksum(db), file);
    run_warpwise(SMALL(db), "--blind");
    run_warpwise(SMALL(db), "--vary", "clock=900,1000");
    run_warpwise(SMALL(db), "--where", "regs*block<=8192");
    // 4 blocks fit under 32 registers, 2 under 64 and 1 under 128.
    assert_string_equal(sql_text(db, "SELECT sweep, count(*) FROM results GROUP BY sweep"),
                        "1|48\n2|48\n3|96\n4|7");
    assert_int_equal(
        rows_checksum(db, "SELECT regs, block, clock, time_us FROM results WHERE sweep = 1"), rows);
    assert_string_equal(sql_text(db, "SELECT sweep FROM validation"), "2");
}

static void killed_twice_it_resumes_to_the_same_rows(void **state)
{
    const char *whole = large_sweep();
    const char *db = scratch_path("killed.db");
    for (int fifths = 1; fifths <= 3; fifths += 2) {
        const pid_t sweep = start_warpwise((const char *const[]){LARGE(db), NULL});
        assert_true(kill_when_larger(sweep, db, file_bytes(whole) * fifths / 5));
        json_t *progress = warpwise_json("query", "--db", db, "--json");
        assert_near(number_at(json_array_get(progress, 0), "points_done"),
                    sql_number(db, "SELECT count(*) FROM results"), 0);
        json_decref(progress);
        assert_string_equal(sql_text(db, "PRAGMA integrity_check"), "ok");
    }
    assert_contains(run_warpwise(LARGE(db))->output, "Resumed after");
    assert_int_equal(rows_checksum(db, all_points), rows_checksum(whole, all_points));
}

static void out_of_disk_it_stays_whole_and_resumes(void **state)
{
    const char *whole = large_sweep();
    const char *db = scratch_path("full.db");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    // LLVM's OpenMP needs 1,024 bytes to start.
    const rlim_t limits[] = {2000, 100000, (rlim_t)(file_bytes(whole) * 0.6)};
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        fflush(NULL);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){limits[i], usual.rlim_max});
        const ww_process_result *result = run_warpwise(LARGE(db));
        setrlimit(RLIMIT_FSIZE, &usual);
        assert_int_equal(result->status, 1);
        assert_contains(result->errors, "make room and run the same command again");
        assert_string_equal(sql_text(db, "PRAGMA integrity_check"), "ok");
    }
    assert_contains(run_warpwise(LARGE(db))->output, "Resumed after");
    assert_int_equal(rows_checksum(db, all_points), rows_checksum(whole, all_points));
}

static void two_writers_at_once_share_the_work(void **state)
{
    const char *whole = large_sweep();
    const char *db = scratch_path("shared.db");
    const pid_t first = start_warpwise((const char *const[]){LARGE(db), NULL});
    const int second_status = run_warpwise(LARGE(db))->status;
    int first_ending = -1;
    waitpid(first, &first_ending, 0);
    assert_true(first_ending == 0 && second_status == 0);
    assert_int_equal(rows_checksum(db, all_points), rows_checksum(whole, all_points));
}

// An A100 has 164 KiB of shared memory.
static void rows_of_a_gpu_that_cannot_exist_are_counted(void **state)
{
    assert_contains(run_warpwise("sweep", "data/examples/stream.ini", "--db",
                                 scratch_path("small.db"), "--vary", "gpu.l1_bytes=32K,128K,192K")
                        ->errors,
                    "2 rows are of a GPU that cannot exist");
}

static void a_dry_run_writes_nothing_and_foresees_the_disk(void **state)
{
    const char *db = scratch_path("dry.db");
    json_t *plan = warpwise_json(LARGE(db), "--dry-run", "--json");
    assert_near(number_at(plan, "points"), LARGE_POINTS, 0);
    assert_within_share(number_at(plan, "estimated_bytes"), file_bytes(large_sweep()), 0.1);
    assert_true(number_at(plan, "estimated_seconds") > 0);
    json_decref(plan);
    plan = warpwise_json(SMALL(db), "--where", "regs*block<=8192", "--dry-run", "--json");
    assert_near(number_at(plan, "estimated_rows"), 7, 0);
    json_decref(plan);
    assert_int_not_equal(access(db, F_OK), 0);
}

static void assert_refused(const ww_process_result *result, int status, const char *message)
{
    assert_int_equal(result->status, status);
    assert_contains(result->errors, message);
    assert_string_equal(result->output, "");
}

static void bad_requests_are_refused_before_a_file_is_made(void **state)
{
    const char *db = scratch_path("never.db");
    assert_refused(run_warpwise(LARGE(db), "--vary", "clock=100:20000"), 1, "--shard I/3");
    assert_refused(run_warpwise(LARGE(db), "--vary", "smem=0:999999"), 1, "past the limit");
    assert_refused(run_warpwise(SMALL(db), "absent.csv"), 1, "absent.csv");
    assert_refused(run_warpwise(SMALL(db), PROFILE, "--kernel", "no such"), 1, "no launch");
    assert_refused(run_warpwise("sweep", PROFILE), 2, "--db");
    static const char *const shards[] = {"0/3", "4/3", "1", "1/0", "1/3x", "/", "-1/3"};
    for (size_t i = 0; i < sizeof shards / sizeof *shards; i++) {
        assert_refused(run_warpwise(SMALL(db), "--shard", shards[i]), 2, "from 1 to N");
    }
    assert_int_not_equal(access(db, F_OK), 0);
    const char *notes = write_scratch("notes.db", "my notes");
    assert_refused(run_warpwise(SMALL(notes)), 1, "not a warpwise database");
    assert_near(file_bytes(notes), 8, 0);
    assert_refused(run_warpwise(SMALL(scratch_path("absent/x.db"))), 1, "folder does not exist");
}

static void a_terminal_gets_a_progress_bar_and_a_pipe_none(void **state)
{
    int terminal = -1;
    int screen = -1;
    assert_int_equal(openpty(&terminal, &screen, NULL, NULL, NULL), 0);
    const int usual = dup(STDERR_FILENO);
    dup2(screen, STDERR_FILENO);
    const pid_t sweep = start_warpwise((const char *const[]){SMALL(scratch_path("bar.db")), NULL});
    dup2(usual, STDERR_FILENO);
    close(usual);
    close(screen);
    char shown[4096] = "";
    FILE *stream = fdopen(terminal, "r");
    assert_true(stream && fread(shown, 1, sizeof shown - 1, stream) > 0);
    fclose(stream);
    waitpid(sweep, NULL, 0);
    assert_contains(shown, "100% of 48 points, 0.00 s left");
    assert_string_equal(run_warpwise(SMALL(scratch_path("quiet.db")))->errors, "");
}

static void the_database_alone_reproduces_a_row(void **state)
{
    const char *db = scratch_path("record.db");
    run_warpwise(SMALL(db), "--gpu", "l40");
    assert_contains(sql_text(db, "SELECT command FROM sweeps"),
                    "--vary block=64:1024:64 --gpu l40");
    assert_string_equal(sql_text(db, "SELECT model_version FROM sweeps"), WW_VERSION);
    const char *profile = write_scratch("stored.ini", sql_text(db, "SELECT ini FROM profiles"));
    json_t *answers = warpwise_json("predict", profile, "--gpu", "l40", "--regs", "32", "--block",
                                    "192", "--json");
    assert_within_share(
        number_at(json_array_get(answers, 0), "time_us"),
        sql_number(db, "SELECT time_us FROM results WHERE regs = 32 AND block = 192"), 1e-6);
    json_decref(answers);
}

static void real_builds_are_stored_and_tell_sweeps_apart(void **state)
{
    const char *db = scratch_path("builds.db");
    static const int spill_bytes[] = {96, 96, 200};
    for (size_t i = 0; i < sizeof spill_bytes / sizeof *spill_bytes; i++) {
        char text[512];
        snprintf(text, sizeof text,
                 "ptxas info    : Compiling entry function 'run_particles' for 'sm_86'\n"
                 "ptxas info    : Function properties for run_particles\n"
                 "    %d bytes stack frame, %d bytes spill stores, %d bytes spill loads\n"
                 "ptxas info    : Used 128 registers, 360 bytes cmem[0]\n",
                 spill_bytes[i], spill_bytes[i], spill_bytes[i]);
        const ww_process_result *result =
            run_warpwise(SMALL(db), "--source", write_scratch("build.log", text));
        require(result->status == 0, "%s", result->errors);
    }
    assert_string_equal(sql_text(db, "SELECT sweep, builds ->> '$[0].caps[0].regs_used', "
                                     "builds ->> '$[0].architecture' FROM profiles"),
                        "1|128|86\n2|128|86");

    // The same builds, named by a sweep file that lies beside them.
    const char *study =
        write_scratch("builds.sweep", "[sweep]\nsource = build.log\nentry = run_particles\n");
    assert_contains(run_warpwise(SMALL(db), "--file", study)->output, "already, as sweep 2");
}

static void a_sweep_file_is_the_same_sweep_as_its_command(void **state)
{
    const char *db = scratch_path("study.db");
    char *profile = realpath(PROFILE, NULL);
    assert_int_equal(symlink(profile, scratch_path("kernel one.profile")), 0);
    free(profile);
    const char *gpu = write_scratch("mine.ini", "[gpu]\nbase = a100\n");
    const char *study = write_scratch(
        "study.ini", "\xef\xbb\xbf# A study\r\n[Sweep]\r\nversion = 1\r\nname = \"caps\"\r\n"
                     "profile = kernel*.profile ; beside this file\r\nblind = yes\r\n"
                     "where = regs*block<=8192\r\n[set]\r\n  GPU = mine.ini\r\n[vary]\r\n"
                     "regs = 32, 64, 128\r\nblock = 64:1024:64\r\n");
    assert_contains(run_warpwise("sweep", "--file", study, "--db", db)->output, "Added 7 rows");
    assert_string_equal(sql_text(db, "SELECT name FROM sweeps"), "caps");
    assert_contains(
        run_warpwise(SMALL(db), "--gpu", gpu, "--blind", "--where", "regs*block<=8192")->output,
        "Nothing was added");
    assert_refused(run_warpwise("sweep", study, "--db", db), 1, "--file");
}

static void faults_in_a_sweep_file_are_named_with_their_line(void **state)
{
    static const char *const cases[][2] = {
        {"[sweep]\nversion = 2\n", "bad.ini:2: the file is of version 2"},
        {"[sweep]\nprofiles = x\n",
         "bad.ini:2: unknown key 'profiles' in [sweep]; the nearest is 'profile'"},
        {"[sweep]\n\nprofile = *.absent\n", "bad.ini:3: no file matches"},
        {"[sweep]\nname = a\nname = b\n", "bad.ini:3: 'name' is given twice"},
        {"[sweep]\nblind = perhaps\n", "bad.ini:2: "},
        {"[sweep]\nsource = absent.cu\n", "bad.ini:2: there is no '"},
        {"[sweep]\nmacro = 4=BLOCK\n", "bad.ini:2: --macro takes one name or two"},
        {"[sweep]\nnvcc_flags = -O3\n", "the nearest is 'nvcc-flags'"},
        {"[sweep]\nkernel =\n", "bad.ini:2: 'kernel' has no value"},
        {"[axes]\nregs = 32\n", "bad.ini:2: 'regs' is under [axes]"},
        {"[vary]\nreggs = 32\n", "bad.ini:2: unknown knob 'reggs'; the nearest is 'regs'"},
        {"[vary]\nregs = 32\nregs = 64\n", "bad.ini:3: regs is varied twice"},
        {"[set]\nregs = 32\nregs = 64\n", "bad.ini:3: regs is set twice"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *path = write_scratch("bad.ini", cases[i][0]);
        assert_refused(run_warpwise("sweep", "--file", path, "--dry-run"), 1, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_real_profile_gives_all_7424_rows),
        cmocka_unit_test(rows_are_what_predict_says),
        cmocka_unit_test(the_thread_count_changes_no_row),
        cmocka_unit_test(again_adds_nothing_and_another_sweep_overwrites_nothing),
        cmocka_unit_test(killed_twice_it_resumes_to_the_same_rows),
        cmocka_unit_test(out_of_disk_it_stays_whole_and_resumes),
        cmocka_unit_test(two_writers_at_once_share_the_work),
        cmocka_unit_test(rows_of_a_gpu_that_cannot_exist_are_counted),
        cmocka_unit_test(a_dry_run_writes_nothing_and_foresees_the_disk),
        cmocka_unit_test(bad_requests_are_refused_before_a_file_is_made),
        cmocka_unit_test(a_terminal_gets_a_progress_bar_and_a_pipe_none),
        cmocka_unit_test(the_database_alone_reproduces_a_row),
        cmocka_unit_test(real_builds_are_stored_and_tell_sweeps_apart),
        cmocka_unit_test(a_sweep_file_is_the_same_sweep_as_its_command),
        cmocka_unit_test(faults_in_a_sweep_file_are_named_with_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
