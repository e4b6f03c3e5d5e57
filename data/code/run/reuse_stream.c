#include "data/code/run/reuse_stream.h"

#include <stdlib.h>
#include <string.h>

#include "model/base/numbers.h"
#include "model/machine/gpu.h"

enum {
    LANES = 32,
    MOST_BYTES = 64,      // of one thread's local access
    MOST_ITEMS = 1 << 20, // of each kind in a stream, which keeps it under 100 MB
    MOST_DEPTH = 16,      // of loops that are played back
    FRAME_SHIFT = 32,     // a warp's local memory lies this far from the next one's
    // A stride of one word comes round to the start of a line in this many trips.
    LINE_TRIPS = WW_LINE_BYTES / WW_WORD_BYTES
};

typedef struct extent {
    uint64_t first;
    uint64_t bytes;
} extent;

typedef struct stride {
    int instruction;
    uint64_t bytes; // modulo 2^64
} stride;

// An access, with its extents, or else a repeat, with its strides.
typedef struct entry {
    double clock;  // the warp's requests before it
    double times;  // 0 for an access
    uint32_t body; // of a repeat: the entry that its trip begins at
    uint32_t first_item;
    uint32_t item_count;
    uint32_t lines;
    int bytes; // of global memory, summed over threads
    int instruction;
    ww_touch_kind kind;
    bool has_gaps; // inside its extents
} entry;

typedef struct list {
    void *items;
    size_t count;
    size_t room;
} list;

struct ww_stream {
    list entries[WW_STREAM_WARPS];
    double clock[WW_STREAM_WARPS];
    list extents;
    list strides;
    uint64_t unknown_bytes;
    bool is_full;
    int *in_flight;  // at each instruction
    uint64_t *shift; // of each instruction's addresses; all 0 between calls
};

// In straight code, a warp first waits where it reads what a load fills.
static void count_in_flight(const ww_listing *listing, int *in_flight)
{
    int filled_in[WW_REGISTER_NUMBERS] = {0}; // the round in which a load last did
    int numbers[WW_MAX_USED_REGISTERS];
    int round = 1;
    int requests = 0;
    for (int i = 0; i < listing->count; i++) {
        const int target = listing->instructions[i].target;
        if (listing->instructions[i].control != WW_CONTROL_NONE && target != WW_UNSET) {
            in_flight[target] = WW_UNSET;
        }
    }
    for (int i = 0; i < listing->count; i++) {
        const ww_instruction *instruction = &listing->instructions[i];
        bool waits = in_flight[i] == WW_UNSET || instruction->control != WW_CONTROL_NONE ||
                     ww_opcode_is(instruction, "BAR DEPBAR MEMBAR");
        for (int read = ww_registers_read(instruction, numbers); read-- > 0;) {
            waits |= filled_in[numbers[read]] == round;
        }
        round += waits;
        in_flight[i] = requests = waits ? 0 : requests;
        const ww_memory memory = instruction->memory;
        if (memory == WW_MEMORY_GLOBAL || memory == WW_MEMORY_LOCAL ||
            memory == WW_MEMORY_GENERIC) {
            requests++;
            for (int written = ww_registers_written(instruction, numbers); written-- > 0;) {
                filled_in[numbers[written]] = round;
            }
        }
    }
}

ww_stream *ww_stream_create(const ww_listing *listing)
{
    ww_stream *stream = calloc(1, sizeof *stream);
    if (!stream || !(stream->shift = calloc((size_t)listing->count + 1, sizeof(uint64_t))) ||
        !(stream->in_flight = calloc((size_t)listing->count + 1, sizeof(int)))) {
        ww_stream_free(stream);
        return NULL;
    }
    count_in_flight(listing, stream->in_flight);
    return stream;
}

void ww_stream_clear(ww_stream *stream)
{
    for (int warp = 0; warp < WW_STREAM_WARPS; warp++) {
        stream->entries[warp].count = 0;
        stream->clock[warp] = 0;
    }
    stream->extents.count = stream->strides.count = 0;
    stream->is_full = false;
}

void ww_stream_free(ww_stream *stream)
{
    if (stream) {
        for (int warp = 0; warp < WW_STREAM_WARPS; warp++) {
            free(stream->entries[warp].items);
        }
        free(stream->extents.items);
        free(stream->strides.items);
        free(stream->shift);
        free(stream->in_flight);
        free(stream);
    }
}

// Where the next `more` items go, or NULL.
static void *room_in(ww_stream *stream, list *in, size_t more, size_t item_bytes)
{
    const size_t needed = in->count + more;
    if (needed > in->room && needed <= MOST_ITEMS) {
        void *items = realloc(in->items, 2 * needed * item_bytes);
        in->items = items ? items : in->items;
        in->room = items ? 2 * needed : in->room;
    }
    stream->is_full |= needed > in->room || needed > MOST_ITEMS;
    return stream->is_full ? NULL : (char *)in->items + in->count * item_bytes;
}

// Threads nearly always come in the order of their addresses, which makes this one comparison.
static uint32_t insert_extent(extent *extents, uint32_t count, uint64_t first, uint64_t bytes)
{
    uint32_t at = count;
    while (at > 0 && extents[at - 1].first > first) {
        at--;
    }
    extent *before = at > 0 ? &extents[at - 1] : NULL;
    // A gap of less than a sector holds no sector of its own, wherever a stride moves it.
    if (before && first - before->first < before->bytes + WW_SECTOR_BYTES) {
        const uint64_t reach = first - before->first + bytes;
        before->bytes = reach > before->bytes ? reach : before->bytes;
        return count;
    }
    memmove(&extents[at + 1], &extents[at], (count - at) * sizeof *extents);
    extents[at] = (extent){first, bytes};
    return count + 1;
}

// Local memory interleaves the threads of a warp word by word.
static uint32_t local_extents(extent *extents, int warp, const uint64_t *offsets, uint32_t on,
                              int bytes)
{
    const uint64_t frame = (uint64_t)WW_LOCAL_REGION << WW_REGION_SHIFT | (uint64_t)warp
                                                                              << FRAME_SHIFT;
    const int words = ww_divide_up(ww_min_int(bytes, MOST_BYTES), WW_WORD_BYTES);
    uint32_t count = 0;
    for (int word = 0; word < words; word++) {
        for (uint32_t rest = on; rest; rest &= rest - 1) {
            const int lane = __builtin_ctz(rest);
            const uint64_t slot = (offsets ? offsets[lane] / WW_WORD_BYTES : 0) + (uint64_t)word;
            const uint32_t place = (uint32_t)(slot * LANES + (uint64_t)lane) * WW_WORD_BYTES;
            count = insert_extent(extents, count, frame + place, WW_WORD_BYTES);
        }
    }
    return count;
}

static uint32_t global_extents(ww_stream *stream, extent *extents, const uint64_t *addresses,
                               uint32_t on, int bytes)
{
    uint32_t count = 0;
    if (!addresses) {
        const int packed = ww_round_up(__builtin_popcount(on) * bytes, WW_SECTOR_BYTES);
        extents[count++] =
            (extent){((uint64_t)WW_UNKNOWN_REGION << WW_REGION_SHIFT) + stream->unknown_bytes,
                     (uint64_t)packed};
        stream->unknown_bytes += (uint64_t)ww_round_up(packed, WW_LINE_BYTES);
    }
    for (uint32_t rest = addresses ? on : 0; rest; rest &= rest - 1) {
        count = insert_extent(extents, count, addresses[__builtin_ctz(rest)], (uint64_t)bytes);
    }
    return count;
}

void ww_stream_add(ww_stream *stream, int warp, int instruction, ww_touch_kind kind,
                   const uint64_t *addresses, uint32_t on, int bytes)
{
    if (!on || bytes <= 0 || warp >= WW_STREAM_WARPS) {
        return;
    }
    entry *added = room_in(stream, &stream->entries[warp], 1, sizeof *added);
    extent *extents =
        room_in(stream, &stream->extents, LANES * MOST_BYTES / WW_WORD_BYTES, sizeof *extents);
    if (!added || !extents) {
        return;
    }
    *added = (entry){.clock = stream->clock[warp]++,
                     .first_item = (uint32_t)stream->extents.count,
                     .item_count = kind >= WW_TOUCH_LOCAL_LOAD
                                       ? local_extents(extents, warp, addresses, on, bytes)
                                       : global_extents(stream, extents, addresses, on, bytes),
                     .bytes = kind < WW_TOUCH_LOCAL_LOAD ? __builtin_popcount(on) * bytes : 0,
                     .instruction = instruction,
                     .kind = kind};
    uint64_t spanned = 0;
    for (uint32_t i = 0; i < added->item_count; i++) {
        spanned += extents[i].bytes;
        added->lines += (uint32_t)((extents[i].bytes + WW_LINE_BYTES - 1) / WW_LINE_BYTES);
    }
    added->has_gaps = spanned > (uint64_t)added->bytes;
    stream->extents.count += added->item_count;
    stream->entries[warp].count++;
}

size_t ww_stream_mark(const ww_stream *stream, int warp)
{
    return warp < WW_STREAM_WARPS ? stream->entries[warp].count : 0;
}

// An instruction's stride is between its first accesses in the two trips.
static uint32_t find_strides(ww_stream *stream, const entry *entries, size_t before, size_t last,
                             size_t end, stride *strides)
{
    const extent *extents = stream->extents.items;
    uint64_t *earlier = stream->shift;
    uint32_t count = 0;
    for (size_t i = last; i-- > before;) {
        if (entries[i].times == 0) {
            earlier[entries[i].instruction] = extents[entries[i].first_item].first;
        }
    }
    for (size_t i = last; i < end; i++) {
        const int instruction = entries[i].instruction;
        if (entries[i].times == 0 && earlier[instruction]) {
            strides[count++] =
                (stride){instruction, extents[entries[i].first_item].first - earlier[instruction]};
            earlier[instruction] = 0;
        }
    }
    for (size_t i = before; i < last; i++) {
        earlier[entries[i].instruction] = 0;
    }
    return count;
}

void ww_stream_repeat(ww_stream *stream, int warp, size_t before, size_t last, double times)
{
    const size_t end = ww_stream_mark(stream, warp);
    if (before > last || last >= end || !(times >= 1)) {
        return;
    }
    entry *added = room_in(stream, &stream->entries[warp], 1, sizeof *added);
    stride *strides = room_in(stream, &stream->strides, end - last, sizeof *strides);
    if (!added || !strides) {
        return;
    }
    const entry *entries = stream->entries[warp].items;
    *added = (entry){.clock = stream->clock[warp],
                     .times = floor(times),
                     .body = (uint32_t)last,
                     .first_item = (uint32_t)stream->strides.count,
                     .item_count = find_strides(stream, entries, before, last, end, strides)};
    stream->clock[warp] += added->times * (added->clock - entries[last].clock);
    stream->strides.count += added->item_count;
    stream->entries[warp].count++;
}

static double kept_trips(const entry *repeat, ww_cut cut, int depth)
{
    const double kept = ww_max(floor(repeat->times * cut.kept_share), cut.least_trips);
    return depth < MOST_DEPTH ? ww_min(repeat->times, kept) : 0;
}

static double cost_of(const entry *entries, size_t first, size_t end, ww_cut cut, int depth)
{
    double cost = 0;
    for (size_t i = first; i < end; i++) {
        const double trips = entries[i].times > 0 ? kept_trips(&entries[i], cut, depth) : 0;
        cost += entries[i].lines;
        cost += trips > 0 ? trips * cost_of(entries, entries[i].body, i, cut, depth + 1) : 0;
    }
    return cost;
}

double ww_stream_cost(const ww_stream *stream, ww_cut cut)
{
    double cost = 0;
    for (int warp = 0; warp < WW_STREAM_WARPS; warp++) {
        cost += cost_of(stream->entries[warp].items, 0, stream->entries[warp].count, cut, 0);
    }
    return cost;
}

static double bytes_of(const entry *entries, size_t first, size_t end, int depth)
{
    double bytes = 0;
    for (size_t i = first; i < end; i++) {
        bytes += entries[i].times > 0 && depth < MOST_DEPTH
                     ? entries[i].times * bytes_of(entries, entries[i].body, i, depth + 1)
                     : entries[i].bytes;
    }
    return bytes;
}

double ww_stream_bytes(const ww_stream *stream)
{
    double bytes = 0;
    for (int warp = 0; warp < WW_STREAM_WARPS; warp++) {
        bytes += bytes_of(stream->entries[warp].items, 0, stream->entries[warp].count, 0);
    }
    return bytes;
}

// All loops keep the same share of their trips, so that two over the same data still meet.
ww_cut ww_stream_cut(const ww_stream *stream, double most_touches)
{
    const double recorded = ww_stream_cost(stream, (ww_cut){0, 0});
    ww_cut cut = {1, 2 * LINE_TRIPS};
    while (cut.least_trips > 1 &&
           ww_stream_cost(stream, (ww_cut){0, cut.least_trips}) - recorded > most_touches) {
        cut.least_trips /= 2;
    }
    const double allowed =
        ww_max(recorded + most_touches, ww_stream_cost(stream, (ww_cut){0, cut.least_trips}));
    double cost = ww_stream_cost(stream, cut);
    while (cost > allowed) {
        cut.kept_share *= ww_min(sqrt(allowed / cost), 0.5);
        cost = ww_stream_cost(stream, cut);
    }
    return cut;
}

typedef struct player {
    ww_stream *stream;
    ww_cut cut;
    ww_touch_visitor *visit;
    void *context;
    const entry *entries;
    double clock;
    ww_touch touch;
} player;

static void play_access(player *on, const entry *access, double weight)
{
    const extent *extents = (const extent *)on->stream->extents.items + access->first_item;
    const uint64_t shift = on->stream->shift[access->instruction];
    ww_touch *touch = &on->touch;
    touch->kind = access->kind;
    touch->in_flight = on->stream->in_flight[access->instruction];
    touch->time = on->clock++ * touch->tick;
    touch->weight = weight;
    touch->sectors = touch->whole = 0;
    for (uint32_t i = 0; i < access->item_count; i++) {
        const uint64_t first = extents[i].first + shift;
        const uint64_t end = first + extents[i].bytes;
        const uint64_t last = (end - 1) / WW_SECTOR_BYTES;
        for (uint64_t sector = first / WW_SECTOR_BYTES; sector <= last; sector++) {
            if (touch->sectors && sector / WW_SECTORS_PER_LINE != touch->line) {
                on->visit(touch, on->context);
                touch->sectors = touch->whole = 0;
            }
            touch->line = sector / WW_SECTORS_PER_LINE;
            const unsigned bit = 1U << sector % WW_SECTORS_PER_LINE;
            const bool is_inside =
                sector * WW_SECTOR_BYTES >= first && sector < end / WW_SECTOR_BYTES;
            touch->sectors |= bit;
            touch->whole |= is_inside && !access->has_gaps ? bit : 0;
        }
    }
    if (touch->sectors) {
        on->visit(touch, on->context);
    }
}

static void move_addresses(player *on, const entry *repeat, uint64_t trips)
{
    const stride *strides = (const stride *)on->stream->strides.items + repeat->first_item;
    for (uint32_t i = 0; i < repeat->item_count; i++) {
        on->stream->shift[strides[i].instruction] += trips * strides[i].bytes;
    }
}

// A loop's first trips are not typical, so the later half stands for those that are cut.
static void play(player *on, size_t first, size_t end, double weight, int depth)
{
    for (size_t i = first; i < end; i++) {
        const entry *next = &on->entries[i];
        if (next->times == 0) {
            play_access(on, next, weight);
            continue;
        }
        const uint64_t kept = (uint64_t)kept_trips(next, on->cut, depth);
        const uint64_t half = (kept + 1) / 2;
        const uint64_t typical = half < LINE_TRIPS ? half : half / LINE_TRIPS * LINE_TRIPS;
        const double skipped = next->times - (double)kept;
        for (uint64_t trip = 0; trip < kept; trip++) {
            const double stands_for = trip + typical < kept ? 1 : 1 + skipped / (double)typical;
            move_addresses(on, next, 1);
            play(on, next->body, i, weight * stands_for, depth + 1);
        }
        move_addresses(on, next, -kept);
        on->clock += skipped * (next->clock - on->entries[next->body].clock);
    }
}

void ww_stream_play(ww_stream *stream, ww_cut cut, ww_touch_visitor *visit, void *context)
{
    for (int warp = 0; warp < WW_STREAM_WARPS; warp++) {
        player on = {.stream = stream,
                     .cut = cut,
                     .visit = visit,
                     .context = context,
                     .entries = stream->entries[warp].items,
                     .touch = {.warp = warp, .tick = ww_ratio(1, stream->clock[warp])}};
        play(&on, 0, stream->entries[warp].count, 1, 0);
    }
}
