// The accesses of one block to global and local memory, as the executor meets them. A loop that is
// extrapolated takes one entry, and is played back from its strides.
#ifndef WW_DATA_CODE_RUN_REUSE_STREAM_H
#define WW_DATA_CODE_RUN_REUSE_STREAM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "data/code/listing.h"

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
// of memory takes no more, and stands for the block as far as it goes.
void ww_stream_add(ww_stream *stream, int warp, int instruction, ww_touch_kind kind,
                   const uint64_t *addresses, uint32_t on, int bytes);

// The warp's place in its stream, to be noted at the head of a loop.
size_t ww_stream_mark(const ww_stream *stream, int warp);

// What the warp did since `last` happens `times` more times, each instruction's addresses moving on
// as they did from the trip that began at `before` to the one that began at `last`.
void ww_stream_repeat(ww_stream *stream, int warp, size_t before, size_t last, double times);

// The rest is for whoever reads the stream.

enum { WW_STREAM_WARPS = 32, WW_REGION_SHIFT = 40 };

// An address's region is its bits from WW_REGION_SHIFT up: one more than its buffer's argument.
enum { WW_LOCAL_REGION = 0x3fe, WW_UNKNOWN_REGION, WW_REGIONS };

// NULL where there is no memory.
ww_stream *ww_stream_create(const ww_listing *listing);
void ww_stream_clear(ww_stream *stream);
void ww_stream_free(ww_stream *stream);

// Of global memory, summed over threads and trips.
double ww_stream_bytes(const ww_stream *stream);

// How far loops are cut short in playing them back. The trips that are played stand for the rest.
typedef struct ww_cut {
    double kept_share;
    double least_trips;
} ww_cut;

// About how many touches playing it back would make.
double ww_stream_cost(const ww_stream *stream, ww_cut cut);

// The mildest cut at which it costs no more than that, or else the hardest.
ww_cut ww_stream_cut(const ww_stream *stream, double most_touches);

// One request's access to one line.
typedef struct ww_touch {
    uint64_t line;    // its address over the size of a line
    unsigned sectors; // a bit for each
    unsigned whole;   // and for each of which it covers every byte
    int warp;
    ww_touch_kind kind;
    int in_flight; // of the warp's last requests, how many it has not yet waited for
    double time;   // the share of the warp's requests that came before
    double tick;   // the share that one request is
    double weight; // how many such touches it stands for
} ww_touch;

typedef void ww_touch_visitor(const ww_touch *touch, void *context);

// One warp after another, each in its own order.
void ww_stream_play(ww_stream *stream, ww_cut cut, ww_touch_visitor *visit, void *context);

#endif
