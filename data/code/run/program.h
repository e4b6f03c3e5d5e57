// A listing made ready to run: decoded once, and with only the work that addresses and branches
// need.
#ifndef WW_DATA_CODE_RUN_PROGRAM_H
#define WW_DATA_CODE_RUN_PROGRAM_H

#include "data/code/listing.h"
#include "data/code/run/constants.h"

typedef enum ww_operation {
    WW_DO_NOTHING,
    WW_DO_OPAQUE, // its results are unknown

    WW_DO_MOVE,
    WW_DO_ADD,
    WW_DO_MULTIPLY,
    WW_DO_SHIFT_ADD,
    WW_DO_SHIFT,
    WW_DO_LOGIC,
    WW_DO_SELECT,
    WW_DO_COMPARE,
    WW_DO_EXTREME,
    WW_DO_ADD_EXTREME,
    WW_DO_PREDICATE_LOGIC,
    WW_DO_PACK_PREDICATES,
    WW_DO_UNPACK_PREDICATES,
    WW_DO_ABSOLUTE,
    WW_DO_DISTANCE,
    WW_DO_PERMUTE,
    WW_DO_EXTEND,
    WW_DO_MASK,
    WW_DO_FIND_BIT,
    WW_DO_COUNT_BITS,
    WW_DO_REVERSE_BITS,
    WW_DO_DOT,

    WW_DO_REAL_ADD,
    WW_DO_REAL_MULTIPLY,
    WW_DO_REAL_EXTREME,
    WW_DO_REAL_COMPARE,
    WW_DO_REAL_SELECT,
    WW_DO_REAL_FUNCTION,
    WW_DO_REAL_ROUND,
    WW_DO_CONVERT,
    WW_DO_CHECK_DIVISION,

    WW_DO_SPECIAL_REGISTER,
    WW_DO_TO_UNIFORM,
    WW_DO_SHUFFLE,
    WW_DO_VOTE,
    WW_DO_MATCH,
    WW_DO_REDUCE,
    WW_DO_ELECT,
    WW_DO_SUCCEED,      // a wait or an attempt, of which only the last try is run
    WW_DO_EXPECT_BYTES, // an arrival at a barrier that says what copies will bring
    WW_DO_QUERY_SPACE,
    WW_DO_BARRIER_RESULT,
    WW_DO_MOVE_JOIN,

    WW_DO_ACCESS,

    WW_DO_BRANCH,
    WW_DO_JUMP_TABLE,
    WW_DO_CALL,
    WW_DO_RETURN,
    WW_DO_EXIT,
    WW_DO_TRAP,
    WW_DO_OPEN_JOIN,
    WW_DO_LEAVE_JOIN,
    WW_DO_JOIN,
    WW_DO_JOIN_WARP,
    WW_DO_BARRIER,

    WW_FIRST_REAL = WW_DO_REAL_ADD,
    WW_FIRST_COLLECTIVE = WW_DO_SPECIAL_REGISTER,
    WW_FIRST_CONTROL = WW_DO_BRANCH
} ww_operation;

// Modifiers that several operations share.
enum {
    WW_UNSIGNED = 1 << 0,
    WW_LONG = 1 << 1, // 64 bits
    WW_HIGH = 1 << 2,
    WW_WIDE = 1 << 3,
    WW_EXTENDED = 1 << 4, // the upper half of a longer operation
    WW_LEFT = 1 << 5,
    WW_WRAP = 1 << 6,
    WW_SIGN_EXTENDS = 1 << 7,
    WW_SATURATES = 1 << 8,
    WW_OR = 1 << 9,
    WW_XOR = 1 << 10,
    WW_FLUSHES = 1 << 11,
    WW_DOWN = 1 << 12,
    WW_UP = 1 << 13,
    WW_TO_ZERO = 1 << 14,
    WW_UNCACHED = 1 << 15,
    WW_MATRIX = 1 << 16,
    WW_ARRIVES = 1 << 17
};

// A comparison is the set of outcomes on which it holds.
enum { WW_LESS = 1, WW_EQUAL = 2, WW_GREATER = 4, WW_UNORDERED = 8 };

typedef enum ww_variant {
    WW_PLAIN,
    WW_BY_INDEX,
    WW_FROM_BELOW,
    WW_FROM_ABOVE,
    WW_BUTTERFLY,
    WW_ALL,
    WW_ANY,
    WW_SAME,
    WW_SUM,
    WW_LEAST,
    WW_MOST,
    WW_PARITY,
    WW_RECIPROCAL,
    WW_RECIPROCAL_ROOT,
    WW_ROOT,
    WW_POWER,
    WW_LOGARITHM,
    WW_SINE,
    WW_COSINE,
    WW_TANH,
    WW_IF_DIVERGED,
    WW_IF_CONVERGED,
    WW_SWAPS,
    WW_IN_SHARED,
    WW_IN_LOCAL
} ww_variant;

typedef enum ww_need {
    WW_NEED_NONE,
    WW_NEED_WEAK, // for which threads are predicated off, or for a compiler's slow path
    WW_NEED_FULL
} ww_need;

typedef enum ww_side { WW_SIDE_NONE, WW_SIDE_TAKEN, WW_SIDE_NEXT } ww_side;

// A register, or a value that is the same for the whole launch.
typedef struct ww_input_value {
    const ww_operand *operand; // NULL where the instruction has no such input
    uint64_t value;
    int16_t number; // or WW_UNSET
    bool is_long;
    bool is_known;
    bool is_indexed; // a constant whose place is in a register
    bool is_negated;
    bool is_inverted;
} ww_input_value;

typedef struct ww_number_type {
    uint8_t bits;
    bool is_real;
    bool is_unsigned;
} ww_number_type;

enum {
    WW_MOST_INPUTS = 4,
    WW_MOST_CONDITIONS = 3,
    WW_BULK_WORDS =
        7 // uniform registers of a tile's copy: its place, its barrier, five coordinates
};

// An instruction, and those after it that only need counting.
typedef struct ww_step {
    const ww_instruction *instruction;
    int first; // its index
    int length;
    ww_operation operation;
    ww_need need;
    unsigned modifiers;
    ww_variant variant;
    int outcomes;
    ww_number_type from;
    ww_number_type to;
    bool is_uniform;
    bool is_guarded;
    bool has_second_guard;
    ww_input_value inputs[WW_MOST_INPUTS];
    const ww_operand *conditions[WW_MOST_CONDITIONS]; // predicates read; NULL after the last
    const ww_operand *result;                         // or NULL
    const ww_operand *truths[2];                      // predicates written
    const ww_operand *addresses[2];
    const ww_operand *join;
    int target;       // a step, or WW_UNSET
    int loop;         // the innermost that holds it, or WW_UNSET
    int heads;        // the loop that starts here, or WW_UNSET
    int comparison;   // its number among those that bound a loop's repeats, or WW_UNSET
    ww_side leaves;   // its loop
    ww_side slow;     // a compiler's path for rare values
    bool joins_signs; // an OR whose sign is tested, or that test
    bool is_target;
    bool is_orphan; // only a jump table can lead here
} ww_step;

// Such a comparison takes three numbers: for the gap, and for each side.
static inline bool ww_can_wrap(const ww_step *step)
{
    return step->operation == WW_DO_COMPARE &&
           (step->modifiers & (WW_UNSIGNED | WW_LONG)) == WW_UNSIGNED;
}

enum { WW_SET_WORDS = (WW_REGISTER_NUMBERS + 63) / 64 };

typedef struct ww_register_set {
    uint64_t words[WW_SET_WORDS];
} ww_register_set;

static inline bool ww_set_has(const ww_register_set *set, int number)
{
    return set->words[number / 64] >> number % 64 & 1;
}

typedef struct ww_loop {
    int parent; // or WW_UNSET
    int exits;
    int head;                               // a step
    ww_register_set live[WW_NEED_FULL + 1]; // at its head, by the least need that counts
} ww_loop;

typedef struct ww_program {
    const ww_listing *listing;
    int step_count;
    int loop_count;
    int comparison_count;
    ww_step *steps;
    int *step_of; // each instruction
    ww_loop *loops;
    bool *compares_reals; // each comparison
} ww_program;

// Free the program after a failure too.
bool ww_program_of(const ww_listing *listing, const ww_constant_memory *constants, bool needs_all,
                   ww_program *program, ww_error *error);
void ww_program_free(ww_program *program);

static inline bool ww_loop_holds(const ww_program *program, int loop, int step)
{
    int inner = program->steps[step].loop;
    while (inner != WW_UNSET && inner != loop) {
        inner = program->loops[inner].parent;
    }
    return inner == loop;
}

// decode.c
void ww_step_decode(const ww_instruction *instruction, const ww_constant_memory *constants,
                    ww_step *step);

// needs.c: gives each step, while it is still one instruction, its need, and each loop what is
// live.
bool ww_find_needs(ww_program *program, ww_error *error);

#endif
