// One kernel as one run of ptxas left it, and the two files that say so.
#ifndef WW_DATA_CODE_BUILD_BUILD_H
#define WW_DATA_CODE_BUILD_BUILD_H

#include <stdint.h>

#include "data/code/build/bytes.h"
#include "data/code/run/arguments.h"

typedef struct ww_build {
    char *entry;      // mangled
    int architecture; // WW_UNSET where a linker's log does not say
    int regs;
    int stack_bytes;
    int spill_store_bytes; // static; WW_UNSET from a cubin
    int spill_load_bytes;
    int smem_bytes; // static
    int barriers;
    bool is_linked; // by nvlink, whose log gave the figures
    // From a cubin alone:
    char *path; // of one that was given, and not made here
    int symbol;
    int most_block_threads; // that its launch bounds allow or require, or 0
    bool requires_block;
    int cluster_blocks; // or 0
    ww_signature *layout;
    ww_bytes jump_tables;
    ww_bytes constants; // its __constant__ variables, where the source gives them values
    ww_bytes code;
    uint32_t *spill_offsets; // of the instructions that the compiler marked as spills
    size_t spill_count;
} ww_build;

typedef struct ww_build_list {
    size_t count;
    ww_build *builds;
} ww_build_list;

// Both append a build for each kernel to a list that starts all zero. Free it after a failure too.
// The log is of `ptxas -v` or nvlink, of any number of runs, among any other output.
bool ww_parse_ptxas_log(const char *text, ww_build_list *list, ww_error *error);
bool ww_parse_cubin(const void *data, size_t size, ww_build_list *list, ww_error *error);

// NULL for want of memory.
ww_build *ww_build_list_add(ww_build_list *list, const char *entry, size_t entry_length);
void ww_build_free(ww_build *build);
void ww_build_list_free(ww_build_list *list);

#endif
