// What each output of a kernel is made from. Two launch shapes that write the same places may still
// put other values there, as a sum over one warp does in a block of four.
#ifndef WW_DATA_CODE_PROVENANCE_H
#define WW_DATA_CODE_PROVENANCE_H

#include "data/code/run/run.h"

typedef enum ww_provenance {
    WW_SAME_INPUTS,
    WW_NOT_FOLLOWED, // the blocks are too long, or move data out of sight
    WW_OTHER_INPUTS
} ww_provenance;

// Each takes the instructions that the original's warps execute in all, to know what it can afford.

// For another block over the same threads. It follows the smallest box of threads that is whole
// blocks in both, in the middle of the grid and at its ends.
ww_provenance ww_compare_blocks(const ww_run_request *original, const ww_run_request *other,
                                double instructions);

// For another number of threads along x. Small launches are followed whole. Of larger ones, it
// follows the first block's work in the smaller grid and in one twice as wide.
ww_provenance ww_compare_grids(const ww_run_request *original, const ww_run_request *other,
                               double instructions);

#endif
