// The search methods.
#ifndef WW_EXPLORE_SEARCH_METHODS_H
#define WW_EXPLORE_SEARCH_METHODS_H

#include "explore/search/candidates.h"

bool ww_search_exhaustive(ww_search *search, ww_error *error);
bool ww_search_pruned(ww_search *search, ww_error *error);
bool ww_search_anneal(ww_search *search, ww_error *error);

#endif
