// The queueing hardware and its policies. docs/internals/queues.md gives the mechanisms.
#ifndef WW_MODEL_QUEUES_SETTINGS_H
#define WW_MODEL_QUEUES_SETTINGS_H

#include "model/base/numbers.h"

// Two sums that differ by less than this share are equal but for rounding.
#define WW_ROUNDING 1e-12

typedef enum ww_queue_policy {
    WW_QUEUES_SHARED, // streams share a fixed set of queues, as in CUDA and HIP
    WW_QUEUES_RR_BLIND,
    WW_QUEUES_RR_TOUT,
    WW_QUEUES_RR_IMM,
    WW_QUEUES_QP_TOUT,
    WW_QUEUES_QP_IMM,
    WW_QUEUE_POLICY_COUNT
} ww_queue_policy;

// Ends in NULL.
extern const char *const ww_queue_policy_names[WW_QUEUE_POLICY_COUNT + 1];

static inline bool ww_queue_policy_rotates(ww_queue_policy policy)
{
    return policy >= WW_QUEUES_RR_BLIND && policy <= WW_QUEUES_RR_IMM;
}

typedef enum ww_queue_method {
    WW_METHOD_AUTO, // the model where it is validated, else the simulation
    WW_METHOD_MODEL,
    WW_METHOD_SIMULATION,
    WW_QUEUE_METHOD_COUNT
} ww_queue_method;

// Ends in NULL.
extern const char *const ww_queue_method_names[WW_QUEUE_METHOD_COUNT + 1];

typedef struct ww_queue_settings {
    int queues;             // software queues; streams, for a graph that names none
    int slots;              // queues mapped at once
    double quantum_us;      // between the end of one timed swap and the next
    double swap_us;         // from mapping a queue until it can dispatch
    double packet_us;       // a queue's time on one task that is ready
    double capacity_warps;  // resident on the whole GPU; 0 for no limit
    bool cold_start;        // qp-tout: the slots hold none of the graph's queues at first
    int connections;        // shared: the hardware queues
    bool barrier_bit;       // shared: a task waits for the one ahead to finish, not just to start
    bool shared_rotates;    // shared: connections beyond the slots take turns, as under rr-blind
    ww_queue_method method; // for the time-sliced policies
} ww_queue_settings;

// The hardware queues that so many streams open; 0 streams stands for `queues`.
static inline int ww_shared_queues(const ww_queue_settings *settings, int streams)
{
    return ww_min_int(streams > 0 ? streams : settings->queues, settings->connections);
}

// Whether some queues have to wait for a slot.
static inline bool ww_is_oversubscribed(const ww_queue_settings *settings, ww_queue_policy policy,
                                        int streams)
{
    if (policy == WW_QUEUES_SHARED) {
        return settings->shared_rotates && ww_shared_queues(settings, streams) > settings->slots;
    }
    return settings->queues > settings->slots;
}

#endif
