// Nsight Compute's source page: `ncu --import R --page source --csv --print-source sass`.
#ifndef WW_DATA_CODE_SOURCE_PAGE_H
#define WW_DATA_CODE_SOURCE_PAGE_H

#include "data/code/counters.h"

// One launch's code.
typedef struct ww_page_kernel {
    char *name;           // demangled, with its parameters; "" where the page has none
    ww_listing listing;   // of no instructions where the profiler could not disassemble it
    ww_counters counters; // unknown where the page has no such column
} ww_page_kernel;

typedef struct ww_source_page {
    int count; // in the page's order, which is the launches'
    ww_page_kernel *kernels;
} ww_source_page;

// Only the columns Address and Source are needed. Free the page after a failure too.
bool ww_source_page_read(const char *path, ww_source_page *page, ww_error *error);

void ww_source_page_free(ww_source_page *page);

#endif
