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
           anchor->kernel && other->kernel;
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

static int compare_kernels(const ww_profile *a, const ww_profile *b)
{
    const int order = strcmp(a->kernel ? a->kernel : "", b->kernel ? b->kernel : "");
    return order ? order : strcmp(a->device.name, b->device.name);
}

// Both sort pointers into one list, and keep its order among equals.
static int by_kernel(const void *a, const void *b)
{
    const ww_trial *first = *(ww_trial *const *)a;
    const ww_trial *second = *(ww_trial *const *)b;
    const int order = compare_kernels(&first->profile, &second->profile);
    return order ? order : (first > second) - (first < second);
}

static int by_most_registers(const void *a, const void *b)
{
    const ww_trial *first = *(ww_trial *const *)a;
    const ww_trial *second = *(ww_trial *const *)b;
    const int order = second->profile.launch.regs - first->profile.launch.regs;
    return order ? order : (first > second) - (first < second);
}

// The launches of one kernel on one GPU are a chain, from which each group takes its members.
typedef struct chain_link {
    size_t head; // the place of the link that starts its chain
    size_t next; // the list's count at the end
    bool is_taken;
} chain_link;

// A link for each trial, and past those and the end mark, the heads.
static chain_link *chain_kernels(const ww_trials *list, ww_trial **sorted)
{
    const size_t count = list->count;
    chain_link *links = XCNEWVEC(chain_link, 2 * count + 1);
    qsort((void *)sorted, count, sizeof(ww_trial *), by_kernel);
    for (size_t i = 0, head = count, last = 0; i < count; i++) {
        if (i == 0 || compare_kernels(&sorted[i - 1]->profile, &sorted[i]->profile) != 0) {
            last = ++head;
        }
        const size_t place = (size_t)(sorted[i] - list->trials);
        links[place] = (chain_link){.head = head, .next = count};
        links[last].next = place;
        last = place;
    }
    return links;
}

// Copies the leader and then its what-ifs, and gives their number.
static size_t gather_group(const ww_trials *list, chain_link *links, const ww_trial *leader,
                           ww_trial *members)
{
    size_t count = 0;
    members[count++] = *leader;
    if (!does_same_work(&leader->profile, &leader->profile)) {
        return count;
    }
    for (chain_link *before = &links[links[leader - list->trials].head];
         before->next != list->count;) {
        chain_link *own = &links[before->next];
        const ww_trial *trial = &list->trials[before->next];
        if (!own->is_taken && does_same_work(&leader->profile, &trial->profile)) {
            members[count++] = *trial;
            own->is_taken = true;
        }
        if (own->is_taken) {
            before->next = own->next;
        } else {
            before = own;
        }
    }
    return count;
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

bool ww_try_profiles(const ww_trials *list, const char *family, const ww_gpu_record *gpu,
                     ww_validation *validation, ww_error *error)
{
    ww_trial **sorted = XNEWVEC(ww_trial *, list->count + 1);
    ww_trial *trials = XNEWVEC(ww_trial, list->count + 1);
    for (size_t i = 0; i < list->count; i++) {
        sorted[i] = &list->trials[i];
    }
    chain_link *links = chain_kernels(list, sorted);
    // A cap can only lower the registers, so the first launch with the most leads.
    qsort((void *)sorted, list->count, sizeof(ww_trial *), by_most_registers);
    bool is_fine = true;
    for (size_t next = 0; is_fine && next < list->count; next++) {
        chain_link *leader = &links[sorted[next] - list->trials];
        if (leader->is_taken) {
            continue;
        }
        leader->is_taken = true;
        const size_t count = gather_group(list, links, sorted[next], trials);
        const ww_group group = {family, gpu, trials, count, anchor_of(trials, count), NULL};
        for (size_t i = 0; i < count; i++) {
            trials[i].what_if =
                what_if_between(&group.anchor->profile.launch, &trials[i].profile.launch);
        }
        is_fine = ww_try_group(&group, validation, error);
    }
    free(links);
    free(trials);
    free((void *)sorted);
    return is_fine;
}
