// The simulator's insides. A set of warps is a mask with a bit for each slot.
#ifndef WW_TESTS_SM_STATE_H
#define WW_TESTS_SM_STATE_H

#include <gsl/gsl_rng.h>

#include "tests/reference/sm_simulator.h"

// A program is straight runs of instructions, the last of each doing one of these.
typedef enum step_kind { STEP_LOAD, STEP_PHASE, STEP_BARRIER, STEP_EXIT } step_kind;

typedef struct sim_step {
    double position;
    step_kind kind;
} sim_step;

typedef struct sim_warp {
    int block;
    int step;
    int run_left;     // instructions up to the step
    double run_carry; // what rounding the runs has left over
    double pace;
    double dependence; // an instruction is waited for each time that this passes 1
    int buffered;
    int phase;
    int regs_held;
    long wake_cycle;
} sim_warp;

typedef struct sim_block {
    ww_warp_set warps;
    ww_warp_set waiting;
    int unstarted;
    int unfinished;
    int smem_held;
    long arrival;       // a serial number
    long first_waiting; // the cycle
    long stretch_start;
    double stretch_cycles; // summed over the warps that have reached its end
} sim_block;

enum { WHEEL_CYCLES = 1024 };

typedef enum zorua_queue { QUEUE_SLOT, QUEUE_SMEM, QUEUE_REGS, QUEUE_COUNT } zorua_queue;

// Sums over time. A result is the difference of two readings.
typedef struct sim_tally {
    double cycles, instructions, resident, at_barrier, finished;
    double divergence, stretches, threshold, swap_accesses;
} sim_tally;

typedef struct sim_state {
    const sim_machine *machine;
    const sim_kernel *kernel;
    const ww_issue_rule *rule;
    gsl_rng *random;
    sim_step *steps;
    long now;

    sim_warp warps[SIM_MAX_WARPS];
    sim_block blocks[SIM_MAX_BLOCKS];
    int ranked[SIM_MAX_BLOCKS]; // resident blocks, the most urgent first
    int by_age[SIM_MAX_BLOCKS];
    int block_count;
    int blocks_arrived;
    int blocks_ended;

    ww_warp_set in_use, ready, filled, decoding, at_barrier, finished, on_memory, on_swap;
    ww_warp_set wheel[WHEEL_CYCLES]; // who may wake, by cycle
    ww_warp_set of_scheduler[SIM_MAX_SCHEDULERS];
    int last_issued[SIM_MAX_SCHEDULERS];
    int remembered[SIM_MAX_SCHEDULERS];
    int last_fetched;
    double memory_free_cycle;

    int regs_held, smem_held;
    ww_warp_set slot_holders, regs_holders, queued[QUEUE_COUNT];
    double threshold;
    double swap_chance, swap_miss_chance;          // for an instruction; for a swapped access
    long epoch_cycles, idle_cycles, memory_cycles; // in this epoch

    sim_tally tally;
} sim_state;

// sm_simulator.c
void sim_sleep(sim_state *sm, int warp, long cycles);
int sim_start_warp(sim_state *sm, int block);

// sm_schedulers.c
void sim_rank_blocks(sim_state *sm);
int sim_pick_warp(sim_state *sm, int scheduler, ww_warp_set candidates);
void sim_fetch(sim_state *sm);

// sm_allocation.c
sim_phase sim_largest_needs(const sim_kernel *kernel, int first_phase);
void sim_admit(sim_state *sm);
void sim_resume(sim_state *sm, ww_warp_set warps, long delay_cycles);
void sim_release_warp(sim_state *sm, int warp);

// sm_zorua.c
void sim_zorua_coordinate(sim_state *sm);
void sim_zorua_count_cycle(sim_state *sm, bool issued);

#endif
