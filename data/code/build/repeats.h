// Builds of one kernel share many instructions bit for bit, and each need be disassembled only
// once.
#ifndef WW_DATA_CODE_BUILD_REPEATS_H
#define WW_DATA_CODE_BUILD_REPEATS_H

#include "data/code/build/bytes.h"

typedef struct ww_repeats {
    ww_bytes distinct; // each instruction once, in the order of first use
    size_t count;      // instructions in the whole code
    size_t *places;    // of each of those, among the distinct ones
} ww_repeats;

// Free it after a failure too.
bool ww_repeats_find(const ww_bytes *code, ww_repeats *repeats, ww_error *error);
void ww_repeats_free(ww_repeats *repeats);

// From nvdisasm's text for the distinct instructions, makes that of the whole code, which the
// caller frees. Of operands that are addresses, only those of BRA and CALL.REL are moved.
bool ww_repeats_expand(const ww_repeats *repeats, const char *distinct_text, ww_bytes *text,
                       ww_error *error);

#endif
