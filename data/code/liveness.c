#include "data/code/liveness.h"

#include <stdlib.h>
#include <string.h>

enum { WORD_BITS = 64, WORDS = WW_FIRST_UNIFORM / WORD_BITS };

typedef struct registers {
    uint64_t bits[WORDS];
} registers;

typedef struct effect {
    registers reads;
    registers writes;
    registers ends; // the values that it overwrites for all threads that need them
} effect;

static registers set_of(const int *numbers, int count)
{
    registers set = {0};
    for (int i = 0; i < count; i++) {
        if (numbers[i] < WW_FIRST_UNIFORM) {
            set.bits[numbers[i] / WORD_BITS] |= UINT64_C(1) << numbers[i] % WORD_BITS;
        }
    }
    return set;
}

// A write under a predicate keeps the old value alive, if there is one: code before it wrote the
// register, and nothing has read it since. One that was read is taken to be used up.
static void find_effects(const ww_listing *listing, effect *effects)
{
    registers unread = {0};
    for (int at = 0; at < listing->count; at++) {
        const ww_instruction *instruction = &listing->instructions[at];
        int numbers[WW_MAX_USED_REGISTERS];
        effect *own = &effects[at];
        own->reads = set_of(numbers, ww_registers_read(instruction, numbers));
        own->writes = set_of(numbers, ww_registers_written(instruction, numbers));
        for (int word = 0; word < WORDS; word++) {
            unread.bits[word] &= ~own->reads.bits[word];
            const uint64_t kept = instruction->guard.number != WW_UNSET ? unread.bits[word] : 0;
            own->ends.bits[word] = own->writes.bits[word] & ~kept;
            unread.bits[word] |= own->writes.bits[word];
        }
    }
}

// Gives what is live at the block's start.
static registers pass_back(ww_listing *listing, const ww_flow *flow, const ww_flow_block *block,
                           const effect *effects, const registers *at_start)
{
    registers live = {0};
    for (int edge = block->first_edge; edge < block->first_edge + block->edge_count; edge++) {
        for (int word = 0; word < WORDS; word++) {
            live.bits[word] |= at_start[flow->edges[edge].to].bits[word];
        }
    }
    for (int at = block->end - 1; at >= block->first; at--) {
        const effect *own = &effects[at];
        int count = 0;
        for (int word = 0; word < WORDS; word++) {
            count += __builtin_popcountll(live.bits[word] | own->reads.bits[word] |
                                          own->writes.bits[word]);
            live.bits[word] = (live.bits[word] & ~own->ends.bits[word]) | own->reads.bits[word];
        }
        listing->instructions[at].live_regs = count;
    }
    return live;
}

bool ww_find_live_registers(ww_listing *listing, const ww_flow *flow, ww_error *error)
{
    // Each pass carries values round one more level of loops, and real code has few.
    enum { MOST_PASSES = 32 };
    effect *effects = malloc((size_t)listing->count * sizeof *effects);
    registers *at_start = calloc((size_t)flow->block_count, sizeof *at_start);
    const bool ok = effects && at_start;
    if (ok) {
        find_effects(listing, effects);
    }
    bool has_changed = ok;
    for (int pass = 0; has_changed && pass < MOST_PASSES; pass++) {
        has_changed = false;
        for (int at = flow->block_count - 1; at >= 0; at--) {
            const registers live = pass_back(listing, flow, &flow->blocks[at], effects, at_start);
            has_changed |= memcmp(&live, &at_start[at], sizeof live) != 0;
            at_start[at] = live;
        }
    }
    free(effects);
    free(at_start);
    return ok || ww_fail(error, "out of memory");
}
