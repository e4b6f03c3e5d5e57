#include "explore/space/launch.h"

#include <stdlib.h>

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
    return true;
}

void ww_launch_evaluate(const ww_prepared_launch *launch, const ww_scenario *scenario,
                        ww_prediction *prediction)
{
    ww_evaluate(&launch->prepared, &scenario->gpu, &scenario->config, prediction);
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
    default:
        return WW_UNKNOWN;
    }
}
