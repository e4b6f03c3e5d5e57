// A launch's machine code with what each instruction did, as its profile keeps it.
#ifndef WW_DATA_CODE_COUNTED_CODE_H
#define WW_DATA_CODE_COUNTED_CODE_H

#include <stdatomic.h>

#include "data/code/counters.h"

// It never changes, and copies of a profile share it.
struct ww_counted_code {
    ww_listing listing;
    ww_counters counters;  // all unknown where a page has only addresses and instructions
    const char *signature; // the kernel's name with its parameters, or ""
    atomic_int owners;
};

// Gives the profile a copy of the code, in place of any that it had, and the segments and phases
// that follow from it. `signature` may be NULL.
bool ww_profile_set_code(ww_profile *profile, const ww_listing *listing,
                         const ww_counters *counters, const char *signature, ww_error *error);

// Each takes NULL too.
const ww_counted_code *ww_counted_code_share(const ww_counted_code *code);
void ww_counted_code_release(const ww_counted_code *code);

#endif
