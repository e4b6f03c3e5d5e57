// Names what moved the time between two predictions. Each mechanism that changed gets a rough
// weight, the logarithm of what it would do to the time alone; the heaviest that pull the way the
// time went are the cause, and the heaviest that pulls against it is named too.
#include <stdio.h>

#include "explore/space/point.h"

enum { MAX_EFFECTS = 24, EFFECT_BYTES = 96 };

// Lighter effects, and smaller changes of time, are not worth a reader's attention.
static const double NOTICEABLE = 0.005;

typedef struct effect {
    double weight; // above 0 where it slows the kernel
    char text[EFFECT_BYTES];
} effect;

typedef struct comparison {
    const ww_point *point;
    const ww_point *baseline;
    const ww_prediction *after;
    const ww_prediction *before;
    const ww_prediction *slower;
    double work_ratio;
    int count;
    effect effects[MAX_EFFECTS];
} comparison;

#define ADD_EFFECT(state, its_weight, ...)                                                         \
    snprintf(next_effect((state), (its_weight))->text, EFFECT_BYTES, __VA_ARGS__)

static effect *next_effect(comparison *state, double weight)
{
    effect *next = &state->effects[state->count++];
    next->weight = isfinite(weight) ? weight : 0;
    return next;
}

// Enough to tell a small percentage from 0.
static int decimals_for(double share)
{
    return fabs(share) < 0.095;
}

static double core_load(const ww_prediction *prediction)
{
    double load = 0;
    for (ww_station station = 0; station < WW_STATION_L2; station++) {
        load = ww_max(load, prediction->load[station]);
    }
    return load;
}

static double busiest_load(const ww_prediction *prediction)
{
    return ww_max(core_load(prediction),
                  ww_max(prediction->load[WW_STATION_L2], prediction->load[WW_STATION_DRAM]));
}

static void add_hardware(comparison *state)
{
    const ww_gpu *after = &state->point->scenario.gpu;
    const ww_gpu *before = &state->baseline->scenario.gpu;
    const ww_prediction *slower = state->slower;
    const double dram_load = ww_min(slower->load[WW_STATION_DRAM], 1);
    const double bandwidth = after->dram_gb_per_s / before->dram_gb_per_s;
    const double clock = after->clock_mhz / before->clock_mhz;
    const double sms = (double)after->sm_count / before->sm_count;
    const double sms_used = ww_min(after->sm_count, (double)state->after->grid_blocks) /
                            ww_min(before->sm_count, (double)state->before->grid_blocks);
    const double dram_share = dram_load * dram_load;
    ADD_EFFECT(state, -dram_share * log(bandwidth), "%.3g times the DRAM bandwidth", bandwidth);
    ADD_EFFECT(state, -(1 - dram_share) * log(clock), "a clock of %.0f MHz in place of %.0f",
               after->clock_mhz, before->clock_mhz);
    ADD_EFFECT(state, sms == 1 ? 0 : -(1 - dram_share) * log(sms_used), "%d SMs in place of %d",
               after->sm_count, before->sm_count);
    const struct {
        ww_station station;
        double ratio;
    } rates[] = {{WW_STATION_FP32, after->fp32_lanes / before->fp32_lanes},
                 {WW_STATION_FP64, after->fp64_lanes / before->fp64_lanes},
                 {WW_STATION_TENSOR, after->tensor_macs_per_cycle / before->tensor_macs_per_cycle},
                 {WW_STATION_L1, after->l1_wavefronts_per_cycle / before->l1_wavefronts_per_cycle}};
    for (size_t i = 0; i < WW_LENGTH(rates); i++) {
        if ((int)slower->bottleneck == (int)rates[i].station) {
            ADD_EFFECT(state, -slower->load[rates[i].station] * log(rates[i].ratio),
                       "%.3g times an SM's rate for %s", rates[i].ratio,
                       ww_station_labels[rates[i].station].title);
        }
    }
}

static double spill_accesses(const ww_prediction *prediction)
{
    return (prediction->spill_loads_per_warp + prediction->spill_stores_per_warp) *
           (double)prediction->grid_blocks * prediction->occupancy.warps_per_block;
}

static void add_work(comparison *state)
{
    ADD_EFFECT(state, log(state->work_ratio), "%.3g times the work", state->work_ratio);
    // A spill costs more than the average instruction, as it goes to memory.
    const double spill_weight = 4;
    const double share_after = ww_ratio(spill_accesses(state->after), state->after->instructions);
    const double share_before =
        ww_ratio(spill_accesses(state->before), state->before->instructions);
    const double spills = log((1 + spill_weight * share_after) / (1 + spill_weight * share_before));
    if (share_after == 0) {
        ADD_EFFECT(state, spills, "having no spills");
    } else if (share_before == 0) {
        ADD_EFFECT(state, spills, "spills that are %.*f%% of instructions",
                   decimals_for(share_after), 100 * share_after);
    } else {
        ADD_EFFECT(state, spills, "%.0f%% %s spills", 100 * fabs(share_after / share_before - 1),
                   spills > 0 ? "more" : "fewer");
    }
    if (fabs(spills) < NOTICEABLE) {
        const double instructions =
            state->after->instructions / state->before->instructions / state->work_ratio;
        const double traffic =
            state->after->dram_bytes / state->before->dram_bytes / state->work_ratio;
        ADD_EFFECT(state, core_load(state->slower) * log(instructions), "%.*f%% %s instructions",
                   decimals_for(instructions - 1), 100 * fabs(instructions - 1),
                   instructions > 1 ? "more" : "fewer");
        ADD_EFFECT(state, state->slower->load[WW_STATION_DRAM] * log(traffic),
                   "%.0f%% %s DRAM traffic", 100 * fabs(traffic - 1),
                   traffic > 1 ? "more" : "less");
    }
}

static double resident_warps(const ww_point *point)
{
    const ww_prediction *prediction = &point->prediction;
    const double blocks = ceil((double)prediction->grid_blocks / point->scenario.gpu.sm_count);
    return ww_min(prediction->occupancy.warps_per_sm,
                  blocks * prediction->occupancy.warps_per_block);
}

// Warps are bound to schedulers, and the fullest one sets the pace.
static double scheduler_imbalance(const ww_point *point)
{
    const double per_scheduler = resident_warps(point) / point->scenario.gpu.schedulers;
    return ceil(per_scheduler) / per_scheduler;
}

static double lane_waste(const ww_point *point)
{
    return (double)point->prediction.occupancy.warps_per_block * point->scenario.gpu.warp_size /
           point->prediction.needs.threads;
}

static void add_stall(comparison *state, ww_stall stall, const char *where)
{
    const double after = state->after->stalls[stall];
    const double before = state->before->stalls[stall];
    ADD_EFFECT(state, (1 - 0.8 * busiest_load(state->slower)) * log((1 - before) / (1 - after)),
               "%s waiting %s (%.0f%%, from %.0f%%)", after > before ? "more" : "less", where,
               100 * after, 100 * before);
}

static void add_concurrency(comparison *state)
{
    const double after = resident_warps(state->point);
    const double before = resident_warps(state->baseline);
    const double idle = 1 - 0.9 * ww_min(busiest_load(state->slower), 1);
    ADD_EFFECT(state, -idle * log(after / before), "%.0f resident warp%s in place of %.0f", after,
               after == 1 ? "" : "s", before);
    const double imbalance =
        log(scheduler_imbalance(state->point) / scheduler_imbalance(state->baseline));
    ADD_EFFECT(state, core_load(state->slower) * imbalance, "warps spread %s over the schedulers",
               imbalance > 0 ? "unevenly" : "more evenly");
    const double waste = log(lane_waste(state->point) / lane_waste(state->baseline));
    ADD_EFFECT(state, waste, "%s idle lanes in each block's last warp",
               waste > 0 ? "more" : "fewer");
    add_stall(state, WW_STALL_BARRIER, "at barriers");
    add_stall(state, WW_STALL_BLOCK_EXIT, "for blocks to end");
    // The tail's loss is the part of its time that a full wave would not have taken.
    const double tails[2] = {state->after->tail_us / state->after->time_us *
                                 (ceil(state->after->waves) - state->after->waves),
                             state->before->tail_us / state->before->time_us *
                                 (ceil(state->before->waves) - state->before->waves)};
    ADD_EFFECT(state, 0.5 * (tails[0] - tails[1]), "%s last wave (%.2f waves, from %.2f)",
               tails[0] > tails[1] ? "a costlier" : "a cheaper", state->after->waves,
               state->before->waves);
}

// A policy works through the mechanisms above, which say more than its name: so it weighs less.
static void add_policies(comparison *state)
{
    const double name_weight = 0.3;
    for (size_t i = 0; i < ww_knob_count && state->count < MAX_EFFECTS; i++) {
        const ww_knob *knob = &ww_knobs[i];
        if (knob->choices && knob->group != WW_KNOBS_GPU &&
            ww_knob_differs(knob, state->point, state->baseline)) {
            ww_point without = *state->point;
            ww_knob_set(knob, &without.scenario, ww_point_knob(state->baseline, knob));
            ww_launch_evaluate(without.launch, &without.scenario, &without.prediction);
            ADD_EFFECT(state, name_weight * log(ww_speedup(&without, state->point)), "the %s %s",
                       knob->choices[(int)ww_point_knob(state->point, knob)], knob->name);
        }
    }
}

// Takes out the heaviest effect that pulls in a direction and weighs at least `floor`.
static const char *take_heaviest(comparison *state, double direction, double floor, double *weight)
{
    effect *heaviest = NULL;
    for (int i = 0; i < state->count; i++) {
        if (state->effects[i].weight * direction >= floor) {
            heaviest = &state->effects[i];
            floor = heaviest->weight * direction;
        }
    }
    if (!heaviest) {
        return NULL;
    }
    *weight = floor;
    heaviest->weight = 0;
    return heaviest->text;
}

void ww_format_cause(const ww_point *point, const ww_point *baseline, ww_detail detail,
                     char text[WW_PHRASE_BYTES])
{
    const double change = log(point->prediction.time_us / baseline->prediction.time_us);
    comparison state = {.point = point,
                        .baseline = baseline,
                        .after = &point->prediction,
                        .before = &baseline->prediction,
                        .slower = change > 0 ? &point->prediction : &baseline->prediction,
                        .work_ratio = point->scenario.config.work / baseline->scenario.config.work};
    add_hardware(&state);
    add_work(&state);
    add_concurrency(&state);
    add_policies(&state);
    const double direction = change > 0 ? 1 : -1;
    const double floor = ww_min(NOTICEABLE, fabs(change) / 4);
    double lead = 0;
    double other = 0;
    const char *first =
        fabs(change) < NOTICEABLE ? NULL : take_heaviest(&state, direction, floor, &lead);
    text[0] = '\0';
    if (!first) {
        ww_append_phrase(text, "%s %s",
                         fabs(change) < NOTICEABLE ? "no change in"
                         : change > 0              ? "more time lost to"
                                                   : "less time lost to",
                         ww_bottleneck_label(state.slower->bottleneck)->title);
        return;
    }
    if (detail == WW_BRIEF) {
        ww_append_phrase(text, "%s", first);
        return;
    }
    const char *second = take_heaviest(&state, direction, ww_max(NOTICEABLE, lead / 4), &other);
    const char *against = take_heaviest(&state, -direction, ww_max(NOTICEABLE, lead / 4), &other);
    ww_append_phrase(text, "%s%s%s%s%s", first, second ? " and " : "", second ? second : "",
                     against ? ", despite " : "", against ? against : "");
}
