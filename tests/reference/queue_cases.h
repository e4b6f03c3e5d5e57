// Seeded graphs and settings on which the queue model is compared with its oracle.
#ifndef WW_TESTS_QUEUE_CASES_H
#define WW_TESTS_QUEUE_CASES_H

#include "model/queues/arrivals.h"
#include "model/queues/graph.h"

typedef struct queue_case {
    ww_graph graph; // the caller frees it
    ww_queue_settings settings;
    char text[256]; // what was drawn, for a failure's message
} queue_case;

typedef enum queue_case_kind {
    CASE_QUEUED,   // 100 tasks or more, all submitted at the start
    CASE_SMALL,    // the same with fewer tasks
    CASE_TRICKLED, // 100 or more, that the host submits one at a time
    CASE_BURSTY,   // any number, in bursts, at a pace near that at which the queues can take them
    CASE_KIND_COUNT
} queue_case_kind;

queue_case draw_queue_case(queue_case_kind kind, unsigned long seed);

typedef struct arrival_case {
    ww_arrivals arrivals; // at 5 to 80% of the rate that the places to run in can serve
    ww_queue_settings settings;
    char text[256];
} arrival_case;

arrival_case draw_arrival_case(ww_queue_policy policy, unsigned long seed);

#endif
