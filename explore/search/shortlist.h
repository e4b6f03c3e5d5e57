// The few configurations of a search that are worth measuring, and their measurement.
#ifndef WW_EXPLORE_SEARCH_SHORTLIST_H
#define WW_EXPLORE_SEARCH_SHORTLIST_H

#include <jansson.h>

#include "explore/search/ranking.h"

// Of what a programmer can have today: the ranked, the other occupancy steps whose interval meets
// the best's, and the baseline.
void ww_shortlist(const ww_search *search, const ww_ranking *ranking, const ww_ranking *front,
                  ww_ranking *shortlist);

// "tune_params" and "restrictions" for Kernel Tuner's tune_kernel, which admit just these points.
json_t *ww_kernel_tuner_space(const ww_search *search, const ww_ranking *shortlist);

// Whether every {KNOB} in a command is a knob, and it names each varied knob that a programmer
// sets.
bool ww_check_timing_command(const char *command, const ww_space *space, ww_error *error);

// Splits the command as a shell would but runs it without one, with each {KNOB} filled in. The last
// line of its output is the time: microseconds, or a number with its unit.
bool ww_time_point(const char *command, const ww_point *point, double *time_us, ww_error *error);

#endif
