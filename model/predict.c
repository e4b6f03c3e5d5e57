#include "model/predict.h"

#include "model/anchor.h"
#include "model/demands/caches.h"
#include "model/question/limiter.h"
#include "model/timing/execution.h"

// The time at the data sheet's rate, which neither anchoring nor a fitted loss moves. The other
// stations have no count that is as sure.
static double peak_us(const ww_job *job, const ww_timing *timing, int station)
{
    const ww_gpu *gpu = job->gpu;
    const double *count = job->work.count;
    const double pipe_us =
        job->work.guessed_mix ? 0 : gpu->warp_size / (gpu->sm_count * gpu->clock_mhz);
    switch (station) {
    case WW_STATION_FP32:
        return pipe_us * count[WW_FP32] / gpu->fp32_lanes;
    case WW_STATION_FP64:
        return pipe_us * (count[WW_FP64] - ww_special_conversions(count, gpu)) / gpu->fp64_lanes;
    case WW_STATION_ISSUE:
        return count[WW_INSTRUCTIONS] / (gpu->sm_count * gpu->issue_per_cycle * gpu->clock_mhz);
    case WW_STATION_DRAM:
        return timing->dram_bytes / ww_dram_bytes_per_us(gpu);
    default:
        return 0;
    }
}

static double proven_peak_us(const ww_job *job, const ww_timing *timing, int station)
{
    return peak_us(job, timing, station) * job->prepared->peak_scale[station];
}

// Gives the longest. A residual below 1 shortens waits, and no station's service.
static double fill_busy_us(const ww_job *job, const ww_timing *timing, double *busy_us)
{
    const ww_prepared *prepared = job->prepared;
    double longest = 0;
    for (int station = 0; station < WW_STATION_COUNT; station++) {
        busy_us[station] = ww_max(timing->busy_us[station] * prepared->service_scale[station],
                                  proven_peak_us(job, timing, station));
        longest = ww_max(longest, busy_us[station]);
    }
    return longest;
}

static void scale_to_measurement(const ww_job *job, const ww_timing *timing, double measured_us,
                                 ww_prepared *prepared)
{
    prepared->tuning.residual = measured_us / timing->time_us;
    for (int station = 0; station < WW_STATION_COUNT; station++) {
        prepared->service_scale[station] =
            measured_us / ww_max(timing->busy_us[station], measured_us);
        prepared->peak_scale[station] =
            measured_us / ww_max(peak_us(job, timing, station), measured_us);
    }
}

static void describe_job(const ww_job *job, ww_prediction *prediction)
{
    const ww_prepared *prepared = job->prepared;
    const double *count = job->work.count;
    const double warps =
        (double)job->grid_blocks * ww_divide_up(job->needs.threads, job->gpu->warp_size);
    const int uncapped_regs =
        job->rewrite.added_regs > 0 ? job->needs.regs : prepared->profile.launch.regs;
    *prediction = (ww_prediction){
        .launchable = job->resident_blocks > 0,
        .anchored = prepared->anchored,
        .needs = job->needs,
        .occupancy = job->occupancy,
        .regs_cap = job->config->regs_cap == WW_UNSET ? uncapped_regs : job->config->regs_cap,
        .grid_blocks = job->grid_blocks,
        .waves = WW_UNKNOWN,
        .time_us = WW_UNKNOWN,
        .time_low_us = WW_UNKNOWN,
        .time_high_us = WW_UNKNOWN,
        .measured_us = prepared->baseline.measured_us,
        .bound_us = WW_UNKNOWN,
        .tail_us = WW_UNKNOWN,
        .overhead_us = WW_UNKNOWN,
        .residual = prepared->anchored ? prepared->tuning.residual : WW_UNKNOWN,
        .bottleneck = WW_BOTTLENECK_CANNOT_LAUNCH,
        .instructions = count[WW_INSTRUCTIONS],
        // As if every arithmetic instruction were a multiply-add of a full warp.
        .flops = 2 * (job->gpu->warp_size * (1 - job->work.divergence) *
                          (count[WW_FP32] + 2 * count[WW_FP16] + count[WW_FP64]) +
                      count[WW_TENSOR_MACS]),
        .l1_load_hit_share = WW_UNKNOWN,
        .l2_traffic_bytes = WW_UNKNOWN,
        .dram_bytes = WW_UNKNOWN,
        .spill_loads_per_warp = job->spills.loads / warps,
        .spill_stores_per_warp = job->spills.stores / warps,
        .spill_bytes_per_thread = job->spills.bytes_per_thread,
        .assumptions = ww_assumptions_of(job)};
    for (int stall = 0; stall < WW_STALL_COUNT; stall++) {
        prediction->stalls[stall] = WW_UNKNOWN;
    }
    for (int station = 0; station < WW_STATION_COUNT; station++) {
        prediction->load[station] = WW_UNKNOWN;
    }
}

static void describe_timing(const ww_job *job, const ww_timing *timing, ww_prediction *prediction)
{
    const ww_prepared *prepared = job->prepared;
    const double residual = prepared->tuning.residual;
    prediction->bound_us = fill_busy_us(job, timing, prediction->load);
    prediction->time_us = ww_max(timing->time_us * residual, prediction->bound_us);
    prediction->tail_us = timing->tail_us * residual;
    prediction->overhead_us = timing->overhead_us * residual;
    prediction->waves = timing->waves;
    prediction->l1_load_hit_share = timing->l1_load_hit_share;
    prediction->l2_traffic_bytes = timing->l2_traffic_bytes;
    prediction->dram_bytes = timing->dram_bytes;
    prediction->policy = timing->policy;
    prediction->policy.scheduler_bound_us =
        ww_clamp((timing->time_us - timing->avoidable_us) * residual, prediction->bound_us,
                 prediction->time_us);
    for (int stall = 0; stall < WW_STALL_COUNT; stall++) {
        prediction->stalls[stall] = timing->stalls[stall];
    }
    for (int station = 0; station < WW_STATION_COUNT; station++) {
        prediction->load[station] /= prediction->time_us;
    }
    prediction->bottleneck = ww_bottleneck_of(job, prediction);
    ww_set_interval(job, timing->ragged_us / timing->time_us, prediction);
    ww_bound_interval(job,
                      ww_max(proven_peak_us(job, timing, WW_STATION_ISSUE),
                             proven_peak_us(job, timing, WW_STATION_DRAM)),
                      prediction);
    prediction->is_profiled_point =
        prepared->anchored && job->needs.threads == prepared->profile.launch.block_threads &&
        job->needs.regs == prepared->profile.launch.regs &&
        fabs(prediction->time_us / prediction->measured_us - 1) < WW_SLACK;
}

static void evaluate_once(const ww_prepared *prepared, const ww_gpu *gpu, const ww_config *config,
                          ww_prediction *prediction)
{
    ww_job job;
    ww_timing timing;
    ww_job_of(prepared, gpu, config, &job);
    ww_execution_policy_of(&config->policy)->run(&job, &timing);
    describe_job(&job, prediction);
    if (prediction->launchable) {
        describe_timing(&job, &timing, prediction);
    }
}

// A profile that spills does not say how many registers its kernel needs, and what a cap costs
// turns on that. So the question is asked again at either end of what is plausible.
static void span_plausible_needs(const ww_prepared *prepared, const ww_gpu *gpu,
                                 const ww_config *config, ww_prediction *prediction)
{
    ww_prepared other = *prepared;
    for (size_t end = 0; end < WW_LENGTH(prepared->registers.plausible_live_regs); end++) {
        ww_assume_live_regs(&prepared->profile, prepared->registers.plausible_live_regs[end],
                            &other.registers);
        ww_prediction at_end;
        evaluate_once(&other, gpu, config, &at_end);
        if (at_end.launchable) {
            ww_span_time(at_end.time_us, prediction);
        }
    }
}

void ww_evaluate(const ww_prepared *prepared, const ww_gpu *gpu, const ww_config *config,
                 ww_prediction *prediction)
{
    evaluate_once(prepared, gpu, config, prediction);
    if (prediction->launchable && prediction->needs.regs != prepared->registers.regs_profiled &&
        prepared->registers.plausible_live_regs[0] > 0) {
        span_plausible_needs(prepared, gpu, config, prediction);
    }
}

static bool check_launch(const ww_profile *profile, ww_error *error)
{
    const ww_launch *launch = &profile->launch;
    // Too few counters for a time still leave an occupancy. Any other problem may be in its inputs.
    const bool lacks_work =
        !ww_known(profile->measured.time_us) && !ww_known(profile->count[WW_INSTRUCTIONS]);
    if (profile->problem &&
        !(lacks_work && launch->block_threads > 0 && launch->grid_blocks > 0 && launch->regs > 0)) {
        return ww_fail(error, "%s", profile->problem);
    }
    if (launch->block_threads <= 0 || launch->grid_blocks <= 0) {
        return ww_fail(error, "it has no block or grid size; collect the LaunchStats section");
    }
    if (launch->regs <= 0) {
        return ww_fail(error, "it has no register count; collect the LaunchStats section");
    }
    return true;
}

// A recorded carve-out below the driver's choice was forced, and what-ifs keep it. One that holds
// no block cannot have been in force.
static void place_profiled_launch(ww_prepared *prepared, const ww_gpu *gpu,
                                  const ww_config *as_profiled, ww_job *job)
{
    prepared->origin = (ww_origin){.cc_major = gpu->cc_major,
                                   .cc_minor = gpu->cc_minor,
                                   .sm_count = gpu->sm_count,
                                   .warp_size = gpu->warp_size,
                                   .smem_per_sm_bytes = gpu->smem_per_sm_bytes,
                                   .l2_bytes = gpu->l2_bytes};
    ww_job_of(prepared, gpu, as_profiled, job);
    prepared->chosen_carveout_bytes = job->occupancy.carveout_bytes;
    const int recorded = prepared->profile.launch.carveout_bytes;
    if (recorded != WW_UNSET && recorded < prepared->chosen_carveout_bytes &&
        recorded >= ww_allocated_smem_bytes(gpu, &job->needs)) {
        prepared->forced_carveout_bytes = recorded;
        ww_job_of(prepared, gpu, as_profiled, job);
    }
    prepared->origin.l1_bytes = job->occupancy.l1_bytes;
    prepared->origin.resident_warps = ww_max(ww_job_resident_warps(job), 1);
    prepared->origin.misses = ww_job_misses(job, prepared->origin.resident_warps);
    describe_job(job, &prepared->baseline);
}

static bool counts_need_time(const ww_profile *profile)
{
    static const ww_count traffic[] = {WW_DRAM_READ_BYTES, WW_L2_READ_SECTORS, WW_GLOBAL_LOADS,
                                       WW_GLOBAL_LOAD_REQUESTS, WW_GLOBAL_LOAD_SECTORS};
    bool has_traffic = false;
    for (size_t i = 0; i < WW_LENGTH(traffic); i++) {
        has_traffic |=
            ww_known(profile->count[traffic[i]]) && !profile->count_from_time[traffic[i]];
    }
    const bool has_instructions =
        (ww_known(profile->count[WW_INSTRUCTIONS]) && !profile->count_from_time[WW_INSTRUCTIONS]) ||
        ww_known(profile->count[WW_THREAD_INTEGER]);
    const bool has_timed_traffic = ww_known(profile->count[WW_DRAM_READ_BYTES]) ||
                                   ww_known(profile->measured.load[WW_STATION_DRAM]) ||
                                   ww_known(profile->measured.memory_load);
    return profile->measured.time_us > 0 &&
           (!has_instructions || (!has_traffic && has_timed_traffic));
}

// The register model reads the profile, which may hold these only as sectors or percentages.
static void adopt_derived_counts(const ww_workload *work, ww_profile *profile)
{
    profile->count[WW_INSTRUCTIONS] = work->count[WW_INSTRUCTIONS];
    for (ww_count local = WW_LOCAL_LOADS; local <= WW_LOCAL_STORES; local++) {
        if (!ww_known(profile->count[local]) && work->count[local] > 0) {
            profile->count[local] = work->count[local];
        }
    }
}

// Fits the model to the profile, and then checks the one against the other.
static void anchor_on_measurement(ww_job *job, ww_prepared *prepared)
{
    const ww_measured *measured = &prepared->profile.measured;
    ww_first_guess guess;
    ww_timing timing;
    ww_prediction anchored;
    prepared->anchored = true;
    job->tuning = prepared->tuning = ww_anchor(job, &guess);
    ww_time_job(job, &timing);
    scale_to_measurement(job, &timing, measured->time_us, prepared);
    describe_job(job, &anchored);
    describe_timing(job, &timing, &anchored);
    prepared->limiters = ww_limiters_of(job, &anchored);
    prepared->disagreement = ww_disagreement_of(measured, job->gpu, &guess, &anchored);
}

bool ww_prepare(const ww_profile *profile, const ww_gpu *gpu, ww_mode mode, ww_prepared *prepared,
                ww_error *error)
{
    *prepared = (ww_prepared){.profile = *profile,
                              .tuning = ww_no_tuning(),
                              .features = ww_features_of_kernel(profile, gpu),
                              .forced_carveout_bytes = WW_UNSET,
                              .limiters.measured = WW_BOTTLENECK_COUNT,
                              .baseline.measured_us = profile->measured.time_us};
    for (int station = 0; station < WW_STATION_COUNT; station++) {
        prepared->service_scale[station] = prepared->peak_scale[station] = 1;
    }
    if (!check_launch(profile, error)) {
        return false;
    }
    ww_config as_profiled;
    ww_job job;
    ww_config_init(&as_profiled);
    place_profiled_launch(prepared, gpu, &as_profiled, &job);
    if (profile->problem) {
        return ww_fail(error, "%s", profile->problem);
    }
    if (mode == WW_BLIND) {
        if (counts_need_time(profile)) {
            return ww_fail(error,
                           "it cannot be blind: its counts follow only from its measured time. "
                           "Leave out --blind, or collect what 'warpwise import --how' prints");
        }
        ww_profile_blind(&prepared->profile);
    }
    if (!ww_workload_of(&prepared->profile, gpu, &prepared->work, error)) {
        return false;
    }
    adopt_derived_counts(&prepared->work, &prepared->profile);
    ww_register_model_of(&prepared->profile, gpu, &prepared->registers);

    ww_job_of(prepared, gpu, &as_profiled, &job);
    if (prepared->profile.measured.time_us > 0 && job.resident_blocks > 0) {
        anchor_on_measurement(&job, prepared);
    }
    ww_prediction baseline;
    ww_evaluate(prepared, gpu, &as_profiled, &baseline);
    prepared->baseline = baseline;
    return true;
}

bool ww_prepare_like(const ww_profile *profile, const ww_gpu *gpu, const ww_prepared *like,
                     ww_prepared *prepared, ww_error *error)
{
    if (!ww_prepare(profile, gpu, WW_BLIND, prepared, error)) {
        return false;
    }
    if (like->anchored) {
        prepared->anchored = true;
        prepared->tuning = like->tuning;
        prepared->disagreement = like->disagreement;
        prepared->baseline = like->baseline;
        for (int station = 0; station < WW_STATION_COUNT; station++) {
            prepared->service_scale[station] = like->service_scale[station];
            prepared->peak_scale[station] = like->peak_scale[station];
        }
    }
    return true;
}
