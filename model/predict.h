// The model's two entry points. Neither allocates, reads a file or touches a global.
#ifndef WW_MODEL_PREDICT_H
#define WW_MODEL_PREDICT_H

#include "model/interval.h"
#include "model/question/assumptions.h"
#include "model/question/prepared.h"

// Does once what is costly. `gpu` is the one that the profile was taken on.
// Fails, with the reason, for a launch that cannot be predicted. The baseline then still has the
// needs and the occupancy, if its needs.threads is not 0.
bool ww_prepare(const ww_profile *profile, const ww_gpu *gpu, ww_mode mode, ww_prepared *prepared,
                ww_error *error);

// For another build or shape of a launch that is prepared: it takes what anchoring found there.
bool ww_prepare_like(const ww_profile *profile, const ww_gpu *gpu, const ww_prepared *like,
                     ww_prepared *prepared, ww_error *error);

// The hot path.
void ww_evaluate(const ww_prepared *prepared, const ww_gpu *gpu, const ww_config *config,
                 ww_prediction *prediction);

#endif
