// The simulator's insides, for its own files and its programs.
#ifndef WW_MODEL_SIMULATOR_STATE_H
#define WW_MODEL_SIMULATOR_STATE_H

#include <gsl/gsl_rng.h>

#include "model/simulator/setup.h"

typedef struct ww_sim_warp {
    int block;
    int buffered;
    int phase;
    int regs_held;
    long wake_cycle;
} ww_sim_warp;

typedef struct ww_sim_block {
    ww_warp_set warps;
    ww_warp_set waiting;
    int unstarted;
    int unfinished;
    int smem_held;
    long arrival;       // a serial number
    long first_waiting; // the cycle
    long stretch_start;
    double stretch_cycles; // summed over the warps that have reached its end
} ww_sim_block;

enum { WW_WHEEL_CYCLES = 1024 };

typedef enum ww_zorua_queue {
    WW_FOR_SLOT,
    WW_FOR_SMEM,
    WW_FOR_REGS,
    WW_ZORUA_QUEUES
} ww_zorua_queue;

// Sums over time. A result is the difference of two readings.
typedef struct ww_sim_tally {
    double cycles, instructions, resident, at_barrier, finished;
    double divergence, stretches, threshold, swap_accesses;
} ww_sim_tally;

struct ww_sim {
    const ww_sim_machine *machine;
    const ww_sim_kernel *kernel;
    const ww_issue_rule *rule;
    gsl_rng *random;
    long now;
    long retry_cycle; // when a pipe will take a warp that it has just refused

    ww_sim_warp warps[WW_SIM_MAX_WARPS];
    ww_sim_block blocks[WW_SIM_MAX_BLOCKS];
    int ranked[WW_SIM_MAX_BLOCKS]; // resident blocks, the most urgent first
    int by_age[WW_SIM_MAX_BLOCKS];
    int block_count;
    int blocks_arrived;
    int blocks_ended;

    ww_warp_set in_use, ready, filled, decoding, at_barrier, finished, on_memory, on_swap;
    ww_warp_set wheel[WW_WHEEL_CYCLES]; // who may wake, by cycle
    ww_warp_set of_scheduler[WW_SIM_MAX_SCHEDULERS];
    int first_scheduler; // in a cycle, so that they can take turns at a unit that they share
    int last_issued[WW_SIM_MAX_SCHEDULERS];
    int remembered[WW_SIM_MAX_SCHEDULERS];
    int last_fetched;
    double fetch_credit;
    double memory_free_cycle;

    int regs_held, smem_held;
    ww_warp_set slot_holders, regs_holders, queued[WW_ZORUA_QUEUES];
    double threshold;
    double swap_chance, swap_miss_chance;          // for an instruction; for a swapped access
    long epoch_cycles, idle_cycles, memory_cycles; // in this epoch

    ww_sim_tally tally;
};

// What a dependent instruction waits longer.
static inline long ww_sim_table_cycles(const ww_sim *sm)
{
    const ww_sim_machine *machine = sm->machine;
    return machine->allocation == WW_ALLOCATION_ZORUA ? (long)machine->zorua.knobs.table_cycles : 0;
}

// pipeline.c
void ww_sim_sleep(ww_sim *sm, int warp, long cycles);
int ww_sim_start_warp(ww_sim *sm, int block);
// Gives the cycles until the data is back; `pace` scales the latency.
long ww_sim_queue_for_memory(ww_sim *sm, int warp, double service_cycles, double pace);
// `wait_cycles` is what its next instruction must wait in any case.
void ww_sim_reach_barrier(ww_sim *sm, int warp, long wait_cycles);
void ww_sim_end_phase(ww_sim *sm, int warp, long wait_cycles);
void ww_sim_exit(ww_sim *sm, int warp);

// schedulers.c
void ww_sim_rank_blocks(ww_sim *sm);
int ww_sim_pick_warp(ww_sim *sm, int scheduler, ww_warp_set candidates);
void ww_sim_fetch(ww_sim *sm);
void ww_sim_flush(ww_sim *sm, int warp); // its buffer, after a jump

// allocation.c
ww_phase ww_sim_largest_needs(const ww_sim_kernel *kernel, int first_phase);
void ww_sim_admit(ww_sim *sm);
void ww_sim_resume(ww_sim *sm, ww_warp_set warps, long delay_cycles);
void ww_sim_release_warp(ww_sim *sm, int warp);

// zorua.c
void ww_sim_zorua_coordinate(ww_sim *sm);
void ww_sim_zorua_count_cycles(ww_sim *sm, long cycles, bool issued);

#endif
