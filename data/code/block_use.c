// One pass in address order, which follows each register that holds an index or a size.
#include "data/code/block_use.h"

#include <string.h>

// From this architecture on, blockDim and gridDim lie further into the constant bank.
enum { MOVED_ARCHITECTURE = 100, MOVED_OFFSET = 0x360, MOVED_GRID_OFFSET = 0x370 };
enum { GRID_OFFSET = 0xc, WORD_BYTES = 4, AXES = 3 };

typedef enum meaning { NOTHING, THREAD, BLOCK, BLOCK_SIZE, GRID_SIZE, BLOCK_START } meaning;

typedef struct tag {
    meaning meaning;
    int axis;
} tag;

typedef struct scan {
    bool is_moved;
    tag registers[WW_REGISTER_NUMBERS];
    bool is_indexed[AXES];
    bool is_misused[AXES];
} scan;

static tag tag_of_constant(const scan *state, int64_t offset)
{
    const int64_t block = offset - (state->is_moved ? MOVED_OFFSET : 0);
    const int64_t grid = offset - (state->is_moved ? MOVED_GRID_OFFSET : GRID_OFFSET);
    if (block >= 0 && block / WORD_BYTES < AXES) {
        return (tag){BLOCK_SIZE, (int)(block / WORD_BYTES)};
    }
    return grid >= 0 && grid / WORD_BYTES < AXES ? (tag){GRID_SIZE, (int)(grid / WORD_BYTES)}
                                                 : (tag){0};
}

static tag tag_of(const scan *state, const ww_operand *operand, int word)
{
    if (operand->kind == WW_OPERAND_OTHER) {
        const char *dot = strchr(operand->name, '.');
        const meaning found = strncmp(operand->name, "SR_TID.", strlen("SR_TID.")) == 0 ? THREAD
                              : strncmp(operand->name, "SR_CTAID.", strlen("SR_CTAID.")) == 0
                                  ? BLOCK
                                  : NOTHING;
        return found && dot[1] >= 'X' && dot[1] <= 'Z' ? (tag){found, dot[1] - 'X'} : (tag){0};
    }
    if (operand->number == WW_UNSET && operand->uniform == WW_UNSET) {
        return operand->kind == WW_OPERAND_CONSTANT && operand->bank == 0
                   ? tag_of_constant(state, operand->value + (int64_t)WORD_BYTES * word)
                   : (tag){0};
    }
    const int number = (operand->number == WW_UNSET ? operand->uniform : operand->number) + word;
    return number < WW_REGISTER_NUMBERS ? state->registers[number] : (tag){0};
}

static bool are(tag a, tag b, meaning first, meaning second)
{
    return a.axis == b.axis && ((a.meaning == first && b.meaning == second) ||
                                (a.meaning == second && b.meaning == first));
}

// Clears the sources that it accounts for, and gives the result's tag.
static tag combine(scan *state, const ww_instruction *instruction, tag sources[WW_MAX_OPERANDS])
{
    const bool is_sum = ww_opcode_is(instruction, "IADD IADD3 UIADD3 VIADD") ||
                        ww_has_modifier(instruction, "IADD");
    if (!is_sum && ww_opcode_is(instruction, "IMAD UIMAD")) {
        const bool is_start = are(sources[0], sources[1], BLOCK, BLOCK_SIZE);
        if (!is_start && !are(sources[0], sources[1], GRID_SIZE, BLOCK_SIZE)) {
            return (tag){0};
        }
        sources[0].meaning = is_start ? BLOCK_START : NOTHING;
        sources[1] = (tag){0};
    } else if (!is_sum) {
        return (tag){0};
    }
    for (int a = 0; a < WW_MAX_OPERANDS; a++) {
        for (int b = 0; b < a; b++) {
            if (are(sources[a], sources[b], BLOCK_START, THREAD)) {
                state->is_indexed[sources[a].axis] = true;
                sources[a] = sources[b] = (tag){0};
            }
        }
    }
    const tag result = !is_sum && sources[0].meaning == BLOCK_START ? sources[0] : (tag){0};
    sources[0] = result.meaning ? (tag){0} : sources[0];
    return result;
}

static bool is_move(const ww_instruction *instruction)
{
    if (ww_opcode_is(instruction, "IMAD")) {
        const ww_operand *factor = &instruction->operands[1];
        return factor->kind == WW_OPERAND_REGISTER && factor->number == WW_UNSET;
    }
    return ww_opcode_is(instruction, "MOV UMOV S2R S2UR R2UR LDC ULDC LDCU");
}

static void follow(scan *state, const ww_instruction *instruction)
{
    enum { WIDEST = 4 };
    tag sources[WW_MAX_OPERANDS] = {0};
    tag results[WIDEST] = {0};
    int count = 0;
    for (int i = 0; i < instruction->operand_count; i++) {
        const ww_operand *operand = &instruction->operands[i];
        if (operand->is_written || operand->kind == WW_OPERAND_PREDICATE) {
            continue;
        }
        const bool is_copied = is_move(instruction) && (operand->kind != WW_OPERAND_CONSTANT ||
                                                        operand->number == WW_UNSET);
        for (int word = 0; is_copied && word < WIDEST; word++) {
            const tag copied = tag_of(state, operand, word);
            results[word] = copied.meaning ? copied : results[word];
        }
        sources[count++] = is_copied ? (tag){0} : tag_of(state, operand, 0);
    }
    if (!is_move(instruction)) {
        results[0] = combine(state, instruction, sources);
    }
    for (int i = 0; i < count; i++) {
        state->is_misused[sources[i].axis] |= sources[i].meaning != NOTHING;
    }
    for (int i = 0; i < instruction->operand_count; i++) {
        const ww_operand *operand = &instruction->operands[i];
        for (int word = 0; operand->is_written && operand->number != WW_UNSET &&
                           word < operand->words && operand->number + word < WW_REGISTER_NUMBERS;
             word++) {
            const bool is_result = i == 0 && word < WIDEST;
            // Threads that skip a guarded write keep what the register held.
            if (instruction->guard.number == WW_UNSET || (is_result && results[word].meaning)) {
                state->registers[operand->number + word] = is_result ? results[word] : (tag){0};
            }
        }
    }
}

void ww_find_block_use(const ww_listing *listing, int architecture, ww_limits *limits)
{
    scan state = {.is_moved = architecture >= MOVED_ARCHITECTURE};
    bool cooperates = false;
    for (int at = 0; at < listing->count; at++) {
        const ww_instruction *instruction = &listing->instructions[at];
        follow(&state, instruction);
        cooperates |= instruction->memory == WW_MEMORY_SHARED ||
                      ww_opcode_is(instruction, "BAR LDGSTS WARPGROUP " WW_WARP_WIDE_OPCODES);
        limits->sets_registers |= ww_opcode_is(instruction, "USETMAXREG");
    }
    limits->has_code = true;
    for (int axis = 0; axis < AXES; axis++) {
        limits->depends_on_block[axis] =
            cooperates || !state.is_indexed[axis] || state.is_misused[axis];
    }
}
