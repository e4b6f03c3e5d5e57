// Prices each fix by evaluating the model, anchored as it is, on the changed kernel.
#ifndef WW_EXPLORE_ADVICE_ADVISE_H
#define WW_EXPLORE_ADVICE_ADVISE_H

#include "explore/advice/launch_fixes.h"
#include "explore/advice/paste.h"

enum { WW_MAX_PLACES = 5, WW_MAX_STEPS = 3, WW_MAX_FINDINGS = WW_CODE_FIXES + WW_LAUNCH_FIXES };

// A source line, by the instruction of it that is most at fault; without lines, an instruction.
typedef struct ww_place {
    const ww_instruction *instruction;
    uint64_t offset; // from the kernel's start
    double share;    // of the fault
} ww_place;

typedef struct ww_gain {
    double speedup;
    double speedup_low; // the 80% interval
    double speedup_high;
    double time_us;
    ww_bottleneck bottleneck; // what it runs into next
} ww_gain;

typedef struct ww_finding {
    const ww_fix *fix;
    ww_gain gain;
    bool needs_rewrite;
    int place_count;
    ww_place places[WW_MAX_PLACES];
    char why[WW_PHRASE_BYTES];
    char how[WW_PHRASE_BYTES];
    int paste_count;
    ww_paste_line paste[WW_MAX_PASTE_LINES];
} ww_finding;

typedef struct ww_advice {
    int count;
    ww_finding findings[WW_MAX_FINDINGS]; // the largest gain first, and bounds last
    // The best fix, then the best of the kernel so fixed, and so on while each is worth doing.
    int step_count;
    const ww_fix *steps[WW_MAX_STEPS];
    ww_gain together;
} ww_advice;

// The point must be able to launch. The advice borrows the launch's code.
void ww_advise(const ww_point *point, ww_advice *advice);

// The change to the code that gains most, if it is worthwhile and beats that speedup.
bool ww_best_code_finding(const ww_point *point, double speedup_to_beat, ww_finding *finding);

#endif
