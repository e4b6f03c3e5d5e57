// The builds of one kernel for one architecture and block, and the source that holds them all.
#ifndef WW_DATA_CODE_BUILD_SERIES_H
#define WW_DATA_CODE_BUILD_SERIES_H

#include "data/code/build/code.h"
#include "data/code/build/ptx.h"
#include "data/code/build/toolchain.h"
#include "model/question/spills.h"

enum { WW_MAX_MEMBERS = 260 }; // a build for each cap, one with none, and the source as written

typedef struct ww_member {
    struct ww_series *series;
    int regs_cap; // WW_UNSET where none is imposed
    bool is_as_written;
    bool was_cached;
    ww_build build; // its entry is NULL until it is built
    ww_path cubin_path;
    ww_code code; // empty without a disassembly
    bool has_live_ranges;
    // For the last launch attached:
    bool is_profiled;
    ww_spill_rung rung;
} ww_member;

// One run of nvcc, or the PTX file that was given.
typedef struct ww_module {
    int architecture;
    ww_block_shape block;
    ww_path path;
    ww_bytes ptx;
    ww_build_list entries;
    struct ww_module *next;
} ww_module;

typedef struct ww_series {
    int architecture;
    ww_block_shape block;
    char *entry;
    char *kernel;            // demangled
    const ww_module *module; // NULL for ready builds
    ww_digest as_written_digest;
    ww_ptx_limits limits;
    ww_path lifted_path; // the module without those limits
    ww_digest lifted_digest;
    size_t member_count;
    ww_member *members[WW_MAX_MEMBERS];
    double instructions_per_warp; // of the last launch attached
    bool has_warned;
    struct ww_series *next;
} ww_series;

typedef struct ww_owned_ladder {
    ww_spill_ladder ladder;
    struct ww_owned_ladder *next;
    ww_spill_rung rungs[];
} ww_owned_ladder;

typedef enum ww_source_form { WW_FORM_CUDA, WW_FORM_PTX, WW_FORM_READY } ww_source_form;

struct ww_source {
    ww_source_options options;
    ww_source_form form;
    ww_path path; // of the source or the PTX, safe to pass to a tool
    ww_toolchain tools;
    bool can_disassemble;
    ww_build_list ready;      // from logs or cubins
    size_t *ready_file_index; // for each of those, into options.paths
    ww_module *modules;
    ww_series *series;
    ww_owned_ladder *ladders;
};

void ww_source_warn(const ww_source *source, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// A path that starts with a dash gets "./", so that no tool takes it for an option.
ww_path ww_path_for_tools(const char *path);

typedef struct ww_variant {
    int architecture;
    ww_block_shape block;
} ww_variant;

// Finds or starts the kernel's series for each variant, compiling to PTX what needs it. `kernel`
// may be NULL. A series is NULL where ready builds have none for a variant after the first.
ww_attachment ww_source_find_series(ww_source *source, const char *kernel,
                                    const ww_variant *variants, size_t count, ww_series **series,
                                    ww_error *error);

// Adds a member to be built, unless the series has it or is of ready builds.
bool ww_series_want(ww_series *series, int regs_cap, bool is_as_written, ww_error *error);

// The build with nothing to limit it or, of ready builds, the one with most registers.
ww_member *ww_series_free_build(const ww_series *series);

// The build whose registers are nearest to a count; of equals, the one as written.
ww_member *ww_series_nearest(const ww_series *series, int regs);

void ww_series_free(ww_series *series);

// Both work in parallel on whatever any series still lacks. `profiled` gets its live ranges too,
// and may be NULL.
bool ww_source_build_wanted(ww_source *source, ww_error *error);
bool ww_source_disassemble(ww_source *source, ww_member *profiled, ww_error *error);

typedef bool ww_task(ww_source *source, void *item, ww_error *error);

// Runs a task on each item, on all cores, and stops at a failure.
bool ww_run_tasks(ww_source *source, ww_task *task, void *const *items, size_t count,
                  ww_error *error);

// Weighs every series to the profile and chains their ladders. The first series holds `profiled`.
const ww_spill_ladder *ww_ladders_of(ww_source *source, ww_series *const *series, size_t count,
                                     ww_member *profiled, const ww_profile *profile);

#endif
