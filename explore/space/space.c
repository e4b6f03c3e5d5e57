#include "explore/space/space.h"

#include <stdio.h>
#include <string.h>

#include "model/question/job.h"

static const double MAX_POINTS = 1e15;

static const ww_axis *find_axis(const ww_axis *axes, int count, const char *knob)
{
    for (int i = 0; i < count; i++) {
        if (strcmp(axes[i].knob->name, knob) == 0) {
            return &axes[i];
        }
    }
    return NULL;
}

const ww_axis *ww_space_axis(const ww_space *space, const char *knob)
{
    return find_axis(space->axes, space->axis_count, knob);
}

const ww_axis *ww_space_setting(const ww_space *space, const char *knob)
{
    return find_axis(space->settings, space->setting_count, knob);
}

static const ww_knob *split_assignment(const char *assignment, const char *example,
                                       const char **values, ww_error *error)
{
    char name[96];
    int used = 0;
    if (sscanf(assignment, " %95[^= \t] =%n", name, &used) != 1 || used == 0) {
        ww_error_set(error, "'%s' is not of the form %s", assignment, example);
        return NULL;
    }
    *values = assignment + used;
    return ww_knob_find(name, error);
}

static bool add_setting(ww_space *space, const ww_knob *knob, const char *value, ww_error *error)
{
    ww_axis setting;
    if (!ww_axis_parse(knob, value, &setting, error)) {
        return false;
    }
    const ww_axis *earlier = ww_space_setting(space, knob->name);
    const ptrdiff_t place = earlier ? earlier - space->settings : space->setting_count;
    if (setting.count != 1 || place == WW_MAX_SETTINGS) {
        ww_axis_free(&setting);
        return place == WW_MAX_SETTINGS
                   ? ww_fail(error, "more than %d settings; put them in a GPU file",
                             WW_MAX_SETTINGS)
                   : ww_fail(error,
                             "%s = %s is several values; give one, with a decimal point and no "
                             "thousands separator, or use --vary in explore or sweep",
                             knob->name, value);
    }
    ww_axis_free(&space->settings[place]);
    space->settings[place] = setting;
    space->setting_count += !earlier;
    return true;
}

bool ww_space_set(ww_space *space, const char *assignment, ww_error *error)
{
    const char *value = NULL;
    const ww_knob *knob = split_assignment(assignment, "KNOB=VALUE, as in regs=64", &value, error);
    return knob && add_setting(space, knob, value, error);
}

bool ww_space_set_knob(ww_space *space, const char *knob, const char *value, ww_error *error)
{
    const ww_knob *found = ww_knob_find(knob, error);
    return found && add_setting(space, found, value, error);
}

void ww_space_unset(ww_space *space, const char *knob)
{
    const ww_axis *setting = ww_space_setting(space, knob);
    if (setting) {
        ww_axis *place = &space->settings[setting - space->settings];
        ww_axis_free(place);
        const ww_axis *last = &space->settings[--space->setting_count];
        memmove(place, place + 1, (size_t)(last - place) * sizeof *place);
        space->settings[space->setting_count] = (ww_axis){0};
    }
}

bool ww_space_vary(ww_space *space, const char *assignment, ww_error *error)
{
    const char *values = NULL;
    const ww_knob *knob = split_assignment(
        assignment, "KNOB=VALUES, as in regs=32,64 or regs=24:255", &values, error);
    if (!knob) {
        return false;
    }
    if (ww_space_axis(space, knob->name)) {
        return ww_fail(error, "%s is varied twice; give all its values in one list", knob->name);
    }
    if (space->axis_count == WW_MAX_AXES) {
        return ww_fail(error, "more than %d knobs are varied; fix some with --set", WW_MAX_AXES);
    }
    ww_axis axis;
    if (!ww_axis_parse(knob, values, &axis, error)) {
        return false;
    }
    if ((double)ww_space_size(space) * (double)axis.count > MAX_POINTS) {
        ww_axis_free(&axis);
        return ww_fail(error, "the space has more than %g points; give larger steps", MAX_POINTS);
    }
    space->axes[space->axis_count++] = axis;
    return true;
}

bool ww_space_where(ww_space *space, const char *condition, ww_error *error)
{
    if (space->constraint_count == WW_MAX_CONSTRAINTS) {
        return ww_fail(error, "more than %d constraints; join some with 'and'", WW_MAX_CONSTRAINTS);
    }
    const bool ok =
        ww_constraint_parse(condition, &space->constraints[space->constraint_count], error);
    space->constraint_count += ok;
    return ok && (!space->constraints[space->constraint_count - 1].names_speedup ||
                  ww_fail(error, "in '%s', speedup is for --require; a space is bounded by time_us",
                          condition));
}

void ww_space_free(ww_space *space)
{
    while (space->setting_count > 0) {
        ww_axis_free(&space->settings[--space->setting_count]);
    }
    while (space->axis_count > 0) {
        ww_axis_free(&space->axes[--space->axis_count]);
    }
    while (space->constraint_count > 0) {
        ww_constraint_free(&space->constraints[--space->constraint_count]);
    }
}

uint64_t ww_space_size(const ww_space *space)
{
    uint64_t size = 1;
    for (int i = 0; i < space->axis_count; i++) {
        size *= space->axes[i].count;
    }
    return size;
}

void ww_space_places(const ww_space *space, uint64_t point, size_t places[WW_MAX_AXES])
{
    for (int i = space->axis_count - 1; i >= 0; i--) {
        places[i] = point % space->axes[i].count;
        point /= space->axes[i].count;
    }
}

uint64_t ww_space_number(const ww_space *space, const size_t places[WW_MAX_AXES])
{
    uint64_t point = 0;
    for (int i = 0; i < space->axis_count; i++) {
        point = point * space->axes[i].count + places[i];
    }
    return point;
}

static bool is_clock(const ww_knob *knob)
{
    return knob->offset == offsetof(ww_scenario, gpu.clock_mhz);
}

static void apply(const ww_axis *axis, size_t place, const ww_prepared_launch *launch,
                  ww_scenario *scenario)
{
    if (axis->gpus) {
        return;
    }
    const ww_axis_value *value = &axis->values[place];
    const double baseline =
        value->is_relative ? ww_knob_in_force(axis->knob, launch, scenario, NULL) : 0;
    if (is_clock(axis->knob)) {
        ww_set_clock(&scenario->gpu, ww_axis_number(axis, place, baseline));
        return;
    }
    ww_knob_set(axis->knob, scenario, ww_axis_number(axis, place, baseline));
    if (value->width != WW_UNSET) {
        scenario->config.block_width = value->width;
        scenario->config.block_depth = value->depth;
    }
}

// `places` is NULL for the settings alone. Gives whether the launch's own GPU was replaced.
static bool choose_gpu(const ww_space *space, const ww_prepared_launch *launch,
                       const size_t *places, ww_gpu *gpu)
{
    const ww_gpu *named = NULL;
    for (int i = 0; places && !named && i < space->axis_count; i++) {
        named = space->axes[i].gpus ? &space->axes[i].gpus[places[i]] : NULL;
    }
    for (int i = 0; !named && i < space->setting_count; i++) {
        named = space->settings[i].gpus;
    }
    // The profile knows its own card better than the catalogue does.
    const bool is_own = named && named->is_stock && !launch->gpu.is_partition &&
                        strcmp(named->name, launch->gpu.name) == 0;
    *gpu = named && !is_own ? *named : launch->gpu;
    if (is_own) {
        ww_set_clock(gpu, named->clock_mhz);
    }
    return named && !is_own;
}

static int blocks_at(const ww_job *job, int regs)
{
    ww_block_needs needs = job->needs;
    needs.regs = regs;
    return ww_occupancy_of(job->gpu, &needs).blocks_per_sm;
}

// The highest cap at which min_blocks are resident, or as many as any cap allows.
static void cap_for_min_blocks(const ww_prepared_launch *launch, ww_scenario *scenario)
{
    if (scenario->config.min_blocks == 0) {
        return;
    }
    ww_job job;
    ww_job_of(&launch->prepared, &scenario->gpu, &scenario->config, &job);
    ww_error unused;
    int fits = (int)ww_knob_find("regs", &unused)->low;
    const int wanted = ww_min_int(scenario->config.min_blocks, blocks_at(&job, fits));
    if (job.occupancy.blocks_per_sm >= wanted) {
        return;
    }
    for (int too_many = job.needs.regs; too_many - fits > 1;) {
        const int middle = (fits + too_many) / 2;
        *(blocks_at(&job, middle) >= wanted ? &fits : &too_many) = middle;
    }
    scenario->config.regs_cap = fits;
}

static void make_scenario(const ww_space *space, const ww_prepared_launch *launch,
                          const size_t *places, ww_scenario *scenario)
{
    const bool is_replaced = choose_gpu(space, launch, places, &scenario->gpu);
    ww_config_init(&scenario->config);
    // The clock goes first, since it moves figures of L2 that the user may set too.
    for (int clock = 1; clock >= 0; clock--) {
        for (int i = 0; i < space->setting_count; i++) {
            const ww_knob *knob = space->settings[i].knob;
            // The launch's own GPU got the model's constants when it was prepared.
            if (is_clock(knob) == clock && (is_replaced || knob->group != WW_KNOBS_MODEL)) {
                apply(&space->settings[i], 0, launch, scenario);
            }
        }
        for (int i = 0; places && i < space->axis_count; i++) {
            if (is_clock(space->axes[i].knob) == clock) {
                apply(&space->axes[i], places[i], launch, scenario);
            }
        }
    }
}

void ww_space_baseline(const ww_space *space, const ww_prepared_launch *launch,
                       ww_scenario *scenario)
{
    make_scenario(space, launch, NULL, scenario);
    cap_for_min_blocks(launch, scenario);
}

void ww_space_point_as_typed(const ww_space *space, const ww_prepared_launch *launch,
                             uint64_t point, ww_scenario *scenario)
{
    size_t places[WW_MAX_AXES] = {0};
    ww_space_places(space, point, places);
    make_scenario(space, launch, places, scenario);
}

void ww_space_point(const ww_space *space, const ww_prepared_launch *launch, uint64_t point,
                    ww_scenario *scenario)
{
    ww_space_point_as_typed(space, launch, point, scenario);
    cap_for_min_blocks(launch, scenario);
}

bool ww_space_allows(const ww_space *space, const ww_prepared_launch *launch,
                     const ww_scenario *scenario, const ww_prediction *prediction)
{
    for (int i = 0; i < space->constraint_count; i++) {
        const ww_constraint *constraint = &space->constraints[i];
        if ((prediction || !constraint->needs_prediction) &&
            !ww_constraint_holds(
                constraint, &(ww_constraint_subject){launch, scenario, prediction, WW_UNKNOWN})) {
            return false;
        }
    }
    return true;
}

bool ww_space_evaluate(const ww_space *space, const ww_prepared_launch *launch, uint64_t point,
                       ww_scenario *scenario, ww_prediction *prediction)
{
    ww_space_point(space, launch, point, scenario);
    if (!ww_space_allows(space, launch, scenario, NULL)) {
        return false;
    }
    ww_launch_evaluate(launch, scenario, prediction);
    return ww_space_allows(space, launch, scenario, prediction);
}

void ww_space_set_constants(const ww_space *space, ww_gpu *gpu)
{
    ww_scenario scenario = {.gpu = *gpu};
    for (int i = 0; i < space->setting_count; i++) {
        const ww_axis *setting = &space->settings[i];
        if (setting->knob->group == WW_KNOBS_MODEL) {
            const double own = ww_knob_get(setting->knob, &scenario);
            ww_knob_set(setting->knob, &scenario, ww_axis_number(setting, 0, own));
        }
    }
    *gpu = scenario.gpu;
}
