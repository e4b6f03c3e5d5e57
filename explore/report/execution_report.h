// What an execution policy made of the kernel, in the terms that a programmer needs to do it.
#ifndef WW_EXPLORE_REPORT_EXECUTION_REPORT_H
#define WW_EXPLORE_REPORT_EXECUTION_REPORT_H

#include "explore/space/point.h"

// Prints nothing under `block`. The point must be able to launch.
void ww_print_execution_report(const ww_point *point);

#endif
