#include "model/anchor.h"

#include <string.h>

#include <gsl/gsl_linalg.h>

#include "model/timing/waves.h"

typedef enum unknown { DEPENDENCY, MEMORY, TRAFFIC, SKEW, OVERHEAD, UNKNOWNS } unknown;
typedef enum clue { TIME, DEPENDENCY_SHARE, MEMORY_SHARE, BARRIER_SHARE, EXIT_SHARE, CLUES } clue;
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
static const double clue_spread[CLUES] = {0.06, 0.06, 0.12, 0.02, 0.1};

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
    clues[DEPENDENCY_SHARE] = shares[WW_STALL_DEPENDENCY];
    clues[MEMORY_SHARE] = shares[WW_STALL_MEMORY];
    clues[BARRIER_SHARE] = shares[WW_STALL_BARRIER];
    clues[EXIT_SHARE] = waves < many_waves
                            ? WW_UNKNOWN
                            : 1 - measured->achieved_warps_per_sm / ww_job_resident_warps(job);
}

static ww_tuning tuning_at(const double *logs)
{
    ww_tuning tuning = ww_no_tuning();
    tuning.dependency_scale = exp(logs[DEPENDENCY]);
    tuning.memory_scale = exp(logs[MEMORY]);
    tuning.traffic_scale = exp(logs[TRAFFIC]);
    tuning.skew_scale = exp(logs[SKEW]);
    tuning.overhead_scale = exp(logs[OVERHEAD]);
    return tuning;
}

// Fills each misfit in units of its spread, and gives the sum of their squares.
static double misfits_at(ww_job *job, const double *clues, const double *logs, double *misfits)
{
    ww_timing timing;
    job->tuning = tuning_at(logs);
    ww_time_job(job, &timing);
    const double alive = ww_max(1 - timing.stalls[WW_STALL_BLOCK_EXIT], WW_SLACK);
    const double modelled[CLUES] = {log(timing.time_us), timing.stalls[WW_STALL_DEPENDENCY] / alive,
                                    timing.stalls[WW_STALL_MEMORY] / alive,
                                    timing.stalls[WW_STALL_BARRIER] / alive, 1 - alive};
    double sum = 0;
    for (int row = 0; row < ROWS; row++) {
        misfits[row] = row < CLUES ? ww_or((modelled[row] - clues[row]) / clue_spread[row], 0)
                                   : logs[row - CLUES] / prior_spread[row - CLUES];
        sum += misfits[row] * misfits[row];
    }
    return sum;
}

// The priors' rows give the Jacobian full rank, so the solve cannot fail.
static void gauss_newton_step(ww_job *job, const double *clues, double *logs, const double *misfits,
                              double *step)
{
    double jacobian[ROWS][UNKNOWNS];
    for (int column = 0; column < UNKNOWNS; column++) {
        double nudged[ROWS];
        logs[column] += nudge;
        (void)misfits_at(job, clues, logs, nudged);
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
static double descend(ww_job *job, const double *clues, const double *step, double cost,
                      double *logs, double *misfits)
{
    for (int halvings = 0; halvings < MOST_HALVINGS; halvings++) {
        double tried[UNKNOWNS];
        double tried_misfits[ROWS];
        for (int i = 0; i < UNKNOWNS; i++) {
            tried[i] = logs[i] - ldexp(ww_clamp(step[i], -longest_step, longest_step), -halvings);
        }
        const double gain = cost - misfits_at(job, clues, tried, tried_misfits);
        if (gain > 0) {
            memcpy(logs, tried, sizeof tried);
            memcpy(misfits, tried_misfits, sizeof tried_misfits);
            return gain;
        }
    }
    return 0;
}

// The most probable scales, given the blind guess as a prior and the measurements as evidence.
ww_tuning ww_anchor(ww_job *job)
{
    double clues[CLUES];
    double logs[UNKNOWNS] = {0};
    double misfits[ROWS];
    measured_clues(job, clues);
    double cost = misfits_at(job, clues, logs, misfits);
    for (int steps = 0; steps < MOST_STEPS; steps++) {
        double step[UNKNOWNS];
        gauss_newton_step(job, clues, logs, misfits, step);
        const double gain = descend(job, clues, step, cost, logs, misfits);
        cost -= gain;
        if (gain < least_gain) {
            break;
        }
    }
    ww_tuning tuning = tuning_at(logs);
    tuning.residual = exp(-misfits[TIME] * clue_spread[TIME]);
    return tuning;
}
