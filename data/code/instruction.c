#include "data/code/instruction.h"

#include <stdlib.h>
#include <string.h>

static bool is_among(const char *word, size_t length, const char *names)
{
    while (*names) {
        const size_t name_length = strcspn(names, " ");
        if (name_length == length && memcmp(word, names, length) == 0) {
            return true;
        }
        names += name_length + (names[name_length] == ' ');
    }
    return false;
}

bool ww_opcode_is(const ww_instruction *instruction, const char *names)
{
    return is_among(instruction->opcode, strcspn(instruction->opcode, "."), names);
}

bool ww_makes_constant_of_halves(const ww_instruction *instruction)
{
    const ww_operand *operands = instruction->operands;
    return ww_opcode_is(instruction, "HFMA2") && instruction->operand_count == 5 &&
           operands[1].number == WW_UNSET && operands[2].number == WW_UNSET &&
           operands[3].kind == WW_OPERAND_REAL;
}

bool ww_has_modifier(const ww_instruction *instruction, const char *modifiers)
{
    for (const char *dot = strchr(instruction->opcode, '.'); dot; dot = strchr(dot + 1, '.')) {
        if (is_among(dot + 1, strcspn(dot + 1, "."), modifiers)) {
            return true;
        }
    }
    return false;
}

typedef enum result_form {
    RESULT_REGISTER,   // one, with the predicates next to it
    RESULT_PREDICATES, // the first two operands, where they are predicates
    RESULT_VOTE,       // all but the last
    RESULT_ALL,
    RESULT_TEXELS, // two registers
    RESULT_NONE
} result_form;

typedef enum width_rule {
    WIDTH_BY_MODIFIER, // .64 makes every operand a pair
    WIDTH_SINGLE,
    WIDTH_DOUBLE,
    WIDTH_MULTIPLY,
    WIDTH_TO_REAL,
    WIDTH_TO_INTEGER,
    WIDTH_BETWEEN_REALS,
    WIDTH_MATRIX
} width_rule;

typedef struct family {
    const char *names;
    result_form result;
    width_rule width;
    ww_control control;
    ww_memory memory;
    ww_access access;
} family;

#define MEMORY(where, how) .memory = WW_MEMORY_##where, .access = WW_ACCESS_##how

// An opcode that is not here writes one register.
static const family families[] = {
    {"IMAD UIMAD", .width = WIDTH_MULTIPLY},
    {"SHF USHF", .width = WIDTH_SINGLE},
    {"LDG", MEMORY(GLOBAL, LOAD)},
    {"LDS LDSM", MEMORY(SHARED, LOAD)},
    {"LDL", MEMORY(LOCAL, LOAD)},
    {"LD", MEMORY(GENERIC, LOAD)},
    {"LDC LDCU ULDC", MEMORY(CONSTANT, LOAD)},
    {"STG", RESULT_NONE, MEMORY(GLOBAL, STORE)},
    {"STS STSM", RESULT_NONE, MEMORY(SHARED, STORE)},
    {"STL", RESULT_NONE, MEMORY(LOCAL, STORE)},
    {"ST", RESULT_NONE, MEMORY(GENERIC, STORE)},
    {"ISETP UISETP FSETP UFSETP HSETP2 PLOP3 UPLOP3 FCHK", .result = RESULT_PREDICATES},
    {"DSETP", .result = RESULT_PREDICATES, .width = WIDTH_DOUBLE},
    {"DADD DMUL DFMA DMNMX FADD2 FMUL2 FFMA2 LEPC", .width = WIDTH_DOUBLE},
    {"CS2R CS2UR", .width = WIDTH_DOUBLE},
    {"BRA JMP", RESULT_NONE, .control = WW_CONTROL_BRANCH},
    {"BRX BRXU JMX JMXU", RESULT_NONE, WIDTH_DOUBLE, .control = WW_CONTROL_INDIRECT},
    {"CALL", RESULT_NONE, WIDTH_DOUBLE, .control = WW_CONTROL_CALL},
    {"EXIT RET KILL", RESULT_NONE, .control = WW_CONTROL_END},
    {"BAR BSSY BSYNC BREAK WARPSYNC DEPBAR NANOSLEEP CCTL UTCBAR STTM", .result = RESULT_NONE},
    {"I2F UI2F", .width = WIDTH_TO_REAL},
    {"F2I UF2I", .width = WIDTH_TO_INTEGER},
    {"F2F UF2F FRND UFRND", .width = WIDTH_BETWEEN_REALS},
    {"HMMA IMMA BMMA DMMA QMMA OMMA HGMMA IGMMA BGMMA QGMMA", .width = WIDTH_MATRIX},
    {"VOTE VOTEU", .result = RESULT_VOTE},
    {"B2R", .result = RESULT_ALL},
    {"ATOMG", MEMORY(GLOBAL, ATOMIC)},
    {"ATOMS", MEMORY(SHARED, ATOMIC)},
    {"ATOM", MEMORY(GENERIC, ATOMIC)},
    {"RED REDG", RESULT_NONE, MEMORY(GLOBAL, REDUCTION)},
    {"LDGSTS", RESULT_NONE, MEMORY(GLOBAL, COPY)},
    {"UTMALDG UTMASTG UTMAREDG UBLKCP UBLKRED", RESULT_NONE, MEMORY(GLOBAL, BULK)},
    {"TEX TLD TLD4 TXD", RESULT_TEXELS, MEMORY(TEXTURE, LOAD)},
    {"SULD", MEMORY(TEXTURE, LOAD)},
    {"SUST", RESULT_NONE, MEMORY(TEXTURE, STORE)},
};

static family family_of(const ww_instruction *instruction)
{
    for (size_t i = 0; i < WW_LENGTH(families); i++) {
        if (ww_opcode_is(instruction, families[i].names)) {
            return families[i];
        }
    }
    return (family){0};
}

static int skip_predicates(const ww_instruction *instruction, int at)
{
    while (at < instruction->operand_count &&
           instruction->operands[at].kind == WW_OPERAND_PREDICATE) {
        at++;
    }
    return at;
}

// Results come first in the text.
static int result_count(const ww_instruction *instruction, result_form form)
{
    const int count = instruction->operand_count;
    const int first = skip_predicates(instruction, 0);
    switch (form) {
    case RESULT_PREDICATES:
        return ww_min_int(first, 2);
    case RESULT_VOTE:
        return count - 1;
    case RESULT_ALL:
        return count;
    case RESULT_TEXELS:
        return ww_min_int(first + 2, count);
    case RESULT_NONE:
        return 0;
    default:
        break;
    }
    if (first == count || instruction->operands[first].kind == WW_OPERAND_ADDRESS) {
        return first;
    }
    const int carries_end = skip_predicates(instruction, first + 1);
    return carries_end < count ? carries_end : first + 1;
}

static int access_bytes_of(const ww_instruction *instruction)
{
    if (ww_opcode_is(instruction, "LDSM STSM")) {
        return 16;
    }
    static const struct {
        const char *modifiers;
        int bytes;
    } sizes[] = {
        {"U8 S8", 1}, {"U16 S16", 2}, {"64 U64 S64 F64 F32x2", 8}, {"128 F32x4", 16}, {"256", 32}};
    for (size_t i = 0; i < WW_LENGTH(sizes); i++) {
        if (ww_has_modifier(instruction, sizes[i].modifiers)) {
            return sizes[i].bytes;
        }
    }
    return 4;
}

// Of the accumulator, the left matrix and the right one, as `place` is 0 or 3, 1 and 2.
static int matrix_words(const ww_instruction *instruction, int place)
{
    enum { WARP_BITS = 32 * 32 };
    const char type = instruction->opcode[0];
    const bool is_wide = type == 'I' || type == 'B' || ww_has_modifier(instruction, "F32");
    const int sum_bits = type == 'D' ? 64 : is_wide ? 32 : 16;
    const bool is_sum = place == 0 || place >= 3;
    const char *shape = strpbrk(instruction->opcode, "123456789");
    const char *times = strchr(instruction->opcode, 'x');
    if (!shape) {
        return 1;
    }
    if (times && strstr(instruction->opcode, "GMMA")) { // each of four warps has 16 rows
        const int columns = (int)(strtol(times + 1, NULL, 10) & 0x1ff);
        return place == 1 ? 4 : is_sum ? 16 * columns * sum_bits / WARP_BITS : 1;
    }
    // "16816" and "16x8x16" are 16 by 8 by 16.
    const int rows = shape[0] == '1' ? 16 : 8;
    const char *rest = times ? strrchr(times, 'x') + 1 : shape + strnlen(shape, rows == 16 ? 3 : 2);
    const int depth = (int)(strtol(rest, NULL, 10) & 0x1ff);
    const int bits = type == 'D'                             ? 64
                     : ww_has_modifier(instruction, "TF32")  ? 32
                     : type == 'H'                           ? 16
                     : type == 'B'                           ? 1
                     : ww_has_modifier(instruction, "S4 U4") ? 4
                                                             : 8;
    return (is_sum ? rows * 8 * sum_bits : (place == 1 ? rows : 8) * depth * bits) / WARP_BITS;
}

// `place` counts the operands that are not predicates.
static int words_of(const ww_instruction *instruction, width_rule rule, int place, bool is_written)
{
    if (instruction->access != WW_ACCESS_NONE) {
        return !ww_opcode_is(instruction, "LDSM STSM") ? instruction->access_bytes / 4
               : ww_has_modifier(instruction, "4")     ? 4
                                                       : 1 + ww_has_modifier(instruction, "2");
    }
    switch (rule) {
    case WIDTH_SINGLE:
        return 1;
    case WIDTH_DOUBLE:
        return 2 - ww_has_modifier(instruction, "32");
    case WIDTH_MULTIPLY:
        return 1 + ((place == 0 && ww_has_modifier(instruction, "WIDE")) ||
                    (place == 3 && ww_has_modifier(instruction, "WIDE HI")));
    case WIDTH_TO_REAL:
    case WIDTH_TO_INTEGER:
        return 1 + ww_has_modifier(instruction,
                                   is_written == (rule == WIDTH_TO_REAL) ? "F64" : "S64 U64");
    case WIDTH_BETWEEN_REALS: { // the result's type, then the source's; one alone is both
        const char *first = strstr(instruction->opcode, ".F64");
        const char *narrow = strstr(instruction->opcode, "F32");
        narrow = narrow ? narrow : strstr(instruction->opcode, "F16");
        return 1 + (first && (!narrow || is_written == (first < narrow)));
    }
    case WIDTH_MATRIX:
        return matrix_words(instruction, place);
    default:
        return 1 + ww_has_modifier(instruction, "64 S64 U64");
    }
}

static uint8_t words_that_fit(int number, int words)
{
    const int end = number < WW_FIRST_UNIFORM ? WW_FIRST_UNIFORM : WW_FIRST_PREDICATE;
    return (uint8_t)ww_max_int(ww_min_int(ww_min_int(words, end - number), UINT8_MAX), 1);
}

static void give_roles(ww_instruction *instruction, const family *kind)
{
    const int results = result_count(instruction, kind->result);
    const bool has_long_addresses = ww_has_modifier(instruction, "E");
    bool is_shared_half = instruction->access == WW_ACCESS_COPY;
    for (int at = 0, place = 0; at < instruction->operand_count; at++) {
        ww_operand *operand = &instruction->operands[at];
        operand->is_written = at < results;
        if (operand->kind == WW_OPERAND_ADDRESS) {
            const int words = has_long_addresses && !is_shared_half ? 2 : 1;
            operand->words =
                words_that_fit(operand->number, operand->words ? operand->words : words);
            operand->uniform_words = words_that_fit(operand->uniform, words);
            is_shared_half = false;
        } else if (operand->kind != WW_OPERAND_PREDICATE) {
            const int words = words_of(instruction, kind->width, place++, operand->is_written);
            operand->words = words_that_fit(
                operand->kind == WW_OPERAND_REGISTER ? operand->number : WW_UNSET, words);
        }
    }
}

static bool is_always(const ww_operand *predicate)
{
    return predicate->number == WW_UNSET && !predicate->is_inverted;
}

static void note_idioms(ww_instruction *instruction)
{
    const double largest_plain_angle = 105615;
    instruction->is_conditional = !is_always(&instruction->guard);
    for (int at = 0; at < instruction->operand_count; at++) {
        const ww_operand *operand = &instruction->operands[at];
        const bool decides = operand->kind == WW_OPERAND_PREDICATE && !is_always(operand);
        instruction->is_conditional |= instruction->control != WW_CONTROL_NONE && decides;
        instruction->is_stack_slot |= instruction->memory == WW_MEMORY_LOCAL &&
                                      operand->kind == WW_OPERAND_ADDRESS &&
                                      operand->number == WW_STACK_POINTER &&
                                      operand->uniform == WW_UNSET && operand->value >= 0;
        instruction->is_range_check |=
            operand->real == largest_plain_angle && ww_opcode_is(instruction, "FSETP");
    }
    instruction->is_conditional |=
        instruction->control == WW_CONTROL_BRANCH && ww_has_modifier(instruction, "DIV CONV");
}

void ww_instruction_decode(const char *text, ww_instruction *instruction)
{
    const ww_operand always = {
        .kind = WW_OPERAND_PREDICATE, .number = WW_UNSET, .uniform = WW_UNSET, .words = 1};
    *instruction = (ww_instruction){
        .text = text, .line = WW_UNSET, .guard = always, .target = WW_UNSET, .live_regs = WW_UNSET};
    text += strspn(text, " \t");
    if (*text == '@') {
        text++;
        if (!ww_next_operand(&text, &instruction->guard) ||
            instruction->guard.kind != WW_OPERAND_PREDICATE) {
            instruction->guard = always;
        }
        text += strspn(text, " \t");
    }
    const size_t length = strcspn(text, " \t");
    memcpy(instruction->opcode, text,
           length < sizeof instruction->opcode ? length : sizeof instruction->opcode - 1);
    text += length;
    while (instruction->operand_count < WW_MAX_OPERANDS &&
           ww_next_operand(&text, &instruction->operands[instruction->operand_count])) {
        instruction->operand_count++;
    }
    const family kind = family_of(instruction);
    instruction->control = kind.control;
    instruction->memory = kind.memory;
    instruction->access = kind.access;
    instruction->access_bytes = kind.access == WW_ACCESS_NONE ? 0 : access_bytes_of(instruction);
    give_roles(instruction, &kind);
    note_idioms(instruction);
}

typedef struct register_list {
    int count;
    bool is_listed[WW_REGISTER_NUMBERS];
} register_list;

static void list(register_list *listed, int *numbers, int first, int count)
{
    for (int number = first; first != WW_UNSET && number < first + count; number++) {
        if (!listed->is_listed[number]) {
            listed->is_listed[number] = true;
            numbers[listed->count++] = number;
        }
    }
}

// PR and UPR stand for all the predicates, of which the last operand's bits choose.
static void list_predicate_bits(register_list *listed, int *numbers,
                                const ww_instruction *instruction, const ww_operand *operand)
{
    const ww_operand *mask = &instruction->operands[instruction->operand_count - 1];
    const int first = operand->name[0] == 'U' ? WW_FIRST_UNIFORM_PREDICATE : WW_FIRST_PREDICATE;
    for (int bit = 0; bit < 7; bit++) {
        list(listed, numbers, first + bit,
             mask->kind != WW_OPERAND_INTEGER || (mask->value >> bit & 1));
    }
}

static int registers_of(const ww_instruction *instruction, bool are_written, int *numbers)
{
    register_list listed = {0};
    list(&listed, numbers, instruction->guard.number, !are_written);
    for (int at = 0; at < instruction->operand_count; at++) {
        const ww_operand *operand = &instruction->operands[at];
        const bool is_index =
            operand->kind == WW_OPERAND_CONSTANT || operand->kind == WW_OPERAND_ADDRESS;
        if ((operand->is_written && !is_index) != are_written) {
            continue;
        }
        list(&listed, numbers, operand->number,
             operand->kind == WW_OPERAND_CONSTANT ? 1 : operand->words);
        list(&listed, numbers, operand->uniform, operand->uniform_words);
        if (is_among(operand->name, strlen(operand->name), "PR UPR")) {
            list_predicate_bits(&listed, numbers, instruction, operand);
        }
    }
    return listed.count;
}

int ww_registers_written(const ww_instruction *instruction, int numbers[WW_MAX_USED_REGISTERS])
{
    return registers_of(instruction, true, numbers);
}

int ww_registers_read(const ww_instruction *instruction, int numbers[WW_MAX_USED_REGISTERS])
{
    return registers_of(instruction, false, numbers);
}
