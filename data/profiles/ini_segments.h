// The sections [segment 1] to [segment 6] of an INI profile.
#ifndef WW_DATA_PROFILES_INI_SEGMENTS_H
#define WW_DATA_PROFILES_INI_SEGMENTS_H

#include "data/profiles/ini_fields.h"
#include "model/base/error.h"

// Makes all of them unknown, for a file to state.
void ww_start_ini_segments(ww_segments *segments);

// Keeps those that were stated, and fills what they left out.
bool ww_finish_ini_segments(ww_segments *segments, ww_error *error);

#endif
