// Every result here is synthetic: times are made from known figures, plus noise.
#include <gsl/gsl_randist.h>
#include <stdio.h>
#include <sys/stat.h>

#include "data/profiles/gpu_resolve.h"
#include "explore/accuracy/calibration.h"
#include "model/base/numbers.h"
#include "tests/support/testing.h"

#define CLOCK_MHZ 1300.0
#define DEVICE(name, capability)                                                                   \
    "[device]\nname = " name "\ncompute_capability = " capability                                  \
    "\nsm_count = 100\ndram_gb_per_s = 2000\n"
#define RUN "[microbench]\nformat = 1\norigin = synthetic\nshrink = 1\n"

// Each figure with the cycles that it makes one operation take, worked out by hand.
static const struct truth {
    const char *kernel;
    const char *figure;
    double value;
    double cycles_each;
} truths[] = {{"fp32_rate", "fp32_lanes", 100, 1 / 100.0},
              {"fp16_rate", "fp16_lanes", 90, 1 / 90.0},
              {"fp64_rate", "fp64_lanes", 3, 1 / 3.0},
              {"integer_rate", "integer_lanes", 50, 1 / 50.0},
              {"special_rate", "special_lanes", 12, 1 / 12.0},
              {"tensor_rate", "tensor_macs_per_cycle", 800, 1 / 800.0},
              {"tensor_wide_rate", "tensor_wide_macs_per_cycle", 400, 1 / 400.0},
              {"shared_bandwidth", "l1_wavefronts_per_cycle", 0.75, 1 / 96.0},
              {"sm_l2_bandwidth", "sm_l2_bytes_per_cycle", 45, 1 / 45.0},
              {"l2_bandwidth", "l2_bytes_per_cycle", 2500, 1 / 2500.0},
              {"dram_bandwidth", "dram_efficiency", 0.8, 1.3 / 1600}, // 1.3 GHz, 1600 GB/s
              {"fp32_latency", "alu_latency_cycles", 5, 5},
              {"fp64_latency", "fp64_latency_cycles", 40, 40},
              {"special_latency", "special_latency_cycles", 21, 21},
              {"tensor_wide_latency", "tensor_latency_cycles", 31, 31},
              {"shuffle_latency", "shuffle_latency_cycles", 27, 27},
              {"shared_latency", "shared_latency_cycles", 19, 19},
              {"l1_latency", "l1_latency_cycles", 37, 37},
              {"l2_latency", "l2_latency_cycles", 240, 240},
              {"dram_latency", "dram_extra_latency_ns", 300, 240 + 390},
              {"barrier", "barrier_base_cycles", 25, 25},
              {"barrier", "barrier_per_warp_cycles", 3, NAN},
              {"atomic_same_address", "atomic_same_address_cycles", 2.5, 2.5},
              {"atomic_bandwidth", "atomic_sectors_per_cycle", 20, 1 / 20.0},
              {"block_refill", "block_refill_cycles", 700, 2000 + 700},
              {"block_dispatch", "block_dispatch_cycles", 1.7, 1.7},
              {"launch", "launch_overhead_us", 3, 3 * CLOCK_MHZ}};

enum { LENGTHS = 5, MOST_POINTS = 200 };

// As the suite does: five lengths, each with a fixed cost of 6 us; the barrier by block size too.
static size_t make_points(ww_suite_point *points, double noise, gsl_rng *random)
{
    size_t count = 0;
    for (const struct truth *truth = truths; truth < truths + WW_LENGTH(truths); truth++) {
        const bool is_barrier = strcmp(truth->kernel, "barrier") == 0;
        for (int i = 0; ww_known(truth->cycles_each) && i < LENGTHS * (1 + is_barrier); i++) {
            ww_suite_point *point = &points[count++];
            *point = (ww_suite_point){
                .status = WW_SUITE_TIMED,
                .clock_mhz = CLOCK_MHZ,
                .operations =
                    round((is_barrier ? 1 + i / LENGTHS * 2 : i + 1) * 2e5 / truth->cycles_each),
                .warps = is_barrier ? (double)(2 << i % LENGTHS) : NAN,
                .busy_cycles = strcmp(truth->kernel, "block_refill") == 0 ? 2000 : NAN};
            snprintf(point->kernel, sizeof point->kernel, "%s", truth->kernel);
            const double cycles =
                point->operations * (truth->cycles_each + 3 * ww_or(point->warps, 0));
            point->time_us = (6 + cycles / CLOCK_MHZ) * (1 + gsl_ran_gaussian(random, noise));
        }
    }
    return count;
}

static const char *in_folder(const char *folder, const char *name)
{
    char path[200];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return scratch_path(path);
}

static void write_in(const char *folder, const char *name, const char *text)
{
    FILE *file = fopen(in_folder(folder, name), "w");
    require(file, "cannot write %s", name);
    fputs(text, file);
    fclose(file);
}

static const char *write_results(const char *folder, const char *run, double noise)
{
    static ww_suite_point points[MOST_POINTS];
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    const size_t count = make_points(points, noise, random);
    gsl_rng_free(random);
    mkdir(scratch_path(folder), 0777);
    mkdir(in_folder(folder, "calibration"), 0777);
    write_in(folder, "run.ini", run);
    for (size_t i = 0; i < count; i++) {
        char name[100];
        char text[400];
        snprintf(name, sizeof name, "calibration/%.60s", points[i].kernel);
        mkdir(in_folder(folder, name), 0777);
        snprintf(name, sizeof name, "calibration/%.60s/%zu.ini", points[i].kernel, i);
        snprintf(text, sizeof text,
                 "[microbench]\nstatus = ok\norigin = synthetic\ntime_us = %.9g\nclock_mhz = %g\n"
                 "[microbench dials]\noperations = %.0f\nbusy_cycles = %g\n%swarps = %g\n",
                 points[i].time_us, CLOCK_MHZ, points[i].operations,
                 ww_or(points[i].busy_cycles, 0), ww_known(points[i].warps) ? "" : "; ",
                 points[i].warps);
        write_in(folder, name, text);
    }
    return scratch_path(folder);
}

static const json_t *figure_named(const json_t *report, const char *name)
{
    const json_t *figures = json_object_get(report, "figures");
    for (size_t i = 0; i < json_array_size(figures); i++) {
        const json_t *figure = json_array_get(figures, i);
        if (strcmp(json_string_value(json_object_get(figure, "name")), name) == 0) {
            return figure;
        }
    }
    require(false, "no figure %s", name);
}

static double written_figure(const ww_gpu_record *record, const char *key)
{
    ww_gpu_figure figure = 0;
    while (strcmp(ww_gpu_figure_key(figure), key) != 0) {
        figure++;
    }
    return ww_gpu_figure_value(record, figure);
}

static ww_gpu_record record_in(const char *folder)
{
    ww_gpu_record record;
    ww_error error;
    require(ww_gpu_resolve_record(in_folder(folder, "gpu.ini"), &record, &error), "%s",
            error.message);
    return record;
}

static void known_figures_come_back_from_noisy_synthetic_results(void **state)
{
    const char *folder = write_results("noisy", RUN DEVICE("NVIDIA A100-SXM4-80GB", "8.0"), 0.005);
    json_t *report = warpwise_json("calibrate", folder, "--json");
    const ww_gpu_record record = record_in("noisy");
    for (const struct truth *truth = truths; truth < truths + WW_LENGTH(truths); truth++) {
        const json_t *figure = figure_named(report, truth->figure);
        assert_within_share(number_at(figure, "value"), truth->value, 0.04);
        assert_true(number_at(figure, "uncertainty") > 0);
        assert_within_share(written_figure(&record, truth->figure), number_at(figure, "value"),
                            1e-4);
    }
    assert_near(record.figures.gpu.clock_mhz, CLOCK_MHZ, 1e-9);
    assert_int_equal(record.figures.gpu.sm_count, 100);
    assert_string_equal(record.figures.gpu.name, "a100-calibrated");

    // Nothing made of them may pass for a measurement.
    assert_contains(json_string_value(json_object_get(report, "caveat")), "synthetic");
    assert_int_equal(record.origins[WW_FIGURE_l2_latency_cycles].basis, WW_BASIS_ESTIMATED);
    assert_contains(record.origins[WW_FIGURE_l2_latency_cycles].source, "synthetic");
    assert_contains(run_warpwise("calibrate", folder)->output, "synthetic");
    json_decref(report);
}

static void the_intervals_hold_the_truth_95_times_in_100(void **state)
{
    static ww_suite_point points[MOST_POINTS];
    static ww_calibration calibration;
    char *run_path = strdup(write_scratch("run.ini", RUN DEVICE("NVIDIA A100-SXM4-80GB", "8.0")));
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    double held = 0;
    double tried = 0;
    for (int trial = 0; trial < 100; trial++) {
        const ww_suite suite = {.run_path = run_path,
                                .is_synthetic = true,
                                .points = points,
                                .count = make_points(points, 0.01, random)};
        ww_error error;
        require(ww_calibrate(&suite, &calibration, &error), "%s", error.message);
        for (const ww_estimate *estimate = calibration.estimates;
             estimate < calibration.estimates + calibration.count; estimate++) {
            for (size_t i = 0; i < WW_LENGTH(truths); i++) {
                if (strcmp(truths[i].figure, estimate->name) == 0) {
                    held += fabs(estimate->value - truths[i].value) <= estimate->uncertainty;
                    tried++;
                }
            }
        }
    }
    assert_near(tried, 2700, 0);
    assert_near(held / tried, 0.95, 0.015);
    gsl_rng_free(random);
    free(run_path);
}

static void a_card_that_is_not_in_the_catalogue_starts_from_its_architecture(void **state)
{
    const char *folder = write_results("new", RUN DEVICE("NVIDIA Z9 \"Next\"", "9.0"), 0);
    json_t *report = warpwise_json("calibrate", folder, "--json");
    const ww_gpu_record record = record_in("new");
    assert_string_equal(record.figures.gpu.architecture, "sm_90");
    assert_near(record.figures.gpu.l2_latency_cycles, 240, 1e-3);
    // The suite's matrix instruction cannot reach Hopper's peak, so the catalogue's figure stays.
    const json_t *tensor = figure_named(report, "tensor_macs_per_cycle");
    assert_true(json_is_false(json_object_get(tensor, "written")));
    assert_near(record.figures.gpu.tensor_macs_per_cycle, number_at(tensor, "catalogue"), 0);
    json_decref(report);
}

static void a_figure_without_results_keeps_the_catalogue_value(void **state)
{
    const char *folder = write_results("failed", RUN DEVICE("NVIDIA A100-SXM4-80GB", "8.0"), 0);
    for (int i = 0; i < 3; i++) {
        char name[64];
        snprintf(name, sizeof name, "calibration/fp32_rate/%d.ini", i);
        write_in("failed", name, "[microbench]\nstatus = failed\n");
    }
    json_t *report = warpwise_json("calibrate", folder, "--json");
    assert_true(json_is_null(json_object_get(figure_named(report, "fp32_lanes"), "value")));
    assert_near(record_in("failed").figures.gpu.fp32_lanes, 64, 0);
    assert_null(strstr(run_warpwise("calibrate", folder)->output, "nan"));
    json_decref(report);
}

static void assert_refused(const char *folder, const char *part)
{
    const ww_process_result *result = run_warpwise("calibrate", folder);
    assert_int_equal(result->status, 1);
    assert_contains(result->errors, part);
}

static void bad_results_are_refused_with_their_place(void **state)
{
    assert_int_equal(run_warpwise("calibrate")->status, 2);
    assert_refused(scratch_path("nowhere"), "no run.ini");
    mkdir(scratch_path("bare"), 0777);
    write_in("bare", "run.ini", RUN DEVICE("NVIDIA A40", "8.6"));
    assert_refused(scratch_path("bare"), "--family calibration");
    write_in("bare", "run.ini", "[microbench]\nformat = 2\n");
    assert_refused(scratch_path("bare"), "run.ini:2: format 2 is newer");

    const char *folder = write_results("bad", RUN DEVICE("NVIDIA A40", "8.6"), 0);
    assert_contains(run_warpwise("calibrate", folder, "-o", folder)->errors, "cannot write it");
    write_in("bad", "calibration/fp32_rate/0.ini", "[microbench]\nstatus = ok\ntime_us = 0\n");
    assert_refused(folder, "fp32_rate/0.ini:3: time_us must be");
    write_in("bad", "calibration/fp32_rate/0.ini", "[microbench]\nstatus = ok\n");
    assert_refused(folder, "fp32_rate/0.ini: it is not a whole result");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_figures_come_back_from_noisy_synthetic_results),
        cmocka_unit_test(the_intervals_hold_the_truth_95_times_in_100),
        cmocka_unit_test(a_card_that_is_not_in_the_catalogue_starts_from_its_architecture),
        cmocka_unit_test(a_figure_without_results_keeps_the_catalogue_value),
        cmocka_unit_test(bad_results_are_refused_with_their_place)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
