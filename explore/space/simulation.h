// A point's time by the other method: its code's traces on a simulated SM.
#ifndef WW_EXPLORE_SPACE_SIMULATION_H
#define WW_EXPLORE_SPACE_SIMULATION_H

#include "explore/space/code_question.h"
#include "explore/space/point.h"
#include "model/simulator/launch.h"

// The point can launch. Fails, with the reason, where no code was run that does its work.
bool ww_simulate_point(const ww_code_question *question, const ww_point *point,
                       ww_simulation *simulation, ww_error *error);

#endif
