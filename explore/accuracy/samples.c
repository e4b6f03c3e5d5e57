#include "explore/accuracy/samples.h"

#include <errno.h>
#include <fts.h>
#include <libiberty/libiberty.h>
#include <stdlib.h>
#include <string.h>

#include "explore/space/launches.h"

// Below this, launch overhead is most of the time.
static const double shortest_us = 10;
// A tuning sweep has thousands of points, and an even part of them says as much.
enum { MOST_FROM_A_FILE = 60 };

static bool is_repeat(const ww_profile *a, const ww_profile *b)
{
    return a->launch.block_threads == b->launch.block_threads &&
           a->launch.grid_blocks == b->launch.grid_blocks &&
           a->launch.smem_dynamic_bytes == b->launch.smem_dynamic_bytes &&
           a->launch.regs == b->launch.regs &&
           fabs(a->count[WW_INSTRUCTIONS] / b->count[WW_INSTRUCTIONS] - 1) < 0.02 &&
           strcmp(a->device.name, b->device.name) == 0 && a->kernel && b->kernel &&
           strcmp(a->kernel, b->kernel) == 0;
}

static bool keep_if_usable(const ww_prepared_launch *launch, void *list, ww_error *error)
{
    const bool is_usable =
        !launch->profile.problem && launch->profile.measured.time_us >= shortest_us &&
        launch->prepared.baseline.launchable && !launch->prepared.work.guessed_traffic;
    return !is_usable || ww_launch_list_append(list, launch, error);
}

static size_t source_named(ww_samples *samples, const char *name)
{
    for (size_t source = 0; source < samples->source_count; source++) {
        if (strcmp(samples->sources[source], name) == 0) {
            return source;
        }
    }
    samples->sources = XRESIZEVEC(char *, samples->sources, samples->source_count + 1);
    samples->sources[samples->source_count] = xstrdup(name);
    return samples->source_count++;
}

static bool add_sample(ww_samples *samples, const ww_prepared_launch *launch,
                       const char *source_name, ww_error *error)
{
    const size_t source = source_named(samples, source_name);
    for (size_t i = 0; i < samples->count; i++) {
        if (samples->samples[i].source == source &&
            is_repeat(&samples->samples[i].profile, &launch->profile)) {
            return true;
        }
    }
    samples->samples = XRESIZEVEC(ww_sample, samples->samples, samples->count + 1);
    ww_sample *sample = &samples->samples[samples->count];
    if (!ww_profile_copy(&launch->profile, &sample->profile, error)) {
        return false;
    }
    sample->gpu = launch->gpu;
    sample->label =
        concat(source_name, "/", lbasename(launch->path), " ", launch->profile.id, NULL);
    sample->source = source;
    samples->count++;
    return true;
}

static bool add_file(ww_samples *samples, const char *path, ww_error *error)
{
    const ww_selection blind = {.mode = WW_BLIND};
    ww_launch_list list = {0};
    bool is_fine = ww_visit_launches(path, &blind, keep_if_usable, &list, error);
    char *folder = lrealpath(path);
    char *last_slash = strrchr(folder, '/');
    *(last_slash ? last_slash : folder) = '\0';
    // Steps of the golden ratio do not fall in time with a sweep's nested loops.
    const double golden = 0.6180339887498949;
    const bool takes_all = list.count <= MOST_FROM_A_FILE;
    for (size_t taken = 0; is_fine && taken < list.count && taken < MOST_FROM_A_FILE; taken++) {
        const size_t at =
            takes_all ? taken : (size_t)(fmod((double)taken * golden, 1) * (double)list.count);
        is_fine = add_sample(samples, &list.launches[at], lbasename(folder), error);
    }
    free(folder);
    ww_launch_list_free(&list);
    return is_fine;
}

// One person's launches are alike, so a source's weight grows more slowly than their number.
static void weigh(ww_samples *samples)
{
    size_t *sizes = XCNEWVEC(size_t, samples->source_count + 1);
    for (size_t i = 0; i < samples->count; i++) {
        sizes[samples->samples[i].source]++;
    }
    for (size_t i = 0; i < samples->count; i++) {
        samples->samples[i].weight = ww_min(2 / sqrt((double)sizes[samples->samples[i].source]), 1);
    }
    free(sizes);
}

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

bool ww_load_samples(char *const *paths, void (*warn)(const char *, void *), ww_samples *samples,
                     ww_error *error)
{
    *samples = (ww_samples){0};
    FTS *walk = fts_open(paths, FTS_LOGICAL | FTS_NOCHDIR, by_name);
    if (!walk) {
        return ww_fail(error, "cannot read '%s': %s", paths[0], strerror(errno));
    }
    bool is_fine = true;
    for (const FTSENT *entry = fts_read(walk); is_fine && entry; entry = fts_read(walk)) {
        const bool is_folder =
            entry->fts_info == FTS_D || entry->fts_info == FTS_DP || entry->fts_info == FTS_DC;
        if (!is_folder && !add_file(samples, entry->fts_path, error)) {
            is_fine = entry->fts_level > 0;
            if (is_fine) {
                warn(error->message, NULL);
            }
        }
    }
    (void)fts_close(walk);
    weigh(samples);
    return is_fine &&
           (samples->count > 0 ||
            ww_fail(
                error,
                "no launch there has a time of at least %g us and counts of instructions and DRAM "
                "bytes; 'warpwise import --how' prints what to collect",
                shortest_us));
}

void ww_samples_free(ww_samples *samples)
{
    for (size_t i = 0; i < samples->count; i++) {
        ww_profile_free(&samples->samples[i].profile);
        free(samples->samples[i].label);
    }
    for (size_t source = 0; source < samples->source_count; source++) {
        free(samples->sources[source]);
    }
    free(samples->samples);
    free(samples->sources);
}
