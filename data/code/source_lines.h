// Source lines for a report's code: `ncu --import R --page source --csv --print-source cuda,sass`.
#ifndef WW_DATA_CODE_SOURCE_LINES_H
#define WW_DATA_CODE_SOURCE_LINES_H

#include "data/code/source_page.h"

// The names of the source files, which instructions point into. It starts all zero.
typedef struct ww_source_files {
    int count;
    char **names;
} ww_source_files;

// Gives a file and a line to each instruction of the page that the export places. Code built
// without line information gets none.
bool ww_source_lines_read(const char *path, ww_source_page *page, ww_source_files *files,
                          ww_error *error);
void ww_source_files_free(ww_source_files *files);

#endif
