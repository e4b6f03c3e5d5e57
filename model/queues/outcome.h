// What the queue model answers.
#ifndef WW_MODEL_QUEUES_OUTCOME_H
#define WW_MODEL_QUEUES_OUTCOME_H

#include "model/queues/settings.h"

// Where some placements of the tasks in queues take several times as long as the others.
typedef struct ww_queue_outcomes {
    double slow_share; // of placements; 0 where there is one outcome
    double fastest_us, slowest_us;
} ww_queue_outcomes;

// What one method gives.
typedef struct ww_queue_timing {
    double makespan_us;
    double busy_us;      // with a task on the GPU
    double mean_wait_us; // from ready until finished, less the task's own time
    double max_wait_us;
    int placements; // simulated; 0 for the model
    ww_queue_outcomes outcomes;
} ww_queue_timing;

// Each part is what the makespan grows by when that constraint joins those before it.
typedef enum ww_queue_cause {
    WW_CAUSE_CRITICAL_PATH,
    WW_CAUSE_HOST_SUBMISSION,
    WW_CAUSE_PACKET_DELAY,
    WW_CAUSE_CAPACITY,
    WW_CAUSE_FALSE_DEPENDENCY,
    WW_CAUSE_QUEUE_MAPPING,
    WW_QUEUE_CAUSE_COUNT
} ww_queue_cause;

extern const char *const ww_queue_cause_names[WW_QUEUE_CAUSE_COUNT];

// A loss below this share of the makespan is not named as a cause.
#define WW_NOTABLE_SHARE 0.05

typedef struct ww_queue_estimate {
    ww_queue_policy policy;
    ww_queue_cause cause; // the largest loss; the critical path if little is lost
    double makespan_us;
    double idle_share;   // of the makespan, with no task on the GPU
    double mean_wait_us; // from ready until finished, less the task's own time
    double max_wait_us;
    double part_us[WW_QUEUE_CAUSE_COUNT]; // they sum to the makespan
    int placements;                       // simulated; 0 for the model
    bool is_validated; // false where the model answers outside the range that it was judged on
    ww_queue_outcomes outcomes;
} ww_queue_estimate;

#endif
