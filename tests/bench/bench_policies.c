// Evaluations a second under each policy, and the equations' lead over the simulator.
#include <stdio.h>

#include "model/timing/execution.h"
#include "tests/reference/sm_contests.h"
#include "tests/support/kernels.h"
#include "tests/support/testing.h"
#include "tests/support/timing.h"

enum { KERNELS = 20, CASES = 20, REPEATS = 200 };

// Every point that launches, of register cap by block size, for kernels that fill an A100.
static double evaluations_per_second(const ww_prepared *kernels, const ww_gpu *gpu,
                                     ww_config config)
{
    double evaluations = 0;
    const double start = cpu_seconds();
    for (int kernel = 0; kernel < KERNELS; kernel++) {
        for (config.regs_cap = 24; config.regs_cap <= 255; config.regs_cap += 8) {
            for (config.block_threads = 32; config.block_threads <= 1024;
                 config.block_threads += 32) {
                ww_prediction prediction;
                ww_evaluate(&kernels[kernel], gpu, &config, &prediction);
                evaluations += prediction.launchable;
            }
        }
    }
    return evaluations / (cpu_seconds() - start);
}

static bool every_policy_is_fast(void)
{
    static ww_prepared kernels[KERNELS];
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    const ww_gpu gpu = gpu_named("a100");
    for (int kernel = 0; kernel < KERNELS; kernel += kernels[kernel].baseline.waves >= 2) {
        const ww_profile profile = any_kernel(random);
        kernels[kernel] = prepared_on(&profile, &gpu, WW_BLIND);
    }
    gsl_rng_free(random);
    bool is_met = true;
    ww_config config;
    ww_config_init(&config);
    ww_policy_settings *policy = &config.policy;
    for (policy->allocation = 0; policy->allocation < WW_ALLOCATION_COUNT; policy->allocation++) {
        for (policy->scheduler = 0; policy->scheduler < WW_SCHEDULER_COUNT; policy->scheduler++) {
            char label[64];
            snprintf(label, sizeof label, "evaluations, %s scheduler, %s allocation",
                     ww_scheduler_names[policy->scheduler], ww_allocation_policy_of(policy)->name);
            is_met &= report_at_least(label, evaluations_per_second(kernels, &gpu, config),
                                      "a second", 50000);
        }
    }
    // Each rewrite alone, and under the costliest of the other policies.
    for (int combined = 0; combined < 2; combined++) {
        policy->scheduler = combined ? WW_SCHEDULER_BAWS : WW_SCHEDULER_NATIVE;
        policy->allocation = combined ? WW_ALLOCATION_ZORUA : WW_ALLOCATION_BLOCK;
        for (policy->execution = WW_EXECUTION_AGGREGATE; policy->execution < WW_EXECUTION_COUNT;
             policy->execution++) {
            char label[64];
            snprintf(label, sizeof label, "evaluations, %s execution%s",
                     ww_execution_policy_of(policy)->name, combined ? ", baws, zorua" : "");
            is_met &= report_at_least(label, evaluations_per_second(kernels, &gpu, config),
                                      "a second", 50000);
        }
    }
    return is_met;
}

// On the cases of the accuracy test, where a simulation is just long enough to settle within 1%.
static bool outruns_simulator(const contest *kind, int entrant)
{
    const ww_policy_settings settings = entrant_settings(kind, entrant);
    const simulated_core core = fitted_core();
    double simulator_seconds = 0;
    double model_seconds = 0;
    for (unsigned long seed = 0; seed < CASES; seed++) {
        const sm_case sm = kind->draw(seed);
        const double start = cpu_seconds();
        simulate_case(&sm, &settings);
        const double middle = cpu_seconds();
        for (int repeat = 0; repeat < REPEATS; repeat++) {
            model_case(&sm, &core, settings);
        }
        simulator_seconds += middle - start;
        model_seconds += (cpu_seconds() - middle) / REPEATS;
    }
    char label[64];
    snprintf(label, sizeof label, "simulator's time over the model's, %s %s",
             entrant_name(kind, entrant), kind->knob);
    return report_at_least(label, simulator_seconds / model_seconds, "times", 1000);
}

// Every lane of every load misses on a line of its own, and the loop outlasts the budget.
static bool simulation_keeps_its_budget(void)
{
    const char *listing =
        write_scratch("columns.csv", "Address,Source\n"
                                     "0x0,\"S2R R0, SR_TID.X\"\n"
                                     "0x10,\"MOV R9, RZ\"\n"
                                     "0x20,\"IMAD.WIDE R4, R0, 0x80, c[0x0][0x160]\"\n"
                                     "0x30,\"LDG.E R11, [R4.64]\"\n"
                                     "0x40,\"IADD3 R4, R4, 0x20000, RZ\"\n"
                                     "0x50,\"IADD3 R9, R9, 0x1, RZ\"\n"
                                     "0x60,\"ISETP.LT.AND P0, PT, R9, 0x4000, PT\"\n"
                                     "0x70,\"@P0 BRA 0x30\"\n"
                                     "0x80,EXIT\n");
    const process_cost cost = cost_of_process((const char *const[]){
        "warpwise", "predict", "--source", listing, "--gpu", "a100", "--grid", "4096", "--block",
        "256", "--args", "buf:2GiB", "--set", "allocation=zorua", "--method", "simulate", NULL});
    return report_at_most("predict --method simulate", cost.cpu_seconds, "CPU seconds", 2) &&
           cost.status == 0;
}

int main(void)
{
    bool is_met = every_policy_is_fast();
    is_met &= simulation_keeps_its_budget();
    const contest *const kinds[] = {&scheduler_contest, &allocation_contest};
    for (size_t i = 0; i < WW_LENGTH(kinds); i++) {
        for (int entrant = 0; entrant < kinds[i]->entrants; entrant++) {
            is_met &= outruns_simulator(kinds[i], entrant);
        }
    }
    return is_met ? 0 : 1;
}
