// The expected values are Python's.
#include "tests/support/testing.h"

#include "data/io/expression.h"
#include "model/base/numbers.h"

static ww_error error;
static const double values[] = {6, 4, WW_UNKNOWN};

static bool resolve(const char *name, int compared_slot, ww_meaning *meaning, void *context,
                    ww_error *failure)
{
    static const char *const names[] = {"a", "size[0]", "unknown"};
    for (int slot = 0; slot < 3; slot++) {
        meaning->slot = strcmp(names[slot], name) == 0 ? slot : meaning->slot;
    }
    meaning->constant = 6;
    return meaning->slot != WW_UNSET || (compared_slot == 0 && strcmp(name, "'six'") == 0) ||
           ww_fail(failure, "no %s", name);
}

static const ww_vocabulary vocabulary = {resolve, NULL, "a name", true};

static void values_are_pythons(void **state)
{
    static const struct {
        const char *text;
        double value;
    } cases[] = {{"a/size[0]", 1.5},
                 {"a//4 + -7//2", -3},
                 {"-7%3", 2},
                 {"-2**2 + 2**3**2 + 2**-1", 508.5},
                 {"math.ceil(a/4) * floor(2.5) + int(-1.5)", 3},
                 {"max(1, a, 3) - min(a, 2) + max(a)", 10},
                 {"1e-3*1e+3 + 2K", 2049},
                 {"1 < a <= 6 != 7", 1},
                 {"1 < a < 3", 0},
                 {"not a == 6 or not (a and False)", 1},
                 {"a in [2, 4, 6]", 1},
                 {"a-2 not in (2, 4)", 0},
                 {"1 if a < 2 else 2 if a < 7 else 3", 2},
                 {"a == 'six'", 1},
                 {"unknown != 1 or min(unknown, 1) == 1", 0}};
    for (size_t i = 0; i < WW_LENGTH(cases); i++) {
        ww_expression expression;
        require(ww_expression_parse(cases[i].text, &vocabulary, &expression, &error), "%s",
                error.message);
        const double value = ww_expression_value(&expression, ww_slot_in_array, values);
        require(fabs(value - cases[i].value) < 1e-9, "%s is %g", cases[i].text, value);
        ww_expression_free(&expression);
    }
}

static void mistakes_name_their_cause(void **state)
{
    static const char *const cases[][2] = {{"a+", "a name or a number should come at the end"},
                                           {"exec(a)", "'exec' is no function"},
                                           {"ceil(a, 2)", "')'"},
                                           {"a if a", "'else'"},
                                           {"b", "in 'b', no b"},
                                           {"'open", "a name"},
                                           {"----------------------------------a", "nests"}};
    for (size_t i = 0; i < WW_LENGTH(cases); i++) {
        ww_expression expression;
        require(!ww_expression_parse(cases[i][0], &vocabulary, &expression, &error), "%s was taken",
                cases[i][0]);
        assert_contains(error.message, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(values_are_pythons),
                                       cmocka_unit_test(mistakes_name_their_cause)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
