// Which builds of a source a space can ask about.
#ifndef WW_EXPLORE_SPACE_BUILD_TARGETS_H
#define WW_EXPLORE_SPACE_BUILD_TARGETS_H

#include "data/code/build/source.h"
#include "explore/space/space.h"

// An axis with no more caps than this is not worth pruning.
enum { WW_FEW_CAPS = 12 };

// Neither a compiler nor the model is strictly monotone, so this many caps under a winner are
// tried.
enum { WW_CAPS_UNDER_WINNER = 4 };

enum { WW_MOST_REGS = 255, WW_MOST_TARGETS = 256 };

typedef enum ww_caps_built {
    WW_CAPS_ASKED,  // every one that the space names
    WW_CAPS_PRUNED, // the tops of the occupancy steps, or those named where they are few
    WW_CAPS_EVERY,  // those named or, where none is varied, all
} ww_caps_built;

typedef struct ww_cap_choice {
    ww_caps_built built;
    int looks_under; // 0, or the cap of a winner that spills
} ww_cap_choice;

typedef struct ww_build_targets {
    ww_source_targets targets; // it points into the rest
    ww_gpu gpus[WW_MOST_TARGETS];
    ww_block_shape blocks[WW_MOST_TARGETS];
    int caps[WW_MOST_REGS];
} ww_build_targets;

// `launch` is what factors are relative to, or NULL where it is not yet known. The caller frees
// the result, which is NULL on failure.
ww_build_targets *ww_build_targets_of(const ww_space *space, const ww_source_options *source,
                                      const ww_cap_choice *caps, const ww_launch *launch,
                                      ww_error *error);

#endif
