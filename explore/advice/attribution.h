// Splits the change in time between two points among its causes, by evaluating the model on
// mixtures of the two. The points may be what-ifs of one launch, or different launches.
#ifndef WW_EXPLORE_ADVICE_ATTRIBUTION_H
#define WW_EXPLORE_ADVICE_ATTRIBUTION_H

#include "explore/space/point.h"

typedef enum ww_cause {
    WW_CAUSE_INSTRUCTIONS,
    WW_CAUSE_DIVERGENCE,
    WW_CAUSE_PRECISION,
    WW_CAUSE_ACCESSES,
    WW_CAUSE_COALESCING,
    WW_CAUSE_TRAFFIC,
    WW_CAUSE_CONFLICTS,
    WW_CAUSE_ATOMICS,
    WW_CAUSE_BARRIERS,
    WW_CAUSE_SPILLS,
    WW_CAUSE_PARALLELISM,
    WW_CAUSE_SHAPE,
    WW_CAUSE_OCCUPANCY,
    WW_CAUSE_CACHES,
    WW_CAUSE_CLOCK,
    WW_CAUSE_BANDWIDTH,
    WW_CAUSE_SMS,
    WW_CAUSE_ARITHMETIC_RATES,
    WW_CAUSE_MEMORY_RATES,
    WW_CAUSE_OTHER_HARDWARE,
    // These two are settings, and are changed back before the rest are mixed.
    WW_CAUSE_WORK,
    WW_CAUSE_POLICY,
    WW_CAUSE_COUNT
} ww_cause;

// Logarithms of the time after over the time before. With `unexplained` they sum to the whole.
typedef struct ww_attribution {
    double effect[WW_CAUSE_COUNT];
    double unexplained;
} ww_attribution;

// Both points must be able to launch. The model is anchored halfway between them throughout.
ww_attribution ww_attribute(const ww_point *before, const ww_point *after);

// The causes, from the largest effect either way to the smallest.
void ww_order_causes(const ww_attribution *attribution, ww_cause order[WW_CAUSE_COUNT]);

// The point's launch and workload, before any policy.
void ww_job_of_point(const ww_point *point, ww_job *job);

// From `a` at a share of 0 to `b` at 1, in logarithms.
ww_tuning ww_tuning_between(const ww_tuning *a, const ww_tuning *b, double share);

// Of the lanes of a warp's instructions, the share that do something.
double ww_useful_lane_share(const ww_prepared *prepared);

#endif
