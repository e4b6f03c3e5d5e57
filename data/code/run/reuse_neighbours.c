#include "data/code/run/reuse_neighbours.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_TOUCHES = 1 << 17, // of one block, which take about two milliseconds
    LONGEST_RUN = 64,       // beyond which the cold misses of a run no longer matter
    LONGEST_PERIOD = 32,    // of the groups in which tuned kernels order their tiles
    FAR_BIT = WW_NEIGHBOURS,
    SPARE_BIT
};

// A region's sectors are the same in two blocks where this share of them is.
static const double same_share = 0.995;

// A block stands for the launch if it has this share of the mean block's accesses.
static const double typical_share = 0.7;

static const struct {
    int back;
    int on; // or WW_UNSET
} steps[WW_NEIGHBOURS] = {
    [WW_BACK_X] = {0, WW_UNSET}, [WW_BACK_Y_ON_X] = {1, 0}, [WW_BACK_Y] = {1, WW_UNSET},
    [WW_BACK_Z_ON_Y] = {2, 1},   [WW_BACK_Z_ON_X] = {2, 0}, [WW_BACK_Z] = {2, WW_UNSET}};

static const ww_neighbour along[3] = {WW_BACK_X, WW_BACK_Y, WW_BACK_Z};

static long long pitch_of(const ww_survey *survey, int axis)
{
    const long long *grid = survey->request->grid;
    return axis == 0 ? 1 : axis == 1 ? grid[0] : axis == 2 ? grid[0] * grid[1] : 0;
}

// What an unknown address may reach is any buffer.
double ww_region_bytes(const ww_survey *survey, int region)
{
    const ww_arguments *arguments = survey->request->arguments;
    double bytes = 0;
    for (int i = 0; i < arguments->count; i++) {
        const bool is_it = region == i + 1 || region == WW_UNKNOWN_REGION;
        bytes +=
            is_it && arguments->list[i].is_buffer ? (double)arguments->list[i].buffer_bytes : 0;
    }
    return bytes > 0 ? bytes : INFINITY;
}

double ww_neighbour_lag_blocks(const ww_survey *survey, ww_neighbour neighbour)
{
    return (double)(pitch_of(survey, steps[neighbour].back) -
                    pitch_of(survey, steps[neighbour].on));
}

double ww_neighbour_share(const ww_survey *survey, ww_neighbour neighbour, unsigned touching,
                          int region)
{
    const int back = steps[neighbour].back;
    const int on = steps[neighbour].on;
    // Those behind on one axis are all missing at the same edge, so only one of them counts.
    for (ww_neighbour later = neighbour + 1; later < WW_NEIGHBOURS; later++) {
        touching = steps[later].back == back && touching >> later & 1 ? 0 : touching;
    }
    return (touching >> neighbour & 1) * (1 - 1 / survey->run_blocks[back][region]) *
           (on == WW_UNSET ? 1 : 1 - 1 / (double)survey->request->grid[on]);
}

// The first block on an axis is compared with those after it.
static long long step_along(const ww_survey *survey, int axis)
{
    return survey->place[axis] > 0 ? pitch_of(survey, axis) : -pitch_of(survey, axis);
}

static bool run_block(ww_survey *survey, long long lag)
{
    long long block = -lag;
    for (int axis = 0; axis < 3; axis++) {
        block += survey->place[axis] * pitch_of(survey, axis);
    }
    ww_stream_clear(survey->stream);
    return survey->request->run(block, survey->stream, survey->request->context);
}

typedef struct comparison {
    ww_block_reuse *block;
    uint8_t bit;
    // Of the block's sectors in each region:
    uint32_t all[WW_REGIONS];
    uint32_t touched[WW_REGIONS];
    // Of the other block's lines there: the lowest, with its bits inverted, and the highest.
    uint64_t inverse_first[WW_REGIONS];
    uint64_t last[WW_REGIONS];
} comparison;

static void mark_touch(const ww_touch *touch, void *context)
{
    comparison *with = context;
    const int region = ww_region_of(touch->line);
    uint64_t *first = &with->inverse_first[region];
    *first = ~touch->line > *first ? ~touch->line : *first;
    with->last[region] = touch->line > with->last[region] ? touch->line : with->last[region];
    ww_block_line *line =
        touch->kind < WW_TOUCH_LOCAL_LOAD ? ww_block_line_at(with->block, touch->line) : NULL;
    for (unsigned rest = line ? touch->sectors : 0; rest; rest &= rest - 1) {
        ww_block_sector *sector = &line->sectors[__builtin_ctz(rest)];
        const float lead = fabsf((float)touch->time - sector->since);
        if (!sector->neighbours || (sector->neighbours == with->bit && lead < sector->lead)) {
            sector->lead = lead;
        }
        sector->neighbours |= with->bit;
        sector->writers |= touch->kind >= WW_TOUCH_STORE ? with->bit : 0;
    }
}

// Marks the sectors that the block so far back touches too. Gives whether there are any.
static bool compare(ww_survey *survey, long long lag, int bit, comparison *with)
{
    *with = (comparison){.block = &survey->block, .bit = (uint8_t)(1 << bit)};
    if (run_block(survey, lag)) {
        // A block with far more to do than the one in the middle is cut harder.
        const ww_cut cut = ww_stream_cut(survey->stream, 2 * MOST_TOUCHES);
        ww_stream_play(survey->stream,
                       (ww_cut){ww_min(cut.kept_share, survey->cut.kept_share),
                                ww_min(cut.least_trips, survey->cut.least_trips)},
                       mark_touch, with);
    }
    bool any = false;
    for (size_t i = 0; i < survey->block.line_count; i++) {
        ww_block_line *line = &survey->block.lines[i];
        const int region = ww_region_of(line->line);
        for (ww_block_sector *sector = line->sectors; sector < line->sectors + WW_SECTORS_PER_LINE;
             sector++) {
            with->all[region] += sector->warp != 0;
            with->touched[region] += sector->warp && sector->neighbours & with->bit;
            sector->neighbours &= (uint8_t) ~(1 << SPARE_BIT);
        }
        any |= with->touched[region] > 0;
    }
    return any;
}

static bool is_same(const comparison *with, int region)
{
    return with->all[region] > 0 && with->touched[region] >= same_share * with->all[region];
}

// Where the last block had the same part of a region, so may all along the axis, or only a few.
// The block is at one end of any aligned run whose length is a power of two.
static void find_runs(ww_survey *survey, int axis, bool is_fastest, comparison *with)
{
    bool is_open[WW_REGIONS];
    int open = 0;
    for (int region = 0; region < WW_REGIONS; region++) {
        open += is_open[region] = is_same(with, region);
    }
    const long long far =
        survey->place[axis] ? survey->place[axis] : survey->request->grid[axis] - 1;
    if (far < 2 || (open == 0 && !is_fastest)) {
        return;
    }
    compare(survey, far * step_along(survey, axis), is_fastest ? FAR_BIT : SPARE_BIT, with);
    survey->everyone |= is_fastest ? 1U << FAR_BIT : 0;
    for (int region = 0; region < WW_REGIONS; region++) {
        open -= is_open[region] && is_same(with, region);
        is_open[region] &= !is_same(with, region);
    }
    for (long long run = 2; open > 0; run *= 2) {
        const bool is_last = run >= far || run >= LONGEST_RUN;
        if (!is_last) {
            compare(survey, run * step_along(survey, axis), SPARE_BIT, with);
        }
        for (int region = 0; region < WW_REGIONS; region++) {
            if (is_open[region] && (is_last || !is_same(with, region))) {
                survey->run_blocks[axis][region] = (double)run;
                is_open[region] = false;
                open--;
            }
        }
    }
}

static bool shares_a_part(const comparison *with)
{
    bool any = false;
    for (int region = 0; region < WW_REGIONS; region++) {
        any |= with->touched[region] > 0 && !is_same(with, region);
    }
    return any;
}

// Of the block's sectors in each region, those that no neighbour touches.
static void count_alone(const ww_block_reuse *block, double sectors[WW_REGIONS])
{
    for (const ww_block_line *line = block->lines; line < block->lines + block->line_count;
         line++) {
        for (int i = 0; i < WW_SECTORS_PER_LINE; i++) {
            const ww_block_sector *sector = &line->sectors[i];
            sectors[ww_region_of(line->line)] += sector->neighbours ? 0 : sector->weight;
        }
    }
}

// A buffer that the launch covers twice over is shared, though not with a neighbour. Blocks may
// take its parts in turn, in a short cycle. If not, and the next block leaves this one's span, they
// are taken to come back only when they have been through the whole buffer.
static void find_periods(ww_survey *survey, int axis, comparison *with)
{
    const long long *grid = survey->request->grid;
    const ww_block_reuse *block = &survey->block;
    double *period = survey->period_blocks;
    bool is_open[WW_REGIONS];
    int open = 0;
    count_alone(block, period);
    for (int region = 0; region < WW_REGIONS; region++) {
        const double covering =
            period[region] > 0 ? ww_region_bytes(survey, region) / WW_SECTOR_BYTES / period[region]
                               : INFINITY;
        open += is_open[region] = 2 * covering <= (double)(grid[0] * grid[1] * grid[2]);
        period[region] = is_open[region] ? covering : 0;
    }
    for (long long lag = 1; open > 0 && lag <= LONGEST_PERIOD && lag <= survey->place[axis];
         lag *= 2) {
        compare(survey, lag * pitch_of(survey, axis), SPARE_BIT, with);
        for (size_t i = 0; lag == 1 && i < block->line_count; i++) {
            const uint64_t line = block->lines[i].line;
            const int region = ww_region_of(line);
            const bool is_among = line > ~with->inverse_first[region] && line < with->last[region];
            period[region] = is_among ? 0 : period[region];
        }
        for (int region = 0; region < WW_REGIONS; region++) {
            if (is_open[region] && is_same(with, region)) {
                period[region] = (double)(lag * pitch_of(survey, axis));
                is_open[region] = false;
                open--;
            }
        }
    }
}

static void compare_neighbours(ww_survey *survey)
{
    const long long *grid = survey->request->grid;
    bool has_halo[3] = {false};
    comparison with;
    for (int axis = 0; axis < 3; axis++) {
        for (int region = 0; region < WW_REGIONS; region++) {
            survey->run_blocks[axis][region] = (double)grid[axis];
        }
        if (grid[axis] > 1) {
            const bool is_fastest = !survey->everyone;
            survey->everyone |= 1U << along[axis];
            if (compare(survey, step_along(survey, axis), (int)along[axis], &with)) {
                has_halo[axis] = shares_a_part(&with);
                find_runs(survey, axis, is_fastest, &with);
            }
        }
    }
    for (ww_neighbour neighbour = 0; neighbour < WW_NEIGHBOURS; neighbour++) {
        const int on = steps[neighbour].on;
        if (on != WW_UNSET && has_halo[on] && has_halo[steps[neighbour].back] &&
            survey->place[steps[neighbour].back] > 0 && survey->place[on] + 1 < grid[on]) {
            compare(survey, (long long)ww_neighbour_lag_blocks(survey, neighbour), (int)neighbour,
                    &with);
        }
    }
    find_periods(survey, grid[0] > 1 ? 0 : grid[1] > 1 ? 1 : 2, &with);
}

// One short of a power of two, up to the middle.
static long long middle_of(long long blocks)
{
    long long power = blocks > 1 ? 2 : 1;
    while (2 * power <= (blocks + 1) / 2) {
        power *= 2;
    }
    return power - 1;
}

static double bytes_here(ww_survey *survey)
{
    return run_block(survey, 0) ? ww_stream_bytes(survey->stream) : -1;
}

// The block in the middle may hang over the edge of the data. It then gives way to a busier one,
// nearer the start of each axis in turn. Leaves the block's accesses in the stream.
static bool find_typical_block(ww_survey *survey)
{
    long long *place = survey->place;
    for (int axis = 0; axis < 3; axis++) {
        place[axis] = middle_of(survey->request->grid[axis]);
    }
    double best = bytes_here(survey);
    bool is_in_stream = true;
    for (int step = 0; step < 6 && best < typical_share * survey->request->mean_bytes; step++) {
        const int axis = step % 3;
        const long long before = place[axis];
        place[axis] = step < 3 ? before / 4 : 0;
        if (place[axis] != before) {
            const double bytes = bytes_here(survey);
            is_in_stream = bytes > best || best <= 0;
            place[axis] = is_in_stream ? place[axis] : before;
            best = is_in_stream ? bytes : best;
        }
    }
    return is_in_stream ? best >= 0 : run_block(survey, 0);
}

ww_survey *ww_survey_of(const ww_reuse_request *request)
{
    ww_survey *survey = calloc(1, sizeof *survey);
    if (!survey || !(survey->stream = ww_stream_create(request->listing))) {
        free(survey);
        return NULL;
    }
    survey->request = request;
    if (find_typical_block(survey)) {
        survey->cut = ww_stream_cut(survey->stream, MOST_TOUCHES);
        if (!ww_block_reuse_of(survey->stream, survey->cut, &survey->block)) {
            ww_survey_free(survey);
            return NULL;
        }
        compare_neighbours(survey);
        ww_block_sort_lines(&survey->block);
    }
    return survey;
}

void ww_survey_free(ww_survey *survey)
{
    if (survey) {
        ww_block_reuse_free(&survey->block);
        ww_stream_free(survey->stream);
        free(survey);
    }
}
