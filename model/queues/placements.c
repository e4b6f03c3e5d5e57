#include "model/queues/placements.h"

#include <gsl/gsl_rstat.h>
#include <gsl/gsl_sort_double.h>
#include <stdlib.h>

#include "model/queues/rotation.h"
#include "model/queues/simulation.h"

enum { FEWEST_PLACEMENTS = 2, MOST_PLACEMENTS = 4096 };

// A long graph averages over its own length, so it needs fewer placements to show their spread.
enum { USUAL_PLACEMENTS = 16, USUAL_TASKS = 100000 };

// A step is an event or a queue looked at, and takes 10 to 50 ns. More placements are started only
// within the first budget. The second, with an allowance for each task, ends one that runs away.
static const double SAMPLING_STEPS = 1e7, MOST_STEPS = 5e7, MOST_STEPS_PER_TASK = 1000;

static const double STANDARD_ERROR = 0.02; // of the mean makespan, as a share of it
static const double UNSEEN_SHARE = 0.2;    // that outcomes not yet met may add to the mean
static const double RULE_OF_THREE = 3;     // what n trials never met has a chance under 3 / n

// Two groups of placements are two outcomes where the slower takes this many times as long.
static const double OUTCOME_RATIO = 3;

// How slow a placement could be although none so far was. Under the rr policies a backlog lengthens
// the rotation and so feeds itself; the mean-value model, which has every task queued from the
// start, gives that state. Otherwise it is a wait for one more tick.
static bool find_slow_outcome(ww_queue_plan *plan, const ww_queue_settings *settings,
                              ww_queue_policy policy, double *slow_us, ww_error *error)
{
    ww_queue_timing backlogged = {0};
    if (settings->queues <= settings->slots || !ww_queue_policy_rotates(policy)) {
        *slow_us = 0;
        return true;
    }
    bool ok = ww_time_rotation(plan, settings, policy, &backlogged, error);
    *slow_us = ww_max(backlogged.makespan_us, settings->quantum_us + settings->swap_us);
    return ok;
}

static bool is_settled(gsl_rstat_workspace *makespans, double slow_us)
{
    double mean_us = gsl_rstat_mean(makespans);
    double unseen_us = RULE_OF_THREE / (double)gsl_rstat_n(makespans) * (slow_us - mean_us);
    return gsl_rstat_sd_mean(makespans) <= STANDARD_ERROR * mean_us &&
           unseen_us <= UNSEEN_SHARE * mean_us;
}

// Splits the sorted makespans where the two groups' logarithms lie furthest apart for their sizes
// (Otsu's rule). A rare outcome counts only where it moves the mean.
static void find_outcomes(const double *makespans_us, ww_queue_timing *timing)
{
    int count = timing->placements, fast_count = 0;
    double all = 0, fast = 0, best = 0, ratio = 1;
    for (int i = 0; i < count; i++) {
        all += log(makespans_us[i]);
    }
    for (int i = 1; i < count; i++) {
        fast += log(makespans_us[i - 1]);
        double distance = (all - fast) / (count - i) - fast / i;
        if (distance * distance * i * (count - i) > best) {
            best = distance * distance * i * (count - i);
            ratio = exp(distance);
            fast_count = i;
        }
    }
    double slow_share = 1 - (double)fast_count / count;
    if (ratio >= OUTCOME_RATIO && slow_share * (ratio - 1) > WW_NOTABLE_SHARE) {
        timing->outcomes =
            (ww_queue_outcomes){slow_share, makespans_us[0], makespans_us[count - 1]};
    }
}

static void add_placement(ww_queue_timing *mean, const ww_queue_timing *one)
{
    mean->placements++;
    mean->makespan_us += (one->makespan_us - mean->makespan_us) / mean->placements;
    mean->busy_us += (one->busy_us - mean->busy_us) / mean->placements;
    mean->mean_wait_us += (one->mean_wait_us - mean->mean_wait_us) / mean->placements;
    mean->max_wait_us = ww_max(mean->max_wait_us, one->max_wait_us);
}

bool ww_simulate_placements(ww_queue_plan *plan, const ww_queue_settings *settings,
                            ww_queue_policy policy, ww_queue_timing *timing, ww_error *error)
{
    int tasks = plan->graph->task_count;
    bool is_random = ww_queue_policy_rotates(policy) && settings->queues > 1;
    int most = is_random ? MOST_PLACEMENTS : 1;
    int fewest = (int)ww_clamp((double)USUAL_TASKS / tasks, FEWEST_PLACEMENTS, USUAL_PLACEMENTS);
    double *makespans_us = malloc((size_t)most * sizeof *makespans_us), slow_us = 0, steps = 0;
    gsl_rng *random = gsl_rng_alloc(gsl_rng_taus2); // with its fixed seed, so an answer repeats
    gsl_rstat_workspace *spread = gsl_rstat_alloc();
    bool ok = ((makespans_us && random && spread) || ww_fail(error, "out of memory")) &&
              find_slow_outcome(plan, settings, policy, &slow_us, error);
    *timing = (ww_queue_timing){0};
    while (
        ok && timing->placements < most &&
        (timing->placements < fewest || (steps < SAMPLING_STEPS && !is_settled(spread, slow_us)))) {
        const double allowed = MOST_STEPS + MOST_STEPS_PER_TASK * tasks - steps;
        double left = allowed;
        ww_queue_timing one;
        ok = ww_simulate_placement(plan, settings, policy, random, &left, &one, error);
        if (!ok || !ww_known(one.makespan_us)) {
            break;
        }
        steps += allowed - left;
        makespans_us[timing->placements] = one.makespan_us;
        gsl_rstat_add(one.makespan_us, spread);
        add_placement(timing, &one);
    }
    if (timing->placements > 1) {
        gsl_sort(makespans_us, 1, (size_t)timing->placements);
        find_outcomes(makespans_us, timing);
    }
    free(makespans_us);
    gsl_rng_free(random);
    if (spread) {
        gsl_rstat_free(spread);
    }
    return ok;
}

bool ww_simulate_one_placement(ww_queue_plan *plan, const ww_queue_settings *settings,
                               ww_queue_policy policy, ww_queue_timing *timing, ww_error *error)
{
    double left = MOST_STEPS + MOST_STEPS_PER_TASK * plan->graph->task_count;
    gsl_rng *random = gsl_rng_alloc(gsl_rng_taus2);
    bool ok = (random || ww_fail(error, "out of memory")) &&
              ww_simulate_placement(plan, settings, policy, random, &left, timing, error);
    gsl_rng_free(random);
    return ok;
}
