// What naming a GPU, a clock or a cluster does to a prediction.
#include "tests/support/testing.h"

#include <stdio.h>

// A T4 held at its base clock, with slower DRAM than the catalogue's, and short of L2 bandwidth.
static const char *slow_t4(void)
{
    return write_scratch("t4.profile.ini",
                         "[device]\nname = Tesla T4\nclock_mhz = 585\ndram_gb_per_s = 290\n"
                         "[launch]\nblock = 256\ngrid = 4000\nregs = 32\n"
                         "[per_warp]\ninstructions = 40\nglobal_loads = 8\nl2_read_sectors = 64\n"
                         "dram_read_bytes = 1024\n[measured]\ntime_us = 190\n");
}

static const char *kernel_on(const char *gpu, const char *launch, const char *per_warp)
{
    char text[400];
    snprintf(text, sizeof text,
             "[device]\nname = %s\n[launch]\nblock = 384\nregs = 168\n%s\n"
             "[per_warp]\nfp32 = 100000\n%s\n",
             gpu, launch, per_warp);
    return write_scratch("kernel.ini", text);
}

static double figure_of(json_t *answer, const char *key)
{
    const double figure =
        number_at(json_is_array(answer) ? json_array_get(answer, 0) : answer, key);
    json_decref(answer);
    return figure;
}

#define predicted_us(...) figure_of(warpwise_json("predict", __VA_ARGS__, "--json"), "time_us")

static void the_profiles_own_card_keeps_its_attributes(void **state)
{
    const char *profile = slow_t4();
    assert_within_share(predicted_us(profile, "--gpu", "t4", "--clock", "585"), 190, 1e-9);
    assert_within_share(predicted_us(profile, "--gpu", "t4"),
                        predicted_us(profile, "--clock", "1590"), 1e-9);
    // A file of that name is the user's word against the profile's.
    const char *file = write_scratch("t4.ini", "base = t4\ndram_gb_per_s = 10\n");
    assert_true(predicted_us(profile, "--gpu", file, "--clock", "585") > 4000 * 8 * 1024 / 10e3);
}

static void a_clock_that_was_not_asked_for_leads_the_report(void **state)
{
    assert_contains(run_warpwise("predict", slow_t4(), "--gpu", "t4")->output,
                    "With gpu=t4, at 1590 MHz in place of the profile's 585,");
    assert_null(strstr(run_warpwise("predict", slow_t4(), "--gpu", "t4", "--clock", "900")->output,
                       "MHz in place of the profile's"));
}

static void a_gpu_that_cannot_exist_is_noted(void **state)
{
    const char *const more_than_l1 = "gpu.smem_per_sm_bytes=128K";
    assert_contains(run_warpwise("predict", slow_t4(), "--set", more_than_l1)->output,
                    "cannot exist");
    assert_contains(run_warpwise("occupancy", "--gpu", "t4", "--block", "64", "--regs", "32",
                                 "--set", more_than_l1)
                        ->output,
                    "cannot exist");
    assert_null(strstr(
        run_warpwise("predict", slow_t4(), "--set", more_than_l1, "--set", "gpu.l1_bytes=160K")
            ->output,
        "cannot exist"));
}

static void code_runs_only_where_its_instructions_are(void **state)
{
    static const struct {
        const char *origin, *counts, *target, *lacked;
    } cases[] = {{"h100", "tensor = 9\ntensor_async = 9", "a100", "wgmma"},
                 {"h100", "tensor = 9\ntensor_async = 9", "rtx4090", "wgmma"},
                 {"h100", "tensor = 9\ntensor_async = 9", "b200", "wgmma"},
                 {"h100", "tensor = 9\ntensor_async = 9", "h200", NULL},
                 {"b200", "tensor = 9\ntensor_async = 9", "rtx5090", "tcgen05"},
                 {"h100", "bulk_copies = 9", "a100", "TMA"},
                 {"h100", "bulk_copies = 9", "b200", NULL},
                 {"a100", "tensor = 9\ntensor_bf16 = 9", "t4", "BF16"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *profile = kernel_on(cases[i].origin, "grid = 100", cases[i].counts);
        json_t *answers = warpwise_json("predict", profile, "--gpu", cases[i].target, "--json");
        const json_t *answer = json_array_get(answers, 0);
        assert_int_equal(json_is_true(json_object_get(answer, "launchable")), !cases[i].lacked);
        if (cases[i].lacked) {
            assert_contains(json_string_value(json_array_get(json_object_get(answer, "advice"), 0)),
                            cases[i].lacked);
        }
        json_decref(answers);
    }
}

// An H100 holds 15 clusters of 8 such blocks, on 120 of its 132 SMs.
static void clusters_leave_sms_empty(void **state)
{
    assert_near(figure_of(warpwise_json("occupancy", "--gpu", "h100", "--block", "384", "--regs",
                                        "168", "--cluster", "4x2x1", "--json"),
                          "wave_blocks"),
                120, 0);
    const double one_wave_us = predicted_us(kernel_on("h100", "grid = 120\ncluster = 8", ""));
    const char *more = kernel_on("h100", "grid = 128\ncluster = 4x2", "");
    assert_within_share(predicted_us(more), 2 * one_wave_us, 0.02);
    assert_within_share(predicted_us(more, "--set", "cluster=2"), one_wave_us, 0.01);
    // Six GPCs of 18 and one of 16 hold two clusters each, and the last 8 SMs one.
    const char *card =
        write_scratch("card.ini", "base = h100\ngpcs = 8, 16, 18, 18, 18, 18, 18, 18\n");
    assert_within_share(predicted_us(more, "--gpu", card), 2 * one_wave_us, 0.02);
    card = write_scratch("card.ini", "base = h100\ngpcs = 16\n");
    assert_within_share(predicted_us(more, "--gpu", card), one_wave_us, 0.01);
}

// 13,000 bytes take 26 granules of 512, and 64 KiB holds 4.9 of those.
static void lds_is_given_in_granules(void **state)
{
    assert_near(figure_of(warpwise_json("occupancy", "--gpu", "mi300x", "--block", "64", "--regs",
                                        "32", "--smem", "13000", "--json"),
                          "blocks_per_sm"),
                4, 0);
}

// The counters of an RTX 5090 give 3.51 FP64 tensor operations a cycle on an SM.
static void fp64_matrix_work_has_its_own_rate(void **state)
{
    const char *profile =
        kernel_on("rtx5090", "grid = 170",
                  "tensor = 10000\ntensor_macs = 40960000\ntensor_fp64_macs = 40960000");
    assert_within_share(figure_of(warpwise_json("predict", profile, "--json"), "bound_us"),
                        12 * 10000 * 2 * 256 / 3.51 / 2407, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_profiles_own_card_keeps_its_attributes),
        cmocka_unit_test(a_clock_that_was_not_asked_for_leads_the_report),
        cmocka_unit_test(a_gpu_that_cannot_exist_is_noted),
        cmocka_unit_test(code_runs_only_where_its_instructions_are),
        cmocka_unit_test(clusters_leave_sms_empty),
        cmocka_unit_test(lds_is_given_in_granules),
        cmocka_unit_test(fp64_matrix_work_has_its_own_rate)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
