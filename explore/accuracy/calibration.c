#include "explore/accuracy/calibration.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_multifit.h>
#include <gsl/gsl_statistics.h>
#include <libiberty/libiberty.h>
#include <stdlib.h>
#include <string.h>

#include "data/profiles/gpu_resolve.h"
#include "model/base/numbers.h"

// How a figure follows from the slope of a kernel's time against its operations.
typedef enum figure_kind {
    CYCLES_EACH,
    CYCLES_A_WARP, // the part of that which grows with the block
    OPERATIONS_A_CYCLE,
    LINES_A_CYCLE,
    MICROSECONDS_EACH,
    SHARE_OF_DRAM_PEAK,
    NANOSECONDS_OVER_L2
} figure_kind;

#define FIGURE(field) WW_FIGURE_##field, NULL
#define NO_FIGURE(unit) WW_GPU_FIGURE_COUNT, unit

static const struct recipe {
    const char *kernel;
    figure_kind kind;
    ww_gpu_figure figure;
    const char *unit;
} recipes[] = {{"fp32_rate", OPERATIONS_A_CYCLE, FIGURE(fp32_lanes)},
               {"fp16_rate", OPERATIONS_A_CYCLE, FIGURE(fp16_lanes)},
               {"fp64_rate", OPERATIONS_A_CYCLE, FIGURE(fp64_lanes)},
               {"integer_rate", OPERATIONS_A_CYCLE, FIGURE(integer_lanes)},
               {"special_rate", OPERATIONS_A_CYCLE, FIGURE(special_lanes)},
               {"tensor_rate", OPERATIONS_A_CYCLE, FIGURE(tensor_macs_per_cycle)},
               {"tensor_wide_rate", OPERATIONS_A_CYCLE, FIGURE(tensor_wide_macs_per_cycle)},
               {"shared_bandwidth", LINES_A_CYCLE, FIGURE(l1_wavefronts_per_cycle)},
               {"sm_l2_bandwidth", OPERATIONS_A_CYCLE, FIGURE(sm_l2_bytes_per_cycle)},
               {"l2_bandwidth", OPERATIONS_A_CYCLE, FIGURE(l2_bytes_per_cycle)},
               {"dram_bandwidth", SHARE_OF_DRAM_PEAK, FIGURE(dram_efficiency)},
               {"fp32_latency", CYCLES_EACH, FIGURE(alu_latency_cycles)},
               {"fp64_latency", CYCLES_EACH, FIGURE(fp64_latency_cycles)},
               {"special_latency", CYCLES_EACH, FIGURE(special_latency_cycles)},
               {"tensor_wide_latency", CYCLES_EACH, FIGURE(tensor_latency_cycles)},
               {"shuffle_latency", CYCLES_EACH, FIGURE(shuffle_latency_cycles)},
               {"shared_latency", CYCLES_EACH, FIGURE(shared_latency_cycles)},
               {"l1_latency", CYCLES_EACH, FIGURE(l1_latency_cycles)},
               {"l2_latency", CYCLES_EACH, FIGURE(l2_latency_cycles)},
               {"dram_latency", NANOSECONDS_OVER_L2, FIGURE(dram_extra_latency_ns)},
               {"barrier", CYCLES_EACH, FIGURE(barrier_base_cycles)},
               {"barrier", CYCLES_A_WARP, FIGURE(barrier_per_warp_cycles)},
               {"atomic_same_address", CYCLES_EACH, FIGURE(atomic_same_address_cycles)},
               {"atomic_bandwidth", OPERATIONS_A_CYCLE, FIGURE(atomic_sectors_per_cycle)},
               {"block_refill", CYCLES_EACH, FIGURE(block_refill_cycles)},
               {"block_dispatch", CYCLES_EACH, FIGURE(block_dispatch_cycles)},
               {"launch", MICROSECONDS_EACH, FIGURE(launch_overhead_us)},
               {"shuffle_rate", OPERATIONS_A_CYCLE, NO_FIGURE("lanes")},
               {"l1_bandwidth", LINES_A_CYCLE, NO_FIGURE("wavefronts")},
               {"fp16_latency", CYCLES_EACH, NO_FIGURE("cycles")},
               {"integer_latency", CYCLES_EACH, NO_FIGURE("cycles")},
               {"tensor_latency", CYCLES_EACH, NO_FIGURE("cycles")}};

_Static_assert(WW_LENGTH(recipes) < WW_MAX_ESTIMATES, "room for each, and for the clock");

typedef struct slope {
    double value;
    double uncertainty;
    size_t points;
} slope;

static bool is_timing_of(const ww_suite_point *point, const char *kernel)
{
    return point->status == WW_SUITE_TIMED && ww_known(point->operations) &&
           (!kernel || strcmp(point->kernel, kernel) == 0);
}

static double times_95(size_t freedom)
{
    return gsl_cdf_tdist_Pinv(0.975, (double)freedom);
}

// time = fixed + each x operations (+ a_warp x operations x warps, where the points state warps).
// Noise is a share of the time, so each row is divided by its time. Gives that term's factor.
static slope fit_slope(const ww_suite *suite, const char *kernel, bool in_cycles, size_t term)
{
    gsl_matrix *rows = gsl_matrix_calloc(suite->count + 1, 3);
    gsl_vector *targets = gsl_vector_alloc(suite->count + 1);
    slope fitted = {WW_UNKNOWN, WW_UNKNOWN, 0};
    size_t terms = 2;
    for (const ww_suite_point *point = suite->points; point < suite->points + suite->count;
         point++) {
        if (is_timing_of(point, kernel)) {
            const double time = point->time_us * (in_cycles ? point->clock_mhz : 1);
            const double share = point->operations / time;
            gsl_matrix_set(rows, fitted.points, 0, 1 / time);
            gsl_matrix_set(rows, fitted.points, 1, share);
            gsl_matrix_set(rows, fitted.points, 2, share * ww_or(point->warps, 0));
            gsl_vector_set(targets, fitted.points++, 1 - share * ww_or(point->busy_cycles, 0));
            terms = ww_known(point->warps) ? 3 : terms;
        }
    }
    if (fitted.points > terms && term < terms) {
        gsl_matrix_view design = gsl_matrix_submatrix(rows, 0, 0, fitted.points, terms);
        gsl_vector_view target = gsl_vector_subvector(targets, 0, fitted.points);
        double factors[3];
        double covariances[9];
        gsl_vector_view factor = gsl_vector_view_array(factors, terms);
        gsl_matrix_view covariance = gsl_matrix_view_array(covariances, terms, terms);
        gsl_multifit_linear_workspace *room = gsl_multifit_linear_alloc(fitted.points, terms);
        double squares = 0;
        size_t rank = 0;
        if (gsl_multifit_linear_tsvd(&design.matrix, &target.vector, 1e-9, &factor.vector,
                                     &covariance.matrix, &squares, &rank, room) == 0 &&
            rank == terms) {
            fitted.value = factors[term];
            fitted.uncertainty =
                times_95(fitted.points - terms) * sqrt(covariances[term * terms + term]);
        }
        gsl_multifit_linear_free(room);
    }
    gsl_matrix_free(rows);
    gsl_vector_free(targets);
    return fitted;
}

// The mean clock of one kernel's points, or of all for NULL.
static slope clock_of(const ww_suite *suite, const char *kernel)
{
    double *clocks = XNEWVEC(double, suite->count + 1);
    slope clock = {WW_UNKNOWN, WW_UNKNOWN, 0};
    for (size_t i = 0; i < suite->count; i++) {
        if (is_timing_of(&suite->points[i], kernel)) {
            clocks[clock.points++] = suite->points[i].clock_mhz;
        }
    }
    if (clock.points > 1) {
        clock.value = gsl_stats_mean(clocks, 1, clock.points);
        clock.uncertainty = times_95(clock.points - 1) * gsl_stats_sd(clocks, 1, clock.points) /
                            sqrt((double)clock.points);
    }
    free(clocks);
    return clock;
}

static slope inverse_of(slope time, double unit)
{
    const double rate = time.value > 0 ? 1 / (time.value * unit) : WW_UNKNOWN;
    return (slope){rate, rate * time.uncertainty / time.value, time.points};
}

static slope figure_from(const ww_suite *suite, const struct recipe *recipe, const ww_gpu *card)
{
    const bool in_cycles = recipe->kind != MICROSECONDS_EACH && recipe->kind != SHARE_OF_DRAM_PEAK;
    const slope each =
        fit_slope(suite, recipe->kernel, in_cycles, recipe->kind == CYCLES_A_WARP ? 2 : 1);
    switch (recipe->kind) {
    case OPERATIONS_A_CYCLE:
        return inverse_of(each, 1);
    case LINES_A_CYCLE:
        return inverse_of(each, 128);
    case SHARE_OF_DRAM_PEAK:
        return inverse_of(each, card->dram_gb_per_s * 1e3);
    case NANOSECONDS_OVER_L2: {
        const slope hit = fit_slope(suite, "l2_latency", true, 1);
        const double cycle_ns = 1e3 / clock_of(suite, recipe->kernel).value;
        return (slope){(each.value - hit.value) * cycle_ns,
                       hypot(each.uncertainty, hit.uncertainty) * cycle_ns, each.points};
    }
    default:
        return each;
    }
}

static const char *reason_to_leave_out(const ww_estimate *estimate, const ww_gpu *card)
{
    const bool is_tensor_rate = estimate->figure == WW_FIGURE_tensor_macs_per_cycle ||
                                estimate->figure == WW_FIGURE_tensor_wide_macs_per_cycle;
    ww_error out_of_range;
    if (!isfinite(estimate->value + estimate->uncertainty)) {
        return "its results give no fit";
    }
    if (estimate->figure == WW_GPU_FIGURE_COUNT) {
        return "not in the model";
    }
    if (is_tensor_rate && card->cc_major >= 9 && card->cc_major <= 11) {
        return "mma.sync is below the peak";
    }
    if (!ww_knob_check(ww_gpu_figure_knob(estimate->figure), estimate->value, &out_of_range)) {
        return "out of range";
    }
    return estimate->uncertainty > estimate->value / 2 ? "too noisy" : NULL;
}

static void add_estimate(ww_calibration *calibration, const struct recipe *recipe, slope fitted)
{
    ww_estimate *estimate = &calibration->estimates[calibration->count++];
    *estimate = (ww_estimate){recipe->kernel,     recipe->figure, recipe->unit,
                              recipe->kernel,     fitted.points,  fitted.value,
                              fitted.uncertainty, WW_UNKNOWN,     NULL};
    if (recipe->figure != WW_GPU_FIGURE_COUNT) {
        estimate->name = ww_gpu_figure_key(recipe->figure);
        estimate->unit = ww_gpu_figure_knob(recipe->figure)->unit;
        estimate->catalogue = ww_gpu_figure_value(&calibration->card, recipe->figure);
    }
    estimate->unused_because = reason_to_leave_out(estimate, &calibration->card.figures.gpu);
}

bool ww_calibrate(const ww_suite *suite, ww_calibration *calibration, ww_error *error)
{
    calibration->count = 0;
    calibration->caveat = ww_suite_caveat(suite);
    if (!ww_gpu_resolve_record(suite->run_path, &calibration->card, error)) {
        return false;
    }
    add_estimate(calibration, &(struct recipe){"all kernels", CYCLES_EACH, FIGURE(clock_mhz)},
                 clock_of(suite, NULL));
    bool has_figure = false;
    for (const struct recipe *recipe = recipes; recipe < recipes + WW_LENGTH(recipes); recipe++) {
        add_estimate(calibration, recipe,
                     figure_from(suite, recipe, &calibration->card.figures.gpu));
        has_figure |= !calibration->estimates[calibration->count - 1].unused_because;
    }
    return has_figure ||
           ww_fail_at(
               error, suite->run_path, 0,
               "this run gives no figure; run 'microbench --family calibration' into its folder");
}
