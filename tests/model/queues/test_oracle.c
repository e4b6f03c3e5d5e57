// The queue model against its simulators. QUEUE_CASES=N judges open arrivals on more cases, with
// longer runs; tests/bench/bench_queue_oracle.c does so for graphs.
#include <gsl/gsl_statistics_double.h>
#include <stdio.h>

#include "tests/reference/queue_arrival_simulator.h"
#include "tests/reference/queue_cases.h"
#include "tests/reference/queue_judge.h"
#include "tests/reference/queue_simulator.h"
#include "tests/support/testing.h"

enum { CASES = 160, PLACEMENTS = 24, MAX_CASES = 5000 };

typedef struct errors {
    double values[MAX_CASES];
    int count;
} errors;

typedef struct summary {
    double mean, median, worst;
} summary;

static int cases_or(int usual)
{
    const char *text = getenv("QUEUE_CASES");
    return text ? (int)ww_clamp(strtod(text, NULL), 1, MAX_CASES) : usual;
}

static summary summarise(const char *policy, const char *what, errors *e)
{
    size_t count = (size_t)e->count;
    int beyond = 0;
    for (int i = 0; i < e->count; i++) {
        beyond += e->values[i] > 0.25;
    }
    summary s = {.mean = gsl_stats_mean(e->values, 1, count),
                 .worst = gsl_stats_max(e->values, 1, count)};
    s.median = gsl_stats_median(e->values, 1, count);
    printf("%-9s %-10s mean %5.1f%%, median %4.1f%%, worst %5.1f%%; %d of %d beyond 25%%\n", policy,
           what, 100 * s.mean, 100 * s.median, 100 * s.worst, beyond, e->count);
    return s;
}

static void default_answers_are_within_a_quarter_of_the_oracle(void **state)
{
    queue_verdict verdicts[WW_QUEUE_POLICY_COUNT];
    judge_queue_cases(CASES, PLACEMENTS, verdicts);
    for (int p = 0; p < WW_QUEUE_POLICY_COUNT; p++) {
        assert_true(verdicts[p].worst_ratio <= 1.25);
        assert_true(verdicts[p].flagged <= CASES / 20);
        assert_true(verdicts[p].mean_idle_error <= 0.03);
    }
}

// These leave nothing to chance, so the two simulations must agree to rounding.
static void simulated_priorities_equal_the_oracle(void **state)
{
    for (unsigned long seed = 1; seed <= 300; seed++) {
        queue_case c = draw_queue_case(seed % CASE_KIND_COUNT, seed);
        c.settings.method = WW_METHOD_SIMULATION;
        for (ww_queue_policy p = WW_QUEUES_QP_TOUT; p <= WW_QUEUES_QP_IMM; p++) {
            ww_queue_estimate estimate = estimate_of(&c.graph, &c.settings, p);
            simulated_graph truth = simulate_graph(&c.graph, &c.settings, p, seed, 1);
            assert_int_equal(estimate.placements, 1);
            require(larger_ratio(estimate.makespan_us, truth.makespan_us) < 1 + 1e-6 &&
                        fabs(estimate.idle_share - truth.idle_share) < 1e-6,
                    "%s", c.text);
        }
        ww_graph_free(&c.graph);
    }
}

static void open_arrivals_are_within_10_percent_below_80_percent_load(void **state)
{
    static errors mean, tail;
    int requests = getenv("QUEUE_CASES") ? 1000000 : 200000;
    for (ww_queue_policy p = WW_QUEUES_SHARED; p <= WW_QUEUES_RR_BLIND; p++) {
        mean.count = tail.count = cases_or(100) / 5;
#pragma omp parallel for schedule(dynamic)
        for (int i = 0; i < mean.count; i++) {
            arrival_case c = draw_arrival_case(p, FIRST_JUDGED_SEED + i);
            ww_arrival_estimate estimate = ww_estimate_arrivals(&c.arrivals, &c.settings, p);
            simulated_waits truth =
                simulate_arrivals(&c.arrivals, &c.settings, p, FIRST_JUDGED_SEED + i, requests);
            mean.values[i] = larger_ratio(estimate.mean_wait_us, truth.mean_us) - 1;
            // Where under 1% wait at all, the tail is 0 but for rounding.
            tail.values[i] =
                fabs(estimate.p99_wait_us - truth.p99_us) / ww_max(truth.p99_us, truth.mean_us);
            if (mean.values[i] > 0.10) {
                printf("%s is %.0f%% off on %s\n", ww_queue_policy_names[p], 100 * mean.values[i],
                       c.text);
            }
        }
        assert_true(summarise(ww_queue_policy_names[p], "mean wait", &mean).worst <= 0.10);
        assert_true(summarise(ww_queue_policy_names[p], "99% wait", &tail).mean <= 0.10);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(default_answers_are_within_a_quarter_of_the_oracle),
        cmocka_unit_test(simulated_priorities_equal_the_oracle),
        cmocka_unit_test(open_arrivals_are_within_10_percent_below_80_percent_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
