// The lines of one block, and how long ago it last touched each when it touches it again.
#ifndef WW_DATA_CODE_RUN_REUSE_BLOCK_H
#define WW_DATA_CODE_RUN_REUSE_BLOCK_H

#include "data/code/run/reuse_stream.h"
#include "model/kernel/reuse.h"

typedef struct ww_block_sector {
    double last;        // the time of the last touch
    float since;        // of the first by the warp that made it
    float weight;       // of the block's first touch
    float write_weight; // of its first write; 0 where it has none
    float written;      // the time of the last write
    float lead;         // how far in time the nearest block that touches it is from this one
    uint8_t neighbours; // a bit for each that touches it
    uint8_t writers;    // and for each that writes it
    uint8_t warp;       // one more than the last to touch it; 0 where none has
    uint8_t first_kind; // a ww_touch_kind
    uint8_t last_kind;
    bool is_whole; // the first touch covers all its bytes
    bool has_atomic;
} ww_block_sector;

typedef struct ww_block_line {
    uint64_t line;
    double last;
    int warp;
    ww_block_sector sectors[WW_SECTORS_PER_LINE];
} ww_block_line;

// Two to an octave of time, and one list of them for each size of a group of warps.
enum { WW_TIME_BINS = 64, WW_GROUP_SIZES = 6 };

typedef struct ww_time_bin {
    double weight;
    double time; // summed by weight
    double sectors[WW_STREAM_KINDS];
} ww_time_bin;

// Sums are over the block.
typedef struct ww_block_reuse {
    ww_block_line *lines;
    size_t line_count;
    size_t line_room;
    uint32_t *slots; // a hash table of indices into `lines`, plus one
    int slot_bits;
    int warps; // that touch anything
    int last_warp;
    double warp_lines;  // new to their warp
    double block_lines; // new to the block
    double local_lines;
    double cold[WW_STREAM_KINDS]; // of L1
    double fetches;               // requests for the global loads among those
    double store_sectors;
    double merged_sectors; // of those, the ones that join a store on its way to L2
    double store_requests; // to L2
    double global_sectors;
    ww_time_bin line_times[WW_TIME_BINS]; // of a warp's own lines
    ww_time_bin in_flight;
    ww_time_bin times[WW_GROUP_SIZES][WW_TIME_BINS];
} ww_block_reuse;

// False where there is no memory. Free it after a failure too.
bool ww_block_reuse_of(ww_stream *stream, ww_cut cut, ww_block_reuse *block);
void ww_block_reuse_free(ww_block_reuse *block);

// Puts the lines in the order of their addresses, after which none can be looked up.
void ww_block_sort_lines(ww_block_reuse *block);

// NULL where the block does not touch it.
ww_block_line *ww_block_line_at(const ww_block_reuse *block, uint64_t line);

// The share of a warp's lines that it touches in that share of its time.
double ww_window_of(const ww_block_reuse *block, double time);

static inline int ww_region_of(uint64_t line)
{
    const uint64_t region = line * WW_LINE_BYTES >> WW_REGION_SHIFT;
    return region < WW_REGIONS ? (int)region : 0;
}

#endif
