#include "explore/search/kernel_totals.h"

#include <stdlib.h>

static void add_point(ww_kernel_total *total, const ww_point *point)
{
    const double profiled_us = ww_or(point->launch->prepared.baseline.time_us, 0);
    total->launch_count++;
    total->unlaunchable_count += !point->prediction.launchable;
    total->profiled_us += profiled_us;
    total->what_if_us += ww_or(point->prediction.time_us, profiled_us);
    total->what_if_low_us += ww_or(point->prediction.time_low_us, profiled_us);
    total->what_if_high_us += ww_or(point->prediction.time_high_us, profiled_us);
    total->calls++;
}

static bool add_kernel(ww_kernel_totals *totals, const ww_prepared_launch *launch, const char *name,
                       ww_error *error)
{
    const size_t place = totals->longest.count;
    if ((place & (place - 1)) == 0) {
        ww_kernel_total *grown = reallocarray(totals->kernels, 2 * place + 1, sizeof *grown);
        if (!grown) {
            return ww_fail(error, "out of memory");
        }
        totals->kernels = grown;
    }
    totals->kernels[place] = (ww_kernel_total){.longest = place};
    totals->places = totals->places ? totals->places : json_object();
    return (json_object_set_new_nocheck(totals->places, name, json_integer((json_int_t)place)) ==
                0 ||
            ww_fail(error, "out of memory")) &&
           ww_launch_list_append(&totals->longest, launch, error);
}

bool ww_kernel_totals_add(ww_kernel_totals *totals, const ww_point *point, ww_error *error)
{
    const ww_prepared_launch *launch = point->launch;
    const char *name = launch->profile.kernel ? launch->profile.kernel : "";
    if (!json_object_get(totals->places, name) && !add_kernel(totals, launch, name, error)) {
        return false;
    }
    const size_t place = (size_t)json_integer_value(json_object_get(totals->places, name));
    add_point(&totals->kernels[place], point);
    add_point(&totals->all, point);
    ww_prepared_launch *longest = &totals->longest.launches[place];
    return !(launch->prepared.baseline.time_us > longest->prepared.baseline.time_us) ||
           ww_launch_replace(longest, launch, error);
}

static void add_scaled(ww_kernel_total *sum, const ww_kernel_total *added, double factor)
{
    sum->calls += factor * added->calls;
    sum->profiled_us += factor * added->profiled_us;
    sum->what_if_us += factor * added->what_if_us;
    sum->what_if_low_us += factor * added->what_if_low_us;
    sum->what_if_high_us += factor * added->what_if_high_us;
}

void ww_kernel_totals_weigh(ww_kernel_totals *totals, const ww_call_counts *counts)
{
    totals->is_weighted = true;
    for (size_t i = 0; i < totals->longest.count; i++) {
        const ww_kernel_total own = totals->kernels[i];
        const ww_calls calls =
            ww_calls_of(counts, totals->longest.launches[own.longest].profile.kernel);
        add_scaled(&totals->kernels[i], &own, calls.count / own.calls - 1);
        add_scaled(&totals->all, &own, calls.count / own.calls - 1);
        totals->traced_share += ww_ratio(calls.time_us, counts->time_us);
    }
}

static int by_descending_time(const void *a, const void *b)
{
    const ww_kernel_total *left = a;
    const ww_kernel_total *right = b;
    if (left->profiled_us != right->profiled_us) {
        return left->profiled_us < right->profiled_us ? 1 : -1;
    }
    return (left->longest > right->longest) - (left->longest < right->longest);
}

void ww_kernel_totals_sort(ww_kernel_totals *totals)
{
    if (totals->kernels) {
        qsort(totals->kernels, totals->longest.count, sizeof *totals->kernels, by_descending_time);
    }
}

void ww_kernel_totals_free(ww_kernel_totals *totals)
{
    ww_launch_list_free(&totals->longest);
    free(totals->kernels);
    json_decref(totals->places);
    *totals = (ww_kernel_totals){0};
}
