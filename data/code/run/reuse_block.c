#include "data/code/run/reuse_block.h"

#include <stdlib.h>
#include <string.h>

#include "model/base/numbers.h"

// Of 150 bytes each. A block with more is taken as far as it goes.
enum { MOST_LINES = 1 << 18 };

static uint32_t *slot_of(const ww_block_reuse *block, uint64_t line)
{
    const size_t mask = ((size_t)1 << block->slot_bits) - 1;
    size_t at = line * UINT64_C(0x9e3779b97f4a7c15) >> (64 - block->slot_bits);
    while (block->slots[at] && block->lines[block->slots[at] - 1].line != line) {
        at = (at + 1) & mask;
    }
    return &block->slots[at];
}

ww_block_line *ww_block_line_at(const ww_block_reuse *block, uint64_t line)
{
    const uint32_t index = *slot_of(block, line);
    return index ? &block->lines[index - 1] : NULL;
}

static int by_line(const void *a, const void *b)
{
    const uint64_t left = ((const ww_block_line *)a)->line;
    const uint64_t right = ((const ww_block_line *)b)->line;
    return (left > right) - (left < right);
}

void ww_block_sort_lines(ww_block_reuse *block)
{
    qsort(block->lines, block->line_count, sizeof *block->lines, by_line);
}

static ww_time_bin *add_to(ww_time_bin *bin, double time, double weight)
{
    bin->weight += weight;
    bin->time += weight * time;
    return bin;
}

static ww_time_bin *tally(ww_time_bin *bins, double time, double weight)
{
    // A double's exponent and first binary place count half octaves.
    uint64_t bits;
    memcpy(&bits, &time, sizeof bits);
    const int half_octaves_below_one = 2 * 1023 - (int)(bits >> 51);
    return add_to(&bins[ww_max_int(ww_min_int(half_octaves_below_one, WW_TIME_BINS - 1), 0)], time,
                  weight);
}

static bool reads(ww_touch_kind kind)
{
    return kind == WW_TOUCH_LOAD || kind == WW_TOUCH_UNCACHED_LOAD || kind == WW_TOUCH_ATOMIC;
}

static void touch_line(ww_block_reuse *block, ww_block_line *line, const ww_touch *touch)
{
    if (line->warp == touch->warp + 1) {
        tally(block->line_times, touch->time - line->last, touch->weight);
    } else {
        block->warp_lines += touch->weight;
        block->block_lines += line->warp ? 0 : touch->weight;
        block->local_lines += touch->kind >= WW_TOUCH_LOCAL_LOAD ? touch->weight : 0;
    }
    line->warp = touch->warp + 1;
    line->last = touch->time;
}

// Warps are taken to keep in step, and the first of those that share a sector pays for it.
static ww_time_bin *bin_of_reuse(ww_block_reuse *block, const ww_block_sector *sector,
                                 const ww_touch *touch)
{
    const unsigned differing = (unsigned)((sector->warp - 1) ^ touch->warp);
    const int group_size = differing ? 32 - __builtin_clz(differing) : 0;
    const double gap = ww_max(touch->time - sector->last, sector->since - touch->time);
    if (!differing && gap < (touch->in_flight + 0.5) * touch->tick) {
        return add_to(&block->in_flight, gap, touch->weight);
    }
    return tally(block->times[group_size], ww_max(gap, touch->tick), touch->weight);
}

static void note_write(ww_block_reuse *block, ww_block_sector *sector, const ww_touch *touch)
{
    if (sector->write_weight > 0) {
        const double gap = ww_max(fabs(touch->time - sector->written), touch->tick);
        tally(block->times[0], gap, touch->weight)->sectors[WW_L2_WRITES] += touch->weight;
    } else {
        sector->write_weight = (float)touch->weight;
    }
    sector->written = (float)touch->time;
}

// L1 merges a store with the warp's last request, where that stored to the same sector.
static bool is_merged(const ww_block_sector *sector, const ww_touch *touch)
{
    return touch->kind == WW_TOUCH_STORE && sector->warp == touch->warp + 1 &&
           sector->last_kind == WW_TOUCH_STORE && touch->time - sector->last < 1.5 * touch->tick;
}

// Gives whether a load or store had to go to L2 whatever L1's size.
static bool touch_sector(ww_block_reuse *block, ww_block_sector *sector, const ww_touch *touch)
{
    const ww_touch_kind kind = touch->kind;
    const bool is_new = !sector->warp;
    const bool merges = is_merged(sector, touch);
    double *sectors = block->cold;
    if (is_new) {
        sector->weight = (float)touch->weight;
        sector->first_kind = (uint8_t)kind;
    } else if (reads(kind) || kind == WW_TOUCH_LOCAL_LOAD) {
        sectors = bin_of_reuse(block, sector, touch)->sectors;
        sectors[WW_L2_READS] += reads(kind) ? touch->weight : 0;
    }
    sectors[WW_L1_LOADS] += kind == WW_TOUCH_LOAD ? touch->weight : 0;
    sectors[WW_L1_LOCAL_LOADS] += kind == WW_TOUCH_LOCAL_LOAD ? touch->weight : 0;
    block->cold[WW_L1_LOADS] += kind == WW_TOUCH_UNCACHED_LOAD ? touch->weight : 0;
    block->store_sectors += kind == WW_TOUCH_STORE ? touch->weight : 0;
    block->merged_sectors += merges ? touch->weight : 0;
    block->global_sectors += kind < WW_TOUCH_LOCAL_LOAD ? touch->weight : 0;
    if (kind == WW_TOUCH_STORE || kind == WW_TOUCH_ATOMIC) {
        note_write(block, sector, touch);
    }
    sector->since = sector->warp == touch->warp + 1 ? sector->since : (float)touch->time;
    sector->warp = (uint8_t)(touch->warp + 1);
    sector->last = touch->time;
    sector->last_kind = (uint8_t)kind;
    sector->has_atomic |= kind == WW_TOUCH_ATOMIC;
    return kind == WW_TOUCH_UNCACHED_LOAD || (kind == WW_TOUCH_STORE && !merges) ||
           (kind == WW_TOUCH_LOAD && is_new);
}

static void take_touch(const ww_touch *touch, void *context)
{
    ww_block_reuse *block = context;
    if (block->line_count == block->line_room) {
        return;
    }
    uint32_t *slot = slot_of(block, touch->line);
    if (!*slot) {
        block->lines[block->line_count++] = (ww_block_line){.line = touch->line};
        *slot = (uint32_t)block->line_count;
    }
    ww_block_line *line = &block->lines[*slot - 1];
    block->warps += touch->warp != block->last_warp;
    block->last_warp = touch->warp;
    touch_line(block, line, touch);
    bool reaches_l2 = false;
    for (unsigned rest = touch->sectors; rest; rest &= rest - 1) {
        const int at = __builtin_ctz(rest);
        line->sectors[at].is_whole |= !line->sectors[at].warp && touch->whole >> at & 1;
        reaches_l2 |= touch_sector(block, &line->sectors[at], touch);
    }
    double *requests = touch->kind == WW_TOUCH_STORE ? &block->store_requests : &block->fetches;
    *requests += reaches_l2 ? touch->weight : 0;
}

bool ww_block_reuse_of(ww_stream *stream, ww_cut cut, ww_block_reuse *block)
{
    // An extent that is not aligned takes one more line than it costs.
    *block = (ww_block_reuse){.line_room =
                                  (size_t)ww_min(2 * ww_stream_cost(stream, cut) + 1, MOST_LINES),
                              .slot_bits = 1,
                              .last_warp = WW_UNSET};
    while ((size_t)1 << block->slot_bits < 2 * block->line_room) {
        block->slot_bits++;
    }
    block->lines = malloc(block->line_room * sizeof *block->lines);
    block->slots = calloc((size_t)1 << block->slot_bits, sizeof *block->slots);
    if (!block->lines || !block->slots) {
        return false;
    }
    ww_stream_play(stream, cut, take_touch, block);
    return true;
}

void ww_block_reuse_free(ww_block_reuse *block)
{
    free(block->lines);
    free(block->slots);
    block->lines = NULL;
    block->slots = NULL;
}

// Denning's working set: a touch adds a line to a window unless the last one was inside it too.
double ww_window_of(const ww_block_reuse *block, double time)
{
    double lines = block->warp_lines * time;
    for (const ww_time_bin *bin = block->line_times; bin < block->line_times + WW_TIME_BINS;
         bin++) {
        lines += ww_min(bin->time, bin->weight * time);
    }
    return ww_min(ww_ratio(lines, block->warp_lines), 1);
}
