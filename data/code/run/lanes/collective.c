// Operations on the warp as a whole: special registers, shuffles and votes.
#include "data/code/run/machine.h"

void ww_forget_results(ww_machine *machine, int origin)
{
    const ww_instruction *instruction = machine->step->instruction;
    machine->known = 0;
    machine->origin = origin;
    for (int i = 0; i < instruction->operand_count && instruction->operands[i].is_written; i++) {
        const ww_operand *operand = &instruction->operands[i];
        if (operand->kind == WW_OPERAND_PREDICATE && operand->number != WW_UNSET) {
            ww_write_predicate(machine, operand->number, 0);
        }
        for (int word = 0; operand->kind == WW_OPERAND_REGISTER && operand->number != WW_UNSET &&
                           word < operand->words;
             word++) {
            ww_lanes value;
            const uint64_t place = (uint64_t)(machine->at + word) * WW_LANES;
            for (int lane = 0; lane < WW_LANES; lane++) {
                const uint64_t own = machine->step->is_uniform ? 0 : (uint64_t)lane;
                value[lane] = ww_made_up((place + own) * WW_WORD_BYTES, WW_WORD_BYTES);
            }
            ww_write_word(machine, operand->number + word, value, 0);
        }
    }
}

static bool starts(const char *name, const char *start)
{
    return strncmp(name, start, strlen(start)) == 0;
}

// Every block is taken to be a cluster of its own.
static bool same_for_all(const ww_machine *machine, const char *name, uint64_t *value)
{
    static const struct {
        const char *start;
        uint64_t value;
    } fixed[] = {{"SRZ", 0},
                 {"SR_CgaCtaId", 0},
                 {"SR_CgaSize", 1},
                 {"SR_LMEMHIOFF", 0},
                 {"SR_SWINLO", 0},
                 {"SR_LWINLO", 0},
                 {"SR_SWINHI", WW_SHARED_WINDOW},
                 {"SR_LWINHI", WW_LOCAL_WINDOW}};
    if (starts(name, "SR_CTAID.")) {
        *value = (uint64_t)machine->block[(uint8_t)(name[strlen("SR_CTAID.")] - 'X') % 3];
        return true;
    }
    for (size_t i = 0; i < WW_LENGTH(fixed); i++) {
        if (starts(name, fixed[i].start)) {
            *value = fixed[i].value;
            return true;
        }
    }
    return false;
}

static void thread_indices(const ww_machine *machine, int axis, ww_lanes value)
{
    const long long *shape = machine->request->block;
    const long long first = (long long)machine->warp->index * WW_LANES;
    long long place[3] = {first % shape[0], first / shape[0] % shape[1],
                          first / shape[0] / shape[1]};
    for (int lane = 0; lane < WW_LANES; lane++) {
        value[lane] = (uint64_t)place[axis];
        for (int i = 0; ++place[i] == shape[i] && i < 2; i++) {
            place[i] = 0;
        }
    }
}

static void special_register(ww_machine *machine)
{
    const ww_operand *operand = machine->step->inputs[0].operand;
    const char *name = operand ? operand->name : "";
    ww_lanes value;
    uint64_t same = 0;
    if (starts(name, "SR_TID.")) {
        thread_indices(machine, (uint8_t)(name[strlen("SR_TID.")] - 'X') % 3, value);
    } else if (same_for_all(machine, name, &same)) {
        WW_EACH_LANE {
            value[lane] = same;
        }
    } else if (starts(name, "SR_LANEID")) {
        WW_EACH_LANE {
            value[lane] = (uint64_t)lane;
        }
    } else if (starts(name, "SR_") && strlen(name) > 5 && starts(name + 5, "MASK")) {
        const bool has_own = name[3] == 'E' || name[4] == 'E'; // EQ, LT, LE, GT or GE
        for (int lane = 0; lane < WW_LANES; lane++) {
            const uint32_t own = 1U << lane;
            value[lane] = (has_own ? own : 0) | (name[3] == 'L' ? own - 1 : 0) |
                          (name[3] == 'G' ? ~(own | (own - 1)) : 0);
        }
    } else {
        ww_forget_results(machine, machine->at);
        return;
    }
    ww_write(machine, value);
}

// The third input holds the last lane of a segment, and above it the bits that name the segment.
static void shuffle(ww_machine *machine)
{
    const ww_variant variant = machine->step->variant;
    ww_lanes offered;
    ww_lanes index;
    ww_lanes bounds;
    ww_lanes value;
    ww_read(machine, 0, offered);
    const uint32_t offers_known = machine->known;
    machine->known = WW_ALL_LANES;
    ww_read(machine, 1, index);
    ww_read(machine, 2, bounds);
    uint32_t valid = 0;
    uint32_t known = 0;
    for (int lane = 0; lane < WW_LANES; lane++) {
        const int by = (int)(index[lane] & 31);
        const int segment = (int)(bounds[lane] >> 8 & 31);
        const int last = (lane & segment) | ((int)(bounds[lane] & 31) & ~segment);
        const int wanted = variant == WW_FROM_BELOW   ? lane - by
                           : variant == WW_FROM_ABOVE ? lane + by
                           : variant == WW_BUTTERFLY  ? lane ^ by
                                                      : (lane & segment) | (by & ~segment);
        const bool is_valid = variant == WW_FROM_BELOW ? wanted >= last : wanted <= last;
        const int from = is_valid ? wanted : lane;
        value[lane] = offered[from];
        machine->givers[lane] = (uint8_t)from;
        valid |= (uint32_t)is_valid << lane;
        known |= (offers_known >> from & 1) << lane;
    }
    ww_write_truth(machine, 0, valid);
    machine->known &= known;
    ww_write(machine, value);
}

// A result for all lanes is known only if every lane that took part is.
static void write_to_all(ww_machine *machine, uint64_t same, bool holds)
{
    ww_lanes value;
    WW_EACH_LANE {
        value[lane] = same;
    }
    machine->known = machine->on & ~machine->known ? 0 : WW_ALL_LANES;
    ww_write(machine, value);
    ww_write_truth(machine, 0, holds ? WW_ALL_LANES : 0);
}

static void vote(ww_machine *machine)
{
    const uint32_t ayes = ww_read_condition(machine, 0) & machine->on;
    const ww_variant variant = machine->step->variant;
    write_to_all(machine, ayes,
                 variant == WW_ANY ? ayes != 0
                                   : ayes == machine->on || (variant == WW_SAME && !ayes));
}

static void match(ww_machine *machine)
{
    ww_lanes value;
    ww_lanes alike = {0};
    ww_read(machine, 0, value);
    for (int own = 0; own < WW_LANES; own++) {
        WW_EACH_OF (machine->on) {
            alike[own] |= (uint64_t)(value[lane] == value[own]) << lane;
        }
    }
    if (machine->step->variant == WW_ALL) {
        const bool agree = alike[ww_first_lane(machine->on)] == machine->on;
        write_to_all(machine, agree ? machine->on : 0, agree);
    } else {
        machine->known = machine->on & ~machine->known ? 0 : WW_ALL_LANES;
        ww_write(machine, alike);
    }
}

static void reduce(ww_machine *machine)
{
    const ww_variant variant = machine->step->variant;
    const uint64_t sign = ww_has_modifier(machine->step->instruction, "S32") ? 1U << 31 : 0;
    ww_lanes value;
    ww_read(machine, 0, value);
    uint64_t all = value[ww_first_lane(machine->on)];
    WW_EACH_OF (machine->on &(machine->on - 1)) {
        const uint64_t own = value[lane];
        const bool is_less = (own ^ sign) < (all ^ sign);
        all = variant == WW_SUM      ? all + own
              : variant == WW_LEAST  ? (is_less ? own : all)
              : variant == WW_MOST   ? (is_less ? all : own)
              : variant == WW_ANY    ? all | own
              : variant == WW_PARITY ? all ^ own
                                     : all & own;
    }
    write_to_all(machine, all, true);
}

static void query_space(ww_machine *machine)
{
    const ww_step *step = machine->step;
    ww_lanes value = {0};
    uint32_t holds = 0;
    if (step->addresses[0]) {
        ww_read_addresses(machine, step->addresses[0], value);
    }
    for (int lane = 0; lane < WW_LANES; lane++) {
        const uint64_t window = value[lane] >> 32;
        const ww_variant space = window == WW_SHARED_WINDOW  ? WW_IN_SHARED
                                 : window == WW_LOCAL_WINDOW ? WW_IN_LOCAL
                                                             : WW_PLAIN;
        holds |= (uint32_t)(space == step->variant) << lane;
    }
    ww_write_truth(machine, 0, holds);
}

static void barrier_result(ww_machine *machine)
{
    const ww_poll *poll = &machine->last_poll;
    ww_learn(machine, poll->is_unknown ? 0 : WW_ALL_LANES, poll->origin);
    write_to_all(machine, (uint64_t)poll->ayes,
                 poll->variant == WW_ALL ? poll->ayes == poll->threads : poll->ayes > 0);
}

// A function saves a join's threads in a register, and puts them back before it returns.
static void move_join(ww_machine *machine)
{
    const ww_step *step = machine->step;
    if (!step->join) {
        ww_forget_results(machine, machine->at);
        return;
    }
    uint32_t *join = &machine->warp->joins[step->join->value];
    if (step->inputs[0].operand) {
        ww_lanes value;
        ww_read(machine, 0, value);
        *join = (uint32_t)value[ww_first_lane(machine->on)];
    } else {
        write_to_all(machine, *join, true);
    }
}

void ww_do_collective(ww_machine *machine)
{
    const uint32_t first = ww_first_lane(machine->on);
    ww_lanes value;
    switch (machine->step->operation) {
    case WW_DO_SPECIAL_REGISTER:
        special_register(machine);
        break;
    case WW_DO_TO_UNIFORM:
        ww_read(machine, 0, value);
        write_to_all(machine, value[first], false);
        break;
    case WW_DO_SHUFFLE:
        shuffle(machine);
        break;
    case WW_DO_VOTE:
        vote(machine);
        break;
    case WW_DO_MATCH:
        match(machine);
        break;
    case WW_DO_REDUCE:
        reduce(machine);
        break;
    case WW_DO_ELECT:
        write_to_all(machine, first, false);
        ww_write_truth(machine, 0, 1U << first);
        break;
    case WW_DO_EXPECT_BYTES:
        ww_read(machine, 0, value);
        WW_EACH_OF (machine->on & machine->known) {
            machine->tally->expected_bytes += machine->warp->weight * (double)value[lane];
        }
        machine->known = WW_ALL_LANES;
        write_to_all(machine, 0, true);
        break;
    case WW_DO_SUCCEED:
        write_to_all(machine, 0, true);
        break;
    case WW_DO_QUERY_SPACE:
        query_space(machine);
        break;
    case WW_DO_BARRIER_RESULT:
        barrier_result(machine);
        break;
    default:
        move_join(machine);
    }
}
