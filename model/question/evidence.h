// What a profile measured beside its time, in the model's terms, and where the model is at odds
// with it.
#ifndef WW_MODEL_QUESTION_EVIDENCE_H
#define WW_MODEL_QUESTION_EVIDENCE_H

#include "model/kernel/profile.h"
#include "model/machine/gpu.h"
#include "model/question/prediction.h"

// Shares of the cycles of warps that have not exited. False, and all unknown, without stall
// reasons.
bool ww_measured_stalls(const ww_measured *measured, double shares[WW_STALL_COUNT]);

// The load that the model would give a station, were it right. Unknown where the profile has none
// that compares.
double ww_expected_load(const ww_measured *measured, const ww_gpu *gpu, ww_station station);

typedef enum ww_disagreement_kind {
    WW_AGREES,
    WW_DISAGREES_ON_OCCUPANCY,
    WW_DISAGREES_ON_BOUND, // a station's counts alone need more than the measured time
    WW_DISAGREES_ON_LOAD,
    WW_DISAGREES_ON_STALL,
    WW_DISAGREES_ON_TIME // from counts alone
} ww_disagreement_kind;

// The largest, at the profiled point.
typedef struct ww_disagreement {
    ww_disagreement_kind kind;
    int subject;     // the station or the stall
    double modelled; // warps, or a share: of the measured time, or of the warps' cycles
    double measured;
    double size; // as a logarithm of time; 0 where they agree
} ww_disagreement;

// What the counts alone gave, in microseconds.
typedef struct ww_first_guess {
    double time_us; // unknown where the counts were themselves guessed
    double busy_us[WW_STATION_COUNT];
} ww_first_guess;

ww_disagreement ww_disagreement_of(const ww_measured *measured, const ww_gpu *gpu,
                                   const ww_first_guess *guess, const ww_prediction *anchored);

// `limiter` is the profile's own, or WW_BOTTLENECK_COUNT.
void ww_describe_disagreement(const ww_disagreement *disagreement, ww_bottleneck limiter,
                              char *sentence, size_t bytes);

#endif
