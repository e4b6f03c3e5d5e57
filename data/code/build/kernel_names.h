// Finds a profile's kernel among those that a compiler made.
#ifndef WW_DATA_CODE_BUILD_KERNEL_NAMES_H
#define WW_DATA_CODE_BUILD_KERNEL_NAMES_H

#include "data/code/build/build.h"

typedef enum ww_likeness {
    WW_UNLIKE,
    WW_SAME_FUNCTION,
    WW_SAME_ARGUMENTS,
    WW_SAME_PARAMETERS
} ww_likeness;

// A new string that is the same for all names that are so alike, however they are spelled.
char *ww_kernel_key(const char *name, ww_likeness likeness);

// `wanted` may be mangled, or spelled as any profiler does, with or without its namespaces,
// template arguments and parameters; NULL takes the only kernel. Gives the first build of the one
// kernel that fits best, or NULL with an error that lists the candidates.
const ww_build *ww_find_kernel(const ww_build_list *list, const char *wanted, ww_error *error);

// Whatever their template arguments and parameters.
bool ww_is_same_function(const char *name, const char *entry);

// Up to the parenthesis that opens the parameters.
size_t ww_length_without_parameters(const char *plain);

#endif
