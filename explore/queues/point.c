#include "explore/queues/point.h"

double ww_queue_point_choose(const ww_queue_study *study, ww_queue_point *point, ww_queue_knob knob,
                             double fallback)
{
    const ww_axis *axis = &study->axes[knob];
    double value = ww_or(study->given[knob], fallback);
    point->value[knob] =
        axis->count ? ww_axis_number(axis, point->places[knob], ww_or(value, 0)) : value;
    return point->value[knob];
}
