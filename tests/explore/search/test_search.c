#include "tests/support/testing.h"

#include "explore/search/answer.h"
#include "explore/space/launches.h"
#include "tests/support/kernels.h"

static ww_error error;

// Blind and anchored, on six GPUs; some need many registers, and some spill already.
static ww_prepared_launch random_launch(unsigned long seed)
{
    static const char *const gpus[] = {"v100", "t4", "a100", "rtx3090", "h100", "rtx4090"};
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    gsl_rng_set(random, seed);
    ww_profile profile = any_kernel(random);
    snprintf(profile.device.name, sizeof profile.device.name, "%s", gpus[seed % WW_LENGTH(gpus)]);
    if (profile.launch.block_threads <= 256) {
        profile.launch.regs = 2 * profile.launch.regs - 1;
    }
    if (seed % 4 == 0) {
        profile.count[WW_LOCAL_LOADS] =
            profile.count[WW_INSTRUCTIONS] * 0.05 * gsl_rng_uniform(random);
        profile.count[WW_LOCAL_STORES] = profile.count[WW_LOCAL_LOADS] / 2;
    }
    ww_prepared_launch launch;
    require(ww_launch_prepare(&profile, &(ww_selection){0}, &launch, &error), "%s", error.message);
    if (seed % 5 < 3) {
        profile.measured.time_us =
            launch.prepared.baseline.time_us * (0.7 + gsl_rng_uniform(random));
        ww_launch_free(&launch);
        require(ww_launch_prepare(&profile, &(ww_selection){0}, &launch, &error), "%s",
                error.message);
    }
    require(!launch.profile.problem, "%s", launch.profile.problem);
    gsl_rng_free(random);
    return launch;
}

static ww_space space_of(const char *const *axes, const char *condition)
{
    ww_space space = {0};
    for (; *axes; axes++) {
        require(ww_space_vary(&space, *axes, &error), "%s", error.message);
    }
    require(!condition || ww_space_where(&space, condition, &error), "%s", error.message);
    return space;
}

#define SPACE(condition, ...) space_of((const char *const[]){__VA_ARGS__, NULL}, condition)

// The oracle: every legal point of the space, and the baseline, with no search.
static double least_time_us(const ww_space *space, const ww_prepared_launch *launch)
{
    ww_point point;
    ww_baseline_point(space, launch, &point);
    double least = ww_space_allows(space, launch, &point.scenario, &point.prediction)
                       ? ww_or(point.prediction.time_us, INFINITY)
                       : INFINITY;
    for (uint64_t i = 0; i < ww_space_size(space); i++) {
        if (ww_space_evaluate(space, launch, i, &point.scenario, &point.prediction) &&
            ww_legality_of(launch, &point.scenario).kind == WW_LEGAL) {
            least = fmin(least, point.prediction.time_us);
        }
    }
    return least;
}

static const ww_answer *answer_of(ww_search_problem problem)
{
    static ww_answer answer;
    ww_answer_free(&answer);
    problem.launch_count = problem.launch_count ? problem.launch_count : 1;
    require(ww_answer_find(&problem, 7, &answer, &error), "%s", error.message);
    return &answer;
}

static double best_us(const ww_answer *answer)
{
    require(answer->ranking.count > 0, "nothing is ranked");
    return ww_search_times_us(&answer->search, answer->ranking.candidates[0])[0];
}

// Pruning rests on this.
static void the_model_never_gains_from_a_lower_cap_at_the_same_occupancy(void **state)
{
    for (unsigned long seed = 1; seed <= 120; seed++) {
        ww_prepared_launch launch = random_launch(seed);
        ww_point lower;
        ww_profiled_point(&launch, &lower);
        for (int cap = launch.profile.launch.regs - 1; cap >= 24; cap--) {
            const ww_prediction higher = lower.prediction;
            lower.scenario.config.regs_cap = cap;
            ww_launch_evaluate(&launch, &lower.scenario, &lower.prediction);
            require(lower.prediction.occupancy.warps_per_sm != higher.occupancy.warps_per_sm ||
                        !(lower.prediction.time_us < higher.time_us * (1 - 1e-3)),
                    "kernel %lu takes %g us with %d registers but %g us with one more: spills "
                    "speed it up",
                    seed, lower.prediction.time_us, cap, higher.time_us);
        }
        ww_launch_free(&launch);
    }
}

static void pruned_search_finds_the_exhaustive_optimum(void **state)
{
    enum { KERNELS = 120 };
    static const char *const conditions[] = {NULL, NULL, "block*regs<=20000", "regs%10==0"};
    uint64_t evaluated = 0;
    uint64_t size = 0;
    int missed = 0;
    for (unsigned long seed = 1; seed <= KERNELS; seed++) {
        ww_prepared_launch launch = random_launch(seed);
        ww_space space = SPACE(conditions[seed / 7 % 4], "regs=24:255", "block=32:1024:32");
        const ww_answer *pruned =
            answer_of((ww_search_problem){&space, .launches = &launch, .method = WW_SEARCH_PRUNED});
        const double least_us = least_time_us(&space, &launch);
        const double loss = isfinite(least_us) ? best_us(pruned) / least_us - 1 : 0;
        if (loss > 1e-9) {
            print_error("kernel %lu: %.3g%% slower\n", seed, 100 * loss);
            missed++;
            // The model may gain this much from a lower cap, as the test above allows.
            assert_true(loss < 1e-3);
        }
        evaluated += pruned->search.evaluated;
        size += ww_space_size(&space);
        ww_space_free(&space);
        ww_launch_free(&launch);
    }
    print_message("pruned: %d kernels, %llu of %llu points\n", KERNELS,
                  (unsigned long long)evaluated, (unsigned long long)size);
    assert_true(missed <= KERNELS / 50);
    assert_true(evaluated * 20 < size);
}

static void annealing_comes_close_and_repeats_itself(void **state)
{
    for (unsigned long seed = 1; seed <= 6; seed++) {
        ww_prepared_launch launch = random_launch(seed);
        ww_space space = SPACE(NULL, "regs=24:255:2", "block=32:1024:32", "work=0.05:2:x1.4");
        const ww_search_problem problem = {&space, .launches = &launch, .method = WW_SEARCH_ANNEAL,
                                           .seed = 7};
        const double found_us = best_us(answer_of(problem));
        const uint64_t evaluated = answer_of(problem)->search.evaluated;
        assert_int_equal(answer_of(problem)->search.evaluated, evaluated);
        assert_true(evaluated < ww_space_size(&space) / 3);
        assert_within_share(found_us, least_time_us(&space, &launch), 0.01);
        ww_space_free(&space);
        ww_launch_free(&launch);
    }
}

static void the_ranking_and_the_front_keep_their_promises(void **state)
{
    for (unsigned long seed = 1; seed <= 20; seed++) {
        ww_prepared_launch launch = random_launch(seed);
        ww_space space = SPACE(NULL, "regs=24:255:4", "block=64:1024:64");
        const ww_answer *answer = answer_of((ww_search_problem){&space, .launches = &launch});
        const ww_candidate *all = answer->search.candidates;
        assert_int_equal(answer->search.problem.method, WW_SEARCH_EXHAUSTIVE);
        assert_within_share(best_us(answer), least_time_us(&space, &launch), 1e-8);
        for (size_t i = 1; i < answer->ranking.count; i++) {
            const ww_candidate *before = &all[answer->ranking.candidates[i - 1]];
            const ww_candidate *after = &all[answer->ranking.candidates[i]];
            assert_true(after->group == before->group ? after->loss >= before->loss - 1e-8
                                                      : after->group == WW_GROUP_REWRITE);
        }
        for (size_t i = 0; i < answer->front.count; i++) {
            const ww_candidate *member = &all[answer->front.candidates[i]];
            for (size_t j = 0; j < answer->search.count; j++) {
                assert_false(all[j].group == WW_GROUP_TODAY &&
                             all[j].regs_used <= member->regs_used &&
                             all[j].loss < member->loss - 1e-8);
            }
        }
        assert_near(all[answer->front.candidates[answer->front.count - 1]].loss, 1, 1e-3);
        ww_space_free(&space);
        ww_launch_free(&launch);
    }
}

static void the_baseline_wins_where_every_point_is_worse(void **state)
{
    ww_prepared_launch launch = random_launch(2);
    ww_space space = SPACE(NULL, "work=2,3");
    for (ww_search_method method = 0; method < WW_SEARCH_METHOD_COUNT; method++) {
        const ww_answer *answer =
            answer_of((ww_search_problem){&space, .launches = &launch, .method = method});
        assert_int_equal(answer->ranking.count, 3);
        assert_int_equal(answer->ranking.candidates[0], 0);
    }
    ww_space_free(&space);
    ww_launch_free(&launch);
}

static void the_worst_case_is_least_over_gpus_and_launches(void **state)
{
    enum { CONFIGURATIONS = 29 * 4, GPUS = 3, CASES = 2 * GPUS };
    ww_prepared_launch launches[] = {random_launch(12), random_launch(13)};
    ww_space space = SPACE(NULL, "regs=24:248:8", "block=64:512:x2", "gpu=t4,a100,h100");
    static double times_us[CONFIGURATIONS][CASES];
    double least_us[CASES];
    for (int k = 0; k < CASES; k++) {
        least_us[k] = INFINITY;
        for (int i = 0; i < CONFIGURATIONS; i++) {
            ww_point point;
            ww_space_evaluate(&space, &launches[k / GPUS], (uint64_t)i * GPUS + k % GPUS,
                              &point.scenario, &point.prediction);
            times_us[i][k] = ww_or(point.prediction.time_us, INFINITY);
            least_us[k] = fmin(least_us[k], times_us[i][k]);
        }
    }
    ww_space_free(&space);
    // A shape that neither profile has keeps the baseline out, as the table above does.
    space = SPACE("block_x==8", "regs=24:248:8", "block=8x8,8x16,8x32,8x64", "gpu=t4,a100,h100");
    double least_loss = INFINITY;
    for (int i = 0; i < CONFIGURATIONS; i++) {
        double loss = 0;
        // On each GPU, the two launches count by their time.
        for (int k = 0; k < GPUS; k++) {
            loss = fmax(loss, (times_us[i][k] + times_us[i][GPUS + k]) /
                                  (least_us[k] + least_us[GPUS + k]));
        }
        least_loss = fmin(least_loss, loss);
    }
    for (ww_search_method method = 0; method < WW_SEARCH_METHOD_COUNT; method++) {
        const ww_answer *answer = answer_of((ww_search_problem){&space, 1, launches, 2, method, 1});
        assert_near(answer->search.candidates[answer->ranking.candidates[0]].loss, least_loss,
                    1e-9);
    }
    ww_space_free(&space);
    ww_launch_free(&launches[0]);
    ww_launch_free(&launches[1]);
}

static void the_method_follows_the_size(void **state)
{
    ww_prepared_launch launch = random_launch(3);
    ww_space space = SPACE(NULL, "regs=24:255", "block=32:1024:32", "grid=1x,2x,3x");
    ww_search_problem problem = {&space, .launches = &launch, .launch_count = 1};
    assert_int_equal(answer_of(problem)->search.problem.method, WW_SEARCH_PRUNED);
    assert_true(ww_space_vary(&space, "smem=0:40000", &error));
    assert_int_equal(answer_of(problem)->search.problem.method, WW_SEARCH_ANNEAL);
    ww_search search;
    problem.method = WW_SEARCH_EXHAUSTIVE;
    assert_false(ww_search_run(&problem, &search, &error));
    assert_contains(error.message, "--search anneal");
    ww_search_free(&search);
    ww_space_free(&space);
    ww_launch_free(&launch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_model_never_gains_from_a_lower_cap_at_the_same_occupancy),
        cmocka_unit_test(pruned_search_finds_the_exhaustive_optimum),
        cmocka_unit_test(annealing_comes_close_and_repeats_itself),
        cmocka_unit_test(the_ranking_and_the_front_keep_their_promises),
        cmocka_unit_test(the_baseline_wins_where_every_point_is_worse),
        cmocka_unit_test(the_worst_case_is_least_over_gpus_and_launches),
        cmocka_unit_test(the_method_follows_the_size)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
