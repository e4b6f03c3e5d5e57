// What a prediction was made from, as the strings that the store keeps. The caller releases them.
#ifndef WW_DATA_STORE_INPUTS_H
#define WW_DATA_STORE_INPUTS_H

#include <jansson.h>

#include "model/question/spills.h"

// The profile in its INI form.
json_t *ww_profile_text(const ww_profile *profile);

// The chain of ladders as JSON; null for no ladder.
json_t *ww_builds_text(const ww_spill_ladder *ladder);

// With commas between.
json_t *ww_list_text(const int *numbers, int count);

#endif
