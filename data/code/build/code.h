// A build's instructions, weighted by how often a warp runs them.
#ifndef WW_DATA_CODE_BUILD_CODE_H
#define WW_DATA_CODE_BUILD_CODE_H

#include "data/code/build/build.h"
#include "data/code/counters.h"
#include "data/code/flow.h"
#include "model/kernel/profile.h"

// The kinds of ww_count that opcodes give, then the local accesses among them that are spills.
enum { WW_OPCODE_KINDS = WW_TEXTURES + 1 };
enum { WW_SPILL_LOADS = WW_OPCODE_KINDS, WW_SPILL_STORES, WW_TALLY_KINDS };

typedef struct ww_tally {
    double count[WW_TALLY_KINDS];
} ww_tally;

typedef struct ww_code {
    ww_listing listing;
    ww_flow flow;
    ww_tally *tallies; // of one run of each block
    double *trips;     // of each loop
    double *runs;      // of each block, at those trips
    double scale;      // what the trips could not match, as when whole warps leave early
    bool has_arrays;   // local accesses that are not spills
} ww_code;

// `disassembly` is of the build's code. Free the result after a failure too.
bool ww_code_of(const char *disassembly, const ww_build *build, ww_code *code, ww_error *error);
void ww_code_free(ww_code *code);

// What one warp executes.
ww_tally ww_code_executed(const ww_code *code);

// Takes how often each block runs from a run's counters.
void ww_code_weigh_by(ww_code *code, const ww_counters *counters, double warps);

// Gives every loop the same trip count.
void ww_code_set_trips(ww_code *code, double trips);

// Finds the trip counts at which one warp executes the target's known counts. Gives what is left
// unexplained, as a share of those counts.
double ww_code_fit_trips(ww_code *code, const ww_tally *target);

typedef enum ww_kinship {
    WW_SAME_SOURCE, // another cap or architecture: memory accesses and barriers are the same too
    WW_SAME_PROBLEM // another value of a macro: only arithmetic and results are
} ww_kinship;

// Weighs a build so that it does the same work as one that is already weighed.
void ww_code_weigh_like(ww_code *code, const ww_code *weighed, ww_kinship kinship);

#endif
