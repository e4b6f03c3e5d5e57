// The kernels in a PTX module, and the directives that would override a register cap.
#ifndef WW_DATA_CODE_BUILD_PTX_H
#define WW_DATA_CODE_BUILD_PTX_H

#include "data/code/build/build.h"

// Appends a build, with its name alone, for each kernel.
bool ww_ptx_entries(const char *ptx, ww_build_list *list, ww_error *error);

typedef struct ww_ptx_limits {
    bool has_any;
    int block_threads; // that the launch bounds allow or require, or WW_UNSET
} ww_ptx_limits;

// Blanks out the kernel's .maxntid, .minnctapersm, .maxnctapersm and .maxnreg: with any of them,
// ptxas ignores -maxrregcount. Line numbers stay as they were.
ww_ptx_limits ww_ptx_lift_limits(char *ptx, const char *entry);

#endif
