// A seeded, cycle-by-cycle simulator of one SM: the oracle for the policies' equations.
// It shares no equation with them.
#ifndef WW_TESTS_SM_SIMULATOR_H
#define WW_TESTS_SM_SIMULATOR_H

#include "model/policy/policy.h"

enum { SIM_MAX_WARPS = 64, SIM_MAX_BLOCKS = 32, SIM_MAX_SCHEDULERS = 4, SIM_MAX_PHASES = 8 };

typedef enum sim_allocation { SIM_BY_BLOCK, SIM_BY_WARP, SIM_ZORUA } sim_allocation;

typedef struct sim_phase {
    double share;   // of the instructions; phases run once, in order
    int regs;       // a thread
    int smem_bytes; // a block
} sim_phase;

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
    int phase_count;        // static allocation holds the largest need of any phase
    sim_phase phases[SIM_MAX_PHASES];
    double register_accesses; // for each instruction
    double shared_accesses;
} sim_kernel;

typedef struct sim_zorua {
    int logical_warps;
    int logical_blocks;
    int regs_unit; // a thread
    int smem_unit_bytes;
    int table_cycles;     // added to each dependent instruction
    double threshold;     // at the start: the swap space allowed, as a share of each resource
    double step;          // by which an epoch moves it
    double max_threshold; // it stays between 0 and this
    int deadband_cycles;
    int epoch_cycles;
    double swap_heat;     // accesses to a swapped word, over those to the average word
    int swap_cache_bytes; // swapped state beyond this goes through the memory queue
    int swap_hit_cycles;
    double swap_service_cycles; // there
} sim_zorua;

typedef struct sim_machine {
    int schedulers;  // each issues one instruction a cycle, from its own warps
    int fetch_ports; // each fills one warp's empty two-entry buffer a cycle; 0: buffers never empty
    int alu_latency_cycles;
    int memory_latency_cycles;    // after the request leaves the queue
    double memory_service_cycles; // first come, first served
    int barrier_cycles;
    int refill_cycles; // from a block's arrival until its warps may start
    int warp_slots;
    int block_slots;
    int regs; // a lane: the register file's words over 32
    int smem_bytes;
    ww_scheduler scheduler;
    int group_warps;
    sim_allocation allocation;
    sim_zorua zorua;
} sim_machine;

// All but `cycles` cover the steady state: from when a fifth of the blocks have ended until the
// last one arrives. A grid too small for that is measured whole.
typedef struct sim_result {
    double cycles; // of the whole grid
    double instructions_per_cycle;
    double resident_warps;   // that hold resources; by block, these include finished ones
    double barrier_share;    // of their cycles
    double exit_share;       // finished, and held until the block ends
    double phase_divergence; // mean of sum(T_max - T_i) / (w T_max) over stretches between barriers
    double threshold;        // Zorua's, averaged over time
    double swap_accesses;    // for each instruction
} sim_result;

// A Fermi-like SM on which only the slots bound occupancy, and a kernel to start from.
sim_machine sim_default_machine(void);
sim_kernel sim_default_kernel(void);

// One block must fit the machine.
sim_result sim_run(const sim_machine *machine, const sim_kernel *kernel, unsigned long seed);

#endif
