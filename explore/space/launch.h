// A launch that is ready for ww_evaluate, and lists of them.
#ifndef WW_EXPLORE_SPACE_LAUNCH_H
#define WW_EXPLORE_SPACE_LAUNCH_H

#include "model/predict.h"
#include "model/question/knobs.h"

typedef struct ww_prepared_launch {
    // As read. Where `problem` is set the launch cannot be predicted, and of `prepared`
    // only the baseline's needs and occupancy hold, if its needs.threads is not 0.
    ww_profile profile;
    const char *path; // borrowed from the caller
    ww_gpu gpu;       // the one that it was profiled on; its name is "" where that is unknown
    ww_prepared prepared;
    const struct ww_reruns *reruns; // or NULL; not owned: see reruns.h
} ww_prepared_launch;

void ww_launch_free(ww_prepared_launch *launch);

// Makes `kept`, which is all zero or owns its text, a copy that owns its text.
bool ww_launch_replace(ww_prepared_launch *kept, const ww_prepared_launch *launch, ww_error *error);

// ww_evaluate for a launch that has no problem.
void ww_launch_evaluate(const ww_prepared_launch *launch, const ww_scenario *scenario,
                        ww_prediction *prediction);

// The block's x extent: as set, or else the profile's where its block has rows that still fit.
int ww_block_width(const ww_prepared_launch *launch, const ww_config *config);

// A launch's dimensions under a configuration.
typedef struct ww_shape {
    int block[3];
    int64_t grid[3]; // all 0 where only the count of blocks is known
    // The first axis along which the blocks do not add up to the launch's own threads, or WW_UNSET.
    int uneven_axis;
} ww_shape;

// The builds for the scenario's architecture and block, or NULL.
const ww_spill_ladder *ww_ladder_of(const ww_prepared_launch *launch, const ww_gpu *gpu,
                                    const ww_config *config);

static inline const ww_spill_ladder *ww_ladder_for(const ww_prepared_launch *launch,
                                                   const ww_scenario *scenario)
{
    return ww_ladder_of(launch, &scenario->gpu, &scenario->config);
}

bool ww_is_same_shape(const ww_shape *a, const ww_shape *b);

// Another block keeps the threads along each axis, unless a grid is set. NULL gives the launch's
// own.
ww_shape ww_shape_of(const ww_prepared_launch *launch, const ww_config *config);

// "256", "32x8" or "32x4x2".
typedef struct ww_block_text {
    char text[40];
} ww_block_text;

ww_block_text ww_block_text_of(const int block[3]);

typedef struct ww_launch_list {
    size_t count;
    ww_prepared_launch *launches;
} ww_launch_list;

// The value in force: the scenario's, or where that is unset the prediction's, or with a NULL
// prediction the profiled launch's. Unknown for the knob `gpu`.
double ww_knob_in_force(const ww_knob *knob, const ww_prepared_launch *launch,
                        const ww_scenario *scenario, const ww_prediction *prediction);

// The list starts all zero.
bool ww_launch_list_append(ww_launch_list *list, const ww_prepared_launch *launch, ww_error *error);
void ww_launch_list_free(ww_launch_list *list);

#endif
