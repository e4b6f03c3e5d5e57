#include "explore/tune/variants.h"

#include <gsl/gsl_sort.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/code/build/source_text.h"

// Combinations that are looked at before a space is refused: about half a minute's work.
static const double most_visits = 1e9;

static const char *file_text(const ww_problem *problem, const char *key)
{
    return json_string_value(json_object_get(problem->file, key));
}

// The macro that a flag defines, where that varies; or NULL.
static const char *varied_by(const ww_problem *problem, const char *flag)
{
    char key[128];
    snprintf(key, sizeof key, WW_MACRO_PREFIX "%.*s", (int)strcspn(flag + 2, "="), flag + 2);
    void *found = json_object_iter_at(problem->axes, key);
    return found ? json_object_iter_key(found) : NULL;
}

// `usual` gets the values of the baseline.
static bool gather_source(ww_variants *variants, json_t *usual, ww_error *error)
{
    const ww_problem *problem = variants->problem;
    ww_source_options *source = &variants->source;
    *source = problem->source;
    source->flags = NULL;
    variants->call = problem->call;
    variants->path = source->path_count ? source->paths[0] : file_text(problem, "source");
    if (!variants->path || source->path_count > 1 || source->macros[0] ||
        !strcmp(strrchr(variants->path, '.') ? strrchr(variants->path, '.') : "", ".cl")) {
        return ww_fail(error, "macros are varied in one CUDA file: name it with --source, and "
                              "give each macro to --vary, none to --macro");
    }
    source->paths = &variants->path;
    source->path_count = 1;
    source->entry = source->entry ? source->entry : file_text(problem, "entry");
    if (!variants->call.arguments && !variants->call.arguments_text) {
        variants->call.arguments_text = file_text(problem, "args");
    }
    json_t *flags = variants->flags = json_array();
    json_array_extend(flags, json_object_get(problem->file, "flags"));
    for (size_t i = 0; i < problem->source.flag_count; i++) {
        const char *flag = problem->source.flags[i];
        const bool is_parted = !strcmp(flag, "-D") && i + 1 < problem->source.flag_count;
        json_array_append_new(flags, is_parted ? json_sprintf("-D%s", problem->source.flags[++i])
                                               : json_string_nocheck(flag));
    }
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(problem->settings, name, value)
    {
        if (ww_macro_name(name)) {
            json_array_append_new(
                flags, json_sprintf("-D%s=%s", ww_macro_name(name), json_string_value(value)));
        }
    }
    const char **words = calloc(json_array_size(flags) + 1, sizeof *words);
    source->flags = words;
    source->flag_count = 0;
    json_object_update(usual, json_object_get(problem->file, "defaults"));
    for (size_t i = 0; words && i < json_array_size(flags); i++) {
        const char *flag = json_string_value(json_array_get(flags, i));
        if (strncmp(flag, "-D", 2) == 0 && (name = varied_by(problem, flag))) {
            json_object_set_new(usual, name,
                                json_string(strchr(flag, '=') ? strchr(flag, '=') + 1 : "1"));
        } else {
            words[source->flag_count++] = flag;
        }
    }
    return words || ww_fail(error, "out of memory");
}

static bool is_launch_part(const char *name)
{
    for (ww_launch_part part = 0; part < WW_LAUNCH_PARTS; part++) {
        if (strcmp(ww_launch_part_names[part], name) == 0) {
            return true;
        }
    }
    return false;
}

static bool list_knob_values(const char *name, const char *typed, ww_dial *dial, ww_error *error)
{
    const ww_knob *knob = ww_knob_find(name, error);
    ww_axis axis = {0};
    bool ok =
        knob && ww_axis_parse(knob, typed, &axis, error) &&
        (axis.count <= UINT16_MAX || ww_fail(error, "%s has too many values", name)) &&
        ((dial->numbers = calloc(axis.count, sizeof(double))) || ww_fail(error, "out of memory"));
    for (size_t i = 0; ok && i < axis.count; i++) {
        const ww_axis_value *value = &axis.values[i];
        const int depth = value->width == WW_UNSET ? 1 : value->depth;
        const int block[3] = {value->width, (int)(value->number / value->width / depth), depth};
        dial->numbers[i] = value->number;
        json_array_append_new(dial->texts, value->width == WW_UNSET
                                               ? json_sprintf("%.0f", value->number)
                                               : json_string(ww_block_text_of(block).text));
        ok = !value->is_relative || ww_fail(error, "with no profile, %s takes no factors", name);
    }
    ww_axis_free(&axis);
    return ok;
}

// Half by rank and half by ratio, since 1 is further from 2 than 7 is from 8.
static bool place_values(ww_dial *dial)
{
    dial->positions = calloc(dial->count, sizeof *dial->positions);
    double low = INFINITY;
    double high = -INFINITY;
    for (size_t i = 0; i < dial->count; i++) {
        low = ww_min(low, dial->numbers[i]);
        high = ww_max(high, dial->numbers[i]);
    }
    size_t *order = calloc(dial->count, sizeof *order);
    const bool ok = order && dial->positions;
    if (ok) {
        gsl_sort_index(order, dial->numbers, 1, dial->count);
    }
    for (size_t rank = 0; ok && rank < dial->count; rank++) {
        dial->positions[order[rank]] =
            (double)rank / (double)dial->count +
            (low > 0 ? ww_ratio(log(dial->numbers[order[rank]] / low), log(high / low)) : 0);
    }
    free(order);
    return ok;
}

static bool add_dial(ww_variants *variants, const char *name, json_t *values, ww_error *error)
{
    if (variants->dial_count == WW_MAX_DIALS) {
        return ww_fail(error, "more than %d macros vary; fix some with -D", WW_MAX_DIALS);
    }
    ww_dial *dial = &variants->dials[variants->dial_count++];
    const bool is_macro = ww_macro_name(name);
    *dial = (ww_dial){.name = name, .texts = is_macro ? json_incref(values) : json_array()};
    if (!is_macro && !list_knob_values(name, json_string_value(values), dial, error)) {
        return false;
    }
    dial->count = json_array_size(dial->texts);
    variants->combinations *= (double)dial->count;
    dial->numbers = is_macro ? calloc(dial->count, sizeof(double)) : dial->numbers;
    for (size_t i = 0; is_macro && dial->numbers && i < dial->count; i++) {
        dial->numbers[i] =
            ww_number_of_text(variants, json_string_value(json_array_get(values, i)));
    }
    return (dial->numbers && place_values(dial)) || ww_fail(error, "out of memory");
}

static bool vary_what_if(ww_space *space, const char *name, const json_t *values, ww_error *error)
{
    char *assignment = NULL;
    if (asprintf(&assignment, "%s=%s", name, json_string_value(values)) < 0) {
        return ww_fail(error, "out of memory");
    }
    const bool ok = ww_space_vary(space, assignment, error);
    free(assignment);
    return ok;
}

static bool is_named_by_launch(const ww_problem *problem, const char *macro)
{
    bool is_named = false;
    for (ww_launch_part part = 0; part < WW_LAUNCH_PARTS; part++) {
        const json_t *text = json_object_get(problem->settings, ww_launch_part_names[part]);
        is_named |= text && strstr(json_string_value(text), macro);
    }
    for (size_t i = 0; i < json_array_size(problem->conditions); i++) {
        is_named |= ww_has_word(json_string_value(json_array_get(problem->conditions, i)), macro);
    }
    return is_named;
}

static bool sort_knobs(ww_variants *variants, const ww_source_text *text, ww_error *error)
{
    const ww_problem *problem = variants->problem;
    ww_space *space = &variants->what_ifs;
    const json_t *gpus = json_object_get(problem->axes, "gpu");
    bool ok = gpus ? vary_what_if(space, "gpu", gpus, error)
                   : ww_space_set_knob(space, "gpu", "a100", error);
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(problem->settings, name, value)
    {
        ok = ok && (ww_macro_name(name) || is_launch_part(name) ||
                    ww_space_set_knob(space, name, json_string_value(value), error));
    }
    json_object_foreach(problem->axes, name, value)
    {
        const char *macro = ww_macro_name(name);
        if (macro && problem->drops_unused && !text->may_hide_names &&
            !ww_has_word(text->words.data, macro) && !is_named_by_launch(problem, macro)) {
            continue;
        }
        ok = ok && (macro || is_launch_part(name)
                        ? add_dial(variants, name, value, error)
                        : value == gpus || vary_what_if(space, name, value, error));
    }
    const ww_axis *named = gpus ? ww_space_axis(space, "gpu") : ww_space_setting(space, "gpu");
    variants->gpus = ok ? named->gpus : NULL;
    variants->gpu_count = ok ? named->count : 0;
    return ok;
}

// A macro that only the launch names needs no builds of its own.
static void find_compiled(ww_variants *variants, const ww_source_text *text)
{
    for (int i = 0; i < variants->dial_count; i++) {
        ww_dial *dial = &variants->dials[i];
        const char *macro = ww_macro_name(dial->name);
        if (!macro) {
            continue;
        }
        const bool is_launched = ww_launch_names_dial(variants, i);
        const bool may_be_read = ww_has_word(text->words.data, macro) || text->may_hide_names;
        dial->is_compiled = may_be_read || !is_launched;
        if (!may_be_read && !is_launched && dial->count > 1 && variants->source.warn) {
            ww_error warning;
            ww_error_set(&warning,
                         "neither %.500s nor the launch names %s, so it may change nothing",
                         variants->path, macro);
            variants->source.warn(warning.message, variants->source.warn_context);
        }
    }
}

typedef struct walk {
    ww_variants *variants;
    int depths[WW_MAX_CONDITIONS]; // how many dials each condition needs
    uint16_t places[WW_MAX_DIALS];
    size_t row;
    double visits;
    ww_error *error;
} walk;

static bool is_allowed(const walk *state, int depth)
{
    const ww_variants *variants = state->variants;
    for (int i = 0; i < variants->condition_count; i++) {
        if (state->depths[i] == depth &&
            !(fabs(ww_value_at(variants, &variants->conditions[i], state->places, NULL)) > 0)) {
            return false;
        }
    }
    return true;
}

static bool keep(walk *state)
{
    ww_variants *variants = state->variants;
    const size_t bytes = (size_t)variants->dial_count * sizeof *variants->places;
    if ((variants->count & (variants->count - 1)) == 0) {
        uint16_t *places = reallocarray(variants->places, 2 * variants->count + 1, bytes + 1);
        variants->places = places ? places : variants->places;
        size_t *rows = reallocarray(variants->rows, 2 * variants->count + 1, sizeof *rows);
        variants->rows = rows ? rows : variants->rows;
        if (!places || !rows) {
            return ww_fail(state->error, "out of memory");
        }
    }
    variants->rows[variants->count] = state->row;
    memcpy(variants->places + variants->count++ * (size_t)variants->dial_count, state->places,
           bytes);
    return true;
}

static size_t place_of(const ww_dial *dial, const json_t *text)
{
    size_t place = 0;
    while (place < dial->count && !json_equal(json_array_get(dial->texts, place), text)) {
        place++;
    }
    return place;
}

// A condition is tested as soon as it can be, which spares most of a large product.
static bool visit(walk *state, int depth)
{
    const ww_variants *variants = state->variants;
    if (++state->visits > most_visits || variants->count > WW_MAX_VARIANTS) {
        return ww_fail(state->error,
                       "the space is too large: it may have %d points, once its "
                       "conditions are met; give fewer values",
                       WW_MAX_VARIANTS);
    }
    if (!is_allowed(state, depth)) {
        return true;
    }
    if (depth == variants->dial_count) {
        return keep(state);
    }
    const ww_dial *dial = &variants->dials[depth];
    const char *macro = ww_macro_name(dial->name);
    const json_t *row = json_array_get(variants->problem->points, state->row);
    const json_t *listed = macro ? json_object_get(row, macro) : NULL;
    const size_t first = listed ? place_of(dial, listed) : 0;
    bool ok = true;
    for (size_t place = first; ok && place < (listed ? first + 1 : dial->count); place++) {
        state->places[depth] = (uint16_t)place;
        ok = visit(state, depth + 1);
    }
    return ok;
}

static bool list_variants(ww_variants *variants, ww_error *error)
{
    walk state = {.variants = variants, .error = error};
    for (int i = 0; i < variants->condition_count; i++) {
        const int slot = ww_last_slot(&variants->conditions[i]);
        state.depths[i] = slot == WW_THREADS_SLOT ? variants->dial_count : slot + 1;
    }
    bool ok = true;
    do {
        ok = visit(&state, 0);
    } while (ok && ++state.row < json_array_size(variants->problem->points));
    return ok && (variants->count > 0 ||
                  ww_fail(error, "none of the %.0f combinations meets the conditions",
                          variants->combinations));
}

// The first with the most of the usual values.
static void find_baseline(ww_variants *variants, const json_t *usual)
{
    size_t wanted[WW_MAX_DIALS];
    for (int i = 0; i < variants->dial_count; i++) {
        const ww_dial *dial = &variants->dials[i];
        const json_t *text = json_object_get(usual, dial->name);
        wanted[i] =
            place_of(dial, text ? text : json_object_get(variants->problem->settings, dial->name));
    }
    int most = 0;
    for (size_t variant = 0; variant < variants->count; variant++) {
        int same = 0;
        for (int i = 0; i < variants->dial_count; i++) {
            same += ww_variant_places(variants, variant)[i] == wanted[i];
        }
        variants->baseline = same > most ? variant : variants->baseline;
        most = ww_max_int(most, same);
    }
}

bool ww_variants_of(const ww_problem *problem, ww_variants *variants, ww_error *error)
{
    *variants = (ww_variants){.problem = problem, .codes = json_object(), .combinations = 1};
    json_t *usual = json_object();
    ww_source_text text = {0};
    const ww_source_options *source = &variants->source;
    const bool ok =
        gather_source(variants, usual, error) &&
        ww_source_text_read(variants->path, source->flags, source->entry, &text, error) &&
        sort_knobs(variants, &text, error) && ww_parse_expressions(variants, error) &&
        list_variants(variants, error);
    if (ok) {
        find_compiled(variants, &text);
        find_baseline(variants, usual);
    }
    free(text.words.data);
    json_decref(usual);
    return ok;
}

void ww_variants_free(ww_variants *variants)
{
    for (int i = 0; i < variants->dial_count; i++) {
        json_decref(variants->dials[i].texts);
        free(variants->dials[i].numbers);
        free(variants->dials[i].positions);
    }
    for (int i = 0; i < 3 * WW_LAUNCH_PARTS; i++) {
        ww_expression_free(&variants->launch[i / 3][i % 3]);
    }
    for (int i = 0; i < variants->condition_count; i++) {
        ww_expression_free(&variants->conditions[i]);
    }
    ww_space_free(&variants->what_ifs);
    json_decref(variants->codes);
    json_decref(variants->flags);
    free((void *)variants->source.flags);
    free(variants->places);
    free(variants->rows);
    *variants = (ww_variants){0};
}

const char *ww_variant_text(const ww_variants *variants, size_t variant, int dial)
{
    return json_string_value(
        json_array_get(variants->dials[dial].texts, ww_variant_places(variants, variant)[dial]));
}

bool ww_variant_call(const ww_variants *variants, size_t variant, ww_call *call,
                     int *dynamic_smem_bytes, ww_error *error)
{
    long long sizes[WW_LAUNCH_PARTS][3] = {0};
    *call = variants->call;
    for (ww_launch_part part = 0; part < WW_LAUNCH_PARTS; part++) {
        double extents[3];
        const bool is_given =
            ww_part_at(variants, part, ww_variant_places(variants, variant), extents);
        for (int axis = 0; is_given && axis < 3; axis++) {
            if (!(extents[axis] >= (part <= WW_PART_GRID) && extents[axis] <= INT_MAX)) {
                return ww_fail(error, "its %s comes to %g", ww_launch_part_names[part],
                               extents[axis]);
            }
            sizes[part][axis] = (long long)extents[axis];
        }
    }
    memcpy(call->block, sizes[WW_PART_BLOCK], sizeof call->block);
    memcpy(call->grid, sizes[WW_PART_GRID], sizeof call->grid);
    call->smem_bytes = (int)sizes[WW_PART_SMEM][0];
    call->regs = (int)sizes[WW_PART_REGS][0];
    *dynamic_smem_bytes = (int)sizes[WW_PART_DYNAMIC_SMEM][0];
    return true;
}

const char *ww_variant_failed_condition(const ww_variants *variants, size_t variant,
                                        const ww_constraint_subject *subject)
{
    const uint16_t *places = ww_variant_places(variants, variant);
    for (int i = 0; i < variants->condition_count; i++) {
        if (!(fabs(ww_value_at(variants, &variants->conditions[i], places, subject)) > 0)) {
            return variants->conditions[i].text;
        }
    }
    return NULL;
}

ww_digest ww_variant_build_key(const ww_variants *variants, size_t variant, const ww_gpu *gpu)
{
    const uint16_t *places = ww_variant_places(variants, variant);
    double regs[3];
    ww_part_at(variants, WW_PART_REGS, places, regs);
    regs[1] = ww_architecture_of(gpu);
    ww_digest key = ww_digest_add(ww_digest_start(), regs, sizeof regs);
    for (int i = 0; i < variants->dial_count; i++) {
        key = ww_digest_add(key, &places[i], variants->dials[i].is_compiled * sizeof *places);
    }
    return key;
}

static int by_digest(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(ww_digest));
}

size_t ww_variants_builds(const ww_variants *variants)
{
    size_t architectures = 0;
    for (size_t gpu = 0; gpu < variants->gpu_count; gpu++) {
        size_t first = 0;
        while (ww_architecture_of(&variants->gpus[first]) !=
               ww_architecture_of(&variants->gpus[gpu])) {
            first++;
        }
        architectures += first == gpu;
    }
    ww_digest *keys = calloc(variants->count, sizeof *keys);
    if (!keys) {
        return variants->count * architectures;
    }
    for (size_t i = 0; i < variants->count; i++) {
        keys[i] = ww_variant_build_key(variants, i, variants->gpus);
    }
    qsort(keys, variants->count, sizeof *keys, by_digest);
    size_t distinct = 0;
    for (size_t i = 0; i < variants->count; i++) {
        distinct += i == 0 || keys[i] != keys[i - 1];
    }
    free(keys);
    return distinct * architectures;
}
