// Sets the product's default answers against the oracle.
#ifndef WW_TESTS_REFERENCE_QUEUE_JUDGE_H
#define WW_TESTS_REFERENCE_QUEUE_JUDGE_H

#include "model/queues/estimate.h"

// Lower seeds are for development.
enum { FIRST_JUDGED_SEED = 2000001 };

typedef struct queue_verdict {
    double mean_ratio, worst_ratio; // an oracle between two flagged outcomes counts as 1
    double mean_idle_error;
    int flagged, simulated;
} queue_verdict;

// An answer of half the truth is as wrong as one of twice.
double larger_ratio(double a, double b);

ww_queue_estimate estimate_of(const ww_graph *graph, const ww_queue_settings *settings,
                              ww_queue_policy policy);

// Every kind of case in turn; an rr truth is the mean of `placements`. Prints each miss.
void judge_queue_cases(int cases, int placements, queue_verdict verdicts[WW_QUEUE_POLICY_COUNT]);

#endif
