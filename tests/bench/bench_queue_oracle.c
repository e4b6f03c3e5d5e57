// Every policy's default answer against the oracle, on 2,000 seeded workloads.
#include <stdio.h>

#include "tests/reference/queue_judge.h"
#include "tests/support/timing.h"

enum { CASES = 2000, PLACEMENTS = 64 };

int main(void)
{
    queue_verdict verdicts[WW_QUEUE_POLICY_COUNT];
    judge_queue_cases(CASES, PLACEMENTS, verdicts);
    bool met = true;
    for (int p = 0; p < WW_QUEUE_POLICY_COUNT; p++) {
        const queue_verdict *v = &verdicts[p];
        char label[80];
        snprintf(label, sizeof label, "queues: %s over the oracle, worst ratio",
                 ww_queue_policy_names[p]);
        met &= report_at_most(label, v->worst_ratio, "x", 1.25);
        met &= report_at_most("  flagged with two outcomes", 100.0 * v->flagged / CASES, "%", 5);
        report_figure("  mean error", 100 * (v->mean_ratio - 1), "%");
        report_figure("  mean error of the idle share", 100 * v->mean_idle_error, "points");
        report_figure("  simulated", 100.0 * v->simulated / CASES, "%");
    }
    return met ? 0 : 1;
}
