// The kernels in a PTX module, and the directives that would override a register cap.
#ifndef WW_DATA_CODE_BUILD_PTX_H
#define WW_DATA_CODE_BUILD_PTX_H

#include "data/code/build/build.h"

// Appends a build, with its name alone, for each kernel.
bool ww_ptx_entries(const char *ptx, ww_build_list *list, ww_error *error);

typedef struct ww_ptx_limits {
    bool has_any;
    int block_threads; // that the launch bounds allow or require, or WW_UNSET
    int least_blocks;  // an SM, that they ask for; or 0
    bool requires_block;
    bool sets_registers;
    size_t body_offset; // of its opening brace
} ww_ptx_limits;

// Blanks out the kernel's .maxntid, .minnctapersm, .maxnctapersm and .maxnreg: with any of them,
// ptxas ignores -maxrregcount. Line numbers stay as they were.
ww_ptx_limits ww_ptx_lift_limits(char *ptx, const char *entry);

// The kernel's name and parameter types, as in "mix(u64, u32)". A new string, or NULL.
char *ww_ptx_declaration(const char *ptx, const char *entry);

// 90 for `.target sm_90a`, or 0.
int ww_ptx_target(const char *ptx);

#endif
