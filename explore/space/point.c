#include "explore/space/point.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "explore/space/reruns.h"

void ww_profiled_point(const ww_prepared_launch *launch, ww_point *point)
{
    *point = (ww_point){launch, {.gpu = launch->gpu}, launch->prepared.baseline};
    ww_config_init(&point->scenario.config);
}

void ww_baseline_point(const ww_space *space, const ww_prepared_launch *launch, ww_point *point)
{
    point->launch = launch;
    ww_space_baseline(space, launch, &point->scenario);
    ww_launch_evaluate(launch, &point->scenario, &point->prediction);
}

double ww_point_knob(const ww_point *point, const ww_knob *knob)
{
    return ww_knob_in_force(knob, point->launch, &point->scenario, &point->prediction);
}

static bool is_block(const ww_knob *knob)
{
    return knob->offset == offsetof(ww_scenario, config.block_threads);
}

static ww_block_text shape_text(const ww_point *point)
{
    return ww_block_text_of(ww_shape_of(point->launch, &point->scenario.config).block);
}

static bool has_other_shape(const ww_point *a, const ww_point *b)
{
    const ww_shape shapes[] = {ww_shape_of(a->launch, &a->scenario.config),
                               ww_shape_of(b->launch, &b->scenario.config)};
    return memcmp(shapes[0].block, shapes[1].block, sizeof shapes[0].block) != 0;
}

bool ww_knob_differs(const ww_knob *knob, const ww_point *point, const ww_point *baseline)
{
    if (knob->type == WW_KNOB_GPU) {
        return strcmp(point->scenario.gpu.name, baseline->scenario.gpu.name) != 0 ||
               strcmp(point->scenario.gpu.display_name, baseline->scenario.gpu.display_name) != 0;
    }
    if (knob->offset == offsetof(ww_scenario, config.regs_cap) &&
        point->prediction.needs.regs == baseline->prediction.needs.regs) {
        return ww_other_build(point->launch, &point->scenario) !=
               ww_other_build(baseline->launch, &baseline->scenario);
    }
    return ww_point_knob(point, knob) != ww_point_knob(baseline, knob) ||
           (is_block(knob) && has_other_shape(point, baseline));
}

void ww_format_knob(const ww_point *point, const ww_knob *knob, char text[WW_VALUE_BYTES])
{
    const double value = ww_point_knob(point, knob);
    if (knob->type == WW_KNOB_GPU) {
        snprintf(text, WW_VALUE_BYTES, "%s", point->scenario.gpu.name);
    } else if (!ww_known(value)) {
        snprintf(text, WW_VALUE_BYTES, "-");
    } else if (knob->choices) {
        snprintf(text, WW_VALUE_BYTES, "%s", knob->choices[(int)value]);
    } else if (is_block(knob)) {
        snprintf(text, WW_VALUE_BYTES, "%s", shape_text(point).text);
    } else {
        snprintf(text, WW_VALUE_BYTES, value == floor(value) ? "%.0f" : "%.6g", value);
    }
}

bool ww_format_changes(const ww_axis *knobs, int knob_count, const ww_point *point,
                       const ww_point *baseline, char text[WW_PHRASE_BYTES])
{
    text[0] = '\0';
    for (int i = 0; i < knob_count; i++) {
        if (ww_knob_differs(knobs[i].knob, point, baseline)) {
            char value[WW_VALUE_BYTES];
            ww_format_knob(point, knobs[i].knob, value);
            ww_append_phrase(text, "%s%s=%s", text[0] ? " " : "", knobs[i].knob->name, value);
        }
    }
    return text[0];
}

bool ww_points_tie(const ww_point *a, const ww_point *b)
{
    return a->prediction.launchable && b->prediction.launchable &&
           ww_is_tie(&a->prediction, &b->prediction);
}

void ww_append_phrase(char text[WW_PHRASE_BYTES], const char *format, ...)
{
    const size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + used, WW_PHRASE_BYTES - used, format, arguments);
    va_end(arguments);
}
