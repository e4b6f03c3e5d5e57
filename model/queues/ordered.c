#include "model/queues/ordered.h"

// A task is dispatched a packet delay after the latest of: its submission, its needs' ends, the
// dispatch of the task ahead in its queue, and its queue's mapping. Room on the GPU goes to tasks
// in the order of dispatch, so the recurrence is evaluated in that order, as Dijkstra's is.
typedef struct recurrence {
    ww_queue_plan *plan;
    const ww_queue_settings *settings;
    const int *next_on_stream; // for streams that the graph does not name; or NULL
    bool waits_for_finish;     // of the task ahead
    int rotating_queues;       // shared queues that take turns; 0 where all stay mapped
    int priority_queues;       // that wait for a slot in turn; 0 likewise
    bool swaps_when_empty;
    double mapped_us; // of the latest priority queue
} recurrence;

// In a blind rotation queue k loses its slot k + 1 periods into each cycle, and has it back after
// a period for each unmapped queue, and the swap.
static double next_turn_us(const recurrence *r, int task, double time_us)
{
    const ww_queue_settings *s = r->settings;
    if (r->rotating_queues == 0) {
        return time_us;
    }
    int queue = r->plan->queue[task] % r->rotating_queues;
    double period_us = s->quantum_us + s->swap_us, cycle_us = r->rotating_queues * period_us;
    double cycles = floor((time_us * (1 + WW_ROUNDING) - (queue + 1) * period_us) / cycle_us);
    double back_us = (cycles + 1) * cycle_us + (queue + 1 - s->slots) * period_us;
    return back_us > 0 ? ww_max(time_us, back_us + s->swap_us) : time_us;
}

// Gives the task one more of its terms.
static void release(const recurrence *r, int task, double time_us)
{
    ww_queue_plan *plan = r->plan;
    if (task == WW_UNSET) {
        return;
    }
    plan->free_us[task] = ww_max(plan->free_us[task], time_us);
    if (--plan->terms_left[task] == 0) {
        double dispatch_us = next_turn_us(r, task, plan->free_us[task]) +
                             ww_packet_us(r->settings, &plan->graph->tasks[task]);
        ww_heap_push(&plan->due, (ww_timed){dispatch_us, task});
    }
}

// Priority queues drain in order, since each task has a successor one rank lower. So queue k takes
// the slot of queue k - slots, and the timer maps one queue a period.
static void map_priority_queue(recurrence *r, int queue, double vacant_us)
{
    const ww_queue_settings *s = r->settings;
    if (queue >= r->priority_queues) {
        return;
    }
    int task = r->plan->first[queue];
    double wanted_us = ww_max(vacant_us, r->plan->graph->tasks[task].submit_us);
    double period_us = s->quantum_us + s->swap_us;
    double tick_us = period_us * (floor(wanted_us / period_us * (1 + WW_ROUNDING)) + 1);
    if (queue < s->slots && (r->swaps_when_empty || !s->cold_start)) {
        r->mapped_us = 0;
    } else if (r->swaps_when_empty) {
        r->mapped_us = wanted_us + s->swap_us;
    } else {
        r->mapped_us = ww_max(tick_us + s->swap_us, r->mapped_us + period_us);
    }
    release(r, task, r->mapped_us);
}

static void release_successors(recurrence *r, int task, double dispatch_us, double finish_us)
{
    ww_queue_plan *plan = r->plan;
    for (int k = plan->first_user[task]; k < plan->first_user[task + 1]; k++) {
        plan->ready_us[plan->users[k]] = ww_max(plan->ready_us[plan->users[k]], finish_us);
        release(r, plan->users[k], finish_us);
    }
    release(r, plan->behind[task], r->waits_for_finish ? finish_us : dispatch_us);
    if (r->next_on_stream) {
        release(r, r->next_on_stream[task], finish_us);
    }
    if (r->priority_queues > 0 && plan->behind[task] == WW_UNSET) {
        map_priority_queue(r, plan->queue[task] + r->settings->slots, dispatch_us);
    }
}

// Each task's `terms_left` has the terms that its queue and stream add.
static void solve(recurrence *r, ww_queue_timing *timing)
{
    ww_queue_plan *plan = r->plan;
    const ww_graph *graph = plan->graph;
    ww_capacity_reset(&plan->capacity, r->settings->capacity_warps);
    for (int i = 0; i < graph->task_count; i++) {
        plan->terms_left[i] += 1 + graph->first_need[i + 1] - graph->first_need[i];
        plan->ready_us[i] = plan->free_us[i] = graph->tasks[i].submit_us;
        release(r, i, 0);
    }
    for (int queue = 0; queue < ww_min_int(r->settings->slots, r->priority_queues); queue++) {
        map_priority_queue(r, queue, 0);
    }
    *timing = (ww_queue_timing){0};
    while (plan->due.count > 0) {
        ww_timed next = ww_heap_pop(&plan->due);
        int i = (int)next.value;
        double finish_us = ww_queue_plan_dispatch(plan, i, next.time_us, timing);
        release_successors(r, i, next.time_us, finish_us);
    }
}

// Lines up the tasks whose `queue` is the same modulo `groups`, in that order or else their own.
static void line_up(ww_queue_plan *plan, const int *order, int groups, int *next)
{
    int count = plan->graph->task_count;
    for (int group = 0; group < ww_min_int(groups, count); group++) {
        plan->first[group] = WW_UNSET;
    }
    for (int place = count - 1; place >= 0; place--) {
        int i = order ? order[place] : place, *first = &plan->first[plan->queue[i] % groups];
        if (*first != WW_UNSET) {
            plan->terms_left[*first]++;
        }
        next[i] = *first;
        *first = i;
    }
}

void ww_time_unqueued(ww_queue_plan *plan, const ww_queue_settings *settings,
                      ww_queue_timing *timing)
{
    for (int i = 0; i < plan->graph->task_count; i++) {
        plan->behind[i] = WW_UNSET;
    }
    solve(&(recurrence){.plan = plan, .settings = settings}, timing);
}

void ww_line_up_streams(ww_queue_plan *plan, int connections)
{
    for (int i = 0; i < plan->graph->task_count; i++) {
        plan->queue[i] = plan->graph->tasks[i].stream;
    }
    line_up(plan, NULL, connections, plan->behind);
}

// A graph that names no streams is dealt out over `queues` of them.
void ww_time_shared(ww_queue_plan *plan, const ww_queue_settings *settings, ww_queue_timing *timing)
{
    const ww_graph *graph = plan->graph;
    recurrence r = {.plan = plan, .settings = settings, .waits_for_finish = settings->barrier_bit};
    if (graph->stream_count > 0) {
        ww_line_up_streams(plan, settings->connections);
    } else {
        for (int place = 0; place < graph->task_count; place++) {
            plan->queue[plan->by_earliest[place]] = place % settings->queues;
        }
        line_up(plan, plan->by_earliest, settings->queues, plan->next_on_stream);
        line_up(plan, plan->by_earliest, settings->connections, plan->behind);
        r.next_on_stream = plan->next_on_stream;
    }
    if (ww_is_oversubscribed(settings, WW_QUEUES_SHARED, graph->stream_count)) {
        r.rotating_queues = ww_shared_queues(settings, graph->stream_count);
    }
    solve(&r, timing);
}

void ww_time_by_priority(ww_queue_plan *plan, const ww_queue_settings *settings,
                         bool swaps_when_empty, ww_queue_timing *timing)
{
    int used = ww_min_int(settings->queues, plan->levels);
    for (int i = 0; i < plan->graph->task_count; i++) {
        plan->queue[i] = ww_priority_queue(plan, i, used);
    }
    line_up(plan, plan->by_earliest, used, plan->behind);
    recurrence r = {.plan = plan, .settings = settings, .swaps_when_empty = swaps_when_empty};
    r.priority_queues = settings->queues > settings->slots ? used : 0;
    for (int queue = 0; queue < r.priority_queues; queue++) {
        plan->terms_left[plan->first[queue]]++;
    }
    solve(&r, timing);
}
