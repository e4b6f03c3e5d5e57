// ncu takes seconds to disassemble a report, so the pages that it exported are kept, gzipped, in
// warpwise/pages under $XDG_CACHE_HOME or ~/.cache. Where that fails, they are only not kept.
#ifndef WW_DATA_PROFILES_NCU_KEPT_PAGES_H
#define WW_DATA_PROFILES_NCU_KEPT_PAGES_H

#include <limits.h>
#include <stdbool.h>

// Named by the report's contents and by `page`, which says what was exported. False where there is
// no place for it.
bool ww_kept_page_path(const char *report, const char *page, char path[PATH_MAX]);

// The oldest pages beyond this size are dropped first.
enum { WW_KEPT_PAGE_BYTES = 256 << 20 };
void ww_keep_page(const char *export, const char *path);

#endif
