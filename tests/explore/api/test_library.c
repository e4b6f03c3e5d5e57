#include "tests/support/testing.h"

#include <pthread.h>
#include <stdio.h>

#include "explore/api/warpwise.h"
#include "model/base/numbers.h"

#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

static const char *const particles = "data/examples/particles.ini";

static warpwise_profile *opened(const char *path, const char *const *options)
{
    warpwise_error error;
    warpwise_profile *profile = warpwise_open(path, options, &error);
    require(profile, "%s", error.message);
    return profile;
}

static double time_in(char *text)
{
    json_t *object = json_loads(text ? text : "", 0, NULL);
    const double time_us = json_number_value(json_object_get(object, "time_us"));
    json_decref(object);
    warpwise_free(text);
    return time_us;
}

static void answers_are_the_command_line_s(void **state)
{
    assert_string_equal(warpwise_version(), WARPWISE_VERSION);
    warpwise_profile *profile = opened(particles, LIST("gpu=h100"));
    json_t *expected =
        warpwise_json("predict", particles, "--gpu", "h100", "--regs", "128", "--json");
    const double time_us = number_at(json_array_get(expected, 0), "time_us");
    json_decref(expected);
    assert_within_share(time_in(warpwise_predict(profile, 0, LIST("regs=128"), NULL)), time_us,
                        1e-9);
    assert_within_share(time_in(warpwise_advise(profile, 0, LIST("set=regs=128"), NULL)), time_us,
                        1e-9);

    warpwise_batch *batch = warpwise_batch_open(profile, 0, LIST("where=regs>64"),
                                                LIST("time_us", "blocks_per_sm"), NULL);
    double rows[2][2];
    assert_true(
        warpwise_batch_points(batch, LIST("regs"), (const double[]){128, 64}, 2, rows[0], NULL));
    assert_within_share(rows[0][0], time_us, 1e-9);
    // 65,536 registers hold two blocks of 256 threads with 128 each.
    assert_near(rows[0][1], 2, 0);
    assert_true(isnan(rows[1][0]));
    warpwise_batch_close(batch);
    warpwise_close(profile);
}

static void a_sweep_has_rows_in_order_and_labels(void **state)
{
    warpwise_profile *profile = opened(particles, NULL);
    warpwise_batch *batch = warpwise_batch_open(
        profile, 0,
        LIST("vary=gpu=t4,h100", "vary=scheduler=lrr,gto", "vary=regs=64,128", "where=regs==128"),
        LIST("gpu", "scheduler", "regs"), NULL);
    assert_int_equal(warpwise_batch_size(batch), 8);
    double rows[4][3];
    assert_int_equal(warpwise_batch_sweep(batch, 2, SIZE_MAX, rows[0]), 3);
    static const char *const expected[3][2] = {{"t4", "gto"}, {"h100", "lrr"}, {"h100", "gto"}};
    for (size_t i = 0; i < 6; i++) {
        char *label = warpwise_batch_label(batch, i % 2, rows[i / 2][i % 2]);
        assert_string_equal(label, expected[i / 2][i % 2]);
        warpwise_free(label);
    }
    assert_null(warpwise_batch_label(batch, 0, 2));
    assert_null(warpwise_batch_label(batch, 2, 128));
    warpwise_batch_close(batch);
    warpwise_close(profile);
}

static void errors_are_values(void **state)
{
    warpwise_error error;
    assert_null(warpwise_open("absent.csv", NULL, &error));
    assert_contains(error.message, "absent.csv");
    assert_null(warpwise_open(NULL, NULL, NULL));
    assert_null(warpwise_open(particles, LIST("reggs=3"), &error));
    assert_contains(error.message, "regs");
    warpwise_profile *profile = opened(particles, NULL);
    assert_null(warpwise_predict(profile, 1, NULL, &error));
    assert_contains(error.message, "no launch 1");
    assert_null(warpwise_predict(profile, 0, LIST("vary=regs=1,2"), &error));
    assert_null(warpwise_batch_open(profile, 0, NULL, LIST("time_ms"), &error));
    assert_contains(error.message, "time_us");
    warpwise_batch *batch = warpwise_batch_open(profile, 0, NULL, LIST("time_us"), NULL);
    double row = 0;
    assert_false(
        warpwise_batch_points(batch, LIST("block"), (const double[]){-5}, 1, &row, &error));
    assert_false(
        warpwise_batch_points(batch, LIST("regs"), (const double[]){NAN}, 1, &row, &error));
    assert_null(warpwise_tune(LIST("budget=-1"), NULL, NULL, NULL, &error));
    assert_null(warpwise_tune(LIST("gpu=t4"), "[3]", NULL, NULL, &error));
    warpwise_batch_close(batch);
    warpwise_close(profile);
}

static void *open_and_predict(void *time_us)
{
    warpwise_profile *profile = warpwise_open(particles, NULL, NULL);
    *(double *)time_us = time_in(warpwise_predict(profile, 0, LIST("gpu=l40", "work=1.5"), NULL));
    warpwise_close(profile);
    return NULL;
}

// The constants' file is absent, so reading the variable would fail.
static void threads_agree_and_the_environment_is_not_read(void **state)
{
    double alone_us = 0;
    open_and_predict(&alone_us);
    assert_true(alone_us > 0);
    setenv("WARPWISE_MODEL", "absent.ini", 1);
    pthread_t threads[8];
    double times_us[WW_LENGTH(threads)];
    for (size_t i = 0; i < WW_LENGTH(threads); i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, open_and_predict, &times_us[i]), 0);
    }
    for (size_t i = 0; i < WW_LENGTH(threads); i++) {
        pthread_join(threads[i], NULL);
        assert_near(times_us[i], alone_us, 0);
    }
    unsetenv("WARPWISE_MODEL");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(answers_are_the_command_line_s),
        cmocka_unit_test(a_sweep_has_rows_in_order_and_labels), cmocka_unit_test(errors_are_values),
        cmocka_unit_test(threads_agree_and_the_environment_is_not_read)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
