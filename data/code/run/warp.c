// One warp's control flow. Threads that part at a branch go on as groups, one after another, and
// meet again only where the code says so, as they do from Volta on.
#include "data/code/run/machine.h"

// The time of a step, against the simplest.
enum { REAL_WORK = 3, ACCESS_WORK = 3, VALUE_WORK = 8 };

// A warp that waits in a loop for another must let it run.
enum { TRIPS_BETWEEN_TURNS = 64 };

// The running group is the last. One that waits has its place after the instruction that it is at.
static ww_group *running(ww_warp *warp)
{
    return &warp->groups[warp->group_count - 1];
}

static void remove_group(ww_warp *warp, int index)
{
    warp->group_count--;
    memmove(&warp->groups[index], &warp->groups[index + 1],
            (size_t)(warp->group_count - index) * sizeof *warp->groups);
}

static void split_off(ww_warp *warp, uint32_t lanes, int to)
{
    ww_group *group = running(warp);
    if (lanes == group->lanes) {
        group->at = to;
    } else if (lanes) {
        group->lanes &= ~lanes;
        warp->groups[warp->group_count++] = (ww_group){lanes, to, group->from, 0};
    }
}

static void wait_for(ww_warp *warp, uint32_t lanes, uint32_t awaited)
{
    split_off(warp, lanes, running(warp)->at);
    ww_group *own = running(warp);
    own->awaited = lanes ? awaited | lanes : 0;
    for (int i = warp->group_count - 1; lanes && i-- > 0;) {
        if (warp->groups[i].awaited && warp->groups[i].at == own->at &&
            warp->groups[i].lanes & own->awaited) {
            own->lanes |= warp->groups[i].lanes;
            remove_group(warp, i);
            own = running(warp);
        }
    }
}

// Threads that wait at any barrier or for the warp count as arrived for one another.
static bool may_go(const ww_machine *machine, const ww_group *group)
{
    const ww_warp *warp = machine->warp;
    const ww_step *step = &machine->program.steps[group->at - 1];
    uint32_t missing = warp->alive & ~group->lanes;
    missing &= step->operation == WW_DO_JOIN && step->join ? warp->joins[step->join->value]
                                                           : group->awaited;
    for (int i = 0; step->operation != WW_DO_JOIN && i < warp->group_count; i++) {
        const ww_group *other = &warp->groups[i];
        if (other->awaited && machine->program.steps[other->at - 1].operation == step->operation) {
            missing &= ~other->lanes;
        }
    }
    return !missing;
}

// Makes a group that can run the last. Where all wait for one another, the earliest goes on. False
// where it goes on from a barrier, which ends the warp's turn.
static bool choose_group(ww_machine *machine)
{
    ww_warp *warp = machine->warp;
    int chosen = WW_UNSET;
    int earliest = 0;
    for (int i = warp->group_count; chosen == WW_UNSET && i-- > 0;) {
        chosen = !warp->groups[i].awaited || may_go(machine, &warp->groups[i]) ? i : WW_UNSET;
        earliest = warp->groups[i].at < warp->groups[earliest].at ? i : earliest;
    }
    chosen = chosen == WW_UNSET ? earliest : chosen;
    ww_group group = warp->groups[chosen];
    const ww_operation waited =
        group.awaited ? machine->program.steps[group.at - 1].operation : WW_DO_NOTHING;
    for (int i = 0; waited != WW_DO_JOIN && i < warp->group_count; i++) {
        ww_group *other = &warp->groups[i];
        if (other->awaited && other->lanes & group.awaited &&
            machine->program.steps[other->at - 1].operation == waited) {
            other->awaited = 0;
        }
    }
    group.awaited = 0;
    remove_group(warp, chosen);
    warp->groups[warp->group_count++] = group;
    return waited != WW_DO_BARRIER;
}

static void end_threads(ww_machine *machine, uint32_t lanes)
{
    ww_warp *warp = machine->warp;
    warp->alive &= ~lanes;
    running(warp)->lanes &= ~lanes;
    if (!running(warp)->lanes) {
        warp->group_count--;
    }
}

static void note_exit(ww_machine *machine, uint32_t taking, int target)
{
    const ww_step *step = machine->step;
    if (step->leaves != WW_SIDE_NONE) {
        ww_visit *visit = &machine->warp->visits[step->loop];
        visit->saw_known_exit |= !machine->unsure;
        visit->has_known_exit |= !machine->unsure;
        if (step->leaves == WW_SIDE_TAKEN ? taking : machine->active & ~taking) {
            ww_leave_loops(machine, step->leaves == WW_SIDE_TAKEN ? target : machine->at + 1);
        }
    }
}

// BRA.DIV asks whether any thread of a mask is elsewhere.
static bool is_diverged(ww_machine *machine)
{
    ww_lanes mask;
    ww_read(machine, 0, mask);
    const ww_operand *given = machine->step->inputs[0].operand;
    const uint32_t wanted = given && given->kind == WW_OPERAND_REGISTER
                                ? (uint32_t)mask[ww_first_lane(machine->active)]
                                : WW_ALL_LANES;
    return wanted & machine->warp->alive & ~machine->active;
}

// The threads that stay in a loop go first, so that one group is in it at a time.
static void branch(ww_machine *machine, uint32_t taking)
{
    const ww_step *step = machine->step;
    ww_warp *warp = machine->warp;
    if (step->variant == WW_IF_DIVERGED || step->variant == WW_IF_CONVERGED) {
        taking = is_diverged(machine) == (step->variant == WW_IF_DIVERGED) ? taking : 0;
    }
    taking = taking && step->variant == WW_ANY ? machine->active : taking;
    if (taking && (step->target == WW_UNSET || step->target == machine->at)) {
        ww_halt(machine, "the branch at %#llx leads %s", ww_offset_of(machine, machine->at),
                step->target == WW_UNSET ? "out of the listing" : "to itself, and so never ends");
        return;
    }
    note_exit(machine, taking, step->target);
    const uint32_t staying = machine->active & ~taking;
    machine->tally->of[machine->at][WW_DIVERGENCES] += taking && staying ? warp->weight : 0;
    if (taking && staying && step->leaves != WW_SIDE_NEXT) {
        running(warp)->at = step->target;
        split_off(warp, staying, machine->at + 1);
    } else {
        split_off(warp, taking, step->target);
    }
}

static void send_each(ww_machine *machine, uint32_t lanes, const int *targets)
{
    ww_warp *warp = machine->warp;
    const int own = warp->group_count - 1;
    for (uint32_t alike = 0; lanes; lanes &= ~alike) {
        const int to = targets[ww_first_lane(lanes)];
        alike = 0;
        WW_EACH_OF (lanes) {
            alike |= (uint32_t)(targets[lane] == to) << lane;
        }
        if (alike == warp->groups[own].lanes) {
            warp->groups[own].at = to;
        } else {
            warp->groups[own].lanes &= ~alike;
            warp->groups[warp->group_count++] = (ww_group){alike, to, machine->at, 0};
        }
    }
    machine->tally->of[machine->at][WW_DIVERGENCES] +=
        warp->group_count > own + 1 ? warp->weight : 0;
}

// The step at a register's offset from the start of the code, or WW_UNSET.
static int step_at_offset(const ww_machine *machine, uint64_t offset)
{
    const ww_listing *listing = machine->program.listing;
    const int index =
        ww_listing_index(listing, listing->instructions[0].address + (uint32_t)offset);
    return index == WW_UNSET ? WW_UNSET : machine->program.step_of[index];
}

static void jump_by_table(ww_machine *machine)
{
    ww_lanes offsets;
    int targets[WW_LANES];
    int guess = WW_UNSET;
    ww_read(machine, 0, offsets);
    machine->tally->decisions += machine->warp->weight;
    machine->warp->progress.data_uses++;
    WW_EACH_OF (machine->on) {
        targets[lane] =
            machine->known >> lane & 1 ? step_at_offset(machine, offsets[lane]) : WW_UNSET;
        if (targets[lane] == WW_UNSET) {
            targets[lane] = guess = guess == WW_UNSET ? ww_guess_target(machine) : guess;
        }
    }
    send_each(machine, machine->on, targets);
}

static void call(ww_machine *machine)
{
    ww_warp *warp = machine->warp;
    if (machine->step->target == WW_UNSET) {
        // By the calling convention, it gives its result in R4 and R5.
        for (int number = 4; machine->on && number <= 5; number++) {
            warp->registers[number].known &= ~machine->on;
            warp->registers[number].origin = machine->at;
        }
        if (machine->on) {
            machine->tally->decisions += warp->weight;
            ww_count_guess(machine, WW_REMARK_CALL);
        }
        return;
    }
    WW_EACH_OF (machine->on) {
        if (warp->depths[lane] == WW_MOST_CALLS) {
            ww_halt(machine, "the call at %#llx is nested more than %d deep",
                    ww_offset_of(machine, machine->at), WW_MOST_CALLS);
            return;
        }
        warp->returns[warp->depths[lane]++][lane] = machine->at + 1;
    }
    split_off(warp, machine->on, machine->step->target);
}

static void return_from_call(ww_machine *machine)
{
    ww_warp *warp = machine->warp;
    int targets[WW_LANES];
    note_exit(machine, machine->on, WW_UNSET);
    WW_EACH_OF (machine->on) {
        targets[lane] = warp->depths[lane] > 0 ? warp->returns[--warp->depths[lane]][lane]
                                               : machine->program.step_count;
    }
    send_each(machine, machine->on, targets);
}

static void barrier(ww_machine *machine)
{
    const ww_step *step = machine->step;
    ww_lanes number;
    ww_read(machine, 0, number);
    machine->barrier_count = ww_max_int(
        machine->barrier_count, (int)(number[ww_first_lane(machine->active)] % WW_JOINS) + 1);
    if (step->conditions[0]) {
        ww_poll *poll = &machine->poll;
        poll->ayes += ww_lane_count(ww_read_condition(machine, 0) & machine->on);
        poll->threads += ww_lane_count(machine->on);
        poll->is_unknown |= (machine->on & ~machine->known) != 0;
        poll->origin = machine->on & ~machine->known ? machine->origin : poll->origin;
        poll->variant = step->variant;
        machine->warp->progress.data_uses++;
    }
    if (!(step->modifiers & WW_ARRIVES)) {
        wait_for(machine->warp, machine->on, WW_ALL_LANES);
    }
}

static void do_control(ww_machine *machine)
{
    const ww_step *step = machine->step;
    ww_warp *warp = machine->warp;
    uint32_t *join = &warp->joins[step->join ? step->join->value : 0];
    ww_lanes mask;
    switch (step->operation) {
    case WW_DO_BRANCH:
        branch(machine, machine->on);
        break;
    case WW_DO_JUMP_TABLE:
        jump_by_table(machine);
        break;
    case WW_DO_CALL:
        call(machine);
        break;
    case WW_DO_RETURN:
        return_from_call(machine);
        break;
    case WW_DO_TRAP:
        if (machine->on && warp->progress.guesses == 0) {
            ww_remark_on(machine, machine->at, WW_REMARK_TRAP, machine->at);
        }
        end_threads(machine, machine->on);
        break;
    case WW_DO_EXIT:
        note_exit(machine, machine->on, WW_UNSET);
        end_threads(machine, machine->on);
        break;
    case WW_DO_OPEN_JOIN:
        *join = machine->on ? machine->on : *join;
        break;
    case WW_DO_LEAVE_JOIN:
        *join &= ~machine->on;
        break;
    case WW_DO_JOIN:
        wait_for(warp, warp->group_count > 1 ? machine->on : 0, *join);
        break;
    case WW_DO_JOIN_WARP:
        ww_read(machine, 0, mask);
        wait_for(warp, warp->group_count > 1 ? machine->on : 0,
                 step->inputs[0].operand ? (uint32_t)mask[ww_first_lane(machine->active)]
                                         : WW_ALL_LANES);
        break;
    default:
        barrier(machine);
    }
}

// A branch or an asynchronous copy may have a second predicate.
static inline void apply_guard(ww_machine *machine)
{
    const ww_step *step = machine->step;
    ww_truth guard = ww_truth_of(machine->warp, &step->instruction->guard);
    if (step->has_second_guard) {
        const ww_truth second = ww_truth_of(machine->warp, step->conditions[0]);
        guard =
            (ww_truth){guard.bits & second.bits,
                       (guard.known & (second.known | ~guard.bits)) | (second.known & ~second.bits),
                       ~guard.known & machine->active ? guard.origin : second.origin};
    }
    machine->unsure = machine->active & ~guard.known;
    const bool decides = step->operation >= WW_DO_ACCESS && step->operation != WW_DO_LEAVE_JOIN &&
                         step->instruction->memory != WW_MEMORY_CONSTANT;
    machine->tally->decisions += decides ? machine->warp->weight : 0;
    if (machine->unsure) {
        machine->origin = guard.origin;
        if (decides) {
            guard.bits = ww_blend(machine->unsure, ww_guess_lanes(machine, guard.bits), guard.bits);
        }
    }
    machine->on &= guard.bits;
}

static void trace(ww_machine *machine)
{
    ww_trace_step traced = machine->traced;
    traced.warp = machine->warp->index;
    traced.active = machine->active;
    traced.on = machine->on;
    for (int i = 0; machine->visit && i < machine->step->length; i++) {
        traced.instruction = machine->step->first + i;
        traced.machine = machine;
        if (!machine->visit(&traced, machine->context)) {
            machine->visit = NULL;
            machine->most_work = 0;
        }
        traced = (ww_trace_step){traced.warp, .active = traced.active, .on = traced.active};
    }
    machine->traced = (ww_trace_step){0};
}

// Gives its work.
static inline int do_step(ww_machine *machine)
{
    const ww_step *step = machine->step;
    const ww_operation operation = step->operation;
    if (operation >= WW_FIRST_CONTROL) {
        do_control(machine);
    } else if (operation == WW_DO_NOTHING) {
        return 1;
    } else if (!machine->on) {
        if (machine->unsure && step->need != WW_NEED_NONE) {
            ww_forget_results(machine, machine->origin);
        }
    } else if (operation == WW_DO_OPAQUE) {
        ww_forget_results(machine, machine->at);
        return VALUE_WORK;
    } else if (operation < WW_FIRST_REAL) {
        ww_do_integer(machine);
    } else if (operation < WW_FIRST_COLLECTIVE) {
        ww_do_real(machine);
        return REAL_WORK;
    } else if (operation < WW_DO_ACCESS) {
        ww_do_collective(machine);
        return REAL_WORK;
    } else {
        ww_do_access(machine);
        return step->need == WW_NEED_NONE && !machine->stream ? ACCESS_WORK : VALUE_WORK;
    }
    return 1;
}

WW_VECTORISED static void run_turn(ww_machine *machine, ww_warp *warp)
{
    bool goes_on = true;
    while (goes_on && warp->group_count > 0 && !machine->has_failed && !machine->must_restart) {
        ww_group *group = running(warp);
        if (group->awaited) {
            goes_on = choose_group(machine);
            continue;
        }
        if (group->at >= machine->program.step_count) {
            end_threads(machine, group->lanes);
            continue;
        }
        const int at = machine->at = group->at++;
        const ww_step *step = machine->step = &machine->program.steps[at];
        if (step->heads != WW_UNSET) {
            ww_reach_head(machine, group);
            goes_on = ++warp->heads_reached % TRIPS_BETWEEN_TURNS != 0 && !machine->visit;
        }
        group->from = machine->origin = at;
        machine->active = machine->on = group->lanes;
        machine->known = WW_ALL_LANES;
        machine->unsure = 0;
        if (step->is_guarded) {
            apply_guard(machine);
        }
        const int threads = ww_lane_count(machine->active);
        const int threads_on = ww_lane_count(machine->on);
        double *counter = machine->tally->of[at];
        counter[WW_EXECUTIONS] += warp->weight;
        counter[WW_THREADS] += warp->weight * threads;
        counter[WW_THREADS_ON] += warp->weight * threads_on;
        warp->progress.threads += threads * step->length + threads_on;
        const int work = do_step(machine);
        warp->progress.work += work;
        machine->work += work;
        machine->instructions_run += step->length;
        goes_on &= machine->work < machine->most_work;
        if (machine->visit) {
            trace(machine);
        }
    }
}

void ww_run_warp(ww_machine *machine, ww_warp *warp)
{
    machine->warp = warp;
    run_turn(machine, warp);
    if (warp->group_count == 0) {
        ww_end_visits(machine);
    }
}
