#include "explore/tune/surrogate.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_randist.h>
#include <gsl/gsl_sort.h>
#include <stdlib.h>
#include <string.h>

#include "model/base/numbers.h"

enum {
    MOST_FEATURES = 80,
    MOST_KNOWN = 320, // the process costs their cube, so beyond this it keeps the fastest half
    MOST_POOL =
        16384,      // candidates that are weighed in a round, drawn at random where there are more
    SHORTLIST = 768 // of those, the ones with the best guesses, whose doubt is worked out too
};

// Variances, of a score whose own is 1: what no feature explains, and how far the logarithm of a
// feature's weight is expected to lie from 0.
static const double noise = 0.02;
static const double weight_prior = 4;

struct ww_surrogate {
    size_t candidates;
    int features;
    ww_describer *describe;
    const void *context;
    gsl_rng *random;
    double low[MOST_FEATURES];
    double span[MOST_FEATURES];
    double weights[MOST_FEATURES];
    size_t fitted_count; // known when the weights were last fitted

    size_t count;
    double known[MOST_KNOWN][MOST_FEATURES];
    double scores[MOST_KNOWN];
    double factor[MOST_KNOWN][MOST_KNOWN]; // Cholesky's, of the covariance
    double solved[MOST_KNOWN];
    struct entry {
        size_t candidate;
        double guess;
        double variance;
        double features[MOST_FEATURES];
        double along[2 * MOST_KNOWN]; // its covariance with the known, through the factor
    } shortlist[SHORTLIST];
};

ww_surrogate *ww_surrogate_new(size_t candidates, int features, ww_describer *describe,
                               const void *context, gsl_rng *random)
{
    ww_surrogate *self = features <= MOST_FEATURES ? calloc(1, sizeof *self) : NULL;
    if (!self) {
        return NULL;
    }
    self->candidates = candidates;
    self->features = features;
    self->describe = describe;
    self->context = context;
    self->random = random;
    double high[MOST_FEATURES] = {0};
    for (size_t candidate = 0; candidate < candidates; candidate++) {
        double own[MOST_FEATURES];
        describe(candidate, own, context);
        for (int i = 0; i < features; i++) {
            self->low[i] = candidate ? ww_min(self->low[i], own[i]) : own[i];
            high[i] = candidate ? ww_max(high[i], own[i]) : own[i];
        }
    }
    for (int i = 0; i < features; i++) {
        self->span[i] = high[i] - self->low[i];
        self->weights[i] = 1;
    }
    return self;
}

void ww_surrogate_free(ww_surrogate *surrogate)
{
    free(surrogate);
}

static void features_of(const ww_surrogate *self, size_t candidate, double *features)
{
    self->describe(candidate, features, self->context);
    for (int i = 0; i < self->features; i++) {
        features[i] = ww_ratio(features[i] - self->low[i], self->span[i]);
    }
}

// Matern's, of order 3/2: occupancy and spills put steps in a time, so it is not very smooth.
static double covariance(const ww_surrogate *self, const double *a, const double *b)
{
    double sum = 0;
    for (int i = 0; i < self->features; i++) {
        sum += self->weights[i] * (a[i] - b[i]) * (a[i] - b[i]);
    }
    const double distance = sqrt(3 * sum);
    return (1 + distance) * exp(-distance);
}

static double dot(const double *a, const double *b, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += a[i] * b[i];
    }
    return sum;
}

// Solves with the first rows of the factor, and gives the variance that is left.
static double project(const ww_surrogate *self, const double *features, size_t rows, double *along)
{
    for (size_t i = 0; i < rows; i++) {
        along[i] = (covariance(self, features, self->known[i]) - dot(self->factor[i], along, i)) /
                   self->factor[i][i];
    }
    return ww_max(1 - dot(along, along, rows), 0);
}

// Factors the covariance, and gives the negative logarithm of the weights' probability.
static double misfit(ww_surrogate *self)
{
    double cost = 0;
    for (size_t i = 0; i < self->count; i++) {
        double *row = self->factor[i];
        row[i] = sqrt(project(self, self->known[i], i, row) + noise);
        self->solved[i] = (self->scores[i] - dot(row, self->solved, i)) / row[i];
        cost += log(row[i]) + self->solved[i] * self->solved[i] / 2;
    }
    for (int i = 0; i < self->features; i++) {
        cost += pow(log(self->weights[i]), 2) / (2 * weight_prior);
    }
    return cost;
}

static void fit_weights(ww_surrogate *self)
{
    static const double steps[] = {3, 1 / 3.0};
    double least = misfit(self);
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < self->features; i++) {
            for (size_t step = 0; self->span[i] > 0 && step < WW_LENGTH(steps); step++) {
                const double before = self->weights[i];
                self->weights[i] *= steps[step];
                const double cost = misfit(self);
                if (cost < least) {
                    least = cost;
                    break;
                }
                self->weights[i] = before;
            }
        }
    }
    self->fitted_count = self->count;
}

// The score is the negative speed, so that the slow all look alike and the fast are told apart.
static bool take_known(ww_surrogate *self, const double *times)
{
    double *tried = calloc(self->candidates, sizeof *tried);
    size_t *order = calloc(2 * self->candidates, sizeof *order);
    size_t count = 0;
    size_t *names = order + self->candidates;
    for (size_t i = 0; tried && order && i < self->candidates; i++) {
        tried[count] = times[i];
        names[count] = i;
        count += times[i] > 0;
    }
    if (count > 0) {
        gsl_sort_index(order, tried, 1, count);
    }
    const size_t kept = MOST_KNOWN / 2;
    if (count > MOST_KNOWN) {
        gsl_ran_shuffle(self->random, order + kept, count - kept, sizeof *order);
    }
    self->count = count < MOST_KNOWN ? count : MOST_KNOWN;
    double mean = 0;
    for (size_t i = 0; i < self->count; i++) {
        features_of(self, names[order[i]], self->known[i]);
        self->scores[i] = -1 / tried[order[i]];
        mean += self->scores[i] / (double)self->count;
    }
    for (size_t i = 0; i < self->count; i++) {
        self->scores[i] -= mean;
    }
    const double deviation =
        sqrt(ww_ratio(dot(self->scores, self->scores, self->count), (double)self->count));
    for (size_t i = 0; i < self->count; i++) {
        self->scores[i] = ww_ratio(self->scores[i], deviation);
    }
    const bool ok = tried && order;
    free(tried);
    free(order);
    return ok;
}

typedef struct guessed {
    double guess;
    size_t candidate;
} guessed;

static int by_guess(const void *first, const void *second)
{
    const guessed *a = first;
    const guessed *b = second;
    return a->guess != b->guess ? (a->guess > b->guess) - (a->guess < b->guess)
                                : (a->candidate > b->candidate) - (a->candidate < b->candidate);
}

// Two thirds are the best guesses, and the rest are drawn from the others for their doubt.
static size_t make_shortlist(ww_surrogate *self, const double *times, guessed *pool)
{
    size_t count = 0;
    for (size_t i = 0; i < self->candidates; i++) {
        pool[count] = (guessed){0, i};
        count += times[i] == 0;
    }
    if (count > MOST_POOL) {
        gsl_ran_shuffle(self->random, pool, count, sizeof *pool);
        count = MOST_POOL;
    }
    double pulls[MOST_KNOWN] = {0};
    for (size_t i = self->count; i-- > 0;) {
        pulls[i] = self->solved[i];
        for (size_t j = i + 1; j < self->count; j++) {
            pulls[i] -= self->factor[j][i] * pulls[j];
        }
        pulls[i] /= self->factor[i][i];
    }
    for (guessed *next = pool; next < pool + count; next++) {
        double features[MOST_FEATURES];
        features_of(self, next->candidate, features);
        for (size_t i = 0; i < self->count; i++) {
            next->guess += pulls[i] * covariance(self, features, self->known[i]);
        }
    }
    qsort(pool, count, sizeof *pool, by_guess);
    const size_t best = 2 * SHORTLIST / 3;
    if (count > SHORTLIST) {
        gsl_ran_shuffle(self->random, pool + best, count - best, sizeof *pool);
        count = SHORTLIST;
    }
    for (size_t i = 0; i < count; i++) {
        struct entry *entry = &self->shortlist[i];
        entry->candidate = pool[i].candidate;
        entry->guess = pool[i].guess;
        features_of(self, entry->candidate, entry->features);
        entry->variance = project(self, entry->features, self->count, entry->along);
    }
    return count;
}

static double expected_improvement(const struct entry *entry, double best)
{
    const double deviation = sqrt(entry->variance + WW_SLACK);
    const double gain = (best - entry->guess) / deviation;
    return deviation * (gain * gsl_cdf_ugaussian_P(gain) + gsl_ran_ugaussian_pdf(gain));
}

// Takes the pick's time to come out as guessed, so that the next pick lies elsewhere.
static void believe(ww_surrogate *self, const struct entry *pick, size_t count, size_t rows)
{
    const double pivot = sqrt(pick->variance + noise);
    for (struct entry *entry = self->shortlist; entry < self->shortlist + count; entry++) {
        entry->along[rows] = (covariance(self, entry->features, pick->features) -
                              dot(entry->along, pick->along, rows)) /
                             pivot;
        entry->variance = ww_max(entry->variance - pow(entry->along[rows], 2), 0);
    }
}

bool ww_surrogate_choose(ww_surrogate *self, const double *times, size_t wanted, size_t *chosen,
                         size_t *count, ww_error *error)
{
    guessed *pool = calloc(self->candidates + 1, sizeof *pool);
    if (!pool || !take_known(self, times)) {
        free(pool);
        return ww_fail(error, "out of memory");
    }
    if (4 * self->count > 5 * self->fitted_count) {
        fit_weights(self);
    }
    misfit(self);
    size_t left = make_shortlist(self, times, pool);
    free(pool);
    double best = self->count ? self->scores[0] : 0;
    for (*count = 0; *count < wanted && *count < MOST_KNOWN && left > 0; ++*count) {
        struct entry *place = self->shortlist;
        double most = -1;
        for (struct entry *entry = place; entry < self->shortlist + left; entry++) {
            const double improvement = expected_improvement(entry, best);
            place = improvement > most ? entry : place;
            most = ww_max(most, improvement);
        }
        const struct entry pick = *place;
        *place = self->shortlist[--left];
        chosen[*count] = pick.candidate;
        best = ww_min(best, pick.guess);
        believe(self, &pick, left, self->count + *count);
    }
    return true;
}
