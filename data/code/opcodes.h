// Sorts SASS opcodes into the kinds that the model counts.
#ifndef WW_DATA_CODE_OPCODES_H
#define WW_DATA_CODE_OPCODES_H

#include <stddef.h>

#include "model/kernel/profile.h"

// Sets to 0 every count that opcodes give. Call it before the first ww_count_opcode.
void ww_clear_opcode_counts(double count[WW_COUNT_KINDS]);

// Adds executions of one opcode, best with all its modifiers ("LDG.E.128"). WW_INSTRUCTIONS is
// left alone. Gives false, and counts them as WW_UNKNOWN_OPCODES too, where the opcode or its
// matrix shape is not known and was guessed.
bool ww_count_opcode(const char *opcode, size_t length, double warp_instructions,
                     double count[WW_COUNT_KINDS]);

#endif
