#include "model/interval.h"

#include "model/question/assumptions.h"

// Repeated runs of one launch under the profiler differ by about this much.
static const double measurement_spread = 0.03;

// What a change adds to a what-if's squared distance, beside the change of time itself: for each
// squared logarithm of a ratio, or outright. They are judgements, like the widenings below.
static const struct {
    double residency, block, work, compiled_regs, estimated_regs, architecture, policy;
} weight = {0.1, 0.05, 0.05, 0.1, 1, 0.3, 0.3};

// How the reads that a cache could save may follow a tile's threads, as the surface of a solid does
// its volume, and L2's size. Counters cannot tell whether they do.
static const double tile_reuse_exponent = 1.0 / 3;
static const double l2_reuse_exponent = 0.1;

// Without the mix, not even the busiest station is known.
static const double unknown_mix_widening = 1.4;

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

// Of the time for the same work.
static double log_change(const ww_prediction *before, const ww_prediction *after)
{
    return log(after->time_us * before->footing.work / (before->time_us * after->footing.work));
}

// How far apart two questions are: the change of time that is predicted between them, and the
// changes that the model may have missed the effect of.
static double distance(const ww_prediction *before, const ww_prediction *after)
{
    const ww_footing *from = &before->footing;
    const ww_footing *to = &after->footing;
    const bool has_policy = from->scheduler != to->scheduler ||
                            from->allocation != to->allocation || from->execution != to->execution;
    const double spill_weight =
        ww_assumes(before->assumptions | after->assumptions, WW_ASSUMES_ESTIMATED_SPILLS)
            ? weight.estimated_regs
            : weight.compiled_regs;
    const double work = to->work / from->work;
    const double change = log_change(before, after);
    return sqrt(change * change +
                weight.residency * square_of_log(to->resident_warps / from->resident_warps) +
                weight.block * square_of_log((double)after->needs.threads / before->needs.threads) +
                weight.work * square_of_log(work) +
                spill_weight * square_of_log((double)after->needs.regs / before->needs.regs) +
                (from->architecture != to->architecture ? weight.architecture : 0) +
                (has_policy ? weight.policy : 0));
}

static double reuse_spread(const ww_prediction *before, const ww_prediction *after)
{
    const ww_footing *from = &before->footing;
    const ww_footing *to = &after->footing;
    const double tile = from->is_tiled ? (double)after->needs.threads / before->needs.threads : 1;
    return ww_max(from->reread_load, to->reread_load) *
           sqrt(tile_reuse_exponent * tile_reuse_exponent * square_of_log(tile) +
                l2_reuse_exponent * l2_reuse_exponent *
                    square_of_log(to->l2_bytes / from->l2_bytes));
}

// The same blocks are slower with more of them resident only if they keep in step, as waves do.
// This is the part of the change in the time's logarithm that rests on that.
static double ragged_change(const ww_prediction *before, const ww_prediction *after)
{
    const double more_warps = after->footing.resident_warps - before->footing.resident_warps;
    const double loss = log((1 - before->footing.ragged_share) / (1 - after->footing.ragged_share));
    return before->grid_blocks == after->grid_blocks && more_warps * loss > 0 ? loss : 0;
}

// The factor to one end of an interval, with a doubt that counts only where it is positive.
static double widened_by(double spread, double doubt)
{
    return exp(doubt > 0 ? hypot(spread, doubt) : spread);
}

// A kernel must read about as much as it writes.
static double reread_load(const ww_job *job, const ww_prediction *prediction)
{
    const double reads = job->work.count[WW_DRAM_READ_BYTES];
    const double writes = job->work.count[WW_DRAM_WRITE_BYTES];
    return prediction->load[WW_STATION_DRAM] * ww_ratio(ww_max(reads - writes, 0), reads + writes);
}

void ww_set_interval(const ww_job *job, double ragged_share, ww_prediction *prediction)
{
    const ww_constants *fitted = &job->gpu->fitted;
    const ww_policy_settings *policy = &job->config->policy;
    const ww_prediction *baseline = &job->prepared->baseline;
    double widened = 1 + job->prepared->disagreement.size;
    for (uint64_t rest = prediction->assumptions; rest; rest &= rest - 1) {
        widened *= ww_max(widening[__builtin_ctzll(rest)], 1);
    }
    prediction->footing = (ww_footing){
        .resident_warps = ww_job_resident_warps(job),
        .work = ww_or(job->config->work, 1),
        .architecture = ww_architecture_of(job->gpu),
        .scheduler = (int)policy->scheduler,
        .allocation = (int)policy->allocation,
        .execution = (int)policy->execution,
        .ragged_share = ww_min(ragged_share, 1 - prediction->bound_us / prediction->time_us),
        .l2_bytes = job->gpu->l2_bytes,
        .reread_load = reread_load(job, prediction),
        .is_tiled = job->prepared->profile.launch.block_shape[1] > 1,
        .spread_per_distance = widened * fitted->what_if_spread};
    const double blind = job->prepared->anchored ? 0 : widened * blind_spread(fitted, prediction);
    const bool has_baseline = baseline->time_us > 0;
    const double moved = has_baseline ? ww_paired_spread(baseline, prediction) : 0;
    const double doubt = ww_or(job->prepared->profile.hints.doubt, 0);
    const double variance =
        blind * blind + moved * moved + doubt * doubt + measurement_spread * measurement_spread;
    // A change more often falls short of the prediction than passes it, since what the old limit
    // hid is seen poorly. So its own term counts twice on the side of the profile.
    const double change = has_baseline ? log_change(baseline, prediction) : 0;
    const double shortfall = prediction->footing.spread_per_distance * change;
    const double near_side = sqrt(variance + shortfall * shortfall);
    const double far_side = sqrt(variance);
    const double ragged = has_baseline ? ragged_change(baseline, prediction) : 0;
    prediction->time_low_us =
        prediction->time_us / widened_by(change > 0 ? near_side : far_side, ragged);
    prediction->time_high_us =
        prediction->time_us * widened_by(change > 0 ? far_side : near_side, -ragged);
}

void ww_bound_interval(const ww_job *job, double peak_us, ww_prediction *prediction)
{
    const ww_prepared *prepared = job->prepared;
    const ww_launch *launch = &prepared->profile.launch;
    const bool has_own_counts =
        !job->work.guessed_instructions && !job->work.guessed_traffic &&
        ww_or(prepared->profile.hints.doubt, 0) == 0 && job->needs.regs == launch->regs &&
        job->needs.threads == launch->block_threads && job->grid_blocks == launch->grid_blocks &&
        job->gpu->l2_bytes == prepared->origin.l2_bytes &&
        job->config->policy.execution == WW_EXECUTION_BLOCK &&
        !ww_assumes(prediction->assumptions, WW_ASSUMES_SAME_CODE);
    if (has_own_counts) {
        prediction->time_low_us =
            ww_max(prediction->time_low_us, peak_us * exp(-measurement_spread));
    }
}

// The model's other errors come on top of the doubt between the two times.
void ww_span_time(double other_us, ww_prediction *prediction)
{
    const double gap = log(other_us / prediction->time_us);
    double *end_us = gap > 0 ? &prediction->time_high_us : &prediction->time_low_us;
    const double spread = log(*end_us / prediction->time_us);
    *end_us = prediction->time_us * exp(copysign(hypot(gap, spread), gap));
    prediction->footing.need_spread = ww_max(prediction->footing.need_spread, fabs(gap));
}

double ww_paired_spread(const ww_prediction *before, const ww_prediction *after)
{
    if (!before->launchable || !after->launchable) {
        return WW_UNKNOWN;
    }
    const double moved =
        ww_max(before->footing.spread_per_distance, after->footing.spread_per_distance) *
        distance(before, after);
    const double need = after->footing.need_spread - before->footing.need_spread;
    const double reuse = reuse_spread(before, after);
    return sqrt(moved * moved + need * need + reuse * reuse);
}

ww_speedup_range ww_speedup_interval(const ww_prediction *before, const ww_prediction *after)
{
    const double speedup = before->time_us / after->time_us;
    const double spread = ww_paired_spread(before, after);
    const double ragged = ragged_change(before, after);
    return (ww_speedup_range){speedup / widened_by(spread, -ragged),
                              speedup * widened_by(spread, ragged)};
}

bool ww_is_tie(const ww_prediction *a, const ww_prediction *b)
{
    if (!a->launchable || !b->launchable) {
        return a->launchable == b->launchable;
    }
    const ww_speedup_range speedup = ww_speedup_interval(a, b);
    return (speedup.low <= 1 && speedup.high >= 1) ||
           fabs(log(a->time_us / b->time_us)) <= measurement_spread;
}
