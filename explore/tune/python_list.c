#include "explore/tune/python_list.h"

#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "data/io/expression.h"

enum { MOST_VALUES = UINT16_MAX, MOST_DEPTH = 8 };

// Ends the text at the first `mark` outside brackets and quotes, and gives what follows; or NULL.
static char *cut(char *text, const char *mark)
{
    int depth = 0;
    char quote = '\0';
    for (char *at = text; *at; at++) {
        if (quote || *at == '\'' || *at == '"') {
            quote = (char)(!quote ? *at : *at == quote ? '\0' : quote);
        } else if (depth == 0 && strncmp(at, mark, strlen(mark)) == 0) {
            *at = '\0';
            return at + strlen(mark);
        } else {
            depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
        }
    }
    return NULL;
}

static char *trimmed(char *text)
{
    text += strspn(text, " \t\r\n");
    for (size_t end = strlen(text); end > 0 && isspace((unsigned char)text[end - 1]);) {
        text[--end] = '\0';
    }
    return text;
}

// What lies between the two, or NULL where the text does not start and end so.
static char *inside(char *text, const char *start, char end)
{
    const size_t length = strlen(text);
    if (length <= strlen(start) || strncmp(text, start, strlen(start)) != 0 ||
        text[length - 1] != end) {
        return NULL;
    }
    text[length - 1] = '\0';
    return text + strlen(start);
}

static bool resolve(const char *name, int compared_slot, ww_meaning *meaning, void *variable,
                    ww_error *error)
{
    (void)compared_slot;
    meaning->slot = 0;
    return (variable && strcmp(name, variable) == 0) || ww_fail(error, "'%s' has no value", name);
}

static bool number_of(const char *text, char *variable, double at, double *number, ww_error *error)
{
    ww_expression expression;
    if (!ww_expression_parse(text, &(ww_vocabulary){resolve, variable, "a name", true}, &expression,
                             error)) {
        return false;
    }
    *number = ww_expression_value(&expression, ww_slot_in_array, &at);
    ww_expression_free(&expression);
    return isfinite(*number) || ww_fail(error, "'%.200s' has no value", text);
}

static bool append(json_t *values, json_t *value, ww_error *error)
{
    return (json_array_append_new(values, value) == 0 && json_array_size(values) <= MOST_VALUES) ||
           ww_fail(error, "there are over %d values", MOST_VALUES);
}

static bool append_range(char *arguments, json_t *values, ww_error *error)
{
    double numbers[3] = {0, 0, 1};
    int count = 0;
    bool ok = true;
    for (char *next = NULL; ok && arguments && count < 3; arguments = next) {
        next = cut(arguments, ",");
        ok = number_of(arguments, NULL, 0, &numbers[count++], error);
    }
    const double first = count == 1 ? 0 : numbers[0];
    const double steps = (numbers[count > 1] - first) / numbers[2];
    for (int i = 0; ok && i < steps; i++) {
        ok = append(values, json_real(first + i * numbers[2]), error);
    }
    return ok;
}

static bool append_items(char *items, json_t *values, ww_error *error)
{
    bool ok = true;
    for (char *next = NULL; ok && items && *(items = trimmed(items)); items = next) {
        next = cut(items, ",");
        items = trimmed(items);
        const char *text = *items == '"' ? inside(items, "\"", '"') : inside(items, "'", '\'');
        const bool is_truth = strcmp(items, "true") == 0 || strcmp(items, "false") == 0;
        double number = *items == 't';
        ok = (text || is_truth || number_of(items, NULL, 0, &number, error)) &&
             append(values, text ? json_string(text) : json_real(number), error);
    }
    return ok;
}

static bool append_lists(char *text, int depth, json_t *values, ww_error *error);

static bool append_comprehension(const char *item, char *variable, int depth, json_t *values,
                                 ww_error *error)
{
    char *list = cut(variable, " in ");
    const char *condition = list ? cut(list, " if ") : NULL;
    variable = trimmed(variable);
    json_t *sources = json_array();
    bool ok = list ? append_lists(list, depth, sources, error) : ww_fail(error, "'in' is missing");
    for (size_t i = 0; ok && i < json_array_size(sources); i++) {
        const double at = json_number_value(json_array_get(sources, i));
        double holds = 1;
        double number = 0;
        ok = (!condition || number_of(condition, variable, at, &holds, error)) &&
             (holds == 0 || (number_of(item, variable, at, &number, error) &&
                             append(values, json_real(number), error)));
    }
    json_decref(sources);
    return ok;
}

static bool append_lists(char *text, int depth, json_t *values, ww_error *error)
{
    bool ok = depth < MOST_DEPTH || ww_fail(error, "it nests over %d deep", MOST_DEPTH);
    for (char *next = NULL; ok && text; text = next) {
        next = cut(text, "+");
        text = trimmed(text);
        char *inner = NULL;
        if ((inner = inside(text, "list(", ')'))) {
            ok = append_lists(inner, depth + 1, values, error);
        } else if ((inner = inside(text, "range(", ')'))) {
            ok = append_range(inner, values, error);
        } else if ((inner = inside(text, "[", ']')) || (inner = inside(text, "(", ')'))) {
            char *variable = cut(inner, " for ");
            ok = variable ? append_comprehension(inner, variable, depth + 1, values, error)
                          : append_items(inner, values, error);
        } else {
            ok = ww_fail(error, "'%.200s' is no list or range; write the values out, as in [1, 2]",
                         text);
        }
    }
    return ok;
}

bool ww_parse_python_list(const char *text, json_t *values, ww_error *error)
{
    char *copy = strdup(text);
    const bool ok = copy ? append_lists(copy, 0, values, error) : ww_fail(error, "out of memory");
    free(copy);
    return ok;
}
