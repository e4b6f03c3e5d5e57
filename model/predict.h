// The model's two entry points. Neither allocates, reads a file or touches a global.
#ifndef WW_MODEL_PREDICT_H
#define WW_MODEL_PREDICT_H

#include <stddef.h>

#include "model/base/error.h"
#include "model/kernel/profile.h"
#include "model/kernel/workload.h"
#include "model/question/config.h"
#include "model/question/prediction.h"
#include "model/question/spills.h"

typedef enum ww_mode {
    WW_ANCHORED, // on the measured time; blind where the profile has none
    WW_BLIND
} ww_mode;

// What anchoring fits. Each is 1 when blind.
typedef struct ww_tuning {
    double dependency_scale; // on waits for arithmetic and shared memory
    double memory_scale;     // on waits for global memory: the inverse of memory-level parallelism
    double traffic_scale;    // on the service time of L2 and DRAM
    double skew_scale;
    double overhead_scale;
    double residual; // measured over modelled time, after those
} ww_tuning;

static inline ww_tuning ww_no_tuning(void)
{
    return (ww_tuning){1, 1, 1, 1, 1, 1};
}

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
} ww_origin;

// Plain data: it may be copied, and shared between threads. It borrows the profile's pointers.
typedef struct ww_prepared {
    ww_profile profile;
    ww_workload work;
    ww_register_model registers;
    ww_origin origin;
    ww_tuning tuning;
    bool anchored;
    int forced_carveout_bytes; // the recorded size if it is below the driver's choice, or WW_UNSET
    int chosen_carveout_bytes; // the driver's choice
    double bound_scale;        // below 1 where the measurement beat a station's bound
    ww_prediction baseline;    // the profiled point, on the profile's own GPU
} ww_prepared;

// Does once what is costly. `gpu` is the one that the profile was taken on.
// Fails, with the reason, for a launch that cannot be predicted. The baseline then still has the
// needs and the occupancy, if its needs.threads is not 0.
bool ww_prepare(const ww_profile *profile, const ww_gpu *gpu, ww_mode mode, ww_prepared *prepared,
                ww_error *error);

// The hot path.
void ww_evaluate(const ww_prepared *prepared, const ww_gpu *gpu, const ww_config *config,
                 ww_prediction *prediction);

// Whether the difference between two predictions for one launch is inside the model's error.
bool ww_is_tie(const ww_prediction *a, const ww_prediction *b);

enum { WW_SENTENCE_BYTES = 320 };

// Writes the prediction's assumptions as sentences, one a call: start with *cursor at 0 and go on
// until it returns false.
bool ww_next_assumption(const ww_prepared *prepared, const ww_prediction *prediction, int *cursor,
                        char sentence[WW_SENTENCE_BYTES]);

#endif
