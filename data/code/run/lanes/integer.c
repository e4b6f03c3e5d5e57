// Integer and predicate arithmetic, on all 32 lanes at once.
#include "data/code/run/machine.h"

static inline uint64_t sign_extended(uint64_t word)
{
    return (uint64_t)(int64_t)(int32_t)word;
}

static inline uint32_t lanes_above(const ww_lanes value, uint64_t bound)
{
    uint32_t bits = 0;
#pragma omp simd reduction(| : bits)
    for (int lane = 0; lane < WW_LANES; lane++) {
        bits |= (uint32_t)(value[lane] > bound) << lane;
    }
    return bits;
}

static inline void add_carries(ww_machine *machine, ww_lanes sum)
{
    for (int i = 0; machine->step->modifiers & WW_EXTENDED && i < 2; i++) {
        const uint32_t bits = machine->step->conditions[i] ? ww_read_condition(machine, i) : 0;
        if (bits) {
            WW_EACH_LANE {
                sum[lane] += bits >> lane & 1;
            }
        }
    }
}

// Three words can carry 2, which is then added as two predicates.
static inline void write_sum(ww_machine *machine, ww_lanes sum)
{
    add_carries(machine, sum);
    ww_write(machine, sum);
    for (int i = 0; i < 2; i++) {
        if (ww_has_truth(machine->step, i)) {
            const bool is_alone = !ww_has_truth(machine->step, 1 - i);
            ww_write_truth(machine, i,
                           lanes_above(sum, (UINT64_C(1) << (is_alone ? 32 : 32 + i)) - 1));
        }
    }
}

// Half of a debug build is copies of whole registers.
static inline void move(ww_machine *machine)
{
    const ww_input_value *from = &machine->step->inputs[0];
    const ww_operand *to = machine->step->result;
    if (machine->on == WW_ALL_LANES && !machine->unsure && from->number != WW_UNSET && to &&
        to->number != WW_UNSET && to->words == 1 && !from->is_negated && !from->is_inverted) {
        machine->warp->registers[to->number] = machine->warp->registers[from->number];
        return;
    }
    ww_lanes value;
    ww_read(machine, 0, value);
    ww_write(machine, value);
}

static inline void add(ww_machine *machine)
{
    ww_lanes sum;
    ww_lanes term;
    ww_read(machine, 0, sum);
    for (int i = 1; i < 3; i++) {
        const ww_input_value *input = &machine->step->inputs[i];
        if (input->operand) {
            ww_read(machine, i, term);
            WW_EACH_LANE {
                sum[lane] += term[lane];
            }
        }
    }
    write_sum(machine, sum);
}

static inline void multiply(ww_machine *machine)
{
    const unsigned modifiers = machine->step->modifiers;
    ww_lanes a;
    ww_lanes b;
    ww_lanes c;
    ww_read(machine, 0, a);
    ww_read(machine, 1, b);
    ww_read(machine, 2, c);
    // A negative factor, read as unsigned, has added the other to the upper word.
    const uint32_t is_signed = !(modifiers & WW_UNSIGNED);
    WW_EACH_LANE {
        const uint32_t x = (uint32_t)a[lane];
        const uint32_t y = (uint32_t)b[lane];
        const uint32_t excess =
            (y & (0 - (x >> 31 & is_signed))) + (x & (0 - (y >> 31 & is_signed)));
        a[lane] = (uint64_t)x * y - ((uint64_t)excess << 32) + c[lane];
    }
    uint32_t carries = 0;
    for (int lane = 0; ww_has_truth(machine->step, 0) && lane < WW_LANES; lane++) {
        carries |= (uint32_t)(a[lane] < c[lane]) << lane;
    }
    if (modifiers & WW_HIGH) {
        WW_EACH_LANE {
            a[lane] >>= 32;
        }
    }
    add_carries(machine, a);
    ww_write(machine, a);
    ww_write_truth(machine, 0, carries);
}

// A sign on the first input applies once it is shifted.
static inline void shift_add(ww_machine *machine)
{
    const ww_step *step = machine->step;
    const bool has_upper = step->inputs[3].operand;
    const uint64_t shift = step->inputs[has_upper ? 3 : 2].value & 31;
    const int dropped = step->modifiers & WW_HIGH ? 32 : 0;
    ww_lanes a;
    ww_lanes b;
    ww_read_plain(machine, 0, a);
    if (step->modifiers & WW_SIGN_EXTENDS) {
        WW_EACH_LANE {
            a[lane] = sign_extended(a[lane]);
        }
    } else if (has_upper) {
        ww_read_plain(machine, 2, b);
        WW_EACH_LANE {
            a[lane] |= b[lane] << 32;
        }
    }
    WW_EACH_LANE {
        a[lane] = (uint32_t)(a[lane] << shift >> dropped);
    }
    ww_apply_sign(&step->inputs[0], a);
    ww_read(machine, 1, b);
    WW_EACH_LANE {
        a[lane] += b[lane];
    }
    write_sum(machine, a);
}

// A funnel: the third input is the upper word.
static inline void shift(ww_machine *machine)
{
    const unsigned modifiers = machine->step->modifiers;
    const uint64_t wrap = !(modifiers & WW_WRAP) ? UINT32_MAX : modifiers & WW_LONG ? 63 : 31;
    const uint32_t most = modifiers & WW_LONG ? 64 : 32;
    const uint64_t is_signed = !(modifiers & (WW_UNSIGNED | WW_LEFT));
    const uint64_t to_left = modifiers & WW_LEFT ? UINT64_MAX : 0;
    const int dropped = modifiers & WW_HIGH ? 32 : 0;
    ww_lanes low;
    ww_lanes count;
    ww_lanes high;
    ww_read(machine, 0, low);
    ww_read(machine, 1, count);
    ww_read(machine, 2, high);
    WW_EACH_LANE {
        const uint32_t asked = (uint32_t)(count[lane] & wrap);
        const uint64_t by = asked < most ? asked : most;
        const uint64_t both = high[lane] << 32 | (uint32_t)low[lane];
        const uint64_t sign = 0 - (both >> 63 & is_signed);
        const uint64_t left = both << by / 2 << (by - by / 2);
        const uint64_t right = ((both ^ sign) >> by / 2 >> (by - by / 2)) ^ sign;
        low[lane] = ((left & to_left) | (right & ~to_left)) >> dropped;
    }
    ww_write(machine, low);
}

static inline uint32_t look_up(uint32_t table, uint32_t a, uint32_t b, uint32_t c)
{
#define ROW(row) (0 - (table >> (row)&1))
    return ww_blend(a, ww_blend(b, ww_blend(c, ROW(7), ROW(6)), ww_blend(c, ROW(5), ROW(4))),
                    ww_blend(b, ww_blend(c, ROW(3), ROW(2)), ww_blend(c, ROW(1), ROW(0))));
#undef ROW
}

static inline void logic(ww_machine *machine)
{
    const uint32_t table = (uint32_t)machine->step->inputs[3].value;
    ww_lanes a;
    ww_lanes b;
    ww_lanes c;
    ww_read(machine, 0, a);
    ww_read(machine, 1, b);
    ww_read(machine, 2, c);
    for (int i = 0; machine->step->joins_signs && i < 3; i++) {
        ww_watch_sign(machine, i, i == 0 ? a : i == 1 ? b : c);
    }
    WW_EACH_LANE {
        a[lane] = look_up(table, (uint32_t)a[lane], (uint32_t)b[lane], (uint32_t)c[lane]);
    }
    ww_write(machine, a);
    if (ww_has_truth(machine->step, 0)) {
        static const ww_lanes zero;
        WW_EACH_LANE {
            b[lane] = sign_extended(a[lane]);
        }
        ww_watch_comparison(machine, b, zero);
        const uint32_t also = machine->step->conditions[0] ? ww_read_condition(machine, 0) : 0;
        ww_write_truth(machine, 0, lanes_above(a, 0) | also);
    }
}

static inline void choose(ww_machine *machine)
{
    ww_lanes a;
    ww_lanes b;
    const uint32_t first = ww_read_condition(machine, 0);
    const uint32_t known = machine->known;
    ww_read(machine, 0, a);
    const uint32_t first_known = machine->known;
    machine->known = known;
    ww_read(machine, 1, b);
    machine->known = ww_blend(first, first_known, machine->known);
    WW_EACH_LANE {
        const uint64_t mask = 0 - (uint64_t)(first >> lane & 1);
        a[lane] = (a[lane] & mask) | (b[lane] & ~mask);
    }
    ww_write(machine, a);
}

// So that any two compare as signed 64-bit numbers. Doing it again gives the same low bits back.
static inline void order(const ww_step *step, ww_lanes value)
{
    const bool is_long = step->modifiers & WW_LONG;
    const bool is_unsigned = step->modifiers & WW_UNSIGNED;
    const uint64_t kept = is_long ? UINT64_MAX : UINT32_MAX;
    const uint64_t extended = is_long || is_unsigned ? 0 : UINT64_C(1) << 31;
    const uint64_t flipped = is_long && is_unsigned ? UINT64_C(1) << 63 : extended;
    WW_EACH_LANE {
        value[lane] = ((value[lane] & kept) ^ flipped) - extended;
    }
}

static inline uint32_t lanes_less(const ww_lanes a, const ww_lanes b)
{
    uint64_t bits = 0;
#pragma omp simd reduction(| : bits)
    for (uint64_t lane = 0; lane < WW_LANES; lane++) {
        bits |= (uint64_t)((int64_t)a[lane] < (int64_t)b[lane]) << lane;
    }
    return (uint32_t)bits;
}

// "False and unknown" is known, and so is "true or unknown".
void ww_write_comparison(ww_machine *machine, uint32_t first, uint32_t second)
{
    const ww_step *step = machine->step;
    const ww_truth with = ww_truth_of(machine->warp, step->conditions[0]);
    const uint32_t known = machine->known;
    ww_learn(machine, with.known, with.origin);
    for (int i = 0; i < 2; i++) {
        const uint32_t bits = i == 0 ? first : second;
        const uint32_t settles = step->modifiers & WW_OR ? 0 : WW_ALL_LANES;
        machine->known = known & with.known;
        if (!(step->modifiers & WW_XOR)) {
            machine->known |= (known & (bits ^ settles)) | (with.known & (with.bits ^ settles));
        }
        ww_write_truth(machine, i,
                       step->modifiers & WW_OR    ? bits | with.bits
                       : step->modifiers & WW_XOR ? bits ^ with.bits
                                                  : bits & with.bits);
    }
}

static inline void compare(ww_machine *machine)
{
    const ww_step *step = machine->step;
    ww_lanes a;
    ww_lanes b;
    ww_read(machine, 0, a);
    ww_read(machine, 1, b);
    order(step, a);
    order(step, b);
    ww_watch_comparison(machine, a, b);
    const uint32_t less = lanes_less(a, b);
    const uint32_t greater = lanes_less(b, a);
    // Where the upper words are equal, the lower ones have decided.
    const uint32_t if_equal = step->modifiers & WW_EXTENDED ? ww_read_condition(machine, 1)
                              : step->outcomes & WW_EQUAL   ? WW_ALL_LANES
                                                            : 0;
    const uint32_t holds = (step->outcomes & WW_LESS ? less : 0) |
                           (step->outcomes & WW_GREATER ? greater : 0) |
                           (~(less | greater) & if_equal);
    ww_write_comparison(machine, holds, ~holds);
}

static inline void extreme(ww_machine *machine)
{
    const ww_step *step = machine->step;
    const uint32_t wants_least = ww_read_condition(machine, 0);
    ww_lanes a;
    ww_lanes b;
    ww_read(machine, 0, a);
    for (int i = 1; i < 3 && step->inputs[i].operand; i++) {
        ww_read(machine, i, b);
        if (step->operation == WW_DO_ADD_EXTREME && i == 1) {
            WW_EACH_LANE {
                a[lane] += b[lane];
            }
            continue;
        }
        order(step, a);
        order(step, b);
        ww_watch_comparison(machine, a, b);
        const uint32_t keeps = ~(lanes_less(a, b) ^ wants_least);
        WW_EACH_LANE {
            const uint64_t mask = 0 - (uint64_t)(keeps >> lane & 1);
            a[lane] = (a[lane] & mask) | (b[lane] & ~mask);
        }
        order(step, a);
    }
    for (int lane = 0; step->modifiers & WW_SATURATES && lane < WW_LANES; lane++) {
        a[lane] = (int32_t)a[lane] < 0 ? 0 : a[lane];
    }
    ww_write(machine, a);
    machine->known = 0;
    ww_write_truth(machine, 0, 0);
    ww_write_truth(machine, 1, 0);
}

// An input may be the sign of a register. A result is known where no unknown input could change it.
static void predicate_logic(ww_machine *machine)
{
    const ww_step *step = machine->step;
    const ww_operand *operands = step->instruction->operands;
    ww_truth in[3];
    int signs = 0;
    for (int i = 0; i < 3; i++) {
        const ww_operand *operand = &operands[2 + i];
        if (operand->kind == WW_OPERAND_PREDICATE) {
            in[i] = ww_truth_of(machine->warp, operand);
        } else {
            ww_lanes value;
            machine->known = WW_ALL_LANES;
            ww_read(machine, signs++, value);
            machine->warp->progress.data_uses++;
            in[i] = (ww_truth){lanes_above(value, INT32_MAX), machine->known, machine->origin};
        }
        ww_learn(machine, in[i].known, in[i].origin);
    }
    for (int i = 0; i < 2 && ww_has_truth(step, i) + ww_has_truth(step, 1); i++) {
        const uint32_t table = (uint32_t)operands[5 + i].value;
        const uint32_t bits = look_up(table, in[0].bits, in[1].bits, in[2].bits);
        machine->known = WW_ALL_LANES;
        for (uint32_t flips = 1; ~(in[0].known & in[1].known & in[2].known) && flips < 8; flips++) {
            uint32_t other[3];
            for (int k = 0; k < 3; k++) {
                other[k] = in[k].bits ^ (flips >> k & 1 ? ~in[k].known : 0);
            }
            machine->known &= ~(bits ^ look_up(table, other[0], other[1], other[2]));
        }
        ww_write_truth(machine, i, bits);
    }
}

// "P2R R7, PR, R0, 0x40" and "R2P PR, R12.B1, 0xe" move the predicates of a mask to and from a
// byte.
static void move_predicates(ww_machine *machine)
{
    const ww_step *step = machine->step;
    const bool packs = step->operation == WW_DO_PACK_PREDICATES;
    const char *byte = packs                     ? strstr(step->instruction->opcode, ".B")
                       : step->inputs[0].operand ? step->inputs[0].operand->name
                                                 : NULL;
    const int first_bit = byte && byte[packs] == 'B' ? 8 * (byte[packs + 1] & 3) : 0;
    const int first = step->is_uniform ? WW_FIRST_UNIFORM_PREDICATE : WW_FIRST_PREDICATE;
    ww_lanes value;
    ww_read(machine, packs, value);
    WW_EACH_OF ((uint32_t)step->inputs[packs + 1].value & 0x7f) {
        const int bit = first_bit + (int)lane;
        const ww_truth truth = machine->warp->predicates[first - WW_FIRST_PREDICATE + (int)lane];
        uint32_t bits = 0;
        for (int thread = 0; thread < WW_LANES; thread++) {
            bits |= (uint32_t)(value[thread] >> bit & 1) << thread;
            value[thread] = (value[thread] & ~(1U << bit)) | (truth.bits >> thread & 1) << bit;
        }
        if (packs) {
            ww_learn(machine, truth.known, truth.origin);
        } else {
            ww_write_predicate(machine, first + (int)lane, bits);
        }
    }
    ww_write(machine, value);
}

WW_VECTORISED void ww_do_integer(ww_machine *machine)
{
    switch (machine->step->operation) {
    case WW_DO_MOVE:
        move(machine);
        break;
    case WW_DO_ADD:
        add(machine);
        break;
    case WW_DO_MULTIPLY:
        multiply(machine);
        break;
    case WW_DO_SHIFT_ADD:
        shift_add(machine);
        break;
    case WW_DO_SHIFT:
        shift(machine);
        break;
    case WW_DO_LOGIC:
        logic(machine);
        break;
    case WW_DO_SELECT:
        choose(machine);
        break;
    case WW_DO_COMPARE:
        compare(machine);
        break;
    case WW_DO_EXTREME:
    case WW_DO_ADD_EXTREME:
        extreme(machine);
        break;
    case WW_DO_PREDICATE_LOGIC:
        predicate_logic(machine);
        break;
    case WW_DO_PACK_PREDICATES:
    case WW_DO_UNPACK_PREDICATES:
        move_predicates(machine);
        break;
    default:
        ww_do_bits(machine);
    }
}
