// Whether a kernel is known to keep working under another block, grid or register cap.
#ifndef WW_EXPLORE_SPACE_LEGALITY_H
#define WW_EXPLORE_SPACE_LEGALITY_H

#include "explore/space/launch.h"

typedef enum ww_legality_kind {
    WW_LEGAL,
    WW_NEEDS_REWRITE, // it may build and launch, but nothing shows that it computes the same
    WW_IMPOSSIBLE     // it does not build, or does not launch
} ww_legality_kind;

typedef struct ww_legality {
    ww_legality_kind kind;
    const char *why; // a clause, such as "the kernel uses shared memory"; "" where it is legal
} ww_legality;

// Against the launch as it was profiled. The GPU's own limits are the prediction's to tell. It
// allocates nothing, and `why` lasts as long as the launch.
ww_legality ww_legality_of(const ww_prepared_launch *launch, const ww_scenario *scenario);

// Whether a run in the scenario's shape wrote the same places from the same inputs.
bool ww_is_shown_by_run(const ww_prepared_launch *launch, const ww_scenario *scenario);

// The lowest register cap that is known to build and run.
int ww_least_legal_cap(const ww_prepared_launch *launch, const ww_scenario *scenario);

#endif
