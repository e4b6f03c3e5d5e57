// What a programmer could change, each as a change to the workload or to the launch.
#ifndef WW_EXPLORE_ADVICE_FIXES_H
#define WW_EXPLORE_ADVICE_FIXES_H

#include "data/code/counters.h"
#include "explore/space/point.h"

// A smaller gain is called none.
#define WW_WORTHWHILE_SPEEDUP 1.05

// A copy of a point, to be changed. It borrows the original's text, and must not be moved.
typedef struct ww_draft {
    ww_prepared_launch launch;
    ww_point point;
    char why[WW_PHRASE_BYTES]; // the evidence, from the last fix applied
    char how[WW_PHRASE_BYTES];
    bool is_setting;    // the launch or the build has changed, and not the code
    bool needs_rewrite; // a setting that the kernel as written may not survive
} ww_draft;

void ww_draft_start(const ww_point *point, ww_draft *draft);
void ww_draft_evaluate(ww_draft *draft);

typedef struct ww_fix {
    const char *key;
    const char *title;
    // False, with the workload as it was, where the kernel has no such fault.
    bool (*apply)(ww_draft *draft);
    // An instruction's part in the fault, in any unit; NULL where no place is at fault.
    double (*blame)(const ww_instruction *instruction, const double *counter);
    // How far a real rewrite may be from the changed workload, as a share of the gain's logarithm.
    double doubt;
    bool is_bound; // no real rewrite reaches it
} ww_fix;

enum { WW_CODE_FIXES = 10 };
extern const ww_fix ww_code_fixes[WW_CODE_FIXES];

#endif
