// Floating point, for the few results that an index or a branch needs.
#include <float.h>

#include "data/code/run/machine.h"

typedef double reals[WW_LANES];

enum { DIRECTED = WW_DOWN | WW_UP | WW_TO_ZERO };

static inline double as_double(uint64_t bits)
{
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline float as_float(uint32_t bits)
{
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline uint64_t double_bits(double value)
{
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline uint32_t float_bits(float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

// Unknown data is taken to be ordinary numbers: any other becomes one between 1 and 2. Gives the
// lanes that are known.
static inline uint32_t read_reals(ww_machine *machine, int place, reals value)
{
    const ww_step *step = machine->step;
    const ww_input_value *input = &step->inputs[place];
    const uint32_t known_before = machine->known;
    ww_lanes bits;
    machine->known = WW_ALL_LANES;
    ww_read(machine, place, bits);
    const uint32_t known = machine->known;
    machine->known &= known_before;
    if (input->is_long || step->modifiers & WW_HIGH) {
        const int shift = input->is_long ? 0 : 32;
        WW_EACH_LANE {
            value[lane] = as_double(bits[lane] << shift);
        }
    } else {
        const uint32_t least = step->modifiers & WW_FLUSHES ? float_bits(FLT_MIN) : 0;
        WW_EACH_LANE {
            const uint32_t word = (uint32_t)bits[lane];
            value[lane] = as_float(word & ((word & INT32_MAX) < least ? 1U << 31 : UINT32_MAX));
        }
    }
    WW_EACH_OF (~known) {
        const double size = fabs(value[lane]);
        if (!(size > 0x1p-30 && size < 0x1p60)) {
            value[lane] = 1 + (double)(uint16_t)ww_mix(bits[lane]) / (UINT16_MAX + 1);
        }
    }
    if (input->operand && (input->operand->is_absolute || input->operand->is_negated)) {
        const uint64_t kept = input->operand->is_absolute ? INT64_MAX : UINT64_MAX;
        const uint64_t flipped = (uint64_t)input->operand->is_negated << 63;
        WW_EACH_LANE {
            value[lane] = as_double((double_bits(value[lane]) & kept) ^ flipped);
        }
    }
    return known;
}

// The nearest value, moved by one place where it lies on the wrong side of the exact one.
static double directed(const ww_step *step, long double exact)
{
    const bool is_long = step->result && step->result->words > 1;
    const double nearest = is_long ? (double)exact : (float)exact;
    const bool goes_up = step->modifiers & WW_UP || (step->modifiers & WW_TO_ZERO && exact < 0);
    if (!(step->modifiers & DIRECTED) || (goes_up ? nearest >= exact : nearest <= exact)) {
        return nearest;
    }
    const float toward = goes_up ? INFINITY : -INFINITY;
    return is_long ? nextafter(nearest, toward) : nextafterf((float)nearest, toward);
}

static inline void write_reals(ww_machine *machine, reals value)
{
    const ww_step *step = machine->step;
    ww_lanes bits;
    for (int lane = 0; step->modifiers & WW_SATURATES && lane < WW_LANES; lane++) {
        value[lane] = value[lane] > 0 ? ww_min(value[lane], 1) : 0;
    }
    if ((step->result && step->result->words > 1) || step->modifiers & WW_HIGH) {
        const int shift = step->modifiers & WW_HIGH ? 32 : 0;
        WW_EACH_LANE {
            bits[lane] = double_bits(value[lane]) >> shift;
        }
    } else {
        WW_EACH_LANE {
            bits[lane] = float_bits((float)value[lane]);
        }
    }
    ww_write(machine, bits);
}

// A multiplication may also scale by a power of two: FMUL.D2, FMUL.M4.
static double scale_of(const ww_step *step)
{
    for (const char *at = step->instruction->opcode; *at; at++) {
        if (at[0] == '.' && (at[1] == 'D' || at[1] == 'M') && at[2] >= '2' && at[2] <= '8') {
            return at[1] == 'M' ? at[2] - '0' : 1.0 / (at[2] - '0');
        }
    }
    return 1;
}

static inline void multiply_add(ww_machine *machine)
{
    const ww_step *step = machine->step;
    const bool adds = step->operation == WW_DO_REAL_ADD;
    reals a;
    reals b;
    reals c;
    read_reals(machine, 0, a);
    read_reals(machine, 1, adds ? c : b);
    if (adds) {
        WW_EACH_LANE {
            b[lane] = 1;
        }
    } else if (step->inputs[2].operand) {
        read_reals(machine, 2, c);
    } else {
        const double scale = scale_of(step);
        WW_EACH_LANE {
            b[lane] *= scale;
            c[lane] = -0.0;
        }
    }
    if (step->modifiers & DIRECTED) {
        for (int lane = 0; lane < WW_LANES; lane++) {
            a[lane] = directed(step, (long double)a[lane] * b[lane] + c[lane]);
        }
    } else {
        WW_EACH_LANE {
            a[lane] = fma(a[lane], b[lane], c[lane]);
        }
    }
    write_reals(machine, a);
}

// The maths library's tests for infinities, denormals and huge angles, which ordinary data fails.
static bool is_extreme(double bound)
{
    const double size = fabs(bound);
    return size > 1e30 || (size > 0 && size < 1e-30) || size == 0x1p31;
}

// That is no guess worth a note, but a profile may know better.
static void trust_ordinary_data(ww_machine *machine)
{
    machine->known = machine->request->measured ? machine->known : WW_ALL_LANES;
}

static inline void compare(ww_machine *machine)
{
    const ww_step *step = machine->step;
    reals a;
    reals b;

    read_reals(machine, 0, a);
    const uint32_t bound_known = read_reals(machine, 1, b);
    uint32_t holds = 0;
    uint32_t unordered = 0;
    ww_lanes left;
    ww_lanes right;
    for (int lane = 0; lane < WW_LANES; lane++) {
        const int outcome = (a[lane] < b[lane]) * WW_LESS + (a[lane] == b[lane]) * WW_EQUAL +
                            (a[lane] > b[lane]) * WW_GREATER;
        holds |= (uint32_t)(((outcome ? outcome : WW_UNORDERED) & step->outcomes) != 0) << lane;
        unordered |= (uint32_t)(outcome == 0) << lane;
        left[lane] = double_bits(a[lane]);
        right[lane] = double_bits(b[lane]);
    }
    ww_watch_comparison(machine, left, right);
    const bool is_of_itself =
        step->inputs[0].number != WW_UNSET && step->inputs[0].number == step->inputs[1].number;
    if (step->instruction->is_range_check || is_of_itself || step->outcomes == WW_UNORDERED ||
        (bound_known == WW_ALL_LANES && is_extreme(b[0]))) {
        trust_ordinary_data(machine);
    }
    if (step->result) { // FSET gives 1.0 or 0
        holds &= ww_read_condition(machine, 0);
        WW_EACH_LANE {
            a[lane] = holds >> lane & 1;
        }
        write_reals(machine, a);
    }
    const bool picks = step->variant == WW_LEAST || step->variant == WW_MOST;
    ww_write_comparison(machine, holds, picks ? unordered : ~holds);
}

// It also moves the halves of doubles, so the bits must stay as they are.
static void choose(ww_machine *machine)
{
    const uint32_t first = ww_read_condition(machine, 0);
    ww_lanes in[2];
    for (int i = 0; i < 2; i++) {
        const ww_operand *operand = machine->step->inputs[i].operand;
        const uint64_t kept = operand && operand->is_absolute ? INT32_MAX : UINT32_MAX;
        const uint64_t flipped = operand && operand->is_negated ? 1U << 31 : 0;
        ww_read(machine, i, in[i]);
        WW_EACH_LANE {
            in[i][lane] = (in[i][lane] & kept) ^ flipped;
        }
    }
    WW_EACH_OF (~first) {
        in[0][lane] = in[1][lane];
    }
    ww_write(machine, in[0]);
}

static double whole(const ww_step *step, double value)
{
    return step->modifiers & WW_DOWN      ? floor(value)
           : step->modifiers & WW_UP      ? ceil(value)
           : step->modifiers & WW_TO_ZERO ? trunc(value)
                                          : rint(value);
}

static double function_of(const ww_step *step, double x)
{
    switch (step->variant) {
    case WW_RECIPROCAL:
        return 1 / x;
    case WW_RECIPROCAL_ROOT:
        return 1 / sqrt(x);
    case WW_ROOT:
        return sqrt(x);
    case WW_POWER:
        return exp2(x);
    case WW_LOGARITHM:
        return log2(x);
    case WW_SINE: // of turns
        return sin(2 * M_PI * x);
    case WW_COSINE:
        return cos(2 * M_PI * x);
    case WW_TANH:
        return tanh(x);
    default:
        return whole(step, x);
    }
}

// Values out of range saturate, and NaN gives 0.
static uint64_t to_integer(const ww_step *step, double value)
{
    const int bits = step->to.bits - !step->to.is_unsigned;
    const uint64_t most = UINT64_MAX >> (64 - bits);
    const double end = 2 * (double)(UINT64_C(1) << (bits - 1));
    value = ww_max(whole(step, ww_or(value, 0)), step->to.is_unsigned ? 0 : -end);
    return value >= end ? most : value < 0 ? (uint64_t)(int64_t)value : (uint64_t)value;
}

// A narrow integer may be any part of its register: R2.B1, R2.H1.
static void read_integers(ww_machine *machine, reals value)
{
    const ww_step *step = machine->step;
    const char *part = step->inputs[0].operand ? step->inputs[0].operand->name : "";
    const int skipped = part[0] == 'B'   ? 8 * (part[1] & 3)
                        : part[0] == 'H' ? 16 * (part[1] & 1)
                                         : 0;
    const int spare = 64 - step->from.bits;
    ww_lanes bits;
    ww_read(machine, 0, bits);
    for (int lane = 0; lane < WW_LANES; lane++) {
        const uint64_t top = bits[lane] >> skipped << spare;
        value[lane] = lane > 0 && bits[lane] == bits[lane - 1] ? value[lane - 1]
                      : step->from.is_unsigned
                          ? directed(step, (long double)(top >> spare))
                          : directed(step, (long double)((int64_t)top >> spare));
    }
}

static inline void convert(ww_machine *machine)
{
    const ww_step *step = machine->step;
    reals value;
    if (step->from.is_real) {
        read_reals(machine, 0, value);
    } else {
        read_integers(machine, value);
    }
    if (step->to.is_real) {
        for (int lane = 0; step->from.is_real && lane < WW_LANES; lane++) {
            value[lane] = directed(step, value[lane]);
        }
        write_reals(machine, value);
        return;
    }
    ww_lanes bits;
    for (int lane = 0; lane < WW_LANES; lane++) {
        bits[lane] = to_integer(step, value[lane]);
    }
    ww_write(machine, bits);
}

// Whether the short way to divide could overflow or lose bits.
static void check_division(ww_machine *machine)
{
    reals a;
    reals b;

    read_reals(machine, 0, a);
    read_reals(machine, 1, b);
    uint32_t is_hard = 0;
    WW_EACH_OF (machine->known) {
        is_hard |= (uint32_t)(is_extreme(a[lane]) || is_extreme(b[lane]) || b[lane] == 0) << lane;
    }
    trust_ordinary_data(machine);
    ww_write_truth(machine, 0, is_hard);
}

WW_VECTORISED void ww_do_real(ww_machine *machine)
{
    const ww_step *step = machine->step;
    reals a;
    reals b;
    switch (step->operation) {
    case WW_DO_REAL_ADD:
    case WW_DO_REAL_MULTIPLY:
        multiply_add(machine);
        break;
    case WW_DO_REAL_COMPARE:
        compare(machine);
        break;
    case WW_DO_REAL_SELECT:
        choose(machine);
        break;
    case WW_DO_CONVERT:
        convert(machine);
        break;
    case WW_DO_CHECK_DIVISION:
        check_division(machine);
        break;
    case WW_DO_REAL_EXTREME:
        read_reals(machine, 0, a);
        for (int i = 1; i < 3 && step->inputs[i].operand; i++) {
            const uint32_t wants_least = ww_read_condition(machine, 0);
            read_reals(machine, i, b);
            for (int lane = 0; lane < WW_LANES; lane++) {
                a[lane] = wants_least >> lane & 1 ? fmin(a[lane], b[lane]) : fmax(a[lane], b[lane]);
            }
        }
        write_reals(machine, a);
        break;
    default:
        read_reals(machine, 0, a);
        for (int lane = 0; lane < WW_LANES; lane++) {
            b[lane] = lane > 0 && a[lane] == a[lane - 1] ? b[lane - 1] : function_of(step, a[lane]);
        }
        write_reals(machine, b);
    }
}
