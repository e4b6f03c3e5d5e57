#include "explore/report/execution_report.h"

#include <stdio.h>

#include "explore/report/text.h"
#include "model/timing/execution.h"

static void print_aggregation(const ww_prediction *prediction)
{
    if (prediction->policy.folded_warps > 1) {
        ww_print_wrapped("  - ",
                         "Coarsen: one warp does the work of a block's %.0f, in unrolled loops, "
                         "with __syncwarp() for each __syncthreads().",
                         prediction->policy.folded_warps);
    } else {
        ww_print_wrapped("  - ", "Resize: each warp's work is a task of its own, with no barrier.");
    }
}

static void print_shuffles(const ww_prediction *prediction)
{
    if (prediction->needs.smem_bytes > 0) {
        ww_print_wrapped("  - ", "Keep the shared memory: its atomics, asynchronous copies or "
                                 "matrix operands cannot be shuffled.");
    } else if (prediction->policy.shuffled_bytes > 0) {
        ww_print_wrapped("  - ",
                         "Hold a task's %.0f bytes of shared memory in its lanes' registers, and "
                         "exchange them with __shfl_sync().",
                         prediction->policy.shuffled_bytes);
    } else {
        ww_print_wrapped("  - ", "There is no shared memory to replace with shuffles.");
    }
}

static void print_throttling(const ww_point *point)
{
    const ww_prediction *prediction = &point->prediction;
    const int room = ww_occupancy_of(&point->scenario.gpu, &prediction->needs).warps_per_sm;
    if (prediction->occupancy.limiters == 0) {
        ww_print_wrapped("  - ", "Throttle by the grid's size: %d warps an SM, where %d would fit.",
                         prediction->occupancy.warps_per_sm, room);
    } else if (point->scenario.config.policy.throttle_warps == 0) {
        ww_print_wrapped("  - ", "Do not throttle: no lower number of warps is faster.");
    }
}

static void print_launch(const ww_point *point)
{
    const ww_prediction *prediction = &point->prediction;
    char growth[WW_PHRASE_BYTES] = "";
    if (prediction->policy.added_regs > 0) {
        ww_append_phrase(growth, " (the rewrite asks for %.0f more)",
                         prediction->policy.added_regs);
    }
    if (prediction->spill_bytes_per_thread > 0) {
        ww_append_phrase(growth, " and %.0f bytes of local memory",
                         prediction->spill_bytes_per_thread);
    }
    const double blocks = ceil((double)prediction->grid_blocks / point->scenario.gpu.sm_count);
    const double warps =
        ww_min(prediction->occupancy.warps_per_sm, blocks * prediction->occupancy.warps_per_block);
    ww_print_wrapped(
        "  - ",
        "Launch <<<%lld, %d>>> with %d bytes of shared memory a block. A thread has %d "
        "registers%s, and an SM %.0f active warp%s.",
        (long long)prediction->grid_blocks, prediction->needs.threads, prediction->needs.smem_bytes,
        prediction->needs.regs, growth, warps, warps == 1 ? "" : "s");
}

void ww_print_execution_report(const ww_point *point)
{
    const ww_policy_settings *settings = &point->scenario.config.policy;
    const ww_prediction *prediction = &point->prediction;
    if (settings->execution == WW_EXECUTION_BLOCK) {
        return;
    }
    printf("\nExecution: %s, a rewrite of the kernel\n", ww_execution_policy_of(settings)->name);
    print_aggregation(prediction);
    if (settings->execution >= WW_EXECUTION_SHUFFLE) {
        print_shuffles(prediction);
    }
    if (settings->execution >= WW_EXECUTION_DELEGATE) {
        ww_print_wrapped("  - ",
                         "Let persistent warps stride over the tasks, %.1f each. Their uneven ends "
                         "add %.1f%% to the time.",
                         prediction->policy.tasks_per_warp,
                         100 * prediction->policy.uneven_tail_share);
    }
    if (settings->execution == WW_EXECUTION_THROTTLE) {
        print_throttling(point);
    }
    print_launch(point);
}
