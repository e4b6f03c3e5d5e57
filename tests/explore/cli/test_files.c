// No command spoils a file, and each says why it could not write.
#include <fcntl.h>
#include <glob.h>
#include <linux/capability.h>
#include <omp.h>
#include <sched.h>
#include <stdio.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "data/io/input.h"
#include "data/io/output.h"
#include "model/base/numbers.h"
#include "tests/support/database.h"

#define SWEEP "sweep", PROFILE, "--vary", "regs=32,64", "--vary", "block=128,256", "--db"
#define PLOT "plot", "heatmap", "--db", "@study.db"

// Each ends in the option that names its file. @NAME is a scratch file.
static const struct writer {
    const char *file;
    const char *arguments[16];
} writers[] = {{"profile.ini", {"import", PROFILE, "-o"}},
               {"profile.json", {"import", PROFILE, "--json", "-o"}},
               {"space.json", {"explore", PROFILE, "--vary", "block=32:512:32", "--kernel-tuner"}},
               {"card.ini", {"calibrate", "tests/release/frozen/1.0.0/results", "-o"}},
               {"constants.ini", {"fit", PROFILE, "-o"}},
               {"figure.pdf", {PLOT, "-o"}},
               {"figure.svg", {PLOT, "--keep", "-o"}},
               {"figure.png", {PLOT, "-o"}},
               {"figure.tex", {PLOT, "-o"}},
               {"figure.txt", {PLOT, "-o"}},
               {"timeline.svg", {"queues", "data/examples/two-streams.json", "--timeline"}},
               {"sweep.db", {"sweep", PROFILE, "--vary", "regs=40,48", "--db"}},
               {"explore.db", {"explore", PROFILE, "--db"}},
               {"validate.db", {"validate", PROFILE, "--db"}},
               {"merge.db", {"merge", "@other.db", "--db"}},
               {"queues.db",
                {"queues", "--graph", "wavefront", "--tiles", "4", "--tiles-per-task", "1",
                 "--task-us", "10", "--queues", "2", "--db"}}};

// `limit` is prlimit's option for the largest file that it may write.
static void check_failure(const struct writer *writer, const char *path, const char *limit,
                          const char *cause)
{
    const char *program = getenv("WARPWISE");
    const char *argv[WW_LENGTH(writer->arguments) + 4] = {"prlimit", limit,
                                                          program ? program : "build/warpwise"};
    size_t count = 3;
    for (const char *const *word = writer->arguments; *word; word++) {
        argv[count++] = **word == '@' ? scratch_path(*word + 1) : *word;
    }
    argv[count] = path;
    const unsigned long old = file_checksum(path);
    ww_process_result result;
    ww_error error;
    require(
        ww_run_process(&(ww_process){.argv = argv, .output_path = "/dev/null"}, &result, &error),
        "%s", error.message);
    require(result.status == 1 && strstr(result.errors, "warpwise: ") &&
                strstr(result.errors, cause),
            "%s: status %d: %s", writer->file, result.status, result.errors);
    require(file_checksum(path) == old, "%s has changed", writer->file);
    ww_process_result_free(&result);
}

static void copy_file(const char *from, const char *to)
{
    ww_input input;
    ww_error error;
    require(ww_input_open(&input, from, from, &error) && ww_input_hold_all(&input, &error) &&
                ww_write_file(to, input.buffer, input.end, &error),
            "%s", error.message);
    ww_input_close(&input);
}

static const char *path_in(const char *folder, const char *name)
{
    char path[256];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return scratch_path(path);
}

static int make_databases(void **state)
{
    return run_warpwise(SWEEP, scratch_path("study.db"))->status ||
           run_warpwise(SWEEP, scratch_path("other.db"), "--blind")->status;
}

static void put_old_files(const char *folder)
{
    for (size_t i = 0; i < WW_LENGTH(writers); i++) {
        const char *name = writers[i].file;
        copy_file(strstr(name, ".db") ? scratch_path("study.db")
                                      : write_scratch("old", "{\"tune_params\": {}}"),
                  path_in(folder, name));
    }
}

static size_t count_of(const char *pattern)
{
    glob_t found = {0};
    glob(pattern, GLOB_PERIOD, NULL, &found);
    const size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

static void check_writers_fail(const char *folder, const char *limit, const char *cause)
{
    const size_t files = count_of(path_in(folder, "*"));
    for (size_t i = 0; i < WW_LENGTH(writers); i++) {
        check_failure(&writers[i], path_in(folder, writers[i].file), limit, cause);
    }
    assert_int_equal(count_of(path_in(folder, "*")), files);
}

// Under such a limit LLVM's OpenMP cannot start, and leaves a file that crashes a later process.
#ifndef KMP_VERSION_MAJOR
static void a_limit_on_file_size_leaves_every_old_file_whole(void **state)
{
    need_program("gnuplot");
    mkdir(scratch_path("limited"), 0700);
    put_old_files("limited");
    // Less than the smallest file, but room for the message, to which the limit applies too.
    check_writers_fail("limited", "--fsize=128", "File too large");

    // With room for its script, gnuplot cuts the figure short and exits with 0.
    check_failure(&(struct writer){"figure.png", {PLOT, "-o"}}, scratch_path("limited/figure.png"),
                  "--fsize=20000", "File too large");
}
#endif

static void an_unwritable_folder_is_named_as_such(void **state)
{
    need_program("gnuplot");
    prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE, 0, 0, 0); // so that permissions bind root's children
    const char *folder = scratch_path("locked");
    mkdir(folder, 0700);
    put_old_files("locked");
    chmod(folder, 0500);
    check_writers_fail("locked", "--", "Permission denied");
    assert_contains(run_warpwise(SWEEP, scratch_path("locked/new.db"))->errors,
                    "Permission denied");
    chmod(folder, 0700);
    assert_contains(run_warpwise(SWEEP, scratch_path("none/new.db"))->errors,
                    "folder does not exist");
}

static bool put(const char *path, const char *format, unsigned id)
{
    FILE *file = fopen(path, "w");
    return file && (fprintf(file, format, id), fclose(file) == 0);
}

// A user namespace lets any user mount a small disk that only this process and its children see.
static void a_full_disk_leaves_every_old_file_whole(void **state)
{
    need_program("gnuplot");
    const char *folder = scratch_path("full");
    mkdir(folder, 0700);
    const unsigned user = getuid();
    const unsigned group = getgid();
    if (unshare(CLONE_NEWUSER | CLONE_NEWNS) != 0 || !put("/proc/self/uid_map", "0 %u 1", user) ||
        !put("/proc/self/setgroups", "deny", 0) || !put("/proc/self/gid_map", "0 %u 1", group) ||
        mount("tmpfs", folder, "tmpfs", 0, "size=8m") != 0) {
        print_message("this system allows no user namespace; the limit on file size stands in\n");
        skip();
    }
    put_old_files("full");
    const int filler = open(scratch_path("full/filler"), O_WRONLY | O_CREAT, 0600);
    static const char block[4096];
    while (write(filler, block, sizeof block) > 0) {
    }
    close(filler);
    check_writers_fail("full", "--", "No space left on device");
    umount(folder);
}

static void a_new_file_keeps_the_old_one_s_links_and_permissions(void **state)
{
    const char *real = write_scratch("real.ini", "old");
    const char *link = scratch_path("link.ini");
    require(chmod(real, 0640) == 0 && symlink("real.ini", link) == 0, "no link");
    assert_int_equal(run_warpwise("import", PROFILE, "-o", link)->status, 0);
    struct stat status;
    assert_true(lstat(link, &status) == 0 && S_ISLNK(status.st_mode));
    assert_true(stat(real, &status) == 0 && (status.st_mode & 0777) == 0640 &&
                status.st_size > 999);
    assert_contains(run_warpwise("import", PROFILE, "-o", "/dev/stdout")->output, "[kernel]");

    require(truncate(real, status.st_size - 1) == 0, "not cut");
    assert_contains(run_warpwise("predict", real)->errors, "may be cut off");
}

static void files_that_belong_together_are_replaced_together(void **state)
{
    const char *kept = write_scratch("kept", "old");
    const ww_file files[] = {{kept, "newer", 5}, {scratch_path("no/such"), "new", 3}};
    ww_error error;
    assert_false(ww_write_files(files, 2, &error));
    assert_near(file_bytes(kept), 3, 0);
    assert_int_equal(count_of(scratch_path(".warpwise*")), 0);
}

static void each_latex_figure_has_its_own_artwork(void **state)
{
    need_program("gnuplot");
    mkdir(scratch_path("paper"), 0700);
    static const char *const names[] = {"fig 1.tex", "fig-1.tex", "图.tex", "表.tex"};
    for (size_t i = 0; i < WW_LENGTH(names); i++) {
        json_decref(warpwise_json("plot", "heatmap", "--db", scratch_path("study.db"), "--json",
                                  "-o", path_in("paper", names[i])));
    }
    assert_int_equal(count_of(scratch_path("paper/*-art.pdf")), WW_LENGTH(names));
    assert_int_equal(count_of(scratch_path("paper/fig-1-art.pdf")), 1);
}

static void text_in_csv_is_never_a_formula(void **state)
{
    assert_string_equal(
        run_warpwise("query", "--db", scratch_path("study.db"), "--csv",
                     "SELECT '=1+2' AS \"=a\", '+1' b, '-x' c, ' @d' d, -3 e, 'a=b;=c' f")
            ->output,
        "'=a,b,c,d,e,f\n'=1+2,'+1,'-x,\"' @d\",-3,\"a=b;=c\"\n");
}

static void a_size_that_is_advised_is_taken(void **state)
{
    need_program("gnuplot");
    const char *db = scratch_path("tall.db");
    const char *profile = scratch_path("many.ini");
    for (int launches = 70; launches <= 900; launches += 830) {
        FILE *file = fopen(profile, "w");
        for (int i = 0; i < launches; i++) {
            fprintf(file,
                    "[kernel]\nname = k%d\n[device]\nname = a100\n[launch]\nblock = 64\ngrid = 9\n"
                    "regs = 32\n[per_warp]\nfp32 = 1\n",
                    i);
        }
        fclose(file);
        assert_int_equal(run_warpwise("sweep", profile, "--db", db)->status, 0);
        const char *figure = scratch_path("tall.svg");
        const char *errors = run_warpwise("plot", "stalls", "--db", db, "-o", figure)->errors;
        if (launches == 900) {
            assert_contains(errors, "no --size holds its 900 rows");
            return;
        }
        char size[32];
        assert_contains(errors, "give --size ");
        sscanf(strstr(errors, "give --size "), "give --size %31s", size);
        assert_int_equal(
            run_warpwise("plot", "stalls", "--db", db, "-o", figure, "--size", size)->status, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_file_keeps_the_old_one_s_links_and_permissions),
        cmocka_unit_test(files_that_belong_together_are_replaced_together),
        cmocka_unit_test(each_latex_figure_has_its_own_artwork),
        cmocka_unit_test(text_in_csv_is_never_a_formula),
        cmocka_unit_test(a_size_that_is_advised_is_taken),
#ifndef KMP_VERSION_MAJOR
        cmocka_unit_test(a_limit_on_file_size_leaves_every_old_file_whole),
#endif
        // These two change the process for good, in this order.
        cmocka_unit_test(an_unwritable_folder_is_named_as_such),
        cmocka_unit_test(a_full_disk_leaves_every_old_file_whole)};
    return cmocka_run_group_tests(tests, make_databases, NULL);
}
