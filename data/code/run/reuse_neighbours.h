// A block from the middle of the grid, and which of the blocks before it touch its sectors.
#ifndef WW_DATA_CODE_RUN_REUSE_NEIGHBOURS_H
#define WW_DATA_CODE_RUN_REUSE_NEIGHBOURS_H

#include "data/code/run/arguments.h"
#include "data/code/run/reuse_block.h"

// Runs one block, by its place in launch order, into the stream, and counts nothing. It may
// extrapolate loops. False where the block cannot be run, or the budget is spent.
typedef bool ww_block_runner(long long block, ww_stream *stream, void *context);

typedef struct ww_reuse_request {
    long long grid[3];
    const ww_listing *listing;
    const ww_arguments *arguments;
    ww_block_runner *run;
    void *context;
    double mean_bytes; // of global memory that a block's threads access
} ww_reuse_request;

// One step back along an axis, or that and one forward along a faster one. Nearest first.
typedef enum ww_neighbour {
    WW_BACK_X,
    WW_BACK_Y_ON_X,
    WW_BACK_Y,
    WW_BACK_Z_ON_Y,
    WW_BACK_Z_ON_X,
    WW_BACK_Z,
    WW_NEIGHBOURS
} ww_neighbour;

typedef struct ww_survey {
    const ww_reuse_request *request;
    ww_stream *stream;
    ww_cut cut;
    long long place[3];
    ww_block_reuse
        block; // with its lines in order; it has no lines where none that was tried touches memory
    unsigned everyone; // the neighbours' bits of a sector that every block touches
    // How many blocks in a row along each axis touch the same part of a region.
    double run_blocks[3][WW_REGIONS];
    // After how many blocks a region that no neighbour shares is touched again; 0 where not found.
    double period_blocks[WW_REGIONS];
} ww_survey;

// NULL where there is no memory.
ww_survey *ww_survey_of(const ww_reuse_request *request);
void ww_survey_free(ww_survey *survey);

// Infinite where it is no buffer.
double ww_region_bytes(const ww_survey *survey, int region);

double ww_neighbour_lag_blocks(const ww_survey *survey, ww_neighbour neighbour);

// Of the grid's blocks, those for which that neighbour is there, and is the next to count of the
// ones in `touching`.
double ww_neighbour_share(const ww_survey *survey, ww_neighbour neighbour, unsigned touching,
                          int region);

#endif
