// Chooses the blocks to run. The grid is cut into its corners, edges, faces and inside, which often
// do unlike work. Each part is sampled evenly until its mean is steady, and counts by its size.
#include <stdlib.h>

#include "data/code/run/machine.h"

// The work for all parts together: the least, which finds rare blocks where blocks are short, and
// the most, where they differ and where they differ widely.
static const double least_work = 3e5;
static const double usual_most_work = 6e6;
static const double most_work = 2.4e7;
static const double tolerable_error = 0.03;
static const double wanted_error = 0.002; // of the launch's totals

enum { ENOUGH_ALIKE = 256, LEAST_INSIDE = 2 };

// A box of blocks.
typedef struct part {
    long long first[3];
    long long extent[3];
} part;

enum { INSTRUCTIONS, SECTORS, WAVEFRONTS, MEASURES };

typedef struct moments {
    double count;
    double sum[MEASURES];
    double squares[MEASURES];
} moments;

typedef struct survey {
    ww_machine *machine;
    ww_tally *total;
    ww_tally *sum; // of the part
    double blocks;
    bool has_data;     // in a file, by which any block may differ
    double block_work; // the most so far
} survey;

static long long size_of(const part *box)
{
    return box->extent[0] * box->extent[1] * box->extent[2];
}

static long long common_divisor(long long a, long long b)
{
    return b == 0 ? a : common_divisor(b, a % b);
}

// Steps of this size through a part reach each block once, and spread evenly along every axis.
static long long even_step(const part *box)
{
    const double shares[3] = {ww_golden_share, M_SQRT2 - 1, 0.7320508075688772};
    long long step = 0;
    for (int axis = 3, used = 0; axis-- > 0;) {
        const double share = box->extent[axis] > 1 ? shares[used++] : 0;
        step = step * box->extent[axis] + (long long)(share * (double)box->extent[axis]);
    }
    while (common_divisor(size_of(box), step) != 1) {
        step++;
    }
    return step;
}

static long long block_of(const long long grid[3], const part *box, long long index)
{
    const long long x = box->first[0] + index % box->extent[0];
    const long long y = box->first[1] + index / box->extent[0] % box->extent[1];
    const long long z = box->first[2] + index / box->extent[0] / box->extent[1];
    return (z * grid[1] + y) * grid[0] + x;
}

static void add_tally(const ww_machine *machine, ww_tally *to, const ww_tally *from, double weight)
{
    double *sum = (double *)to;
    const double *term = (const double *)from;
    const size_t length = ww_tally_length(machine);
#pragma omp simd
    for (size_t i = 0; i < length; i++) {
        sum[i] += weight * term[i];
    }
}

static void add_block(const ww_machine *machine, moments *seen)
{
    double amounts[MEASURES] = {0};
    for (int at = 0; at < machine->program.step_count; at++) {
        const double *counter = machine->tally->of[at];
        amounts[INSTRUCTIONS] += counter[WW_EXECUTIONS] * machine->program.steps[at].length;
        amounts[SECTORS] += counter[WW_SECTORS];
        amounts[WAVEFRONTS] += counter[WW_WAVEFRONTS];
    }
    seen->count++;
    for (int i = 0; i < MEASURES; i++) {
        seen->sum[i] += amounts[i];
        seen->squares[i] += amounts[i] * amounts[i];
    }
}

// The standard error of the part's mean over that mean, for the measure that varies most.
static double relative_error(const moments *seen, double size)
{
    double most = 0;
    for (int i = 0; i < MEASURES; i++) {
        const double mean = seen->sum[i] / seen->count;
        most = ww_max(most, ww_ratio(seen->squares[i] / seen->count - mean * mean, mean * mean));
    }
    return sqrt(most / seen->count * (1 - seen->count / size));
}

static bool has_enough(const survey *state, const moments *seen, double size, double work)
{
    const double share = size / state->blocks;
    if (state->machine->request->is_exhaustive || seen->count == 0) {
        return false;
    }
    const double error = relative_error(seen, size) * sqrt(share);
    if (work >= (error > tolerable_error ? most_work : usual_most_work) * share) {
        return true;
    }
    return !state->has_data && seen->count >= 2 + LEAST_INSIDE * share &&
           (work >= least_work * share || seen->count >= ENOUGH_ALIKE * share) &&
           error <= wanted_error;
}

static bool sample_part(survey *state, const part *box, moments *seen)
{
    ww_machine *machine = state->machine;
    const long long size = size_of(box);
    const long long step = even_step(box);
    const double start = machine->work;
    *seen = (moments){0};
    memset(state->sum, 0, ww_tally_length(machine) * sizeof(double));
    for (long long index = size / 2; seen->count < (double)size &&
                                     !has_enough(state, seen, (double)size, machine->work - start);
         index = (long long)(((uint64_t)index + (uint64_t)step) % (uint64_t)size)) {
        const double before = machine->work;
        if (!ww_run_block(machine, block_of(machine->request->grid, box, index))) {
            return false;
        }
        state->block_work = ww_max(state->block_work, machine->work - before);
        machine->run->blocks_run++;
        add_tally(machine, state->sum, machine->tally, 1);
        add_block(machine, seen);
    }
    add_tally(machine, state->total, state->sum, (double)size / seen->count);
    machine->sampling_error = hypot(machine->sampling_error, relative_error(seen, (double)size) *
                                                                 (double)size / state->blocks);
    return true;
}

enum { PARTS = 27 };

// Each digit of the number, in base 3, chooses the first block, those between or the last.
static part part_of(const long long grid[3], int number)
{
    part box;
    for (int axis = 0; axis < 3; axis++, number /= 3) {
        const long long starts[] = {0, 1, grid[axis] > 1 ? grid[axis] - 1 : 1, grid[axis]};
        box.first[axis] = starts[number % 3];
        box.extent[axis] = starts[number % 3 + 1] - starts[number % 3];
    }
    return box;
}

static int last_part(const long long grid[3])
{
    return 2 * ((grid[0] > 1) + 3 * (grid[1] > 1) + 9 * (grid[2] > 1));
}

static bool are_alike(const moments *one, const moments *other)
{
    bool agree = true;
    for (int i = 0; i < MEASURES; i++) {
        const double mean = one->sum[i] / one->count;
        agree &= fabs(mean - other->sum[i] / other->count) <= WW_SLACK * mean;
    }
    return agree;
}

// The first block, the last, the largest part, and then the others. The largest stands for those
// where the first two were just like it, or where they are too small to be worth a long block.
static bool sample_parts(survey *state)
{
    const ww_run_request *request = state->machine->request;
    const int last = last_part(request->grid);
    part boxes[PARTS];
    int largest = 0;
    for (int i = 0; i <= last; i++) {
        boxes[i] = part_of(request->grid, i);
        largest = i < last && size_of(&boxes[i]) >= size_of(&boxes[largest]) ? i : largest;
    }
    const int order[] = {0, last, largest};
    moments seen[WW_LENGTH(order)];
    for (size_t i = 0; i < WW_LENGTH(order); i++) {
        if (i > 0 && order[i] == 0) {
            return true;
        }
        if (!sample_part(state, &boxes[order[i]], &seen[i])) {
            return false;
        }
    }
    if (seen[2].count == 1 && size_of(&boxes[largest]) > 1) { // one block has no spread of its own
        const double middle = seen[2].sum[INSTRUCTIONS];
        state->machine->sampling_error = ww_ratio(ww_min(fabs(seen[0].sum[INSTRUCTIONS] - middle),
                                                         fabs(seen[1].sum[INSTRUCTIONS] - middle)),
                                                  middle);
    }
    const bool is_even =
        !state->has_data && are_alike(&seen[0], &seen[2]) && are_alike(&seen[1], &seen[2]);
    const double least_size =
        request->is_exhaustive ? 1
        : is_even              ? INFINITY
                  : ww_max(state->blocks * state->block_work / usual_most_work / PARTS, 1);
    bool is_run[PARTS] = {false};
    for (int i = 1; i < last; i++) {
        const double size = i == largest ? 0 : (double)size_of(&boxes[i]);
        is_run[i] = size >= least_size;
        if (size > 0 && !is_run[i]) {
            add_tally(state->machine, state->total, state->sum, size / seen[2].count);
        }
    }
    for (int i = 1; i < last; i++) {
        if (is_run[i] && !sample_part(state, &boxes[i], &seen[0])) {
            return false;
        }
    }
    return true;
}

bool ww_sample_blocks(ww_machine *machine, ww_tally *total)
{
    const long long *grid = machine->request->grid;
    survey state = {machine, total, ww_tally_new(machine),
                    .blocks = (double)(grid[0] * grid[1] * grid[2])};
    for (int i = 0; i < machine->request->arguments->count; i++) {
        state.has_data |= machine->request->arguments->list[i].contents != NULL;
    }
    const bool ok = state.sum ? sample_parts(&state) : ww_fail(machine->error, "out of memory");
    free(state.sum);
    return ok;
}
