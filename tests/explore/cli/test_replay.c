// A trace's replay gives the trace back, for the right reason.
#include <gsl/gsl_rng.h>
#include <stdio.h>

#include "data/io/input.h"
#include "data/io/output.h"
#include "model/base/numbers.h"
#include "tests/support/testing.h"

#define H100 "NVIDIA H100 80GB HBM3"
#define MI300X "AMD Instinct MI300X"

enum { FEW_BLOCKS = 8, MANY_BLOCKS = 4096 }; // the second fills any GPU

static struct {
    ww_output output;
    int correlation;
} trace;
static json_t *answers;

static void start_trace(const char *gpu)
{
    trace.correlation = 0;
    fprintf(ww_output_start(&trace.output),
            "{\"deviceProperties\": [{\"id\": 0, \"name\": \"%s\"}], \"traceEvents\": [\n", gpu);
}

static void call(const char *name, double at_us)
{
    fprintf(
        trace.output.stream,
        "{\"ph\": \"X\", \"cat\": \"cuda_runtime\", \"name\": \"%s\", \"ts\": %.3f, \"dur\": 0, "
        "\"args\": {\"correlation\": %d}},\n",
        name, at_us, ++trace.correlation);
}

// Device 2 is as ROCm numbers the first GPU of a host with two processors.
static void kernel(int stream, double submit_us, double start_us, double end_us, int blocks)
{
    call("LaunchKernel", submit_us);
    fprintf(trace.output.stream,
            "{\"ph\": \"X\", \"cat\": \"kernel\", \"name\": \"k\", \"ts\": %.3f, \"dur\": %.3f, "
            "\"args\": {\"device\": 2, \"stream\": %d, \"correlation\": %d, \"grid\": [%d], "
            "\"block\": [256]}},\n",
            start_us, end_us - start_us, stream, trace.correlation, blocks);
}

static const char *end_trace(void)
{
    const char *path = scratch_path("trace.json");
    ww_error error;
    fputs("{}]}", trace.output.stream);
    require(ww_output_end(&trace.output, path, true, &error), "%s", error.message);
    return path;
}

// The result lasts until the next call.
static const json_t *keep(json_t *document)
{
    json_decref(answers);
    answers = document;
    return json_array_get(answers, 0);
}
#define shared_answer(...)                                                                         \
    keep(warpwise_json("queues", "--json", "--policy", "shared", __VA_ARGS__))

static const char *text_at(const json_t *object, const char *key)
{
    return json_string_value(json_object_get(object, key));
}

static const json_t *check_replay(const char *path, double span_us, const char *cause)
{
    const json_t *answer = shared_answer(path);
    assert_near(number_at(answer, "trace_span_us"), span_us, 1e-3);
    assert_near(number_at(answer, "makespan_us"), span_us, 1e-3);
    assert_string_equal(text_at(answer, "cause"), cause);
    return answer;
}

static void contention_in_the_measured_times_is_not_counted_again(void **state)
{
    start_trace(H100);
    kernel(1, 0, 4, 504, MANY_BLOCKS);
    kernel(2, 2, 6, 300, MANY_BLOCKS);
    kernel(3, 4, 8, 510, MANY_BLOCKS);
    assert_near(number_at(check_replay(end_trace(), 506, "critical_path"), "capacity_us"), 0, 1e-3);
}

// The long kernel left room for nine short ones, so it does not shut out another when the what-if
// lets it start first.
static void a_kernel_that_others_ran_through_does_not_hold_them_up(void **state)
{
    start_trace(H100);
    kernel(1, 0, 4, 104, MANY_BLOCKS);
    for (int i = 1; i < 11; i++) {
        kernel(1, 0, 4 + 100 * i, 104 + 100 * i, MANY_BLOCKS);
    }
    kernel(2, 102, 106, 1054, MANY_BLOCKS);
    const char *path = end_trace();
    check_replay(path, 1100, "critical_path");
    assert_within_share(number_at(shared_answer(path, "--submit-us", "0"), "makespan_us"), 1100,
                        0.1);
}

static void a_wait_for_room_is_capacity_and_ends_with_more_room(void **state)
{
    start_trace(H100);
    kernel(1, 0, 4, 504, MANY_BLOCKS);
    kernel(2, 2, 504, 904, MANY_BLOCKS);
    const char *path = end_trace();
    check_replay(path, 900, "capacity");
    assert_near(number_at(shared_answer(path, "--capacity-warps", "0"), "makespan_us"), 500, 1e-3);
}

static void kernels_of_one_stream_may_overlap(void **state)
{
    start_trace(H100);
    for (int i = 0; i < 5; i++) {
        kernel(1, i, 4 + 60 * i, 104 + 60 * i, FEW_BLOCKS);
    }
    check_replay(end_trace(), 340, "critical_path");
}

// The second wait is over before its kernel is launched, and binds once the host is out of the way.
static void a_wait_with_no_recorded_event_still_orders_its_tasks(void **state)
{
    start_trace(MI300X);
    kernel(1, 0, 4, 204, FEW_BLOCKS);
    call("hipStreamWaitEvent", 2);
    kernel(2, 3, 204, 304, FEW_BLOCKS);
    call("hipStreamWaitEvent", 990);
    kernel(3, 1000, 1004, 1054, FEW_BLOCKS);
    const char *path = end_trace();
    assert_string_equal(text_at(check_replay(path, 1050, "host_submission"), "gpu"), "mi300x");
    assert_near(number_at(shared_answer(path, "--submit-us", "0"), "makespan_us"), 350, 1e-3);
}

static void a_gap_with_no_cause_is_kept_and_not_blamed_on_packets(void **state)
{
    start_trace(H100);
    kernel(1, 0, 4, 104, FEW_BLOCKS);
    kernel(1, 1, 106, 206, FEW_BLOCKS);
    kernel(1, 2, 1008, 1108, FEW_BLOCKS);
    const json_t *answer = check_replay(end_trace(), 1104, "packet_delay");
    assert_near(number_at(answer, "unexplained_us"), 800, 1e-3);
    assert_contains(text_at(answer, "advice"), "what the trace leaves out");
}

// HIP's four queues would run the first and the fifth stream in turn.
static void a_trace_can_rule_out_the_default_queues(void **state)
{
    start_trace(MI300X);
    for (int stream = 0; stream < 6; stream++) {
        kernel(stream, stream, 4 + stream, 504, FEW_BLOCKS);
    }
    const char *path = end_trace();
    assert_near(number_at(check_replay(path, 500, "critical_path"), "connections"), 8, 0);
    assert_near(number_at(shared_answer(path, "--connections", "4"), "makespan_us"), 996, 1e-3);
}

static void a_false_dependency_in_a_trace_is_not_taken_for_a_true_one(void **state)
{
    start_trace(MI300X);
    for (int stream = 0; stream < 5; stream++) {
        kernel(stream, 0, stream < 4 ? 4 : 504, stream < 4 ? 504 : 1004, FEW_BLOCKS);
    }
    assert_contains(text_at(check_replay(end_trace(), 1000, "false_dependency"), "advice"),
                    "GPU_MAX_HW_QUEUES=5 for a makespan of 500.0 us");
}

// Stream 32 shares the first of CUDA's 32 queues at best, and overtakes a task that is held there.
static void a_replay_that_misses_says_by_how_much_and_why(void **state)
{
    start_trace(H100);
    for (int stream = 0; stream < 32; stream++) {
        kernel(stream, 0, 4, 504, FEW_BLOCKS);
    }
    kernel(0, 0, 504, 1004, FEW_BLOCKS);
    kernel(32, 0, 4, 1004, FEW_BLOCKS);
    const char *path = end_trace();
    const char *errors = run_warpwise("queues", path, "--json")->errors;
    assert_contains(errors, "1500 us, 50.0% more than the trace's 1000 us");
    assert_contains(errors, "overtook");
}

// Whole microseconds make ties, and every fault above comes in every mixture.
static void random_traces_replay_within_half_a_percent(void **state)
{
    gsl_rng *random = gsl_rng_alloc(gsl_rng_taus2);
#define DRAW(count) ((int)gsl_rng_uniform_int(random, count))
    for (int seed = 1; seed <= 60; seed++) {
        gsl_rng_set(random, (unsigned long)seed);
        start_trace(seed % 2 ? H100 : MI300X);
        double grain_us = seed % 3 ? 1 : 0.137, submit_us = 0, first_us = INFINITY, last_us = 0;
        double starts_us[12] = {0}, ends_us[12] = {0};
        for (int i = 0; i < 200; i++) {
            int stream = DRAW(1 + seed % WW_LENGTH(ends_us));
            submit_us += grain_us * (DRAW(20) ? DRAW(8) : DRAW(900));
            double gap_us = grain_us * (DRAW(10) ? DRAW(4) : DRAW(300) - 50);
            double start_us = ww_max(ww_max(submit_us, ends_us[stream]) + gap_us, submit_us);
            starts_us[stream] = start_us = ww_max(start_us, starts_us[stream]);
            ends_us[stream] = start_us + grain_us * DRAW(150);
            if (!DRAW(8)) {
                call("StreamWaitEvent", submit_us);
            }
            kernel(stream, submit_us, start_us, ends_us[stream], 1 << DRAW(13));
            first_us = ww_min(first_us, start_us);
            last_us = ww_max(last_us, ends_us[stream]);
        }
        double makespan_us = number_at(shared_answer(end_trace()), "makespan_us");
        require(fabs(makespan_us / (last_us - first_us) - 1) < 0.005, "seed %d: %g us for %g", seed,
                makespan_us, last_us - first_us);
    }
    gsl_rng_free(random);
}

static const char *line_with(const char *text, const char *start)
{
    static char line[256];
    assert_contains(text, start);
    const char *inside = strchr(strstr(text, start), '|') + 1;
    snprintf(line, sizeof line, "%.*s", (int)strcspn(inside, "|"), inside);
    return line;
}

static double share_of(const char *line, char mark)
{
    double count = 0;
    for (const char *at = line; *at; at++) {
        count += *at == mark;
    }
    return count / (double)strlen(line);
}

// The example's GPU waits 498 us of 1,000 for the host.
static void a_timeline_has_the_trace_above_and_the_what_if_below(void **state)
{
    need_program("gnuplot");
    const char *path = scratch_path("timeline.txt");
    shared_answer("data/examples/two-streams.json", "--submit-us", "0", "--timeline", path);
    ww_input figure;
    ww_error error;
    require(ww_input_open(&figure, path, path, &error), "%s", error.message);
    assert_contains(figure.buffer, ".. idle: host submission");
    assert_contains(figure.buffer, "submit_us=0");
    assert_near(share_of(line_with(figure.buffer, "Trace: GPU idle"), '.'), 0.5, 0.03);
    assert_near(share_of(line_with(figure.buffer, "Model: GPU idle"), '.'), 0, 0);
    assert_near(share_of(line_with(strstr(figure.buffer, "Model:"), "stream 1"), '%'), 0.5, 0.03);
    ww_input_close(&figure);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(contention_in_the_measured_times_is_not_counted_again),
        cmocka_unit_test(a_kernel_that_others_ran_through_does_not_hold_them_up),
        cmocka_unit_test(a_wait_for_room_is_capacity_and_ends_with_more_room),
        cmocka_unit_test(kernels_of_one_stream_may_overlap),
        cmocka_unit_test(a_wait_with_no_recorded_event_still_orders_its_tasks),
        cmocka_unit_test(a_gap_with_no_cause_is_kept_and_not_blamed_on_packets),
        cmocka_unit_test(a_trace_can_rule_out_the_default_queues),
        cmocka_unit_test(a_false_dependency_in_a_trace_is_not_taken_for_a_true_one),
        cmocka_unit_test(a_replay_that_misses_says_by_how_much_and_why),
        cmocka_unit_test(random_traces_replay_within_half_a_percent),
        cmocka_unit_test(a_timeline_has_the_trace_above_and_the_what_if_below)};
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    json_decref(answers);
    return failed;
}
