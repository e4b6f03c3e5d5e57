#include "explore/tune/problem.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/io/input.h"
#include "explore/space/axis.h"

enum { NAME_BYTES = 64, MOST_VALUES = UINT16_MAX };

const char *ww_macro_name(const char *name)
{
    const size_t length = strlen(WW_MACRO_PREFIX);
    return strncmp(name, WW_MACRO_PREFIX, length) == 0 ? name + length : NULL;
}

json_t *ww_macro_text(const json_t *value)
{
    if (json_is_string(value)) {
        return json_copy((json_t *)value);
    }
    if (json_is_number(value) || json_is_boolean(value)) {
        return json_sprintf("%.15g", json_number_value(value) + json_is_true(value));
    }
    return NULL;
}

static json_t *made(json_t **place, json_t *(*make)(void))
{
    return *place = *place ? *place : make();
}

bool ww_check_macro_name(const char *name, ww_error *error)
{
    static const char letters[] = "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    const size_t most = NAME_BYTES - sizeof WW_MACRO_PREFIX;
    return (*name > '9' && !name[strspn(name, letters)] && strlen(name) <= most) ||
           ww_fail(error, "'%.200s' is no macro's name, which has up to %zu letters, digits and _",
                   name, most);
}

static bool split(const char *assignment, char name[NAME_BYTES], const char **value,
                  ww_error *error)
{
    int used = 0;
    if (sscanf(assignment, " %63[^= \t] = %n", name, &used) != 1 || !used || !assignment[used]) {
        return ww_fail(error, "'%.200s' is not of the form NAME=VALUE, as in macro.TILE=1,2,4",
                       assignment);
    }
    *value = assignment + used;
    const char *macro = ww_macro_name(name);
    for (char *letter = name; !macro && *letter; letter++) {
        *letter = (char)tolower((unsigned char)*letter);
    }
    return !macro || ww_check_macro_name(macro, error);
}

static bool put(json_t *object, const char *name, const char *text, ww_error *error)
{
    return json_object_set_new(object, name, json_string_nocheck(text)) == 0 ||
           ww_fail(error, "'%.200s' is not UTF-8", name);
}

bool ww_problem_add_value(ww_problem *problem, const char *name, const char *value, ww_error *error)
{
    if (!ww_check_macro_name(name, error)) {
        return false;
    }
    char key[NAME_BYTES];
    snprintf(key, sizeof key, WW_MACRO_PREFIX "%s", name);
    json_t *values = json_object_get(made(&problem->axes, json_object), key);
    if (!values) {
        json_object_set_new(problem->axes, key, values = json_array());
    }
    for (size_t i = 0; i < json_array_size(values); i++) {
        if (strcmp(json_string_value(json_array_get(values, i)), value) == 0) {
            return true;
        }
    }
    if (json_array_size(values) == MOST_VALUES) {
        return ww_fail(error, "%s has over %d values; give a larger step", key, MOST_VALUES);
    }
    return json_array_append_new(values, json_string(value)) == 0 ||
           ww_fail(error, "a value of %s is not UTF-8", key);
}

static bool add_range(ww_problem *problem, const char *key, const char *range, ww_error *error)
{
    const ww_knob knob = {
        .name = key, .type = WW_KNOB_REAL, .unit = "", .low = -1e15, .high = 1e15};
    ww_axis axis;
    bool ok = ww_axis_parse(&knob, range, &axis, error) &&
              (axis.count <= MOST_VALUES ||
               ww_fail(error, "%s has over %d values; give a larger step", key, MOST_VALUES));
    for (size_t i = 0; ok && i < axis.count; i++) {
        char text[32];
        snprintf(text, sizeof text, "%.15g", axis.values[i].number);
        ok = axis.values[i].is_relative
                 ? ww_fail(error, "%s takes values, not factors", key)
                 : ww_problem_add_value(problem, ww_macro_name(key), text, error);
    }
    ww_axis_free(&axis);
    return ok;
}

// A value that is no range stays as typed: 1.0f, 0x10 and float are all the compiler's to read.
static bool add_values(ww_problem *problem, const char *key, const char *values, ww_error *error)
{
    char *copy = strdup(values);
    bool ok = copy || ww_fail(error, "out of memory");
    for (char *rest = copy; ok && rest;) {
        char *item = strsep(&rest, ",");
        item += strspn(item, " \t");
        for (size_t end = strlen(item); end > 0 && isspace((unsigned char)item[end - 1]);) {
            item[--end] = '\0';
        }
        const bool is_number = isdigit((unsigned char)item[*item == '-']);
        if (!*item || (is_number && (strpbrk(item, " ;") || strstr(item, "..")))) {
            ok = ww_fail(error, "%s: '%.200s' is not of the form a,b,c or first:last[:step]", key,
                         values);
        } else {
            ok = is_number && strchr(item, ':')
                     ? add_range(problem, key, item, error)
                     : ww_problem_add_value(problem, ww_macro_name(key), item, error);
        }
    }
    free(copy);
    return ok;
}

bool ww_problem_vary(ww_problem *problem, const char *assignment, ww_error *error)
{
    char name[NAME_BYTES];
    const char *values = NULL;
    if (!split(assignment, name, &values, error)) {
        return false;
    }
    if (json_object_get(made(&problem->axes, json_object), name)) {
        return ww_fail(error, "%s is varied twice; give all its values in one list", name);
    }
    return ww_macro_name(name) ? add_values(problem, name, values, error)
                               : put(problem->axes, name, values, error);
}

bool ww_problem_set(ww_problem *problem, const char *assignment, ww_error *error)
{
    char name[NAME_BYTES];
    const char *value = NULL;
    return split(assignment, name, &value, error) &&
           put(made(&problem->settings, json_object), name, value, error);
}

bool ww_problem_where(ww_problem *problem, const char *condition, ww_error *error)
{
    return json_array_append_new(made(&problem->conditions, json_array),
                                 json_string_nocheck(condition)) == 0 ||
           ww_fail(error, "out of memory");
}

bool ww_problem_list(ww_problem *problem, json_t *point, ww_error *error)
{
    json_t *texts = json_object();
    json_array_append_new(made(&problem->points, json_array), texts);
    const char *name = NULL;
    const json_t *value = NULL;
    json_object_foreach(point, name, value)
    {
        json_t *text = ww_macro_text(value);
        if (json_object_set_new(texts, name, text) != 0) {
            return ww_fail(error, "%.200s is neither a number nor text", name);
        }
        if (!ww_problem_add_value(problem, name, json_string_value(text), error)) {
            return false;
        }
    }
    return true;
}

void ww_problem_free(ww_problem *problem)
{
    json_decref(problem->axes);
    json_decref(problem->settings);
    json_decref(problem->conditions);
    json_decref(problem->points);
    json_decref(problem->file);
    *problem = (ww_problem){0};
}

// Kernel Tuner closes its cache only when it finishes.
static json_t *parse_unclosed(const char *text, size_t length)
{
    while (length > 0 && strchr(", \t\r\n", text[length - 1])) {
        length--;
    }
    char *closed = NULL;
    if (length > INT32_MAX || asprintf(&closed, "%.*s}}", (int)length, text) < 0) {
        return NULL;
    }
    json_t *document = json_loads(closed, JSON_DECODE_INT_AS_REAL, NULL);
    free(closed);
    if (json_object_get(document, "tune_params_keys")) {
        return document;
    }
    json_decref(document);
    return NULL;
}

// Python writes NaN and Infinity, which JSON lacks.
static void blank_non_numbers(char *text)
{
    static const char *const words[][2] = {{"NaN", "0.0"}, {"Infinity", "0       "}};
    bool is_quoted = false;
    for (char *at = text; *at; at += 1 + (at[0] == '\\' && at[1])) {
        is_quoted ^= *at == '"';
        for (size_t i = 0; !is_quoted && i < WW_LENGTH(words); i++) {
            if (strncmp(at, words[i][0], strlen(words[i][0])) == 0) {
                memcpy(at, words[i][1], strlen(words[i][1]));
            }
        }
    }
}

json_t *ww_read_json(const char *path, ww_error *error)
{
    ww_input input;
    json_t *document = NULL;
    if (ww_input_open(&input, path, path, error) && ww_input_hold_all(&input, error)) {
        char *text = input.buffer + input.start;
        const size_t length = input.end - input.start;
        blank_non_numbers(text);
        json_error_t fault;
        document = json_loadb(text, length, JSON_DECODE_INT_AS_REAL, &fault);
        if (!document && !(document = parse_unclosed(text, length))) {
            ww_error_set(error, "it is not JSON: %s", fault.text);
            ww_error_locate(error, path, fault.line);
        }
    }
    ww_input_close(&input);
    return document;
}
