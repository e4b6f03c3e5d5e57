// Named sets of profiles that are compiled in. A suite is the file data/suites/NAME.suite: a line
// that says what it is, and then the path of each profile.
#ifndef WW_DATA_PROFILES_SUITES_H
#define WW_DATA_PROFILES_SUITES_H

#include "data/io/embedded.h"
#include "model/base/error.h"

enum { WW_SUITE_NAME_BYTES = 32, WW_SUITE_ABOUT_BYTES = 128, WW_MAX_SUITE_PROFILES = 128 };

typedef struct ww_suite {
    char name[WW_SUITE_NAME_BYTES];
    char about[WW_SUITE_ABOUT_BYTES];
    int count;
    ww_embedded_file profiles[WW_MAX_SUITE_PROFILES];
} ww_suite;

// Suites are in the order of their names. False beyond the last.
bool ww_suite_at(int index, ww_suite *suite);

// Takes NAME or suite:NAME, in any case.
bool ww_find_suite(const char *word, ww_suite *suite, ww_error *error);

// Whether a word given as a profile stands for a suite: suite:NAME always does, and NAME alone
// unless a file has that name.
bool ww_means_suite(const char *word);

#endif
