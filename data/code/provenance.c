// A loaded word gets a mark from its address, and a result's mark is the sum of its sources'. So
// the order of a reduction does not matter, but a term that is lost or repeated does.
#include "data/code/provenance.h"

#include <stdlib.h>
#include <string.h>

#include "data/code/block_use.h"
#include "data/code/run/machine.h"

enum { STACK_WORDS = 256 };                    // of a thread's; deeper ones share these
static const double block_budget_share = 0.05; // about a tenth of a second

// The low half is of what was loaded, and the high half of the thread's indices.
typedef uint64_t mark;

typedef struct follower {
    const ww_run_request *request;
    long long block[3];
    mark outputs;
    bool is_lost;
    mark registers[WW_MOST_WARPS][WW_REGISTER_NUMBERS][WW_LANES];
    mark stacks[WW_MOST_WARPS][STACK_WORDS][WW_LANES];
    mark shared[WW_SHARED_BYTES];
} follower;

// Modulo 2^32 - 1, where doubling never wears a mark away.
static uint32_t sum_of_halves(uint32_t a, uint32_t b)
{
    return a + b + (a + b < a);
}

static mark sum(mark a, mark b)
{
    return (mark)sum_of_halves((uint32_t)(a >> 32), (uint32_t)(b >> 32)) << 32 |
           sum_of_halves((uint32_t)a, (uint32_t)b);
}

static uint32_t times(uint32_t half, uint64_t factor)
{
    const uint64_t product = (uint64_t)half * (uint32_t)factor;
    return sum_of_halves((uint32_t)product, (uint32_t)(product >> 32));
}

// A block's index counts as its first thread's place, so blockIdx * blockDim + threadIdx has the
// same mark in any shape.
static mark mark_of_index(const follower *state, const char *name, long long thread)
{
    const long long *block = state->request->block;
    for (int axis = 0; axis < 3; thread /= block[axis++]) {
        static const char *const names[3][2] = {
            {"SR_TID.X", "SR_CTAID.X"}, {"SR_TID.Y", "SR_CTAID.Y"}, {"SR_TID.Z", "SR_CTAID.Z"}};
        const long long place = strcmp(name, names[axis][0]) == 0 ? thread % block[axis]
                                : strcmp(name, names[axis][1]) == 0
                                    ? state->block[axis] * block[axis]
                                    : 0;
        if (place > 0) {
            return (mark)times((uint32_t)place, ww_mix((uint64_t)axis + 1)) << 32;
        }
    }
    return 0;
}

static void follow_arithmetic(follower *state, const ww_trace_step *step,
                              const ww_instruction *instruction)
{
    mark(*registers)[WW_LANES] = state->registers[step->warp];
    int numbers[WW_MAX_USED_REGISTERS];
    mark result[WW_LANES] = {0};
    for (int i = ww_registers_read(instruction, numbers); i-- > 0;) {
        WW_EACH_LANE {
            result[lane] = sum(result[lane], registers[numbers[i]][lane]);
        }
    }
    const ww_operand *special = &instruction->operands[1];
    if (ww_opcode_is(instruction, "S2R S2UR") && special->kind == WW_OPERAND_OTHER) {
        WW_EACH_LANE {
            result[lane] = mark_of_index(state, special->name, step->warp * WW_LANES + lane);
        }
    }
    // Which lane gives to which is not traced, so each is taken to give to all.
    if (ww_opcode_is(instruction, WW_WARP_WIDE_OPCODES)) {
        mark all = 0;
        WW_EACH_OF (step->on) {
            all = sum(all, result[lane]);
        }
        WW_EACH_LANE {
            result[lane] = all;
        }
    }
    for (int i = ww_registers_written(instruction, numbers); i-- > 0;) {
        // Which thread does a piece of work may depend on the block.
        const mark kept = numbers[i] >= WW_FIRST_PREDICATE ? UINT32_MAX : UINT64_MAX;
        WW_EACH_OF (step->on) {
            registers[numbers[i]][lane] = result[lane] & kept;
        }
    }
}

static const ww_operand *data_of(const ww_instruction *instruction, bool is_written)
{
    for (int i = 0; i < instruction->operand_count; i++) {
        const ww_operand *operand = &instruction->operands[i];
        if (operand->kind == WW_OPERAND_REGISTER && operand->is_written == is_written &&
            operand->number != WW_UNSET) {
            return operand;
        }
    }
    return NULL;
}

// Gives the mark that the word had.
static mark access_word(follower *state, const ww_trace_step *step, uint32_t lane, int word,
                        mark given)
{
    const ww_access access = state->request->listing->instructions[step->instruction].access;
    const uint64_t address = step->addresses[lane] + (uint64_t)word * WW_WORD_BYTES;
    const bool is_atomic = access == WW_ACCESS_ATOMIC || access == WW_ACCESS_REDUCTION;
    given += is_atomic && given == 0; // a counter counts
    if (step->memory == WW_MEMORY_GLOBAL) {
        const uint32_t whole = sum_of_halves((uint32_t)given, (uint32_t)(given >> 32));
        state->outputs = sum(state->outputs, times(whole, ww_mix(~address)));
        return (uint32_t)ww_mix(address);
    }
    mark *cell = step->memory == WW_MEMORY_SHARED
                     ? &state->shared[address % WW_SHARED_BYTES]
                     : &state->stacks[step->warp][address / WW_WORD_BYTES % STACK_WORDS][lane];
    const mark before = *cell;
    *cell = access == WW_ACCESS_STORE ? given : sum(before, given);
    return before;
}

static void follow_access(follower *state, const ww_trace_step *step,
                          const ww_instruction *instruction)
{
    mark(*registers)[WW_LANES] = state->registers[step->warp];
    const ww_operand *source = data_of(instruction, false);
    const ww_operand *result = data_of(instruction, true);
    for (int word = 0; word * WW_WORD_BYTES < instruction->access_bytes; word++) {
        WW_EACH_OF (step->on) {
            const mark given =
                source && word < source->words ? registers[source->number + word][lane] : 0;
            const mark found = access_word(state, step, lane, word, given);
            if (result && word < result->words) {
                registers[result->number + word][lane] = found;
            }
        }
    }
}

static bool follow(const ww_trace_step *step, void *context)
{
    follower *state = context;
    const ww_instruction *instruction = &state->request->listing->instructions[step->instruction];
    if (instruction->access == WW_ACCESS_COPY || instruction->access == WW_ACCESS_BULK) {
        state->is_lost = true;
    } else {
        (step->addresses ? follow_access : follow_arithmetic)(state, step, instruction);
    }
    return !state->is_lost;
}

static bool follow_box(ww_run_request request, const long long first[3], const long long end[3],
                       mark *outputs)
{
    follower *state = calloc(1, sizeof *state);
    if (!state) {
        return false;
    }
    state->request = &request;
    request.budget_share = block_budget_share;
    long long from[3];
    long long to[3];
    for (int axis = 0; axis < 3; axis++) {
        from[axis] = first[axis] / request.block[axis];
        to[axis] = end[axis] / request.block[axis];
        to[axis] = to[axis] < request.grid[axis] ? to[axis] : request.grid[axis];
    }
    bool ok = true;
    for (long long z = from[2]; z < to[2]; z++) {
        for (long long y = from[1]; y < to[1]; y++) {
            for (long long x = from[0]; ok && x < to[0]; x++) {
                memcpy(state->block, (long long[]){x, y, z}, sizeof state->block);
                ok = ww_trace_block(&request, (z * request.grid[1] + y) * request.grid[0] + x,
                                    follow, state, &(ww_error){0}) &&
                     !state->is_lost;
            }
        }
    }
    *outputs = state->outputs;
    free(state);
    return ok;
}

ww_provenance ww_compare_provenance(const ww_run_request *original, const ww_run_request *other)
{
    long long first[3];
    long long end[3];
    for (int axis = 0; axis < 3; axis++) {
        long long threads = original->block[axis];
        while (threads % other->block[axis] != 0) {
            threads += original->block[axis];
        }
        first[axis] = original->grid[axis] * original->block[axis] / threads / 2 * threads;
        end[axis] = first[axis] + threads;
    }
    mark before = 0;
    mark after = 0;
    if (!follow_box(*original, first, end, &before) || !follow_box(*other, first, end, &after)) {
        return WW_NOT_FOLLOWED;
    }
    return before == after ? WW_SAME_INPUTS : WW_OTHER_INPUTS;
}
