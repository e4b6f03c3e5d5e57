// The queue model against its simulators. Seeds below 2000000 are for development; those here were
// not looked at until the model was fixed. QUEUE_CASES=N judges on more of them, with longer runs.
#include <gsl/gsl_statistics_double.h>
#include <stdio.h>

#include "model/queues/estimate.h"
#include "tests/reference/queue_arrival_simulator.h"
#include "tests/reference/queue_cases.h"
#include "tests/reference/queue_simulator.h"
#include "tests/support/testing.h"

enum { FIRST_SEED = 2000001, MAX_CASES = 5000, POLICIES = WW_QUEUE_POLICY_COUNT };
static const ww_queue_policy policies[POLICIES] = {0, 1, 2, 3, 4, 5};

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

static void judge_graphs(queue_case_kind kind, int cases, summary makespans[POLICIES],
                         summary idles[POLICIES])
{
    static errors makespan[POLICIES], idle[POLICIES];
    int runs = getenv("QUEUE_CASES") ? 64 : 16;
#pragma omp parallel for schedule(dynamic)
    for (int i = 0; i < cases; i++) {
        queue_case c = draw_queue_case(kind, FIRST_SEED + i);
        ww_queue_plan plan;
        ww_queue_estimate estimates[POLICIES];
        ww_error error;
        if (!ww_queue_plan_init(&plan, &c.graph, &error) ||
            !ww_estimate_queues(&plan, &c.settings, policies, POLICIES, estimates, &error)) {
            abort();
        }
        for (int p = 0; p < POLICIES; p++) {
            simulated_graph truth = simulate_graph(&c.graph, &c.settings, p, FIRST_SEED + i, runs);
            makespan[p].values[i] = fabs(estimates[p].makespan_us / truth.makespan_us - 1);
            idle[p].values[i] = fabs(estimates[p].idle_share - truth.idle_share);
            if (kind == CASE_QUEUED && makespan[p].values[i] > 0.25) {
                printf("%s is %.0f%% off on %s\n", ww_queue_policy_names[p],
                       100 * makespan[p].values[i], c.text);
            }
        }
        ww_queue_plan_free(&plan);
        ww_graph_free(&c.graph);
    }
    for (int p = 0; p < POLICIES; p++) {
        makespan[p].count = idle[p].count = cases;
        makespans[p] = summarise(ww_queue_policy_names[p], "makespan", &makespan[p]);
        idles[p] = summarise(ww_queue_policy_names[p], "idle share", &idle[p]);
    }
}

static void makespans_are_within_10_percent_on_average_and_25_at_worst(void **state)
{
    summary makespans[POLICIES], idles[POLICIES];
    judge_graphs(CASE_QUEUED, cases_or(200), makespans, idles);
    for (int p = 0; p < POLICIES; p++) {
        assert_true(makespans[p].mean <= 0.10 && makespans[p].worst <= 0.25);
        assert_true(idles[p].mean <= 0.06);
    }
}

// Here a few turns of luck decide the makespan, so the worst case has no bound.
static void small_graphs_are_within_10_percent_on_average(void **state)
{
    summary makespans[POLICIES], idles[POLICIES];
    judge_graphs(CASE_SMALL, cases_or(100), makespans, idles);
    for (int p = 0; p < POLICIES; p++) {
        assert_true(makespans[p].mean <= 0.10);
    }
}

static void graphs_submitted_over_time_are_within_10_percent_at_the_median(void **state)
{
    summary makespans[POLICIES], idles[POLICIES];
    judge_graphs(CASE_TRICKLED, cases_or(40), makespans, idles);
    for (int p = 0; p < POLICIES; p++) {
        assert_true(makespans[p].median <= 0.10);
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
            arrival_case c = draw_arrival_case(p, FIRST_SEED + i);
            ww_arrival_estimate estimate = ww_estimate_arrivals(&c.arrivals, &c.settings, p);
            simulated_waits truth =
                simulate_arrivals(&c.arrivals, &c.settings, p, FIRST_SEED + i, requests);
            mean.values[i] = fabs(estimate.mean_wait_us / truth.mean_us - 1);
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
        cmocka_unit_test(makespans_are_within_10_percent_on_average_and_25_at_worst),
        cmocka_unit_test(small_graphs_are_within_10_percent_on_average),
        cmocka_unit_test(graphs_submitted_over_time_are_within_10_percent_at_the_median),
        cmocka_unit_test(open_arrivals_are_within_10_percent_below_80_percent_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
