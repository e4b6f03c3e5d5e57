// The values in memory, where an address or a branch needs them. Global memory keeps what it was
// given: stores to it are not seen again.
#include "data/code/run/machine.h"

enum { MOST_WORDS = 8 };

typedef struct payload {
    ww_lanes words[MOST_WORDS];
    uint32_t known[MOST_WORDS];
} payload;

static int word_count(const ww_machine *machine)
{
    return ww_divide_up(machine->step->instruction->access_bytes, WW_WORD_BYTES);
}

static int word_bytes(const ww_machine *machine)
{
    return ww_min_int(machine->step->instruction->access_bytes, WW_WORD_BYTES);
}

static void write_loaded(ww_machine *machine, int word, ww_lanes value, uint32_t known)
{
    const ww_step *step = machine->step;
    if (!step->result || step->result->number == WW_UNSET || word >= step->result->words) {
        return;
    }
    if (step->modifiers & WW_SIGN_EXTENDS) {
        const uint64_t sign = UINT64_C(1) << (8 * word_bytes(machine) - 1);
        WW_EACH_LANE {
            value[lane] = (value[lane] ^ sign) - sign;
        }
    }
    const uint32_t before = machine->known;
    machine->known &= known;
    ww_write_word(machine, step->result->number + word, value, 0);
    machine->known = before;
}

// A table that a loop walks through could hold anything further on.
static void use_data(ww_machine *machine, uint32_t known)
{
    machine->warp->progress.data_uses += machine->step->need == WW_NEED_FULL && known & machine->on;
}

void ww_read_indexed(ww_machine *machine, const ww_operand *constant, int skipped, int bytes,
                     ww_lanes value)
{
    ww_lanes places;
    uint32_t known = 0;
    ww_read_addresses(machine, constant, places);
    for (int lane = 0; lane < WW_LANES; lane++) {
        if (lane > 0 && places[lane] == places[lane - 1]) {
            value[lane] = value[lane - 1];
            known |= (known << 1) & 1U << lane;
        } else {
            const uint32_t place = (uint32_t)places[lane] + (uint32_t)skipped;
            known |= (uint32_t)ww_constant_at(&machine->constants, constant->bank, place, bytes,
                                              &value[lane])
                     << lane;
        }
    }
    ww_learn(machine, known, machine->at);
    use_data(machine,
             constant->bank > 0 && (constant->number != WW_UNSET || constant->uniform != WW_UNSET)
                 ? known
                 : 0);
}

void ww_load_constant(ww_machine *machine)
{
    const uint32_t known = machine->known;
    ww_lanes words[MOST_WORDS];
    uint32_t knowns[MOST_WORDS] = {0};
    for (int word = 0; word < word_count(machine); word++) {
        machine->known = known;
        ww_read_indexed(machine, machine->step->addresses[0], word * WW_WORD_BYTES,
                        word_bytes(machine), words[word]);
        knowns[word] = machine->known;
    }
    machine->known = known;
    for (int word = 0; word < word_count(machine); word++) {
        write_loaded(machine, word, words[word], knowns[word]);
    }
}

static uint64_t made_up_word(const ww_machine *machine, uint64_t address, int word)
{
    const int bytes = machine->step->instruction->access_bytes;
    const ww_number_type *type = &machine->step->to;
    if (type->is_real) {
        const uint64_t place = address + (uint64_t)(word * 32 / type->bits * type->bits / 8);
        return (uint32_t)(ww_made_up_real(place, type->bits) >> (word * 32 % type->bits));
    }
    return bytes == 8 ? (uint32_t)(ww_made_up(address, bytes) >> 32 * word)
                      : ww_made_up(address + (uint64_t)word * WW_WORD_BYTES, word_bytes(machine));
}

static void load_global(ww_machine *machine, payload *data)
{
    const ww_arguments *arguments = machine->request->arguments;
    const bool is_atomic = machine->step->instruction->access == WW_ACCESS_ATOMIC;
    const uint64_t bytes = (uint64_t)machine->step->instruction->access_bytes;
    WW_EACH_OF (machine->on) {
        const uint64_t address = machine->addresses[lane];
        const uint64_t index = address / ww_buffer_address(0) - 1;
        const uint64_t offset = address % ww_buffer_address(0);
        const ww_argument *buffer =
            index < (uint64_t)arguments->count ? &arguments->list[index] : NULL;
        const bool is_given = buffer && buffer->contents && offset + bytes <= buffer->buffer_bytes;
        for (int word = 0; word < word_count(machine); word++) {
            uint64_t *value = &data->words[word][lane];
            // Threads that count on one word get numbers in a row.
            *value = is_given
                         ? 0
                         : made_up_word(machine, address, word) + (is_atomic && !word ? lane : 0);
            if (is_given) {
                memcpy(value,
                       (const char *)buffer->contents + offset + (size_t)word * WW_WORD_BYTES,
                       (size_t)word_bytes(machine));
                data->known[word] |= (uint32_t)!is_atomic << lane; // others may have come first
            }
        }
    }
    machine->origin = machine->on & ~machine->known ? machine->origin : machine->at;
    use_data(machine, data->known[0]);
}

static size_t shared_place(const ww_machine *machine, uint64_t address, int word)
{
    const uint64_t place = (address + (uint64_t)word * WW_WORD_BYTES) % WW_SHARED_BYTES;
    return place - place % (uint64_t)word_bytes(machine);
}

static void load_shared(ww_machine *machine, payload *data)
{
    const size_t bytes = (size_t)word_bytes(machine);
    for (int word = 0; word < word_count(machine); word++) {
        WW_EACH_OF (machine->on) {
            const size_t place = shared_place(machine, machine->addresses[lane], word);
            const uint8_t *states = machine->shared_states + place;
            uint64_t *value = &data->words[word][lane];
            *value = 0;
            memcpy(value, machine->shared + place, bytes);
            if (states[0] == WW_BYTE_KNOWN && states[bytes - 1] == WW_BYTE_KNOWN) {
                data->known[word] |= 1U << lane;
            } else if (states[0] == WW_BYTE_UNWRITTEN || machine->step->modifiers & WW_MATRIX) {
                *value = made_up_word(machine, machine->addresses[lane], word);
            }
        }
        data->known[word] &= machine->step->modifiers & WW_MATRIX ? 0 : WW_ALL_LANES;
    }
    if (!(machine->on & ~machine->known)) {
        machine->origin = machine->shared_origin == WW_UNSET ? machine->at : machine->shared_origin;
    }
    use_data(machine, data->known[0]);
}

// Trips that change what is known there cannot be skipped.
static void store_shared(ww_machine *machine, const ww_lanes addresses, const payload *data)
{
    const size_t bytes = (size_t)word_bytes(machine);
    bool matters = false;
    for (int word = 0; word < word_count(machine); word++) {
        const uint32_t known = data->known[word] & machine->known & ~machine->unsure;
        machine->shared_origin = machine->on & ~known ? machine->origin : machine->shared_origin;
        WW_EACH_OF (machine->on) {
            const size_t place = shared_place(machine, addresses[lane], word);
            const ww_byte_state state = known >> lane & 1 ? WW_BYTE_KNOWN : WW_BYTE_UNKNOWN;
            matters |= state == WW_BYTE_KNOWN || machine->shared_states[place] == WW_BYTE_KNOWN;
            memcpy(machine->shared + place, &data->words[word][lane], bytes);
            memset(machine->shared_states + place, (int)state, bytes);
            machine->shared_end = ww_max_int(machine->shared_end, (int)(place + bytes));
        }
    }
    use_data(machine, matters ? WW_ALL_LANES : 0);
}

void ww_check_written(ww_machine *machine)
{
    const ww_instruction *instruction = machine->step->instruction;
    const uint64_t *addresses =
        instruction->access == WW_ACCESS_COPY ? machine->destinations : machine->addresses;
    const size_t bytes = (size_t)instruction->access_bytes;
    const bool is_sure =
        machine->warp->progress.guesses == 0 && !machine->unsure && !machine->has_hidden_writes;
    WW_EACH_OF (machine->on) {
        const size_t place = addresses[lane] % (WW_SHARED_BYTES - bytes);
        uint8_t *states = machine->shared_states + place;
        if (!memchr(states, WW_BYTE_UNWRITTEN, bytes)) {
            continue;
        }
        if (instruction->access == WW_ACCESS_LOAD) {
            // A wide load may take padding with it.
            machine->run->reads_unwritten_shared |= is_sure && states[0] == WW_BYTE_UNWRITTEN &&
                                                    !(machine->step->modifiers & WW_MATRIX);
        } else {
            memset(states, WW_BYTE_UNKNOWN, bytes);
            machine->shared_end = ww_max_int(machine->shared_end, (int)(place + bytes));
            machine->warp->progress.data_uses++;
        }
    }
}

// NULL beyond the part of the frame that is kept.
static ww_register *frame_word(ww_warp *warp, uint64_t address, int word)
{
    const uint64_t depth = (WW_STACK_TOP - 1 - address) / WW_WORD_BYTES - (uint64_t)word;
    if (depth >= WW_FRAME_WORDS) {
        return NULL;
    }
    while ((uint64_t)warp->frame_words <= depth) {
        warp->registers[WW_FIRST_PREDICATE + warp->frame_words++] = (ww_register){0};
    }
    return &warp->registers[WW_FIRST_PREDICATE + depth];
}

static void move_local(ww_machine *machine, payload *data, bool stores)
{
    const uint32_t ones = UINT32_MAX >> (32 - 8 * word_bytes(machine));
    for (int word = 0; word < word_count(machine); word++) {
        WW_EACH_OF (machine->on) {
            const uint64_t address = machine->addresses[lane];
            ww_register *slot = frame_word(machine->warp, address, word);
            const uint32_t shift = 8 * (address % WW_WORD_BYTES);
            const uint32_t own = 1U << lane;
            if (!stores) {
                data->words[word][lane] = slot ? slot->of[lane] >> shift & ones : 0;
                data->known[word] |= slot ? slot->known & own : 0;
                machine->origin = slot && ~slot->known & own ? slot->origin : machine->origin;
            } else if (slot) {
                // A word is as well known as the part that was stored last.
                const uint32_t known = data->known[word] & machine->known & ~machine->unsure;
                slot->of[lane] = ww_blend(ones << shift, (uint32_t)data->words[word][lane] << shift,
                                          slot->of[lane]);
                slot->known = ww_blend(own, known, slot->known);
                slot->origin = ~known & own ? machine->origin : slot->origin;
            }
        }
    }
    use_data(machine, stores || machine->step->instruction->is_stack_slot ? 0 : data->known[0]);
}

static void read_stored(ww_machine *machine, payload *data)
{
    const ww_operand *source = machine->step->inputs[0].operand;
    const uint32_t known = machine->known;
    for (int word = 0; word < word_count(machine); word++) {
        machine->known = WW_ALL_LANES;
        if (source && source->kind == WW_OPERAND_REGISTER && source->number != WW_UNSET &&
            word < source->words) {
            ww_read_register(machine, source->number + word, false, data->words[word]);
        } else {
            memset(data->words[word], 0, sizeof data->words[word]);
        }
        data->known[word] = machine->step->modifiers & WW_MATRIX ? 0 : machine->known;
    }
    machine->known = known;
}

// An atomic in shared memory leaves its word unknown. A swap that is tried until it succeeds does
// so for one thread of each word, and gives 1 for that.
static void change_shared(ww_machine *machine, payload *data)
{
    uint32_t firsts = 0;
    WW_EACH_OF (machine->on) {
        uint32_t earlier = 0;
        for (uint32_t other = 0; other < lane; other++) {
            earlier +=
                machine->on >> other & 1 && machine->addresses[other] == machine->addresses[lane];
        }
        firsts |= (uint32_t)(earlier == 0) << lane;
        for (int word = 0; word < word_count(machine); word++) {
            data->words[word][lane] =
                made_up_word(machine, machine->addresses[lane], word) + earlier;
        }
    }
    store_shared(machine, machine->addresses, data);
    if (ww_has_modifier(machine->step->instruction, "CAST")) {
        WW_EACH_LANE {
            data->words[0][lane] = firsts >> lane & 1;
            data->words[1][lane] = 0;
        }
        machine->known = data->known[0] = data->known[1] = WW_ALL_LANES;
        ww_write_truth(machine, 0, firsts);
    }
}

void ww_move_values(ww_machine *machine, ww_memory memory)
{
    const ww_access access = machine->step->instruction->access;
    payload data;
    memset(data.known, 0, sizeof data.known);
    memset(data.words, 0, (size_t)word_count(machine) * sizeof data.words[0]);
    if (access == WW_ACCESS_STORE) {
        read_stored(machine, &data);
    }
    if (memory == WW_MEMORY_LOCAL) {
        move_local(machine, &data, access == WW_ACCESS_STORE);
    } else if (memory == WW_MEMORY_GLOBAL && access != WW_ACCESS_STORE) {
        load_global(machine, &data);
    } else if (memory == WW_MEMORY_SHARED && access == WW_ACCESS_LOAD) {
        load_shared(machine, &data);
    } else if (memory == WW_MEMORY_SHARED && access != WW_ACCESS_STORE) {
        change_shared(machine, &data);
    }
    if (access == WW_ACCESS_COPY || (memory == WW_MEMORY_SHARED && access == WW_ACCESS_STORE)) {
        store_shared(machine, access == WW_ACCESS_COPY ? machine->destinations : machine->addresses,
                     &data);
    }
    for (int word = 0; word < word_count(machine); word++) {
        write_loaded(machine, word, data.words[word], data.known[word]);
    }
}
