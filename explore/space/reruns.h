// A launch's code, run again for each other build, shape and GPU that a space asks about, so that
// those points are counted and not estimated.
#ifndef WW_EXPLORE_SPACE_RERUNS_H
#define WW_EXPLORE_SPACE_RERUNS_H

#include "explore/space/launch.h"

enum { WW_DIFFERENCE_BYTES = 240 };

typedef struct ww_rerun {
    const ww_gpu *gpu;
    int regs_cap; // of its rung; 0 for a listing
    ww_shape shape;
    int smem_added_bytes; // dynamic, where a larger block overruns the launch's own
    bool is_proof;        // nothing was guessed, and its data could be followed
    bool is_followed;     // where the code alone did not show that the work is the same
    char difference[WW_DIFFERENCE_BYTES]; // from the launch's own work; "" where there is none
    ww_prepared_launch *launch;           // NULL where it differs, or cannot be predicted
} ww_rerun;

typedef struct ww_reruns {
    size_t count;
    ww_rerun *list; // the first is the launch itself
} ww_reruns;

// The run of the launch's own build in that shape, or NULL.
const ww_rerun *ww_rerun_of_shape(const ww_prepared_launch *launch, const ww_scenario *scenario);

// The run to predict the scenario from, or NULL for the launch itself. `has_cap` says whether it
// is of the scenario's cap too.
const ww_rerun *ww_rerun_for(const ww_prepared_launch *launch, const ww_scenario *scenario,
                             bool *has_cap);

// What is left of the scenario for such a run, which has its shape already.
ww_config ww_rerun_config(const ww_scenario *scenario, bool has_cap);

// The scenario's shape needs this much more dynamic shared memory than the launch has.
int ww_smem_added_bytes(const ww_prepared_launch *launch, const ww_scenario *scenario);

// Grids of whole waves: the two around the prediction's own, and then a few smaller ones.
enum { WW_NEAREST_GRIDS = 2, WW_USUAL_GRIDS = 5 };
int ww_usual_grids(const ww_prediction *prediction, int64_t grids[WW_USUAL_GRIDS]);

// The cap of the build that answers for a cap, or WW_UNSET between two builds.
int ww_cap_built(const ww_spill_ladder *ladder, int cap);

// The cap of the rung that a launch has where no cap is set; 0 without a ladder.
int ww_own_cap(const ww_prepared_launch *launch, const ww_spill_ladder *ladder);

// The cap that gives the scenario another real build than the source as written has; or 0.
int ww_other_build(const ww_prepared_launch *launch, const ww_scenario *scenario);

#endif
