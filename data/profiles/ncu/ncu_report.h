// An .ncu-rep report is read by having ncu export it, which needs no GPU.
#ifndef WW_DATA_PROFILES_NCU_NCU_REPORT_H
#define WW_DATA_PROFILES_NCU_NCU_REPORT_H

#include <limits.h>

#include "data/io/input.h"
#include "data/io/output.h"

// It starts all zero.
typedef struct ww_ncu_report {
    const char *ncu; // NULL where no report is open
    char folder[WW_TEMPORARY_FOLDER_BYTES];
    char copy[PATH_MAX];
    char export[PATH_MAX]; // the page that was exported last
} ww_ncu_report;

// `input` is open at the report at `path`, and is opened at its raw page instead. Close the report
// after a failure too.
bool ww_ncu_report_open(ww_ncu_report *report, ww_input *input, const char *path, ww_error *error);
void ww_ncu_report_close(ww_ncu_report *report);

// Exports the source page of `count` launches, in the view "sass" or "cuda,sass", unless it was
// kept from before. Gives its path.
bool ww_ncu_report_export_source(const ww_ncu_report *report, const char *view, long first,
                                 long count, char path[PATH_MAX], ww_error *error);

#endif
