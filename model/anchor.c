#include "model/anchor.h"

#include <string.h>

#include <gsl/gsl_linalg.h>

#include "model/timing/waves.h"

typedef enum unknown { DEPENDENCY, MEMORY, TRAFFIC, SKEW, OVERHEAD, UNKNOWNS } unknown;
typedef enum clue {
    TIME,
    DEPENDENCY_SHARE,
    MEMORY_SHARE,
    BARRIER_SHARE,
    EXIT_SHARE,
    DRAM_LOAD,
    CLUES
} clue;
enum { ROWS = CLUES + UNKNOWNS, MOST_STEPS = 8, MOST_HALVINGS = 4 };

// Steps in a scale's logarithm: the one for slopes, wide enough to cross the model's kinks, and the
// longest that the search takes.
static const double nudge = 0.02;
static const double longest_step = 1.5;
// In squared spreads: a smaller gain moves no answer.
static const double least_gain = 0.05;
// In fewer waves, the tail is a large part of the occupancy that is lost.
static const double many_waves = 3;

// How far each scale's logarithm may be from the blind guess, and each clue from the model. The
// time's is the error of the stations' rates, which no scale should be bent to hide.
static const double prior_spread[UNKNOWNS] = {0.3, 0.6, 0.15, 0.5, 0.4};
static const double clue_spread[CLUES] = {0.06, 0.06, 0.12, 0.02, 0.1, 0.05};

// A measured load counts where it or the model's is this high, and for what it differs by beyond
// the noise of separate passes. No count is taken to be off by more than the last factor.
static const double least_telling_load = 0.15;
static const double load_noise = 0.1;
static const double most_miscount = 2;

typedef struct evidence {
    double clues[CLUES];
    ww_tuning from_loads;
    bool has_l2_load;
    // Warps wait to enter L1's queue where L1 is busy, and where its misses are slow to return. So
    // this share of the stalls may be memory's too.
    double queue_share;
} evidence;

// The profiler does not count a warp that has exited, so those show as lost occupancy. In a launch
// of few waves the tail looks the same, and the clue is left out.
static void measured_clues(const ww_job *job, double *clues)
{
    const ww_measured *measured = &job->prepared->profile.measured;
    const double waves = (double)job->grid_blocks / (job->resident_blocks * job->gpu->sm_count);
    double shares[WW_STALL_COUNT];
    if (!ww_measured_stalls(measured, shares)) {
        // A details page names only the largest stalls. Little's law gives the cycles that all sum
        // to.
        const double issued = measured->load[WW_STATION_ISSUE] * job->gpu->issue_per_cycle /
                              ww_or(measured->sm_active_share, 1);
        const double per_cycle = issued / measured->achieved_warps_per_sm;
        const double barrier = measured->stall_cycles[WW_REASON_BARRIER] * per_cycle;
        const double memory = measured->stall_cycles[WW_REASON_LONG_SCOREBOARD] * per_cycle;
        shares[WW_STALL_BARRIER] = barrier <= 1 ? barrier : WW_UNKNOWN;
        shares[WW_STALL_MEMORY] = memory <= 1 ? memory : WW_UNKNOWN;
    }
    clues[TIME] = log(measured->time_us);
    clues[DRAM_LOAD] = ww_expected_load(measured, job->gpu, WW_STATION_DRAM);
    clues[DEPENDENCY_SHARE] = shares[WW_STALL_DEPENDENCY];
    clues[MEMORY_SHARE] = shares[WW_STALL_MEMORY];
    clues[BARRIER_SHARE] = shares[WW_STALL_BARRIER];
    clues[EXIT_SHARE] = waves < many_waves
                            ? WW_UNKNOWN
                            : 1 - measured->achieved_warps_per_sm / ww_job_resident_warps(job);
}

// A unit's load is its service over the measured time, so it gives that service outright. Issue
// slots are counted exactly, and what DRAM sustains is left to the fit.
static ww_tuning tuning_from_loads(const ww_job *job, const ww_first_guess *guess)
{
    const ww_measured *measured = &job->prepared->profile.measured;
    ww_tuning tuning = ww_no_tuning();
    for (ww_station station = WW_STATION_FP32; station < WW_STATION_DRAM; station++) {
        const double modelled = guess->busy_us[station] / measured->time_us;
        const double expected = ww_expected_load(measured, job->gpu, station);
        if (ww_known(expected) && modelled > 0 && ww_max(modelled, expected) > least_telling_load) {
            const double nearest =
                ww_clamp(modelled, expected / (1 + load_noise), expected * (1 + load_noise));
            tuning.station_scale[station] =
                ww_clamp(nearest / modelled, 1 / most_miscount, most_miscount);
        }
    }
    return tuning;
}

static evidence evidence_of(const ww_job *job, const ww_first_guess *guess)
{
    const ww_measured *measured = &job->prepared->profile.measured;
    const double *stalled = measured->stall_cycles;
    evidence known = {.from_loads = tuning_from_loads(job, guess),
                      .has_l2_load = ww_known(measured->load[WW_STATION_L2])};
    measured_clues(job, known.clues);
    const double queued =
        ww_ratio(stalled[WW_REASON_LG_THROTTLE], stalled[WW_REASON_LONG_SCOREBOARD]);
    known.queue_share = ww_or(queued * known.clues[MEMORY_SHARE], 0);
    return known;
}

static ww_tuning tuning_at(const evidence *known, const double *logs)
{
    ww_tuning tuning = known->from_loads;
    tuning.dependency_scale = exp(logs[DEPENDENCY]);
    tuning.memory_scale = exp(logs[MEMORY]);
    tuning.station_scale[WW_STATION_L2] *= known->has_l2_load ? 1 : exp(logs[TRAFFIC]);
    tuning.station_scale[WW_STATION_DRAM] = exp(logs[TRAFFIC]);
    tuning.skew_scale = exp(logs[SKEW]);
    tuning.overhead_scale = exp(logs[OVERHEAD]);
    return tuning;
}

// Fills each misfit in units of its spread, and gives the sum of their squares.
static double misfits_at(ww_job *job, const evidence *known, const double *logs, double *misfits)
{
    ww_timing timing;
    job->tuning = tuning_at(known, logs);
    ww_time_job(job, &timing);
    const double alive = ww_max(1 - timing.stalls[WW_STALL_BLOCK_EXIT], WW_SLACK);
    const double modelled[CLUES] = {log(timing.time_us),
                                    timing.stalls[WW_STALL_DEPENDENCY] / alive,
                                    timing.stalls[WW_STALL_MEMORY] / alive,
                                    timing.stalls[WW_STALL_BARRIER] / alive,
                                    1 - alive,
                                    timing.busy_us[WW_STATION_DRAM] /
                                        job->prepared->profile.measured.time_us};
    double clues[CLUES];
    memcpy(clues, known->clues, sizeof clues);
    clues[MEMORY_SHARE] +=
        ww_clamp(modelled[MEMORY_SHARE] - clues[MEMORY_SHARE], 0, known->queue_share);
    double sum = 0;
    for (int row = 0; row < ROWS; row++) {
        misfits[row] = row < CLUES ? ww_or((modelled[row] - clues[row]) / clue_spread[row], 0)
                                   : logs[row - CLUES] / prior_spread[row - CLUES];
        sum += misfits[row] * misfits[row];
    }
    return sum;
}

// The priors' rows give the Jacobian full rank, so the solve cannot fail.
static void gauss_newton_step(ww_job *job, const evidence *known, double *logs,
                              const double *misfits, double *step)
{
    double jacobian[ROWS][UNKNOWNS];
    for (int column = 0; column < UNKNOWNS; column++) {
        double nudged[ROWS];
        logs[column] += nudge;
        (void)misfits_at(job, known, logs, nudged);
        logs[column] -= nudge;
        for (int row = 0; row < ROWS; row++) {
            jacobian[row][column] = (nudged[row] - misfits[row]) / nudge;
        }
    }
    double tau_values[UNKNOWNS];
    double left_values[ROWS];
    gsl_matrix_view matrix = gsl_matrix_view_array(&jacobian[0][0], ROWS, UNKNOWNS);
    gsl_vector_view tau = gsl_vector_view_array(tau_values, UNKNOWNS);
    gsl_vector_view left = gsl_vector_view_array(left_values, ROWS);
    gsl_vector_view solution = gsl_vector_view_array(step, UNKNOWNS);
    gsl_vector_const_view right = gsl_vector_const_view_array(misfits, ROWS);
    (void)gsl_linalg_QR_decomp(&matrix.matrix, &tau.vector);
    (void)gsl_linalg_QR_lssolve(&matrix.matrix, &tau.vector, &right.vector, &solution.vector,
                                &left.vector);
}

// Moves along the step, halving it until the fit improves. Gives the gain.
static double descend(ww_job *job, const evidence *known, const double *step, double cost,
                      double *logs, double *misfits)
{
    for (int halvings = 0; halvings < MOST_HALVINGS; halvings++) {
        double tried[UNKNOWNS];
        double tried_misfits[ROWS];
        for (int i = 0; i < UNKNOWNS; i++) {
            tried[i] = logs[i] - ldexp(ww_clamp(step[i], -longest_step, longest_step), -halvings);
        }
        const double gain = cost - misfits_at(job, known, tried, tried_misfits);
        if (gain > 0) {
            memcpy(logs, tried, sizeof tried);
            memcpy(misfits, tried_misfits, sizeof tried_misfits);
            return gain;
        }
    }
    return 0;
}

static ww_first_guess first_guess_of(const ww_job *job)
{
    ww_timing timing;
    ww_time_job(job, &timing);
    const bool is_guessed = job->work.guessed_mix || job->work.guessed_traffic;
    ww_first_guess guess = {.time_us = is_guessed ? WW_UNKNOWN : timing.time_us};
    memcpy(guess.busy_us, timing.busy_us, sizeof guess.busy_us);
    return guess;
}

// The most probable scales, given the blind guess as a prior and the measurements as evidence.
ww_tuning ww_anchor(ww_job *job, ww_first_guess *guess)
{
    *guess = first_guess_of(job);
    const evidence known = evidence_of(job, guess);
    double logs[UNKNOWNS] = {0};
    double misfits[ROWS];
    double cost = misfits_at(job, &known, logs, misfits);
    for (int steps = 0; steps < MOST_STEPS; steps++) {
        double step[UNKNOWNS];
        gauss_newton_step(job, &known, logs, misfits, step);
        const double gain = descend(job, &known, step, cost, logs, misfits);
        cost -= gain;
        if (gain < least_gain) {
            break;
        }
    }
    ww_tuning tuning = tuning_at(&known, logs);
    tuning.residual = exp(-misfits[TIME] * clue_spread[TIME]);
    return tuning;
}
