#include "explore/space/axis.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "data/io/values.h"
#include "data/profiles/gpu_resolve.h"
#include "model/base/numbers.h"

// Repeats are looked for among this many values, which is more than anyone types.
enum { REPEAT_WINDOW = 1024 };

static char *trimmed(char *text)
{
    while (isspace((unsigned char)*text)) {
        text++;
    }
    for (char *end = text + strlen(text); end > text && isspace((unsigned char)end[-1]); end--) {
        end[-1] = '\0';
    }
    return text;
}

// Like strsep at a comma, but a shape such as (32, 8, 1) stays whole.
static char *next_item(char **rest)
{
    char *item = *rest;
    int depth = 0;
    for (char *c = item; *c; c++) {
        depth += (*c == '(') - (*c == ')');
        if (*c == ',' && depth <= 0) {
            *c = '\0';
            *rest = c + 1;
            return trimmed(item);
        }
    }
    *rest = NULL;
    return trimmed(item);
}

static bool append(ww_axis *axis, ww_axis_value value, ww_error *error)
{
    for (size_t i = 0; axis->count < REPEAT_WINDOW && i < axis->count; i++) {
        const ww_axis_value *old = &axis->values[i];
        if (old->number == value.number && old->width == value.width && old->depth == value.depth &&
            old->is_relative == value.is_relative) {
            return true;
        }
    }
    if (axis->count >= WW_MAX_AXIS_VALUES) {
        return ww_fail(error, "%s has more than %d values; give a larger step", axis->knob->name,
                       WW_MAX_AXIS_VALUES);
    }
    if ((axis->count & (axis->count - 1)) == 0) {
        ww_axis_value *grown = reallocarray(axis->values, 2 * axis->count + 1, sizeof *grown);
        if (!grown) {
            return ww_fail(error, "out of memory");
        }
        axis->values = grown;
    }
    axis->values[axis->count++] = value;
    return true;
}

static bool append_gpu(ww_axis *axis, const char *name, ww_error *error)
{
    ww_gpu *grown = reallocarray(axis->gpus, axis->count + 1, sizeof *grown);
    if (!grown) {
        return ww_fail(error, "out of memory");
    }
    axis->gpus = grown;
    return ww_gpu_resolve(name, &grown[axis->count], error) &&
           append(axis, (ww_axis_value){.number = (double)axis->count, .width = WW_UNSET}, error);
}

// Takes the closing x off a factor such as 0.5x.
static bool strip_factor_mark(const ww_knob *knob, char *text)
{
    const size_t length = strlen(text);
    const bool is_factor = knob->type != WW_KNOB_CHOICE && knob->type != WW_KNOB_BOOL &&
                           length > 1 && tolower((unsigned char)text[length - 1]) == 'x' &&
                           !isalpha((unsigned char)text[length - 2]);
    if (is_factor) {
        text[length - 1] = '\0';
    }
    return is_factor;
}

static bool parse_value(const ww_knob *knob, char *text, ww_axis_value *value, ww_error *error)
{
    *value = (ww_axis_value){.width = WW_UNSET, .is_relative = strip_factor_mark(knob, text)};
    if (value->is_relative) {
        if (!ww_parse_quantity(text, "", &value->number, error)) {
            return false;
        }
        return (value->number > 0 && value->number <= 1e9) ||
               ww_fail(error, "%s = %sx is out of range; a factor is above 0 and at most 1e9",
                       knob->name, text);
    }
    if (!ww_parse_knob_value(knob, text, &value->number, error)) {
        return false;
    }
    long long shape[3];
    if (strcmp(knob->name, "block") == 0 && strpbrk(text, "xX,*\xc3") &&
        ww_parse_shape(text, shape, error)) {
        value->width = (int)shape[0];
        value->depth = (int)shape[2];
    }
    return true;
}

typedef struct range {
    ww_axis_value first;
    ww_axis_value last;
    double step;
    bool multiplies;
} range;

static bool parse_step(const ww_knob *knob, char *text, range *steps, ww_error *error)
{
    steps->multiplies = tolower((unsigned char)text[0]) == 'x' || text[0] == '*';
    if (!steps->multiplies && strip_factor_mark(knob, text) != steps->first.is_relative) {
        return ww_fail(error,
                       "%s: the step and the ends must be all factors (0.5x:2x:0.5x) or all "
                       "values; to double at each step, write first:last:x2",
                       knob->name);
    }
    const char *unit = steps->multiplies || steps->first.is_relative ? "" : knob->unit;
    if (!ww_parse_quantity(text + steps->multiplies, unit, &steps->step, error)) {
        return false;
    }
    return (isfinite(steps->step) && steps->step > (steps->multiplies ? 1 : 0)) ||
           ww_fail(error, "%s: the step '%s' never reaches the last value; it must be above %d",
                   knob->name, text, steps->multiplies);
}

static bool parse_range(const ww_knob *knob, char *text, range *steps, ww_error *error)
{
    char *first = trimmed(strsep(&text, ":"));
    char *last = trimmed(strsep(&text, ":"));
    if (!first[0] || !last[0] || (text && (strchr(text, ':') || !trimmed(text)[0]))) {
        return ww_fail(error, "%s: a range is first:last or first:last:step", knob->name);
    }
    *steps = (range){.step = 1};
    if (!parse_value(knob, first, &steps->first, error) ||
        !parse_value(knob, last, &steps->last, error)) {
        return false;
    }
    if (steps->first.width != WW_UNSET || steps->last.width != WW_UNSET) {
        return ww_fail(error, "%s: shapes have no range; list them, as in 32x4,32x8", knob->name);
    }
    if (steps->first.is_relative != steps->last.is_relative) {
        return ww_fail(error, "%s: a range's ends must both be factors (0.5x:2x) or both values",
                       knob->name);
    }
    if (steps->first.number > steps->last.number) {
        return ww_fail(error, "%s: the range runs backwards; write the lower end first",
                       knob->name);
    }
    return !text || parse_step(knob, trimmed(text), steps, error);
}

static bool append_range(ww_axis *axis, char *text, ww_error *error)
{
    range steps;
    if (!parse_range(axis->knob, text, &steps, error)) {
        return false;
    }
    const double first = steps.first.number;
    const double last = steps.last.number;
    if (steps.multiplies && first <= 0) {
        return ww_fail(error, "%s: a range that multiplies must start above 0", axis->knob->name);
    }
    // The slack keeps the last value of 0.1:0.3:0.1, which rounding would drop.
    const double span =
        steps.multiplies ? log(last / first) / log(steps.step) : (last - first) / steps.step;
    const double count = floor(span + 1e-9) + 1;
    if (!(count <= WW_MAX_AXIS_VALUES)) {
        return ww_fail(error, "%s has more than %d values; give a larger step", axis->knob->name,
                       WW_MAX_AXIS_VALUES);
    }
    for (int i = 0; i < (int)count; i++) {
        ww_axis_value value = steps.first;
        value.number = steps.multiplies ? first * pow(steps.step, i) : first + i * steps.step;
        value.number = ww_min(value.number, last);
        if (steps.multiplies && !value.is_relative && axis->knob->type != WW_KNOB_REAL) {
            value.number = round(value.number);
        }
        if (!(value.is_relative || ww_knob_check(axis->knob, value.number, error)) ||
            !append(axis, value, error)) {
            return false;
        }
    }
    return true;
}

static bool append_item(ww_axis *axis, char *item, bool follows_comma, ww_error *error)
{
    if (!item[0]) {
        return ww_fail(error, "%s: a value is missing in '%s'; give a,b,c or first:last[:step]",
                       axis->knob->name, axis->text);
    }
    if (axis->knob->type == WW_KNOB_GPU) {
        return append_gpu(axis, item, error);
    }
    if (follows_comma && item[0] == '0' && isdigit((unsigned char)item[1])) {
        return ww_fail(error,
                       "%s: in '%s', a comma separates values; write numbers without thousands "
                       "separators, and with a decimal point",
                       axis->knob->name, axis->text);
    }
    if (strchr(item, ':')) {
        return append_range(axis, item, error);
    }
    ww_axis_value value;
    return parse_value(axis->knob, item, &value, error) && append(axis, value, error);
}

// Whether two digits are parted as in 1,500, 24-255, 24..64, 32 64 or 24;32.
static bool has_parted_digits(const char *text)
{
    for (const char *at = text; *at; at++) {
        const size_t gap = strncmp(at + 1, "..", 2) == 0 ? 2 : strspn(at + 1, ",;- ");
        if (isdigit((unsigned char)*at) && gap > 0 && isdigit((unsigned char)at[1 + gap])) {
            return true;
        }
    }
    return false;
}

bool ww_axis_parse(const ww_knob *knob, const char *values, ww_axis *axis, ww_error *error)
{
    *axis = (ww_axis){.knob = knob, .text = strdup(values)};
    char *items = strdup(values);
    bool ok = (items && axis->text) || ww_fail(error, "out of memory");
    for (char *rest = items; ok && rest;) {
        const bool follows_comma = rest != items;
        ok = append_item(axis, next_item(&rest), follows_comma, error);
    }
    free(items);
    if (!ok && knob->type != WW_KNOB_GPU && axis->count == 0 && has_parted_digits(values)) {
        const ww_error cause = *error;
        ww_error_set(
            error,
            "%.1000s. In '%.200s', note that a list is a,b,c, a range is first:last[:step], and a "
            "number has a decimal point and no thousands separator",
            cause.message, values);
    }
    if (!ok) {
        ww_axis_free(axis);
    }
    return ok;
}

void ww_axis_free(ww_axis *axis)
{
    free(axis->text);
    free(axis->values);
    free(axis->gpus);
    *axis = (ww_axis){0};
}

double ww_axis_number(const ww_axis *axis, size_t place, double baseline)
{
    const ww_axis_value *value = &axis->values[place];
    if (!value->is_relative) {
        return value->number;
    }
    const double scaled = value->number * ww_or(baseline, 0);
    return ww_clamp(axis->knob->type == WW_KNOB_REAL ? scaled : round(scaled), axis->knob->low,
                    axis->knob->high);
}
