// Each kind of bad input gets its file, its line, its cause and a remedy.
#include <stdio.h>
#include <unistd.h>
#include <zlib.h>

#include "data/io/input.h"
#include "tests/data/profiles/reading.h"

#define HEADER                                                                                     \
    "ID,Kernel Name,Block Size,Grid Size,CC,launch__registers_per_thread,gpu__time_duration.sum\n"
#define RAW HEADER ",,,,,,us\n"
#define SHAPES "\"(32, 1, 1)\",\"(8, 1, 1)\",8.6,"
#define GOOD_ROW "0,k," SHAPES "18,2.5\n"

static void each_bad_file_names_its_cause(void **state)
{
    static const char *const cases[][2] = {
        {"", "profile: the file is empty"},
        {"a,b\n1,2\n", "profile: no profile found"},
        {"Metric Name  Metric Value\nDuration us 2\n",
         "profile:1: these metrics belong to no launch"},
        {"PK\3\4...", "save the sheet as CSV"},
        {"SQLite format 3", "no hardware counters"},
        {"{\n\"traceEvents\": []}\n", "profile:2: this is a timeline"},
        {"==PROF== Connected\n==ERROR== ERR_NVGPUCTRPERM - no permission\n",
         "profile:2: ncu was not allowed"},
        {"==WARNING== No kernels were profiled.\n", "--target-processes all"},
        {"==PROF== Report: /tmp/a.ncu-rep\n", "give the .ncu-rep report"},
        {RAW, "profile:2: the file ends before its first launch"},
        {RAW GOOD_ROW "1,k," SHAPES "18", "profile:4: the file is cut off"},
        {RAW GOOD_ROW "1,k," SHAPES "18,\"33", "profile:4: the file is cut off"},
        {RAW GOOD_ROW "\"1\",\"ker", "profile:4: the file is cut off"},
        {"k (8, 1, 1)x(32, 1, 1), Context 1, Stream 7\n  -------- -- ------\n  Duration us 33",
         "profile:3: the file is cut off"},
        {RAW "0,k," SHAPES "18,2,5\n", "profile:3: the row has more cells than the header"},
        {RAW "0,k," SHAPES "18,02.05.2024\n",
         "profile:3: gpu__time_duration.sum is \"02.05.2024\""},
        {RAW "0,k," SHAPES "18.5,2.5\n", "profile:3: launch__registers_per_thread is \"18.5\""},
        {"k (8, 1, 1)x(32, 1, 1), Context 1, Stream 7\nDuration us 33670\nSM Frequency Ghz "
         "1.5\nElapsed Cycles cycle 505050\n",
         "is 100 times the elapsed cycles"},
        {HEADER GOOD_ROW, "profile:2: the unit of gpu__time_duration.sum is missing"},
        {RAW "0,k," SHAPES "n/a,2.5\n", "profile:3: the launch lacks the register count"},
        {RAW "0,k," SHAPES "18,\n", "lacks a duration"},
        {RAW "0,k," SHAPES "18,nan\n", "the launch failed"}};
    for (size_t i = 0; i < WW_LENGTH(cases); i++) {
        assert_contains(complaint(read_text(cases[i][0])), cases[i][1]);
    }
    assert_contains(complaint(read_path(scratch_path("absent.csv"))), "absent.csv: No such file");
    assert_contains(complaint(read_path("data")), "data: this is a folder");
}

static void a_failed_launch_keeps_its_gpu_and_does_not_stop_the_others(void **state)
{
    const ww_profile *launch =
        launches_of(read_text(RAW "0,k,\"(0, 0, 0)\",\"(0, 0, 0)\",8.6,,nan\n" GOOD_ROW), 2);
    assert_contains(launch[0].problem, "failed");
    assert_int_equal(launch[0].device.cc_minor, 6);
    assert_null(launch[1].problem);
}

static const char *write_repeated(const char *name, const char *mode, char byte, size_t mebibytes)
{
    static char block[1 << 20];
    memset(block, byte, sizeof block);
    gzFile file = gzopen(scratch_path(name), mode);
    for (size_t i = 0; i < mebibytes; i++) {
        gzwrite(file, block, sizeof block);
    }
    gzclose(file);
    return scratch_path(name);
}

static void limits_are_refused(void **state)
{
    assert_contains(complaint(read_path(write_repeated("long", "wT", 'x', 65))),
                    "long:1: the line is longer than the limit of 64 MiB");
    assert_contains(complaint(read_path(write_repeated("bomb.gz", "w", 'x', 20))),
                    "more than 500 times its size");
    assert_contains(complaint(read_path(write_repeated("zeros", "wT", 0, 1))),
                    "zeros:1: binary data");
    assert_contains(complaint(read_path(write_repeated("blank", "wT", '\n', 5))),
                    "limit of 5000000 lines");
    const char *cut = write_repeated("cut.gz", "w", '\n', 1);
    assert_int_equal(truncate(cut, 500), 0);
    assert_contains(complaint(read_path(cut)), "the gzip data is cut off");
    const char *sparse = write_scratch("huge", "");
    assert_int_equal(truncate(sparse, WW_MAX_PROFILE_BYTES + 1), 0);
    assert_contains(complaint(read_path(sparse)), "limit of 16 GiB");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_bad_file_names_its_cause),
        cmocka_unit_test(a_failed_launch_keeps_its_gpu_and_does_not_stop_the_others),
        cmocka_unit_test(limits_are_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
