// What is worth reporting of a search.
#ifndef WW_EXPLORE_SEARCH_RANKING_H
#define WW_EXPLORE_SEARCH_RANKING_H

#include "explore/search/search.h"

enum { WW_MAX_RANKED = 1000 };

// Places in the search's candidates.
typedef struct ww_ranking {
    size_t count;
    size_t candidates[WW_GROUP_COUNT * WW_MAX_RANKED + 8]; // with the shortlist's few more
} ww_ranking;

// Unless it is there already.
void ww_ranking_add(ww_ranking *list, size_t candidate);

// Best first: up to `top` of each group, with those that need a rewrite after all the others.
// Caps that give the same occupancy are one choice, and only the best of them is listed, unless the
// whole space is no larger than `top`.
bool ww_rank(const ww_search *search, size_t top, ww_ranking *ranking, ww_error *error);

// By ascending registers, of what a programmer can have today: the best at the top of each
// occupancy step that is faster than all with fewer registers.
bool ww_pareto_front(const ww_search *search, ww_ranking *front, ww_error *error);

// The best of one axis, with every other knob at the baseline. It is the baseline unless a value
// is faster. For a search of one case.
void ww_best_of_axis(const ww_search *search, int axis, ww_point *best);

#endif
