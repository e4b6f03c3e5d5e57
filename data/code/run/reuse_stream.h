// The accesses of one block to global and local memory, as the executor meets them. A loop that is
// extrapolated takes one entry, and is played back from its strides.
#ifndef WW_DATA_CODE_RUN_REUSE_STREAM_H
#define WW_DATA_CODE_RUN_REUSE_STREAM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum ww_touch_kind {
    WW_TOUCH_LOAD,
    WW_TOUCH_UNCACHED_LOAD, // goes past L1: .STRONG.GPU, .BYPASS, a bulk copy
    WW_TOUCH_STORE,
    WW_TOUCH_ATOMIC,
    WW_TOUCH_LOCAL_LOAD, // the addresses of these two are offsets into the thread's own frame
    WW_TOUCH_LOCAL_STORE
} ww_touch_kind;

typedef struct ww_stream ww_stream;

// The threads in `on` each access `bytes` at their address. `addresses` has one for each of the 32,
// or is NULL where they are unknown. The warps may come in any order. A stream that is full or out
// of memory takes no more, and says so when it is read.
void ww_stream_add(ww_stream *stream, int warp, int instruction, ww_touch_kind kind,
                   const uint64_t *addresses, uint32_t on, int bytes);

// The warp's place in its stream, to be noted at the head of a loop.
size_t ww_stream_mark(const ww_stream *stream, int warp);

// What the warp did since `last` happens `times` more times, each instruction's addresses moving on
// as they did from the trip that began at `before` to the one that began at `last`.
void ww_stream_repeat(ww_stream *stream, int warp, size_t before, size_t last, double times);

#endif
