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
    if (!is_exit && step->leaves == WW_SIDE_NONE && step->variant == WW_PLAIN) {
        const bool is_next = is_slow_path(program, at + 1);
        step->slow = is_next == is_slow_path(program, step->target) ? WW_SIDE_NONE
                     : is_next                                      ? WW_SIDE_NEXT
                                                                    : WW_SIDE_TAKEN;
    }
}

static bool falls_through(const ww_step *step)
{
    return step->instruction->is_conditional || step->instruction->control == WW_CONTROL_NONE ||
           step->operation == WW_DO_CALL;
}

static bool bounds_repeats(const ww_step *step)
{
    const ww_operation operation = step->operation;
    return step->need == WW_NEED_FULL &&
           (operation == WW_DO_COMPARE || operation == WW_DO_REAL_COMPARE ||
            operation == WW_DO_EXTREME || operation == WW_DO_ADD_EXTREME ||
            (step->truths[0] && operation == WW_DO_LOGIC));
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
            program->comparison_count += ww_can_wrap(&step) ? 3 : 1;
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

bool ww_program_of(const ww_listing *listing, const ww_constant_memory *constants,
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
