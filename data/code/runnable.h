// Machine code that is ready to be run on the CPU, and the profile of one call of it.
#ifndef WW_DATA_CODE_RUNNABLE_H
#define WW_DATA_CODE_RUNNABLE_H

#include "data/code/run/run.h"

// How a kernel is launched.
typedef struct ww_call {
    const char *arguments_text;    // as --args takes them; or NULL, and then
    const ww_arguments *arguments; // these; with neither, the error says what to give
    long long grid[3];
    long long block[3];
    int regs;       // a listing's own count, or a cap on a build; 0 for neither
    int smem_bytes; // static plus dynamic; 0 for the static part alone
    int unknown_trips;
    bool checks_shared; // both as in ww_run_request
} ww_call;

// It owns nothing. What is not known is NULL or WW_UNSET.
typedef struct ww_runnable {
    const char *kernel;      // demangled
    const char *declaration; // with its parameters
    const ww_signature *layout;
    const ww_listing *listing;
    const ww_counters *measured;
    ww_constant_bank banks[WW_CONSTANT_BANKS];
    ww_launch needs; // registers, static shared memory, barriers, cluster and stack
    ww_limits limits;
    double spill_bytes; // a thread's slots; unknown for a listing
} ww_runnable;

// For the code of a report or a source page. `counters` may be NULL.
ww_runnable ww_runnable_of_listing(const char *kernel, const ww_listing *listing,
                                   const ww_counters *counters);

// What the executor is asked. The request may point to `parsed`, which starts all zero; free that
// after a failure too.
bool ww_request_of_call(const ww_runnable *program, const ww_call *call, const ww_gpu *gpu,
                        ww_run_request *request, ww_arguments *parsed, ww_error *error);

// Free the run after a failure too.
bool ww_run_call(const ww_runnable *program, const ww_call *call, const ww_gpu *gpu, ww_run *run,
                 ww_error *error);

// Runs it, and gives a profile that has the launch, the counts, the code and notes on what was
// guessed. `evidence`, which may be NULL, gets the run, to be freed with ww_run_free. Free both
// after a failure too. Any number of threads may call it at once.
bool ww_profile_of_runnable(const ww_runnable *program, const ww_call *call, const ww_gpu *gpu,
                            ww_profile *profile, ww_run *evidence, ww_error *error);

// Fails, with the reason, for a block that the launch bounds do not allow.
bool ww_block_fits(const ww_limits *limits, double threads, ww_error *error);

// CUDA's limits on every architecture.
enum { WW_DEEPEST_BLOCK = 64, WW_TALLEST_GRID = 65535 };

// Fails likewise for a block or a grid that the kernel, the GPU or CUDA does not allow.
bool ww_launch_fits(const ww_runnable *program, const ww_call *call, const ww_gpu *gpu,
                    ww_error *error);

// The kernel's declaration, and the options to complete.
void ww_describe_call(const ww_runnable *program, ww_error *text);

// Appends a sentence to the profile's notes.
bool ww_profile_note(ww_profile *profile, ww_error *error, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#endif
