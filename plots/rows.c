#include "plots/rows.h"

#include <string.h>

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
