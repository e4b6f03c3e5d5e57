// The fixes that change how a kernel is built or launched, and not what it does.
#ifndef WW_EXPLORE_ADVICE_LAUNCH_FIXES_H
#define WW_EXPLORE_ADVICE_LAUNCH_FIXES_H

#include "explore/advice/fixes.h"

enum { WW_LAUNCH_FIXES = 3 };
extern const ww_fix ww_launch_fixes[WW_LAUNCH_FIXES];

#endif
