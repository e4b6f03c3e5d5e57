// Open arrivals, as in serving: requests of one length come at random, each to a random queue. A
// queue serves one at a time, and only while it is mapped.
#ifndef WW_MODEL_QUEUES_ARRIVALS_H
#define WW_MODEL_QUEUES_ARRIVALS_H

#include "model/queues/outcome.h"

typedef struct ww_arrivals {
    double rate_per_s; // over all queues
    double time_us;    // of one request
    double warps;
} ww_arrivals;

// A wait is the time from arrival to completion, less the request's own time. The waits are
// unknown where the load is 1 or more.
typedef struct ww_arrival_estimate {
    ww_queue_policy policy;
    double load; // the rate over the unstable rate
    double unstable_rate_per_s;
    double idle_share; // of the time of the queues that can run at once
    double mean_wait_us;
    double p95_wait_us;
    double p99_wait_us;
    ww_queue_cause limit; // what sets the unstable rate; the critical path for the queues' number
} ww_arrival_estimate;

// For shared and rr-blind, the two that hardware has.
ww_arrival_estimate ww_estimate_arrivals(const ww_arrivals *arrivals,
                                         const ww_queue_settings *settings, ww_queue_policy policy);

#endif
