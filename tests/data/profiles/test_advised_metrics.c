// The metrics that users are told to collect, against ncu's own list for each chip.
#include "tests/support/testing.h"

#include <stdio.h>

#include "data/profiles/profile_gaps.h"

static void the_chip_has_each_metric(void **state)
{
    need_program("ncu");
    const char *const *chip_and_gpu = *state;
    const char *const argv[] = {"ncu", "--query-metrics", "--chip", chip_and_gpu[0], NULL};
    ww_process_result known;
    ww_error error;
    require(ww_run_process(&(ww_process){.argv = argv}, &known, &error), "%s", error.message);
    if (known.status != 0) {
        ww_process_result_free(&known);
        puts("note: this ncu does not know the chip");
        skip();
    }
    json_t *how = warpwise_json("import", "--how", "--gpu", chip_and_gpu[1], "--json");
    const json_t *command = json_object_get(how, "command");
    int checked = 0;
    for (const char *name =
             json_string_value(json_array_get(command, json_array_size(command) - 1));
         *name != '\0'; name += strspn(name, ",")) {
        char row[160];
        snprintf(row, sizeof row, "\n%.*s ", (int)strcspn(name, ".,"), name);
        // ncu derives these two kinds by patching the code, and does not list them.
        if (strncmp(name, "sass__", 6) != 0 && strncmp(name, "memory_", 7) != 0) {
            require(strstr(known.output, row), "%s lacks%s", chip_and_gpu[0], row);
            checked++;
        }
        name += strcspn(name, ",");
    }
    assert_true(checked > 50);
    json_decref(how);
    ww_process_result_free(&known);
}

// "" where none is advised.
static const char *advised_for_dram(int cc_major, int cc_minor)
{
    ww_profile profile;
    ww_profile_init(&profile);
    profile.device.cc_major = cc_major;
    profile.device.cc_minor = cc_minor;
    ww_gap gaps[8];
    for (size_t i = ww_profile_gaps(&profile, gaps, WW_LENGTH(gaps)); i-- > 0;) {
        if (strstr(gaps[i].collect, "dram__")) {
            return gaps[i].collect;
        }
    }
    return "";
}

static void missing_metrics_have_the_chips_own_names(void **state)
{
    assert_contains(advised_for_dram(9, 0), "dram__bytes_read.sum");
    assert_contains(advised_for_dram(12, 0), "dram__bytes_op_read.sum");
    assert_string_equal(advised_for_dram(8, 7), "");
}

int main(void)
{
    // Between them, these lack each metric that some chip lacks.
    static const char *chips[][2] = {{"ga10b", "orin"}, {"gb100", "b200"}, {"gb202", "rtx5090"}};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(the_chip_has_each_metric, chips[0]),
        cmocka_unit_test_prestate(the_chip_has_each_metric, chips[1]),
        cmocka_unit_test_prestate(the_chip_has_each_metric, chips[2]),
        cmocka_unit_test(missing_metrics_have_the_chips_own_names)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
