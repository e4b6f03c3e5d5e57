#include "model/queues/capacity.h"

#include "model/queues/settings.h"

void ww_capacity_reset(ww_capacity *capacity, double warps)
{
    capacity->is_limited = warps > 0;
    capacity->shares.count = 0;
    ww_heap_push(&capacity->shares, (ww_timed){0, warps});
}

// The task takes the shares that come free soonest. Share k serves it from its free time f_k on,
// so it ends at the T for which the sum of warps_k (T - f_k) is its work.
double ww_capacity_finish_us(ww_capacity *capacity, const ww_task *task, double dispatch_us)
{
    if (!capacity->is_limited || task->warps <= 0) {
        return dispatch_us + task->time_us;
    }
    double held_warps = 0, work = task->warps * task->time_us, length_us = INFINITY;
    while (capacity->shares.count > 0 && held_warps < task->warps * (1 - WW_ROUNDING)) {
        ww_timed *soonest = &capacity->shares.items[0];
        double late_us = ww_max(soonest->time_us - dispatch_us, 0);
        if (late_us >= length_us) {
            break;
        }
        double warps = ww_min(soonest->value, task->warps - held_warps);
        held_warps += warps;
        work += warps * late_us;
        length_us = work / held_warps;
        soonest->value -= warps;
        if (soonest->value <= 0) {
            ww_heap_pop(&capacity->shares);
        }
    }
    double finish_us = dispatch_us + ww_max(length_us, task->time_us);
    ww_heap_push(&capacity->shares, (ww_timed){finish_us, held_warps});
    return finish_us;
}
