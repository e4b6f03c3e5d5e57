#include "explore/advice/attribution.h"

#include <string.h>

#include "model/timing/waves.h"

enum { MIXED_CAUSES = WW_CAUSE_WORK };

// A job, and all that it points to.
typedef struct mixture {
    ww_prepared prepared;
    ww_gpu gpu;
    ww_job job;
} mixture;

typedef struct side {
    ww_job job; // with the profile's own spills
    ww_spills capped;
} side;

void ww_job_of_point(const ww_point *point, ww_job *job)
{
    ww_job_of(&point->launch->prepared, &point->scenario.gpu, &point->scenario.config, job);
}

double ww_useful_lane_share(const ww_prepared *prepared)
{
    const ww_profile *profile = &prepared->profile;
    const double unpredicated = profile->unpredicated_threads / profile->active_threads;
    return (1 - prepared->work.divergence) * ww_min(ww_or(unpredicated, 1), 1);
}

ww_tuning ww_tuning_between(const ww_tuning *a, const ww_tuning *b, double share)
{
#define BETWEEN(field) (a->field * pow(b->field / a->field, share))
    ww_tuning made = {BETWEEN(dependency_scale), BETWEEN(memory_scale), BETWEEN(skew_scale),
                      BETWEEN(overhead_scale),   BETWEEN(residual),     {0}};
    for (int station = 0; station < WW_STATION_COUNT; station++) {
        made.station_scale[station] = BETWEEN(station_scale[station]);
    }
#undef BETWEEN
    return made;
}

static side side_of(const ww_point *point)
{
    side made;
    ww_job_of_point(point, &made.job);
    made.capped = made.job.spills;
    ww_spills profiled = point->launch->prepared.registers.profiled;
    profiled.loads *= made.job.work_scale;
    profiled.stores *= made.job.work_scale;
    profiled.other_instructions *= made.job.work_scale;
    ww_job_set_spills(&made.job, &profiled);
    return made;
}

static ww_cause cause_of(ww_count kind)
{
    static const struct {
        ww_count first;
        ww_count last;
        ww_cause cause;
    } runs[] = {{WW_FP64, WW_FP64, WW_CAUSE_PRECISION},
                {WW_BARRIERS, WW_BARRIERS, WW_CAUSE_BARRIERS},
                {WW_GLOBAL_ATOMICS, WW_GLOBAL_REDUCTIONS, WW_CAUSE_ATOMICS},
                {WW_SHARED_ATOMICS, WW_SHARED_ATOMICS, WW_CAUSE_ATOMICS},
                {WW_ATOMIC_SECTORS, WW_ATOMIC_WAVEFRONTS, WW_CAUSE_ATOMICS},
                {WW_LOCAL_LOADS, WW_LOCAL_STORES, WW_CAUSE_SPILLS},
                {WW_LOCAL_WAVEFRONTS, WW_LOCAL_STORE_SECTORS, WW_CAUSE_SPILLS},
                {WW_SHARED_BANK_CONFLICTS, WW_SHARED_BANK_CONFLICTS, WW_CAUSE_CONFLICTS},
                {WW_GLOBAL_LOAD_WAVEFRONTS, WW_GLOBAL_LOAD_SECTORS, WW_CAUSE_COALESCING},
                {WW_GLOBAL_STORE_WAVEFRONTS, WW_GLOBAL_TAG_LOOKUPS, WW_CAUSE_COALESCING},
                // L1 writes through, so these follow the stores' pattern.
                {WW_L2_WRITE_SECTORS, WW_L2_WRITE_SECTORS, WW_CAUSE_COALESCING},
                {WW_GLOBAL_LOAD_MISS_SECTORS, WW_GLOBAL_LOAD_MISS_SECTORS, WW_CAUSE_TRAFFIC},
                {WW_L2_REQUESTS, WW_DRAM_WRITE_BYTES, WW_CAUSE_TRAFFIC},
                {WW_CONSTANT_LOADS, WW_TEXTURES, WW_CAUSE_ACCESSES},
                {WW_SHARED_WAVEFRONTS, WW_TEXTURE_WAVEFRONTS, WW_CAUSE_ACCESSES}};
    for (size_t i = 0; i < WW_LENGTH(runs); i++) {
        if (kind >= runs[i].first && kind <= runs[i].last) {
            return runs[i].cause;
        }
    }
    return WW_CAUSE_INSTRUCTIONS;
}

// What a count of sectors or lines would be proportional to if the pattern of addresses stayed.
static double accesses_behind(ww_count kind, const double *count)
{
    const bool is_load = kind < WW_GLOBAL_STORE_WAVEFRONTS;
    const double loads = count[WW_GLOBAL_LOAD_WORDS] + count[WW_ASYNC_COPIES];
    return is_load ? loads : count[WW_GLOBAL_STORES] + (kind == WW_GLOBAL_TAG_LOOKUPS ? loads : 0);
}

static double sectors_at_l2(const double *count)
{
    return count[WW_L2_READ_SECTORS] + count[WW_L2_WRITE_SECTORS];
}

static void mix_counts(const side *const from[], double *mixed)
{
    ww_cause causes[WW_COUNT_KINDS];
    const double *accesses = from[WW_CAUSE_ACCESSES]->job.work.count;
    const double *pattern = from[WW_CAUSE_COALESCING]->job.work.count;
    const ww_job *code = &from[WW_CAUSE_INSTRUCTIONS]->job;
    // Lanes that sit out are paid for in more instructions.
    const double reissue = ww_useful_lane_share(code->prepared) /
                           ww_useful_lane_share(from[WW_CAUSE_DIVERGENCE]->job.prepared);
    for (ww_count kind = 0; kind < WW_COUNT_KINDS; kind++) {
        causes[kind] = cause_of(kind);
        mixed[kind] = from[causes[kind]]->job.work.count[kind];
        if (causes[kind] == WW_CAUSE_INSTRUCTIONS) {
            mixed[kind] *= reissue;
        } else if (causes[kind] == WW_CAUSE_COALESCING) {
            const double scale = accesses_behind(kind, accesses) / accesses_behind(kind, pattern);
            mixed[kind] = isfinite(scale) && scale > 0 ? mixed[kind] * scale : accesses[kind];
        }
    }
    mixed[WW_SHARED_WAVEFRONTS] +=
        mixed[WW_SHARED_BANK_CONFLICTS] - accesses[WW_SHARED_BANK_CONFLICTS];
    mixed[WW_L2_REQUESTS] =
        sectors_at_l2(mixed) * ww_ratio(pattern[WW_L2_REQUESTS], sectors_at_l2(pattern));
    static const ww_count issued[] = {WW_FP64,         WW_BARRIERS,      WW_CONSTANT_LOADS,
                                      WW_GLOBAL_LOADS, WW_GLOBAL_STORES, WW_LOCAL_LOADS,
                                      WW_LOCAL_STORES, WW_SHARED_LOADS,  WW_SHARED_STORES};
    for (size_t i = 0; i < WW_LENGTH(issued); i++) {
        mixed[WW_INSTRUCTIONS] += mixed[issued[i]] - reissue * code->work.count[issued[i]];
    }
}

static void mix_gpus(const side *const from[], ww_gpu *gpu)
{
#define FIGURE(field, cause)                                                                       \
    {                                                                                              \
        offsetof(ww_gpu, field), sizeof gpu->field, WW_CAUSE_##cause                               \
    }
    static const struct {
        size_t offset;
        size_t bytes;
        ww_cause cause;
    } figures[] = {FIGURE(l2_bytes, CACHES),
                   FIGURE(clock_mhz, CLOCK),
                   FIGURE(dram_gb_per_s, BANDWIDTH),
                   FIGURE(dram_efficiency, BANDWIDTH),
                   FIGURE(sm_count, SMS),
                   FIGURE(fp32_lanes, ARITHMETIC_RATES),
                   FIGURE(fp16_lanes, ARITHMETIC_RATES),
                   FIGURE(fp64_lanes, ARITHMETIC_RATES),
                   FIGURE(integer_lanes, ARITHMETIC_RATES),
                   FIGURE(special_lanes, ARITHMETIC_RATES),
                   FIGURE(tensor_macs_per_cycle, ARITHMETIC_RATES),
                   FIGURE(tensor_wide_macs_per_cycle, ARITHMETIC_RATES),
                   FIGURE(lsu_lanes, MEMORY_RATES),
                   FIGURE(l1_wavefronts_per_cycle, MEMORY_RATES),
                   FIGURE(sm_l2_bytes_per_cycle, MEMORY_RATES),
                   FIGURE(l2_bytes_per_cycle, MEMORY_RATES)};
#undef FIGURE
    memcpy(gpu, from[WW_CAUSE_OTHER_HARDWARE]->job.gpu, sizeof *gpu);
    for (size_t i = 0; i < WW_LENGTH(figures); i++) {
        memcpy((char *)gpu + figures[i].offset,
               (const char *)from[figures[i].cause]->job.gpu + figures[i].offset, figures[i].bytes);
    }
}

// Each cause takes its part of the job from one side or the other.
static void mix(const side *const from[], const side *before, mixture *mixed)
{
    const side *spills = from[WW_CAUSE_SPILLS];
    mixed->prepared = *from[WW_CAUSE_PARALLELISM]->job.prepared;
    mixed->prepared.origin = from[WW_CAUSE_TRAFFIC]->job.prepared->origin;
    mixed->prepared.registers = spills->job.prepared->registers;
    mixed->prepared.tuning = before->job.tuning;
    mix_gpus(from, &mixed->gpu);

    ww_job *job = &mixed->job;
    *job = from[WW_CAUSE_SHAPE]->job;
    job->prepared = &mixed->prepared;
    job->gpu = &mixed->gpu;
    job->config = before->job.config;
    job->tuning = before->job.tuning;
    job->work = from[WW_CAUSE_INSTRUCTIONS]->job.work;
    job->work.divergence = from[WW_CAUSE_DIVERGENCE]->job.work.divergence;
    mix_counts(from, job->work.count);
    job->work_scale = spills->job.work_scale;
    job->spills = spills->job.spills;
    ww_job_set_spills(job, &spills->capped);

    const ww_occupancy *held = &from[WW_CAUSE_OCCUPANCY]->job.occupancy;
    job->resident_blocks = ww_max((double)held->warps_per_sm / job->occupancy.warps_per_block, 1);
    job->occupancy.blocks_per_sm = (int)ceil(job->resident_blocks);
    job->occupancy.l1_bytes = from[WW_CAUSE_CACHES]->job.occupancy.l1_bytes;
}

static double log_time(const ww_job *job)
{
    ww_timing timing;
    ww_time_job(job, &timing);
    return log(timing.time_us);
}

// Changes one cause after another, and adds half of each step to its effect. Done in both orders,
// two causes share equally what they only do together.
static void walk(const side *before, const side *after, bool is_reversed, double *effect)
{
    const side *from[MIXED_CAUSES];
    for (int cause = 0; cause < MIXED_CAUSES; cause++) {
        from[cause] = before;
    }
    mixture mixed = {0};
    mix(from, before, &mixed);
    double last = log_time(&mixed.job);
    for (int step = 0; step < MIXED_CAUSES; step++) {
        const int cause = is_reversed ? MIXED_CAUSES - 1 - step : step;
        const bool is_code = cause <= WW_CAUSE_PARALLELISM;
        from[cause] = after;
        // Most what-ifs leave the code or the GPU as it is.
        const bool may_differ = cause == WW_CAUSE_SPILLS || !is_code ||
                                before->job.prepared != after->job.prepared ||
                                before->job.work_scale != after->job.work_scale ||
                                cause == WW_CAUSE_COALESCING || cause == WW_CAUSE_TRAFFIC;
        if (may_differ) {
            mix(from, before, &mixed);
            const double next = log_time(&mixed.job);
            effect[cause] += (next - last) / 2;
            last = next;
        }
    }
}

// Gives the effect of the settings in which the point has just been put back.
static double evaluate_again(ww_point *point)
{
    const double time_us = point->prediction.time_us;
    ww_launch_evaluate(point->launch, &point->scenario, &point->prediction);
    return ww_or(log(time_us / point->prediction.time_us), 0);
}

ww_attribution ww_attribute(const ww_point *before, const ww_point *after)
{
    ww_attribution split = {.unexplained = -log(ww_speedup(after, before))};
    ww_point plain = *after;
    plain.scenario.config.policy = before->scenario.config.policy;
    split.effect[WW_CAUSE_POLICY] = evaluate_again(&plain);
    plain.scenario.config.work = before->scenario.config.work;
    split.effect[WW_CAUSE_WORK] = evaluate_again(&plain);
    if (plain.prediction.launchable) {
        side sides[] = {side_of(before), side_of(&plain)};
        sides[0].job.tuning = ww_tuning_between(&sides[0].job.tuning, &sides[1].job.tuning, 0.5);
        walk(&sides[0], &sides[1], false, split.effect);
        walk(&sides[0], &sides[1], true, split.effect);
    } else {
        split.effect[WW_CAUSE_POLICY] = split.unexplained;
    }
    for (ww_cause cause = 0; cause < WW_CAUSE_COUNT; cause++) {
        split.effect[cause] = isfinite(split.effect[cause]) ? split.effect[cause] : 0;
        split.unexplained -= split.effect[cause];
    }
    return split;
}

void ww_order_causes(const ww_attribution *attribution, ww_cause order[WW_CAUSE_COUNT])
{
    for (ww_cause cause = 0; cause < WW_CAUSE_COUNT; cause++) {
        size_t place = cause;
        for (; place > 0 &&
               fabs(attribution->effect[order[place - 1]]) < fabs(attribution->effect[cause]);
             place--) {
            order[place] = order[place - 1];
        }
        order[place] = cause;
    }
}
