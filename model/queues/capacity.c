#include "model/queues/capacity.h"

#include "model/queues/settings.h"

void ww_capacity_reset(ww_capacity *capacity, double warps)
{
    capacity->is_limited = warps > 0;
    capacity->shares.count = 0;
    ww_heap_push(&capacity->shares, (ww_timed){0, warps});
}

typedef struct holding {
    double warps;
    double missed_work; // warps x microseconds, from the dispatch until each share came free
} holding;

// Takes what the task still lacks of the soonest share, if that comes free before `end_us`.
static bool take_share(ww_capacity *capacity, const ww_task *task, double dispatch_us,
                       double end_us, holding *held)
{
    ww_timed *soonest = &capacity->shares.items[0];
    if (capacity->shares.count == 0 || held->warps >= task->warps * (1 - WW_ROUNDING) ||
        ww_max(soonest->time_us, dispatch_us) >= end_us * (1 - WW_ROUNDING)) {
        return false;
    }
    double warps = ww_min(soonest->value, task->warps - held->warps);
    held->warps += warps;
    held->missed_work += warps * ww_max(soonest->time_us - dispatch_us, 0);
    soonest->value -= warps;
    if (soonest->value <= 0) {
        ww_heap_pop(&capacity->shares);
    }
    return true;
}

static void give_back(ww_capacity *capacity, const holding *held, double finish_us)
{
    if (held->warps > 0) {
        ww_heap_push(&capacity->shares, (ww_timed){finish_us, held->warps});
    }
}

// The task takes the shares that come free soonest. Share k serves it from its free time f_k on,
// so it ends at the T for which the sum of warps_k (T - f_k) is its work.
double ww_capacity_finish_us(ww_capacity *capacity, const ww_task *task, double dispatch_us)
{
    double alone_us = dispatch_us + task->time_us;
    if (!capacity->is_limited || task->warps <= 0) {
        return alone_us;
    }
    holding held = {0};
    double work = task->warps * task->time_us * (1 - task->contended_share);
    double finish_us = work > 0 ? INFINITY : alone_us;
    while (take_share(capacity, task, dispatch_us, finish_us, &held)) {
        finish_us = ww_max(dispatch_us + (work + held.missed_work) / held.warps, alone_us);
    }
    finish_us = task->contended_share != 0 ? ww_on_trace_grid(finish_us) : finish_us;
    give_back(capacity, &held, finish_us);
    return finish_us;
}

double ww_capacity_hold(ww_capacity *capacity, const ww_task *task, double dispatch_us,
                        double finish_us)
{
    if (!capacity->is_limited || task->warps * task->time_us <= 0) {
        return 0;
    }
    holding held = {0};
    while (take_share(capacity, task, dispatch_us, finish_us, &held)) {
    }
    give_back(capacity, &held, finish_us);
    double work = held.warps * (finish_us - dispatch_us) - held.missed_work;
    return 1 - work / (task->warps * task->time_us);
}
