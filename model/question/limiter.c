#include "model/question/limiter.h"

// A station this busy is the bottleneck, whatever the warps wait for.
static const double binding_load = 0.75;
static const double binding_load_in_turn = 0.9;
// Otherwise the grid is, where it fills less than this share of one wave, or of the SMs.
static const double small_grid_waves = 0.5;
static const double small_grid_sm_share = 0.75;
// A turn of a compare-and-swap loop is a load, an add, the swap and a branch. Where such turns are
// this share of the instructions, they are what the warps wait for.
static const double instructions_per_spin = 4;
static const double binding_spin_share = 0.25;
// A what-if that loads the busiest station this much more has moved on from the profile.
static const double notable_load_rise = 0.05;
// Warps that have exited show in no stall reason. They are the limit where this share of the
// occupancy is lost.
static const double binding_exit_share = 0.5;

// An unknown value is never the largest.
static int largest_of(const double *values, int count)
{
    int largest = 0;
    for (int i = 1; i < count; i++) {
        largest = ww_or(values[i], 0) > ww_or(values[largest], 0) ? i : largest;
    }
    return largest;
}

static ww_bottleneck cause_of(const ww_job *job, ww_stall stall, ww_station busiest)
{
    const double *count = job->work.count;
    const bool spins =
        instructions_per_spin * ww_count_within(count, WW_SPIN_ATOMICS, WW_SHARED_ATOMICS) >
        binding_spin_share * count[WW_INSTRUCTIONS];
    switch (stall) {
    case WW_STALL_DEPENDENCY:
        return spins ? WW_BOTTLENECK_SHARED_ATOMICS : WW_BOTTLENECK_DEPENDENCY;
    case WW_STALL_BARRIER:
        return spins ? WW_BOTTLENECK_SHARED_ATOMICS : WW_BOTTLENECK_BARRIER;
    case WW_STALL_MEMORY:
        return WW_BOTTLENECK_MEMORY_LATENCY;
    case WW_STALL_BLOCK_EXIT:
        return WW_BOTTLENECK_BLOCK_TURNOVER;
    default:
        return (ww_bottleneck)busiest;
    }
}

// A lone block's segments use the SM and the memory system in turn, so neither looks busy.
static bool is_busy_in_turn(const ww_job *job, const double *load)
{
    double most[2] = {0};
    for (ww_station station = 0; station < WW_STATION_COUNT; station++) {
        double *own = &most[ww_station_is_shared(station)];
        *own = ww_max(*own, load[station]);
    }
    return job->prepared->profile.segments.count > 1 && job->resident_blocks <= 1 &&
           most[0] + most[1] >= binding_load_in_turn;
}

static ww_bottleneck modelled_bottleneck(const ww_job *job, const ww_prediction *prediction,
                                         ww_station busiest)
{
    if (prediction->overhead_us > prediction->time_us / 2) {
        return WW_BOTTLENECK_LAUNCH_OVERHEAD;
    }
    if (prediction->load[busiest] >= binding_load || is_busy_in_turn(job, prediction->load)) {
        return (ww_bottleneck)busiest;
    }
    if (prediction->waves < small_grid_waves ||
        (double)job->grid_blocks < floor(small_grid_sm_share * job->gpu->sm_count)) {
        return WW_BOTTLENECK_SMALL_GRID;
    }
    return cause_of(job, (ww_stall)largest_of(prediction->stalls, WW_STALL_COUNT), busiest);
}

// Where the profile overruled the model, it still does under a what-if that the model sees alike.
ww_bottleneck ww_bottleneck_of(const ww_job *job, const ww_prediction *prediction)
{
    const ww_limiters *profiled = &job->prepared->limiters;
    const ww_station busiest = (ww_station)largest_of(prediction->load, WW_STATION_COUNT);
    const ww_bottleneck modelled = modelled_bottleneck(job, prediction, busiest);
    const bool is_alike = modelled == profiled->modelled &&
                          prediction->load[busiest] < profiled->busiest_load + notable_load_rise;
    return profiled->is_overruled && is_alike ? profiled->measured : modelled;
}

// Whether warps that mostly stall so can be the symptom of that bottleneck.
static bool can_explain(const ww_job *job, ww_bottleneck bottleneck, ww_stall stall)
{
    const double exit_share =
        1 - job->prepared->profile.measured.achieved_warps_per_sm / ww_job_resident_warps(job);
    if ((int)bottleneck < WW_STATION_COUNT) {
        const ww_station station = (ww_station)bottleneck;
        const bool is_memory = ww_station_is_shared(station) || station == WW_STATION_L1;
        return stall == WW_STALL_ISSUE || stall == WW_STALL_THROTTLE ||
               (stall == WW_STALL_MEMORY && is_memory);
    }
    return bottleneck == WW_BOTTLENECK_SMALL_GRID || bottleneck == WW_BOTTLENECK_LAUNCH_OVERHEAD ||
           (bottleneck == WW_BOTTLENECK_BLOCK_TURNOVER && exit_share > binding_exit_share);
}

// The profile's own limiter is its busiest unit where that binds, and else its largest stall.
ww_limiters ww_limiters_of(const ww_job *job, const ww_prediction *anchored)
{
    const ww_measured *measured = &job->prepared->profile.measured;
    const ww_station own_busiest = (ww_station)largest_of(anchored->load, WW_STATION_COUNT);
    ww_limiters limiters = {.modelled = modelled_bottleneck(job, anchored, own_busiest),
                            .measured = WW_BOTTLENECK_COUNT,
                            .busiest_load = anchored->load[own_busiest]};
    double load[WW_STATION_COUNT];
    for (ww_station station = 0; station < WW_STATION_COUNT; station++) {
        load[station] = station == WW_STATION_L1 ? ww_expected_load(measured, job->gpu, station)
                                                 : measured->load[station];
    }
    const ww_station busiest = (ww_station)largest_of(load, WW_STATION_COUNT);
    double shares[WW_STALL_COUNT];
    if (load[busiest] > binding_load) {
        limiters.measured = (ww_bottleneck)busiest;
        limiters.is_overruled = limiters.modelled != limiters.measured;
    } else if (ww_measured_stalls(measured, shares)) {
        const ww_stall stall = (ww_stall)largest_of(shares, WW_STALL_COUNT);
        limiters.measured = cause_of(job, stall, ww_known(load[busiest]) ? busiest : own_busiest);
        limiters.is_overruled =
            limiters.modelled != limiters.measured && !can_explain(job, limiters.modelled, stall);
    }
    return limiters;
}
