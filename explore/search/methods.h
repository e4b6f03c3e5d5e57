// The search methods.
#ifndef WW_EXPLORE_SEARCH_METHODS_H
#define WW_EXPLORE_SEARCH_METHODS_H

#include "explore/search/candidates.h"

// The pruned search tries at least this many of the caps just under its winner's.
enum { WW_CAPS_UNDER_WINNER = 4 };

bool ww_search_exhaustive(ww_search *search, ww_error *error);
bool ww_search_pruned(ww_search *search, ww_error *error);
bool ww_search_anneal(ww_search *search, ww_error *error);

#endif
