// How profiles are read, and who is given them.
#ifndef WW_DATA_PROFILES_READ_OPTIONS_H
#define WW_DATA_PROFILES_READ_OPTIONS_H

#include "model/base/error.h"
#include "model/kernel/profile.h"

typedef enum ww_decimal_mark {
    WW_DECIMAL_AUTO,
    WW_DECIMAL_POINT,
    WW_DECIMAL_COMMA
} ww_decimal_mark;

typedef struct ww_read_options {
    ww_decimal_mark decimal_mark;                     // --decimal point|comma
    const char *default_gpu;                          // for launches that name none, or NULL
    void (*warn)(const char *message, void *context); // may be NULL
    void *warn_context;
    // Whether to look for a launch's machine code, given the visitor's context; NULL for none.
    bool (*wants_code)(const ww_profile *profile, void *context);
    bool wants_one_launch;   // so a report's code is exported for that one alone
    bool wants_lines;        // the code's source lines too, which takes another run of ncu
    const char *source_page; // a saved one to take the code from, "none" for no code, or NULL
} ww_read_options;

// Called for each launch in the file's order, failed ones too (they have a `problem`). The profile
// lasts for the call. On false, reading stops with that error.
typedef bool ww_profile_visitor(const ww_profile *profile, void *context, ww_error *error);

#endif
