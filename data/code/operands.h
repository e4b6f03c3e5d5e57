// An instruction's operands. Their roles and widths are given in instruction.c.
#ifndef WW_DATA_CODE_OPERANDS_H
#define WW_DATA_CODE_OPERANDS_H

#include <stdint.h>

#include "model/base/numbers.h"

// Registers of all kinds share one numbering, so that one array can follow them all.
enum {
    WW_FIRST_UNIFORM = 256,
    WW_FIRST_PREDICATE = 384,
    WW_FIRST_UNIFORM_PREDICATE = 392,
    WW_REGISTER_NUMBERS = 400,
    WW_STACK_POINTER = 1
};

typedef enum ww_operand_kind {
    WW_OPERAND_OTHER,     // `name` has the start of its text: SR_TID.X, SB0, PR
    WW_OPERAND_REGISTER,  // R or UR
    WW_OPERAND_PREDICATE, // P or UP
    WW_OPERAND_INTEGER,   // written in hexadecimal
    WW_OPERAND_REAL,      // written in decimal
    WW_OPERAND_CONSTANT,  // c[bank][number + uniform + value]
    WW_OPERAND_ADDRESS,   // [number * scale + uniform + value]
    WW_OPERAND_JOIN       // B0 to B15, where diverged threads meet; `value` says which
} ww_operand_kind;

typedef struct ww_operand {
    ww_operand_kind kind;
    int16_t number;  // the first register, or WW_UNSET for RZ, URZ, PT and none
    int16_t uniform; // a uniform register added to an address, or WW_UNSET
    uint8_t words;   // registers from `number` on; of a constant, the words read
    uint8_t uniform_words;
    uint8_t scale;
    uint8_t bank;
    bool is_written;
    bool is_negated;  // -
    bool is_inverted; // ~ or !
    bool is_absolute;
    char name[16]; // of a register, the part that is chosen: H0_H0, B1
    int64_t value;
    double real;
} ww_operand;

// Reads the operand at `*text` and moves past it. False where none is left.
bool ww_next_operand(const char **text, ww_operand *operand);

#endif
