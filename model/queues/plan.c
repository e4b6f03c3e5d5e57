#include "model/queues/plan.h"

#include <stdlib.h>
#include <string.h>

static int end_of_run(const int *order, int from, int count, const double *time_us)
{
    int end = ww_min_int(from + 1, count);
    while (end < count && time_us[order[end - 1]] <= time_us[order[end]]) {
        end++;
    }
    return end;
}

// Merges the runs that are in order already. They are few, so this is near linear where qsort is
// not; and it is stable, so the order still respects the needs.
static bool sort_by_time(int *order, int count, const double *time_us, ww_error *error)
{
    int *left = NULL;
    while (end_of_run(order, 0, count, time_us) < count) {
        left = left ? left : malloc((size_t)count * sizeof *left);
        if (!left) {
            return ww_fail(error, "out of memory");
        }
        for (int from = 0; from < count;) {
            int middle = end_of_run(order, from, count, time_us), length = middle - from;
            int end = end_of_run(order, middle, count, time_us);
            memcpy(left, order + from, (size_t)length * sizeof *left);
            for (int i = 0, j = middle; i < length; from++) {
                bool right_first = j < end && time_us[order[j]] < time_us[left[i]];
                order[from] = right_first ? order[j++] : left[i++];
            }
            from = end;
        }
    }
    free(left);
    return true;
}

static void measure_paths(ww_queue_plan *plan)
{
    const ww_graph *graph = plan->graph;
    for (int i = 0; i < graph->task_count; i++) {
        const ww_task *task = &graph->tasks[i];
        double path_us = 0, start_us = task->submit_us;
        for (int k = graph->first_need[i]; k < graph->first_need[i + 1]; k++) {
            int need = graph->needs[k];
            path_us = ww_max(path_us, plan->free_us[need]);
            start_us = ww_max(start_us, plan->earliest_us[need] + graph->tasks[need].time_us);
            plan->depth[i] = ww_max_int(plan->depth[i], plan->depth[need] + 1);
        }
        plan->free_us[i] = path_us + task->time_us;
        plan->earliest_us[i] = start_us;
        plan->by_earliest[i] = i;
        plan->is_trickled |= task->submit_us > 0;
        plan->levels = ww_max_int(plan->levels, plan->depth[i] + 1);
        plan->critical_path_us = ww_max(plan->critical_path_us, plan->free_us[i]);
        plan->submitted_us = ww_max(plan->submitted_us, start_us + task->time_us);
    }
    for (int i = graph->task_count - 1; i >= 0; i--) {
        for (int k = graph->first_need[i]; k < graph->first_need[i + 1]; k++) {
            int *rank = &plan->rank[graph->needs[k]];
            *rank = ww_max_int(*rank, plan->rank[i] + 1);
        }
    }
}

static void list_users(ww_queue_plan *plan)
{
    const ww_graph *graph = plan->graph;
    for (int k = 0; k < graph->need_count; k++) {
        plan->first_user[graph->needs[k]]++;
    }
    for (int i = 1; i <= graph->task_count; i++) {
        plan->first_user[i] += plan->first_user[i - 1];
    }
    for (int i = graph->task_count - 1; i >= 0; i--) {
        for (int k = graph->first_need[i]; k < graph->first_need[i + 1]; k++) {
            plan->users[--plan->first_user[graph->needs[k]]] = i;
        }
    }
}

bool ww_queue_plan_init(ww_queue_plan *plan, const ww_graph *graph, ww_error *error)
{
    size_t count = (size_t)graph->task_count;
    double **reals[] = {&plan->earliest_us, &plan->ready_us, &plan->free_us};
    int **wholes[] = {&plan->by_earliest,    &plan->depth, &plan->rank,
                      &plan->terms_left,     &plan->queue, &plan->behind,
                      &plan->next_on_stream, &plan->first, &plan->first_user};
    *plan = (ww_queue_plan){.graph = graph};
    plan->earliest_us = calloc(WW_LENGTH(reals) * count, sizeof(double));
    plan->by_earliest =
        calloc(WW_LENGTH(wholes) * count + 1 + (size_t)graph->need_count, sizeof(int));
    plan->due.items = calloc(2 * count + 2, sizeof(ww_timed));
    if (!plan->earliest_us || !plan->by_earliest || !plan->due.items) {
        ww_queue_plan_free(plan);
        return ww_fail(error, "out of memory");
    }
    for (size_t i = 1; i < WW_LENGTH(reals); i++) {
        *reals[i] = plan->earliest_us + i * count;
    }
    for (size_t i = 1; i < WW_LENGTH(wholes); i++) {
        *wholes[i] = plan->by_earliest + i * count;
    }
    plan->users = plan->first_user + count + 1;
    plan->capacity.shares.items = plan->due.items + count;
    list_users(plan);
    measure_paths(plan);
    if (!sort_by_time(plan->by_earliest, graph->task_count, plan->earliest_us, error)) {
        ww_queue_plan_free(plan);
        return false;
    }
    return true;
}

double ww_queue_plan_dispatch(ww_queue_plan *plan, int task, double dispatch_us,
                              ww_queue_timing *timing)
{
    const ww_task *dispatched = &plan->graph->tasks[task];
    double finish_us = ww_capacity_finish_us(&plan->capacity, dispatched, dispatch_us);
    double wait_us = ww_max(finish_us - (plan->ready_us[task] + dispatched->time_us), 0);
    timing->mean_wait_us += wait_us / plan->graph->task_count;
    timing->max_wait_us = ww_max(timing->max_wait_us, wait_us);
    timing->busy_us += ww_max(finish_us - ww_max(dispatch_us, timing->makespan_us), 0);
    timing->makespan_us = ww_max(timing->makespan_us, finish_us);
    if (plan->spans) {
        plan->spans[task] = (ww_task_span){dispatch_us, finish_us};
    }
    return finish_us;
}

void ww_queue_plan_free(ww_queue_plan *plan)
{
    free(plan->earliest_us);
    free(plan->by_earliest);
    free(plan->due.items);
    *plan = (ww_queue_plan){0};
}
