#include <stdio.h>
#include <sys/stat.h>

#include "data/catalogue/fitted.h"
#include "data/io/embedded.h"
#include "explore/accuracy/fit.h"
#include "tests/support/kernels.h"
#include "tests/support/testing.h"

enum { SAMPLES = 90, SOURCES = 3 };

// Synthetic times: the model's own, under constants that the fit is not told.
static ww_samples synthetic_samples(const ww_constants *truth, ww_sample *storage)
{
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    for (size_t i = 0; i < SAMPLES; i++) {
        storage[i] = (ww_sample){.profile = any_kernel(random),
                                 .gpu = gpu_named("a100"),
                                 .source = i % SOURCES,
                                 .weight = 20};
        storage[i].profile.measured.time_us = ww_predict_sample(&storage[i], truth).time_us;
    }
    gsl_rng_free(random);
    return (ww_samples){.samples = storage, .count = SAMPLES, .source_count = SOURCES};
}

static ww_fit_request from_the_prior(void)
{
    ww_fit_request request = {0};
    ww_error error;
    require(ww_prior_constants(&request.prior, &error), "%s", error.message);
    return request;
}

static void recovers_a_constant_and_ignores_the_source_left_out(void **state)
{
    static ww_sample storage[SAMPLES];
    const ww_fit_request request = from_the_prior();
    ww_constants truth = request.prior;
    truth.branch_cycles = 30;
    const ww_samples samples = synthetic_samples(&truth, storage);
    ww_constants fits[SOURCES + 1];
    ww_fit_constants(&samples, &request, true, fits);
    const ww_constants fitted = fits[0];
    assert_within_share(fitted.branch_cycles, 30, 0.1);
    for (size_t i = 0; i < SAMPLES; i += SOURCES) {
        storage[i].profile.measured.time_us *= 5;
    }
    ww_fit_constants(&samples, &request, true, fits);
    assert_near(fits[0].branch_cycles, fitted.branch_cycles, 0);
}

static void write_profile(const char *name, double time_us)
{
    char text[512];
    (void)snprintf(text, sizeof text,
                   "[device]\nname = a100\n[launch]\nblock = 64\ngrid = 2160\nregs = 32\n"
                   "[per_warp]\ninteger = 40000\nbranches = 9000\ndram_read_bytes = "
                   "4096\n[measured]\ntime_us = %g\n",
                   time_us);
    write_scratch(name, text);
}

static void the_command_writes_constants_that_predict_then_uses(void **state)
{
    mkdir(scratch_path("ours"), 0700);
    mkdir(scratch_path("ours/one"), 0700);
    mkdir(scratch_path("ours/two"), 0700);
    write_profile("ours/one/a.ini", 900);
    write_profile("ours/two/b.ini", 950);
    write_scratch("ours/notes.txt", "not a profile\n");
    const char *constants = scratch_path("ours.ini");
    json_t *report = warpwise_json("fit", scratch_path("ours"), "-o", constants, "--hold",
                                   "branch_cycles=55", "--json");
    assert_int_equal(json_array_size(json_object_get(report, "sources")), 3);
    assert_near(number_at(json_object_get(report, "constants"), "branch_cycles"), 55, 0);
    const double error_percent =
        number_at(json_array_get(json_object_get(report, "sources"), 0), "fitted_error_percent");

    setenv("WARPWISE_MODEL", constants, 1);
    json_t *answer = warpwise_json("predict", scratch_path("ours/one/a.ini"), "--blind", "--json");
    assert_near(100 * fabs(number_at(json_array_get(answer, 0), "time_us") / 900 - 1),
                error_percent, 0.2);
    write_scratch("ours.ini", "[model]\nformat = 2\n");
    assert_contains(run_warpwise("predict", scratch_path("ours/one/a.ini"))->errors, "newer");
    unsetenv("WARPWISE_MODEL");
    json_decref(answer);
    json_decref(report);
}

static void bad_requests_name_their_cause(void **state)
{
    assert_contains(run_warpwise("fit", "no-such-folder")->errors, "no-such-folder");
    assert_contains(run_warpwise("fit", "data/examples", "--hold", "branch_cycle=1")->errors,
                    "model.branch_cycles");
    assert_int_equal(run_warpwise("fit")->status, 2);
}

static void every_constant_has_a_value_in_both_files(void **state)
{
    for (int i = 0; i < WW_FIRST_RETIRED; i++) {
        char line[96];
        (void)snprintf(line, sizeof line, "\n%s = ", ww_constant_table[i].name);
        assert_contains(ww_embedded_text("data/fitted/prior.ini"), line);
        assert_contains(ww_embedded_text("data/fitted/model.ini"), line);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(recovers_a_constant_and_ignores_the_source_left_out),
        cmocka_unit_test(the_command_writes_constants_that_predict_then_uses),
        cmocka_unit_test(bad_requests_name_their_cause),
        cmocka_unit_test(every_constant_has_a_value_in_both_files)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
