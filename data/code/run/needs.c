// Which instructions an address or a branch depends on: liveness, backward from those alone.
#include <stdlib.h>
#include <string.h>

#include "data/code/run/program.h"

enum { SLOTS = 1024 }; // words of the frame that are told apart; the rest share these

typedef struct usage {
    ww_register_set written;
    ww_register_set read;
    ww_register_set deciding; // read for an address or a branch
    ww_register_set live;     // before it
} usage;

typedef struct search {
    ww_program *program;
    usage *usages;
    ww_need need;
    bool has_changed;
    bool has_one_frame;
    ww_register_set after_calls;
    ww_register_set anywhere;
    // What needed loads read.
    bool wants_shared;
    bool wants_some_slot;
    bool wants_any_slot;
    bool wants_slot[SLOTS];
} search;

static void add(ww_register_set *set, int first, int count)
{
    for (int number = first; first != WW_UNSET && number < first + count; number++) {
        set->words[number / 64] |= UINT64_C(1) << number % 64;
    }
}

static bool unite(ww_register_set *set, const ww_register_set *more)
{
    uint64_t gained = 0;
    for (int i = 0; i < WW_SET_WORDS; i++) {
        gained |= more->words[i] & ~set->words[i];
        set->words[i] |= more->words[i];
    }
    return gained;
}

static void find_usage(const ww_step *step, usage *use)
{
    int numbers[WW_MAX_USED_REGISTERS];
    for (int i = ww_registers_written(step->instruction, numbers); i-- > 0;) {
        add(&use->written, numbers[i], 1);
    }
    for (int i = ww_registers_read(step->instruction, numbers); i-- > 0;) {
        add(&use->read, numbers[i], 1);
    }
    const bool is_call = step->operation == WW_DO_CALL || step->operation == WW_DO_RETURN;
    if ((step->operation >= WW_FIRST_CONTROL && !is_call) || step->operation == WW_DO_MOVE_JOIN) {
        use->deciding = use->read;
    } else if (step->operation == WW_DO_ACCESS || is_call) {
        add(&use->deciding, step->instruction->guard.number, 1);
        add(&use->deciding, step->conditions[0] ? step->conditions[0]->number : WW_UNSET, 1);
        if (step->instruction->access == WW_ACCESS_BULK) {
            use->deciding = use->read;
            for (int i = 0; i < 2; i++) {
                const int first = step->addresses[i]->uniform;
                add(&use->deciding, first,
                    ww_min_int(i == 0 ? WW_BULK_WORDS : 2, WW_FIRST_PREDICATE - first));
            }
        }
        const bool is_counted = step->instruction->memory != WW_MEMORY_CONSTANT;
        for (int i = 0; is_counted && i < 2 && step->addresses[i]; i++) {
            const ww_operand *address = step->addresses[i];
            add(&use->deciding, address->number, address->words);
            add(&use->deciding, address->uniform, address->uniform_words);
        }
    }
    if (step->operation == WW_DO_OPAQUE) {
        use->read = (ww_register_set){0};
    }
}

static void want(search *state, bool *wish)
{
    state->has_changed |= !*wish;
    *wish = true;
}

// Notes what a needed load reads, and gives whether a store writes any such thing.
static bool passes_through_memory(search *state, const ww_step *step, bool is_needed)
{
    const ww_instruction *instruction = step->instruction;
    const bool is_generic = instruction->memory == WW_MEMORY_GENERIC;
    const bool is_shared = is_generic || instruction->memory == WW_MEMORY_SHARED ||
                           instruction->access == WW_ACCESS_COPY;
    const bool is_local = is_generic || instruction->memory == WW_MEMORY_LOCAL;
    const bool is_slot = instruction->is_stack_slot && state->has_one_frame;
    const bool loads = is_needed && instruction->access != WW_ACCESS_STORE;
    bool is_wanted = (is_shared && state->wants_shared) ||
                     (is_local && (is_slot ? state->wants_any_slot : state->wants_some_slot));
    for (int word = 0; is_slot && word * WW_WORD_BYTES < instruction->access_bytes; word++) {
        bool *wish = &state->wants_slot[(step->addresses[0]->value / WW_WORD_BYTES + word) % SLOTS];
        is_wanted |= *wish;
        if (loads) {
            want(state, wish);
        }
    }
    if (loads && is_shared) {
        want(state, &state->wants_shared);
    }
    if (loads && is_local) {
        want(state, &state->wants_some_slot);
        want(state, is_slot ? &state->wants_some_slot : &state->wants_any_slot);
    }
    return is_wanted && instruction->access != WW_ACCESS_LOAD;
}

static ww_register_set live_after(search *state, int at)
{
    const ww_step *step = &state->program->steps[at];
    const ww_side ignored = state->need == WW_NEED_FULL ? step->slow : WW_SIDE_NONE;
    const bool is_last = at + 1 == state->program->step_count;
    ww_register_set live = {0};
    if (!is_last && ignored != WW_SIDE_NEXT &&
        (step->instruction->is_conditional || step->instruction->control == WW_CONTROL_NONE ||
         step->operation == WW_DO_CALL)) {
        live = state->usages[at + 1].live;
    }
    if (step->operation == WW_DO_CALL && step->target != WW_UNSET) {
        state->has_changed |= unite(&state->after_calls, &live);
    }
    if (step->target != WW_UNSET && ignored != WW_SIDE_TAKEN) {
        unite(&live, &state->usages[step->target].live);
    } else if (step->operation == WW_DO_RETURN) {
        unite(&live, &state->after_calls);
    } else if (step->operation == WW_DO_JUMP_TABLE) {
        unite(&live, &state->anywhere);
    }
    return live;
}

static void visit(search *state, int at)
{
    ww_step *step = &state->program->steps[at];
    usage *use = &state->usages[at];
    ww_register_set live = live_after(state, at);
    bool is_needed = step->operation == WW_DO_MOVE_JOIN || step->operation == WW_DO_EXPECT_BYTES;
    for (int i = 0; i < WW_SET_WORDS; i++) {
        is_needed |= (live.words[i] & use->written.words[i]) != 0;
        live.words[i] &= step->is_guarded ? UINT64_MAX : ~use->written.words[i];
    }
    if (step->operation == WW_DO_ACCESS && step->instruction->access != WW_ACCESS_BULK) {
        is_needed |= passes_through_memory(state, step, is_needed);
    }
    if (is_needed) {
        step->need = state->need;
        unite(&live, &use->read);
    }
    if (is_needed || state->need == WW_NEED_WEAK) {
        add(&live, step->instruction->guard.number, 1);
    }
    if (state->need == WW_NEED_WEAK || step->slow == WW_SIDE_NONE) {
        unite(&live, &use->deciding);
    }
    state->has_changed |= unite(&use->live, &live);
    unite(&state->anywhere, &live);
}

bool ww_find_needs(ww_program *program, ww_error *error)
{
    usage *usages = calloc((size_t)program->step_count, sizeof *usages);
    if (!usages) {
        return ww_fail(error, "out of memory");
    }
    int stack_moves = 0;
    for (int at = 0; at < program->step_count; at++) {
        find_usage(&program->steps[at], &usages[at]);
        stack_moves += ww_set_has(&usages[at].written, WW_STACK_POINTER);
    }
    for (ww_need need = WW_NEED_WEAK; need <= WW_NEED_FULL; need++) {
        // A kernel reads its stack pointer and lowers it once. Any more is another function's.
        search state = {program, usages, need, .has_changed = true,
                        .has_one_frame = stack_moves <= 2};
        for (int at = 0; at < program->step_count; at++) {
            usages[at].live = (ww_register_set){0};
        }
        while (state.has_changed) {
            state.has_changed = false;
            for (int at = program->step_count; at-- > 0;) {
                visit(&state, at);
            }
        }
        for (int i = 0; i < program->loop_count; i++) {
            program->loops[i].live[need] = usages[program->loops[i].head].live;
        }
    }
    free(usages);
    return true;
}
