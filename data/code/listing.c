#include "data/code/listing.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "model/base/numbers.h"

enum { OPERAND_BYTES = 160, MOST_LIVE_REGS = 255 };

bool ww_opcode_is(const ww_instruction *instruction, const char *name)
{
    const size_t length = strcspn(instruction->opcode, ".");
    return length == strlen(name) && strncmp(instruction->opcode, name, length) == 0;
}

static ww_control control_of(const ww_instruction *instruction)
{
    static const struct {
        const char *name;
        ww_control control;
    } controls[] = {{"BRA", WW_CONTROL_BRANCH},    {"BRX", WW_CONTROL_INDIRECT},
                    {"BRXU", WW_CONTROL_INDIRECT}, {"CALL", WW_CONTROL_CALL},
                    {"EXIT", WW_CONTROL_END},      {"RET", WW_CONTROL_END}};
    for (size_t i = 0; i < WW_LENGTH(controls); i++) {
        if (ww_opcode_is(instruction, controls[i].name)) {
            return controls[i].control;
        }
    }
    return WW_CONTROL_NONE;
}

static int target_of(const char *operands, unsigned long first_address, int most_instructions)
{
    const char *comma = strrchr(operands, ',');
    const char *last = comma ? comma + 1 : operands;
    last += strspn(last, " ");
    const unsigned long index = (strtoul(last, NULL, 16) - first_address) / WW_INSTRUCTION_BYTES;
    return strncmp(last, "0x", 2) == 0 && index < (unsigned long)most_instructions ? (int)index
                                                                                   : WW_UNSET;
}

// The first column of "// |  18   |   1   |", which is blank for none.
static int live_regs_of(const char *text, const char *end)
{
    const char *table = memmem(text, (size_t)(end - text), "// |", 4);
    if (!table) {
        return WW_UNSET;
    }
    table += 4 + strspn(table + 4, " ");
    const long live = isdigit((unsigned char)*table) ? strtol(table, NULL, 10) : 0;
    return live > MOST_LIVE_REGS ? MOST_LIVE_REGS : (int)live;
}

// "@!P0 LDL.LU R5, [R1+0x58] ;"
static ww_instruction instruction_of(const char *text, const char *end, unsigned long first_address,
                                     int most_instructions)
{
    ww_instruction instruction = {.target = WW_UNSET, .live_regs = live_regs_of(text, end)};
    text += strspn(text, " \t");
    if (*text == '@') {
        instruction.is_conditional = strncmp(text, "@PT ", 4) != 0;
        text += strcspn(text, " \n");
        text += strspn(text, " ");
    }
    const size_t length = strcspn(text, " ;\n");
    memcpy(instruction.opcode, text,
           length < sizeof instruction.opcode ? length : sizeof instruction.opcode - 1);
    char operands[OPERAND_BYTES] = "";
    const size_t operand_length = strcspn(text + length, ";\n");
    memcpy(operands, text + length,
           operand_length < sizeof operands ? operand_length : sizeof operands - 1);

    instruction.control = control_of(&instruction);
    if (instruction.control == WW_CONTROL_BRANCH) {
        instruction.is_conditional |= strchr(operands, ',') != NULL;
        instruction.target = target_of(operands, first_address, most_instructions);
    } else if (instruction.control == WW_CONTROL_CALL && strstr(instruction.opcode, ".REL")) {
        instruction.target = target_of(operands, first_address, most_instructions);
    }
    // R1 is the stack pointer.
    instruction.is_stack_slot =
        (ww_opcode_is(&instruction, "LDL") || ww_opcode_is(&instruction, "STL")) &&
        (strstr(operands, "[R1]") || strstr(operands, "[R1+0x"));
    instruction.is_range_check =
        ww_opcode_is(&instruction, "FSETP") && strstr(operands, " 105615,");
    return instruction;
}

// What follows "/*0a30*/" at the start of a line, or NULL.
static const char *after_address(const char *line, unsigned long *address)
{
    line += strspn(line, " \t");
    if (strncmp(line, "/*", 2) != 0 || !isxdigit((unsigned char)line[2])) {
        return NULL;
    }
    char *end = NULL;
    *address = strtoul(line + 2, &end, 16);
    return strncmp(end, "*/", 2) == 0 ? end + 2 : NULL;
}

static const char *next_line(const char *line)
{
    const char *end = strchrnul(line, '\n');
    return end + (*end == '\n');
}

bool ww_listing_parse(const char *text, ww_listing *listing, ww_error *error)
{
    *listing = (ww_listing){0};
    unsigned long first_address = 0;
    unsigned long address = 0;
    int count = 0;
    for (const char *line = text; *line; line = next_line(line)) {
        if (!after_address(line, &address)) {
            continue;
        }
        first_address = count ? first_address : address;
        if (address - first_address != (unsigned long)count++ * WW_INSTRUCTION_BYTES) {
            return ww_fail(error, "the disassembly jumps to address %#lx, and is not one kernel's",
                           address);
        }
    }
    if (count == 0) {
        return ww_fail(error, "the disassembly holds no instruction");
    }
    listing->instructions = calloc((size_t)count, sizeof *listing->instructions);
    if (!listing->instructions) {
        return ww_fail(error, "out of memory");
    }
    for (const char *line = text; *line; line = next_line(line)) {
        const char *rest = after_address(line, &address);
        if (rest) {
            listing->instructions[listing->count++] =
                instruction_of(rest, strchrnul(rest, '\n'), first_address, count);
        }
    }
    return true;
}

void ww_listing_free(ww_listing *listing)
{
    free(listing->instructions);
    *listing = (ww_listing){0};
}
