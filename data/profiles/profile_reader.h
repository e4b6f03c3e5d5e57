// Reads any form of profile, as a stream of launches.
#ifndef WW_DATA_PROFILES_PROFILE_READER_H
#define WW_DATA_PROFILES_PROFILE_READER_H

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
} ww_read_options;

// Called for each launch in the file's order, failed ones too (they have a `problem`). The profile
// lasts for the call. On false, reading stops with that error.
typedef bool ww_profile_visitor(const ww_profile *profile, void *context, ww_error *error);

// "-" is standard input. `options` may be NULL.
bool ww_read_profiles(const char *path, const ww_read_options *options, ww_profile_visitor *visit,
                      void *context, ww_error *error);

// A copy that owns its text, to keep a profile past its visit.
bool ww_profile_copy(const ww_profile *from, ww_profile *to, ww_error *error);
void ww_profile_free(ww_profile *profile);

#endif
