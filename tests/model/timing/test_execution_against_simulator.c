// The execution policies against a simulator that rewrites and runs the kernel itself.
#include <stdio.h>

#include "model/policy/policy.h"
#include "model/timing/execution.h"
#include "tests/reference/consolidation_cases.h"
#include "tests/support/testing.h"

enum { CASES = 200 };

static const double clear_gap = 1.05;
static double simulated[CASES][WW_EXECUTION_COUNT];
static double modelled[CASES][WW_EXECUTION_COUNT];

static int run_cases(void **state)
{
#pragma omp parallel for schedule(dynamic)
    for (int i = 0; i < CASES; i++) {
        const consolidation_case one = simulate_consolidation((unsigned long)i);
        model_consolidation(&one, modelled[i]);
        for (int form = 0; form < WW_EXECUTION_COUNT; form++) {
            simulated[i][form] = one.simulated_cycles[form];
        }
    }
    return 0;
}

static void mean_error_is_within_five_percent(void **state)
{
    ww_policy_settings settings = ww_policy_defaults();
    for (; settings.execution < WW_EXECUTION_COUNT; settings.execution++) {
        const int form = settings.execution;
        double mean = 0;
        double worst = 0;
        int slower = 0;
        for (int i = 0; i < CASES; i++) {
            const double error = fabs(modelled[i][form] / simulated[i][form] - 1);
            mean += error / CASES;
            worst = ww_max(worst, error);
            slower += simulated[i][form] > clear_gap * simulated[i][WW_EXECUTION_BLOCK];
        }
        printf("%-10s mean error %.1f%%, worst %.0f%%; simulated over 5%% slower in %d of %d\n",
               ww_execution_policy_of(&settings)->name, 100 * mean, 100 * worst, slower, CASES);
        require(mean < 0.05, "the mean error is %g", mean);
        require(form == WW_EXECUTION_BLOCK || slower > 0, "no case tests a slowdown");
    }
}

static void clear_winners_agree(void **state)
{
    int pairs = 0;
    int same = 0;
    double widest_miss = 1;
    for (int i = 0; i < CASES; i++) {
        for (int loser = 0; loser < WW_EXECUTION_COUNT; loser++) {
            for (int winner = 0; winner < WW_EXECUTION_COUNT; winner++) {
                const double gap = simulated[i][loser] / simulated[i][winner];
                const bool agrees = modelled[i][loser] > modelled[i][winner];
                pairs += gap > clear_gap;
                same += gap > clear_gap && agrees;
                widest_miss = agrees ? widest_miss : ww_max(widest_miss, gap);
            }
        }
    }
    printf("same winner in %d of the %d pairs that are over 5%% apart; the widest miss is %.1f%%\n",
           same, pairs, 100 * (widest_miss - 1));
    assert_true(pairs > 1000 && same >= 0.98 * pairs);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(mean_error_is_within_five_percent),
                                       cmocka_unit_test(clear_winners_agree)};
    return cmocka_run_group_tests(tests, run_cases, NULL);
}
