// The builds of one kernel for one architecture and block, and the source that holds them all.
#ifndef WW_DATA_CODE_BUILD_SERIES_H
#define WW_DATA_CODE_BUILD_SERIES_H

#include "data/code/build/code.h"
#include "data/code/build/ptx.h"
#include "data/code/build/toolchain.h"
#include "data/code/runnable.h"
#include "data/code/source_page.h"
#include "model/question/spills.h"

enum { WW_MAX_MEMBERS = 260 }; // a build for each cap, one with none, and the source as written

typedef struct ww_member {
    struct ww_series *series;
    int regs_cap; // WW_UNSET where none is imposed
    bool is_as_written;
    bool was_cached;
    int regs_refused; // as in its series, where ptxas gave up on it
    ww_build build;   // its entry is NULL until it is built
    ww_path cubin_path;
    ww_code code; // empty without a disassembly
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
    char *declaration;       // where the name has no parameters; or NULL
    const ww_module *module; // NULL for ready builds
    ww_digest as_written_digest;
    ww_ptx_limits limits;
    char *lifted; // the module without those limits
    ww_path lifted_path;
    ww_digest lifted_digest;
    int regs_refused; // the highest cap at which ptxas gave up, or 0
    int idle_ceiling; // a cap that was offered and gave no more registers, or 0
    ww_gpu gpu;       // the first of this architecture that was asked about
    size_t member_count;
    ww_member *members[WW_MAX_MEMBERS];
    double instructions_per_warp; // of the last launch attached
    bool has_warned;
    struct ww_series *next;
} ww_series;

typedef struct ww_owned_ladder {
    ww_spill_ladder ladder;
    struct ww_owned_ladder *next;
    const ww_member *members[WW_MAX_MEMBERS + 1]; // of each rung, or NULL
    ww_spill_rung rungs[];
} ww_owned_ladder;

typedef enum ww_source_form {
    WW_FORM_CUDA,
    WW_FORM_PTX,
    WW_FORM_READY,
    WW_FORM_LISTING
} ww_source_form;

struct ww_source {
    ww_source_options options;
    ww_source_form form;
    ww_path path; // of the source or the PTX, safe to pass to a tool
    ww_toolchain tools;
    bool can_disassemble;
    ww_build_list ready; // from logs or cubins; of a source page, the names alone
    ww_source_page page;
    ww_module *modules;
    ww_series *series;
    ww_owned_ladder *ladders;
};

void ww_source_warn(const ww_source *source, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// Sets the form, and reads what needs no compiler.
bool ww_source_read_inputs(ww_source *source, ww_error *error);

// Does nothing the second time.
bool ww_source_open_tools(ww_source *source, ww_error *error);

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

// Also the build with nothing to limit it.
bool ww_series_want_free(const ww_source *source, ww_series *series, ww_error *error);

void ww_series_remove(ww_series *series, size_t index);

// The most that any build took.
int ww_series_most_regs(const ww_series *series);

// The build with nothing to limit it, or failing that as written; or, of ready builds, the one with
// most registers.
ww_member *ww_series_free_build(const ww_series *series);

// The build whose registers are nearest to a count; of equals, the one as written.
ww_member *ww_series_nearest(const ww_series *series, int regs);

void ww_series_free(ww_series *series);

// Both work in parallel on whatever any series still lacks.
bool ww_source_build_wanted(ww_source *source, ww_error *error);
bool ww_source_disassemble(ww_source *source, ww_error *error);

typedef bool ww_task(ww_source *source, void *item, ww_error *error);

// Runs a task on each item, on all cores, and stops at a failure.
bool ww_run_tasks(ww_source *source, ww_task *task, void *const *items, size_t count,
                  ww_error *error);

// Where the member has no disassembly yet.
bool ww_disassemble_with_lines(ww_source *source, ww_member *member, ww_error *error);

// The only kernel, or the one that the options name: as written, or under a cap above 0.
ww_member *ww_source_own_build(ww_source *source, const ww_gpu *gpu, ww_block_shape block,
                               int regs_cap, ww_error *error);

// Fails, with what is missing, where the member cannot be disassembled.
bool ww_member_has_code(const ww_source *source, const ww_member *member, ww_error *error);

ww_limits ww_limits_of_series(const ww_series *series);
ww_runnable ww_runnable_of_member(const ww_member *member);

// A thread's spill slots.
double ww_slot_bytes_of(const ww_member *member);

// Weighs every series to the profile and chains their ladders. The first series holds `profiled`.
// With a call, each build is run; without one, its loops are fitted to the profile's counts.
const ww_spill_ladder *ww_ladders_of(ww_source *source, ww_series *const *series, size_t count,
                                     ww_member *profiled, const ww_profile *profile,
                                     const ww_call *call);

#endif
