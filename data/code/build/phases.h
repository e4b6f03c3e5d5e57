// Zorua's phases (Vijaykumar et al., MICRO 2016), from a build's live ranges.
#ifndef WW_DATA_CODE_BUILD_PHASES_H
#define WW_DATA_CODE_BUILD_PHASES_H

#include "data/code/build/code.h"

// The code must be weighed and have live ranges. The fullest phase gets the launch's registers.
// False for want of memory.
bool ww_phases_of(const ww_code *code, const ww_launch *launch, ww_hints *hints);

#endif
