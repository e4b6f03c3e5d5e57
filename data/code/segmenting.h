// Makes a profile's segments from machine code with what each instruction did.
#ifndef WW_DATA_CODE_SEGMENTING_H
#define WW_DATA_CODE_SEGMENTING_H

#include "data/code/counters.h"

// There are none where executions are unknown, or nothing ran.
bool ww_segments_of(const ww_listing *listing, const ww_counters *counters, ww_segments *segments,
                    ww_error *error);

#endif
