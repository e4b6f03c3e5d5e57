#include "explore/accuracy/fit.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_multifit_nlinear.h>
#include <gsl/gsl_sort.h>
#include <libiberty/libiberty.h>
#include <stdlib.h>
#include <string.h>

#include "model/question/evidence.h"

const ww_constant_info ww_constant_table[WW_CONSTANT_COUNT] = {
#define WW_CONSTANT(name, unit, low, high, help) {#name, low, high, offsetof(ww_constants, name)},
#include "model/machine/constants.def"
#undef WW_CONSTANT
};

// What a sample is judged on. The stall shares keep the time from being right for a wrong reason.
typedef enum misfit { TIME, BARRIER_SHARE, DEPENDENCY_SHARE, MISFITS } misfit;
static const double misfit_spread[MISFITS] = {0.08, 0.08, 0.2};
// Of a constant's distance from its prior, as a logit of its range.
static const double prior_spread = 1;
static const double interval_share = 0.8;
// Leaving a source out of the fit does not leave it out of the choice of equations.
static const double unseen_allowance = 1.15;
// A step that takes less than this share off the cost is the last.
static const double least_gain = 5e-4;
// Of a logit: wide enough to step over the model's kinks.
static const double derivative_step = 1e-3;
enum { MOST_ITERATIONS = 80, GROUPS = 3 };
// Blind times depend on these, the first in constants.def.
enum { UNKNOWNS = offsetof(ww_constants, l1_pressure_exponent) / sizeof(double) };

typedef struct problem {
    const ww_samples *samples;
    const ww_fit_request *request;
    size_t left_out; // a source, and every stride-th after it
    size_t stride;
} problem;

ww_prediction ww_predict_sample(const ww_sample *sample, const ww_constants *constants)
{
    ww_gpu gpu = sample->gpu;
    ww_prepared prepared;
    ww_error never;
    gpu.fitted = *constants;
    // A sample was prepared once already, and the constants cannot make that fail.
    (void)ww_prepare(&sample->profile, &gpu, WW_BLIND, &prepared, &never);
    return prepared.baseline;
}

// The unknowns move each constant's odds within its range, so that none can leave it.
static ww_constants constants_at(const ww_fit_request *request, const gsl_vector *moves)
{
    ww_constants constants = request->prior;
    for (int i = 0; i < UNKNOWNS; i++) {
        const ww_constant_info *info = &ww_constant_table[i];
        double *value = ww_constant_at(&constants, i);
        const double above =
            (*value - info->low) * exp(ww_clamp(gsl_vector_get(moves, (size_t)i), -20, 20));
        if (!request->is_held[i]) {
            *value = info->low + (info->high - info->low) * above / (above + info->high - *value);
        }
    }
    return constants;
}

// Its square grows like the absolute error, so a kernel outside the model cannot bend the rest.
static double softened(double misfit_in_spreads)
{
    return misfit_in_spreads * sqrt(2 / (1 + sqrt(1 + misfit_in_spreads * misfit_in_spreads)));
}

static void misfits_of(const ww_sample *sample, const ww_constants *constants, double *misfits)
{
    const ww_prediction prediction = ww_predict_sample(sample, constants);
    const double alive = ww_max(1 - prediction.stalls[WW_STALL_BLOCK_EXIT], 1e-9);
    double shares[WW_STALL_COUNT];
    (void)ww_measured_stalls(&sample->profile.measured, shares);
    misfits[TIME] = log(prediction.time_us / sample->profile.measured.time_us);
    misfits[BARRIER_SHARE] = prediction.stalls[WW_STALL_BARRIER] - shares[WW_STALL_BARRIER];
    misfits[DEPENDENCY_SHARE] =
        prediction.stalls[WW_STALL_DEPENDENCY] / alive - shares[WW_STALL_DEPENDENCY];
    for (int kind = 0; kind < MISFITS; kind++) {
        misfits[kind] =
            sqrt(sample->weight) * softened(ww_or(misfits[kind], 0) / misfit_spread[kind]);
    }
}

static int all_misfits(const gsl_vector *moves, void *context, gsl_vector *misfits)
{
    const problem *fitting = context;
    const ww_samples *samples = fitting->samples;
    const ww_constants constants = constants_at(fitting->request, moves);
    for (size_t i = 0; i < samples->count; i++) {
        double own[MISFITS] = {0};
        if (samples->samples[i].source % fitting->stride != fitting->left_out) {
            misfits_of(&samples->samples[i], &constants, own);
        }
        for (size_t kind = 0; kind < MISFITS; kind++) {
            gsl_vector_set(misfits, i * MISFITS + kind, own[kind]);
        }
    }
    for (size_t i = 0; i < UNKNOWNS; i++) {
        gsl_vector_set(misfits, samples->count * MISFITS + i,
                       gsl_vector_get(moves, i) / prior_spread);
    }
    return GSL_SUCCESS;
}

static ww_constants descend(problem fitting, double moves[UNKNOWNS])
{
    gsl_multifit_nlinear_fdf function = {.f = all_misfits,
                                         .n = fitting.samples->count * MISFITS + UNKNOWNS,
                                         .p = UNKNOWNS,
                                         .params = &fitting};
    gsl_multifit_nlinear_parameters settings = gsl_multifit_nlinear_default_parameters();
    settings.h_df = derivative_step;
    settings.solver = gsl_multifit_nlinear_solver_cholesky;
    gsl_multifit_nlinear_workspace *space =
        gsl_multifit_nlinear_alloc(gsl_multifit_nlinear_trust, &settings, function.n, function.p);
    gsl_vector_view position = gsl_vector_view_array(moves, UNKNOWNS);
    (void)gsl_multifit_nlinear_init(&position.vector, &function, space);
    double cost = INFINITY;
    for (int step = 0; step < MOST_ITERATIONS && gsl_multifit_nlinear_iterate(space) == GSL_SUCCESS;
         step++) {
        const double before = cost;
        (void)gsl_blas_ddot(space->f, space->f, &cost);
        if (cost > (1 - least_gain) * before) {
            break;
        }
    }
    (void)gsl_vector_memcpy(&position.vector, gsl_multifit_nlinear_position(space));
    gsl_multifit_nlinear_free(space);
    return constants_at(fitting.request, &position.vector);
}

// A fold starts from the fit without its source's whole group: near the end, so that it needs few
// steps, and still blind to that source.
void ww_fit_constants(const ww_samples *samples, const ww_fit_request *request, bool has_folds,
                      ww_constants *fits)
{
    const size_t sources = samples->source_count;
    double starts[GROUPS + 1][UNKNOWNS] = {{0}};
    ww_constants by_group[GROUPS + 1];
#pragma omp parallel for schedule(dynamic)
    for (size_t group = has_folds ? 0 : GROUPS; group <= GROUPS; group++) {
        by_group[group] = descend((problem){samples, request, group, GROUPS}, starts[group]);
    }
    fits[sources] = by_group[GROUPS];
#pragma omp parallel for schedule(dynamic)
    for (size_t source = 0; source < (has_folds ? sources : 0); source++) {
        double moves[UNKNOWNS];
        memcpy(moves, starts[source % GROUPS], sizeof moves);
        fits[source] = descend((problem){samples, request, source, sources}, moves);
    }
}

void ww_fit_spreads(const ww_samples *samples, const ww_constants *by_source,
                    ww_constants *constants)
{
    // Each sample's error in units of its own interval.
    double *errors = XNEWVEC(double, samples->count);
    size_t *order = XNEWVEC(size_t, samples->count);
    double *sizes = XCNEWVEC(double, samples->source_count);
    double weight_left = 0;
    for (size_t i = 0; i < samples->count; i++) {
        const ww_sample *sample = &samples->samples[i];
        const ww_prediction prediction = ww_predict_sample(sample, &by_source[sample->source]);
        errors[i] = fabs(log(prediction.time_us / sample->profile.measured.time_us)) /
                    log(prediction.time_high_us / prediction.time_us);
        weight_left += sizes[sample->source] > 0 ? 0 : interval_share;
        sizes[sample->source]++;
    }
    gsl_sort_index(order, errors, 1, samples->count);
    double scale = 1;
    for (size_t i = 0; i < samples->count && weight_left > 0; i++) {
        scale = unseen_allowance * errors[order[i]];
        weight_left -= 1 / sizes[samples->samples[order[i]].source];
    }
    constants->saturated_spread = ww_min(constants->saturated_spread * scale, 2);
    constants->latency_spread = ww_min(constants->latency_spread * scale, 2);
    free(sizes);
    free(errors);
    free(order);
}
