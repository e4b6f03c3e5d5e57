// Seeded kernels for the simulated SM: the oracle for the policies' equations.
#ifndef WW_TESTS_SM_SIMULATOR_H
#define WW_TESTS_SM_SIMULATOR_H

#include "model/simulator/setup.h"

// Every warp runs the same program, with its loads and barriers evenly spaced. From one barrier to
// the next, a warp's instruction counts and load latencies are scaled by one random factor.
typedef struct sim_kernel {
    int blocks; // run on this SM
    int warps_per_block;
    int instructions; // of the average warp
    int loads;        // each stops its warp until the data is back
    int barriers;
    double loadless_share;  // of the program, at its end
    double skew;            // that factor is 1 - skew + skew * E, with E exponential
    double dependent_share; // of instructions, those whose result the next one waits for
    int alu_latency_cycles; // and for how long
    int phase_count;
    ww_phase phases[WW_MAX_PHASES];
    double register_accesses; // for each instruction
    double shared_accesses;
} sim_kernel;

// A Fermi-like SM on which only the slots bound occupancy, and a kernel to start from.
ww_sim_machine sim_default_machine(void);
sim_kernel sim_default_kernel(void);

// One block must fit the machine.
ww_sim_result sim_run(const ww_sim_machine *machine, const sim_kernel *kernel, unsigned long seed);

#endif
