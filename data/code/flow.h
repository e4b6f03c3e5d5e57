// A kernel's basic blocks and loops, and how often each block runs given the loops' trip counts.
#ifndef WW_DATA_CODE_FLOW_H
#define WW_DATA_CODE_FLOW_H

#include "data/code/listing.h"

typedef struct ww_flow_block {
    int first; // its instructions are first to end - 1
    int end;
    int first_edge;
    int edge_count;
    int loop; // the innermost one that holds it, or WW_UNSET
    int rank; // its place in `order`, or WW_UNSET where it cannot be reached
} ww_flow_block;

typedef struct ww_flow_edge {
    int from;
    int to;
    int leaves;   // the outermost loop that it leaves, or WW_UNSET
    double share; // of its block's runs or, where it leaves a loop, of that loop's entries
    bool is_call;
} ww_flow_edge;

typedef struct ww_flow_loop {
    int header; // a block
    int parent; // a later loop, or WW_UNSET
} ww_flow_loop;

typedef struct ww_flow {
    int block_count;
    int edge_count;
    int loop_count;
    int reached_count;
    ww_flow_block *blocks; // by address
    ww_flow_edge *edges;
    ww_flow_loop *loops;
    int *order; // reverse postorder: an edge to a block that is no later closes a loop
} ww_flow;

// Free the flow after a failure too.
bool ww_flow_of(const ww_listing *listing, ww_flow *flow, ww_error *error);
void ww_flow_free(ww_flow *flow);

// Runs of each block for one warp. `trips` is iterations for each entry, a value a loop.
void ww_flow_runs(const ww_flow *flow, const double *trips, double *runs);

#endif
