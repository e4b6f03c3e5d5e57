// A loaded word is marked by its address, and any other value stands for itself. Sums and products
// are taken modulo a prime, so a reduction may change its order, but not a term or a factor. Other
// operations scramble their sources.
#include "data/code/marks.h"

#include <stdlib.h>

#include "data/code/block_use.h"
#include "data/code/run/machine.h"

enum { STACK_WORDS = 256 }; // of a thread's; deeper ones share these
static const uint64_t prime = UINT32_MAX - 4;
static const uint32_t word_base = 0x9e3779b1; // a long value is a polynomial in this

typedef struct mark {
    uint32_t value;
    bool is_data; // else the value is the word itself
} mark;

typedef struct follower {
    ww_outputs *outputs;
    bool is_lost;
    const ww_machine *machine;
    mark (*own)[WW_LANES]; // the running warp's registers
    mark registers[WW_MOST_WARPS][WW_REGISTER_NUMBERS][WW_LANES];
    mark stacks[WW_MOST_WARPS][STACK_WORDS][WW_LANES];
    mark shared[WW_SHARED_BYTES];
} follower;

// A word counts as signed, so that integers add up as they do on the GPU.
static uint64_t number_of(mark a)
{
    return a.is_data || a.value <= INT32_MAX ? a.value : (uint32_t)(a.value + prime);
}

static mark data_of(uint64_t number)
{
    return (mark){(uint32_t)(number % prime), true};
}

static mark sum(mark a, mark b)
{
    return data_of(number_of(a) + number_of(b));
}

static mark negative(mark a)
{
    return data_of(prime - number_of(a));
}

static mark product(mark a, mark b)
{
    return data_of(number_of(a) * number_of(b));
}

static mark scramble(mark a, mark b)
{
    return data_of(ww_mix(~(number_of(a) << 32 | number_of(b))));
}

static mark word_of(uint64_t value)
{
    return (mark){.value = (uint32_t)value};
}

static mark mark_of_address(uint64_t address)
{
    return scramble(word_of(address >> 32), word_of(address));
}

// `high` has the words above `low`.
static mark joined(mark low, mark high)
{
    mark whole = sum(low, product(high, word_of(word_base)));
    whole.is_data = low.is_data || high.is_data;
    return whole;
}

static mark read_constant(const follower *state, const ww_operand *constant, int word,
                          uint32_t lane)
{
    const ww_constant_memory *constants = &state->machine->constants;
    const mark index = constant->number != WW_UNSET    ? state->own[constant->number][lane]
                       : constant->uniform != WW_UNSET ? state->own[constant->uniform][lane]
                                                       : word_of(0);
    const uint32_t place = index.value + (uint32_t)constant->value + (uint32_t)word * WW_WORD_BYTES;
    uint64_t value = 0;
    return !index.is_data && ww_constant_at(constants, constant->bank, place, WW_WORD_BYTES, &value)
               ? word_of(value)
               : scramble(word_of(constant->bank), word_of(place));
}

static mark read_word(const follower *state, const ww_input_value *input, int word, uint32_t lane)
{
    const ww_operand *operand = input->operand;
    if (input->number != WW_UNSET) {
        return state->own[input->number + word][lane];
    }
    if (operand->kind == WW_OPERAND_CONSTANT) {
        return read_constant(state, operand, word, lane);
    }
    if (operand->kind == WW_OPERAND_REAL && state->machine->step->operation == WW_DO_OPAQUE) {
        uint64_t bits = 0;
        memcpy(&bits, &operand->real, sizeof bits);
        return word_of(bits >> 32);
    }
    return word_of(word < 2 ? input->value >> 32 * word : 0);
}

static mark read_input(const follower *state, int place, uint32_t lane)
{
    const ww_input_value *input = &state->machine->step->inputs[place];
    if (!input->operand) {
        return word_of(0);
    }
    int word = ww_max_int(input->operand->words, 1) - 1;
    mark whole = read_word(state, input, word, lane);
    while (word-- > 0) {
        whole = joined(read_word(state, input, word, lane), whole);
    }
    if (input->operand->is_negated) {
        whole.value = whole.is_data ? negative(whole).value : 0 - whole.value;
    }
    return whole.is_data && (input->operand->is_absolute || input->is_inverted)
               ? scramble(whole, word_of(input->is_inverted))
               : whole;
}

static mark read_truth(const follower *state, const ww_operand *predicate, uint32_t lane)
{
    mark truth = predicate && predicate->number != WW_UNSET ? state->own[predicate->number][lane]
                                                            : word_of(1);
    if (predicate && predicate->is_inverted) {
        truth = truth.is_data ? negative(truth) : word_of(!truth.value);
    }
    return truth;
}

static bool is_fold(ww_variant variant)
{
    return variant == WW_LEAST || variant == WW_MOST || variant == WW_ALL || variant == WW_ANY ||
           variant == WW_PARITY;
}

// What such a reduction starts from. For an extreme, that is 1e30 or beyond.
static bool is_neutral(mark a, ww_variant fold)
{
    const uint32_t huge = 0x7149f2ca;
    const uint32_t infinity = 0x7f800000;
    const uint32_t sign = 1U << 31;
    const uint32_t size = a.value & ~sign;
    return !a.is_data &&
           (fold == WW_LEAST  ? a.value >= huge && a.value < sign
            : fold == WW_MOST ? a.value >= sign && (size == 0 || (size >= huge && size <= infinity))
                              : a.value == (fold == WW_ALL ? UINT32_MAX : 0));
}

// (a + k)(b + k) - k takes its terms in any order, and each k gives another law.
static mark folded(mark a, mark b, ww_variant fold)
{
    const mark k = word_of(fold);
    return is_neutral(a, fold)      ? b
           : is_neutral(b, fold)    ? a
           : a.is_data && b.is_data ? sum(product(sum(a, k), sum(b, k)), negative(k))
                                    : scramble(scramble(a, b), k);
}

// Of a table of truth over the first two inputs, or over all three.
static ww_variant fold_of_table(uint32_t table)
{
    return table == 0xc0 || table == 0x80   ? WW_ALL
           : table == 0xfc || table == 0xfe ? WW_ANY
           : table == 0x3c || table == 0x96 ? WW_PARITY
                                            : WW_PLAIN;
}

static mark mark_of_operation(const ww_step *step)
{
    uint64_t kind =
        (uint64_t)step->operation << 16 | (uint64_t)step->variant << 8 | (uint64_t)step->outcomes;
    kind = ww_mix(kind) + (step->modifiers & ~(unsigned)WW_FLUSHES);
    // The name's suffixes also say which unit runs it.
    for (const char *at = step->instruction->opcode;
         step->operation == WW_DO_OPAQUE && *at && *at != '.'; at++) {
        kind = ww_mix(kind + (uint8_t)*at);
    }
    return word_of(kind);
}

static mark combine(const follower *state, const mark *in, const mark *truths)
{
    const ww_step *step = state->machine->step;
    switch (step->modifiers & WW_SATURATES ? WW_DO_OPAQUE : step->operation) {
    case WW_DO_MOVE:
    case WW_DO_TO_UNIFORM:
    case WW_DO_REDUCE:
        return in[0];
    case WW_DO_CONVERT:
        return step->to.is_real ? in[0] : scramble(in[0], mark_of_operation(step));
    case WW_DO_ADD:
    case WW_DO_REAL_ADD:
        return sum(sum(in[0], in[1]), in[2]);
    case WW_DO_MULTIPLY:
    case WW_DO_REAL_MULTIPLY:
        return sum(product(in[0], in[1]), in[2]);
    case WW_DO_EXTREME:
    case WW_DO_REAL_EXTREME: {
        const ww_variant fold = truths[0].value ? WW_LEAST : WW_MOST;
        const mark two = folded(in[0], in[1], fold);
        return truths[0].is_data         ? scramble(two, truths[0])
               : step->inputs[2].operand ? folded(two, in[2], fold)
                                         : two;
    }
    case WW_DO_LOGIC: {
        const ww_variant fold = fold_of_table(in[3].value);
        if (!step->truths[0] && is_fold(fold)) {
            const mark two = folded(in[0], in[1], fold);
            const bool takes_third = (in[3].value ^ in[3].value >> 1) & 0x55;
            return takes_third ? folded(two, in[2], fold) : two;
        }
        break;
    }
    default:
        break;
    }
    mark all = mark_of_operation(step);
    for (int i = 0; i < WW_MOST_INPUTS && step->inputs[i].operand; i++) {
        all = scramble(all, in[i]);
    }
    for (int i = 0; i < WW_MOST_CONDITIONS && step->conditions[i]; i++) {
        all = scramble(all, truths[i]);
    }
    return all;
}

// Where it is not data, its value only stands in for the one that the machine has computed.
static mark result_of(const follower *state, uint32_t lane)
{
    const ww_machine *machine = state->machine;
    const ww_step *step = machine->step;
    const ww_operation operation = step->operation;
    mark in[WW_MOST_INPUTS];
    mark truths[WW_MOST_CONDITIONS];
    bool is_data = false;
    for (int i = 0; i < WW_MOST_INPUTS; i++) {
        in[i] = read_input(state, i, lane);
        is_data |= in[i].is_data;
    }
    for (int i = 0; i < WW_MOST_CONDITIONS; i++) {
        truths[i] = read_truth(state, step->conditions[i], lane);
        is_data |= truths[i].is_data;
    }
    mark result;
    if ((operation == WW_DO_SELECT || operation == WW_DO_REAL_SELECT) && !truths[0].is_data) {
        result = in[!truths[0].value];
        is_data = result.is_data;
    } else if (operation == WW_DO_SHUFFLE && !in[1].is_data && !in[2].is_data) {
        result = read_input(state, 0, machine->givers[lane]);
        is_data = result.is_data;
    } else if (operation == WW_DO_SPECIAL_REGISTER || operation == WW_DO_BARRIER_RESULT) {
        // One that the machine does not know may be anything in another launch.
        result = scramble(word_of((uint64_t)machine->block_threads),
                          word_of((uint64_t)machine->request->grid[0]));
    } else {
        result = combine(state, in, truths);
    }
    for (int i = 0; operation == WW_DO_PACK_PREDICATES && i < WW_PREDICATES; i++) {
        const mark packed = state->own[WW_FIRST_PREDICATE + i][lane];
        if (in[2].value >> i & 1) {
            result = scramble(result, packed);
            is_data |= packed.is_data;
        }
    }
    return (mark){result.value, is_data};
}

// Which lane gives to which is traced only in a shuffle by known lanes. Here each gives to all.
static void share_among_lanes(const follower *state, mark result[WW_LANES])
{
    const ww_step *step = state->machine->step;
    const uint32_t lanes = state->machine->on;
    const ww_variant fold = step->variant == WW_PLAIN ? WW_ALL : step->variant;
    mark all = result[ww_first_lane(lanes)];
    bool is_data = all.is_data;
    WW_EACH_OF (lanes &(lanes - 1)) {
        is_data |= result[lane].is_data;
        all = step->operation != WW_DO_REDUCE ? scramble(all, result[lane])
              : is_fold(fold)                 ? folded(all, result[lane], fold)
                                              : sum(all, result[lane]);
    }
    WW_EACH_LANE {
        result[lane] = (mark){all.value, is_data};
    }
}

static bool is_warp_wide(const follower *state)
{
    const ww_step *step = state->machine->step;
    if (step->operation == WW_DO_SHUFFLE) {
        return read_input(state, 1, ww_first_lane(state->machine->on)).is_data;
    }
    return step->operation == WW_DO_OPAQUE
               ? ww_opcode_is(step->instruction, WW_WARP_WIDE_OPCODES)
               : step->operation >= WW_DO_VOTE && step->operation <= WW_DO_REDUCE;
}

// What no data went into takes its value from the machine, which has just written it.
static mark settled(const follower *state, int number, uint32_t lane, mark found)
{
    const ww_warp *warp = state->machine->warp;
    if (found.is_data) {
        return found;
    }
    const bool is_truth = number >= WW_FIRST_PREDICATE;
    const ww_truth *truth = &warp->predicates[is_truth ? number - WW_FIRST_PREDICATE : 0];
    if (!((is_truth ? truth->known : warp->registers[number].known) >> lane & 1)) {
        return scramble(found, found);
    }
    found.value = is_truth ? truth->bits >> lane & 1 : warp->registers[number].of[lane];
    return found;
}

// The words of a long result join to give it back.
static mark part_of(mark whole, int word, int words)
{
    if (words == 1 || !whole.is_data) {
        return whole;
    }
    return word == 0 && words == 2 ? sum(whole, negative(product(whole, word_of(word_base))))
                                   : product(whole, word_of((uint64_t)ww_max_int(word, 1)));
}

static void follow_arithmetic(follower *state)
{
    const ww_machine *machine = state->machine;
    const ww_step *step = machine->step;
    mark result[WW_LANES] = {0};
    mark guards[WW_LANES] = {0};
    uint32_t lanes = machine->on;
    WW_EACH_OF (machine->active) {
        guards[lane] = read_truth(state, &step->instruction->guard, lane);
        lanes |= (uint32_t)guards[lane].is_data << lane;
        result[lane] = lanes >> lane & 1 ? result_of(state, lane) : result[lane];
    }
    if (machine->on && is_warp_wide(state)) {
        share_among_lanes(state, result);
    }
    int numbers[WW_MAX_USED_REGISTERS];
    for (int i = lanes ? ww_registers_written(step->instruction, numbers) : 0; i-- > 0;) {
        const int word = step->result ? numbers[i] - step->result->number : WW_UNSET;
        const int words = word >= 0 && word < step->result->words ? step->result->words : 1;
        mark *to = state->own[numbers[i]];
        WW_EACH_OF (step->is_uniform ? 1U << ww_first_lane(lanes) : lanes) {
            mark part = part_of(result[lane], word, words);
            // Whether a shuffle's lane exists does not depend on what it holds.
            part.is_data &= step->operation != WW_DO_SHUFFLE || numbers[i] < WW_FIRST_PREDICATE;
            to[lane] = guards[lane].is_data ? scramble(scramble(guards[lane], part), to[lane])
                                            : settled(state, numbers[i], lane, part);
        }
        WW_EACH_OF (step->is_uniform ? WW_ALL_LANES : 0) {
            to[lane] = to[ww_first_lane(lanes)];
        }
    }
}

static bool is_first_on_its_word(const ww_machine *machine, uint32_t own)
{
    WW_EACH_OF (machine->on &((1U << own) - 1)) {
        if (machine->addresses[lane] == machine->addresses[own]) {
            return false;
        }
    }
    return true;
}

static void leave_output(follower *state, uint64_t address, mark given)
{
    const ww_step *step = state->machine->step;
    ww_outputs *outputs = state->outputs;
    const mark place = mark_of_address(address);
    if (!is_fold(step->variant)) {
        const bool replaces = step->instruction->access == WW_ACCESS_STORE ||
                              ww_has_modifier(step->instruction, "EXCH");
        const mark left = replaces ? scramble(given, place) : product(given, place);
        outputs->sum = sum(data_of(outputs->sum), left).value;
    } else if (!is_neutral(given, step->variant)) {
        // Each place raises its values to a power of its own.
        mark power = sum(given.is_data ? given : scramble(given, given), word_of(step->variant));
        for (uint32_t bits = place.value | 1; bits; bits /= 2, power = product(power, power)) {
            outputs->product =
                product(data_of(outputs->product), bits & 1 ? power : word_of(1)).value;
        }
    }
}

static mark change_cell(const follower *state, mark before, mark given, int word, uint32_t lane)
{
    const ww_step *step = state->machine->step;
    if (step->instruction->access == WW_ACCESS_STORE) {
        return given;
    }
    if (step->variant == WW_SWAPS) { // succeeds for one thread of each word
        const mark change = sum(read_word(state, &step->inputs[1], word, lane), negative(given));
        return is_first_on_its_word(state->machine, lane) ? sum(before, change) : before;
    }
    return is_fold(step->variant) ? folded(before, given, step->variant) : sum(before, given);
}

// Gives the mark that the word had.
static mark access_word(follower *state, const ww_trace_step *traced, int word, uint32_t lane)
{
    const ww_machine *machine = state->machine;
    const ww_step *step = machine->step;
    const ww_access access = step->instruction->access;
    const uint64_t offset = (uint64_t)word * WW_WORD_BYTES;
    const uint64_t address = machine->addresses[lane] + offset;
    if (step->instruction->memory == WW_MEMORY_CONSTANT) {
        return read_constant(state, step->addresses[0], word, lane);
    }
    if (access == WW_ACCESS_COPY) {
        return state->shared[(machine->destinations[lane] + offset) % WW_SHARED_BYTES] =
                   mark_of_address(address);
    }
    const ww_input_value *source = &step->inputs[0];
    const mark given = !source->operand                ? word_of(1) // a counter counts
                       : word < source->operand->words ? read_word(state, source, word, lane)
                                                       : word_of(0);
    if (traced->memory == WW_MEMORY_GLOBAL) {
        if (access != WW_ACCESS_LOAD) {
            leave_output(state, address, given);
        }
        return mark_of_address(address);
    }
    mark *cell = traced->memory == WW_MEMORY_SHARED
                     ? &state->shared[address % WW_SHARED_BYTES]
                     : &state->stacks[traced->warp][address / WW_WORD_BYTES % STACK_WORDS][lane];
    mark before = *cell;
    if (access != WW_ACCESS_LOAD) {
        *cell = change_cell(state, before, given, word, lane);
        return step->variant == WW_SWAPS ? word_of(0) : before;
    }
    // Narrower stores may have filled the word.
    const int bytes = ww_min_int(step->instruction->access_bytes, WW_WORD_BYTES);
    for (int byte = 1; traced->memory == WW_MEMORY_SHARED && byte < bytes; byte++) {
        const mark part = state->shared[(address + (uint64_t)byte) % WW_SHARED_BYTES];
        before = part.is_data ? scramble(before, part) : before;
    }
    return before;
}

static void follow_access(follower *state, const ww_trace_step *traced)
{
    enum { MOST_WORDS = 8 };
    const ww_step *step = state->machine->step;
    const ww_operand *result = step->result;
    const int words =
        ww_min_int(ww_divide_up(step->instruction->access_bytes, WW_WORD_BYTES), MOST_WORDS);
    mark found[MOST_WORDS][WW_LANES];
    for (int word = 0; word < words; word++) {
        WW_EACH_OF (traced->on) {
            found[word][lane] = access_word(state, traced, word, lane);
        }
    }
    if (step->modifiers & WW_MATRIX) { // its rows are dealt among the lanes
        mark all = word_of(0);
        WW_EACH_OF (result && result->words < 4 ? traced->on & ((1U << 8 * result->words) - 1)
                                                : traced->on) {
            for (int word = 0; word < words; word++) {
                all = scramble(all, found[word][lane]);
            }
        }
        for (int word = 0; word < words; word++) {
            WW_EACH_LANE {
                found[word][lane] = all;
            }
        }
    }
    const uint32_t first = ww_first_lane(traced->on);
    for (int word = 0;
         result && result->number != WW_UNSET && word < ww_min_int(result->words, words); word++) {
        WW_EACH_OF (ww_written_lanes(state->machine)) {
            const uint32_t from = step->is_uniform ? first : lane;
            state->own[result->number + word][lane] =
                settled(state, result->number + word, from, found[word][from]);
        }
    }
    WW_EACH_OF (ww_has_truth(step, 0) ? traced->on : 0) {
        const int number = step->truths[0]->number;
        state->own[number][lane] = settled(state, number, lane, word_of(0));
    }
}

static bool follow(const ww_trace_step *traced, void *context)
{
    follower *state = context;
    const ww_step *step = traced->machine->step;
    const ww_instruction *instruction = step->instruction;
    state->machine = traced->machine;
    state->own = state->registers[traced->warp];
    const bool writes_unseen =
        step->operation == WW_DO_OPAQUE && !step->result && instruction->access != WW_ACCESS_NONE;
    const bool swaps_once = step->operation == WW_DO_ACCESS && step->variant == WW_SWAPS &&
                            !(ww_has_modifier(instruction, "CAST") && step->inputs[1].operand);
    if (instruction->access == WW_ACCESS_BULK || writes_unseen || swaps_once) {
        state->is_lost |= traced->on != 0;
    } else if (step->operation == WW_DO_ACCESS && traced->on) {
        follow_access(state, traced);
    } else if (step->operation > WW_DO_NOTHING && step->operation < WW_DO_ACCESS) {
        follow_arithmetic(state);
    }
    return !state->is_lost;
}

bool ww_mark_blocks(const ww_run_request *request, const long long first[3], const long long end[3],
                    ww_outputs *outputs)
{
    follower *state = calloc(1, sizeof *state);
    if (!state) {
        return false;
    }
    state->outputs = outputs;
    ww_run_request whole = *request;
    whole.computes_all = true;
    bool ok = true;
    for (long long z = first[2]; z < end[2]; z++) {
        for (long long y = first[1]; y < end[1]; y++) {
            for (long long x = first[0]; ok && x < end[0]; x++) {
                ok = ww_trace_block(&whole, (z * whole.grid[1] + y) * whole.grid[0] + x, follow,
                                    state, &(ww_error){0}) &&
                     !state->is_lost;
            }
        }
    }
    free(state);
    return ok;
}
