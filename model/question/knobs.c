#include "model/question/knobs.h"

#include <string.h>
#include <strings.h>

#include "model/base/nearest.h"
#include "model/base/numbers.h"

#define TYPE_OF(place)                                                                             \
    _Generic(((ww_scenario *)0)->place, int                                                        \
             : WW_KNOB_INT, int64_t                                                                \
             : WW_KNOB_INT64, double                                                               \
             : WW_KNOB_REAL, bool                                                                  \
             : WW_KNOB_BOOL)
#define KNOB(name, group, place, unit, low, high, help)                                            \
    {name, group, TYPE_OF(place), offsetof(ww_scenario, place), unit, low, high, help, NULL},
#define LISTED_KNOB(name, group, place, help, names)                                               \
    {name,                                                                                         \
     group,                                                                                        \
     WW_KNOB_CHOICE,                                                                               \
     offsetof(ww_scenario, place),                                                                 \
     "",                                                                                           \
     0,                                                                                            \
     (double)sizeof(names) / sizeof(const char *) - 2,                                             \
     help,                                                                                         \
     names},
#define CHOICE_KNOB(name, group, place, help, ...)                                                 \
    LISTED_KNOB(name, group, place, help, ((const char *const[]){__VA_ARGS__, NULL}))
#define WHOLE_GPU_KNOB(name, help) {name, WW_KNOBS_GPU, WW_KNOB_GPU, 0, "", 0, 0, help, NULL},
#define FIRST_OF(first, ...) first
#define GPU_KNOB(field, unit, low, high, ...)                                                      \
    KNOB("gpu." #field, WW_KNOBS_GPU, gpu.field, unit, low, high, FIRST_OF(__VA_ARGS__, ))
#define WW_CONSTANT(field, unit, low, high, help)                                                  \
    KNOB("model." #field, WW_KNOBS_MODEL, gpu.fitted.field, unit, low, high, help)

const ww_knob ww_knobs[] = {
#include "model/question/knobs_launch.def"

#include "model/question/knobs_policy.def"

#include "model/question/knobs_gpu.def"

#include "model/machine/constants.def"
};

const size_t ww_knob_count = WW_LENGTH(ww_knobs);

const ww_knob *ww_knob_find(const char *name, ww_error *error)
{
    for (size_t i = 0; i < ww_knob_count; i++) {
        if (strcasecmp(ww_knobs[i].name, name) == 0) {
            return &ww_knobs[i];
        }
    }
    ww_nearest nearest = ww_nearest_to(name);
    for (size_t i = 0; i < ww_knob_count; i++) {
        ww_nearest_offer(&nearest, ww_knobs[i].name);
    }
    ww_error_set(error, "unknown knob '%s'; the nearest is '%s', and 'warpwise knobs' lists all",
                 name, nearest.name);
    return NULL;
}

bool ww_knob_check(const ww_knob *knob, double value, ww_error *error)
{
    if (!(value >= knob->low && value <= knob->high)) {
        return ww_fail(error, "%s = %.12g is out of range; give %.12g to %.12g%s%s", knob->name,
                       value, knob->low, knob->high, knob->unit[0] ? " " : "", knob->unit);
    }
    if (knob->type != WW_KNOB_REAL && value != floor(value)) {
        return ww_fail(error, "%s = %.12g is not a whole number", knob->name, value);
    }
    return true;
}

void ww_knob_set(const ww_knob *knob, ww_scenario *scenario, double value)
{
    void *place = (char *)scenario + knob->offset;
    switch (knob->type) {
    case WW_KNOB_INT:
    case WW_KNOB_CHOICE:
        *(int *)place = (int)value;
        break;
    case WW_KNOB_INT64:
        *(int64_t *)place = (int64_t)value;
        break;
    case WW_KNOB_REAL:
        *(double *)place = value;
        break;
    case WW_KNOB_BOOL:
        *(bool *)place = value != 0;
        break;
    case WW_KNOB_GPU:
        break;
    }
}

double ww_knob_get(const ww_knob *knob, const ww_scenario *scenario)
{
    const void *place = (const char *)scenario + knob->offset;
    switch (knob->type) {
    case WW_KNOB_INT:
    case WW_KNOB_CHOICE:
        return *(const int *)place == WW_UNSET ? WW_UNKNOWN : *(const int *)place;
    case WW_KNOB_INT64:
        return *(const int64_t *)place == WW_UNSET ? WW_UNKNOWN : (double)*(const int64_t *)place;
    case WW_KNOB_REAL:
        return *(const double *)place;
    case WW_KNOB_BOOL:
        return *(const bool *)place;
    case WW_KNOB_GPU:
        break;
    }
    return WW_UNKNOWN;
}
