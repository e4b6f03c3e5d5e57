// From a problem's lines to its dials, its other knobs and the options of its builds.
#ifndef WW_EXPLORE_TUNE_SETUP_H
#define WW_EXPLORE_TUNE_SETUP_H

#include "explore/tune/dials.h"

// Fills all but the list of variants. `usual` gets the baseline's values, by dial.
bool ww_set_up_dials(ww_variants *variants, json_t *usual, ww_error *error);

#endif
