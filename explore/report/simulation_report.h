// A simulation beside the equations' answer.
#ifndef WW_EXPLORE_REPORT_SIMULATION_REPORT_H
#define WW_EXPLORE_REPORT_SIMULATION_REPORT_H

#include <jansson.h>

#include "model/question/prediction.h"
#include "model/simulator/launch.h"

void ww_print_simulation(const ww_prediction *prediction, const ww_simulation *simulation);
json_t *ww_simulation_json(const ww_simulation *simulation);

#endif
