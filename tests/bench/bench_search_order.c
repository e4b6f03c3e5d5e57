// How many points of a measured tuning space must be timed, in the model's order, before one is
// within 3% of the optimum. It needs the corpus of measurements, and says so without it.
#include <gsl/gsl_sort_double.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "explore/space/launches.h"
#include "explore/space/point.h"
#include "tests/support/timing.h"

#define SWEEPS "../shared/corpus/sweeps/"

enum { MAX_POINTS = 8192, PROFILED_BLOCK = 256 };

static const double CLOSE_ENOUGH = 1.03;

typedef struct tuning_space {
    size_t count;
    double predicted_us[MAX_POINTS];
    double measured_us[MAX_POINTS];
} tuning_space;

static void add_point(tuning_space *space, double predicted_us, const ww_prepared_launch *measured)
{
    if (space->count < MAX_POINTS && ww_known(measured->profile.measured.time_us)) {
        space->predicted_us[space->count] = ww_or(predicted_us, INFINITY);
        space->measured_us[space->count++] = measured->profile.measured.time_us;
    }
}

// `profiled` is the number of timed runs on the target GPU that the order itself rests on.
static void report_order(const char *title, tuning_space *space, size_t profiled)
{
    gsl_sort2(space->predicted_us, 1, space->measured_us, 1, space->count);
    double optimum_us = INFINITY;
    for (size_t i = 0; i < space->count; i++) {
        optimum_us = ww_min(optimum_us, space->measured_us[i]);
    }
    size_t needed = 0;
    size_t close_count = 0;
    for (size_t i = space->count; i > 0; i--) {
        if (space->measured_us[i - 1] <= CLOSE_ENOUGH * optimum_us) {
            needed = i;
            close_count++;
        }
    }
    printf("%s: %zu points\n", title, space->count);
    report_figure("  to measure in the model's order", (double)needed, "points");
    report_figure("  expected in a random order",
                  (double)(space->count + 1) / (double)(close_count + 1), "points");
    report_figure("  the space over the points timed, anchors included",
                  (double)space->count / (double)(needed + profiled), "times");
    space->count = 0;
}

static ww_launch_list load(const char *path, ww_mode mode)
{
    ww_launch_list list = {0};
    ww_error error;
    if (!ww_load_launches(path, &(ww_selection){.mode = mode}, &list, &error)) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
    return list;
}

static void order_by_own_counts(const char *title, const char *path, tuning_space *space)
{
    ww_launch_list all = load(path, WW_BLIND);
    for (size_t i = 0; i < all.count; i++) {
        const ww_prepared_launch *launch = &all.launches[i];
        add_point(space, launch->profile.problem ? WW_UNKNOWN : launch->prepared.baseline.time_us,
                  launch);
    }
    report_order(title, space, 0);
    ww_launch_list_free(&all);
}

static void order_from_one_block_size(const char *title, const char *path, tuning_space *space)
{
    ww_launch_list all = load(path, WW_ANCHORED);
    size_t profiled = 0;
    for (size_t i = 0; i < all.count; i++) {
        const ww_prepared_launch *anchor = &all.launches[i];
        if (anchor->profile.problem || anchor->profile.launch.block_threads != PROFILED_BLOCK) {
            continue;
        }
        profiled++;
        for (size_t j = 0; j < all.count; j++) {
            if (strcmp(all.launches[j].profile.kernel, anchor->profile.kernel) == 0) {
                ww_point point;
                ww_profiled_point(anchor, &point);
                point.scenario.config.block_threads = all.launches[j].profile.launch.block_threads;
                ww_launch_evaluate(anchor, &point.scenario, &point.prediction);
                add_point(space, point.prediction.time_us, &all.launches[j]);
            }
        }
    }
    report_order(title, space, profiled);
    ww_launch_list_free(&all);
}

static void order_from_another_gpu(const char *title, const char *from, const char *to,
                                   tuning_space *space)
{
    ww_launch_list sources = load(from, WW_ANCHORED);
    ww_launch_list targets = load(to, WW_ANCHORED);
    for (size_t i = 0; i < targets.count; i++) {
        const ww_prepared_launch *target = &targets.launches[i];
        ww_point point = {.prediction.time_us = WW_UNKNOWN};
        for (size_t j = 0; j < sources.count; j++) {
            const ww_prepared_launch *source = &sources.launches[j];
            if (!source->profile.problem && strcmp(source->profile.id, target->profile.id) == 0) {
                ww_profiled_point(source, &point);
                point.scenario.gpu = target->gpu;
                ww_launch_evaluate(source, &point.scenario, &point.prediction);
            }
        }
        add_point(space, point.prediction.time_us, target);
    }
    report_order(title, space, 0);
    ww_launch_list_free(&sources);
    ww_launch_list_free(&targets);
}

int main(void)
{
    if (access(SWEEPS, R_OK) != 0) {
        puts("search order: skipped, since there is no " SWEEPS);
        return 0;
    }
    static tuning_space space;
    order_by_own_counts("conv, RTX 2080 Ti, blind from each point's counts",
                        SWEEPS "conv.rtx2080ti.csv", &space);
    order_by_own_counts("pnpoly, RTX 2080 Ti, blind from each point's counts",
                        SWEEPS "pnpoly.rtx2080ti.csv", &space);
    order_from_one_block_size("pnpoly, RTX 2080 Ti, from one profile of each code variant",
                              SWEEPS "pnpoly.rtx2080ti.csv", &space);
    order_from_another_gpu("conv, RTX 3090, from the RTX 2080 Ti's profiles",
                           SWEEPS "conv.rtx2080ti.csv", SWEEPS "conv.rtx3090.csv", &space);
    return 0;
}
