// Puts a search's points into the store.
#ifndef WW_EXPLORE_SWEEP_ANSWER_RECORD_H
#define WW_EXPLORE_SWEEP_ANSWER_RECORD_H

#include "data/store/store.h"
#include "explore/search/answer.h"

// Stores every point that was evaluated and is allowed, with any measured time.
bool ww_answer_record(const ww_answer *answer, ww_store *store, const char *command_line,
                      ww_recorded *recorded, ww_error *error);

#endif
