// What a prediction takes for granted, and where it is outside the model.
#ifndef WW_MODEL_QUESTION_ASSUMPTIONS_H
#define WW_MODEL_QUESTION_ASSUMPTIONS_H

#include "model/question/job.h"

// In the order in which they are reported.
typedef enum ww_assumption {
    WW_ASSUMES_OUT_OF_BOUNDS,
    WW_ASSUMES_DEBUG_BUILD,
    WW_ASSUMES_DISAGREEMENT,
    WW_ASSUMES_IMPOSSIBLE_GPU,
    WW_ASSUMES_AMD,
    WW_ASSUMES_PARTITION,
    WW_ASSUMES_CLUSTERS,
    WW_ASSUMES_HOST_MEMORY,
    WW_ASSUMES_DIVERGENCE,
    WW_ASSUMES_SCATTER,
    WW_ASSUMES_FEW_WARPS,
    WW_ASSUMES_ASYNC_PIPELINE,
    WW_ASSUMES_NO_TENSOR_CORES,
    WW_ASSUMES_FORCED_CARVEOUT,
    WW_ASSUMES_ANY_BLOCK_SIZE,
    WW_ASSUMES_SAME_SHARED_MEMORY,
    WW_ASSUMES_SAME_REUSE,
    WW_ASSUMES_GRID_STRIDE,
    WW_ASSUMES_SCALED_WORK,
    WW_ASSUMES_ESTIMATED_SPILLS,
    WW_ASSUMES_SAME_CODE,
    WW_ASSUMES_SAME_SPILLS,
    WW_ASSUMES_REWRITE,
    WW_ASSUMES_DEFAULT_SHAPE,
    WW_ASSUMES_DEFAULT_UNIFORM_SHARE,
    WW_ASSUMES_DEFAULT_REPLICATION,
    WW_ASSUMES_DEFAULT_INDICES,
    WW_ASSUMES_OTHER_HARDWARE,
    WW_ASSUMES_DEFAULT_PHASES,
    WW_ASSUMES_ESTIMATED_GPU,
    WW_ASSUMES_RETIRED_CONSTANT,
    WW_ASSUMES_INSTRUCTIONS,
    WW_ASSUMES_MIX,
    WW_ASSUMES_UNKNOWN_OPCODES,
    WW_ASSUMES_TRAFFIC,
    WW_ASSUMES_BARRIERS,
    WW_ASSUMES_BLIND,
    WW_ASSUMES_RESIDUAL,
    WW_ASSUMPTION_COUNT
} ww_assumption;

// Those up to here are warnings, with which a report begins.
enum { WW_WARNING_COUNT = WW_ASSUMES_IMPOSSIBLE_GPU + 1 };

// A bit for each ww_assumption.
uint64_t ww_assumptions_of(const ww_job *job);

static inline bool ww_assumes(uint64_t assumptions, ww_assumption assumption)
{
    return (assumptions >> assumption) & 1U;
}

enum { WW_SENTENCE_BYTES = 320 };

// Writes the prediction's assumptions as sentences, one a call: start with *cursor at 0 and go on
// until it returns false.
bool ww_next_assumption(const ww_prepared *prepared, const ww_prediction *prediction, int *cursor,
                        char sentence[WW_SENTENCE_BYTES]);

#endif
