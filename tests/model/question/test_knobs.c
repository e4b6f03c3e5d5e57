#include "tests/support/testing.h"

#include "model/question/knobs.h"

static void every_numeric_knob_keeps_what_it_is_set_to(void **state)
{
    for (size_t i = 0; i < ww_knob_count; i++) {
        const ww_knob *knob = &ww_knobs[i];
        ww_scenario scenario = {0};
        ww_error error;
        assert_ptr_equal(ww_knob_find(knob->name, &error), knob);
        if (knob->type != WW_KNOB_GPU) {
            assert_true(ww_knob_check(knob, knob->high, &error));
            assert_false(ww_knob_check(knob, knob->high * 2 + 1, &error));
            ww_knob_set(knob, &scenario, knob->high);
            assert_near(ww_knob_get(knob, &scenario), knob->high, 0);
        }
    }
}

static void a_mistyped_knob_gets_the_nearest_name(void **state)
{
    ww_error error;
    assert_null(ww_knob_find("blok", &error));
    assert_contains(error.message, "'block'");
    assert_null(ww_knob_find("sm_count", &error));
    assert_contains(error.message, "'gpu.sm_count'");
}

static void a_whole_knob_refuses_a_fraction(void **state)
{
    ww_error error;
    assert_false(ww_knob_check(ww_knob_find("regs", &error), 32.5, &error));
    assert_contains(error.message, "whole");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_numeric_knob_keeps_what_it_is_set_to),
        cmocka_unit_test(a_mistyped_knob_gets_the_nearest_name),
        cmocka_unit_test(a_whole_knob_refuses_a_fraction),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
