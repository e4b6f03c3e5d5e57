#include "data/code/run/program.h"

#include <stdlib.h>

#include "data/code/flow.h"

static bool find_loops(ww_program *program, ww_error *error)
{
    ww_flow flow;
    bool ok = ww_flow_of(program->listing, &flow, error);
    program->loops = ok ? calloc((size_t)flow.loop_count + 1, sizeof *program->loops) : NULL;
    ok = ok && (program->loops || ww_fail(error, "out of memory"));
    for (int i = 0; ok && i < flow.block_count; i++) {
        for (int at = flow.blocks[i].first; at < flow.blocks[i].end; at++) {
            program->steps[at].loop = flow.blocks[i].loop;
        }
    }
    for (int i = 0; ok && i < flow.loop_count; i++) {
        const int head = flow.blocks[flow.loops[i].header].first;
        program->loops[program->loop_count++] =
            (ww_loop){.parent = flow.loops[i].parent, .head = head};
        program->steps[head].heads = i;
    }
    ww_flow_free(&flow);
    return ok;
}

// A division or a root calls a routine for rare values: a few moves, then a call of code that
// touches no memory.
static bool is_slow_path(const ww_program *program, int at)
{
    enum { MOST_MOVES = 12, LONGEST_ROUTINE = 400 };
    const int end = ww_min_int(at + MOST_MOVES, program->step_count - 1);
    while (at < end && program->steps[at].operation < WW_DO_ACCESS) {
        at++;
    }
    const ww_step *call = &program->steps[at];
    if (call->operation != WW_DO_CALL || call->target == WW_UNSET || call->is_guarded) {
        return false;
    }
    for (at = call->target; at < ww_min_int(call->target + LONGEST_ROUTINE, program->step_count);
         at++) {
        const ww_step *step = &program->steps[at];
        if (step->operation == WW_DO_RETURN || step->operation == WW_DO_ACCESS) {
            if (step->instruction->memory != WW_MEMORY_CONSTANT) {
                return step->operation == WW_DO_RETURN;
            }
        }
    }
    return false;
}

static void classify_branch(ww_program *program, int at)
{
    ww_step *step = &program->steps[at];
    const bool is_exit = step->operation == WW_DO_EXIT || step->operation == WW_DO_RETURN;
    if (!step->instruction->is_conditional || at + 1 == program->step_count ||
        (!is_exit && (step->operation != WW_DO_BRANCH || step->target == WW_UNSET))) {
        return;
    }
    if (step->loop != WW_UNSET) {
        step->leaves = is_exit || !ww_loop_holds(program, step->loop, step->target) ? WW_SIDE_TAKEN
                       : !ww_loop_holds(program, step->loop, at + 1)                ? WW_SIDE_NEXT
                                                                                    : WW_SIDE_NONE;
    }
    if (step->leaves != WW_SIDE_NONE) {
        program->loops[step->loop].exits++;
    }
    if (!is_exit && step->leaves == WW_SIDE_NONE && step->variant == WW_PLAIN) {
        const bool is_next = is_slow_path(program, at + 1);
        step->slow = is_next == is_slow_path(program, step->target) ? WW_SIDE_NONE
                     : is_next                                      ? WW_SIDE_NEXT
                                                                    : WW_SIDE_TAKEN;
    }
}

// Data that arithmetic soon takes as a real is made up as one, since the maths library also looks
// at its bits.
static void type_load(ww_program *program, int at)
{
    enum { FARTHEST_USE = 200 };
    ww_step *load = &program->steps[at];
    const int first = load->result->number;
    for (int next = at + 1; next < ww_min_int(at + FARTHEST_USE, program->step_count); next++) {
        const ww_step *use = &program->steps[next];
        const bool takes_reals = use->operation >= WW_FIRST_REAL &&
                                 use->operation < WW_FIRST_COLLECTIVE &&
                                 use->operation != WW_DO_REAL_SELECT &&
                                 (use->operation != WW_DO_CONVERT || use->from.is_real);
        for (int i = 0; takes_reals && i < WW_MOST_INPUTS; i++) {
            if (use->inputs[i].number == first) {
                load->to = (ww_number_type){use->inputs[i].is_long ? 64 : 32, true, false};
                return;
            }
        }
        if (use->result && use->result->number == first) {
            return;
        }
    }
}

static bool falls_through(const ww_step *step)
{
    return step->instruction->is_conditional || step->instruction->control == WW_CONTROL_NONE ||
           step->operation == WW_DO_CALL;
}

// "x >= 0 && y >= 0" becomes "(x | y) >= 0". That is not linear, so x and y are watched in its
// place.
static void find_joint_signs(ww_program *program, int at)
{
    enum { FARTHEST = 64, EITHER = 0xfc, ANY_OF_THREE = 0xfe };
    ww_step *test = &program->steps[at];
    const ww_input_value *bound = &test->inputs[1];
    const bool is_sign = (test->outcomes == WW_LESS || test->outcomes == (WW_GREATER | WW_EQUAL)) &&
                         !(test->modifiers & (WW_UNSIGNED | WW_LONG | WW_EXTENDED)) &&
                         bound->number == WW_UNSET && bound->value == 0;
    for (int i = at; is_sign && i > ww_max_int(at - FARTHEST, 0) && !program->steps[i].is_target;
         i--) {
        ww_step *writer = &program->steps[i - 1];
        if (writer->result && writer->result->number == test->inputs[0].number) {
            const uint64_t table = writer->inputs[3].value;
            if (writer->operation == WW_DO_LOGIC && !writer->truths[0] &&
                (table == EITHER || table == ANY_OF_THREE)) {
                writer->joins_signs = test->joins_signs = true;
            }
            return;
        }
    }
}

static bool bounds_repeats(const ww_step *step)
{
    const ww_operation operation = step->operation;
    return step->need == WW_NEED_FULL &&
           ((operation == WW_DO_COMPARE && !step->joins_signs) || operation == WW_DO_REAL_COMPARE ||
            operation == WW_DO_EXTREME || operation == WW_DO_ADD_EXTREME ||
            ((step->truths[0] || step->joins_signs) && operation == WW_DO_LOGIC));
}

static void gather_steps(ww_program *program, bool has_tables)
{
    int count = 0;
    bool is_open = false;
    bool is_reached = true;
    for (int at = 0; at < program->step_count; at++) {
        ww_step step = program->steps[at];
        const bool is_target = step.is_target;
        const bool is_idle =
            step.need == WW_NEED_NONE &&
            (step.operation < WW_DO_ACCESS || step.instruction->memory == WW_MEMORY_CONSTANT);
        step.operation = is_idle ? WW_DO_NOTHING : step.operation;
        step.is_orphan = !is_reached && !is_target && !ww_opcode_is(step.instruction, "NOP");
        if (bounds_repeats(&step)) {
            step.comparison = program->comparison_count;
            program->comparison_count += ww_can_wrap(&step) || step.joins_signs ? 3 : 1;
            program->compares_reals[step.comparison] = step.operation == WW_DO_REAL_COMPARE;
        }
        if (is_open && is_idle && !step.is_guarded && !is_target && step.heads == WW_UNSET) {
            program->steps[count - 1].length++;
        } else {
            program->steps[count++] = step;
        }
        program->step_of[at] = count - 1;
        is_open = !has_tables && step.operation < WW_FIRST_CONTROL;
        is_reached = falls_through(&step);
    }
    program->step_count = count;
    for (ww_step *step = program->steps; step < program->steps + count; step++) {
        step->target = step->target == WW_UNSET ? WW_UNSET : program->step_of[step->target];
    }
    for (int i = 0; i < program->loop_count; i++) {
        program->loops[i].head = program->step_of[program->loops[i].head];
    }
}

bool ww_program_of(const ww_listing *listing, const ww_constant_memory *constants, bool needs_all,
                   ww_program *program, ww_error *error)
{
    *program = (ww_program){.listing = listing,
                            .step_count = listing->count,
                            .steps = calloc((size_t)listing->count, sizeof *program->steps),
                            .step_of = calloc((size_t)listing->count, sizeof *program->step_of),
                            .compares_reals = calloc(3 * (size_t)listing->count, sizeof(bool))};
    if (!program->steps || !program->step_of || !program->compares_reals) {
        return ww_fail(error, "out of memory");
    }
    bool has_tables = false;
    for (int at = 0; at < listing->count; at++) {
        ww_step *step = &program->steps[at];
        ww_step_decode(&listing->instructions[at], constants, step);
        step->first = at;
        has_tables |= step->operation == WW_DO_JUMP_TABLE;
        // ptxas leaves a long loop by a call over the branch back, which never returns.
        if (step->operation == WW_DO_CALL && step->target == at + 2 && step->is_guarded) {
            step->operation = WW_DO_BRANCH;
        }
    }
    if (!find_loops(program, error)) {
        return false;
    }
    for (int at = 0; at < listing->count; at++) {
        classify_branch(program, at);
        if (program->steps[at].target != WW_UNSET) {
            program->steps[program->steps[at].target].is_target = true;
        }
    }
    if (!ww_find_needs(program, error)) {
        return false;
    }
    for (int at = 0; at < listing->count; at++) {
        ww_step *step = &program->steps[at];
        step->need = needs_all && step->need == WW_NEED_NONE ? WW_NEED_WEAK : step->need;
        if (step->need != WW_NEED_NONE && step->instruction->access_bytes >= WW_WORD_BYTES &&
            step->result) {
            type_load(program, at);
        } else if (step->operation == WW_DO_COMPARE) {
            find_joint_signs(program, at);
        }
    }
    gather_steps(program, has_tables);
    return true;
}

void ww_program_free(ww_program *program)
{
    free(program->steps);
    free(program->step_of);
    free(program->loops);
    free(program->compares_reals);
    *program = (ww_program){0};
}
