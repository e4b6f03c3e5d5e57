#include <gsl/gsl_randist.h>

#include "model/solver/barriers.h"
#include "tests/support/testing.h"

enum { MOST_BLOCKS = 8, MOST_WARPS = 32 };

typedef struct block {
    double work_left[MOST_WARPS];
    int running;
    double pause_left;
} block;

static void start_phase(block *started, const ww_block_cycle *cycle, gsl_rng *random)
{
    started->running = cycle->warps_per_block;
    for (int warp = 0; warp < started->running; warp++) {
        started->work_left[warp] = cycle->phase_instructions *
                                   (1 - cycle->skew + gsl_ran_exponential(random, cycle->skew));
    }
}

static void advance(block *moved, double cycles, double speed, const ww_block_cycle *cycle,
                    gsl_rng *random)
{
    if (moved->running == 0) {
        moved->pause_left -= cycles;
    } else {
        moved->pause_left = cycle->pause_cycles;
    }
    for (int warp = moved->running - 1; warp >= 0; warp--) {
        moved->work_left[warp] -= cycles * speed;
        if (moved->work_left[warp] < 1e-9) {
            moved->work_left[warp] = moved->work_left[--moved->running];
        }
    }
    if (moved->running == 0 && moved->pause_left < 1e-9) {
        start_phase(moved, cycle, random);
    }
}

// Running warps share the curve's rate equally; each block waits for its last and then pauses.
static ww_block_flow simulate(const ww_block_cycle *cycle, const ww_curve *curve, gsl_rng *random)
{
    const int count = (int)cycle->blocks;
    block blocks[MOST_BLOCKS] = {0};
    ww_block_flow sums = {0};
    double time = 0;
    for (int event = 0; event < 60000; event++) {
        int running = 0;
        for (int b = 0; b < count; b++) {
            running += blocks[b].running;
        }
        const double speed = running ? curve->rate[running] / running : 0;
        double step = INFINITY;
        for (int b = 0; b < count; b++) {
            step = blocks[b].running ? step : fmin(step, blocks[b].pause_left);
            for (int warp = 0; warp < blocks[b].running; warp++) {
                step = fmin(step, blocks[b].work_left[warp] / speed);
            }
        }
        time += step;
        sums.rate += step * curve->rate[running];
        sums.running_warps += step * running;
        for (int b = 0; b < count; b++) {
            advance(&blocks[b], step, speed, cycle, random);
        }
    }
    return (ww_block_flow){.rate = sums.rate / time, .running_warps = sums.running_warps / time};
}

static void compare_on_random_blocks(double most_pause_cycles, double tolerance)
{
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    for (int trial = 0; trial < 20; trial++) {
        const int warps = 2 << gsl_rng_uniform_int(random, 4);
        const ww_block_cycle cycle = {.blocks = 1 + (int)gsl_rng_uniform_int(random, 4),
                                      .warps_per_block = warps,
                                      .phase_instructions = 100,
                                      .skew = gsl_ran_flat(random, 0.2, 1),
                                      .pause_cycles = gsl_ran_flat(random, 0, most_pause_cycles)};
        const double knee = gsl_ran_flat(random, 0.2, 1) * cycle.blocks * warps;
        ww_curve curve = {0};
        for (int n = 0; n <= cycle.blocks * warps; n++) {
            curve.rate[n] = fmin(n, knee);
        }
        const ww_block_flow flow = ww_solve_blocks(&cycle, &curve);
        const ww_block_flow simulated = simulate(&cycle, &curve, random);
        assert_within_share(flow.rate, simulated.rate, tolerance);
        assert_within_share(flow.running_warps, simulated.running_warps, tolerance);
    }
    gsl_rng_free(random);
}

static void equals_a_simulation_without_pauses(void **state)
{
    compare_on_random_blocks(0, 0.02);
}

static void follows_a_simulation_with_pauses(void **state)
{
    compare_on_random_blocks(150, 0.06);
}

static void last_of_four_exponentials_is_the_harmonic_number(void **state)
{
    assert_near(ww_last_arrival(4, 1), 25.0 / 12, 1e-12);
    assert_near(ww_last_arrival(1, 0.7), 1, 1e-12);
    assert_near(ww_last_arrival(32, 0), 1, 1e-12);
}

static void survives_pauses_that_dwarf_the_work(void **state)
{
    const ww_block_cycle cycle = {
        .blocks = 200, .warps_per_block = 1, .phase_instructions = 1, .pause_cycles = 1e9};
    ww_curve curve;
    for (int n = 0; n <= 200; n++) {
        curve.rate[n] = n;
    }
    assert_within_share(ww_solve_blocks(&cycle, &curve).rate, 200 / (1e9 + 1), 1e-9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equals_a_simulation_without_pauses),
        cmocka_unit_test(follows_a_simulation_with_pauses),
        cmocka_unit_test(last_of_four_exponentials_is_the_harmonic_number),
        cmocka_unit_test(survives_pauses_that_dwarf_the_work)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
