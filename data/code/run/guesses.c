// What is done where a branch or a guard depends on unknown data: the profile's figure, else the
// user's, else what made-up data would do.
#include "data/code/run/machine.h"

// A loop that only data ends. One that also counts its trips may run to that count.
enum { MOST_GUESSED_TRIPS = 32, MOST_COUNTED_TRIPS = 1 << 20 };

const double *ww_measured_of(const ww_machine *machine)
{
    const ww_counters *measured = machine->request->measured;
    const int at = machine->step->first;
    return measured && at < measured->count && measured->of[at][WW_EXECUTIONS] > 0
               ? measured->of[at]
               : NULL;
}

void ww_count_guess(ww_machine *machine, ww_remark remark)
{
    machine->warp->progress.guesses++;
    machine->tally->guesses += machine->warp->weight;
    ww_remark_on(machine, machine->at, remark, machine->origin);
}

double ww_guessed_trips(const ww_machine *machine, const ww_visit *visit)
{
    return machine->request->unknown_trips > 0 ? machine->request->unknown_trips
           : visit->has_known_exit             ? MOST_COUNTED_TRIPS
                                               : MOST_GUESSED_TRIPS;
}

// The lanes of a share of the threads, starting anywhere, and at least one on each side.
static uint32_t some_lanes(const ww_machine *machine, double share)
{
    const int count = ww_lane_count(machine->active);
    const uint64_t chance = ww_mix((uint64_t)machine->work);
    const double rounding = (double)(uint16_t)chance / (UINT16_MAX + 1);
    const int wanted = ww_max_int(ww_min_int((int)(share * count + rounding), count - 1), 1);
    int place = (int)(chance >> 32 & INT32_MAX) % count;
    uint32_t lanes = 0;
    WW_EACH_OF (machine->active) {
        lanes |= (uint32_t)(place++ % count < wanted) << lane;
    }
    return lanes;
}

// Of executions, as many part the warp as did in the profile; the rest go wholly one way, in the
// proportion that gives the measured share of threads.
static uint32_t as_measured(ww_machine *machine, const double *measured)
{
    const double share = ww_clamp(ww_ratio(measured[WW_THREADS_ON], measured[WW_THREADS]), 0, 1);
    const bool is_control = machine->step->operation >= WW_FIRST_CONTROL;
    double parted = is_control ? ww_or(measured[WW_DIVERGENCES], 0) / measured[WW_EXECUTIONS]
                               : share > 0 && share < 1;
    double whole = (1 - parted) * share;
    const ww_counters *all = machine->request->measured;
    const int next = machine->step->first + 1;
    if (is_control && next < all->count && !machine->program.steps[machine->at + 1].is_target) {
        // The next instruction ran unless all left, which a report's divergences leave out for
        // exits.
        whole =
            1 - ww_clamp(ww_or(all->of[next][WW_EXECUTIONS], 0) / measured[WW_EXECUTIONS], 0, 1);
        parted = parted > 0 || share <= whole + WW_SLACK ? parted : 1 - whole;
    }
    double *phase = &machine->memories[machine->at].phase;
    *phase = fmod(*phase + ww_golden_share, 1);
    return *phase < whole            ? WW_ALL_LANES
           : *phase < whole + parted ? some_lanes(machine, ww_clamp((share - whole) / parted, 0, 1))
                                     : 0;
}

static uint32_t guess_exit(ww_machine *machine, uint32_t made_up)
{
    const ww_step *step = machine->step;
    ww_visit *visit = &machine->warp->visits[step->loop];
    const uint32_t leaving = step->leaves == WW_SIDE_TAKEN ? WW_ALL_LANES : 0;
    const bool waits = visit->waits && !visit->has_known_exit;
    visit->has_guessed_exit = true;
    ww_count_guess(machine, waits ? WW_REMARK_WAIT : WW_REMARK_TRIPS);
    return waits || visit->trips >= ww_guessed_trips(machine, visit)       ? leaving
           : machine->request->unknown_trips > 0 || ww_is_repeating(visit) ? ~leaving
                                                                           : made_up;
}

uint32_t ww_guess_lanes(ww_machine *machine, uint32_t made_up)
{
    const ww_step *step = machine->step;
    const double *measured = ww_measured_of(machine);
    if (measured && ww_known(measured[WW_THREADS_ON] + measured[WW_THREADS])) {
        ww_count_guess(machine, step->leaves == WW_SIDE_NONE ? WW_REMARK_BRANCH : WW_REMARK_TRIPS);
        if (step->leaves != WW_SIDE_NONE) {
            machine->warp->progress.data_uses++;
            machine->warp->visits[step->loop].has_guessed_exit = true;
        }
        return as_measured(machine, measured);
    }
    if (step->slow != WW_SIDE_NONE) {
        return step->slow == WW_SIDE_TAKEN ? 0 : WW_ALL_LANES;
    }
    if (step->leaves != WW_SIDE_NONE) {
        return guess_exit(machine, made_up);
    }
    ww_count_guess(machine, WW_REMARK_BRANCH);
    return made_up;
}

// The cases of a switch are the places that nothing else leads to. They take turns, by their
// measured executions where there are any.
int ww_guess_target(ww_machine *machine)
{
    const ww_program *program = &machine->program;
    const ww_counters *measured = ww_measured_of(machine) ? machine->request->measured : NULL;
    double *phase = &machine->memories[machine->at].phase;
    *phase = fmod(*phase + ww_golden_share, 1);
    ww_count_guess(machine, WW_REMARK_BRANCH);
    int chosen = machine->at + 1;
    double left = 0;
    for (int pass = 0; pass < 2; pass++) {
        left *= -*phase; // the first pass sums, and the second counts down to the chosen one
        for (int at = machine->at + 1; at < program->step_count; at++) {
            machine->work++;
            const ww_step *step = &program->steps[at];
            if (step->is_orphan && (pass == 0 || left < 0)) {
                left += measured ? ww_or(measured->of[step->first][WW_EXECUTIONS], 0) : 1;
                chosen = at;
            }
            if (step->operation == WW_DO_JUMP_TABLE) {
                break;
            }
        }
    }
    return chosen;
}
