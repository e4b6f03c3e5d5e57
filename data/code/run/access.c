// Loads, stores and atomics: their addresses, and what they cost.
#include "data/code/run/machine.h"

enum { CLUSTER_RANK_SHIFT = 24 }; // a shared address's upper byte names a block of its cluster

static inline void read_addresses(ww_machine *machine, const ww_operand *address, ww_lanes value)
{
    const bool is_constant = address->kind == WW_OPERAND_CONSTANT;
    const uint32_t scale = address->scale;
    uint64_t offset = (uint64_t)address->value;
    if (address->uniform != WW_UNSET) {
        ww_read_register(machine, address->uniform, address->uniform_words > 1, value);
        offset += value[0];
    }
    if (address->number == WW_UNSET) {
        WW_EACH_LANE {
            value[lane] = offset;
        }
    } else if (address->words > 1 && !is_constant) {
        ww_read_register(machine, address->number, true, value);
        WW_EACH_LANE {
            value[lane] += offset;
        }
    } else {
        ww_read_register(machine, address->number, false, value);
        WW_EACH_LANE {
            value[lane] = (uint64_t)(uint32_t)value[lane] * scale + offset;
        }
    }
}

void ww_read_addresses(ww_machine *machine, const ww_operand *address, ww_lanes value)
{
    read_addresses(machine, address, value);
}

static inline void keep_bits(ww_lanes addresses, uint32_t lanes, uint64_t kept)
{
    WW_EACH_LANE {
        addresses[lane] &= kept | ((uint64_t)(lanes >> lane & 1) - 1);
    }
}

static inline bool is_guessed(const ww_machine *machine)
{
    return machine->on & ~machine->known;
}

// For a request, where the addresses are unknown and a profile has the figure.
static inline double counted(const ww_machine *machine, ww_counter kind, int made_up)
{
    const double *measured = is_guessed(machine) ? ww_measured_of(machine) : NULL;
    if (!measured || !(measured[kind] > 0)) {
        return made_up;
    }
    return measured[kind] / measured[WW_EXECUTIONS];
}

static inline double count(ww_machine *machine, ww_counter kind, int made_up)
{
    const double amount = counted(machine, kind, made_up);
    machine->tally->of[machine->at][kind] += machine->warp->weight * amount;
    return amount;
}

// The argument that an address lies in or next to, or WW_UNSET.
static inline int buffer_near(const ww_machine *machine, uint64_t address)
{
    const ww_arguments *arguments = machine->request->arguments;
    const uint64_t index = (address + WW_MAX_BUFFER_BYTES) / ww_buffer_address(0) - 1;
    return index < (uint64_t)arguments->count && arguments->list[index].is_buffer ? (int)index
                                                                                  : WW_UNSET;
}

static void use_buffer(ww_machine *machine, int buffer, uint32_t lanes, uint64_t lowest,
                       uint64_t highest)
{
    const ww_instruction *instruction = machine->step->instruction;
    const ww_access access = instruction->access;
    const bool reads = access == WW_ACCESS_LOAD || access == WW_ACCESS_COPY;
    const double bytes = machine->warp->weight * ww_lane_count(lanes) * instruction->access_bytes;
    machine->tally->read_bytes[buffer] += reads ? bytes : 0;
    machine->tally->written_bytes[buffer] += access == WW_ACCESS_STORE ? bytes : 0;
    if (is_guessed(machine) || machine->unsure || machine->warp->progress.guesses > 0) {
        return; // it may lie on a path that real data would not take
    }
    ww_buffer_use *use = &machine->run->buffers[buffer];
    const uint64_t first = lowest - ww_buffer_address(buffer);
    const uint64_t end = highest - ww_buffer_address(buffer) + (uint64_t)instruction->access_bytes;
    const bool is_before = first > WW_MAX_BUFFER_BYTES;
    if (is_before || end > machine->request->arguments->list[buffer].buffer_bytes) {
        ww_step_memory *memory = &machine->memories[machine->at];
        use->is_overrun = true;
        ww_remark_on(machine, machine->at, WW_REMARK_OVERRUN, buffer);
        memory->reach = !is_before && end > memory->reach ? end : memory->reach;
    } else {
        ww_span *span = reads ? &use->read : &use->written;
        *span = (ww_span){span->end == 0 || first < span->first ? first : span->first,
                          end > span->end ? end : span->end};
    }
    if (access == WW_ACCESS_STORE && machine->request->is_exhaustive) {
        WW_EACH_OF (lanes) {
            for (int byte = 0; byte < instruction->access_bytes; byte += WW_WORD_BYTES) {
                use->digest += ww_mix(machine->addresses[lane] + (uint64_t)byte);
            }
        }
    }
}

static inline void use_buffers(ww_machine *machine, const ww_pattern *pattern)
{
    const int buffer = buffer_near(machine, pattern->lowest);
    if (buffer != buffer_near(machine, pattern->highest)) {
        WW_EACH_OF (machine->on) {
            const uint64_t address = machine->addresses[lane];
            const int own = buffer_near(machine, address);
            if (own != WW_UNSET) {
                use_buffer(machine, own, 1U << lane, address, address);
            }
        }
    } else if (buffer != WW_UNSET) {
        use_buffer(machine, buffer, machine->on, pattern->lowest, pattern->highest);
    }
}

// Made-up addresses keep their places in their lines, and the lines go anywhere in their buffer.
static const uint64_t *scattered(const ww_machine *machine, ww_lanes into)
{
    const int buffer = buffer_near(machine, machine->addresses[ww_first_lane(machine->on)]);
    if (buffer == WW_UNSET) {
        return NULL;
    }
    const uint64_t bytes = machine->request->arguments->list[buffer].buffer_bytes;
    const uint64_t lines = bytes > WW_LINE_BYTES ? bytes / WW_LINE_BYTES : 1;
    const uint64_t salt = ww_mix((uint64_t)machine->work);
    for (int lane = 0; lane < WW_LANES; lane++) {
        const uint64_t address = machine->addresses[lane];
        into[lane] = ww_buffer_address(buffer) + address % WW_LINE_BYTES +
                     ww_mix(address / WW_LINE_BYTES + salt) % lines * WW_LINE_BYTES;
    }
    return into;
}

// The threads of an atomic that share an address take turns, and each turn sends its sectors.
static void count_repeats(ww_machine *machine, int sectors)
{
    int distinct = 0;
    for (uint32_t left = machine->on; left; distinct++) {
        const uint64_t address = machine->addresses[ww_first_lane(left)];
        WW_EACH_OF (left) {
            left &= ~((uint32_t)(machine->addresses[lane] == address) << lane);
        }
    }
    const double turns = ww_ratio(ww_lane_count(machine->on), distinct);
    machine->tally->atomic_repeats[machine->step->instruction->access == WW_ACCESS_REDUCTION] +=
        machine->warp->weight * sectors * (turns - 1);
}

static inline void access_global(ww_machine *machine)
{
    const ww_step *step = machine->step;
    const ww_access access = step->instruction->access;
    const int bytes = step->instruction->access_bytes;
    const ww_pattern pattern = ww_pattern_of(&machine->patterns, WW_PATTERN_GLOBAL,
                                             machine->addresses, machine->on, bytes);
    count(machine, WW_LINES, pattern.lines);
    count(machine, WW_IDEAL_SECTORS, pattern.ideal_passes);
    machine->warp->progress.passes += count(machine, WW_SECTORS, pattern.passes);
    machine->work +=
        machine->stream ? 2 * pattern.lines : pattern.lines / 2.0; // scattered ones are slow
    machine->warp->progress.alignments += (uint8_t)ww_mix(pattern.lowest % WW_SECTOR_BYTES);
    machine->traced.lines = pattern.lines;
    machine->traced.is_uncached = step->modifiers & WW_UNCACHED;
    if (machine->visit && is_guessed(machine) && scattered(machine, machine->scattered)) {
        machine->traced.addresses = machine->scattered;
    }
    machine->traced.sectors = pattern.passes;
    use_buffers(machine, &pattern);
    if ((access == WW_ACCESS_ATOMIC || access == WW_ACCESS_REDUCTION) && !is_guessed(machine)) {
        count_repeats(machine, pattern.passes);
    }
    if (machine->stream) {
        ww_lanes spread;
        const bool reads = access == WW_ACCESS_LOAD || access == WW_ACCESS_COPY;
        const ww_touch_kind kind = access == WW_ACCESS_STORE       ? WW_TOUCH_STORE
                                   : !reads                        ? WW_TOUCH_ATOMIC
                                   : step->modifiers & WW_UNCACHED ? WW_TOUCH_UNCACHED_LOAD
                                                                   : WW_TOUCH_LOAD;
        ww_stream_add(machine->stream, machine->warp->index, step->first, kind,
                      is_guessed(machine) ? scattered(machine, spread) : machine->addresses,
                      machine->on, bytes);
    }
}

static inline void access_local(ww_machine *machine)
{
    const ww_step *step = machine->step;
    const int bytes = step->instruction->access_bytes;
    keep_bits(machine->addresses, machine->on, WW_STACK_TOP - 1);
    const ww_pattern pattern =
        ww_pattern_of(&machine->patterns, WW_PATTERN_LOCAL, machine->addresses, machine->on, bytes);
    machine->warp->progress.passes += count(machine, WW_LOCAL_SECTORS, pattern.passes);
    machine->traced.sectors = pattern.passes;
    if (!is_guessed(machine)) {
        machine->stack_bytes = ww_max_int(machine->stack_bytes, WW_STACK_TOP - (int)pattern.lowest);
    }
    if (machine->stream) {
        ww_stream_add(machine->stream, machine->warp->index, step->first,
                      step->instruction->access == WW_ACCESS_LOAD ? WW_TOUCH_LOCAL_LOAD
                                                                  : WW_TOUCH_LOCAL_STORE,
                      machine->addresses, machine->on, bytes);
    }
}

static inline ww_pattern_kind shared_kind(const ww_step *step)
{
    const ww_access access = step->instruction->access;
    return step->modifiers & WW_MATRIX ? WW_PATTERN_MATRIX
           : access == WW_ACCESS_LOAD  ? WW_PATTERN_SHARED_LOAD
           // Threads that add 1 to a word, or try to swap it, are served together.
           : access == WW_ACCESS_ATOMIC && step->variant != WW_SUM && step->variant != WW_SWAPS
               ? WW_PATTERN_SHARED_ATOMIC
               : WW_PATTERN_SHARED_STORE;
}

static inline void access_shared(ww_machine *machine, ww_lanes addresses)
{
    const ww_step *step = machine->step;
    const ww_run_request *request = machine->request;
    const int bytes = step->instruction->access_bytes;
    uint32_t lanes = machine->on;
    keep_bits(addresses, lanes, (1U << CLUSTER_RANK_SHIFT) - 1);
    if (step->modifiers & WW_MATRIX) {
        const ww_operand *data = step->result ? step->result : step->inputs[0].operand;
        lanes &= !data || data->words >= 4 ? WW_ALL_LANES : (1U << 8 * data->words) - 1;
    }
    if (!lanes) {
        return;
    }
    const ww_pattern pattern =
        ww_pattern_of(&machine->patterns, shared_kind(step), addresses, lanes, bytes);
    count(machine, WW_IDEAL_WAVEFRONTS, pattern.ideal_passes);
    machine->warp->progress.passes += count(machine, WW_WAVEFRONTS, pattern.passes);
    machine->traced.wavefronts = pattern.passes;
    const long long end = (long long)pattern.highest + bytes - machine->constants.shared_start;
    if (end > (long long)request->smem_static_bytes + request->smem_dynamic_bytes &&
        !is_guessed(machine) && !machine->unsure && machine->warp->progress.guesses == 0) {
        ww_step_memory *memory = &machine->memories[machine->at];
        machine->run->overruns_shared = true;
        ww_remark_on(machine, machine->at, WW_REMARK_SHARED_OVERRUN, 0);
        memory->reach = (uint64_t)end > memory->reach ? (uint64_t)end : memory->reach;
    }
}

// A copy past L1 moves whole sectors into whole rows of shared memory. A sector that lands astride
// two places is fetched twice, and a line that lands astride two rows is written twice.
static void add_misalignment(ww_machine *machine)
{
    enum { APART = 44 }; // bits above any address
    ww_lanes pairs[2];
    WW_EACH_LANE {
        pairs[0][lane] =
            machine->addresses[lane] + (machine->destinations[lane] / WW_SECTOR_BYTES << APART);
        pairs[1][lane] =
            machine->addresses[lane] + (machine->destinations[lane] / WW_LINE_BYTES << APART);
    }
    const int bytes = machine->step->instruction->access_bytes;
    ww_trace_step *cost = &machine->traced;
    const int sectors =
        ww_pattern_of(&machine->patterns, WW_PATTERN_GLOBAL, pairs[0], machine->on, bytes).passes;
    const int rows =
        ww_pattern_of(&machine->patterns, WW_PATTERN_GLOBAL, pairs[1], machine->on, bytes).lines;
    const int wavefronts = ww_max_int(rows * sectors / cost->sectors, cost->wavefronts);
    count(machine, WW_SECTORS, sectors - cost->sectors);
    count(machine, WW_WAVEFRONTS, wavefronts - cost->wavefronts);
    cost->sectors = sectors;
    cost->wavefronts = wavefronts;
}

static inline void access_one_memory(ww_machine *machine, ww_memory memory)
{
    if (memory == WW_MEMORY_GLOBAL) {
        access_global(machine);
    } else if (memory == WW_MEMORY_LOCAL) {
        access_local(machine);
    } else {
        access_shared(machine, machine->addresses);
    }
    const bool is_copy = machine->step->instruction->access == WW_ACCESS_COPY;
    if (is_copy) {
        access_shared(machine, machine->destinations);
        if (machine->step->modifiers & WW_UNCACHED && !is_guessed(machine)) {
            add_misalignment(machine);
        }
    }
    machine->traced.memory = memory;
    if (machine->request->checks_shared && (is_copy || memory == WW_MEMORY_SHARED)) {
        ww_check_written(machine);
    }
    if (machine->step->need != WW_NEED_NONE) {
        ww_move_values(machine, memory);
    }
}

static void access_generic(ww_machine *machine)
{
    static const ww_memory memories[] = {WW_MEMORY_GLOBAL, WW_MEMORY_SHARED, WW_MEMORY_LOCAL};
    const uint32_t on = machine->on;
    const uint32_t known = machine->known;
    uint32_t lanes[WW_LENGTH(memories)] = {0};
    WW_EACH_OF (on) {
        const uint64_t window = machine->addresses[lane] >> 32;
        lanes[(window == WW_SHARED_WINDOW) + 2 * (window == WW_LOCAL_WINDOW)] |= 1U << lane;
    }
    for (size_t i = 0; i < WW_LENGTH(memories); i++) {
        machine->on = lanes[i];
        machine->known = known;
        if (lanes[i]) {
            access_one_memory(machine, memories[i]);
        }
    }
    machine->on = on;
}

WW_VECTORISED void ww_do_access(ww_machine *machine)
{
    const ww_step *step = machine->step;
    const ww_instruction *instruction = step->instruction;
    ww_warp *warp = machine->warp;
    if (instruction->memory == WW_MEMORY_CONSTANT) {
        ww_load_constant(machine);
        return;
    }
    machine->tally->decisions += warp->weight;
    if (instruction->access == WW_ACCESS_BULK) {
        ww_do_bulk_copy(machine);
        return;
    }
    const bool is_copy = instruction->access == WW_ACCESS_COPY;
    read_addresses(machine, step->addresses[is_copy], machine->addresses);
    if (is_copy) {
        read_addresses(machine, step->addresses[0], machine->destinations);
    }
    if (is_guessed(machine)) {
        keep_bits(machine->addresses, WW_ALL_LANES, 0 - (uint64_t)instruction->access_bytes);
        ww_count_guess(machine, WW_REMARK_ADDRESS);
    }
    if (step->loop != WW_UNSET && step->need == WW_NEED_FULL) {
        warp->visits[step->loop].waits |=
            step->variant == WW_SWAPS ||
            (instruction->access == WW_ACCESS_LOAD && step->modifiers & WW_UNCACHED);
    }
    machine->tally->of[machine->at][WW_REQUESTS] += warp->weight;
    machine->traced.addresses = machine->addresses;
    if (instruction->memory == WW_MEMORY_GENERIC) {
        access_generic(machine);
    } else {
        access_one_memory(machine, instruction->memory);
    }
}
