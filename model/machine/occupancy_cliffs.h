// What would change the occupancy of a configuration, or let it launch.
#ifndef WW_MODEL_MACHINE_OCCUPANCY_CLIFFS_H
#define WW_MODEL_MACHINE_OCCUPANCY_CLIFFS_H

#include "model/machine/occupancy.h"

// What a block can ask more or less of, at one block size.
typedef enum ww_block_resource {
    WW_NEED_REGS,
    WW_NEED_AGPRS,
    WW_NEED_SGPRS,
    WW_NEED_SMEM,
    WW_NEED_BARRIERS,
    WW_NEED_COUNT
} ww_block_resource;

// The key is the option's name; the title follows a number.
extern const ww_label ww_need_labels[WW_NEED_COUNT];

// WW_UNSET for one that is not given or that this GPU does not count.
int ww_need_of(const ww_gpu *gpu, const ww_block_needs *needs, ww_block_resource resource);

// The amount, of one resource or of threads, and what it gives. amount is WW_UNSET where none does.
typedef struct ww_cliff {
    int amount;
    int blocks_per_sm;
    double occupancy;
} ww_cliff;

// Changing one resource and nothing else.
typedef struct ww_cliffs {
    int same_from; // the amounts that give the present number of blocks
    int same_to;
    ww_cliff better; // the most that gives more blocks
    ww_cliff worse;  // the least that gives fewer
} ww_cliffs;

// The resource must not be WW_UNSET.
ww_cliffs ww_cliffs_of(const ww_gpu *gpu, const ww_block_needs *needs, ww_block_resource resource);

// Cuts one resource, or else several, as little as gives that many blocks, keeping the block size.
// False where no cut does.
bool ww_cut_needs_for(const ww_gpu *gpu, int blocks_per_sm, ww_block_needs *needs);

// The same for one block, cutting the block and the cluster too where they are past the limit.
bool ww_cut_needs_to_launch(const ww_gpu *gpu, ww_block_needs *needs);

// The largest block, of whole warps and no larger than the present one, that launches.
ww_cliff ww_largest_block(const ww_gpu *gpu, const ww_block_needs *needs);

// The block size with the highest occupancy, each block asking for the same shared memory. Of
// equals, the one nearest to 256 threads, which loads the schedulers evenly and keeps tails short.
ww_cliff ww_fullest_block(const ww_gpu *gpu, const ww_block_needs *needs);

#endif
