// The lists that a T1 file writes as Python: "[1, 2] + list(range(32, 257, 32))", "['a', 'b']" and
// "[2**i for i in range(5) if i != 3]". Nothing is run.
#ifndef WW_EXPLORE_TUNE_PYTHON_LIST_H
#define WW_EXPLORE_TUNE_PYTHON_LIST_H

#include <jansson.h>

#include "model/base/error.h"

// Appends numbers and text to an array.
bool ww_parse_python_list(const char *text, json_t *values, ww_error *error);

#endif
