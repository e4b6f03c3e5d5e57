#include "model/interval.h"

#include "model/question/assumptions.h"

// Repeated runs of one launch under the profiler differ by about this much.
static const double measurement_spread = 0.03;

// What a change adds to a what-if's squared distance, beside the change of time itself: for each
// squared logarithm of a ratio, or outright. They are judgements, like the widenings below.
static const struct {
    double residency, block, work, compiled_regs, estimated_regs, architecture, policy;
} weight = {0.1, 0.05, 0.05, 0.1, 1, 0.3, 0.3};

// Without the mix, not even the busiest station is known.
static const double unknown_mix_widening = 1.4;
// Of a blind prediction's error, the part that another for the same launch does not share.
static const double unshared_blind_error = 1.0 / 3;

// What each assumption multiplies the spread by. These are judgements, not fits: the corpus has
// too few launches of each kind.
static const double widening[WW_ASSUMPTION_COUNT] = {
    [WW_ASSUMES_AMD] = 2.5,           [WW_ASSUMES_PARTITION] = 1.3,
    [WW_ASSUMES_CLUSTERS] = 1.2,      [WW_ASSUMES_HOST_MEMORY] = 2.5,
    [WW_ASSUMES_DIVERGENCE] = 1.2,    [WW_ASSUMES_ASYNC_PIPELINE] = 1.3,
    [WW_ASSUMES_NO_TENSOR_CORES] = 2, [WW_ASSUMES_ESTIMATED_GPU] = 1.1,
    [WW_ASSUMES_INSTRUCTIONS] = 1.5,  [WW_ASSUMES_MIX] = 1.2,
    [WW_ASSUMES_TRAFFIC] = 1.2,       [WW_ASSUMES_BARRIERS] = 1.1,
    [WW_ASSUMES_RESIDUAL] = 1.3,      [WW_ASSUMES_SAME_SPILLS] = 2,
};

// A busy station's rate is known well; latency and its overlap are not.
static double blind_spread(const ww_constants *fitted, const ww_prediction *prediction)
{
    const double busy = ww_min(prediction->bound_us / prediction->time_us, 1);
    const double unknown_mix =
        ww_assumes(prediction->assumptions, WW_ASSUMES_MIX) ? unknown_mix_widening : 1;
    return unknown_mix * (busy * fitted->saturated_spread + (1 - busy) * fitted->latency_spread);
}

static double square_of_log(double ratio)
{
    const double logarithm = ratio == 1 ? 0 : log(ratio);
    return logarithm * logarithm;
}

// How far a what-if is from the profile: the change that it predicts, and the changes that the
// model may have missed the effect of.
static double distance(const ww_job *job, const ww_prediction *prediction)
{
    const ww_prepared *prepared = job->prepared;
    const ww_prediction *baseline = &prepared->baseline;
    const ww_policy_settings *policy = &job->config->policy;
    const bool is_ported = ww_assumes(prediction->assumptions, WW_ASSUMES_SAME_CODE);
    const bool has_policy = policy->scheduler != WW_SCHEDULER_NATIVE ||
                            policy->allocation != WW_ALLOCATION_BLOCK ||
                            policy->execution != WW_EXECUTION_BLOCK;
    const double spill_weight = ww_assumes(prediction->assumptions, WW_ASSUMES_ESTIMATED_SPILLS)
                                    ? weight.estimated_regs
                                    : weight.compiled_regs;
    const double work = ww_or(job->config->work, 1);
    return sqrt(
        square_of_log(prediction->time_us / (work * baseline->time_us)) +
        weight.residency *
            square_of_log(ww_job_resident_warps(job) / prepared->origin.resident_warps) +
        weight.block * square_of_log((double)prediction->needs.threads / baseline->needs.threads) +
        weight.work * square_of_log(work) +
        spill_weight * square_of_log((double)prediction->needs.regs / baseline->needs.regs) +
        (is_ported ? weight.architecture : 0) + (has_policy ? weight.policy : 0));
}

double ww_interval_spread(const ww_job *job, const ww_prediction *prediction)
{
    const ww_constants *fitted = &job->gpu->fitted;
    const double blind = job->prepared->anchored ? 0 : blind_spread(fitted, prediction);
    const bool has_baseline = job->prepared->baseline.time_us > 0;
    const double moved = has_baseline ? fitted->what_if_spread * distance(job, prediction) : 0;
    double spread = sqrt(blind * blind + moved * moved);
    for (uint64_t rest = prediction->assumptions; rest; rest &= rest - 1) {
        spread *= ww_max(widening[__builtin_ctzll(rest)], 1);
    }
    return sqrt(spread * spread + measurement_spread * measurement_spread);
}

// Two predictions for one launch share most of their error. What is left grows with the gap
// between them and with how far either is from the profile.
bool ww_is_tie(const ww_prediction *a, const ww_prediction *b)
{
    if (!a->launchable || !b->launchable) {
        return a->launchable == b->launchable;
    }
    const double spread =
        ww_max(log(a->time_high_us / a->time_us), log(b->time_high_us / b->time_us));
    const double unshared =
        a->anchored ? spread : ww_max(unshared_blind_error * spread, measurement_spread);
    return fabs(log(a->time_us / b->time_us)) <= unshared;
}
