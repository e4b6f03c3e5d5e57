#include "explore/space/launch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/profiles/profile_copy.h"

void ww_launch_free(ww_prepared_launch *launch)
{
    ww_profile_free(&launch->profile);
}

bool ww_launch_replace(ww_prepared_launch *kept, const ww_prepared_launch *launch, ww_error *error)
{
    ww_profile copy;
    if (!ww_profile_copy(&launch->profile, &copy, error)) {
        return false;
    }
    ww_launch_free(kept);
    *kept = *launch;
    kept->profile = copy;
    kept->prepared.profile.kernel = copy.kernel;
    kept->prepared.profile.problem = copy.problem;
    kept->prepared.profile.notes = copy.notes;
    return true;
}

int ww_block_width(const ww_prepared_launch *launch, const ww_config *config)
{
    if (config->block_width != WW_UNSET) {
        return config->block_width;
    }
    const ww_launch *profiled = &launch->profile.launch;
    const int width = profiled->block_shape[0];
    const int threads =
        config->block_threads == WW_UNSET ? profiled->block_threads : config->block_threads;
    const bool keeps_width = width > 0 && width < profiled->block_threads && threads % width == 0;
    return keeps_width ? width : threads;
}

const ww_spill_ladder *ww_ladder_of(const ww_prepared_launch *launch, const ww_gpu *gpu,
                                    const ww_config *config)
{
    for (const ww_spill_ladder *ladder = launch->profile.ladder; ladder; ladder = ladder->next) {
        const bool has_block = ladder->block_threads == WW_UNSET ||
                               config->block_threads == WW_UNSET ||
                               (ladder->block_threads == config->block_threads &&
                                (ladder->block_width == WW_UNSET ||
                                 ladder->block_width == ww_block_width(launch, config)));
        if (has_block && ladder->architecture == ww_architecture_of(gpu)) {
            return ladder;
        }
    }
    return NULL;
}

static ww_shape own_shape(const ww_launch *launch)
{
    ww_shape shape = {{launch->block_threads, 1, 1}, {0, 0, 0}, WW_UNSET};
    const int *grid = launch->grid_shape;
    const bool has_grid = (double)grid[0] * grid[1] * grid[2] == (double)launch->grid_blocks;
    for (int axis = 0; axis < 3; axis++) {
        shape.block[axis] =
            launch->block_shape[0] > 0 ? launch->block_shape[axis] : shape.block[axis];
        shape.grid[axis] = has_grid ? grid[axis] : 0;
    }
    if (!has_grid && shape.block[0] == launch->block_threads) {
        shape.grid[0] = launch->grid_blocks;
        shape.grid[1] = shape.grid[2] = 1;
    }
    return shape;
}

ww_shape ww_shape_of(const ww_prepared_launch *launch, const ww_config *config)
{
    const ww_shape own = own_shape(&launch->profile.launch);
    if (!config) {
        return own;
    }
    const int threads = config->block_threads == WW_UNSET ? launch->profile.launch.block_threads
                                                          : config->block_threads;
    const int wanted_width = ww_block_width(launch, config);
    const int width = threads % wanted_width == 0 ? wanted_width : threads;
    const int wanted_depth = config->block_depth == WW_UNSET ? own.block[2] : config->block_depth;
    const int depth = threads / width % wanted_depth == 0 ? wanted_depth : 1;
    ww_shape shape = {{width, threads / width / depth, depth}, {0, 0, 0}, WW_UNSET};
    for (int axis = 2; axis >= 0 && own.grid[0] > 0; axis--) {
        const double blocks = (double)own.grid[axis] * own.block[axis] / shape.block[axis];
        shape.grid[axis] = (int64_t)ww_min(ceil(blocks), 0x1p62);
        shape.uneven_axis = ceil(blocks) > blocks ? axis : shape.uneven_axis;
    }
    const bool is_flat = shape.grid[1] == 1 && shape.grid[2] == 1;
    const bool has_grid = (double)config->grid_blocks ==
                          (double)shape.grid[0] * (double)shape.grid[1] * (double)shape.grid[2];
    if (config->grid_blocks != WW_UNSET && !has_grid) {
        shape.grid[0] = is_flat ? config->grid_blocks : 0;
        shape.grid[1] = shape.grid[2] = is_flat;
    }
    return shape;
}

bool ww_is_same_shape(const ww_shape *a, const ww_shape *b)
{
    return memcmp(a->block, b->block, sizeof a->block) == 0 &&
           memcmp(a->grid, b->grid, sizeof a->grid) == 0;
}

ww_block_text ww_block_text_of(const int block[3])
{
    ww_block_text shape;
    snprintf(shape.text, sizeof shape.text,
             block[2] > 1   ? "%dx%dx%d"
             : block[1] > 1 ? "%dx%d"
                            : "%d",
             block[0], block[1], block[2]);
    return shape;
}

bool ww_launch_list_append(ww_launch_list *list, const ww_prepared_launch *launch, ww_error *error)
{
    if ((list->count & (list->count - 1)) == 0) {
        ww_prepared_launch *grown =
            reallocarray(list->launches, 2 * list->count + 1, sizeof *grown);
        if (!grown) {
            return ww_fail(error, "out of memory; select fewer launches");
        }
        list->launches = grown;
    }
    ww_prepared_launch *kept = &list->launches[list->count];
    *kept = (ww_prepared_launch){0};
    const bool ok = ww_launch_replace(kept, launch, error);
    list->count += ok;
    return ok;
}

void ww_launch_list_free(ww_launch_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        ww_launch_free(&list->launches[i]);
    }
    free(list->launches);
    *list = (ww_launch_list){0};
}

double ww_knob_in_force(const ww_knob *knob, const ww_prepared_launch *launch,
                        const ww_scenario *scenario, const ww_prediction *prediction)
{
    const double set = ww_knob_get(knob, scenario);
    if (ww_known(set)) {
        return set;
    }
    const ww_prediction *point = prediction ? prediction : &launch->prepared.baseline;
    switch (knob->offset) {
    case offsetof(ww_scenario, config.block_threads):
        return point->needs.threads;
    case offsetof(ww_scenario, config.block_width):
        return ww_block_width(launch, &scenario->config);
    case offsetof(ww_scenario, config.block_depth):
        return ww_shape_of(launch, &scenario->config).block[2];
    case offsetof(ww_scenario, config.grid_blocks):
        return (double)point->grid_blocks;
    case offsetof(ww_scenario, config.regs_cap):
        return point->regs_cap;
    case offsetof(ww_scenario, config.smem_bytes):
        return point->needs.smem_bytes;
    case offsetof(ww_scenario, config.carveout_bytes):
        return point->occupancy.carveout_bytes;
    case offsetof(ww_scenario, config.named_barriers):
        return ww_max_int(point->needs.named_barriers, 0);
    case offsetof(ww_scenario, config.cluster_blocks):
        return ww_max_int(point->needs.cluster_blocks, 1);
    default:
        return WW_UNKNOWN;
    }
}
