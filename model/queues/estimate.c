#include "model/queues/estimate.h"

#include <limits.h>

#include "model/queues/ordered.h"
#include "model/queues/placements.h"
#include "model/queues/rotation.h"

const char *const ww_queue_policy_names[] = {"shared",  "rr-blind", "rr-tout", "rr-imm",
                                             "qp-tout", "qp-imm",   NULL};

const char *const ww_queue_cause_names[] = {"critical_path", "host_submission",  "packet_delay",
                                            "capacity",      "false_dependency", "queue_mapping"};

const char *const ww_queue_method_names[] = {"auto", "model", "simulation", NULL};

// The range in which the mean-value model held on the development seeds. Outside it the makespan
// hangs on a few rare waits, on a backlog, on the queues' own packets or on room on the GPU.
static bool suits_mean_values(const ww_queue_plan *plan, const ww_queue_settings *s)
{
    enum { FEWEST_TASKS = 100, MOST_TASKS = 1000, FEWEST_LEVELS = 20, FEWEST_SLOTS = 4 };
    enum { TASKS_PER_SLOT = 10, QUEUES_PER_SLOT = 2, MOST_QUEUES = 256, OVERHEADS_PER_QUANTUM = 4 };
    int tasks = plan->graph->task_count;
    return !plan->is_trickled && s->capacity_warps == 0 && tasks >= FEWEST_TASKS &&
           tasks <= MOST_TASKS && plan->levels >= FEWEST_LEVELS && s->slots >= FEWEST_SLOTS &&
           tasks / TASKS_PER_SLOT >= s->slots && s->queues / QUEUES_PER_SLOT >= s->slots &&
           s->queues <= MOST_QUEUES &&
           s->quantum_us >= OVERHEADS_PER_QUANTUM * (s->packet_us + s->swap_us);
}

static bool is_validated(const ww_queue_plan *plan, const ww_queue_settings *s,
                         ww_queue_policy policy)
{
    if (policy == WW_QUEUES_SHARED) {
        return true;
    }
    if (!ww_queue_policy_rotates(policy)) { // the recurrence maps the queues in the order of rank
        return !plan->is_trickled || s->queues <= s->slots;
    }
    return suits_mean_values(plan, s);
}

static ww_queue_method method_for(const ww_queue_plan *plan, const ww_queue_settings *settings,
                                  ww_queue_policy policy)
{
    if (settings->method == WW_METHOD_AUTO || policy == WW_QUEUES_SHARED) {
        return is_validated(plan, settings, policy) ? WW_METHOD_MODEL : WW_METHOD_SIMULATION;
    }
    return settings->method;
}

static bool time_policy(ww_queue_plan *plan, const ww_queue_settings *settings,
                        ww_queue_policy policy, ww_queue_method method, ww_queue_timing *timing,
                        ww_error *error)
{
    if (method == WW_METHOD_SIMULATION) {
        bool ok = ww_simulate_placements(plan, settings, policy, timing, error);
        if (!ok || timing->placements > 0) {
            return ok;
        }
    }
    if (ww_queue_policy_rotates(policy)) {
        return ww_time_rotation(plan, settings, policy, timing, error);
    }
    if (policy == WW_QUEUES_SHARED) {
        ww_time_shared(plan, settings, timing);
    } else {
        ww_time_by_priority(plan, settings, policy == WW_QUEUES_QP_IMM, timing);
    }
    return true;
}

// With every queue mapped, policies differ only in where they put the tasks.
static bool place_alike(ww_queue_policy a, ww_queue_policy b)
{
    return a != WW_QUEUES_SHARED && b != WW_QUEUES_SHARED &&
           ww_queue_policy_rotates(a) == ww_queue_policy_rotates(b);
}

// A constraint can shorten a schedule by changing its order. That counts as no loss.
static void apportion(const double makespan_us[WW_QUEUE_CAUSE_COUNT], ww_queue_estimate *estimate)
{
    double so_far_us = 0, largest_us = WW_NOTABLE_SHARE * estimate->makespan_us;
    for (ww_queue_cause cause = 0; cause < WW_QUEUE_CAUSE_COUNT; cause++) {
        double with_us = ww_clamp(makespan_us[cause], so_far_us, estimate->makespan_us);
        estimate->part_us[cause] = with_us - so_far_us;
        so_far_us = with_us;
        if (cause != WW_CAUSE_CRITICAL_PATH && estimate->part_us[cause] > largest_us) {
            largest_us = estimate->part_us[cause];
            estimate->cause = cause;
        }
    }
}

bool ww_estimate_queues(ww_queue_plan *plan, const ww_queue_settings *settings,
                        const ww_queue_policy *policies, int count, ww_queue_estimate *estimates,
                        ww_error *error)
{
    ww_queue_settings roomy = *settings, all_mapped = *settings;
    roomy.capacity_warps = 0;
    all_mapped.slots = INT_MAX;
    ww_queue_timing delayed, crowded, queued = {0}, timing;
    ww_time_unqueued(plan, &roomy, &delayed);
    ww_time_unqueued(plan, settings, &crowded);
    for (int i = 0; i < count; i++) {
        ww_queue_method method = method_for(plan, settings, policies[i]);
        bool is_known = i > 0 && place_alike(policies[i - 1], policies[i]) &&
                        method == method_for(plan, settings, policies[i - 1]);
        if (!is_known && !time_policy(plan, &all_mapped, policies[i], method, &queued, error)) {
            return false;
        }
        timing = queued;
        bool is_mapped = ww_is_oversubscribed(settings, policies[i], plan->graph->stream_count);
        if (is_mapped && !time_policy(plan, settings, policies[i], method, &timing, error)) {
            return false;
        }
        double makespan_us = ww_max(timing.makespan_us, delayed.makespan_us);
        double busy_us = timing.busy_us;
        if (ww_queue_policy_rotates(policies[i]) && timing.placements == 0) {
            // Waits only pull tasks apart, and without mapping there are next to none.
            busy_us = ww_max(is_mapped ? busy_us : 0, crowded.busy_us);
        }
        estimates[i] = (ww_queue_estimate){
            .policy = policies[i],
            .makespan_us = makespan_us,
            .idle_share = ww_ratio(ww_max(makespan_us - busy_us, 0), makespan_us),
            .mean_wait_us = timing.mean_wait_us,
            .max_wait_us = timing.max_wait_us,
            .placements = timing.placements,
            .is_validated = timing.placements > 0 || is_validated(plan, settings, policies[i]),
            .outcomes = timing.outcomes};
        apportion((const double[]){plan->critical_path_us, plan->submitted_us, delayed.makespan_us,
                                   crowded.makespan_us, queued.makespan_us, makespan_us},
                  &estimates[i]);
    }
    return true;
}

bool ww_schedule_queues(const ww_graph *graph, const ww_queue_settings *settings,
                        ww_queue_policy policy, ww_task_span *spans, ww_error *error)
{
    ww_queue_plan plan;
    if (!ww_queue_plan_init(&plan, graph, error)) {
        return false;
    }
    plan.spans = spans;
    ww_queue_timing timing;
    bool ok;
    if (ww_queue_policy_rotates(policy)) { // their model has only means
        ok = ww_simulate_one_placement(&plan, settings, policy, &timing, error) &&
             (ww_known(timing.makespan_us) ||
              ww_fail(error, "with so many swaps a timeline would take too long; give fewer "
                             "queues or a longer quantum"));
    } else {
        ok = time_policy(&plan, settings, policy, method_for(&plan, settings, policy), &timing,
                         error);
    }
    ww_queue_plan_free(&plan);
    return ok;
}
