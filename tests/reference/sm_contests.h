// Policies against each other on seeded cases, in the simulator and in the model.
#ifndef WW_TESTS_SM_CONTESTS_H
#define WW_TESTS_SM_CONTESTS_H

#include "tests/reference/sm_cases.h"

// The policies that one kind of case compares.
typedef struct contest {
    const char *knob;
    sm_case (*draw)(unsigned long seed);
    int entrants;
} contest;

enum { MOST_ENTRANTS = WW_SCHEDULER_COUNT };

extern const contest scheduler_contest, allocation_contest;

// Allocation policies run under `gto`, as in Zorua's paper.
ww_policy_settings entrant_settings(const contest *kind, int entrant);
const char *entrant_name(const contest *kind, int entrant);

// What the simulator gave for each entrant, on consecutive seeds.
typedef struct bout {
    sm_case sm;
    ww_sim_result simulated[MOST_ENTRANTS];
} bout;

// The caller frees them.
bout *simulate_bouts(const contest *kind, unsigned long first_seed, int count);

// Modelled less simulated, of the share of warp cycles at barriers and at blocks' ends.
static inline double waiting_error(const ww_sm_state *state, const ww_sim_result *simulated)
{
    return state->stalls[WW_STALL_BARRIER] + state->stalls[WW_STALL_BLOCK_EXIT] -
           simulated->barrier_share - simulated->exit_share;
}

typedef struct agreement {
    double mean_error[MOST_ENTRANTS]; // of the rate
    double worst_error[MOST_ENTRANTS];
    double stall_error[MOST_ENTRANTS]; // of the share at barriers and block ends, mean absolute
    double divergence_error[MOST_ENTRANTS];
    int clear_pairs; // of entrants whose simulated rates are over 5% apart
    int same_winner; // those that the model puts in the same order
} agreement;

agreement agreement_of(const contest *kind, const bout *bouts, int count);
void print_agreement(const contest *kind, const agreement *found, int count);

#endif
