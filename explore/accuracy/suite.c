// The suite states its own groups: a folder for each kernel, with one anchor and each point's
// knobs.
#include <libiberty/libiberty.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "data/profiles/gpu_resolve.h"
#include "explore/accuracy/trials.h"
#include "model/solver/barriers.h"

typedef struct suite_run {
    const ww_gpu_record *gpu; // NULL: the catalogue's, under the recorded attributes
    ww_gpu card;
    ww_validation *validation;
    ww_trials profiled; // the points that ncu took too
} suite_run;

static void check_occupancy(const ww_suite_point *point, const ww_launch *launch, suite_run *run)
{
    if (!ww_known(point->regs + point->blocks_per_sm) || launch->block_threads == WW_UNSET) {
        return;
    }
    const ww_block_needs needs = {.threads = launch->block_threads,
                                  .regs = (int)point->regs,
                                  .smem_bytes = ww_max_int(launch->smem_dynamic_bytes, 0),
                                  .named_barriers = 1,
                                  .agprs = WW_UNSET,
                                  .sgprs = WW_UNSET,
                                  .carveout_bytes = WW_UNSET,
                                  .cluster_blocks = WW_UNSET};
    const int blocks = ww_occupancy_of(&run->card, &needs).blocks_per_sm;
    run->validation->occupancies++;
    if (blocks != (int)point->blocks_per_sm) {
        ww_error reason;
        ww_error_set(&reason, "%s: %d blocks fit an SM by the model, and %.0f by the CUDA runtime",
                     point->path, blocks, point->blocks_per_sm);
        ww_pass_over(run->validation, &reason);
        run->validation->wrong_occupancies++;
    }
}

// The order statistic is that of warps which do not hinder each other, so it is held against the
// points whose dependent chains leave the FP32 pipe a quarter idle or more.
static void check_arrivals(const ww_suite_point *point, const ww_profile *profile, suite_run *run)
{
    const ww_gpu *card = &run->card;
    const int warps = profile->launch.block_threads / card->warp_size;
    const double resident_warps =
        warps * ceil((double)profile->launch.grid_blocks / card->sm_count);
    const double filling_warps = card->fp32_lanes / card->warp_size * card->alu_latency_cycles;
    const double error_percent =
        100 * fabs(ww_last_arrival(warps, profile->hints.arrival_skew) / point->last_arrival - 1);
    if (ww_known(error_percent) && resident_warps > 0 && resident_warps <= 0.75 * filling_warps) {
        ww_validation *validation = run->validation;
        validation->arrivals++;
        validation->arrival_error_sum_percent += error_percent;
        validation->worst_arrival_error_percent =
            ww_max(validation->worst_arrival_error_percent, error_percent);
    }
}

// Gives whether ncu profiled the point; the profile is then the last of run->profiled. One that
// cannot be read costs nothing else.
static bool read_ncu_profile(const ww_suite_point *point, suite_run *run)
{
    char *stem = xstrndup(point->path, strlen(point->path) - strlen(".ini"));
    char *path = concat(stem, ".ncu.csv", NULL);
    const size_t before = run->profiled.count;
    ww_error reason;
    if (access(path, F_OK) == 0 &&
        !ww_read_trials(path, &run->validation->read, true, &run->profiled, &reason)) {
        ww_pass_over(run->validation, &reason);
    }
    free(path);
    free(stem);
    return run->profiled.count == before + 1 && !run->profiled.trials[before].profile.problem;
}

// Keeps the point's launch as the last of the list, if it was timed.
static bool read_point(const ww_suite_point *point, suite_run *run, ww_trials *list,
                       ww_error *error)
{
    ww_trials read = {0};
    const bool is_fine =
        ww_read_trials(point->path, NULL, false, &read, error) &&
        ((read.count == 1 && !read.trials->profile.problem) ||
         ww_fail_at(error, point->path, 0,
                    "it is not a whole result; remove it, and the suite will measure it again"));
    if (is_fine) {
        check_occupancy(point, &read.trials->profile.launch, run);
        check_arrivals(point, &read.trials->profile, run);
    }
    if (is_fine && point->status == WW_SUITE_TIMED) {
        ww_trial *trial = &list->trials[list->count++];
        *trial = read.trials[--read.count];
        trial->profile.id[0] = '\0';
        trial->measured_us = point->time_us;
        trial->blind.regs_cap = point->what_if.regs_cap;
        trial->what_if = point->what_if;
        trial->has_what_if = !*point->unknown_knob;
        if (!trial->has_what_if) {
            ww_error reason;
            ww_error_set(&reason, "%s: there is no knob '%s', so it is predicted only blind",
                         point->path, point->unknown_knob);
            ww_pass_over(run->validation, &reason);
        }
    }
    ww_trials_free(&read);
    return is_fine;
}

static bool try_kernel(const ww_suite_point *points, size_t count, suite_run *run, ww_error *error)
{
    ww_trials list = {XNEWVEC(ww_trial, count), 0};
    ww_group group = {.family = points->family, .gpu = run->gpu, .trials = list.trials};
    size_t profiled_anchor = SIZE_MAX;
    bool is_fine = true;
    for (const ww_suite_point *point = points; is_fine && point < points + count; point++) {
        is_fine = point->status == WW_SUITE_FAILED || read_point(point, run, &list, error);
        if (is_fine && point->status == WW_SUITE_TIMED) {
            const bool is_profiled = read_ncu_profile(point, run);
            if (point->is_anchor) {
                group.anchor = &list.trials[list.count - 1];
                profiled_anchor = is_profiled ? run->profiled.count - 1 : SIZE_MAX;
            }
        }
    }
    group.count = list.count;
    if (group.anchor && profiled_anchor != SIZE_MAX) {
        ww_trial *profiled = &run->profiled.trials[profiled_anchor];
        // Facts of the source code, which no profiler sees.
        profiled->profile.hints.fixed_block_shape = group.anchor->profile.hints.fixed_block_shape;
        profiled->profile.hints.dynamic_index_share =
            group.anchor->profile.hints.dynamic_index_share;
        group.anchor_profile = profiled;
    }
    is_fine = is_fine && ww_try_group(&group, run->validation, error);
    ww_trials_free(&list);
    return is_fine;
}

static bool is_same_kernel(const ww_suite_point *a, const ww_suite_point *b)
{
    return strcmp(a->family, b->family) == 0 && strcmp(a->kernel, b->kernel) == 0;
}

static bool try_kernels(const ww_suite *suite, suite_run *run, ww_error *error)
{
    bool is_fine = true;
    for (size_t first = 0, end = 0; is_fine && first < suite->count; first = end) {
        const ww_suite_point *points = &suite->points[first];
        while (end < suite->count && is_same_kernel(points, &suite->points[end])) {
            end++;
        }
        is_fine = strcmp(points->family, "queues") == 0
                      ? ww_try_graphs(points, end - first, &run->card, run->validation, error)
                      : try_kernel(points, end - first, run, error);
    }
    // The same kernels again, blind from real counts. Each stands alone.
    for (size_t i = 0; is_fine && i < run->profiled.count; i++) {
        const ww_group alone = {"ncu", run->gpu, &run->profiled.trials[i], 1, NULL, NULL};
        is_fine = ww_try_group(&alone, run->validation, error);
    }
    return is_fine;
}

static void describe(const char *folder, const ww_suite *suite, const char *gpu_file,
                     const suite_run *run)
{
    size_t failed = 0;
    for (size_t i = 0; i < suite->count; i++) {
        failed += suite->points[i].status == WW_SUITE_FAILED;
    }
    ww_validation *validation = run->validation;
    validation->suites =
        XRESIZEVEC(ww_suite_summary, validation->suites, validation->suite_count + 1);
    validation->suites[validation->suite_count++] =
        (ww_suite_summary){xstrdup(folder), xstrdup(run->card.display_name),
                           gpu_file ? xstrdup(gpu_file) : NULL, ww_suite_caveat(suite), failed};
}

static void keep_part(ww_suite *suite, const char *part)
{
    size_t kept = 0;
    for (size_t i = 0; i < suite->count; i++) {
        ww_suite_point *point = &suite->points[i];
        char *place = concat(point->family, "/", point->kernel, "/", NULL);
        if (strncmp(place, part, strlen(part)) == 0) {
            suite->points[kept++] = *point;
        } else {
            ww_suite_point_free(point);
        }
        free(place);
    }
    suite->count = kept;
}

bool ww_try_suite(const char *folder, const char *part, const ww_gpu_record *gpu,
                  ww_validation *validation, ww_error *error)
{
    ww_suite suite;
    bool is_fine = ww_read_suite(folder, false, &suite, error);
    keep_part(&suite, part);
    const char *gpu_file = gpu                                 ? validation->gpu_text
                           : access(suite.gpu_path, F_OK) == 0 ? suite.gpu_path
                                                               : NULL;
    ww_gpu_record record;
    is_fine =
        is_fine && ww_gpu_resolve_record(gpu_file ? gpu_file : suite.run_path, &record, error);
    if (is_fine) {
        suite_run run = {gpu_file ? &record : NULL, record.figures.gpu, validation, {0}};
        describe(folder, &suite, gpu_file, &run);
        is_fine = try_kernels(&suite, &run, error);
        ww_trials_free(&run.profiled);
    }
    ww_suite_free(&suite);
    return is_fine;
}
