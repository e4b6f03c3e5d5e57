// Listings written by hand, whose counts are known without running them.
#include <gsl/gsl_rng.h>
#include <stdio.h>

#include "tests/support/testing.h"

// h[in[i]] += 1. The compiler makes the constant 4 by multiplying halves.
static const char histogram[] = "Address,Source\n"
                                "0x00,\"S2R R0, SR_TID.X\"\n"
                                "0x10,\"S2R R1, SR_CTAID.X\"\n"
                                "0x20,\"IMAD R0, R1, c[0x0][0x0], R0\"\n"
                                "0x30,\"HFMA2.MMA R4, -RZ, RZ, 0, 2.384185791015625e-07\"\n"
                                "0x40,\"IMAD.WIDE R2, R0, R4, c[0x0][0x160]\"\n"
                                "0x50,\"LDG.E R5, [R2.64]\"\n"
                                "0x60,\"IMAD.WIDE R2, R5, R4, c[0x0][0x168]\"\n"
                                "0x70,\"RED.E.ADD.STRONG.GPU [R2.64], R4\"\n"
                                "0x80,\"EXIT\"\n";

enum { THREADS = 1 << 18, BINS = 256 };

static json_t *answer(const char *command, const char *grid, const char *block, const char *bins)
{
    const char *path = scratch_path("keys.bin");
    FILE *keys = fopen(path, "wb");
    require(keys, "cannot write %s", path);
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    for (int i = 0; i < THREADS; i++) {
        fwrite(&(uint32_t){(uint32_t)gsl_rng_uniform_int(random, BINS)}, sizeof(uint32_t), 1, keys);
    }
    gsl_rng_free(random);
    assert_int_equal(fclose(keys), 0);
    char arguments[4096];
    snprintf(arguments, sizeof arguments, "file:%s,buf:%s", path, bins);
    return warpwise_json(command, "--source", write_scratch("histogram.csv", histogram), "--gpu",
                         "a100", "--grid", grid, "--block", block, "--regs", "16", "--args",
                         arguments, "--json");
}

static void a_histogram_meets_no_more_sectors_than_it_has(void **state)
{
    static const char *const launches[][2] = {{"8192", "32"}, {"4096", "64"}, {"2048", "128"}};
    for (size_t i = 0; i < sizeof launches / sizeof *launches; i++) {
        json_t *profile = answer("import", launches[i][0], launches[i][1], "1024");
        const json_t *counts = json_object_get(json_array_get(profile, 0), "counts");
        assert_within_share(number_at(counts, "atomic_miss_sectors"), BINS / 8.0, 0.1);
        json_decref(profile);
    }
}

static void making_a_constant_is_no_arithmetic(void **state)
{
    json_t *points = answer("predict", "1024", "256", "1024");
    assert_near(number_at(json_array_get(points, 0), "flops"), 0, 0);
    assert_int_equal(json_array_size(json_object_get(json_array_get(points, 0), "warnings")), 0);
    json_decref(points);
}

static void a_run_out_of_bounds_is_a_warning(void **state)
{
    json_t *points = answer("predict", "1024", "256", "512");
    const json_t *warnings = json_object_get(json_array_get(points, 0), "warnings");
    assert_int_equal(json_array_size(warnings), 1);
    assert_contains(json_string_value(json_array_get(warnings, 0)), "out of bounds");
    json_decref(points);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_histogram_meets_no_more_sectors_than_it_has),
        cmocka_unit_test(making_a_constant_is_no_arithmetic),
        cmocka_unit_test(a_run_out_of_bounds_is_a_warning)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
