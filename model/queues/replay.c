#include "model/queues/replay.h"

#include <stdlib.h>

#include "model/queues/ordered.h"

// Of the tasks that ended last before a start, this many are tried as what it waited for.
enum { ENDS_SEARCHED = 64 };

typedef struct fitting {
    ww_graph *graph;
    const ww_traced_task *traced;
    const ww_queue_settings *settings;
    ww_queue_plan plan;
    ww_timed *ends; // every task's measured end, in order
    int *awaited;   // each task's inferred need, or WW_UNSET
    bool *is_put_off;
    ww_replay *replay;
} fitting;

static double end_us(const ww_graph *graph, const ww_traced_task *traced, int task)
{
    return traced[task].start_us + graph->tasks[task].time_us;
}

double ww_overtaking_us(const ww_graph *graph, const ww_traced_task *traced,
                        const ww_queue_settings *settings)
{
    double *free_us = calloc((size_t)settings->connections, sizeof *free_us), sum_us = 0;
    if (!free_us) {
        return WW_UNKNOWN;
    }
    for (int i = 0; i < graph->task_count; i++) {
        double *queue_us = &free_us[graph->tasks[i].stream % settings->connections];
        sum_us += ww_max(*queue_us - traced[i].start_us, 0);
        *queue_us = settings->barrier_bit ? end_us(graph, traced, i) : traced[i].start_us;
    }
    free(free_us);
    return sum_us;
}

static int compare_times(const void *left, const void *right)
{
    const ww_timed *a = left, *b = right;
    return ww_is_sooner(*b, *a) - ww_is_sooner(*a, *b);
}

static int count_ended_by(const fitting *f, double time_us)
{
    int low = 0;
    for (int high = f->graph->task_count; low < high;) {
        int middle = low + (high - low) / 2;
        if (f->ends[middle].time_us <= time_us) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

// Tasks that started after a task and ended before it had room all along, so it cannot have held
// that room. Otherwise the least change in a what-if could put one of them behind the whole of it.
// From the last start back, a Fenwick tree sums the work of the later tasks by their ends.
static bool yield_to_enclosed_tasks(fitting *f, ww_error *error)
{
    int count = f->graph->task_count;
    double *work_by_end = calloc((size_t)count + 1, sizeof *work_by_end);
    if (!work_by_end) {
        return ww_fail(error, "out of memory");
    }
    for (int i = 0; i < count; i++) {
        ww_heap_push(&f->plan.due, (ww_timed){-f->traced[i].start_us, -i});
    }
    while (f->plan.due.count > 0) {
        int i = (int)-ww_heap_pop(&f->plan.due).value;
        ww_task *task = &f->graph->tasks[i];
        int place = count_ended_by(f, end_us(f->graph, f->traced, i));
        double enclosed_work = 0;
        for (int at = place; at > 0; at -= at & -at) {
            enclosed_work += work_by_end[at];
        }
        if (enclosed_work > 0 && task->warps > 0) {
            double left_warps =
                f->settings->capacity_warps - ww_ratio(enclosed_work, task->time_us);
            task->yielded_share = ww_clamp(1 - left_warps / task->warps, 0, 1);
            task->warps *= 1 - task->yielded_share;
        }
        for (int at = place; at <= count; at += at & -at) {
            work_by_end[at] += task->warps * task->time_us;
        }
    }
    free(work_by_end);
    return true;
}

// The task of another stream, submitted before this one, that ended last before it started and
// after `since_us`; or WW_UNSET.
static int last_to_end(const fitting *f, int task, double since_us)
{
    const ww_task *tasks = f->graph->tasks;
    int low = count_ended_by(f, f->traced[task].start_us);
    for (int at = low - 1; at >= ww_max_int(low - ENDS_SEARCHED, 0); at--) {
        int other = (int)f->ends[at].value;
        if (f->ends[at].time_us > since_us && other < task &&
            tasks[other].stream != tasks[task].stream) {
            return other;
        }
    }
    return WW_UNSET;
}

// A wait that was called for is taken to be for the last work that it can have been for. Without a
// call, only a long gap that ends with another stream's task shows one.
static void infer_wait(fitting *f, int task)
{
    double start_us = f->traced[task].start_us, *free_us = &f->plan.free_us[task];
    int other = WW_UNSET;
    if (f->traced[task].follows_wait) {
        other = last_to_end(f, task, -INFINITY);
    } else if (start_us - *free_us > f->settings->packet_us + WW_LONGEST_LAUNCH_GAP_US) {
        other = last_to_end(f, task, start_us - WW_LONGEST_LAUNCH_GAP_US);
    }
    if (other != WW_UNSET) {
        *free_us = ww_max(*free_us, end_us(f->graph, f->traced, other));
        f->replay->inferred_waits++;
    }
    f->awaited[task] = other;
}

// Whether the GPU was full from now until about when the task started.
static bool waited_for_room(const fitting *f, int task, double now_us)
{
    const ww_capacity *capacity = &f->plan.capacity;
    if (!capacity->is_limited || f->graph->tasks[task].warps <= 0 || f->traced[task].follows_wait) {
        return false;
    }
    double room_us = capacity->shares.items[0].time_us, start_us = f->traced[task].start_us;
    return room_us > now_us + f->settings->packet_us &&
           room_us >= start_us - WW_LONGEST_LAUNCH_GAP_US &&
           room_us < end_us(f->graph, f->traced, task);
}

static void release(fitting *f, int task, double time_us)
{
    ww_queue_plan *plan = &f->plan;
    if (task == WW_UNSET) {
        return;
    }
    plan->free_us[task] = ww_max(plan->free_us[task], time_us);
    if (--plan->terms_left[task] == 0) {
        double free_us = plan->free_us[task];
        double due_us =
            ww_clamp(f->traced[task].start_us, free_us, free_us + f->settings->packet_us);
        ww_heap_push(&plan->due, (ww_timed){due_us, task});
    }
}

// The launch latency varies, so a short gap after a submission is part of it.
static void keep_gap(fitting *f, int i, double dispatch_us)
{
    ww_task *task = &f->graph->tasks[i];
    double free_us = f->plan.free_us[i];
    task->extra_packet_us = dispatch_us - free_us - f->settings->packet_us;
    if (free_us == task->submit_us && task->extra_packet_us > 0 && !ww_is_unexplained(task)) {
        task->submit_us += task->extra_packet_us;
        task->extra_packet_us = 0;
    }
    if (ww_is_unexplained(task)) {
        f->replay->unexplained_gaps++;
        f->replay->unexplained_gaps_us += task->extra_packet_us;
    }
}

static void dispatch(fitting *f, int i, double now_us)
{
    ww_queue_plan *plan = &f->plan;
    ww_task *task = &f->graph->tasks[i];
    double finish_us = end_us(f->graph, f->traced, i);
    keep_gap(f, i, now_us);
    task->contended_share = ww_capacity_hold(&plan->capacity, task, now_us, finish_us);
    f->replay->contended_tasks += task->contended_share + task->yielded_share > WW_NOTABLE_SHARE;
    for (int k = plan->first_user[i]; k < plan->first_user[i + 1]; k++) {
        release(f, plan->users[k], finish_us);
    }
    if (plan->behind[i] != WW_UNSET) {
        double held_us = f->settings->barrier_bit ? finish_us : now_us;
        f->replay->overtaking_tasks += held_us > f->traced[plan->behind[i]].start_us;
        release(f, plan->behind[i], held_us);
    }
}

// Room on the GPU goes to tasks in the order of dispatch, so this walks through time as the
// recurrence does. A task that started later than it was due, and not for want of room, is put off.
static void fit_tasks(fitting *f)
{
    ww_queue_plan *plan = &f->plan;
    const ww_graph *graph = f->graph;
    ww_line_up_streams(plan, f->settings->connections);
    ww_capacity_reset(&plan->capacity, f->settings->capacity_warps);
    for (int i = 0; i < graph->task_count; i++) {
        f->awaited[i] = WW_UNSET;
        plan->terms_left[i] += 1 + graph->first_need[i + 1] - graph->first_need[i];
        plan->free_us[i] = graph->tasks[i].submit_us;
        release(f, i, 0);
    }
    while (plan->due.count > 0) {
        ww_timed next = ww_heap_pop(&plan->due);
        int i = (int)next.value;
        double start_us = f->traced[i].start_us;
        if (f->is_put_off[i] || (start_us > next.time_us && waited_for_room(f, i, next.time_us))) {
            dispatch(f, i, next.time_us);
        } else {
            infer_wait(f, i);
            f->is_put_off[i] = true;
            ww_heap_push(&plan->due, (ww_timed){ww_max(start_us, next.time_us), i});
        }
    }
}

static bool add_waits(ww_graph *graph, const int *awaited, ww_error *error)
{
    ww_graph fuller = {0};
    bool ok = ww_graph_copy(graph, awaited, &fuller, error);
    ww_graph_free(graph);
    *graph = fuller;
    return ok;
}

static bool time_graph(const ww_graph *graph, const ww_queue_settings *settings,
                       double *makespan_us, ww_error *error)
{
    ww_queue_plan plan;
    if (!ww_queue_plan_init(&plan, graph, error)) {
        return false;
    }
    ww_queue_timing timing;
    ww_time_shared(&plan, settings, &timing);
    *makespan_us = timing.makespan_us;
    ww_queue_plan_free(&plan);
    return true;
}

bool ww_weigh_unexplained(ww_graph *graph, const ww_queue_settings *settings, double *cost_us,
                          ww_error *error)
{
    double with_us = 0, without_us = 0;
    bool ok = time_graph(graph, settings, &with_us, error);
    for (int i = 0; i < graph->task_count; i++) {
        graph->tasks[i].extra_packet_us *= !ww_is_unexplained(&graph->tasks[i]);
    }
    ok = ok && time_graph(graph, settings, &without_us, error);
    *cost_us = ww_max(with_us - without_us, 0);
    return ok;
}

bool ww_fit_to_trace(ww_graph *graph, const ww_traced_task *traced,
                     const ww_queue_settings *settings, ww_replay *replay, ww_error *error)
{
    size_t count = (size_t)graph->task_count;
    *replay = (ww_replay){0};
    fitting f = {.graph = graph,
                 .traced = traced,
                 .settings = settings,
                 .ends = malloc(count * sizeof *f.ends),
                 .awaited = malloc(count * sizeof *f.awaited),
                 .is_put_off = calloc(count, sizeof *f.is_put_off),
                 .replay = replay};
    bool ok = ((f.ends && f.awaited && f.is_put_off) || ww_fail(error, "out of memory")) &&
              ww_queue_plan_init(&f.plan, graph, error);
    if (ok) {
        for (int i = 0; i < graph->task_count; i++) {
            f.ends[i] = (ww_timed){end_us(graph, traced, i), i};
        }
        qsort(f.ends, count, sizeof *f.ends, compare_times);
        ok = settings->capacity_warps == 0 || yield_to_enclosed_tasks(&f, error);
    }
    if (ok) {
        fit_tasks(&f);
    }
    ww_queue_plan_free(&f.plan);
    ok = ok && add_waits(graph, f.awaited, error) &&
         time_graph(graph, settings, &replay->makespan_us, error);
    free(f.ends);
    free(f.awaited);
    free(f.is_put_off);
    return ok;
}
