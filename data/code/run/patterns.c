#include "data/code/run/patterns.h"

#include "data/code/run/constants.h"

enum { BANKS = 32 };

// Each value once, in rising order. They mostly come sorted.
static int sort_distinct(const uint64_t *values, uint32_t lanes, uint64_t *sorted)
{
    int count = 0;
    WW_EACH_OF (lanes) {
        int place = count;
        while (place > 0 && sorted[place - 1] > values[lane]) {
            place--;
        }
        if (place == 0 || sorted[place - 1] != values[lane]) {
            for (int i = count++; i > place; i--) {
                sorted[i] = sorted[i - 1];
            }
            sorted[place] = values[lane];
        }
    }
    return count;
}

static int count_units(const uint64_t *sorted, int count, uint64_t unit_bytes)
{
    int units = count > 0;
    for (int i = 1; i < count; i++) {
        units += sorted[i] / unit_bytes != sorted[i - 1] / unit_bytes;
    }
    return units;
}

static uint32_t lanes_from(int first, int count)
{
    return (uint32_t)(((UINT64_C(1) << count) - 1) << first);
}

// L1 takes 128 bytes of a request at a time, so wide accesses go by halves or quarters of a warp.
static int lanes_at_once(int bytes)
{
    return WW_LINE_BYTES / ww_max_int(bytes, WW_WORD_BYTES);
}

// Twice as many go at once where the threads read in pairs: each with its neighbour, or each with
// the next but one.
static bool reads_in_pairs(const uint64_t *addresses, uint32_t on)
{
    bool pairs[3] = {false, true, true};
    for (uint32_t apart = 1; apart <= 2; apart++) {
        WW_EACH_OF (on) {
            pairs[apart] &=
                !(on >> (lane ^ apart) & 1) || addresses[lane] == addresses[lane ^ apart];
        }
    }
    return pairs[1] || pairs[2];
}

static void count_global(const uint64_t *addresses, uint32_t on, int bytes, ww_pattern *pattern)
{
    uint64_t sorted[WW_LANES];
    const int count = sort_distinct(addresses, on, sorted);
    pattern->lines = count_units(sorted, count, WW_LINE_BYTES);
    pattern->passes = count_units(sorted, count, WW_SECTOR_BYTES);
    pattern->ideal_passes =
        ww_min_int(ww_divide_up(ww_lane_count(on) * bytes, WW_SECTOR_BYTES), pattern->passes);
}

// The threads' frames are interleaved word by word, so a sector holds one word of eight threads.
static void count_local(const uint64_t *addresses, uint32_t on, int bytes, ww_pattern *pattern)
{
    const int together = WW_SECTOR_BYTES / WW_WORD_BYTES;
    for (int first = 0; first < WW_LANES; first += together) {
        uint64_t sorted[WW_LANES];
        const int count = sort_distinct(addresses, on & lanes_from(first, together), sorted);
        pattern->passes +=
            count_units(sorted, count, WW_WORD_BYTES) * ww_divide_up(bytes, WW_WORD_BYTES);
    }
}

// A wide access is aligned, so it meets another in all of its banks or in none.
static void count_shared(ww_pattern_kind kind, const uint64_t *addresses, uint32_t on, int bytes,
                         ww_pattern *pattern)
{
    int together = lanes_at_once(bytes);
    if (together < WW_LANES && kind == WW_PATTERN_SHARED_LOAD && reads_in_pairs(addresses, on)) {
        together *= 2;
    }
    for (int first = 0; first < WW_LANES; first += together) {
        uint64_t words[BANKS][WW_LANES];
        int counts[BANKS] = {0};
        int most = 0;
        WW_EACH_OF (on &lanes_from(first, together)) {
            const uint64_t word = addresses[lane] / WW_WORD_BYTES;
            int *count = &counts[word % BANKS];
            int place = kind == WW_PATTERN_SHARED_ATOMIC ? *count : 0;
            while (place < *count && words[word % BANKS][place] != word) {
                place++;
            }
            words[word % BANKS][place] = word;
            *count += place == *count;
            most = ww_max_int(most, *count);
        }
        pattern->passes += most;
    }
    pattern->ideal_passes =
        ww_min_int(ww_divide_up(ww_lane_count(on) * bytes, WW_LINE_BYTES), pattern->passes);
}

// The hash is a sum of products, which takes all lanes at once.
static inline uint64_t key_of(const uint64_t *addresses, uint32_t on, uint64_t base)
{
    uint64_t key = 0;
#pragma omp simd reduction(+ : key)
    for (uint32_t lane = 0; lane < WW_LANES; lane++) {
        const uint64_t offset = (addresses[lane] - base) & (0 - (uint64_t)(on >> lane & 1));
        const uint32_t salt = (lane + 1) * 0x9e3779b9U;
        const uint32_t low = ((uint32_t)offset ^ salt) * 0x85ebca6bU;
        key += (uint64_t)(low ^ low >> 15) * ((uint32_t)(offset >> 32) + (salt ^ low >> 7));
    }
    return key;
}

WW_VECTORISED static ww_pattern look_up(ww_pattern_cache *cache, ww_pattern_kind kind,
                                        const uint64_t *addresses, uint32_t on, int bytes)
{
    const uint64_t base = addresses[ww_first_lane(on)] / WW_LINE_BYTES * WW_LINE_BYTES;
    const uint64_t key = ww_mix(key_of(addresses, on, base) +
                                ww_mix((uint64_t)on << 16 | kind << 8 | (unsigned)bytes));
    ww_pattern *seen = &cache->seen[key % WW_LENGTH(cache->seen)];
    if (seen->key != key) {
        *seen = (ww_pattern){.key = key, .lowest = UINT64_MAX};
        WW_EACH_OF (on) {
            seen->lowest = addresses[lane] < seen->lowest ? addresses[lane] : seen->lowest;
            seen->highest = addresses[lane] > seen->highest ? addresses[lane] : seen->highest;
        }
        seen->lowest -= base;
        seen->highest -= base;
        if (kind == WW_PATTERN_GLOBAL) {
            count_global(addresses, on, bytes, seen);
        } else if (kind == WW_PATTERN_LOCAL) {
            count_local(addresses, on, bytes, seen);
        } else {
            count_shared(kind, addresses, on, bytes, seen);
        }
    }
    ww_pattern pattern = *seen;
    pattern.lowest += base;
    pattern.highest += base;
    return pattern;
}

ww_pattern ww_pattern_of(ww_pattern_cache *cache, ww_pattern_kind kind, const uint64_t *addresses,
                         uint32_t on, int bytes)
{
    return look_up(cache, kind, addresses, on, bytes);
}
