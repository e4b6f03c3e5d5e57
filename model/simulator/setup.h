// A cycle-by-cycle simulator of one SM, which shares no equation with the model. Its programs are
// real traces (replay.h) or, in the tests, seeded kernels.
#ifndef WW_MODEL_SIMULATOR_SETUP_H
#define WW_MODEL_SIMULATOR_SETUP_H

#include "model/policy/policy.h"

enum {
    WW_SIM_MAX_WARPS = 64,
    WW_SIM_MAX_BLOCKS = 32,
    WW_SIM_MAX_SCHEDULERS = 4,
    WW_SIM_BUFFERED = 2 // instructions that one fetch brings a warp
};

typedef struct ww_sim ww_sim;

// What a warp does with an issue slot.
typedef struct ww_sim_program {
    void (*start)(ww_sim *sm, int warp);
    // The warp stays ready unless this sends it to sleep, a barrier, a new phase or its exit.
    void (*issue)(ww_sim *sm, int warp, long swap_cycles);
    // Those whose next instruction a pipe can take now. It lowers retry_cycle for the rest. May be
    // NULL.
    ww_warp_set (*able)(ww_sim *sm, int scheduler, ww_warp_set ready);
} ww_sim_program;

typedef struct ww_sim_kernel {
    int blocks; // run on this SM
    int warps_per_block;
    bool has_barriers;
    int phase_count; // they run once, in order; static allocation holds the largest need of any
    ww_phase phases[WW_MAX_PHASES];
    double register_accesses; // for each instruction
    double shared_accesses;
    const ww_sim_program *program;
    void *context;
} ww_sim_kernel;

typedef struct ww_sim_zorua {
    ww_zorua_settings knobs;
    int swap_cache_bytes; // swapped state beyond this goes through the memory queue
    int swap_hit_cycles;
    double swap_service_cycles; // there
} ww_sim_zorua;

typedef struct ww_sim_machine {
    int schedulers;            // each issues one instruction a cycle, from its own warps
    double fetch_ports;        // each fills one warp's empty buffer a cycle; 0: buffers never empty
    int memory_latency_cycles; // after the request leaves the queue
    double memory_service_cycles; // first come, first served
    int barrier_cycles;
    int refill_cycles; // from a block's arrival until its warps may start
    int warp_slots;
    int block_slots;
    int regs; // a lane: the register file's words over 32
    int smem_bytes;
    ww_scheduler scheduler;
    int group_warps;
    ww_allocation allocation;
    ww_sim_zorua zorua;
} ww_sim_machine;

// All but the first two cover the steady state: from when a fifth of the blocks have ended until
// the last one arrives. A grid too small for that is measured whole.
typedef struct ww_sim_result {
    double cycles;
    double instructions;
    double instructions_per_cycle;
    double resident_warps;   // that hold resources; by block, these include finished ones
    double barrier_share;    // of their cycles
    double exit_share;       // finished, and held until the block ends
    double phase_divergence; // mean of sum(T_max - T_i) / (w T_max) over stretches between barriers
    double threshold;        // Zorua's, averaged over time
    double swap_accesses;    // for each instruction
} ww_sim_result;

// One block must fit the machine.
ww_sim_result ww_sim_run(const ww_sim_machine *machine, const ww_sim_kernel *kernel,
                         unsigned long seed);

#endif
