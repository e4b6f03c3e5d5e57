// `warpwise queues`, as a user runs it.
#include <stdio.h>

#include "model/base/numbers.h"
#include "tests/support/testing.h"

#define STENCIL "data/examples/stencil.ini"
#define TRACE "data/examples/two-streams.json"

static json_t *answers;

// The result lasts until the next call.
static const json_t *keep(json_t *document)
{
    json_decref(answers);
    answers = document;
    return json_array_get(answers, 0);
}
#define first_answer(...) keep(warpwise_json("queues", "--json", __VA_ARGS__))

static const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    require(text, "no text at '%s'", key);
    return text;
}

static void check_failure(const ww_process_result *result, int status, const char *part)
{
    assert_int_equal(result->status, status);
    assert_contains(result->errors, part);
    assert_string_equal(result->output, "");
}

static void without_a_gpu_the_five_time_sliced_policies_are_reported(void **state)
{
    static const char *const names[] = {"rr-blind", "rr-tout", "rr-imm", "qp-tout", "qp-imm"};
    const json_t *first =
        first_answer("--graph", "wavefront", "--tiles", "48", "--tiles-per-task", "30", "--task-us",
                     "50", "--queues", "128", "--slots", "20", "--quantum-us", "0.1ms");
    assert_int_equal(json_array_size(answers), 5);
    for (size_t i = 0; i < 5; i++) {
        assert_string_equal(text_at(json_array_get(answers, i), "policy"), names[i]);
    }
    assert_string_equal(text_at(first, "cause"), "queue_mapping");
    assert_contains(text_at(first, "advice"), "--queues 20");
    assert_true(json_is_null(json_object_get(first, "applies")));
    assert_near(number_at(json_array_get(answers, 3), "makespan_us"), 75 * 100 + 50, 1e-6);
    assert_near(number_at(json_array_get(answers, 4), "makespan_us"), 95 * 50, 1e-6);
    assert_near(number_at(json_array_get(answers, 4), "idle_share"), 0, 1e-9);
}

// 32 streams of 8 tasks of 20 us: four streams to a queue, each overlapping the one before by a
// task.
static void a_gpu_says_which_mechanism_applies_and_what_to_set(void **state)
{
    const json_t *shared =
        first_answer("--graph", "streams", "--width", "32", "--task-us", "20", "--gpu", "h100");
    assert_true(json_is_true(json_object_get(shared, "applies")));
    assert_true(json_is_false(json_object_get(json_array_get(answers, 1), "applies")));
    assert_near(number_at(shared, "makespan_us"), (4 * 7 + 1) * 20, 1e-6);
    assert_contains(text_at(shared, "advice"),
                    "CUDA_DEVICE_MAX_CONNECTIONS=32 for a makespan of 160");

    shared =
        first_answer("--graph", "streams", "--width", "32", "--task-us", "20", "--gpu", "mi210");
    assert_near(number_at(shared, "makespan_us"), 8 * 8 * 20, 1e-6);
    assert_contains(text_at(shared, "advice"), "GPU_MAX_HW_QUEUES=");
    assert_contains(run_warpwise("queues", "--graph", "streams", "--width", "32", "--gpu", "mi210",
                                 "--connections", "32")
                        ->output,
                    "outnumber the slots");
}

static void the_limits_of_a_real_gpu_are_stated(void **state)
{
    const json_t *shared =
        first_answer("--graph", "streams", "--width", "64", "--gpu", "h100", "--connections", "64");
    char *notes = json_dumps(json_object_get(shared, "assumptions"), 0);
    assert_contains(notes, "at most 32 connections");
    assert_contains(notes, "--packet-us");
    free(notes);
    shared = first_answer("--rate", "1e6", "--gpu", "h100");
    assert_contains(text_at(shared, "advice"), "CUDA_DEVICE_MAX_CONNECTIONS towards 32;");
    shared = first_answer("--rate", "1e6", "--gpu", "h100", "--connections", "32");
    assert_contains(text_at(shared, "advice"), "not to be had");
}

static void a_kernels_what_if_carries_through_to_the_makespan(void **state)
{
    double base_us = number_at(keep(warpwise_json("predict", STENCIL, "--json")), "time_us");
    double small_us =
        number_at(keep(warpwise_json("predict", STENCIL, "--block", "32", "--json")), "time_us");
    assert_true(small_us > base_us * 1.01);
    assert_within_share(number_at(first_answer("--graph", "chain", "--depth", "5", "--profile",
                                               STENCIL, "--block", "32"),
                                  "makespan_us"),
                        5 * small_us, 1e-9);
    // The kernel fills the GPU, so three streams of it take turns.
    const json_t *answer =
        first_answer("--graph", "streams", "--width", "3", "--depth", "2", "--profile", STENCIL);
    assert_within_share(number_at(answer, "makespan_us"), 6 * base_us, 1e-9);
    assert_string_equal(text_at(answer, "cause"), "capacity");
    // In a trace it scales the measured 200 us, after a copy of 100.
    answer = first_answer(TRACE, "--profile", STENCIL, "--block", "32");
    assert_within_share(number_at(answer, "critical_path_us"), 100 + 2 * 200 * small_us / base_us,
                        1e-9);
    answer = first_answer("data/examples/pipeline.graph", "--block", "2048");
    assert_true(json_is_false(json_object_get(answer, "launchable")));
    assert_true(json_is_null(json_object_get(answer, "makespan_us")));
}

static void the_method_is_chosen_and_named(void **state)
{
#define COLLAPSING                                                                                 \
    "--graph", "fork-join", "--width", "10", "--depth", "36", "--task-us", "14", "--queues", "10", \
        "--slots", "2", "--quantum-us", "461", "--packet-us", "1", "--swap-us", "10", "--policy",  \
        "rr-imm", "--submit-us"
    const json_t *answer = first_answer(COLLAPSING, "3");
    assert_string_equal(text_at(answer, "method"), "simulation");
    assert_within_share(number_at(answer, "makespan_us"), 178852, 0.08); // the oracle's
    answer = first_answer(COLLAPSING, "6");
    assert_true(json_is_true(json_object_get(answer, "two_outcomes")));
    assert_true(number_at(answer, "makespan_high_us") > 10 * number_at(answer, "makespan_low_us"));
    assert_contains(run_warpwise("queues", COLLAPSING, "6")->output, "placements are fast");
    assert_contains(run_warpwise("queues", COLLAPSING, "3", "--method", "model")->output,
                    "outside the range");
    answer = first_answer("--graph", "wavefront", "--tiles", "48", "--tiles-per-task", "10");
    assert_string_equal(text_at(answer, "method"), "model");
}

static void options_hold_over_a_graph_files_settings(void **state)
{
    const char *path = write_scratch(
        "own.graph",
        "[settings]\ngraph = chain\ndepth = 3\npacket-us = 1\n[kernel task]\ntime_us = 9\n");
    assert_near(number_at(first_answer(path, "--queues", "4"), "makespan_us"), 30, 1e-9);
    assert_near(number_at(first_answer(path, "--queues", "4", "--depth", "4"), "makespan_us"), 40,
                1e-9);
    check_failure(run_warpwise("queues", write_scratch("bad.graph", "\nqueus = 4\n")), 1,
                  "bad.graph:2: unknown knob 'queus'; the nearest is 'queues'");
}

static void a_trace_is_diagnosed_and_its_replay_is_not_called_accuracy(void **state)
{
    assert_string_equal(text_at(first_answer(TRACE), "cause"), "host_submission");
    assert_near(number_at(first_answer(TRACE, "--submit-us", "0"), "makespan_us"),
                100 + 2 * 200 + 2 * 2, 1e-9);
    assert_contains(text_at(first_answer(TRACE), "replay"), "no evidence of accuracy");
}

// The counts are from a plain tally of each file's GPU events.
static void each_real_trace_is_read_and_diagnosed(void **state)
{
    static const struct {
        const char *path;
        int tasks, streams;
        const char *note;
    } traces[] = {
        {"kineto-hta/amd_trace__mi250_minitoy_train_ROCm6_2_kineto.json.gz", 16, 1,
         "no launch shape"},
        {"kineto-hta/critical_path__alexnet__benchmark_result_2869224_1695835535_trace.json.gz", 98,
         2, "synchronising"},
        {"kineto-hta/critical_path__cuda_event_sync_multi_stream__event_sync_trace.json.gz", 6, 3,
         "A100"},
        {"kineto-hta/timeline_analysis__sampled_rank-0.json.gz", 1204, 5, "names no GPU"},
        {"nsight-systems/four-streams.sqlite", 16, 4, "RTX 4090"}};
    for (size_t i = 0; i < WW_LENGTH(traces); i++) {
        char relative[256];
        snprintf(relative, sizeof relative, "traces/%s", traces[i].path);
        const char *path = need_corpus(relative);
        const json_t *answer = first_answer(path);
        assert_near(number_at(answer, "tasks"), traces[i].tasks, 0);
        assert_near(number_at(answer, "streams"), traces[i].streams, 0);
        assert_string_equal(text_at(answer, "cause"), "host_submission");
        assert_within_share(number_at(answer, "makespan_us"), number_at(answer, "trace_span_us"),
                            0.02);
        assert_contains(run_warpwise("queues", path)->output, traces[i].note);
    }
}

static void open_arrivals_give_the_load_and_the_unstable_rate(void **state)
{
    const json_t *shared =
        first_answer("--rate", "20000", "--task-us", "200", "--queues", "32", "--gpu", "h100");
    assert_near(number_at(shared, "unstable_rate"), 8 / 200e-6, 1e-6);
    assert_near(number_at(shared, "mean_wait_us"), 100, 1e-6); // M/D/1 at half load
    assert_contains(text_at(shared, "advice"), "CUDA_DEVICE_MAX_CONNECTIONS");
    shared = first_answer("--rate", "50000", "--task-us", "200", "--queues", "32", "--gpu", "h100");
    assert_true(json_is_null(json_object_get(shared, "mean_wait_us")));
    assert_contains(text_at(shared, "diagnosis"), "Unstable");
}

static void a_sweep_has_a_row_for_each_point_and_policy(void **state)
{
    const char *database = scratch_path("queues.db");
    for (int again = 0; again < 2; again++) {
        assert_int_equal(run_warpwise("queues", "--graph", "chain", "--depth", "30", "--vary",
                                      "queues=4:128:x2", "--vary", "task-us=1x,2x", "--db",
                                      database)
                             ->status,
                         0);
    }
    const char *query =
        "SELECT count(*) AS n, count(DISTINCT queues) AS q, max(task_us) AS t, sum(queues <= slots "
        "AND makespan_us = 30 * task_us) AS ideal FROM queue_results";
    const json_t *row = keep(warpwise_json("query", "--db", database, "--json", query));
    assert_near(number_at(row, "n"), 6 * 2 * 5, 0);
    assert_near(number_at(row, "q"), 6, 0);
    assert_near(number_at(row, "t"), 100, 0);
    assert_near(number_at(row, "ideal"), 3 * 2 * 5, 0);
}

static void bad_requests_are_refused_with_the_cause(void **state)
{
    check_failure(run_warpwise("queues"), 2, "--graph");
    check_failure(run_warpwise("queues", "--graph", "wavfront"), 1, "wavefront");
    check_failure(run_warpwise("queues", "--graph", "lu", "--queues", "0"), 1, "out of range");
    check_failure(run_warpwise("queues", "--graph", "lu", "--tiles", "5000"), 1, "at most 1024");
    check_failure(run_warpwise("queues", "--graph", "lu", "--regs", "32"), 1, "--profile");
    check_failure(run_warpwise("queues", "--graph", "lu", TRACE), 1, "tasks of its own");
    check_failure(run_warpwise("queues", "--rate", "1", "--policy", "qp-imm"), 1,
                  "shared and rr-blind");
    check_failure(run_warpwise("queues", TRACE, "--device", "3"), 1, "no events on device 3");
    check_failure(run_warpwise("queues", TRACE, "--profile", "data/examples/gemm.ini"), 1,
                  "no kernel in");
    assert_contains(run_warpwise("queues", "--graph", "lu", "--width", "3")->errors,
                    "width has no effect");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_a_gpu_the_five_time_sliced_policies_are_reported),
        cmocka_unit_test(a_gpu_says_which_mechanism_applies_and_what_to_set),
        cmocka_unit_test(the_limits_of_a_real_gpu_are_stated),
        cmocka_unit_test(a_kernels_what_if_carries_through_to_the_makespan),
        cmocka_unit_test(the_method_is_chosen_and_named),
        cmocka_unit_test(options_hold_over_a_graph_files_settings),
        cmocka_unit_test(a_trace_is_diagnosed_and_its_replay_is_not_called_accuracy),
        cmocka_unit_test(each_real_trace_is_read_and_diagnosed),
        cmocka_unit_test(open_arrivals_give_the_load_and_the_unstable_rate),
        cmocka_unit_test(a_sweep_has_a_row_for_each_point_and_policy),
        cmocka_unit_test(bad_requests_are_refused_with_the_cause),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    json_decref(answers);
    return failed;
}
