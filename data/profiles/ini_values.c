#include "data/profiles/ini_values.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "data/io/demangle.h"
#include "data/io/values.h"

static const double most_in_a_list = 1e30;

static bool is_in_range(const ww_field *field, double value, ww_error *error)
{
    if (value >= field->least && value <= field->most) {
        return true;
    }
    if (strcmp(field->unit, "share") == 0 && field->most == 1) {
        return ww_fail(error, "%.10g is not a share; write 0 to 1, or add a %% sign", value);
    }
    bool is_low = value < field->least;
    return ww_fail(error, "%.10g is out of range; give at %s %.10g%s%s", value,
                   is_low ? "least" : "most", is_low ? field->least : field->most,
                   *field->unit ? " " : "", field->unit);
}

static bool parse_number(const ww_field *field, const char *text, double *value, ww_error *error)
{
    if (strcmp(field->unit, "yes or no") == 0) {
        const ww_knob yes_or_no = {
            .name = "the value", .type = WW_KNOB_BOOL, .unit = "", .high = 1};
        return ww_parse_knob_value(&yes_or_no, text, value, error);
    }
    if (strcmp(field->key, "cluster") == 0) {
        const ww_knob size_or_shape = {.name = "cluster", .unit = field->unit, .high = field->most};
        return ww_parse_knob_value(&size_or_shape, text, value, error);
    }
    if (!ww_parse_quantity(text, field->unit, value, error) || !is_in_range(field, *value, error)) {
        return false;
    }
    bool may_be_fraction = field->type == WW_FIELD_REAL || field->type == WW_FIELD_CAPABILITY;
    return may_be_fraction || *value == floor(*value) ||
           ww_fail(error, "'%s' is not a whole number; leave out any thousands separator", text);
}

static bool set_shape(const ww_field *field, const char *text, ww_launch *launch, ww_error *error)
{
    long long shape[3];
    if (!ww_parse_shape(text, shape, error) ||
        !is_in_range(field, (double)(shape[0] * shape[1] * shape[2]), error)) {
        return false;
    }
    if (field->type != WW_FIELD_BLOCK) {
        const long long blocks = shape[0] * shape[1] * shape[2];
        // A bare count may stand for a grid of any shape.
        const bool is_shape = field->type == WW_FIELD_GRID_SHAPE || blocks > shape[0];
        for (int axis = 0; is_shape && axis < 3; axis++) {
            launch->grid_shape[axis] = shape[axis] <= INT_MAX ? (int)shape[axis] : 0;
        }
        launch->grid_blocks = field->type == WW_FIELD_GRID ? blocks : launch->grid_blocks;
        return true;
    }
    launch->block_threads = (int)(shape[0] * shape[1] * shape[2]);
    for (int axis = 0; axis < 3; axis++) {
        launch->block_shape[axis] = (int)shape[axis];
    }
    return true;
}

static bool set_number(const ww_field *field, double value, ww_profile *profile, ww_error *error)
{
    void *place = (char *)profile + field->offset;
    switch (field->type) {
    case WW_FIELD_FORMAT:
        return value <= WW_PROFILE_FORMAT ||
               ww_fail(error, "%.0f is newer than this warpwise reads (%d); upgrade it", value,
                       WW_PROFILE_FORMAT);
    case WW_FIELD_CAPABILITY:
        profile->device.cc_major = (int)lround(10 * value) / 10;
        profile->device.cc_minor = (int)lround(10 * value) % 10;
        return true;
    case WW_FIELD_SWITCH:
        *(bool *)place = value != 0;
        return true;
    case WW_FIELD_INT:
        *(int *)place = (int)value;
        return true;
    default:
        *(double *)place = value;
        return true;
    }
}

static bool set_list(const ww_field *field, const char *text, double *values, ww_error *error)
{
    ww_field each = *field;
    each.most = strcmp(field->unit, "share") == 0 ? 1 : most_in_a_list;
    char number[64];
    int count = 0;
    for (int length = 0; count < field->most && sscanf(text, "%63s%n", number, &length) == 1;
         text += length) {
        if (!ww_parse_quantity(number, each.unit, &values[count], error) ||
            !is_in_range(&each, values[count++], error)) {
            return false;
        }
    }
    return (count == field->most && !text[strspn(text, " \t")]) ||
           ww_fail(error, "give %.0f number%s, parted by spaces, as 'warpwise import' does",
                   field->most, field->most > 1 ? "s" : "");
}

bool ww_set_ini_field(const ww_field *field, const char *text, ww_profile *profile, ww_error *error)
{
    void *place = (char *)profile + field->offset;
    double value;
    switch (field->type) {
    case WW_FIELD_STRING:
        *(char **)place = ww_demangle(text);
        return *(char **)place || ww_fail(error, "out of memory");
    case WW_FIELD_CHARS:
        if ((double)strlen(text) >= field->most) {
            return ww_fail(error, "it is longer than %.0f bytes; shorten it", field->most - 1);
        }
        memcpy(place, text, strlen(text) + 1);
        return true;
    case WW_FIELD_LIST:
        return set_list(field, text, place, error);
    case WW_FIELD_BLOCK:
    case WW_FIELD_GRID:
    case WW_FIELD_GRID_SHAPE:
        return set_shape(field, text, &profile->launch, error);
    default:
        return parse_number(field, text, &value, error) && set_number(field, value, profile, error);
    }
}
