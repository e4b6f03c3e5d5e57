// One kernel's instructions, from nvdisasm's text or, through source_page.h, from a report.
#ifndef WW_DATA_CODE_LISTING_H
#define WW_DATA_CODE_LISTING_H

#include "data/code/instruction.h"
#include "model/base/error.h"

enum { WW_MAX_INSTRUCTIONS = 1 << 18 }; // 4 MiB of code

// The kernel, then the functions that it calls where they lie in its own section.
typedef struct ww_listing {
    int count;
    ww_instruction *instructions;
    char *text; // what the instructions point into
} ww_listing;

// Takes nvdisasm's text for one kernel: of a cubin (--print-code, best with --print-line-info),
// or of bare code from any address on (--binary). Free the listing after
// a failure too.
bool ww_listing_parse(const char *text, ww_listing *listing, ww_error *error);
void ww_listing_free(ww_listing *listing);

// The index of the instruction at an address, or WW_UNSET.
int ww_listing_index(const ww_listing *listing, uint64_t address);

// Gives each branch and call that names an address its target.
void ww_listing_link(ww_listing *listing);

#endif
