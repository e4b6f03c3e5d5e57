// Numbers as Nsight Compute and spreadsheets write them, in any locale.
#ifndef WW_DATA_IO_NUMERALS_H
#define WW_DATA_IO_NUMERALS_H

#include <stdbool.h>

// What the text means if the decimal mark is a point, and if it is a comma; NaN where it is no
// number that way. "1,024" is 1024 or 1.024; "6,81" can only be 6.81; "n/a" is neither.
typedef struct ww_numeral {
    double with_point;
    double with_comma;
} ww_numeral;

// False for text that is neither a number nor a mark for a missing one.
bool ww_read_numeral(const char *text, ww_numeral *numeral);

#endif
