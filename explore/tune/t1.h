// T1, the file of a tuning problem that Kernel Tuner and KTT share.
#ifndef WW_EXPLORE_TUNE_T1_H
#define WW_EXPLORE_TUNE_T1_H

#include "explore/tune/problem.h"

// Adds what the file says and the problem does not, so call it last. `budget` gets the file's count
// of configurations, where it has one.
bool ww_read_t1(const char *path, ww_problem *problem, size_t *budget, ww_error *error);

#endif
