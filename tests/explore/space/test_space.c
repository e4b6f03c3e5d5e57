#include "tests/support/testing.h"

#include "explore/space/launches.h"
#include "explore/space/point.h"
#include "tests/support/kernels.h"

static ww_error error;

// 256 threads as 32x8, 40 registers, 4096 bytes of shared memory, on an A100.
static ww_prepared_launch sample_launch(void)
{
    ww_profile profile = bare_kernel(256, 1000, 40, 1000);
    strcpy(profile.device.name, "a100");
    profile.launch.block_shape[0] = 32;
    profile.launch.smem_static_bytes = 4096;
    ww_prepared_launch launch;
    require(ww_launch_prepare(&profile, &(ww_selection){0}, &launch, &error), "%s", error.message);
    require(!launch.profile.problem, "%s", launch.profile.problem);
    return launch;
}

static void values_are_listed_as_typed(void **state)
{
    static const struct {
        const char *knob, *text;
        size_t count;
        double values[6];
    } cases[] = {
        {"regs", "64", 1, {64}},
        {"regs", " 32 , 64,32 ", 2, {32, 64}},
        {"regs", "24:27", 4, {24, 25, 26, 27}},
        {"regs", "24:50:8,255", 5, {24, 32, 40, 48, 255}},
        {"block", "32:1024:x2", 6, {32, 64, 128, 256, 512, 1024}},
        {"block", "32x8,(16, 4, 2),2x", 3, {256, 128, 200}},
        {"smem", "0:48K:16KiB", 4, {0, 16384, 32768, 49152}},
        {"work", "0.1:0.3:0.1", 3, {0.1, 0.2, 0.3}},
        {"clock", "1.5GHz,0.5x:2X:0.5x", 5, {1500, 50, 100, 150, 200}},
        {"regs", "0.01x,100x", 2, {16, 1024}},
    };
    for (size_t i = 0; i < WW_LENGTH(cases); i++) {
        ww_axis axis;
        require(ww_axis_parse(ww_knob_find(cases[i].knob, &error), cases[i].text, &axis, &error),
                "%s: %s", cases[i].text, error.message);
        assert_int_equal(axis.count, cases[i].count);
        for (size_t place = 0; place < axis.count; place++) {
            assert_near(ww_axis_number(&axis, place, 100), cases[i].values[place], 1e-12);
        }
        ww_axis_free(&axis);
    }
}

static void bad_axes_name_their_cause(void **state)
{
    static const char *const cases[][2] = {{"regs", "KNOB=VALUES"},
                                           {"reg=32", "'regs'"},
                                           {"regs=", "missing"},
                                           {"regs=32,,64", "missing"},
                                           {"regs=64:32", "backwards"},
                                           {"regs=32:64:0", "never reaches"},
                                           {"regs=32:64:x1", "never reaches"},
                                           {"regs=32:", "first:last"},
                                           {"regs=32:64:8:2", "first:last"},
                                           {"regs=32:64:0.5", "whole"},
                                           {"regs=8", "out of range"},
                                           {"regs=0x", "out of range"},
                                           {"regs=32:2x", "both"},
                                           {"regs=32:64:2x", "first:last:x2"},
                                           {"block=1,024", "thousands"},
                                           {"block=32x4:32x8", "list them"},
                                           {"grid=1:1e12", "larger step"},
                                           {"smem=0:64:x2", "above 0"},
                                           {"gpu=a100,h1000", "h100"}};
    for (size_t i = 0; i < WW_LENGTH(cases); i++) {
        ww_space space = {0};
        require(!ww_space_vary(&space, cases[i][0], &error), "%s was taken", cases[i][0]);
        assert_contains(error.message, cases[i][1]);
        assert_int_equal(space.axis_count, 0);
    }
}

static void a_knob_has_one_setting_and_one_axis(void **state)
{
    ww_space space = {0};
    assert_false(ww_space_set(&space, "work=1,5", &error));
    assert_contains(error.message, "decimal point");
    assert_true(ww_space_set(&space, "regs=32", &error) &&
                ww_space_set(&space, "REGS = 48", &error));
    assert_int_equal(space.setting_count, 1);
    assert_near(space.settings[0].values[0].number, 48, 0);
    assert_true(ww_space_vary(&space, "grid=1:1e6", &error));
    assert_false(ww_space_vary(&space, "grid=5", &error));
    assert_contains(error.message, "twice");
    assert_true(ww_space_vary(&space, "smem=1:1e6", &error));
    assert_false(ww_space_vary(&space, "carveout=1:1e6", &error));
    assert_contains(error.message, "points");
    ww_space_free(&space);
}

static void the_gpu_comes_first_and_factors_scale_the_baseline(void **state)
{
    ww_prepared_launch launch = sample_launch();
    ww_space space = {0};
    require(
        ww_space_vary(&space, "gpu.sm_count=0.5x,2x", &error) &&
            ww_space_vary(&space, "gpu=t4,v100", &error) &&
            ww_space_vary(&space, "regs=0.5x,1x,2x", &error) &&
            ww_space_set(&space, "clock=1000", &error) && ww_space_set(&space, "regs=2x", &error) &&
            ww_space_set(&space, "smem=3x", &error) && ww_space_set(&space, "block=16x4", &error),
        "%s", error.message);
    assert_int_equal(ww_space_size(&space), 12);
    // A T4 has 40 SMs and a V100 80.
    const int sm_counts[] = {20, 40, 80, 160};
    for (uint64_t point = 0; point < 12; point++) {
        ww_scenario scenario;
        size_t places[WW_MAX_AXES];
        ww_space_point(&space, &launch, point, &scenario);
        ww_space_places(&space, point, places);
        assert_int_equal(ww_space_number(&space, places), point);
        assert_int_equal(scenario.gpu.sm_count, sm_counts[point / 3]);
        assert_near(scenario.gpu.clock_mhz, 1000, 0);
        assert_int_equal(scenario.config.regs_cap, 40 << point % 3);
        assert_int_equal(scenario.config.smem_bytes, 12288);
        assert_int_equal(scenario.config.block_threads, 64);
        assert_int_equal(scenario.config.block_width, 16);
    }
    ww_space_free(&space);
    ww_launch_free(&launch);
}

static void conditions_follow_arithmetic(void **state)
{
    static const struct {
        const char *text;
        bool holds;
    } cases[] = {
        {"block*regs<=10240", true},
        {"block * regs < 10240", false},
        {"2+3*4==14", true},
        {"(2+3)*4 = 20", true},
        {"10-4-3==3", true},
        {"block%96==64", true},
        {"block/block_x==8", true},
        {"smem==4K AND grid!=999", true},
        {"1>2 and 1>2 or 2>1", true},
        {"1>2 && (1>2 || 2>1)", false},
        {"gpu.sm_count>100", true},
        {"regs_used==40 and spill_bytes==0 and warps_per_sm==48 and occupancy==0.75", true},
        {"32<=block<=256", true},
        {"32<=block<=128", false},
        {"block/0!=1", false}};
    ww_prepared_launch launch = sample_launch();
    for (size_t i = 0; i < WW_LENGTH(cases); i++) {
        ww_space space = {0};
        ww_point point;
        require(ww_space_where(&space, cases[i].text, &error), "%s", error.message);
        require(ww_space_evaluate(&space, &launch, 0, &point.scenario, &point.prediction) ==
                    cases[i].holds,
                "%s", cases[i].text);
        ww_space_free(&space);
    }
    ww_launch_free(&launch);
}

// Also where a choice has a knob's name, as in allocation==block.
static void a_choice_is_compared_by_name(void **state)
{
    ww_prepared_launch launch = sample_launch();
    ww_point point;
    ww_profiled_point(&launch, &point);
    for (const ww_knob *knob = ww_knobs; knob < ww_knobs + ww_knob_count; knob++) {
        for (int choice = 0; knob->choices && knob->choices[choice]; choice++) {
            char condition[128];
            snprintf(condition, sizeof condition, "%s==%s and %s in ['%s']", knob->name,
                     knob->choices[choice], knob->name, knob->choices[choice]);
            ww_space space = {0};
            require(ww_space_where(&space, condition, &error), "%s", error.message);
            assert_int_equal(ww_space_allows(&space, &launch, &point.scenario, NULL),
                             ww_point_knob(&point, knob) == choice);
            ww_space_free(&space);
        }
    }
    ww_launch_free(&launch);
}

static void bad_conditions_name_their_cause(void **state)
{
    static const char *const cases[][2] = {{"", "a knob"},
                                           {"block", "a comparison"},
                                           {"block<", "at the end"},
                                           {"blok<3", "'block'"},
                                           {"ocupancy>0.5", "'occupancy'"},
                                           {"block and regs", "whole comparisons"},
                                           {"(block<3", "')'"},
                                           {"block<1,024", "an operator"},
                                           {"gpu==a100", "gpu.sm_count"}};
    for (size_t i = 0; i < WW_LENGTH(cases); i++) {
        ww_space space = {0};
        require(!ww_space_where(&space, cases[i][0], &error), "%s was taken", cases[i][0]);
        assert_contains(error.message, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_listed_as_typed),
        cmocka_unit_test(bad_axes_name_their_cause),
        cmocka_unit_test(a_knob_has_one_setting_and_one_axis),
        cmocka_unit_test(the_gpu_comes_first_and_factors_scale_the_baseline),
        cmocka_unit_test(conditions_follow_arithmetic),
        cmocka_unit_test(a_choice_is_compared_by_name),
        cmocka_unit_test(bad_conditions_name_their_cause)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
