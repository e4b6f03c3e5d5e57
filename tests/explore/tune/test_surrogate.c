// A made-up space of 8 x 8 x 8 x 4 points, whose best is known.
#include "tests/support/testing.h"

#include "explore/tune/surrogate.h"

enum { POINTS = 2048, FEATURES = 4, OPENING = 12, ROUND = 4, BUDGET = 60 };

static void describe(size_t point, double *features, const void *context)
{
    for (int i = 0; i < FEATURES; i++) {
        features[i] = (double)(point >> 3 * i & 7);
    }
}

// A bowl whose floor is 1, beside a cliff of failures. The last feature does nothing.
static double time_of(size_t point)
{
    double at[FEATURES];
    describe(point, at, NULL);
    return at[0] + at[1] > 9 ? INFINITY
                             : 1 + (pow(at[0] - 6, 2) + pow(at[1] - 2, 2) + pow(at[2] - 5, 2)) / 8;
}

// As many draws at random would find one of the four best points once in nine searches.
static void a_thirtieth_of_the_points_finds_the_best(void **state)
{
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    for (unsigned long seed = 1; seed <= 3; seed++) {
        gsl_rng_set(random, seed);
        double times[POINTS] = {0};
        for (int i = 0; i < OPENING; i++) {
            const size_t point = gsl_rng_uniform_int(random, POINTS);
            times[point] = time_of(point);
        }
        ww_surrogate *surrogate = ww_surrogate_new(POINTS, FEATURES, describe, NULL, random);
        double best = INFINITY;
        for (int tried = OPENING; tried < BUDGET; tried += ROUND) {
            size_t chosen[ROUND];
            size_t count = 0;
            ww_error error;
            assert_true(ww_surrogate_choose(surrogate, times, ROUND, chosen, &count, &error));
            assert_int_equal(count, ROUND);
            for (size_t i = 0; i < count; i++) {
                require(times[chosen[i]] == 0, "point %zu is chosen twice", chosen[i]);
                times[chosen[i]] = time_of(chosen[i]);
                best = fmin(best, times[chosen[i]]);
            }
        }
        assert_near(best, 1, 0);
        ww_surrogate_free(surrogate);
    }
    gsl_rng_free(random);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_thirtieth_of_the_points_finds_the_best)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
