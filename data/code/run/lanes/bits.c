// The rarer integer operations, on bytes and bits, a lane at a time.
#include <stdlib.h>

#include "data/code/run/machine.h"

// Each digit of the selector picks one of eight bytes, or with its top bit, that byte's sign.
static uint32_t permuted(uint32_t low, uint32_t selector, uint32_t high)
{
    const uint64_t bytes = (uint64_t)high << 32 | low;
    uint32_t result = 0;
    for (int i = 0; i < 4; i++, selector >>= 4) {
        const uint32_t byte = bytes >> 8 * (selector & 7) & UINT8_MAX;
        result |= (selector & 8 ? (byte >> 7) * UINT8_MAX : byte) << 8 * i;
    }
    return result;
}

static uint32_t ones(const ww_step *step, uint32_t count)
{
    count &= step->modifiers & WW_WRAP ? 31 : UINT32_MAX;
    return count < 32 ? (1U << count) - 1 : UINT32_MAX;
}

static uint32_t reversed(uint32_t word)
{
    uint32_t result = 0;
    for (int bit = 0; bit < 32; bit++) {
        result |= (word >> bit & 1) << (31 - bit);
    }
    return result;
}

static int64_t number_of(uint32_t word, int bits, bool is_unsigned)
{
    const int64_t span = INT64_C(1) << bits;
    const int64_t size = word & (span - 1);
    return is_unsigned || size < span / 2 ? size : size - span;
}

static uint32_t result_of(const ww_step *step, uint32_t a, uint32_t b, uint32_t c)
{
    const bool is_unsigned = step->modifiers & WW_UNSIGNED;
    switch (step->operation) {
    case WW_DO_ABSOLUTE:
        return (int32_t)a < 0 ? 0 - a : a;
    case WW_DO_DISTANCE:
        return (uint32_t)llabs(number_of(a, 32, is_unsigned) - number_of(b, 32, is_unsigned)) + c;
    case WW_DO_PERMUTE:
        return permuted(a, b, c);
    case WW_DO_EXTEND:
        return (uint32_t)number_of(a, ww_lane_count(ones(step, b)), is_unsigned || b == 0);
    case WW_DO_MASK:
        return (uint32_t)((uint64_t)ones(step, b) << ww_lane_count(ones(step, a)));
    case WW_DO_FIND_BIT:
        a = !is_unsigned && (int32_t)a < 0 ? ~a : a;
        return a == 0 ? UINT32_MAX
                      : (uint32_t)__builtin_clz(a) ^ (step->modifiers & WW_HIGH ? 0 : 31);
    case WW_DO_COUNT_BITS:
        return (uint32_t)ww_lane_count(a);
    case WW_DO_REVERSE_BITS:
        return reversed(a);
    default:
        for (int i = 0; i < 4; i++, a >>= 8, b >>= 8) {
            c += (uint32_t)(number_of(a, 8, step->from.is_unsigned) *
                            number_of(b, 8, step->to.is_unsigned));
        }
        return c;
    }
}

WW_VECTORISED void ww_do_bits(ww_machine *machine)
{
    ww_lanes in[3];
    uint32_t known = 0;
    for (int i = 0; i < 3; i++) {
        known = machine->known;
        ww_read(machine, i, in[i]);
    }
    // A short is put in a register this way, whose upper half is never used.
    enum { LOWER_HALF_ALONE = 0x7610 };
    if (machine->step->operation == WW_DO_PERMUTE &&
        machine->step->inputs[1].value == LOWER_HALF_ALONE) {
        machine->known = known;
    }
    for (int lane = 0; lane < WW_LANES; lane++) {
        in[0][lane] = result_of(machine->step, (uint32_t)in[0][lane], (uint32_t)in[1][lane],
                                (uint32_t)in[2][lane]);
    }
    ww_write(machine, in[0]);
    machine->known = 0;
    ww_write_truth(machine, 0, 0);
}
