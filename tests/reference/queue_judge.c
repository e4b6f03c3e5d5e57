#include "tests/reference/queue_judge.h"

#include <stdio.h>
#include <stdlib.h>

#include "tests/reference/queue_cases.h"
#include "tests/reference/queue_simulator.h"

double larger_ratio(double a, double b)
{
    return fmax(a / b, b / a);
}

ww_queue_estimate estimate_of(const ww_graph *graph, const ww_queue_settings *settings,
                              ww_queue_policy policy)
{
    ww_queue_plan plan;
    ww_queue_estimate estimate;
    ww_error error;
    if (!ww_queue_plan_init(&plan, graph, &error) ||
        !ww_estimate_queues(&plan, settings, &policy, 1, &estimate, &error)) {
        abort();
    }
    ww_queue_plan_free(&plan);
    return estimate;
}

void judge_queue_cases(int cases, int placements, queue_verdict verdicts[WW_QUEUE_POLICY_COUNT])
{
    for (int p = 0; p < WW_QUEUE_POLICY_COUNT; p++) {
        verdicts[p] = (queue_verdict){0};
    }
#pragma omp parallel for schedule(dynamic)
    for (int i = 0; i < cases; i++) {
        queue_case c = draw_queue_case(i % CASE_KIND_COUNT, FIRST_JUDGED_SEED + i);
        for (int p = 0; p < WW_QUEUE_POLICY_COUNT; p++) {
            ww_queue_estimate e = estimate_of(&c.graph, &c.settings, p);
            simulated_graph truth =
                simulate_graph(&c.graph, &c.settings, p, FIRST_JUDGED_SEED + i, placements);
            bool is_flagged = e.outcomes.slow_share > 0;
            bool is_between = is_flagged &&
                              truth.makespan_us >= e.outcomes.fastest_us * (1 - 1e-9) &&
                              truth.makespan_us <= e.outcomes.slowest_us;
            double ratio = is_between ? 1 : larger_ratio(e.makespan_us, truth.makespan_us);
#pragma omp critical
            {
                queue_verdict *v = &verdicts[p];
                v->mean_ratio += ratio / cases;
                v->worst_ratio = fmax(v->worst_ratio, ratio);
                v->mean_idle_error += fabs(e.idle_share - truth.idle_share) / cases;
                v->flagged += is_flagged;
                v->simulated += e.placements > 0;
                if (!(ratio <= 1.25)) {
                    printf("%s gives %.0f us for %.0f on %s\n", ww_queue_policy_names[p],
                           e.makespan_us, truth.makespan_us, c.text);
                }
            }
        }
        ww_graph_free(&c.graph);
    }
}
