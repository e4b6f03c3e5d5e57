#include "explore/tune/setup.h"

#include <gsl/gsl_sort.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/code/build/source_text.h"
#include "explore/space/point.h"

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

static bool gather_source(ww_variants *variants, json_t *usual, ww_error *error)
{
    const ww_problem *problem = variants->problem;
    ww_source_options *source = &variants->source;
    *source = problem->source;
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
    const char **words = calloc(json_array_size(flags) + 2, sizeof *words);
    source->flags = variants->flag_words = words;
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

static bool is_unused_column(const ww_problem *problem, const ww_source_text *text,
                             const char *macro)
{
    return problem->drops_unused && !text->may_hide_names &&
           !ww_has_word(text->words.data, macro) && !is_named_by_launch(problem, macro);
}

static void warn_of_unused(const ww_variants *variants, const char *macros, const char *outcome)
{
    ww_error warning;
    ww_error_set(&warning, "neither %.500s nor the launch names %s, %s", variants->path, macros,
                 outcome);
    if (*macros && variants->source.warn) {
        variants->source.warn(warning.message, variants->source.warn_context);
    }
}

static bool sort_knobs(ww_variants *variants, const ww_source_text *text, ww_error *error)
{
    const ww_problem *problem = variants->problem;
    ww_space *space = &variants->what_ifs;
    char unused[WW_PHRASE_BYTES] = "";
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
        if (macro && is_unused_column(problem, text, macro)) {
            ww_append_phrase(unused, "%s%s", *unused ? ", " : "", macro);
            continue;
        }
        if (ok && macro && ww_always_defines(text, macro)) {
            return ww_fail_at(error, variants->path, 0,
                              "its own #define of %s would override every value; put it between "
                              "#ifndef %s and #endif",
                              macro, macro);
        }
        ok = ok && (macro || is_launch_part(name)
                        ? add_dial(variants, name, value, error)
                        : value == gpus || vary_what_if(space, name, value, error));
    }
    warn_of_unused(variants, unused, "which is left out");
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
        if (!may_be_read && !is_launched && dial->count > 1) {
            warn_of_unused(variants, macro, "so it may change nothing");
        }
    }
    // Kernels that are written for Kernel Tuner keep their own values under #ifndef kernel_tuner.
    if (ww_has_word(text->words.data, "kernel_tuner")) {
        variants->flag_words[variants->source.flag_count++] = "-Dkernel_tuner=1";
    }
}

bool ww_set_up_dials(ww_variants *variants, json_t *usual, ww_error *error)
{
    ww_source_text text = {0};
    const ww_source_options *source = &variants->source;
    const bool ok =
        gather_source(variants, usual, error) &&
        ww_source_text_read(variants->path, source->flags, source->entry, &text, error) &&
        sort_knobs(variants, &text, error) && ww_parse_expressions(variants, error);
    if (ok) {
        find_compiled(variants, &text);
    }
    free(text.words.data);
    return ok;
}
