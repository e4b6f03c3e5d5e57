// Runs blocks on marks in place of data. Launches that compute the same leave the same marks.
#ifndef WW_DATA_CODE_MARKS_H
#define WW_DATA_CODE_MARKS_H

#include "data/code/run/run.h"

// What blocks have left in global memory, in any order.
typedef struct ww_outputs {
    uint32_t sum;     // of stores, and of atomics that add
    uint32_t product; // of other atomics
} ww_outputs;

static const ww_outputs ww_no_outputs = {.product = 1};

static inline bool ww_same_outputs(const ww_outputs *a, const ww_outputs *b)
{
    return a->sum == b->sum && a->product == b->product;
}

// Adds the outputs of the blocks from `first` up to `end` along each axis. False where they cannot
// be followed.
bool ww_mark_blocks(const ww_run_request *request, const long long first[3], const long long end[3],
                    ww_outputs *outputs);

#endif
