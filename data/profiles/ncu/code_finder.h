// Finds a launch's machine code: in its report, in a source page that was named, or in one saved
// as NAME.source.csv beside NAME.csv or NAME.raw.csv.
#ifndef WW_DATA_PROFILES_NCU_CODE_FINDER_H
#define WW_DATA_PROFILES_NCU_CODE_FINDER_H

#include "data/code/source_lines.h"
#include "data/profiles/ncu/ncu_report.h"
#include "data/profiles/read_options.h"

typedef struct ww_code_finder {
    const char *path; // of the profile
    const ww_read_options *options;
    ww_ncu_report report; // open where the profile is one
    ww_source_page page;
    ww_source_files files;
    long first_launch; // the page holds launches from this one up to end_launch - 1
    long end_launch;
    int pages_read;
    bool has_warned;
} ww_code_finder;

void ww_code_finder_start(ww_code_finder *finder, const char *path, const ww_read_options *options);
void ww_code_finder_end(ww_code_finder *finder);

// For the file's launch of that index; indices must rise. It is no failure to find nothing, unless
// a page that was named cannot be read.
bool ww_find_code(ww_code_finder *finder, ww_profile *profile, long index, ww_error *error);

#endif
