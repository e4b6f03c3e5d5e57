// The queue model and its oracle against published counts, hand derivations and invariants.
#include "model/queues/arrivals.h"
#include "model/queues/generate.h"
#include "tests/reference/queue_arrival_simulator.h"
#include "tests/reference/queue_cases.h"
#include "tests/reference/queue_judge.h"
#include "tests/reference/queue_simulator.h"
#include "tests/support/testing.h"

enum { POLICIES = WW_QUEUE_POLICY_COUNT };
static const ww_queue_settings paper = {
    .queues = 128, .slots = 20, .quantum_us = 100, .connections = 8};

static ww_graph graph_of(ww_graph_shape shape, ww_graph_size size, double task_us, double warps)
{
    ww_graph graph = {0};
    ww_error error;
    require(ww_generate_graph(shape, &size, &graph, &error), "%s", error.message);
    for (int i = 0; i < graph.task_count; i++) {
        graph.tasks[i].time_us = task_us;
        graph.tasks[i].warps = warps;
    }
    return graph;
}

// Each method and the oracle must give it.
static void check_makespan(const ww_graph *graph, const ww_queue_settings *settings,
                           ww_queue_policy policy, double expected_us, double share)
{
    ww_queue_settings forced = *settings;
    for (forced.method = WW_METHOD_MODEL; forced.method <= WW_METHOD_SIMULATION; forced.method++) {
        assert_within_share(estimate_of(graph, &forced, policy).makespan_us, expected_us, share);
    }
    assert_within_share(simulate_graph(graph, settings, policy, 1, 40).makespan_us, expected_us,
                        share);
}

// Puthoor et al. leave Cholesky's potrf to the CPU, and out of their counts.
static void generators_give_the_papers_tasks_and_levels(void **state)
{
    static const struct {
        ww_graph_shape shape;
        int tiles, tiles_per_task, tasks, levels;
    } published[] = {{WW_GRAPH_WAVEFRONT, 48, 10, 275, 95},
                     {WW_GRAPH_WAVEFRONT, 48, 20, 165, 95},
                     {WW_GRAPH_WAVEFRONT, 48, 30, 130, 95},
                     {WW_GRAPH_LU, 32, 6, 590, 94},
                     {WW_GRAPH_LU, 32, 9, 362, 94},
                     {WW_GRAPH_LU, 32, 12, 269, 94},
                     {WW_GRAPH_CHOLESKY, 16, 1, 800 + 16, 46},
                     {WW_GRAPH_CHOLESKY, 8, 1, 112 + 8, 22},
                     {WW_GRAPH_CHOLESKY, 6, 1, 50 + 6, 16}};
    for (size_t i = 0; i < WW_LENGTH(published); i++) {
        ww_graph_size size = {published[i].tiles, published[i].tiles_per_task, 0, 0};
        ww_graph graph = graph_of(published[i].shape, size, 1, 0);
        assert_int_equal(graph.task_count, published[i].tasks);
        assert_near(estimate_of(&graph, &paper, WW_QUEUES_QP_IMM).part_us[WW_CAUSE_CRITICAL_PATH],
                    published[i].levels, 0);
        ww_graph_free(&graph);
    }
}

static void a_wavefront_of_single_tiles_has_the_grids_edges(void **state)
{
    ww_graph graph = graph_of(WW_GRAPH_WAVEFRONT, (ww_graph_size){7, 1, 0, 0}, 1, 0);
    assert_int_equal(graph.task_count, 7 * 7);
    assert_int_equal(graph.need_count, 2 * 7 * 6);
    ww_graph_free(&graph);
}

static void a_chain_follows_the_closed_forms(void **state)
{
    ww_graph chain = graph_of(WW_GRAPH_CHAIN, (ww_graph_size){.depth = 95}, 50, 0);
    // A blind rotation keeps a task waiting q (N - H)^2 / 2N on average.
    check_makespan(&chain, &paper, WW_QUEUES_RR_BLIND, 95 * (50 + 100.0 * 108 * 108 / 256), 0.04);
    check_makespan(&chain, &paper, WW_QUEUES_QP_TOUT, (95 - 20) * 100 + 50, 1e-9);
    check_makespan(&chain, &paper, WW_QUEUES_QP_IMM, 95 * 50, 1e-9);
    ww_queue_settings other = paper;
    other.cold_start = true;
    check_makespan(&chain, &other, WW_QUEUES_QP_TOUT, 95 * 100 + 50, 1e-9);
    // On one slot, each swap starts as the task before is dispatched and outlasts it.
    other = (ww_queue_settings){
        .queues = 128, .slots = 1, .quantum_us = 1e6, .swap_us = 70, .packet_us = 4};
    check_makespan(&chain, &other, WW_QUEUES_QP_IMM, 4 + 94 * (70 + 4) + 50, 1e-9);
    ww_graph_free(&chain);
}

// Four streams of 8 tasks on two queues. A stream starts with the last task of the one ahead of it,
// or after that where a queue runs one task at a time.
static void shared_queues_make_false_dependencies(void **state)
{
    ww_graph graph = graph_of(WW_GRAPH_STREAMS, (ww_graph_size){.depth = 8, .width = 4}, 10, 0);
    ww_queue_settings settings = {.queues = 4, .slots = 1, .quantum_us = 1000, .connections = 2};
    check_makespan(&graph, &settings, WW_QUEUES_SHARED, 150, 1e-9);
    ww_queue_estimate estimate = estimate_of(&graph, &settings, WW_QUEUES_SHARED);
    assert_int_equal(estimate.cause, WW_CAUSE_FALSE_DEPENDENCY);
    assert_near(estimate.part_us[WW_CAUSE_FALSE_DEPENDENCY], 70, 1e-9);
    settings.barrier_bit = true;
    check_makespan(&graph, &settings, WW_QUEUES_SHARED, 160, 1e-9);
    // With one slot, the second queue waits out the first one's quantum.
    settings.shared_rotates = true;
    check_makespan(&graph, &settings, WW_QUEUES_SHARED, 1160, 1e-9);
    assert_int_equal(estimate_of(&graph, &settings, WW_QUEUES_SHARED).cause,
                     WW_CAUSE_QUEUE_MAPPING);
    ww_graph_free(&graph);
}

// Of four branches of 30 warps in 100, the last has 10 for a task's time, then all 30.
static void a_task_runs_on_the_room_that_is_left(void **state)
{
    ww_graph graph = graph_of(WW_GRAPH_FORK_JOIN, (ww_graph_size){.depth = 1, .width = 4}, 30, 30);
    ww_queue_settings settings = paper;
    settings.capacity_warps = 100;
    check_makespan(&graph, &settings, WW_QUEUES_QP_IMM, 30 + (30 + 20) + 30, 1e-9);
    assert_int_equal(estimate_of(&graph, &settings, WW_QUEUES_QP_IMM).cause, WW_CAUSE_CAPACITY);
    ww_graph_free(&graph);
}

static void check_sanity(const queue_case *c, ww_queue_policy policy)
{
    ww_queue_estimate e = estimate_of(&c->graph, &c->settings, policy);
    double sum_us = 0, work = 0;
    for (int cause = 0; cause < WW_QUEUE_CAUSE_COUNT; cause++) {
        require(e.part_us[cause] >= 0, "a negative part on %s", c->text);
        sum_us += e.part_us[cause];
    }
    assert_within_share(sum_us, e.makespan_us, 1e-9);
    require(e.idle_share >= 0 && e.idle_share < 1 && e.mean_wait_us <= e.max_wait_us + 1e-6, "%s",
            c->text);
    double *path_us = calloc((size_t)c->graph.task_count, sizeof *path_us);
    require(path_us, "out of memory");
    for (int i = 0; i < c->graph.task_count; i++) {
        for (int k = c->graph.first_need[i]; k < c->graph.first_need[i + 1]; k++) {
            path_us[i] = fmax(path_us[i], path_us[c->graph.needs[k]]);
        }
        path_us[i] += c->graph.tasks[i].time_us;
        work += c->graph.tasks[i].time_us * c->graph.tasks[i].warps;
        require(e.makespan_us >= path_us[i], "below the critical path on %s", c->text);
    }
    free(path_us);
    require(e.makespan_us >= ww_ratio(work, c->settings.capacity_warps) * (1 - 1e-9),
            "%s beats the GPU's capacity on %s", ww_queue_policy_names[policy], c->text);
}

static void no_makespan_is_below_the_critical_path_or_the_work(void **state)
{
    for (unsigned long seed = 1; seed <= 300; seed++) {
        queue_case c = draw_queue_case(seed % 3, seed);
        c.settings.method = seed % 4 ? WW_METHOD_MODEL : WW_METHOD_SIMULATION;
        for (int policy = 0; policy < POLICIES; policy++) {
            check_sanity(&c, policy);
        }
        ww_graph_free(&c.graph);
    }
}

static void with_no_more_queues_than_slots_mapping_costs_nothing(void **state)
{
    for (unsigned long seed = 1; seed <= 150; seed++) {
        queue_case c = draw_queue_case(seed % 2, seed);
        c.settings.queues = 1 + (int)seed % c.settings.slots;
        ww_queue_settings free_of_the_rest = c.settings;
        free_of_the_rest.packet_us = free_of_the_rest.capacity_warps = 0;
        for (int policy = WW_QUEUES_RR_BLIND; policy < POLICIES; policy++) {
            assert_near(estimate_of(&c.graph, &c.settings, policy).part_us[WW_CAUSE_QUEUE_MAPPING],
                        0, 0);
            ww_queue_estimate e = estimate_of(&c.graph, &free_of_the_rest, policy);
            assert_within_share(e.makespan_us, e.part_us[WW_CAUSE_CRITICAL_PATH], 1e-12);
            assert_near(e.idle_share, 0, 1e-9);
        }
        ww_graph_free(&c.graph);
    }
}

static void a_system_that_keeps_up_or_collapses_has_two_outcomes(void **state)
{
    ww_graph graph = graph_of(WW_GRAPH_FORK_JOIN, (ww_graph_size){.depth = 36, .width = 10}, 14, 0);
    ww_queue_settings settings = {
        .queues = 10, .slots = 2, .quantum_us = 461, .packet_us = 1, .swap_us = 10};
    int flagged = 0;
    for (int interval_us = 3; interval_us <= 24; interval_us += 3) {
        for (int i = 0; i < graph.task_count; i++) {
            graph.tasks[i].submit_us = i * interval_us;
        }
        ww_queue_estimate e = estimate_of(&graph, &settings, WW_QUEUES_RR_IMM);
        double truth_us = simulate_graph(&graph, &settings, WW_QUEUES_RR_IMM, 1, 100).makespan_us;
        if (e.outcomes.slow_share > 0) {
            flagged++;
            assert_true(truth_us >= e.outcomes.fastest_us && truth_us <= e.outcomes.slowest_us);
        } else {
            assert_true(larger_ratio(e.makespan_us, truth_us) <= 1.1);
        }
        assert_true(interval_us > 3 || e.cause == WW_CAUSE_QUEUE_MAPPING);
    }
    assert_in_range(flagged, 1, 4);
    ww_graph_free(&graph);
}

// A second of task is a billion ticks, through which the rotation only repeats itself.
static void a_simulation_skips_idle_ticks_or_hands_over_to_the_model(void **state)
{
    ww_graph chain = graph_of(WW_GRAPH_CHAIN, (ww_graph_size){.depth = 50}, 1e6, 0);
    ww_queue_settings settings = {
        .queues = 16, .slots = 2, .quantum_us = 0.001, .method = WW_METHOD_SIMULATION};
    for (ww_queue_policy p = WW_QUEUES_RR_BLIND; p < WW_QUEUE_POLICY_COUNT; p++) {
        ww_queue_estimate e = estimate_of(&chain, &settings, p);
        assert_true(e.placements > 0);
        assert_near(e.makespan_us, 50e6, 50 * 16 * 0.001);
    }
    ww_graph_free(&chain);
    chain = graph_of(WW_GRAPH_CHAIN, (ww_graph_size){.depth = 3000}, 50, 0);
    settings = (ww_queue_settings){.queues = 65536, .slots = 2, .quantum_us = 100};
    ww_queue_estimate e = estimate_of(&chain, &settings, WW_QUEUES_RR_BLIND);
    assert_true(e.placements == 0 && !e.is_validated);
    assert_within_share(e.makespan_us, 3000 * 100.0 * 65536 / 2, 0.01);
    ww_graph_free(&chain);
}

static void a_graph_that_is_too_large_is_refused_by_its_count(void **state)
{
    static const struct {
        ww_graph_shape shape;
        ww_graph_size size;
        const char *count;
    } graphs[] = {{WW_GRAPH_WAVEFRONT, {100000, 1, 0, 0}, " 10000000000 "}, // n^2
                  {WW_GRAPH_LU, {1000, 1, 0, 0}, " 333833500 "},       // n (n + 1) (2n + 1) / 6
                  {WW_GRAPH_CHOLESKY, {1000, 0, 0, 0}, " 167167000 "}, // n (n + 1) (n + 2) / 6
                  {WW_GRAPH_FORK_JOIN, {0, 0, 10000, 9999}, " 100000001 "},
                  {WW_GRAPH_STREAMS, {0, 0, 10000000, 10000000}, " 100000000000000 "}};
    for (size_t i = 0; i < WW_LENGTH(graphs); i++) {
        ww_graph graph = {0};
        ww_error error;
        assert_false(ww_generate_graph(graphs[i].shape, &graphs[i].size, &graph, &error));
        assert_contains(error.message, graphs[i].count);
        assert_null(graph.tasks);
    }
}

static void one_queue_of_requests_follows_pollaczek_and_khinchine(void **state)
{
    ww_queue_settings settings = {.queues = 1, .slots = 1, .quantum_us = 100, .connections = 1};
    ww_arrivals arrivals = {.rate_per_s = 5000, .time_us = 100};
    ww_arrival_estimate e = ww_estimate_arrivals(&arrivals, &settings, WW_QUEUES_SHARED);
    assert_near(e.load, 0.5, 1e-12);
    assert_near(e.mean_wait_us, 50, 1e-9);
    assert_within_share(
        simulate_arrivals(&arrivals, &settings, WW_QUEUES_SHARED, 1, 100000).mean_us, 50, 0.04);
}

static void a_rotation_serves_each_queue_for_its_share_of_the_slots(void **state)
{
    ww_arrivals arrivals = {.rate_per_s = 1, .time_us = 1};
    ww_arrival_estimate e = ww_estimate_arrivals(&arrivals, &paper, WW_QUEUES_RR_BLIND);
    assert_within_share(e.unstable_rate_per_s, 20e6, 1e-12);
    assert_within_share(e.mean_wait_us, 100.0 * 108 * 108 / 256, 0.01);
    double earlier_us = 0;
    for (int percent = 1; percent < 100; percent += 14) {
        arrivals.rate_per_s = 0.2e6 * percent;
        e = ww_estimate_arrivals(&arrivals, &paper, WW_QUEUES_RR_BLIND);
        assert_true(e.mean_wait_us > earlier_us && e.p99_wait_us > e.p95_wait_us);
        earlier_us = e.mean_wait_us;
    }
    arrivals.rate_per_s = 20e6;
    assert_false(
        ww_known(ww_estimate_arrivals(&arrivals, &paper, WW_QUEUES_RR_BLIND).mean_wait_us));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(generators_give_the_papers_tasks_and_levels),
        cmocka_unit_test(a_wavefront_of_single_tiles_has_the_grids_edges),
        cmocka_unit_test(a_chain_follows_the_closed_forms),
        cmocka_unit_test(shared_queues_make_false_dependencies),
        cmocka_unit_test(a_task_runs_on_the_room_that_is_left),
        cmocka_unit_test(no_makespan_is_below_the_critical_path_or_the_work),
        cmocka_unit_test(with_no_more_queues_than_slots_mapping_costs_nothing),
        cmocka_unit_test(a_system_that_keeps_up_or_collapses_has_two_outcomes),
        cmocka_unit_test(a_simulation_skips_idle_ticks_or_hands_over_to_the_model),
        cmocka_unit_test(a_graph_that_is_too_large_is_refused_by_its_count),
        cmocka_unit_test(one_queue_of_requests_follows_pollaczek_and_khinchine),
        cmocka_unit_test(a_rotation_serves_each_queue_for_its_share_of_the_slots),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
