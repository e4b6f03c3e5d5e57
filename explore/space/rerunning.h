// Makes a launch's reruns.
#ifndef WW_EXPLORE_SPACE_RERUNNING_H
#define WW_EXPLORE_SPACE_RERUNNING_H

#include "data/code/build/source.h"
#include "explore/space/reruns.h"
#include "explore/space/space.h"

typedef struct ww_rerun_plan {
    const ww_space *space;
    const ww_source *source;    // that made the launch's ladders, or NULL
    const ww_runnable *program; // for a launch with no ladder
    const ww_call *call;        // the launch's own
    bool runs_other_gpus;       // where no measurement ties the launch to its own
    bool tries_blocks;          // the usual blocks and grids, where the space has no shapes
} ww_rerun_plan;

// Runs on all cores, and adds to a chain that starts as NULL. Free that after a failure too, and
// after the last use of the launch and its copies.
typedef struct ww_owned_reruns ww_owned_reruns;
bool ww_rerun_space(const ww_rerun_plan *plan, ww_prepared_launch *launch, ww_owned_reruns **chain,
                    ww_error *error);
void ww_reruns_free(ww_owned_reruns *chain);

// The code and call of one of the launch's reruns. False where it has no code.
bool ww_rerun_code(const ww_rerun_plan *plan, const ww_prepared_launch *launch, const ww_rerun *run,
                   ww_runnable *program, ww_call *call);

// The blocks worth trying for a launch of that shape, as `--vary block=` takes them.
const char *ww_usual_blocks(const ww_launch *launch);

#endif
