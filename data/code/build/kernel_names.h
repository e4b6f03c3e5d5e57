// Finds a profile's kernel among those that a compiler made.
#ifndef WW_DATA_CODE_BUILD_KERNEL_NAMES_H
#define WW_DATA_CODE_BUILD_KERNEL_NAMES_H

#include "data/code/build/build.h"

// `wanted` may be mangled, or spelled as any profiler does, with or without its namespaces,
// template arguments and parameters; NULL takes the only kernel. Gives the first build of the one
// kernel that fits best, or NULL with an error that lists the candidates.
const ww_build *ww_find_kernel(const ww_build_list *list, const char *wanted, ww_error *error);

// Whatever their template arguments and parameters.
bool ww_is_same_function(const char *name, const char *entry);

#endif
