// All that `explore` reports: a search, what is worth listing of it, and any times measured.
#ifndef WW_EXPLORE_SEARCH_ANSWER_H
#define WW_EXPLORE_SEARCH_ANSWER_H

#include "explore/search/shortlist.h"
#include "explore/space/legality.h"

typedef struct ww_answer {
    ww_search search;
    ww_ranking ranking;
    ww_ranking front;
    ww_ranking shortlist;
    const char *timing_command;                                // NULL where nothing was timed
    double timed_us[WW_LENGTH(((ww_ranking *)0)->candidates)]; // of each on the shortlist
} ww_answer;

// Free it after a failure too.
bool ww_answer_find(const ww_search_problem *problem, size_t top, ww_answer *answer,
                    ww_error *error);
void ww_answer_free(ww_answer *answer);

void ww_answer_point(const ww_answer *answer, size_t candidate, size_t case_index, ww_point *point);

// In the first case in which it is not legal, if there is one.
ww_legality ww_answer_legality(const ww_answer *answer, size_t candidate);

// The first in the ranking of a group, or NULL.
const size_t *ww_answer_best(const ww_answer *answer, ww_group group);

// What to do today: the best, or where that is a tie, the first whose gain is beyond the model's
// error. NULL if there is none, or the baseline is best.
const size_t *ww_answer_advised(const ww_answer *answer);

// Times the shortlist with a user's command and ranks by those times first. `note` is told of each
// point. A point that fails keeps its predicted place, after the timed; false if all fail.
bool ww_answer_measure(ww_answer *answer, const char *command, void (*note)(const char *message),
                       ww_error *error);

// Unknown where it was not timed.
double ww_answer_timed_us(const ww_answer *answer, size_t candidate);

// Of the best that can be had today, in the first case; 1 where there is none.
double ww_answer_speedup(const ww_answer *answer);

#endif
