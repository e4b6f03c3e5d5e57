#include "explore/space/reruns.h"

#include <string.h>

int ww_cap_built(const ww_spill_ladder *ladder, int cap)
{
    for (int i = 0; i < ladder->rung_count; i++) {
        const ww_spill_rung *rung = &ladder->rungs[i];
        if (rung->regs_cap >= cap || i + 1 == ladder->rung_count) {
            return cap >= ww_min_int(rung->regs_used, rung->regs_cap) ? rung->regs_cap : WW_UNSET;
        }
    }
    return WW_UNSET;
}

int ww_own_cap(const ww_prepared_launch *launch, const ww_spill_ladder *ladder)
{
    if (!ladder) {
        return 0;
    }
    const bool is_first = ladder == launch->profile.ladder;
    return ww_cap_built(ladder, is_first ? launch->profile.launch.regs : ladder->regs_as_written);
}

int ww_other_build(const ww_prepared_launch *launch, const ww_scenario *scenario)
{
    const int cap = scenario->config.regs_cap;
    const ww_spill_ladder *ladder = cap == WW_UNSET ? NULL : ww_ladder_for(launch, scenario);
    const int built = ladder ? ww_cap_built(ladder, cap) : 0;
    return built == ww_own_cap(launch, ladder) ? 0 : built == WW_UNSET ? cap : built;
}

static const ww_rerun *find(const ww_reruns *all, const ww_gpu *gpu, int regs_cap,
                            const ww_shape *shape)
{
    for (const ww_rerun *run = all->list; run < all->list + all->count; run++) {
        if (run->regs_cap == regs_cap && ww_is_same_shape(&run->shape, shape) &&
            strcmp(run->gpu->name, gpu->name) == 0) {
            return run;
        }
    }
    return NULL;
}

const ww_rerun *ww_rerun_of_shape(const ww_prepared_launch *launch, const ww_scenario *scenario)
{
    if (!launch->reruns) {
        return NULL;
    }
    const ww_shape shape = ww_shape_of(launch, &scenario->config);
    const ww_spill_ladder *ladder = ww_ladder_of(launch, &launch->gpu, &scenario->config);
    return find(launch->reruns, &launch->gpu, ww_own_cap(launch, ladder), &shape);
}

int ww_smem_added_bytes(const ww_prepared_launch *launch, const ww_scenario *scenario)
{
    const ww_rerun *run = ww_rerun_of_shape(launch, scenario);
    return run ? run->smem_added_bytes : 0;
}

int ww_usual_grids(const ww_prediction *prediction, int64_t grids[WW_USUAL_GRIDS])
{
    const double whole = floor(prediction->waves);
    const double waves[WW_USUAL_GRIDS] = {ww_max(whole, 1), whole + 1, 1, 2, 8};
    int count = 0;
    while (prediction->launchable && count < WW_USUAL_GRIDS &&
           (count < WW_NEAREST_GRIDS || waves[count] < whole)) {
        grids[count] = llround((double)prediction->grid_blocks / prediction->waves * waves[count]);
        count++;
    }
    return count;
}

static const ww_rerun *find_on(const ww_prepared_launch *launch, const ww_gpu *gpu,
                               const ww_config *config, bool *has_cap)
{
    const ww_shape shape = ww_shape_of(launch, config);
    const ww_spill_ladder *ladder = ww_ladder_of(launch, gpu, config);
    const int built =
        ladder && config->regs_cap != WW_UNSET ? ww_cap_built(ladder, config->regs_cap) : WW_UNSET;
    *has_cap = built != WW_UNSET;
    return find(launch->reruns, gpu, *has_cap ? built : ww_own_cap(launch, ladder), &shape);
}

const ww_rerun *ww_rerun_for(const ww_prepared_launch *launch, const ww_scenario *scenario,
                             bool *has_cap)
{
    if (!launch->reruns) {
        return NULL;
    }
    const ww_rerun *run = find_on(launch, &scenario->gpu, &scenario->config, has_cap);
    // Another architecture's own builds say more than a run of this one's.
    const ww_spill_ladder *ladder = ww_ladder_for(launch, scenario);
    if (!run && (!ladder || ladder->architecture == ww_architecture_of(&launch->gpu))) {
        run = find_on(launch, &launch->gpu, &scenario->config, has_cap);
    }
    return run && run->launch ? run : NULL;
}

ww_config ww_rerun_config(const ww_scenario *scenario, bool has_cap)
{
    ww_config config = scenario->config;
    config.block_threads = config.block_width = config.block_depth = WW_UNSET;
    config.grid_blocks = ww_or(config.work, 1) == 1 ? WW_UNSET : config.grid_blocks;
    config.regs_cap = has_cap ? WW_UNSET : config.regs_cap;
    return config;
}
