// Zorua's phases (Vijaykumar et al., MICRO 2016), from a listing's live registers.
#ifndef WW_DATA_CODE_PHASES_H
#define WW_DATA_CODE_PHASES_H

#include "data/code/flow.h"
#include "model/kernel/profile.h"

// `runs` is how often each block runs. The fullest phase gets the launch's registers. False for
// want of memory.
bool ww_phases_of(const ww_listing *listing, const ww_flow *flow, const double *runs,
                  const ww_launch *launch, ww_hints *hints);

#endif
