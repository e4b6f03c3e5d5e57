// An export that a spreadsheet has sorted gives the same launches.
#include <stdio.h>

#include "model/base/numbers.h"
#include "tests/data/profiles/reading.h"

#define HEADER "ID,Kernel Name,CC,Section Name,Metric Name,Metric Unit,Metric Value\n"

static const char *const metrics[] = {"Launch,Block Size,", "Speed,Duration,us",
                                      "Launch,Grid Size,",
                                      "Launch,Registers Per Thread,register/thread"};

// Launch i has a duration of 100 + i.
static void print_row(FILE *file, int launch, int metric)
{
    fprintf(file, "%d,k,8.0,%s,%d\n", launch, metrics[metric],
            (const int[]){128, 100 + launch, 1000, 32}[metric]);
}

static void check_launches(const char *path, int count)
{
    const ww_profile *launch = launches_of(read_path(path), count);
    for (int i = 0; i < ww_min_int(count, MOST_KEPT); i++) {
        assert_near(launch[i].measured.time_us, 100 + i, 1e-9);
        assert_int_equal(launch[i].launch.regs, 32);
        assert_int_equal(launch[i].launch.block_threads, 128);
    }
}

static void details_read_in_any_order(void **state)
{
    const char *path = scratch_path("details.csv");
    for (int count = 2; count <= 602; count += 600) { // more than are held of a file in order
        for (int is_sorted = 0; is_sorted < 2; is_sorted++) {
            FILE *file = fopen(path, "w");
            fputs(HEADER, file);
            for (int row = 0; row < 4 * count; row++) {
                print_row(file, is_sorted ? count - 1 - row % count : row / 4,
                          is_sorted ? row / count : row % 4);
            }
            fclose(file);
            check_launches(path, count);
        }
    }
}

static void files_joined_under_one_header_keep_their_launches(void **state)
{
    const char *path = scratch_path("joined.csv");
    FILE *file = fopen(path, "w");
    fputs(HEADER, file);
    for (int row = 0; row < 16; row++) {
        print_row(file, row / 4 % 2, row % 4);
    }
    fclose(file);
    const ww_profile *launch = launches_of(read_path(path), 4);
    assert_near(launch[2].measured.time_us, 100, 1e-9);
    assert_near(launch[3].measured.time_us, 101, 1e-9);
}

static void the_id_may_be_the_last_column(void **state)
{
    const char *path = scratch_path("moved.csv");
    FILE *file = fopen(path, "w");
    fputs("Kernel Name,CC,Section Name,Metric Name,Metric Unit,Metric Value,ID\n", file);
    for (int row = 0; row < 8; row++) {
        fprintf(file, "k,8.0,%s,%d,%d\n", metrics[row / 2],
                (const int[]){128, 100 + row % 2, 1000, 32}[row / 2], row % 2);
    }
    fclose(file);
    check_launches(path, 2);
}

static void a_raw_page_s_units_may_be_sorted_anywhere(void **state)
{
#define RAW                                                                                        \
    "ID,Kernel "                                                                                   \
    "Name,CC,launch__block_size,launch__grid_size,launch__registers_per_thread,gpu__time_"         \
    "duration.sum\n0,k,8.0,128,1000,32,100\n"
#define UNITS ",,,,,register/thread,us\n"
#define SECOND "1,k,8.0,128,1000,32,101\n"
    check_launches(write_scratch("raw.csv", RAW SECOND UNITS), 2);
    check_launches(write_scratch("raw.csv", RAW UNITS SECOND), 2);
    assert_contains(launches_of(read_text(RAW SECOND), 2)[1].problem, "profile:3: the unit of");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(details_read_in_any_order),
        cmocka_unit_test(files_joined_under_one_header_keep_their_launches),
        cmocka_unit_test(the_id_may_be_the_last_column),
        cmocka_unit_test(a_raw_page_s_units_may_be_sorted_anywhere)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
