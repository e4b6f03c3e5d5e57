#include "explore/advice/cause.h"

#include <float.h>

const char *const ww_cause_keys[WW_CAUSE_COUNT] = {
    "instructions", "divergence",     "precision", "accesses",  "coalescing",  "traffic",
    "conflicts",    "atomics",        "barriers",  "spills",    "parallelism", "shape",
    "occupancy",    "caches",         "clocks",    "bandwidth", "sms",         "arithmetic-rates",
    "memory-rates", "other-hardware", "work",      "policy"};

typedef struct change {
    const ww_point *before;
    const ww_point *after;
    ww_job old_job;
    ww_job new_job;
    bool is_slower; // through the cause at hand
    char *text;
} change;

// Of two amounts of something that costs time.
static void say_change(const change *what, double before, double after, const char *fewer,
                       const char *noun)
{
    const double ratio = after / before;
    if (before <= 0) {
        ww_append_phrase(what->text, "%s where there were none", noun);
    } else if (ratio < 0.005) {
        ww_append_phrase(what->text, "%sno %s", after > 0 ? "almost " : "", noun);
    } else if (fabs(ratio - 1) < 5e-4) {
        ww_append_phrase(what->text, "another pattern of %s", noun);
    } else if (ratio >= 2) {
        ww_append_phrase(what->text, "%.3g times the %s", ratio, noun);
    } else {
        ww_append_phrase(what->text, "%.*f%% %s %s", fabs(ratio - 1) < 0.095, 100 * fabs(ratio - 1),
                         ratio > 1 ? "more" : fewer, noun);
    }
}

typedef struct tally {
    const char *noun;
    const char *fewer;
    ww_count kinds[2]; // summed; a second of 0 is none
} tally;

static double total_of(const tally *row, const ww_job *job)
{
    return job->work.count[row->kinds[0]] + (row->kinds[1] ? job->work.count[row->kinds[1]] : 0);
}

// Names the row that moved most the way the time did, or failing that the other way, by number or
// else by ratio.
static void say_most_changed(const change *what, const tally *rows, size_t count, bool by_ratio)
{
    const tally *most = rows;
    double farthest = -INFINITY;
    for (const tally *row = rows; row < rows + count; row++) {
        const double before = total_of(row, &what->old_job);
        const double after = total_of(row, &what->new_job);
        const double step = by_ratio ? ww_ratio(after - before, after + before) : after - before;
        const double with_time = what->is_slower ? step : -step;
        const double rank = with_time > 0 ? with_time : 1 / (with_time - DBL_MIN);
        if (rank > farthest) {
            farthest = rank;
            most = row;
        }
    }
    say_change(what, total_of(most, &what->old_job), total_of(most, &what->new_job), most->fewer,
               most->noun);
}

#define SAY_MOST_CHANGED(what, by_ratio, ...)                                                      \
    say_most_changed(what, (const tally[]){__VA_ARGS__},                                           \
                     WW_LENGTH(((const tally[]){__VA_ARGS__})), by_ratio)

static double lanes_for_each_thread(const ww_job *job)
{
    return (double)job->occupancy.warps_per_block * job->gpu->warp_size / job->needs.threads;
}

static void say_instructions(const change *what)
{
    const ww_job *old_job = &what->old_job;
    const ww_job *new_job = &what->new_job;
    if (old_job->work.is_debug_build != new_job->work.is_debug_build) {
        ww_append_phrase(what->text, "%s build",
                         new_job->work.is_debug_build ? "a debug" : "an optimised");
    } else if (old_job->prepared == new_job->prepared &&
               lanes_for_each_thread(old_job) != lanes_for_each_thread(new_job)) {
        ww_append_phrase(what->text, "%s idle lanes in each block's last warp",
                         what->is_slower ? "more" : "fewer");
    } else {
        SAY_MOST_CHANGED(what, false, {"instructions", "fewer", {WW_INSTRUCTIONS}},
                         {"tensor work", "less", {WW_TENSOR}},
                         {"special functions", "fewer", {WW_SPECIAL}},
                         {"integer instructions", "fewer", {WW_INTEGER}},
                         {"FP32 instructions", "fewer", {WW_FP32}});
    }
}

static void say_spills(const change *what)
{
    const tally local = {"local loads and stores", "fewer", {WW_LOCAL_LOADS, WW_LOCAL_STORES}};
    const double before = total_of(&local, &what->old_job);
    const double after = total_of(&local, &what->new_job);
    const double share = after / what->new_job.work.count[WW_INSTRUCTIONS];
    const bool is_spill = what->old_job.spills.loads + what->new_job.spills.loads > 0;
    if (before == after) {
        ww_append_phrase(what->text, "%s values computed again to save registers",
                         what->is_slower ? "more" : "fewer");
    } else if (before < after / 10 && is_spill) {
        ww_append_phrase(what->text, "spills that are %.*f%% of instructions", share < 0.095,
                         100 * share);
    } else {
        say_change(what, before, after, "fewer", is_spill ? "spills" : local.noun);
    }
}

// How much of the change the launch's end accounts for, as a share of the time.
static double ragged_effect(const change *what)
{
    return (what->is_slower ? 1 : -1) * (what->after->prediction.footing.ragged_share -
                                         what->before->prediction.footing.ragged_share);
}

static void say_last_wave(const change *what)
{
    const double before = what->before->prediction.waves;
    const double after = what->after->prediction.waves;
    ww_append_phrase(what->text, "a %s last wave", what->is_slower ? "costlier" : "cheaper");
    if (fabs(after - before) >= 0.01) {
        ww_append_phrase(what->text, " (%.2f waves, from %.2f)", after, before);
    }
}

static void say_occupancy(const change *what)
{
    const int before = what->old_job.occupancy.warps_per_sm;
    const int after = what->new_job.occupancy.warps_per_sm;
    // More warps are no cause of a longer time in themselves.
    if ((after > before) == what->is_slower && ragged_effect(what) > WW_NOTICEABLE_EFFECT) {
        say_last_wave(what);
        ww_append_phrase(what->text, " with ");
    }
    ww_append_phrase(what->text, "%d resident warp%s in place of %d", after, after == 1 ? "" : "s",
                     before);
}

// The block and the grid work through waiting or through the last wave: it says which moved most.
static void say_shape(const change *what)
{
    const ww_prediction *before = &what->before->prediction;
    const ww_prediction *after = &what->after->prediction;
    const double sign = what->is_slower ? 1 : -1;
    const double barrier =
        sign * (after->stalls[WW_STALL_BARRIER] - before->stalls[WW_STALL_BARRIER]);
    const double exit =
        sign * (after->stalls[WW_STALL_BLOCK_EXIT] - before->stalls[WW_STALL_BLOCK_EXIT]);
    const double tail = ragged_effect(what);
    const ww_stall stall = barrier > exit ? WW_STALL_BARRIER : WW_STALL_BLOCK_EXIT;
    if (ww_min(before->waves, after->waves) < 1 && before->grid_blocks != after->grid_blocks) {
        ww_append_phrase(what->text, "%lld blocks in place of %lld", (long long)after->grid_blocks,
                         (long long)before->grid_blocks);
    } else if (ww_max(barrier, exit) > ww_max(tail, WW_NOTICEABLE_EFFECT)) {
        ww_append_phrase(what->text, "%s waiting %s (%.0f%%, from %.0f%%)",
                         what->is_slower ? "more" : "less",
                         stall == WW_STALL_BARRIER ? "at barriers" : "for blocks to end",
                         100 * after->stalls[stall], 100 * before->stalls[stall]);
    } else if (tail > WW_NOTICEABLE_EFFECT) {
        say_last_wave(what);
    } else if (before->grid_blocks == after->grid_blocks &&
               before->needs.threads == after->needs.threads) {
        ww_append_phrase(what->text, "how its blocks fall on the SMs");
    } else {
        ww_append_phrase(what->text, "%lld blocks of %d threads in place of %lld of %d",
                         (long long)after->grid_blocks, after->needs.threads,
                         (long long)before->grid_blocks, before->needs.threads);
    }
}

static void say_caches(const change *what)
{
    const double l2 = what->new_job.gpu->l2_bytes / what->old_job.gpu->l2_bytes;
    if (l2 != 1 && (l2 < 1) == what->is_slower) {
        ww_append_phrase(what->text, "%.3g times the L2", l2);
    } else {
        ww_append_phrase(what->text, "%d KiB of L1 in place of %d",
                         what->new_job.occupancy.l1_bytes >> 10,
                         what->old_job.occupancy.l1_bytes >> 10);
    }
}

// Names the rate, of those that changed the way the time did, whose station is the busiest.
static void say_rate(const change *what, bool is_memory)
{
    const ww_gpu *before = what->old_job.gpu;
    const ww_gpu *after = what->new_job.gpu;
    const double ratios[WW_STATION_COUNT] = {
        [WW_STATION_FP32] = after->fp32_lanes / before->fp32_lanes,
        [WW_STATION_INTEGER] = after->integer_lanes / before->integer_lanes,
        [WW_STATION_FP64] = after->fp64_lanes / before->fp64_lanes,
        [WW_STATION_SPECIAL] = after->special_lanes / before->special_lanes,
        [WW_STATION_TENSOR] =
            after->tensor_wide_macs_per_cycle / before->tensor_wide_macs_per_cycle,
        [WW_STATION_LSU] = after->lsu_lanes / before->lsu_lanes,
        [WW_STATION_L1] = after->l1_wavefronts_per_cycle / before->l1_wavefronts_per_cycle,
        [WW_STATION_L2] = after->l2_bytes_per_cycle / before->l2_bytes_per_cycle};
    const double *load = (what->is_slower ? what->after : what->before)->prediction.load;
    int busiest = WW_UNSET;
    for (int station = 0; station < WW_STATION_COUNT; station++) {
        const double ratio = ratios[station];
        if (is_memory == (station >= WW_STATION_LSU) && isnormal(ratio) && ratio != 1 &&
            (ratio < 1) == what->is_slower &&
            (busiest == WW_UNSET || load[station] > load[busiest])) {
            busiest = station;
        }
    }
    if (busiest == WW_UNSET) {
        ww_append_phrase(what->text, "%s %s", what->is_slower ? "slower" : "faster",
                         is_memory ? "paths to memory" : "arithmetic units");
    } else {
        ww_append_phrase(what->text, "%.3g times the rate of %s", ratios[busiest],
                         ww_bottleneck_label((ww_bottleneck)busiest)->title);
    }
}

static void say_policy(const change *what)
{
    const char *joint = "the";
    for (const ww_knob *knob = ww_knobs; knob < ww_knobs + ww_knob_count; knob++) {
        if (knob->choices && knob->group != WW_KNOBS_GPU &&
            ww_knob_differs(knob, what->after, what->before)) {
            ww_append_phrase(what->text, "%s %s %s", joint,
                             knob->choices[(int)ww_point_knob(what->after, knob)], knob->name);
            joint = " with the";
        }
    }
    ww_append_phrase(what->text, "%s", joint[0] == ' ' ? "" : "the policy's settings");
}

static void say_code(const change *what, ww_cause cause)
{
    switch (cause) {
    case WW_CAUSE_DIVERGENCE:
        ww_append_phrase(what->text, "%.0f%% of lanes at work in place of %.0f%%",
                         100 * ww_useful_lane_share(what->new_job.prepared),
                         100 * ww_useful_lane_share(what->old_job.prepared));
        return;
    case WW_CAUSE_PRECISION:
        SAY_MOST_CHANGED(what, false, {"FP64 instructions", "fewer", {WW_FP64}});
        return;
    case WW_CAUSE_ACCESSES:
        SAY_MOST_CHANGED(what, false, {"global loads", "fewer", {WW_GLOBAL_LOADS, WW_ASYNC_COPIES}},
                         {"global stores", "fewer", {WW_GLOBAL_STORES}},
                         {"shared accesses", "fewer", {WW_SHARED_LOADS, WW_SHARED_STORES}},
                         {"constant loads", "fewer", {WW_CONSTANT_LOADS}},
                         {"texture reads", "fewer", {WW_TEXTURES}});
        return;
    case WW_CAUSE_COALESCING:
        ww_append_phrase(what->text, "%s coalescing (", what->is_slower ? "worse" : "better");
        SAY_MOST_CHANGED(what, true, {"lines looked up", "fewer", {WW_GLOBAL_TAG_LOOKUPS}},
                         {"sectors stored", "fewer", {WW_GLOBAL_STORE_SECTORS}});
        ww_append_phrase(what->text, ")");
        return;
    case WW_CAUSE_TRAFFIC:
        SAY_MOST_CHANGED(what, true,
                         {"DRAM traffic", "less", {WW_DRAM_READ_BYTES, WW_DRAM_WRITE_BYTES}},
                         {"reads of L2", "fewer", {WW_L2_READ_SECTORS}});
        return;
    case WW_CAUSE_CONFLICTS:
        SAY_MOST_CHANGED(what, false, {"bank conflicts", "fewer", {WW_SHARED_BANK_CONFLICTS}});
        return;
    case WW_CAUSE_ATOMICS:
        SAY_MOST_CHANGED(what, true,
                         {"global atomics", "fewer", {WW_ATOMIC_SECTORS, WW_REDUCTION_SECTORS}},
                         {"shared atomics", "fewer", {WW_SHARED_ATOMICS}});
        return;
    case WW_CAUSE_BARRIERS:
        SAY_MOST_CHANGED(what, false, {"barriers", "fewer", {WW_BARRIERS}});
        return;
    case WW_CAUSE_SPILLS:
        say_spills(what);
        return;
    case WW_CAUSE_PARALLELISM:
        ww_append_phrase(what->text, "%s independent work in each warp",
                         what->is_slower ? "less" : "more");
        return;
    default:
        say_instructions(what);
    }
}

void ww_describe_cause(ww_cause cause, const ww_point *before, const ww_point *after,
                       const ww_attribution *attribution, char text[WW_PHRASE_BYTES])
{
    change what = {before, after, .is_slower = attribution->effect[cause] > 0, .text = text};
    ww_job_of_point(before, &what.old_job);
    ww_job_of_point(after, &what.new_job);
    const ww_gpu *old_gpu = &before->scenario.gpu;
    const ww_gpu *new_gpu = &after->scenario.gpu;
    switch (cause) {
    case WW_CAUSE_SHAPE:
        say_shape(&what);
        return;
    case WW_CAUSE_OCCUPANCY:
        say_occupancy(&what);
        return;
    case WW_CAUSE_CACHES:
        say_caches(&what);
        return;
    case WW_CAUSE_CLOCK:
        ww_append_phrase(text, "a clock of %.0f MHz in place of %.0f", new_gpu->clock_mhz,
                         old_gpu->clock_mhz);
        return;
    case WW_CAUSE_BANDWIDTH:
        ww_append_phrase(text, "%.3g times the DRAM bandwidth",
                         new_gpu->dram_gb_per_s * new_gpu->dram_efficiency /
                             (old_gpu->dram_gb_per_s * old_gpu->dram_efficiency));
        return;
    case WW_CAUSE_SMS:
        ww_append_phrase(text, "%d SMs in place of %d", new_gpu->sm_count, old_gpu->sm_count);
        return;
    case WW_CAUSE_ARITHMETIC_RATES:
    case WW_CAUSE_MEMORY_RATES:
        say_rate(&what, cause == WW_CAUSE_MEMORY_RATES);
        return;
    case WW_CAUSE_OTHER_HARDWARE:
        ww_append_phrase(text, "the GPU's latencies and other figures");
        return;
    case WW_CAUSE_WORK:
        ww_append_phrase(text, "%.3g times the work",
                         after->scenario.config.work / before->scenario.config.work);
        return;
    case WW_CAUSE_POLICY:
        say_policy(&what);
        return;
    default:
        say_code(&what, cause);
    }
}

// The largest cause not yet taken that pulls in a direction, by at least that much.
static bool take_largest(ww_attribution *left, double direction, double least, ww_cause *taken)
{
    bool is_found = false;
    for (ww_cause cause = 0; cause < WW_CAUSE_COUNT; cause++) {
        if (direction * left->effect[cause] >= least) {
            least = direction * left->effect[cause];
            *taken = cause;
            is_found = true;
        }
    }
    if (is_found) {
        left->effect[*taken] = 0;
    }
    return is_found;
}

void ww_format_cause(const ww_point *point, const ww_point *baseline, ww_detail detail,
                     char text[WW_PHRASE_BYTES])
{
    const double whole = -log(ww_speedup(point, baseline));
    const double direction = whole > 0 ? 1 : -1;
    const bool is_noticeable = fabs(whole) >= WW_NOTICEABLE_EFFECT;
    const ww_attribution split =
        is_noticeable ? ww_attribute(baseline, point) : (ww_attribution){0};
    ww_attribution left = split;
    ww_cause cause = 0;
    text[0] = '\0';
    if (!take_largest(&left, direction, WW_NOTICEABLE_EFFECT / 4, &cause)) {
        const ww_point *slower = whole > 0 ? point : baseline;
        ww_append_phrase(text, "%s %s",
                         !is_noticeable ? "no change in"
                         : whole > 0    ? "more time lost to"
                                        : "less time lost to",
                         ww_bottleneck_label(slower->prediction.bottleneck)->title);
        return;
    }
    ww_describe_cause(cause, baseline, point, &split, text);
    const double least = ww_max(WW_NOTICEABLE_EFFECT, fabs(split.effect[cause]) / 4);
    if (detail == WW_IN_FULL && take_largest(&left, direction, least, &cause)) {
        ww_append_phrase(text, " and ");
        ww_describe_cause(cause, baseline, point, &split, text);
    }
    if (detail == WW_IN_FULL && take_largest(&left, -direction, least, &cause)) {
        ww_append_phrase(text, ", despite ");
        ww_describe_cause(cause, baseline, point, &split, text);
    }
}
