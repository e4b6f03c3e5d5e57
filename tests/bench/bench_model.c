// Full evaluations a second on one core, beside the mean-value solve that they cannot beat.
#include "model/solver/network.h"
#include "tests/support/kernels.h"
#include "tests/support/timing.h"

enum { KERNELS = 50, SOLVES = 400000, WARPS = 48, ROUNDS = 5 };

static double solves_per_second(void)
{
    ww_network network = {
        .schedulers = 4, .alone_cycles = 20, .service_cycles = {1, 0.2, 0.3, 0.4}};
    ww_curve curve;
    const double start = cpu_seconds();
    for (int solve = 0; solve < SOLVES; solve++) {
        ww_solve_network(&network, WARPS, &curve);
        network.alone_cycles = 20 + curve.rate[WARPS];
    }
    return SOLVES / (cpu_seconds() - start);
}

// Every point that launches, of register cap by block size, for kernels that fill an A100.
static double evaluations_per_second(void)
{
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    const ww_gpu gpu = gpu_named("a100");
    double evaluations = 0;
    double seconds = 0;
    for (int kernel = 0; kernel < KERNELS;) {
        ww_profile profile = any_kernel(random);
        profile.measured.time_us = 1.2 * prepared_on(&profile, &gpu, WW_BLIND).baseline.time_us;
        const ww_prepared prepared = prepared_on(&profile, &gpu, WW_ANCHORED);
        if (prepared.baseline.waves < 2) {
            continue;
        }
        kernel++;
        ww_config config;
        ww_config_init(&config);
        const double start = cpu_seconds();
        for (config.regs_cap = 24; config.regs_cap <= 255; config.regs_cap++) {
            for (config.block_threads = 32; config.block_threads <= 1024;
                 config.block_threads += 32) {
                ww_prediction prediction;
                ww_evaluate(&prepared, &gpu, &config, &prediction);
                evaluations += prediction.launchable;
            }
        }
        seconds += cpu_seconds() - start;
    }
    gsl_rng_free(random);
    return evaluations / seconds;
}

int main(void)
{
    double solves = 0;
    double evaluations = 0;
    for (int round = 0; round < ROUNDS; round++) {
        solves = ww_max(solves, solves_per_second());
        evaluations = ww_max(evaluations, evaluations_per_second());
    }
    report_figure("bare mean-value solves, 48 warps", solves, "a second");
    bool is_met = report_at_least("full evaluations on one core", evaluations, "a second", 200000);
    is_met &= report_at_least("  over the bare rate", 100 * evaluations / solves, "%", 25);
    return is_met ? 0 : 1;
}
