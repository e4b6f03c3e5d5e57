#include "data/code/provenance.h"

#include "data/code/marks.h"

// Of warps, in each launch. A core follows about two million a second.
static const double most_instructions = 3e6;
static const double cheap_instructions = 2e5;
static const double instructions_to_start_block = 500;

static double blocks_of(const ww_run_request *request)
{
    return (double)request->grid[0] * (double)request->grid[1] * (double)request->grid[2];
}

static bool mark_threads(const ww_run_request *request, const long long first[3],
                         const long long size[3], ww_outputs *outputs)
{
    long long from[3];
    long long to[3];
    for (int axis = 0; axis < 3; axis++) {
        from[axis] = first[axis] / request->block[axis];
        to[axis] = (first[axis] + size[axis]) / request->block[axis];
        to[axis] = to[axis] < request->grid[axis] ? to[axis] : request->grid[axis];
    }
    return ww_mark_blocks(request, from, to, outputs);
}

ww_provenance ww_compare_blocks(const ww_run_request *original, const ww_run_request *other,
                                double instructions)
{
    long long size[3];
    long long boxes[3];
    double each = instructions;
    for (int axis = 0; axis < 3; axis++) {
        size[axis] = original->block[axis];
        while (size[axis] % other->block[axis] != 0) {
            size[axis] += original->block[axis];
        }
        const long long threads = original->grid[axis] * original->block[axis];
        boxes[axis] = (threads + size[axis] - 1) / size[axis];
        each *= ww_min((double)size[axis] / (double)threads, 1);
    }
    if (each > most_instructions) {
        return WW_NOT_FOLLOWED;
    }
    static const int halves[] = {1, 0, 2}; // of the way through the grid
    for (size_t i = 0; i < (each > cheap_instructions ? 1 : WW_LENGTH(halves)); i++) {
        long long first[3];
        for (int axis = 0; axis < 3; axis++) {
            first[axis] = (boxes[axis] - 1) * halves[i] / 2 * size[axis];
        }
        ww_outputs before = ww_no_outputs;
        ww_outputs after = ww_no_outputs;
        if (!mark_threads(original, first, size, &before) ||
            !mark_threads(other, first, size, &after)) {
            return WW_NOT_FOLLOWED;
        }
        if (!ww_same_outputs(&before, &after)) {
            return WW_OTHER_INPUTS;
        }
    }
    return WW_SAME_INPUTS;
}

// Under a grid-stride loop, a block's work is shared by two in a grid twice as wide. Without one,
// the second must have none.
static bool mark_doubled(const ww_run_request *request, ww_outputs *before, ww_outputs *after)
{
    const long long width = request->grid[0];
    const long long origin[3] = {0, 0, 0};
    const long long next[3] = {1, 1, 1};
    ww_run_request doubled = *request;
    doubled.grid[0] *= 2;
    return ww_mark_blocks(request, origin, next, before) &&
           ww_mark_blocks(&doubled, origin, next, after) &&
           ww_mark_blocks(&doubled, (long long[]){width, 0, 0}, (long long[]){width + 1, 1, 1},
                          after);
}

ww_provenance ww_compare_grids(const ww_run_request *original, const ww_run_request *other,
                               double instructions)
{
    const long long origin[3] = {0, 0, 0};
    const double blocks = ww_max(blocks_of(original), blocks_of(other));
    const bool grows = other->grid[0] * other->block[0] > original->grid[0] * original->block[0];
    const ww_run_request *smaller = grows ? original : other;
    ww_outputs before = ww_no_outputs;
    ww_outputs after = ww_no_outputs;
    const bool is_followed =
        instructions + blocks * instructions_to_start_block <= cheap_instructions
            ? ww_mark_blocks(original, origin, original->grid, &before) &&
                  ww_mark_blocks(other, origin, other->grid, &after)
            : instructions / blocks_of(smaller) <= most_instructions &&
                  mark_doubled(smaller, &before, &after);
    return !is_followed                       ? WW_NOT_FOLLOWED
           : ww_same_outputs(&before, &after) ? WW_SAME_INPUTS
                                              : WW_OTHER_INPUTS;
}
