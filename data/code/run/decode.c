// What one instruction does, as a step.
#include <stdlib.h>
#include <string.h>

#include "data/code/run/program.h"

typedef struct meaning {
    const char *names;
    int value;
} meaning;

// The uniform datapath's opcodes are these with a U in front.
static const meaning operations[] = {{"MOV MOV32I", WW_DO_MOVE},
                                     {"IADD3 IADD VIADD IADD32I", WW_DO_ADD},
                                     {"IMAD IMUL", WW_DO_MULTIPLY},
                                     {"LEA", WW_DO_SHIFT_ADD},
                                     {"SHF", WW_DO_SHIFT},
                                     {"LOP3", WW_DO_LOGIC},
                                     {"SEL", WW_DO_SELECT},
                                     {"ISETP", WW_DO_COMPARE},
                                     {"IMNMX VIMNMX VIMNMX3", WW_DO_EXTREME},
                                     {"VIADDMNMX", WW_DO_ADD_EXTREME},
                                     {"PLOP3", WW_DO_PREDICATE_LOGIC},
                                     {"P2R P2UR", WW_DO_PACK_PREDICATES},
                                     {"R2P R2UP", WW_DO_UNPACK_PREDICATES},
                                     {"IABS", WW_DO_ABSOLUTE},
                                     {"VABSDIFF", WW_DO_DISTANCE},
                                     {"PRMT", WW_DO_PERMUTE},
                                     {"SGXT", WW_DO_EXTEND},
                                     {"BMSK", WW_DO_MASK},
                                     {"FLO", WW_DO_FIND_BIT},
                                     {"POPC", WW_DO_COUNT_BITS},
                                     {"BREV", WW_DO_REVERSE_BITS},
                                     {"IDP", WW_DO_DOT},
                                     {"FADD DADD", WW_DO_REAL_ADD},
                                     {"FMUL DMUL FFMA DFMA", WW_DO_REAL_MULTIPLY},
                                     {"FMNMX FMNMX3 DMNMX", WW_DO_REAL_EXTREME},
                                     {"FSETP DSETP FSET", WW_DO_REAL_COMPARE},
                                     {"FSEL", WW_DO_REAL_SELECT},
                                     {"MUFU", WW_DO_REAL_FUNCTION},
                                     {"FRND", WW_DO_REAL_ROUND},
                                     {"I2F I2FP F2I F2F", WW_DO_CONVERT},
                                     {"FCHK", WW_DO_CHECK_DIVISION},
                                     {"S2R S2UR CS2R CS2UR", WW_DO_SPECIAL_REGISTER},
                                     {"R2UR", WW_DO_TO_UNIFORM},
                                     {"SHFL", WW_DO_SHUFFLE},
                                     {"VOTE VOTEU", WW_DO_VOTE},
                                     {"MATCH", WW_DO_MATCH},
                                     {"REDUX CREDUX", WW_DO_REDUCE},
                                     {"ELECT", WW_DO_ELECT},
                                     {"SYNCS SETMAXREG", WW_DO_SUCCEED},
                                     {"QSPC", WW_DO_QUERY_SPACE},
                                     {"B2R", WW_DO_BARRIER_RESULT},
                                     {"BMOV", WW_DO_MOVE_JOIN},
                                     {"BRA JMP", WW_DO_BRANCH},
                                     {"BRX BRXU JMX JMXU", WW_DO_JUMP_TABLE},
                                     {"CALL", WW_DO_CALL},
                                     {"RET", WW_DO_RETURN},
                                     {"EXIT KILL", WW_DO_EXIT},
                                     {"BPT", WW_DO_TRAP},
                                     {"BSSY", WW_DO_OPEN_JOIN},
                                     {"BREAK", WW_DO_LEAVE_JOIN},
                                     {"BSYNC", WW_DO_JOIN},
                                     {"WARPSYNC", WW_DO_JOIN_WARP},
                                     {"BAR CGABAR_WAIT", WW_DO_BARRIER},
                                     {NULL, WW_DO_OPAQUE}};

static const meaning modifiers[] = {{"U32 U64 U16 U8", WW_UNSIGNED},
                                    {"64 S64 U64", WW_LONG},
                                    {"HI RCP64H RSQ64H SH", WW_HIGH},
                                    {"WIDE", WW_WIDE},
                                    {"X EX", WW_EXTENDED},
                                    {"L", WW_LEFT},
                                    {"W", WW_WRAP},
                                    {"SX32 S8 S16", WW_SIGN_EXTENDS},
                                    {"SAT RELU", WW_SATURATES},
                                    {"OR", WW_OR},
                                    {"XOR", WW_XOR},
                                    {"FTZ", WW_FLUSHES},
                                    {"RM FLOOR", WW_DOWN},
                                    {"RP CEIL", WW_UP},
                                    {"RZ TRUNC", WW_TO_ZERO},
                                    {"GPU BYPASS MMIO", WW_UNCACHED},
                                    {"ARV", WW_ARRIVES},
                                    {NULL, 0}};

static const meaning variants[] = {{"IDX", WW_BY_INDEX},
                                   {"UP", WW_FROM_BELOW},
                                   {"DOWN", WW_FROM_ABOVE},
                                   {"BFLY", WW_BUTTERFLY},
                                   {"MIN", WW_LEAST},
                                   {"MAX", WW_MOST},
                                   {"ALL AND", WW_ALL},
                                   {"ANY OR", WW_ANY},
                                   {"EQ", WW_SAME},
                                   {"SUM POPC", WW_SUM},
                                   {"XOR", WW_PARITY},
                                   {"RCP RCP64H", WW_RECIPROCAL},
                                   {"RSQ RSQ64H", WW_RECIPROCAL_ROOT},
                                   {"SQRT", WW_ROOT},
                                   {"EX2", WW_POWER},
                                   {"LG2", WW_LOGARITHM},
                                   {"SIN", WW_SINE},
                                   {"COS", WW_COSINE},
                                   {"TANH", WW_TANH},
                                   {"DIV", WW_IF_DIVERGED},
                                   {"CONV", WW_IF_CONVERGED},
                                   {"CAS CAST", WW_SWAPS},
                                   {"S", WW_IN_SHARED},
                                   {"L", WW_IN_LOCAL},
                                   {NULL, WW_PLAIN}};

static const meaning outcomes[] = {{"LT LE NE LTU LEU NEU NUM MIN T", WW_LESS},
                                   {"EQ LE GE EQU LEU GEU NUM T", WW_EQUAL},
                                   {"GT GE NE GTU GEU NEU NUM MAX T", WW_GREATER},
                                   {"LTU LEU EQU NEU GTU GEU NAN T", WW_UNORDERED},
                                   {NULL, 0}};

// Forms that work on packed halves or bytes, which no index needs.
static const char packed[] =
    "F16 BF16 F16_V2 BF16_V2 16x2 S16x2 U16x2 8x4 S8x4 U8x4 2A F4E B4E RC8 ECL ECR RC16 PAND";

static int all_meant(const ww_instruction *instruction, const meaning *table)
{
    int bits = 0;
    for (; table->names; table++) {
        bits |= ww_has_modifier(instruction, table->names) ? table->value : 0;
    }
    return bits;
}

static ww_operation operation_of(const ww_instruction *instruction)
{
    if (instruction->access != WW_ACCESS_NONE) {
        return instruction->memory == WW_MEMORY_TEXTURE ? WW_DO_OPAQUE : WW_DO_ACCESS;
    }
    ww_instruction plain;
    const char *name = instruction->opcode + (instruction->opcode[0] == 'U');
    memcpy(plain.opcode, name, strlen(name) + 1);
    const meaning *row = operations;
    while (row->names && !ww_opcode_is(&plain, row->names)) {
        row++;
    }
    return ww_has_modifier(instruction, packed) ? WW_DO_OPAQUE : (ww_operation)row->value;
}

static uint64_t half_bits(double value)
{
    enum { LEAST_EXPONENT = -14, FRACTION_BITS = 10, INFINITE = 0x7c00, SIGN = 0x8000 };
    if (!(fabs(value) <= UINT16_MAX)) {
        return INFINITE | (value < 0 ? SIGN : 0);
    }
    const int exponent = value == 0 ? LEAST_EXPONENT : ww_max_int(ilogb(value), LEAST_EXPONENT);
    return (uint64_t)(((exponent - LEAST_EXPONENT) << FRACTION_BITS) +
                      lround(ldexp(fabs(value), FRACTION_BITS - exponent))) |
           (signbit(value) ? SIGN : 0);
}

static uint64_t real_bits(double value, bool is_long, bool is_upper_half)
{
    const float single = (float)value;
    uint64_t bits = 0;
    if (is_long || is_upper_half) {
        memcpy(&bits, &value, sizeof value);
    } else {
        memcpy(&bits, &single, sizeof single);
    }
    return is_upper_half ? bits >> 32 : bits;
}

static ww_input_value input_of(const ww_step *step, const ww_operand *operand,
                               const ww_constant_memory *constants)
{
    // A real's sign is changed where it is read as one.
    const bool is_real = step->operation >= WW_FIRST_REAL && step->operation < WW_FIRST_COLLECTIVE;
    ww_input_value input = {.operand = operand,
                            .number = WW_UNSET,
                            .is_long = operand->words > 1,
                            .is_known = true,
                            .is_negated = operand->is_negated && !is_real,
                            .is_inverted = operand->is_inverted};
    if (operand->kind == WW_OPERAND_REGISTER) {
        input.number = operand->number;
    } else if (operand->kind == WW_OPERAND_CONSTANT) {
        input.is_indexed = operand->number != WW_UNSET || operand->uniform != WW_UNSET;
        input.is_known = ww_constant_at(constants, operand->bank, (uint64_t)operand->value,
                                        input.is_long ? 8 : 4, &input.value);
    } else if (operand->kind == WW_OPERAND_REAL) {
        input.value = is_real ? real_bits(operand->real, input.is_long, step->modifiers & WW_HIGH)
                              : (uint64_t)(int64_t)ww_clamp(ww_or(operand->real, 0), 0, UINT32_MAX);
    } else {
        input.value = input.is_long ? (uint64_t)operand->value : (uint32_t)operand->value;
    }
    return input;
}

static void sort_operands(ww_step *step, const ww_constant_memory *constants)
{
    const ww_instruction *instruction = step->instruction;
    size_t inputs = 0;
    size_t conditions = 0;
    size_t truths = 0;
    size_t addresses = 0;
    for (int at = 0; at < instruction->operand_count; at++) {
        const ww_operand *operand = &instruction->operands[at];
        if (operand->kind == WW_OPERAND_JOIN) {
            step->join = operand;
        } else if (operand->kind == WW_OPERAND_ADDRESS ||
                   (operand->kind == WW_OPERAND_CONSTANT && step->operation == WW_DO_ACCESS)) {
            step->addresses[addresses++ > 0] = operand;
        } else if (operand->kind == WW_OPERAND_PREDICATE && operand->is_written) {
            step->truths[truths++ > 0] = operand;
        } else if (operand->kind == WW_OPERAND_PREDICATE && conditions < WW_MOST_CONDITIONS) {
            step->conditions[conditions++] = operand;
        } else if (operand->is_written) {
            step->result = operand->kind == WW_OPERAND_REGISTER ? operand : step->result;
        } else if (operand->kind != WW_OPERAND_PREDICATE && inputs < WW_MOST_INPUTS) {
            step->inputs[inputs++] = input_of(step, operand, constants);
        }
    }
}

// Each type that is named belongs to the side of its kind. Between reals, the result's comes first.
static void type_conversion(ww_step *step)
{
    const char *name = step->instruction->opcode + (step->instruction->opcode[0] == 'U');
    step->from = (ww_number_type){32, name[0] == 'F', false};
    step->to = (ww_number_type){32, name[2] == 'F', false};
    bool is_first = true;
    for (const char *dot = strchr(name, '.'); dot; dot = strchr(dot + 1, '.')) {
        const long bits = dot[1] && strchr("FSU", dot[1]) ? strtol(dot + 2, NULL, 10) : 0;
        if (bits == 8 || bits == 16 || bits == 32 || bits == 64) {
            const ww_number_type type = {(uint8_t)bits, dot[1] == 'F', dot[1] == 'U'};
            step->from = type.is_real == step->from.is_real ? type : step->from;
            step->to = type.is_real == step->to.is_real && is_first ? type : step->to;
            is_first &= type.is_real != step->to.is_real;
        }
    }
}

static void find_move(ww_step *step)
{
    const ww_instruction *instruction = step->instruction;
    const ww_operand *operands = instruction->operands;
    if (ww_makes_constant_of_halves(instruction) && !ww_has_modifier(instruction, "BF16_V2")) {
        step->operation = WW_DO_MOVE;
        step->inputs[0] = (ww_input_value){
            &operands[3], half_bits(operands[3].real) << 16 | half_bits(operands[4].real), WW_UNSET,
            .is_known = true};
    } else if (step->operation == WW_DO_MULTIPLY && ww_has_modifier(instruction, "MOV")) {
        step->operation = WW_DO_MOVE;
        step->inputs[0] = step->inputs[2];
    }
}

void ww_step_decode(const ww_instruction *instruction, const ww_constant_memory *constants,
                    ww_step *step)
{
    *step = (ww_step){.instruction = instruction,
                      .length = 1,
                      .operation = operation_of(instruction),
                      .is_guarded =
                          instruction->guard.number != WW_UNSET || instruction->guard.is_inverted,
                      .target = instruction->target,
                      .loop = WW_UNSET,
                      .heads = WW_UNSET,
                      .comparison = WW_UNSET};
    if (strchr(instruction->opcode, '.')) {
        step->modifiers = (unsigned)all_meant(instruction, modifiers);
        step->outcomes = all_meant(instruction, outcomes);
        const meaning *row = variants;
        while (row->names && !ww_has_modifier(instruction, row->names)) {
            row++;
        }
        step->variant = (ww_variant)row->value;
    }
    step->modifiers |= ww_opcode_is(instruction, "LDSM STSM") ? WW_MATRIX : 0;
    step->modifiers |= strstr(instruction->opcode, "STRONG.SYS") ? WW_UNCACHED : 0;
    for (int i = 0; i < WW_MOST_INPUTS; i++) {
        step->inputs[i] = (ww_input_value){.number = WW_UNSET, .is_known = true};
    }
    sort_operands(step, constants);
    const ww_operand *written = step->result ? step->result : step->truths[0];
    step->is_uniform =
        instruction->opcode[0] == 'U' ||
        (written &&
         (written->number >= WW_FIRST_UNIFORM_PREDICATE ||
          (written->number >= WW_FIRST_UNIFORM && written->number < WW_FIRST_PREDICATE)));
    if (step->operation == WW_DO_CONVERT) {
        type_conversion(step);
    } else if (strstr(instruction->opcode, "ARRIVE.TRANS64") &&
               !ww_has_modifier(instruction, "ART0 A1T0 A0TX A1TX")) {
        step->operation = WW_DO_EXPECT_BYTES;
    } else if (step->operation == WW_DO_DOT) {
        step->from.is_unsigned = strstr(instruction->opcode, "A.U8");
        step->to.is_unsigned = strstr(instruction->opcode, "8.U8");
    } else if (step->operation == WW_DO_ACCESS &&
               !step->addresses[instruction->access >= WW_ACCESS_COPY]) {
        step->operation = WW_DO_OPAQUE;
    }

    step->has_second_guard =
        step->conditions[0] && step->operation >= WW_DO_ACCESS && step->operation != WW_DO_BARRIER;
    step->is_guarded |= step->has_second_guard;
    find_move(step);
}
