// Plain profiles state no what-ifs, so they are found: launches of one kernel on one GPU that do
// the same work.
#include <libiberty/libiberty.h>
#include <stdlib.h>
#include <string.h>

#include "explore/accuracy/trials.h"

// A build with fewer registers also recomputes values and moves them about.
static const double same_build_tolerance = 0.05;
static const double capped_build_tolerance = 0.25;

static double local_accesses(const ww_profile *profile)
{
    return ww_or(
        ww_profile_count(profile, WW_LOCAL_LOADS) + ww_profile_count(profile, WW_LOCAL_STORES), 0);
}

static double work_of(const ww_profile *profile)
{
    return profile->count[WW_INSTRUCTIONS] - local_accesses(profile);
}

static bool does_same_work(const ww_profile *anchor, const ww_profile *other)
{
    const double difference = fabs(work_of(other) / work_of(anchor) - 1);
    const bool is_same_build =
        other->launch.regs == anchor->launch.regs && difference <= same_build_tolerance;
    const bool is_capped_build = other->launch.regs < anchor->launch.regs &&
                                 local_accesses(other) > local_accesses(anchor) &&
                                 difference <= capped_build_tolerance;
    return (is_same_build || is_capped_build) && !anchor->problem && !other->problem &&
           anchor->kernel && other->kernel && strcmp(anchor->kernel, other->kernel) == 0 &&
           strcmp(anchor->device.name, other->device.name) == 0;
}

static ww_config what_if_between(const ww_launch *anchor, const ww_launch *other)
{
    ww_config config;
    ww_config_init(&config);
    config.block_threads = other->block_threads;
    config.grid_blocks = other->grid_blocks;
    config.regs_cap = other->regs < anchor->regs ? other->regs : WW_UNSET;
    config.smem_bytes =
        ww_max_int(other->smem_static_bytes, 0) + ww_max_int(other->smem_dynamic_bytes, 0);
    config.carveout_bytes = other->carveout_bytes;
    return config;
}

// Moves a trial forward, and keeps the order of those that it passes.
static void move_to(ww_trial *place, ww_trial *trial)
{
    const ww_trial moved = *trial;
    memmove(place + 1, place, (size_t)(trial - place) * sizeof *trial);
    *place = moved;
}

// A cap can only lower the registers, so the first launch with the most leads. Gives their number.
static size_t gather_group(ww_trial *trials, size_t count)
{
    size_t leader = 0;
    for (size_t i = 1; i < count; i++) {
        leader = trials[i].profile.launch.regs > trials[leader].profile.launch.regs ? i : leader;
    }
    move_to(trials, trials + leader);
    size_t members = 1;
    for (size_t i = 1; i < count; i++) {
        if (does_same_work(&trials[0].profile, &trials[i].profile)) {
            move_to(trials + members++, trials + i);
        }
    }
    return members;
}

// The middle one of those with the leader's registers: the ends of a sweep are its oddest points.
static const ww_trial *anchor_of(const ww_trial *trials, size_t count)
{
    size_t *candidates = XNEWVEC(size_t, count);
    size_t found = 0;
    for (size_t i = 0; i < count; i++) {
        if (trials[i].profile.launch.regs == trials[0].profile.launch.regs) {
            candidates[found++] = i;
        }
    }
    const ww_trial *anchor = found > 0 ? &trials[candidates[(found - 1) / 2]] : trials;
    free(candidates);
    return anchor;
}

bool ww_try_profiles(ww_trials *list, const char *family, const ww_gpu_record *gpu,
                     ww_validation *validation, ww_error *error)
{
    bool is_fine = true;
    for (size_t first = 0, count = 0; is_fine && first < list->count; first += count) {
        ww_trial *trials = list->trials + first;
        count = gather_group(trials, list->count - first);
        const ww_group group = {family, gpu, trials, count, anchor_of(trials, count), NULL};
        for (size_t i = 0; i < count; i++) {
            trials[i].what_if =
                what_if_between(&group.anchor->profile.launch, &trials[i].profile.launch);
        }
        is_fine = ww_try_group(&group, validation, error);
    }
    return is_fine;
}
