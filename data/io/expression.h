// Arithmetic and conditions as people type them, over names that the caller gives a meaning.
//     ( )  **  * / // %  + -  < <= > >= == != in  not  and  or  A if C else B
//     ceil floor int abs sqrt log2 min max;  ! && || and = as in C and SQL;  48K is 49152
// As in Python, 32<=block<=256 is two comparisons, / keeps the fraction and // drops it.
#ifndef WW_DATA_IO_EXPRESSION_H
#define WW_DATA_IO_EXPRESSION_H

#include "model/base/error.h"
#include "model/base/numbers.h"

// What a name stands for: the caller's slot, or a constant where the slot is WW_UNSET.
typedef struct ww_meaning {
    int slot;
    double constant;
} ww_meaning;

typedef struct ww_vocabulary {
    // A name may have dots and an index ("size[0]"), or be text in quotes, which it keeps.
    // `compared_slot` is what it is compared with, as in scheduler==gto; or WW_UNSET.
    bool (*resolve)(const char *name, int compared_slot, ww_meaning *meaning, void *context,
                    ww_error *error);
    void *context;
    const char *operand; // what a name is, for messages: "a knob, a figure"
    // Otherwise `block==128 or 256`, which always holds, is refused.
    bool takes_numbers_as_truth;
} ww_vocabulary;

typedef struct ww_expression {
    char *text; // as typed
    int term_count;
    struct ww_term *terms;
    bool is_condition; // its value is 0 or 1
} ww_expression;

bool ww_expression_parse(const char *text, const ww_vocabulary *vocabulary,
                         ww_expression *expression, ww_error *error);
void ww_expression_free(ww_expression *expression);

typedef double ww_slot_reader(int slot, const void *context);

// Reads slots from an array of doubles.
double ww_slot_in_array(int slot, const void *values);

// Unknown where a slot is, or after a division by zero; a comparison with an unknown is false.
double ww_expression_value(const ww_expression *expression, ww_slot_reader *read,
                           const void *context);

// The slots that it names, in order. Start with *cursor at 0 and go on until WW_UNSET.
int ww_expression_next_slot(const ww_expression *expression, int *cursor);

#endif
