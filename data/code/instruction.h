// One machine instruction with its operands decoded, from Turing to Blackwell.
#ifndef WW_DATA_CODE_INSTRUCTION_H
#define WW_DATA_CODE_INSTRUCTION_H

#include "data/code/operands.h"

enum { WW_INSTRUCTION_BYTES = 16, WW_MAX_OPERANDS = 10 };

typedef enum ww_control {
    WW_CONTROL_NONE,
    WW_CONTROL_BRANCH,
    WW_CONTROL_INDIRECT, // through a table that the listing does not show
    WW_CONTROL_CALL,
    WW_CONTROL_END, // of the thread or of a function
} ww_control;

typedef enum ww_memory {
    WW_MEMORY_NONE,
    WW_MEMORY_GLOBAL,
    WW_MEMORY_SHARED,
    WW_MEMORY_LOCAL,
    WW_MEMORY_CONSTANT,
    WW_MEMORY_GENERIC, // the address decides
    WW_MEMORY_TEXTURE
} ww_memory;

typedef enum ww_access {
    WW_ACCESS_NONE,
    WW_ACCESS_LOAD,
    WW_ACCESS_STORE,
    WW_ACCESS_ATOMIC,
    WW_ACCESS_REDUCTION, // an atomic that returns nothing
    WW_ACCESS_COPY,      // global to shared; the shared address comes first
    WW_ACCESS_BULK       // by the tensor memory accelerator
} ww_access;

typedef struct ww_instruction {
    char opcode[64];  // with its modifiers
    const char *text; // all of it, as printed; the listing owns it
    uint64_t address;
    const char *file; // of the source, or NULL; the listing owns it
    int line;         // or WW_UNSET
    int operand_count;
    ww_operand guard; // PT where there is none
    ww_operand operands[WW_MAX_OPERANDS];
    ww_memory memory;
    ww_access access;
    int access_bytes; // of one thread; of a matrix load or store, one row's 16
    ww_control control;
    int target;    // the index that it branches to or calls, or WW_UNSET
    int live_regs; // WW_UNSET until liveness.h finds them
    bool is_conditional;
    bool is_stack_slot;  // a local load or store at a fixed place in the frame
    bool is_range_check; // of sinf or cosf, before their path for huge arguments
    bool is_spill;       // set by whoever knows
} ww_instruction;

// "@!P0 LDL.LU R5, [R1+0x58]". Text that is not understood gives operands of no kind. The target
// is left unset.
void ww_instruction_decode(const char *text, ww_instruction *instruction);

// Whether the opcode, without its modifiers, is that name, or one of several parted by spaces.
bool ww_opcode_is(const ww_instruction *instruction, const char *names);

// Likewise for any of its modifiers: "WIDE", "S64 U64".
bool ww_has_modifier(const ww_instruction *instruction, const char *modifiers);

// A move in all but name: "HFMA2 R3, -RZ, RZ, 0, 0".
bool ww_makes_constant_of_halves(const ww_instruction *instruction);

enum { WW_MAX_USED_REGISTERS = WW_REGISTER_NUMBERS };

// The numbers of the registers and predicates that it writes, or that it reads, its guard and
// addresses included. Each comes once. Gives how many.
int ww_registers_written(const ww_instruction *instruction, int numbers[WW_MAX_USED_REGISTERS]);
int ww_registers_read(const ww_instruction *instruction, int numbers[WW_MAX_USED_REGISTERS]);

#endif
