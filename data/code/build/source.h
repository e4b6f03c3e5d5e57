// A kernel's source, PTX, binary or listing: its profile from a run on the CPU, and its real builds
// at several register caps, attached to a profile as its ladder.
#ifndef WW_DATA_CODE_BUILD_SOURCE_H
#define WW_DATA_CODE_BUILD_SOURCE_H

#include "data/code/build/source_types.h"
#include "data/code/runnable.h"
#include "model/question/spills.h"

// The whole path in one call: compiles with the options' flags and macros, or takes the build from
// the cache, runs it, and gives the profile. Free that with ww_profile_free, after a failure too.
// Any number of threads may call it at once.
bool ww_profile_of_source(const ww_source_options *options, const ww_call *call, const ww_gpu *gpu,
                          ww_profile *profile, ww_error *error);

// What will be asked of the ladder. The profiled GPU and register count are always built.
typedef struct ww_source_targets {
    const ww_gpu *gpus;
    size_t gpu_count;
    const ww_block_shape *blocks; // used with macros alone
    size_t block_count;
    const int *caps; // those at or above the kernel's need are left to its largest build
    size_t cap_count;
    bool wants_step_tops; // the most registers of each occupancy step below the kernel's need
    bool wants_phases;    // for a profile that has none
    const ww_call *call;  // with which each build is run; or NULL
} ww_source_targets;

// Compiles nothing yet. NULL on failure.
ww_source *ww_source_open(const ww_source_options *options, ww_error *error);

// Frees every ladder that it attached.
void ww_source_close(ww_source *source);

// The one that its files or flags are for, as in 86; or WW_UNSET.
int ww_source_architecture(const ww_source *source);

// The kernel for that GPU, as written or under the call's cap. Programs last as long as the source.
bool ww_source_runnable(ww_source *source, const ww_gpu *gpu, const ww_call *call,
                        ww_runnable *program, ww_error *error);

// The same without the instructions, so that a log serves too.
bool ww_source_needs(ww_source *source, const ww_gpu *gpu, const ww_call *call,
                     ww_runnable *program, ww_error *error);

// False where that rung of one of its ladders has no code.
bool ww_source_runnable_of_rung(const ww_source *source, const ww_spill_ladder *ladder, int rung,
                                ww_runnable *program);

// A source page has no builds, and gives the kernel of that name; NULL takes the only one.
bool ww_source_is_listing(const ww_source *source);
bool ww_source_listing(const ww_source *source, const char *kernel, ww_runnable *program,
                       ww_error *error);

// Builds what is missing, in parallel, and sets the profile's ladder.
// `gpu` is the one that the profile was taken on.
ww_attachment ww_source_attach(ww_source *source, const ww_gpu *gpu,
                               const ww_source_targets *targets, ww_profile *profile,
                               ww_error *error);

// A stand-in for a profile, from the disassembly alone: its trip counts, launch and memory
// behaviour are assumed. Macros get the first of the targets' blocks. Free it with ww_profile_free.
bool ww_source_assume_profile(ww_source *source, const ww_gpu *gpu,
                              const ww_source_targets *targets, ww_profile *profile,
                              ww_error *error);

enum { WW_ASSUMED_TRIPS = 32, WW_ASSUMED_THREADS = 1 << 22, WW_ASSUMED_BLOCK = 256 };

// One build, for reports.
typedef struct ww_build_report {
    const char *kernel; // demangled
    int architecture;
    ww_block_shape block; // threads is WW_UNSET without a macro
    int regs_cap;         // WW_UNSET where none was imposed
    bool is_as_written;   // with the source's own launch bounds and flags
    bool is_profiled;     // it stands for the build that was profiled
    bool is_estimate;     // without a disassembly, what is executed is estimated
    int regs;
    int stack_bytes;
    int array_bytes;       // the part of the stack that is not spill slots
    int spill_store_bytes; // static, as ptxas reports them; WW_UNSET from a cubin
    int spill_load_bytes;
    int smem_bytes;
    int barriers;
    // Executed by one warp of the last launch attached.
    double instructions_per_warp; // in the profile
    double loads_per_warp;
    double stores_per_warp;
    double other_per_warp;
} ww_build_report;

// Start with *cursor at 0 and go on until it returns false.
bool ww_source_next_build(const ww_source *source, size_t *cursor, ww_build_report *report);

typedef struct ww_source_totals {
    int compiled;        // runs of ptxas
    int cached;          // builds taken from the cache
    int regs_refused;    // the highest cap at which ptxas gave up, or 0
    bool sets_registers; // with setmaxnreg, so that no cap is built
    bool has_own_limits; // launch bounds or __maxnreg__, which a cap must replace
} ww_source_totals;

ww_source_totals ww_source_totals_of(const ww_source *source);

#endif
