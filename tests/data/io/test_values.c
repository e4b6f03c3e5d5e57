#include "tests/support/testing.h"

#include "data/io/values.h"
#include "model/base/numbers.h"

static void quantities_are_read_as_people_type_them(void **state)
{
    static const struct {
        const char *text, *unit;
        double value;
    } cases[] = {{"48K", "bytes", 49152},
                 {"48KiB", "bytes", 49152},
                 {" 48 kb ", "bytes", 49152},
                 {"33.79 Kbyte", "bytes", 33790},
                 {"1.5M", "bytes", 1572864},
                 {"1,048,576", "bytes", 1048576},
                 {"1.048.576", "bytes", 1048576},
                 {"49 152 B", "bytes", 49152},
                 {"49_152", "bytes", 49152},
                 {"1.5GHz", "MHz", 1500},
                 {"1,5 GHz", "MHz", 1500},
                 {"1410000 kHz", "MHz", 1410},
                 {"2ms", "us", 2000},
                 {"20 µs", "us", 20},
                 {"1,234.5", "us", 1234.5},
                 {"1.234,5", "us", 1234.5},
                 {"0.25us", "ns", 250},
                 {"3.35 TB/s", "GB/s", 3350},
                 {"64K", "registers", 65536},
                 {"1 register", "registers", 1},
                 {"2M", "instructions", 2e6},
                 {"2.5e6", "instructions", 2.5e6},
                 {"87.5%", "", 0.875},
                 {"0,125", "", 0.125},
                 {"+.5", "", 0.5},
                 {"-3", "", -3},
                 {"010", "blocks", 10}};
    for (size_t i = 0; i < WW_LENGTH(cases); i++) {
        double value = 0;
        ww_error error;
        require(ww_parse_quantity(cases[i].text, cases[i].unit, &value, &error), "%s",
                error.message);
        require(value == cases[i].value, "'%s' gave %.17g", cases[i].text, value);
    }
}

static void what_is_ambiguous_or_no_number_is_refused(void **state)
{
    static const char *const cases[][3] = {
        {"1,024", "bytes", "ambiguous"}, {"1200,1400", "MHz", "ambiguous"},
        {"1,2", "", "ambiguous"},        {"", "bytes", "empty"},
        {"nan", "", "not a number"},     {"inf", "us", "not a number"},
        {"0x10", "bytes", "48K"},        {"48 MHz", "bytes", "not a number of bytes"},
        {"12 34", "", "not a number"},   {"5%", "bytes", "not a number"},
        {"1e999", "", "too large"},      {"--5", "", "not a number"}};
    for (size_t i = 0; i < WW_LENGTH(cases); i++) {
        double value;
        ww_error error;
        require(!ww_parse_quantity(cases[i][0], cases[i][1], &value, &error), "took '%s'",
                cases[i][0]);
        assert_contains(error.message, cases[i][2]);
    }
}

static void shapes_are_read_in_each_usual_form(void **state)
{
    static const char *const good[] = {"32x8", "32X8x1", "32 x 8",     "32×8",
                                       "32*8", "32,8",   "(32, 8, 1)", "dim3(32,8)"};
    static const char *const bad[] = {"32x",    "x8",    "32x0",        "2x2x2x2", "32x8.5",
                                      "(32, 8", "1,024", "9e9x9e9x9e9", "()"};
    long long shape[3];
    ww_error error;
    for (size_t i = 0; i < WW_LENGTH(good); i++) {
        require(ww_parse_shape(good[i], shape, &error), "%s", error.message);
        assert_memory_equal(shape, ((long long[]){32, 8, 1}), sizeof shape);
    }
    for (size_t i = 0; i < WW_LENGTH(bad); i++) {
        require(!ww_parse_shape(bad[i], shape, &error), "took '%s'", bad[i]);
    }
}

static void a_knob_checks_its_range_and_its_choices(void **state)
{
    double value = 0;
    ww_error error;
    assert_true(ww_parse_knob_value(ww_knob_find("block", &error), "32x8", &value, &error));
    assert_near(value, 256, 0);
    assert_true(
        ww_parse_knob_value(ww_knob_find("gpu.l1_is_unified", &error), "No", &value, &error));
    assert_near(value, 0, 0);
    assert_false(ww_parse_knob_value(ww_knob_find("barriers", &error), "17", &value, &error));
    assert_contains(error.message, "0 to 16");

    const ww_knob choice = {.name = "colour",
                            .type = WW_KNOB_CHOICE,
                            .unit = "",
                            .high = 1,
                            .choices = (const char *const[]){"red", "green", NULL}};
    assert_true(ww_parse_knob_value(&choice, "GREEN", &value, &error));
    assert_near(value, 1, 0);
    assert_false(ww_parse_knob_value(&choice, "gren", &value, &error));
    assert_contains(error.message, "colour: 'gren' is not a choice; the nearest is 'green'");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quantities_are_read_as_people_type_them),
        cmocka_unit_test(what_is_ambiguous_or_no_number_is_refused),
        cmocka_unit_test(shapes_are_read_in_each_usual_form),
        cmocka_unit_test(a_knob_checks_its_range_and_its_choices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
