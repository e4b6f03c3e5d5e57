#include <gsl/gsl_rng.h>

#include "model/base/numbers.h"
#include "plots/scale.h"
#include "tests/support/testing.h"

static const ww_page page = {.format = WW_PDF, .font_pt = 7};

static void ticks_are_round(void **state)
{
    const ww_scale registers = {.low = 23.5, .high = 255.5, .is_binary = true, .is_whole = true};
    ww_ticks ticks = ww_scale_ticks(&registers, &page, 180, true);
    assert_int_equal(ticks.count, 7);
    assert_near(ticks.at[0], 32, 0);
    ticks = ww_scale_ticks(&(ww_scale){.low = 0.9, .high = 110, .is_log = true}, &page, 120, false);
    assert_int_equal(ticks.count, 7);
    assert_near(ticks.at[5], 50, 1e-9);

    json_t *pool = json_array();
    assert_string_equal(ww_tick_text(pool, 0.1 + 0.2), "0.3");
    assert_string_equal(ww_tick_text(pool, 2.5e6), "2.5M");
    assert_string_equal(ww_tick_text(pool, 1048576), "1048576");
    json_decref(pool);
}

static void any_range_gets_ticks_whose_labels_differ_and_stay_apart(void **state)
{
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    for (int trial = 0; trial < 3000; trial++) {
        ww_scale scale = {.is_log = trial % 2, .is_binary = trial % 3 == 0};
        const double low = pow(10, 12 * gsl_rng_uniform(random) - 3);
        ww_scale_include(&scale, low);
        ww_scale_include(&scale, low * (1 + pow(10, 12 * gsl_rng_uniform(random) - 6)));
        ww_scale_pad(&scale, 0.05);
        const double length = 150 + 300 * gsl_rng_uniform(random);
        const ww_ticks ticks = ww_scale_ticks(&scale, &page, length, true);
        require(ticks.count >= 1, "no tick from %g to %g", scale.low, scale.high);
        json_t *pool = json_array();
        for (int i = 1; i < ticks.count; i++) {
            const char *a = ww_tick_text(pool, ticks.at[i - 1]);
            const char *b = ww_tick_text(pool, ticks.at[i]);
            assert_string_not_equal(a, b);
            assert_true(length * (ww_scale_share(&scale, ticks.at[i]) -
                                  ww_scale_share(&scale, ticks.at[i - 1])) >
                        (ww_text_width(&page, a) + ww_text_width(&page, b)) / 2);
        }
        json_decref(pool);
    }
    gsl_rng_free(random);
}

static void sizes_are_read_in_any_unit(void **state)
{
    ww_error error;
    ww_page sized = page;
    assert_true(ww_parse_page_size("127x50.8 mm", &sized, &error));
    assert_near(sized.width, 360, 0);
    assert_near(sized.height, 144, 0);
    const char *const bad[] = {"",     "5",      "5x",    "5x0in",   "nanin",
                               "-5in", "5x-3in", "1e9cm", "5furlong"};
    for (size_t i = 0; i < WW_LENGTH(bad); i++) {
        assert_false(ww_parse_page_size(bad[i], &sized, &error));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ticks_are_round),
        cmocka_unit_test(any_range_gets_ticks_whose_labels_differ_and_stay_apart),
        cmocka_unit_test(sizes_are_read_in_any_unit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
