// What each fix of a kernel would gain. It is drawn from an answer, and needs no database.
#ifndef WW_PLOTS_KINDS_FINDINGS_H
#define WW_PLOTS_KINDS_FINDINGS_H

#include "plots/page.h"

typedef enum ww_finding_kind { WW_FINDING_FIX, WW_FINDING_BOUND } ww_finding_kind;

typedef struct ww_finding_bar {
    const char *title;
    double speedup;
    double speedup_low;
    double speedup_high;
    ww_finding_kind kind;
} ww_finding_bar;

bool ww_draw_findings(const ww_finding_bar *bars, int count, const char *title, const ww_page *page,
                      const char *path, ww_error *error);

#endif
