#include <gsl/gsl_statistics.h>
#include <libiberty/libiberty.h>
#include <stdlib.h>
#include <string.h>

#include "explore/accuracy/validation.h"

static bool is_of(const ww_outcome *outcome, const char *family)
{
    return !family || strcmp(outcome->family, family) == 0;
}

static ww_errors errors_of(const ww_outcome *outcomes, size_t count, const char *family,
                           ww_mode mode)
{
    ww_errors errors = {0, WW_UNKNOWN, WW_UNKNOWN, WW_UNKNOWN};
    double *percents = XNEWVEC(double, count + 1);
    for (const ww_outcome *outcome = outcomes; outcome < outcomes + count; outcome++) {
        const double time_us = mode == WW_BLIND      ? outcome->blind_us
                               : outcome->is_what_if ? outcome->anchored_us
                                                     : WW_UNKNOWN;
        if (is_of(outcome, family) && ww_known(time_us)) {
            percents[errors.points++] = 100 * fabs(time_us / outcome->measured_us - 1);
        }
    }
    if (errors.points > 0) {
        errors.worst = gsl_stats_max(percents, 1, errors.points);
        errors.mean = gsl_stats_mean(percents, 1, errors.points);
        errors.median = gsl_stats_median(percents, 1, errors.points);
    }
    free(percents);
    return errors;
}

// A model that sees no difference between the points ranks nothing, and picks any of them.
static void add_ranking(const ww_outcome *group, size_t count, ww_score *score)
{
    double *measured = XNEWVEC(double, 4 * count);
    double *predicted = measured + count;
    size_t ranked = 0;
    for (const ww_outcome *outcome = group; outcome < group + count; outcome++) {
        if ((outcome->is_anchor || outcome->is_what_if) && ww_known(outcome->anchored_us)) {
            measured[ranked] = outcome->measured_us / outcome->work;
            predicted[ranked++] = outcome->anchored_us / outcome->work;
        }
    }
    if (ranked >= 3) {
        const double least = gsl_stats_min(predicted, 1, ranked);
        double picked = 0;
        double picks = 0;
        for (size_t i = 0; i < ranked; i++) {
            const bool is_pick = predicted[i] <= least * (1 + 1e-9);
            picked += is_pick ? measured[i] : 0;
            picks += is_pick;
        }
        const double loss = 100 * (picked / picks / gsl_stats_min(measured, 1, ranked) - 1);
        score->ranked_groups++;
        score->pick_loss_percent += loss;
        score->worst_pick_loss_percent = ww_max(score->worst_pick_loss_percent, loss);
        score->rank_correlation +=
            ww_or(gsl_stats_spearman(measured, 1, predicted, 1, ranked, predicted + count), 0);
    }
    free(measured);
}

ww_score ww_score_of(const ww_outcome *outcomes, size_t count, const char *family)
{
    ww_score score = {.blind = errors_of(outcomes, count, family, WW_BLIND),
                      .anchored = errors_of(outcomes, count, family, WW_ANCHORED)};
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && outcomes[end].group == outcomes[first].group) {
            end++;
        }
        if (is_of(&outcomes[first], family)) {
            score.points += end - first;
            add_ranking(outcomes + first, end - first, &score);
        }
    }
    const double groups = score.ranked_groups > 0 ? (double)score.ranked_groups : WW_UNKNOWN;
    score.rank_correlation /= groups;
    score.pick_loss_percent /= groups;
    score.worst_pick_loss_percent = ww_known(groups) ? score.worst_pick_loss_percent : WW_UNKNOWN;
    return score;
}
