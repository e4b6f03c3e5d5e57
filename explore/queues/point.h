// The answer at one point of a study, under each policy.
#ifndef WW_EXPLORE_QUEUES_POINT_H
#define WW_EXPLORE_QUEUES_POINT_H

#include "explore/queues/study.h"
#include "model/queues/arrivals.h"

typedef struct ww_queue_point {
    uint64_t number;
    size_t places[WW_QUEUE_KNOB_COUNT]; // on the study's own axes
    uint64_t kernel_point;              // in its space
    double value[WW_QUEUE_KNOB_COUNT];  // in force; unknown where a knob has no effect
    ww_queue_settings settings;
    ww_gpu gpu; // its name is "" where there is none
    bool is_amd;
    bool is_real; // a GPU or a trace is meant, so the shared policy applies

    int tasks, levels, streams;
    int tasks_without_footprint, tasks_from_profiles;
    const char *cannot_launch; // a kernel's name; there are no estimates then
    ww_arrivals request;       // its rate is unknown unless arrivals are open

    int policy_count;
    ww_queue_policy policies[WW_QUEUE_POLICY_COUNT];
    ww_queue_estimate estimates[WW_QUEUE_POLICY_COUNT];
    ww_arrival_estimate arrivals[WW_QUEUE_POLICY_COUNT];

    double unexplained_us; // what a trace's unexplained gaps add, under shared queues

    // Where shared queues cost time: the fewest connections that do about as well as any.
    int enough_connections;
    double enough_makespan_us;
} ww_queue_point;

// The knob's value at the point, with `fallback` as its default. It is noted as in force.
double ww_queue_point_choose(const ww_queue_study *study, ww_queue_point *point, ww_queue_knob knob,
                             double fallback);

#endif
