#include "model/queues/rotation.h"

#include <float.h>
#include <stdlib.h>

#include "model/queues/moments.h"

// The form of each term is derived beside it. These factors were set against the simulator, on the
// development seeds of tests/model/queues/test_oracle.c.
static const double RUN_SHARE = 0.6;          // of a run of tasks, gone by when its last is ready
static const double COUNT_DEVIATIONS = 2;     // between the two queue counts that are averaged
static const double DRAINED_STAY_SHARE = 0.6; // of its stay, that a drained queue has left
static const double DRAINING_LEVELS = 1.75;   // rr-imm: levels that drain as they are mapped
static const double PACE_QUANTA = 1.5;        // a level's time beyond its task and mean wait
static const double PACKET_VARIANCE = 2;      // of the packets ahead, for each expected
static const double LEAST_MAPPED_SHARE = 0.5; // of its fair share, that a busy queue is mapped for

static const double GOLDEN_STEP = 0.6180339887498949; // its multiples fill 0 to 1 most evenly

enum {
    PACE_STEPS = 4,      // of the fixed point, which each step halves the error of
    HEADS_PER_QUEUE = 8, // the packet ahead is further back than this once in e^8 times
    SPREAD_TASKS = 4     // in the running mean of a level's spread
};

typedef struct level {
    int tasks, deeper_tasks;
    double work_us, finish_sum_us;
} level;

typedef struct rotation {
    ww_queue_plan *plan;
    const ww_queue_settings *settings;
    ww_queue_policy policy;
    double period_us;     // between timed swaps
    double log_elsewhere; // of the chance that a task is not in a given queue
    level *levels;
    ww_random_time *finish; // of each task
    ww_random_time *heads;  // of the latest tasks: when each lets the packet behind it go on
    int head_count;

    // As of the task in hand.
    ww_random_wait wait;
    double spread_variance; // of a ready time, about the others of its level
} rotation;

// Of the other queues, those that hold one of so many tasks.
static double queues_holding(const rotation *r, double tasks)
{
    return (r->settings->queues - 1) * (1 - exp(ww_max(tasks, 0) * r->log_elsewhere));
}

// The task's queue is any of `turns`, and each unmapped one before it costs a period. Tasks start
// on a tick, so after a short run of them nearly the whole of the first period is still to wait.
static ww_random_wait wait_for_turn(const rotation *r, double unmapped, double turns,
                                    double task_us)
{
    const ww_queue_settings *s = r->settings;
    if (unmapped <= 0) {
        return (ww_random_wait){0};
    }
    double chance = ww_min((unmapped + s->swap_us / r->period_us) / turns, 1);
    double run_us = (task_us + s->packet_us + s->swap_us) / chance;
    return (ww_random_wait){chance, ww_max(r->period_us - 2 * RUN_SHARE * run_us, 0),
                            ww_max(unmapped, 1) * r->period_us + s->swap_us};
}

// Only queues that hold a task take a turn: the task's own for certain, and a random number of the
// others. The wait is convex in that number, so its variance counts where it is near the slots.
static ww_random_wait wait_among_tasks(const rotation *r, double tasks, double task_us)
{
    const ww_queue_settings *s = r->settings;
    double others = queues_holding(r, tasks), miss = 1 - others / (s->queues - 1);
    double variance = miss * (others - ww_max(tasks, 0) * miss * (s->queues - 1) / s->queues);
    double spread = COUNT_DEVIATIONS * sqrt(ww_max(variance, 0)), surplus = 1 + others - s->slots;
    double unmapped = (ww_max(surplus - spread, 0) + ww_max(surplus + spread, 0)) / 2;
    return wait_for_turn(r, ww_min(unmapped, s->queues - s->slots), 1 + others, task_us);
}

static double tasks_from_level(const rotation *r, double depth)
{
    depth = ww_clamp(depth, 0, r->plan->levels);
    int whole = ww_min_int((int)depth, r->plan->levels - 1);
    return r->levels[whole].deeper_tasks + (whole + 1 - depth) * r->levels[whole].tasks;
}

// The tasks that keep queues in the rotation are those from some level on. Under rr-tout it lies
// behind the task's own, as a drained queue keeps its slot; under rr-imm it lies ahead, as a queue
// that drains when mapped costs no period. The paths that decide the makespan run late, and meet
// fewer. Turning those times into levels needs the wait itself, hence the fixed point.
static ww_random_wait mapping_wait(const rotation *r, int place)
{
    int depth = r->plan->depth[r->plan->by_earliest[place]], count = r->plan->graph->task_count;
    const ww_queue_settings *s = r->settings;
    double task_us = r->levels[depth].work_us / r->levels[depth].tasks;
    if (s->queues <= s->slots || r->policy == WW_QUEUES_RR_BLIND) {
        return wait_for_turn(r, s->queues - s->slots, s->queues, task_us);
    }
    bool lingers = r->policy == WW_QUEUES_RR_TOUT;
    double shift_us =
        sqrt(r->spread_variance) - lingers * DRAINED_STAY_SHARE * s->slots * r->period_us;
    double shift = 0;
    ww_random_wait wait;
    for (int step = 0; step < PACE_STEPS; step++) {
        double tasks = tasks_from_level(r, depth + shift + (lingers ? 0 : DRAINING_LEVELS));
        tasks = (lingers ? tasks : ww_min(tasks, count - place - 1)) - lingers;
        wait = wait_among_tasks(r, tasks, task_us);
        double levels = shift_us / (ww_mean_wait_us(wait) + task_us + PACE_QUANTA * r->period_us);
        shift = step > 0 ? (shift + levels) / 2 : levels;
    }
    return wait;
}

static ww_random_time ready_time(const rotation *r, int task)
{
    const ww_graph *graph = r->plan->graph;
    int first = graph->first_need[task], end = graph->first_need[task + 1];
    ww_random_time time = first < end ? r->finish[graph->needs[first]] : (ww_random_time){0};
    for (int k = first + 1; k < end; k++) {
        const ww_random_time *need = &r->finish[graph->needs[k]];
        ww_take_later(&time, need, r->wait);
    }
    time.mean_us = ww_max(time.mean_us, graph->tasks[task].submit_us);
    return time;
}

// The packet ahead in the queue was submitted a geometric number of tasks earlier. Successive
// tasks take evenly spread quantiles of that gap (the golden-ratio rule), which integrates over it
// along a path. Gives the chance that the task is held, and so shares that packet's turn.
static double follow_packet_ahead(const rotation *r, int place, ww_random_time *time)
{
    const ww_queue_plan *plan = r->plan;
    double quantile = (place + 1) * GOLDEN_STEP;
    double gap = 1 + floor(log(quantile - floor(quantile)) / r->log_elsewhere);
    if (gap > place || gap >= r->head_count) {
        return 0;
    }
    int i = plan->by_earliest[place], ahead = plan->by_earliest[place - (int)gap];
    if (plan->depth[ahead] < plan->depth[i] &&
        plan->earliest_us[ahead] + plan->graph->tasks[ahead].time_us <= plan->earliest_us[i]) {
        return 0; // a level or more ahead, and perhaps an ancestor
    }
    const ww_random_time *head = &r->heads[(place - (int)gap) % r->head_count];
    double held = ww_take_later(time, head, r->wait);
    double packet_us = r->settings->packet_us;
    ww_add_delay(time, 0, PACKET_VARIANCE * held * packet_us * packet_us,
                 WW_MAX_TASKS + WW_MOMENT_AXES / 2 + place);
    r->heads[place % r->head_count] = *time;
    ww_share_delay(time, head, &r->finish[ahead], held);
    return held;
}

// The wait for room on the GPU runs alongside the wait for a turn, so the task pays the longer.
static void wait_and_run(rotation *r, int place, double held, ww_random_time *time)
{
    const ww_task *task = &r->plan->graph->tasks[r->plan->by_earliest[place]];
    double alone_us = task->time_us * ww_max(ww_ratio(task->warps, r->settings->capacity_warps), 1);
    // Of tasks that are ready at about one time, the early ones fill the GPU first.
    double early_us = time->mean_us - sqrt(r->spread_variance);
    double finish_us = ww_capacity_finish_us(&r->plan->capacity, task, early_us);
    double crowded_us = ww_max(finish_us - alone_us - time->mean_us, 0);
    double beyond_us = ww_wait_excess_us(r->wait, crowded_us);
    double own_share = (1 - held) * ww_ratio(beyond_us, ww_mean_wait_us(r->wait));
    ww_add_delay(time, crowded_us + beyond_us + alone_us, own_share * ww_wait_variance(r->wait),
                 place);
}

static void recur(rotation *r, ww_queue_timing *timing)
{
    ww_queue_plan *plan = r->plan;
    const ww_queue_settings *s = r->settings;
    int count = plan->graph->task_count;
    ww_capacity_reset(&plan->capacity, s->capacity_warps);
    ww_random_time end = {.mean_us = -INFINITY};
    for (int place = 0; place < count; place++) {
        int i = plan->by_earliest[place], depth = plan->depth[i];
        ww_random_time time = ready_time(r, i), *head = &r->heads[place % r->head_count];
        double unhindered_us = time.mean_us + plan->graph->tasks[i].time_us;
        if (place > 0 && plan->depth[plan->by_earliest[place - 1]] == depth) {
            double variance = ww_variance_between(&time, &r->heads[(place - 1) % r->head_count]);
            r->spread_variance += (variance / 2 - r->spread_variance) / SPREAD_TASKS;
        }
        *head = time;
        double held = follow_packet_ahead(r, place, &time);
        r->wait = mapping_wait(r, place);
        // A queue works through its packets only while it is mapped.
        head->mean_us +=
            s->packet_us / ww_max(1 - r->wait.chance,
                                  LEAST_MAPPED_SHARE * ww_min((double)s->slots / s->queues, 1));
        time.mean_us += ww_packet_us(s, &plan->graph->tasks[i]);
        wait_and_run(r, place, held, &time);
        r->finish[i] = time;
        r->levels[depth].finish_sum_us += time.mean_us;
        if (plan->rank[i] == 0) {
            ww_take_later(&end, &time, r->wait);
        }
        double wait_us = ww_max(time.mean_us - unhindered_us, 0);
        timing->mean_wait_us += wait_us / count;
        wait_us += r->wait.longest_us - ww_mean_wait_us(r->wait);
        timing->max_wait_us = ww_max(timing->max_wait_us, wait_us);
    }
    timing->makespan_us = end.mean_us;
}

// A level's tasks start at independent times within its share of the makespan, except that those
// in one queue start together.
static double expected_busy_us(const rotation *r, double makespan_us)
{
    double busy_us = 0, earlier_us = 0;
    for (int depth = 0; depth < r->plan->levels; depth++) {
        const level *l = &r->levels[depth];
        double end_us = depth + 1 < r->plan->levels ? l->finish_sum_us / l->tasks : makespan_us;
        double span_us = ww_max(end_us - earlier_us, 0), task_us = l->work_us / l->tasks;
        double groups = 1 + queues_holding(r, l->tasks - 1);
        busy_us += span_us * (1 - pow(1 - ww_min(ww_ratio(task_us, span_us), 1), groups));
        earlier_us += span_us;
    }
    return busy_us;
}

bool ww_time_rotation(ww_queue_plan *plan, const ww_queue_settings *settings,
                      ww_queue_policy policy, ww_queue_timing *timing, ww_error *error)
{
    const ww_graph *graph = plan->graph;
    rotation r = {.plan = plan,
                  .settings = settings,
                  .policy = policy,
                  .period_us = settings->quantum_us + settings->swap_us,
                  .log_elsewhere = log(ww_max(1 - 1.0 / settings->queues, DBL_MIN)),
                  .head_count = ww_min_int(graph->task_count, HEADS_PER_QUEUE * settings->queues)};
    r.levels = calloc((size_t)plan->levels, sizeof *r.levels);
    r.finish = calloc((size_t)graph->task_count + (size_t)r.head_count, sizeof *r.finish);
    bool ok = (r.levels && r.finish) || ww_fail(error, "out of memory");
    if (ok) {
        r.heads = r.finish + graph->task_count;
        for (int i = 0; i < graph->task_count; i++) {
            r.levels[plan->depth[i]].tasks++;
            r.levels[plan->depth[i]].work_us += graph->tasks[i].time_us;
        }
        for (int depth = plan->levels - 1; depth > 0; depth--) {
            r.levels[depth - 1].deeper_tasks = r.levels[depth].deeper_tasks + r.levels[depth].tasks;
        }
        *timing = (ww_queue_timing){0};
        recur(&r, timing);
        timing->busy_us = expected_busy_us(&r, timing->makespan_us);
    }
    free(r.levels);
    free(r.finish);
    return ok;
}
