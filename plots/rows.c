#include "plots/rows.h"

#include <string.h>

#include "model/base/nearest.h"
#include "model/base/numbers.h"

json_t *ww_slice_keep(const ww_slice *slice, json_t *value)
{
    return json_array_append_new(slice->pool, value) == 0 ? value : NULL;
}

double ww_real_at(const json_t *row, const char *column)
{
    const json_t *value = column ? json_object_get(row, column) : NULL;
    return json_is_number(value) ? json_number_value(value) : WW_UNKNOWN;
}

bool ww_slice_varies(const ww_slice *slice, const char *column)
{
    return column && json_object_get(slice->varied, column);
}

const char *ww_slice_column(const ww_slice *slice, const char *typed, const char *fallback)
{
    typed = typed ? typed : fallback;
    if (json_object_get(slice->columns, WW_LAUNCHES) &&
        (strcasecmp(typed, "kernel") == 0 || strcasecmp(typed, "launch") == 0)) {
        return WW_LAUNCHES;
    }
    ww_nearest nearest = ww_nearest_to(typed);
    const char *name = NULL;
    const json_t *column = NULL;
    json_object_foreach(slice->columns, name, column)
    {
        if (strcasecmp(name, typed) == 0) {
            return name;
        }
        if (!strchr(typed, '.') || strcmp(name, "gpu") != 0) {
            ww_nearest_offer(&nearest, name);
        }
    }
    ww_error_set(slice->error, "there is no column '%s'; the nearest is '%s'", typed, nearest.name);
    return NULL;
}

bool ww_has_role(const ww_slice *slice, const char *column, const char *role)
{
    return column && strcmp(ww_text_at(json_object_get(slice->columns, column), "role"), role) == 0;
}

const char *ww_pair_part(const ww_slice *slice, const char *column, size_t part)
{
    const json_t *about = column ? json_object_get(slice->columns, column) : NULL;
    return json_string_value(json_array_get(json_object_get(about, "parts"), part));
}

json_t *ww_split_list(const ww_slice *slice, const char *text)
{
    json_t *items = ww_slice_keep(slice, json_array());
    for (bool has_more = true; has_more; text++) {
        text += strspn(text, " ");
        size_t bytes = strcspn(text, ",");
        const char *end = text + bytes;
        while (bytes > 0 && text[bytes - 1] == ' ') {
            bytes--;
        }
        json_array_append_new(items, json_stringn_nocheck(text, bytes));
        has_more = *end != '\0';
        text = end;
    }
    return items;
}
