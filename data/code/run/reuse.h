// Finds how a launch reuses memory, from the address streams of a few of its blocks. The method is
// in docs/internals/caches.md.
#ifndef WW_DATA_CODE_RUN_REUSE_H
#define WW_DATA_CODE_RUN_REUSE_H

#include "data/code/run/reuse_stream.h"

// Runs one block, by its place in launch order, into the stream, and counts nothing. It may
// extrapolate loops. False where the block cannot be run, or the budget is spent.
typedef bool ww_block_runner(long long block, ww_stream *stream, void *context);

#endif
