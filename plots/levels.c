#include "plots/levels.h"

#include <stdio.h>
#include <string.h>

#include "data/io/values.h"
#include "plots/scale.h"

// Names that are the same each get what tells them apart: the file, else the ID, else the place.
static void tell_launches_apart(const ww_slice *slice, ww_levels *levels)
{
    static const char *const marks[] = {"file", "launch", WW_LAUNCHES};
    for (size_t mark = 0; mark < WW_LENGTH(marks); mark++) {
        json_t *seen = ww_slice_keep(slice, json_object());
        for (size_t pass = 0; levels->count > 0 && pass < 2 * levels->count; pass++) {
            const size_t i = pass % levels->count;
            const char *name = ww_level_name(levels, i);
            const char *own =
                basename(ww_value_text(slice, marks[mark], json_array_get(levels->rows, i)));
            const json_t *first = json_object_get(seen, name);
            if (pass >= levels->count && json_is_true(first)) {
                const int tail = ww_max_int((int)strlen(own) - 20, 0);
                json_array_set_new(levels->names, i,
                                   json_string_nocheck(ww_pooled(slice->pool,
                                                                 mark   ? "%s #%s"
                                                                 : tail ? "%s, ...%s"
                                                                        : "%s, %s",
                                                                 name, own + tail)));
            } else if (!first) {
                json_object_set_new_nocheck(seen, name, json_string_nocheck(own));
            } else if (json_is_string(first) && strcmp(json_string_value(first), own) != 0) {
                json_object_set_nocheck(seen, name, json_true());
            }
        }
    }
}

static const char *place_key(const json_t *value, char *buffer, size_t bytes)
{
    snprintf(buffer, bytes, "%a", json_is_number(value) ? json_number_value(value) : WW_UNKNOWN);
    return json_is_string(value) ? json_string_value(value) : buffer;
}

size_t ww_level_of(const ww_levels *levels, const json_t *row)
{
    if (!levels->column) {
        return 0;
    }
    char key[32];
    return (size_t)ww_integer_at(levels->places,
                                 place_key(json_object_get(row, levels->column), key, sizeof key));
}

double ww_level_value(const ww_levels *levels, size_t level)
{
    return ww_real_at(json_array_get(levels->rows, level), levels->column);
}

const char *ww_level_name(const ww_levels *levels, size_t level)
{
    const char *name = json_string_value(json_array_get(levels->names, level));
    return name ? name : "";
}

static const char *kernel_at(const ww_levels *levels, size_t level)
{
    return ww_text_at(json_array_get(levels->rows, level), "kernel");
}

// The function's own name, without scope or template arguments.
static const char *bare_name(const ww_slice *slice, const char *kernel, size_t characters)
{
    enum { WHOLE = 100 };
    const char *name = slice->request->shorten(slice->pool, kernel, WHOLE);
    const char *bracket = strchr(name, '<');
    const bool is_template = bracket && bracket > name && bracket[-1] != ':' &&
                             (name[strlen(name) - 1] == '>' || strstr(bracket, "..."));
    name = is_template ? ww_pooled(slice->pool, "%.*s", (int)(bracket - name), name) : name;
    for (const char *scope = NULL; (scope = strstr(name, "::")) && scope[2];) {
        name = scope + 2;
    }
    return slice->request->shorten(slice->pool, name, characters);
}

// Only kernels that would be confused keep more than their bare names.
static void name_launches(const ww_slice *slice, size_t characters, ww_levels *levels)
{
    json_t *owners = ww_slice_keep(slice, json_object());
    for (size_t pass = 0; levels->count > 0 && pass < 2 * levels->count; pass++) {
        const char *kernel = kernel_at(levels, pass % levels->count);
        const char *name = bare_name(slice, kernel, characters);
        const json_t *owner = json_object_get(owners, name);
        if (pass >= levels->count) {
            name = json_is_true(owner) ? slice->request->shorten(slice->pool, kernel, characters)
                                       : name;
            json_array_append_new(levels->names, json_string_nocheck(name));
        } else if (!owner ||
                   (json_is_string(owner) && strcmp(json_string_value(owner), kernel) != 0)) {
            json_object_set_new_nocheck(owners, name,
                                        owner ? json_true() : json_string_nocheck(kernel));
        }
    }
    tell_launches_apart(slice, levels);
}

// Whether a user means this level: by its name on the figure, or by its value as --fix takes it.
static bool is_called(const ww_slice *slice, const ww_levels *levels, size_t level,
                      const char *typed)
{
    const json_t *row = json_array_get(levels->rows, level);
    const char *column = levels->column;
    const double stored = ww_real_at(row, column);
    double value = 0;
    ww_error unused;
    if (strcmp(column, WW_LAUNCHES) == 0) {
        return strcmp(typed, kernel_at(levels, level)) == 0 ||
               strcasecmp(typed, ww_level_name(levels, level)) == 0 ||
               strcmp(typed, bare_name(slice, kernel_at(levels, level), strlen(typed) + 4)) == 0;
    }
    if (ww_has_role(slice, column, "factor")) {
        return strcasecmp(typed, ww_pooled(slice->pool, "%gx", stored)) == 0;
    }
    return strcasecmp(typed, ww_value_text(slice, column, row)) == 0 ||
           (ww_known(stored) &&
            (strcasecmp(typed, ww_setting_text(slice, column, row)) == 0 ||
             strcasecmp(typed, ww_value_in_words(slice, column, row)) == 0 ||
             (ww_parse_quantity(typed, ww_unit_of(slice, column), &value, &unused) &&
              fabs(value - stored) <= 1e-6 * fabs(stored))));
}

static const char *label_of(const ww_slice *slice, const ww_levels *levels, size_t level)
{
    for (int i = slice->request->labels.count - 1; i >= 0; i--) {
        const char *label = slice->request->labels.of[i];
        const char *old = ww_pooled(slice->pool, "%.*s", (int)strcspn(label, "="), label);
        if (is_called(slice, levels, level, old)) {
            return ww_label_for(slice, old);
        }
    }
    return NULL;
}

static void move_level(ww_levels *levels, size_t from, size_t to)
{
    json_t *const lists[] = {levels->rows, levels->names};
    for (size_t i = 0; from > to && i < WW_LENGTH(lists); i++) {
        json_array_insert(lists[i], to, json_array_get(lists[i], from));
        json_array_remove(lists[i], from + 1);
        levels->is_reordered = true;
    }
}

// A value that --fix has left out is no mistake, so one that is not found is only a warning.
static void apply_order(const ww_slice *slice, const char *order, ww_levels *levels)
{
    const char *knob = ww_pooled(slice->pool, "%.*s", (int)strcspn(order, "= "), order);
    const char *column = ww_slice_column(slice, knob, NULL);
    if (!column || strcmp(column, levels->column) != 0) {
        return;
    }
    const json_t *items = ww_split_list(slice, strchr(order, '=') + 1);
    size_t placed = 0;
    for (size_t item = 0; item < json_array_size(items); item++) {
        const char *typed = json_string_value(json_array_get(items, item));
        for (size_t level = placed; level < levels->count; level++) {
            if (is_called(slice, levels, level, typed)) {
                move_level(levels, level, placed++);
                json_object_set_new_nocheck(
                    slice->words_used, ww_pooled(slice->pool, "%s=%s", column, typed), json_true());
            }
        }
    }
}

static void index_places(const ww_slice *slice, ww_levels *levels)
{
    levels->places = ww_slice_keep(slice, json_object());
    for (size_t i = 0; i < levels->count; i++) {
        char key[32];
        const json_t *value = json_object_get(json_array_get(levels->rows, i), levels->column);
        json_object_set_new_nocheck(levels->places, place_key(value, key, sizeof key),
                                    json_integer((json_int_t)i));
    }
}

static bool plain_levels(const ww_slice *slice, const char *column, size_t characters,
                         ww_levels *levels)
{
    const bool is_launches = strcmp(column, WW_LAUNCHES) == 0;
    *levels = (ww_levels){.column = column, .is_numeric = !is_launches};
    levels->rows = ww_slice_select(
        slice,
        "SELECT \"%w\"%s %s GROUP BY 1 ORDER BY iif(typeof(\"%w\") = 'text', min(%s), \"%w\")",
        column, is_launches ? ", kernel, launch, file" : "", slice->from, column, slice->order,
        column);
    levels->count = json_array_size(levels->rows);
    levels->names = ww_slice_keep(slice, json_array());
    levels->quantity = ww_quantity_of(slice, column, ww_level_value(levels, levels->count - 1));
    for (size_t i = 0; !is_launches && i < levels->count; i++) {
        const json_t *row = json_array_get(levels->rows, i);
        const double shown = ww_shown(&levels->quantity, row);
        levels->is_numeric &= ww_known(shown);
        json_array_append_new(levels->names,
                              json_string_nocheck(ww_known(shown)
                                                      ? ww_tick_text(slice->pool, shown)
                                                      : ww_value_text(slice, column, row)));
    }
    if (is_launches) {
        name_launches(slice, characters, levels);
    }
    return levels->rows != NULL;
}

static bool single_levels(const ww_slice *slice, const char *column, size_t characters,
                          ww_levels *levels)
{
    if (!plain_levels(slice, column, characters, levels)) {
        return false;
    }
    for (int i = 0; i < slice->request->orders.count; i++) {
        apply_order(slice, slice->request->orders.of[i], levels);
    }
    for (size_t i = 0; i < levels->count; i++) {
        const char *label = label_of(slice, levels, i);
        if (label) {
            json_array_set_new(levels->names, i, json_string_nocheck(label));
        }
    }
    index_places(slice, levels);
    return true;
}

// The pairs that have rows, with the second column changing fastest.
static bool pair_levels(const ww_slice *slice, const char *column, size_t characters,
                        ww_levels *levels)
{
    ww_levels parts[2];
    if (!single_levels(slice, ww_pair_part(slice, column, 0), characters, &parts[0]) ||
        !single_levels(slice, ww_pair_part(slice, column, 1), characters, &parts[1])) {
        return false;
    }
    const json_t *pairs = ww_slice_select(slice, "SELECT \"%w\", \"%w\", \"%w\" %s GROUP BY 1",
                                          column, parts[0].column, parts[1].column, slice->from);
    *levels = (ww_levels){.column = column,
                          .count = json_array_size(pairs),
                          .quantity = ww_quantity_of(slice, column, 0),
                          .rows = ww_slice_keep(slice, json_array()),
                          .names = ww_slice_keep(slice, json_array())};
    for (size_t i = 0; i < levels->count; i++) {
        json_t *row = json_array_get(pairs, i);
        const size_t own[] = {ww_level_of(&parts[0], row), ww_level_of(&parts[1], row)};
        size_t place = i;
        for (; place > 0; place--) {
            const json_t *before = json_array_get(levels->rows, place - 1);
            if (ww_level_of(&parts[0], before) * parts[1].count + ww_level_of(&parts[1], before) <
                own[0] * parts[1].count + own[1]) {
                break;
            }
        }
        json_array_insert(levels->rows, place, row);
        json_array_insert_new(levels->names, place,
                              json_string_nocheck(ww_pooled(
                                  slice->pool, "%s, %s", ww_level_title(slice, &parts[0], own[0]),
                                  ww_level_title(slice, &parts[1], own[1]))));
    }
    index_places(slice, levels);
    return pairs != NULL;
}

bool ww_levels_of(const ww_slice *slice, const char *column, size_t characters, ww_levels *levels)
{
    *levels = (ww_levels){.count = 1};
    return !column || (ww_pair_part(slice, column, 0) ? pair_levels : single_levels)(
                          slice, column, characters, levels);
}

const char *ww_level_title(const ww_slice *slice, const ww_levels *levels, size_t level)
{
    return levels->is_numeric && !label_of(slice, levels, level)
               ? ww_setting_text(slice, levels->column, json_array_get(levels->rows, level))
               : ww_level_name(levels, level);
}

const char *ww_some_values(const ww_slice *slice, const char *column)
{
    enum { SHOWN = 8 };
    ww_levels levels;
    const char *list = "";
    const size_t count = plain_levels(slice, column, 40, &levels) ? levels.count : 0;
    for (size_t i = 0; i < count; i++) {
        if (i < SHOWN - 1 || i == count - 1) {
            list = ww_pooled(slice->pool, "%s%s%s", list,
                             i == 0       ? ""
                             : i >= SHOWN ? ", ..., "
                                          : ", ",
                             strcmp(column, WW_LAUNCHES) == 0
                                 ? ww_level_name(&levels, i)
                                 : ww_value_text(slice, column, json_array_get(levels.rows, i)));
        }
    }
    return list;
}
