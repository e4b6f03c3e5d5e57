// What the executor is asked, and what it answers.
#ifndef WW_DATA_CODE_RUN_RUN_TYPES_H
#define WW_DATA_CODE_RUN_RUN_TYPES_H

#include "data/code/counters.h"
#include "data/code/run/arguments.h"
#include "model/machine/gpu.h"

enum { WW_LANES = 32, WW_CONSTANT_BANKS = 8 };

typedef struct ww_constant_bank {
    const void *data; // NULL where it is unknown
    size_t bytes;
} ww_constant_bank;

// Zero is the default of every field after `smem_dynamic_bytes`.
typedef struct ww_run_request {
    const ww_listing *listing;
    const ww_arguments *arguments;
    const ww_gpu *gpu;
    long long grid[3];
    long long block[3];
    int regs; // or WW_UNSET
    int smem_static_bytes;
    int smem_dynamic_bytes;
    // From the cubin: .nv.constant2 holds jump tables. Bank 0 is the launch's, and is ignored.
    ww_constant_bank banks[WW_CONSTANT_BANKS];
    // Of this same listing. Its figures stand in for what depends on unknown data.
    const ww_counters *measured;
    int unknown_trips;   // of a loop that ends on unknown data; 0 for a guess
    bool is_exhaustive;  // every block and every trip, or a failure where the budget does not allow
    double budget_share; // of the usual work at which a run is given up; 0 for all of it
    bool checks_shared;  // looks for reads of shared memory that was never written
    bool computes_all;   // and not only what addresses and branches need
} ww_run_request;

typedef enum ww_run_note_kind {
    WW_NOTE_SAMPLED,        // how much was run; always the first note
    WW_NOTE_GUESSED,        // a branch, trip count or address depends on unknown data
    WW_NOTE_HIDDEN,         // by a descriptor or a missing function
    WW_NOTE_UNKNOWN_OPCODE, // its result was needed
    WW_NOTE_OUT_OF_BOUNDS   // so the arguments or the launch's shape are probably wrong
} ww_run_note_kind;

enum { WW_MAX_RUN_NOTES = 16, WW_RUN_NOTE_BYTES = 256 };

typedef struct ww_run_note {
    ww_run_note_kind kind;
    char text[WW_RUN_NOTE_BYTES]; // a sentence, with no full stop
} ww_run_note;

// Of offsets into a buffer; zeros for none.
typedef struct ww_span {
    uint64_t first;
    uint64_t end;
} ww_span;

// What the launch does to one argument's buffer.
typedef struct ww_buffer_use {
    double read_bytes; // summed over threads
    double written_bytes;
    ww_span read; // in the blocks that were run: the first and last always are
    ww_span written;
    uint64_t digest; // of the offsets written, in any order; 0 unless is_exhaustive
    bool is_overrun;
} ww_buffer_use;

typedef struct ww_run {
    ww_profile profile; // its launch and counts; the caller gives the names and the device
    ww_counters counters;
    int note_count;
    ww_run_note notes[WW_MAX_RUN_NOTES];
    double guessed_share; // of the branches and accesses executed: those that rest on a guess
    long long blocks_run;
    double instructions_run; // by a warp, as against those extrapolated
    int buffer_count;        // the arguments'
    ww_buffer_use buffers[WW_MAX_PARAMETERS];
    bool overruns_shared;
    bool reads_unwritten_shared; // only with checks_shared
} ww_run;

typedef struct ww_trace_step {
    int warp;
    int instruction; // an index into the listing
    uint32_t active; // a bit for each thread
    uint32_t on;     // those that its predicate lets through
    // Of an access with any thread on, else NULL and 0. A copy's are its global addresses.
    const uint64_t *addresses;
    ww_memory memory; // where a generic access led
    bool is_uncached; // it passes L1 by
    int lines;
    int sectors;
    int wavefronts;
    const struct ww_machine *machine; // just after the step
} ww_trace_step;

// False ends the trace.
typedef bool ww_trace_visitor(const ww_trace_step *step, void *context);

// Where an argument's buffer lies in a trace's addresses.
static inline uint64_t ww_buffer_address(int argument)
{
    return (uint64_t)(argument + 1) << 40;
}

#endif
