#include "model/question/evidence.h"

#include <stdio.h>

// The profiler's peak for L2 is that of its slices, of which a tenth is never reached.
static const double sustained_l2_share = 0.9;

// Gaps that are worth a warning, which few real launches reach. A station's
// sustained rate is known to a tenth, so a bound must pass the time by more.
static const double notable_overload = 0.2;
static const double notable_occupancy_gap = 0.2;
static const double notable_load_gap = 0.25;
static const double notable_stall_gap = 0.3;
static const double notable_time_error = 0.3;
// A launch shorter than this many empty ones is mostly start-up, whose loads and stalls say little.
static const double least_overheads = 4;

bool ww_measured_stalls(const ww_measured *measured, double shares[WW_STALL_COUNT])
{
    static const ww_stall stall_of[WW_REASON_COUNT] = {
        [WW_REASON_SELECTED] = WW_STALL_ISSUE,
        [WW_REASON_NOT_SELECTED] = WW_STALL_ISSUE,
        [WW_REASON_WAIT] = WW_STALL_DEPENDENCY,
        [WW_REASON_SHORT_SCOREBOARD] = WW_STALL_DEPENDENCY,
        [WW_REASON_BRANCH_RESOLVING] = WW_STALL_DEPENDENCY,
        [WW_REASON_NO_INSTRUCTION] = WW_STALL_DEPENDENCY,
        [WW_REASON_SLEEPING] = WW_STALL_DEPENDENCY,
        [WW_REASON_GMMA] = WW_STALL_DEPENDENCY,
        [WW_REASON_OTHER] = WW_STALL_DEPENDENCY,
        [WW_REASON_LONG_SCOREBOARD] = WW_STALL_MEMORY,
        [WW_REASON_MEMBAR] = WW_STALL_MEMORY,
        [WW_REASON_DRAIN] = WW_STALL_MEMORY,
        [WW_REASON_MATH_THROTTLE] = WW_STALL_THROTTLE,
        [WW_REASON_MIO_THROTTLE] = WW_STALL_THROTTLE,
        [WW_REASON_LG_THROTTLE] = WW_STALL_THROTTLE,
        [WW_REASON_TEX_THROTTLE] = WW_STALL_THROTTLE,
        [WW_REASON_DISPATCH] = WW_STALL_THROTTLE,
        [WW_REASON_BARRIER] = WW_STALL_BARRIER};
    double cycles[WW_STALL_COUNT] = {0};
    double total = 0;
    for (int reason = 0; reason < WW_REASON_COUNT; reason++) {
        cycles[stall_of[reason]] += ww_or(measured->stall_cycles[reason], 0);
        total += ww_or(measured->stall_cycles[reason], 0);
    }
    // A few reasons picked with --metrics say nothing of their shares.
    const double *known = measured->stall_cycles;
    const bool is_whole =
        total > 0 && ww_known(known[WW_REASON_WAIT] + known[WW_REASON_LONG_SCOREBOARD] +
                              known[WW_REASON_BARRIER]);
    for (int stall = 0; stall < WW_STALL_COUNT; stall++) {
        shares[stall] = is_whole ? cycles[stall] / total : WW_UNKNOWN;
    }
    return is_whole;
}

double ww_expected_load(const ww_measured *measured, const ww_gpu *gpu, ww_station station)
{
    const double load = measured->load[station];
    switch (station) {
    case WW_STATION_L1: // the profiler's peak is a wavefront a cycle, also where half that is
                        // served
        return ww_min(1, load / ww_min(gpu->l1_wavefronts_per_cycle, 1));
    case WW_STATION_L2:
        return ww_min(1, load / sustained_l2_share);
    case WW_STATION_DRAM:
        return ww_min(1, load / gpu->dram_efficiency);
    case WW_STATION_ATOMICS: // an average over all slices, where one may be doing all the work
        return WW_UNKNOWN;
    default:
        return load;
    }
}

// An unknown gap is none.
static void consider(ww_disagreement found, double gap, double notable, ww_disagreement *largest)
{
    found.size = fabs(gap);
    if (found.size > notable && found.size > largest->size) {
        *largest = found;
    }
}

// A cause is named before the error in time that follows from it.
ww_disagreement ww_disagreement_of(const ww_measured *measured, const ww_gpu *gpu,
                                   const ww_first_guess *guess, const ww_prediction *anchored)
{
    ww_disagreement largest = {WW_AGREES};
    if (measured->time_us < least_overheads * gpu->launch_overhead_us) {
        return largest;
    }
    // The profiler's own figure overlooks the carve-out, so it may be higher, but not what it saw.
    const double warps = anchored->occupancy.warps_per_sm;
    const double seen = ww_max(ww_or(measured->achieved_warps_per_sm, 0),
                               ww_min(ww_or(measured->theoretical_warps_per_sm, warps), warps));
    consider((ww_disagreement){WW_DISAGREES_ON_OCCUPANCY, 0, warps, seen, 0},
             seen > 0 ? log(warps / seen) : 0, notable_occupancy_gap, &largest);
    for (ww_station station = 0; station < WW_STATION_COUNT; station++) {
        const double needed = guess->busy_us[station] / measured->time_us;
        const double load = anchored->load[station];
        consider((ww_disagreement){WW_DISAGREES_ON_BOUND, (int)station, needed, 1, 0},
                 log(ww_max(needed, 1)), log1p(notable_overload), &largest);
        consider(
            (ww_disagreement){WW_DISAGREES_ON_LOAD, (int)station, load, measured->load[station], 0},
            load - ww_expected_load(measured, gpu, station), notable_load_gap, &largest);
    }
    double shares[WW_STALL_COUNT];
    (void)ww_measured_stalls(measured, shares);
    const double alive = ww_max(1 - anchored->stalls[WW_STALL_BLOCK_EXIT], WW_SLACK);
    // The profiler files the wait for a busy memory system under memory or a full queue, as the
    // access is a load or a store. The rest is then told by these two.
    static const ww_stall compared[] = {WW_STALL_DEPENDENCY, WW_STALL_BARRIER};
    for (size_t i = 0; i < WW_LENGTH(compared); i++) {
        const ww_stall stall = compared[i];
        const double share = anchored->stalls[stall] / alive;
        consider((ww_disagreement){WW_DISAGREES_ON_STALL, (int)stall, share, shares[stall], 0},
                 share - shares[stall], notable_stall_gap, &largest);
    }
    const double ratio = guess->time_us / measured->time_us;
    if (largest.kind == WW_AGREES && fabs(ratio - 1) > notable_time_error) {
        largest = (ww_disagreement){WW_DISAGREES_ON_TIME, 0, ratio, 1, fabs(log(ratio))};
    }
    return largest;
}

void ww_describe_disagreement(const ww_disagreement *disagreement, ww_bottleneck limiter,
                              char *sentence, size_t bytes)
{
    const double modelled = disagreement->modelled;
    const int subject = disagreement->subject;
    char gap[160];
    if (disagreement->kind == WW_DISAGREES_ON_OCCUPANCY) {
        (void)snprintf(gap, sizeof gap, "it fits %.0f warps on an SM, where the profile has %.0f",
                       modelled, disagreement->measured);
    } else if (disagreement->kind == WW_DISAGREES_ON_BOUND) {
        (void)snprintf(gap, sizeof gap,
                       "by its counts, %s alone needs %.2f times the measured time",
                       ww_station_labels[subject].title, modelled);
    } else if (disagreement->kind == WW_DISAGREES_ON_LOAD) {
        (void)snprintf(gap, sizeof gap, "it loads %s to %.0f%%, where the profile measured %.0f%%",
                       ww_station_labels[subject].title, 100 * modelled,
                       100 * disagreement->measured);
    } else if (disagreement->kind == WW_DISAGREES_ON_STALL) {
        (void)snprintf(
            gap, sizeof gap,
            "it has warps %s for %.0f%% of their life, where the profile measured %.0f%%",
            ww_stall_labels[subject].title, 100 * modelled, 100 * disagreement->measured);
    } else {
        (void)snprintf(gap, sizeof gap,
                       "from the counts alone it gives %.2f times the measured time", modelled);
    }
    const bool has_limiter = limiter != WW_BOTTLENECK_COUNT;
    (void)snprintf(sentence, bytes,
                   "The model disagrees with this profile: %s. %s%s%sWhat-ifs are less sure, and "
                   "their intervals wider.",
                   gap, has_limiter ? "The profile's own limiter is " : "",
                   has_limiter ? ww_bottleneck_label(limiter)->title : "", has_limiter ? ". " : "");
}
