// One kernel's instructions, read from nvdisasm's text.
#ifndef WW_DATA_CODE_LISTING_H
#define WW_DATA_CODE_LISTING_H

#include "model/base/error.h"

enum { WW_INSTRUCTION_BYTES = 16 }; // from sm_70 on

typedef enum ww_control {
    WW_CONTROL_NONE,
    WW_CONTROL_BRANCH,
    WW_CONTROL_INDIRECT, // through a table that the listing does not show
    WW_CONTROL_CALL,
    WW_CONTROL_END, // of the thread or of a function
} ww_control;

typedef struct ww_instruction {
    char opcode[44]; // with its modifiers
    ww_control control;
    int target;    // the index that it branches to or calls, or WW_UNSET
    int live_regs; // WW_UNSET unless the text has live ranges
    bool is_conditional;
    bool is_stack_slot;  // a local load or store at a fixed place in the frame
    bool is_range_check; // of sinf or cosf, before their path for huge arguments
    bool is_spill;       // set by whoever knows
} ww_instruction;

typedef struct ww_listing {
    int count;
    ww_instruction *instructions;
} ww_listing;

// Takes the output of `nvdisasm --binary`, from any address on, or of `nvdisasm
// --life-range-mode count`, whose targets are labels and are left unset.
bool ww_listing_parse(const char *text, ww_listing *listing, ww_error *error);
void ww_listing_free(ww_listing *listing);

// Whether the opcode, without its modifiers, is that name.
bool ww_opcode_is(const ww_instruction *instruction, const char *name);

#endif
