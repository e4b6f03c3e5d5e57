// Trip counts are not in a binary, but each loop has its own mix of instructions, and a profile
// says how many of each kind ran.
#include <gsl/gsl_multifit_nlinear.h>
#include <stdlib.h>
#include <string.h>

#include "data/code/build/code.h"

// The first ARITHMETIC_KINDS are what the problem fixes, and the first WORK_KINDS what the source
// does. A cap changes the rest.
static const ww_count telling_kinds[] = {
    WW_FP32,           WW_FP64,         WW_TENSOR,      WW_SPECIAL,        WW_GLOBAL_STORES,
    WW_GLOBAL_LOADS,   WW_BARRIERS,     WW_SHUFFLES,    WW_SHARED_STORES,  WW_SHARED_LOADS,
    WW_SHARED_ATOMICS, WW_ASYNC_COPIES, WW_TEXTURES,    WW_GLOBAL_ATOMICS, WW_GLOBAL_REDUCTIONS,
    WW_LOCAL_LOADS,    WW_LOCAL_STORES, WW_INSTRUCTIONS};

enum {
    ARITHMETIC_KINDS = 5,
    WORK_KINDS = 15,
    KINDS = WW_LENGTH(telling_kinds),
    MOST_FITTED_LOOPS = 96, // more keep the common trip count
    MOST_ITERATIONS = 40,
    BISECTIONS = 40,
};

static const double most_log_trips = 21;
// What a loop's distance from the common trip count costs, beside a count's error: enough only to
// settle what the counts leave open.
static const double pull_to_common = 0.01;
// Counts below this share of the whole say little.
static const double noise_share = 0.001;
// Loops whose work differs by more than this were unrolled differently.
static const double same_work_share = 0.2;

// The instruction count where the target has one, or else the sum of what it has.
static double size_of(const ww_tally *tally, const ww_tally *target)
{
    if (ww_known(target->count[WW_INSTRUCTIONS])) {
        return tally->count[WW_INSTRUCTIONS];
    }
    double sum = 0;
    for (size_t i = 0; i < KINDS; i++) {
        sum += ww_known(target->count[telling_kinds[i]]) ? tally->count[telling_kinds[i]] : 0;
    }
    return sum;
}

static double common_log_trips(ww_code *code, const ww_tally *target)
{
    double low = 0;
    double high = most_log_trips;
    for (int step = 0; step < BISECTIONS; step++) {
        const double middle = (low + high) / 2;
        ww_code_set_trips(code, exp(middle));
        const ww_tally executed = ww_code_executed(code);
        *(size_of(&executed, target) < size_of(target, target) ? &low : &high) = middle;
    }
    return low;
}

typedef struct trip_fit {
    ww_code *code;
    const ww_tally *target;
    double common_log_trips;
} trip_fit;

static void take_trips(ww_code *code, const gsl_vector *log_trips)
{
    for (size_t loop = 0; loop < log_trips->size; loop++) {
        code->trips[loop] =
            exp(ww_clamp(gsl_vector_get(log_trips, loop), -most_log_trips, most_log_trips));
    }
    ww_flow_runs(&code->flow, code->trips, code->runs);
}

static int residuals(const gsl_vector *log_trips, void *context, gsl_vector *out)
{
    const trip_fit *fit = context;
    take_trips(fit->code, log_trips);
    const ww_tally executed = ww_code_executed(fit->code);
    const double noise = noise_share * size_of(fit->target, fit->target);
    for (size_t i = 0; i < KINDS; i++) {
        const double wanted = fit->target->count[telling_kinds[i]];
        const double got = executed.count[telling_kinds[i]];
        gsl_vector_set(out, i, ww_known(wanted) ? log((got + noise) / (wanted + noise)) : 0);
    }
    for (size_t loop = 0; loop < log_trips->size; loop++) {
        gsl_vector_set(out, KINDS + loop,
                       pull_to_common * (gsl_vector_get(log_trips, loop) - fit->common_log_trips));
    }
    return GSL_SUCCESS;
}

static void fit_each_loop(trip_fit *fit)
{
    const size_t loops = (size_t)fit->code->flow.loop_count;
    gsl_multifit_nlinear_parameters settings = gsl_multifit_nlinear_default_parameters();
    settings.scale = gsl_multifit_nlinear_scale_levenberg;
    gsl_multifit_nlinear_workspace *solver =
        gsl_multifit_nlinear_alloc(gsl_multifit_nlinear_trust, &settings, KINDS + loops, loops);
    if (!solver) {
        return;
    }
    gsl_multifit_nlinear_fdf problem = {
        .f = residuals, .n = KINDS + loops, .p = loops, .params = fit};
    double start[MOST_FITTED_LOOPS];
    gsl_vector_view view = gsl_vector_view_array(start, loops);
    // The solver's first step is in proportion to the start, which therefore must not be 0.
    gsl_vector_set_all(&view.vector, ww_max(fit->common_log_trips, 1));
    gsl_multifit_nlinear_init(&view.vector, &problem, solver);
    int reason = 0;
    // Stopping early leaves the best point so far, which serves.
    gsl_multifit_nlinear_driver(MOST_ITERATIONS, 1e-5, 1e-9, 0, NULL, NULL, &reason, solver);
    take_trips(fit->code, gsl_multifit_nlinear_position(solver));
    gsl_multifit_nlinear_free(solver);
}

double ww_code_fit_trips(ww_code *code, const ww_tally *target)
{
    trip_fit fit = {code, target, common_log_trips(code, target)};
    const double size = size_of(target, target);
    if (size > 0 && code->flow.loop_count > 0 && code->flow.loop_count <= MOST_FITTED_LOOPS) {
        fit_each_loop(&fit);
    }
    const ww_tally executed = ww_code_executed(code);
    const double reached = size_of(&executed, target);
    code->scale = size > 0 && reached > 0 ? size / reached : 1;
    double unexplained = 0;
    for (size_t i = 0; i < KINDS; i++) {
        const ww_count kind = telling_kinds[i];
        unexplained += ww_or(fabs(code->scale * executed.count[kind] - target->count[kind]), 0);
    }
    return ww_ratio(unexplained, size);
}

static double own_work_of(const ww_code *code, int loop)
{
    double work = 0;
    for (int block = 0; block < code->flow.block_count; block++) {
        for (size_t i = 0; i < WORK_KINDS && code->flow.blocks[block].loop == loop; i++) {
            work += code->tallies[block].count[telling_kinds[i]];
        }
    }
    return work;
}

static bool has_same_loops(const ww_code *a, const ww_code *b)
{
    bool is_same = a->flow.loop_count == b->flow.loop_count;
    for (int loop = 0; is_same && loop < a->flow.loop_count; loop++) {
        const double work = own_work_of(a, loop);
        is_same = a->flow.loops[loop].parent == b->flow.loops[loop].parent &&
                  fabs(own_work_of(b, loop) - work) <= same_work_share * work;
    }
    return is_same;
}

void ww_code_weigh_like(ww_code *code, const ww_code *weighed, ww_kinship kinship)
{
    if (code == weighed) {
        return;
    }
    const ww_tally executed = ww_code_executed(weighed);
    ww_tally target;
    for (int kind = 0; kind < WW_TALLY_KINDS; kind++) {
        target.count[kind] = WW_UNKNOWN;
    }
    for (size_t i = 0; i < (kinship == WW_SAME_SOURCE ? WORK_KINDS : ARITHMETIC_KINDS); i++) {
        target.count[telling_kinds[i]] = executed.count[telling_kinds[i]];
    }
    if (kinship == WW_SAME_SOURCE && has_same_loops(code, weighed)) {
        memcpy(code->trips, weighed->trips, (size_t)code->flow.loop_count * sizeof *code->trips);
        code->scale = weighed->scale;
        ww_flow_runs(&code->flow, code->trips, code->runs);
        // Branches that were laid out another way can still give the loops other weights.
        const ww_tally copied = ww_code_executed(code);
        const double work = size_of(&target, &target);
        if (fabs(size_of(&copied, &target) - work) <= same_work_share * work) {
            return;
        }
    }
    ww_code_fit_trips(code, &target);
}
