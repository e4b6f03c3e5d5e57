#include "explore/search/shortlist.h"

#include <libiberty/libiberty.h>
#include <stdio.h>
#include <string.h>

#include "data/io/process.h"
#include "data/io/values.h"

enum { KERNEL_TUNER_VERSION = 1, OTHER_STEPS = 2 };

void ww_shortlist(const ww_search *search, const ww_ranking *ranking, const ww_ranking *front,
                  ww_ranking *shortlist)
{
    shortlist->count = 0;
    for (size_t i = 0; i < ranking->count; i++) {
        if (search->candidates[ranking->candidates[i]].group == WW_GROUP_TODAY) {
            ww_ranking_add(shortlist, ranking->candidates[i]);
        }
    }
    ww_point best;
    ww_search_point(
        search, search->candidates[shortlist->count ? shortlist->candidates[0] : 0].configuration,
        0, &best);
    const size_t room = shortlist->count + OTHER_STEPS;
    for (size_t i = front->count; i > 0 && shortlist->count < room; i--) {
        ww_point point;
        ww_search_point(search, search->candidates[front->candidates[i - 1]].configuration, 0,
                        &point);
        if (point.prediction.time_low_us <= best.prediction.time_high_us) {
            ww_ranking_add(shortlist, front->candidates[i - 1]);
        }
    }
    if (isfinite(search->candidates[0].loss)) {
        ww_ranking_add(shortlist, 0);
    }
}

// A point under Kernel Tuner's names, each of which becomes a macro of the kernel.
static json_t *tuner_parameters(const ww_search *search, const ww_point *point)
{
    const int threads = point->prediction.needs.threads;
    const int width = ww_block_width(point->launch, &point->scenario.config);
    const bool has_rows = threads % width == 0;
    json_t *parameters = json_pack("{s:i,s:i}", "block_size_x", has_rows ? width : threads,
                                   "block_size_y", has_rows ? threads / width : 1);
    const ww_space *space = search->problem.space;
    for (int i = 0; i < space->axis_count - search->problem.across_axes; i++) {
        const ww_knob *knob = space->axes[i].knob;
        if (knob->group != WW_KNOBS_LAUNCH || strncmp(knob->name, "block", 5) == 0) {
            continue;
        }
        char name[WW_VALUE_BYTES];
        snprintf(name, sizeof name, "%s",
                 strcmp(knob->name, "regs") ? knob->name : "max_registers");
        for (char *dot = strchr(name, '.'); dot; dot = strchr(dot, '.')) {
            *dot = '_';
        }
        const double value = ww_or(ww_point_knob(point, knob), 0);
        json_object_set_new(parameters, name,
                            knob->choices                ? json_string(knob->choices[(int)value])
                            : knob->type == WW_KNOB_REAL ? json_real(value)
                                                         : json_integer((json_int_t)value));
    }
    return parameters;
}

static void add_value(json_t *tune_params, const char *name, json_t *value)
{
    if (!json_object_get(tune_params, name)) {
        json_object_set_new(tune_params, name, json_array());
    }
    json_t *values = json_object_get(tune_params, name);
    for (size_t i = 0; i < json_array_size(values); i++) {
        if (json_equal(json_array_get(values, i), value)) {
            return;
        }
    }
    json_array_append(values, value);
}

json_t *ww_kernel_tuner_space(const ww_search *search, const ww_ranking *shortlist)
{
    json_t *tune_params = json_object();
    char *restriction = NULL;
    size_t bytes = 0;
    FILE *stream = open_memstream(&restriction, &bytes);
    for (size_t i = 0; stream && i < shortlist->count; i++) {
        ww_point point;
        ww_search_point(search, search->candidates[shortlist->candidates[i]].configuration, 0,
                        &point);
        json_t *parameters = tuner_parameters(search, &point);
        const char *joint = i ? " or (" : "(";
        const char *name = NULL;
        json_t *value = NULL;
        json_object_foreach(parameters, name, value)
        {
            add_value(tune_params, name, value);
            fprintf(stream, "%s%s == ", joint, name);
            json_dumpf(value, stream, JSON_ENCODE_ANY);
            joint = " and ";
        }
        fputc(')', stream);
        json_decref(parameters);
    }
    if (stream) {
        fclose(stream);
    }
    json_t *document = json_pack("{s:i,s:o,s:[s]}", "version", KERNEL_TUNER_VERSION, "tune_params",
                                 tune_params, "restrictions", restriction);
    free(restriction);
    return document;
}

// The length of a {name} that starts here, or 0: other braces belong to the user's command.
static size_t placeholder_at(const char *text, char name[WW_VALUE_BYTES])
{
    int length = 0;
    return sscanf(text, "{%95[a-z0-9_.]}%n", name, &length) == 1 ? (size_t)length : 0;
}

bool ww_check_timing_command(const char *command, const ww_space *space, ww_error *error)
{
    char name[WW_VALUE_BYTES];
    for (const char *c = command; *c; c++) {
        if (placeholder_at(c, name) && strcmp(name, "block_y") != 0 && !ww_knob_find(name, error)) {
            ww_error_locate(error, "--measure", 0);
            return false;
        }
    }
    for (int i = 0; i < space->axis_count; i++) {
        const ww_knob *knob = space->axes[i].knob;
        snprintf(name, sizeof name, strcmp(knob->name, "block") ? "{%s}" : "{%s", knob->name);
        if (knob->group == WW_KNOBS_LAUNCH && space->axes[i].count > 1 && !strstr(command, name)) {
            return ww_fail(error,
                           "--measure: %s is varied, but the command has no {%s}, so it would time "
                           "the same thing again; add it, or fix the knob with --set",
                           knob->name, knob->name);
        }
    }
    return true;
}

static void print_filled(FILE *stream, const char *word, const ww_point *point)
{
    while (*word) {
        char name[WW_VALUE_BYTES];
        const size_t length = placeholder_at(word, name);
        if (length == 0) {
            fputc(*word++, stream);
            continue;
        }
        word += length;
        const int threads = point->prediction.needs.threads;
        ww_error unused;
        const ww_knob *knob = ww_knob_find(name, &unused);
        if (!knob) {
            fprintf(stream, "%d", threads / ww_block_width(point->launch, &point->scenario.config));
        } else if (strcmp(name, "block") == 0) {
            fprintf(stream, "%d", threads);
        } else {
            ww_format_knob(point, knob, name);
            fputs(name, stream);
        }
    }
}

static char **filled_words(const char *command, const ww_point *point)
{
    char **words = buildargv(command);
    for (char **word = words; word && *word; word++) {
        char *filled = NULL;
        size_t bytes = 0;
        FILE *stream = open_memstream(&filled, &bytes);
        if (!stream) {
            freeargv(words);
            return NULL;
        }
        print_filled(stream, *word, point);
        fclose(stream);
        free(*word);
        *word = filled;
    }
    return words;
}

static const char *last_line(char *text)
{
    char *end = text + strlen(text);
    while (end > text && strchr(" \t\r\n", end[-1])) {
        *--end = '\0';
    }
    const char *line_break = strrchr(text, '\n');
    return line_break ? line_break + 1 : text;
}

static bool time_in(ww_process_result *result, const char *program, double *time_us,
                    ww_error *error)
{
    if (result->status != 0) {
        return ww_fail(error, "%s ended with status %d: %s", program, result->status,
                       last_line(result->errors));
    }
    const char *line = last_line(result->output);
    return (ww_parse_quantity(line, "us", time_us, error) && *time_us > 0 && isfinite(*time_us)) ||
           ww_fail(error,
                   "the last line from %s is '%s'; it must be a time alone, such as '812.5' "
                   "(microseconds) or '0.81 ms'",
                   program, line);
}

bool ww_time_point(const char *command, const ww_point *point, double *time_us, ww_error *error)
{
    char **words = filled_words(command, point);
    ww_process_result result;
    bool ok =
        ((words && words[0] && words[0][0]) || ww_fail(error, "--measure names no program")) &&
        ww_run_process(&(ww_process){.argv = (const char *const *)words}, &result, error);
    if (ok) {
        ok = time_in(&result, words[0], time_us, error);
        ww_process_result_free(&result);
    }
    freeargv(words);
    return ok;
}
