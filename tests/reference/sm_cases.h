// Seeded SM problems, each stated twice: for the simulator and for the policies' equations.
#ifndef WW_TESTS_SM_CASES_H
#define WW_TESTS_SM_CASES_H

#include "model/policy/policy.h"
#include "tests/reference/sm_simulator.h"

// Seeds from here on are for fitting, and those below for testing.
enum { FIRST_FITTING_SEED = 100000 };

typedef struct sm_case {
    unsigned long seed;
    ww_sim_machine machine;
    sim_kernel kernel;
} sm_case;

// Slots alone bound the first kind; registers and shared memory, in phases, bound the second.
sm_case scheduler_case(unsigned long seed);
sm_case allocation_case(unsigned long seed);

// What the core model fits to real hardware, fitted here to the simulated SM.
typedef struct simulated_core {
#define FITTED(name, value, help) double name;
#include "tests/reference/sm_fitted.def"
#undef FITTED
} simulated_core;

simulated_core fitted_core(void);

ww_sm_problem problem_of_case(const sm_case *sm, const simulated_core *core);
ww_tenancy tenancy_of_case(const sm_case *sm);

// Both take the policies from the settings. The simulator has no `native`.
ww_sm_state model_case(const sm_case *sm, const simulated_core *core, ww_policy_settings settings);
ww_sim_result simulate_case(const sm_case *sm, const ww_policy_settings *settings);

#endif
