// The laws that every prediction obeys. With no arguments it checks seeded, made-up kernels and the
// example profiles; with profiles as arguments, every launch in them.
#include <glob.h>
#include <gsl/gsl_randist.h>

#include "data/profiles/gpu_resolve.h"
#include "data/profiles/profile_reader.h"
#include "model/question/knobs.h"
#include "tests/support/kernels.h"
#include "tests/support/testing.h"

enum { MADE_UP_KERNELS = 60, MOST_SHOWN = 12 };
static const char *const gpu_names[] = {"p100", "v100", "t4", "a100", "rtx4090", "h100", "rtx5090"};

// Of these, more is better.
static const char *const rates[] = {"gpu.sm_count",
                                    "gpu.clock_mhz",
                                    "gpu.issue_per_cycle",
                                    "gpu.fp32_lanes",
                                    "gpu.fp16_lanes",
                                    "gpu.fp64_lanes",
                                    "gpu.integer_lanes",
                                    "gpu.special_lanes",
                                    "gpu.lsu_lanes",
                                    "gpu.tensor_macs_per_cycle",
                                    "gpu.tensor_wide_macs_per_cycle",
                                    "gpu.l1_wavefronts_per_cycle",
                                    "gpu.sm_l2_bytes_per_cycle",
                                    "gpu.l1_bytes",
                                    "gpu.l2_bytes",
                                    "gpu.l2_bytes_per_cycle",
                                    "gpu.dram_gb_per_s",
                                    "gpu.atomic_sectors_per_cycle"};
// Of these, less.
static const char *const costs[] = {
    "gpu.alu_latency_cycles",    "gpu.fp64_latency_cycles",    "gpu.special_latency_cycles",
    "gpu.tensor_latency_cycles", "gpu.shuffle_latency_cycles", "gpu.shared_latency_cycles",
    "gpu.l1_latency_cycles",     "gpu.l2_latency_cycles",      "gpu.dram_extra_latency_ns",
    "gpu.barrier_base_cycles",   "gpu.block_refill_cycles",    "gpu.block_dispatch_cycles"};
// These admit more blocks, which may crowd a cache.
static const char *const room[] = {"gpu.regs_per_sm", "gpu.max_warps_per_sm",
                                   "gpu.max_blocks_per_sm"};
// Close on both sides of each power of two, where a rule on a GPU's figures would switch.
static const double factors[] = {0.25, 0.495, 0.5,  0.505, 0.75, 0.99, 1,
                                 1.01, 1.5,   1.98, 2,     2.02, 4};

static const double rounding = 1e-6;
// A warp's own work hides part of its loads, so a shorter latency can bare a little more than it
// saves.
static const double latency_slack = 0.02;
// The intervals are 80% ones.
static const double most_round_trips_missed = 0.1;
static const double largest_step = 1.1;
static const double small_change = 1.03;

typedef enum law { NEVER_SLOWER, UNDER_PEAK, NO_JUMP, ROUND_TRIP, LAW_COUNT } law;
static const char *const law_names[LAW_COUNT] = {"more is never slower", "no time beats a peak",
                                                 "no jump without a cliff",
                                                 "the round trip's interval holds"};

typedef struct tally {
    ww_gpu gpus[WW_LENGTH(gpu_names)];
    const char *source;
    long launches;
    long checked[LAW_COUNT];
    long broken[LAW_COUNT];
} tally;

typedef struct subject {
    tally *tally;
    long launch;
    ww_prepared prepared;
    ww_scenario own;
} subject;

static void expect(const subject *on, law which, bool holds, const char *what, double value,
                   double ratio)
{
    on->tally->checked[which]++;
    if (!holds && (on->tally->broken[which]++ < MOST_SHOWN || getenv("ALL")) &&
        which != ROUND_TRIP) {
        printf("%s: not for %s, launch %ld, %s, at %s %g: %.6f\n", law_names[which],
               on->tally->source, on->launch, on->prepared.anchored ? "anchored" : "blind", what,
               value, ratio);
    }
}

typedef enum unit { ISSUE, FP32, FP64, DRAM, UNITS } unit;

// Of the rate on the GPU's data sheet.
static double share_of_peak(const subject *on, const ww_gpu *gpu, const ww_prediction *prediction,
                            double work, unit which)
{
    const ww_workload *profiled = &on->prepared.work;
    // Another block may fill its warps better, so only the lanes that the launch has are counted.
    const int block = on->prepared.profile.launch.block_threads;
    const double threads = profiled->guessed_mix ? 0 : work * block / ww_divide_up(block, 32);
    const double sm_cycles = prediction->time_us * gpu->sm_count * gpu->clock_mhz;
    const double shares[UNITS] = {
        [ISSUE] = prediction->instructions / (sm_cycles * gpu->issue_per_cycle),
        [FP32] = threads * profiled->count[WW_FP32] / (sm_cycles * gpu->fp32_lanes),
        [FP64] = threads *
                 (profiled->count[WW_FP64] - ww_special_conversions(profiled->count, gpu)) /
                 (sm_cycles * gpu->fp64_lanes),
        [DRAM] = prediction->dram_bytes / (prediction->time_us * gpu->dram_gb_per_s * 1e3)};
    return shares[which];
}

// A measurement that itself beats a peak shows that the count or the peak is wrong by that much.
static ww_prediction answer(const subject *on, const ww_scenario *asked, const char *what,
                            double value)
{
    ww_prediction prediction;
    ww_evaluate(&on->prepared, &asked->gpu, &asked->config, &prediction);
    for (unit which = 0; which < UNITS && prediction.launchable; which++) {
        const double measured =
            on->prepared.anchored
                ? share_of_peak(on, &on->own.gpu, &on->prepared.baseline, 1, which)
                : 0;
        const double share =
            share_of_peak(on, &asked->gpu, &prediction, ww_or(asked->config.work, 1), which);
        expect(on, UNDER_PEAK, share <= ww_max(measured, 1) + rounding, what, value, share);
    }
    return prediction;
}

// Blocks are whole: one more on the fullest SM, or in a small grid, is a cliff.
static double most_blocks_of_an_sm(const ww_prediction *prediction)
{
    return ceil(prediction->waves * prediction->occupancy.blocks_per_sm - WW_SLACK);
}

static bool is_same_footing(const ww_prediction *a, const ww_prediction *b)
{
    return a->launchable && b->launchable &&
           a->occupancy.warps_per_sm == b->occupancy.warps_per_sm &&
           a->occupancy.carveout_bytes == b->occupancy.carveout_bytes &&
           most_blocks_of_an_sm(a) == most_blocks_of_an_sm(b) &&
           (double)a->grid_blocks <= small_change * (double)b->grid_blocks;
}

static void check_step(const subject *on, const ww_prediction *before, const ww_prediction *after,
                       const char *what, double value)
{
    if (is_same_footing(before, after)) {
        const double ratio = after->time_us / before->time_us;
        expect(on, NO_JUMP, ww_max(ratio, 1 / ratio) <= largest_step, what, value, ratio);
    }
}

static bool crowds_a_cache(const ww_prediction *before, const ww_prediction *after)
{
    const ww_station caches[] = {WW_STATION_L2, WW_STATION_DRAM};
    bool has_more_traffic = false;
    for (size_t i = 0; i < WW_LENGTH(caches); i++) {
        has_more_traffic |= after->load[caches[i]] * after->time_us >
                            before->load[caches[i]] * before->time_us * (1 + rounding);
    }
    return after->occupancy.warps_per_sm > before->occupancy.warps_per_sm && has_more_traffic;
}

// Walks one figure of the GPU from worse to better.
static void check_resource(const subject *on, const char *name, bool is_cost)
{
    ww_error error;
    const ww_knob *knob = ww_knob_find(name, &error);
    require(knob, "%s", error.message);
    ww_prediction before = {0};
    double factor_before = 0;
    for (size_t i = 0; i < WW_LENGTH(factors); i++) {
        const double exact = ww_knob_get(knob, &on->own) * pow(factors[i], is_cost ? -1 : 1);
        const double value = knob->type == WW_KNOB_REAL ? exact : round(exact);
        if (!ww_knob_check(knob, value, &error)) {
            continue;
        }
        ww_scenario asked = on->own;
        if (knob->offset == offsetof(ww_scenario, gpu.clock_mhz)) {
            ww_set_clock(&asked.gpu, value);
        } else {
            ww_knob_set(knob, &asked, value);
        }
        const ww_prediction after = answer(on, &asked, name, factors[i]);
        if (before.launchable && !crowds_a_cache(&before, &after)) {
            const double ratio = after.time_us / before.time_us;
            expect(on, NEVER_SLOWER, ratio <= 1 + (is_cost ? latency_slack : rounding), name,
                   factors[i], ratio);
        }
        if (factors[i] < small_change * factor_before) {
            check_step(on, &before, &after, name, factors[i]);
        }
        before = after;
        factor_before = factors[i];
    }
}

// One register fewer can cost a kernel that spills much. That is a slope and no jump where the
// next costs a like share.
static void check_register_caps(const subject *on)
{
    ww_scenario asked = on->own;
    ww_prediction caps[3] = {0}; // ascending
    for (asked.config.regs_cap = 22; asked.config.regs_cap <= 255; asked.config.regs_cap++) {
        caps[0] = caps[1];
        caps[1] = caps[2];
        caps[2] = answer(on, &asked, "regs", asked.config.regs_cap);
        const bool is_slope =
            caps[1].spill_loads_per_warp > caps[2].spill_loads_per_warp &&
            2 * (caps[0].time_us - caps[1].time_us) > fabs(caps[1].time_us - caps[2].time_us);
        if (is_same_footing(&caps[0], &caps[1]) && !is_slope) {
            check_step(on, &caps[1], &caps[2], "regs", asked.config.regs_cap);
        }
    }
}

// A block's last warp costs the same however full, so its threads matter only through the grid.
static void check_block_sizes(const subject *on)
{
    ww_scenario asked = on->own;
    for (int threads = 64; threads <= 1024; threads += 32) {
        asked.config.block_threads = threads - 1;
        const ww_prediction before = answer(on, &asked, "block", threads - 1);
        asked.config.block_threads = threads;
        const ww_prediction after = answer(on, &asked, "block", threads);
        check_step(on, &before, &after, "block", threads);
    }
}

// Takes the time on another GPU for a measurement there, and asks for the way back.
static void check_round_trip(const subject *on, const ww_gpu *other)
{
    ww_scenario asked = {*other, on->own.config};
    const ww_prediction there = answer(on, &asked, other->name, 1);
    if (!there.launchable || !on->prepared.anchored) {
        return;
    }
    ww_profile moved = on->prepared.profile;
    ww_profile_blind(&moved);
    moved.launch.carveout_bytes = WW_UNSET;
    moved.measured.time_us = there.time_us;
    ww_prepared prepared;
    ww_error error;
    ww_prediction back;
    if (ww_prepare(&moved, other, WW_ANCHORED, &prepared, &error)) {
        asked.config.carveout_bytes = on->prepared.forced_carveout_bytes;
        ww_evaluate(&prepared, &on->own.gpu, &asked.config, &back);
        const double measured_us = on->prepared.baseline.time_us;
        expect(on, ROUND_TRIP, back.time_low_us <= measured_us && measured_us <= back.time_high_us,
               other->name, back.time_high_us / back.time_us, back.time_us / measured_us);
    }
}

static void check_launch(tally *all, const ww_profile *profile, const ww_gpu *gpu)
{
    subject on = {.tally = all, .launch = all->launches++, .own.gpu = *gpu};
    ww_config_init(&on.own.config);
    for (ww_mode mode = WW_ANCHORED; mode <= WW_BLIND; mode++) {
        ww_error error;
        if (!ww_prepare(profile, gpu, mode, &on.prepared, &error) ||
            !on.prepared.baseline.launchable) {
            continue;
        }
        for (size_t i = 0; i < WW_LENGTH(rates); i++) {
            check_resource(&on, rates[i], false);
        }
        for (size_t i = 0; i < WW_LENGTH(costs); i++) {
            check_resource(&on, costs[i], true);
        }
        for (size_t i = 0; i < WW_LENGTH(room); i++) {
            // In a run of a few waves, how the last is filled is a cliff.
            subject long_run = on;
            long_run.own.config.work = 1e6;
            check_resource(&long_run, room[i], false);
        }
        check_register_caps(&on);
        check_block_sizes(&on);
        for (size_t i = 0; i < WW_LENGTH(all->gpus); i++) {
            check_round_trip(&on, &all->gpus[i]);
        }
    }
}

static tally new_tally(const char *source)
{
    tally all = {.source = source};
    for (size_t i = 0; i < WW_LENGTH(gpu_names); i++) {
        all.gpus[i] = gpu_named(gpu_names[i]);
    }
    return all;
}

static void require_laws(const tally *all)
{
    bool all_hold = true;
    for (law which = 0; which < LAW_COUNT; which++) {
        printf("%s: broken in %ld of %ld checks\n", law_names[which], all->broken[which],
               all->checked[which]);
        assert_true(all->checked[which] > 0);
        const double allowed = which == ROUND_TRIP ? most_round_trips_missed : 0;
        all_hold &= (double)all->broken[which] <= allowed * (double)all->checked[which];
    }
    assert_true(all_hold);
}

// Each is anchored on a made-up time, up to twice off the blind one.
static void made_up_kernels_obey_the_laws(void **state)
{
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    tally all = new_tally("made-up kernels");
    for (int kernel = 0; kernel < MADE_UP_KERNELS; kernel++) {
        ww_profile profile = any_kernel(random);
        const ww_gpu *gpu = &all.gpus[gsl_rng_uniform_int(random, WW_LENGTH(all.gpus))];
        profile.measured.time_us = prepared_on(&profile, gpu, WW_BLIND).baseline.time_us *
                                   exp2(gsl_ran_flat(random, -1, 1));
        check_launch(&all, &profile, gpu);
    }
    gsl_rng_free(random);
    require_laws(&all);
}

static bool visit_launch(const ww_profile *profile, void *context, ww_error *error)
{
    ww_gpu gpu;
    if (!profile->problem && ww_gpu_of_device(&profile->device, &gpu, error)) {
        check_launch(context, profile, &gpu);
    }
    return true;
}

static void profiles_obey_the_laws(void **state)
{
    tally all = new_tally(NULL);
    for (char *const *path = *state; *path; path++) {
        ww_error error;
        all.source = *path;
        all.launches = 0;
        require(ww_read_profiles(*path, NULL, visit_launch, &all, &error), "%s", error.message);
    }
    require_laws(&all);
}

int main(int argc, char **argv)
{
    glob_t examples = {0};
    (void)glob("data/examples/*.ini", 0, NULL, &examples);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(made_up_kernels_obey_the_laws),
        cmocka_unit_test_prestate(profiles_obey_the_laws, argc > 1 ? argv + 1 : examples.gl_pathv)};
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    globfree(&examples);
    return failed;
}
