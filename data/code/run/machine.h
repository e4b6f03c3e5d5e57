// The state of one block as it runs, and what the parts of the executor offer one another.
#ifndef WW_DATA_CODE_RUN_MACHINE_H
#define WW_DATA_CODE_RUN_MACHINE_H

#include <string.h>

#include "data/code/run/patterns.h"
#include "data/code/run/program.h"
#include "data/code/run/reuse_stream.h"

enum {
    WW_PREDICATES = WW_REGISTER_NUMBERS - WW_FIRST_PREDICATE,
    WW_JOINS = 16,
    WW_MOST_WARPS = 32,
    WW_MOST_CALLS = 256,       // nested
    WW_FRAME_WORDS = 2048,     // of a thread's local memory whose values are kept
    WW_SHARED_BYTES = 1 << 18, // more than any GPU has
    WW_RUN_COUNTERS = WW_STALL_SAMPLES
};

// Its multiples fall most evenly between 0 and 1.
static const double ww_golden_share = 0.6180339887498949;

typedef uint64_t ww_lanes[WW_LANES];

// Where a lane is not known it holds a made-up value, and `origin` is the step that it came from.
typedef struct ww_register {
    uint32_t of[WW_LANES];
    uint32_t known;
    int origin;
} ww_register;

typedef struct ww_truth {
    uint32_t bits;
    uint32_t known;
    int origin;
} ww_truth;

// Threads of a warp that are at one place.
typedef struct ww_group {
    uint32_t lanes;
    int at;
    int from;         // the step before
    uint32_t awaited; // where it waits to be joined; else 0
} ww_group;

typedef struct ww_watch ww_watch;

// A warp's stay in a loop.
typedef struct ww_visit {
    double trips;
    bool has_known_exit; // in this trip or the last
    bool saw_known_exit; // in this one
    bool has_guessed_exit;
    bool waits; // for another thread's write
    ww_watch *watch;
} ww_visit;

// What a warp has done so far. Loops compare it from trip to trip.
typedef struct ww_progress {
    double work; // not weighted
    double threads;
    double passes;     // sectors and wavefronts
    double alignments; // a checksum of where global requests start in their sectors
    double guesses;
    double data_uses;
} ww_progress;

typedef struct ww_warp {
    int index;
    int group_count;
    ww_group groups[WW_LANES];
    uint32_t alive;
    uint32_t joins[WW_JOINS];
    double weight; // how many executions each one stands for
    ww_progress progress;
    ww_visit *visits;  // one for each loop
    ww_watch *watches; // the first of those that are observing
    int frame_words;   // in use
    unsigned heads_reached;
    int depths[WW_LANES];
    ww_truth predicates[WW_PREDICATES];
    ww_register registers[WW_FIRST_PREDICATE + WW_FRAME_WORDS]; // the frame follows, top first
    int returns[WW_MOST_CALLS][WW_LANES];
} ww_warp;

// Sums over blocks. It is all doubles, so that it can be scaled as one array.
typedef struct ww_tally {
    double decisions; // conditional branches and accesses
    double guesses;
    double atomic_repeats[2]; // sectors sent again: of atomics, and of reductions
    // Of the tensor memory accelerator, loaded and stored. A descriptor has a tile's size.
    double tiles[2];
    double bulk_bytes[2];
    double expected_bytes; // of all that is loaded, as barriers are told
    double read_bytes[WW_MAX_PARAMETERS];
    double written_bytes[WW_MAX_PARAMETERS];
    double of[][WW_RUN_COUNTERS]; // each step
} ww_tally;

typedef enum ww_remark {
    WW_REMARK_NONE,
    WW_REMARK_OVERRUN,
    WW_REMARK_SHARED_OVERRUN,
    WW_REMARK_TRAP,
    WW_REMARK_TRIPS,
    WW_REMARK_WAIT,
    WW_REMARK_ADDRESS,
    WW_REMARK_BRANCH,
    WW_REMARK_ROUGH,
    WW_REMARK_CALL,
    WW_REMARK_DESCRIPTOR,
    WW_REMARK_KINDS
} ww_remark;

// What is learnt about a step over the whole run.
typedef struct ww_step_memory {
    ww_remark remark;
    int cause; // the step that unknown data came from, or the argument that was overrun
    uint64_t reach;
    double phase; // of an even sequence from 0 to 1, by which guesses take turns
} ww_step_memory;

typedef enum ww_byte_state { WW_BYTE_UNWRITTEN, WW_BYTE_UNKNOWN, WW_BYTE_KNOWN } ww_byte_state;

// Of __syncthreads_count and its kin.
typedef struct ww_poll {
    int threads;
    int ayes;
    bool is_unknown;
    int origin;
    ww_variant variant;
} ww_poll;

typedef struct ww_machine {
    const ww_run_request *request;
    ww_run *run;
    ww_error *error;
    ww_constant_memory constants;
    ww_program program;
    ww_step_memory *memories; // each step's, and then a copy from the start of the block
    bool *is_irregular;       // each loop: it has not gone as extrapolated
    ww_pattern_cache patterns;
    double work; // done so far, in simple steps
    double most_work;
    double instructions_run;
    double sampling_error;
    bool knows_tiles;
    double tile_bytes; // the mean, once it is known
    bool has_failed;
    bool has_skipped;
    bool has_hidden_writes; // to shared memory
    int stack_bytes;
    int barrier_count;

    // The block.
    ww_tally *tally;
    ww_stream *stream;       // or NULL
    ww_trace_visitor *visit; // NULL again once it has had enough
    ww_lanes scattered;      // for it, in place of addresses that are guessed
    void *context;
    long long block[3];
    double rough_after; // work at which loops that do not repeat are extrapolated too
    bool must_restart;
    bool skips_loops;
    int block_threads;
    int warp_count;
    ww_warp *warps[WW_MOST_WARPS];
    ww_poll poll;
    ww_poll last_poll;
    int shared_end;
    uint8_t shared[WW_SHARED_BYTES];
    uint8_t shared_states[WW_SHARED_BYTES];
    int shared_origin;

    // The step.
    ww_warp *warp;
    const ww_step *step;
    int at;
    uint32_t active;
    uint32_t on;
    uint32_t unsure; // lanes whose guard is unknown
    uint32_t known;  // lanes in which all that was read so far is known
    int origin;      // of the last unknown that was read
    ww_trace_step traced;
    ww_lanes addresses;
    ww_lanes destinations;    // of a copy, in shared memory
    uint8_t givers[WW_LANES]; // of a shuffle: the lane that each one read
} ww_machine;

static inline void ww_learn(ww_machine *machine, uint32_t known, int origin)
{
    machine->known &= known;
    machine->origin = ~known & machine->active ? origin : machine->origin;
}

static inline void ww_read_register(ww_machine *machine, int number, bool is_long, ww_lanes value)
{
    const ww_register *low = &machine->warp->registers[number];
    ww_learn(machine, low->known, low->origin);
    if (is_long) {
        ww_learn(machine, low[1].known, low[1].origin);
        WW_EACH_LANE {
            value[lane] = (uint64_t)low[1].of[lane] << 32 | low->of[lane];
        }
    } else {
        WW_EACH_LANE {
            value[lane] = low->of[lane];
        }
    }
}

// access.c
void ww_read_addresses(ww_machine *machine, const ww_operand *address, ww_lanes value);

// contents.c
void ww_read_indexed(ww_machine *machine, const ww_operand *constant, int skipped, int bytes,
                     ww_lanes value);

static inline void ww_read_plain(ww_machine *machine, int place, ww_lanes value)
{
    const ww_input_value *input = &machine->step->inputs[place];
    if (input->number != WW_UNSET) {
        ww_read_register(machine, input->number, input->is_long, value);
    } else if (input->is_indexed) {
        ww_read_indexed(machine, input->operand, 0, input->is_long ? 8 : 4, value);
    } else {
        ww_learn(machine, input->is_known ? WW_ALL_LANES : 0, machine->at);
        const uint64_t same = input->value;
        WW_EACH_LANE {
            value[lane] = same;
        }
    }
}

// A negated word has 33 bits, so that subtracting 0 carries as it does on the GPU.
static inline void ww_apply_sign(const ww_input_value *input, ww_lanes value)
{
    if (input->is_negated || input->is_inverted) {
        const uint64_t ones = input->is_long ? UINT64_MAX : UINT32_MAX;
        const uint64_t more = input->is_negated;
        WW_EACH_LANE {
            value[lane] = (value[lane] ^ ones) + more;
        }
    }
}

static inline void ww_read(ww_machine *machine, int place, ww_lanes value)
{
    ww_read_plain(machine, place, value);
    ww_apply_sign(&machine->step->inputs[place], value);
}

// NULL is true.
static inline ww_truth ww_truth_of(const ww_warp *warp, const ww_operand *predicate)
{
    ww_truth truth = !predicate || predicate->number == WW_UNSET
                         ? (ww_truth){WW_ALL_LANES, WW_ALL_LANES, 0}
                         : warp->predicates[predicate->number - WW_FIRST_PREDICATE];
    truth.bits ^= predicate && predicate->is_inverted ? WW_ALL_LANES : 0;
    return truth;
}

static inline uint32_t ww_read_condition(ww_machine *machine, int place)
{
    const ww_truth truth = ww_truth_of(machine->warp, machine->step->conditions[place]);
    ww_learn(machine, truth.known, truth.origin);
    return truth.bits;
}

static inline uint32_t ww_blend(uint32_t mask, uint32_t chosen, uint32_t other)
{
    return (chosen & mask) | (other & ~mask);
}

static inline uint32_t ww_written_lanes(const ww_machine *machine)
{
    return machine->step->is_uniform && machine->on ? WW_ALL_LANES : machine->on;
}

static inline void ww_write_word(ww_machine *machine, int number, const ww_lanes value, int shift)
{
    ww_register *to = &machine->warp->registers[number];
    const uint32_t lanes = ww_written_lanes(machine);
    if (lanes == WW_ALL_LANES) {
        WW_EACH_LANE {
            to->of[lane] = (uint32_t)(value[lane] >> shift);
        }
    } else {
        WW_EACH_LANE {
            to->of[lane] =
                ww_blend(0 - (lanes >> lane & 1), (uint32_t)(value[lane] >> shift), to->of[lane]);
        }
    }
    to->known = ww_blend(lanes, machine->known, to->known) & ~machine->unsure;
    to->origin = ~machine->known & lanes || machine->unsure ? machine->origin : to->origin;
}

static inline void ww_write(ww_machine *machine, const ww_lanes value)
{
    const ww_operand *result = machine->step->result;
    if (result && result->number != WW_UNSET) {
        ww_write_word(machine, result->number, value, 0);
        if (result->words > 1) {
            ww_write_word(machine, result->number + 1, value, 32);
        }
    }
}

static inline void ww_write_predicate(ww_machine *machine, int number, uint32_t bits)
{
    ww_truth *to = &machine->warp->predicates[number - WW_FIRST_PREDICATE];
    const uint32_t lanes = ww_written_lanes(machine);
    to->bits = ww_blend(lanes, bits, to->bits);
    to->known = ww_blend(lanes, machine->known, to->known) & ~machine->unsure;
    to->origin = ~machine->known & lanes || machine->unsure ? machine->origin : to->origin;
}

static inline bool ww_has_truth(const ww_step *step, int place)
{
    return step->truths[place] && step->truths[place]->number != WW_UNSET;
}

static inline void ww_write_truth(ww_machine *machine, int place, uint32_t bits)
{
    if (ww_has_truth(machine->step, place)) {
        ww_write_predicate(machine, machine->step->truths[place]->number, bits);
    }
}

// The first remark on a step stays, unless a graver one comes.
static inline void ww_remark_on(ww_machine *machine, int at, ww_remark remark, int cause)
{
    ww_step_memory *memory = &machine->memories[at];
    if (memory->remark == WW_REMARK_NONE || remark < memory->remark) {
        memory->remark = remark;
        memory->cause = cause;
    }
}

static inline unsigned long long ww_offset_of(const ww_machine *machine, int at)
{
    return (unsigned long long)machine->program.steps[at].first * WW_INSTRUCTION_BYTES;
}

#define ww_halt(machine, ...)                                                                      \
    ((machine)->has_failed = true, ww_error_set((machine)->error, __VA_ARGS__))

// Each runs the machine's step.
void ww_do_integer(ww_machine *machine);
void ww_do_bits(ww_machine *machine);
void ww_do_real(ww_machine *machine);
void ww_do_collective(ww_machine *machine);
void ww_do_access(ww_machine *machine);
void ww_do_bulk_copy(ww_machine *machine);

// integer.c: writes a comparison's two predicates, each combined with the step's first condition.
void ww_write_comparison(ww_machine *machine, uint32_t first, uint32_t second);

// collective.c: makes all the step's results unknown.
void ww_forget_results(ww_machine *machine, int origin);

// contents.c: the values that a load gives and a store leaves, for the machine's addresses.
void ww_move_values(ww_machine *machine, ww_memory memory);
void ww_load_constant(ww_machine *machine);
void ww_check_written(ww_machine *machine);

// guesses.c
uint32_t ww_guess_lanes(ww_machine *machine, uint32_t made_up);
int ww_guess_target(ww_machine *machine);
void ww_count_guess(ww_machine *machine, ww_remark remark);
const double *ww_measured_of(const ww_machine *machine); // the step's counters, or NULL
double ww_guessed_trips(const ww_machine *machine, const ww_visit *visit);

// watch.c
void ww_watch_comparison(ww_machine *machine, const ww_lanes left, const ww_lanes right);
void ww_watch_sign(ww_machine *machine, int place, const ww_lanes words);

// loops.c
void ww_reach_head(ww_machine *machine, const ww_group *group);
bool ww_is_repeating(const ww_visit *visit);
void ww_leave_loops(ww_machine *machine, int to); // a step, or WW_UNSET for all
void ww_end_visits(ww_machine *machine);
void ww_visits_free(ww_visit *visits, int count);

// machine.c: the machine starts as zeros, and is freed after a failure too.
bool ww_machine_start(ww_machine *machine, const ww_run_request *request, ww_run *run,
                      ww_error *error);
void ww_machine_free(ww_machine *machine);
size_t ww_tally_length(const ww_machine *machine); // in doubles
ww_tally *ww_tally_new(const ww_machine *machine);
bool ww_run_block(ww_machine *machine, long long block); // into its tally, which it clears first

// warp.c: until its next barrier or its end.
void ww_run_warp(ww_machine *machine, ww_warp *warp);

// sampling.c: `total` starts as zeros.
bool ww_sample_blocks(ww_machine *machine, ww_tally *total);

// notes.c
void ww_write_notes(const ww_machine *machine, const ww_tally *total);

#endif
