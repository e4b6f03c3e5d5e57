// A kernel that is ready for what-ifs: its workload, and what anchoring found.
#ifndef WW_MODEL_QUESTION_PREPARED_H
#define WW_MODEL_QUESTION_PREPARED_H

#include "model/kernel/features.h"
#include "model/kernel/workload.h"
#include "model/question/config.h"
#include "model/question/evidence.h"
#include "model/question/spills.h"

typedef enum ww_mode {
    WW_ANCHORED, // on the measured time; blind where the profile has none
    WW_BLIND
} ww_mode;

// What anchoring fits. Each is 1 when blind.
typedef struct ww_tuning {
    double dependency_scale; // on waits for arithmetic and shared memory
    double memory_scale;     // on waits for global memory: the inverse of memory-level parallelism
    double skew_scale;
    double overhead_scale;
    double residual;                        // measured over modelled time, after those
    double station_scale[WW_STATION_COUNT]; // on each station's service
} ww_tuning;

static inline ww_tuning ww_no_tuning(void)
{
    ww_tuning tuning = {1, 1, 1, 1, 1, {0}};
    for (int station = 0; station < WW_STATION_COUNT; station++) {
        tuning.station_scale[station] = 1;
    }
    return tuning;
}

// What limits the profiled point.
typedef struct ww_limiters {
    ww_bottleneck modelled;
    ww_bottleneck measured; // WW_BOTTLENECK_COUNT where the profile does not tell
    bool is_overruled;      // the modelled one cannot be the cause of what was measured
    double busiest_load;    // the model's
} ww_limiters;

// Where the profile was taken: what its cache behaviour is relative to.
typedef struct ww_origin {
    int cc_major;
    int cc_minor;
    int sm_count;
    int warp_size;
    int smem_per_sm_bytes;
    int l1_bytes;
    double l2_bytes;
    double resident_warps;
    ww_misses misses; // by the profile's reuse, where it has any
} ww_origin;

// Plain data: it may be copied, and shared between threads. It borrows the profile's pointers.
typedef struct ww_prepared {
    ww_profile profile;
    ww_workload work;
    ww_register_model registers;
    ww_origin origin;
    ww_tuning tuning;
    unsigned features; // a bit for each ww_feature
    bool anchored;
    int forced_carveout_bytes; // the recorded size if it is below the driver's choice, or WW_UNSET
    int chosen_carveout_bytes; // the driver's choice
    // Below 1 where the measurement beat a station's modelled service, or its peak rate. Its counts
    // are then too high, and those of the other stations are not.
    double service_scale[WW_STATION_COUNT];
    double peak_scale[WW_STATION_COUNT];
    ww_limiters limiters;
    ww_disagreement disagreement;
    ww_prediction baseline; // the profiled point, on the profile's own GPU
} ww_prepared;

#endif
