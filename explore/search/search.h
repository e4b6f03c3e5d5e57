// Finds the best configuration of a space, for one launch or in the worst of several cases.
#ifndef WW_EXPLORE_SEARCH_SEARCH_H
#define WW_EXPLORE_SEARCH_SEARCH_H

#include "explore/search/candidates.h"

// The same problem gives the same result. Free it after a failure too.
bool ww_search_run(const ww_search_problem *problem, ww_search *search, ww_error *error);
void ww_search_free(ww_search *search);

// Adds register cap by block size, but for a knob that is set and a block that the profile fixes.
// `blocks` is the axis to use, as in "block=64,128", or NULL for every block of whole warps.
bool ww_space_vary_defaults(ww_space *space, const ww_prepared_launch *launch, const char *blocks,
                            ww_error *error);

#endif
