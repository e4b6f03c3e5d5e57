// A kernel's parameters, from its declaration: "scale(float const*, int)" or "scale(float *x, int
// n)".
#ifndef WW_DATA_CODE_SIGNATURE_H
#define WW_DATA_CODE_SIGNATURE_H

#include "data/code/run/arguments.h"

// `layout` has the sizes and offsets that a cubin records, or is NULL. Either may be missing;
// false where both are.
bool ww_signature_of(const char *declaration, const ww_signature *layout, ww_signature *signature);

// What --args needs, with capitals for what is to be filled in: "buf:BYTES,i32:N". A new string.
char *ww_arguments_pattern(const ww_signature *signature);

// The declaration of a __global__ function in CUDA source, on one line. A new string, or NULL.
char *ww_find_declaration(const char *source, const char *function);

#endif
