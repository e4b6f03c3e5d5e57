// Which inputs each output of a kernel is made from. Two launch shapes that write the same places
// may still put other values there, as a sum over one warp does in a block of four.
#ifndef WW_DATA_CODE_PROVENANCE_H
#define WW_DATA_CODE_PROVENANCE_H

#include "data/code/run/run.h"

typedef enum ww_provenance {
    WW_SAME_INPUTS,
    WW_OTHER_INPUTS,
    WW_NOT_FOLLOWED // the blocks are too long, or copy asynchronously
} ww_provenance;

// Follows the smallest box of threads that is whole blocks in both, in the middle of the grid.
ww_provenance ww_compare_provenance(const ww_run_request *original, const ww_run_request *other);

#endif
