// Reads any form of profile, as a stream of launches.
#ifndef WW_DATA_PROFILES_PROFILE_READER_H
#define WW_DATA_PROFILES_PROFILE_READER_H

#include "data/profiles/profile_copy.h"
#include "data/profiles/read_options.h"

// "-" is standard input, and a suite's name is its profiles. `options` may be NULL.
bool ww_read_profiles(const char *path, const ww_read_options *options, ww_profile_visitor *visit,
                      void *context, ww_error *error);

#endif
