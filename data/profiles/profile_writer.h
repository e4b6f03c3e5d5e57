// Writes a profile in the editable INI form, which ww_read_profiles reads back.
#ifndef WW_DATA_PROFILES_PROFILE_WRITER_H
#define WW_DATA_PROFILES_PROFILE_WRITER_H

#include <stdio.h>

#include "model/kernel/profile.h"

typedef struct ww_profile_entry {
    const char *section;
    const char *key;
    const char *text; // NULL for a number
    double number;
} ww_profile_entry;

// Visits what the profile knows, section by section.
void ww_list_profile(const ww_profile *profile,
                     void (*visit)(const ww_profile_entry *entry, void *context), void *context);

// Profiles written one after another make a file of several launches.
void ww_write_profile(const ww_profile *profile, FILE *file);

#endif
