#include "explore/queues/point_graph.h"

#include <stdlib.h>
#include <string.h>

#include "model/queues/generate.h"

enum { TILES = 16, DEPTH = 8, WIDTH = 16, TASK_US = 50, MAX_SHAPE_KERNELS = 4 };

typedef struct cost {
    double time_us, warps; // for a task that lacks them; may be unknown
    double time_factor;    // on a task's own time
    bool is_from_profile;
} cost;

// The share of the GPU's block slots that the grid fills: a block that is short of registers or
// shared memory keeps more warps out than it has.
static double footprint_share(const ww_gpu *gpu, double grid_blocks, int blocks_per_sm)
{
    return ww_min(grid_blocks / blocks_per_sm / gpu->sm_count, 1);
}

static double all_warps(const ww_gpu *gpu)
{
    return (double)gpu->sm_count * gpu->max_warps_per_sm;
}

static double traced_footprint_warps(const ww_gpu *gpu, const ww_task_kernel *kernel)
{
    if (kernel->is_copy) {
        return 0;
    }
    if (!gpu->name[0] || !(kernel->grid_blocks >= 1) ||
        !(kernel->block_threads >= 1 && kernel->block_threads <= gpu->max_threads_per_block)) {
        return WW_UNKNOWN;
    }
    ww_block_needs needs = {
        .threads = (int)kernel->block_threads,
        .regs = (int)ww_clamp(ww_or(kernel->regs, 0), 1, gpu->max_regs_per_thread),
        .smem_bytes = (int)ww_clamp(ww_or(kernel->smem_bytes, 0), 0, gpu->smem_per_block_max_bytes),
        .agprs = WW_UNSET,
        .sgprs = WW_UNSET,
        .carveout_bytes = WW_UNSET,
        .cluster_blocks = WW_UNSET};
    int blocks_per_sm = ww_occupancy_of(gpu, &needs).blocks_per_sm;
    return all_warps(gpu) * footprint_share(gpu, kernel->grid_blocks, ww_max_int(blocks_per_sm, 1));
}

// Of a kernel that runs the launch's code, on a grid of its own where it has one.
static double profiled_share(const ww_gpu *gpu, const ww_task_kernel *kernel,
                             const ww_prediction *baseline, const ww_prediction *prediction)
{
    double grid = (double)prediction->grid_blocks;
    grid *= kernel ? ww_or(kernel->grid_blocks / (double)baseline->grid_blocks, 1) : 1;
    return footprint_share(gpu, grid, prediction->occupancy.blocks_per_sm);
}

bool ww_set_traced_footprints(const ww_queue_study *study, const ww_gpu *gpu, ww_graph *graph,
                              ww_error *error)
{
    const ww_queue_workload *workload = &study->workload;
    double *warps = malloc((size_t)workload->kernel_count * sizeof *warps);
    if (!warps) {
        return ww_fail(error, "out of memory");
    }
    for (int k = 0; k < workload->kernel_count; k++) {
        warps[k] = traced_footprint_warps(gpu, &workload->kernels[k]);
        if (study->launch_of_kernel[k] != WW_UNSET) {
            const ww_prepared_launch *launch =
                &study->launches.launches[study->launch_of_kernel[k]];
            const ww_prediction *baseline = &launch->prepared.baseline;
            warps[k] = all_warps(gpu) *
                       profiled_share(&launch->gpu, &workload->kernels[k], baseline, baseline);
        }
    }
    for (ww_task *task = graph->tasks; task < graph->tasks + graph->task_count; task++) {
        task->warps = ww_or(warps[task->kernel], ww_or(study->given[WW_QUEUE_TASK_WARPS], 0));
    }
    free(warps);
    return true;
}

// A time that the workload states is kept as the baseline, and a what-if scales it.
static cost cost_of(const ww_queue_study *study, ww_queue_point *point, int number)
{
    const ww_task_kernel *kernel = number == WW_UNSET ? NULL : &study->workload.kernels[number];
    cost c = {kernel ? kernel->time_us : WW_UNKNOWN, kernel ? kernel->warps : WW_UNKNOWN, 1, false};
    int which = kernel ? study->launch_of_kernel[number] : WW_UNSET;
    bool is_named = which != WW_UNSET;
    which = is_named || ww_known(c.time_us) ? which : study->default_launch;
    if (which == WW_UNSET) {
        c.warps = kernel && study->workload.is_trace ? traced_footprint_warps(&point->gpu, kernel)
                                                     : c.warps;
        return c;
    }
    const ww_prepared_launch *launch = &study->launches.launches[which];
    const ww_prediction *baseline = &launch->prepared.baseline;
    ww_scenario scenario;
    ww_prediction prediction;
    ww_space_evaluate(&study->space, launch, point->kernel_point, &scenario, &prediction);
    if (!prediction.launchable) {
        point->cannot_launch = launch->profile.kernel;
        return c;
    }
    double factor = prediction.time_us / baseline->time_us;
    return (cost){ww_or(c.time_us * factor, prediction.time_us),
                  ww_or(c.warps, all_warps(&point->gpu) *
                                     profiled_share(&scenario.gpu, kernel, baseline, &prediction)),
                  is_named ? factor : 1, true};
}

// Relabels the generator's kernels as the file's of the same name.
static bool label_kernels(const ww_queue_workload *workload, ww_graph_shape shape, ww_graph *graph,
                          ww_error *error)
{
    int labels[MAX_SHAPE_KERNELS] = {WW_UNSET, WW_UNSET, WW_UNSET, WW_UNSET};
    for (int k = 0; k < workload->kernel_count; k++) {
        int own = 0;
        const char *name;
        while ((name = ww_graph_kernel_name(shape, own)) &&
               strcmp(name, workload->kernels[k].name) != 0) {
            own++;
        }
        if (!name) {
            return ww_fail(error, "the graph %s has no kernel '%s'; its first is '%s'",
                           ww_graph_shape_names[shape], workload->kernels[k].name,
                           ww_graph_kernel_name(shape, 0));
        }
        labels[own] = k;
    }
    for (ww_task *task = graph->tasks; task < graph->tasks + graph->task_count; task++) {
        task->kernel = labels[task->kernel];
        task->time_us = task->warps = WW_UNKNOWN;
    }
    return true;
}

static bool generate(const ww_queue_study *study, ww_queue_point *point, ww_graph *graph,
                     ww_error *error)
{
#define CHOOSE(id, fallback) (int)ww_queue_point_choose(study, point, WW_QUEUE_##id, fallback)
    ww_graph_shape shape = WW_GRAPH_CHAIN;
    ww_graph_size size = {.depth = 1}; // a request of one task
    if (ww_known(ww_queue_point_choose(study, point, WW_QUEUE_GRAPH, WW_UNKNOWN))) {
        shape = (ww_graph_shape)point->value[WW_QUEUE_GRAPH];
        bool is_tiled = shape >= WW_GRAPH_WAVEFRONT;
        size.tiles = is_tiled ? CHOOSE(TILES, TILES) : 0;
        size.tiles_per_task =
            is_tiled && shape != WW_GRAPH_CHOLESKY ? CHOOSE(TILES_PER_TASK, 1) : 0;
        size.depth = is_tiled ? 0 : CHOOSE(DEPTH, DEPTH);
        size.width = is_tiled || shape == WW_GRAPH_CHAIN ? 0 : CHOOSE(WIDTH, WIDTH);
    }
#undef CHOOSE
    return ww_generate_graph(shape, &size, graph, error) &&
           label_kernels(&study->workload, shape, graph, error);
}

static void fill_task(const ww_queue_study *study, ww_queue_point *point, const cost *c,
                      ww_task *task)
{
    point->tasks_from_profiles +=
        c->is_from_profile && (!ww_known(task->time_us) || task->kernel != WW_UNSET);
    task->time_us = ww_or(task->time_us * c->time_factor, c->time_us);
    if (!ww_known(task->time_us)) {
        task->time_us = ww_queue_point_choose(study, point, WW_QUEUE_TASK_US, TASK_US);
    }
    task->warps = ww_or(task->warps, c->warps);
    if (!ww_known(task->warps)) {
        task->warps = ww_queue_point_choose(study, point, WW_QUEUE_TASK_WARPS, 0);
        point->tasks_without_footprint++;
    }
    task->warps *= 1 - task->yielded_share;
}

bool ww_queue_point_graph(const ww_queue_study *study, ww_queue_point *point, ww_graph *graph,
                          ww_error *error)
{
    const ww_queue_workload *workload = &study->workload;
    if (!(workload->graph.task_count ? ww_graph_copy(&workload->graph, NULL, graph, error)
                                     : generate(study, point, graph, error))) {
        return false;
    }
    cost *costs = calloc((size_t)workload->kernel_count + 1, sizeof *costs); // from WW_UNSET on
    if (!costs) {
        return ww_fail(error, "out of memory");
    }
    for (int k = WW_UNSET; k < workload->kernel_count; k++) {
        costs[k + 1] = cost_of(study, point, k);
    }
    double interval_us = ww_queue_point_choose(study, point, WW_QUEUE_SUBMIT_US, WW_UNKNOWN);
    for (int i = 0; i < graph->task_count; i++) {
        ww_task *task = &graph->tasks[i];
        fill_task(study, point, &costs[task->kernel + 1], task);
        task->submit_us = ww_or(i * interval_us, task->submit_us);
        // A packet delay that is given holds for every task, in place of the traced gaps.
        task->extra_packet_us *=
            ww_is_unexplained(task) || !ww_queue_study_has(study, WW_QUEUE_PACKET_US);
    }
    point->tasks = graph->task_count;
    point->streams = graph->stream_count;
    free(costs);
    return true;
}
