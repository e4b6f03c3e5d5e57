// The keys of an INI profile, shared by its reader and its writer.
#ifndef WW_DATA_PROFILES_INI_FIELDS_H
#define WW_DATA_PROFILES_INI_FIELDS_H

#include <stddef.h>

#include "model/kernel/profile.h"

enum { WW_PROFILE_FORMAT = 1, WW_MAX_INI_FIELDS = 512 };
enum { WW_FIELDS_A_SEGMENT = sizeof(ww_segment) / sizeof(double) };

typedef enum ww_field_type {
    WW_FIELD_REAL,
    WW_FIELD_INT,
    WW_FIELD_SWITCH,
    WW_FIELD_FORMAT,
    WW_FIELD_STRING, // a char *
    WW_FIELD_CHARS,  // an array of `most` bytes
    WW_FIELD_LIST,   // an array of `most` doubles, none below 0; all 0 where it is left out
    WW_FIELD_CAPABILITY,
    WW_FIELD_BLOCK,
    WW_FIELD_GRID,
    WW_FIELD_GRID_SHAPE
} ww_field_type;

typedef struct ww_field {
    const char *section;
    const char *key;
    ww_field_type type;
    size_t offset; // in a ww_profile
    const char *unit;
    double least;
    double most;
} ww_field;

// Every key in the order of a file, each count once under "counts". Gives their number.
// Those of the segments come last.
size_t ww_list_ini_fields(ww_field fields[WW_MAX_INI_FIELDS]);

// The count that a field of "counts" holds.
static inline ww_count ww_count_of_field(const ww_field *field)
{
    return (ww_count)((field->offset - offsetof(ww_profile, count)) / sizeof(double));
}

#endif
