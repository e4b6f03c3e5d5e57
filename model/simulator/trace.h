// What each warp of some blocks executed, as the simulator replays it.
#ifndef WW_MODEL_SIMULATOR_TRACE_H
#define WW_MODEL_SIMULATOR_TRACE_H

#include <stddef.h>
#include <stdint.h>

#include "model/kernel/profile.h"

enum { WW_TRACE_REGISTERS = 400, WW_TRACE_OPERANDS = 32 };

// One instruction of the code. Registers and predicates share one numbering.
typedef struct ww_trace_instruction {
    ww_count kind; // WW_INSTRUCTIONS for one that only takes an issue slot
    double turns;  // of its pipe: 2 for a wide multiply, or a matrix instruction's multiply-adds
    bool is_wide_tensor, is_fp64_tensor;
    bool commits_copies; // closes a group of asynchronous copies
    int copies_left;     // it waits until no more such groups are under way; or WW_UNSET
    int written;         // the first so many of `registers`; it reads the rest
    int used;
    int16_t registers[WW_TRACE_OPERANDS];
} ww_trace_instruction;

typedef enum ww_trace_access {
    WW_TRACE_IDLE, // every thread is predicated off
    WW_TRACE_ON_SM,
    WW_TRACE_LOAD,
    WW_TRACE_UNCACHED_LOAD,
    WW_TRACE_STORE,
    WW_TRACE_ATOMIC,
    WW_TRACE_LOCAL_LOAD,
    WW_TRACE_LOCAL_STORE
} ww_trace_access;

// One execution of it.
typedef struct ww_trace_event {
    int32_t instruction;
    uint8_t access;     // a ww_trace_access
    uint8_t wavefronts; // the fewest passes through L1 or shared memory
    uint16_t touches;   // the next so many of its warp's
} ww_trace_event;

// A line's number, above a bit for each sector used. Local lines count from the warp's own frame.
typedef uint64_t ww_touch;
enum { WW_TOUCH_SECTOR_BITS = 4, WW_TOUCH_SECTORS = (1 << WW_TOUCH_SECTOR_BITS) - 1 };

typedef struct ww_warp_trace {
    size_t event_count; // at least 1
    ww_trace_event *events;
    size_t touch_count;
    ww_touch *touches;
} ww_warp_trace;

// A size that takes at most a second or two to record and simulate.
enum { WW_TRACE_BUDGET = 2000000 };

typedef struct ww_traces {
    int instruction_count;
    ww_trace_instruction *instructions;
    int blocks;
    int warps_per_block;
    ww_warp_trace *warps; // block by block
    bool is_cut;          // some warps' traces stop before their end
    double size;          // events plus touches
} ww_traces;

#endif
