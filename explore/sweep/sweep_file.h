// A sweep file: the profiles, settings, axes and constraints of a study. See docs/sweeps.md.
#ifndef WW_EXPLORE_SWEEP_SWEEP_FILE_H
#define WW_EXPLORE_SWEEP_SWEEP_FILE_H

#include "data/profiles/read_options.h"
#include "explore/space/space.h"

enum { WW_SWEEP_FILE_VERSION = 1 };

// Takes a key that stands for --source or one of its companions, by the option's name.
typedef bool ww_source_option_taker(void *context, const char *option, const char *value,
                                    ww_error *error);

// What is not part of the space. It starts all zero, and owns its text.
typedef struct ww_study {
    char *name;
    char *launch;
    char *kernel;
    ww_mode mode;
    ww_decimal_mark decimal_mark;
    char *profiles; // paths one after another, as argz.h keeps them
    size_t profiles_bytes;
    ww_source_option_taker *take_source_option; // set by the caller; NULL skips those keys
    void *source_context;
    // Where it is set, it takes each "set", "vary" and "where", and the space may be NULL.
    ww_source_option_taker *take_space_line;
    void *space_context;
} ww_study;

// Adds to both. Paths in the file are relative to its folder. Free the study after a failure too.
bool ww_read_sweep_file(const char *path, ww_study *study, ww_space *space, ww_error *error);
void ww_study_free(ww_study *study);

#endif
