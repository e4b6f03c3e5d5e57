// The real ladders in data/examples/kernels/ladders.json, and the estimate's error on them.
#ifndef WW_TESTS_SPILL_LADDERS_H
#define WW_TESTS_SPILL_LADDERS_H

#include <stddef.h>

#include "model/question/spills.h"

enum { MOST_LADDERS = 128, MOST_REAL_RUNGS = 32, MOST_PAIRS = MOST_LADDERS * 512 };

typedef struct real_ladder {
    char kernel[32];
    int regs_needed;
    double branch_share;
    int rung_count;
    ww_spill_rung rungs[MOST_REAL_RUNGS]; // below the need; shares are of the uncapped build
} real_ladder;

typedef struct real_ladders {
    ww_gpu gpu;
    size_t count;
    real_ladder ladders[MOST_LADDERS];
} real_ladders;

bool read_real_ladders(const char *path, real_ladders *all);

// The estimate from a profile of that build.
ww_register_model model_of_rung(const ww_gpu *gpu, const real_ladder *ladder,
                                const ww_spill_rung *profiled, const ww_spill_constants *constants,
                                bool knows_stack);

// For one instruction of the build with no cap.
typedef struct spill_pair {
    ww_spills estimated;
    ww_spill_rung real;
} spill_pair;

// Estimates each rung from a profile of the build with no cap. Gives the pairs added.
size_t pairs_of_lowering(const ww_gpu *gpu, const real_ladder *ladder,
                         const ww_spill_constants *constants, spill_pair *pairs);

typedef enum spill_question { RAISING, RAISING_WITH_STACK, LOWERING_FURTHER } spill_question;

// Estimates each higher rung, or each lower one, from a profile of each build that spills at the
// top of an occupancy step. `needs` gets a pair of regs_used for each such profile, and *need_count
// grows.
size_t pairs_of_spilling(const ww_gpu *gpu, const real_ladder *ladder,
                         const ww_spill_constants *constants, spill_question question,
                         spill_pair *pairs, spill_pair *needs, size_t *need_count);

typedef struct spill_errors {
    double instructions;       // mean error of the whole instruction count, as a share of it
    double instructions_tenth; // the worst tenth of errors is above this
    double ignoring_spills;    // the mean error of taking a cap to cost nothing
    double accesses_factor;    // median factor between estimated and real, where real is over 1%
    double slot_bytes_factor;  // the same for the bytes of slots
} spill_errors;

spill_errors errors_of(const spill_pair *pairs, size_t count);

#endif
