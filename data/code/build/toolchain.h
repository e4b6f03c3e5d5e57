// Runs nvcc, ptxas and nvdisasm, and keeps what they make in a folder, named by what went in.
#ifndef WW_DATA_CODE_BUILD_TOOLCHAIN_H
#define WW_DATA_CODE_BUILD_TOOLCHAIN_H

#include <limits.h>

#include "data/code/build/build.h"
#include "data/code/build/source_types.h"
#include "data/io/process.h"

typedef enum ww_tool { WW_NVCC, WW_PTXAS, WW_NVDISASM, WW_TOOL_COUNT } ww_tool;

enum { WW_MAX_FLAGS = 1024 };

typedef struct ww_flags {
    size_t count;
    const char *words[WW_MAX_FLAGS + 24]; // with room for what a run adds, and for NULL
} ww_flags;

typedef struct ww_path {
    char text[PATH_MAX];
} ww_path;

typedef struct ww_toolchain {
    ww_path folder;
    ww_digest versions[WW_TOOL_COUNT];
    ww_flags nvcc_flags;
    ww_flags ptxas_flags;              // those of the user's flags that nvcc would hand on
    int own_architecture;              // the highest that the user's flags name, or 0
    const char *own_cap;               // the user's -maxrregcount, or NULL
    char ptxas_text[2 * WW_MAX_FLAGS]; // what ptxas_flags point into
    size_t ptxas_text_used;
    bool is_overfull;
    bool uses_nvrtc;
} ww_toolchain;

// Makes the cache folder and sorts the flags. `tools` starts all zero.
bool ww_toolchain_open(const ww_source_options *options, ww_toolchain *tools, ww_error *error);

// Call it once for a tool, before any use. It fails, with the remedy, where the tool is missing.
bool ww_toolchain_need(ww_toolchain *tools, ww_tool tool, ww_error *error);

// The rest may be called from several threads.

ww_path ww_cache_path(const ww_toolchain *tools, ww_digest key, const char *extension);

// Fails with the tool's own message where its status is not 0. Free the result only on success.
bool ww_run_tool(const char *const *argv, ww_process_result *result, ww_error *error);

// `more_flags` is up to four, then NULL.
bool ww_compile_to_ptx(const ww_toolchain *tools, const char *source_path, int architecture,
                       const char *const *more_flags, ww_path *ptx_path, ww_error *error);

typedef struct ww_assembly {
    const char *ptx_path;
    ww_digest ptx_digest;
    const char *entry;
    int architecture;
    int regs_cap;       // or WW_UNSET
    bool is_as_written; // takes the user's own cap
} ww_assembly;

// The build has what both the log and the cubin say.
bool ww_assemble(const ww_toolchain *tools, const ww_assembly *assembly, ww_build *build,
                 ww_path *cubin_path, bool *was_cached, ww_error *error);

// The disassembly of each of several builds for one architecture; the caller frees each. They
// share one run, since nvdisasm takes longer to start than ptxas takes for a small kernel.
bool ww_disassemble(const ww_toolchain *tools, const ww_build *const *builds, size_t count,
                    ww_bytes *texts, ww_error *error);

// Of one kernel in a cubin, with its source lines.
bool ww_disassemble_cubin(const ww_toolchain *tools, const char *cubin_path, const ww_build *build,
                          ww_bytes *text, ww_error *error);

// "sm_86", or "sm_90a": the suffix admits the instructions that only that architecture has.
typedef struct ww_target_name {
    char text[24];
} ww_target_name;

ww_target_name ww_target_name_of(const char *prefix, int architecture);

#endif
