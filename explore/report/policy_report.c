#include "explore/report/policy_report.h"

#include <stdio.h>

#include "explore/report/execution_report.h"
#include "explore/report/json.h"
#include "explore/report/text.h"
#include "model/policy/policy.h"

// Below this share of warp cycles at barriers, nobody asks what a scheduler could do about them.
static const double notable_barrier_share = 0.15;

static void print_scheduler(const ww_point *point)
{
    const ww_prediction *prediction = &point->prediction;
    const ww_policy_report *report = &prediction->policy;
    printf("\nScheduler: %s\n", ww_scheduler_names[point->scenario.config.policy.scheduler]);
    ww_print_wrapped("  ",
                     "Barriers take %.0f%% of warp cycles, and warp-phase divergence is %.0f%%. No "
                     "scheduler can beat %s (%s).",
                     100 * prediction->stalls[WW_STALL_BARRIER], 100 * report->phase_divergence,
                     ww_time_text(report->scheduler_bound_us).text,
                     ww_speedup_text(prediction->time_us / report->scheduler_bound_us).text);
}

static void print_allocation(const ww_point *point)
{
    const ww_policy_settings *settings = &point->scenario.config.policy;
    const ww_prediction *prediction = &point->prediction;
    const ww_policy_report *report = &prediction->policy;
    const ww_occupancy by_block = ww_occupancy_of(&point->scenario.gpu, &prediction->needs);
    printf("\nAllocation: %s\n", ww_allocation_policy_of(settings)->name);
    ww_print_wrapped(
        "  ", "An SM has room for %d warps, where whole blocks give %d; %.0f are at work.",
        prediction->occupancy.warps_per_sm, by_block.warps_per_sm, report->working_warps);
    if (settings->allocation != WW_ALLOCATION_ZORUA) {
        return;
    }
    if (report->swapped_bytes < 1) {
        ww_print_wrapped("  ", "The threshold settles at %.0f%%, and nothing is swapped.",
                         100 * report->swap_threshold);
        return;
    }
    ww_print_wrapped(
        "  ",
        "The threshold settles at %.0f%%, with %.0f bytes an SM swapped and %.1f swap accesses for "
        "each 1,000 instructions. On chip: %.2f%% of register and %.2f%% of shared-memory "
        "accesses.",
        100 * report->swap_threshold, report->swapped_bytes, 1000 * report->swap_accesses,
        100 * report->register_hit_share, 100 * report->smem_hit_share);
}

void ww_print_policy_report(const ww_point *point)
{
    const ww_policy_settings *settings = &point->scenario.config.policy;
    ww_print_execution_report(point);
    if (settings->scheduler != WW_SCHEDULER_NATIVE ||
        point->prediction.stalls[WW_STALL_BARRIER] >= notable_barrier_share) {
        print_scheduler(point);
    }
    if (settings->allocation != WW_ALLOCATION_BLOCK) {
        print_allocation(point);
    }
}

json_t *ww_policy_json(const ww_prediction *prediction)
{
    if (!prediction->launchable) {
        return json_null();
    }
    json_t *object = json_object();
#define POLICY_FIGURE(name, unit, help)                                                            \
    json_object_set_new(object, #name, ww_json_number(prediction->policy.name));
#include "model/question/policy_report.def"
#undef POLICY_FIGURE
    return object;
}
